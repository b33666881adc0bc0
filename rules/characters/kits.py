"""A new character's sheet, and the picks that suit its class."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, cycle, islice

from msgspec.structs import replace

from grammar.errors import Refusal
from grammar.gear_list import read_gear
from grammar.spell_list import Listed
from rules.book.book import Book
from rules.book.item_figures import cost_in_copper
from rules.book.item_names import read_item
from rules.book.schema.characters import Kit
from rules.characters.levels import with_levels
from rules.characters.pick_names import picks_named, subjects
from rules.characters.picks import Picker, creature_of
from rules.characters.ranks import rankable_skills, ranks_left, with_ranks
from rules.characters.spells import SpellsOnSheet
from rules.creatures.build import FEAT, Build, Pick
from rules.creatures.casters import Caster, spell_name
from rules.creatures.inventory import with_kit
from rules.creatures.weapons import weapon_type
from rules.creatures.worn_items import carried_pieces
from rules.names import squash
from rules.state.belongings import BANKED, GEAR, MONEY, in_gold
from rules.state.sheet import ABILITIES, Stats, skill_of_field
from rules.values.records import Names

_ANY = "any"
# For each slot of a kit's gear, the stats that stand in its place where they are typed.
_TYPED_IN_PLACE_OF = {
    "weapon": ("weapon", "attack"),
    "ammunition": ("weapon", "attack"),
    "armor": ("ac", "armor", "armor-bonus"),
    "shield": ("ac", "shield", "weapon", "attack"),
}


def kit_for(build: Build) -> Kit:
    """Returns the kits of its classes as one, with the kit `any` after them."""
    book = build.book
    kits = [book.kits[key] for key in (*build.classes, _ANY) if key in book.kits] or [Kit()]
    fields = {name: [getattr(kit, name) for kit in kits] for name in Kit.__struct_fields__}
    joined = {name: type(fields[name][0])(sum(fields[name], ())) for name in ("picks", "skills", "spells")}
    kit = Kit(**{name: next(filter(None, values), values[0]) for name, values in fields.items()} | joined)
    if len(build.classes) == 1 or not kit.scores:
        return kit
    # A further class's casting ability has the best score after the first class's own.
    best = sorted(kit.scores, key=lambda key: -kit.scores[key])
    casting = {each.casting.ability for each in build.classes.values() if each.casting}
    order = dict.fromkeys((best[0], *(key for key in best if key in casting), *best))
    return replace(kit, scores=dict(zip(order, sorted(kit.scores.values(), reverse=True), strict=True)))


def new_sheet(
    book: Book, race: str, levels: dict[str, int], typed: Stats, bare: bool, asked: Sequence[str] = ()
) -> Stats:
    """Returns a sheet of choices. A score that is `typed` is final, and so holds its increases.

    An option that the `asked` words name is picked before the kit's, as `conjurer` names a school.
    """
    stats = with_levels({"built": "yes", "race": race, "size": book.races[race].size}, levels)
    kit = _for_its_weapon(book, kit_for(Build(book, stats)), typed)
    racial = {str(key): by for key, by in book.races[race].scores.items()}
    usual = {str(key): score for key, score in kit.scores.items()}
    stats |= {key: usual.get(key, 10) + racial.get(key, 0) for key in ABILITIES}
    if kit.alignment:
        stats["alignment"] = kit.alignment
    final: Stats = {key: typed[key] for key in ABILITIES if key in typed}
    stats |= typed
    for word in asked:
        picker = Picker(book, stats)
        if pick := next(
            (each for each in picks_named(picker, word) if each.choice in picker.open_picks()), None
        ):
            stats = picker.with_pick(pick)
    # Level by level, so that no pick rests on a level that came after it.
    for level in range(1, sum(levels.values()) + 1):
        stats = _with_picks(book, stats | {"level": level}, kit, final, scores_only=bare)
    if bare:
        return stats
    stats = _with_spells(book, _with_skills(book, stats, kit), kit, ("known", "prepared"), {})
    return stats if GEAR in typed else _with_gear(book, stats, kit)


def _for_its_weapon(book: Book, kit: Kit, typed: Stats) -> Kit:
    """Returns the kit with its feats for the weapon that was typed, in place of its own."""
    name = weapon_type(book, str(typed.get("weapon", ""))).name.lower()
    if not name:
        return kit
    known = book.weapon_type_names
    picks = (
        re.sub(r"\((.*)\)", lambda m: f"({name})" if squash(m[1]) in known else m[0], p) for p in kit.picks
    )
    return replace(kit, picks=Names(picks))


def _with_gear(book: Book, stats: Stats, kit: Kit) -> Stats:
    """Returns the sheet with its level's gear, but for what it has typed, and with the rest of its wealth."""
    level = int(stats["level"])
    tier = max((key for key in kit.gear if int(key) <= level), key=int, default="")
    typed = {slot for slot, keys in _TYPED_IN_PLACE_OF.items() if not stats.keys().isdisjoint(keys)}
    texts = kit.gear.get(tier, ())
    kept = (t for t in texts for each in read_gear(t)[0][:1] if read_item(book, each.name).slot not in typed)
    stats = with_kit(book, stats, ", ".join(kept))
    if MONEY in stats:
        return stats
    wealth = creature_of(book, stats).number("wealth-by-level") if level > 1 else kit.gp
    spent = sum(cost_in_copper(book, piece, count) or 0 for piece, count in carried_pieces(book, stats))
    left = max(0, 100 * wealth - spent)
    # What is still to be spent on gear is no load of coins.
    return ({BANKED: left // 100} if level > 1 else {}) | stats | {MONEY: in_gold(left)}


def with_the_rest_picked(book: Book, stats: Stats, used: dict[str, int]) -> Stats:
    """Returns the sheet with each pick, rank and spell known that was still open."""
    kit = kit_for(Build(book, stats))
    return _with_spells(
        book, _with_skills(book, _with_picks(book, stats, kit, {}), kit), kit, ("known",), used
    )


def _with_picks(book: Book, stats: Stats, kit: Kit, final: Stats, scores_only: bool = False) -> Stats:
    while True:
        picker = Picker(book, stats)
        raising = [key for key in picker.open_picks() if any(o.scores for o in picker.options(key).values())]
        others = [] if scores_only else sorted(picker.open_picks(), key=lambda key: key == FEAT)
        pick = next(filter(None, (_suggested(picker, key, kit) for key in (*raising, *others))), None)
        if not pick:
            return stats
        stats = picker.with_pick(pick) | final
        # A house file's options may give choices without end.
        if pick not in (after := Build(book, stats)).picks or len(after.picks) == len(picker.picks):
            return picker.stats


def _suggested(picker: Picker, choice: str, kit: Kit) -> Pick | None:
    """Returns the kit's first pick that is open to it, or else any that is: a played one if it can."""
    best = sorted(kit.scores, key=lambda key: -kit.scores[key])
    suited = (pick for text in (*best, *kit.picks) for pick in picks_named(picker, text, choice))
    first = None
    for pick in chain(suited, _any_picks(picker, choice)):
        if not picker.why_not(pick):
            if picker.is_played(pick):
                return pick
            first = first or pick
    return first


def _any_picks(picker: Picker, choice: str) -> Iterator[Pick]:
    """Yields the options that the GM need not check, and last those that need a subject, with each."""
    plain = (pick for pick in picker.offered(choice) if not picker.option(pick).left)
    for pick in sorted(plain, key=lambda pick: bool(picker.option(pick).of)):
        of = picker.option(pick).of
        yield from (pick._replace(subject=each) for each in (subjects(picker.book, of) if of else [""]))


def _with_skills(book: Book, stats: Stats, kit: Kit) -> Stats:
    build, usable = Build(book, stats), rankable_skills(book)
    suited = [key for key in kit.skills if key in usable or skill_of_field(key)]
    own = [key for key in usable if {key, skill_of_field(key)} & {*build.words("skills")}]
    for key in dict.fromkeys((*suited, *own, *usable)):
        if ranks_left(build) <= 0:
            break
        with suppress(Refusal):
            build = Build(book, with_ranks(build, key))
    return build.stats


def _with_spells(book: Book, stats: Stats, kit: Kit, kinds: tuple[str, ...], used: dict[str, int]) -> Stats:
    sheet = SpellsOnSheet(book, stats, used)
    for caster in (each for each in sheet.casters if each.kind in kinds):
        for level in range(len(caster.per_day)):
            if (room := sheet.free(caster, level)) > 0:
                for key in _suited_spells(caster, level, room, kit):
                    caster.add(Listed(spell_name(book, key), level))
    return sheet.stats()


def _suited_spells(caster: Caster, level: int, count: int, kit: Kit) -> list[str]:
    """Returns `count` spells that it lacks, the kit's first. A prepared spell may be repeated."""
    held = {*caster.granted, *(caster.key(each) for each in caster.spells)}

    def suits(key: str) -> bool:
        unasked = any(word in key for word in caster.casting.spontaneous)
        return (
            caster.level_of(key) == level and key not in held and not unasked and caster.slots_for(key) == 1
        )

    keys, repeats = list(filter(suits, kit.spells)), caster.kind == "prepared" and level > 0
    if len(keys) < (1 if repeats else count):
        keys = list(dict.fromkeys((*keys, *filter(suits, caster.spells_of_level(level)))))
    return list(islice(cycle(keys), count)) if repeats else keys[:count]
