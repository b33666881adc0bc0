"""What a ruleset's TOML may say under `[map]`. None of it counts for a creature that is not on a map."""

from collections.abc import Container
from typing import Annotated, Literal

from msgspec import Meta

from rules.values.records import NO_NAMES, Names, Schema

Feet = Annotated[int, Meta(ge=0, le=1000)]
Percent = Annotated[int, Meta(ge=0, le=1000)]
# The actor goes, with the turn's move actions or as part of the move; or the target is made to.
Way = Literal[
    "", "go", "walk", "step", "charge", "through", "into", "follow", "carry",
    "push", "drag", "slide", "pull", "reel", "swap", "past",
]  # fmt: skip
Distance = Literal["", "adjacent", "natural", "melee", "threat", "any"]


class OnMap(Schema, frozen=True):
    """What one move needs and does on a map."""

    way: Way = ""
    # Where its target must be. Unsaid, a melee move reaches as its weapon or the actor does.
    # With `threat` it is the target that must reach the actor. `objects` holds instead for an object.
    reach: Distance = ""
    objects: Distance = ""
    within: Feet = 0
    # Its target must be next to a foe that the actor has just attacked.
    beside: bool = False
    # How far it goes: so many feet, or else a share of the speed. The share may be less in heavy
    # armor, and in a turn that has no room for a full-round action.
    feet: Feet = 0
    speed: Percent = 100
    heavy_speed: Percent = 0
    short_speed: Percent = 0
    # The option that adds feet to that.
    further: str = ""
    straight: bool = False
    # Every step must lead further from the target.
    away: bool = False
    # Foes' spaces, and difficult terrain, are no obstacle to it.
    through_foes: bool = False
    leaps: bool = False
    # Who gets no attack of opportunity after a success or, if `sure`, after a failure too.
    spares: Literal["", "first-square", "target", "all"] = ""
    sure: bool = False
    # The outcome's amount is a number of further foes who get none.
    avoids: bool = False
    # After a failure the actor has gone the whole way, has stopped short of the target, or has not moved.
    fails: Literal["moves", "short", "stays"] = "moves"
    # It is no movement of the actor's own, and so leaves the 5-foot step.
    forced: bool = False
    # It rules out all other movement in the round.
    alone: bool = False
    # The actor steps into the square that its target left.
    follows: bool = False
    # What a success makes of the door that it is aimed at.
    door: Literal["", "open", "closed", "locked", "unlocked", "broken"] = ""
    # What holds instead with one of these options, or after an outcome of that name.
    options: dict[str, "OnMap"] = {}


NOWHERE = OnMap()


class MapRules(Schema, frozen=True):
    """How a book plays on a map."""

    # In feet, by size, for a sheet that gives none. With `sizes-win` a sheet cannot have more.
    space: dict[str, Feet] = {}
    reach: dict[str, Feet] = {}
    sizes_win: bool = False
    # The speed of a sheet that gives none.
    speed: Feet = 30
    # What a turn's second move action costs, in thirds of a turn.
    second_move: Annotated[int, Meta(ge=0, le=3)] = 1
    # A move action may be split around other actions.
    splits: bool = False
    # The share of its speed that a creature may go beside a full attack in melee.
    with_full_attack: Percent = 0
    flanking: bool = True
    # A mover provokes on leaving any threatened square, or only on leaving all that a foe threatens.
    provokes: Literal["square", "area"] = "square"
    # Conditions: each one's share of the speed; those that leave only a crawl; that make every square
    # difficult; that stop a mover on the spot; and that end when their source is out of reach.
    slowed: dict[str, Percent] = {}
    crawling: Names = NO_NAMES
    hampered: Names = NO_NAMES
    stopping: Names = NO_NAMES
    holding: Names = NO_NAMES
    # Conditions that turn an object, or the wall that it stands for, into difficult terrain.
    rubble: Names = NO_NAMES
    # Conditions that make a creature's squares difficult terrain.
    obstacles: Names = NO_NAMES
    # The move that alone crosses precarious squares. Without one they are open ground.
    precarious: str = ""
    # Feet of reach that an option adds, and a weapon's whole reach by its trait.
    longer: dict[str, Feet] = {}
    weapon_reach: dict[str, Feet] = {}
    # The area, or else the range, of an ability whose sheet gives none.
    areas: dict[str, str] = {}
    moves: dict[str, OnMap] = {}

    def of(self, move: str, options: Container[str] = ()) -> OnMap:
        """Returns what a move does on the map, when it is played with these options."""
        found = self.moves.get(move, NOWHERE)
        for key, instead in found.options.items():
            if key in options:
                return instead
        return found
