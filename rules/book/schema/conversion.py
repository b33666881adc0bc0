"""TOML tables as the schema's records, with an error that names the key and the fix."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar, cast, get_origin, get_type_hints

import msgspec
from msgspec import inspect

from grammar.errors import Refusal
from rules.book.schema.actions import Step, Steps
from rules.book.shipped import Raw
from rules.names import listed, nearest, squash, suggestion
from rules.rule_kinds import RULE_KINDS, RuleList
from rules.values.amounts import RuleNumber
from rules.values.records import Names, Schema
from rules.values.sums import Sum

T = TypeVar("T")
_IN_WORDS = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table",
}
# Past this many, a list of keys is left to the manual.
_KEYS_LISTED = 12
_SUGGESTED = 3
# Stands for the path to a value that is converted by hand, which only its caller knows.
_INSIDE = "$"
_ORDER = {kind: at for at, kind in enumerate(RULE_KINDS.values())}


def _inner(value: object, kind: type[T], where: str) -> T:
    try:
        return convert(value, kind, f"{_INSIDE}{where}")
    except Refusal as fault:
        raise ValueError(str(fault)) from None


def _by_kind(written: object, kinds: Mapping[str, type[Schema]]) -> Iterator[Any]:
    """Yields steps or rules. In their table a kind has a table, several, its main key's value, or `true`."""
    for name, value in _inner(written, dict, "").items():
        if name == "replace":
            continue
        if name not in kinds:
            raise ValueError(f"{_INSIDE}: Unknown key `{name[:60]}`.{suggestion(name, kinds)}")
        kind: Any = kinds[name]
        several = isinstance(value, list) and all(isinstance(each, dict) for each in value)
        for at, each in enumerate(value if several else [value]):
            if each is False:
                continue
            table = (
                {} if each is True else each if isinstance(each, dict) or not kind.main else {kind.main: each}
            )
            yield _inner(_spelt_out(table, kind), kind, f".{name}[{at}]" if several else f".{name}")


def _spelt_out(written: Any, kind: type[Schema]) -> Any:
    """Returns a table with one word as a list of words, and a sum as an amount."""
    if not isinstance(written, dict):
        return written
    types = _field_types(kind)
    spelt = dict(written)
    for key, value in written.items():
        if isinstance(value, str) and types.get(key) == RuleNumber:
            spelt[key] = {"plus": value}
        elif isinstance(value, str) and get_origin(types.get(key)) is tuple:
            spelt[key] = [value]
    return spelt


@cache
def _field_types(kind: type[Schema]) -> dict[str, Any]:
    return {name.replace("_", "-"): hint for name, hint in get_type_hints(kind).items()}


def _custom(kind: type, value: object) -> object:
    if kind is Sum:
        return Sum(value)
    if kind is Steps:
        return Steps(_by_kind(value, Step.kinds))
    if kind is RuleList:
        return RuleList(sorted(_by_kind(value, RULE_KINDS), key=lambda rule: _ORDER[type(rule)]))
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError("Expected a name in quotes, or a list of them")
    return Names(names)


def convert(raw: object, kind: type[T], where: str, also: Sequence[str] = ()) -> T:
    """Returns the value as a `kind`, or refuses it under the name `where`.

    `also` holds keys that the caller has taken out, which may be suggested for an unknown one.
    """
    if kind is Raw and isinstance(raw, dict):
        # A copy would forget which house file the table is from.
        return cast(T, raw)
    try:
        return msgspec.convert(raw, kind, dec_hook=_custom)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        path = path.rstrip("`")
        if cause.startswith(_INSIDE):
            raise Refusal(f"{(where + path).lstrip('.')}{cause.removeprefix(_INSIDE)}") from None
        told = _reworded(cause, _type_at(inspect.type_info(kind), path), () if path else also)
        raise Refusal(f"{(where + path).lstrip('.') or 'At the top'}: {told}") from None


def _type_at(kind: inspect.Type, path: str) -> inspect.Type:
    for step in re.findall(r"\.([^.\[]+)|\[[^\]]*\]", path):
        kind = _plain(kind)
        if isinstance(kind, inspect.StructType):
            kind = next((field.type for field in kind.fields if field.encode_name == step), kind)
        else:
            kind = getattr(kind, "value_type", None) or getattr(kind, "item_type", kind)
    return _plain(kind)


def _plain(kind: inspect.Type) -> inspect.Type:
    """Returns the record or the list of words that a key may hold, where it may also be left out."""
    choices = kind.types if isinstance(kind, inspect.UnionType) else ()
    return next((each for each in choices if not isinstance(each, inspect.NoneType | inspect.IntType)), kind)


def _reworded(cause: str, kind: inspect.Type, also: Sequence[str]) -> str:
    if (found := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL)) is not None:
        return f"Unknown key `{found[1][:60]}`.{_instead(found[1], kind, also)}"
    if found := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return f"It needs the key `{found[1]}`."
    if isinstance(kind, inspect.LiteralType):
        words = [str(word) for word in kind.values if word]
        given = cause.removeprefix("Invalid enum value ").strip("'")
        near = nearest(given, words) if len(words) > _KEYS_LISTED else []
        wrong = f"`{given[:60]}` is not allowed here. " if cause.startswith("Invalid") else ""
        choices = listed(f'"{word}"' for word in near or words)
        return f"{wrong}Write {choices}."
    if found := re.fullmatch(r"Expected `(.*)`, got `(.*)`", cause):
        wanted = listed(_IN_WORDS.get(name, name) for name in found[1].split(" | ") if name != "null")
        return f"It takes {wanted}, not {_IN_WORDS.get(found[2], 'a date')}."
    return f"{cause.replace('`int`', 'a whole number')}."


def _instead(key: str, kind: inspect.Type, also: Sequence[str]) -> str:
    """Returns advice on an unknown key: the nearest that the record has, or where that one belongs."""
    if not isinstance(kind, inspect.StructType):
        return ""
    keys = [*(field.encode_name for field in kind.fields), *also]
    same = [each for each in keys if squash(each) == squash(key)]
    if not same:
        for field in kind.fields:
            inner = _type_at(field.type, "" if isinstance(_plain(field.type), inspect.StructType) else "[]")
            if isinstance(inner, inspect.StructType) and any(
                each.encode_name == key for each in inner.fields
            ):
                return f" It belongs under `{field.encode_name}`."
    holding = [each for each in keys if len(key) > _SUGGESTED and squash(key) in squash(each)]
    if near := same or list(dict.fromkeys((*nearest(key, keys), *holding)))[:_SUGGESTED]:
        return f" Did you mean {listed(f'`{each}`' for each in near)}?"
    if len(keys) > _KEYS_LISTED:
        return " The manual's page of ruleset keys lists those that it takes."
    return f" It takes {listed((f'`{each}`' for each in keys), 'and')}."
