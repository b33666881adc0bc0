"""`!new`, and the totals that are worked out of a sheet of choices. Expected values are the class tables'."""

from pathlib import Path

import pytest

from rules.book.shelf import tabled_classes
from rules.book.validation.characters import check_characters
from rules.characters.kits import new_sheet
from rules.characters.picks import Picker, creature_of
from rules.characters.ranks import ranks_left
from rules.creatures.counters import counters
from rules.creatures.modifiers import current
from rules.creatures.routine import in_hand
from rules.rulesets import load
from rules.state.sheet import ABILITIES

AVERAGE = dict.fromkeys(ABILITIES, 10)
WITCH_HUNTER = """
format = 2
name = "Ours"
extends = "core"

[races.goblin]
size = "small"
scores = { str = -2, dex = 4, cha = -2 }

[classes.hexblade]
hit-die = 10
bab = "level"
good-saves = "will"
skills = "intimidate"
features.2 = "evasion"
casting = { ability = "cha", slots = "paladin", list = "wizard", lag = 3 }

[classes]
monk = false
"""


def bare(levels, race="human", book="core", **stats):
    return creature_of(load(book), new_sheet(load(book), race, levels, AVERAGE | stats, bare=True))


@pytest.mark.parametrize(
    ("levels", "figures"),
    [
        ({"barbarian": 1}, (12, 1, 2, 0, 0)),
        ({"rogue": 3}, (18, 2, 1, 3, 1)),
        ({"monk": 7}, (38, 5, 5, 5, 5)),
        ({"wizard": 20}, (82, 10, 6, 6, 12)),
        ({"magus": 11}, (58, 8, 7, 3, 7)),
        ({"fighter": 3, "rogue": 2}, (32, 4, 3, 4, 1)),
        ({"wizard": 1, "witch": 1}, (10, 0, 0, 0, 4)),
    ],
)
def test_hit_points_base_attack_and_saves_are_the_tables(levels, figures):
    built = bare(levels)
    assert (built.max_hp, *map(built.number, ("bab", "fort", "ref", "will"))) == figures


@pytest.mark.parametrize(
    ("levels", "scores", "slots"),
    [
        ({"wizard": 5}, {"int": 18}, [4, 3, 2]),
        ({"wizard": 5}, {"int": 12}, [4, 2]),
        ({"wizard": 1}, {"int": 20}, [3]),
        ({"sorcerer": 4}, {"cha": 16}, [7, 4]),
        ({"paladin": 3}, {"cha": 18}, []),
        ({"paladin": 4}, {"cha": 12}, [1]),
        ({"ranger": 4}, {"wis": 11}, []),
        ({"bard": 7}, {"cha": 14}, [5, 4, 1]),
    ],
)
def test_slots_have_bonus_spells_and_need_the_score(levels, scores, slots):
    assert [c.most for name, c in counters(bare(levels, **scores)).items() if "slot" in name] == slots


@pytest.mark.parametrize(
    ("race", "stats", "key", "value"),
    [
        ("halfling", {}, "will", 1),
        ("halfling", {}, "stealth", 4),
        ("halfling", {}, "ac", 11),
        ("halfling", {}, "acrobatics", 2),
        ("elf", {}, "perception", 2),
        ("half-orc", {"intimidate-ranks": 1}, "intimidate", 6),
        ("dwarf", {}, "speed", 20),
        ("human", {"stealth-ranks": 1}, "stealth", 1),
        ("human", {"knowledge-engineering-ranks": 1}, "knowledge-engineering", 4),
        ("human", {"knowledge-arcana-ranks": 1}, "knowledge-arcana", 1),
        ("human", {"feats": "toughness"}, "hp", 13),
        ("human", {"feats": "skill focus (sense motive)"}, "sense-motive", 3),
        ("human", {"feats": "alertness", "perception-ranks": 10}, "perception", 14),
    ],
)
def test_races_class_skills_and_feats_add_to_a_fighters_figures(race, stats, key, value):
    assert current(bare({"fighter": 1}, race, **stats), key) == value


@pytest.mark.parametrize(
    ("levels", "stats", "figures"),
    [
        ({"monk": 8}, {"wis": 16}, {"ac": 15, "touch": 15, "cmd": 21, "cmb": 8, "speed": 50, "sr": 0}),
        ({"monk": 13}, {"equipped": "leather armor"}, {"ac": 12, "speed": 30, "sr": 23}),
        ({"fighter": 4, "monk": 4}, {"wis": 14}, {"ac": 13, "cmb": 8, "speed": 40, "flurry-attacks": 1}),
        ({"barbarian": 1}, {}, {"speed": 40}),
        ({"barbarian": 1}, {"equipped": "breastplate"}, {"speed": 30}),
        ({"barbarian": 1}, {"equipped": "full plate"}, {"speed": 20}),
        ({"paladin": 2}, {"cha": 16}, {"fort": 6, "ref": 3, "will": 6}),
        ({"rogue": 6}, {}, {"disable-device": 3}),
        ({"bard": 1}, {}, {"knowledge-planes": 1}),
        ({"druid": 1}, {}, {"knowledge-nature": 2, "survival": 2}),
        ({"cleric": 1}, {"choices": "domain: travel"}, {"speed": 40}),
    ],
)
def test_class_features_are_in_its_totals(levels, stats, figures):
    built = bare(levels, **stats)
    assert {key: current(built, key) for key in figures} == figures


