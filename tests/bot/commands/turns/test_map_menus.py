"""Menus and the picture's data, on a battle map."""

import io

import pytest
from PIL import Image

from bot.discord.map_picture import map_image

MIRA = '!char Mira hp=40 ac=15 cmb=5 attack="rapier +6 (1d6+2)" ranged="shortbow +5 (1d6)"'


def fight(play, places, rules="core", sheet=MIRA, size="12x8", foes="goblin x2"):
    """Returns the reply that begins Mira's turn in round 2, when nobody is flat-footed."""
    play(f"!rules {rules}", "!begin", f"!map {size}", f"!add {foes} group at=5")
    play(":as bob", '!char Bram hp=30 ac=15 attack="longsword +7 (1d8+4)"', "!join at=2")
    play(":as alice", sheet, "!join at=20", ":as you", f"!place {places}", "!next", "!next", "!next")
    said = play("!next")
    play(":as alice")
    return said


def described(said):
    return {b.label: b.description for reply in said.replies for b in reply.buttons if b.menu}


def test_move_goes_next_to_a_foe_or_into_a_flank(play):
    fight(play, "mira A3 bram F3 goblins E3 L8")
    places = described(play(":click Move"))
    assert places["Flank Goblin 1"] == places["Next to Goblin 1"] == "15 ft to D3"
    assert play(":click Flank Goblin 1")["Mira"]["square"] == "D3"
    assert "flanking" in play(":click Attack", ":dice 10 1", ":click Rapier").text


def test_a_foe_past_two_moves_is_approached_by_one(play):
    fight(play, "mira A1 bram A2 goblins Z1 Z2", size="26x2")
    assert "Next to Goblin 1" not in play(":click Move").choices
    assert play(":click Toward Goblin 1")["Mira"]["square"] == "G1"


def test_a_step_and_a_withdrawal_provoke_nothing_and_going_away_does(play):
    fight(play, "mira D3 bram A8 goblins E3 L8")
    places = described(play(":click Move"))
    assert "provokes 1 attack" in places["Away"]
    assert "provokes" not in places["Withdraw"]
    assert "Step east" not in places
    stepped = play(":click Step west")
    assert stepped["Mira"]["square"] == "C3"
    assert "Take attack" not in stepped.choices
    assert "Step west" not in play("!actions", ":click Move").choices


def test_a_place_one_square_off_is_reached_by_a_step(play):
    fight(play, "mira C3 bram A8 goblins E3 L8")
    assert "Mira steps to D3" in play(":click Move", ":click Next to Goblin 1").text


def test_what_is_in_reach_comes_first(play):
    fight(play, "mira C3 bram A8 goblins L8 D3 D4", foes="goblin x3")
    targets = described(play(":click Attack", ":click Rapier"))
    assert list(targets) == ["Goblin 2", "Goblin 3", "Goblin 1"]
    assert "out of Mira's reach" in targets["Goblin 1"]
    assert "out of Mira's reach" in play.refused(":click Goblin 1")
    assert play(":dice 1", ":click Force").checks
    play(":as you", "!place goblin 2 L7 goblin 3 L6", ":as alice")
    assert list(described(play("!actions", ":click Attack"))) == ["Shortbow", "Rapier"]


def test_an_unrevealed_creature_changes_nothing_that_players_see(play):
    caster = f'{MIRA} spells="3rd-fireball; 1st-sleep"'
    fight(play, "mira C3 bram A8 goblins F3 L8", sheet=caster)

    def seen(square):
        play(":as you", f"!place goblin 2 {square} hidden", ":as alice")
        paths = (["Move"], ["Attack", "Rapier"], ["Cast"], ["Maneuver"])
        menus = [described(play("!actions", *(f":click {label}" for label in path))) for path in paths]
        return menus, play("!map").replies[0].board

    assert seen("D3") == seen("L8")
    assert "Goblin 2" not in str(seen("E3"))
    [everyone] = play(":as you", "!map all").replies
    assert everyone.board is None
    assert "Goblin 2" in everyone.private.board.alt


def test_an_area_says_whom_it_catches(play):
    fight(play, "mira A3 bram C3 goblins D3 L8", sheet=f'{MIRA} spells="1st-burning hands"')
    assert described(play(":click Cast"))["Goblin 1"] == "catches Bram and Goblin 1"


def test_a_reposition_and_a_tumble_ask_where(play):
    fight(play, "mira C3 bram A8 goblins D3 L8", "epic-path", f"{MIRA} sleight-of-hand=9 acrobatics=9")
    play(":click Maneuver", ":click Reposition", ":click Goblin 1", ":dice 15 1")
    assert play(":click To D2")["Goblin 1"]["square"] == "D2"
    play(":as you", "!undo", ":as alice", ":click Maneuver", ":click Tumble", ":dice 15")
    tumbled = play(":click Away")
    assert tumbled["Mira"]["square"] != "C3"
    assert "Take attack" not in tumbled.choices


def test_a_turn_and_the_tracker_carry_the_board(play):
    [turn] = fight(play, "mira C3 bram A8 goblins D3 L8").replies
    assert turn.board == turn.tracker.board
    assert [token.label for token in turn.board.tokens if token.up] == ["Mi"]
    [hurt] = play(":as you", "!dmg goblin 1 2").replies
    assert hurt.board is None
    assert [token.label for token in hurt.tracker.board.tokens if token.health == "hurt"] == ["Go1"]
    board = play("!dmg goblin 1 9", "!effect bram prone").replies[0].tracker.board
    assert {t.label: t.state for t in board.tokens if t.state != "standing"} == {"Go1": "down", "Br": "prone"}


def test_a_turns_picture_is_close_to_whoever_acts_and_the_trackers_holds_everyone(play):
    [turn] = fight(play, "mira B2 bram B3 goblins E2 AD30", size="30x30").replies
    assert [token.label for token in turn.board.tokens] == ["Go1", "Br", "Mi"]
    assert (len(turn.board.columns), len(turn.tracker.board.columns)) == (14, 30)


def test_a_large_map_is_cut_to_the_fight_except_when_asked_for(play):
    [turn] = fight(play, "mira AA30 bram AA31 goblins AD30 AD33", size="52x52").replies
    assert (len(turn.board.columns), len(turn.board.rows)) == (14, 14)
    x, y = next(token.square for token in turn.board.tokens if token.label == "Mi")
    assert (turn.board.columns[x], turn.board.rows[y]) == ("AA", "30")
    assert len(play("!map").replies[0].board.columns) == 52


@pytest.mark.parametrize("size", ["1x1", "2x52", "52x2", "52x52"])
def test_any_map_is_drawn_in_palette_mode_even_with_a_crowd_on_one_square(play, size):
    play(f"!map {size}", "!add Flea x40 size=fine", *(f"!place flea {n} A1" for n in range(1, 41)))
    assert Image.open(io.BytesIO(map_image(play("!map").replies[0].board))).mode == "P"


def test_a_menu_with_nothing_in_reach_offers_to_move(play):
    fight(play, "mira A1 bram A8 goblins L1 L8", sheet=f"{MIRA} class=wizard cl=9")
    assert "Move" not in play(":click Cast").choices
    assert "Move" in play(":click Attack", ":click Rapier").choices
    assert "Next to Goblin 1" in play(":click Move").choices
