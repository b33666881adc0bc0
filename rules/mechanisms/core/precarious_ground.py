"""The check that crosses precarious squares takes its DC from the hardest surface along its way."""

from msgspec.structs import replace

from rules.book.schema.moves import Modifier, Move
from rules.mechanisms.hooks import Mechanism
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.placing import BALANCING, surfaces_under
from rules.resolve.battle_map.travel import planned_way
from rules.resolve.prepare import prepare
from rules.scene import Scene
from rules.scene.check import ON_A_MAP, Check
from rules.state.encounter import Combatant
from rules.state.grid import Square, Surface
from rules.state.play import Play


def _choice(modifier: Modifier) -> str:
    return "DC" if modifier.base is not None else modifier.choice


def _on(surface: Surface, play: Play, move: Move) -> Play:
    """Returns the play with the surface's options, but for those that a typed one takes the place of."""
    known = move.modifiers
    typed = {_choice(known[key]) for key in play.options if key in known} - {""}
    own = {
        key: value
        for key, value in surface.options.items()
        if key in known and _choice(known[key]) not in typed
    }
    return replace(play, options=own | play.options)


def _along(field: Field, mover: Combatant, way: tuple[Square, ...]) -> list[Surface]:
    under = (each for square in way for each in surfaces_under(field, field.placed(mover).at(square)))
    return list({id(surface): surface for surface in under}.values())


class PrecariousGround(Mechanism):
    concerns = (ON_A_MAP,)

    def aims(self, scene: Scene, play: Play) -> Play:
        me = scene.combatant(play.actor)
        if play.move != scene.book.map.precarious or not me.square:
            return play
        surfaces = _along(Field(scene), me, planned_way(scene, play) or (me.square,))
        plays = [_on(surface, play, scene.book.moves[play.move]) for surface in surfaces]
        return max(plays, key=lambda each: prepare(scene, each).against.total(None) or 0, default=play)

    def prepare(self, scene: Scene, check: Check) -> Check:
        """Takes the condition `balancing` out of the outcomes, as on a map the last square gives it."""
        path = check.path if check.play.move == scene.book.map.precarious else None
        if not (path and _along(Field(scene), check.actor.combatant, path.squares)):
            return check
        rows = (
            row.without("gives") if BALANCING in row.gives("actor") else row for row in check.move.outcomes
        )
        return replace(check, move=replace(check.move, outcomes=tuple(rows)))
