"""The JSON Schema of a ruleset's TOML, made from the structs. `make docs` writes it to docs/."""

import json
from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any
from unittest.mock import patch

import msgspec

import rules.resolve.steps  # noqa: F401
from rules.book.house.stored_text import HOUSE_FORMAT
from rules.book.loading import BORROWING, RECORDS, SINGLE, Heading
from rules.book.schema.actions import Step, Steps
from rules.book.schema.moves import Move
from rules.book.shipped import rulesets
from rules.rule_kinds import RULE_KINDS, RuleList
from rules.values.records import Names

_Json = dict[str, Any]
_REPLACE = {"type": "boolean", "description": "Starts afresh, in place of merging."}


def json_schema() -> _Json:
    """Returns the schema. It requires no key, as a house file may give any part of an entry."""
    table: Any = dict
    sections = {section: table[str, kind] for section, kind in RECORDS.items()} | SINGLE
    fields = [(section.replace("-", "_"), kind) for section, kind in sections.items()]
    # These two bring the structs of every step and rule into the schema, and are then taken out.
    known: dict[str, Mapping[str, Any]] = {"steps": Step.kinds, "rules": RULE_KINDS}
    fields += [(name, reduce(or_, kinds.values())) for name, kinds in known.items()]
    ruleset = msgspec.defstruct("Ruleset", fields, bases=(Heading,), kw_only=True)
    # msgspec encodes each default, and takes no hook for one of a custom type. `_mergeable` drops them all.
    with patch("msgspec._json_schema.to_builtins", return_value=None):
        structs = msgspec.json.schema(ruleset, schema_hook=_schema_hook)["$defs"]
    structs = json.loads(json.dumps(structs), object_hook=_mergeable)
    top: _Json = structs.pop(ruleset.__name__) | {"title": "A Legsweep ruleset", "$defs": structs}
    del top["properties"]["steps"], top["properties"]["rules"]
    structs |= {"Steps": _by_kind(structs, Step.kinds), "RuleList": _by_kind(structs, RULE_KINDS)}
    top["properties"]["extends"] = {"enum": rulesets()}
    top["properties"]["format"] = {
        "const": HOUSE_FORMAT,
        "description": "The format that this schema describes.",
    }
    for section in RECORDS:
        _removable(top["properties"][section])
    borrowed = ({"type": "string"}, _schema_hook(Names))
    structs[Move.__name__]["properties"] |= dict(zip(BORROWING, borrowed, strict=True))
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | top


def _schema_hook(kind: type) -> _Json:
    """Describes a custom type. A tuple is written as a text or a list, and any other as a text or number."""
    if kind in (Steps, RuleList):
        return {"$ref": f"#/$defs/{kind.__name__}"}
    listed = {"type": ["string", "array"], "items": {"type": "string"}}
    written = listed if issubclass(kind, tuple) else {"type": ["string", "integer"]}
    return written | {"description": (kind.__doc__ or "").partition("\n")[0]}


def _by_kind(structs: _Json, known: Mapping[str, Any]) -> _Json:
    """Describes a table of steps or rules. In one, a word may stand for a list, and a sum for an amount."""
    kinds = {}
    for name, kind in known.items():
        keys = structs[kind.__name__]["properties"]
        del keys[kind.__struct_config__.tag_field]
        for key, schema in keys.items():
            if schema.get("type") == "array" or "anyOf" in schema:
                keys[key] = {"anyOf": [schema, {"type": "string"}]}
        one = {"$ref": f"#/$defs/{kind.__name__}"}
        alone = [keys[kind.main]] if kind.main else []
        kinds[name] = {"anyOf": [one, {"type": "array", "items": one}, {"type": "boolean"}, *alone]}
    return {"type": "object", "properties": kinds, "additionalProperties": False}


def _mergeable(schema: _Json) -> _Json:
    """Lets a table lie over its parent's: a key left out is inherited, and `false` removes an entry."""
    if schema.get("type") == "object":
        schema.pop("required", None)
        for key in schema.setdefault("properties", {}).values():
            key.pop("default", None)
        schema["properties"]["replace"] = _REPLACE
        if "$ref" in (schema.get("additionalProperties") or ()):
            _removable(schema)
    return schema


def _removable(table: _Json) -> None:
    if "anyOf" not in (entry := table["additionalProperties"]):
        table["additionalProperties"] = {"anyOf": [entry, {"const": False}]}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=1))
