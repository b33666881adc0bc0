"""A turn's named attacks and toggles, and the menus for reactions, metamagic, running and any square."""

import pytest

from tests.bot.commands.turns import test_map_menus
from tests.bot.commands.turns.test_menus import MIRA, described, fight

BOOKS = ["core", "epic-path", "three-action", "aviona", "fanadv"]
VAL = '!char Val hp=60 ac=15 level=8 bab=8 str=16 attack="longsword +9/+4 (1d8+3)" ranged="longbow +9 (1d8)"'
on_a_map = test_map_menus.fight


def named(said):
    return [label for label in said.choices if "→" in label]


@pytest.mark.parametrize("rules", BOOKS)
def test_the_usual_attack_is_one_tap(play, rules):
    assert named(on_a_map(play, "mira C3 bram A8 goblins L8 D3", rules))[-1] == "Rapier → Goblin 2"
    said = play(":dice 15 1", ":click Rapier → Goblin 2")
    assert (said.check[0], said.hp("Goblin 2")) == (21, 3)
    assert play("!fix +1").check[0] == 22


@pytest.mark.parametrize("rules", BOOKS)
def test_a_move_is_followed_by_the_attack_that_it_makes_possible(play, rules):
    turn = on_a_map(play, "mira A3 bram A8 goblins E3 L8", rules)
    assert "Shortbow → Goblin 1" in named(turn)
    assert not any("Rapier" in label for label in named(turn))
    assert named(play(":click Move", ":click Next to Goblin 1")) == ["Rapier → Goblin 1"]


def test_a_full_attack_leads_until_its_maker_moves(play):
    turn = on_a_map(play, "val C3 bram A8 goblins D3 D4", sheet=VAL)
    assert named(turn) == ["Full attack → Goblin 1", "Longsword → Goblin 1", "Full attack → Goblin 2"]
    assert len(play(":dice 1 1", ":click Full attack → Goblin 2").checks) == 2
    assert len(named(play(":as you", "!undo"))) == 3
    moved = play(":as alice", ":click Move", ":click Pick a square", ":click E", ":click E4")
    assert named(moved) == ["Longsword → Goblin 1", "Longsword → Goblin 2"]


def test_with_no_map_the_last_weapon_and_target_lead(play):
    fight(play, f'{MIRA} ranged="shortbow +5 (1d6)"', "ogre x3")
    play(":dice 1", "!attack ogre 3 shortbow", ":as you", "!next", "!next", "!next")
    assert named(play("!next")) == ["Shortbow → Ogre 3", "Shortbow → Ogre 1"]


def test_a_named_attack_is_its_owners_once_and_asks_if_the_turn_is_spent(play):
    fight(play)
    assert "not yours" in (play(":as bob") and play.refused(":click Rapier → Goblin 1"))
    play(":as alice", ":dice 1", "!attack goblin 2")
    again = play(":click Rapier → Goblin 1")
    assert (again.checks, "past Mira's actions" in again.private) == ([], True)
    assert "done already" in play.refused(":click Rapier → Goblin 2")


@pytest.mark.parametrize("foes", ["Blob hp=9", 'Blob hp=9 attack="2 claws +4 (1d4)" feats="power attack"'])
def test_a_hidden_monsters_buttons_are_the_same_whatever_its_sheet(play, foes):
    on_a_map(play, "mira C3 bram A8 blob F3", foes=foes)
    assert play("!next").choices[:3] == ["Blob → Mira", "Blob → Bram", "Attack"]


def test_a_hidden_group_attacks_in_turn_with_what_reaches_or_is_asked_to_move(play):
    on_a_map(play, "mira C3 bram A8 wolves D3 H3", foes="wolf x2")
    play("!next", ":as you")
    assert "Wolf 2 → Mira" in play(":dice 1", ":click Wolf 1 → Mira").choices
    assert "Next to Mira" in play(":click Wolf 2 → Mira").choices
    assert "Wolf 2 misses Mira" in play(":click Next to Mira", ":dice 1", ":click Wolf 2 → Mira").text


def test_an_unrevealed_creature_is_on_no_button(play):
    on_a_map(play, "mira C3 bram A8 goblins D3 L8")
    play(":as you", "!place goblin 1 D3 hidden", "!next", "!next")
    assert named(play("!next")) == ["Shortbow → Goblin 2"]
    assert named(play("!next")) == []


def test_a_follower_has_an_attack_beside_its_masters(play):
    play("!rules core", ":as alice", MIRA, "!follower wolf", ":as you", "!begin", "!add ogre at=5")
    turn = play(":as alice", "!join at=20", ":as you", "!next")
    assert named(turn) == ["Mira's rapier → Ogre", "Wolf's bite → Ogre"]


def test_forgetting_a_player_takes_their_name_off_a_monsters_button(play):
    fight(play)
    play("!next", ":as you", "!next", ":as alice", "!forget me confirm")
    assert "Mira" not in str(list(play.terminal.table.store.log.latest("home/table")))


@pytest.mark.parametrize("rules", BOOKS)
def test_power_attack_is_a_toggle(play, rules):
    turn = fight(play, f'{VAL} feats="power attack, cleave"', "ogre", rules)
    assert [label for label in turn.choices if ":" in label] == ["Power attack: off"]
    assert "Power attack: on" in play(":click Power attack: off").choices
    assert "power attack" in play(":dice 2", ":click Longsword → Ogre").text
    play(":as you", "!undo", ":as alice", ":click Power attack: on")
    assert play(":dice 2", ":click Longsword → Ogre").check[0] == 11


