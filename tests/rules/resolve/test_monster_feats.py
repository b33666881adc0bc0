"""Monsters' feats on a map, and what a play says where a sheet leaves something out. Every die is a 2."""

from pathlib import Path

import pytest

from tests.rules.resolve.test_monsters_by_their_text import _play

RAYS = 'set m spells="spell-like (CL 7): at will-scorching ray, magic missile, ray of enfeeblement"; '
BLIGHT = 'set m spells="spell-like (CL 9): at will-blight, hold person"; '

# The creature, Al's square, what is typed, and words of the last reply. `-` marks words that it lacks.
ROWS = [
    ("faun", "G1", RAYS + "cast scorching ray al", "+ 1 point blank shot|391/400|382/400"),
    ("faun", "H1", RAYS + "cast scorching ray al", "384/400|-oint blank|-Warning"),
    ("faun", "G1", RAYS + "cast magic missile al", "Al takes 12"),
    ("faun", "G1", RAYS + "cast ray of enfeeblement al", "+ 1 point blank shot"),
    ("ogre", "G1", RAYS + "cast scorching ray al", "384/400|-oint blank"),
    ("faun", "B1", BLIGHT + "cast blight al", "gives no type, so it counts as plant|-oint blank"),
    ("faun", "B1", BLIGHT + "set al type=plant; cast blight al", "Al takes 18|-no type"),
    ("faun", "B1", BLIGHT + "cast hold person al", "-no type"),
    ("ogre", "F1", "effect al invisible; charge al", "a charge needs line of sight"),
    ("ogre", "F1", "effect al invisible; a al charge", "a charge needs line of sight"),
    ("ogre", "F1", "charge al", "-line of sight"),
    ("ogre", "F1", "effect al invisible; set m special=blindsight; charge al", "-line of sight"),
    ("horned devil", "C1", "a al tail; heal al 5", "DC 26 caster level check"),
    ("horned devil", "C1", "a al bite; heal al 5", "-caster level check"),
    ("bearded devil", "C1", "a al glaive; cast cure light wounds al as al cl=1", "DC 16 caster level check"),
    ("adult red dragon", "D1", "a al bite pa", "Al takes 34"),
    ("adult red dragon", "D1", "a al wing pa", "Al takes 12"),
    ("adult red dragon", "D1", "a al bite vital", "Al takes 31"),
    ("adult sea dragon", "F1", "a al claw lunge", "Al takes 12"),
    ("adlet", "B1", "dmg m 130", "disabled"),
    ("achaierai", "C1", "next; next; go A5; :click Take attack", "4 mobility"),
    ("garuda", "J1", "fa al longbow", "3 of 3 hit, 32 damage"),
    ("garuda", "J1", "a al longbow", "M hits Al: 8 damage"),
    ("tanuki", "B1", "add tanuki", "two weapon defense"),
    ("ogre", "C1", "add handmaiden devil", "acrobatic steps"),
]


@pytest.mark.parametrize(("creature", "square", "lines", "words"), ROWS)
def test_it_counts_when_its_condition_holds(play, creature, square, lines, words):
    text = _play(play, creature, f"map 12x6; place m A1 al {square}; {lines}")
    for each in words.split("|"):
        assert (each.removeprefix("-") in text) != each.startswith("-"), text


def test_a_critical_ray_doubles_point_blank_shot(play):
    _play(play, "faun", RAYS + "map 12x3; place m A1 al D1")
    assert "Al takes 18" in play(":dice 20 19" + " 2" * 20, "!cast scorching ray al").text


@pytest.mark.parametrize(("printed", "dealt"), [("1d8+6", 2 + 6 + 3), ("1d8+4", 2 + 4 + 2)])
def test_an_imported_block_shows_its_grip_by_its_damage(play, printed, dealt):
    Path("brute.txt").write_text(
        "Brute CR 2\nCE Medium monstrous humanoid\nInit +0; Senses Perception +0\n"
        "AC 14, touch 10, flat-footed 14 (+4 natural)\nhp 19 (3d10+3)\nFort +2, Ref +3, Will +3\n"
        f"Speed 30 ft.\nMelee longsword +7 ({printed}/19-20)\n"
        "Str 19, Dex 10, Con 12, Int 8, Wis 10, Cha 8\nBase Atk +3; CMB +7; CMD 17\nFeats Power Attack\n",
        encoding="utf-8",
    )
    play("!rules core", ":attach brute.txt", "!import")
    play("!char Al hp=99 ac=1")
    assert f"Al takes {dealt}:" in play(":dice 10 2", "!a al pa as brute").text


def test_healing_that_only_stops_an_infernal_wound_says_what_that_takes(play):
    play("!rules epic-path", "!char Al hp=99 ac=1", "!add horned devil", ":dice 10 2 2")
    play("!a al tail as horned")
    assert "DC 26 caster level check" in play("!heal al 5").text
