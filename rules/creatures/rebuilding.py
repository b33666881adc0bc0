"""A sheet of finished totals, worked out again for other ability scores, size or natural armor."""

import re
from collections.abc import Mapping
from fractions import Fraction
from math import floor

from msgspec.structs import replace

from grammar.attack_line import Weapon, parse_attacks, written_attacks
from grammar.special import parse_special
from rules.book.book import Book
from rules.book.templates import template_rules
from rules.creatures.abilities import Owned, own
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.creatures.sizes import dice_at_size
from rules.creatures.weapons import Strike, weapon_type
from rules.state.encounter import Combatant
from rules.state.sheet import ABILITIES, NO_SCORE, SIZES, Stats

_HALF, _ONE_AND_A_HALF = Fraction(1, 2), Fraction(3, 2)
# A mind no better than this stays as it is.
_ANIMAL_MIND = 2
_ON_ALL_FOURS = frozenset(("animal", "vermin", "magical beast"))


def off_the_table(book: Book, stats: Stats) -> Creature:
    """Returns a sheet as the book reads it, with no wounds and no effects."""
    return Creature(book, Combatant(0, "", stats))


def rebuilt(book: Book, stats: Stats, scores: Mapping[str, int], size: int = 0, natural: int = 0) -> Stats:
    """Returns the sheet with so much added to these, and with every total that rests on them moved."""
    old = off_the_table(book, stats)
    natural = max(natural, -natural_armor(old))
    changes: Stats = {}
    for ability, by in scores.items():
        score = old.score(ability) if ability in stats else 10
        if score is not None and not (ability == "int" and score <= _ANIMAL_MIND):
            changes[ability] = max(1, score + by)
    if size:
        changes["size"] = SIZES[SIZES.index(old.words("size")[0]) + size]
    if natural:
        changes["natural"] = natural_armor(old) + natural
    new = off_the_table(book, stats | changes)
    return stats | changes | _totals(old, new) | _space(old, new) | _lines(old, new) | _powers(old, new)


def _shift(old: Creature, new: Creature, key: str) -> int:
    """Returns how far the book's formula for a stat moves, by sheets that hold no totals."""
    was, now = (_bare(old), _bare(new))
    return now.number(key) - was.number(key)


@remembering
def _bare(creature: Creature) -> Creature:
    own = {key: creature.stats[key] for key in (*ABILITIES, "size") if key in creature.stats}
    return off_the_table(creature.book, {"dex": 10, "bab": 0} | own)


def natural_armor(creature: Creature) -> int:
    """Returns the sheet's natural armor, or else what its AC has over its touch AC and its gear."""
    if "natural" in creature.stats or not {"ac", "touch"} <= creature.stats.keys():
        return creature.number("natural")
    return max(0, creature.number("ac") - sum(map(creature.number, ("touch", "armor-bonus", "shield"))))


def _totals(old: Creature, new: Creature) -> Stats:
    stats, armor = old.combatant.stats, natural_armor(new) - natural_armor(old)
    # The undead put Charisma in the place of Constitution.
    vigor = _shift(old, new, "cha" if "undead" in old.words("type") else "con")
    shifts = {
        "ac": _shift(old, new, "ac") + armor,
        "ff": _shift(old, new, "ac") + armor - max(0, new.number("dex")) + max(0, old.number("dex")),
        "fort": vigor,
        "hp": vigor * old.number("hd"),
        "md": _shift(old, new, "cmd"),
    }
    if "construct" in old.words("type"):
        bonus, medium = template_rules().construct_hp, SIZES.index("medium")
        shifts["hp"] += bonus[medium + new.size] - bonus[medium + old.size]
    moved: Stats = {}
    for key, value in stats.items():
        if isinstance(value, int) and key not in (*ABILITIES, "natural"):
            whole = key.partition("-")[0] if key.startswith(("cmb-", "cmd-", "md-")) else key
            moved[key] = value + (shifts[whole] if whole in shifts else _shift(old, new, whole))
    if isinstance(hp := moved.get("hp"), int):
        moved["hp"] = max(hp, min(old.number("hp"), max(1, old.number("hd"))))
    return moved


def _space(old: Creature, new: Creature) -> Stats:
    """Returns its space and reach at a new size. One that is long reaches as a tall one a size smaller."""
    if new.size == old.size:
        return {}
    rules, was, now = old.book.map, old.words("size")[0], new.words("size")[0]
    reach = old.number("reach") if "reach" in old.stats else rules.reach.get(was, 5)
    long = (
        reach < rules.reach.get(was, 5) if old.size > 0 else not _ON_ALL_FOURS.isdisjoint(old.words("type"))
    )

    def usual(size: str) -> int:
        at = SIZES.index(size)
        return rules.reach.get(SIZES[at - 1] if long and at > SIZES.index("medium") else size, 5)

    return {"space": rules.space.get(now, 5), "reach": max(0, reach + usual(now) - usual(was))}


def _lines(old: Creature, new: Creature) -> Stats:
    lines: Stats = {}
    for key in ("attack", "ranged"):
        if key in old.stats:
            lines[key] = written_attacks(
                [_weapon(old, new, weapon, together, key == "ranged") for weapon in together]
                for together in parse_attacks(str(old.stats[key]), True)
            )
    return lines


