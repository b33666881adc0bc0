"""The surprise round: those caught unaware lose their turn in round 1, and the rest have one action."""

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.resolve.effects.conditions import gain, lose_named
from rules.scene import Scene
from rules.state.encounter import Combatant, Effect, Encounter, Expiry

SURPRISED, _AMBUSHING = "surprised", "ambushing"


def _is_surprised(combatant: Combatant) -> bool:
    return any(effect.name == SURPRISED for effect in combatant.effects)


def catch_unaware(scene: Scene, ids: list[int]) -> None:
    if SURPRISED not in scene.book.conditions:
        raise Refusal(f"{scene.book.name} has no surprise round.")
    if scene.encounter.fight and scene.encounter.fight.round:
        raise Refusal("A surprise round comes first, and the fight is under way.")
    for id in ids:
        gain(scene, id, Effect(SURPRISED))


def in_surprise_round(encounter: Encounter) -> bool:
    """Tells whether the round under way is the first, with someone caught unaware."""
    first = encounter.fight is not None and encounter.fight.round == 1
    return first and any(_is_surprised(c) for c in encounter.combatants if c.initiative is not None)


def pass_over_the_unaware(scene: Scene, round: int) -> None:
    """Skips the surprised for this round. If everyone is surprised, there is no surprise round."""
    placed = [combatant for combatant in scene.encounter.combatants if combatant.initiative is not None]
    unaware = [combatant for combatant in placed if _is_surprised(combatant) and combatant.ended < round]
    if not unaware or SURPRISED not in scene.book.conditions:
        return
    if round == 1 and all(map(_is_surprised, placed)):
        scene.note("Everyone is caught unaware, so there is no surprise round.")
        for combatant in unaware:
            lose_named(scene, combatant.id, [SURPRISED])
        return
    for combatant in unaware:
        ending = (
            replace(effect, expiry=Expiry(round + 1)) if effect.name == SURPRISED else effect
            for effect in combatant.effects
        )
        scene.edit(combatant.id, ended=round, effects=tuple(ending))


def limit_the_aware(scene: Scene, id: int) -> None:
    """Holds one whose turn starts in the surprise round to a single action."""
    if _AMBUSHING in scene.book.conditions and in_surprise_round(scene.encounter):
        gain(scene, id, Effect(_AMBUSHING, expiry=Expiry(2)))
