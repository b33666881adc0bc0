"""What is stored of the battle map, and of where on it a play is aimed."""

from typing import Literal

from rules.state.base import State

# Its column and row, from 0 at the top left.
Square = tuple[int, int]
LARGEST_MAP = 52
OPEN, WALL, DIFFICULT, UNDERGROWTH, PRECARIOUS = ".", "#", "~", "%", "^"
MOST_SURFACES, MOST_DOORS = 40, 200
# What a zone makes of its squares. `thick` slows fliers too, and they pass over what is `underfoot`.
Terrain = Literal[
    "solid", "difficult", "thick", "underfoot", "obscures", "covers", "dense", "stops-shots", "seals"
]
DoorState = Literal["open", "closed", "locked", "broken"]


class Trail(State, frozen=True):
    """The squares that a combatant last went through, from the one that it left."""

    mover: int
    squares: tuple[Square, ...]
    # Who forced it to move.
    pusher: int | None = None


class Surface(State, frozen=True):
    """A rectangle of precarious squares, with the options of the check that crosses it."""

    corners: tuple[Square, Square]
    options: dict[str, int | str] = {}

    def holds(self, square: Square) -> bool:
        return all(min(a, b) <= at <= max(a, b) for at, a, b in zip(square, *self.corners, strict=True))


class Patch(State, frozen=True):
    """Where a zone lies. One that surrounds a creature, or is on no map, has no squares."""

    squares: tuple[Square, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    # Which of its power's zones it is.
    number: int = 0
    # For a cloud that drifts: the intersection where it began, its direction, and the feet that it has gone.
    origin: Square | None = None
    heading: Square | None = None
    drifted: int = 0
    # The one team that knows where it lies, until it is found.
    known_to: str = ""


class Door(State, frozen=True):
    """A door, which fills its square as a wall does while it is shut."""

    square: Square
    state: DoorState = "closed"
    # Options for the checks that pick its lock or break it, such as `iron`.
    words: tuple[str, ...] = ()

    @property
    def shut(self) -> bool:
        return self.state in ("closed", "locked")


class Grid(State, frozen=True):
    """The battle map. Where a creature stands is kept with that combatant."""

    # A string for each row, of OPEN, WALL, DIFFICULT, UNDERGROWTH and PRECARIOUS.
    terrain: tuple[str, ...]
    # The last move or the last area, whichever came later.
    trail: Trail | None = None
    area: tuple[Square, ...] = ()
    # Of those that hold a precarious square, the last counts.
    surfaces: tuple[Surface, ...] = ()
    doors: tuple[Door, ...] = ()
    # A fight has ended and nobody has moved since, so the squares no longer say who is near whom.
    idle: bool = False
    # The key of a picture that the host keeps.
    background: str = ""

    def surface_at(self, square: Square) -> Surface | None:
        x, y = square
        if self.terrain[y : y + 1] and self.terrain[y][x : x + 1] == PRECARIOUS:
            return next((surface for surface in reversed(self.surfaces) if surface.holds(square)), None)
        return None

    @property
    def columns(self) -> int:
        return len(self.terrain[0])

    @property
    def rows(self) -> int:
        return len(self.terrain)


class Aim(State, frozen=True):
    """What a play says about the map."""

    # The squares that someone is to move through. The last is where it ends.
    way: tuple[Square, ...] = ()
    # An area is centred on the top-left corner of `at`, or points `toward` a square.
    at: Square | None = None
    toward: Square | None = None
    # What the map would supply, and is overruled.
    without: tuple[Literal["flanking", "cover"], ...] = ()
    # For an answer to movement: the square that its target was leaving.
    leaving: Square | None = None
    # For a further creature in the way of a push: the feet that those behind it can still go.
    feet: int = 0
    # Once its area has been worked out: the squares, and the intersection that cover is judged from.
    area: tuple[Square, ...] = ()
    origin: Square | None = None
    # The intersection that it spreads from, and the squares that were typed for a wall or a patch of ground.
    centre: Square | None = None
    drawn: tuple[Square, ...] = ()


NO_AIM = Aim()
