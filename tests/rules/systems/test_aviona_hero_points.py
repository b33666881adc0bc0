"""Hero points. Every expected number is worked out from the book."""

import pytest


@pytest.fixture(autouse=True)
def aviona(play):
    play("!rules aviona", "!char Mira level=1 cha=14 con=10 ac=15 hp=20 weapon=1d8 hero-points=3")
    play('!add Thug hp=90 ac=15 cmd=15 attack="club +7 (1d6)"')


def points(said, name="Mira"):
    return said[name]["stats"].get("hero-points")


def totals(said):
    return [check["total"] for check in said.checks]


@pytest.mark.parametrize(("level", "dice"), [(5, 1), (6, 2), (10, 2), (11, 3), (16, 4), (20, 4)])
def test_the_dice_grow_with_level(play, level, dice):
    said = play(f"!char Mira level={level}", ":dice 5 3 3 3 3 3", "!check climb vs 15", "!hero add")
    assert (said.check[0], points(said)) == (5 + 3 * dice + 2, 2)


def test_a_character_begins_with_one_and_the_servers_sheet_remembers(play):
    play("!char Bram hp=9", ":dice 2", "!save will vs 10")
    assert play("!hero ten").check[:3] == (10, 10, True)
    assert "no hero point" in play.refused("!hero step")
    assert points(play(":in elsewhere", "!char Bram"), "Bram") == 0


def test_a_monster_has_none(play):
    assert "no hero point" in play.refused("!hero step as thug")


@pytest.mark.parametrize("use", ["add", "add damage", "reroll", "ten", "cancel", "left for dead", "juggle"])
def test_nothing_is_spent_on_nothing(play, use):
    play.refused(f"!hero {use}")


def test_a_reroll_takes_back_a_backfire(play):
    assert play(":dice 2", "!trip thug").conditions("Mira") == {"prone"}
    said = play(":dice 15", "!hero reroll")
    assert (said.conditions("Mira"), said.conditions("Thug")) == (set(), {"prone"})
    assert points(play("!undo")) == 3


def test_a_save_against_damage_is_judged_again(play):
    assert play(":dice 2", "!dmg mira 10 fire ref 10 half").hp("Mira") == 10
    assert play("!hero ten").hp("Mira") == 15


def test_damage_is_added_to_or_rolled_again(play):
    play(":dice 15 1", "!attack thug")
    assert play(":dice 4", "!hero add damage").hp("Thug") == 90 - 7
    assert play(":dice 8", "!hero reroll damage").hp("Thug") == 90 - 14


def test_a_point_is_for_one_strike_of_a_full_attack(play):
    play("!char Mira bab=11", "!set Thug ac=40", ":dice 2 3 4", "!fa thug")
    assert totals(play(":dice 1", "!hero add 2")) == [13, 12, 10]
    assert totals(play("!hero ten 3")) == [13, 12, 16]
    assert "no such roll" in play.refused("!hero ten 4")


def test_the_defender_of_an_opposed_check_adds_to_her_own_die(play):
    play(":dice 12 10", "!check stealth mira perception as thug")
    assert play(":dice 1", "!hero add").check[:3] == (12, 13, False)


def test_a_hidden_foe_is_made_to_reroll_and_stays_hidden(play):
    play("!begin", "!set Thug at=30", ":as ann", "!char Ana ac=15 hp=20", "!join at=5", ":as you", "!next")
    play(":dice 16 4", "!attack ana")
    said = play(":as ann", ":dice 2", "!hero reroll")
    assert (said.hp("Ana"), points(said, "Ana")) == (20, 0)
    assert "+ 7" not in said.text
    assert "only the GM" in play.refused("!hero award ana")
    assert points(play(":as you", "!hero award party 2"), "Ana") == 2


def test_one_point_cancels_one_critical_hit(play):
    play('!set Thug attack="2 claws +7 (1d4)"', ":dice 20 15 1 2 20 15 3 4")
    assert play("!fa mira as thug").hp("Mira") == 10
    assert play(":click Cancel critical").hp("Mira") == 20 - 3 - 3
    assert play("!hero cancel").hp("Mira") == 20 - 1 - 3
    assert "no recent critical" in play.refused("!hero cancel")


def test_getting_in_the_way(play):
    play("!add Ana hp=10 ac=10", ":dice 12 4", "!attack ana as thug")
    said = play("!hero intercept")
    assert (said.hp("Ana"), said.hp("Mira")) == (10, 16)


def test_fatigue_is_ignored_for_one_encounter(play):
    play("!effect Mira exhausted", "!begin", "!join", "!hero fatigue")
    assert play(":dice 10", "!check climb").check[0] == 10
    assert play("!end").conditions("Mira") == {"exhausted"}


@pytest.mark.parametrize(
    ("use", "left", "words"),
    [
        ("step", 2, "5-foot"),
        ("attack", 2, "extra"),
        ("rounds", 2, "4 rounds"),
        ("use", 2, "once-a-day"),
        ("spend 2 a rope in the pack", 1, "a rope in the pack"),
    ],
)
def test_other_uses_are_spent_and_recorded(play, use, left, words):
    said = play(":dice 4", f"!hero {use}")
    assert (points(said), words in said.text) == (left, True)


def test_a_plain_roll_is_not_mistaken_for_the_check_before_it(play):
    said = play(":dice 2 7 4", "!trip thug", "!r 1d20", "!hero add")
    assert (said.checks, said.total) == ([], 7 + 6)


@pytest.mark.parametrize(
    ("uses", "total"),
    [(["ten"], 10 + 5), (["reroll"], 4 + 5), (["ten", "add"], 10 + 5 + 6), (["add", "ten"], 10 + 5 + 6)],
)
def test_a_plain_roll_is_totalled_again(play, uses, total):
    assert play(":dice 2 4", "!r 1d20+5 jump", *(f"!hero {use}" for use in uses)).total == total


@pytest.mark.parametrize(("healing", "conditions"), [(5, {"left-for-dead"}), (6, {"stable"}), (20, set())])
def test_left_for_dead_until_healed_above_death(play, healing, conditions):
    assert points(play("!dmg mira 35", ":click Left for dead")) == 1
    left = play(f"!heal mira {healing}").conditions("Mira") - {"unconscious", "helpless"}
    assert {name.replace(" ", "-") for name in left} == conditions


@pytest.mark.parametrize(("face", "dead"), [(14, True), (15, False)])
def test_an_hour_unhealed_calls_for_a_save(play, face, dead):
    said = play("!dmg mira 35", "!hero left for dead", f":dice {face}", "!cling to life vs 15")
    assert ("dead" in said.conditions("Mira")) == dead


def test_left_for_dead_is_for_hit_point_damage_and_costs_two(play):
    play("!effect mira dead")
    assert "hit point damage" in play.refused("!hero left for dead")
    play("!clear mira dead", "!char Mira hero-points=1", "!dmg mira 35")
    assert "2 hero points" in play.refused("!hero left for dead")
