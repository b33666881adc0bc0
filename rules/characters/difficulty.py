"""How hard some foes are for a party, by the book's tables."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.book.book import Book
from rules.characters.experience import xp_for_cr

_HIGHEST_CR = 50


class Rating(NamedTuple):
    # The average party level, with what the party's size adds.
    level: int
    xp: int
    # The lowest CR whose experience covers the foes'.
    cr: int | str
    # Each difficulty from the easiest, with the most experience that it holds.
    budgets: dict[str, int]

    @property
    def name(self) -> str:
        """The easiest difficulty whose budget covers the foes, or an empty string if none does."""
        return next((name for name, budget in self.budgets.items() if self.xp <= budget), "")


def rate(book: Book, levels: Sequence[int], crs: Sequence[int | str]) -> Rating:
    """Rates foes of these CRs against characters of these levels."""
    sizes = sorted(
        (int(key), step.at(0)) for key, step in book.steps("party-size").items() if key.isdecimal()
    )
    more = next((more for size, more in reversed(sizes) if len(levels) >= size), 0)
    # The book rounds this to the nearest, and not down.
    level = (2 * sum(levels) + len(levels)) // (2 * len(levels)) + more
    # Below CR 1, each step is the next fraction.
    ladder: list[int | str] = [key for key in book.steps("xp-by-cr") if "/" in key]
    ladder.sort(key=lambda cr: xp_for_cr(book, cr))
    below = len(ladder)
    ladder += range(1, _HIGHEST_CR + 1)
    budgets = {
        name: xp_for_cr(book, ladder[min(max(0, below + level + over - 1), len(ladder) - 1)])
        for over, name in sorted(
            (step.at(0), name) for name, step in book.steps("encounter-difficulty").items()
        )
    }
    xp = sum(xp_for_cr(book, cr) for cr in crs)
    return Rating(level, xp, next((cr for cr in ladder if xp <= xp_for_cr(book, cr)), ladder[-1]), budgets)
