"""Spells that do more than a sum, played against their text."""

import pytest

BOOKS = ["core", "epic-path", "fanadv", "three-action", "aviona"]


@pytest.mark.parametrize(
    ("spell", "stats", "failed", "saved"),
    [
        ("blindness", "", "blinded", ""),
        ("deafness", "", "deafened", ""),
        ("cause fear", "hd=5", "frightened", "shaken"),
        ("chaos hammer", "alignment=n", "", ""),
        ("cloudkill", "hd=3", "dead", "dead"),
        ("cloudkill", "hd=6", "dead", "Con damage 4, cloudkill"),
        ("cloudkill", "hd=7", "Con damage 4", "Con damage 2"),
        ("color spray", "hd=2", "unconscious, blinded, stunned", ""),
        ("color spray", "hd=4", "blinded, stunned", ""),
        ("color spray", "hd=5", "stunned", ""),
        ("command fall", "", "prone, command", ""),
        ("confusion", "", "confused", ""),
        ("dictum cl=13", "hd=13", "deafened", ""),
        ("dictum cl=13", "hd=12", "deafened, staggered", "staggered"),
        ("dictum cl=13", "hd=8", "deafened, staggered, paralyzed", "staggered, paralyzed"),
        ("doom", "", "shaken", ""),
        ("eyebite", "hd=10", "sickened", ""),
        ("eyebite", "hd=9", "sickened, panicked", ""),
        ("fear", "", "panicked", "shaken"),
        ("flare", "", "dazzled", ""),
        ("ghoul touch", "", "paralyzed", ""),
        ("glitterdust", "", "glitterdust, blinded", "glitterdust"),
        ("grease", "", "prone", ""),
        ("greater shout", "", "stunned, deafened", "deafened"),
        ("halt undead", "type=undead", "halted", ""),
        ("halt undead", "type=undead int=none", "halted", "halted"),
        ("hideous laughter", "", "prone, hideous laughter", ""),
        ("holy smite", "alignment=ne", "blinded", ""),
        ("phantasmal killer", "", "dead", ""),
        ("power word kill", "hp=100", "dead", "dead"),
        ("ray of exhaustion", "", "exhausted", "fatigued"),
        ("silence point", "", "silenced", "silenced"),
        ("sound burst", "", "stunned", ""),
        ("stinking cloud", "", "nauseated", ""),
        ("sunburst", "type=undead vulnerable=light", "dead, blinded", ""),
        ("touch of fatigue", "", "fatigued", ""),
        ("waves of exhaustion", "", "exhausted", "exhausted"),
    ],
)
def test_conditions_after_a_failed_and_a_made_save(table, mark, spell, stats, failed, saved):
    mark(stats)
    mark(f"{stats} fort=90 ref=90 will=90", "Saver")
    said = table(f"!cast {spell} mark", f"!cast {spell} saver")
    for name, expected in (("mark", failed), ("saver", saved)):
        has = {each.lower() for each in said.conditions(name)} - {
            "helpless",
            f"in {spell.removesuffix(' point')}",
        }
        assert has == set(filter(None, expected.lower().split(", ")))


@pytest.mark.parametrize(
    ("spell", "stats"),
    [
        ("blasphemy", "alignment=ce"),
        ("charm person", "type=animal"),
        ("cloudkill", "immune=poison"),
        ("disrupt undead", "type=humanoid"),
        ("enlarge person", "type=dragon"),
        ("hideous laughter", "int=2"),
        ("holy smite", "alignment=lg"),
        ("power word kill", "hp=101"),
        ("raise dead", ""),
        ("slay living", "type=undead"),
        ("stabilize", ""),
    ],
)
def test_the_wrong_target_is_refused(table, mark, spell, stats):
    mark(stats)
    assert "Mark" in table.refused(f"!cast {spell} mark")


@pytest.mark.parametrize(
    ("spell", "stats", "bonus"),
    [("feeblemind", "class=wizard", -4), ("feeblemind", "", 0), ("hideous laughter", "type=fey", 4)],
)
def test_some_targets_save_with_a_bonus_or_a_penalty(table, mark, spell, stats, bonus):
    mark(stats)
    assert table(f"!cast {spell} mark dc=20").check[:2] == (2 + bonus, 20)


