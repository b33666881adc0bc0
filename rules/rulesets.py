"""Loading a ruleset, ready to play."""

import rules.resolve.steps  # noqa: F401  (a book's outcomes can hold the steps that have been imported)
from grammar.caching import by_size
from rules.book.book import Book
from rules.book.house.dangling_references import mended
from rules.book.house.formats import house_files_in
from rules.book.house.layers import laid
from rules.book.house.removals import strictly_mended, without_removed
from rules.book.house.stored_text import StoredFile
from rules.book.loading import build
from rules.book.merging import book_heading, with_parents
from rules.book.validation.abilities import check_abilities
from rules.book.validation.characters import check_characters
from rules.book.validation.vocabulary import check_vocabulary
from rules.mechanisms.registry import TRAITS, check_needs, switched_on
from rules.offload import in_thread

_Settings = tuple[tuple[str, bool], ...]

CACHED_BYTES = 256 << 20
# `_built` shares the cache, as several channels may ask for a book while it is being built.
_cached = by_size(CACHED_BYTES)


def load(name: str, extras: tuple[str, ...] = (), settings: _Settings = (), house: str = "") -> Book:
    """Returns the shipped ruleset `name` with these add-ons and settings, under the text of a house file.

    That text is TOML, or what any release stored. `load_new` holds a new file to more.
    """
    return _loaded(name, extras, settings, house)[0]


@_cached
def _loaded(name: str, extras: tuple[str, ...], settings: _Settings, house: str) -> tuple[Book, int]:
    key = (name, extras, settings, house)
    return in_thread(_built, *key) if house else _built(*key)


@_cached
def _built(name: str, extras: tuple[str, ...], settings: _Settings, house: str) -> tuple[Book, int]:
    if house:
        layers = laid(name, extras, house_files_in(house, name))
        book = switched_on(mended(layers, load(name, extras), dict(settings)))
        # These grow with moves times modifiers, and would otherwise be built while other servers wait.
        _ = book.option_names, book.unasked
    else:
        # The tests validate the shipped books, which spares each start a third of its loading.
        raw = with_parents(name, extras) | book_heading(name, extras)
        plain = load(name) if extras or settings else None
        book = switched_on(build(raw, dict(settings), plain))
    return book, _bytes(book, house)


def _bytes(book: Book, house: str) -> int:
    """Estimates a book's memory. A move lists, and indexes, all that it takes from a shared check."""
    rows = sum(len(move.modifiers) + len(move.outcomes) + len(move.forbids) for move in book.moves.values())
    return 1_300_000 + 600 * rows + 25 * len(house)


def load_new(name: str, file: StoredFile) -> Book:
    """Returns the ruleset under a house file that is being installed, or refuses the file's first fault."""
    book = switched_on(strictly_mended(laid(name, (), [file]), load(name)))
    check_new(without_removed(book, file.tables), load(name))
    return book


def check_new(book: Book, parent: Book | None = None) -> None:
    """Refuses a book that uses a word on no list, or a mechanism without what that needs."""
    check_vocabulary(book, parent, TRAITS)
    check_needs(book)
    check_abilities(book, parent)
    check_characters(book)
