"""A play as it was judged, kept so that it can be judged again."""

from rules.state.base import State
from rules.state.encounter import Combatant
from rules.state.faces import Kept
from rules.state.grid import Door, Square
from rules.state.play import Play


class Record(State, frozen=True):
    """All that it takes to judge a play again."""

    play: Play
    faces: Kept
    # The combatants that it changed.
    before: tuple[Combatant, ...] = ()
    after: tuple[Combatant, ...] = ()
    # It waits for `!vs`.
    pending: bool = False
    fixes: int = 0
    # For a play judged again: the log row of its first judging, and its place among that row's records.
    origin: tuple[int, int] | None = None
    # It provoked, so an attack of opportunity is judged before it.
    provokes: bool = False
    # Who has interrupted it.
    interrupters: tuple[int, ...] = ()
    # For an interruption: the origin of the play that it came before, and the damage that it dealt.
    before_play: tuple[int, int] | None = None
    dealt: int = 0
    # Those who rolled a save that it called for.
    savers: tuple[int, ...] = ()
    # Where each creature on the map stood before it.
    stood: dict[int, Square] = {}
    # The doors that it changed, as they were.
    doors: tuple[Door, ...] = ()
    # A hidden fact or an unrevealed creature stopped it, so to undo it would give that away for nothing.
    met_a_secret: bool = False
    # Those that it brought to the table.
    arrived: tuple[int, ...] = ()
    # The serial of the table's last healing, its own included.
    last_healing: int | None = None
