"""The check of a step or a rule. It goes by the types of their keys, so a new kind needs none of its own."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import Any, Literal, get_args, get_type_hints

from msgspec import Meta, Struct

from grammar.dice_notation import parse_expression
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.schema.actions import Action, Outcome
from rules.book.schema.records import WORDS
from rules.names import suggestion
from rules.rule_kinds.base import CHOICE
from rules.rule_kinds.bonus import PARTS_OF_A_CHECK
from rules.state.sheet import ABILITIES, SIZES, skill_of_field
from rules.values.amounts import Amount
from rules.values.sums import Sum

SumCheck = Callable[[str, Sum], None]
_OF_A_MOVE = ("worded", "name", "margin", "natural", "difficulty", "amount", "damage", "then", "spoils")
# What a Book has by name, for its entries to mention.
_NAMING = (
    *("stats", "skills", "tables", "tags", "field_names", "conditions", "moves", "abilities"),
    *("bonus_types", "damage_types", "weapons", "kinds"),
)
_OF_A_POWER = ("on", "when", "group")


def check_record(book: Book, where: str, record: Any, check_sum: SumCheck) -> None:
    """Refuses a record, or a list of them, that names what the book lacks or holds a bad sum."""
    if isinstance(record, Sum):
        check_sum(where, record)
    elif isinstance(record, tuple):
        for each in record:
            check_record(book, where, each, check_sum)
    elif isinstance(record, Struct) and not isinstance(record, Action):
        if isinstance(record, Amount) and record.dice:
            _check_dice(where, record.dice)
        for name, section in _sections(type(record)).items():
            value = getattr(record, name)
            if section and value:
                known, what = _known(book, section)
                names = [value] if isinstance(value, str) else value
                names = [skill_of_field(each) or each for each in names]
                among(where, (each for each in names if each not in (CHOICE, "chosen")), known, what)
            elif value and not isinstance(value, str | int):
                check_record(book, where, value, check_sum)


def _check_dice(where: str, dice: str) -> None:
    try:
        parse_expression(dice)
    except Refusal as refusal:
        raise Refusal(f"{where}.dice: {refusal}") from None


@cache
def _sections(kind: type[Struct]) -> dict[str, str]:
    """Returns each field with the section of the book that it names things from, if it does."""
    hints = get_type_hints(kind, include_extras=True)
    marks = {
        name: (m for m in get_args(hints[name]) if isinstance(m, Meta)) for name in kind.__struct_fields__
    }
    return {name: next((m.extra["names"] for m in each if m.extra), "") for name, each in marks.items()}


def _known(book: Book, section: str) -> tuple[Collection[str], str]:
    match section:
        case "changeable":
            return {*book.stats, *book.tags, *book.field_names.values(), *PARTS_OF_A_CHECK}, "stat or tag"
        case "readable":
            return readable(book), "stat or table"
        case "harms":
            return {
                *book.damage_types,
                *ABILITIES,
                *book.conditions,
                "direct",
                "worst",
                "every",
            }, "damage type"
        case "abilities":
            return ABILITIES, "ability"
        case "sizes":
            return SIZES, "size"
        case "kinds":
            return book.kinds, "kind of creature"
    return getattr(book, section.replace("-", "_")), section.removesuffix("s").replace("-", " ")


def readable(book: Book) -> set[str]:
    """Returns all that a sum or a test may read of a creature."""
    if readable not in book.memo:
        tables = (key for key, table in book.tables.items() if table.by)
        book.memo[readable] = {*book.stats, *book.conditions, *tables, *OF_A_CREATURE}
    names: set[str] = book.memo[readable]
    return names


def still_sound(book: Book, parent: Book | None) -> set[tuple[str, int]]:
    """Returns the key and id of the parent's entries that need no check, as the book removes no name."""
    if not parent or not all({*getattr(parent, part)} <= {*getattr(book, part)} for part in _NAMING):
        return set()
    if not (readable(parent) <= readable(book) and {*parent.spells} <= {*book.spells}):
        return set()
    # What suits a table depends on the kind of its stat.
    tables = {key: t for key, t in parent.tables.items() if parent.stats.get(t.by) == book.stats.get(t.by)}
    sections = parent.moves, parent.conditions, parent.stats, parent.skills, tables, parent.abilities.own
    return {(key, id(record)) for records in sections for key, record in records.items()}


# Read like stats, but worked out from the creature or from the play.
OF_A_CREATURE = ("hit-points", "hp-percent", *WORDS, *(f"{ability}-score" for ability in ABILITIES))


class Missing(Refusal):
    """A ruleset uses a name that it does not have."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


def among(where: str, names: Iterable[str], known: Collection[str], what: str) -> None:
    """Refuses the first of the names that is not known, and suggests the nearest that is."""
    for name in names:
        if name and name not in known:
            raise Missing(f"{where}: there is no {what} `{name}`.{suggestion(name, known)}", name)


def require_fit(where: str, row: Outcome, kind: Literal["move", "power"]) -> None:
    """Refuses a step or a key of a row that belongs to the other kind of action."""
    blank = Outcome()
    for key in _OF_A_POWER if kind == "move" else _OF_A_MOVE:
        if getattr(row, key) != getattr(blank, key):
            raise Refusal(f"{where}.{key}: It would have no effect in the outcomes of a {kind}.")
    for step in row.steps:
        if step.needs not in ("", kind):
            raise Refusal(f"{where}: the step `{step.__struct_config__.tag}` is for a {step.needs}.")
