"""Abilities that the bestiary's creatures have in their own versions, against each creature's text."""

import pytest

from rules.book.bestiary import starter_bestiary
from rules.book.own_abilities import own_versions
from rules.book.shipped import lazy_tables
from rules.book.validation.abilities import check_ability
from rules.creatures.abilities import owned
from rules.names import slug
from rules.rulesets import load

# Its saves are at +0, so a face of 1 fails and one of 20 succeeds.
VAL = (
    "!char Val level=7 hp=200 ac=10 touch=10 cmd=10 fort=0 ref=0 will=0 str=20 dex=10 con=20 int=20 wis=20 "
    'cha=20 type=humanoid alignment=n attack="sword +50 (1d8) or bite +50 (1d4) or longspear +50 (1d8)"'
)
BOOKS = ("core", "epic-path", "three-action", "aviona", "fanadv")

# The creature, the faces, what is typed, the damage to Val, Val's conditions, and words of the reply.
PLAYS = [
    # A touch comes first, and a made save may leave something.
    ("devourer", "15 20 1 1 1", "use devour soul val", 3 + 18, "", "traps the soul"),
    ("devourer", "15 1" + " 1" * 12, "use devour soul val", 12 + 18, "", ""),
    ("devourer", "1", "use devour soul val", 0, "", "misses"),
    ("skunk", "15 1 2 3", "use musk val", 0, "nauseated, sickened", "sickened for 32 rounds"),
    ("skunk", "15 20 3", "a val spray", 0, "sickened", "Musk: 1 of 2 left"),
    ("yellow musk creeper", "5", "use pollen spray val", 0, "", "misses"),
    ("achaierai", "20 3 4", "use black cloud val", 7, "", "2 of 3 left"),
    ("adlet", "20 3 4 1", "use frozen breath val", 7, "", ""),
    ("shemhazian", "15 1 1 20 3", "a val bite", 2 + 12, "str damage 3", ""),
    ("denizen of leng", "15 1 20", "a val bite", 1 + 2, "dex drain 1", ""),
    ("baykok", "20", "use dread howl val", 0, "shaken", ""),
    ("banshee", "1", "use wail val", 140, "", ""),
    ("magmin", "20", "use searing aura val", 0, "", ""),
    # A rider that has a save of its own is not dealt twice, or without it.
    ("wraith", "15 2 20", "a val", 2, "", "5 temporary"),
    ("roper", "15 20", "a val strands", 0, "", "Saved"),
    ("green hag", "15 1 1", "a val", 1 + 4, "str damage 2", ""),
    ("akata", "15 1", "a val tentacles", 1, "", ""),
    ("lamia", "15 3", "a val touch", 0, "wis drain 3", ""),
    # Whom it falls on.
    ("arbiter", "1 1 1 1", "use electrical burst val", 3, "", "1 day"),
    ("krenshar", "1 3", "use skullface val", 0, "shaken", "3 rounds"),
    ("lyrakien", "1 1", "use starlight blast val", 1 + 2, "", ""),
    ("shocker lizard", "1 5", "use shock val", 0, "", "5 nonlethal"),
    # How long it lasts.
    ("blindheim", "1", "use gaze val", 0, "blinded", "1 hour"),
    ("kamadan", "1 1", "use breath val", 0, "asleep, helpless", "5 minutes"),
    ("drow", "15 1 1", "a val crossbow", 1, "helpless, poisoned, unconscious", "10 rounds"),
    # When it comes.
    ("electric eel", "15 1", "a val tail", 1, "", ""),
    ("electric eel", "20 20 1 1 1 2", "a val tail", 2, "stunned", "2 rounds"),
    ("incubus", "15 1", "a val slams", 1 + 5, "", ""),
    ("gelatinous cube", "1 1 1 1 1", "use engulf val", 0, "helpless, paralyzed, pinned, swallowed", ""),
    # A critical hit does not double a rider's dice.
    ("small fire elemental", "20 20 1 1 20 3", "a val", 2 + 3, "", ""),
    # What is all for the GM is still an action.
    ("tanuki", "", "use sake affinity", 0, "", "for the GM: A swig"),
]


