"""The shapes that the polymorph spells give. They are read only when one is taken."""

from functools import cache

from rules.book.schema.conversion import convert
from rules.book.shipped import CONTENT, read_toml
from rules.rule_kinds import NO_RULES, RuleList
from rules.values.records import NO_NAMES, Names, Schema


class Likeness(Schema, frozen=True):
    """What a spell gives for one sort of creature."""

    size: str
    # A type or a subtype. With a `creature` of the bestiary, it is that one alone.
    kind: str = ""
    creature: str = ""
    aliases: Names = NO_NAMES
    scores: dict[str, int] = {}
    natural: int = 0
    speeds: dict[str, int] = {}
    # Added to its spell's `special`, and the words that fill the braces there.
    special: str = ""
    words: dict[str, str] = {}
    rules: RuleList = NO_RULES


class Shapes(Schema, frozen=True):
    """One spell's shapes, and what it lets its bearer have of the creature's own."""

    level: int
    shapes: dict[str, Likeness]
    # The spell whose shapes it has too.
    includes: str = ""
    # The most of each speed, and the abilities by their keys.
    speeds: dict[str, int] = {}
    abilities: Names = NO_NAMES
    # The number that such an ability has, whatever the creature's own.
    numbers: dict[str, int] = {}
    # It has the creature's vulnerabilities, and resists so much of what that one resists or ignores.
    resists: int | None = None
    # Gear melds into the shape, and no spell can be cast in it unless it `speaks`.
    melds: bool = True
    speaks: bool = False
    # For a shape that the bestiary lacks.
    attack: str = ""
    reach: int | None = None
    special: str = ""
    rules: RuleList = NO_RULES


@cache
def shapes_by_spell() -> dict[str, Shapes]:
    raw = read_toml(CONTENT / "shapes.toml")
    return {key: convert(table, Shapes, key) for key, table in raw.items()}


def shapes_of(key: str) -> list[tuple[str, Likeness]]:
    """Returns a spell's own shapes by their words, and then those of the spell that it includes."""
    spell = shapes_by_spell()[key]
    return [*spell.shapes.items(), *(shapes_of(spell.includes) if spell.includes else ())]
