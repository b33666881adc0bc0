"""What forbids a charge also forbids the `charge` option of an attack or a bull rush."""

from rules.mechanisms.hooks import Mechanism
from rules.resolve.prepare import forbidden_by
from rules.scene import Scene
from rules.scene.check import Check
from rules.scene.hidden_facts import first_reason, refused_or_in_vain


class Charges(Mechanism):
    concerns = ("charge",)

    def prepare(self, scene: Scene, check: Check) -> Check:
        charge = scene.book.moves.get("charge")
        if charge and "charge" in check.play.options and not check.play.force and not check.number:
            return refused_or_in_vain(check, first_reason(forbidden_by(scene, check.reader, charge)))
        return check
