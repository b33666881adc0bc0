"""How much of some damage gets past what a creature is and wears."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from grammar.caching import by_text
from rules.book.book import Book
from rules.book.schema.gear import DamageShare
from rules.budget import spend
from rules.creatures.carried_rules import Carried
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.creatures.immunities import damage_type_named
from rules.names import listed
from rules.rule_kinds.attacks import StrikesAs
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.defenses import DamageReduction, Resistance

# Damage that nothing reduces, such as bleeding.
UNSTOPPABLE = "direct"
# In `used`: what a sheet's DR with a pool, as in `10/adamantine (150 points)`, has stopped.
DR_POINTS = "dr-points"


# Damage of a spell, which is no weapon's, and damage that no DR stops.
SPELL, NO_DR = "spell", "no-dr"
# How a DR says that any weapon but a magic one gets past it.
MUNDANE = ("nonmagical", "nonmagical-weapons")


def energy_of(creature: Creature, types: Collection[str]) -> str:
    """Returns the energy among these damage types, or an empty string."""
    known = creature.book.damage_types
    return min([type for type in types if type in known and known[type].kind == "energy"], default="")


def _gets_past(book: Book, unless: str, types: Collection[str]) -> bool:
    ways = ({damage_type_named(book, need) or need for need in way} for way in ways_past(unless))
    mundane = () if "magic" in types else MUNDANE
    return any(way.issubset({*types, *mundane}) for way in ways)


@by_text(20_000)
def ways_past(unless: str) -> list[frozenset[str]]:
    """Returns the sets of damage types that get past a DR such as `cold iron and good or epic`."""
    ways = (re.split(r" +and +", way.strip()) for way in unless.partition(" (")[0].split(" or "))
    return [frozenset(need.replace(" ", "-") for need in way) for way in ways]


class Reduction(NamedTuple):
    """What gets past a creature's defenses, and what each did."""

    taken: int
    notes: list[str]
    # The rule whose pool stopped some of it, and how much. With no rule, the pool is the sheet's.
    ward: Carried[Any] | None = None
    stopped: int = 0


def reduction(creature: Creature, amount: int, types: Collection[str]) -> Reduction:
    """Returns what gets past immunity, resistance, hardness and DR, and what each did."""
    if UNSTOPPABLE in types:
        return Reduction(amount, [])
    spend(3)
    shares, name, points, ward, of_energy = _defenses(creature, frozenset(types))
    notes, stopped = [], 0
    for percent, text in shares:
        if not percent:
            return Reduction(0, [text])
        amount = amount * percent // 100
        notes.append(text)
    if ward and of_energy:
        stopped = min(ward.rule.pool, amount)
        amount, notes = amount - stopped, [*notes, ward.source]
    elif ward:
        points = min(points, ward.rule.pool)
        stopped = min(points, amount)
    elif "(" in name and (pool := re.search(r"\((\d{1,6}) points\)", name)):
        points = min(points, max(0, int(pool[1]) - creature.combatant.used.get(DR_POINTS, 0)))
        stopped = min(points, amount)
    return Reduction(max(0, amount - points), [*notes, name] if points and amount else notes, ward, stopped)


class _Defenses(NamedTuple):
    """What a creature has against damage of some types, whatever its amount."""

    # Each percentage that it takes in turn, with the reason.
    shares: list[tuple[int, str]]
    # The best of its hardness, resistance and DR.
    name: str = ""
    points: int = 0
    ward: Carried[Any] | None = None
    of_energy: bool = False


