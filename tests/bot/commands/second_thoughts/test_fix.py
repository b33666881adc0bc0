import pytest


def test_undo_is_repeatable_and_the_log_marks_it(play):
    play("!add dummy hp=20 cmd=10", ":dice 19", "!trip dummy", "!dmg dummy 5", "!r 1")
    assert play("!undo").hp("dummy") == 20
    assert play("!undo").conditions("dummy") == set()
    assert "[undone] You trip Dummy: Prone" in play("!log").text
    assert "d20: 19" in play("!log").text
    play("!undo")
    assert "nothing to undo" in play.refused("!undo")


def test_undo_never_repeats_a_roll(play):
    assert play(":dice 19 3", "!trip goblin", "!undo", "!trip goblin").check[0] == 3


def test_an_undo_button_is_for_its_own_change_alone(play):
    first = play("!add goblin").replies[0].buttons[-1]
    play("!add orc")
    assert not play.terminal._send("button", first.key)[0].ok
    assert play(":click Undo").order == ["Goblin"]
    assert "undone" in play.refused(":click Undo")


def test_a_fix_rolls_only_the_dice_that_the_new_outcome_needs(play):
    play("!char Bram weapon=1d8", "!add dummy hp=20 cmd=15", ":dice 14 6 1", "!trip dummy")
    said = play("!fix +1")
    assert said.text.startswith("Fixed: ")
    assert (said.hp("dummy"), said.conditions("dummy")) == (14, {"quelled"})
    said = play("!fix cover")
    assert (said.hp("dummy"), said.conditions("dummy")) == (20, set())
    said = play("!fix +9")
    assert (said.check[:2], said.hp("dummy"), said.conditions("dummy")) == ((24, 19), 14, {"prone"})
    assert play("!undo").hp("dummy") == 20


def test_a_fix_leaves_what_happened_since(play):
    play("!char Bram weapon=1d8", "!add dummy hp=20 cmd=15", ":dice 15 6", "!trip dummy")
    said = play("!dmg dummy 3", "!effect dummy shaken", "!fix -1")
    assert (said.hp("dummy"), said.conditions("dummy")) == (17, {"shaken"})


def test_a_player_fixes_their_own_check_once(play):
    play("!begin", "!add dummy cmd=30", ":as bob", "!char Bram", "!join", ":as alice", "!char Mira", "!join")
    play(":dice 10", "!trip dummy", ":as bob")
    assert "no recent check of yours" in play.refused("!fix +1")
    play(":as alice")
    assert "GM" in play.refused("!fix vs 1")
    play("!fix +1")
    assert "second time" in play.refused("!fix +1")
    assert play(":as you", "!fix +1").check[0] == 12


def test_a_full_attack_keeps_each_strikes_dice_when_fixed(play):
    play("!rules core", '!char Bram attack="sword +5/+0 (1d8/19-20)"', "!add dummy hp=50 ac=25")
    said = play(":dice 19 10 2 4", "!fa dummy", "!fix +1")
    assert [check["total"] for check in said.checks] == [25, 8, 11]
    assert said.hp("dummy") == 46


def test_damage_from_the_provoked_attack_spoils_the_maneuver(play):
    play("!rules core", "!char Bram cmb=3 hp=20 ac=10", '!add dummy cmd=15 attack="club +0 (1d6)"')
    assert "prone" in play(":dice 13", "!trip dummy").conditions("dummy")
    said = play(":dice 18 2", ":click Take attack")
    assert (said.hp("bram"), said.checks[-1]["total"], said.conditions("dummy")) == (18, 14, set())
    assert "already" in play.refused(":click Skip attack")


def test_a_secret_roll_cannot_be_read_by_judging_it_again(play):
    play(":as Mira", ":dice 17", "!secret check perception", ":as Bram")
    assert "No roll is waiting" in play.refused("!vs 10")
    assert "no recent check" in play.refused("!fix +1")
    assert "17" in play(":as Mira", "!vs 10").private


