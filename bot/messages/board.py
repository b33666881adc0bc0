"""The battle map as one audience may see it, with nothing left to look up."""

from typing import Literal

from msgspec import Struct

from rules.state.grid import DoorState, Square

Posture = Literal["standing", "prone", "down"]


class Token(Struct, frozen=True):
    """One creature. Its square is the top left of its space."""

    label: str
    square: Square
    side: int = 1
    # 0 is the party and 1 the monsters. Each team has its own shape and colour.
    team: int = 0
    state: Posture = "standing"
    # It is this creature's turn.
    up: bool = False
    trap: bool = False
    # One of the words that tell a hidden monster's wounds.
    health: str = "unhurt"
    portrait: str = ""


class Shading(Struct, frozen=True):
    """A wall, a cloud, a patch of ground or an aura."""

    name: str
    squares: frozenset[Square]
    look: Literal["solid", "filled", "outlined"] = "filled"


class Board(Struct, frozen=True):
    """A part of the map, or all of it. Squares are counted from the top left of that part."""

    # The names of its columns and of its rows.
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    walls: frozenset[Square] = frozenset()
    difficult: frozenset[Square] = frozenset()
    tokens: tuple[Token, ...] = ()
    # The last move, by the top-left squares of a space with sides of `trail_side`, or else the last area.
    trail: tuple[Square, ...] = ()
    trail_side: int = 1
    area: frozenset[Square] = frozenset()
    # The picture in words, for those who cannot see it.
    alt: str = ""
    precarious: frozenset[Square] = frozenset()
    zones: tuple[Shading, ...] = ()
    doors: tuple[tuple[Square, DoorState], ...] = ()
    # The key of the whole map's background, and this part's left, top, right and bottom as shares of it.
    background: str = ""
    window: tuple[float, float, float, float] = (0, 0, 1, 1)
    # The bytes of the background and the portraits, by key.
    pictures: tuple[tuple[str, bytes], ...] = ()
