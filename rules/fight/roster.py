"""Who is at the table."""

from functools import partial

from msgspec.structs import replace

from rules.creatures.defeat import beaten_cr
from rules.fight.orphaned_zones import hand_over_zones
from rules.fight.turns import advance, leave_order
from rules.names import listed
from rules.resolve.effects.conditions import alter, lose
from rules.resolve.summons import has_vanished, is_summoned
from rules.scene import Scene
from rules.scene.arrivals import add, followers_of
from rules.state.encounter import COMBATANTS, Effect

# The manual offers `add` to programs at this path.
__all__ = ["add", "remove", "send_back"]


def remove(scene: Scene, id: int) -> None:
    """Takes a combatant off the table. A player's followers go with it, and a monster's stay."""
    if not scene.encounter.find(id):
        return
    for follower in followers_of(scene.encounter, id):
        scene.edit(follower.id, master=None)
        if follower.owner:
            remove(scene, follower.id)
    leaving, fight = scene.creature(id), scene.encounter.fight
    if fight and not is_summoned(leaving.combatant) and (cr := beaten_cr(leaving)):
        fight = replace(fight, defeated=(*fight.defeated, cr)[: 2 * COMBATANTS])
        scene.change(fight=fight)
    lose(scene, id, lambda effect: bool(leaving.condition(effect).holds))
    for creature in scene.creatures():
        held = [e for e in creature.combatant.effects if e.source == id and creature.condition(e).holds]
        unseen = [
            e for e in creature.combatant.effects if e.foe == id and "hiding" in creature.condition(e).traits
        ]
        lose(scene, creature.id, [*held, *unseen].__contains__)
        # A name must not outlast its character, whose player may ask to be forgotten.
        for aid in (e for e in creature.combatant.effects if e.source == id and e.names_its_source):
            alter(
                scene, creature.id, aid, replace(aid, name=f"{aid.name.partition(' from ')[0]} from someone")
            )
    hand_over_zones(scene, id)
    leave_order(scene, id)
    scene.change(
        combatants=tuple(combatant for combatant in scene.encounter.combatants if combatant.id != id),
        active={user: active for user, active in scene.encounter.active.items() if active != id},
    )
    if fight and fight.turn == id:
        scene.change(fight=replace(fight, turn=None))
        advance(scene)


def send_back(scene: Scene) -> None:
    """Removes the summoned creatures that have fallen, or whose spell is over, and ends what they have cast.

    Until then they count as dead, so that a play never loses a creature that it is working on.
    """
    gone = [c for c in scene.encounter.combatants if has_vanished(scene.book, c)]
    for combatant in gone:
        for other in scene.encounter.combatants:
            lose(scene, other.id, partial(_is_cast_by, combatant.id), expired=other not in gone)
        remove(scene, combatant.id)
    if names := [combatant.name for combatant in gone]:
        scene.note(f"{listed(names, 'and')} {'vanishes' if len(names) == 1 else 'vanish'}.")


def _is_cast_by(id: int, effect: Effect) -> bool:
    return bool(effect.power and effect.power.spell and effect.power.user == id)
