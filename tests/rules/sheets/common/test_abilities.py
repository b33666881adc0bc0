"""Abilities, spells, reach and alignment, from every format."""
# The samples keep the long lines of the files that they stand for.
# ruff: noqa: E501

import json
import textwrap

import pytest

from rules.rulesets import load
from rules.sheets import read_file, read_text, validated
from rules.sheets.coverage import by_extent

DRAKE = """\
Fen Drake CR 6
XP 2,400
CE Large dragon (water)
Init +1; Senses all-around vision, darkvision 60 ft.; Perception +9
Aura fire (5 ft., 1d6 fire), dread (30 ft., DC 15)
DEFENSE
AC 18, touch 8, flat-footed 17 (+1 Dex, +10 natural, –2 rage, –1 size)
hp 60 (8d12+8); regeneration 5 (acid or fire)
Fort +7, Ref +7, Will +6
Defensive Abilities ferocity, plant traits; Immune sleep
Weaknesses light sensitivity, vulnerable to cold
OFFENSE
Speed 30 ft.
Melee bite +11 (2d6+4 plus poison), 2 claws +11 (1d6+4 plus numbing touch)
Space 10 ft.; Reach 5 ft. (10 ft. with bite)
Special Attacks breath weapon (30-ft. cone, 6d6 acid damage, Reflex DC 15 for half, usable once every 1d4 rounds), paralysis (1d4 rounds, DC 15, elves are immune to this effect), wail
Bloodline Spell-Like Abilities (CL 8th; concentration +10)
Constant—water walk
3/day—comprehend languages (DC 13), teleport (self plus 50 lbs. of objects only)
Sorcerer Spells Known (CL 3rd)
1st (5/day)—grease (DC 13), shield
0 (at will)—light
Bloodline draconic
STATISTICS
Str 19, Dex 12, Con 13, Int 10, Wis 10, Cha 14
Base Atk +8; CMB +13; CMD 24
Feats Iron Will, Power Attack
SQ hold breath, lay on hands (2d6, 3/day), swamp stride
ECOLOGY
Environment marshes
SPECIAL ABILITIES
Dread (Su) Foes that come near must succeed at a DC 15 Will save or be shaken for 1d6 rounds. It is a fear effect.
Hold Breath (Ex) It can stay under water for 1d4 hours.
Numbing Touch (Su) A claw deals 1d4 points of Dexterity damage unless the victim makes a Fortitude save (DC 15).
Poison (Ex) Bite—injury; save Fort DC 15; frequency 1/round for 6 rounds; effect 1d2 Con and nausea; cure 2 consecutive saves.
Wail (Su) Three times per day it wails, dealing 4d6 points of sonic damage within 30 feet. A DC 16 Fortitude save halves the damage.
Fen drakes are lazy. Their kin deal 9d6 points of cold damage.
"""
SPECIAL = [
    "fire aura (5 ft., 1d6 fire)",
    "dread (30 ft., will dc 15, shaken, 1d6 rounds, fear, in part)",
    "all-around vision",
    "raging",
    "regeneration 5 (acid or fire)",
    "ferocity",
    "breath weapon (30-ft. cone, 6d6 acid, ref dc 15 half, every 1d4 rounds)",
    "paralysis (1d4 rounds, dc 15, not elves)",
    "wail (30 ft., fort dc 16, half, 4d6 sonic, 3/day, in part)",
    "lay on hands (2d6, 3/day)",
    "light sensitivity",
    "weapon reach (bite, 10 ft.)",
    "numbing touch (fort dc 15, 1d4 dex, negates, in part)",
    "poison (fort dc 15, 1/round for 6 rounds, 1d2 con, nauseated, cure 2 saves)",
    "hold breath",
    "swamp stride",
]
SPELLS = (
    "spell-like (CL 8, concentration +10): constant-water walk; "
    "3/day-comprehend languages (DC 13), teleport (self only); "
    "sorcerer known (CL 3): 1st (5/day)-grease (DC 13), shield; 0-light"
)


def stats_of(text, name=""):
    [reading] = read_file(name, text.encode()) if name else read_text(text)
    return validated(load("core"), reading).sheet.stats


@pytest.mark.parametrize(
    "mess",
    [
        str,
        lambda text: " ".join(text.split()),
        lambda text: text.replace("\n", ""),
        lambda text: "\n".join(textwrap.fill(line, 30) for line in text.splitlines()),
        lambda text: text.replace("\n", "\r\n\r\n"),
        str.upper,
        str.lower,
    ],
    ids=["as printed", "run together", "no spaces", "wrapped", "double-spaced", "upper case", "lower case"],
)
def test_a_stat_block_keeps_its_powers(mess):
    stats = stats_of(mess(DRAKE))
    assert stats["special"].lower() == ", ".join(SPECIAL)
    assert stats["spells"].lower() == SPELLS.lower()
    assert (stats["alignment"], stats["space"], stats["reach"], stats["vulnerable"]) == ("ce", 10, 5, "cold")


