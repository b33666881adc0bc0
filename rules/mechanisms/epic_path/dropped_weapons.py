"""A disarmed character loses the weapon in hand. Anyone else keeps attacking, under the condition."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.modifiers import label
from rules.creatures.routine import dropped, in_hand, maneuver_strike
from rules.mechanisms.core.held_weapons import empties_both_hands
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import gain
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.state.encounter import Effect

_DISARMED, _NO_SHIELD = "disarmed", "shield-dropped"


class DroppedWeapons(Mechanism):
    needs = Needs(conditions=(_DISARMED, _NO_SHIELD))

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        creature = scene.creature(id)
        if condition != _DISARMED or not creature.combatant.owner or not (strike := in_hand(creature)).held:
            return
        *others, new = creature.combatant.effects
        if new.name == _DISARMED and new.weapon is None:
            if strike.weapon.name not in dropped(creature):
                others.append(replace(new, weapon=strike.weapon.name))
            scene.edit(id, effects=tuple(others))

    def prepare(self, scene: Scene, check: Check) -> Check:
        """Lifts the condition's penalty from a character, and its loss of dice from another weapon."""
        actor = check.actor
        losses = [effect for effect in actor.combatant.effects if effect.name == _DISARMED]
        if not losses or any(effect.weapon is None for effect in losses):
            return check
        gone = (check.strike or maneuver_strike(actor, check.play)).weapon.name in dropped(actor)
        if gone and check.strike:
            return check
        terms = tuple(term for term in check.roll.modifiers if term.label != label(actor, losses[0]))
        if not gone:
            # With its name blanked the effect still records the dropped weapon, but gives no penalty.
            effects = (replace(e, name="") if e in losses else e for e in actor.combatant.effects)
            actor = Creature(actor.book, replace(actor.combatant, effects=tuple(effects)), actor.in_fight)
        return replace(check, actor=actor).with_terms(terms)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if not ((target := check.target) and empties_both_hands(verdict)):
            return
        if target.number("shield") > 0 and _NO_SHIELD in scene.book.conditions:
            gain(scene, target.id, Effect(_NO_SHIELD, check.actor.id))
        elif "off-hand" in target.stats:
            gain(scene, target.id, Effect(_DISARMED, check.actor.id))
