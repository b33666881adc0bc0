"""`!auto`: what a monster does with its own turn."""

import pytest

from bot.commands.turns import auto
from rules.book.shipped import rulesets

MIRA = 'Mira level=5 hp=200 ac=10 cmd=10 fort=0 ref=0 will=0 attack="longsword +8 (1d8+4)"'


def fight(play, *lines, book="core", hero=MIRA, hidden="no"):
    """Starts the turn of the monsters that these lines add at 20."""
    play(f"!rules {book}", ":as ann", f"!char {hero}", ":as you", f"!begin hidden={hidden}")
    return play("!join party at=5", *lines, "!next")


def moves(play):
    """Returns the plays of the latest change: each one's power, or else its move."""
    view = play.terminal.view()
    records = next(view.store.log.changes(view.place.channel)).entry.records
    return [each.play.power.name if each.play.power else each.play.move for each in records]


@pytest.mark.parametrize("book", rulesets())
@pytest.mark.parametrize("mapped", [(), ("!map 10x4", "!place goblins A1 A2 mira F1")])
def test_a_group_plays_at_a_press_and_one_undo_takes_it_back(play, book, mapped):
    fight(play, "!add goblin x2 group at=20", *mapped, book=book)
    before = play.terminal.view().encounter
    said = play(":click Auto")
    assert "Warning" not in said.text
    assert all(each.spent.get("actions") for each in play.terminal.view().encounter.combatants[:2])
    assert (said.turn, "End turn" in said.buttons, "Auto" in said.buttons) == ("Goblin 1", True, False)
    play("!undo")
    assert play.terminal.view().encounter == before


def test_it_is_the_gms_and_for_whoever_is_up(play):
    assert "no fight" in play.refused("!auto")
    fight(play, "!add ogre at=20")
    assert "not Mira's turn" in play.refused("!auto mira")
    assert "blah" in play.refused("!auto blah")
    play(":as ann")
    assert "GM" in play.refused("!auto")
    assert "GM" in play.refused(":click Auto")
    assert "Auto" not in play(":as you", "!next").buttons
    assert "name the character" in play.refused("!auto")
    assert "Mira" in play("!auto mira").text


def test_a_second_auto_does_nothing_more(play):
    fight(
        play,
        "!add Archer like=goblin at=20",
        "!set archer ranged='longbow +9 (1d8)'",
        "!map 20x3",
        "!place archer A1 mira T1",
    )
    assert play("!auto")["Archer"]["square"] == "A1"
    assert "nothing more to do" in play("!auto").text


def test_a_crowd_is_summed_up_in_its_title(play):
    fight(play, "!add Rat x9 group hp=1 int=2 attack='bite +30 (2)' at=20")
    assert play(f":dice {'10 ' * 9}", "!auto").replies[0].title.endswith("act: 18 damage to Mira")
    assert play("!auto").text.count("nothing more to do") == 1


def test_a_crowd_past_one_commands_budget_goes_on_at_the_next_press(play, monkeypatch):
    fight(play, "!add ogre x2 group at=20")
    answers = iter([False, True, False])
    monkeypatch.setattr(auto, "running_low", lambda _: next(answers))
    assert "Auto again plays Ogre 2" in play("!auto").text
    assert play(":click Auto").text.startswith("Ogre 2")


def test_it_stands_up_and_strikes_once(play):
    fight(play, "!add owlbear at=20", "!effect owlbear prone")
    play(":dice 1", "!auto")
    assert moves(play) == ["stand-up", "attack"]


@pytest.mark.parametrize(("rider", "condition"), [("trip", "prone"), ("grab", "grappled")])
def test_it_takes_what_its_hit_allows(play, rider, condition):
    fight(play, f"!add Beast like=wolf attack='bite +5 (1d8 plus {rider})' at=20")
    said = play(":dice 15 1 19", "!auto")
    assert condition in said.conditions("mira")
    assert rider.title() not in said.buttons


def test_a_full_attack_goes_on_to_another_foe(play):
    fight(play, "!add troll at=20", "!add Pip hp=1 ac=1 team=party at=1 attack='bow +30 (10d10)'")
    said = play(":dice 10 1 10 1 10 1", "!auto")
    assert said.hp("pip") < 0
    assert said.hp("mira") < 200


