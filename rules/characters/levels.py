"""Gaining a level. A sheet of choices follows by itself, and finished totals gain the tables' differences."""

import re
from collections import Counter

from msgspec.structs import replace

from grammar.errors import Refusal
from grammar.spell_list import SpellList, parse_spells, written_spells
from rules.book.book import Book
from rules.characters.picks import creature_of
from rules.characters.ranks import ranks_left
from rules.creatures.abilities import written_in
from rules.creatures.build import Build, has_half_level, is_built, levels_by_class, written_classes
from rules.creatures.casters import casters_of
from rules.creatures.creature import Creature
from rules.creatures.defenses import as_it_stands
from rules.creatures.spell_lists import class_lists, filled_slots, typed_slots
from rules.creatures.weapons import own_weapon, weapon_type
from rules.names import listed
from rules.state.sheet import ABILITIES, CLASS_SAVES, Stats, skill_of_field

HIGHEST_IN_A_CLASS, _HIGHEST_IN_ALL = 20, 40
# What a level moves, each with the formula that tells by how much.
_TOTALS = {
    key: key for key in ("hp", "bab", *CLASS_SAVES, "intuition", "cmb", "cmd", "md", "ac", "touch", "speed")
}
_TOTALS |= {"ff": "ac", "init": "init", "hd": "level", "cl": "cl", "concentration": "cl"}
# In an attack line: a weapon's name, its bonuses, what stands before its damage, and its dice.
_ATTACK = re.compile(r"([^,()]*?)(?<![^ ])([+-]\d+(?:/[+-]\d+)*)((?: (?:melee|ranged|touch))* ?\()(\d+d\d+)?")


def check_levels(book: Book, levels: dict[str, int]) -> None:
    """Refuses a class that the book has no table for, and a level past the tables."""
    for key, level in levels.items():
        if key not in book.classes or not book.classes[key].hit_die:
            name = key.replace("-", " ")[:40]
            raise Refusal(f"{book.name} has no table for the class {name}. A house file can add one.")
        if not 1 <= level <= HIGHEST_IN_A_CLASS:
            raise Refusal(f"A class has levels 1 to {HIGHEST_IN_A_CLASS}.")
    if sum(levels.values()) > _HIGHEST_IN_ALL:
        raise Refusal(f"A character has at most {_HIGHEST_IN_ALL} levels in all.")


def with_levels(stats: Stats, levels: dict[str, int]) -> Stats:
    """Returns the sheet with these classes. A half-level that it has saved up stays."""
    names = [
        f"{key.replace('-', ' ')}{f' {level}' if len(levels) > 1 else ''}" for key, level in levels.items()
    ]
    level = sum(levels.values())
    kept = {key: value for key, value in stats.items() if key != "class-levels"}
    return kept | {"class": ", ".join(names), "level": f"{level}.5" if has_half_level(stats) else level}


def known_levels(book: Book, stats: Stats) -> dict[str, int]:
    """Returns the sheet's level in each class, and refuses one that does not tell them."""
    written = written_classes(book, stats)
    told = all(written.values()) or (len(written) == 1 and "level" in stats)
    if not (written and told) and not is_built(stats):
        each = " and ".join(written) if len(written) > 1 else "its class"
        raise Refusal(f'The sheet does not give its level in {each}, as `class="fighter 3, rogue 2"` would.')
    return levels_by_class(book, stats)


def a_level_higher(book: Book, stats: Stats, key: str, half: bool = False) -> Stats:
    """Returns the sheet with a level more in this class, or `half` of one. Two halves make a level."""
    levels = known_levels(book, stats)
    higher = levels | {key: levels.get(key, 0) + 1}
    check_levels(book, {key: higher[key]})
    if is_built(stats) or sum(higher.values()) > _HIGHEST_IN_ALL:
        check_levels(book, higher)
    raised = with_levels(stats, higher)
    if half and has_half_level(stats):
        raised["level"] = sum(higher.values())
    elif half:
        raised = with_levels(stats, levels) | {"level": f"{sum(levels.values())}.5"}
    size = {"size": stats["size"]} if "size" in stats else {}
    # A class's bonus to speed needs a speed to add to, and so a race.
    was, now = (
        creature_of(book, as_choices(each) | {"race": next(iter(book.races), "")} | size)
        for each in (with_levels(stats, levels), raised)
    )
    for name, value in stats.items():
        total = _TOTALS.get(name.partition("-")[0] if name.startswith(("cmb-", "cmd-", "md-")) else name)
        if name in book.skills or (skill_of_field(name) and not name.endswith("-ranks")):
            total = name
        if total and isinstance(value, int):
            raised[name] = value + (as_it_stands(now, total) or 0) - (as_it_stands(was, total) or 0)
    for name in {"attack", "ranged"} & stats.keys():
        raised[name] = _line(was, now, str(stats[name]))
    return raised if is_built(stats) else _with_features(was, now, raised)


def as_choices(stats: Stats) -> Stats:
    """Returns a sheet's choices alone, from which the tables work out all the rest."""
    kept = (*ABILITIES, "class", "level", "race", "choices", "feats", "type")
    return {key: stats[key] for key in kept if key in stats} | {"built": "yes"}


