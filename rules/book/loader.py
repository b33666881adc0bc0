"""TOML to a Book: one parent, tables merge, arrays replace, and `false` removes."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal, TypeVar

import msgspec

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.moves import Modifier, Move
from rules.book.schema import (
    BonusType,
    Condition,
    DamageType,
    Entry,
    Names,
    Record,
    Setting,
    Skill,
    Stat,
    Table,
)
from rules.book.sums import Sum
from rules.book.validation import validate

Raw = dict[str, Any]
T = TypeVar("T")

DEFAULT = "epic-path"
_SYSTEMS = files("rules.book") / "systems"
_SECTIONS = (
    *("settings", "stats", "skills", "tables", "bonus-types", "damage-types"),
    *("conditions", "modifiers", "checks", "moves", "entries"),
)


class _Heading(Record, frozen=True):
    name: str
    extends: str = ""
    add_on: bool = False
    text: str = ""
    credit: str = ""
    tie_breaks: tuple[Literal["bonus", "dex", "roll"], ...] = ()
    mechanisms: dict[str, bool] = {}


@cache
def shipped() -> dict[str, Raw]:
    """Each folder's files as one table, by the folder's name."""
    systems: dict[str, Raw] = {}
    for folder in sorted(_SYSTEMS.iterdir(), key=lambda found: found.name):
        for file in sorted(folder.iterdir(), key=lambda found: found.name):
            written = tomllib.loads(file.read_text(encoding="utf-8"))
            system = systems.setdefault(folder.name, {})
            for key, value in written.items():
                system[key] = system.get(key, {}) | value if isinstance(value, dict) else value
    return systems


def rulesets() -> list[str]:
    return [key for key, system in shipped().items() if not system.get("add-on")]


def add_ons() -> list[str]:
    return [key for key, system in shipped().items() if system.get("add-on")]


@lru_cache(maxsize=64)
def load(
    name: str, extras: tuple[str, ...] = (), settings: tuple[tuple[str, bool], ...] = (), house: str = ""
) -> Book:
    """`house` is the text of a house file, which extends `name` and has the last word."""
    raw = _with_parents(name)
    title, credit = raw["name"], raw["credit"]
    for extra in extras:
        raw, credit = merge(raw, shipped()[extra]), f"{credit}; {shipped()[extra]['credit']}"
    if house:
        written = tomllib.loads(house)
        raw, title = merge(raw, written), written.get("name", "House rules")
    title = " + ".join([str(title), *(shipped()[extra]["name"] for extra in extras)])
    book = _build(raw | {"name": title, "credit": credit}, dict(settings))
    validate(book)
    return book


def _with_parents(name: str) -> Raw:
    raw = shipped()[name]
    return merge(_with_parents(raw["extends"]) if "extends" in raw else {}, raw)


def merge(parent: Raw, child: Raw) -> Raw:
    """A table that says `replace = true` starts afresh."""
    merged = {} if child.get("replace") is True else dict(parent)
    for key, value in child.items():
        if isinstance(value, dict):
            inherited = merged.get(key)
            merged[key] = merge(inherited if isinstance(inherited, dict) else {}, value)
        elif key != "replace":
            merged[key] = value
    return merged


def _custom(kind: type, value: object) -> object:
    if kind is Sum:
        return Sum(value)
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError("Expected a name in quotes, or a list of them")
    return Names(names)


def _convert(raw: object, kind: type[T], where: str) -> T:
    try:
        return msgspec.convert(raw, kind, dec_hook=_custom)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        cause = cause.replace("Object contains unknown field", "Unknown key").replace(
            "Object missing", "Missing"
        )
        raise Refusal(f"{(where + path.rstrip('`')).lstrip('.') or 'At the top'}: {cause}.") from None


def _tables(raw: object, where: str) -> dict[str, Raw]:
    entries = _convert(raw, Raw, where).items()
    return {key: _convert(entry, Raw, f"{where}.{key}") for key, entry in entries if entry is not False}


def _records(raw: object, kind: type[T], where: str) -> dict[str, T]:
    return {key: _convert(entry, kind, f"{where}.{key}") for key, entry in _tables(raw, where).items()}


def _expanded(move: Raw, sections: dict[str, dict[str, Raw]], where: str, seen: tuple[str, ...] = ()) -> Raw:
    """A move with the shared check that it names, and the sets of modifiers that it uses, filled in."""
    move = dict(move)
    check = _convert(move.pop("check", ""), str, f"{where}.check")
    if check in seen:
        raise Refusal(f"{where}.check: a cycle, {' -> '.join((*seen, check))}.")
    if check and check not in sections["checks"]:
        raise Refusal(
            f"{where}.check: there is no check `{check}`. There are: {', '.join(sections['checks'])}."
        )
    shared = (
        _expanded(sections["checks"][check], sections, f"checks.{check}", (*seen, check)) if check else {}
    )
    for name in _convert(move.pop("uses", []), Names, f"{where}.uses"):
        if name not in sections["modifiers"]:
            raise Refusal(f"{where}.uses: there is no set of modifiers `{name}`.")
        shared = merge(shared, {"modifiers": sections["modifiers"][name]})
    # The move's own modifiers lead, so that look-ups and autocomplete show them first.
    own = dict.fromkeys(_convert(move.get("modifiers", {}), Raw, f"{where}.modifiers"))
    merged = merge(shared, move)
    return merged | {"modifiers": own | merged.get("modifiers", {})}


def _move(key: str, raw: Raw, sections: dict[str, dict[str, Raw]]) -> Move:
    where = f"moves.{key}"
    raw = {"name": key.replace("-", " ").title(), "kin": key} | _expanded(raw, sections, where)
    written = raw.pop("modifiers")
    if raw.get("assists"):
        written |= sections["modifiers"].get("assists", {})
    move = _convert(raw | {"forbids": _tables(raw.get("forbids", {}), f"{where}.forbids")}, Move, where)
    skills = [part.name for part in move.roll.parts if part.name in sections["skills"]]
    return msgspec.structs.replace(
        move,
        skill=move.skill or next(iter(skills), ""),
        modifiers=_records(written, Modifier, f"{where}.modifiers"),
    )


def _skill_stats(skills: dict[str, Skill]) -> dict[str, Stat]:
    stats = {}
    for key, skill in skills.items():
        formula = _convert(
            f"{key}-ranks + {skill.ability}{(' - acp' if skill.armor_check else '')}", Sum, f"skills.{key}"
        )
        formula.parts += skill.plus.parts
        tags = Names(("skills", "checks", f"{skill.ability}-skills"))
        stats[key] = Stat(name=skill.name, aliases=skill.aliases, formula=formula, tags=tags)
        stats[f"{key}-ranks"] = Stat(
            name=f"{skill.name} ranks", aliases=Names(f"{alias} ranks" for alias in skill.aliases), least=0
        )
    return stats


def _build(raw: Raw, switched: dict[str, bool]) -> Book:
    heading = _convert({key: value for key, value in raw.items() if key not in _SECTIONS}, _Heading, "")
    sections = {section: _tables(raw.get(section, {}), section) for section in _SECTIONS}
    for section in ("conditions", "entries", "skills"):
        for key, entry in sections[section].items():
            sections[section][key] = {"name": key.replace("-", " ").capitalize()} | entry
    for name, modifiers in sections["modifiers"].items():
        _records(modifiers, Modifier, f"modifiers.{name}")
    settings = _records(sections["settings"], Setting, "settings")
    skills = _records(sections["skills"], Skill, "skills")
    mechanisms = heading.mechanisms | {
        key: switched.get(key, found.default) for key, found in settings.items()
    }
    return Book(
        name=heading.name,
        text=heading.text,
        credit=heading.credit,
        tie_breaks=heading.tie_breaks,
        mechanisms=tuple(key for key, on in mechanisms.items() if on),
        settings=settings,
        stats=_records(sections["stats"], Stat, "stats") | _skill_stats(skills),
        skills=skills,
        tables=_records(sections["tables"], Table, "tables"),
        bonus_types=_records(sections["bonus-types"], BonusType, "bonus-types"),
        damage_types=_records(sections["damage-types"], DamageType, "damage-types"),
        conditions=_records(sections["conditions"], Condition, "conditions"),
        moves={key: _move(key, move, sections) for key, move in sections["moves"].items()},
        entries=_records(sections["entries"], Entry, "entries"),
    )
