"""Spells and abilities on the map: an area finds its own targets, and a range is checked."""

import re
from itertools import combinations, islice
from typing import NamedTuple

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.creatures.abilities import OF_AN_ITEM
from rules.creatures.swallowed import swallower_of
from rules.grid.lines import centre, corners, crossed, has_total_cover, is_blocked, lines_blocked
from rules.grid.squares import Space, distance, square_name, within_feet
from rules.hints import Hint, hinted
from rules.names import listed, sentence
from rules.resolve.battle_map import shapes
from rules.resolve.battle_map.field import Field, grid_of
from rules.resolve.battle_map.placing import reveal
from rules.resolve.battle_map.shapes import Placed, Shape
from rules.resolve.battle_map.spaces import natural_reach
from rules.resolve.casting import AGAIN, CAST, casting, spell_named
from rules.resolve.gates import SAVE, TOUCH, heals
from rules.resolve.powers import is_a_power
from rules.resolve.use import Use, use_of
from rules.resolve.zone_areas import at_a_door, at_a_point, at_a_zone, drawn_squares, zone_left_by
from rules.scene import Scene
from rules.scene.check import Check, Forbidden
from rules.state.encounter import Combatant
from rules.state.grid import Square
from rules.state.play import Play
from rules.values.terms import Term

_TOUCH = "touch"
# What is thrown carries so many range increments.
_INCREMENTS = 5
_REFLEX, _COVER_ON_REFLEX = "ref", 2
# Placements that are tried against the walls, of those that would be best without any.
_TRIED = 6


class _Extent(NamedTuple):
    """How far a power goes, and what it covers there."""

    use: Use
    shape: Shape | None
    # None where no distance limits it.
    feet: int | None
    foes_only: bool = False


def _extent(scene: Scene, play: Play) -> _Extent:
    assert play.power
    user = scene.creature(play.actor)
    touch = natural_reach(scene.book, user.combatant)
    if play.move == CAST:
        cast = casting(user, play)
        spell, use = cast.spell, use_of(scene, user, cast.invoked)
        feet = touch if _TOUCH in (spell.range, use.power.attack) else spell.feet(cast.invoked.cl)
        if spell.range == _TOUCH and use.power.attack in ("ray", "weapon"):
            # What is touched is the missile, and not its target.
            feet = None
        anew = AGAIN in play.options and not cast.begun
        if anew and spell.range in (_TOUCH, "0 ft.") and not use.power.attack:
            # A trap goes off where it was set, however far off its caster is by then.
            feet = None
        # An area stays where it was put, but each beam from the hand is aimed afresh.
        stays = anew and ("line" not in spell.area or bool(use.power.zones))
        # A zone that surrounds its target is cast at that target alone.
        # So is a form that leaves none of its spell's zone, as grease on armor.
        alone = use.power.has("zone") or (spell.does and spell.does.zones and not use.power.zones)
        text = "" if stays or alone else spell.area
        # Aimed at a point, a zone of so many large squares a level takes one of them.
        text = text.removesuffix("/level") if use.power.zones else text
        shape = shapes.shape_in(text, feet or 0, spell.range in ("personal", ""))
        return _Extent(use, shape, feet, bool(re.search("enem|foe", text)) and "allies" not in text)
    use = use_of(scene, user, play.power)
    own, usual = play.power.text, scene.book.map.areas.get(play.power.ability, "")
    if use.power.targets not in ("several", "allies"):
        return _Extent(use, None, touch if _TOUCH in (usual, use.power.attack) else use.figures.feet)
    if own.endswith(OF_AN_ITEM):
        return _Extent(use, shapes.shape_in(use.sums.owned.ability.figures), None, False)
    shape = shapes.shape_in(own, centred=True) if not usual or re.search("cone|line", own) else None
    if not shape and (shape := shapes.shape_in(usual, centred=True)):
        shape = shape._replace(feet=shapes.written_feet(own) or shape.feet)
    feet = None if shape or play.power.ability else use.figures.feet
    return _Extent(use, shape, feet, bool(shape and shape.kind == "aura"))