def test_it_steps_into_a_flank(play):
    fight(play, "!add wolf at=20", "!add orc at=1", "!map 6x6", "!place mira C3 orc B3 wolf D2")
    said = play("!auto")
    assert (said["Wolf"]["square"], "flanking" in said.text) == ("D3", True)


def test_an_archer_steps_out_of_reach_to_shoot(play):
    archer = "!add Archer hp=9 ac=12 ranged='longbow +9 (1d8+4)' at=20"
    fight(play, archer, "!map 8x3", "!place archer D2 mira E2", "!next", "!next")
    said = play("!auto")
    assert moves(play) == ["step", "attack"]
    assert "provokes" not in said.text


def test_it_waits_for_a_players_attack_of_opportunity(play):
    hero = MIRA.replace("longsword", "longspear")
    fight(play, "!add wolf at=20", "!map 12x1", "!place wolf A1 mira H1", "!next", "!next", hero=hero)
    play("!effect wolf fatigued")
    said = play("!auto")
    assert "waits for Mira" in said.text
    assert {"Take attack", "Auto"} <= set(said.buttons)
    assert moves(play) == ["go"]
    play(":as ann", ":dice 15 1", ":click Take attack", ":as you", ":dice 15 1 1")
    said = play(":click Auto")
    assert (said.hp("wolf"), said.hp("mira")) == (13 - 5, 200 - 1)


@pytest.mark.parametrize("ally", ["orc", "Orc hp=6 ac=10"])
def test_a_breath_spares_an_ally(play, ally):
    breather = "!add Drake hp=60 ac=15 at=20 reach=10 attack='bite +1 (1)' special="
    breather += "'breath weapon (30-ft. line, 10d6 fire, Reflex DC 20 half)'"
    fight(
        play,
        breather,
        f"!add {ally} at=1",
        "!map 8x1",
        "!place drake A1 orc B1 mira C1",
        "!effect drake entangled",
        "!set drake speed=0",
    )
    play("!auto")
    assert "breath weapon" not in moves(play)
    play("!remove orc", "!next", "!next", "!auto")
    assert "breath weapon" in moves(play)


def test_a_caster_picks_the_spell_that_its_target_is_not_immune_to(play):
    mage = "!add Mage hp=20 ac=12 class=wizard level=5 int=18 spells='fireball, magic missile' at=20"
    fight(play, mage, hero=f"{MIRA} immune=fire")
    play("!auto")
    assert moves(play) == ["magic missile"]


def test_an_aura_that_the_map_plays_is_not_played_twice(play):
    fight(play, "!add Ember like=wolf special='fire aura (10 ft., 1d6 fire)' at=20")
    play("!auto")
    assert "energy aura" in moves(play)
    play("!map 4x4", "!place ember A1 mira B1", "!next", "!next", "!auto")
    assert "energy aura" not in moves(play)


def test_it_takes_no_shape_in_which_it_cannot_fight(play):
    fight(play, "!add Genie like=ogre cl=9 spells='gaseous form' at=20")
    play("!auto")
    assert "gaseous form" not in moves(play)


def test_what_it_summons_acts_with_it(play):
    fight(play, "!add Mage hp=20 ac=12 class=wizard level=9 int=18 spells='summon monster v' at=20")
    play("!auto", "!next", "!next", "!auto")
    view = play.terminal.view()
    assert any(each.master and each.spent.get("actions") for each in view.encounter.combatants)


def test_a_swarm_moves_onto_its_prey(play):
    fight(play, "!add spider swarm at=20", "!map 8x4", "!place spider A1 mira E1")
    assert play("!auto").hp("mira") < 200


def test_a_rider_moves_with_its_mount(play):
    play(
        "!rules core",
        "!add Knight hp=20 ac=15 ride=20 attack='lance +6 (1d8+3)'",
        "!add horse",
        "!mount horse as knight",
    )
    play(f"!char {MIRA}", "!map 20x4", "!place horse A1 mira R1", "!begin hidden=no", "!join at=-20")
    said = play("!next", "!auto")
    assert "charge" in moves(play)
    assert said["Knight"]["square"] == said["Horse"]["square"] != "A1"


@pytest.mark.parametrize(
    ("effect", "told"),
    [("confused", "left to the GM"), ("frightened", "get away"), ("stunned", "cannot act")],
)
def test_one_that_is_not_itself_attacks_nobody(play, effect, told):
    fight(play, "!add ogre at=20")
    said = play(f"!effect ogre {effect}", "!auto")
    assert (told in said.text, said.hp("mira")) == (True, 200)


