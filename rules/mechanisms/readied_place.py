"""One who takes a readied action goes just before what set it off, from then on."""

from rules.check import Check
from rules.mechanisms import Mechanism
from rules.scene import Scene
from rules.turns import move_ahead, takes_readied_action


class ReadiedPlace(Mechanism):
    def starts(self, scene: Scene, check: Check) -> bool:
        if takes_readied_action(scene.encounter, check.actor.combatant, check.move):
            move_ahead(scene, check.actor.id, acts=False)
        return True


MECHANISM = ReadiedPlace()