def _drawn(field: Field, play: Play, extent: _Extent) -> Placed | None:
    """Returns a wall or a patch of ground that is given as squares. All are in range, and one in sight."""
    if not (squares := drawn_squares(field, extent.use, play, not extent.shape, extent.feet)):
        return None
    own = field.placed(extent.use.user.combatant)
    far = max(sorted(squares), key=lambda square: distance(own, Space(*square)))
    if not play.force and extent.feet is not None and distance(own, Space(*far)) > extent.feet:
        raise Forbidden(f"{square_name(far)} is out of range.")
    if not play.force and all(has_total_cover(field.ground, own, Space(*square)) for square in squares):
        raise Forbidden(f"A wall leaves no line of effect to {square_name(far)}.")
    return Placed(squares, own.square)


def _out_of_range(field: Field, extent: _Extent, own: Space, origin: Square) -> str:
    feet = shapes.feet_from(own, origin)
    if extent.feet is not None and feet > extent.feet:
        return f"{square_name(origin)} is {feet} feet away, which is out of range."
    points = {corner for square in own.squares() for corner in corners(square)}
    if all(is_blocked(field.ground, point, (2 * origin[0], 2 * origin[1])) for point in points):
        return f"A wall leaves no line of effect to {square_name(origin)}."
    return ""


def _inside(field: Field, area: Placed) -> list[Combatant]:
    return [c for c, space in field.everyone if not area.squares.isdisjoint(space.squares())]


def _on_a_square(field: Field, play: Play, extent: _Extent, shape: Shape, square: Square) -> Placed:
    own = field.placed(field.scene.combatant(play.actor))
    field.require_square(square)
    if shape.kind in ("cone", "line"):
        if square in own.squares():
            raise Refusal(f"A {shape.kind} points away from its user, who is on {square_name(square)}.")
        return shapes.pointed(field.ground, shape, own, square)
    if not play.force and (reason := _out_of_range(field, extent, own, square)):
        raise Forbidden(reason)
    return shapes.centred_on(field.ground, shape, square)


def _on_those_named(
    field: Field, play: Play, extent: _Extent, shape: Shape, named: list[Combatant]
) -> Placed:
    """Returns the placement that catches most of those named and, of equals, the fewest allies."""
    me, ids = field.scene.combatant(play.actor), {c.id for c in named}
    own, wanted = field.placed(me), [field.placed(c) for c in named]
    friends = [space for c, space in field.others(*ids) if c.team == me.team]
    found = shapes.placements(
        field.ground,
        shape,
        own,
        wanted,
        friends,
        lambda origin: not _out_of_range(field, extent, own, origin),
    )

    def rank(area: Placed) -> tuple[int, int]:
        inside = [c for c in _inside(field, area) if not c.unrevealed]
        return -sum(c.id in ids for c in inside), sum(c.team == me.team and c.id not in ids for c in inside)

    best = min(islice(found, _TRIED), key=rank, default=None)
    if best is None or not rank(best)[0]:
        raise Forbidden(f"{listed((c.name for c in named), 'and')} cannot be reached with that from here.")
    return best


def _area(field: Field, play: Play, extent: _Extent, named: list[Combatant]) -> Placed | None:
    shape, square = extent.shape, play.aim.at or play.aim.toward
    if play.aim.at and not shape and spell_named(field.book, extent.use.invoked.spell).summons:
        field.require_square(play.aim.at)
        own = field.space(field.scene.combatant(play.actor))
        if own and not play.force and (reason := _out_of_range(field, extent, own, play.aim.at)):
            raise Forbidden(reason)
        return None
    if square and (not shape or shape.centred):
        where = "is centred on its user" if shape else "has no area to aim"
        raise Refusal(f"{sentence(extent.use.invoked.name)} {where}, so it takes no square.")
    if shape and square:
        return _on_a_square(field, play, extent, shape, square)
    if not shape or play.force or not all(c.square and not c.unrevealed for c in named):
        return None
    if shape.centred:
        return shapes.around(field.ground, shape, field.placed(field.scene.combatant(play.actor)))
    return _on_those_named(field, play, extent, shape, named) if named else None


