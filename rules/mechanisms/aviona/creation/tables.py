"""A ruleset's table as plain numbers. A house file may have removed or reshaped any of them."""

from grammar.errors import Refusal
from rules.book.book import Book


def figures(book: Book, key: str) -> dict[str, int]:
    steps = book.steps(key)
    found = {row: value.constant for row, value in steps.items() if value.constant is not None}
    if not found or len(found) < len(steps):
        raise Refusal(f"That needs a table `{key}` of plain numbers, which {book.name} lacks.")
    return found


def figure(book: Book, key: str, row: str) -> int:
    if row not in (found := figures(book, key)):
        raise Refusal(f"The table `{key}` has no row `{row}` in {book.name}.")
    return found[row]


def numbered(book: Book, key: str) -> dict[int, int]:
    try:
        return {int(row): value for row, value in figures(book, key).items()}
    except ValueError:
        raise Refusal(f"The rows of the table `{key}` must be numbers.") from None


def table_family(book: Book, prefix: str) -> list[str]:
    """Returns the members of a family of tables, as `weak` is of `synergy-`."""
    return [key.removeprefix(prefix) for key in book.tables if key.startswith(prefix)]


def title(book: Book, key: str, number: int) -> str:
    """Returns the highest title that the number reaches in a table, or an empty string."""
    reached = {least: name for name, least in figures(book, key).items() if least <= number}
    return reached[max(reached)] if reached else ""