def test_shocking_grasp_is_surer_against_metal(table, mark):
    mark("armor=heavy")
    assert table("!cast shocking grasp mark").check[0] == 2 + 3


def test_chill_touch_turns_the_undead_on_a_will_save(table, mark):
    mark("type=undead fort=90 will=0")
    said = table("!cast chill touch mark")
    assert (said.hp("mark"), said.conditions("mark")) == (900, {"chill touch"})


def test_heat_metal_waxes_and_wanes(table, mark):
    mark()
    table("!cast heat metal mark")
    lost = [900 - table("!time 1 round").hp("mark") for _ in range(6)]
    assert lost == [0, 4, 12, 20, 28, 32]


def test_poison_runs_six_rounds_and_is_neutralized_on_a_check(table, mark):
    mark("con=30")
    assert "con damage 18" in table("!cast poison mark dc=15", "!time 1 minute").conditions("mark")
    table("!cast restoration mark", "!cast poison mark dc=15")
    assert "poisoned" in table("!cast neutralize poison mark cl=12").conditions("mark")
    assert "poisoned" not in table("!cast neutralize poison mark cl=13").conditions("mark")


def test_delay_poison_holds_a_poison_off(table, mark):
    mark("con=30")
    table("!cast poison mark", "!cast delay poison mark cl=1")
    assert "con damage 3" in table("!time 30 minutes").conditions("mark")


def test_contagion_and_remove_disease(table, mark):
    mark("wis=20")
    assert table("!cast contagion mark cackle fever").conditions("mark") == {"diseased", "wis damage 6"}
    assert table("!cast remove disease mark cl=14").conditions("mark") == {"wis damage 6"}


def test_a_curse_yields_to_remove_curse_and_not_to_dispelling(table, mark):
    mark("str=16")
    assert "-6 Str" in table("!cast bestow curse mark str dc=15").text
    assert table("!cast dispel magic mark cl=30").conditions("mark") == {"bestow curse"}
    assert not table("!cast remove curse mark cl=13").conditions("mark")


def test_dispelling_leaves_what_was_instantaneous(table, mark):
    mark()
    table("!cast flesh to stone mark")
    assert "petrified" in table("!cast dispel magic mark cl=30").conditions("mark")
    assert table("!cast stone to flesh mark").check[1] == 15


def test_the_restorations(table, mark):
    mark("str=20 dex=20")
    table("!dmg mark 6 str", "!dmg mark 2 dex", "!dmg mark 3 dex drain", "!effect mark exhausted")
    said = table("!cast lesser restoration mark")
    assert said.conditions("mark") == {"str damage 2", "dex damage 2", "dex drain 3", "fatigued"}
    assert not table("!cast enervation mark", "!cast restoration mark").conditions("mark")


def test_heal_ends_ailments_but_not_negative_levels(table, mark):
    mark()
    table("!dmg mark 2 str", "!effect mark blinded", "!cast poison mark", "!effect mark negative-level")
    assert table("!cast heal mark").conditions("mark") == {"negative-level"}


def test_breath_of_life_and_raise_dead(table, mark):
    mark("hp=40 con=10 hd=5")
    assert "dead" in table("!dmg mark 60").conditions("mark")
    assert table("!cast breath of life mark cl=9").conditions("mark") == {"negative-level"}
    said = table("!undo", "!cast raise dead mark")
    assert (said.hp("mark"), said.conditions("mark")) == (5, {"negative-level"})
    assert table("!undo", "!cast true resurrection mark").hp("mark") == 40


def test_disintegrate_leaves_nobody_dying(table, mark):
    mark("hp=30 con=18 fort=90")
    assert "dead" in table("!cast disintegrate mark").conditions("mark")


def test_vampiric_touch_gives_no_more_than_would_kill(table, mark):
    mark("hp=5 con=10")
    assert "15 temporary" in table("!cast vampiric touch mark cl=10").text


def test_stabilize_and_bleed(table, mark):
    mark("hp=5")
    assert "stable" in table("!dmg mark 7", "!cast stabilize mark").conditions("mark")
    assert "dying" in table("!cast bleed mark").conditions("mark")
    assert table("!cast bleed mark").hp("mark") == -3


