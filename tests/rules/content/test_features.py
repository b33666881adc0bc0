"""Each class feature, played. The expected figures in features.txt come from the books' text."""

import re
from pathlib import Path

import pytest

from rules.book.shipped import rulesets
from rules.book.validation.abilities import check_ability
from rules.creatures.abilities import owned
from rules.rulesets import load

LINES = Path(__file__).with_name("features.txt").read_text("utf-8").splitlines()
ROWS = [[cell.strip() for cell in line.split("|")] for line in LINES if line and not line.startswith("#")]
PLAIN = "hp=100 ac=10 touch=10 cmd=10 fort=0 ref=0 will=0"
SCORES = "str=10 dex=10 con=10 int=10 wis=10 cha=10 bab=0 speed=30"


def seat(play, sheet, special, book="core"):
    """Seats Val with this sheet over a plain one, her ally Pal, and Foe."""
    stats = dict(re.findall(r'([a-z-]+)=("[^"]*"|\S+)', f"{PLAIN} {SCORES} weapon=club {sheet}"))
    written = " ".join(f"{key}={value}" for key, value in stats.items() if value != "none")
    play(
        f"!rules {book}",
        f'!char Val {written} special="{special}"',
        f'!add Pal {PLAIN} team=party attack="club +0 (1d6)"',
        f'!add Foe {PLAIN} hd=4 type=humanoid attack="club +0 (1d6)" ranged="sling +0 (1d4)"',
    )


def typed(step):
    """`10 3 > a foe` is that command on these dice."""
    dice, _, command = step.rpartition(">")
    return [f":dice {dice.strip()}".strip(), f"!{command.strip()}"]


def holds(said, claim):
    if claim.startswith("says "):
        return claim.removeprefix("says ") in said.text + said.private
    if claim.startswith("never "):
        return claim.removeprefix("never ") not in said.text + said.private
    if found := re.fullmatch(r"(\w+) (has|lacks) (.+)", claim):
        return (found[3] in said.conditions(found[1])) == (found[2] == "has")
    what, _, value = claim.partition("=")
    name, _, key = what.rpartition(".")
    if key.startswith("left:"):
        return said[name]["counters"][key.removeprefix("left:")] == int(value)
    if key == "checks":
        return len(said.checks) == int(value)
    if key == "hit":
        return said.checks[0]["total"] == int(value)
    return (said[name] if name else said.checks[-1])[key] == int(value)


@pytest.mark.parametrize(("special", "sheet", "steps", "claims"), ROWS, ids=[row[0] for row in ROWS])
def test_a_feature_does_what_its_text_says(play, special, sheet, steps, claims):
    seat(play, sheet, special)
    *before, last = steps.split(";")
    for step in before:
        play(*typed(step))
    dice, command = typed(last)
    play(dice)
    if claims.startswith("refused "):
        assert claims.removeprefix("refused ") in play.refused(command)
        return
    said = play(command)
    assert not [claim for claim in claims.split("; ") if not holds(said, claim)], said.text


def test_every_feature_has_a_row():
    book = load("core")
    named = {found.key for row in ROWS for found in owned(book, row[0])}
    features = {key for key, ability in book.abilities.items() if ability.classes or ability.lists}
    granted = {"will-to-die", "fatiguing-fist"}
    assert not features - named - granted


@pytest.mark.parametrize("name", rulesets())
def test_every_feature_names_only_what_each_book_has(name):
    book = load(name)
    for key, ability in book.abilities.items():
        check_ability(book, key, ability)


def in_a_fight(play, sheet, special, book="core"):
    """Starts a fight in which Val is up, then Pal, then Foe."""
    seat(play, sheet, special, book)
    return play(":dice 2 1", "!begin", "!join at=99", "!next")


def a_round_on(play):
    return play("!next", "!next", "!next")


@pytest.mark.parametrize("book", rulesets())
def test_what_is_kept_up_spends_a_round_a_turn_and_ends_with_the_last(play, book):
    in_a_fight(play, "level=2", "aura of despair", book)
    assert "in aura of despair" in play("!aura of despair").conditions("Foe")
    assert a_round_on(play)["Val"]["counters"] == {"aura-of-despair": 0}
    assert "in aura of despair" not in a_round_on(play).conditions("Foe")


