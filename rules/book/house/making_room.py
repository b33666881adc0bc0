"""Shipped entries give way where a house file has made up one of the same name."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, get_args

from msgspec.structs import fields

from rules.book.house.own_names import KeyPath, tables_in, value_at
from rules.book.loading import SHARED_TABLES
from rules.book.merging import like
from rules.book.shipped import Raw
from rules.values.records import Schema
from rules.values.sums import Sum

# A sum reads all of these, and conditions, by their bare keys.
_READ_ALIKE = ("stats", "skills", "tables")
# The keys that name a stat or a table, and hold no sum.
_READING = ("by", "best", "fallback", "needs", "part-of", "stat", "tables", "show", "shows", "adds", "to")
# The keys that name a condition.
_GIVING = (
    *(
        "conditions",
        "condition",
        "give",
        "end",
        "gains",
        "gives",
        "assumes",
        "during",
        "counters",
        "automatic",
    ),
    *("implies", "replaces", "escalates", "becomes", "holds", "worsens", "sustains", "leaves", "paused-by"),
    *("dc-of", "crawling", "hampered", "stopping", "holding", "rubble", "obstacles"),
)


def with_room(raw: Raw, tables: Raw, own: Collection[KeyPath], number: int) -> Raw:
    """Returns the ruleset without its entries at the house file's `own` paths. It may change `raw`.

    A formula, a table or a shared check that others need is renamed instead, after the file's `number`.
    """
    moving: dict[str, dict[str, str]] = {}
    for section, key in (*(path for path in own if len(path) == 2), *_shared_removed(raw, tables)):
        for other in _READ_ALIKE if section in (*_READ_ALIKE, "conditions") else (section,):
            if not isinstance(raw.get(other), dict) or not isinstance(entry := raw[other].get(key), dict):
                continue
            if other in (*SHARED_TABLES, "tables") or (other == "stats" and "formula" in entry):
                moving.setdefault(other, {})[key] = f"{key}-beneath{number}"
            elif section != "conditions":
                del raw[other][key]
    for section, keys in moving.items():
        raw = _renamed(raw, section, keys)
    for path in own:
        holder = value_at(raw, path[:-1])
        if path and isinstance(holder, dict):
            holder.pop(path[-1], None)
    return raw


def _shared_removed(raw: Raw, tables: Raw) -> Iterator[KeyPath]:
    for section in SHARED_TABLES.keys() & tables_in(tables):
        table = tables[section]
        for key in tables_in(raw, section):
            if table.get(key) is False or (table.get("replace") is True and key not in table):
                yield section, key


def _renamed(raw: Raw, section: str, keys: dict[str, str]) -> Raw:
    """Returns the ruleset with some entries under new keys, by which all that used them still finds them."""
    result = with_new_references(raw, section, keys)
    for old, new in keys.items():
        entry = result[section].pop(old)
        result[section][new] = entry if section in SHARED_TABLES else {"name": old.replace("-", " ")} | entry
    return result


def with_new_references(raw: Raw, section: str, keys: dict[str, str]) -> Raw:
    """Returns the tables with each reference to one of these keys of a section changed to its new one."""
    olds = "|".join(map(re.escape, keys))
    word = re.compile(rf"(?<![a-z0-9])(?<![a-z0-9]-)(?<!option\.)(?:{olds})(?!-?[a-z0-9])")
    naming_keys = (
        {SHARED_TABLES[section]} if section in SHARED_TABLES else {*_READING, *_keys_of_sums(Schema)}
    )
    if section == "conditions":
        naming_keys.update(_GIVING)

    def changed(value: Any, naming: bool) -> Any:
        if isinstance(value, dict):
            tests_conditions = section == "conditions" and str(value.get("stat")).endswith("conditions")
            here = {*naming_keys, "is", "is-not"} if tests_conditions else naming_keys
            inner = {
                key: changed(each, (naming and key not in ("text", "name")) or key in here)
                for key, each in value.items()
            }
            if section not in SHARED_TABLES and isinstance(changes := inner.get("changes"), dict):
                inner["changes"] = {keys.get(key, key): each for key, each in changes.items()}
            return like(value, inner)
        if isinstance(value, list):
            return [changed(each, naming and isinstance(each, str)) for each in value]
        return word.sub(lambda old: keys[old[0]], value) if naming and isinstance(value, str) else value

    result: Raw = changed(raw, False)
    return result


@cache
def _keys_of_sums(record: type[Schema]) -> frozenset[str]:
    """Returns the keys that hold sums, in this record and in all that derive from it."""
    own = frozenset(field.encode_name for field in fields(record) if _holds_sums(field.type))
    return own.union(*map(_keys_of_sums, record.__subclasses__()))


def _holds_sums(kind: object) -> bool:
    return kind is Sum or any(map(_holds_sums, get_args(kind)))
