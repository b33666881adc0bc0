"""What forbids a charge also forbids the `charge` option of an attack or a bull rush."""

from rules.check import Check, Forbidden
from rules.events import filled
from rules.mechanisms import Mechanism
from rules.scene import Scene


class Charges(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        charge = scene.book.moves.get("charge")
        if charge and "charge" in check.play.options and not check.play.force and not check.number:
            for forbids in charge.forbids.values():
                if check.reader.holds(forbids.when):
                    raise Forbidden(filled(forbids.text, check.actor, check.target))
        return check


MECHANISM = Charges()
