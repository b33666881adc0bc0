"""A condition put off for a round, once, while its duration waits."""

from msgspec.structs import replace

from rules.book.schema.moves import Modifier
from rules.creatures.creature import without_effects
from rules.mechanisms.hooks import Mechanism
from rules.resolve.options import chosen_condition, named_condition
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.encounter import Effect
from rules.state.play import Play


def _tried(condition: str) -> str:
    return f"delayed {condition}"


def _put_off(effect: Effect, until: str) -> Effect:
    later = effect.expiry and replace(effect.expiry, round=effect.expiry.round + 1)
    return replace(effect, waits_for=until, expiry=later)


class DelayedConditions(Mechanism):
    concerns = traits = ("delays",)

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        """Adds options that set the DC by the condition's severity, and let the actor act despite it."""
        play, move = reader.play, reader.move
        if "delays" not in move.traits or not (name := named_condition(modifiers, play.options)):
            return None
        severity = reader.actor.book.conditions[name].severity
        graded = severity in play.options or any(modifier.difficulty for modifier in modifiers.values())
        could_act = not without_effects(reader.actor, name).having("no-actions")
        implied = {severity: not graded, "defying": could_act}
        asked = play.with_options(*(key for key, holds in implied.items() if holds and key in move.modifiers))
        return None if asked == play else asked

    def prepare(self, scene: Scene, check: Check) -> Check:
        if "delays" not in check.move.traits or not (name := chosen_condition(check)):
            return check
        actor, play, condition = check.actor, check.play, scene.book.conditions[name]
        if not play.force and _tried(name) in actor.combatant.tally:
            raise Forbidden(f"{actor.name} has had the one try at delaying {condition.name}.")
        if not play.force and all(effect.name != name for effect in actor.given):
            raise Forbidden(f"{actor.name} has no {condition.name} condition to delay.")
        return check

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if "delays" not in check.move.traits or not verdict.outcome:
            return
        id, name = check.actor.id, chosen_condition(check)
        if name:
            scene.count(id, _tried(name), 1)
        for until in verdict.outcome.gives("actor"):
            # A condition from an earlier delay has come back by now, and must not be put off by this one.
            stale = [effect for effect in check.actor.given if effect.waits_for]
            effects = (replace(e, waits_for="") if e in stale else e for e in scene.combatant(id).effects)
            scene.edit(id, effects=tuple(_put_off(e, until) if e.name == name else e for e in effects))
            if name:
                scene.note(
                    f"{scene.book.conditions[name].name} waits until {check.actor.name}'s next turn ends."
                )

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        if _tried(condition) in scene.combatant(id).tally:
            scene.count(id, _tried(condition), 0)
