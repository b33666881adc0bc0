"""How a new effect lies on those that a creature has, so that each keeps its own duration."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from rules.book.schema.conditions import Condition
from rules.creatures.active_effects import strength
from rules.creatures.creature import Creature
from rules.scene import Scene
from rules.state.encounter import Effect


def layered(
    scene: Scene, creature: Creature, new: Effect, lengthens: bool = False
) -> tuple[tuple[Effect, ...], Effect | None]:
    """Returns the creature's effects with the new one among them, and that one as it now stands.

    A weaker effect stays beneath a stronger one only if it lasts longer. One that adds nothing gives None.
    """
    effects, condition = creature.combatant.effects, creature.condition(new)
    if condition.group:
        effects = tuple(
            e for e in effects if e.name == new.name or creature.condition(e).group != condition.group
        )
    for old in effects:
        if new.name in creature.condition(old).replaces and not _outlasts(scene, new, old):
            return effects, None
    if twin := next((old for old in effects if _is_twin(scene, condition, old, new)), None):
        new = _renewed(scene, condition, twin, new, lengthens)

    def covered(old: Effect) -> bool:
        same = (old.name, old.source) == (new.name, new.source)
        lesser = same and condition.stages == "highest" and old.stage < new.stage
        return (lesser or old.name in condition.replaces) and not _outlasts(scene, old, new)

    return (*(old for old in effects if old is not twin and not covered(old)), new), new


def escalated(scene: Scene, creature: Creature, new: Effect) -> Effect | None:
    """Returns the worse condition that this one makes with one of its chain, for as long as both last."""
    conditions = scene.book.conditions
    chain = [new.name]
    while chain[-1] in conditions and (worse := conditions[chain[-1]].escalates):
        chain.append(worse)
    held = [effect for effect in creature.shown if effect.name in (*chain, *creature.condition(new).worsens)]
    if not held or len(chain) == 1:
        return None
    worst = max(held, key=lambda effect: chain.index(effect.name) if effect.name in chain else 0)
    at = min(chain.index(worst.name) + 1 if worst.name in chain else 1, len(chain) - 1)
    shorter = worst if _outlasts(scene, new, worst) else new
    return replace(new, name=chain[at], expiry=shorter.expiry, rounds=shorter.rounds)


def _is_twin(scene: Scene, condition: Condition, old: Effect, new: Effect) -> bool:
    """Tells whether the two are one effect given again. Stages with their own ends or givers stay apart."""
    if (old.name.casefold(), old.foe, old.weapon) != (new.name.casefold(), new.foe, new.weapon):
        return False
    if old.within != new.within:
        return False
    if (old.course or new.course) and (old.power and old.power.name) != (new.power and new.power.name):
        return False
    if (
        new.course
        and new.course.with_caster
        and old.power != new.power
        and new.name not in scene.book.conditions
    ):
        # Each casting that goes on hurting runs by itself.
        return False
    if _spell(old) != _spell(new) and (old.name in scene.book.conditions or (old.power and new.power)):
        return False
    differs = (old.changes, old.rules) != (new.changes, new.rules)
    stays = _outlasts(scene, old, new) or strength(old) > strength(new)
    if differs and old.name not in scene.book.conditions and stays:
        return False
    if old.source and new.source and old.source != new.source and is_a_hold(scene, new.name):
        return False
    same_stage = condition.stages == "highest" and (old.stage, old.source) == (new.stage, new.source)
    return condition.stages == "no" or same_stage or _end(scene, old) == _end(scene, new)


def _spell(effect: Effect) -> tuple[str, str] | None:
    return (effect.power.spell, effect.power.choice) if effect.power and effect.power.spell else None


def is_a_hold(scene: Scene, name: str) -> bool:
    """Tells whether the condition is either side of a hold, which is kept apart for each other creature."""
    return any(name in (key, *found.holds) for key, found in scene.book.conditions.items() if found.holds)


def _renewed(scene: Scene, condition: Condition, old: Effect, new: Effect, lengthens: bool) -> Effect:
    if new.name not in scene.book.conditions and (new.changes, new.rules) != (old.changes, old.rules):
        return new
    if new.name in scene.book.conditions:
        new = replace(
            new, stage=old.stage + new.stage if condition.stages == "add" else max(old.stage, new.stage)
        )
    fight = scene.encounter.fight
    if lengthens and fight and old.expiry and new.expiry:
        return replace(
            new, expiry=replace(old.expiry, round=old.expiry.round + new.expiry.round - fight.round)
        )
    if lengthens and old.rounds and new.rounds:
        return replace(new, rounds=old.rounds + new.rounds)
    return replace(new, expiry=old.expiry, rounds=old.rounds) if _outlasts(scene, old, new) else new


def soonest_first(scene: Scene, effects: Iterable[Effect]) -> list[Effect]:
    return sorted(effects, key=lambda effect: _end(scene, effect))


def _outlasts(scene: Scene, one: Effect, other: Effect) -> bool:
    return _end(scene, one) > _end(scene, other)


def _end(scene: Scene, effect: Effect) -> tuple[float, ...]:
    """Returns when the effect ends, in a form that sorts by time."""
    if not (expiry := effect.expiry):
        return (effect.rounds or inf,)
    place = next((at for at, c in enumerate(scene.encounter.combatants) if c.id == expiry.turn), -1)
    return expiry.round, place, expiry.edge == "end"
