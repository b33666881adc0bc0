"""The map as plain data, which Discord draws as a picture and the terminal as text."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from bot.messages import board
from bot.messages.board import Board
from bot.replies.battle_map import MapCreature, features, legend, map_creatures
from rules.creatures.knowledge import is_hidden
from rules.grid.ground import ground_of
from rules.grid.squares import Space, column_name, distance
from rules.resolve.battle_map.field import Field, grid_of
from rules.resolve.battle_map.spaces import is_armed_trap, side_of
from rules.resolve.battle_map.zones import trigger_squares, zones_in
from rules.scene import Scene
from rules.state.encounter import MONSTERS, PARTY
from rules.state.grid import Square

# Squares along a side that a phone shows legibly, and those kept round the creatures on a larger map.
_LEGIBLE, _MARGIN = 14, 2
# A close view holds whoever is within so many feet of one who is acting.
_CLOSE = 30


def board_of(
    scene: Scene, everyone: bool = False, view: Literal["whole", "fight", "close"] = "fight"
) -> Board:
    """Returns the map as players see it or, with `everyone`, as the GM does.

    A large map is cut down to where the creatures are or, for a `close` view, to where the turn is.
    """
    grid, shown = grid_of(scene), map_creatures(scene, everyone)
    mover = scene.encounter.find(grid.trail.mover) if grid.trail else None
    trail = grid.trail.squares if grid.trail and mover and (everyone or not mover.unrevealed) else ()
    up = [token.space for token in shown if token.acting and view == "close"]
    near = (t.space for t in shown if not up or any(distance(t.space, space) <= _CLOSE for space in up))
    ends = [square for space in near for square in _corners(space)]
    zones = _zones(scene, everyone)
    walled = [square for zone in zones if zone.look == "solid" for square in zone.squares]
    wanted = [] if view == "whole" else ends if up else [*ends, *trail, *grid.area, *walled]
    columns, rows = _span(grid.columns, [x for x, _ in wanted]), _span(grid.rows, [y for _, y in wanted])

    def part(squares: Iterable[Square]) -> list[Square]:
        return [(x - columns.start, y - rows.start) for x, y in squares if x in columns and y in rows]

    field = Field(scene)
    ground, drawn = field.ground, ground_of(grid.terrain)
    slowed = field.zoned.get("difficult", set()) - drawn.difficult
    # Only trying a door tells the players that it is locked.
    doors = [replace(d, state="closed") if d.shut and not everyone else d for d in grid.doors]
    inside = [token for token in shown if len(part(_corners(token.space))) == 2]
    teams = list(dict.fromkeys((PARTY, MONSTERS, *sorted(token.team for token in shown))))
    corners = f"{column_name(columns[0])}{rows[0] + 1} to {column_name(columns[-1])}{rows[-1] + 1}"
    made = Board(
        tuple(map(column_name, columns)),
        tuple(str(y + 1) for y in rows),
        frozenset(part(ground.walls & drawn.walls)),
        frozenset(part(ground.difficult - slowed)),
        tuple(_token(token, (columns.start, rows.start), teams.index(token.team)) for token in inside),
        tuple(part(trail)),
        side_of(scene.book, mover) if mover and trail else 1,
        frozenset(part(grid.area)),
        ". ".join((f"The battle map, {corners}", *legend(shown, with_health=True))).replace(
            "▶ ", "acting now: "
        ),
        frozenset(part(ground.precarious)),
        tuple(replace(zone, squares=frozenset(squares)) for zone in zones if (squares := part(zone.squares))),
        tuple((square, door.state) for door in doors for square in part([door.square])),
        grid.background,
        (
            columns.start / grid.columns,
            rows.start / grid.rows,
            columns.stop / grid.columns,
            rows.stop / grid.rows,
        ),
    )
    return replace(made, alt=". ".join((made.alt, *features(made))))


def _zones(scene: Scene, everyone: bool) -> list[board.Shading]:
    """Returns the zones to draw, and where traps go off. A hidden monster's aura is a hidden fact."""
    found = []
    for zone in zones_in(scene):
        keys, name = zone.keys, zone.power.name
        if zone.secret and not everyone:
            continue
        if "seals" in keys.terrain:
            found.append(board.Shading(name, zone.squares, "outlined"))
        elif zone.effect and not (keys.feet or keys.beside):
            found.append(board.Shading(name, zone.squares, "solid" if "solid" in keys.terrain else "filled"))
        elif zone.effect or everyone or not is_hidden(scene.encounter, zone.holder):
            found.append(board.Shading(name, zone.squares, "outlined"))
    field = Field(scene)
    for trap, _ in field.traps:
        if is_armed_trap(trap) and (everyone or not trap.unrevealed):
            squares = trigger_squares(field, trap)
            if len(squares) > 1:
                found.append(board.Shading(trap.name, squares, "outlined"))
    return found


def _corners(space: Space) -> tuple[Square, Square]:
    return space.square, (space.x + space.side - 1, space.y + space.side - 1)


def _span(length: int, wanted: list[int]) -> range:
    """Returns the columns or rows to show: those wanted with a margin, and at least what is legible."""
    if not wanted or length <= _LEGIBLE + _MARGIN:
        return range(length)
    count = min(length, max(_LEGIBLE, max(wanted) - min(wanted) + 1 + 2 * _MARGIN))
    start = min(max(0, (min(wanted) + max(wanted) + 1 - count) // 2), length - count)
    return range(start, start + count)


def _token(of: MapCreature, corner: Square, team: int) -> board.Token:
    x, y, side = of.space
    square = x - corner[0], y - corner[1]
    return board.Token(of.label, square, side, team, of.posture, of.acting, of.trap, of.health, of.portrait)
