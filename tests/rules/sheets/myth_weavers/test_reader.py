import json

import pytest

from rules.sheets import read_file
from rules.state.sheet import Sheet

CAPITALS = {
    "Name": "Mira",
    "Class": "Bard (Wit) | Rogue",
    "Size": "M",
    "HP": "13",
    "HPWounds": "4",
    "AC": "15",
    "ACTouch": "12",
    "ACShield": "0",
    "CMD": "14",
    "Dex": "15",
    "Speed": "30ft",
    "Skill01": "Knowledge (Arcana)",
    "Skill01Mod": "6",
    "Skill01Rank": "1",
    "Skill02": "",
    "Weapon1": "Rapier",
    "Weapon1AB": "3",
    "Weapon1Damage": "1d6+1",
    "Weapon1Crit": "18-20/x2",
    "Weapon2": "Crossbow, light",
    "Weapon2AB": "+2",
    "Weapon2Damage": "1d8",
    "Weapon2Crit": "20/x3",
}
UNDERSCORES = {
    "name": "Mira",
    "class": "Bard 1 / Rogue 1",
    "size": "medium",
    "max_hp": "13",
    "hp": "4",
    "ac_total": 15,
    "ac_touch": "12",
    "ac_cmd": "14",
    "dexterity_score": "15",
    "movespeed_move": "30",
    "skill_1_name": "Knowledge (Arcana)",
    "skill_1_skill_mod": "6",
    "skill_1_rank": "1",
    "wpn1_name": "Rapier",
    "wpn1_ab": "+3",
    "wpn1_dmg": "1d6+1",
    "wpn1_crit": "18-20",
    "wpn2_name": "Crossbow, light",
    "wpn2_ab": "+2",
    "wpn2_dmg": "1d8",
    "wpn2_crit": "x3",
}
STATS = {
    "class": "bard, rogue",
    "size": "medium",
    "hp": 13,
    "ac": 15,
    "touch": 12,
    "cmd": 14,
    "dex": 15,
    "speed": 30,
    "knowledge-arcana": 6,
    "knowledge-arcana-ranks": 1,
    "attack": "Rapier +3 (1d6+1/18-20)",
    "ranged": "light Crossbow +2 (1d8/x3)",
}


def read_one(document):
    [reading] = read_file("mira.json", json.dumps(document, indent=1).encode("utf-8-sig"))
    return reading


@pytest.mark.parametrize(
    ("boxes", "stats"), [(CAPITALS, STATS), (UNDERSCORES, STATS | {"class-levels": "bard 1, rogue 1"})]
)
def test_both_layouts_bare_or_wrapped(boxes, stats):
    assert read_one(boxes).sheet == Sheet("Mira", stats)
    assert read_one({"error": False, "sheetdata": {"id": 1, "sheetdata": boxes}}).sheet.stats == stats


def test_a_box_that_holds_no_number_is_named():
    reading = read_one(CAPITALS | {"HP": "2d8", "Weapon1AB": "-"})
    assert {"hp", "attack"}.isdisjoint(reading.sheet.stats)
    assert reading.notes == (
        "Left out of hp: `2d8`.",
        "Left out of class: `wit`.",
        "Left out of attack: `Rapier - (1d6+1/18-20)`.",
    )


@pytest.mark.parametrize("encode", [dict, json.dumps])
def test_the_boxes_are_found_in_each_wrapper_of_the_sites(encode):
    boxes = encode({"Name": "Mira", "ACTouch": "12", "HP": "8+2+3"})
    for wrapped in {"data": boxes}, {"sheet_data": {"jsondata": boxes}}:
        for document in {"name": "Title", "sheetdata": wrapped}, {"name": "Title", **wrapped}:
            [reading] = read_file("mira.json", json.dumps(document).encode())
            assert reading.sheet == Sheet("Mira", {"touch": 12, "hp": 13})
