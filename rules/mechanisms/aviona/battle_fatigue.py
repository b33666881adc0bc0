"""Wounds tire the living: fatigued at half their hit points, and exhausted at a quarter."""

from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.play import call_for
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.play import Play

UNHURT, LIGHT, HEAVY = range(3)
_SAVE = "heavy-wound"
# In its tally: the round in which it last took a wound.
_WOUNDED = "wounded in round"


def _wound(creature: Creature) -> int:
    hp, most = creature.hp, creature.max_hp
    if hp is None or not most or creature.is_object or "fatigue" in creature.words("immune"):
        return UNHURT
    if hp * 2 > most or creature.number("no-anatomy") or creature.number("no-nonlethal"):
        return UNHURT
    return HEAVY if hp * 4 <= most else LIGHT


def step_warnings(scene: Scene, creature: Creature) -> tuple[str, ...]:
    """Returns the warning for a 5-foot step in the round of a wound, or none."""
    fight = scene.encounter.fight
    reeling = fight and creature.combatant.tally.get(_WOUNDED) == fight.round
    return (f"{creature.name} was wounded this round, and can take no 5-foot step.",) if reeling else ()


class BattleFatigue(Mechanism):
    traits = ("step",)
    needs = Needs(conditions=("fatigued", "exhausted"))

    def conditions(self, creature: Creature) -> tuple[str, ...]:
        if not (wound := _wound(creature)) or (creature.hp or 0) < 0:
            return ()
        tired = any(effect.name == "fatigued" for effect in creature.given)
        return ("exhausted",) if wound == HEAVY or tired else ("fatigued",)

    def prepare(self, scene: Scene, check: Check) -> Check:
        if "step" not in check.move.traits:
            return check
        return check.warned(*step_warnings(scene, check.actor))

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        now = scene.creature(before.id)
        if (wound := _wound(now)) <= _wound(before) or now.has("unconscious", "dead"):
            return
        scene.note(f"A {'heavy' if wound == HEAVY else 'light'} wound: no 5-foot step this round.")
        if fight := scene.encounter.fight:
            scene.count(now.id, _WOUNDED, fight.round)
        if wound == HEAVY and _SAVE in scene.book.moves:
            call_for(scene, Play(_SAVE, now.id))
