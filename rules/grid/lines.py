"""Straight lines across the map: cover, line of effect, flanking and a charge's lane.

A point here is in half squares, so that a square's centre is a whole number too.
"""

from collections.abc import Iterator, Set
from itertools import product
from math import gcd

from rules.budget import spend
from rules.grid.ground import Ground
from rules.grid.squares import Space, rectangle
from rules.state.grid import Square

Point = tuple[int, int]
_NOBODY: frozenset[Square] = frozenset()


def centre(square: Square) -> Point:
    """Returns the point in the middle of a square."""
    return 2 * square[0] + 1, 2 * square[1] + 1


def corners(square: Square) -> list[Point]:
    """Returns a square's four corners, the top left first."""
    return [(2 * (square[0] + dx), 2 * (square[1] + dy)) for dy in (0, 1) for dx in (0, 1)]


def crossed(a: Point, b: Point) -> Iterator[Square]:
    """Yields each square whose inside a line passes through, in order. A line along an edge has none."""
    (x, y), dx, dy = a, b[0] - a[0], b[1] - a[1]
    if (not dx and not x % 2) or (not dy and not y % 2):
        return
    column, row = (x - (dx < 0)) // 2, (y - (dy < 0)) // 2
    across, down, wide, tall = (1 if dx > 0 else -1), (1 if dy > 0 else -1), abs(dx), abs(dy)
    # The half squares that are left to the next edge.
    to_side, to_floor = 2 - x % 2, 2 - y % 2
    while True:
        yield column, row
        if to_side >= wide and to_floor >= tall:
            return
        sooner = to_side * tall - to_floor * wide
        if sooner <= 0:
            column, to_side = column + across, to_side + 2
        if sooner >= 0:
            row, to_floor = row + down, to_floor + 2


