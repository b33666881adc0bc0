"""What a ruleset's TOML may say about any action: its outcome rows, and their steps."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from rules.rule_kinds.base import kebab
from rules.values.records import NO_NAMES, Names, Schema, Test
from rules.values.sums import Sum

# dice: the weapon's dice alone. weapon: with all that a hit adds. item: a weapon's damage to gear.
Blow = Literal["none", "dice", "weapon", "critical", "maximum", "item"]

PLACEHOLDERS = ("actor", "target", "amount", "condition")


class OutcomeNumber(Schema, frozen=True):
    """The outcome's own number: `base`, and `step` more for `every` so much of margin."""

    base: Sum
    step: int = 0
    every: int = 5
    most: int | None = None


class FollowUp(Schema, frozen=True):
    """A button for a move that may follow."""

    label: str
    move: str
    by: Literal["actor", "target"] = "actor"
    options: Names = NO_NAMES


Who = Literal["actor", "target"]
# What the engine may ask of a step without applying it. One that is `written` takes its damage or conditions
# from the sheet's words. It may have its `own` too, or be `typed`: it says what a bare number there is of.
Fact = Literal[
    "harms",
    "heals",
    "revives",
    "gives",
    "lingers",
    "intricate",
    "goes-on",
    "repeats",
    "provokes",
    "siege",
    "written",
    "own",
    "typed",
    "shapes",
    "zone",
    "door",
    "teleports",
    "dispels",
    "suspends",
]


class Step(Schema, frozen=True, tag_field="step", tag=kebab):
    """One thing that an outcome does. Each kind is a file of `rules/resolve/steps/`.

    Its methods take that package's `Use`, which lies above this module.
    """

    kinds: ClassVar[dict[str, type["Step"]]] = {}
    # The key that a file may give alone, as in `steps.give = "prone"`.
    main: ClassVar[str] = ""
    # When it comes: before the weapon's blow, after that, or after the row's text.
    order: ClassVar[Literal["first", "then", "last"]] = "then"
    # It can stand only in the outcomes of a move, or of a power.
    needs: ClassVar[Literal["", "move", "power"]] = ""

    def __init_subclass__(cls) -> None:
        Step.kinds[kebab(cls.__name__)] = cls

    def apply(self, use: Any) -> None:
        """Changes the encounter."""
        raise NotImplementedError

    def require(self, use: Any, force: bool) -> None:
        """Refuses, before any die, a power that has this step and cannot take it."""

    def expected(self, use: Any) -> Fraction:
        """Returns the hit point damage that it is expected to deal the target."""
        return Fraction(0)

    def describe(self, words: Any) -> str:
        """Returns what a look-up says of it, with `{actor}` and `{target}` for the two sides."""
        return ""

    def facts(self) -> list[Fact]:
        return []

    def gives(self, who: Who) -> Sequence[str]:
        """Returns the conditions that it gives this side."""
        return ()

    def ends(self, who: Who) -> Sequence[str]:
        """Returns the conditions that it takes from this side."""
        return ()

    def damage_rolls(self, use: Any) -> Sequence[Any]:
        """Returns each DamageRoll that it would make."""
        return ()

    def once_for_all(self) -> bool:
        """Tells whether it is for the actor, and comes once however many targets there are."""
        return getattr(self, "to", "") == "actor"


class Steps(tuple[Step, ...]):
    """An outcome's steps. A file writes them as a table, with a key for each kind."""


class Outcome(Schema, frozen=True, dict=True):
    """One row of an action. A move's is picked by its margin, and a power's by the target's save."""

    steps: Steps = Steps()
    text: str = ""
    name: str = ""
    # What a look-up says of it, where its name, text and steps would read badly together.
    worded: str = ""
    # The roller's margin. The last row has none, and takes whatever is left.
    margin: int | None = None
    natural: int | None = None
    amount: OutcomeNumber | None = None
    # How hard the weapon hits, where that is not as the move says.
    damage: Blow | None = None
    # It is reached at this named DC, in place of its margin.
    difficulty: str = ""
    # A move played at once, given the damage just dealt as `damage` and the total as `result`.
    then: str = ""
    # The play that this one interrupts then misses, or is not made at all.
    spoils: Literal["misses", "wasted", ""] = ""
    # After a failed save or with none, after a made save, or either way. Or later: each time that the power
    # acts again, or on whoever hits its bearer in melee. Every row that fits is applied.
    on: Literal["failed", "saved", "always", "again", "struck"] = "failed"
    when: Test | None = None
    # Of the rows that share a group, only the first whose test holds is applied.
    group: str = ""

    @cached_property
    def facts(self) -> frozenset[Fact]:
        return frozenset(fact for step in self.steps for fact in step.facts())

    def without(self, fact: Fact) -> "Outcome":
        """Returns the row less the steps of which this is so."""
        return replace(self, steps=Steps(step for step in self.steps if fact not in step.facts()))

    def gives(self, who: Who) -> list[str]:
        return [name for step in self.steps for name in step.gives(who)]

    def ends(self, who: Who) -> list[str]:
        return [name for step in self.steps for name in step.ends(who)]


class Action(Schema, frozen=True, kw_only=True):
    """A move, an ability or a spell: its checks pick outcome rows, and their steps change the encounter."""

    outcomes: tuple[Outcome, ...] = ()

    @property
    def row_steps(self) -> list[Step]:
        return [step for row in self.outcomes for step in row.steps]

    def has(self, fact: Fact) -> bool:
        return any(fact in row.facts for row in self.outcomes)

    def gives(self, who: Who) -> list[str]:
        return [name for row in self.outcomes for name in row.gives(who)]

    def ends(self, who: Who) -> list[str]:
        return [name for row in self.outcomes for name in row.ends(who)]


class Forbids(Schema, frozen=True):
    when: Test
    text: str
