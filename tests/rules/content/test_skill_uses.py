"""What the uses of skills do, by the book's text."""

import pytest

from rules.book.shipped import rulesets

MIRA = '!char Mira level=4 hp=40 ac=15 dex=14 con=12 wis=16 attack="rapier +5 (1d6)"'
GUARD = '!add Guard hp=30 hd=2 cr=1 ac=15 dex=14 cmd=14 cha=14 perception=2 attack="spear +5 (1d8)"'


@pytest.fixture
def table(play):
    play("!rules core", MIRA, GUARD)
    return play


def rolled(table, dice, line):
    return table(":dice", f":dice {dice}", f"!{line}")


@pytest.mark.parametrize(
    ("line", "total"),
    [
        *[
            (f"lie guard {word}", 10 + by)
            for word, by in (("unlikely", -5), ("impossible", -20), ("drunk", 5))
        ],
        ("lie guard wants-to-believe proof=7", 22),
        ("disguise guard other-gender other-race age=2 other-size", -8),
        ("fly hover tornado", -4),
        ("climb tree accelerated", 5),
        ("snipe guard", -8),
        ("sneak guard fast", 7),
        ("track soft double-speed", -7),
        ("conceal guard tiny baggy-clothes quick", -2),
        ("ride stay bareback ill-suited", 2),
        ("treat deadly wounds guard no-kit", 9),
        ("first aid guard kit", 15),
        ("navigate forest map poor-visibility knows-the-land", 15),
    ],
)
def test_an_option_changes_the_roll(table, line, total):
    assert rolled(table, "10 10", line).checks[0]["total"] == total


@pytest.mark.parametrize(
    ("sheet", "line", "amount"),
    [
        ("acrobatics=7", "jump", 17),
        ("acrobatics=7", "jump standing", 8),
        ("acrobatics=7 speed=40", "jump feet=10", 21),
        ("acrobatics=7 speed=20", "high jump", 3),
        ("climb=9 speed=40", "climb tree", 10),
        ("swim=9", "swim rough full-round", 15),
        ("survival=7", "forage", 4),
        ("survival=15", "predict weather", 3),
        ("profession-sailor=7", "profession earn", 8),
        ("craft-pottery=2 craft-weaponsmithing=8", "craft martial-weapon", 270),
        ("craft-pottery=2 craft-weaponsmithing=8", "craft pottery typical", 120),
        ("umd=19", "umd ability level=2", 14),
        ("umd=15", "umd class feature", 5),
    ],
)
def test_a_result_is_a_distance_a_wage_or_a_count(table, sheet, line, amount):
    table(f"!char Mira {sheet}")
    assert rolled(table, 10, line).checks[0]["amount"] == amount


@pytest.mark.parametrize(
    ("dice", "line", "hp", "nonlethal", "prone"),
    [
        ("2 3 4", "fall feet=39", 31, 0, True),
        ("1 " * 21, "fall feet=500", 20, 0, True),
        ("6", "fall feet=9", 40, 0, False),
        ("2 3 4", "fall feet=30 soft", 33, 2, True),
        ("3 3", "fall feet=40 water", 40, 6, False),
        ("3 3 5", "fall feet=50 water", 35, 6, True),
        ("1 2 3 4", "jump down feet=30", 33, 2, True),
        ("15 2 3", "jump down feet=30", 37, 2, True),
        ("15 2 3", "jump down feet=30 soft", 40, 5, False),
        ("20", "dive feet=60", 40, 0, False),
        ("10 4 4", "climb tree drop=20", 32, 0, True),
        ("11", "climb tree drop=20", 40, 0, False),
        ("10 19", "jump feet=15 drop=20", 40, 0, False),
        ("10 5 4 4", "jump feet=15 drop=20", 32, 0, True),
        ("2 6 6", "fly hover drop=20", 28, 0, True),
        ("2", "fly hover wingless drop=20", 40, 0, False),
        ("2 2 5", "ride stay bareback", 35, 0, True),
        ("5 3 4", "umd blindly force", 33, 0, False),
        ("5 4", "swim hourly", 40, 4, False),
    ],
)
def test_a_failure_hurts_as_the_book_says(table, dice, line, hp, nonlethal, prone):
    said = rolled(table, dice, line)
    mira = table.terminal.view().encounter.combatants[0]
    assert (said.hp("mira"), mira.nonlethal, "prone" in said.conditions("mira")) == (hp, nonlethal, prone)


@pytest.mark.parametrize(
    ("face", "was", "now"),
    [
        (17, "", "friendly"),
        (20, "friendly", "helpful"),
        (13, "", "indifferent"),
        (12, "", "unfriendly"),
        (1, "hostile", "hostile"),
        (20, "unfriendly", "unfriendly"),
    ],
)
def test_an_attitude_moves_by_the_margin(table, face, was, now):
    assert rolled(table, face, f"diplomacy guard {was}").conditions("guard") == {now}


