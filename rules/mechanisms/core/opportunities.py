"""What an attack of opportunity needs: a melee weapon, and a target in plain sight."""

from collections.abc import Iterator

from rules.creatures.routine import OPPORTUNITY
from rules.creatures.unarmed import is_untrained, lashes
from rules.mechanisms.hooks import Mechanism
from rules.scene import Scene
from rules.scene.cautions import RuledOut
from rules.scene.check import Check

_UNSEEN = 50


def _obstacles(check: Check) -> Iterator[str]:
    actor, target, strike = check.actor, check.target, check.strike
    if strike and is_untrained(actor, strike):
        yield f"{actor.name} is unarmed, and makes no attacks of opportunity."
    if strike and lashes(strike):
        yield "a whip makes no attacks of opportunity."
    if any(term.type == "cover" and term.value > 0 for term in check.against.modifiers):
        yield "there is no attack of opportunity on a target with cover."
    unseen = (
        "total-concealment" in check.modifiers or actor.has("blinded") or (target and target.having("unseen"))
    )
    if unseen and check.miss_chance >= _UNSEEN:
        yield "there is no attack of opportunity on a target that cannot be seen."


class Opportunities(Mechanism):
    concerns = (OPPORTUNITY,)

    def prepare(self, scene: Scene, check: Check) -> Check:
        if OPPORTUNITY not in check.modifiers:
            return check
        return check.warned(*map(RuledOut, _obstacles(check)))
