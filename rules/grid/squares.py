"""Squares by name, the spaces that creatures fill, and the distances between them."""

import re
from collections.abc import Iterator
from string import ascii_uppercase as _LETTERS
from typing import NamedTuple

from rules.state.grid import Square

SIDE = 5
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_NAME = re.compile(r"([A-Z]{1,2})([0-9]{1,3})", re.IGNORECASE | re.ASCII)


class Space(NamedTuple):
    """The squares that a creature fills: its top-left one, and how many there are along a side."""

    x: int
    y: int
    side: int = 1

    @property
    def square(self) -> Square:
        return self.x, self.y

    def squares(self) -> list[Square]:
        """Returns each square of the space."""
        if self.side == 1:
            return [(self.x, self.y)]
        return [(self.x + dx, self.y + dy) for dy in range(self.side) for dx in range(self.side)]

    def at(self, square: Square) -> "Space":
        """Returns a space of this size with its top left on that square."""
        return Space(square[0], square[1], self.side)


def column_name(x: int) -> str:
    """Returns a column's letters: A to Z, and then AA."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + _LETTERS[x % 26]


def square_name(square: Square) -> str:
    """Returns a square as it is typed, such as `C3`."""
    return f"{column_name(square[0])}{square[1] + 1}"


def named_square(text: str) -> Square | None:
    """Returns the square that text such as `c3` names, or None for any other text."""
    if not (found := _NAME.fullmatch(text)):
        return None
    x = 0
    for letter in found[1].upper():
        x = x * 26 + _LETTERS.index(letter) + 1
    return x - 1, int(found[2]) - 1


def rectangle(first: Square, second: Square) -> Iterator[Square]:
    """Yields the squares of the rectangle that has these opposite corners."""
    (left, right), (top, bottom) = sorted((first[0], second[0])), sorted((first[1], second[1]))
    return ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


def feet_across(dx: int, dy: int) -> int:
    """Returns the length of so many squares across and down. Every second diagonal counts double."""
    return SIDE * (dx + dy // 2 if dx > dy else dy + dx // 2)


def gap(a: Space, b: Space) -> tuple[int, int]:
    """Returns the squares across and down between the nearest squares of two spaces."""
    (ax, ay, a_side), (bx, by, b_side) = a, b
    across = ax - bx - b_side + 1 if ax > bx else bx - ax - a_side + 1
    down = ay - by - b_side + 1 if ay > by else by - ay - a_side + 1
    return across if across > 0 else 0, down if down > 0 else 0


def distance(a: Space, b: Space) -> int:
    """Returns the feet between two spaces: 5 for neighbours, and 0 where they overlap."""
    return feet_across(*gap(a, b))


def within_feet(a: Space, b: Space, reach: int) -> bool:
    """Tells whether a reach spans two spaces. One of 10 feet takes in the second diagonal too."""
    dx, dy = gap(a, b)
    return feet_across(dx, dy) <= reach or (reach == 2 * SIDE and dx == dy == 2)


class Reach(NamedTuple):
    """How far something strikes, and for a reach weapon, the distance that is too near."""

    feet: int
    too_near: int = -1

    def spans(self, a: Space, b: Space) -> bool:
        """Tells whether it strikes from one space at the other."""
        return within_feet(a, b, self.feet) and not within_feet(a, b, self.too_near)


def weapon_reach(natural: int) -> Reach:
    """Returns the reach of a reach weapon in the hands of a creature with this natural reach."""
    return Reach(max(SIDE, 2 * natural), natural)


def heading(start: Space, goal: Space) -> Square:
    """Returns the one of the eight directions that leads most nearly from one space's centre to another's."""
    dx = 2 * (goal.x - start.x) + goal.side - start.side
    dy = 2 * (goal.y - start.y) + goal.side - start.side
    # 5/12 is the tangent of half of 45 degrees.
    return _sign(dx) if 12 * abs(dx) >= 5 * abs(dy) else 0, _sign(dy) if 12 * abs(dy) >= 5 * abs(dx) else 0


def away(pusher: Space, pushed: Space) -> Square:
    """Returns the direction that is straight back: off the side or the corner where two spaces meet."""
    (dx, dy), towards = gap(pusher, pushed), (_sign(pushed.x - pusher.x), _sign(pushed.y - pusher.y))
    if (dx and dy and dx != dy) or not (dx or dy):
        return heading(pusher, pushed)
    return towards[0] if dx else 0, towards[1] if dy else 0


def straight(start: Square, end: Square) -> tuple[Square, ...]:
    """Returns the squares of the straightest walk between two, with both of them."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)

    def part(whole: int, step: int) -> int:
        return _sign(whole) * ((2 * abs(whole) * step + steps) // (2 * steps))

    return tuple(dict.fromkeys((start[0] + part(dx, n), start[1] + part(dy, n)) for n in range(steps + 1)))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
