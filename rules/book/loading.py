"""Merged TOML, converted to a Book with its shared checks and modifiers filled in."""

from functools import partial
from typing import Any, Literal, TypeVar

import msgspec

from grammar.errors import Refusal
from rules.book.ability_options import AbilityOptions
from rules.book.ability_shelf import AbilityShelf
from rules.book.book import Book
from rules.book.catalog import Catalog
from rules.book.merging import merge
from rules.book.schema.abilities import Ability
from rules.book.schema.battle_map import MapRules
from rules.book.schema.conditions import Condition
from rules.book.schema.conversion import convert
from rules.book.schema.gear import CreatureKind, DamageShare, WeaponType
from rules.book.schema.moves import Modifier, Move
from rules.book.schema.records import (
    BonusType,
    Criticals,
    DamageType,
    Entry,
    ImmunityWord,
    Setting,
    Skill,
    Stat,
    StepTable,
)
from rules.book.shared_records import SharedRecords, fingerprint
from rules.book.shelf import CHARACTER_SECTIONS, SHELVED, CharacterShelf
from rules.book.shipped import Raw, as_list, with_name
from rules.book.spellbook import Spellbook
from rules.names import suggestion
from rules.state.sheet import skill_of_field
from rules.values.records import NO_NAMES, Names, Schema
from rules.values.sums import Sum

T = TypeVar("T")
# The record of each entry in a section, and the sections that are one record.
RECORDS: dict[str, Any] = {
    "settings": Setting,
    "stats": Stat,
    "skills": Skill,
    "tables": StepTable,
    "bonus-types": BonusType,
    "damage-types": DamageType,
    "immunities": ImmunityWord,
    "conditions": Condition,
    "modifiers": dict[str, Modifier],
    "checks": Move,
    "moves": Move,
    "entries": Entry,
    "weapons": WeaponType,
    "weapon-sizes": dict[str, str],
    "kinds": CreatureKind,
    "damage-shares": DamageShare,
    "abilities": Ability,
    **SHELVED,
}
_SHELVES: dict[str, Any] = {"spells": Spellbook, "items": Catalog, "qualities": Catalog}
SINGLE: dict[str, Any] = {"map": MapRules, "criticals": Criticals}
# The sections of shared tables, each with the key by which a move takes from it.
SHARED_TABLES = {"checks": "check", "modifiers": "uses"}
BORROWING = tuple(SHARED_TABLES.values())
# The set of modifiers that every move with a d20 takes.
EVERY_ROLL = "every-roll"


class Heading(Schema, frozen=True):
    """A ruleset, an add-on or a house file."""

    name: str
    extends: str = ""
    add_on: bool = False
    text: str = ""
    credit: str = ""
    tie_breaks: tuple[Literal["bonus", "dex", "roll"], ...] = ()
    mechanisms: dict[str, bool] = {}
    traits: dict[str, str] = {}
    tags: dict[str, str] = {}


# Modifiers by their key and their table as written.
_Known = dict[tuple[str, str], Modifier]


def _tables(raw: object, where: str) -> dict[str, Raw]:
    entries = convert(raw, Raw, where).items()
    return {key: convert(entry, Raw, f"{where}.{key}") for key, entry in entries if entry is not False}


def expanded(move: Raw, sections: dict[str, dict[str, Raw]], where: str, seen: tuple[str, ...] = ()) -> Raw:
    """Returns a move with its shared check and its sets of modifiers filled in."""
    move = dict(move)
    check = convert(move.pop("check", ""), str, f"{where}.check")
    if check in seen:
        raise Refusal(f"{where}.check: a cycle, {' -> '.join((*seen, check))}.")
    if check and check not in sections["checks"]:
        raise Refusal(
            f"{where}.check: there is no check `{check}`. There are: {', '.join(sections['checks'])}."
        )
    shared = expanded(sections["checks"][check], sections, f"checks.{check}", (*seen, check)) if check else {}
    for name in convert(move.pop("uses", []), Names, f"{where}.uses"):
        if name not in sections["modifiers"]:
            hint = suggestion(name, sections["modifiers"])
            raise Refusal(f"{where}.uses: there is no set of modifiers `{name}`.{hint}")
        shared = merge(shared, {"modifiers": sections["modifiers"][name]})
    # The move's own modifiers lead, so that look-ups and autocomplete show them first.
    own = dict.fromkeys(convert(move.get("modifiers", {}), Raw, f"{where}.modifiers"))
    merged = merge(shared, move)
    return merged | {"modifiers": own | merged.get("modifiers", {})}


def _modifiers(written: Raw, where: str, known: _Known) -> dict[str, Modifier]:
    """Returns a move's modifiers. Moves share one record, kept in `known`, for those written alike."""
    found = {}
    for key, entry in written.items():
        if entry is not False:
            if (alike := (key, repr(entry))) not in known:
                known[alike] = convert(convert(entry, Raw, f"{where}.{key}"), Modifier, f"{where}.{key}")
            found[key] = known[alike]
    return found


def _move(key: str, raw: Raw, sections: dict[str, dict[str, Raw]], known: _Known) -> Move:
    where = f"moves.{key}"
    raw = {"name": key.replace("-", " ").title(), "kin": key} | expanded(raw, sections, where)
    written = raw.pop("modifiers")
    if raw.get("assists"):
        written |= sections["modifiers"].get("assists", {})
    move = convert(
        raw | {"forbids": _tables(raw.get("forbids", {}), f"{where}.forbids")}, Move, where, BORROWING
    )
    if move.roll.die == 20:
        written |= {
            k: found for k, found in sections["modifiers"].get(EVERY_ROLL, {}).items() if k not in written
        }
    rolled = (skill_of_field(part.name) or part.name for part in move.roll.parts)
    skills = [name for name in rolled if name in sections["skills"]]
    return msgspec.structs.replace(
        move,
        skill=move.skill or next(iter(skills), ""),
        modifiers=_modifiers(written, f"{where}.modifiers", known),
    )


