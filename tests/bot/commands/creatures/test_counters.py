"""`!counter`, `!time` and `!rest`."""

import pytest


@pytest.fixture
def table(play):
    play("!rules core", "!char Val level=7 hp=60 str=16 con=14 slots=2", "!counter ki max=5 per=day")
    return play


@pytest.mark.parametrize(("change", "left"), [("-2", 3), ("1", 1), ("+9", 5), ("max=8", 8)])
def test_a_counter_changes_within_its_maximum(table, change, left):
    assert table(f"!cc ki {change}")["val"]["counters"]["ki"] == left


@pytest.mark.parametrize(
    "line",
    ["!cc ki -6", "!cc luck -1", "!cc slot 4 -1", "!cc luck per=day", "!cc ki per=week", "!cc delete slot 1"],
)
def test_a_bad_change_is_refused(table, line):
    assert table.refused(line)


@pytest.mark.parametrize("line", ["!cc", "!counter list"])
def test_counters_are_listed(table, line):
    assert "slot 1 2/2 · ki 5/5" in table(line).text


def test_a_counter_is_the_same_in_every_channel(table):
    assert table("!cc ki -2", ":in elsewhere", "!char Val")["val"]["counters"]["ki"] == 3


@pytest.mark.parametrize("line", ["!counter gold max=1000", '!set val counters="gold 1000"'])
def test_a_new_maximum_keeps_what_a_counter_holds(table, line):
    assert table("!counter gold +500", line)["val"]["counters"]["gold"] == 500
    assert table("!counter gold max=2000")["val"]["counters"]["gold"] == 500
    assert table('!set val counters="gold"')["val"]["counters"]["gold"] == 500


def test_a_maximum_below_what_is_held_must_be_meant(table):
    table("!counter gold +500")
    assert "holds 500" in table.refused("!counter gold max=100")
    assert table("!counter gold 100 max=100")["val"]["counters"]["gold"] == 100


def test_a_new_maximum_keeps_what_is_spent_of_a_counter_that_refills(table):
    assert table("!cc ki -2", "!cc ki max=7")["val"]["counters"]["ki"] == 5


def test_counters_refill_by_the_round_and_by_the_fight(table):
    table("!cc parry max=1 per=round", "!cc luck max=1 per=fight", "!begin hidden=no", "!join", "!next")
    left = table("!cc parry -1", "!cc luck -1", "!next")["val"]["counters"]
    assert (left["parry"], left["luck"]) == (1, 0)
    assert table("!end")["val"]["counters"]["luck"] == 1


def test_a_night_heals_a_point_a_level_and_one_of_each_ability(table):
    table("!dmg val 20", "!dmg val 3 str", "!cc ki -5", "!cast mage armor", "!cc gold +5")
    said = table("!g lr")
    assert (said.hp("val"), said["val"]["counters"]) == (47, {"slot-1": 2, "ki": 5, "gold": 5})
    assert "Str damage 2" in said.text
    assert "mage armor" not in said.conditions("val")


def test_rest_does_not_mend_drain_or_reach_those_who_do_not_rest(table):
    said = table("!dmg val 2 str drain", "!add ogre", "!effect ogre warded ac=+1 hours=1", "!rest")
    assert ("Str drain 2" in said.text, said.conditions("ogre")) == (True, {"warded"})


@pytest.mark.parametrize("line", ["!time 1 minute", "!rest"])
def test_time_does_not_pass_in_a_fight(table, line):
    table("!begin")
    assert "`!end` it first" in table.refused(line)


def test_a_counter_under_another_name_of_an_ability_is_that_abilitys(play):
    play("!rules core", "!char Li level=8 class=monk wis=14 hp=50", "!counter ki max=5 per=day", "!cc ki -1")
    assert play('!set li special="ki pool, wholeness of body"')["Li"]["counters"] == {"ki": 4}
    assert play("!ki dodge", "!dmg li 9", "!wholeness of body")["Li"]["counters"] == {"ki": 1}
    assert play("!cc delete ki")["Li"]["counters"] == {"ki-pool": 8 // 2 + 2}


def test_a_kept_up_power_spends_such_a_counter_each_turn(play):
    play(
        "!rules core", '!char Lem level=3 class=bard cha=14 special="bardic performance (inspire courage +1)"'
    )
    play("!counter bardic music max=7 per=day", "!i begin", "!join", "!next")
    assert play("!inspire courage")["Lem"]["counters"] == {"bardic-music": 6}
    assert play("!next")["Lem"]["counters"] == {"bardic-music": 5}
