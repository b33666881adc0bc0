"""Treating a condition: a plain success eases it by one step, and a critical failure worsens it by one."""

from msgspec.structs import replace

from rules.book.book import Book
from rules.book.schema.moves import Modifier
from rules.creatures.modifiers import label
from rules.mechanisms.hooks import Mechanism
from rules.resolve.effects.conditions import alter
from rules.resolve.options import chosen_condition, named_condition
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.encounter import Effect
from rules.state.play import Play

_SEVERITY = "severity"


def _stepped(book: Book, effect: Effect, step: int) -> Effect:
    """Returns the effect one stage or one condition milder (-1) or worse (1), where the book has one."""
    condition = book.conditions[effect.name]
    if condition.stages != "no":
        return replace(effect, stage=max(1, effect.stage + step))
    milder = (key for key, other in book.conditions.items() if other.escalates == effect.name)
    return replace(effect, name=(condition.escalates if step > 0 else next(milder, "")) or effect.name)


class Treatment(Mechanism):
    traits = ("treats",)

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        """The patient's only ailment needs no naming, and a condition's stage is its severity."""
        play, patient = reader.play, reader.target
        if "treats" not in reader.move.traits or patient is None:
            return None
        if not (name := named_condition(modifiers, play.options)):
            ailments = [key for key, m in reader.move.modifiers.items() if patient.has(m.condition)]
            return play.with_options(ailments[0]) if len(ailments) == 1 else None
        if _SEVERITY in play.options or patient.book.conditions[name].stages == "no":
            return None
        return replace(play, options=play.options | {_SEVERITY: patient.number(name)})

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if "treats" not in check.move.traits or check.target is None:
            return
        step = -1 if verdict.success else int(verdict.outcome is check.move.outcomes[-1])
        patient, name = scene.creature(check.target.id), chosen_condition(check)
        named = (effect for effect in patient.combatant.effects if effect.name == name)
        worst = max(named, key=lambda effect: effect.stage, default=None)
        if step and worst and (now := _stepped(scene.book, worst, step)) != worst:
            alter(scene, patient.id, worst, now)
            scene.note(f"{patient.name} goes from {label(patient, worst)} to {label(patient, now)}.")
