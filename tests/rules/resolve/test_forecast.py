"""What a play is expected to do, without a roll."""

import pytest

from rules.resolve.forecast import forecast, rough_chance
from rules.resolve.weighing import weigh
from rules.rulesets import load
from rules.scene import Scene
from rules.scene.arrivals import add
from rules.state.encounter import EMPTY
from rules.state.play import Play
from rules.state.sheet import Sheet
from tests.seeded import SeededDice


@pytest.mark.parametrize(("ac", "chance"), [(2, 0.95), (10, 0.8), (16, 0.5), (24, 0.1), (40, 0.05)])
def test_the_rough_chance_of_a_plain_attack_is_the_exact_one(ac, chance):
    scene = Scene(load("core"), EMPTY, SeededDice(0))
    sheets = Sheet("Val", {"attack": "club +5 (1d6)"}), Sheet("Foe", {"hp": 9, "ac": ac})
    play = Play("attack", *(add(scene, sheet) for sheet in sheets))
    check = weigh(scene, play).check
    assert (rough_chance(check), forecast(scene, check, play)[0]) == pytest.approx((chance, chance))
