"""A book's items and qualities, and the words that they are typed by."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import TypeVar

from rules.book.schema.items import Goods
from rules.book.shelf import Shelf
from rules.book.shipped import Raw, as_list, shipped_section
from rules.names import squash

G = TypeVar("G", bound=Goods)


def name_words(name: str) -> list[str]:
    return re.findall(r"\+[0-9]+|[^\W_]+", re.sub("['’]", "", name.lower()))


def spellings_of(words: list[str]) -> tuple[str, str]:
    """Returns the words run together, and in any order. Neither tells a plural from a singular."""
    stems = [
        re.sub(r"(?:(?<=ch|sh)e|(?<=x)e)?s?$", "", squash(w), count=1)
        for w in words
        if w not in ("of", "the")
    ]
    return re.sub("(?<=x)e$|s$", "", squash("".join(words))), " ".join(sorted(stems))


def _index(entries: Mapping[str, Raw]) -> dict[str, str]:
    """Returns each key by its spellings. A key or a name outranks an alias."""
    aliases = [(alias, key) for key, entry in entries.items() for alias in as_list(entry.get("aliases", []))]
    names = [(name, key) for key, entry in entries.items() for name in (key, entry.get("name", key))]
    return {spelling: key for name, key in aliases + names for spelling in spellings_of(name_words(name))}


@cache
def _shipped_index(section: str) -> dict[str, str]:
    return _index(shipped_section(section))


class Catalog(Shelf[G]):
    """The items or the qualities."""

    @cached_property
    def _names(self) -> dict[str, str]:
        own = {
            key: {"name": found.name, "aliases": list(found.aliases)}
            for key in self.own
            if (found := self.get(key))
        }
        return _shipped_index(self.section) | _index(own) if own else _shipped_index(self.section)

    def named(self, words: list[str]) -> str:
        """Returns the key of the entry that these words name, or an empty string."""
        keys = (self._names.get(spelling, "") for spelling in spellings_of(words))
        return next((key for key in keys if key in self), "")
