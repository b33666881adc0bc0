"""Monsters drawn at random, each against its stat block and its text."""

import pytest

from tests.rules.resolve.test_monsters_by_their_text import _play, check_row

# The creature, what is typed, and words of the last reply. `-` marks words that it must not have.
ROWS = [
    ("faun", "map 12x3; place m A1 al G1; a al shortbow", "+ 1 point blank shot|Al takes 3"),
    ("faun", "map 12x3; place m A1 al H1; a al shortbow", "Al takes 2|-point blank"),
    ("faun", "map 12x3; place m A1 al B1; a al dagger", "Al takes 4|-oint blank"),
    ("faun", "a al shortbow feet=20", "Al takes 3"),
    ("werewolf", "a al longsword pa", "Al takes 11"),
    ("werewolf", "a al bite pa", "Al takes 4"),
    ("cloud giant", "a al morningstar pa", "Al takes 38"),
    ("blindheim", "add ogre at=15; map 9x9; place m A1 ogre C1; next", "Ogre is blinded"),
    ("augnagar", "a al bite", "Al is sickened|Al is cursed"),
    ("augnagar", "set al immune=poison; a al bite", "Al is cursed|-is sickened"),
    ("augnagar", "add treant; a treant bite", "Treant is cursed|-is sickened"),
    ("achaierai", "black cloud al; next", "against black cloud|d100"),
    ("succubus", "cast vampiric touch al", "+ 2 weapon finesse = 13"),
    ("aranea", "cast mage armor", "5 of 6 left"),
    ("aranea", "cast mage armor; a m as al", "vs AC 20"),
    ("retriever", "cold ray al", "Al takes 24 cold"),
    ("lhaksharut", "set al dr=10; a al cold bolts", "Al takes 20 cold"),
    ("marut", "cast earthquake al", "vs DC 25"),
    ("dark slayer", "cast inflict moderate wounds al", "Al takes 12 negative|[sneak attack]"),
    ("dark slayer", "next; next; cast inflict moderate wounds al", "Al takes 8 negative"),
    ("lunar naga", "cast scorching ray al cl=7", "Al takes 14 fire|Al takes 8 fire"),
    ("lunar naga", "cast magic missile al", "-sneak"),
    ("lunar naga", "map 12x3; place m A1 al L1; cast scorching ray al cl=11", "Al takes 8 fire|-sneak"),
    ("lunar naga", "odds cast scorching ray al", "23.94"),
    ("ankheg", "spit acid al", "recharges in 6 hours"),
    ("deathweb", "map 9x9; place m A1 al C1; next", "-takes"),
    ("deathweb", "map 9x9; place m A1 al C1; next; go G1; next", "-takes"),
    ("mimic", "a al", "Al takes 8 from constrict"),
    ("mimic", "a al; next", "-did not maintain"),
    ("mimic", "a al; next; next; next", "did not maintain"),
    ("cloaker", "engulf al; next", "-did not maintain"),
    ("clockwork leviathan", "a al; :click Grab; next; next; swallow whole al", "18 from grind|is swallowed"),
]


@pytest.mark.parametrize(("creature", "lines", "words"), ROWS)
def test_it_plays_as_its_text_says(play, creature, lines, words):
    check_row(play, creature, lines, words)


@pytest.mark.parametrize("creature", ["brass golem", "crucidaemon"])
def test_a_weapon_that_is_part_of_it_cannot_be_taken(play, creature):
    _play(play, creature, "next")
    assert "immune to Disarm" in play.refused("!disarm m as al")


def test_a_sphinx_has_one_symbol_a_week(play):
    _play(play, "sphinx", "cast symbol of fear al")
    assert "left" in play.refused("!cast symbol of sleep al")


def test_a_minotaur_is_never_mazed(play):
    _play(play, "minotaur", "next")
    assert "immune" in play.refused("!cast maze m as al")


@pytest.mark.parametrize("in_a_fight", [True, False])
@pytest.mark.parametrize(
    ("sheet", "use"),
    [
        ('spells="spell-like (CL 5): 1/hour-blur"', "!cast blur"),
        ('special="spit (Fort DC 13, sickened, 1 round, every 1 hour)"', "!spit bo"),
    ],
)
def test_an_hourly_use_takes_an_hour_to_come_back(play, sheet, use, in_a_fight):
    play("!rules core", "!char Bo hp=9 fort=0", f"!char Al hp=9 {sheet}")
    play(*(("!begin", "!join at=10", "!next", use, "!end") if in_a_fight else (use,)), "!time 50 minutes")
    assert "force" in play.refused(use)
    play("!time 10 minutes", use)
