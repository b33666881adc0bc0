"""The options that the map supplies to a roll: flanking, cover, range and shooting into melee."""

from collections.abc import Iterator
from itertools import product

from rules.book.schema.moves import Move
from rules.creatures.creature import Creature
from rules.creatures.weapons import FEET, Strike
from rules.grid import lines
from rules.grid.squares import SIDE, Space, distance
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.spaces import ability_feet, is_tiny, size_steps
from rules.scene import Scene
from rules.scene.check import Forbidden
from rules.state.encounter import Combatant
from rules.state.grid import Terrain
from rules.state.play import Options, Play

_FLANKING, _COVER, _INTO_MELEE, _INCREMENT = "flanking", "cover", "into-melee", "increment"
# A target this many sizes larger than the ally that it fights is an easy mark.
_STANDS_OUT = 3
# The feet of a dense zone that give total cover.
_DENSE = 20


def circumstances(field: Field, play: Play, move: Move, target: Combatant, strike: Strike | None) -> Options:
    """Returns those options of the move that hold on the map, and that nobody has typed or overruled."""
    actor, known = field.scene.creature(play.actor), move.modifiers
    own, theirs = field.placed(actor.combatant), field.placed(target)
    if not play.force and (reason := _screened(field, actor.combatant, target, move, strike)):
        raise Forbidden(reason)
    found: Options = {}
    if move.reach == "melee":
        wanted = _FLANKING in known and field.book.map.flanking and _FLANKING not in play.aim.without
        if wanted and flanks(field, actor.combatant, target):
            found[_FLANKING] = 1
    elif move.reach == "ranged":
        found |= _range(actor, move, strike, distance(own, theirs))
        if _INTO_MELEE in known and _is_in_melee(field, actor.combatant, target):
            found[_INTO_MELEE] = 1
    elif FEET in known and move.against.die:
        found[FEET] = distance(own, theirs)
    typed = (known[key].choice for key in play.options if key in known)
    if move.reach and field.zoned and (veil := _veil(field, own, theirs)) in known:
        found[veil] = 1
    coverable = move.reach and _COVER in known and _COVER not in (*play.aim.without, *typed)
    if coverable and has_cover(field, actor.combatant, target, move.reach == "melee"):
        found[_COVER] = 1
    return {key: value for key, value in found.items() if key not in play.options}


def _between(field: Field, kind: Terrain, own: Space, theirs: Space) -> int:
    """Returns the fewest squares of a zone's terrain on a line between two spaces, not counting theirs."""
    if not (zoned := field.zoned.get(kind)):
        return 0
    zoned = zoned.difference(own.squares(), theirs.squares())
    ends = product(map(lines.centre, own.squares()), map(lines.centre, theirs.squares()))
    return min(sum(square in zoned for square in lines.crossed(a, b)) for a, b in ends)


def _passes(field: Field, kind: Terrain, own: Space, theirs: Space) -> bool:
    """Tells whether a line between two spaces begins in, ends in or crosses a zone's terrain."""
    zoned = field.zoned.get(kind, set())
    within = zoned.issuperset(own.squares()) or zoned.issuperset(theirs.squares())
    return within or _between(field, kind, own, theirs) > 0


def _veil(field: Field, own: Space, theirs: Space) -> str:
    """Returns the option for a fog: it conceals a neighbour who is in it, and hides anyone further."""
    if distance(own, theirs) <= SIDE:
        return "concealment" if field.zoned.get("obscures", set()).issuperset(theirs.squares()) else ""
    return "total-concealment" if _passes(field, "obscures", own, theirs) else ""


def is_lost_in_fog(scene: Scene, watcher: Combatant, other: Combatant) -> bool:
    if not (watcher.square and other.square):
        return False
    field = Field(scene)
    return _veil(field, field.placed(watcher), field.placed(other)) == "total-concealment"


def _screened(field: Field, actor: Combatant, target: Combatant, move: Move, strike: Strike | None) -> str:
    """Returns why a zone lets no attack through to the target, or an empty string."""
    if not (move.reach and field.zoned):
        return ""
    own, theirs = field.placed(actor), field.placed(target)
    if _between(field, "dense", own, theirs) * SIDE >= _DENSE:
        return f"{target.name} has total cover from {actor.name}."
    if strike and move.reach == "ranged" and _passes(field, "stops-shots", own, theirs):
        return f"No ranged weapon gets through to {target.name}."
    return ""


def _range(actor: Creature, move: Move, strike: Strike | None, feet: int) -> Options:
    if FEET not in move.modifiers:
        return {}
    hurls = strike and not strike.type.range and _INCREMENT in move.modifiers and "rock" in strike.weapon.name
    increment = ability_feet(actor, "rock throwing") if hurls else 0
    return {FEET: max(1, feet), _INCREMENT: increment} if increment else {FEET: max(1, feet)}


def _allies(field: Field, actor: Combatant, target: Combatant) -> Iterator[tuple[Combatant, Space]]:
    team = actor.team
    return ((c, space) for c, space in field.others(actor.id, target.id) if c.team == team)


def flanks(field: Field, actor: Combatant, target: Combatant) -> bool:
    """Tells whether the actor and an ally both threaten the target, from opposite sides or from within."""
    own, theirs = field.placed(actor), field.placed(target)
    inside = not distance(own, theirs)
    partners = (
        (ally, space)
        for ally, space in _allies(field, actor, target)
        if inside or lines.are_opposite(own, space, theirs) or not distance(space, theirs)
    )
    joined = any(not is_tiny(ally) and field.threatens(ally, space, theirs) for ally, space in partners)
    return joined and not is_tiny(actor) and field.threatens(actor, own, theirs)


def has_cover(field: Field, actor: Combatant, target: Combatant, in_melee: bool) -> bool:
    """Tells whether a wall covers the target or, unless they are neighbours in melee, a creature does."""
    own, theirs = field.placed(actor), field.placed(target)
    if _between(field, "covers", own, theirs):
        return True
    if (feet := distance(own, theirs)) <= SIDE and (in_melee or not feet):
        return bool(feet) and lines.has_cover_nearby(field.ground, own, theirs)
    return lines.has_cover_afar(field.ground, own, theirs, field.bodies((own, theirs), actor.id, target.id))


def _is_in_melee(field: Field, actor: Combatant, target: Combatant) -> bool:
    """Tells whether the target is fighting an ally, and has no part that is 10 feet from all of them."""
    theirs = field.placed(target)
    near = [(c, space) for c, space in _allies(field, actor, target) if distance(space, theirs) <= SIDE]
    engaged = [
        space
        for c, space in near
        if field.is_up(c) and size_steps(target) - size_steps(c) < _STANDS_OUT
        if field.threatens(c, space, theirs) or field.threatens(target, theirs, space)
    ]
    return all(any(distance(Space(*s), space) <= SIDE for space in engaged) for s in theirs.squares())
