"""An interruption is judged before what it answers."""

import pytest

FOE = 'hp=30 ac=14 cmd=18 attack="club +2 (1d6+2)"'


@pytest.fixture
def core(play):
    play("!rules core", "!char Bram cmb=8 ac=16 hp=30 weapon=1d8", f"!add Foe {FOE}")
    return play


def test_a_fix_on_the_provoked_attack_judges_the_maneuver_again_both_ways(core):
    assert "prone" in core(":dice 12", "!trip foe", ":dice 11", ":click Take attack").conditions("Foe")
    said = core(":dice 3", "!fix +5")
    assert (said.hp("Bram"), said.conditions("Foe"), said.checks[1]["total"]) == (25, set(), 15)
    said = core("!fix -5")
    assert (said.hp("Bram"), said.conditions("Foe")) == (30, {"prone"})


def test_a_fix_on_the_maneuver_keeps_the_penalty(core):
    said = core(":dice 12 15 3", "!trip foe", ":click Take attack", "!fix +3 as bram")
    assert (said.check[0], said.hp("Bram"), said.conditions("Foe")) == (12 + 8 - 5 + 3, 25, {"prone"})


def test_each_foe_strikes_one_who_stands_up_while_still_prone(core):
    core(f"!add Other {FOE}", "!effect bram prone")
    assert core("!stand up").buttons[:2] == ["Take attack: Foe", "Take attack: Other"]
    assert core(":dice 2", "!attack bram aoo as foe").check[1] == 12
    said = core(":dice 2", "!attack bram aoo as other")
    assert (said.check[1], said.conditions("Bram")) == (12, set())


def test_one_who_is_felled_never_stands_and_a_fix_cannot_make_it(core):
    said = core("!set bram hp=1/30", "!effect bram prone", "!stand up", ":dice 15 3", ":click Take attack")
    assert {"prone", "dying"} <= said.conditions("Bram")
    assert "prone" in core("!fix +1 as bram").conditions("Bram")


def test_a_coup_de_grace_provokes_no_helpless_foe_and_hides_what_dr_stopped(play):
    play("!rules core", "!begin", "/add Zorg at=5 hp=87 fort=30 dr=7/silver", "!effect zorg paralyzed")
    play(":as alice", "!char Mira hp=30 weapon=1d8 str=18", "!join at=20", ":dice 4 4 10")
    said = play("!coup de grace zorg")
    assert (said.hp("Zorg"), said.checks[0]["against"]) == (87 - 9, 19)
    assert "provokes" not in said.text
    assert "vs DC · Core" in said.text


def test_a_gambits_attack_comes_before_the_blow_that_it_lets_land(play):
    play("!rules fanadv", "!char Mira hp=40 ac=15 weapon=1d8", f"!add Foe {FOE}", "!set foe hp=1")
    assert play(":dice 2 3", "!attack mira as foe", "!gambit foe").hp("Mira") == 35
    assert play(":dice 15 4", ":click Take attack").hp("Mira") == 40


def test_a_special_move_trades_only_the_last_hit_of_a_full_attack(play):
    play("!rules fanadv", '!char Mira attack="mace +9/+4 (1d8)"', f"!add Foe {FOE}")
    said = play(":dice 15 3 15 4 2", "!fa foe", "!trip foe")
    assert (said.hp("Foe"), said.conditions("Foe")) == (27, {"prone"})


def test_a_save_inside_a_play_is_not_rolled_again_by_a_fix(core):
    core("!rules core massive-damage=on", "!set foe hp=100", ":dice 15 19", "!attack foe damage=60")
    assert [check["total"] for check in core(":dice 1", "!fix +1").checks] == [16, 19]


def test_a_check_at_the_start_of_a_turn_can_be_fixed(core):
    core("!dmg bram 32", "!begin", "!join at=99", ":dice 11")
    assert "dying" in core("!next").conditions("Bram")
    said = core("!fix +1")
    assert ("stable" in said.conditions("Bram"), said.hp("Bram")) == (True, -2)
