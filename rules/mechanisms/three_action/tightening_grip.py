"""A grapple that slows: the same grappler's next one adds its stages, and an escape ends it."""

from msgspec.structs import replace

from rules.book.schema.actions import Step, Steps
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import lose
from rules.resolve.steps.give import Give
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.values.sums import Sum

HOLDS = ("slowed", "grappled", "pinned")


class TighteningGrip(Mechanism):
    traits = ("worsens",)
    needs = Needs(conditions=("slowed",))

    def prepare(self, scene: Scene, check: Check) -> Check:
        target = check.target
        if "worsens" not in check.move.traits or target is None:
            return check
        if not any(effect.name in HOLDS and effect.source == check.actor.id for effect in target.given):
            return check

        def worse(step: Step) -> Step:
            if not isinstance(step, Give):
                return step
            return replace(step, stage=Sum(check.reader.number(step.stage) + target.number("slowed")))

        rows = tuple(replace(row, steps=Steps(map(worse, row.steps))) for row in check.move.outcomes)
        return replace(check, move=replace(check.move, outcomes=rows))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if (holder := check.target) and verdict.outcome and "grappled" in verdict.outcome.ends("actor"):
            lose(scene, check.actor.id, lambda effect: effect.name in HOLDS and effect.source == holder.id)
