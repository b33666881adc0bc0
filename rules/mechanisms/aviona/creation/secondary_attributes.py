"""The secondary attributes: Comeliness, and Social Class with the wealth that comes of it."""

from typing import NamedTuple

from grammar.errors import Refusal
from rules.book.book import Book
from rules.dice import Dice
from rules.mechanisms.aviona.creation.attributes import modifier
from rules.mechanisms.aviona.creation.tables import figure, figures, table_family, title
from rules.names import listed, slug

_KINGDOM = "social-class-in-"
_ANY_RACE = "any race"
_NO_RANK = "no rank"


def kingdoms(book: Book) -> list[str]:
    """Returns the kingdoms, with the default first."""
    return table_family(book, _KINGDOM)


def kingdom_table(kingdom: str) -> str:
    return _KINGDOM + kingdom


def races(book: Book) -> list[str]:
    tables = [
        key for key in ("comeliness-by-race", *map(kingdom_table, kingdoms(book))) if key in book.tables
    ]
    return sorted({race for key in tables for race in figures(book, key)} - {_ANY_RACE})


def people(race: str) -> str:
    """Returns the people that a race belongs to. A hill dwarf is a dwarf, but a half-orc is no orc."""
    return race.split()[-1]


def racial_modifier(book: Book, key: str, race: str) -> int:
    rows = figures(book, key)
    for row in (race, people(race), _ANY_RACE):
        if row in rows:
            return rows[row]
    kinds = {row: value for row, value in rows.items() if people(row) == race}
    if len(set(kinds.values())) == 1:
        return next(iter(kinds.values()))
    if kinds:
        raise Refusal(f"Which {race}: {listed(f'`{kind}`' for kind in kinds)}?")
    raise Refusal(f"{book.label(key)} has no figure for a {race}. Give your own in its place, as `+1`.")


def civilian_status(book: Book, social_class: int) -> str:
    lowest = min(figures(book, "civilian-status").values())
    return title(book, "civilian-status", max(social_class, lowest))


def military_rank(book: Book, social_class: int) -> str:
    rank = title(book, "military-rank", social_class)
    return "" if rank == _NO_RANK else rank


class Wealth(NamedTuple):
    """A roll for starting gold."""

    face: int
    modifier: int
    per_point: int

    @property
    def rolled(self) -> int:
        """What the formula comes to, which may be below 0."""
        return (self.face + self.modifier) * self.per_point

    @property
    def gold(self) -> int:
        return max(0, self.rolled)


def starting_wealth(book: Book, social_class: int, dice: Dice) -> Wealth:
    """Rolls the gold that a character of this Social Class begins with."""
    return Wealth(dice.roll(1, 20)[0], modifier(social_class), figure(book, "starting-wealth", "gp a point"))


def starting_class(book: Book, kingdom: str, score: int) -> int:
    """Returns the Social Class, held to the highest that the kingdom lets a character begin with."""
    caps = figures(book, "social-class-cap") if "social-class-cap" in book.tables else {}
    return min([score, *(most for name, most in caps.items() if slug(name) == kingdom)])
