"""What one command changed of a character, and taking that back without what was done since."""

from collections.abc import Collection
from typing import Any, TypeVar

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.creatures.own_counters import own_counters, with_own_counters
from rules.state.belongings import without_the_change
from rules.state.character import Character
from rules.state.encounter import Effect
from rules.state.sheet import XP, Stats

T = TypeVar("T")
_COUNTS = ("wounds", "nonlethal", "temp")
_TALLIES = ("sundered", "damaged", "drained")


def difference(was: Character, now: Character, added: Collection[str] = ()) -> tuple[Character, Character]:
    """Returns both characters with only what differs. `added` are the stats changed as in `hp=+5`."""

    def own(one: Character, other: Character) -> Character:
        fields: dict[str, Any] = {}
        for name in one.__struct_fields__[1:]:
            mine, theirs = getattr(one, name), getattr(other, name)
            if mine == theirs:
                continue
            if name == "effects":
                mine = _without(mine, theirs)
            elif isinstance(mine, dict):
                mine = {key: value for key, value in mine.items() if theirs.get(key) != value}
            fields[name] = mine
        fields["times_set"] = {key: one.times_set.get(key, 0) for key in added}
        return Character(one.name, **fields)

    return own(was, now), own(now, was)


def taken_back(now: Character, was: Character, became: Character, sheet: bool = True) -> Character:
    """Returns the character without one `difference`. Unless `sheet`, the only stat undone is XP."""
    awarded = became.stats.keys() == {XP} and int(became.stats[XP]) > int(was.stats.get(XP, 0))
    stats = _stats(now, was, became) if sheet or awarded else now.stats
    stats = without_the_change(stats, now.stats, was.stats, became.stats, now.name)
    own, used = own_counters(now.stats), _subtracted(now.used, was.used, became.used)
    before, after = own_counters(was.stats), own_counters(became.stats)
    # A counter that the change created is kept if something has been put in it since.
    counters = {name: own[name] for name in used if name in own} | _restored(own, before, after)
    for name, spent in used.items():
        if name in counters and spent > (counters[name][0] or 0) and spent > now.used.get(name, 0):
            raise Refusal(f"{now.name} has spent that {name.replace('-', ' ')} since, in another channel.")
    purses = {name for name, (most, _) in counters.items() if most is None}
    fields: dict[str, Any] = {
        name: max(0, getattr(now, name) - getattr(became, name) + getattr(was, name)) for name in _COUNTS
    }
    for name in _TALLIES:
        counts = _subtracted(getattr(now, name), getattr(was, name), getattr(became, name))
        fields[name] = {key: count for key, count in counts.items() if count > 0}
    for name in ("stances", "fight", "followers", *(["name", "portrait"] if sheet else [])):
        if getattr(now, name) == getattr(became, name):
            fields[name] = getattr(was, name)
    if "counters" in was.stats or "counters" in became.stats:
        order = dict.fromkeys((*before, *own))
        stats = with_own_counters(stats, {name: counters[name] for name in order if name in counters})
    return replace(
        now,
        stats=stats,
        used={name: spent for name, spent in used.items() if spent > 0 or name in purses},
        effects=_effects(now.effects, was.effects, became.effects),
        **fields,
    )


def _stats(now: Character, was: Character, became: Character) -> Stats:
    stats = _restored(now.stats, was.stats, became.stats)
    for key, times in became.times_set.items():
        if key in now.stats and now.times_set.get(key, 0) == times and (key in was.stats or key == XP):
            # It has only been added to since, so this change can be subtracted.
            total = float(now.stats[key]) - float(became.stats.get(key, 0)) + float(was.stats.get(key, 0))
            stats[key] = max(0, int(total)) if total.is_integer() else str(total)
            if not (total or key in was.stats):
                del stats[key]
    return stats


def _restored(now: dict[str, T], was: dict[str, T], became: dict[str, T]) -> dict[str, T]:
    """Returns the values with each that the change touched put back, unless it has changed again."""
    restored = dict(now)
    for key in dict.fromkeys((*was, *became)):
        if now.get(key) == became.get(key) and key in was:
            restored[key] = was[key]
        elif now.get(key) == became.get(key):
            del restored[key]
    return restored


def _subtracted(now: dict[str, int], was: dict[str, int], became: dict[str, int]) -> dict[str, int]:
    counts = {key: now.get(key, 0) - became.get(key, 0) + was.get(key, 0) for key in (*now, *was, *became)}
    return {key: count for key, count in counts.items() if count}


def _without(effects: tuple[Effect, ...], others: tuple[Effect, ...]) -> tuple[Effect, ...]:
    left = list(effects)
    for effect in others:
        if effect in left:
            left.remove(effect)
    return tuple(left)


def _effects(
    now: tuple[Effect, ...], ended: tuple[Effect, ...], given: tuple[Effect, ...]
) -> tuple[Effect, ...]:
    """Returns the effects without those given and with those ended. Time may have passed for any since."""
    effects, restored = list(now), list(ended)
    for effect in given:
        earlier = next((each for each in restored if _timeless(each) == _timeless(effect)), None)
        later = [each for each in effects if _timeless(each) == _timeless(effect)]
        if effect in effects:
            effects.remove(effect)
        elif earlier:
            restored.remove(earlier)
        elif later:
            effects.remove(later[0])
    return (*effects, *restored)


def _timeless(effect: Effect) -> Effect:
    return replace(effect, rounds=0, course=None)
