"""A maneuver made with a weapon has its enhancement and its hands, and needs it in hand."""

from rules.book.schema.moves import Modifier
from rules.creatures.routine import dropped, maneuver_strike
from rules.creatures.stacking import stacked
from rules.mechanisms.hooks import Mechanism
from rules.scene import Scene
from rules.scene.check import Check
from rules.scene.sum_reader import SumReader
from rules.state.play import Play
from rules.values.terms import Term


class ArmedManeuvers(Mechanism):
    traits = ("armed",)

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        play = reader.play
        if "armed" not in reader.move.traits or "unarmed" in modifiers:
            return None
        implied = play.with_options(*maneuver_strike(reader.actor, play).options(reader.move, play.options))
        return None if implied == play else implied

    def prepare(self, scene: Scene, check: Check) -> Check:
        if "armed" not in check.move.traits or "unarmed" in check.modifiers:
            return check
        actor, strike = check.actor, maneuver_strike(check.actor, check.play)
        if strike.held and strike.weapon.name in dropped(actor):
            warning = f"{actor.name} is disarmed, and that weapon is not in hand. `unarmed` does without it."
            return check.warned(warning)
        if strike.bonus is not None or not strike.enhancement:
            return check
        terms = (*check.roll.modifiers, Term("weapon", strike.enhancement, "enhancement"))
        return check.with_terms(stacked(scene.book, terms))