def test_what_is_played_and_what_is_only_shown():
    extents = by_extent(load("core"), stats_of(DRAKE.replace("be shaken", "flee")))
    played, in_part, save_only, shown = extents.values()
    assert (in_part, save_only) == (["wail", "numbing touch"], ["dread"])
    assert {"energy aura", "poison", "regeneration", "power attack"} <= set(played)
    assert "iron will" not in played
    assert shown == ["light sensitivity", "holding breath", "swamp stride"]


@pytest.mark.parametrize(
    ("prose", "figures"),
    [
        (
            "By making a touch attack it deals 9d6 points of damage. A DC 20 Fortitude save reduces this damage to 2d6.",
            "Fort DC 20, 9d6 damage, 2d6 damage on a save, melee touch",
        ),
        (
            "When it is slain, its 10-foot burst deals 1d8 sonic damage, and victims must make a Fortitude save (DC 13) or go deafened for 2d4 rounds.",
            "10-ft. burst, Fort DC 13, 1d8 sonic, deafened, 2d4 rounds, when slain, partial",
        ),
        (
            "Anyone striking it with a natural weapon suffers 1d6 cold damage.",
            "1d6 cold, when struck",
        ),
        (
            "As a swift action it stuns a single target for 1 round (Will DC 14 negates). It cannot do so again for 1d6 rounds. Whoever saves is immune for 24 hours. This is a mind-affecting effect.",
            "Will DC 14, stunned, 1 round, every 1d6 rounds, swift action, one target, then immune, mind-affecting",
        ),
        (
            "A foe that fails a DC 12 Reflex save is entangled for 2 rounds. A DC 12 Strength check frees it.",
            "Ref DC 12, entangled, 2 rounds",
        ),
    ],
)
def test_a_paragraph_says_when_and_how(prose, figures):
    stats = stats_of(f"Odd CR 1\nAC 10\nhp 5\nSPECIAL ABILITIES\nOddity (Su) {prose}")
    assert stats["special"] == f"oddity ({figures}, in part)"


@pytest.mark.parametrize("rider", ["poison", "2d6 vs. undead"])
def test_a_rider_without_its_figures_is_only_shown(rider):
    assert by_extent(load("core"), {"attack": f"bite +1 (1d4 plus {rider})"})["only shown"] == [rider]


def test_a_character_gets_its_caster_level_and_slots():
    stats = stats_of(
        "Oren\nHuman cleric 3\nNG Medium humanoid\nInit +0\nAC 15\nhp 20\nCleric Spells Prepared (CL 3rd)\n"
        "2nd—aid[D], silence (DC 14)\n1st—bless (2), sanctuary[D]\nD Domain spell; Domains Luck, Protection"
    )
    assert (stats["class"], stats["cl"], stats["slots"]) == ("cleric", 3, "3/2")
    assert stats["spells"] == "cleric prepared (CL 3): 2nd-aid, silence (DC 14); 1st-bless (2), sanctuary"


def test_too_many_spells_lose_their_lowest_levels():
    names = ", ".join(f"spell {a}{b}" for a in "abcdefghij" for b in "abcdefgh")
    [reading] = read_text(f"Sage\nAC 10\nhp 5\nSpells Prepared (CL 9th)\n2nd—{names}\n1st—{names}\n0—{names}")
    assert "1st-" in reading.sheet.stats["spells"]
    assert "0-" not in reading.sheet.stats["spells"]
    assert reading.notes == ("The spells are past 2,000 characters, so those below level 1 were left out.",)


def test_a_broken_line_costs_only_itself():
    [reading] = read_text(
        "Imp\nAC 10\nhp 5\nSpecial Attacks pounce, blast (999d6)\nSpells Known 1st—sleep (DC"
    )
    assert reading.sheet.stats == {"ac": 10, "hp": 5, "special": "pounce"}
    assert len(reading.notes) == 2


def test_a_spreadsheet():
    stats = stats_of(
        "name,hp,Alignment,Space,Reach,Special Attacks,Aura,Spell-Like Abilities\n"
        'Imp,9,Lawful Evil,2-1/2 ft.,0 ft. (5 ft. with tail),"rend (2 claws, 1d4)",stench (DC 12),(CL 6th) 1/day—augury'
    )
    assert stats == {
        "hp": 9,
        "alignment": "le",
        "space": "2.5",
        "reach": 0,
        "special": "weapon reach (tail, 5 ft.), rend (2 claws, 1d4), stench (DC 12)",
        "spells": "spell-like (CL 6): 1/day-augury",
    }