def _caught(field: Field, play: Play, extent: _Extent, area: Placed, named: list[Combatant]) -> list[int]:
    """Returns those whom the area affects: the named first, and then the rest in the table's order."""
    scene, use, me = field.scene, extent.use, field.scene.combatant(play.actor)
    zone = zone_left_by(extent.use, play)
    if zone and "appears" not in zone.acts:
        return []
    inside = [c for c in _inside(field, area) if not scene.creature(c.id).has("dead") or c in named]
    # A stomach's wall stops an area, from either side.
    inside = [c for c in inside if swallower_of(me) in (swallower_of(c), c.id)]
    first = [c for c in named if c in inside]
    if use.power.targets == "allies":
        rest = [c for c in inside if c.team == me.team and not named]
    elif extent.foes_only or use.power.targets == "foes":
        rest = [c for c in inside if c.team != me.team and not named]
    elif use.power.cures:
        # A channel heals or harms. The first target decides which, or the user if there is no target.
        healing = heals(use, scene.creature((named or [me])[0].id))
        rest = [c for c in inside if heals(use, scene.creature(c.id)) == healing and (healing or c is not me)]
    else:
        centred = extent.shape and extent.shape.centred
        spares_its_user = centred and not use.power.harmless and use.power.targets != "everyone"
        rest = [c for c in inside if not (spares_its_user and c is me)]
    return list(dict.fromkeys(c.id for c in (*first, *rest)))


def _require_range(scene: Scene, play: Play) -> None:
    field, extent, me = Field(scene), _extent(scene, play), scene.combatant(play.actor)
    if extent.use.power.teleports:
        return
    own = field.placed(me)
    # A wall that is tipped over falls on those behind it.
    topples = AGAIN in play.options and any("solid" in zone.terrain for zone in extent.use.power.zones)
    for target in (scene.combatant(id) for id in play.targets if id != me.id):
        if (theirs := field.space(target)) and not target.unrevealed:
            if extent.feet is not None and not within_feet(own, theirs, extent.feet):
                raise Forbidden(f"{target.name} is {distance(own, theirs)} feet away, which is out of range.")
            if not topples and has_total_cover(field.ground, own, theirs):
                raise Forbidden(f"{target.name} has total cover from {me.name}.")
    if play.move == CAST and play.power and (most := spell_named(scene.book, play.power.spell).spread):
        named = [(c, space) for c, space in field.others() if c.id in play.targets]
        from_the_first = spell_named(scene.book, play.power.spell).target.endswith("of it")
        for (one, here), (other, there) in combinations(named, 2):
            if from_the_first and play.target not in (one.id, other.id):
                continue
            if not within_feet(here, there, most):
                raise Forbidden(f"{one.name} and {other.name} are over {most} feet apart, which is too far.")


def _within_range(field: Field, play: Play, extent: _Extent, area: Placed) -> Placed:
    """Returns an aimed area less what lies past its spell's range, which is wasted."""
    spell = spell_named(field.scene.book, play.power.spell) if play.move == CAST and play.power else None
    aimed = extent.shape and not extent.shape.centred and extent.shape.kind not in ("cone", "line")
    if not (spell and aimed and extent.feet) or spell.range == _TOUCH or play.force:
        return area
    own = field.placed(field.scene.combatant(play.actor))
    return area._replace(squares={s for s in area.squares if within_feet(own, Space(*s), extent.feet)})


def with_area(scene: Scene, play: Play) -> Play:
    """Returns the play of a power with the area that it covers, and with those whom that catches."""
    aimed = play.aim.at or play.aim.toward or play.aim.drawn
    if not is_a_power(play) or play.aim.area or not (aimed or scene.combatant(play.actor).square):
        return play
    play = at_a_point(scene, play) if aimed else play
    field, extent = Field(scene), _extent(scene, play)
    if play.aim.at and extent.use.power.teleports:
        return replace(play, aim=replace(play.aim, way=(play.aim.at,), at=None))
    if extent.use.power.works_a_door and not play.aim.drawn:
        return at_a_door(field, play, extent.feet)
    if play.aim.at and not extent.shape and extent.use.power.has("dispels"):
        return at_a_zone(field, play, play.aim.at, extent.feet)
    named = [scene.combatant(id) for id in play.targets]
    if field.grid.idle and not (aimed or zone_left_by(extent.use, play)):
        return play
    if not (area := _drawn(field, play, extent) or _area(field, play, extent, named)):
        if zone_left_by(extent.use, play) and extent.shape and not (named or play.force):
            raise Forbidden(hinted("Where?", Hint.NAME_WHERE_TO_CAST, extent.use.invoked.name))
        return play
    area = _within_range(field, play, extent, area)
    if not area.squares:
        raise Forbidden("A wall leaves that no room.")
    ids = _caught(field, play, extent, area, named)
    if extent.use.power.hd_pool:
        # Of those with equal Hit Dice, the nearest to the origin are taken first.
        ids.sort(key=lambda id: shapes.feet_from(field.placed(scene.combatant(id)), area.origin))
    shape = extent.shape
    turns_corners = not shape or shape.centred or shape.kind in ("spread", "cylinder", "square")
    aim = replace(play.aim, area=tuple(sorted(area.squares)), origin=None if turns_corners else area.origin)
    aim = replace(aim, centre=area.origin)
    return replace(play.aimed_at(ids), aim=aim)


