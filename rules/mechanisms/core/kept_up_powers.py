"""Abilities that last for as long as their user spends a round of them each turn, as a performance does."""

from rules.creatures.abilities import Owned, from_text
from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism
from rules.resolve.abilities import USE
from rules.resolve.counters import use_up, why_spent
from rules.resolve.effects.conditions import gain, lose
from rules.resolve.powers import is_a_power
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Verdict
from rules.state.encounter import Effect
from rules.state.power import Invoked


def _kept(user: Creature) -> dict[Invoked, Owned]:
    """Returns the powers that the creature is keeping up."""
    powers = (e.power for e in user.combatant.effects if e.power and e.power.ability)
    found = {
        power: user.with_its_counter(from_text(user.book, power.text))
        for power in powers
        if power.user == user.id
    }
    return {power: owned for power, owned in found.items() if owned.ability.kept_up}


def _begun(check: Check) -> Owned | None:
    """Returns the ability that the check uses, if it is one that is kept up."""
    power = check.play.power if is_a_power(check.play) else None
    owned = check.actor.with_its_counter(from_text(check.actor.book, power.text)) if power else None
    return owned if owned and owned.ability.kept_up else None


def _stop(scene: Scene, power: Invoked) -> None:
    for each in scene.encounter.combatants:
        lose(scene, each.id, lambda effect: effect.power == power)


class KeptUpPowers(Mechanism):
    concerns = (USE,)

    def prepare(self, scene: Scene, check: Check) -> Check:
        if (owned := _begun(check)) and check.play.power in _kept(check.actor) and not check.play.force:
            raise Forbidden(f"{check.actor.name} is keeping up {owned.name} already.")
        return check

    def starts(self, scene: Scene, check: Check) -> bool:
        """Of the powers that spend one counter, only one is kept up at a time."""
        if begun := _begun(check):
            for power, owned in _kept(check.actor).items():
                if owned.counter == begun.counter:
                    _stop(scene, power)
        return True

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        id, power = check.actor.id, check.play.power
        if power and _begun(check) and power not in _kept(scene.creature(id)):
            gain(scene, id, Effect(f"keeping up {power.name}", id, power=power))

    def turn_starts(self, scene: Scene, id: int) -> None:
        user = scene.creature(id)
        for power, owned in _kept(user).items():
            if user.having("no-actions") or why_spent(user, owned.counter, owned.name):
                _stop(scene, power)
            else:
                use_up(scene, id, owned.counter)

    def lost(self, scene: Scene, id: int, effect: Effect) -> None:
        """Stops the power when its user loses one of its effects that has no duration."""
        power = effect.power
        own = power and power.ability and power.user == id and not (effect.expiry or effect.rounds)
        if power and own and from_text(scene.book, power.text).ability.kept_up:
            _stop(scene, power)

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        if before.given and scene.creature(before.id).has("unconscious", "dead"):
            self.time_passes(scene, before.id, 0)

    def time_passes(self, scene: Scene, id: int, rounds: int) -> None:
        for power in _kept(scene.creature(id)):
            _stop(scene, power)

    def fight_ends(self, scene: Scene) -> None:
        for each in scene.encounter.combatants:
            for power in {effect.power for effect in each.effects if effect.power and effect.power.ability}:
                if from_text(scene.book, power.text).ability.kept_up:
                    _stop(scene, power)