@remembering
def _defenses(creature: Creature, types: frozenset[str]) -> _Defenses:
    spend(20 + 2 * len(creature.book.damage_shares) + len(creature.given))
    energy = energy_of(creature, types)
    if kind := _immunity(creature, energy, types):
        return _Defenses([(0, f"immune to {kind}")])
    kinds = {*types, energy or (SPELL if SPELL in types else "weapon")}
    shares = [
        (share.percent, share.text)
        for share in _shares(creature)
        if (not share.types or not kinds.isdisjoint(share.types)) and kinds.isdisjoint(share.unless)
    ]
    if energy in creature.words("vulnerable"):
        shares.append((150, f"vulnerable to {energy}"))
    resistances = [each for each in creature.rules.of(Resistance) if each.rule.to == energy]
    if halver := next((each for each in resistances if each.rule.half), None):
        shares.append((50, f"{halver.source}: half"))
    stops = _stops(creature, energy, types)
    name = max(stops, key=stops.__getitem__)
    wards: list[Carried[Any]] = [*resistances]
    wards += [each for each in creature.rules.of(DamageReduction) if name == f"DR {each.rule.written}"]
    ward = next((each for each in wards if each.effect and each.rule.pool), None)
    return _Defenses(shares, name, stops[name], ward, bool(energy))


@remembering
def _shares(creature: Creature) -> list[DamageShare]:
    return [share for share in creature.book.damage_shares.values() if creature.passes(share.when)]


def _immunity(creature: Creature, energy: str, types: Collection[str]) -> str:
    """Returns the kind of damage that the creature ignores. A blow of several kinds gets by on any one."""
    immune = _immunities(creature)
    if energy or ("weapon" in immune and SPELL not in types):
        return (energy or "weapon damage") if (energy or "weapon") in immune else ""
    known = creature.book.damage_types
    physical = sorted(type for type in types if type in known and known[type].kind == "physical")
    return listed(physical, "and") if physical and immune.issuperset(physical) else ""


@remembering
def _immunities(creature: Creature) -> frozenset[str]:
    return frozenset(re.sub(r" (damage|weapons|energy)$", "", word) for word in creature.words("immune"))


def _stops(creature: Creature, energy: str, types: Collection[str]) -> dict[str, int]:
    stops = {f"hardness {creature.number('hardness')}": creature.number("hardness")}
    if energy:
        carried = (
            f"{r.rule.to} {creature.worth(r.rule.points, r.owned)}" for r in creature.rules.of(Resistance)
        )
        for words in (entry.split() for entry in (*creature.words("resist"), *carried)):
            if words[-1].isdecimal() and energy in (damage_type_named(creature.book, word) for word in words):
                stops[f"resist {energy} {words[-1]}"] = int(words[-1])
        return stops
    if NO_DR not in types:
        for entry in damage_reductions(creature):
            points, _, unless = entry.partition("/")
            if points.isdecimal() and not _gets_past(creature.book, unless, types):
                stops[f"DR {entry}"] = int(points)
    return stops


def damage_reductions(creature: Creature) -> list[str]:
    """Returns each DR that the creature has, as in `5/silver`."""
    rules = creature.rules.of(DamageReduction)
    buffs = [f"{creature.worth(each.rule.points, each.owned)}/{each.rule.unless}" for each in rules]
    buffs += [str(effect.changes["dr"]) for effect in creature.given if effect.changes.get("dr", 0) > 0]
    buffs += [f"{points}/-" for points in worked_out_dr(creature)]
    return [*filter(None, map(str.strip, str(creature.stats.get("dr", "")).split(","))), *buffs]


def worked_out_dr(creature: Creature) -> list[int]:
    """Returns the points of each DR that comes from the book's formula or from a condition."""
    changed = ((creature.condition(effect).changes.get("dr"), effect.stage) for effect in creature.effects)
    points = [creature.evaluate(change) * stage for change, stage in changed if change]
    stat = creature.book.stats.get("dr")
    if stat and stat.formula and (not stat.needs or any(key in creature.stats for key in stat.needs)):
        points.append(creature.evaluate(stat.formula))
    return [each for each in points if each > 0]


def natural_qualities(creature: Creature) -> set[str]:
    """Returns what a creature's own body counts as against DR, by its kind and by the DR that it has."""
    own_dr = " ".join(damage_reductions(creature)).replace("/", " ").split()
    qualities = {
        key for key, type in creature.book.damage_types.items() if type.from_own_dr and key in own_dr
    }
    return qualities | {
        type for kind in creature.kinds for r in of_kind(kind.rules, StrikesAs) for type in r.types
    }
