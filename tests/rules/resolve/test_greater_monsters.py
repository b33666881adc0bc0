"""The monsters of CR 11 and up, and monsters' feats and spell-like abilities, each against its text."""

import pytest

from tests.rules.resolve.test_monsters_by_their_text import _play

NEAR = "map 20x9; place m A1 al F1"
OGRE = "add ogre at=1; map 20x9; place m A1 ogre F1 al T9; next; next"
HASTE = "cast haste al as al cl=5"

# The creature, what is typed, and words of the last reply. `-` marks words that it must not have.
ROWS = [
    # Power Attack adds half to a secondary weapon, though that adds Strength and a half.
    ("ancient white dragon", "a al tail power attack", "2d6 (2, 2) + 22"),
    ("ancient white dragon", "a al bite power attack", "2d8 (2, 2) + 34"),
    ("ancient white dragon", "a al claws power attack", "2d6 (2, 2) + 23"),
    ("ice devil", "a al bite power attack", "2d6 (2, 2) + 10"),
    ("cat lord", "a al longbow concealment", "M hits Al"),
    ("cat lord", "a al claws concealment", "M misses Al"),
    ("stone golem", "slow al", "Al has slow for 7 rounds|half speed"),
    ("stone golem", f"slow al; {HASTE}; status al", "-staggered|-haste"),
    ("adult copper dragon", "slow breath al", "Al has slow for 8 rounds"),
    ("ice devil", "a al tail", "Al has slow for 2 rounds"),
    ("froghemoth", "dmg m 10 electricity", "M has slow for 1 round"),
    ("viper vine", "dmg m 10 cold", "M has slow for 2 rounds"),
    ("coloxus", "droning wings al", "Al has slow for 6 rounds"),
    ("coloxus", "add stone golem; droning wings golem", "has slow for 6 rounds"),
    ("ghorazagh", "effect al staggered; bloodspray al", "Al has slow for 4 rounds|-paralyzed"),
    ("ghorazagh", "bloodspray al; bloodspray al force", "Al is paralyzed for 4 rounds"),
    ("popobala", "stench al; a al talons", "-nauseated"),
    ("popobala", "a al talons", "Al is sickened for 2 minutes"),
    ("popobala", "a al talons; a al talons", "Al is nauseated for 2 rounds"),
    ("popobala", "a al talons; a al talons; a al talons", "Al is helpless for 2 rounds"),
    ("sea bonze", f"{NEAR}; next", "paralyzed for 1 round|-has negative level"),
    ("sea bonze", f"{NEAR}; next; next; next", "paralyzed for 1 round|Al has negative level 1"),
    ("sea bonze", "effect al paralyzed; gaze al", "-has negative level"),
    ("chernobue", f"set al alignment=lg; {NEAR}; next", "Al is sickened"),
    ("chernobue", f"set al alignment=lg; {NEAR}; next; go L1; status al", "-sickened"),
    ("phoenix", OGRE, "Ogre takes 8 fire"),
    ("phoenix", "map 20x9; place m A1 al L1; next; go H1", "-takes"),
    ("aghasura", OGRE.replace("add ogre", "add ogre alignment=n"), "Ogre has attraction"),
    ("iathavos", "map 20x9; place m A1 al H1; next", "-ichor"),
    ("nightwave", "map 20x9; place m A1 al H1; next; next", "6 cold"),
    ("chernobue", f"set al alignment=lg; {NEAR}; place al C1; a m as al", "3 misfortune|(2) + 15"),
    ("chernobue", f"set al alignment=ng; {NEAR}; place al C1; a m as al", "1 malaise|(2) + 17"),
    ("chernobue", f"set al alignment=cn; {NEAR}; place al C1; a m as al", "-misfortune|-malaise"),
    ("bone devil", "map 9x9; place m A1 al C1; next", "Al is panicked for 2 rounds"),
    ("adult umbral dragon", "shadow breath al", "6 Str drain|blinded for 2 rounds"),
    ("adult umbral dragon", "set al fort=40; shadow breath al", "2 Str drain|-blinded|-3 Str"),
    ("ancient brine dragon", "a al bite", "DC 27|2 Str drain"),
    ("ancient brine dragon", "set al fort=40; a al bite", "-Str d"),
    ("adult underworld dragon", "set al dr=5/adamantine; a al claws", "Al takes 10"),
    ("adult underworld dragon", "set al dr=5/adamantine; a al bite", "Al takes 11"),
    ("lich", "set al dr=5/-; a al", "Al takes 7 negative"),
    ("lich", "add ghoul ac=1 touch=1; a ghoul", "Ghoul takes 0"),
    ("dybbuk", "set al dr=5/-; a al", "Al takes 14"),
    ("spectre", "set al dr=5/-; a al", "Al takes 2:"),
    ("purrodaemon", "fa al; next", "Al takes 4:"),
    ("lhaksharut", "fa al; next", "Al takes 6:"),
    ("pleroma", "set al dr=5/-; a al", "Al takes 40"),
    ("void yai", "a al missile", "12 negative"),
    ("crucidaemon", "set al dr=5/magic; a al", "Al takes 13"),
    ("fire yai", "set al dr=5/slashing; a al", "Al takes 20"),
    ("tarrasque", "set al dr=5/piercing; a al spines", "Al takes 19"),
    ("balor", "set al immune=fire; death throes al", "350/400"),
    ("star archon", "set al immune=fire; explosive rebirth al", "375/400"),
    ("tarrasque", "status m", "-did you mean"),
    # Spell-like abilities.
    ("barbed devil", "cast scorching ray al", "384/400|-376/400|-for the GM"),
    ("quasit", "add goblin; add orc; cast cause fear goblin orc", "Goblin|Orc|frightened"),
    ("erinyes", "add ogre; map 9x9; place m A1 ogre B2 al E5; cast fear al", "Al is panicked|-Ogre against"),
    ("wood giant", "cast spike growth al", "DC 14"),
]