def test_json_takes_only_the_loose_figures_that_mean_one_thing():
    line = {"subtype": "disease", "save": "Fortitude DC 11", "onset": "1d3 days", "frequency": "1/day"}
    record = {
        "name": "Gazer",
        "melee_text": "bite +1 (1d4 plus disease)",
        "special_attacks": "gaze, howl",
        "magic": [{"kind": "spells known", "head": "(CL 1st)", "lines": ["1st (3/day)-shield"]}],
        "special_abilities": [
            {
                "name": "Gaze",
                "found": {"dc": [15], "save": ["Fortitude"], "dice": ["1d3"], "conditions": ["petrified"]},
            },
            {"name": "Howl", "found": {"dc": [12], "save": ["Will"], "conditions": ["panicked", "shaken"]}},
            {
                "name": "Disease",
                "afflictions": [line | {"effect": "1d3 Dexterity damage", "cure": "2 saves"}],
            },
        ],
    }
    stats = stats_of(json.dumps(record))
    assert stats["special"] == (
        "gaze (Fort DC 15, petrified), howl (Will DC 12, in part), "
        "disease (Fort DC 11, onset 1d3 days, 1/day, 1d3 Dex, cure 2 saves)"
    )
    assert stats["spells"] == "known (CL 1): 1st (3/day)-shield"


def test_hero_lab():
    stats = stats_of(
        """<document><public><character name="Oren" role="pc">
        <alignment name="Neutral Good"/><size name="Medium"><space value="5"/><reach value="5"/></size>
        <classes level="3"><class name="Cleric" casterlevel="3" concentrationcheck="+6"/></classes>
        <defensive><special name="Evasion (Ex)"/></defensive>
        <attack><special name="Cleric Channel Positive Energy 2d6 (5/day, DC 13) (Su)"/></attack>
        <otherspecials><special name="Cleric Domain (Water)"/><special name="Favored Enemy (Orcs +2) (Ex)"/></otherspecials>
        <trackedresources><trackedresource name="Icicle 1d6+1 cold (6/day) (Sp)"/><trackedresource name="Torch"/></trackedresources>
        <spellsmemorized>
          <spell name="Restoration, Lesser" level="2" class="Cleric" save="Will negates (harmless)" dc="15" castsleft="0"/>
          <spell name="Command (x2)" level="1" class="Cleric" save="DC 14 Will negates" dc="14" castsleft="2"/>
          <spell name="Obscuring Mist" level="1" class="" save="None" dc="14" castsleft="1"/>
        </spellsmemorized>
        <spellclasses><spellclass name="Cleric">
          <spelllevel level="0" maxcasts="4"/><spelllevel level="1" maxcasts="3"/><spelllevel level="2" maxcasts="2"/>
        </spellclass></spellclasses></character></public></document>"""
    )
    assert stats["special"] == (
        "evasion, channel positive energy 2d6 (5/day, DC 13), favored enemy (orcs +2), "
        "icicle (6/day, 1d6+1 cold), cleric domain (water)"
    )
    assert stats["spells"] == (
        "cleric prepared (CL 3, concentration +6): "
        "2nd-lesser restoration (cast); 1st-command (2, DC 14), obscuring mist"
    )
    assert (stats["alignment"], stats["reach"], stats["cl"], stats["slots"]) == ("ng", 5, 3, "4/3")


def test_myth_weavers():
    notes = [
        "--- Feats ---",
        "LVL 1) Power Attack - trade to hit",
        "Feat: Run",
        "-Inspire Courage +1",
        "-Distraction",
    ]
    spells = ["Level 0:", "Light", "Remember to ask about the verbal components", "1st: Sleep, Grease"]
    boxes = {"Name": "Lia", "ACTouch": "11", "Alignment": "CG", "CasterLevel": "CL 2"}
    boxes |= {"SpellPerDay1": "2", "BonusSpells1": "1", "SpellPerDay2": "0", "BonusSpells2": "1"}
    boxes |= {f"Feat{n}": text for n, text in enumerate(notes, 8)}
    boxes |= {f"Spell{n:02}": text for n, text in enumerate(spells, 8)}
    assert stats_of(json.dumps(boxes)) == {
        "touch": 11,
        "alignment": "cg",
        "feats": "power attack, run",
        "special": "inspire courage +1",
        "cl": 2,
        "slots": "3",
        "spells": "known: 0-light; 1st (3/day)-sleep, grease",
    }
