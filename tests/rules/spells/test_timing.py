"""Spells that take time to cast, touches that are held, and saves that take a turn."""

import pytest

BOOKS = ["core", "epic-path", "fanadv", "three-action", "aviona"]


@pytest.fixture
def fight(table, mark):
    """Ezra's first turn, with Mark to follow."""

    def begin(rules="core", hidden="no"):
        table(f"!rules {rules}", "!set ezra slots=4/4/4 ac=1 cmd=1 md=1", f"!begin hidden={hidden}")
        mark('hd=1 at=5 cmb=5 attack="club +5 (1d6)"')
        return table("!join at=20", "!next")

    return begin


@pytest.mark.parametrize("rules", BOOKS)
def test_a_round_of_casting_lands_before_the_casters_next_turn(table, fight, rules):
    fight(rules)
    said = table("!cast sleep mark")
    assert ("asleep" in said.conditions("mark"), said["ezra"]["counters"]["slot-1"]) == (False, 3)
    assert "asleep" not in table("!next").conditions("mark")
    said = table("!next")
    assert (said.turn, said.conditions("ezra"), said["ezra"]["counters"]["slot-1"]) == ("Ezra", set(), 3)
    assert "asleep" in said.conditions("mark")
    assert "asleep" not in table("!fix dc=1").conditions("mark")
    assert "Warning" not in table("!cast magic missile mark").text
    assert table("!undo", "!undo", "!undo").conditions("ezra") == {"concentrating"}


@pytest.mark.parametrize(
    ("lines", "dc"),
    [
        (["!dmg ezra 6"], 10 + 6 + 1),
        (["!cast doom ezra dc=15 as mark"], 15 + 1),
        (["!effect ezra entangled"], 15 + 1),
    ],
)
def test_a_distraction_calls_for_concentration(table, fight, lines, dc):
    fight()
    said = table("!cast sleep mark", "!next", *lines)
    assert (said.checks[-1]["total"], said.checks[-1]["against"]) == (2 + 9 + 4, dc)
    assert "asleep" not in table("!next").conditions("mark")


def test_a_made_check_keeps_the_spell(table, fight):
    fight()
    assert "asleep" in table("!cast sleep mark", "!next", "!dmg ezra 4", "!next").conditions("mark")


@pytest.mark.parametrize("condition", ["dazed", "nauseated", "silenced"])
@pytest.mark.parametrize("rules", ["core", "aviona"])
def test_one_who_can_no_longer_cast_loses_the_spell(table, fight, rules, condition):
    fight(rules)
    assert "loses the casting" in table("!cast sleep mark", "!next", f"!effect ezra {condition}").text
    assert "asleep" not in table("!next").conditions("mark")


def test_a_caster_makes_no_attack_of_opportunity_meanwhile(table, fight):
    fight()
    table("!set ezra weapon=dagger", "!cast sleep mark", "!next")
    assert "Take attack" not in table("!cast shield as mark").buttons


def test_a_lost_casting_leaves_an_earlier_one_alone(table, fight):
    fight()
    table("!cast sleep mark", "!next", "!next", "!cast sleep mark force")
    assert "asleep" in table("!dmg ezra 50").conditions("mark")


def test_three_rounds_of_casting_and_an_action_that_breaks_them(table, fight):
    fight()
    table("!effect ezra fatigued", "!cast lesser restoration", *["!next"] * 4)
    assert "loses the casting" in table("!attack mark").text
    assert "fatigued" in table("!undo", "!next").conditions("ezra")
    assert table("!next").conditions("ezra") == set()


def test_an_area_catches_whoever_is_in_it_when_it_lands(table, fight, mark):
    fight()
    mark("hd=1 at=1", "Late")
    table("!map 12x12", "!place ezra A1 mark H8 late A12", "!cast sleep at=H8", "!place mark L1 late H8")
    said = table("!next", "!next", "!next")
    assert ["asleep" in said.conditions(name) for name in ("mark", "late")] == [False, True]


def test_a_spell_is_aimed_anew_before_it_lands_or_when_it_cannot(table, fight, mark):
    fight()
    mark("hd=1 at=1", "Other")
    assert "asleep" not in table("!cast sleep mark", "!cast sleep again other").conditions("other")
    assert "cannot land" in table("!remove other", "!next", "!next").text
    assert "asleep" in table("!cast sleep again mark").conditions("mark")
    assert "in hand" in table.refused("!cast sleep again mark")


@pytest.mark.parametrize("word", ["potion", "quickened force"])
def test_a_potion_or_a_quickened_spell_lands_at_once(table, fight, word):
    fight()
    assert table(f"!cast enlarge person {word}").conditions("ezra") == {"enlarge person"}


def test_a_spell_lands_as_the_fight_ends(table, fight):
    fight()
    assert table("!cast enlarge person", "!end").conditions("ezra") == {"enlarge person"}


