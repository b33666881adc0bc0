"""Keys of a new house file that could have no effect where they stand. Each is refused with the reason."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.house.own_names import KeyPath, tables_in, value_at
from rules.book.loading import EVERY_ROLL, SHARED_TABLES, SINGLE, expanded
from rules.book.merging import merge
from rules.book.schema.abilities import Ability, Power
from rules.book.schema.actions import OutcomeNumber, Steps
from rules.book.schema.battle_map import OnMap
from rules.book.schema.conditions import Condition
from rules.book.schema.gear import WeaponType
from rules.book.schema.moves import Modifier, Move, Value
from rules.book.schema.records import BonusType, Stat, StepTable
from rules.book.shipped import Raw, as_list
from rules.names import listed
from rules.rule_kinds import RuleList
from rules.rule_kinds.hindrances import Bars
from rules.values.amounts import Amount

# For each record: keys, and the keys of which it must have one for those to count.
_NEEDS: dict[type, dict[str, str]] = {
    Stat: {"needs": "formula", "against": "in-place-of", "in-place-of": "against"},
    StepTable: {"otherwise": "by"},
    Condition: {"type": "changes on grants", "worsens": "escalates"},
    Move: {"naturals take10 take20 at-least fallback tags penalties unopposed": "roll"},
    OutcomeNumber: {"every": "step"},
    Modifier: {"by-hands no-damage-on": "damage", "type": "roll dc damage"},
    WeaponType: {"increments": "range"},
    Amount: {"most": "times", "most-plus": "plus"},
    Bars: {"allows": "settings"},
    Power: {"attack-bonus": "attack", "target-cap": "most-targets"},
    Ability: {"opens": "on", "option-for initials": "option"},
    OnMap: {"feet speed heavy-speed short-speed further straight away leaps through-foes": "way"},
}
# For each record: a key, and the keys that do not count beside it.
_RULES_OUT: dict[type, dict[str, str]] = {
    BonusType: {"counts-as": "stacks"},
    Move: {"unopposed": "against at-least difficulty"},
    Condition: {"when": "escalates holds leaves once source-only sustains upkeep when-hurt"},
}
# The same for each step, by its name.
_STEP_NEEDS = {
    "damage": {"to type nonlethal": "dice plus written weapon"},
    "give": {
        "stage": "conditions written",
        "lasts": "conditions written rules marks repeats",
        "until": "lasts",
        "tries": "saves-again",
    },
    "dispel": {"save-bonus": "check"},
}
_WORKED_OUT = ("formula", "best", "fallback")
_FROM_THE_SHEET_ALONE = ("hp", "ff", "speed", "fly-speed", "space", "concentration", "durability")


def check_keys(book: Book, written: Raw, parent: Raw) -> None:
    """Refuses the first key that the file has `written` and that the book could not act on."""
    for where, reason in idle_keys(book, written, parent):
        raise Refusal(f"{where}: It would have no effect, as {reason}.")


def idle_keys(book: Book, written: Raw, parent: Raw) -> Iterator[tuple[str, str]]:
    """Yields the place of each key that has no effect, with the reason."""
    for section, table in tables_in(written).items():
        if section in SHARED_TABLES:
            yield from _unshared(book, section, tables_in(written, section), parent, merge(parent, written))
        elif section in SINGLE:
            yield from _within(getattr(book, section), table, section)
        elif section == "spells" and table.get("replace"):
            yield "spells.replace", "the shipped spells stay. Remove one with `NAME = false`"
        else:
            yield from _within(getattr(book, section.replace("-", "_"), None), table, section)


def _within(made: Any, written: Any, where: str) -> Iterator[tuple[str, str]]:
    """Goes through what was written beside the records that were made of it."""
    if isinstance(made, RuleList | Steps) and isinstance(written, dict):
        for name, rules in written.items():
            own = tuple(rule for rule in made if rule.__struct_config__.tag == name)
            yield from _within(
                own if isinstance(rules, list) else next(iter(own), None), rules, f"{where}.{name}"
            )
    elif isinstance(written, list) and isinstance(made, tuple):
        for at, (record, row) in enumerate(zip(made, written, strict=False)):
            yield from _within(record, row, f"{where}[{at}]")
    elif isinstance(written, dict) and isinstance(made, Struct | Mapping):
        for key, value in written.items():
            if isinstance(made, Mapping):
                yield from _within(made.get(key), value, f"{where}.{key}")
                continue
            if _says(made, key) and (reason := _why_idle(made, key, where.rpartition(".")[2])):
                yield f"{where}.{key}", reason
            yield from _within(getattr(made, key.replace("-", "_"), None), value, f"{where}.{key}")


def _says(record: Struct, key: str) -> bool:
    """Tells whether the record has a value for the key other than its default."""
    name, fields, defaults = key.replace("-", "_"), record.__struct_fields__, record.__struct_defaults__
    default = dict(zip(reversed(fields), reversed(defaults), strict=False)).get(name)
    return bool(value := getattr(record, name, None)) and value != default


def _why_idle(record: Struct, key: str, name: str) -> str:
    needs = {keys: needed for kind in type(record).__mro__ for keys, needed in _NEEDS.get(kind, {}).items()}
    for keys, needed in (needs | _STEP_NEEDS.get(str(record.__struct_config__.tag), {})).items():
        if key in keys.split() and not any(_says(record, other) for other in needed.split()):
            return f"it needs {listed(f'`{other}`' for other in needed.split())} beside it"
    for other, keys in _RULES_OUT.get(type(record), {}).items():
        clashing = [other] if key in keys.split() else keys.split() if key == other else []
        if found := next((each for each in clashing if _says(record, each)), ""):
            return f"`{key}` and `{found}` do not go together. Take one out"
    return _why_not_here(record, key, name)


def _why_not_here(record: Struct, key: str, name: str) -> str:
    match record:
        case Stat(best=best, formula=formula) if key in ("best", "formula") and best and formula:
            adds = listed((f"`{part.name}`" for part in formula.parts if part.name), "and")
            return (
                f"the best stands in for one of them in the formula, which adds only {adds or 'numbers'}. "
                f"Write a `formula` that adds `{best[0]}`"
            )
        case Stat(kind=kind) if key in _WORKED_OUT:
            number = kind in ("number", "cr") or (kind, key) == ("dr", "formula")
            if not number or name in _FROM_THE_SHEET_ALONE:
                return f"`{name}` is read from the sheet alone, and is never worked out"
        case Stat(kind=kind) if key == "words" and kind not in ("word", "list"):
            return 'it needs `kind = "word"` or "list" beside it'
        case Value(kind=kind) if key in ("free", "every") and kind != "number":
            return "only a number is counted"
        case Condition(when=when, changes=changes) if key in ("when", "changes") and when and "hp" in changes:
            return "a condition that follows from a test cannot change `hp`"
        case Move(target="none", outcomes=rows):
            aimed = key == "outcomes" and any(row.gives("target") or row.ends("target") for row in rows)
            if aimed or key in ("max-larger", "min-larger", "automatic", "against-highest"):
                return 'the move has no target. Give it `target = "required"`'
    return ""


def _unshared(
    book: Book, section: str, tables: dict[str, Raw], parent: Raw, raw: Raw
) -> Iterator[tuple[str, str]]:
    """Yields the keys of shared checks, or of sets of modifiers, that reach no move."""
    shared = {name: tables_in(raw, name) for name in SHARED_TABLES}
    moves = {key: move for key, move in tables_in(raw, "moves").items() if key in book.moves}
    whole = {key: expanded(move, shared, key) for key, move in moves.items()}
    for name, table in tables.items():
        if section == "modifiers" and name in (EVERY_ROLL, "assists"):
            continue
        where = f"{section}.{name}"
        takers = [key for key in moves if _takes(moves[key], section, name, shared)]
        if not takers:
            yield where, f'no move says `{SHARED_TABLES[section]} = "{name}"`'
            continue
        own = table if section == "checks" else {"modifiers": table}
        for path, value in _leaves(own):
            place = (section, name, *path[section == "modifiers" :])
            if value_at(parent, place) != value and all(
                value_at(whole[key], path) != value for key in takers
            ):
                yield ".".join(place), f"every move that takes it has its own. Change `moves.{takers[0]}`"
        made = (book.moves[key] if section == "checks" else book.moves[key].modifiers for key in takers)
        faults = [dict(_within(each, table, where)) for each in made]
        yield from (fault for fault in faults[0].items() if all(fault[0] in each for each in faults))


def _takes(move: Raw, section: str, name: str, shared: dict[str, dict[str, Raw]]) -> bool:
    check, uses = move.get("check"), move.get("uses", [])
    if name == check if section == "checks" else name in as_list(uses):
        return True
    return check in shared["checks"] and _takes(shared["checks"][check], section, name, shared)


def _leaves(table: Raw, path: KeyPath = ()) -> Iterator[tuple[KeyPath, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, key))
        elif key not in ("replace", "check", "uses") and value is not False:
            yield (*path, key), value
