"""Stored house files, laid on a shipped ruleset."""

from typing import Any, NamedTuple

from rules.book.house.making_room import with_room
from rules.book.house.own_names import KeyPath, tables_in
from rules.book.house.stored_text import StoredFile
from rules.book.merging import Own, book_heading, merge, with_parents
from rules.book.shelf import CHARACTER_SECTIONS, SHELVED
from rules.book.shipped import Raw, shipped_ruleset, shipped_section


class Laid(NamedTuple):
    """A ruleset with its add-ons and house files, as one table."""

    raw: Raw
    # Each house file's tables.
    written: list[Raw]
    # For each section, the spellings that house files gave, which outrank those of shipped entries.
    claims: dict[str, dict[str, str]]


def laid(name: str, extras: tuple[str, ...], files: list[StoredFile]) -> Laid:
    """Returns a ruleset over its parents, with its add-ons and then the house files."""
    raw, written = with_parents(name, extras), [file.tables for file in files]
    claims: dict[str, dict[str, str]] = {}
    for number, file in enumerate(files, 1):
        own = next((file.own_beside[extra] for extra in extras if extra in file.own_beside), file.own)
        # A file lies on the whole of each shipped entry that it names, and the result replaces that entry.
        # A section for characters is taken whole, as a file may replace all of it.
        sections = CHARACTER_SECTIONS.keys() & tables_in(file.tables)
        named = [(part, key) for part in SHELVED.keys() - sections for key in tables_in(file.tables, part)]
        raw |= {part: merge(dict(shipped_section(part)), raw.get(part, {})) for part in sections}
        for part, key in named:
            whole = merge(shipped_section(part).get(key, {}), tables_in(raw, part).get(key, {}))
            raw[part] = raw.get(part, {}) | {key: whole}
        raw = with_room(raw, file.tables, own.paths, number)
        for path, word in file.struck:
            raw = _struck(raw, path, word)
        raw = merge(raw, _marked(file.tables, set(own.paths), number))
        for part, key in named:
            raw[part][key]["replace"] = True
        for part in sections:
            raw[part]["replace"] = True
        for section, spellings in own.spellings.items():
            claims.setdefault(section, {}).update(spellings)
    titles = [file.name for file in files]
    if written[0].get("add-on") is True or all(each.get("extends") != name for each in written):
        titles.insert(0, shipped_ruleset(name)["name"])
    return Laid(raw | book_heading(name, extras, titles, written), written, claims)


def _marked(table: Raw, own: set[KeyPath], number: int, path: KeyPath = ()) -> Raw:
    """Returns a file's table with its own modifiers and refusals marked, as shared tables bring in others."""
    items = {
        key: _marked(value, own, number, (*path, key)) if isinstance(value, dict) else value
        for key, value in table.items()
    }
    return Own(items, number) if len(path) > 2 and path in own else items


def _struck(value: Any, path: KeyPath, word: str) -> Any:
    """Returns a value with the word taken out of every list under this path."""
    if isinstance(value, dict):
        keys = value.keys() & path[:1] if path else value
        return value | {key: _struck(value[key], path[1:], word) for key in keys}
    if isinstance(value, list):
        return [_struck(each, path, word) for each in value if each != word]
    return value
