"""Whom a play may be aimed at, the likeliest first."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.grid.squares import distance
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import rule_for
from rules.resolve.gates import spared
from rules.resolve.menus.prompts import Prompt
from rules.resolve.odds import odds
from rules.resolve.power_odds import prospect
from rules.resolve.powers import use_in
from rules.resolve.repertoire.aims import aims_of, forms_of, in_sight, is_hostile
from rules.resolve.repertoire.choices import Choice
from rules.resolve.use import Use
from rules.resolve.weighing import Possible, weigh
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.play import Play

# A play that so many kinds of creature all refuse is taken to have no target.
_TRIED = 6
# On a map, where weighing a play means finding ways and areas, only the nearest targets are weighed.
_NEAREST, _TRIED_ON_A_MAP = 12, 3


def unmapped(scene: Scene, id: int) -> Scene:
    """Returns the scene with this creature off the map, and so with everyone in reach. Only read it."""
    if not scene.combatant(id).square:
        return scene

    def without_its_square() -> Scene:
        other = scene.copy()
        other.edit(id, square=None)
        return other

    # All of a menu's plays are weighed on the one copy, and so share what is worked out of it.
    return scene.latest(unmapped, (scene.encounter, id), without_its_square)


def foes(scene: Scene, actor: Creature) -> Iterator[Creature]:
    """Yields those of other teams who can be aimed at."""
    return (other for other in in_sight(scene, actor) if other.combatant.team != actor.combatant.team)


def candidates(scene: Scene, play: Play) -> list[int | None]:
    """Returns whom the play is meant for, those who are standing and near first. None is no target."""
    actor = scene.creature(play.actor)
    ids = _likely_aims(scene, actor, play)
    if len(ids) < 2:
        return ids
    field = Field(scene) if actor.combatant.square else None

    fight = scene.encounter.fight

    def rank(id: int | None) -> tuple[bool, bool, bool, int]:
        other = None if id is None else scene.creature(id)
        foe = other is not None and other.combatant.team != actor.combatant.team
        theirs = field.space(other.combatant) if field and other else None
        feet = distance(field.placed(actor.combatant), theirs) if field and theirs else 0
        down = bool(foe and other and (other.is_object or other.has("unconscious")))
        # A reaction is mostly to the foe whose turn it is.
        return other is None, down, not (foe and fight and fight.turn == id), feet

    # Most of a menu's plays have the same ones.
    return scene.latest(candidates, (scene.encounter, actor.id, ids), lambda: sorted(ids, key=rank))


def _surrounds_its_user(scene: Scene, play: Play, use: Use) -> bool:
    """Tells whether the map finds the power's targets unasked. One that heals or harms must be told which."""
    if use.power.cures or not scene.combatant(play.actor).square:
        return False
    check = weigh(scene, replace(play, target=None)).check
    return bool(check and check.play.aim.area)


def _likely_aims(scene: Scene, actor: Creature, play: Play) -> list[int | None]:
    move = scene.book.moves[play.move]
    if play.power:
        return (
            [None] if _surrounds_its_user(scene, play, use_in(scene, actor, play)) else aims_of(scene, play)
        )
    if move.target == "optional" and not is_hostile(move):
        return [None]
    # What only ends conditions is for those who have one of them.
    ends = [] if is_hostile(move) else move.ends("target")
    if not ends and move.target != "holder":
        return aims_of(scene, play)
    here = [other.id for other in in_sight(scene, actor) if not ends or other.has(*ends)]
    if move.target == "required":
        return [id for id in here if id != actor.id]
    return [id for id in aims_of(scene, play) if id is None or id in here]


def likeliest(scene: Scene, play: Play) -> Possible | None:
    """Returns the play weighed against the first target that it may be made on, if there is one.

    Where only the map stands in the way, it comes with no check, and with the reason as its bar.
    """
    ids, anywhere = candidates(scene, play), unmapped(scene, play.actor)
    barred: list[Possible] = []
    for target in islice(_one_of_each_kind(scene, ids) if anywhere is scene else ids, _TRIED):
        forms = forms_of(anywhere, replace(play, target=target))
        if allowed := next((each for each in forms if each.check), None):
            found = allowed if anywhere is scene else weigh(scene, allowed.play)
            if found.check:
                return found
            barred.append(found)
        if len(barred) == _TRIED_ON_A_MAP:
            break
    return barred[0] if barred else None


def _one_of_each_kind(scene: Scene, ids: list[int | None]) -> Iterator[int | None]:
    """Leaves out each creature that is just like an earlier one."""
    seen: list[object] = []
    for id in ids:
        other = None if id is None else scene.creature(id)
        if (kind := other and (other.stats, other.effects)) not in seen:
            seen.append(kind)
            yield id


def whom(scene: Scene, play: Play) -> Prompt:
    """Returns the play's targets, those in reach first, after any team that it may take as a whole."""
    anywhere, rule = unmapped(scene, play.actor), rule_for(scene.book, play)
    if anywhere is not scene and rule.way == "walk" and not rule.away:
        # Its targets are whoever threatens the way that it goes.
        return Prompt("whom", [Choice("", play)])
    near, far, most = [], [], _TRIED if play.power else _NEAREST
    for at, id in enumerate(candidates(scene, play)):
        aimed, name = replace(play, target=id), "No target" if id is None else scene.combatant(id).name
        found = weigh(scene, aimed) if anywhere is scene or at < most else None
        if found and found.check:
            near.append(Choice(name, aimed, weighed=found))
        elif anywhere is not scene and weigh(anywhere, aimed).check:
            far.append(Choice(name, aimed, weighed=found))
    if not _takes_several(scene, play) or (anywhere is not scene and rule.way):
        return Prompt("whom", near + far)
    return Prompt(
        "whom", [*(_teams(scene, play, near) if play.power or play.full else ()), *near, *far], several=True
    )


def _takes_several(scene: Scene, play: Play) -> bool:
    if play.power:
        return use_in(scene, scene.creature(play.actor), play).power.targets == "several"
    move = scene.book.moves[play.move]
    return play.full or move.against_highest or any(move.modifiers[key].more_foes for key in play.options)


def _teams(scene: Scene, play: Play, singly: list[Choice]) -> Iterator[Choice]:
    own = scene.combatant(play.actor).team
    aimed = [scene.creature(each.play.target) for each in singly if each.play.target is not None]
    for name, allied in (("All foes", False), ("All allies", True)):
        ids = [c.id for c in aimed if (c.combatant.team == own) == allied and not c.is_object]
        together = play.aimed_at(ids)
        if len(ids) > 1 and (found := weigh(scene, together)).check:
            yield Choice(name, together, weighed=found if found.check.play.aim.area else None)


def chance_of(scene: Scene, check: Check) -> Fraction | None:
    """Returns the chance that a prepared play works, or None where nothing is rolled or known."""
    if not check.play.power:
        found = odds(check, degrees=False) if check.roll.die else None
        return found.success if found else None
    if not check.target:
        return None
    use = use_in(scene, check.actor, check.play)
    if spared(use, check.target):
        return Fraction(0)
    ahead = prospect(use, check.target)
    return ahead.chance if ahead.gates or ahead.resisted else None
