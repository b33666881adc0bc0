"""A stored house file loads, and means what it meant, whatever has been shipped since."""

import tomllib

import pytest

from grammar.errors import Refusal
from rules.book.house.formats import house_files_in, resolved
from rules.book.house.migration.released_names import first_release
from rules.book.house.own_names import entries, tables_in
from rules.book.house.resolving import has
from rules.book.house.stored_text import stored_files, stored_text
from rules.book.merging import with_parents
from rules.book.shipped import rulesets
from rules.rulesets import load
from tests.rules.self_play import SelfPlay, Showing

# Each of these could be removed alone under the first release, and is read by data that came later.
REMOVED = {
    "stats": "immune hardness fly-speed swim-speed climb-speed speed feats class sr vulnerable dr",
    "conditions": "confused fascinated blinded cowering",
    "moves": "sunder disarm bull-rush feint",
    "damage-types": "fire evil magic piercing",
    "bonus-types": "morale enhancement deflection",
}
MADE_UP = {
    "moves": '{ text = "ours", outcomes = [{}] }',
    "conditions": '{ text = "ours" }',
    "stats": '{ name = "ours" }',
    "tables": '{ text = "ours", steps = { a = 1 } }',
    "skills": '{ text = "ours", ability = "int" }',
    "entries": '{ text = "ours" }',
}


def newer(name, *sections):
    now, first = with_parents(name), first_release(name)
    old = {key for section in sections for key in first[section]}
    return sorted({key for section in sections for key in tables_in(now, section)} - old)


def store(play, text, extends="core"):
    stored = play.terminal.table.store
    migrated = stored_text(house_files_in(f'name = "Old"\nextends = "{extends}"\n{text}'))
    with stored.transaction():
        stored.servers.install("home", "Old", extends, migrated)
    play("!rules old")


@pytest.mark.parametrize("name", rulesets())
def test_every_name_of_the_first_release_is_still_where_it_was(name):
    now, first = with_parents(name), first_release(name)
    gone = {path for path, _ in entries(first) if not has(now, path, {})}
    assert {path[-1] for path in gone} <= {"swarm", "ooze"}


@pytest.mark.parametrize("section", REMOVED)
def test_newer_entries_do_without_what_a_file_removed(section):
    keys = REMOVED[section].split()
    book = load("core", house=f"[{section}]\n" + "".join(f"{key} = false\n" for key in keys))
    assert getattr(book, section.replace("-", "_")).keys().isdisjoint(keys)
    assert book.moves["attack"].modifiers["flanking"].roll.constant == 2
    game = Showing(book, 1, "Vampire")
    game.show()
    assert "attack" in game.used


@pytest.mark.parametrize("section", MADE_UP)
def test_an_entry_of_the_files_own_takes_nothing_from_a_newer_one_of_its_name(section):
    keys = newer("core", *(("stats", "skills", "tables") if section in "stats skills tables" else [section]))
    lines = "".join(f"{key} = {MADE_UP[section]}\n" for key in (*keys, "never-shipped"))
    book = load("core", house=f"[{section}]\n{lines}")
    records = getattr(book, section)
    plain = records["never-shipped"]
    for key in keys:
        # A stat that the engine reads is kept under another key, and typed by its own.
        moved = records.get(f"house-{key}")
        own = moved or records[key]
        differing = {f for f in plain.__struct_fields__ if getattr(own, f) != getattr(plain, f)}
        assert differing <= {"name", "kin", "steps", *(["aliases"] if moved else [])}, key
    game = SelfPlay(book, 1)
    game.fight(3)
    assert game.played


def test_a_newer_check_or_table_of_a_files_name_goes_on_serving_shipped_moves(play):
    store(play, '[checks.shot]\nmax-larger = -1\n[tables.stands-out]\nby = "level"\nsteps = { 0 = 9 }')
    play("!char Mira bab=0", "!add Giant size=huge ac=10", ":dice 10")
    assert play("!attack giant into-melee feet=10 increment=60").check[0] == 10 - 4 + 2


def test_a_files_option_takes_nothing_from_a_newer_one(play):
    store(
        play,
        '[modifiers.position.mounted]\nroll = 3\n[moves.attack.modifiers.hasty]\nroll=-1\naliases="splash"',
    )
    play("!char Mira bab=0", "!add Giant size=huge ac=10", ":dice 10 10")
    assert play("!attack giant mounted").check[0] == 13
    assert "- 1 hasty" in play("!attack giant splash").text


def test_a_files_alias_outranks_a_newer_move_and_not_an_older(play):
    store(play, '[moves.dash]\naliases = ["run", "total defense"]\noutcomes = [{ text = "A hare." }]')
    assert "hare" in play("!run").text
    assert "hare" not in play("!total defense").text


def test_a_refusal_that_became_an_immunity_can_still_be_lifted(play):
    store(play, '[moves.trip.forbids]\nooze = false\nswarm.text = "Not bees."')
    play("!add Blob type=ooze cmd=5", "!add Bees subtypes=swarm cmd=5", ":dice 10")
    assert play("!trip blob").check[2]
    assert "Not bees." in play.refused("!trip bees")


def test_a_move_that_starts_afresh_drops_those_refusals_and_no_other_rule_of_the_kind(play):
    store(play, '[moves.grapple]\nreplace = true\ntarget = "required"\noutcomes = [{ text = "Got them." }]')
    play("!char Mira", "!add Bees subtypes=swarm cmd=5", "!add Dummy")
    assert "Got them." in play("!grapple bees").text
    assert "Bees" in play.refused("!trip bees")
    assert "Bees" in play.refused("!grapple dummy as bees")


def test_two_files_each_lift_a_refusal(play):
    trip, grapple = (
        house_files_in(f"[moves.{move}.forbids]\nswarm = false")[0] for move in ("trip", "grapple")
    )
    with play.terminal.table.store.transaction():
        play.terminal.table.store.servers.install("home", "Both", "core", stored_text([trip, grapple]))
    play("!rules both", "!add Bees subtypes=swarm cmd=5")
    assert [play(":dice 10", f"!{move} bees").check[2] for move in ("trip", "grapple")] == [True, True]


def test_avionas_bind_can_still_be_lifted(play):
    store(play, "[moves.attack.forbids]\nbound = false", "aviona")
    play("!char Mira weapon=1d8", "!add orc", "!effect mira bound", ":dice 2")
    assert play("!attack orc").checks


def test_a_new_file_amends_a_newer_entry_and_goes_on_doing_so():
    text = "[moves.run]\ncost = 2\n[moves.hop-about]\noutcomes = [{}]"
    stored = stored_text([resolved(text, tomllib.loads(text), "core")])
    [file] = stored_files(stored)
    assert (file.text, {path[-1] for path in file.own.paths}) == (text, {"hop-about"})
    run = load("core", house=stored).moves["run"]
    assert (run.cost, run.text) == (2, load("core").moves["run"].text)


def test_a_fault_in_the_files_own_words_is_not_mended():
    with pytest.raises(Refusal, match="no condition `confused`"):
        load(
            "core",
            house='[conditions]\nconfused = false\n[moves.trip]\noutcomes = [{ target-gains = "confused" }]',
        )


def test_a_book_shares_the_records_that_its_file_leaves_alone():
    core, ours = load("core"), load("core", house='format = 2\n[moves.trip]\ntext = "Ours."')
    assert [key for key, move in core.moves.items() if ours.moves[key] is not move] == ["trip"]
    assert ours.conditions["prone"] is core.conditions["prone"]
