"""A hidden monster's type, alignment, Hit Dice and immunities refuse no character, and are not told."""

import pytest

from rules.book.shipped import rulesets

OREN = 'Oren level=5 class=cleric wis=16 hp=30 slots=3/2 weapon=1d8 special="smite evil, channel energy"'


def begin(play, sheet, rules="core"):
    play(f"!rules {rules}", ":as gm", "!begin", f"/add Stranger hp=30 ac=10 cmd=10 md=10 will=0 at=5 {sheet}")
    play(":as ann", f"!char {OREN}", "!join at=20", ":as gm", "!next", ":as ann")


@pytest.mark.parametrize(
    ("sheet", "line", "counter", "left", "why"),
    [
        ("type=animal", "!cast hold person stranger", "slot-2", 1, "works only on humanoid creatures"),
        ("type=undead", "!cast hold person stranger", "slot-2", 1, "immune to mind-affecting"),
        ("hd=6", "!cast cause fear stranger", "slot-1", 2, "Hit Dice"),
        ("alignment=lg", "!use smite evil stranger", "smite-evil", 1, "Stranger is not evil"),
    ],
)
def test_a_power_is_spent_for_nothing_and_only_the_gm_learns_why(play, sheet, line, counter, left, why):
    begin(play, sheet)
    said = play(line)
    assert "It has no effect on Stranger." in said.text
    assert why not in said.text + play("!log").text
    assert (said["oren"]["counters"][counter], said.conditions("stranger")) == (left, {"flat-footed"})
    assert "only the GM" in play.refused("!undo")
    assert why in play(":as gm", ":click Details").private


@pytest.mark.parametrize("rules", rulesets())
def test_a_maneuver_is_rolled_and_does_nothing(play, rules):
    begin(play, "type=ooze", rules)
    play(":dice 10", "!trip stranger force")
    cost = play.terminal.view().encounter.combatants[0].spent
    play(":as gm", "!undo", ":as ann")
    said = play(":dice 20", "!trip stranger +30")
    assert said.text.startswith("Oren tries Trip on Stranger: No effect")
    assert "immune" not in said.text
    assert "prone" not in said.conditions("stranger")
    assert play.terminal.view().encounter.combatants[0].spent == cost
    assert "Stranger is immune to Trip." in play(":as gm", ":click Details").private


def test_the_gm_can_fix_a_futile_play_and_force_it(play):
    begin(play, "type=ooze")
    play(":dice 15", "!trip stranger", ":as gm")
    assert "No effect" in play("!fix +2").text
    assert "prone" in play("!fix force").conditions("stranger")


def test_what_anyone_can_see_still_refuses(play):
    begin(play, "type=ooze size=huge")
    assert "too big" in play.refused("!trip stranger")
    assert "helpless" in play.refused("!coup de grace stranger")


def test_a_fight_in_the_open_refuses_with_the_reason(play):
    begin(play, "type=ooze alignment=n")
    play(":as gm", "!begin hidden=no", ":as ann")
    assert "immune to Trip" in play.refused("!trip stranger")
    assert "not evil" in play.refused("!use smite evil stranger")


def test_a_menu_offers_what_a_hidden_fact_rules_out_and_warns_only_the_gm(play):
    begin(play, "type=ooze")
    said = play(":click Maneuver")
    assert "Trip" in said.choices
    assert "immune" not in repr(said.replies)
    assert "Stranger is immune to Trip" in repr(play(":as gm", ":click Maneuver").replies)


def test_a_channel_is_offered_against_a_foe_of_any_kind(play):
    begin(play, "type=humanoid")
    assert "Stranger" in play(":click Use", ":click Channel energy").choices


def test_the_gms_odds_give_the_reason_in_private(play):
    begin(play, "type=ooze")
    said = play(":as gm", "!odds trip stranger as oren")
    assert (said.chance, "immune" in said.text, "immune" in said.private) == ("0/1", False, True)


def test_a_modifier_from_a_hidden_fact_counts_unseen(play):
    begin(play, "type=ooze int=10")
    said = play(":dice 12 1", "!attack stranger flanking")
    assert "d20 (12) + 2 flanking = 14 vs AC" in said.text
    assert (said.check[0], "flanked" in said.text) == (12, False)
    said = play(":dice 12", "!feint stranger")
    assert (said.check[0], "nonhumanoid" in said.text) == (12 - 4, False)
    assert "- 4 nonhumanoid" in play(":as gm", ":click Details").private


@pytest.mark.parametrize("line", ["!effect stranger poisoned", "!dmg stranger 2 str"])
def test_what_is_given_by_hand_does_not_name_an_immunity(play, line):
    begin(play, "type=undead")
    said = play(line)
    assert "It has no effect on Stranger." in said.text
    assert "immune" not in said.text


def test_precision_damage_that_finds_no_vitals_is_not_explained(play):
    begin(play, "type=ooze", "aviona")
    assert "vital" not in play(":dice 15 1", "!attack stranger precision=1d6").text
    assert "no vital spots" in play(":as gm", ":click Details").private


def test_a_monsters_refusal_names_a_hidden_fact_only_in_private(play):
    begin(play, "subtypes=incorporeal")
    play(":as gm")
    for line in ("trip oren as stranger", "odds trip oren as stranger"):
        assert "kind of creature" not in play.refused(f"!{line}")
        assert "kind of creature" in play.refused(f"/{line}")
    assert "kind of creature" not in play.enter("!compare trip oren as stranger").text


def test_a_look_up_does_not_tell_what_a_renamed_monster_is(play):
    begin(play, "")
    before = play("/monster ogre").private
    play(":as gm", "/add ogre", "/rename ogre Grog", ":as ann")
    assert play("/monster ogre").private == before


@pytest.mark.parametrize("defense", ["immune=fire", 'resist="fire 5"', "vulnerable=fire"])
def test_typed_damage_that_met_a_hidden_defense_is_the_gms_to_undo(play, defense):
    play(
        "!rules core", "!begin", f"/add Stranger hp=30 {defense}", ":as ann", "!dmg stranger 2 acid", "!undo"
    )
    play("!dmg stranger 2 fire")
    assert "something hidden" in play.refused("!undo")
