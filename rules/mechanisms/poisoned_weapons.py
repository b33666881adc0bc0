"""A coated weapon remembers its poison, and offers the save on its first hit each round."""

from rules.check import Check, Verdict
from rules.conditions import gain
from rules.encounter import Effect
from rules.events import Offered, quoted
from rules.mechanisms import Mechanism
from rules.options import written
from rules.scene import Scene

COATED, SAVE = "poisoned-weapon", "poison"


class PoisonedWeapons(Mechanism):
    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        save, actor, target = scene.book.moves.get(SAVE), check.actor, check.target
        coats = "coats" in check.move.traits
        if coats and verdict.outcome and verdict.outcome.hurts and "potency" not in check.play.options:
            scene.note("`!fix potency=N` deals its damage.")
        if not save or not verdict.success or COATED not in scene.book.conditions:
            return
        if coats:
            poison = {key: value for key, value in check.play.options.items() if key in save.modifiers}
            gain(scene, actor.id, Effect(COATED, line=written(poison, save)))
        coat = next((effect for effect in actor.given if effect.name == COATED), None)
        struck = check.move.damage != "none" and "no-damage" not in check.play.options
        if not (coat and target and struck) or SAVE in scene.combatant(actor.id).spent:
            return
        # An open table keeps nothing spent, and there a full attack is the round.
        if any(isinstance(event, Offered) and event.label == save.name for event in scene.events):
            return
        scene.spend(actor.id, SAVE)
        if "potency=" in coat.line:
            line = f"move {SAVE} {quoted(target.name)} {coat.line} as {quoted(actor.name)}"
            scene.events.append(Offered(save.name, line, actor.id, "always", line))
        else:
            scene.note(f"The weapon is poisoned: `!{SAVE} {quoted(target.name)} potency=N save=N`.")


MECHANISM = PoisonedWeapons()
