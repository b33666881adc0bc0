"""A successful escape ends the conditions of the table `bonds`.

They are in a table and not in the outcome, as a house file may remove one of them.
"""

from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import lose_named
from rules.scene import Scene
from rules.scene.check import Check, Verdict

_BONDS = "bonds"


class SlippedBonds(Mechanism):
    concerns = traits = ("frees",)
    needs = Needs(tables=(_BONDS,))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if "frees" in check.move.traits and verdict.success:
            lose_named(scene, check.actor.id, scene.book.steps(_BONDS))