def test_a_hidden_monsters_toggle_is_in_its_private_menu(play):
    fight(play, foes='Brute hp=9 bab=4 attack="club +6 (1d6)" feats="power attack"')
    toggled = play("!next", ":as you", ":click Use", ":click Power attack: off")
    assert "ower" not in toggled.text + str(toggled.choices)
    assert play(":dice 2", ":click Brute → Mira").check[0] == 6


def test_metamagic_is_a_toggle_for_one_who_has_the_feat(play):
    sheet = '!char Ezra hp=30 class=wizard cl=5 int=18 slots=4/3/1 feats="empower spell"'
    fight(play, sheet, "ogre")
    assert [label for label in play(":click Cast").choices if ": o" in label] == [
        "Defensively: off",
        "Empowered: off",
    ]
    said = play(":click Empowered: off", ":dice 3 3 3", ":click Magic missile")
    assert (said.hp("Ogre"), "Slot 3: 0 of 1" in said.text) == (30 - 18, True)


def test_a_quickened_spell_can_follow_the_standard_action(play):
    fight(play, f'{MIRA} class=wizard cl=9 int=18 slots=4/4/3/2/1 feats="quicken spell"', "ogre")
    assert "Cast" in play(":dice 1", ":click Rapier → Ogre").choices
    assert "Warning" not in play(":click Cast", ":click Quickened: off", ":click Magic missile").text


@pytest.mark.parametrize("rules", BOOKS)
def test_a_run_goes_in_a_straight_line(play, rules):
    on_a_map(play, "mira A1 bram A8 goblins L8 K8", rules, size="26x8")
    assert "East" in play(":click Move", ":click Run").choices
    # Four times a speed of 30 feet is 24 squares.
    assert play(":click East")["Mira"]["square"] == "Y1"


@pytest.mark.parametrize("rules", BOOKS)
def test_an_area_is_aimed_at_a_square(play, rules):
    on_a_map(play, "mira A1 bram A8 goblins J3 L8", rules, f'{MIRA} cl=5 spells="3rd-fireball"')
    squares = described(play(":click Cast", ":click Pick a square", ":click J"))
    assert squares["J1"] == "catches Goblin 1"
    said = play(":click J1")
    assert (said.hp("Goblin 1") < 6, said.hp("Goblin 2")) == (True, 6)


def test_a_full_attack_goes_on_to_its_later_targets(play):
    fight(play, VAL)
    said = play(":click Full attack", ":dice 15 8 15 8", ":click Goblin 2, Goblin 1")
    assert (said.hp("Goblin 1"), said.hp("Goblin 2")) == (-5, -5)


@pytest.mark.parametrize("rules", BOOKS)
def test_react_opens_the_pressers_own_reactions(play, rules):
    on_a_map(play, "mira C3 bram A8 goblins D3 L8", rules, f'{MIRA} bab=6 spells="1st-feather fall, sleep"')
    choices = play("!next", ":click React").choices
    assert {"Attack of opportunity", "Feather fall"} <= {*choices}
    assert "Sleep" not in choices
    said = play(":click Attack of opportunity", ":dice 15 1", ":click Goblin 1")
    assert (said.hp("Goblin 1"), "Warning" in said.text) == (3, False)
    assert "nobody who could react" in (play(":as cat") and play.refused(":click React"))


def test_react_holds_a_readied_action_and_a_second_chance(play):
    fight(play, f'{MIRA} level=8 special="rage (9 rounds/day), clear mind"', "ogre")
    play("!rage", "!ready", ":dice 2", "!save will vs 15", ":click React", ":dice 19")
    assert play(":click Clear mind").check[2] is True
    assert "Warning" not in play(":click React", ":dice 2", ":click Attack").text


def test_a_foe_that_is_not_on_the_map_is_named_last(play):
    turn = on_a_map(play, "mira C3 bram A8 goblin 2 D3")
    assert named(turn)[0] == "Rapier → Goblin 2"


@pytest.mark.parametrize("rules", BOOKS)
def test_a_summons_is_put_beside_a_foe_from_its_menu(play, rules):
    on_a_map(play, "val A3 bram A8 goblins E3 L8", rules, '!char Val hp=9 cl=3 spells="1st-summon monster i"')
    places = play(":click Cast", ":click Eagle")
    # The far goblin is out of the spell's range.
    assert [label for label in places.choices if "Next" in label] == ["Next to Val", "Next to Goblin 1"]
    assert "Pick a square" in places.buttons
    assert play(":click Next to Goblin 1").replies[0].title.endswith("summon monster I")
    assert play(":as you", "!next", "!next", "!next")["Eagle"]["square"] in ("D2", "D3", "D4")


def test_of_a_long_list_the_spells_that_ask_a_kind_are_buttons(play):
    fight(play, "!new Mira cleric 9")
    taps = {button.label for button in play(":click Cast").replies[0].buttons if button.tap}
    assert "Resist energy" in taps
    assert "Bless" not in taps


def test_three_actions_give_everyone_a_full_attack_and_a_second_attack(play):
    turn = on_a_map(play, "mira C3 bram A8 goblins L8 D3", "three-action")
    assert named(turn) == ["Full attack → Goblin 2", "Rapier → Goblin 2"]
    assert "Rapier → Goblin 2" in named(play(":dice 5", ":click Rapier → Goblin 2"))
    second = play(":dice 5", ":click Rapier → Goblin 2")
    assert (second.check[0], named(second), "Warning" in second.text) == (5 + 6 - 5, [], False)
