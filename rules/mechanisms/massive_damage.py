"""One great blow calls for a Fortitude save against death."""

from rules.check import Play
from rules.creature import Creature
from rules.mechanisms import Mechanism
from rules.play import play
from rules.scene import Scene

LEAST = 50


class MassiveDamage(Mechanism):
    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        now = scene.creature(before.id)
        if (
            taken >= LEAST
            and now.max_hp
            and taken * 2 >= now.max_hp
            and not now.is_object
            and not now.has("dead")
        ):
            play(scene, Play("massive-damage", before.id), warn=False)


MECHANISM = MassiveDamage()
