"""Rules that are verbs. Each module here holds one, as `MECHANISM`, and a ruleset switches it on by name."""

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from rules.book.book import Book

if TYPE_CHECKING:
    from rules.check import Check, Play, Verdict
    from rules.creature import Creature
    from rules.scene import Scene
    from rules.weapons import Strike


class Mechanism:
    """Override the moments that matter. Odds call `strikes`, `prepare` and `judge`: those change nothing."""

    def conditions(self, creature: "Creature") -> tuple[str, ...]:
        """Conditions that follow from the sheet, hit points or `creature.given`."""
        return ()

    def reads(self, creature: "Creature", key: str, value: int) -> int:
        """A number from the sheet, as this rule takes it."""
        return value

    def hit_points(self, creature: "Creature") -> int | None:
        """The maximum, for a sheet that gives none."""
        return None

    def summary(self, creature: "Creature", hidden: bool) -> str:
        """A few words for the tracker and the turn's reply."""
        return ""

    def strikes(
        self, creature: "Creature", play: "Play", strikes: tuple["Strike", ...]
    ) -> tuple["Strike", ...]:
        """The attacks that a play makes."""
        return strikes

    def prepare(self, scene: "Scene", check: "Check") -> "Check":
        """Adds terms or warnings, or raises Forbidden."""
        return check

    def judge(self, check: "Check", verdict: "Verdict") -> "Verdict":
        return verdict

    def starts(self, scene: "Scene", check: "Check") -> bool:
        """Once a play, before any roll: spends what it costs. False puts the play off."""
        return True

    def rolled(self, scene: "Scene", check: "Check", verdict: "Verdict") -> "Verdict":
        """Before a verdict is applied, where further dice may overturn it."""
        return verdict

    def applied(self, scene: "Scene", check: "Check", verdict: "Verdict") -> None:
        pass

    def hurt(self, scene: "Scene", before: "Creature", taken: int, types: frozenset[str]) -> None:
        pass

    def healed(self, scene: "Scene", id: int) -> None:
        pass

    def gained(self, scene: "Scene", id: int, condition: str, source: int | None) -> None:
        pass

    def turn_starts(self, scene: "Scene", id: int) -> None:
        """After the combatant's `spent` is emptied."""

    def turn_ends(self, scene: "Scene", id: int) -> None:
        pass


@lru_cache(maxsize=64)
def mechanisms(book: Book) -> tuple[Mechanism, ...]:
    return tuple(import_module(f"{__name__}.{name.replace('-', '_')}").MECHANISM for name in book.mechanisms)
