"""What cannot be told of a sheet's finished totals, when a new item is put on."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.book.item_names import Piece
from rules.creatures.creature import Creature, unaffected
from rules.creatures.modifiers import current
from rules.creatures.weapons import finished_strikes
from rules.creatures.worn_items import (
    abilities_of,
    carried_pieces,
    equipped_pieces,
    held_by_the_sheet,
    pieces_in,
)
from rules.rule_kinds import AnyRule
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.bonus import Bonus
from rules.state.belongings import BELONGINGS, EVERYTHING, IN_TOTALS, SETTLED, names_in_stat
from rules.state.sheet import ABILITIES, Stats

_PARTS = {"armor": "armor-bonus", "shield": "shield"}


def _bonuses(creature: Creature, piece: Piece) -> list[Bonus]:
    return [
        rule for found in abilities_of(creature.book, piece) for rule in of_kind(found.ability.rules, Bonus)
    ]


def unknown_part(creature: Creature, piece: Piece) -> str:
    """Returns the part of AC that the item gives, if a finished AC may hold some of it unseen."""
    book, sheet = creature.book, creature.combatant.stats
    keys = (_PARTS.get(piece.slot, ""), *(key for rule in _bonuses(creature, piece) for key in rule.to))
    part = next((key for key in keys if key in book.stats and book.stats[key].part_of), "")
    if not part or "ac" not in sheet or part in creature.stats:
        return ""
    if any(each.slot == piece.slot for each in pieces_in(book, sheet, IN_TOTALS)):
        return ""
    return part if _unexplained_ac(creature) > 0 else ""


def doubtful_totals(creature: Creature, piece: Piece) -> dict[str, str]:
    """Returns each finished total that may hold a bonus of the item's type unseen, by that bonus's name."""
    book, sheet = creature.book, creature.combatant.stats
    settled = names_in_stat(sheet, SETTLED)
    held = any(each.identity == piece.identity for each in pieces_in(book, sheet, IN_TOTALS))
    # A monster with no class has its figures from its own nature.
    if held or EVERYTHING in settled or ("cr" in sheet and "class" not in sheet):
        return {}
    doubts = {}
    for rule in of_kind((held_by_the_sheet(book, sheet, rule) for rule in _bonuses(creature, piece)), Bonus):
        for key in rule.to:
            is_a_part = key in book.stats and book.stats[key].part_of
            # A sheet with no totals has its scores from before any gear.
            is_bare = key in ABILITIES and sheet.keys().isdisjoint(("ac", "attack"))
            is_explained = key == "ac" and key in sheet and _unexplained_ac(creature) <= 0
            if rule.in_totals and not (is_a_part or is_bare or is_explained):
                doubts[f"{rule.type} to {key}"] = book.label(key)
    return {name: label for name, label in doubts.items() if name not in settled}


def unworn_rivals(creature: Creature, rules: Sequence[AnyRule]) -> list[str]:
    """Names the unworn items that a finished total may hold, and that these bonuses do not stack with."""
    book, sheet = creature.book, creature.combatant.stats
    types = {rule.type for rule in of_kind(rules, Bonus)} - {""}
    worn = {piece.identity for piece in equipped_pieces(book, sheet)}
    return [
        piece.name
        for piece, _ in carried_pieces(book, sheet)
        if piece.slot and piece.identity not in worn
        if any(types & {rule.type, *rule.to} for rule in _bonuses(creature, piece))
        if doubtful_totals(creature, piece) or unknown_part(creature, piece)
    ]


def _unexplained_ac(creature: Creature) -> int:
    return creature.written("ac") - creature.evaluate(creature.book.stats["ac"].formula)


def cannot_be_worked_out(creature: Creature, piece: Piece) -> bool:
    """Tells whether a sheet of attack lines has neither one for this weapon nor a base attack bonus."""
    kinds = [strike.type for strike in finished_strikes(creature)]
    fits = creature.book.weapons.get(piece.base_key) in kinds
    return piece.slot == "weapon" and bool(kinds) and not (fits or creature.parts("bab"))


def without_gear_in(creature: Creature, keys: list[str]) -> Stats:
    """Returns the sheet with what its gear adds taken out of these totals, which were typed as they stand."""
    book, sheet = creature.book, creature.combatant.stats
    dressed = unaffected(creature)
    bare = Creature(
        book, replace(dressed.combatant, stats={k: v for k, v in sheet.items() if k not in BELONGINGS})
    )
    stats = dict(sheet)
    for key in keys:
        stat = book.stats.get(key)
        if stat and (stat.defense or key in book.skills or "saves" in stat.tags) and key in sheet:
            stats[key] = int(sheet[key]) - (current(dressed, key) or 0) + (current(bare, key) or 0)
    return stats
