"""A critical failure with several results: an option whose choice is `mishap` picks one."""

from msgspec.structs import replace

from rules.mechanisms.hooks import Mechanism, Phase
from rules.resolve.options import varied
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.events import Amend

_MISHAP = "mishap"


def _mishaps(check: Check) -> list[str]:
    return [key for key, modifier in check.move.modifiers.items() if modifier.choice == _MISHAP]


class Mishaps(Mechanism):
    phase = Phase.ACTIONS

    def prepare(self, scene: Scene, check: Check) -> Check:
        """Replaces the move's critical failure with the chosen mishap, and keeps its other outcomes."""
        picked = next((check.modifiers[key] for key in _mishaps(check) if key in check.modifiers), None)
        if not (picked and picked.changes and picked.changes.outcomes):
            return check
        others = {key: modifier for key, modifier in check.modifiers.items() if modifier is not picked}
        rows = varied(scene.book.moves[check.play.move], others).outcomes
        return replace(check, move=replace(check.move, outcomes=(*rows[:-1], picked.changes.outcomes[-1])))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        choices = _mishaps(check)
        if verdict.outcome is check.move.outcomes[-1] and check.modifiers.keys().isdisjoint(choices):
            for key in choices:
                scene.offer_choice(key.replace("-", " ").capitalize(), Amend(key), check.actor.id, "next")