def test_a_player_cannot_give_the_dc_of_a_monsters_check(play):
    play("!add goblin", "!begin", "!save fort as goblin", ":as Mira")
    assert "only the GM" in play.refused("!vs 30")
    assert play(":as you", "!vs 30").check[1] == 30


def test_the_log_shows_an_edits_old_and_new_value(play):
    assert "hp 15 → 30" in play("!add Thug hp=15", "!set thug hp=30", "!log").text


DUEL = (
    "!begin",
    "/add Zorg ac=19 hp=87",
    ":as alice",
    "!char Mira weapon=1d8",
    "!join",
    ":dice 2",
    "!a zorg",
)


def test_undo_does_not_give_a_players_fix_back(play):
    play(*DUEL, "!fix +1", "!undo")
    assert "second time" in play.refused("!fix +2")
    assert play(":as you", "!fix +2").check[0] == 4
    assert play(":as alice", ":dice 3", "!a zorg", "!fix +2").check[0] == 5


def test_the_gms_undone_fix_does_not_spend_the_players(play):
    assert play(*DUEL, ":as you", "!fix +5", "!undo", ":as alice", "!fix +1").check[0] == 3


@pytest.mark.parametrize(
    ("before", "since", "hp", "conditions"),
    [
        ("hp=30", "!heal mira 13", 30, set()),
        ("hp=20/30", "!heal mira 8", 15, set()),
        ("hp=30", "!dmg mira 4", 13, set()),
        ("hp=10/30", "!heal mira 1", -2, {"stable"}),
    ],
)
def test_a_fix_leaves_what_was_done_since(play, before, since, hp, conditions):
    play("!rules core", f"!char Mira {before} ac=10", "!add ogre", ":dice 15 3 3", "!a mira as ogre", since)
    said = play("!fix +2")
    assert (said.hp("Mira"), said.conditions("Mira") & {"stable", "dying"}) == (hp, conditions)


def test_a_fix_gives_no_condition_back_that_has_ended_since(play):
    play("!rules core", "!add goblin", ":dice 19", "!trip goblin", "!clear goblin prone")
    assert play("!fix +1").conditions("Goblin") == set()


def test_a_fix_of_a_cure_leaves_later_damage(play):
    play("!rules core", "!char Oren hp=27/30 class=cleric level=1", ":dice 8", "!cast cure light wounds me")
    assert play("!dmg oren 5", "!fix +1").hp("Oren") == 25


# The blow of 10 that is fixed, what comes after it, the fix, and the hit points of 40 that are then left.
@pytest.mark.parametrize(
    ("face", "later", "fix", "left"),
    [
        (15, ["heal val 15"], "damage=+4", 40),
        (15, ["heal val 12"], "damage=+4", 38),
        (15, ["heal val 10", "heal val 3"], "damage=+4", 39),
        (15, ["heal val full"], "damage=+20", 40),
        (15, ["heal val 15", "dmg val 7"], "damage=+4", 33),
        (15, ["heal val 10", "dmg val 7"], "-10", 33),
        (15, ["dmg val 2", "heal val 5"], "-10", 40),
        (5, ["heal val 6"], "+10", 36),
    ],
)
def test_a_fix_counts_healing_that_went_past_the_maximum(play, face, later, fix, left):
    play("!rules core", "!add Val hp=40 ac=12", '!char Axel hp=9 attack="axe +0 (1d4+9)"')
    play(f":dice {face} 1", "!attack val", *(f"!{line}" for line in later), ":dice 1")
    assert play(f"!fix {fix}").hp("Val") == left


def test_a_cure_that_is_fixed_twice_counts_later_healing_once(play):
    play("!rules core", "!char Val hp=40", "!dmg val 20", ":dice 5", "!cast cure light wounds val cl=5")
    play("!heal val 12", "!dmg val 3")
    assert play(":dice 5", "!fix cl=1").hp("Val") == 35
    assert play(":dice 5", "!fix cl=4").hp("Val") == 37
