"""Which names in a house file are its own. That is settled once, as the file is installed."""

from collections.abc import Callable, Iterator

from rules.book.house.own_names import KeyPath, OwnNames, entries, tables_in
from rules.book.loading import EVERY_ROLL
from rules.book.merging import with_parents
from rules.book.shelf import SHELVED
from rules.book.shipped import Raw, as_list, rulesets, shipped_section
from rules.names import squash


def extended(written: Raw) -> str:
    """Returns the key of the ruleset that a house file extends, or an empty string."""
    extends = written.get("extends", "core" if written.get("add-on") is True else "")
    return next((key for key in rulesets() if squash(str(extends)) == squash(key)), "")


def parent_of(name: str) -> Raw:
    """Returns all that a house file which extends this ruleset can change."""
    raw = with_parents(name)
    return raw | {part: {key: {} for key in shipped_section(part)} | raw.get(part, {}) for part in SHELVED}


def has(parent: Raw, path: KeyPath, written: Raw) -> bool:
    """Tells whether a ruleset has something at a path of the file `written`, itself or by a shared table."""
    section, key, *inner = path
    if not inner:
        return key in tables_in(parent, section)
    part, name = inner if section != "modifiers" else ("modifiers", *inner)
    if section == "moves":
        return name in _inherited(parent, written, section, key, part, ())
    # What a shared table holds meets the modifiers of every move that takes it.
    holders = (*tables_in(parent, "moves").values(), *tables_in(parent, "checks").values())
    sets = tables_in(parent, "modifiers").values() if part == "modifiers" else ()
    return any(name in tables_in(each, part) for each in holders) or any(name in each for each in sets)


def _inherited(raw: Raw, written: Raw, section: str, key: str, part: str, seen: tuple[str, ...]) -> set[str]:
    entry = tables_in(raw, section).get(key, {})
    keys = entry | tables_in(written, section).get(key, {})
    names, check, uses = set(tables_in(entry, part)), keys.get("check"), keys.get("uses", [])
    if part == "modifiers":
        for name in (*as_list(uses), "assists", EVERY_ROLL):
            names.update(tables_in(raw, "modifiers", str(name)))
    if isinstance(check, str) and check not in seen:
        names |= _inherited(raw, written, "checks", check, part, (*seen, check))
    return names


def own_names(written: Raw, parent: Raw, is_shipped: Callable[[KeyPath], bool]) -> OwnNames:
    """Returns what a file made up: the entries that are not shipped, and the spellings `parent` lacks."""
    own = [path for path, _ in entries(written) if not is_shipped(path)]
    # A move's way on the map has the move's key, and one that is shipped later is for another move.
    ways = tables_in(parent, "map", "moves")
    moves = [path[1] for path in own if path[0] == "moves" and len(path) == 2]
    own += [("map", "moves", key) for key in moves if key not in ways]
    spellings: dict[str, dict[str, str]] = {}
    for section, key, spelling in _spellings(written, parent, set(own)):
        spellings.setdefault(section, {})[spelling] = key
    return OwnNames(tuple(own), spellings)


def _spellings(written: Raw, parent: Raw, own: set[KeyPath]) -> Iterator[tuple[str, str, str]]:
    """Yields the section, key and squashed spelling of each name that a house file gives, weakest first."""
    named = [(section, path, entry) for path, entry in entries(written) if (section := _typed_among(path))]
    taken = {section: _taken(parent, section) for section in {section for section, _, _ in named}}
    for rank in ("aliases", "name"):
        for section, path, entry in named:
            spellings = (squash(str(each)) for each in as_list(entry.get(rank, [])))
            yield from ((section, path[-1], each) for each in spellings if each not in taken[section])
    yield from ((section, path[-1], squash(path[-1])) for section, path, _ in named if path in own)


def _typed_among(path: KeyPath) -> str:
    """Returns the section whose names compete with this entry's, or an empty string if nobody types it."""
    if len(path) > 2:
        return "options" if "modifiers" in path else ""
    return {"skills": "stats", "checks": "", "modifiers": ""}.get(path[0], path[0])


def _taken(parent: Raw, section: str) -> set[str]:
    shipped = tables_in(parent, section)
    return {squash(name) for key, entry in shipped.items() for name in (key, entry.get("name", key))}