@pytest.mark.parametrize(("creature", "faces", "typed", "damage", "conditions", "words"), PLAYS)
def test_an_ability_does_what_its_text_says(play, creature, faces, typed, damage, conditions, words):
    said = play("!rules core", VAL, f"!add {creature}", f":dice {faces}", f'!{typed} as "{creature}"')
    assert (200 - said.hp("val"), ", ".join(sorted(said.conditions("val")))) == (damage, conditions)
    assert words in said.text
    assert not play.terminal.dice.queue


# The creature, Val's weapon, the faces after the hit's own, the damage to Val, and words of the reply.
ANSWERS = [
    ("barbed devil", "sword", "2", 2 + 6, ""),
    ("barbed devil", "longspear", "", 0, ""),
    ("yeti", "bite", "3", 3, ""),
    ("yeti", "sword", "", 0, ""),
    ("giant toad", "bite", "1 2", 0, "2 Wis damage"),
    ("gray ooze", "sword", "1", 0, "for the GM: A weapon"),
    ("black pudding", "sword", "1", 0, "becomes two"),
    ("shadow mastiff", "sword", "", 0, "miss half the time"),
]


@pytest.mark.parametrize(("creature", "weapon", "faces", "damage", "words"), ANSWERS)
def test_an_ability_answers_a_hit_on_its_owner(play, creature, weapon, faces, damage, words):
    said = play("!rules core", VAL, f"!add Foe like={creature!r}", f":dice 15 1 {faces}", f"!a foe {weapon}")
    assert 200 - said.hp("val") == damage
    assert words in said.text
    assert not play.terminal.dice.queue


@pytest.mark.parametrize("book", BOOKS)
def test_death_throes_are_offered_and_find_those_near(play, book):
    play(
        f"!rules {book}",
        VAL,
        "!add dark stalker",
        "!add Far hp=9",
        "!map 12x3",
        "!place val A1 dark B1 far L1",
    )
    assert "Death throes" in play("!dmg dark 200").buttons
    said = play(":dice 1 2 2 2", ":click Death throes")
    assert said.hp("val") < 200
    assert (said.hp("far"), "Warning" in said.text) == (9, False)


@pytest.mark.parametrize("book", BOOKS)
def test_a_pull_draws_its_own_distance_and_leaves_the_puller(play, book):
    play(f"!rules {book}", VAL, "!add cave fisher", "!map 12x3", "!place cave A1 val H1")
    said = play(":dice 15", "!a val filament as cave", ":dice 19", ":click Pull")
    assert (said["cave fisher"]["square"], said["val"]["square"]) == ("A1", "F1")


@pytest.mark.parametrize(
    ("creature", "ability", "reason"),
    [
        ("baykok", "devour soul", "not helpless"),
        ("bhuta", "blood drain", "not bleeding"),
        ("crocodile", "death roll", "must be grappling"),
        ("bunyip", "roar", "too many Hit Dice"),
    ],
)
def test_an_ability_is_refused_on_one_whom_its_text_leaves_out(play, creature, ability, reason):
    play("!rules core", VAL, f"!add {creature}")
    assert reason in play.refused(f"!use {ability} val as {creature}")


def test_a_hold_that_is_kept_deals_the_grabs_damage_and_helps_a_swallow(play):
    play("!rules core", VAL, "!add giant toad", ":dice 10", "!grapple val as giant")
    assert play(":dice 10 3", "!maintain val as giant").hp("val") == 200 - 3 - 6
    assert play(":dice 10 1", "!use swallow val as giant").check[0] == 10 + 11 + 5


