"""`!difficulty` and `!simulate`."""

import itertools
from types import SimpleNamespace

import pytest

from bot.commands.rules_and_odds import simulate
from bot.replies.simulations import margin_of_error
from rules.book.shipped import rulesets
from rules.characters.difficulty import rate
from rules.rulesets import load

VAL = '!char Val level=10 hp=200 ac=40 attack="greataxe +30 (1d12+30)"'


@pytest.fixture(autouse=True)
def _unspent():
    simulate.SIMULATED.clear()


@pytest.mark.parametrize(
    ("levels", "crs", "level", "cr", "name"),
    [
        # The book's own examples.
        ([4, 4, 5, 5, 5, 5], [6], 6, 6, "average"),
        ([8] * 6, [8, 4, 4, 4, 4], 9, 10, "challenging"),
        ([9] * 4, [8] * 4, 9, 12, "epic"),
        ([3] * 4, [5], 3, 5, "hard"),
        ([3] * 3, [5], 2, 5, "epic"),
        ([2, 2, 3, 3], [2], 3, 2, "easy"),
        ([1] * 4, ["1/2"], 1, "1/2", "easy"),
        ([1], ["1/2"], 0, "1/2", "average"),
        ([1] * 5, [5], 1, 5, ""),
    ],
)
def test_an_encounter_is_rated_by_the_books_tables(levels, crs, level, cr, name):
    rating = rate(load("core"), levels, crs)
    assert (rating.level, rating.cr, rating.name) == (level, cr, name)


def test_difficulty_says_what_it_lacks(play):
    assert "No characters" in play.refused("!difficulty")
    play("!char Val hp=20")
    assert "no foe" in play.refused("!difficulty")
    play("!add troll", "!add Thing hp=5")
    assert "level of Val" in play.refused("!difficulty")
    assert "for want of a CR: Thing" in play("!set level=6", "!difficulty").text
    assert "Less than Easy" in play("!set level=12", "!difficulty").text
    assert "Beyond Epic" in play("!set level=1", "!difficulty").text


@pytest.mark.parametrize(("line", "secret"), [("difficulty", "CR 3"), ("simulate 2", "100%")])
def test_with_hidden_monsters_it_is_the_gms_alone(play, line, secret):
    play(":as ann", VAL, ":as you", "!begin", "!add ogre", "!join party")
    said = play(f"!{line}")
    assert (secret in said.text, secret in said.private) == (False, True)
    assert secret not in play("!log").text
    play(":as ann")
    assert "GM" in play.refused(f"!{line}")
    assert secret in play(":as you", "!begin hidden=no", ":as ann", f"!{line}").text


def test_a_secret_trap_counts_only_in_private(play):
    play("!rules core", VAL, "!add ogre", "!map 5x5", "/add arrow trap", "/place arrow C1 hidden")
    assert "800 XP" in play("!difficulty").text
    assert "1,200 XP" in play("/difficulty").private


@pytest.mark.parametrize("book", rulesets())
def test_a_simulation_changes_nothing_and_draws_none_of_the_tables_dice(play, book):
    play(f"!rules {book}", VAL, "!add goblin", ":dice 7")
    before = play.terminal.view().encounter
    said = play("!simulate 5")
    assert (play.terminal.view().encounter, play.terminal.dice.queue) == (before, [7])
    assert (said.chance, "Undo" in said.buttons) == ("1/1", False)
    assert "Real players do better" in said.text


def test_it_goes_on_from_where_the_fight_stands(play):
    play("!rules core", VAL, "!begin hidden=no", "!add ogre at=20", "!join at=5", "!next")
    assert play("!effect val paralyzed", "!set val hp=2 ac=1", "!simulate 5").chance == "0/1"


def test_other_rules_are_set_beside_the_channels(play):
    play("!rules core", VAL, "!add wolf")
    text = play("!simulate 3 +fumbles massive-damage=on").text
    assert "Core: 100%" in text
    assert "Core + Fumbles, massive-damage=on: 100%" in text
    assert "Not played for Wolf: scent" in text
    assert "Fumbles" not in play("!rules").replies[0].title


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("0", "1 to 2,000"),
        ("-3", "1 to 2,000"),
        ("9" * 30, ""),
        ("+nope", "no rules"),
        ("core", "already"),
        ("5 6", "6"),
    ],
)
def test_bad_words_are_refused(play, words, reason):
    play("!rules core", VAL, "!add wolf")
    assert reason in play.refused(f"!simulate {words}")


def test_a_sheet_needs_hit_points_and_armor_class(play):
    play("!char Val hp=20", "!add wolf")
    assert "AC of Val" in play.refused("!simulate")


def test_it_answers_with_the_fights_finished_and_a_server_has_a_limit(play, monkeypatch):
    # Each look at the clock takes a second.
    monkeypatch.setattr(simulate, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    monkeypatch.setattr(simulate, "SERVER_SECONDS", simulate.SECONDS)
    play("!rules core", VAL, "!add goblin")
    assert "Time ran out after" in play("!simulate").text
    assert "for one server" in play.refused("!simulate")
    assert play(":in other/table", VAL, "!add goblin", "!simulate 1").chance == "1/1"


@pytest.mark.parametrize(
    ("share", "count", "margin"), [(0.5, 100, 0.0962), (1, 50, 0.0714), (0.1, 30, 0.1562)]
)
def test_the_margin_is_that_of_wilsons_interval(share, count, margin):
    assert margin_of_error(share, count) == pytest.approx(margin, abs=0.0001)


def test_it_names_those_who_are_not_on_the_map(play):
    play('!char Val hp=200 ac=40 attack="greataxe +30 (1d12+30)"', "!add goblin", "!map 5x5", "!place val A1")
    assert "Not on the map, so at no distance from anyone: Goblin" in play("!simulate 1").text
    assert "Not on the map" not in play("!place goblin C3", "!simulate 1").text
