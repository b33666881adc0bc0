"""Abilities that answer their owner's being hurt or slain."""

from collections.abc import Collection

from rules.creatures.creature import Creature
from rules.hints import Hint, hinted
from rules.mechanisms.hooks import Mechanism
from rules.resolve.abilities import AUTOMATIC, automatic_play, use_play
from rules.resolve.counters import spend_counter
from rules.resolve.effects.conditions import lose
from rules.resolve.left_to_the_gm import tell_left
from rules.resolve.play import call_for
from rules.scene import Scene


def _answer(
    scene: Scene, owner: Creature, moment: str, types: Collection[str] = (), felt: bool = True
) -> None:
    """Plays what acts on its owner, and asks for what takes targets.

    One that is for certain types of damage answers them even where they do no harm.
    """
    if AUTOMATIC not in scene.book.moves:
        return
    for owned in owner.abilities:
        ability = owned.ability
        meant = any(kind in types for kind in ability.on) if ability.on else felt
        if moment not in ability.when or not meant:
            continue
        if "use" in ability.when:
            text = f"That sets off {owner.name}'s {owned.name}."
            scene.note(hinted(text, Hint.NAME_WHOM_TO_USE_IT_ON, owned.name))
            if owner.combatant.square:
                scene.offer(owned.name.capitalize(), use_play(owner, owned, []), "always")
        elif ability.does and ability.does.targets == "self":
            call_for(scene, automatic_play(owner, owned, None))
        else:
            tell_left(scene, owner.id, owned)


def _release_from(scene: Scene, fallen: int) -> None:
    """Ends the effects that last only while this foe stands."""
    for each in scene.encounter.combatants:
        if aimed := [effect for effect in each.effects if effect.foe == fallen]:
            condition = scene.creature(each.id).condition
            ending = [effect for effect in aimed if "ends-with-foe" in condition(effect).traits]
            lose(scene, each.id, ending.__contains__, expired=True)


class Reactions(Mechanism):
    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        now = scene.creature(before.id)
        if before.abilities and not before.has("dead"):
            if now.has("dead"):
                _answer(scene, now, "slain")
            else:
                _answer(scene, now, "hurt", types, bool(taken))
                if (now.hp or 0) < 0 <= (before.hp or 0):
                    _answer(scene, now, "felled")
        if scene.creature(before.id).has("unconscious", "dead"):
            _release_from(scene, before.id)

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        if condition == "dead":
            _answer(scene, scene.creature(id), "slain")
        if condition in ("unconscious", "dead"):
            _release_from(scene, id)
        for owned in scene.creature(id).abilities:
            if owned.ability.during == condition and owned.ability.refills == "bout":
                spend_counter(scene, id, owned.counter, -scene.combatant(id).used.get(owned.counter, 0))
