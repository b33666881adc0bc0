"""A move as it was asked for."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from rules.state.base import State
from rules.state.grid import NO_AIM, Aim
from rules.state.memory import Memory
from rules.state.power import Invoked
from rules.values.terms import Term

# A plain option holds 1.
Options = dict[str, int | str]
# The label, among a play's `extra`, of what those who interrupted it dealt its actor.
DAMAGE_TAKEN = "damage taken"


class Harm(State, frozen=True):
    """Damage that a save is rolled against."""

    amount: int
    types: tuple[str, ...] = ()
    nonlethal: bool = False
    on_a_pass: Literal["half", "none"] = "half"


class Play(State, frozen=True):
    """A move as it was asked for."""

    move: str
    actor: int
    target: int | None = None
    bonus: int = 0
    options: Options = {}
    vs: int | None = None
    force: bool = False
    weapon: str = ""
    full: bool = False
    # The stats that stand for `actor.chosen` and `target.opposed`, in plain checks and saves.
    chosen: str = ""
    opposed: str = ""
    harm: Harm | None = None
    # What second thoughts add: to the roller's total, to damage, and to what the dice decided.
    extra: tuple[Term, ...] = ()
    extra_damage: tuple[Term, ...] = ()
    overruled: tuple[Literal["hits", "no-critical", "no-damage", "provoked", "misses", "wasted"], ...] = ()
    # Further targets: a full attack goes on to each as the last falls.
    others: tuple[int, ...] = ()
    # Strikes, by number, that a special move was made in place of, and that a Gambit let land.
    traded: tuple[int, ...] = ()
    landed: tuple[int, ...] = ()
    # For a play inside another: the strike's number under which its faces are kept.
    slot: int = 0
    # The ability or spell that this play uses, or is a save against.
    power: Invoked | None = None
    # Bonuses, by the roller's id, to the saves that this play calls for.
    helps: tuple[tuple[int, int], ...] = ()
    # For a plain save: the condition that failing it gives, and for how many rounds.
    or_else: tuple[str, int] | None = None
    aim: Aim = NO_AIM
    # Mechanisms' own state. The plays that are made inside this one share it.
    memory: Memory = {}

    @property
    def targets(self) -> tuple[int, ...]:
        return self.others if self.target is None else (self.target, *self.others)

    def aimed_at(self, ids: Sequence[int]) -> "Play":
        return replace(self, target=ids[0] if ids else None, others=tuple(ids[1:]))

    def with_options(self, *keys: str) -> "Play":
        """Returns the play with these options too. One that it has keeps its value."""
        return replace(self, options=self.options | {key: 1 for key in keys if key not in self.options})
