import pytest

from rules.creatures.abilities import from_text
from rules.rulesets import load
from rules.sheets import read_text, validated


def read(who, lines):
    [reading] = read_text(f"Ada\n{who}\nAC 15\nhp 20\n{lines}")
    return validated(load("core"), reading)


@pytest.mark.parametrize(
    ("who", "lines", "stats"),
    [
        ("halfling rogue 5", "", {"race": "halfling", "size": "small"}),
        ("Half Orc Monk 2", "", {"race": "half-orc"}),
        ("Female tiefling magus 7", "", {"race": "tiefling", "size": None}),
        ("Race: Aasimar\nClass: Oracle 5", "", {"race": "aasimar"}),
        (
            "rogue 3",
            "rapier +5 1d6+1 +2d6 sneak",
            {"attack": "rapier +5 (1d6+1)", "special": "sneak attack (2d6)"},
        ),
        (
            "rogue 3",
            "Melee rapier +5 (1d6+1 plus 2d6 sneak attack)",
            {"attack": "rapier +5 (1d6+1)", "special": "sneak attack +2d6"},
        ),
        ("rogue 3", "evasion, uncanny dodge", {"special": "evasion, uncanny dodge"}),
        ("rogue 3", "gold 1250", {"gp": "1250"}),
        ("rogue 3", "XP: 5,200 / 9,000", {"xp": 5200}),
        ("rogue 3", "stealth 16, perception 10", {"stealth": 16, "perception": 10}),
        ("rogue 3", "Skills - Stealth 11, Sense Motive 5", {"stealth": 11, "sense-motive": 5}),
        ("rogue 3", "\uff33\uff54\uff45\uff41\uff4c\uff54\uff48 +12", {"stealth": 12}),
        ("rogue 3", "saves 1/5/2", {"fort": 1, "ref": 5, "will": 2}),
        ("paladin 4", "Smite 2/day", {"special": "smite evil (2/day)"}),
        ("barb 6", "Rage 11/16 rounds", {"special": "rage (16 rounds/day)"}),
        ("barbarian 7", "Damage Reduction 1/-\nSpell Resistance 14", {"dr": 1, "sr": 14, "resist": None}),
        ("cleric 3", "channel 2d6 dc 12 4/day", {"special": "channel energy (2d6, DC 12, 4/day)"}),
        ("witch 3", "Hexes: slumber, cackle", {"special": "hexes (slumber, cackle)"}),
        ("ranger 5", "Favored Enemy: undead +4, orcs +2", {"special": "favored enemy (undead +4, orcs +2)"}),
        ("witch 3", "Hexes:\n- Slumber\n- Flight", {"special": "hexes (slumber, flight)"}),
        ("Half-elf\nPaladin\nLevel 3", "Vulnerable to fire", {"race": "half-elf", "vulnerable": "fire"}),
        ("monk 3", "Feats\tDodge\tDeflect Arrows", {"feats": "dodge, deflect arrows"}),
        ("fighter 3", "[dice=Club]1d20+6[/dice]\n[dice=Damage]1d6+3[/dice]", {"attack": "Club +6 (1d6+3)"}),
        ("wizard 5", "Spells Memorized\n3rd - haste\nEvasion", {"spells": "prepared: 3rd-haste"}),
        ("fighter 3", "Feats:\nL1 Dodge\nF1: Rapid Shot", {"feats": "dodge, rapid shot"}),
        ("fighter 3", "Fort ~~+4~~ +5", {"fort": 5}),
        ("wizard 3", "Spells\n2nd: [s]web[/s]", {"spells": "prepared: 2nd-web (cast)"}),
        ("witch 3", "[spoiler=Hexes]Slumber, Fortune[/spoiler]", {"special": "hexes (slumber, fortune)"}),
        ("alchemist 3", "Bombs 5/7", {"special": "bomb (7/day)"}),
        ("sorcerer 4", "Fire resistance 5", {"resist": "fire 5"}),
        ("sorcerer 4", "Resist cold 5\nEvasion", {"resist": "cold 5", "special": "evasion"}),
        ("wizard 3", "Spells\nLevel 1: sleep\n2nd level: web", {"spells": "prepared: 1st-sleep; 2nd-web"}),
        ("bard 1", "Spells\nLevel 1 (2/day): sleep", {"spells": "known: 1st (2/day)-sleep"}),
        ("witch 3", "Prepared: 1st - sleep\ndagger +0 (1d4)", {"spells": "prepared: 1st-sleep"}),
        (
            "fighter 3",
            "1) spear +4 (1d8+3)\n2) club +4 (1d6+3)",
            {"attack": "spear +4 (1d8+3) or club +4 (1d6+3)"},
        ),
        ("fighter 1", "Age 27\nShe was 12 when the temple burned, and has not slept well since.", {}),
    ],
)
def test_what_has_no_label_is_read(who, lines, stats):
    reading = read(who, lines)
    assert ({key: reading.sheet.stats.get(key) for key in stats}, reading.notes) == (stats, ())


