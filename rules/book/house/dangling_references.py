"""Removes from shipped entries their references to what a house file has taken away.

A file cannot answer for entries that are shipped after it, so each loses the part that names what is gone,
and one that still cannot stand is left out. A fault in an entry that the file gives is refused.
"""

import dataclasses
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.house.layers import Laid
from rules.book.house.own_names import KeyPath, entries, tables_in
from rules.book.loading import build
from rules.book.merging import merge
from rules.book.schema.records import StepTable
from rules.book.shipped import Raw
from rules.book.validation.cycles import Cycle
from rules.book.validation.records import Missing
from rules.book.validation.references import faults
from rules.values.records import Test
from rules.values.sums import Sum

_PROSE = (
    *("text", "name", "aliases", "does", "fails", "action", "ends", "notes", "ruling", "example", "label"),
    *("kind", "traits", "kin", "is", "is-not", "choice", "group", "target", "reach", "retry"),
)
# Stands for a part that cannot do without the name.
_GONE = object()
_MOST_LEFT_OUT = 200
_fields = cache(fields)


def mended(
    house: Laid, parent: Book, settings: dict[str, bool], check: Callable[[Refusal], None] = lambda _: None
) -> Book:
    """Returns the checked Book of a laid ruleset. `check` sees a fault before anything is left out for it."""
    raw, given = house.raw, {path for tables in house.written for path, _ in entries(tables)}
    left_out: dict[KeyPath, Refusal] = {}
    while True:
        try:
            book = _without_missing(build(raw, settings, parent), parent, house.written)
            return dataclasses.replace(book, claims=house.claims, mended=(*left_out.values(), *book.mended))
        except Refusal as fault:
            check(fault)
            path = next((p for p in _suspects(fault, raw) if p not in given and p not in left_out), None)
            if path is None or len(left_out) > _MOST_LEFT_OUT:
                # Where an entry that was left out turns out to be needed, its own fault is the cause.
                needed = fault.name if isinstance(fault, Missing) else ""
                raise next((why for p, why in left_out.items() if p[-1] == needed), fault) from None
            left_out[path] = fault
            removal: Any = False
            for key in reversed(path):
                removal = {key: removal}
            raw = merge(raw, removal)


def place(fault: Refusal) -> KeyPath:
    """Returns the keys that lead to a fault, which its message begins with."""
    return tuple(re.sub(r"\[[^\]]*\]", "", str(fault).partition(": ")[0]).split("."))


def _suspects(fault: Refusal, raw: Raw) -> Iterator[KeyPath]:
    """Yields the entries whose removal would end a fault, the smallest first."""
    where = place(fault)
    if where[0] == "moves" and len(where) >= 4 and where[2] in ("modifiers", "forbids"):
        yield where[:4]
    for key in fault.keys if isinstance(fault, Cycle) else where[1:2]:
        yield from ((section, key) for section in _sections(fault) if key in tables_in(raw, section))


def _sections(fault: Refusal) -> KeyPath:
    """Returns the sections that a fault may lie in. Stats and tables can form one circle."""
    section = place(fault)[0]
    return (section, "tables") if section == "stats" and isinstance(fault, Cycle) else (section,)


def _without_missing(book: Book, parent: Book, written: list[Raw]) -> Book:
    """Returns the book less each shipped mention that leads nowhere or in a circle, or raises a fault."""
    while found := list(faults(book, parent)):
        before = book
        for fault in found:
            for section, key, name in _mentions(fault, written):
                field = section.replace("-", "_")
                records = getattr(book, field, None)
                if isinstance(records, dict) and key in records:
                    less = without_mention(records[key], name)
                    if less is not None and less is not records[key]:
                        changed: dict[str, Any] = {field: records | {key: less}}
                        book = dataclasses.replace(book, **changed, mended=(*book.mended, fault))
        if book is before:
            raise found[0]
    return book


def _mentions(fault: Refusal, written: list[Raw]) -> list[tuple[str, str, str]]:
    """Returns the section and key of each entry that a fault could be cut from, with the name to cut."""
    links = []
    if isinstance(fault, Missing):
        links = [(fault.name, key) for key in place(fault)[1:2]]
    elif isinstance(fault, Cycle):
        given = {key for tables in written for each in _sections(fault) for key in tables_in(tables, each)}
        links = [(name, key) for name, key in pairwise(fault.keys) if name in given]
    mentions = [(section, key, name) for name, key in links for section in _sections(fault)]
    return [
        (section, key, name)
        for section, key, name in mentions
        if name not in names_used(written, section, key)
    ]


def names_used(written: list[Raw], section: str, key: str) -> set[str]:
    """Returns the names that house files use in an entry, or in the shared tables that it may take."""
    parts: list[object] = []
    for tables in written:
        parts.append(tables_in(tables, section).get(key))
        if section == "moves":
            parts += tables.get("checks"), tables.get("modifiers")
        elif section == "stats":
            parts.append(tables_in(tables, "skills").get(key))
    return set(_words(parts))


def _words(value: object, keyed: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if keyed and inner is not False:
                yield key
            if key not in _PROSE:
                yield from _words(inner, keyed or key in ("changes", "on", "grants"))
    elif isinstance(value, list):
        for inner in value:
            yield from _words(inner)
    elif isinstance(value, str):
        yield value
        yield from re.findall(r"[a-z][a-z0-9]*(?:-[a-z][a-z0-9]*)*", value.lower())


def without_mention(record: Struct, name: str) -> Any:
    """Returns a record less what mentions the name: itself if nothing does, or None if it cannot stand."""
    less = _less(record, name)
    return None if less is _GONE else less


def _less(value: Any, name: str) -> Any:
    """Returns a value without what mentions the name: itself if nothing does, or _GONE if nothing is left."""
    if isinstance(value, Sum):
        return value.without(name)
    if isinstance(value, Test):
        return _GONE if value.stat.rpartition(".")[2] == name else value
    if isinstance(value, StepTable) and value.by == name:
        # Every creature has a size, and none reaches a step.
        return replace(value, by="size", steps={})
    if isinstance(value, Struct):
        return _record_less(value, name)
    if isinstance(value, dict):
        kept = {k: _less(v, name) for k, v in value.items() if k != name or not isinstance(v, Sum)}
        same = len(kept) == len(value) and all(kept[k] is v for k, v in value.items())
        return value if same else {k: v for k, v in kept.items() if v is not _GONE}
    if isinstance(value, tuple):
        left = [_less(each, name) for each in value]
        same = all(new is old for new, old in zip(left, value, strict=True))
        return value if same else type(value)(each for each in left if each is not _GONE)
    return _GONE if value == name else value


def _record_less(record: Struct, name: str) -> Any:
    changes = {}
    for field in _fields(type(record)):
        old = getattr(record, field.name)
        if field.encode_name in _PROSE or (new := _less(old, name)) is old:
            continue
        if new is _GONE and (field.default is NODEFAULT or isinstance(old, Test)):
            return _GONE
        # A default may be the very name that is gone.
        changes[field.name] = new if new is not _GONE else field.default if field.default != name else ""
    return replace(record, **changes) if changes else record
