"""What a ruleset's TOML may say about a zone: a wall, a cloud, a patch of ground or an aura."""

from typing import Annotated, Literal

from rules.book.schema.battle_map import Feet
from rules.rule_kinds import NO_RULES, RuleList
from rules.state.grid import Terrain
from rules.values.amounts import Amount, Duration
from rules.values.records import NO_NAMES, Names, Schema, naming
from rules.values.sums import NOTHING, Sum

ZoneMoment = Literal[
    # On whoever is there as it is made.
    "appears",
    # On a mover: as it comes in, once for any move in it, for each square, or as it fails the `crossing`.
    "enters",
    "moves",
    "each-square",
    "fails",
    # On all inside: as its user's turn starts or ends, or as its user attacks.
    "round",
    "round-end",
    "attacks",
    # On a creature that starts or ends its turn inside.
    "turn",
    "turn-end",
]


class ZoneKeys(Schema, frozen=True):
    """Where a zone lies, what it makes of its squares, and when its power acts there."""

    # It is an aura, which its owner has without using it.
    always: bool = False
    # It surrounds a creature, and moves with it. A sheet's own distance wins.
    feet: Feet = 0
    # It may be given as squares, up to so many.
    squares: Sum = NOTHING
    # It lies along one side of the wall that the same power makes, out to so many feet.
    beside: Feet = 0
    # The feet that it moves away from its caster each round.
    drifts: Feet = 0
    # Without it, the spell's duration.
    lasts: Duration | None = None

    # It is a magic trap, known only to its caster's team until it is found or walked into.
    hidden: bool = False
    # A power that goes by one of these words takes its own area out of it. Those on the squares that go take
    # the fire damage of `burns`, and with that any fire which hurts them is enough.
    cleared_by: Names = NO_NAMES
    burns: Amount | None = None

    terrain: tuple[Terrain, ...] = ()
    # The move that whoever walks in it must succeed at. A row's `amount` is the feet that it then gets.
    crossing: Annotated[str, naming("moves")] = ""

    whom: Literal["everyone", "others", "allies", "team", "foes"] = "everyone"
    # What those inside have for as long as they are.
    conditions: Annotated[Names, naming("conditions")] = NO_NAMES
    rules: RuleList = NO_RULES
    # What its power gives lasts while its bearer is inside, and then so much longer: with `{}`, no longer.
    after: Duration | None = None

    acts: tuple[ZoneMoment, ...] = ()
    # The spell's form that acts on a mover, or `beside` a wall, where that is not the one that was cast.
    form: str = ""
