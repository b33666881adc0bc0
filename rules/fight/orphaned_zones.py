"""A zone is stored on its caster, and outlasts that one's place at the table."""

from msgspec.structs import replace

from rules.resolve.concentration import stop_concentrating
from rules.scene import Scene
from rules.state.encounter import EFFECTS, Combatant, Effect, Expiry


def hand_over_zones(scene: Scene, id: int) -> None:
    """Moves a leaving combatant's zones to its neighbour in the order.

    If it has had this round's turn, the one before it takes them, so that each zone still acts once a round.
    """
    if not any(effect.zone for effect in scene.combatant(id).effects):
        return
    stop_concentrating(scene, id)
    everyone, fight, me = scene.encounter.combatants, scene.encounter.fight, scene.combatant(id)
    zones = [effect for effect in me.effects if effect.zone and effect.zone.squares]
    at, step = everyone.index(me), -1 if fight and me.began >= fight.round else 1
    places = [divmod(at + step * n, len(everyone)) for n in range(1, len(everyone))]
    for rounds, place in sorted(places, key=lambda each: everyone[each[1]].initiative is None):
        heir = everyone[place]
        if len(heir.effects) + len(zones) <= EFFECTS:
            scene.edit(heir.id, effects=(*heir.effects, *(_kept_by(heir, each, rounds) for each in zones)))
            return


def _kept_by(heir: Combatant, zone: Effect, rounds_later: int) -> Effect:
    if not zone.expiry:
        return zone
    turn = None if heir.initiative is None else heir.id
    return replace(zone, expiry=Expiry(zone.expiry.round + rounds_later, turn))
