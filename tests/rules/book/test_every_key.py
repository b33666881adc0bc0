"""Every key of every record changes what the bot says.

Each row of every_key.tsv holds a key, a ruleset, a table of that ruleset, a value, and some lines to type.
Two house files restate the table's entry, and one of them gives the key that value or, with none, leaves
it out. format_1_keys.tsv spells out both entries, for each key that the migration of format 1 translates.
"""

import json
import tomllib
from copy import deepcopy
from functools import cache, reduce
from pathlib import Path

import pytest
from msgspec.structs import fields

from bot.commands.rules_and_odds.house_upload import read_house
from rules.book.ability_shelf import AbilityShelf, shipped_feature
from rules.book.merging import with_parents
from rules.book.schema.actions import Step
from rules.book.shelf import CHARACTER_SECTIONS
from rules.book.shipped import shipped_section
from rules.json_schema import json_schema
from rules.rule_kinds import RULE_KINDS
from rules.values.records import Schema


def rows_of(name):
    return [line.split("\t") for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()]


ROWS, FORMAT_1_ROWS = rows_of("every_key.tsv"), rows_of("format_1_keys.tsv")


@cache
def shipped(rules):
    name, *words = rules.split()
    raw = with_parents(name, tuple(word[1:] for word in words if word[0] == "+"))
    raw |= {section: shipped_section(section) for section in CHARACTER_SECTIONS}
    raw |= {section: shipped_section(section) for section in ("items", "qualities")}
    features = {key: shipped_feature(key) for key in AbilityShelf()}
    return raw | {"spells": spells() | raw.get("spells", {}), "abilities": features | raw["abilities"]}


@cache
def spells():
    files = (Path(__file__).parents[3] / "rules/content/spells").glob("*.toml")
    return {
        key: spell
        for file in files
        for key, spell in tomllib.loads(file.read_text("utf-8"))["spells"].items()
    }


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def inner(table, key):
    """Returns what lies under a key. A step or a rule that gives its main key alone becomes a table."""
    if isinstance(table, dict):
        table.setdefault(key, {})
    kind, value = (Step.kinds | RULE_KINDS).get(key), table[key]
    if kind and not isinstance(value, dict) and not (isinstance(value, list) and isinstance(value[0], dict)):
        table[key] = {} if value is True else {kind.main: value}
    return table[key]


def house_files(key, rules, path, value):
    """Returns the file that restates an entry, and the one that differs from it in this key."""
    steps = [int(step) if step.isdecimal() else step for step in path.split(".")]
    depth = 1 if steps[0] in ("map", "criticals") else 2
    entry = deepcopy(reduce(lambda table, step: table.get(step, {}), steps[:depth], shipped(rules)))
    head = f'format = 2\nname = "Ours"\nextends = "{rules.split()[0]}"\n{".".join(steps[:depth])} = '
    same = head + as_toml(entry | {"replace": True})
    table = reduce(inner, steps[depth:], entry)
    table.pop(name := key.partition(".")[2], None)
    table |= tomllib.loads(f"{name} = {value}") if value else {}
    return same, head + as_toml(entry | {"replace": True})


@cache
def uploaded(file):
    """Many rows restate the same entry."""
    return read_house(file.encode(), ())


def transcript(play, server, file, rules, lines):
    store, house = play.terminal.table.store, uploaded(file)
    with store.transaction():
        store.servers.install(server, house.name, house.extends, house.text)
    play(":as you", f":in {server}/table", ":dice", f"!rules ours {rules.partition(' ')[2]}")
    play.seed(0)
    return [(said.text, said.private, said.choices, said.combatants) for said in map(play.enter, lines)][-1]


@pytest.mark.sweep
@pytest.mark.parametrize(("key", "rules", "path", "value", "lines"), ROWS, ids=[row[0] for row in ROWS])
def test_a_key_takes_effect(play, key, rules, path, value, lines):
    same, changed = house_files(key, rules, path, value)
    typed = lines.split(" | ")
    assert transcript(play, "one", same, rules, typed) != transcript(play, "two", changed, rules, typed)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("key", "rules", "same", "changed", "lines"), FORMAT_1_ROWS, ids=[row[0] for row in FORMAT_1_ROWS]
)
def test_a_key_of_format_1_takes_effect(play, key, rules, same, changed, lines):
    head, typed = f'name = "Ours"\nextends = "{rules.split()[0]}"\n', lines.split(" | ")
    before = transcript(play, "one", head + same, rules, typed)
    assert before != transcript(play, "two", head + changed, rules, typed)


def every_key():
    """Returns each key of the published schema, under the record that declares it."""
    published, keys, records = json_schema()["$defs"], set(), [Schema]
    for record in records:
        records += record.__subclasses__()
        for field in fields(record) if record.__name__ in published else ():
            owner = next(each for each in record.__mro__ if field.name in each.__annotations__)
            keys.add(f"{owner.__name__}.{field.encode_name}")
    return keys


def test_no_key_is_left_out():
    assert {row[0] for row in ROWS} >= every_key()
