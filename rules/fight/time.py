"""Time passing outside a fight, and a night's rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.creatures.spell_lists import RESTED, known_spells
from rules.fight.upkeep import as_time_passes
from rules.hints import Hint, hinted
from rules.resolve.battle_map.placing import forget_area
from rules.resolve.counters import count_a_night, recharge, refill
from rules.resolve.effects.ability_damage import mend_ability
from rules.resolve.effects.conditions import lose, lose_named
from rules.resolve.effects.damage_reduction import DR_POINTS
from rules.resolve.effects.health import end_with_nonlethal, heal
from rules.resolve.recurring_effects import run_courses
from rules.resolve.tries import forget_tries
from rules.resolve.zones import run_for
from rules.scene import Scene
from rules.state.encounter import Effect
from rules.state.sheet import NO_SCORE

NIGHT = 8 * 600
# A course that has no end of its own acts at most this often in one stretch of time.
_MOST_TURNS = 60


def pass_time(scene: Scene, ids: Sequence[int], rounds: int) -> None:
    """Lets time pass for these combatants: effects run out, afflictions run on, and some creatures mend."""
    if scene.encounter.fight:
        raise Refusal(hinted("In a fight, time passes by turns.", Hint.END_THE_FIGHT))
    forget_area(scene)
    run_for(scene, ids, rounds)
    for id in ids:
        left = rounds
        for _ in range(_MOST_TURNS):
            waits = _waits(scene.combatant(id).effects, left)
            if not waits or not left or scene.creature(id).has("dead"):
                break
            step = min(left, max(1, min(waits)))
            _run_down(scene, id, step)
            run_courses(scene, id, step)
            left -= step
        _run_down(scene, id, left)
        recharge(scene, id, rounds)
        forget_tries(scene, id, rounds)
        refill(scene, id, "round", "fight")
        as_time_passes(scene, id, rounds)
        for mechanism in scene.book.hooked["time_passes"]:
            mechanism.time_passes(scene, id, rounds)


def _waits(effects: Sequence[Effect], left: int) -> list[int]:
    """Returns the rounds until each course is due. One that is held off waits until that is over."""
    return [
        max([effect.course.wait, *(e.rounds or left for e in effects if e.name == effect.waits_for)])
        for effect in effects
        if effect.course
    ]


def _run_down(scene: Scene, id: int, rounds: int) -> None:
    lose(scene, id, lambda effect: 0 < effect.rounds <= rounds, expired=True)
    effects = scene.combatant(id).effects
    if rounds and any(effect.rounds for effect in effects):
        left = (replace(e, rounds=max(1, e.rounds - rounds)) if e.rounds else e for e in effects)
        scene.edit(id, effects=tuple(left))


def rest(scene: Scene, ids: Sequence[int]) -> None:
    """Gives a night's rest: a hit point a level, a point of each damaged ability, and all daily uses."""
    pass_time(scene, ids, NIGHT)
    for id in ids:
        creature = scene.creature(id)
        if creature.has("dead"):
            continue
        rate = max(1, creature.number("cared-for"))
        # Of the unliving, only the undead that have a mind heal by themselves.
        wakeful = "undead" in creature.words("kinds") and creature.stats.get("int") != NO_SCORE
        if wakeful or creature.stats.get("con") != NO_SCORE:
            level = max(1, creature.number("level") or creature.number("hd"))
            heal(scene, id, level * rate)
            # Bruises go at that rate each hour.
            if not creature.able("keeps-nonlethal"):
                scene.edit(id, nonlethal=max(0, creature.combatant.nonlethal - 8 * level))
            end_with_nonlethal(scene, id)
        for ability in creature.combatant.damaged:
            mend_ability(scene, id, ability, rate)
        lose_named(scene, id, ("fatigued", "exhausted"))
        lose(scene, id, [e for e in creature.given if "daily" in creature.condition(e).traits].__contains__)
        refill(scene, id, "day")
        count_a_night(scene, id)
        if any(known.listed.cast for known in known_spells(creature)):
            scene.edit(id, used=scene.combatant(id).used | {RESTED: 1})
        used = {key: count for key, count in scene.combatant(id).used.items() if key != DR_POINTS}
        scene.edit(id, tally={}, used=used)