@pytest.mark.parametrize(
    ("race", "level", "dice"), [("human", 1, "1d6"), ("gnome", 12, "1d10"), ("human", 20, "2d10")]
)
def test_a_monks_fists_grow(race, level, dice):
    assert in_hand(bare({"monk": level}, race)).weapon.dice == dice


def test_uses_follow_the_level_in_their_class_and_the_extra_feats():
    built = bare({"barbarian": 4, "monk": 4}, con=14, feats="extra rage, extra ki")
    most = {name: counter.most for name, counter in counters(built).items()}
    assert most == {"rage": 18, "ki-pool": 4, "stunning-fist": 5}


def test_the_usual_order_and_mystery_are_played(play):
    play("!rules core", '!add Foe hp=99 ac=10 touch=10 ref=0 attack="club +5 (1d6)"')
    play("!new Sir cavalier 4 dex=10 bare=yes", "!choose lion", "!challenge foe")
    assert play("!attack sir as foe").check[1] == 12
    play("!new Ora oracle 5 cha=16 bare=yes", "!choose flame, molten skin, fire breath")
    assert "takes 2 fire" in play("!dmg ora 12 fire").text
    burnt = play(":dice 1 2 2 2 2 2", "!use fire breath foe")
    assert (burnt.check[1], burnt.hp("foe")) == (15, 89)


def test_aviona_has_its_own_hit_points_and_saves():
    fighter, cleric = (bare({key: 4}, book="aviona", con=14) for key in ("fighter", "cleric"))
    assert fighter.max_hp == 34
    assert [cleric.number(key) for key in ("fort", "ref", "intuition", "will")] == [6, 2, 4, 2]


def test_the_shipped_tables_name_only_what_the_book_has():
    book = load("core")
    check_characters(book, whole=True)
    assert all(key in book.spells for kit in book.kits.values() for key in kit.spells)


@pytest.mark.parametrize("key", tabled_classes(load("core").classes))
def test_every_class_comes_with_all_its_choices_made_and_lawful(key):
    book = load("core")
    picker = Picker(
        book, new_sheet(book, "human", {key: 20 if key in ("fighter", "cleric") else 7}, {}, False)
    )
    assert (picker.open_picks(), ranks_left(picker)) == ({}, 0)
    assert [pick for pick in picker.picks if picker.lacks(pick)] == []
    for caster in picker.creature.built.casters:
        assert {caster.room(level) for level in range(len(caster.per_day))} == {0}


@pytest.mark.parametrize(
    ("typed", "name", "race", "classes"),
    [
        ("mira", "Mira", "human", "fighter 1"),
        ("Mira Vale Half Elf Rogue 3", "Mira Vale", "half-elf", "rogue 3"),
        ('"old tom" level 4 ranger dwarf', "Old Tom", "dwarf", "ranger 4"),
        ("Mira the 3rd-level elven wizard", "Mira", "elf", "wizard 3"),
        ("Mira race=gnome class=bard level=2", "Mira", "gnome", "bard 2"),
        ("Hunter fighter 3/rogue 2 str 16", "Hunter", "human", "fighter 3, rogue 2"),
    ],
)
def test_it_is_typed_in_many_ways(play, typed, name, race, classes):
    stats = play(f"!new {typed} bare=yes")[name]["stats"]
    assert (stats["race"], stats["class"]) == (race, classes)


def test_what_cannot_be_built_is_refused(play):
    play("!char Val hp=9")
    for typed, reason in {
        "Mira Tiefling rogue": "no race or class",
        "Mira elf rouge wizzard": "Did you mean wizard?",
        "dwarf fighter 3": "name comes first",
        "Mira gunslinger": "no table",
        "Mira fighter 21": "1 to 20",
        "Mira fighter 0": "1 to 20",
        "Mira elf dwarf": "one race",
        "Mira fighter rogue 3": "each class one level",
        "Val": "You have a character called Val",
    }.items():
        assert reason in play.refused(f"!new {typed}")


def test_scores_are_heroic_with_the_race_and_the_increases_unless_typed(play):
    stats = play("!new Brak dwarf fighter 8 con=11")["brak"]["stats"]
    assert [stats[key] for key in ABILITIES] == [17, 13, 11, 10, 14, 6]
    assert play("!new Val fighter 8 str=13")["val"]["stats"]["str"] == 13


