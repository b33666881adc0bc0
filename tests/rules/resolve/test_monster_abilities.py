"""Monster abilities against their text, mostly on the bestiary's own creatures."""

import pytest

VAL = "!char Val level=7 hp=100 ac=10 touch=10 cmd=15 fort=2 ref=2 will=2 str=16 dex=10 con=14 type=humanoid"


@pytest.fixture
def table(play):
    play("!rules core", f'{VAL} attack="club +5 (1d6)"')
    return play


@pytest.fixture
def against(table):
    """Starts an open fight in which the creature has the turn and Val is next."""

    def start(creature):
        table("!begin hidden=no", f"!add {creature} at=20", "!join at=10", "!next", "!next", "!next")
        return table

    return start


@pytest.mark.parametrize(("size", "offered"), [("medium", True), ("large", True), ("huge", False)])
def test_grab_takes_a_foe_of_its_own_size_or_smaller(table, size, offered):
    said = table(f"!set val size={size}", "!add owlbear", ":dice 15 3", "!a val claws as owlbear")
    assert ("Grab" in said.buttons) == offered


def test_a_grab_typed_next_is_free_and_constricts(against):
    said = against("constrictor snake")(":dice 15 1 15 2", "!a val", "!grapple val")
    assert (said.hp("val"), said.conditions("val")) == (100 - 5 - 6, {"grappled"})
    assert "provokes" not in said.text
    assert "Warning" not in said.text


def test_a_rake_waits_for_a_hold_that_began_before_this_turn(against):
    play = against("lion")
    assert "Rake" not in play(":dice 15 1 15", "!a val bite", ":click Grab").buttons
    assert "Rake" in play("!next", "!next", ":dice 15", "!grapple val").buttons


def test_a_pounce_is_a_full_attack_with_its_rakes(against):
    assert len(against("lion")(":dice 1 1 1 1 1", "!charge val").checks) == 5


def test_a_powerful_charge_has_its_own_damage(against):
    assert against("rhinoceros")(":dice 15 1 1 1 1", "!charge val").hp("val") == 100 - 16


def test_rend_needs_both_claws_in_one_turn(against):
    play = against("troll")
    assert play(":dice 1 10 1 1", "!fa val").hp("val") == 94
    assert play("!next", "!next", ":dice 1 1 10 1", "!fa val").hp("val") == 88
    assert play("!next", "!next", ":dice 1 10 1 10 1 1", "!fa val").hp("val") == 88 - 6 - 6 - 8


def test_swallowing_needs_a_hold_and_hurts_each_turn(against):
    play = against("behir")
    assert "must be grappling" in play.refused("!swallow val")
    before = play(":dice 15 1 1", "!grapple val", "!heal val 99", ":dice 15 1 1 1 1", "!swallow val")
    # The check to swallow is a grapple check, so it constricts as well as bites.
    assert (before.hp("val"), before.conditions("behir")) == (100 - 2 * 11, set())
    assert play(":dice 1 1", "!next").hp("val") == 100 - 3 * 11


