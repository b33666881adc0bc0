"""The manual's examples and the transcripts, played. A typed line starts at the margin or with ! / or :."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from jsonschema import Draft202012Validator
from msgspec.structs import fields

from bot.hosting.check_rules import check_file
from bot.reference import reference
from rules.book.schema import abilities
from rules.book.schema.actions import Step
from rules.book.schema.conversion import convert
from rules.book.schema.moves import Changes, Modifier, Move
from rules.book.shipped import shipped
from rules.book.validation.vocabulary import MOVE_TRAITS, TAGS, WEAPON_TRAITS
from rules.json_schema import json_schema
from rules.mechanisms.registry import REGISTRY, TRAITS
from rules.rule_kinds import RULE_KINDS
from rules.rule_kinds.nature import Trait
from scripts import key_tables

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TRANSCRIPTS = sorted((ROOT / "tests/transcripts").glob("*.txt"))


def read(path):
    return path.read_text(encoding="utf-8")


def exchanges(text):
    """Each typed line, with the reply lines written under it."""
    found = []
    for line in text.splitlines():
        if line.startswith(("!", "/", ":")) or ((line[:1].isalpha() or line[:1] == "[") and "[[" in line):
            found.append((line, []))
        elif line.strip() and not line.startswith("## "):
            found[-1][1].append(line.strip())
    return found


def blocks(page):
    return re.findall(r"^```(legsweep|legsweep continued|toml)\n(.*?)^```", read(page), re.M | re.S)


def shown(said):
    return [line.strip() for line in f"{said.text}\n{said.private}".splitlines() if line]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_a_pages_examples_play_as_written(play, page):
    for number, (kind, text) in enumerate(blocks(page)):
        if kind == "toml":
            Path("house.toml").write_text(text, encoding="utf-8")
            assert check_file(Path("house.toml"))
            continue
        if kind == "legsweep":
            play(":as you", f":in server{number}/table", ":dice")
        for line, expected in exchanges(text):
            said = play.enter(line)
            assert said.ok or expected, f"{line}: {said.text}"
            assert [wanted for wanted in expected if wanted not in shown(said)] == [], f"{line}: {said.text}"


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda transcript: transcript.name)
def test_a_transcript_plays_word_for_word(play, transcript):
    for line, expected in exchanges(read(transcript)):
        assert shown(play(line)) == expected, line


def test_the_walkthrough_is_the_transcript_and_counts_its_messages():
    page = ROOT / "docs/walkthrough.md"
    lines = [line for _, text in blocks(page) for line, _ in exchanges(text)]
    assert lines == [line for line, _ in exchanges(read(ROOT / "tests/transcripts/three-rounds.txt"))]
    typed = sum(not line.startswith(":") for line in lines)
    assert typed <= 8
    assert all(f"{typed} typed messages" in read(path) for path in (page, ROOT / "README.md"))


def test_the_command_reference_is_current():
    assert read(ROOT / "docs/commands.md") == reference() + "\n", "run `make docs`"


def test_every_ruleset_has_a_page():
    added = re.findall(r"^\| `\+([a-z-]+)`", read(ROOT / "docs/house-rules.md"), re.M)
    assert shipped().keys() <= {*added, *(page.stem for page in (ROOT / "docs/rulesets").iterdir())}


def test_every_closed_word_is_documented():
    closed = {*get_args(Trait), *get_args(abilities.Moment), *abilities.FIGURES, *abilities.COMPARISONS}
    documented = re.findall(r"`([a-z0-9-]+)`", "".join(map(read, key_tables.PAGES)))
    assert {*closed, *Step.kinds, *RULE_KINDS, *json_schema()["properties"]} - {
        *documented,
        "replace",
    } == set()


def declared(record, field):
    """Returns a key under the record that declares it. An option's `changes` are its move's own keys."""
    record = Move if record is Changes else record
    return next(each for each in record.__mro__ if field.name in each.__annotations__).__name__, field.name


def test_every_key_has_a_row():
    published = [key_tables.records().get(name) for name in (*json_schema()["$defs"], "Heading")]
    keys = {declared(record, field) for record in filter(None, published) for field in fields(record)}
    rows = [row for page in key_tables.PAGES for row in key_tables.rows(read(page))]
    assert keys - {declared(row.record, row.field) for row in rows} == set()
    changes = next(row.line for row in rows if row.record is Modifier and row.field.name == "changes")
    assert [field.encode_name for field in fields(Changes) if f"`{field.encode_name}`" not in changes] == []


@pytest.mark.parametrize("page", key_tables.PAGES, ids=lambda page: page.name)
def test_a_keys_type_and_default_are_the_schemas(page):
    assert read(page) == key_tables.refreshed(read(page)), "run `make docs`"


def test_the_schema_accepts_every_keys_example():
    schema = json_schema()
    published = schema["$defs"] | {"Heading": schema}
    for row in (row for page in key_tables.PAGES for row in key_tables.rows(read(page))):
        key, value = row.field.encode_name, tomllib.loads(f"example = {row.example}")["example"]
        convert(value, row.field.type, row.line)
        heirs = [*key_tables.records(row.record), "Heading", "Move"]
        keys = (published.get(name, {}).get("properties", {}) for name in heirs)
        shape = next(each[key] for each in keys if key in each)
        Draft202012Validator(shape | {"$defs": schema["$defs"]}).validate(value)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in set(re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", read(page))):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                name
            )


def test_every_path_that_the_manual_names_exists():
    paths = re.findall(r"`((?:bot|rules|grammar|scripts|tests)/[\w./-]*)`", "".join(map(read, PAGES)))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_trait_tag_and_mechanism_is_documented():
    pages = [ROOT / "docs/ruleset-keys.md", ROOT / "docs/mechanisms.md"]
    documented = {word for page in pages for word in re.findall(r"`([a-z0-9-]+)`", read(page))}
    assert {*MOVE_TRAITS, *WEAPON_TRAITS, *TRAITS, *TAGS, *REGISTRY} - documented == set()


def test_the_evening_counts_its_messages():
    page = ROOT / "docs/evening.md"
    typed = sum(not line.startswith(":") for _, text in blocks(page) for line, _ in exchanges(text))
    assert f"**{typed} typed messages**" in read(page)


@pytest.mark.parametrize("path", ["rules/resolve/steps/then.py", "rules/rule_kinds/roll_twice.py"])
def test_the_architecture_shows_a_whole_step_and_a_whole_rule(path):
    assert f"```python\n{read(ROOT / path)}```" in read(ROOT / "docs/architecture.md")
