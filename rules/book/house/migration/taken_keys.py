"""Stats and conditions that a house file of format 1 could make up, and that the engine now reads.

Each moves to another key, in the file and on each creature. It is typed and shown as it was.
"""

from typing import Any

from rules.book.house.making_room import with_new_references
from rules.book.house.own_names import tables_in
from rules.book.shipped import Raw, as_list

_TAKEN = (
    *("built", "race", "choices", "class-skills", "class-levels", "proficient", "xp", "companion", "ranks"),
    *("bonus-hp", "bonus-ranks", "base-fort", "base-ref", "base-will", "death-margin"),
    *("gear", "gp", "equipped", "in-totals", "max-dex", "armor-training", "load"),
    *("find-dc", "disable-dc", "trigger", "reset", "area", "rounds", "delay"),
)
_MOVED = {key: f"house-{key}" for key in _TAKEN}
# As a word, it was shipped with an add-on, and means what it did.
_LOAD = "load"
MOVED_CONDITIONS = {
    key: f"house-{key}"
    for key in ("summoned", "mounted", "inert", "constrained", "at-work", "aura-off", "averting", "cared-for")
}
_SECTIONS = {"stats": _MOVED, "skills": _MOVED, "conditions": MOVED_CONDITIONS}


def with_moved_entries(written: Raw) -> Raw:
    """Returns a file with each such entry under its new key."""
    for section, keys in _SECTIONS.items():
        for key, entry in tables_in(written, section).items():
            if key in keys and not (key == _LOAD and ("words" in entry or entry.get("kind") == "word")):
                aliases = [*as_list(entry.get("aliases", [])), key]
                name = key.replace("-", " ")
                name = name if section == "stats" else name.capitalize()
                moved = {"name": name} | entry | {"aliases": aliases}
                others = {other: each for other, each in written[section].items() if other != key}
                written = written | {section: others | {keys[key]: moved}}
    return written


def with_moved_references(tables: Raw) -> Raw:
    """Returns a file whose entries have moved, with all that names them using the new keys."""
    for section, keys in _SECTIONS.items():
        if moved := {old: new for old, new in keys.items() if new in tables_in(tables, section)}:
            ranks = {f"{old}-ranks": f"{new}-ranks" for old, new in moved.items()}
            tables = with_new_references(tables, section, moved | ranks)
    return tables


def with_moved_stats(stats: dict[str, Any]) -> dict[str, Any]:
    """Returns what an earlier release stored by stat, under today's keys."""
    moved = _MOVED | {f"{old}-ranks": f"{new}-ranks" for old, new in _MOVED.items()}
    if isinstance(stats.get(_LOAD), str):
        del moved[_LOAD]
    return {moved.get(key, key): value for key, value in stats.items()}