def test_a_performance_ends_when_its_bard_is_stunned(play):
    in_a_fight(play, "level=1", "inspire courage")
    play("!inspire courage", "!effect val stunned")
    assert "inspired" not in a_round_on(play).conditions("Pal")


def test_spell_combat_has_time_for_both_and_is_over_with_the_turn(play):
    in_a_fight(play, "class=magus level=8 bab=6", "spell combat")
    assert "Warning" not in play("!spell combat", "!cast shield", "!fa foe").text
    assert not play("!next").conditions("Val") & {"spellfighting"}


@pytest.mark.parametrize("book", rulesets())
@pytest.mark.parametrize(
    "lines",
    [
        ("!spell combat", "!cast shield", "!cast true strike"),
        ("!spell combat", "!total defense"),
        ("!map 9x2", "!place val A1", "!spell combat", "!go C1"),
        ("!map 9x2", "!place val A1", "!go C1", "!spell combat"),
    ],
)
def test_spell_combat_has_time_for_nothing_else(play, book, lines):
    in_a_fight(play, "class=magus level=8 bab=6", "spell combat", book)
    play(*lines[:-1])
    assert re.search("Warning|1 action next turn", play(lines[-1]).text)


def test_a_menu_of_shapes_has_only_those_that_the_level_allows(play):
    in_a_fight(play, "level=4", "wild shape")
    choices = {*play(":click Use").choices}
    assert {"Wolf", "Eagle"} <= choices
    assert not {"Tiger", "Fire"} & choices


def test_orc_ferocity_holds_until_the_end_of_its_next_turn(play):
    in_a_fight(play, "level=1", "orc ferocity")
    play("!next", "!dmg val 103", "!next")
    assert "disabled" in play("!next").conditions("Val")
    assert "dying" in play("!next").conditions("Val")


def test_a_shape_is_taken_back_by_undo_and_has_no_weapons(play):
    seat(play, "level=4", "wild shape")
    play("!wild shape wolf")
    assert "club" in play.refused("!a foe club")
    assert play("!undo")["Val"]["counters"] == {"wild-shape": 1}
    play("!a foe club")


def test_the_odds_of_a_hit_count_fortification(play):
    seat(play, "level=1", "fortification 100")
    assert "Critical" not in play("!odds attack val as foe").text


def test_a_name_alone_shows_a_feature_that_is_no_action(play):
    seat(play, "level=3", "trap sense, timeless body")
    assert "against traps" in play.refused("!trap sense")
    assert "for the GM" in play.refused("!timeless body")


def test_a_players_menu_asks_for_a_features_choice(play):
    in_a_fight(play, "level=4", "mutagen, bomb")
    said = play(":click Use", ":click Mutagen")
    assert {"Str", "Dex", "Con"} <= {*said.choices}


def test_a_stat_block_brings_its_features_and_its_level_in_each_class(play):
    block = """!import Brakka CR 6
Dwarf cleric 2/paladin 5
hp 60
AC 18, touch 10
Melee warhammer +9 (1d8+3)
Special Attacks +1 on attack rolls against goblinoid and orc humanoids, smite evil
Domain Spell-Like Abilities (CL 2nd)
5/day-fire bolt (1d6+1 fire)
Str 16, Dex 10, Con 14, Int 10, Wis 14, Cha 10"""
    play("!rules core", block, "!add Foe hp=50 ac=5 touch=5 subtypes=orc", "!smite foe as brakka")
    said = play(":dice 10 1", "!attack foe as brakka")
    assert (said.check[0], said.hp("Foe")) == (20, 41)
    assert play("!fire bolt foe as brakka")["Brakka"]["counters"]["fire-bolt"] == 4


@pytest.mark.parametrize(
    "lines", [("!spell combat", "!cast sleep ogre"), ("!spellstrike inflict light wounds ogre",)]
)
def test_spell_combat_and_spellstrike_take_only_a_spell_of_the_maguss_list(play, lines):
    play("!rules core", '!char Val class=magus level=4 weapon=longsword special="spell combat, spellstrike"')
    play("!add ogre", "!begin", "!join at=99", "!next", *lines[:-1])
    assert "takes a magus spell" in play.refused(lines[-1])


def test_typed_legs_add_nothing_to_a_sheets_own_total_against_trip(play):
    play("!rules core", "!add Beast cmd=12 cmd-trip=16", "!add Brute cmd=12")
    assert [play(f"!trip {name} legs=4").check[1] for name in ("beast", "brute")] == [16, 16]
