"""The contract of a mechanism: when it runs, what it needs, and the moments that it may act at."""

from enum import IntEnum, auto
from functools import cache
from typing import Any, NamedTuple

from rules.book.book import Book
from rules.book.schema.moves import Modifier
from rules.creatures.creature import Creature
from rules.creatures.weapons import Strike
from rules.rule_kinds import AnyRule
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.encounter import Effect
from rules.state.memory import MemoryKey
from rules.state.play import Play
from rules.state.power import Invoked


class Phase(IntEnum):
    """Mechanisms run in the order of their phases, and within one in the order of the registry."""

    # Sets what a play costs, before any mechanism counts that.
    POWERS = auto()
    # Counts what a play costs, and may put it off.
    ACTIONS = auto()
    # Adds to a check, or acts on its outcome.
    MODIFIERS = auto()
    # Rescales the totals, once every modifier is in.
    TOTALS = auto()
    # Reads the finished totals.
    FINISHED = auto()


class Needs(NamedTuple):
    """The keys that a book must have for a mechanism to work, and the mechanisms that it must not."""

    moves: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    stats: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    without: tuple[str, ...] = ()


class Mechanism:
    """A rule that is a verb. Override the moments that matter, and list it in the registry.

    Odds and menus call the hooks from `amends` to `judge`, so those must change nothing.
    """

    phase = Phase.MODIFIERS
    needs = Needs()
    # The traits of moves that it reads, which any ruleset may then use.
    traits: tuple[str, ...] = ()
    # Its hooks from `prepare` to `applied` are called only for a check with one of these settings, such as a
    # move, a trait, an option or `ON_A_MAP`. With none they are called for every check.
    concerns: tuple[str, ...] = ()
    # What it keeps in a play or an effect. An import refuses anything else there.
    memory_keys: tuple[MemoryKey[Any], ...] = ()

    @property
    def counts_actions(self) -> bool:
        return self.phase <= Phase.ACTIONS

    @classmethod
    @cache
    def moments(cls) -> set[str]:
        """Returns the names of the hooks that it overrides."""
        own = (name for kind in cls.__mro__ if kind not in Mechanism.__mro__ for name in vars(kind))
        return vars(Mechanism).keys() & own

    def conditions(self, creature: Creature) -> tuple[str, ...]:
        """Returns the conditions that follow from the sheet, `creature.given`, wounds and `tally` alone."""
        return ()

    def constants(self, creature: Creature) -> tuple[Effect, ...]:
        """Returns the effects that a creature always has. It may not read `given`, which holds them."""
        return ()

    def reads(self, creature: Creature, key: str, value: int) -> int:
        """Returns a number from the sheet as this rule takes it, which may rest on the sheet alone."""
        return value

    def hit_points(self, creature: Creature) -> int | None:
        """Returns the maximum hit points of a creature whose sheet gives none, by its stats and words."""
        return None

    def summary(self, creature: Creature, hidden: bool) -> str:
        """Returns a few words on the creature for the tracker and the turn's reply."""
        return ""

    def gives_rules(self, book: Book, invoked: Invoked, rules: tuple[AnyRule, ...]) -> tuple[AnyRule, ...]:
        """Returns the rules that an ability or a spell leaves on a creature, as this one has them."""
        return rules

    def amends(self, creature: Creature, play: Play) -> Play:
        """Returns the play with whatever its actor always adds to it, before its strikes are counted."""
        return play

    def aims(self, scene: Scene, play: Play) -> Play:
        """Returns the play with the targets or the weapon that the map gives it, where there is one."""
        return play

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        """Returns another play to prepare in place of `reader.play`, before any mechanism has added to it."""
        return None

    def precedes(self, scene: Scene, last: Play, answer: Play) -> Play | None:
        """Returns the answer as it is made, if by this rule it is judged before the turn's last play."""
        return None

    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        """Returns the strikes that the play makes, given those that the sheet has."""
        return strikes

    def prepare(self, scene: Scene, check: Check) -> Check:
        """Returns the check with this rule's terms or warnings added, or raises Forbidden."""
        return check

    def cost(self, check: Check) -> int | None:
        """Returns what the check would cost now, in thirds of a turn, if this rule counts actions."""
        return None

    def judge(self, check: Check, verdict: Verdict) -> Verdict:
        """Returns the verdict as this rule has it, with no further dice.

        It may tell throws apart only as `throws` does, since odds judge one of each group.
        """
        return verdict

    def starts(self, scene: Scene, check: Check) -> bool:
        """Spends what a play costs, once and before any roll. Returning False puts the play off."""
        return True

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        """Returns the verdict after any further dice that may overturn it."""
        return verdict

    def halves(self, scene: Scene, check: Check, blow: list[tuple[int, frozenset[str]]]) -> bool:
        """Tells whether a weapon's blow, given as each amount with its types, is halved before it lands."""
        return False

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        """Acts after an outcome has been applied."""

    def settles(self, scene: Scene) -> None:
        """Brings up to date what follows from the table as it stands, after any play or other change."""

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        """Acts after damage, given the creature as it was before."""

    def healed(self, scene: Scene, id: int) -> None:
        """Acts after a combatant has been healed."""

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        """Acts after a combatant has gained a condition or a buff."""

    def lost(self, scene: Scene, id: int, effect: Effect) -> None:
        """Acts after a combatant has lost a condition or a buff."""

    def turn_nears(self, scene: Scene, id: int) -> None:
        """Acts just before a turn starts, while the effects that end with that still hold."""

    def fight_ends(self, scene: Scene) -> None:
        """Acts once a fight is over, and its monsters have gone."""

    def turn_starts(self, scene: Scene, id: int) -> None:
        """Acts as a turn starts, after the combatant's `spent` has been emptied."""

    def time_passes(self, scene: Scene, id: int, rounds: int) -> None:
        """Acts after so many rounds have passed for a combatant outside a fight."""

    def turn_ends(self, scene: Scene, id: int) -> None:
        """Acts as a turn ends, before the effects that end with it do."""