def _moves(
    sections: dict[str, dict[str, Raw]], abilities: AbilityShelf, shared: SharedRecords
) -> dict[str, Move]:
    options, known = AbilityOptions(abilities.own), _Known()
    giving = [(key, sections["abilities"][key]) for key, _, _ in options.options]
    sets = {name: fingerprint(table) for name, table in sections["modifiers"].items()}
    checks = {name: fingerprint(table) for name, table in sections["checks"].items()}
    common = fingerprint(
        sets.get(EVERY_ROLL), sets.get("assists"), [*sections["skills"]], giving, options.allowed
    )

    def borrowed(raw: Raw, depth: int = 0) -> list[bytes | None]:
        check = str(raw.get("check"))
        found = [sets.get(str(name)) for name in as_list(raw.get("uses", []))]
        if check in checks and depth < len(checks):
            found += checks[check], *borrowed(sections["checks"][check], depth + 1)
        return found

    def made(key: str, raw: Raw) -> Move:
        return options.added_to(key, _move(key, raw, sections, known))

    return {
        key: shared.get(partial(made, key, raw), common, borrowed(raw), key, raw)
        for key, raw in sections["moves"].items()
    }


def _with_bests(stats: dict[str, Stat]) -> dict[str, Stat]:
    """Where a stat's formula adds one of its `best`, the best of them takes that place in the formula."""
    for key, stat in list(stats.items()):
        if named := next((part.name for part in stat.formula.parts if part.name in stat.best), ""):
            either = "-or-".join(stat.best)
            name = " or ".join(stats[each].name or each if each in stats else each for each in stat.best)
            stats.setdefault(either, Stat(name=name, best=stat.best))
            stats[key] = msgspec.structs.replace(
                stat, best=NO_NAMES, formula=stat.formula.swapping(named, either)
            )
    return stats


def _skill_stats(skills: dict[str, Skill]) -> dict[str, Stat]:
    stats = {}
    for key, skill in skills.items():
        written = f"{key}-ranks + {skill.ability or 0}{' - acp' if skill.armor_check else ''}"
        formula = convert(written, Sum, f"skills.{key}")
        formula.parts += skill.plus.parts
        tags = Names(("skills", "checks", f"{skill.ability}-skills" if skill.ability else "skills"))
        stats[key] = Stat(name=skill.name, aliases=skill.aliases, formula=formula, tags=tags)
        stats[f"{key}-ranks"] = Stat(
            name=f"{skill.name} ranks", aliases=Names(f"{alias} ranks" for alias in skill.aliases), least=0
        )
    return stats


def build(raw: Raw, switched: dict[str, bool], parent: Book | None = None) -> Book:
    """Returns the Book for merged TOML and a channel's settings. `rules.rulesets.load` adds its hooks."""
    others = (*RECORDS, *SINGLE)
    heading = convert({key: value for key, value in raw.items() if key not in others}, Heading, "", others)
    sections = {
        section: _tables(raw.get(section, {}), section)
        for section in RECORDS
        if section not in CHARACTER_SECTIONS
    }
    for section in ("conditions", "entries", "skills", "weapons"):
        for key, entry in sections[section].items():
            sections[section][key] = with_name(key, entry)
    shared = SharedRecords(parent.records if parent else None)

    def records(where: str, kind: type[T], tables: dict[str, Raw] | None = None) -> dict[str, T]:
        return {
            key: shared.get(partial(convert, entry, kind, f"{where}.{key}"), where, entry)
            for key, entry in (sections[where] if tables is None else tables).items()
        }

    for name, modifiers in sections["modifiers"].items():
        records(f"modifiers.{name}", Modifier, _tables(modifiers, f"modifiers.{name}"))
    settings = records("settings", Setting)
    skills = records("skills", Skill)
    abilities = AbilityShelf(convert(raw.get("abilities", {}), Raw, "abilities"), shared)
    mechanisms = heading.mechanisms | {
        key: switched.get(key, found.default) for key, found in settings.items()
    }
    shelves: dict[str, Any] = {
        name.replace("-", "_"): _SHELVES.get(name, CharacterShelf)(
            name, convert(raw.get(name, {}), Raw, name)
        )
        for name in SHELVED
    }
    return Book(
        **shelves,
        name=heading.name,
        text=heading.text,
        credit=heading.credit,
        tie_breaks=heading.tie_breaks,
        mechanisms=tuple(key for key, on in mechanisms.items() if on),
        settings=settings,
        stats=_with_bests(records("stats", Stat))
        | shared.get(partial(_skill_stats, skills), "stats of skills", sections["skills"]),
        skills=skills,
        tables=records("tables", StepTable),
        bonus_types=records("bonus-types", BonusType),
        damage_types=records("damage-types", DamageType),
        immunities=records("immunities", ImmunityWord),
        conditions=records("conditions", Condition),
        moves=_moves(sections, abilities, shared),
        records=shared,
        abilities=abilities,
        entries=records("entries", Entry),
        own_traits=heading.traits,
        own_tags=heading.tags,
        weapons=records("weapons", WeaponType),
        weapon_sizes=records("weapon-sizes", dict[str, str]),
        kinds=records("kinds", CreatureKind),
        damage_shares=records("damage-shares", DamageShare),
        map=convert(raw.get("map", {}), MapRules, "map"),
        criticals=convert(raw.get("criticals", {}), Criticals, "criticals"),
    )
