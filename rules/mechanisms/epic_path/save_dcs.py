"""Whatever changes a creature's `save-dcs`, as a broken implement does, changes the saves that it forces."""

from msgspec.structs import replace

from rules.creatures.modifiers import current
from rules.mechanisms.hooks import Mechanism, Needs
from rules.scene import Scene
from rules.scene.check import Check
from rules.values.terms import Term

_STAT = "save-dcs"


class SaveDCs(Mechanism):
    needs = Needs(stats=(_STAT,))

    def prepare(self, scene: Scene, check: Check) -> Check:
        move, power = check.move, check.play.power
        # The change is not for a poison's or a coup de grace's save, which the creature's power does not set.
        its_own = power.user == check.actor.id if power else not move.any_time
        if move.roller != "target" or not its_own or not (change := current(check.actor, _STAT)):
            return check
        return replace(check, against=check.against.plus(Term(scene.book.label(_STAT), change)))
