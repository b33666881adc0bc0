import pytest

from rules.book.shipped import rulesets
from rules.rulesets import load


@pytest.fixture
def table(play):
    play(
        "!rules core +acrobatics",
        "!char Mira acrobatics=0 breakfall=0 defensive-maneuver=0 dex=16 ac=15 hp=30",
        "!add dummy hp=30 bab=0",
    )
    return play


@pytest.mark.parametrize("name", rulesets())
def test_it_lies_on_any_ruleset_in_place_of_tumble(play, name):
    assert "tumble" not in load(name, ("acrobatics",)).moves
    play(f"!rules {name} +acrobatics", ":dice 10 10 10")
    assert play("!balance narrow +5").check[:3] == (15, 15, True)
    assert play("!breakfall +5").check == (15, 15, True, 10)
    assert "Defensive Maneuvre" in play("!tumble").text


@pytest.mark.parametrize(
    ("surface", "dc"),
    [
        ("wide", 10),
        ("narrow", 15),
        ("thin", 20),
        ("uneven", 10),
        ("wide angled", 15),
        ("wide angled slippery", 20),
        ("wide unstable", 15),
        ("wide highly unstable unstable", 20),
    ],
)
def test_balance_dcs(table, surface, dc):
    assert table(f"!balance {surface}").check[1] == dc


def test_a_surface_has_one_width(table):
    assert "cannot both" in table.refused("!balance wide thin")


def test_accelerated_movement_is_full_speed_at_minus_five(table):
    said = table(":dice 15", "!balance wide accelerated")
    assert said.check[:3] == (10, 10, True)
    assert "Full speed" in said.text


def test_only_a_failure_by_twenty_falls_and_breakfall_stands_up(table):
    assert table(":dice 6", "!balance thin angled").conditions("mira") == {"balancing", "unsteady"}
    assert table(":dice 5", "!balance thin angled").conditions("mira") == {"prone"}
    assert table(":dice 14", "!breakfall").conditions("mira") == {"prone"}
    assert not table("!undo", ":dice 15", ":click Breakfall").conditions("mira")


def fail(table, times, line="!balance narrow"):
    return table(f":dice {'5 ' * times}", *[line] * times)


@pytest.mark.parametrize(
    "lines",
    [
        ["!balance wide"],
        ["!balance narrow +1"],
        ["!set Mira acrobatics=1", "!balance narrow"],
        ["!balance narrow force"],
    ],
)
def test_five_failures_bar_the_way_until_the_chance_improves(table, lines):
    assert "no further" not in fail(table, 4).text
    assert "no further" in fail(table, 1).text
    assert "5 failures in a row" in table.refused("!balance narrow")
    table.refused("!balance thin +5")
    table(":dice 5", *lines)
    assert "no further" in fail(table, 4, lines[-1]).text


def test_a_success_starts_the_count_again(table):
    fail(table, 4)
    table(":dice 15", "!balance narrow")
    assert "no further" not in fail(table, 4).text


def test_a_fixed_failure_is_not_counted(table):
    fail(table, 5)
    assert table("!fix +10").check[2] is True
    assert "no further" not in fail(table, 1).text


@pytest.mark.parametrize("how", ["", "ranged"])
@pytest.mark.parametrize(("ranks", "ac"), [(4, 12), (5, 15)])
def test_being_attacked_while_balancing(table, how, ranks, ac):
    table(f"!set Mira acrobatics-ranks={ranks}", ":dice 15 5 5", "!balance wide")
    assert table(f"!attack Mira {how} as dummy").check[:2] == (7, ac)
    assert table("!step off", f"!attack Mira {how} as dummy").check[:2] == (5, 15)


def test_damage_calls_for_the_check_again_even_after_five_failures(table):
    fail(table, 5, "!balance narrow accelerated")
    table("!dmg Mira 3", ":dice 20")
    assert table(":click Balance").check[:3] == (20, 15, True)
    table.refused("!balance narrow accelerated")


def test_the_check_after_damage_is_no_action_and_can_fall(table):
    table("!begin", "!join at=30", "!next", ":dice 20 5", "!balance thin angled", "!next", "!dmg Mira 3")
    said = table(":click Balance")
    assert said.conditions("mira") == {"prone"}
    assert "Warning" not in said.text


@pytest.mark.parametrize(
    ("total", "feet"), [(14, None), (15, 10), (24, 10), (25, 20), (34, 20), (35, 30), (55, 30)]
)
def test_breakfall_bands(table, total, feet):
    assert table(":dice 10", f"!breakfall +{total - 10}").check[3] == feet


@pytest.mark.parametrize(
    ("ranks", "breakfall", "maneuvre"),
    [
        ("acrobatics-ranks=4 jump-ranks=4", 0, 0),
        ("acrobatics-ranks=5", 2, 2),
        ("jump-ranks=5", 2, 0),
        ("acrobatics-ranks=9 jump-ranks=5", 4, 2),
    ],
)
def test_synergies(table, ranks, breakfall, maneuvre):
    table(f"!set Mira {ranks}", ":dice 10 10")
    assert table("!breakfall").check[0] == 10 + breakfall
    assert table("!defensive manoeuvre").check[0] == 10 + maneuvre


