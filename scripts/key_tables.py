"""Fills in the Type and Default columns of the manual's tables of keys, from the schema. `make docs` runs it.

A table follows a comment that names its records: `<!-- keys of Move -->`. Its other columns are left alone.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import FieldInfo, fields

import rules.resolve.steps  # noqa: F401
from rules.book.loading import Heading
from rules.book.schema.actions import Step, Steps
from rules.rule_kinds import RULE_KINDS, RuleList
from rules.values.records import NO_NAMES, Names, Schema
from rules.values.sums import Sum

PAGES = sorted(
    path
    for pattern in ("*-keys.md", "steps-and-rules.md")
    for path in Path(__file__).parents[1].glob(f"docs/{pattern}")
)
_TABLE = re.compile(r"^<!-- keys of (.+) -->\n\|.*\n\|.*\n((?:\|.*\n)+)", re.M)
# A longer list of words is explained beside its table.
_MOST_WORDS = 20
_PLAIN = {
    inspect.BoolType: "true or false",
    inspect.IntType: "whole number",
    inspect.FloatType: "number",
    inspect.StrType: "text",
}
_CUSTOM = {
    Names: "names",
    Sum: "[sum](ruleset-keys.md#sums)",
    Steps: "[steps](steps-and-rules.md#steps)",
    RuleList: "[rules](steps-and-rules.md#rules)",
}


class Preread(Schema, frozen=True):
    """The keys that are taken out of a file before it becomes records."""

    format: Literal[1, 2] = 1
    check: str = ""
    uses: Names = NO_NAMES


class Row(NamedTuple):
    line: str
    record: Any
    field: FieldInfo
    example: str


def records(base: Any = Schema) -> dict[str, Any]:
    found = {base.__name__: base}
    for record in base.__subclasses__():
        found |= records(record)
    return found


def rows(text: str) -> Iterator[Row]:
    """Yields a page's rows. A key of a step or a rule comes after its kind, as in `damage.type`."""
    known = records()
    kinds: dict[str, dict[str, Any]] = {"steps": Step.kinds, "rules": RULE_KINDS}
    for names, table in _TABLE.findall(text):
        if names in kinds:
            named = [(f"{tag}.", kind) for tag, kind in kinds[names].items()]
        else:
            named = [("", known[name]) for name in names.split()]
        keys = {
            prefix + field.encode_name: (record, field)
            for prefix, record in named
            for field in fields(record)
        }
        for line in table.splitlines():
            key, _, _, example, _ = line[2:].split(" | ")
            yield Row(line, *keys[key.strip("`")], example.strip("`"))


def _links() -> dict[str, str]:
    """Returns a link to the heading over each record's first table."""
    links: dict[str, str] = {}
    for page in PAGES:
        for section in re.split(r"^#+ ", page.read_text("utf-8"), flags=re.M):
            title = section.partition("\n")[0].lower()
            for names, _ in _TABLE.findall(section):
                links.setdefault(names.split()[0], f"[{title}]({page.name}#{title.replace(' ', '-')})")
    return links


def _type(kind: inspect.Type, links: dict[str, str]) -> str:
    match kind:
        case inspect.Metadata():
            return _type(kind.type, links)
        case inspect.UnionType():
            return ", or ".join(_type(each, links) for each in kind.types if each != inspect.NoneType())
        case inspect.LiteralType():
            words = [f"`{word}`" for word in kind.values if word]
            return "text" if len(words) > _MOST_WORDS else ", ".join(words) or '`""`'
        case inspect.VarTupleType():
            return f"list: {_type(kind.item_type, links)}"
        case inspect.DictType():
            return f"table: {_type(kind.value_type, links)}"
        case inspect.StructType():
            return links.get(kind.cls.__name__, "table")
        case inspect.CustomType():
            return _CUSTOM[kind.cls]
    return _PLAIN[type(kind)]


def _toml(value: object) -> str:
    """Returns a default as a file would write it, or nothing for one that is empty."""
    if isinstance(value, Sum):
        return str(value.constant) if value else ""
    if isinstance(value, Struct):
        own = (field for field in fields(value) if getattr(value, field.name) != field.default)
        keys = ", ".join(f"{field.encode_name} = {_toml(getattr(value, field.name))}" for field in own)
        return f"{{ {keys} }}" if keys else ""
    return "" if value in (None, "", (), NODEFAULT) else json.dumps(value)


def _default(row: Row) -> str:
    # Loading fills these in.
    if row.field.name == "kin" or (
        row.field.name == "name" and row.field.required and row.record is not Heading
    ):
        return "its key"
    if row.field.required:
        return "required"
    written = _toml(row.field.default)
    return f"`{written}`" if written else "none"


def refreshed(text: str) -> str:
    links = _links()
    for row in rows(text):
        key, _, _, rest = row.line.split(" | ", 3)
        kind = _type(inspect.type_info(row.field.type), links)
        text = text.replace(row.line, " | ".join((key, kind, _default(row), rest)), 1)
    return text


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
