"""Running into an unrevealed creature. The way is planned as if it were not there, and ends short of it."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_hidden
from rules.grid.squares import square_name
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.travel import ODD
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.encounter import Combatant
from rules.state.grid import Square

IN_THE_WAY = "Someone unrevealed is in the way."


def _unseen_on(field: Field, mover: Combatant, square: Square) -> Combatant | None:
    """Returns an unrevealed creature that leaves the mover no room on this square."""
    in_view = (other.id for other, _ in field.others())
    return field.standing_in(field.placed(mover).at(square), mover, *in_view)


def short_of_the_unseen(field: Field, mover: Combatant, squares: tuple[Square, ...]) -> tuple[Square, ...]:
    """Returns a way up to its last square with room if it ends on an unrevealed creature, and else whole."""
    if not _unseen_on(field, mover, squares[-1]):
        return squares
    end = field.first_with_room(mover, squares[::-1]) or squares[0]
    return squares[: len(squares) - squares[::-1].index(end)]


def stopped_short(scene: Scene, check: Check) -> Check:
    """Returns the check with its path cut short, if that ends on an unrevealed creature."""
    path, me = check.path, check.actor.combatant
    if not path or not any(other.unrevealed for other in scene.encounter.combatants):
        return check
    field = Field(scene)
    if not (blocker := _unseen_on(field, me, path.squares[-1])):
        return check
    squares = short_of_the_unseen(field, me, path.squares)
    walked = field.walker(check.actor, through_foes=True).along(squares, bool(me.spent.get(ODD)))
    return replace(check, path=walked, blocked_by=blocker.id)


def tell_collision(scene: Scene, mover: Creature, blocker: int) -> None:
    """Says that a mover has stopped short, and tells only the GM why."""
    scene.met_a_secret = True
    now = scene.combatant(mover.id)
    if now.square and not now.unrevealed:
        scene.note(f"{now.name} gets no further than {square_name(now.square)}.")
    note_for_the_gm(scene, blocker)


def note_for_the_gm(scene: Scene, blocker: int) -> None:
    """Puts in the GM's Details that an unrevealed creature was in the way. Only a hidden fight has them."""
    if is_hidden(scene.encounter, scene.combatant(blocker)):
        scene.note(IN_THE_WAY, blocker)
