"""A new house file may remove what shipped entries rest on, and may break them in no other way."""

import dataclasses
from typing import Any

from msgspec import Struct

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.house.dangling_references import mended, names_used, place, without_mention
from rules.book.house.layers import Laid
from rules.book.house.own_names import entries, tables_in
from rules.book.loading import SINGLE
from rules.book.shipped import Raw
from rules.book.validation.records import Missing


def strictly_mended(house: Laid, parent: Book) -> Book:
    """Returns the Book of a new file, or refuses it for any fault but the lack of what it removes."""
    [written] = house.written
    removed = _removed(written)

    def check(fault: Refusal) -> None:
        section, key = (*place(fault), "")[:2]
        if isinstance(fault, Missing) and fault.name in removed - names_used(house.written, section, key):
            return
        shipped = tables_in(house.raw, section).keys() - tables_in(written, section).keys()
        # A fault in a shared check or set is found in a move that takes it.
        shared = section == "moves" and ("checks" in written or "modifiers" in written)
        if key in shipped and not shared:
            raise Refusal(f"{fault} That entry rests on something that this file changes.")
        raise fault

    book = mended(house, parent, {}, check)
    for fault in book.mended:
        check(fault)
    return book


def without_removed(book: Book, written: Raw) -> Book:
    """Returns the book for the checks of a new file: nothing shipped in it names what that file removes."""
    if not (removed := _removed(written)):
        return book
    sections: dict[str, Any] = {}
    for section in ("abilities", "weapons", "kinds", "damage-shares", "conditions"):
        field = section.replace("-", "_")
        records = book.abilities.own if section == "abilities" else getattr(book, field)
        less = {
            key: _without_all(record, removed - names_used([written], section, key))
            for key, record in records.items()
        }
        sections[field] = {key: record for key, record in less.items() if record is not None}
    sections["abilities"] = book.abilities.with_own(sections["abilities"])
    return dataclasses.replace(book, **sections)


def _without_all(record: Struct | None, names: set[str]) -> Struct | None:
    for name in names:
        record = record and without_mention(record, name)
    return record


def _removed(written: Raw) -> set[str]:
    """Returns the key of each entry, modifier and refusal that a file sets to `false`."""
    kept = {path for path, _ in entries(written)}
    gone = (path for path, _ in entries(_false_as_table(written)) if path not in kept)
    keys = {path[-1] for path in gone if path[0] not in (*SINGLE, "mechanisms")}
    return keys | {f"{key}-ranks" for key in keys}


def _false_as_table(table: Raw) -> Raw:
    return {
        key: _false_as_table(value) if isinstance(value, dict) else {} if value is False else value
        for key, value in table.items()
        if key != "replace"
    }