def test_an_attitude_moves_two_steps_at_most_and_once_a_day(table):
    assert rolled(table, 20, "diplomacy guard hostile +30").conditions("guard") == {"indifferent"}
    table("!time 23 hours")
    assert "already" in table.refused("!diplomacy guard")
    table("!time 1 hour")
    assert rolled(table, 17, "diplomacy guard").conditions("guard") == {"friendly"}
    assert [rolled(table, 10, "request guard").checks[0]["against"] for _ in range(2)] == [12, 17]
    assert table("!effect guard hostile").conditions("guard") == {"hostile"}
    assert "at least indifferent" in table.refused("!request guard")


def test_a_limit_on_tries_outlasts_the_start_of_a_fight(table):
    rolled(table, "1 20", "lie guard")
    table("!begin hidden=no", "!join")
    assert rolled(table, "10 10", "lie guard").checks[0]["total"] == 0


def test_the_coerced_act_friendly_and_then_are_not(table):
    assert "It lasts 30 minutes." in rolled(table, "15 3", "intimidate guard").text
    assert rolled(table, 10, "request guard").checks[0]["against"] == 12
    assert table("!time 30 minutes").conditions("guard") == {"unfriendly"}
    assert rolled(table, 1, "coerce guard").checks[0]["against"] == 17
    table("!time 1 hour")
    assert rolled(table, 1, "coerce guard").checks[0]["against"] == 12
    table("!begin hidden=no", "!join")
    assert "shaken" in rolled(table, 20, "intimidate guard").conditions("guard")


@pytest.mark.parametrize(("rules", "believed"), [("core", False), ("fanadv", False), ("epic-path", True)])
def test_a_tied_lie_fails_unless_the_book_says_otherwise(table, rules, believed):
    table(f"!rules {rules}")
    assert rolled(table, "10 10", "lie guard").checks[0]["success"] is believed


@pytest.mark.parametrize("rules", rulesets())
def test_one_roll_of_stealth_hides_from_those_that_it_beats(table, rules):
    table(f"!rules {rules}", '!add Dog hp=30 ac=15 dex=14 perception=8 attack="bite +5 (1d4)"')
    said = rolled(table, "11 10 10", "sneak")
    assert [(each["total"], each["against"]) for each in said.checks] == [(13, 12), (13, 18)]
    assert "hidden from Guard" in table("!status mira").text
    assert "50% miss chance" in rolled(table, "15 10", "attack mira as guard").text
    assert "miss chance" not in rolled(table, "15 1", "attack mira as dog").text
    assert rolled(table, 2, "attack dog").checks[0]["against"] == 15
    table("!undo")
    said = rolled(table, 2, "attack guard")
    assert (said.checks[0]["against"], said.conditions("mira")) == (13, set())


def test_a_watcher_who_looks_again_finds_only_for_itself(table):
    table("!add Dog hp=9")
    rolled(table, "20 1 1", "sneak guard dog")
    assert "hidden from Guard and Dog" in table("!status mira").text
    rolled(table, "20 1", "perception mira as dog")
    assert "hidden from Guard\n" in table("!status mira").text
    assert table("!remove guard").conditions("mira") == set()


def test_a_fix_judges_every_watcher_again_on_the_same_dice(table):
    table("!add Dog hp=9 perception=8")
    rolled(table, "11 10 10", "sneak guard dog")
    assert [each["success"] for each in table("!fix +5").checks] == [True, True]
    assert table("!fix -9").conditions("mira") == set()


def test_a_tumble_on_the_map_provokes_only_from_those_that_it_misses(table):
    table(
        '!add Thug hp=9 cmd=15 attack="club +5 (1d8)"',
        "!map 8x8",
        "!place mira B2",
        "!place guard C2",
        "!place thug A2",
    )
    said = rolled(table, 13, "tumble guard to=B4")
    assert [each["against"] for each in said.checks] == [14, 17]
    assert "That provokes Thug (leaving B2)." in said.text
    assert (said["mira"]["square"], said.buttons.count("Take attack")) == ("B4", 1)


def test_a_climber_in_a_fight_is_off_guard_and_checks_again_when_hurt(table):
    assert rolled(table, 15, "climb tree").conditions("mira") == set()
    table("!begin hidden=no", "!join", "!next", "!next")
    rolled(table, 15, "climb tree drop=10")
    assert rolled(table, "10 1", "attack mira as guard").checks[0]["against"] == 13
    said = table(":dice 14 6", ":click Climb")
    assert (said.hp("mira"), said.conditions("mira")) == (33, {"prone"})


def test_a_pocket_is_picked_against_20_and_noticed_against_the_same_result(table):
    table("!char Mira sleight-of-hand=10")
    said = rolled(table, "10 19", "pick pocket guard")
    assert [each["success"] for each in said.checks] == [True, False]
    assert "Guard notices" in said.text
    assert "notices nothing" in rolled(table, "5 13", "pick pocket guard").text
    assert rolled(table, "5 1", "pick pocket guard").checks[0]["against"] == 30