def _line(was: Creature, now: Creature, line: str) -> str:
    """Returns an attack line with the new base attack bonus, any further attack, and a fist's new dice."""
    gain, attacks = now.number("bab") - was.number("bab"), was.number("attacks-by-bab")

    def raised(found: re.Match[str]) -> str:
        bonuses = [int(each) + gain for each in found[2].split("/")]
        weapon = weapon_type(now.book, found[1])
        whole = len(bonuses) >= attacks and weapon.name and {"natural", "crossbow"}.isdisjoint(weapon.traits)
        if whole and now.number("attacks-by-bab") > attacks:
            bonuses.append(max(bonuses) - 5 * attacks)
        dice = found[4] or ""
        if "unarmed" in weapon.traits or "flurry" in found[1].lower():
            old, new = (own_weapon(each, "unarmed strike").dice for each in (was, now))
            dice = new if dice == old else dice
        return found[1] + "/".join(f"{each:+}" for each in bonuses) + found[3] + dice

    return _ATTACK.sub(raised, line)


def new_features(was: Creature, now: Creature) -> dict[str, list[str]]:
    """Returns the abilities and feats that a new level brings, under `special` and `feats`."""
    texts = {
        key: [[each.text for each in written_in(str(who.stats.get(key, "")))] for who in (was, now)]
        for key in ("special", "feats")
    }
    return {key: [text for text in after if text not in before] for key, (before, after) in texts.items()}


def _with_features(was: Creature, now: Creature, stats: Stats) -> Stats:
    """Returns a finished sheet with the new level's features, slots and caster level."""
    for key, gained in new_features(was, now).items():
        names = {each.name for each in written_in(", ".join(gained))}
        kept = (each.text for each in written_in(str(stats.get(key, ""))) if each.name not in names)
        if gained:
            stats = stats | {key: ", ".join((*kept, *gained))}
    return _with_new_slots(was, now, stats) if "spells" in stats or "slots" in stats else stats


def left_to_do(book: Book, stats: Stats, raised: Stats) -> str:
    """Returns what a finished sheet's player has to choose and type for the new level."""
    was, now = (Build(book, as_choices(each)) for each in (stats, raised))
    picks = [
        f"{count} {book.choices[key].name.lower()}" for key, count in (now.allowed - was.allowed).items()
    ]
    ranks = [f"{count} skill ranks"] if (count := ranks_left(now) - ranks_left(was)) else []
    old, new = ({each.name: each.per_day for each in casters_of(build)[0]} for build in (was, now))
    # A finished sheet has `slots` for its first casting class alone.
    first = _first_caster(stats, [*new]) if "slots" in raised else ""
    spells = [f"its new {name} spells" for name in new if name != first and new[name] != old.get(name)]
    # Such as weapon training, whose earlier groups rise with each new one.
    grown = {book.choices[key].within for key in now.allowed - was.allowed}
    rises = [
        f"the rise in its {each.name}"
        for each in creature_of(book, stats).abilities
        if each.name in grown and any(getattr(rule, "in_totals", False) for rule in each.ability.rules)
    ]
    return listed([*picks, *rises, *ranks, *spells], "and") or "nothing"


def _first_caster(stats: Stats, classes: list[str]) -> str:
    return next(filter(None, (*(each.caster for each in class_lists(stats)[:1]), *classes)), "")


def _with_new_slots(was: Creature, now: Creature, stats: Stats) -> Stats:
    """Returns a finished sheet whose lists have the new caster level and uses. A new slot is open."""
    before, after = (each.built.casters if each.built else () for each in (was, now))
    lists = list(parse_spells(str(stats.get("spells", ""))))
    first = _first_caster(stats, [each.name for each in after])
    slots = Counter(typed_slots(stats)) | filled_slots(class_lists(stats)[:1])
    for caster in after:
        old = next((each for each in before if each.name == caster.name), None)
        more = Counter(dict(enumerate(caster.per_day))) - Counter(dict(enumerate(old.per_day if old else ())))
        for at, own in enumerate(lists):
            if old and own.kind == caster.kind and (own.caster or first) == caster.name:
                lists[at] = _list_a_level_higher(own, caster.cl - old.cl, more)
                if own.kind == "known" and caster.name == first:
                    slots |= Counter({each.level or 0: each.uses or 0 for each in own.spells})
        if caster.name == first:
            slots += more
    counts = "/".join(str(slots[level]) for level in range(1, max(slots, default=0) + 1))
    changed = {"spells": written_spells(lists), "slots": counts}
    return stats | {key: text for key, text in changed.items() if text}


def _list_a_level_higher(own: SpellList, cl: int, uses: Counter[int]) -> SpellList:
    spells = own.spells
    if own.kind == "known":
        spells = tuple(replace(each, uses=each.uses and each.uses + uses[each.level or 0]) for each in spells)
    concentration = None if own.concentration is None else own.concentration + cl
    return replace(own, cl=own.cl and own.cl + cl, concentration=concentration, spells=spells)
