"""Whether a play reaches its target on the map."""

from itertools import pairwise

from rules.book.ability_options import FREE
from rules.book.schema.battle_map import OnMap
from rules.book.schema.moves import Move
from rules.creatures.creature import Creature
from rules.creatures.routine import in_hand
from rules.creatures.weapons import Strike, finished, finished_strikes
from rules.grid.lines import has_total_cover
from rules.grid.squares import SIDE, Reach, Space, distance
from rules.hints import Hint, hinted
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.spaces import natural_reach, strike_reach
from rules.state.encounter import Combatant
from rules.state.grid import Square
from rules.state.play import Play


def in_melee_with(id: int | None) -> str:
    """Returns the key of `spent` which says that a combatant has lately struck at this one in melee."""
    return f"in melee with {id}"


def reaches(actor: Creature, play: Play, move: Move, rule: OnMap, strike: Strike | None) -> list[Reach]:
    """Returns each reach that the play may use, or none if it works at any distance."""
    kind = rule.reach or ("melee" if move.reach == "melee" and move.target != "holder" else "any")
    if kind in ("any", "threat") or rule.within:
        return [Reach(rule.within)] if rule.within else []
    natural = Reach(natural_reach(actor.book, actor.combatant))
    if FREE in play.options and not strike:
        # It follows a hit, and so goes as far as any of the attacks that could have made that.
        return [natural, *(strike_reach(actor, s) for s in finished_strikes(actor) if not s.ranged)]
    if kind == "adjacent":
        return [Reach(min(SIDE, natural.feet))]
    if kind == "natural":
        return [natural]
    weapon = strike or in_hand(actor, play.weapon)
    # A maneuver may be made with a limb as well as with the weapon.
    found = [strike_reach(actor, weapon), *([] if strike else [natural])]
    if actor.book.map.longer.keys().isdisjoint(play.options):
        return found
    more = sum(feet for option, feet in actor.book.map.longer.items() if option in play.options)
    return [reach._replace(feet=reach.feet + more) for reach in found]


def spans(options: list[Reach], own: Space, theirs: Space) -> bool:
    """Tells whether one of these reaches spans two spaces. With none, any distance will do."""
    return not options or any(reach.spans(own, theirs) for reach in options)


def why_not(field: Field, actor: Creature, target: Combatant, options: list[Reach], armed: bool) -> str:
    """Returns why the target cannot be reached, with what would mend that, or an empty string."""
    own, theirs = field.placed(actor.combatant), field.placed(target)
    if spans(options, own, theirs):
        walled = has_total_cover(field.ground, own, theirs)
        return f"{target.name} has total cover from {actor.name}." if walled else ""
    feet = distance(own, theirs)
    if feet <= options[0].feet:
        cause = f"{target.name} is too near for a reach weapon."
    else:
        cause = f"{target.name} is {feet} feet away, out of {actor.name}'s reach."
    # A monster's other weapons may be hidden.
    lines = (line[0] for line in finished(actor)) if armed and actor.combatant.owner else ()
    other = next((s for s in lines if s.ranged or strike_reach(actor, s).spans(own, theirs)), None)
    if other and other.weapon.name:
        return hinted(cause, Hint.CHANGE_WEAPON_OR_MOVE, other.weapon.name)
    return hinted(cause, Hint.MOVE_NEARER if options[0].feet else Hint.MOVE_INTO_ITS_SQUARE)


def passing_square(field: Field, actor: Creature, target: Combatant, options: list[Reach]) -> Square | None:
    """Returns the first square in reach on the target's way, if the map's last move was its own."""
    trail = field.grid.trail
    if not trail or trail.mover != target.id:
        return None
    own, theirs = field.placed(actor.combatant), field.placed(target)
    return next((square for square in trail.squares if spans(options, own, theirs.at(square))), None)


def is_a_broken_chain(field: Field, play: Play, move: Move, rule: OnMap, target: Combatant) -> bool:
    """Tells whether a cleave would go from one foe to another that is not next to it."""
    scene, actor = field.scene, field.scene.combatant(play.actor)
    if rule.beside:
        struck = [space for c, space in field.others(target.id) if in_melee_with(c.id) in actor.spent]
        return bool(struck) and all(distance(field.placed(target), space) > SIDE for space in struck)
    if not play.others or not any(
        move.modifiers[key].more_foes for key in play.options if key in move.modifiers
    ):
        return False
    spaces = filter(None, (field.space(scene.combatant(id)) for id in (target.id, *play.others)))
    return any(distance(last, following) > SIDE for last, following in pairwise(spaces))
