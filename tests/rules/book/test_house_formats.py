"""A house file states its format, and once installed keeps its meaning under later content."""

import json
from pathlib import Path

import msgspec
import pytest

from bot.commands.rules_and_odds.house_upload import read_house
from grammar.errors import Refusal
from rules.book.house.dangling_references import mended, place
from rules.book.house.formats import house_files_in
from rules.book.house.layers import laid
from rules.book.house.migration import keys
from rules.book.house.own_names import tables_in
from rules.book.merging import merge, with_parents
from rules.rulesets import load
from rules.values.sums import Sum
from tests.later_content import shipping

TOP = 'name = "Ours"\nextends = "core"\n'
either_format = pytest.mark.parametrize("format", ["", "format = 2\n"], ids=["format 1", "format 2"])


def upload(play, text):
    Path("house.toml").write_text(text, encoding="utf-8")
    play(":attach house.toml")
    return "!rules"


def installed(text):
    return read_house(text.encode(), ()).text


@pytest.mark.parametrize("format", ["", "format = 1\n", "format = 2\n"])
def test_a_file_of_each_format_plays_and_is_downloaded_as_it_came(play, format):
    text = f'# Ours.\n{format}{TOP}[moves.run]\ntext = "A hare."\n'
    assert "Changes the move `run`" in play(upload(play, text)).text
    assert "A hare." in play("!rule run").text
    assert play("!rules download").replies[0].file.data.decode() == text


@pytest.mark.parametrize(
    ("value", "cause"),
    [("3", "needs a newer Legsweep"), *((bad, "write `format = 2`") for bad in ('"2"', "0", "2.0", "true"))],
)
def test_a_format_that_cannot_be_read_is_refused_before_anything_else(play, value, cause):
    refusal = play.refused(upload(play, f'parent = "core"\nformat = {value}'))
    assert ("Line 2, format: " in refusal, cause in refusal) == (True, True)


def test_a_program_may_load_toml_of_todays_format():
    run = load("core", house="format = 2\n[moves.run]\ncost = 2").moves["run"]
    assert (run.cost, run.text) == (2, load("core").moves["run"].text)


def test_in_format_2_a_move_that_starts_afresh_leaves_a_swarm_immune(play):
    text = '[moves.trip]\nreplace = true\ntarget = "required"\noutcomes = [{ text = "Down." }]'
    play("!add Bees subtypes=swarm")
    play(upload(play, f"format = 2\n{TOP}{text}"))
    assert "immune" in play.refused("!trip bees")
    assert "Down." in play(upload(play, TOP + text), "!trip bees").text


OURS = """
moves.dash = { aliases = "sprint", roll = "d20 + actor.grit + actor.nerve", check = "quick", uses = "mud" }
moves.trip.modifiers.low = { roll = 1 }
moves.trip.forbids.rooted = { when = { stat = "target.grit", at-least = 9 }, text = "Rooted." }
checks.quick = { against = 10, outcomes = [{}] }
modifiers.mud.deep = { roll = -2 }
conditions.winded = { aliases = "puffed", implies = "shaken" }
stats.grit = { aliases = "sand" }
tables.nerve = { by = "level", steps = { 0 = 1 } }
abilities.second-wind = { aliases = "rally", text = "Ours." }
weapons.flail-axe = { aliases = "chopper", dice = "1d8" }
spells.bog-bolt = { text = "Ours.", school = "evocation", levels.wizard = 1 }
"""
LATER = """
moves.dash = { cost = 3, outcomes = [{}] }
moves.sprint = { roll = "d20 + actor.grit + actor.nerve", check = "quick", uses = "mud" }
map.moves.dash = { way = "walk" }
checks.maneuver.modifiers.low = { dc = 4 }
checks.maneuver.forbids.rooted = { when = { stat = "target.level", at-most = 1 }, text = "Theirs." }
checks.quick = { against = 15, cost = 1, outcomes = [{}] }
modifiers.mud.shallow = { roll = -1 }
conditions = { winded.for-encounter = true, puffed = {} }
stats = { grit.formula = "level", sand = {}, nerve.formula = "wis" }
abilities = { second-wind = { text = "Theirs.", feat = true }, rally.text = "Theirs." }
weapons = { flail-axe = { dice = "1d12", threat = 19 }, chopper.dice = "1d4" }
spells.bog-bolt = { text = "Theirs.", school = "illusion", levels.druid = 2 }
"""