def test_it_leaves_the_fallen_and_the_unrevealed_alone(play):
    fight(play, "!add ogre at=20", "!map 8x4", "!place ogre A1", "!place mira C1 hidden")
    assert "no foe is up" in play("!auto").text
    assert "no foe is up" in play("!place mira C1", "!dmg mira 201", "!auto").text


def test_a_hidden_monsters_numbers_stay_hidden(play):
    fight(
        play,
        "!add Thing hp=777 ac=66 attack='2 pincers +88 (1d2+44)' at=20",
        "!map 8x4",
        "!place thing A1 mira C1",
        hidden="yes",
    )
    said = play(":dice 10 1 10 1", "!auto")
    assert said.hp("mira") == 110
    assert not any(secret in said.text for secret in ("777", "66", "88", "44", "pincers"))


def test_a_character_does_not_know_a_hidden_immunity(play):
    hero = "Mira level=5 class=wizard int=18 hp=30 ac=12 spells='fireball, magic missile'"
    fight(play, "!add Thing hp=200 ac=10 ref=0 immune=fire at=1", hero=hero, hidden="yes")
    play("!auto mira")
    assert moves(play) == ["fireball"]


def test_a_player_answers_the_miss_of_any_one_of_a_group(play):
    fight(play, "!add orc x2 group at=20", book="fanadv", hero="Mira hp=60 ac=30")
    said = play(":dice 5 6", "!auto", ":as ann", ":click Gambit: Orc 1")
    assert "Orc 1 hits Mira" in said.text


def test_it_says_when_nobody_has_joined(play):
    play(":as ann", f"!char {MIRA}", ":as you", "!begin", "!add ogre", "!next")
    assert "`!join`" in str(play("!auto").replies[0])


def test_it_goes_for_a_foe_on_the_map_before_one_who_was_left_off(play):
    fight(
        play, "!add ogre at=20", "!add Cat hp=5 ac=5 team=party at=1", "!map 10x3", "!place ogre A1 mira H1"
    )
    said = play(":dice 10 1 1", "!auto")
    assert (said["Mira"]["hp"], said["Cat"]["hp"]) == (191, 5)


def test_a_touch_is_tried_on_a_sheet_with_no_touch_ac(play):
    fight(play, "!add shadow at=20")
    play(":dice 15", "!auto")
    assert "Str damage" in play("!vs 12").text


def test_it_charges_nobody_whom_it_cannot_see_and_prefers_one_whom_it_can(play):
    fight(play, "!add ogre at=20", "!effect mira invisible", "!map 12x6", "!place ogre A1 mira H1")
    play("!auto")
    assert "charge" not in moves(play)
    play("!undo", "!add Cat hp=90 ac=25 team=party at=1", "!place cat H6")
    assert "Mira" not in play("!auto").text


def test_it_does_not_charge_into_a_trap_that_it_knows(play):
    fight(play, "!add ogre at=20", "!add 'pit trap'", "!map 12x5", "!place ogre A1 mira L1 pit F1")
    assert "goes off" not in play("!auto").text


@pytest.mark.parametrize("book", rulesets())
def test_one_that_is_caught_in_a_web_tries_to_break_free(play, book):
    fight(play, "!add wolf at=20", "!map 20x8", "!place mira A1 wolf P5", book=book)
    play(":dice 1", "!cast web wolf cl=5 dc=14 as mira", "!auto")
    assert "struggle" in moves(play)


def test_one_that_is_pinned_tries_to_escape_though_it_could_do_no_harm(play):
    fight(play, "!add goblin at=20", "!set mira dr='50/-'")
    play(":dice 20 20", "!grapple goblin as mira", "!pin goblin as mira", "!auto")
    assert moves(play) == ["escape"]


def test_a_zone_elsewhere_on_the_map_spoils_no_play(play):
    fight(play, "!add wolf at=20", "!map 20x8", "!place mira A1 wolf B1")
    play("!cast web at=P5 cl=5 dc=14 as mira", ":dice 15 3 15")
    assert "prone" in play("!auto")["Mira"]["conditions"]


def test_only_those_of_a_group_who_did_nothing_are_said_to(play):
    fight(play, "!add ogre x3 group at=20", hero="Mira hp=1 ac=1")
    assert "\nOgre 2 and Ogre 3: no foe is up" in play(":dice 15", "!auto").text
