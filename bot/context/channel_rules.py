"""Which rules a channel plays, and their book."""

from collections.abc import Iterable
from functools import lru_cache

from bot.messages.request import Place
from bot.store import Store
from bot.store.servers import Config
from rules.book.book import Book
from rules.book.dc_table import Cells, with_dcs
from rules.offload import in_thread
from rules.rulesets import load
from rules.state.encounter import Encounter, Rules


def rules_in(store: Store, place: Place, encounter: Encounter, config: Config) -> Rules:
    return encounter.rules or (place.parent and store.encounter(place.parent).rules) or config.rules


def book_for(store: Store, server: str, rules: Rules, dcs: Cells = ()) -> Book:
    house = store.servers.house_text(server, rules.house) if rules.house else ""
    book = load(rules.name, rules.add_ons, rules.settings, house)
    return with_dcs(book, dcs) if dcs and book.names_its_dcs else book


def shipped_books(keys: Iterable[str], base: str = "") -> dict[str, Book]:
    """Returns books by the word that `!rules` takes: a name, or add-ons to `base`, as in `+fumbles`.

    The first time, they are built while other tables play.
    """
    keys = tuple(keys)
    _build_once(keys, base)
    return _books(keys, base)


@lru_cache(maxsize=256)
def _build_once(keys: tuple[str, ...], base: str) -> None:
    in_thread(_books, keys, base)


def _books(keys: tuple[str, ...], base: str) -> dict[str, Book]:
    return {key: load(base, tuple(key.split("+")[1:])) if key[0] == "+" else load(key) for key in keys}