def plain(value):
    return msgspec.to_builtins(value, enc_hook=lambda each: each.parts if isinstance(each, Sum) else [*each])


def meaning(book):
    trip = book.moves["trip"]
    return plain(
        {
            "moves": (book.moves["dash"], book.map.of("dash"), trip.modifiers["low"], trip.forbids["rooted"]),
            "figures": (book.stats["grit"], book.stats.get("nerve"), book.tables["nerve"]),
            "others": (book.conditions["winded"], book.abilities["second-wind"], book.weapons["flail-axe"]),
            "spell": book.spells.get("bog-bolt"),
            "spellings": (book.move_names["sprint"], book.condition_names["puffed"], book.stat_names["sand"]),
            "more spellings": (book.ability_names["rally"], book.weapon_type_names["chopper"]),
        }
    )


@either_format
def test_later_content_and_a_stored_file_take_nothing_from_each_other(format):
    stored = installed(format + TOP + OURS)
    before = meaning(load("core", house=stored))
    with shipping(LATER):
        book = load("core", house=stored)
        assert meaning(book) == before
    sprint = book.moves["sprint"]
    assert (sprint.against.constant, {"shallow", "deep"} & sprint.modifiers.keys()) == (15, {"shallow"})
    formulas = [book.stats[part.name].formula for part in sprint.roll.parts]
    assert [formula.parts[0].name for formula in formulas] == ["level", "wis"]


@either_format
def test_a_later_entry_does_without_what_a_file_removed(format):
    stored = installed(f"{format}{TOP}[stats]\nprofane = false")
    later = """
    stats.zeal.formula = "level + profane"
    conditions.unholy.when = { stat = "profane", at-least = 1 }
    """
    with shipping(later):
        book = load("core", house=stored)
    assert [part.name for part in book.stats["zeal"].formula.parts] == ["level"]
    assert "unholy" not in book.conditions


def test_a_later_link_that_closes_a_circle_is_cut():
    stored = installed(f'format = 2\n{TOP}[conditions.winded]\nimplies = "dazzled"')
    with shipping('conditions.winded = {}\nconditions.dazzled.implies = "winded"'):
        conditions = load("core", house=stored).conditions
    assert (conditions["winded"].implies, conditions["dazzled"].implies) == (("dazzled",), ())


@pytest.mark.parametrize("name", ["epic-path", "aviona", "three-action"])
def test_shipped_entries_go_on_finding_every_table_and_formula_whose_name_is_taken(name):
    """This fails when a new key names a stat or a table, and making_room.py does not know it."""
    raw = with_parents(name)
    figures = [
        *tables_in(raw, "tables"),
        *(k for k, stat in tables_in(raw, "stats").items() if "formula" in stat),
    ]
    # The schema itself names this one, as a default.
    figures.remove("melee-damage")
    [file] = house_files_in("format = 2")
    own = msgspec.structs.replace(file.own, paths=tuple(("tables", key) for key in figures))
    book = mended(laid(name, (), [msgspec.structs.replace(file, own=own)]), load(name), {})
    # What a condition changes is the stat that a sheet has under that name, whoever made it up.
    assert [str(fault) for fault in book.mended if "changes" not in place(fault)] == []
    assert book.tables.keys().isdisjoint(figures)


def test_a_new_file_may_break_no_shipped_entry_but_by_a_removal(play):
    with shipping('tables.pluck = { by = "dodge", steps = { 0 = 1 } }'):
        refusal = play.refused(upload(play, f'{TOP}[stats.dodge]\nkind = "size"'))
    assert "tables.pluck" in refusal
    assert "rests on something that this file changes" in refusal


def test_a_shared_check_may_not_name_what_its_file_removes(play):
    text = '[stats]\nprofane = false\n[checks.maneuver]\nagainst = "target.profane"'
    assert "Line 6, " in play.refused(upload(play, TOP + text))


