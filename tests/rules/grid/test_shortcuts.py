"""Where a search is spared, the answer is the one that it would give."""

import pytest

from rules import budget
from rules.grid.areas import spread
from rules.grid.ground import Ground
from rules.grid.paths import Walker, cheapest
from rules.grid.squares import rectangle


@pytest.mark.parametrize("origin", [(0, 0), (6, 0), (6, 7)])
@pytest.mark.parametrize("radius", [5, 10, 20, 30])
def test_a_wall_outside_a_spread_does_not_change_it(origin, radius):
    # A wall this near has the spread searched for, and lies just past its corner.
    wall = (origin[0] + radius // 5, origin[1] + radius // 5)
    assert spread(Ground(20, 20, frozenset([wall])), origin, radius) == spread(Ground(20, 20), origin, radius)


def test_a_goal_that_is_shut_in_is_given_up_without_searching_the_map():
    ring = frozenset(rectangle((40, 40), (44, 44))) - frozenset(rectangle((41, 41), (43, 43)))
    with budget.budgeted():
        assert cheapest(Walker(Ground(52, 52, ring)), (0, 0), [(42, 42)]) is None
        assert budget.STEPS - budget.steps_left() < 10_000
    # With a door on its far side there is a way.
    assert cheapest(Walker(Ground(52, 52, ring - {(44, 42)})), (0, 0), [(42, 42)]).squares[-3] == (44, 42)
