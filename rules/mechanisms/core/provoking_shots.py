"""A shot, a throw or a whip provokes. Who is near enough is guessed from who has been trading blows."""

from msgspec.structs import replace

from rules.book.schema.moves import IF_THREATENED
from rules.mechanisms.hooks import Mechanism
from rules.resolve.battle_map.reach import in_melee_with
from rules.resolve.offers import provokes_first
from rules.scene import Scene
from rules.scene.check import Check, Verdict


def _part(scene: Scene, id: int) -> None:
    """Forgets whom a combatant that has moved away was in melee with."""
    keys = {in_melee_with(other.id) for other in scene.encounter.combatants}
    for other in scene.encounter.combatants:
        gone = keys if other.id == id else {in_melee_with(id)}
        if not gone.isdisjoint(other.spent):
            scene.edit(other.id, spent={key: count for key, count in other.spent.items() if key not in gone})


class ProvokingShots(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        move, strike = check.move, check.strike
        if not strike or "weapon" not in move.traits:
            return check
        if (move.reach != "ranged" and "lash" not in strike.type.traits) or provokes_first(move):
            return check
        return replace(check, move=replace(move, provokes=IF_THREATENED))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        id = check.actor.id
        if "movement" in check.move.traits:
            _part(scene, id)
        # Striking a passing foe, or lashing one from 15 feet, does not put the two in melee.
        apart = "moving" in check.modifiers or check.move.provokes == IF_THREATENED
        if check.target and check.move.reach == "melee" and not apart:
            scene.spend(id, in_melee_with(check.target.id))
