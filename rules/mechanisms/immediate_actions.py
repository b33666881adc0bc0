"""Attacks of opportunity, held actions and aid all draw on one allowance a round."""

from dataclasses import replace

from rules.check import Check
from rules.creature import Creature
from rules.influence import current
from rules.mechanisms import Mechanism
from rules.mechanisms.preemptive_actions import is_held
from rules.scene import Scene

_SPENT = "immediate actions"


def _is_immediate(check: Check) -> bool:
    return (
        "immediate" in check.move.traits
        or "opportunity" in check.modifiers
        or is_held(check.actor, check.play)
    )


def _left(creature: Creature) -> int:
    return max(0, (current(creature, "immediate-actions") or 0) - creature.combatant.spent.get(_SPENT, 0))


class ImmediateActions(Mechanism):
    def summary(self, creature: Creature, hidden: bool) -> str:
        shown = not hidden and creature.combatant.spent.get(_SPENT)
        return f"immediate actions left: {_left(creature)}" if shown else ""

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor = check.actor
        if not _is_immediate(check):
            return check
        # In a fight, an attack of opportunity by the flat-footed has a warning of its own.
        if actor.has("flat-footed") and not (actor.in_fight and "opportunity" in check.modifiers):
            warning = f"{actor.name} is flat-footed, and takes no immediate actions."
        elif not _left(actor) and (actor.in_fight or "bab" in actor.stats):
            warning = f"{actor.name} has no immediate action left this round."
        else:
            return check
        return replace(check, warnings=(*check.warnings, warning))

    def starts(self, scene: Scene, check: Check) -> bool:
        if _is_immediate(check):
            scene.spend(check.actor.id, _SPENT)
        return True


MECHANISM = ImmediateActions()
