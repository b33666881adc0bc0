"""What has been worked out between two creatures, kept until the sheet or the conditions of either change."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from rules.budget import spend, steps_left
from rules.creatures.creature import Creature
from rules.state.encounter import Combatant

T = TypeVar("T")

# A result weighs 100 and the steps that it took, and each unit stands for about 20 bytes.
ROOM = 600_000


class _Results(dict[Hashable, tuple[Any, float]]):
    """Each result with the steps that it took."""

    weight = 0.0

    def keep(self, key: Hashable, result: object, steps: float) -> None:
        self[key] = result, steps
        self.weight += 100 + steps
        if self.weight > ROOM:
            self.clear()

    def clear(self) -> None:
        super().clear()
        self.weight = 0


RESULTS = _Results()


class _Watched(Creature):
    """A view of a creature that counts what is read of its `combatant`, as `standing` covers only some."""

    reads = 0

    @property
    def combatant(self) -> Combatant:
        self.reads += 1
        found: Combatant = self.__dict__["combatant"]
        return found

    @combatant.setter
    def combatant(self, combatant: Combatant) -> None:
        self.__dict__["combatant"] = combatant

    def remembered(self, key: Hashable, work: Callable[..., T], *arguments: object) -> T:
        """Such work reads only what the reading covers, or else it counts as a peek."""
        reads, found = self.reads, super().remembered(key, work, *arguments)
        self.reads = reads
        return found


def _watched(creature: Creature) -> _Watched:
    watched = object.__new__(_Watched)
    watched.__dict__ = creature.__dict__
    return watched


def between(one: Creature, other: Creature | None, key: Hashable, work: Callable[..., T], *rest: Any) -> T:
    """Returns `work(one, other, *rest)`, where the `key` stands for all of `rest`.

    The result is shared, and must hold no creature. It is not kept if the work read either's `combatant`,
    as it does for wounds, a square or the turn. A kept result costs the budget what it did at first.
    """
    key = (work, key, one.standing, other and other.standing, other is one)
    if kept := RESULTS.get(key):
        spend(kept[1])
        result: T = kept[0]
        return result
    first = _watched(one)
    second = first if other is None or other is one else _watched(other)
    looks, left = first.reads + first.peeks + second.reads + second.peeks, steps_left()
    result = work(first, other and second, *rest)
    if first.reads + first.peeks + second.reads + second.peeks == looks:
        RESULTS.keep(key, result, left - steps_left())
    else:
        # Nor may any work that this is a part of be kept.
        one.peek()
        (other or one).peek()
    return result
