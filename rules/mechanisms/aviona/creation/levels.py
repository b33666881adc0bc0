"""Levels: the hit points that each brings, and how adventures earn them."""

from typing import NamedTuple

from rules.book.book import Book
from rules.dice import Dice
from rules.mechanisms.aviona.creation.tables import numbered
from rules.state.sheet import ABILITIES


class Level(NamedTuple):
    halves: int

    @property
    def whole(self) -> int:
        return self.halves // 2

    @property
    def has_half(self) -> bool:
        return self.halves % 2 == 1

    def hit_dice(self, book: Book) -> int:
        """Returns the Hit Dice of this level.

        A half-level brings its die at once only where the setting is on.
        """
        return self.whole + (self.has_half and "half-levels" in book.mechanisms)

    def __str__(self) -> str:
        return f"{self.whole}.5" if self.has_half else str(self.whole)


def in_place_of_con(book: Book) -> dict[str, str]:
    """Returns the attribute that gives hit points, for each creature type that has no Constitution."""
    steps = book.steps("vital-attribute")
    return {kind: part.name for kind, row in steps.items() for part in row.parts if part.name in ABILITIES}


class HitDie(NamedTuple):
    level: int
    face: int
    gain: int


def hit_dice(sides: int, levels: range, modifier: int, dice: Dice | None) -> list[HitDie]:
    """Returns each level's hit die. The first is full, and without dice the rest are average."""
    found = []
    for level in levels:
        if level == 1:
            face = sides
        elif dice:
            face = dice.roll(1, sides)[0]
        else:
            face = (sides + 1 + level % 2) // 2
        found.append(HitDie(level, face, max(1, face + modifier)))
    return found


def gained(book: Book, key: str, before: int, after: int) -> int:
    """Returns how far a running total by Hit Dice rises between two counts of them."""
    totals = numbered(book, key)
    was, now = (max((n for hd, n in totals.items() if hd <= at), default=0) for at in (before, after))
    return now - was
