"""Attacks of opportunity, held actions and aid all draw on one allowance a round."""

from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.mechanisms.aviona.preemptive_actions import is_held
from rules.mechanisms.hooks import Mechanism, Needs, Phase
from rules.scene import Scene
from rules.scene.cautions import UsedUp
from rules.scene.check import Check

SPENT = "immediate actions"


def _is_immediate(check: Check) -> bool:
    return (
        "immediate" in check.move.traits
        or "opportunity" in check.modifiers
        or is_held(check.actor, check.play)
    )


def _left(creature: Creature) -> int:
    return max(0, (current(creature, "immediate-actions") or 0) - creature.combatant.spent.get(SPENT, 0))


def lacking(creature: Creature) -> str:
    """Returns why the creature can take no immediate action, or an empty string."""
    if creature.has("flat-footed"):
        return f"{creature.name} is flat-footed, and takes no immediate actions."
    if not _left(creature) and (creature.in_fight or "bab" in creature.stats):
        return f"{creature.name} has no immediate action left this round."
    return ""


class ImmediateActions(Mechanism):
    traits = ("immediate",)
    phase = Phase.ACTIONS
    needs = Needs(stats=("immediate-actions",))

    def summary(self, creature: Creature, hidden: bool) -> str:
        shown = not hidden and creature.combatant.spent.get(SPENT)
        return f"immediate actions left: {_left(creature)}" if shown else ""

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor = check.actor
        # An attack of opportunity by the flat-footed has a warning of its own.
        warned = "opportunity" in check.modifiers and actor.has("flat-footed")
        if _is_immediate(check) and not warned and (warning := lacking(actor)):
            return check.warned(UsedUp(warning))
        return check

    def starts(self, scene: Scene, check: Check) -> bool:
        if _is_immediate(check):
            scene.spend(check.actor.id, SPENT)
        return True