@pytest.mark.parametrize(
    ("circumstances", "dc"),
    [
        ("around", 15),
        ("through", 25),
        ("bad lighting", 17),
        ("dusty", 17),
        ("light debris", 17),
        ("wet floor", 19),
        ("crumbling floor", 19),
        ("moderate debris", 19),
        ("darkness", 19),
        ("flanked", 20),
        ("unworked stone", 21),
        ("standing water", 21),
        ("heavy debris", 21),
        ("pitch black", 21),
        ("uneven moderate-debris", 21),
        ("bad-lighting darkness pitch-black", 21),
        ("wet standing-water", 21),
        ("through crumbling uneven unworked-stone", 37),
    ],
)
def test_defensive_maneuvre_dcs(table, circumstances, dc):
    assert table(f"!defensive maneuvre {circumstances}").check[1] == dc


def test_a_failed_maneuvre_provokes_and_a_second_in_the_round_is_warned_of(table):
    table("!begin", "!join at=-30", "!next", "!next", ":dice 15 14 15")
    first, second = table("!defensive maneuver dummy"), table("!defensive maneuver dummy")
    assert ("Take attack" in first.buttons, "Warning" in first.text) == (False, False)
    assert ("Take attack" in second.buttons, "a round" in second.text) == (True, True)
    assert "Warning" not in table("!next", "!next", "!defensive maneuver").text


@pytest.mark.parametrize("move", ["balance wide", "breakfall", "defensive maneuvre"])
def test_the_ban_when_slowed(table, move):
    table("!set Mira armor=light load=light", f"!{move}")
    assert "slowed" in table.refused(f"!{move} encumbered")
    table("!set Mira load=medium")
    assert "load" in table.refused(f"!{move}")
    table("!set Mira armor=medium load=light")
    assert "armor" in table.refused(f"!{move}")
    table(f"!{move} force")


@pytest.mark.parametrize("name", ["core", "epic-path", "fanadv", "three-action"])
@pytest.mark.parametrize(
    ("ranks", "move", "dodge"),
    [
        (4, "fight defensively", 2),
        (5, "fight defensively", 3),
        (4, "total defense", 4),
        (5, "total defense", 6),
    ],
)
def test_five_ranks_give_a_better_dodge_bonus(table, name, ranks, move, dodge):
    table(f"!rules {name} +acrobatics", f"!set Mira defensive-maneuver-ranks={ranks}", f"!{move}")
    assert table("!attack Mira as dummy").check[1] == 15 + dodge


@pytest.mark.parametrize(("move", "dodge"), [("fight defensively", 2 + 1), ("total defense", 4 + 2)])
def test_the_training_comes_on_top_of_a_bonus_that_grows_with_base_attack(table, move, dodge):
    table("!rules aviona +acrobatics", "!set Mira bab=4 defensive-maneuvre-ranks=5", f"!{move}")
    assert table("!attack Mira as dummy").check[1] == 15 + dodge


def test_a_failure_halts_for_a_round(table):
    table("!begin", "!join at=30", "!next", ":dice 2 20 20", "!balance narrow")
    assert "halted, which rules out moving" in table("!balance narrow").text
    assert "Warning" not in table("!next", "!next", "!balance narrow").text


def test_a_failure_on_a_foes_turn_halts_ones_own_next(table):
    table("!begin", "!join at=30", "!next", ":dice 20 2", "!balance narrow", "!next", "!dmg Mira 3")
    assert "halted" in table(":click Balance", "!next").conditions("mira")
    assert "halted" not in table("!next").conditions("mira")


@pytest.mark.parametrize("move", ["balance wide", "defensive maneuvre"])
def test_the_grappled_cannot_move(table, move):
    assert "rules out moving" in table("!effect Mira grappled", f"!{move}").text


@pytest.mark.parametrize("words", ["acrobatics", "breakfall vs 15", "acrobatics dummy perception"])
def test_the_ban_covers_a_plain_check(table, words):
    table("!set Mira armor=heavy", "!check stealth", f"!check {words} force")
    assert "armor" in table.refused(f"!check {words}")


def test_armor_does_not_slow_a_dwarf(table):
    assert table("!set Mira armor=heavy subtypes=dwarf", ":dice 10", "!balance wide").check[2] is True


@pytest.mark.parametrize(
    ("feet", "bonus", "dice", "conditions"),
    [(40, 4, 4, {"prone"}), (45, 5, 3, set()), (40, 25, 1, set()), (20, 25, 0, set()), (900, 5, 20, set())],
)
def test_what_is_left_of_a_fall_is_rolled(table, feet, bonus, dice, conditions):
    said = table(f":dice 10{' 1' * 30}", f"!breakfall feet={feet} +{bonus}")
    assert (said.hp("mira"), said.conditions("mira")) == (30 - dice, conditions)


def test_keeping_ones_balance_is_not_halting_a_fall(play):
    play("!rules epic-path +acrobatics", "!char Mira hp=9 acrobatics=5")
    assert play(":dice 15", "!balance vs 10").conditions("Mira") == {"balancing", "unsteady"}
