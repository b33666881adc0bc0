"""Gazes, auras and the monsters of CR 1 to 6, each against its stat block and its text."""

import pytest

from rules.book.bestiary import shipped_creature
from tests.rules.resolve.test_monsters_by_their_text import check_row

NEAR = "map 12x12; place m A1 al D1"
FAR = "map 12x12; place m A1 al L1"
OGRE = "add ogre at=1; map 12x12; place m A1 ogre D1 al L12; next; next"
HOLDS = "a al bite; :click Grab; next; next"

# The creature, what is typed, and words of the last reply. `-` marks words that it must not have.
ROWS = [
    ("basilisk", f"{NEAR}; next", "DC 15|Al is petrified"),
    ("basilisk", f"{FAR}; next", "-gaze"),
    ("basilisk", f"{FAR}; next; go F1", "-petrified"),
    ("basilisk", f"{NEAR}; effect al averting; next", "looks aside|concealment|-petrified"),
    ("basilisk", "effect al averting; gaze al", "looks aside|-petrified"),
    ("basilisk", f"{NEAR}; effect al blinded; next", "-petrified"),
    ("basilisk", f"{NEAR}; effect al asleep; next", "-petrified"),
    ("basilisk", f"{NEAR}; effect m aura off; next", "-petrified"),
    ("medusa", f"{NEAR}; effect m invisible; next", "-petrified"),
    ("medusa", OGRE, "-petrified"),
    ("yeti", f"{NEAR}; next; next; next", "Al is paralyzed for 1 round"),
    ("aghash", f"{NEAR}; next", "DC 16|It picks one"),
    ("nabasu", f"{NEAR}; next", "-gaze"),
    ("royal naga", f"{NEAR}; next", "Al is blinded|-deafened"),
    ("gloomwing", f"{NEAR}; effect al averting; next", "looks aside|-confused"),
    ("magmin", "map 12x12; place m A1 al H1; next; go C1", "-takes"),
    ("magmin", OGRE, "Ogre takes 2 fire"),
    ("glacier toad", f"{NEAR}; next", "-takes"),
    ("glacier toad", f"{NEAR}; next; next", "Al takes 2 cold"),
    ("deathweb", "map 9x9; place m A1 al C1; next; next", "Al takes 2 from infestation"),
    ("korred", "map 9x9; place m A1 al B1; next; next", "Al is entangled"),
    ("troglodyte", OGRE, "Ogre is sickened"),
    ("mummy", OGRE, "Ogre is paralyzed"),
    ("attic whisperer", "map 9x9; place m A1 al B1; next; a m", "- 1 sobs"),
    ("attic whisperer", "map 9x9; place m A1 al B1; next; go F1; status al", "-sobs"),
    ("harbinger archon", f"{NEAR}; next", "-menace"),
    ("zoog", "a al claws", "-bleed"),
    ("zoog", "a al bite", "bleed 1"),
    ("unicorn", "set al dr=5/magic; a al hooves", "Al takes 0"),
    ("unicorn", "set al dr=5/magic; a al gore", "Al takes 6"),
    ("crocodile", f"set al dr=5/-; {HOLDS}; death roll al", "Al takes 3"),
    ("dire crocodile", f"set al dr=5/-; {HOLDS}; death roll al", "Al takes 20"),
    ("belker", "set al dr=5/-; smoke claws al", "Al takes 1"),
    ("manticore", "set al dr=5/piercing; a al spikes", "Al takes 7"),
    ("kamadan", "set al dr=5/piercing; a al snakes", "Al takes 3"),
    ("derro", "a al crossbow", "DC 14|2 Str damage"),
    ("penanggalen", "evil eye al ac", "DC 15|6 rounds"),
    ("penanggalen", "misfortune al", "DC 15"),
    ("wereboar", "status m", "raging"),
    ("scarecrow", "a al; set al will=20; next", "takes its whole turn"),
    ("slithering tracker", "a al; set al fort=20; next", "takes its whole turn"),
    ("cloaker", "stupor moan al; set al will=20; next", "takes its whole turn"),
    ("small ice elemental", "set al immune=cold; a al", "-staggered"),
    ("phycomid", "set al immune=acid; a al", "-diseased"),
    ("jiang-shi", "set al fort=20; a al claws; :click Grab", "Saved|-negative level"),
    ("cockatrice", "set al dr=5/-; a al", "Al takes 0|-Dex damage"),
    ("homunculus", "set al dr=5/-; a al", "-poison"),
    ("ghoul", "set al race=elf; a al claws", "immune to paralysis"),
    ("yellow musk creeper", "pollen spray al; create yellow musk zombie al", "2 Int damage"),
    ("iron golem", "status m", "part of immunity to magic"),
    ("thulgant", "cast magic missile m as al cl=1", "SR 25"),
    ("large earth elemental", "status m", "earth glide"),
    ("lizardfolk", "status m", "-no breath"),
]


@pytest.mark.parametrize(("creature", "lines", "words"), ROWS)
def test_it_plays_as_its_text_says(play, creature, lines, words):
    check_row(play, creature, lines, words)


@pytest.mark.parametrize("book", ["core", "epic-path", "three-action", "aviona", "fanadv"])
def test_a_gaze_acts_unasked_and_can_be_averted_in_each_book(play, book):
    play(f"!rules {book}", "!char Al hp=40 fort=0", "!begin hidden=no", "!add basilisk at=20")
    play("!join at=10 as Al", "!next", "!map 9x9", "!place basilisk A1 al D1", "!effect al averting")
    assert "petrified" not in play(":dice 50", "!next").text.lower()
    play("!undo")
    assert "petrified" in play(":dice 51 2", "!next").text.lower()


@pytest.mark.parametrize(
    ("name", "stat", "feet"),
    [
        ("Centaur", "speed", 35),
        ("Hill Giant", "speed", 30),
        ("Janni", "fly-speed", 15),
        ("Azer", "speed", 20),
    ],
)
def test_one_in_armor_has_its_speed_in_armor(name, stat, feet):
    assert shipped_creature(name).stats[stat] == feet


@pytest.mark.parametrize("name", ["siren", "lillend"])
def test_a_monster_performs_at_its_level_as_a_bard(play, name):
    play("!rules core", "!char Al will=0", f"!add {name}")
    said = play(f"!fascinate al as {name}")
    assert "DC 17" in said.text + said.private
