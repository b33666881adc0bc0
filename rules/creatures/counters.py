"""What a creature can spend: its daily uses, its recharges and the counters that its player made."""

from typing import Literal, NamedTuple

from rules.book.schema.abilities import Refill
from rules.book.schema.items import Goods
from rules.creatures.abilities import Owned
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.creatures.own_counters import own_counters
from rules.creatures.spell_lists import RESTED, daily_spells, known_spells
from rules.state.encounter import Combatant
from rules.state.sheet import Stats

_AFFLICTIONS = frozenset(("poison", "disease", "curse"))
# When a spell-like ability that is not counted by the day comes back.
_SPELL_REFILLS: dict[str, Refill | Literal["hour", "week"]] = {
    "round": "round",
    "minute": "fight",
    "hour": "hour",
    "week": "week",
    "month": "never",
    "year": "never",
}


_Refills = Refill | Literal["recharge", "hour", "week"]


class Counter(NamedTuple):
    """One thing that is spent, such as a wand's charges or a day's rounds of rage."""

    # None for a purse, which only counts.
    most: int | None
    used: int
    refills: _Refills

    @property
    def left(self) -> int:
        return max(0, (self.most or 0) - self.used)


def counters(creature: Creature) -> dict[str, Counter]:
    """Returns each of the creature's counters by name."""
    used = creature.combatant.used
    limits = _limits(creature, RESTED in used)
    return {name: Counter(most, used.get(name, 0), per) for name, (most, per) in limits.items()}


@remembering
def _limits(creature: Creature, rested: bool) -> dict[str, tuple[int | None, _Refills]]:
    found: dict[str, tuple[int | None, _Refills]] = {}
    for owned in creature.abilities:
        borrows = spending(creature, owned)[0] != owned.counter
        counted = not (is_affliction(owned) or borrows or owned.counter in found)
        daily = counted and creature.figure(owned, "uses")
        if daily:
            found[owned.counter] = (daily, owned.ability.refills or "day")
        elif counted and owned.figures.recharge:
            found[owned.counter] = (1, "recharge")
        if isinstance(owned.ability, Goods):
            for spell, most in owned.ability.spell_uses.items():
                weekly = spell in owned.ability.weekly
                found[f"{owned.counter}-{spell}"] = (
                    most,
                    "week" if weekly else owned.ability.refills or "day",
                )
    if creature.built or "slots" in creature.stats or "spells" in creature.stats:
        periods = {known.counter: known.listed.per for known in known_spells(creature)}
        for name, most in daily_spells(creature, rested).items():
            found[name] = (most, _SPELL_REFILLS.get(periods.get(name, ""), "day"))
    return found | own_counters(creature.stats)


def is_spent(creature: Creature, owned: Owned) -> bool:
    counter = counters(creature).get(owned.counter) if creature.combatant.used else None
    return bool(counter and not counter.left)


def spending(creature: Creature, owned: Owned) -> tuple[str, int]:
    """Returns the counter that a use of the ability spends, and how much of it."""
    spends = owned.ability.spends
    other = creature.ability(spends.ability) if spends else None
    if spends and other and (not spends.when or creature.passes(spends.when)):
        return other.counter, spends.uses
    return owned.counter, 1


def used_under(stats: Stats, combatant: Combatant) -> dict[str, int]:
    """Returns the combatant's `used` as it is once its stats are these.

    A counter that never refills keeps what it holds, up to its maximum. One that refills keeps what is spent.
    """
    if stats.get("counters") == combatant.stats.get("counters"):
        return combatant.used
    used, new = dict(combatant.used), own_counters(stats)
    for name, (most, per) in own_counters(combatant.stats).items():
        spent = used.pop(name, 0)
        if name in new and per == "never":
            left, limit = Counter(most, spent, per).left, new[name][0]
            used[name] = -left if limit is None else max(0, limit - left)
        elif name in new:
            limit = new[name][0]
            used[name] = spent - (most or 0) if limit is None else min(spent, limit)
    return {name: spent for name, spent in used.items() if spent}


def is_affliction(owned: Owned) -> bool:
    """Tells whether the ability's rate is how often its victim saves, and not how often it may be used."""
    figures, power = owned.figures, owned.ability.does
    repeats = bool(power and power.has("repeats"))
    # Nobody chooses to use what a hit carries, so a rate that is written with a disease is its frequency.
    carried = "use" not in owned.ability.when and not _AFFLICTIONS.isdisjoint(figures.words)
    return bool(figures.cure or figures.onset or figures.times or ((repeats or carried) and figures.period))
