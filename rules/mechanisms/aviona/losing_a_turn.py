"""A player who cannot decide is dazed until their next turn."""

from rules.fight.turns import end_turn
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import gain, lasting
from rules.resolve.offers import follow_up
from rules.scene import Scene
from rules.state.encounter import Effect


def lose_turn(scene: Scene, id: int) -> None:
    """Dazes the combatant until its next turn, whatever its immunities, and ends the turn that it is in."""
    dazed = gain(scene, id, lasting(scene, Effect("dazed"), 1, id), force=True)
    if scene.encounter.fight:
        end_turn(scene, [id])
    elif dazed:
        follow_up(scene, id, dazed, f"the start of {scene.combatant(id).name}'s next turn")


class LosingATurn(Mechanism):
    needs = Needs(conditions=("dazed",))