def test_glitterdust_outlines_after_the_blindness_is_thrown_off(table, mark):
    mark()
    assert table("!cast glitterdust mark", ":dice 20", "!time 1 round").conditions("mark") == {"glitterdust"}


def test_hideous_laughter_allows_one_more_save(table, mark):
    mark()
    table("!cast hideous laughter mark", "!time 1 round", ":dice 20")
    assert "hideous laughter" in table("!time 3 rounds").conditions("mark")
    assert table("!time 1 minute").conditions("mark") == {"prone"}


@pytest.mark.parametrize("rules", BOOKS)
@pytest.mark.parametrize(
    ("spell", "held", "dc"),
    [
        ("web dc=16", "grappled", 16),
        ("entangle dc=14", "entangled", 14),
        ("black tentacles cl=7", "grappled", 22),
    ],
)
def test_a_spells_hold_is_escaped_against_its_own_dc(table, mark, rules, spell, held, dc):
    table(f"!rules {rules}")
    mark("escape-artist=10 md=1")
    assert held in table(f"!cast {spell} mark").conditions("mark")
    said = table(":dice 19", "!escape as mark")
    assert (said.check[1], held in said.conditions("mark")) == (dc, False)


def test_freedom_of_movement(table, mark):
    mark()
    table("!cast hold person mark", "!cast freedom of movement mark")
    assert table("!status mark").conditions("mark") == {"freedom of movement"}
    for line in ("!grapple mark", "!cast web mark", "!cast slow mark"):
        assert "Mark" in table.refused(line)


def test_remove_fear_holds_fear_off_while_it_lasts(table, mark):
    mark()
    assert table("!cast doom mark cl=20", "!cast remove fear mark").conditions("mark") == {"remove fear"}
    assert table("!time 11 minutes").conditions("mark") == {"shaken"}


def test_remove_paralysis_frees_one_and_gives_two_a_save(table, mark):
    mark()
    mark(name="Other")
    table("!cast mass hold person mark other dc=16")
    said = table(":dice 12 11", "!cast remove paralysis mark other")
    assert ["paralyzed" in said.conditions(name) for name in ("mark", "other")] == [False, True]
    assert not table("!cast remove paralysis other").conditions("other")


def test_protection_from_evil_bars_an_evil_casters_control(table, mark):
    mark("alignment=ce", "Fiend")
    mark("alignment=ng", "Saint")
    table("!cast dominate person ezra dc=16 as fiend")
    assert table(":dice 14", "!cast protection from evil").conditions("ezra") == {"protection from evil"}
    assert "immune" in table.refused("!cast charm person ezra as fiend")
    assert "charm person" in table("!cast charm person ezra as saint").conditions("ezra")


def test_death_ward(table, mark):
    mark()
    table("!cast enervation mark", "!cast death ward mark")
    assert table("!cast inflict light wounds mark").hp("mark") == 900
    assert "immune to negative energy" in table.refused("!cast enervation mark")


def test_shield_stops_missiles_and_with_mage_armor_a_shadows_touch(table):
    table("!set ezra ac=10 touch=10", "!add shadow", "!cast shield", "!cast mage armor")
    assert "immune" in table.refused("!cast magic missile ezra as shadow")
    assert table("!attack ezra as shadow").check[1] == 18


@pytest.mark.parametrize(
    ("weapon", "more"), [("sword", 2), ("mwk sword", 1), ("+1 sword", 1), ("+3 sword", 0)]
)
def test_a_magic_weapon_has_only_the_better_enhancement(table, mark, weapon, more):
    mark("dr=5/magic")
    table(f'!set ezra attack="{weapon} +5 (1d8)"', "!cast greater magic weapon cl=8")
    said = table("!attack mark")
    assert said.check[0] == 2 + 5 + more
    assert said.hp("mark") == 900 - 8 - (2 if weapon[0] != "+" else more)


def test_barkskin_vestment_and_natural_armor_all_stack(table, mark):
    mark('ac=14 natural=4 attack="club +0 (1d6)"')
    table("!cast barkskin mark cl=3", "!cast magic vestment mark cl=8")
    assert table("!attack mark").check[1] == 14 + 2 + 2