def on_the_map(scene: Scene, check: Check) -> Check:
    """Refuses a power that is out of range, and gives a save against one the cover of walls."""
    play = check.play
    if play.aim.origin and play.move == SAVE and check.target:
        return _with_cover(scene, check, play.aim.origin, check.target.combatant)
    measured = check.actor.combatant.square and not grid_of(scene).idle
    if measured and play.move == TOUCH and play.power and check.target:
        return _with_range(scene, check, use_of(scene, check.actor, play.power), check.target.combatant)
    if measured and is_a_power(play) and not (play.aim.area or play.force):
        _require_range(scene, play)
    return check


def show_area(scene: Scene, check: Check) -> None:
    """Draws a power's area, reveals whoever is in it, and names those whom it misses."""
    play, asked = check.play, scene.playing
    if play.move == CAST and play.power and play.target and check.actor.combatant.square:
        area = spell_named(scene.book, play.power.spell).area
        unmeasured = area and not play.aim.area and not shapes.shape_in(area, 1)
        if unmeasured and AGAIN not in play.options:
            scene.note(f"The map does not measure its area, so it takes those who are named: {area}.")
    if not (play.aim.area and is_a_power(play) and asked):
        return
    zone = zone_left_by(_extent(scene, play).use, play)
    waits = play.move == CAST and casting(check.actor, play).waits
    scene.change(grid=replace(grid_of(scene), area=() if zone and not waits else play.aim.area, trail=None))
    if waits or (zone and "appears" not in zone.acts) or not play.aim.centre:
        return
    caught = [scene.combatant(id) for id in play.targets]
    missed = [scene.combatant(id) for id in asked.targets]
    if missed := [c for c in missed if c not in caught]:
        scene.note(f"Outside the area: {listed((c.name for c in missed), 'and')}.")
    if not (caught or zone):
        scene.note("Nobody is in the area.")
    for found in caught:
        reveal(scene, found.id)


def _with_range(scene: Scene, check: Check, use: Use, target: Combatant) -> Check:
    """A power that is thrown, as a web is, loses for each range increment past the first."""
    field = Field(scene).in_view(check.actor.id)
    if "thrown" not in use.power.descriptors or not use.figures.feet or not (theirs := field.space(target)):
        return check
    feet = distance(field.placed(check.actor.combatant), theirs)
    further = max(0, feet * _INCREMENTS - 1) // use.figures.feet
    return replace(check, roll=check.roll.plus(Term("range", -further * check.actor.number("range-step"))))


def _with_cover(scene: Scene, check: Check, origin: Square, target: Combatant) -> Check:
    """A wall or a screen between an area's origin and a target helps a Reflex save. A creature does not."""
    field = Field(scene)
    covered = "cover" in check.play.aim.without or any(term.type == "cover" for term in check.roll.modifiers)
    if check.play.chosen != _REFLEX or covered or not (space := field.space(target)):
        return check
    point = 2 * origin[0], 2 * origin[1]
    walled = field.ground.walls and all(lines_blocked(field.ground, point, s) for s in space.squares())
    screen = {*field.zoned.get("covers", ())} - {*space.squares()}
    if not walled and any(screen.isdisjoint(crossed(point, centre(s))) for s in space.squares()):
        return check
    return replace(check, roll=check.roll.plus(Term("cover", _COVER_ON_REFLEX, "cover")))
