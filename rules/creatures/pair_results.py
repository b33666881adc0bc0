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
    """A copy of a creature that notes whether anything was read which its `standing` does not cover."""

    peeked = False

    @classmethod
    def of(cls, creature: Creature) -> "_Watched":
        watched = object.__new__(cls)
        watched.__dict__ = creature.__dict__.copy()
        return watched

    @property
    def combatant(self) -> Combatant:
        self.peeked = True
        found: Combatant = self.__dict__["combatant"]
        return found

    @combatant.setter
    def combatant(self, combatant: Combatant) -> None:
        self.__dict__["combatant"] = combatant

    def remembered(self, key: Hashable, work: Callable[..., T], *arguments: object) -> T:
        peeked, glances = self.peeked, self.glances
        found = super().remembered(key, work, *arguments)
        if self.glances == glances:
            self.peeked = peeked
        return found


def between(actor: Creature, target: Creature | None, key: Hashable, work: Callable[..., T], *rest: Any) -> T:
    """Returns `work(actor, target, *rest)`, where the `key` stands for all of `rest`.

    The result is shared, and must hold no creature. It is not kept if the work read either's `combatant`,
    as it does for wounds, a square or the turn. A kept result costs the budget what it did at first.
    """
    key = (work, key, actor.standing, target and target.standing, target is actor)
    if kept := RESULTS.get(key):
        spend(kept[1])
        result: T = kept[0]
        return result
    own, left = _Watched.of(actor), steps_left()
    theirs = own if target is actor else _Watched.of(target) if target else None
    result = work(own, theirs, *rest)
    if not (own.peeked or (theirs and theirs.peeked)):
        RESULTS.keep(key, result, left - steps_left())
    return result
