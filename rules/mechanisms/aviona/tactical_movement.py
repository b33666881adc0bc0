"""Half a move goes with a full attack in melee: before it, after it or between its strikes."""

from rules.creatures.modifiers import current
from rules.mechanisms.core.standard_actions import ATTACKS, action_cost, takes_a_place
from rules.mechanisms.hooks import Mechanism
from rules.resolve.battle_map.map_context import rule_for
from rules.resolve.battle_map.spaces import speed_of
from rules.resolve.battle_map.travel import FEET_MOVED, MOVES, STEPPED
from rules.scene import Scene
from rules.scene.cautions import PastActions
from rules.scene.check import Check, Verdict

_SHOT = "shot"


class TacticalMovement(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        actor, spent = check.actor, check.actor.combatant.spent
        if not actor.combatant.square or spent.get(_SHOT):
            return check
        path = check.path if rule_for(scene.book, check.play).way == "go" else None
        strikes = spent.get(ATTACKS) if path else takes_a_place(check.move) and check.move.reach == "melee"
        feet = spent.get(FEET_MOVED, 0) + (path.feet if path else 0)
        if not (strikes and feet) or spent.get(STEPPED):
            return check
        used, budget = spent.get("actions", 0), current(actor, "actions") or 0
        if feet * 100 > speed_of(actor) * scene.book.map.with_full_attack:
            too_far = PastActions(f"that is further than {actor.name} can go beside a full attack.")
            return check.excused(PastActions).warned(too_far) if path and used > budget else check
        # The move action that paid for those feet is given back.
        fits = used - spent.get(MOVES, 0) + (0 if path else action_cost(check)) <= budget
        return check.excused(PastActions) if fits else check

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if check.actor.combatant.square and check.move.reach == "ranged":
            scene.spend(check.actor.id, _SHOT)
