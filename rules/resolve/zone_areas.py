"""Aiming a power that leaves a zone, or ends one, on the map."""

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.zones import ZoneKeys
from rules.grid.lines import has_total_cover
from rules.grid.squares import Space, distance, square_name
from rules.hints import Hint, hinted
from rules.names import counted, listed
from rules.resolve.battle_map.doors import door_at
from rules.resolve.battle_map.field import Field
from rules.resolve.casting import AGAIN, spell_named, unfinished
from rules.resolve.use import Use
from rules.scene import Scene
from rules.scene.check import Forbidden
from rules.state.encounter import Combatant
from rules.state.grid import Square
from rules.state.play import Play


def zone_left_by(use: Use, play: Play) -> ZoneKeys | None:
    """Returns the zone that the play leaves where it is aimed."""
    made = (step for step in use.power.once if isinstance(step, ZoneKeys) and not step.always)
    return None if AGAIN in play.options and not unfinished(use.user.combatant) else next(made, None)


def drawn_squares(field: Field, use: Use, play: Play, is_a_wall: bool, feet: int | None) -> set[Square]:
    """Returns the squares of a zone that is given as squares, or none. `feet` is its range."""
    zone, name, squares = zone_left_by(use, play), use.invoked.name, {*play.aim.drawn}
    if not (zone and zone.squares):
        if squares:
            raise Refusal(f"{name.capitalize()} is aimed at one square, or at none.")
        return set()
    most, solid = use.number(zone.squares), "solid" in zone.terrain
    named = next((space for c, space in field.others(play.actor) if c.id == play.target), None)
    if is_a_wall and not squares:
        if play.aim.at:
            squares = {play.aim.at}
        elif named:
            squares = _across(field, use.user.combatant, named, solid, most, feet)
        if not (squares or play.force or (play.target and not named)):
            raise Forbidden(hinted("Where?", Hint.DRAW_THE_WALL, name))
    for square in sorted(squares):
        field.require_square(square)
    if squares and not (squares := squares - field.ground.walls):
        raise Refusal("There is a wall there already.")
    if len(squares) > most and not play.force:
        raise Forbidden(f"{counted(len(squares), 'square')} are too many for {name} at that caster level.")
    if solid and (standing := [c.name for c, space in field.others() if squares & {*space.squares()}]):
        raise Refusal(f"A wall cannot go where someone stands: {listed(standing, 'and')}.")
    return squares


def _across(
    field: Field, caster: Combatant, foe: Space, solid: bool, most: int, feet: int | None
) -> set[Square]:
    """Returns a straight wall across the way to a creature: through it or, if solid, just before it."""
    own = field.placed(caster)
    axis = int(abs(foe.y - own.y) > abs(foe.x - own.x))
    middle = [foe.x, foe.y]
    if solid:
        middle[axis] += foe.side if own[axis] > foe[axis] else -1
    taken = {s for c, space in field.others() if solid or c.team == caster.team for s in space.squares()}
    arms = []
    for step in (1, -1):
        square, arm = Space(*middle), list[Square]()
        while (
            field.ground.fits(square) and square.square not in taken and distance(own, square) <= (feet or 0)
        ):
            arm.append(square.square)
            square = square.at((square.x + step * axis, square.y + step * (1 - axis)))
        arms += arm
    return {*sorted({*arms}, key=lambda s: (distance(Space(*s), Space(*middle)), s))[:most]}


def at_a_zone(field: Field, play: Play, square: Square, feet: int | None) -> Play:
    """Returns a dispelling of the zone on a square as one of whoever keeps that zone."""
    team = field.scene.combatant(play.actor).team
    kept = ((c, e.zone) for c in field.scene.encounter.combatants for e in c.effects if e.zone)
    holder = next((c for c, patch in kept if square in patch.squares and patch.known_to in ("", team)), None)
    if not holder:
        raise Refusal(f"No spell lies on {square_name(square)}.")
    away = distance(field.placed(field.scene.combatant(play.actor)), Space(*square))
    if feet is not None and away > feet and not play.force:
        raise Forbidden(f"{square_name(square)} is {away} feet away, which is out of range.")
    return replace(play, target=holder.id, others=(), aim=replace(play.aim, area=(square,)))


def at_a_door(field: Field, play: Play, feet: int | None) -> Play:
    """Returns a power that works on a door as aimed at one: unless one is named, the nearest that is shut."""
    own = field.placed(field.scene.combatant(play.actor))

    def is_near(square: Square) -> bool:
        # A shut door is a wall, and would hide itself.
        ground = field.ground._replace(walls=field.ground.walls - {square})
        return distance(own, Space(*square)) <= (feet or 0) and not has_total_cover(
            ground, own, Space(*square)
        )

    shut = (door.square for door in field.grid.doors if door.shut and is_near(door.square))
    nearest = None if play.target else min(shut, key=lambda s: distance(own, Space(*s)), default=None)
    if not (square := play.aim.at or nearest):
        return play
    if not (is_near(door_at(field.scene, square).square) or play.force):
        raise Forbidden(f"The door on {square_name(square)} is out of range or out of sight.")
    return replace(play, aim=replace(play.aim, at=square, area=(square,)))


def at_a_point(scene: Scene, play: Play) -> Play:
    """Returns a spell that would surround a creature in the form that stays on a spot, if it has one."""
    assert play.power
    spell = spell_named(scene.book, play.power.spell)
    fixed = [choice for choice, form in spell.forms.items() if form.once]
    if fixed and spell.does and spell.does.has("zone"):
        return replace(play, power=replace(play.power, choice=fixed[0]))
    return play