def test_a_death_roll_keeps_the_hold(play):
    play("!rules core", VAL, "!begin hidden=no", "!add crocodile at=20", "!join at=1", "!next")
    play(":dice 15", "!grapple val as crocodile", "!next", "!next")
    play(":dice 15 2", "!use death roll val as crocodile")
    said = play("!next")
    assert (said.hp("val"), said.conditions("val")) == (200 - 2 - 6, {"grappled", "prone"})


def test_what_comes_once_a_round_comes_once_in_each_full_attack_on_an_open_table(play):
    play("!rules core", VAL, "!set val will=-20", "!add lamia matriarch")
    said = play(*[":dice" + " 2" * 11, "!fa val as lamia"] * 2)
    assert said.conditions("val") == {"wis drain 2"}


def test_a_dragons_breaths_share_their_recharge(play):
    play(
        "!rules core", VAL, "!begin hidden=no", "!add young gold dragon", "!use weakening breath val as young"
    )
    assert "recharging" in play.refused("!use breath weapon val as young")


def test_a_curses_frequency_is_no_count_of_uses(play):
    play("!rules core", VAL, "!add Ana hp=99 ac=1 will=0", "!add asurendra", "!a val claws as asurendra")
    assert "cursed" in play(":dice 15 1 1 1 1", "!a ana claws as asurendra").conditions("ana")


def test_a_spell_that_a_golem_is_immune_to_is_cast_and_the_gm_is_told(play):
    said = play("!rules core", VAL, "!add flesh golem", "!cast fireball flesh")
    assert said.hp("flesh golem") == 79
    assert "slows it for 2d6 rounds" in said.text


def test_a_standing_ability_is_explained_on_its_first_turn_and_then_named(play):
    said = play("!rules core", "!begin hidden=no", "!add choker", "!next")
    assert "one more move action" in said.text
    assert "also has: quickness" in play("!next").text


def test_what_is_left_of_a_hidden_monsters_ability_is_for_the_gm_alone(play):
    play("!rules core", VAL, "!begin", "!add Bird like=harpy")
    said = play(":dice 1", "!use captivating song val as bird")
    assert "note for the GM" in said.text
    assert "walk to it" not in said.text
    assert "harpy" not in (said.text + play("!status val").text).lower()


def test_any_sheet_can_borrow_a_creatures_version_with_its_own_dc(play):
    play("!rules core", VAL, """!add Stinker hp=9 bab=5 special="musk (skunk's, DC 19)" """)
    said = play(":dice 15 18 1 1", "!use musk val as stinker")
    assert said.conditions("val") == {"nauseated", "sickened"}


@pytest.mark.parametrize(
    ("figures", "faces", "damage", "conditions"),
    [
        ("melee touch, Fort DC 15, 2d6 fire", "1", 0, ""),
        ("+3 ranged touch, no save, 2d6 fire", "7 1 2", 3, ""),
        ("Fort DC 15 partial, 2d6 sonic, deafened, 2 rounds", "20 1 2", 3, ""),
        ("Fort DC 15, 4d6 cold, 1d6 cold on a save", "20 2", 2, ""),
        ("Will DC 15, 1d6 damage plus sickened", "1 2", 2, "sickened"),
    ],
)
def test_a_phrase_says_how_an_ability_is_played(play, figures, faces, damage, conditions):
    play("!rules core", VAL, f'!add Odd hp=9 special="oddity ({figures})"')
    said = play(f":dice {faces}", "!use oddity val as odd")
    assert (200 - said.hp("val"), said.conditions("val")) == (damage, set(conditions.split()))


def test_every_own_version_is_sound_and_is_some_creatures():
    book, met = load("core"), set()
    for name, sheet in starter_bestiary().items():
        for found in owned(book, str(sheet.stats.get("special", ""))):
            assert "in part" not in found.text, name
            if found.figures.owner:
                check_ability(book, f"{name}: {found.name}", found.ability)
                met.add((found.figures.owner, slug(found.name)))
    met |= {("celestial", "smite-evil"), ("fiendish", "smite-good")}
    assert met == {(owner, key) for owner in lazy_tables("own-abilities") for key in own_versions(owner)}