def _aim(creature: Creature, weapon: Weapon, ranged: bool) -> int:
    """Returns what abilities and size add to an attack roll."""
    light = not {"natural", "light"}.isdisjoint(weapon_type(creature.book, weapon.name).traits)
    deft = "weapon finesse" in creature.words("feats") and (
        light or not weapon_type(creature.book, weapon.name).name
    )
    strength, dexterity = creature.number("str"), creature.number("dex")
    if ranged or creature.stats.get("str") == NO_SCORE:
        strength = dexterity
    return (max(strength, dexterity) if deft else strength) + creature.number("size-modifier")


def melee_aim(creature: Creature) -> int:
    """Returns what abilities and size add to its attacks with a natural weapon."""
    return _aim(creature, Weapon("claw", 1, (), "", 0), False)


def _weapon(
    old: Creature, new: Creature, weapon: Weapon, together: tuple[Weapon, ...], ranged: bool
) -> Weapon:
    type = weapon_type(old.book, weapon.name)
    by = _aim(new, weapon, ranged) - _aim(old, weapon, ranged)
    moved = replace(weapon, bonuses=tuple(bonus + by for bonus in weapon.bonuses))
    if not weapon.dice:
        return moved
    dice = dice_at_size(old.book, weapon.dice, old.size, new.size, type.dice)
    if "d" not in dice:
        # A weapon too small for a die deals the least that any hit does.
        return replace(moved, dice="", modifier=1)
    moved = replace(moved, dice=dice)
    if weapon.touch or weapon.damage_type or not weapon.bonuses or "crossbow" in type.traits:
        return moved
    if "projectile" in type.traits:
        return replace(moved, modifier=moved.modifier + (_shift(old, new, type.adds) if type.adds else 0))
    share = Fraction(1)
    held = bool(type.name) and "natural" not in type.traits
    if not held and weapon.bonuses[0] <= old.number("bab") + _aim(old, weapon, ranged) - 2 and not ranged:
        share = _HALF
    elif not ranged and (
        "two-handed" in type.traits or (not held and together == (weapon,) and weapon.count == 1)
    ):
        share = _ONE_AND_A_HALF
    more = _more_damage(old, new, weapon.modifier - Strike(weapon).enhancement, share)
    return replace(moved, modifier=moved.modifier + more)


def strength_share(modifier: int, share: Fraction) -> int:
    """Returns what a share of a Strength modifier adds to damage. A penalty always counts in full."""
    return floor(modifier * share) if modifier > 0 else modifier


def _more_damage(old: Creature, new: Creature, printed: int, usual: Fraction) -> int:
    """Returns what a change of Strength adds to some damage. The printed figure tells which share it has."""
    was, now = old.number("str"), new.number("str")
    shares = (usual, Fraction(1), _ONE_AND_A_HALF, _HALF, Fraction(2))
    share = next((share for share in shares if strength_share(was, share) == printed), usual)
    return strength_share(now, share) - strength_share(was, share)


def _with_dcs(text: str, by: int) -> str:
    return re.sub(r"(?<=DC )\d+", lambda dc: str(int(dc[0]) + by), text)


def _powers(old: Creature, new: Creature) -> Stats:
    powers: Stats = {}
    if "special" in old.stats:
        each = (own(old.book, written) for written in parse_special(str(old.stats["special"])))
        powers["special"] = ", ".join(_ability(old, new, found) for found in each)
    if "spells" in old.stats:
        by = _shift(old, new, "cha")
        spells = _with_dcs(str(old.stats["spells"]), by)
        powers["spells"] = re.sub(r"(?<=concentration )[+-]\d+", lambda was: f"{int(was[0]) + by:+}", spells)
    return powers


def _ability(old: Creature, new: Creature, found: Owned) -> str:
    """Returns an ability's words with its DC and damage moved. The DC tells which score it rests on."""
    text, formula = found.text, found.ability.numbers.get("dc")
    usual = [part.name for part in formula.parts if part.name in ABILITIES] if formula else []
    scores = [key for key in (*usual, "con", "cha", "str") if old.score(key) is not None]
    over = (found.figures.dc or 0) - 10 - old.number("hd") // 2
    if scores and not (formula and formula.constant):
        text = _with_dcs(
            text, _shift(old, new, next((s for s in scores if old.number(s) == over), scores[0]))
        )
    aim = _shift(old, new, "dex") + _shift(old, new, "size-modifier")
    text = re.sub(r"[+-]\d+(?= ranged)", lambda was: f"{int(was[0]) + aim:+}", text)
    if found.key not in template_rules().by_strength:
        return text
    share = Fraction(template_rules().by_strength[found.key], 100)

    def damage(was: re.Match[str]) -> str:
        printed = int(was[2] or 0)
        dice = dice_at_size(old.book, was[1], old.size, new.size)
        return f"{dice}{printed + _more_damage(old, new, printed, share):+}".removesuffix("+0")

    by = melee_aim(new) - melee_aim(old)
    text = re.sub(r"(?<= )[+-]\d+", lambda was: f"{int(was[0]) + by:+}", text)
    return re.sub(r"(\d+d\d+)([+-]\d+)?", damage, text, count=1)
