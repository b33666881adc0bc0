"""Monsters of CR 7 to 10, and auras without a map, each against its stat block and its text."""

import pytest

from rules.book.bestiary import shipped_creature
from tests.rules.resolve.test_monsters_by_their_text import _play

DR = "set al dr=5/-"
OGRE = "add ogre at=1; map 12x12; place m A1 al L12 ogre"
EVIL = "set al alignment=CE; add ogre at=1; map 12x12; place m A1"

# The creature, what is typed, and words of the last reply. `-` marks words that it must not have.
ROWS = [
    ("nephilim", "a al", "+ 18 (+1 longsword)|Al takes 15"),
    ("nephilim", "a al slams", "+ 17 slams|Al takes 9"),
    ("marai", f"{DR}; fa al bolt", "6 of 6|2 cold|2 acid|2 force|sickened|nauseated|stunned|prone|-DR 5"),
    ("alchemical golem", f"{DR}; a al bomb", "Al takes 16 cold|next to where it lands"),
    ("bebilith", "set al immune=poison; a al bite", "2 Con damage|until two in a row"),
    ("pukwudgie", f'{DR} attack="dagger +40 (1d4)"; a m as al', "takes 0 from quills|-poison"),
    ("pukwudgie", "a m as al", "takes 2 from quills|poisoned"),
    ("pukwudgie", "set al dr=5/piercing; a al quills", "-DR 5"),
    ("marsh giant", "set al dr=5/piercing; a al gaff", "Al takes 16"),
    ("contract devil", "set al dr=5/slashing; a al", "Al takes 9"),
    ("stymphalidies", "set al dr=5/slashing; a al razors", "Al takes 10"),
    ("giant flytrap", f"{DR}; a al; :click Grab; next; next; engulf al", "Al takes 4:|4 acid"),
    ("giant squid", 'set al special="heat (1d6 fire)"; a al arms', "M takes 2 fire"),
    ("yuki-onna", "set al immune=cold; a al", "-staggered"),
    ("intellect devourer", "use daze monster al", "DC 15|Al is dazed for 1 round"),
    ("witchfire", "a al", "only where the fire has done damage"),
    ("giant tarantula", "a m as al", "that misses it"),
    ("tenebrous worm", 'set al attack="glaive +40 (1d10)"; a m as al', "from bristles"),
    ("zuishin", "set al alignment=CE; a al", "Al takes 13|-for the GM"),
    ("young underworld dragon", "set al dr=5/adamantine; a al claws", "Al takes 7"),
    ("denizen of leng", "a m precision=1d6 as al", "50% fortification"),
    ("brain ooze", "add brain ooze at=1; a brain ooze as al", "vs AC 23|-flat-footed"),
    ("minotaur", "add minotaur at=1; a minotaur as al", "vs AC 14|-flat-footed"),
    ("dullahan", "overrun al", "hoof attack"),
    ("dullahan", "trample al", "-too big"),
    ("young bronze dragon", "map 9x9; place m A1 al D1; fa al", "1 of 1 hit"),
    ("lammasu", f"{EVIL} ogre F1 al H1; a ogre as al", "17 + 2 magic circle"),
    ("lammasu", f"{EVIL} ogre G1 al I1; a ogre as al", "-magic circle"),
    ("legion archon", f"{EVIL} ogre C1 al E1; a ogre as al", "17 + 2 magic circle"),
    ("aboleth", f"{OGRE} D1; next; next", "Ogre against mucus cloud"),
    ("nereid", f"{OGRE} D1; next; next", "Ogre is fascinated"),
    ("bogeyman", "map 9x9; place m A1 al D1; next", "-shaken"),
    ("bogeyman", "map 9x9; place m A1 al D1; next; next", "DC 25|Al is shaken"),
    ("skunk", "a al spray; a al spray", "past M's actions|-iterative"),
    ("yrthak", "a al sonic lance; a al sonic lance", "past M's actions|-iterative"),
    ("blindheim", "add royal naga; blinding gaze royal naga", "Royal Naga is blinded"),
    ("blindheim", "add blindheim; blinding gaze al blindheim", "the same gaze"),
    ("troglodyte", "add catoblepas; stench al catoblepas", "the same stench"),
    ("medusa", "next", "petrifying gaze is due for Al"),
    ("medusa", "effect al blinded; next", "-is due"),
    ("medusa", "map 12x12; place m A1 al L12; next", "-is due"),
    ("troglodyte", "set al fort=30; stench al; next", "-is due"),
    ("adult white dragon", "next", "-is due"),
    ("adult white dragon", "next; next", "aura is due|frightful presence is due"),
]


@pytest.mark.parametrize(("creature", "lines", "words"), ROWS)
def test_it_plays_as_its_text_says(play, creature, lines, words):
    text = _play(play, creature, lines)
    for each in words.split("|"):
        lacks = each[0] == "-"
        assert (each[lacks:] in text) != lacks, text


def test_a_shield_archon_cannot_be_disarmed(play):
    _play(play, "shield archon", "next")
    assert "immune to Disarm" in play.refused("!disarm m")


def test_a_hidden_monsters_gaze_is_not_recalled_to_the_players(play):
    play("!rules core", "!begin", "!add medusa at=20", "!char Al hp=9", "!join at=10 as Al", "!next")
    assert "gaze" not in play("!next").text


@pytest.mark.parametrize(
    ("name", "space", "reach"),
    [("Quickwood", 15, 15), ("Young Cloud Dragon", 10, 5), ("Greater Barghest", 10, 5), ("Camel", 10, 5)],
)
def test_a_block_that_lacks_its_space_has_that_of_its_size(name, space, reach):
    stats = shipped_creature(name).stats
    assert (stats["space"], stats["reach"]) == (space, reach)