def is_blocked(ground: Ground, a: Point, b: Point, bodies: Set[Square] = _NOBODY) -> bool:
    """Tells whether a wall or a body is in a line's way. Grazing one is free, but a seam of two is solid."""
    walls = ground.walls
    spend(4 + (abs(a[0] - b[0]) + abs(a[1] - b[1])) // 4)
    if any(square in walls or square in bodies for square in crossed(a, b)):
        return True
    for first, second in _flanked_by(a, b):
        walled = first in walls, second in walls
        if (walled[0] or first in bodies) and (walled[1] or second in bodies):
            if all(walled) or first[0] == second[0] or first[1] == second[1]:
                return True
        elif any(walled) and not ground.holds(Space(*(second if walled[0] else first))):
            return True
    return False


def _flanked_by(a: Point, b: Point) -> Iterator[tuple[Square, Square]]:
    """Yields the squares on the two sides of each edge that a line runs along, or corner that it passes."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    if not dy and not a[1] % 2:
        row = a[1] // 2
        yield from (((x, row - 1), (x, row)) for x in range(min(a[0], b[0]) // 2, max(a[0], b[0]) // 2))
    elif not dx and not a[0] % 2:
        column = a[0] // 2
        yield from (((column - 1, y), (column, y)) for y in range(min(a[1], b[1]) // 2, max(a[1], b[1]) // 2))
    elif dx and dy:
        parts, rising = gcd(dx, dy), dx * dy < 0
        for n in range(1, parts):
            (x, odd_x), (y, odd_y) = divmod(a[0] + dx * n // parts, 2), divmod(a[1] + dy * n // parts, 2)
            if not (odd_x or odd_y):
                yield ((x - 1, y - 1), (x, y)) if rising else ((x, y - 1), (x - 1, y))


def lines_blocked(ground: Ground, origin: Point, target: Square, bodies: Set[Square] = _NOBODY) -> int:
    """Returns how many of the lines from a point to a square's four corners are blocked."""
    return sum(is_blocked(ground, origin, corner, bodies) for corner in corners(target))


def is_exposed(ground: Ground, origin: Point, target: Square) -> bool:
    """Tells whether some line leads from a point into a square, so that it lacks total cover."""
    return not all(is_blocked(ground, origin, point) for point in (centre(target), *corners(target)))


def _in_the_way(a: Space, b: Space, solid: Set[Square]) -> bool:
    """Tells whether anything solid lies in the box around two spaces, without which no line is blocked."""
    left, top = min(a.x, b.x), min(a.y, b.y)
    right, bottom = max(a.x + a.side, b.x + b.side), max(a.y + a.side, b.y + b.side)
    if (right - left) * (bottom - top) < len(solid):
        return not solid.isdisjoint(rectangle((left, top), (right - 1, bottom - 1)))
    return any(left <= x < right and top <= y < bottom for x, y in solid)


def _corners_of(space: Space) -> list[Point]:
    return list(dict.fromkeys(corner for square in space.squares() for corner in corners(square)))


def has_cover_afar(ground: Ground, attacker: Space, target: Space, bodies: Set[Square] = _NOBODY) -> bool:
    """Tells whether every corner of the attacker's has a blocked line to every square of the target's."""
    if not (_in_the_way(attacker, target, ground.walls) or _in_the_way(attacker, target, bodies)):
        return False
    choices = product(_corners_of(attacker), target.squares())
    return all(any(is_blocked(ground, a, b, bodies) for b in corners(square)) for a, square in choices)


def has_cover_nearby(ground: Ground, attacker: Space, target: Space) -> bool:
    """Tells whether a wall covers a neighbour from whichever squares the attacker picks."""
    if not _in_the_way(attacker, target, ground.walls):
        return False
    pairs = product(attacker.squares(), target.squares())
    return all(any(lines_blocked(ground, a, theirs) for a in corners(mine)) for mine, theirs in pairs)


def has_total_cover(ground: Ground, attacker: Space, target: Space) -> bool:
    """Tells whether walls leave no line at all between two spaces."""
    if not _in_the_way(attacker, target, ground.walls):
        return False
    choices = product(_corners_of(attacker), target.squares())
    return not any(is_exposed(ground, corner, square) for corner, square in choices)


def _spans(first: Space, second: Space, target: Space) -> bool:
    """Tells whether one space begins before a third and another ends after it, across or down."""
    beyond = second.side - target.side
    return first.x < target.x < second.x + beyond or first.y < target.y < second.y + beyond


def are_opposite(first: Space, second: Space, target: Space) -> bool:
    """Tells whether a line between the centres of two spaces' squares crosses opposite sides of a third."""
    if not (_spans(first, second, target) or _spans(second, first, target)):
        return False
    low, high = (2 * target.x, 2 * target.y), (2 * (target.x + target.side), 2 * (target.y + target.side))

    def spans(a: Point, b: Point, axis: int) -> bool:
        (a, b), other = sorted((a, b), key=lambda point: point[axis]), 1 - axis
        run, rise = b[axis] - a[axis], b[other] - a[other]
        # Where it meets each side, times the run, which keeps it whole.
        heights = (a[other] * run + rise * (side[axis] - a[axis]) for side in (low, high))
        outside = a[axis] < low[axis] and b[axis] > high[axis]
        return outside and all(low[other] * run <= height <= high[other] * run for height in heights)

    pairs = product(map(centre, first.squares()), map(centre, second.squares()))
    return any(spans(a, b, 0) or spans(a, b, 1) for a, b in pairs)


def lane(start: Space, end: Square) -> set[Square]:
    """Returns every square that a space sweeps on a straight run, less those that it starts in."""
    dx, dy, side = end[0] - start.x, end[1] - start.y, start.side
    far = max(start.x, end[0]) + side - 1, max(start.y, end[1]) + side - 1

    def swept(x: int, y: int) -> bool:
        # The space overlaps the square while its top-left corner is inside this box.
        box = product((x - side - start.x, x + 1 - start.x), (y - side - start.y, y + 1 - start.y))
        sides = [dx * down - dy * across for across, down in box]
        return min(sides) < 0 < max(sides)

    near = rectangle((min(start.x, end[0]), min(start.y, end[1])), far)
    return {square for square in near if swept(*square)} - {*start.squares()}