def test_a_hidden_casters_figures_stay_hidden(table, fight):
    fight(hidden="yes")
    table("!next")
    texts = [table(line).text for line in ("!cast hypnotism ezra cl=7 dc=23 as mark", "!dmg mark 1", "!next")]
    assert not any(secret in text for text in texts for secret in ("DC 23", "level 7"))


def test_a_sorcerers_metamagic_takes_the_whole_turn(table, fight):
    fight()
    table("!set ezra class=sorcerer", "!effect ezra prone", "!cast shield extended")
    assert "past Ezra's actions" in table("!stand up").text


@pytest.mark.parametrize("rules", BOOKS)
def test_a_missed_touch_is_held_until_it_hits(table, mark, rules):
    mark("touch=12")
    table(
        f"!rules {rules}", "!set ezra slots=1", "!cast shocking grasp mark", "!cast shocking grasp again mark"
    )
    assert table(":dice 15", "!cast shocking grasp again mark").hp("mark") == 900 - 30
    assert "in hand" in table.refused("!cast shocking grasp again mark")


def test_another_spell_or_a_double_spends_the_charge_and_a_ray_has_none(table, mark):
    mark("touch=12")
    assert table("!cast shocking grasp mark", "!cast light").conditions("ezra") <= {"light"}
    assert "ray of frost" not in table("!cast ray of frost mark").conditions("ezra")
    table("!cast mirror image as mark", ":dice 10")
    assert "shocking grasp" not in table("!cast shocking grasp mark").conditions("ezra")


def test_a_miss_spends_none_of_chill_touchs_touches(table, mark):
    mark("touch=12")
    table("!cast chill touch mark cl=2", "!cast chill touch again mark")
    assert table(*[":dice 15", "!cast chill touch again mark"] * 2).hp("mark") == 900 - 12
    assert "in hand" in table.refused("!cast chill touch again mark")


def test_a_touch_is_free_in_the_round_of_its_casting_and_a_standard_action_later(table, fight):
    fight()
    table("!set mark touch=12", "!map 8x3", "!place ezra A1 mark E1", "!cast shocking grasp held", "!go D1")
    assert "Warning" not in table("!cast shocking grasp again mark").text
    assert "past Ezra's actions" in table("!cast shocking grasp again mark").text
    assert "touch spell" in table.refused("!cast fireball held")


@pytest.mark.parametrize("rules", BOOKS)
@pytest.mark.parametrize("spell", ["hold person", "hideous laughter"])
def test_shaking_off_a_hold_takes_the_turn(table, fight, rules, spell):
    fight(rules)
    assert {"paralyzed", spell}.isdisjoint(
        table(f"!cast {spell} mark", ":dice 20", "!next").conditions("mark")
    )
    assert "past Mark's actions" in table("!attack ezra as mark").text


def test_laughters_second_save_keeps_the_bonus_of_another_type(table, fight):
    fight()
    first = table("!set mark type=fey", "!cast hideous laughter mark dc=16").check
    assert (first[:2], table("!next").check[:2]) == ((2 + 4, 16), (2 + 4, 16))


@pytest.mark.parametrize(("sheet", "left"), [("paladin", {"lay-on-hands": 3}), ("cleric", None)])
def test_a_paladins_channel_costs_two_uses_of_lay_on_hands(table, sheet, left):
    table(f'!char Ione level=5 class={sheet} cha=16 hp=9 special="lay on hands, channel energy"')
    assert table("!channel ione")["ione"]["counters"] == (left or {"lay-on-hands": 5, "channel-energy": 5})
    if left:
        table("!channel ione")
        assert "2 uses of lay on hands" in table.refused("!channel ione")


def test_a_spell_whose_area_holds_a_foe_ends_invisibility(table, mark):
    mark()
    assert "invisible" in table("!cast invisibility", "!cast cure light wounds mark").conditions("ezra")
    assert "invisible" not in table("!cast bane").conditions("ezra")


def test_targets_must_stand_near_each_other(table, mark):
    mark(name="Near")
    mark(name="Far")
    table("!map 20x3", "!place ezra H1 near D1 far K1")
    assert "30 feet apart" in table.refused("!cast slow near far")
    assert "slow" in table("!place far J1", "!cast slow near far").conditions("far")


def test_dispelling_a_caster_leaves_its_spells_elsewhere(table, mark):
    mark()
    table("!cast shield cl=1", "!cast entangle mark cl=5")
    assert table("!cast dispel magic ezra as mark cl=20").conditions("ezra") == {"entangle zone"}


def test_a_menu_offers_the_held_touch(table, fight):
    fight()
    table("!set mark touch=12", "!cast shocking grasp mark", "!next", "!next", ":click Cast")
    assert table(":dice 15", ":click Shocking grasp again").hp("mark") == 900 - 30
