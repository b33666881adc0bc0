"""Some conditions, and a Disarm that takes both hands, knock every held weapon to the ground."""

from rules.creatures.routine import dropped, wielded
from rules.mechanisms.hooks import Mechanism
from rules.names import listed
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.events import Gained
from rules.state.encounter import EFFECTS, Effect

_DISARMED, _BOTH_HANDS = "disarmed", 2


def empties_both_hands(verdict: Verdict) -> bool:
    outcome = verdict.outcome
    return bool(verdict.amount == _BOTH_HANDS and outcome and _DISARMED in outcome.gives("target"))


def _drop_all(scene: Scene, id: int, source: int | None) -> list[str]:
    """Puts the weapons that the combatant still holds on the ground, and returns their names."""
    creature = scene.creature(id)
    names = [
        strike.weapon.name for strike in wielded(creature) if strike.weapon.name not in dropped(creature)
    ]
    effects = (*creature.combatant.effects, *(Effect(_DISARMED, source, weapon=name) for name in names))
    if not names or _DISARMED not in scene.book.conditions or len(effects) > EFFECTS:
        return []
    scene.edit(id, effects=effects)
    scene.events.append(Gained(creature, effects[-1]))
    return names


class HeldWeapons(Mechanism):
    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        creature = scene.creature(id)
        if creature.having("drops-all") and (names := _drop_all(scene, id, None)):
            what = listed((name or "weapon" for name in names), "and")
            scene.note(f"{creature.name} drops the {what}.", id, f"{creature.name} drops what it holds.")

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        both = empties_both_hands(verdict) and "drops-weapon" in scene.book.conditions[_DISARMED].traits
        if both and check.target:
            _drop_all(scene, check.target.id, check.actor.id)
