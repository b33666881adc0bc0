"""The spells that a sheet lists, and the counters that they spend."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from grammar.caching import by_text
from grammar.spell_list import Listed, SpellList, parse_spells
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.names import slug
from rules.state.sheet import Stats

# In `used`: it has rested, so the spells that its sheet lists as cast are back.
RESTED = "rested"
# In the brackets of spell-like abilities that have their uses in common, as in `any one symbol`.
_SHARED = re.compile(r"\bany one ([a-z]+)")


class Known(NamedTuple):
    """One spell of a sheet's list."""

    list: SpellList
    listed: Listed
    # Empty for one that is cast at will.
    counter: str


def slot(level: int, caster: str = "", first: str = "") -> str:
    """Returns the name of the counter of a class's slots of this level. The `first` class's go unnamed."""
    return f"slot-{level}" if caster in ("", first) else f"{slug(caster)}-slot-{level}"


def class_lists(stats: Stats) -> list[SpellList]:
    return [each for each in parse_spells(str(stats.get("spells", ""))) if each.kind != "spell-like"]


@remembering
def first_caster(creature: Creature) -> str:
    """Returns its first casting class that has slots, which is the one that `slots` is for."""
    if creature.built and creature.built.casters:
        return creature.built.casters[0].name
    counted = (
        each for each in class_lists(creature.stats) if each.kind == "known" or "slots" in creature.stats
    )
    return next((each.caster for each in counted), "")


@remembering
def known_spells(creature: Creature) -> tuple[Known, ...]:
    """Returns each spell that the sheet lists."""
    return _known(str(creature.stats["spells"]), first_caster(creature)) if "spells" in creature.stats else ()


@by_text(100_000)
def _known(text: str, first: str) -> tuple[Known, ...]:
    found: list[Known] = []
    for each in parse_spells(text):
        taken = [k.listed for k in found if k.list.kind == "prepared" and k.list.caster != each.caster]
        for spell in each.spells:
            if spell.uses is None or (spell.level == 0 and each.kind != "spell-like"):
                counter = ""
            elif each.kind == "known" and spell.level:
                counter = slot(spell.level, each.caster, first)
            elif shared := _SHARED.search(spell.note):
                counter = shared[1]
            else:
                counter = counter_of(spell, each.caster, taken if each.kind == "prepared" else ())
            found.append(Known(each, spell, counter))
    return tuple(found)


def counter_of(spell: Listed, caster: str = "", taken: Iterable[Listed] = ()) -> str:
    """Returns the name of the counter of a prepared spell or a spell-like ability.

    The class is named where an earlier class has `taken` the same spell.
    """
    shared = any((each.name, each.metamagic) == (spell.name, spell.metamagic) for each in taken)
    return slug(" ".join((caster if shared else "", *spell.metamagic, spell.name)))


def typed_slots(stats: Stats) -> dict[int, int]:
    """Returns the stat `slots` by spell level. It counts those that hold a prepared spell too."""
    return dict(enumerate(map(int, re.findall(r"[0-9]{1,3}", str(stats.get("slots", "")))[:9]), 1))


def filled_slots(lists: Iterable[SpellList]) -> Counter[int]:
    """Returns how many spells these lists have prepared at each level."""
    found: Counter[int] = Counter()
    for spell in (spell for each in lists if each.kind == "prepared" for spell in each.spells):
        found[spell.level or 0] += spell.uses or 1
    return found


def daily_spells(creature: Creature, rested: bool = False) -> dict[str, int]:
    """Returns the maximum of each of the sheet's open slots, prepared spells and spell-like abilities."""
    most: Counter[str] = Counter()
    for known in known_spells(creature):
        uses = known.listed.uses or 0
        if known.counter and (known.list.kind == "known" or _SHARED.search(known.listed.note)):
            most[known.counter] = max(most[known.counter], uses)
        elif known.counter:
            cast = 0 if rested else known.listed.cast
            most[known.counter] += max(0, uses - cast)
    if not rested:
        spent = (k for k in known_spells(creature) if k.list.kind == "known" and k.listed.cast)
        most.subtract(known.counter for known in spent if most[known.counter])
    first = first_caster(creature)
    slots = {
        slot(level, each.name, first): each.per_day[level] if each.kind == "known" else each.room(level)
        for each in (creature.built.casters if creature.built else ())
        for level in range(1, len(each.per_day))
    }
    filled = filled_slots(each for each in class_lists(creature.stats) if each.caster in ("", first))
    slots |= {slot(level): count - filled[level] for level, count in typed_slots(creature.stats).items()}
    return dict(most) | {name: count for name, count in slots.items() if count > 0}
