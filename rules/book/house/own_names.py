"""The entries of a house file, by their paths, and the record of those that are its own."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from rules.book.shipped import Raw

KeyPath = tuple[str, ...]


class OwnNames(Struct, frozen=True, forbid_unknown_fields=True):
    """What a house file made up. Every other entry in it changes a shipped one."""

    # Nothing that is shipped at one of these paths merges with the file's entry.
    paths: tuple[KeyPath, ...]
    # For each section, the key of an entry by each spelling that outranks those of shipped entries.
    spellings: dict[str, dict[str, str]]


def value_at(table: Any, path: KeyPath) -> Any:
    """Returns the value under these keys, or None."""
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def tables_in(table: object, *path: str) -> dict[str, Raw]:
    """Returns the tables that lie directly under this path. Anything else there is passed over."""
    table = value_at(table, path)
    return {k: v for k, v in table.items() if isinstance(v, dict)} if isinstance(table, dict) else {}


def entries(tables: Raw) -> Iterator[tuple[KeyPath, Raw]]:
    """Yields the path and the table of each entry, modifier and refusal in a file."""
    for section in tables_in(tables):
        for key, entry in tables_in(tables, section).items():
            yield (section, key), entry
            if section == "modifiers":
                yield from (((section, key, name), inner) for name, inner in tables_in(entry).items())
            elif section in ("moves", "checks"):
                for part in ("modifiers", "forbids"):
                    for name, inner in tables_in(entry, part).items():
                        yield (section, key, part, name), inner
