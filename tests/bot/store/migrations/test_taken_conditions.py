"""A marker, or a house file's condition, keeps its meaning where a later condition has taken its name."""

import json

import pytest

HOUSE = """name = "Callers"
extends = "core"
[conditions.summoned]
changes.ac = 2
[conditions.hidden]
changes.ac = 1
[moves.beckon]
target = "required"
roll = "d20"
against = "1"
outcomes = [{ margin = 0, target-gains = "summoned" }, { text = "Nothing." }]
"""


def imported(play, tmp_path, name, house=""):
    orc = {"id": 1, "name": "Orc", "stats": {"hp": 5, "ac": 10}, "effects": [{"name": name}]}
    encounter = {"version": 1, "rules": {"name": "core"}, "combatants": [orc], "next_id": 2}
    (file := tmp_path / "old.json").write_text(
        json.dumps({"legsweep": 1, "encounter": encounter, "house": house})
    )
    return play(f":attach {file}", "!import", '!char Mira hp=9 attack="club +0 (1d4)"')


@pytest.mark.parametrize("name", ["hidden", "summoned", "lamed", "glued"])
def test_a_marker_stays_a_marker(play, tmp_path, name):
    assert list(imported(play, tmp_path, name).conditions("Orc")) == [f"{name} effect"]
    assert play(":dice 10 1", "!attack orc").hp("Orc") == 4
    assert play("!dmg orc 30").hp("Orc") == -26


@pytest.mark.parametrize(("name", "ac"), [("summoned", 12), ("hidden", 11)])
def test_a_stored_house_condition_is_still_the_houses(play, tmp_path, name, ac):
    imported(play, tmp_path, name, HOUSE)
    assert play(":dice 2", "!attack orc").check[1] == ac
    assert play("!dmg orc 30").hp("Orc") == -25


@pytest.mark.parametrize("line", ["!beckon orc", "!effect orc summoned"])
def test_a_house_condition_named_summoned_makes_nobody_vanish(play, tmp_path, line):
    (file := tmp_path / "house.toml").write_text(HOUSE)
    play(f":attach {file}", "!rules", "!char Mira hp=9", "!add Orc hp=5 ac=10")
    assert "Summoned" in play(":dice 10", line).text
    assert play(":dice 2", "!attack orc +0").check[1] == 12
    assert play("!dmg orc 30").hp("Orc") == -25


@pytest.mark.parametrize("stored", [True, False])
def test_a_house_condition_named_mounted_puts_nobody_in_the_saddle(play, tmp_path, stored):
    imported(play, tmp_path, "mounted" if stored else "marked", HOUSE.replace("summoned", "mounted"))
    if not stored:
        assert "Mounted" in play(":dice 10", "!beckon orc").text
    assert play(":dice 2", "!attack orc").check[1] == 12
    assert "saddle" not in play("!dmg orc 1").text.lower()
    assert play("!add horse", "!mount horse").conditions("Mira") == {"mounted"}
