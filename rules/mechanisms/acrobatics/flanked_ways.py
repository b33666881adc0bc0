"""A move with the option `flanked` takes it by itself, where its way on the map leads between two foes."""

from rules.mechanisms.hooks import Mechanism
from rules.resolve.battle_map.circumstances import flanks
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.travel import planned_way
from rules.scene import Scene
from rules.state.play import Play

_FLANKED = "flanked"


class FlankedWays(Mechanism):
    def aims(self, scene: Scene, play: Play) -> Play:
        wanted = scene.book.map.flanking and "flanking" not in play.aim.without
        if not (wanted and play.aim.way and _FLANKED in scene.book.moves[play.move].modifiers):
            return play
        field, me = Field(scene).in_view(play.actor), scene.combatant(play.actor)
        places = (field.supposing(me.id, square) for square in planned_way(scene, play))
        if any(flanks(there, foe, me) for there in places for foe, _ in field.foes(me)):
            return play.with_options(_FLANKED)
        return play
