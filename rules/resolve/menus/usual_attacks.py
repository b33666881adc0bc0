"""The attacks that a creature is likeliest to make now, found by weighing only a few."""

from itertools import islice
from math import inf

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.grid.squares import distance
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.reach import in_melee_with
from rules.resolve.menus.questions import has_time_for
from rules.resolve.menus.targets import foes
from rules.resolve.repertoire.moves import attacks, full_attacks
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.state.play import Play

_WEAPONS_TRIED = 4


def likely_targets(scene: Scene, actor: Creature, last: Play | None) -> list[int]:
    """Returns the foes that are standing: the nearest first, then its `last` target, then its attackers.

    It reads nothing that a hidden monster keeps from the players.
    """
    field = Field(scene) if actor.combatant.square else None

    def rank(foe: Creature) -> tuple[float, bool, bool]:
        theirs = field.space(foe.combatant) if field else None
        feet = distance(field.placed(actor.combatant), theirs) if field and theirs else inf
        return feet, not last or last.target != foe.id, in_melee_with(actor.id) not in foe.combatant.spent

    standing = (foe for foe in foes(scene, actor) if not (foe.is_object or foe.has("unconscious", "dying")))
    return [foe.id for foe in sorted(standing, key=rank)]


def is_unbarred(scene: Scene, play: Play) -> bool:
    """Tells whether the play would be made with no refusal and no warning."""
    found = weigh(scene, play)
    return bool(found.check and not found.bar)


def usual_attacks(scene: Scene, actor: Creature, target: int, last: Play | None) -> list[Play]:
    """Returns a full attack on the target if there is time for one, and then a single attack.

    The weapon is the sheet's first that can strike it. With no map to say which can, the `last` one leads.
    """
    if not has_time_for(actor, "attack"):
        return []
    singles = [replace(choice.play, target=target) for choice in islice(attacks(actor), _WEAPONS_TRIED)]
    if last and not actor.combatant.square:
        singles.sort(key=lambda play: play.weapon != last.weapon)
    single = next((play for play in singles if is_unbarred(scene, play)), None)
    if not single:
        return []
    if has_time_for(actor, "full-attack"):
        usual = ("", single.weapon) if single.weapon == next(attacks(actor)).play.weapon else (single.weapon,)
        fulls = (replace(each.play, target=target) for each in full_attacks(actor))
        if (full := next((play for play in fulls if play.weapon in usual), None)) and is_unbarred(
            scene, full
        ):
            return [full, single]
    return [single]