def test_choosing_a_file_for_another_book_names_what_cannot_stand_there(play):
    play(upload(play, f'{TOP}[checks.maneuver]\nagainst = "target.grappling"'))
    assert "Left out" not in play("!rules fanadv +ours").text
    assert (
        "Left out, as the house rules change what they rest on: `moves."
        in play("!rules epic-path +ours").text
    )


def test_the_same_upload_replaces_a_file_only_where_it_now_means_something_else(play):
    text = f"format = 2\n{TOP}[moves.dash]\noutcomes = [{{}}]"
    play(upload(play, text), ":as Bram", ":in cellar")
    assert "replaces" not in play(upload(play, text)).text
    with shipping("moves.dash = { cost = 3, outcomes = [{}] }"):
        assert "uploaded by you" in play.refused(upload(play, text))


@pytest.fixture
def renamed_keys(monkeypatch):
    """Stands in for a translation: format 1 says `throw` for `roll`, and `needs-stat` for a whole test."""

    def upgraded(value, own=()):
        if not isinstance(value, dict):
            return value
        table = {"roll" if key == "throw" else key: upgraded(each) for key, each in value.items()}
        if stat := table.pop("needs-stat", ""):
            return merge(table, {"when": {"stat": stat, "at-least": 1}})
        return table

    monkeypatch.setattr(keys, "in_todays_keys", upgraded)


@pytest.mark.usefixtures("renamed_keys")
def test_keys_are_translated_once_and_only_in_format_1(play, monkeypatch):
    text = f'{TOP}[moves.trip]\nthrow = "d20 + 7"'
    assert "Unknown key `throw`" in play.refused(upload(play, f"format = 2\n{text}"))
    assert "`throw`" in play(upload(play, text)).text
    monkeypatch.delattr(keys, "in_todays_keys")
    assert play("!rules +fumbles", ":dice 10", "!trip goblin").check[0] == 17


@pytest.mark.usefixtures("renamed_keys")
@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[moves.trip]\ntext = "No mihgt."\nthrow = "d20 + actor.mihgt"', "Line 5, moves.trip.throw: "),
        ('[checks.maneuver]\nthrow = "d20 + actor.mihgt"', r"Line 4, moves\.[a-z-]+\.throw: "),
        (
            '[moves.trip.modifiers.low]\nneeds-stat = "actor.mihgt"',
            "Line 4, moves.trip.modifiers.low.needs-stat",
        ),
    ],
)
def test_a_refusal_names_a_translated_key_as_it_was_written(text, told):
    with pytest.raises(Refusal, match=f"^{told}"):
        installed(TOP + text)


@pytest.mark.usefixtures("renamed_keys")
def test_files_of_two_formats_clash_on_the_key_that_the_upper_wrote(play):
    play(upload(play, 'format = 2\nname = "New"\nextends = "core"\n[moves.trip]\nroll = "d20 + 1"'))
    play(upload(play, f'{TOP}[moves.trip]\nthrow = "d20 + 2"'))
    assert "New overrules Ours on `moves.trip.roll`" in play("!rules ours +new").text
    assert "Ours overrules New on `moves.trip" in play("!rules new +ours").text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda house: house.update(format=3), "newer Legsweep"),
        (lambda house: house.update(files=[]), "changed or damaged"),
        (lambda house: house.update(files=house["files"] * 9), "8 may combine"),
        (lambda house: house["files"][0].pop("own"), "changed or damaged"),
        (lambda house: house["files"][0]["tables"].update(extends="chess"), "extends"),
        (lambda house: house["files"][0]["tables"].update(moves=3), "moves"),
        (lambda house: house["files"][0].update(text="#" * 200_000), "64 KiB"),
    ],
)
def test_an_export_whose_house_rules_were_edited_is_refused_with_the_cause(play, change, cause):
    export = json.loads(play(upload(play, TOP), "!add orc", "!export").replies[0].file.data)
    house = json.loads(export["house"])
    change(house)
    Path("file.json").write_text(json.dumps(export | {"house": json.dumps(house)}), encoding="utf-8")
    play(":in far/table", ":attach file.json")
    assert cause in play.refused("!import")
