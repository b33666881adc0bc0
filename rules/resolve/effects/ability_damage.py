"""Damage and drain to ability scores."""

from collections.abc import Collection

from rules.creatures.creature import Creature
from rules.resolve.effects.damage_reduction import energy_of, reduction
from rules.scene import Scene
from rules.scene.hidden_facts import resting_on, tell_reason
from rules.state.sheet import ABILITIES, NO_SCORE

# Among the types of some damage to an ability, it makes that drain.
DRAIN = "drain"


def is_proof_against(scene: Scene, victim: Creature, points: int, types: Collection[str]) -> bool:
    """Tells whether ability damage comes by an energy that does nothing to the victim, and says so."""
    energy = energy_of(victim, types)
    if not (energy and points) or reduction(victim, points, [energy]).taken:
        return False
    tell_reason(scene, resting_on(scene, victim, "immune", f"{victim.name} is immune to {energy} energy."))
    return True


def damage_ability(
    scene: Scene, id: int, ability: str, points: int, drain: bool = False, arithmetic: str = ""
) -> None:
    """Deals ability damage or drain, which adds up."""
    before, kind = scene.creature(id), "drain" if drain else "damage"
    what, immune = f"{scene.book.label(ability)} {kind}", set(before.words("immune"))
    physical = ability in ABILITIES[:3]
    spared = {f"ability {kind}", "construct traits", *(["undead traits"] if physical or drain else [])}
    if before.stats.get(ability) == NO_SCORE or before.is_object or not immune.isdisjoint(spared):
        tell_reason(scene, resting_on(scene, before, "immune", f"{before.name} takes no {what}: immune."))
        return
    field = "drained" if drain else "damaged"
    lost = getattr(before.combatant, field)
    if points > 0:
        scene.edit(id, **{field: lost | {ability: lost.get(ability, 0) + points}})
    after = scene.creature(id)
    fell = [
        after.book.label(name).lower()
        for name in ("dead", "unconscious")
        if after.has(name) and not before.has(name)
    ]
    in_all = f", {lost[ability] + points} in all" if ability in lost else ""
    said = f"{before.name} takes {points} {what}{in_all}{f': {fell[0]}' if fell else ''}"
    scene.note(f"{said} · {arithmetic}" if "d" in arithmetic else said, before.id, said)


def mend_ability(scene: Scene, id: int, ability: str, points: int | None, drain: bool = False) -> int:
    """Mends that much ability damage or drain, or all of it for None, and returns how much was mended."""
    field = "drained" if drain else "damaged"
    lost = getattr(scene.combatant(id), field)
    mended: int = lost.get(ability, 0) if points is None else min(points, lost.get(ability, 0))
    if mended > 0:
        left = lost | {ability: lost[ability] - mended}
        scene.edit(id, **{field: {key: count for key, count in left.items() if count}})
    return mended
