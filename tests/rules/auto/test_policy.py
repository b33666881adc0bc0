"""The policy against simpler ways of choosing. `python -m benchmarks policy` measures it on more fights."""

import pytest

from rules.rulesets import load
from tests.rules.auto.rivals import at_random, nearest, wins_against


@pytest.mark.parametrize("mapped", [False, True])
def test_it_beats_the_same_monsters_choosing_at_random(mapped):
    assert wins_against(at_random(0), load("core"), ["Owlbear", "Bugbear"], mapped, 10) >= 8


def test_it_beats_always_attacking_the_nearest_where_there_is_better_to_do():
    assert wins_against(nearest, load("core"), ["Siren", "Megaloceros"], False, 8) > 4
