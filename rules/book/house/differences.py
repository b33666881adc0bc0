"""What a house file changes of the ruleset beneath it, in a line for each entry."""

import json
from collections.abc import Iterator

from rules.book.book import Book
from rules.book.house.dangling_references import place
from rules.book.house.own_names import KeyPath, tables_in
from rules.book.house.parsing import parsed
from rules.book.house.stored_text import StoredFile
from rules.book.house.written_keys import written_place
from rules.book.loading import SHARED_TABLES, SINGLE, expanded
from rules.book.shipped import Raw
from rules.book.validation.cycles import Cycle
from rules.hints import Hint, hinted, with_hint_of
from rules.names import counted, listed

_NOUNS = {
    "entries": "look-up",
    "abilities": "ability",
    "classes": "class",
    "modifiers": "set of modifiers",
    "checks": "shared check",
}
_LINES, _KEYS, _VALUE_LENGTH = 25, 5, 40


def differences(written: Raw, parent: Raw, book: Book) -> list[str]:
    """Returns the lines for a file's tables, given its parent's and the Book that the two make."""
    lines = list(_lines(written, parent))
    if places := list(dict.fromkeys(".".join(place(fault)[:2]) for fault in book.mended)):
        lines.append(f"Shipped entries that lose what it takes away: {_some(places)}")
    more = [f"And {len(lines) - _LINES} more."] if len(lines) > _LINES else []
    return [*(with_hint_of(line, f"{line}.") for line in lines[:_LINES]), *more]


def _lines(written: Raw, parent: Raw) -> Iterator[str]:
    if (order := written.get("tie-breaks")) is not None and order != parent.get("tie-breaks"):
        yield f"Breaks ties in initiative by {listed(order or ['nothing'], 'and then')}"
    for section, table in tables_in(written).items():
        if section not in SINGLE:
            yield from _section_lines(section, table, parent)
        elif told := _changes(table, parent.get(section, {})):
            yield f"Changes `[{section}]`: {told}"


def _section_lines(section: str, table: Raw, parent: Raw) -> Iterator[str]:
    noun = _NOUNS.get(section, section.replace("-", " ").removesuffix("s"))
    for key, entry in table.items():
        known = parent.get(section, {}).get(key, False)
        if entry == known or (key == "replace" and entry is not True):
            continue
        if key == "replace":
            yield f"Removes every {noun} but its own"
        elif section == "mechanisms":
            yield f"Switches `{key}` {'on' if entry else 'off'}"
        elif entry is False:
            yield f"Removes the {noun} `{key}`"
        elif known is False:
            added = f"Adds the {noun} `{key}`"
            yield hinted(added, Hint.TYPE_THE_MOVE, key) if section == "moves" else added
        elif not isinstance(entry, dict) or entry.get("replace") is True:
            yield f"Replaces the {noun} `{key}`"
        elif told := _changes(entry, _whole(parent, section, key)):
            yield f"Changes the {noun} `{key}`: {told}"


def _whole(parent: Raw, section: str, key: str) -> Raw:
    """Returns an entry with all that it takes from shared tables."""
    entry: Raw = parent[section][key]
    if section not in ("moves", "checks"):
        return entry
    return entry | expanded(entry, {name: tables_in(parent, name) for name in SHARED_TABLES}, key)


def _changes(new: Raw, old: Raw) -> str:
    return _some(list(_leaves(new, old, ())))


def _leaves(new: Raw, old: Raw, path: KeyPath) -> Iterator[str]:
    for key, value in new.items():
        was, name = old.get(key), ".".join((*path, key))
        if isinstance(value, dict) and isinstance(was, dict):
            yield from _leaves(value, was, (*path, key))
        elif value is False and isinstance(was, dict):
            yield f"no `{name}`"
        elif value != was and _short(value):
            earlier = f" (was {_short(was)})" if _short(was) else ""
            yield f"`{name}` {_short(value)}{earlier}"
        elif value != was:
            yield f"new `{name}`"


def _short(value: object) -> str:
    """Returns a value as TOML writes it, or an empty string for a table, a long value or none."""
    text = json.dumps(value, ensure_ascii=False)
    unfit = value is None or "{" in text or "`" in text or len(text) > _VALUE_LENGTH
    return "" if unfit else f"`{text}`" if '"' in text else text


def _some(items: list[str]) -> str:
    more = [counted(len(items) - _KEYS, "other")] if len(items) > _KEYS else []
    return listed([*items[:_KEYS], *more], "and") if items else ""


def left_out(book: Book) -> list[str]:
    """Returns a line that names the shipped entries which cannot stand under a book's house files, if any."""
    # A circle is told at one of its links, which need not be the one that gave way.
    places = dict.fromkeys(place(fault)[:2] for fault in book.mended if not isinstance(fault, Cycle))
    gone = [
        f"`{section}.{key}`"
        for section, key in places
        if key not in getattr(book, section.replace("-", "_"), [key])
    ]
    return [f"Left out, as the house rules change what they rest on: {_some(gone)}."] if gone else []


def clashes(lower: StoredFile, upper: StoredFile) -> list[str]:
    """Returns the keys on which the upper of two house files overrules the lower, as the upper wrote them."""
    own = set(upper.own.paths)

    def within(one: Raw, other: Raw, path: KeyPath) -> Iterator[str]:
        for key in (key for key in other if key in one and one[key] != other[key]):
            # An entry that the upper file made up does not merge.
            merges = len(path) != 1 or (*path, key) not in own
            if isinstance(one[key], dict) and isinstance(other[key], dict) and merges:
                yield from within(one[key], other[key], (*path, key))
            else:
                yield ".".join((*path, key))

    if not (places := list(within(tables_in(lower.tables), tables_in(upper.tables), ()))):
        return []
    written = parsed(upper.text)
    return list(dict.fromkeys(written_place(place, written, upper.tables) for place in places))
