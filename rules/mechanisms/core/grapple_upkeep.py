"""A grapple lasts only while its holder can act, and makes a check for it each turn."""

from msgspec.structs import replace

from rules.book.schema.actions import Outcome
from rules.book.schema.moves import MOVE_ACTION
from rules.mechanisms.hooks import Mechanism
from rules.resolve.effects.conditions import lose
from rules.scene import Scene
from rules.scene.check import Check, Verdict

# Keys of `spent`: the turn's grapple checks, those of them that succeeded, and a foe taken hold of.
CHECKED, _HELD, SEIZED = "grapple checks", "grapple checks made", "seized {}"
# A check that failed, with time left for another.
_SLIPPING = "grapple slipping"
_HOLDS = ("grappling", "pinning")


def _can_spare_a_failure(check: Check) -> bool:
    """Tells whether this is one of two checks in a turn, of which one success is enough."""
    spent = check.actor.combatant.spent
    twice = check.actor.in_fight and check.move.cost == MOVE_ACTION
    return twice and bool(spent.get(_HELD) or not spent.get("actions"))


class GrappleUpkeep(Mechanism):
    concerns = traits = ("grappling",)

    def prepare(self, scene: Scene, check: Check) -> Check:
        if "grappling" not in check.move.traits:
            return check
        if check.actor.combatant.spent.get(SEIZED.format(check.play.target)):
            check = check.with_terms(
                replace(term, suppressed="it is for later rounds") if term.label == "holding" else term
                for term in check.roll.modifiers
            )
        *rows, failure = check.move.outcomes
        if _HOLDS[0] in failure.ends("actor") and _can_spare_a_failure(check):
            failure = Outcome(text="One success this turn keeps the hold.")
            check = replace(check, move=replace(check.move, outcomes=(*rows, failure)))
        return check

    def starts(self, scene: Scene, check: Check) -> bool:
        if "grappling" in check.move.traits:
            scene.spend(check.actor.id, CHECKED)
        return True

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if "grappling" not in check.move.traits or not verdict.outcome:
            return
        if verdict.success:
            scene.spend(check.actor.id, _HELD)
        elif _can_spare_a_failure(check):
            scene.spend(check.actor.id, _SLIPPING)

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        if condition == _HOLDS[0] and source is not None:
            # A hold that an ability takes, with no grapple check, is as good for the turn.
            scene.spend(id, SEIZED.format(source))
            scene.spend(id, _HELD)
        holder = scene.creature(id)
        holds = [effect for effect in holder.combatant.effects if holder.condition(effect).holds]
        if holds and holder.having("no-actions") and lose(scene, id, holds.__contains__):
            scene.note(f"{holder.name} lets go.")
        # A stronger hold, such as a pin, may have replaced another creature's, which then ends.
        sources = {effect.source for effect in scene.combatant(id).effects}
        for other in scene.encounter.combatants:
            if other.id not in sources and other.id != source and other.effects:
                lose(scene, other.id, lambda effect: effect.name in _HOLDS and effect.source == id)

    def turn_ends(self, scene: Scene, id: int) -> None:
        holder, spent = scene.creature(id), scene.combatant(id).spent
        kept_up = spent.get(_HELD) or (spent.get(CHECKED) and not spent.get(_SLIPPING))
        if "maintain" not in scene.book.moves or kept_up:
            return
        # One given by hand has no source, and is the GM's to clear.
        if lose(scene, id, lambda e: e.name in _HOLDS and e.source is not None):
            scene.note(f"{holder.name} did not maintain the grapple, and it ends.")