def test_guidance_and_true_strike_are_spent_on_one_roll(table, mark):
    mark()
    table("!cast guidance")
    assert [table("!save will").check[0] for _ in range(2)] == [3, 2]
    table("!cast true strike", "!cast displacement mark")
    assert [table("!cast ray of frost mark").check[0] for _ in range(2)] == [22, 2]


def test_haste_and_divine_power_give_one_more_attack_between_them(table, mark):
    mark()
    table('!set ezra attack="mace +5 (1d8)"', "!cast haste", "!cast divine power")
    assert len(table("!fa mark").checks) == 2


def test_enlarge_person_needs_no_save_of_an_ally(table, mark):
    mark()
    table('!set ezra str=14 weapon="longsword"')
    assert not table("!cast enlarge person").checks
    assert table("!attack mark").hp("mark") == 900 - 12 - 3
    assert table("!cast reduce person").conditions("ezra") == set()


def test_prayer_and_bane_find_their_own_targets(table, mark):
    mark()
    table("!cast prayer", "!cast bane")
    assert table("!save will").check[0] == 3
    assert table("!status").conditions("mark") == {"prayer", "bane"}


def test_a_pattern_outlasts_concentration_by_two_rounds(table, mark):
    mark()
    table("!cast hypnotic pattern mark", "!time 1 minute", "!clear ezra concentrating")
    assert "fascinated" in table("!time 1 round").conditions("mark")
    assert not table("!time 1 round").conditions("mark")


def test_a_spell_in_hand_keeps_its_form_unless_another_is_named(table, mark):
    mark()
    assert table("!cast call lightning stormy", "!cast call lightning again mark").hp("mark") == 870
    assert table("!cast wall of fire", "!cast wall of fire again far mark").hp("mark") == 866


def test_holy_aura_blinds_an_evil_striker(table, mark):
    mark('alignment=ce attack="club +9 (1d6)"')
    assert "blinded" in table("!set ezra ac=1", "!cast holy aura", "!attack ezra as mark").conditions("mark")


def test_fire_storm_burns_until_it_is_put_out_at_dc_20(table, mark):
    mark()
    assert table("!cast fire storm mark cl=13 dc=25", "!time 1 round").hp("mark") == 900 - 78 - 24
    assert table("!extinguish as mark").check[1] == 20


def test_a_cure_with_nothing_to_cure_says_so(table):
    assert "finds nothing on Ezra" in table("!cast remove curse").text


def test_the_odds_count_each_half_of_a_flame_strike(table, mark):
    mark("immune=fire ref=-90")
    # Half of 10d6 is 17.75 when odd totals round up, and a natural 20 halves the whole.
    assert "Expected damage: 17.3" in table("!odds cast flame strike mark cl=10").text


def test_true_seeing_sees_past_doubles_and_displacement(table, mark):
    mark()
    table('!set ezra attack="sword +5 (1d8)"', "!cast displacement mark", "!cast mirror image as mark")
    assert table("!attack mark").hp("mark") == 900
    assert table("!cast true seeing", "!odds attack mark").text.count("95%")
    assert table("!attack mark").hp("mark") == 892


def test_keen_edge_doubles_a_threat_range(table, mark):
    mark()
    table("!set ezra weapon=longsword", "!cast keen edge")
    assert [table(f":dice {face}", "!attack mark").hp("mark") for face in (16, 17)] == [892, 876]


def test_on_a_map_bane_spares_allies_and_prayer_takes_in_its_caster(table, mark):
    mark()
    mark("team=party", "Friend")
    table("!map 10x6", "!place ezra B2 friend C2 mark D2", "!cast bane")
    said = table("!cast prayer")
    assert [said.conditions(name) for name in ("ezra", "friend", "mark")] == [
        {"prayer"},
        {"prayer"},
        {"prayer", "bane"},
    ]


def test_a_trap_goes_off_far_from_its_caster(table, mark):
    mark()
    table("!map 10x6", "!place ezra B2 mark H2", "!cast fire trap")
    assert table("!cast fire trap again mark").hp("mark") == 900 - 4 - 9
