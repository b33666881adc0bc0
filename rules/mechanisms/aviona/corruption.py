"""An evil spell offers the save against corruption to each character who casts it or is its target."""

from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.casting import AGAIN, CAST, casting
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.state.play import Play

_SAVE = "corruption"


class Corruption(Mechanism):
    needs = Needs(moves=(_SAVE, CAST))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        play = check.play
        if play.move != CAST or not play.power or AGAIN in play.options:
            return
        cast = casting(check.actor, play)
        if "evil" not in cast.spell.descriptors:
            return
        for id in filter(None, dict.fromkeys((play.actor, play.target, *play.others))):
            if scene.combatant(id).is_a_character and not scene.creature(id).has("corrupted"):
                scene.offer("Resist corruption", Play(_SAVE, id, options={"level": cast.level}), "always")