@pytest.mark.parametrize(
    ("line", "needs"),
    [
        ("open lock simple", True),
        ("umd wand", True),
        ("identify spell level=1", True),
        ("knowledge history easy", False),
        ("knowledge history basic", True),
        ("knowledge history basic library", False),
        ("track soft", False),
        ("track firm", True),
        ("track firm find-only", False),
        ("palm", False),
        ("pick pocket guard", True),
        ("handle an animal", False),
        ("teach trick come", True),
        ("aid guard disable device", True),
    ],
)
def test_some_uses_need_training_but_not_in_epic_path(table, line, needs):
    assert ("needs training" in table.enter(f"!{line}").text) is needs
    table("!rules epic-path")
    assert "needs training" not in table.enter(f"!{line}").text


def test_taking_10_and_20_and_aid_go_by_the_entry(table):
    table("!char Mira disable-device-ranks=1 umd=5")
    assert table("!open lock simple take20").checks[0]["total"] == 23
    for line in ("disable trap take20", "umd wand take10", "swim stormy take10", "climb tree take20"):
        assert "allows no take" in table.refused(f"!{line}")
    assert "Nobody can help" in table.refused("!aid guard umd")
    rolled(table, 15, "aid mira climb as guard")
    assert rolled(table, 10, "climb tree").checks[0]["total"] == 12
    table("!begin", "!join")
    assert "in a fight" in table.refused("!open lock simple take10")


def test_deadly_wounds_and_long_term_care(table):
    table("!add Val level=4 hp=10/60", "!dmg val 4 str")
    assert rolled(table, 17, "treat deadly wounds val").hp("val") == 14
    assert "already" in table.refused("!treat deadly wounds val as guard")
    assert "themselves" in table.refused("!long-term care mira")
    rolled(table, 12, "long-term care val")
    assert table("!rest val").hp("val") == 22
    assert "Str damage 2" in table("!status val").text
    assert rolled(table, "20", "treat deadly wounds val +2").hp("val") == 29
    assert table("!rest val").hp("val") == 33


def test_treating_a_poison_beats_its_dc_and_helps_one_save(table):
    table(
        '!add Viper attack="bite +20 (1d2 plus poison)" '
        'special="poison (Fort DC 14, 1/round for 6 rounds, 1d2 Str, cure 2 saves)"'
    )
    assert "not poisoned" in table.refused("!treat poison guard")
    rolled(table, "10 1 2 1", "attack guard as viper")
    assert [rolled(table, face, "treat poison guard").checks[0]["success"] for face in (11, 12)] == [
        False,
        True,
    ]
    assert rolled(table, "10 1", "save fort guard").checks[0]["total"] == 10
    assert [rolled(table, "10 1", "time 1 round").checks[0]["total"] for _ in range(2)] == [14, 10]


def test_each_save_against_the_cold_is_harder_until_relief(table):
    said = rolled(table, "5 4", "cold")
    assert (said.checks[0]["against"], "hypothermia" in said.conditions("mira")) == (15, True)
    assert rolled(table, 10, "check str").checks[0]["total"] == 9
    rolled(table, 20, "endure weather stationary")
    assert rolled(table, 15, "cold").check[:2] == (20, 16)
    assert "hypothermia" not in table("!warm up", "!heal mira 4").conditions("mira")
    table("!char Mira armor=light")
    assert rolled(table, 15, "heat").check[:2] == (16, 15)
    assert rolled(table, "15 6", "cold extreme").hp("mira") == 34


def test_a_held_breath_runs_out_and_then_its_holder_drowns(table):
    rolled(table, 1, "swim rough")
    assert table("!time 23 rounds").checks == []
    said = rolled(table, "9 10 10", "time 4 rounds")
    assert [each["against"] for each in said.checks] == [10, 11, 12]
    assert (said.hp("mira"), "drowning" in said.conditions("mira")) == (0, True)
    assert table("!time 1 round").hp("mira") == -1
    assert "dead" not in table("!breathe", "!time 1 round").conditions("mira")
    assert "dead" in table("!undo", "!time 1 round").conditions("mira")


def test_an_action_under_water_uses_a_further_round_of_air(table):
    table("!hold breath", "!begin hidden=no", "!join at=30", "!next", ":dice 2", "!attack guard", "!next")
    assert "holding breath 22" in table("!status mira").text


@pytest.mark.parametrize("rules", rulesets())
def test_the_party_rolls_together_in_every_book(table, rules):
    table(f"!rules {rules}", ":as bob", "!char Bram hp=20", ":as you")
    assert [each["against"] for each in rolled(table, "10 10", "notice party whisper").checks] == [15, 15]
    assert len(rolled(table, "10 10 10 10", "sneak party guard").checks) == 2
    said = rolled(table, "2 3", "fall party feet=10")
    assert (said.hp("mira"), said.hp("bram")) == (38, 17)
    assert len(rolled(table, "10 10", "treat deadly wounds party").checks) == 2


def test_a_party_roll_leaves_out_whoever_cannot_make_it(table):
    table("!char Mira disable-device=5", ":as bob", "!char Bram hp=20")
    said = table("!open lock party simple")
    assert (len(said.checks), "Bram needs training" in said.text) == (1, True)
    table(":as you", "!begin", "!join", ":as bob", "!join")
    assert "not yours" in table.refused("!fall party feet=10")