def test_totals_follow_an_edit_and_a_typed_total_stands(play):
    assert play("!new Brak dwarf fighter 5 con=16 bare=yes", "!set con 18").hp("brak") == 54
    assert play("!set hp=+5", "!set level=6").hp("brak") == 69
    assert play("!set hp 50", "!set con 10").hp("brak") == 50
    assert play("!levelup").hp("brak") == 56
    assert "no table" in play.refused("!set class=ninja")


@pytest.mark.parametrize("book", ["core", "epic-path", "three-action", "aviona", "fanadv"])
def test_it_attacks_at_once_and_is_undone_in_every_book(play, book):
    made = play(f"!rules {book}", "!new Mira human rogue 3")
    assert ("core's" in made.text) == (book != "core")
    # Base attack +2, Dexterity 17 by Weapon Finesse, and a masterwork rapier.
    assert play(":dice 10", ":click Attack a goblin").check[0] == 16
    assert play("!undo", "!undo").order == []


def test_its_kit_is_paid_for_and_equipped(play):
    # A longsword, scale mail, a heavy shield, a shortbow and arrows cost 103 of a fighter's 175 gp.
    made = play("!rules core", "!new Val fighter dex=12")
    assert (made["val"]["gp"], "AC 18" in made.text) == (72, True)
    assert "AC 13" in play("!unequip scale mail", "!status val").text
    typed = play("!new Bo fighter weapon=greataxe ac=15")["bo"]["stats"]
    assert (typed["weapon"], "weapon focus (greataxe)" in typed["feats"]) == ("greataxe", True)


def test_a_headband_brings_bonus_spells_and_a_spell_does_not(play):
    play("!new Ezra wizard 3 int=18 bare=yes")
    assert play("!effect ezra foxs cunning")["ezra"]["counters"]["slot-1"] == 3
    assert play("!equip headband of vast intelligence +2")["ezra"]["counters"]["slot-1"] == 4


def test_a_class_and_a_race_are_looked_up(play):
    assert "Level 4: uncanny dodge, rogue talent" in play("!rule rogue").text
    assert "+2 Con, +2 Wis, -2 Cha" in play("!rule dwarf").text


def test_a_house_file_adds_a_race_and_a_class(play):
    Path("house.toml").write_text(WITCH_HUNTER, encoding="utf-8")
    made = play(":attach house.toml", "!rules", "!new Zik goblin hexblade 4 con=10 cha=12 bare=yes")["zik"]
    assert (made["hp"], made["stats"]["size"], made["counters"]) == (28, "small", {"slot-1": 1})
    assert "evasion" in made["stats"]["special"]
    assert "Caster level 1" in play("!cast shield").text
    assert "no race or class" in play.refused("!new Li monk")
    assert "its levels of hexblade" in play("!rules core", "!status zik").text


def test_a_refusal_for_want_of_a_character_offers_to_make_one(play):
    assert "Make a character" in play("!help").choices
    play("!begin")
    for line in (
        "!join",
        "!set hp 4",
        "!levelup",
        "!xp",
        "!party",
        "!prepare",
        "!choose",
        "!trip goblin as me",
    ):
        assert "Make a character" in play.enter(line).choices, line


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ("classes.x = { hit-die = 8 }", "needs the key `bab`"),
        ('classes.x = { hit-die = 8, bab = "str" }', "reads only `level`"),
        ('classes.monk.skills = "stelth"', "Did you mean stealth?"),
        ('classes.bard.casting.slots = "bards"', "no spell table"),
        ("races.elf.choices.gift = [1]", "no choice `gift`"),
        ("choices.feat = false", "cannot be removed"),
    ],
)
def test_a_fault_in_a_house_files_class_is_named(play, tables, reason):
    Path("house.toml").write_text(f'format = 2\nname = "Ours"\nextends = "core"\n{tables}', encoding="utf-8")
    play(":attach house.toml")
    assert reason in play.refused("!rules")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Bob the Bold half elf ranger level 4", "Bob the Bold"),
        ("Mira the Elf wizard", "elf · class wizard 1"),
        ("Al half-elf rogue3", "class rogue 3"),
        ("Jo female human cleric 2 CG", "CG · Medium"),
        ("Ezra conjurer 3", "acid dart"),
        ("Ezra necromancer 3 bare=yes", "grave touch"),
    ],
)
def test_it_is_typed_as_people_say_it(play, typed, shown):
    assert shown in play(f"!new {typed}").text


@pytest.mark.parametrize(
    ("made", "unplayed"), [("monk 6", "catch off"), ("ranger 4", "hunter's bond"), ("wizard 20", "craft rod")]
)
def test_a_pick_that_is_played_comes_before_one_that_is_not(play, made, unplayed):
    assert unplayed not in play("!rules core", f"!new Val {made}").text.partition("left to the table")[2]
