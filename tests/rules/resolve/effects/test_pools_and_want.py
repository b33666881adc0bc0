import pytest


def test_a_sheets_dr_with_a_pool_stops_only_that_much_until_a_rest(play):
    play("!rules core", '!add Mage hp=90 dr="10/adamantine (15 points)"', "!dmg mage 5 adamantine")
    assert [play("!dmg mage 12").hp("Mage") for _ in range(3)] == [83, 76, 64]
    assert play("!rest mage", "!heal mage full", "!dmg mage 12").hp("Mage") == 88


@pytest.mark.parametrize("hazard", ["cold", "heat", "thirst"])
def test_the_damage_of_cold_heat_and_thirst_heals_only_after_relief(play, hazard):
    play("!rules core", "!char Val level=3 hp=30 fort=0 con=10", ":dice 1 4", f"!{hazard} val")
    for line in ("!heal val 9", "!rest"):
        assert "4 nonlethal" in play(line, "!status val").text
    assert "nonlethal" not in play("!find relief", "!heal val 9", "!status val").text
