"""A play with what it would cost, and with the refusal or warning that it would get."""

from msgspec import Struct

from grammar.errors import Refusal
from rules.resolve.prepare import as_made, prepare, strikes
from rules.scene import Scene
from rules.scene.check import AgainstItsTerms, Check
from rules.state.play import Play


class Possible(Struct, frozen=True):
    """One play of a creature's repertoire."""

    play: Play
    name: str
    # In thirds of a turn, which are actions in a book that has three.
    cost: int
    # None where the play is refused.
    check: Check | None
    # Why it is refused or futile, or else the first warning that it would earn. Empty where it is open.
    bar: str = ""
    # The move's own terms refuse it.
    against_its_terms: bool = False


def weigh(scene: Scene, play: Play) -> Possible:
    """Returns the play with its cost, and with the refusal or warning that it would get."""
    move, name = scene.book.moves[play.move], "Full attack" if play.full else ""
    try:
        made = as_made(scene, play)
        check = prepare(scene, made, strikes(scene, made)[0])
    except Refusal as refusal:
        by_terms = isinstance(refusal, AgainstItsTerms)
        return Possible(play, name or move.name, move.cost, None, refusal.reason, by_terms)
    costs = [cost for mechanism in scene.book.hooked["cost"] if (cost := mechanism.cost(check)) is not None]
    cost = costs[0] if costs else check.move.cost
    return Possible(
        play, name or check.move.name, cost, check, check.futile or next(iter(check.warnings), "")
    )