def test_trample_is_half_on_a_save_and_spares_the_large(table):
    table("!add elephant", "!add Giant size=huge hp=50")
    said = table(":dice 20 1 1", "!trample val giant as elephant")
    assert (said.hp("val"), said.hp("giant")) == (100 - (2 + 15) // 2, 50)


def test_a_poison_ends_after_its_cure(against):
    play = against("giant spider")
    play(":dice 15 1 2 2", "!a val")
    assert "poisoned" not in play(":dice 15", "!next").conditions("val")


def test_a_poison_runs_out_after_its_frequency(table):
    table("!add giant spider", ":dice 15 1 2 1", "!a val as giant")
    said = table(":dice" + " 2 1" * 4, "!time 1 minute")
    assert (len(said.checks), "poisoned" in said.conditions("val")) == (4, False)


def test_a_second_dose_adds_two_to_the_dc(table):
    table("!add giant spider", ":dice 15 1 2 1", "!a val as giant")
    assert table(":dice 15 1 2 1", "!a val as giant").checks[1]["against"] == 16


def test_a_condition_that_a_poison_brings_ends_with_it(table):
    table("!add giant black widow spider")
    assert "staggered" in table(":dice 15 1 2 1", "!a val as giant").conditions("val")
    assert "staggered" not in table(":dice 20 20", "!time 2 rounds").conditions("val")


def test_a_disease_waits_for_its_onset(table):
    said = table("!add ghoul", ":dice 15 1 2 20", "!a val bite as ghoul")
    assert said.conditions("val") == {"diseased"}
    assert not table("!time 23 hours").checks
    assert "takes 3 Con damage" in table(":dice 2 3 1", "!time 1 hour").text


def test_a_ghoul_does_not_paralyze_an_elf(table):
    said = table("!set val subtypes=elf", "!add ghoul", ":dice 15 1 1", "!a val claws as ghoul")
    assert (len(said.checks), said.conditions("val")) == (1, set())


def test_a_breath_is_back_after_the_rounds_rolled(against):
    play = against("hell hound")
    play(":dice 10 1 1 1 1", "!breath val", "!next", "!next")
    assert "recharging" in play.refused("!breath val")
    assert play("!next", "!next", "!breath val").checks


def test_fast_healing_heals_as_the_turn_starts(against):
    assert against("imp")("!dmg imp 10 force", "!next", "!next").hp("imp") == 16 - 10 + 2


def test_a_troll_dies_only_while_its_regeneration_is_stopped(table):
    assert "dead" not in table("!add troll", "!dmg troll 100 slashing").conditions("troll")
    assert "dead" in table("!dmg troll 1 acid").conditions("troll")


@pytest.mark.parametrize(("level", "gains"), [(4, {"panicked"}), (5, {"shaken"}), (17, set())])
def test_frightful_presence_goes_by_hit_dice(table, level, gains):
    table(f"!set val level={level}", "!add adult red dragon", ":dice 2")
    assert table("!use frightful presence val as adult force").conditions("val") - {"disarmed"} == gains


def test_a_made_save_wards_off_frightful_presence_until_a_rest(table):
    table("!add adult red dragon", ":dice 20", "!use frightful presence val as adult")
    assert "withstood" in table.refused("!use frightful presence val as adult")
    assert table("!rest", "!use frightful presence val as adult").checks


def test_a_gaze_spares_the_blind_and_its_own_kind(table):
    table("!add basilisk x2", "!add Mole hp=5", "!effect mole blinded")
    said = table(":dice 2", "!gaze val mole basilisk 2 as basilisk 1")
    assert (len(said.checks), "petrified" in said.conditions("val")) == (1, True)


def test_burn_sets_alight_and_is_put_out_against_its_own_dc(against):
    play = against("small fire elemental")
    assert play(":dice 15 1 2 3 4", "!a val").hp("val") == 96
    assert play(":dice 2", "!next").hp("val") == 94
    said = play(":dice 9", "!extinguish as val")
    assert (said.check[:3], said.conditions("val")) == ((11, 11, True), set())


@pytest.mark.parametrize(("faces", "levels"), [("15 1", 1), ("20 15 1 1", 2)])
def test_energy_drain_gives_its_levels_once_and_twice_on_a_critical(table, faces, levels):
    said = table("!add wight", f":dice {faces}", "!a val as wight")
    assert said.text.count(f"Val has negative level {levels}.") == 1
    assert f"Wight has {5 * levels} temporary hit points" in said.text
    assert table(":dice 10", "!save will").checks[0]["total"] == 12 - levels


def test_a_negative_level_has_one_save_after_a_day(table):
    table("!add wight", ":dice 15 1", "!a val as wight")
    assert not table(":dice 15", "!time 1 day").conditions("val")


def test_a_web_is_escaped_against_its_dc_with_strength_at_minus_four(table):
    table("!set val str=22", "!add giant spider", ":dice 15", "!web val as giant")
    assert table(":dice 9", "!escape").check[:3] == (11, 12, False)
    assert not table(":dice 10", ":click Break free").conditions("val")


def test_a_second_entrapment_leaves_a_foe_helpless(table):
    table("!add small mud elemental", ":dice 15 1 2", "!a val as small")
    assert "helpless" in table(":dice 15 1 2", "!a val as small").conditions("val")


def test_a_stirge_latches_on_with_no_check_and_drinks_as_its_turn_ends(against):
    play = against("stirge")
    said = play(":dice 15", "!a val")
    assert (len(said.checks), "grappled" in said.conditions("val")) == (1, False)
    assert "Val takes 1 Con damage" in play("!next").text
    assert "latched" not in play(":dice 15", "!escape as val").conditions("val")


def test_ferocity_fights_on_below_zero(against):
    said = against("orc")("!dmg orc 8", "!next", "!next")
    assert (said.hp("orc"), "unconscious" in said.conditions("orc")) == (-3, False)


def test_a_ghosts_touch_is_half_on_a_save(table):
    assert table("!add ghost", ":dice 15 20" + " 2" * 7, "!a val as ghost").hp("val") == 93


def test_a_bracket_that_names_a_condition_overrules_the_abilitys_name(table):
    assert table("!add ankylosaurus", ":dice 15 1 1 1 2", "!a val as anky").conditions("val") == {"dazed"}


def test_a_failed_save_with_no_played_effect_is_left_to_the_gm(table):
    assert "for the GM" in table("!add aboleth", ":dice 15 1 2", "!a val as aboleth").text


def test_the_dead_are_passed_over(table):
    said = table("!add goblin", "!dmg goblin 50", "!add hell hound", "!breath goblin val as hell")
    assert len(said.checks) == 1


def test_a_turn_recalls_auras_and_unknown_abilities_but_not_what_a_hit_carries(against):
    play = against("mummy")
    assert "despair is due for Val" in play("!next").text
    assert "mummy rot" not in play("!next").text
    assert "frightful presence" in play("!add adult red dragon at=15", "!next").text


def test_the_swallowed_cut_a_way_out_against_the_ac_inside(table):
    table('!add Toad hp=50 ac=30 size=large cmb=9 special="swallow whole (1d4 acid, AC 12, 8 hp)"')
    table(":dice 15", "!grapple val as toad", ":dice 15", "!swallow val as toad")
    said = table(":dice 15 4", "!a toad")
    assert (said.checks[0]["against"], "swallowed" in said.conditions("val")) == (12, True)
    assert not table(":dice 15 4", "!a toad").conditions("val")


def test_a_dead_creature_lets_go_of_what_it_swallowed(against):
    said = against("behir")(":dice 15", "!grapple val", ":dice 15", "!swallow val", "!dmg behir 500")
    assert not said.conditions("val")