@pytest.mark.parametrize(
    ("who", "lines", "said", "absent"),
    [
        ("human fighter (archer) 3", "", "`archer`", "special"),
        ("Class: Rogue (Knife Master) 3", "", "`knife master`", "special"),
        ("Elf Kensai Magus 3", "", "`kensai`", "special"),
        ("magus 3\nArchetype: Kensai", "", "`Archetype: Kensai`", "special"),
        ("swashbuckler 3", "Notes\nPanache", "read: `Panache`.", "special"),
        ("swashbuckler 3\nPanache", "", "`Panache`", "special"),
        ("gunslinger 3", "Grit: 3/3", "`Grit: 3/3`", "special"),
        ("fighter 3", "Con damage 2, currently fatigued", "currently fatigued", "con"),
        ("fighter 3", "Smite 2/day", "`Smite 2/day`", "special"),
        ("fighter 3", "Planned feats\nDodge", "`Dodge`", "feats"),
        ("fighter 3", "Next level: Dodge, Cleave", "Dodge, Cleave", "feats"),
        ("fighter 3", "glaive +5 (1d10+3) reach\n2) club +4 (1d6+3)", "reach", "reach"),
        ("barbarian 3", "raging +10 1d12+9", "`raging +10 1d12+9`", "special"),
        ("bloodrager 3", "Raging\nBloodrage 10 rounds", "Bloodrage", "special"),
        ("wizard 4", "\nFamiliar\nScorpion, hp 4, AC 18\nsting +2 (1d2-4)", "Familiar", "attack"),
        ("alchemist 3", "mutagen: +4 dex -2 wis +2 nat", "-2 wis", "dex"),
        ("bard 3", "Lingering Performance", "Lingering Performance", "special"),
        ("fighter 3", "Weapon\tHit\tDamage\tNotes\nClub\t+4\t1d6\t+1d6 fire", "1d6 fire", "special"),
        ("oracle 3", "Curse: Tongues", "`Curse: Tongues`", "special"),
        ("paladin 4", "Smite 2/day: +3 hit", "+3 hit", "attack"),
        ("druid 4", "\nWolf companion (Ash)\nHP 30, AC 19\nBite +6 (1d6+3)", "Wolf companion", "attack"),
        ("summoner 4", '\nEidolon "Snap"\nQuadruped\nhp 22, AC 20\nBite +6 (1d6+3)', "Eidolon", "attack"),
    ],
)
def test_what_is_not_read_is_pointed_out(who, lines, said, absent):
    reading = read(who, lines)
    assert said in " ".join(reading.notes)
    assert absent not in reading.sheet.stats


@pytest.mark.parametrize("lines", ["HP 112 (132)\nAC 22 (20)", "HP 112 / 132\nAC 22 / 20\nFort +9 / +11"])
def test_of_totals_in_twos_the_first_is_kept(lines):
    [reading] = read_text(f"Ada\nbarbarian 10\n{lines}")
    assert reading.sheet.stats["hp"] == 112


def test_an_ac_for_when_it_rages_does_not_make_it_rage():
    [reading] = read_text("Ada\nbarbarian 3\nhp 30\nAC 16 (14 rage)")
    assert "special" not in reading.sheet.stats


def test_a_mounts_attacks_are_not_its_riders():
    reading = read("cavalier 3", "Lance +9 (1d8+6)\n\nThunder\nHP 42, Speed 50\nBite +7 (1d4+4)")
    assert reading.sheet.stats["attack"] == "Lance +9 (1d8+6)"
    assert "Bite +7" in " ".join(reading.notes)


def test_a_monsters_curse_is_no_hex():
    assert from_text(load("core"), "evil eye (curse, Will DC 15)").key == ""
    assert from_text(load("core"), "evil eye (DC 15)").key == "evil-eye"
    [hag] = read_text("Hag CR 4\nCE Medium fey\nInit +1\nAC 16\nhp 38\nSpecial Attacks evil eye (DC 14)")
    assert "played as the witch's" in hag.notes[0]


@pytest.mark.parametrize(
    "row", ["Ada\tElf\tWizard 3", "Ada\tElf\tWizard\t3", "Name\tAda\tRace\tElf\tClass\tWizard 3"]
)
def test_a_tabbed_row_gives_the_name_race_and_class(row):
    [reading] = read_text(f"{row}\nAC 15\nhp 20")
    stats = reading.sheet.stats
    assert (reading.sheet.name, stats["race"], stats["class"], stats["level"]) == ("Ada", "elf", "wizard", 3)


# A wizard of level 5 has 3, 2 and 1, and with Int 18 one more of each.
@pytest.mark.parametrize(
    ("lines", "slots"),
    [
        ("Int 18\nSpells Prepared\n3rd - haste\n1st - shield", "4/3/2"),
        ("Int 18\nSpells Prepared\n3rd (1/day) - haste\n1st - shield (5)", "5/3/1"),
        ("Spells Prepared\n3rd - haste\n1st - shield", None),
        ("Int 18\nSpells Prepared\n1st - shield\nOpposition Schools illusion, necromancy", "5/4/3"),
    ],
)
def test_a_partial_list_of_prepared_spells_is_not_all_its_slots(lines, slots):
    assert read("wizard 5", lines).sheet.stats.get("slots") == slots


def test_a_cleric_with_a_partial_list_has_its_domain_slots():
    reading = read("cleric 5", "Wis 16\nSpells Prepared\n1st - bless")
    assert reading.sheet.stats["slots"] == "5/4/3"
    assert any("with a domain or school slot" in note for note in reading.notes)


def test_front_matter_does_not_cost_a_block_its_gear():
    [reading] = read_text("---\ntags: pc\n---\nAda\nfighter 3\nAC 15\nhp 20\nGear rope, torch")
    assert reading.gear == ("rope", "torch")


def test_a_feat_beside_the_level_that_gave_it_is_no_name():
    reading = read("fighter 3", "Feats\nDodge\tFighter 1\nCleave\tFighter 2")
    assert (reading.sheet.name, reading.sheet.stats["feats"]) == ("Ada", "dodge, cleave")
