"""The squares of a burst, a spread, a cone or a line."""

from collections.abc import Iterable, Iterator
from itertools import product, takewhile

from rules.grid.ground import Ground
from rules.grid.lines import centre, crossed, is_blocked, is_exposed
from rules.grid.paths import Walker, reachable
from rules.grid.squares import DIRECTIONS, SIDE, Space, distance, feet_across, rectangle
from rules.state.grid import LARGEST_MAP, Square

# A grid intersection, named by the square whose top-left corner it is.
Corner = tuple[int, int]


def _far_side(origin: Corner, square: Square) -> tuple[int, int]:
    """Returns the squares across and down to a square's far corner, signed. Neither is ever 0."""
    dx, dy = square[0] - origin[0], square[1] - origin[1]
    return dx + (dx >= 0), dy + (dy >= 0)


def feet_to(origin: Corner, square: Square) -> int:
    """Returns the distance from an intersection to the far side of a square."""
    dx, dy = _far_side(origin, square)
    return feet_across(abs(dx), abs(dy))


def _around(ground: Ground, space: Space, feet: int) -> Iterator[Square]:
    """Yields the map's squares that are not walls, in the box that reaches so far beyond a space."""
    far = feet // SIDE
    first = max(0, space.x - far), max(0, space.y - far)
    last = min(ground.columns, space.x + space.side + far), min(ground.rows, space.y + space.side + far)
    if first[0] < last[0] and first[1] < last[1]:
        yield from (s for s in rectangle(first, (last[0] - 1, last[1] - 1)) if s not in ground.walls)


def _exposed(ground: Ground, origin: Space, squares: Iterable[Square]) -> set[Square]:
    """Returns the squares that lack total cover from the middle of a space. An intersection has side 0."""
    point = 2 * origin.x + origin.side, 2 * origin.y + origin.side
    return {square for square in squares if not ground.walls or is_exposed(ground, point, square)}


def cylinder(ground: Ground, origin: Corner, radius: int) -> set[Square]:
    """Returns the squares within a radius, whatever is in the way."""
    return {s for s in _around(ground, Space(*origin, 0), radius) if feet_to(origin, s) <= radius}


def burst(ground: Ground, origin: Corner, radius: int) -> set[Square]:
    """Returns the squares within a radius that lack total cover from its centre."""
    return _exposed(ground, Space(*origin, 0), cylinder(ground, origin, radius))


def spread(ground: Ground, origin: Corner, radius: int) -> set[Square]:
    """Returns the squares within a radius, counted around corners."""
    far = radius // SIDE
    if far and not any(abs(x - origin[0]) <= far and abs(y - origin[1]) <= far for x, y in ground.walls):
        return cylinder(ground, origin, radius)
    # To reach the far corner of one of the first four squares is to take one diagonal.
    first = sorted(cylinder(ground, origin, SIDE))
    return set(reachable(Walker(ground, flies=True), first, radius - SIDE, odd=True))


def aura(ground: Ground, space: Space, radius: int) -> set[Square]:
    """Returns the squares that are so near to a creature's space, and lack total cover from it."""
    near = (square for square in _around(ground, space, radius) if distance(space, Space(*square)) <= radius)
    return _exposed(ground, space, near)


def cone_origins(space: Space, direction: Square) -> list[Corner]:
    """Returns the corners of a space from which a cone may go that way."""
    xs, ys = (
        [start + space.side if step > 0 else start] if step else list(range(start, start + space.side + 1))
        for start, step in zip(space.square, direction, strict=True)
    )
    return [(x, y) for x in xs for y in ys]


def in_cone(origin: Corner, direction: Square, length: int, square: Square) -> bool:
    """Tells whether a square is in the quarter circle that opens in one of the eight directions."""
    dx, dy = _far_side(origin, square)
    if feet_across(abs(dx), abs(dy)) > length:
        return False
    if all(direction):
        return dx * direction[0] > 0 and dy * direction[1] > 0
    return dx * direction[0] >= abs(dy) if direction[0] else dy * direction[1] >= abs(dx)


def cone(ground: Ground, origin: Corner, direction: Square, length: int) -> set[Square]:
    """Returns the squares of a cone that lack total cover from its point."""
    near = _around(ground, Space(*origin, 0), length)
    return _exposed(ground, Space(*origin, 0), (s for s in near if in_cone(origin, direction, length, s)))


def line_area(ground: Ground, space: Space, toward: Square, length: int) -> set[Square]:
    """Returns the squares that a line passes through from a space toward a square, up to a wall."""
    start = min(space.squares(), key=lambda own: (own[0] - toward[0]) ** 2 + (own[1] - toward[1]) ** 2)
    a, (dx, dy) = centre(start), (toward[0] - start[0], toward[1] - start[1])
    squares: list[Square] = []
    for square in crossed(a, (a[0] + 2 * dx * LARGEST_MAP, a[1] + 2 * dy * LARGEST_MAP)):
        here = Space(*square)
        pinched = squares and is_blocked(ground, centre(squares[-1]), centre(square))
        if pinched or not ground.fits(here) or distance(space, here) > length:
            break
        squares.append(square)
    return {*squares} - {*space.squares()}


def block(ground: Ground, origin: Corner, feet: int) -> set[Square]:
    """Returns the squares of a square area with sides of so many feet, centred on an intersection."""
    return set(_around(ground, Space(*origin, 0), feet // 2))


def cube(ground: Ground, origin: Corner, feet: int) -> set[Square]:
    """Returns the squares of such a block that lack total cover from its centre."""
    return _exposed(ground, Space(*origin, 0), block(ground, origin, feet))


def band(
    ground: Ground, wall: set[Square], side: Square, facing: bool, nearer: int, feet: int
) -> set[Square]:
    """Returns the squares past `nearer` and within `feet` of one face of a wall.

    That is the face which looks at the square `side` if `facing`, and else the other one.
    """
    found = set()
    for (x, y), (dx, dy) in product(wall, DIRECTIONS[:4]):
        lean = dx * (side[0] - x) + dy * (side[1] - y)
        if (x + dx, y + dy) in wall or (x - dx, y - dy) in wall or (lean <= 0 if facing else lean >= 0):
            continue
        ray = ((x + dx * n, y + dy * n) for n in range(1, feet // SIDE + 1))
        found.update([*takewhile(lambda square: ground.fits(Space(*square)), ray)][nearer // SIDE :])
    return found - wall
