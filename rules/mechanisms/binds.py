"""A maneuver made out of a bind ends it, and its bonus goes on the damage too."""

import dataclasses

from msgspec.structs import replace

from rules.check import Check
from rules.conditions import lose_named
from rules.mechanisms import Mechanism
from rules.scene import Scene
from rules.terms import Term

_OPTION = "from-bind"


class Binds(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        if _OPTION not in check.modifiers:
            return check
        bonus = Term("from bind", check.reader.number(check.modifiers[_OPTION].roll))
        play = replace(check.play, extra_damage=(*check.play.extra_damage, bonus))
        return dataclasses.replace(check, play=play)

    def starts(self, scene: Scene, check: Check) -> bool:
        if _OPTION in check.modifiers:
            lose_named(scene, check.actor.id, {"binding"})
        return True


MECHANISM = Binds()