REFUSED = [
    ("erinyes", "add ogre", "cast fear al ogre", "one target"),
    ("intellect devourer", "add ogre", "cast confusion al ogre", "one target"),
    ("valkyrie", "add goblin", "use trample goblin", "trample"),
    ("adult brass dragon", "map 9x9; place m A1 al D1", "a al claws", "reach"),
    ("ancient brass dragon", "map 9x9; place m A1 al F1", "a al claws", "reach"),
    ("camel", "map 9x9; place m A1 al D1", "a al", "reach"),
    ("dire boar", "map 9x9; place m A1 al D1", "a al", "reach"),
]


@pytest.mark.parametrize(("creature", "lines", "words"), ROWS)
def test_it_plays_as_its_text_says(play, creature, lines, words):
    text = _play(play, creature, lines)
    for each in words.split("|"):
        assert (each.removeprefix("-") in text) != each.startswith("-"), text


@pytest.mark.parametrize(("creature", "lines", "last", "words"), REFUSED)
def test_what_its_text_rules_out_is_refused(play, creature, lines, last, words):
    _play(play, creature, lines)
    assert words in play.refused(f"!{last}")


@pytest.mark.parametrize(
    ("creature", "weapon", "left"),
    [("thunderbird", "thunderbolt", 352), ("plasma ooze", "rays", 368), ("tzitzimitl", "beam", 320)],
)
def test_a_critical_hit_doubles_both_energies_of_a_ray(play, creature, weapon, left):
    _play(play, creature, "status m")
    assert f"{left}/400" in play(":dice 20 20" + " 2" * 50, f"!a al {weapon}").text


@pytest.mark.parametrize(("rate", "nights"), [("hour", 0), ("day", 1), ("week", 7)])
def test_a_spell_like_ability_comes_back_at_its_own_rate(play, rate, nights):
    play("!rules core", f'!char Al hp=9 spells="spell-like (CL 5): 1/{rate}-blur"', "!cast blur")
    for _ in range(nights):
        assert "no blur left" in play.refused("!cast blur")
        play("!rest")
    play("!time 1 hour")
    assert "0 of 1 left" in play("!cast blur").text


@pytest.mark.parametrize("book", ["core", "epic-path", "three-action", "aviona", "fanadv"])
def test_a_second_bloodspray_paralyzes_in_each_book(play, book):
    play(f"!rules {book}", "!char Al hp=40 fort=0", "!add ghorazagh")
    spray = (":dice 2 2 2 2", "!use bloodspray al force as ghorazagh")
    assert "paralyzed" not in play(*spray).text
    assert "paralyzed" in play(*spray).text
