"""A player's character: one thing on its server, whichever tables it sits at."""

from rules.state.base import State
from rules.state.encounter import Effect
from rules.state.sheet import Sheet, Stats


class Character(State, frozen=True):
    """A sheet, and all that goes with it from table to table. The fields are those of a Combatant."""

    name: str
    stats: Stats = {}
    wounds: int = 0
    nonlethal: int = 0
    temp: int = 0
    effects: tuple[Effect, ...] = ()
    sundered: dict[str, int] = {}
    used: dict[str, int] = {}
    damaged: dict[str, int] = {}
    drained: dict[str, int] = {}
    stances: tuple[str, ...] = ()
    # The channel of the fight that it is in.
    fight: str = ""
    # How often each stat that a sign can add to was set outright. An undo reads it to spare a later edit.
    times_set: dict[str, int] = {}
    # The stored ids of its followers and, for a follower, of its master.
    followers: tuple[int, ...] = ()
    master: int = 0
    portrait: str = ""

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.name, self.stats)
