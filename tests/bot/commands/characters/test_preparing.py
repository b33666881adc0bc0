"""`!prepare`, open slots, and spontaneous casting."""

import pytest


@pytest.fixture
def wizard(play):
    play("!rules core", "!new Ezra elf wizard 5 int=18 bare=yes")
    return play


def spells_left(said, name="ezra"):
    return {key: left for key, left in said[name]["counters"].items() if left}


def test_a_prepared_spell_fills_a_slot(wizard):
    left = spells_left(wizard("!prepare haste, web x2, empowered magic missile"))
    assert left == {"haste": 1, "web": 2, "empowered-magic-missile": 1, "slot-1": 4, "slot-2": 1}
    assert "does not list fireball" in wizard.refused("!cast fireball goblin")
    assert spells_left(wizard("!prepare web"))["web"] == 2


def test_it_takes_the_place_of_an_uncast_spell_and_never_of_a_cast_one(wizard):
    assert "In place of fly." in wizard("!prepare haste, fly", "!cast haste", "!prepare slow").text
    assert "No slot of level 3" in wizard.refused("!prepare fireball, fly")
    assert spells_left(wizard("!prepare none"))["slot-3"] == 1
    assert "No slot of level 3" in wizard("!cast fly").text + wizard.refused("!prepare slow")
    assert {"haste": 1, "slot-3": 1}.items() <= spells_left(wizard("!rest")).items()


def test_what_cannot_be_prepared_is_refused(wizard):
    for typed, reason in {
        "bless": "not on the wizard list",
        "stoneskin": "slot of level 4",
        "firebal": "Did you mean fireball",
        "web x4": "No slot of level 2",
        "haste instead of slow": "no slow prepared",
    }.items():
        assert reason in wizard.refused(f"!prepare {typed}")
    assert "does not list bless" in wizard.refused("!cast bless")
    wizard("!begin", "!join", "!next")
    assert "fight's end" in wizard.refused("!prepare haste")


def test_a_menu_prepares_several(wizard):
    left = spells_left(wizard("!prepare", ":click Level 3", ":click Haste, Fireball"))
    assert left == {"haste": 1, "fireball": 1, "slot-1": 4, "slot-2": 3}


def test_a_school_has_a_slot_of_its_own_and_an_opposed_spell_takes_two(wizard):
    wizard("!choose school: evocation, enchantment, necromancy")
    left = spells_left(wizard("!prepare lightning bolt, haste, fly, sleep"))
    assert (left["lightning-bolt"], "fireball" in left, left["slot-1"]) == (1, False, 2)
    assert "No slot of level 3" in wizard.refused("!prepare haste, fly, slow")


def test_a_domain_spell_from_another_list_fits_only_the_domain_slot(play):
    play("!rules core", "!new Kyra cleric 1 wis=14 bare=yes", "!choose fire, travel")
    assert spells_left(play("!prepare longstrider"), "kyra").keys() >= {"longstrider", "slot-1"}
    assert "No slot of level 1" in play.refused("!prepare longstrider, burning hands")


def test_a_cure_takes_a_prepared_spells_place_but_not_a_domain_spells(play):
    play("!rules core", "!new Kyra cleric 3 wis=12 bare=yes", "!choose positive, fire domain")
    play("!prepare bless, doom, command, aid")
    for spent in ("command", "doom", "bless", "aid"):
        assert play("!cast cure light wounds")["kyra"]["counters"][spent] == 0
    assert play.refused("!cast cure light wounds")
    assert play("!undo")["kyra"]["counters"]["aid"] == 1
    assert play.refused("!cast inflict light wounds goblin")
    assert "Cure moderate wounds" in play("!actions").text


@pytest.mark.parametrize(
    ("sheet", "spell"),
    [
        ("class=cleric", "cure light wounds"),
        ("class=cleric alignment=ne", "inflict light wounds ogre"),
        ("class=druid", "summon nature's ally i eagle"),
    ],
)
def test_a_typed_sheet_casts_spontaneously_too(play, sheet, spell):
    play("!rules core", f'!char Val level=3 wis=14 {sheet} spells="prepared: 1st-obscuring mist"')
    assert play(f"!cast {spell}")["val"]["counters"]["obscuring-mist"] == 0


def test_a_typed_sheet_prepares_in_its_slots(play):
    said = play("!char Ezra level=3 class=wizard slots=3/2", "!prepare web, shield x2")
    assert spells_left(said) == {"web": 1, "shield": 2, "slot-1": 1, "slot-2": 1}


def test_each_class_casts_at_its_own_level(play):
    play("!rules core", "!new Val cleric 3 wizard 1 int=14 wis=18 bare=yes")
    assert "Caster level 1, DC 13" in play("!cast burning hands ogre").text
    assert "Caster level 3, DC 15" in play("!cast doom ogre").text


def test_a_fix_and_the_odds_spend_nothing_more(play):
    play("!rules core", "!new Kyra cleric 1 wis=12 bare=yes", "!choose negative", "!prepare bless, doom")
    play("!odds cast inflict light wounds ogre", ":dice 19 2 4", "!cast inflict light wounds ogre")
    assert spells_left(play("!fix +1"), "kyra").keys() & {"bless", "doom"} == {"bless"}


def test_a_cure_takes_the_place_of_the_spell_that_is_named(play):
    play("!rules core", "!new Kyra cleric 3 wis=12 bare=yes", "!choose positive, fire domain")
    play("!prepare bless, doom, aid")
    for typed, reason in {
        "cure moderate wounds instead of bless": "no bless",
        "cure light wounds instead of burning hands": "domain",
        "doom ogre instead of bless": "cannot cast doom",
        "cure light wounds instead of blss": "Did you mean bless",
    }.items():
        assert reason in play.refused(f"!cast {typed}")
    left = spells_left(play("!cast cure light wounds kyra instead of aid", "!fix +1"), "kyra")
    assert left.keys() & {"aid", "bless", "doom", "slot-1"} == {"bless", "doom", "slot-1"}


def test_a_spells_numeral_is_in_capitals_wherever_it_is_listed(play):
    play("!new Mira human wizard 5")
    for line in (
        "prepare summon monster iii",
        "spellbook",
        "status Mira",
        "counters",
        "cast summon monster iii wolf",
    ):
        text = play(f"!{line}").text
        assert ("monster III" in text, "monster iii" in text) == (True, False), line
