"""Simulated duels, against chances that are worked out here from the core rules, without the engine."""

from collections import Counter
from functools import cache
from math import sqrt
from typing import NamedTuple

import pytest

from rules.auto.appraisal import Appraiser
from rules.auto.simulation import fight_out
from rules.auto.turn import by_the_policy
from rules.rulesets import load
from rules.scene import Scene
from rules.scene.arrivals import add
from rules.state.encounter import EMPTY
from rules.state.sheet import Sheet
from tests.seeded import SeededDice

FIGHTS = 400


class Duelist(NamedTuple):
    """Its damage is even and its hit points odd, so that nobody is left disabled at exactly 0."""

    hp: int
    ac: int
    hit: int
    damage: int
    init: int

    def sheet(self, name):
        attack = f"club {self.hit:+} ({self.damage})"
        return Sheet(name, {"hp": self.hp, "ac": self.ac, "init": self.init, "attack": attack})

    def blows(self, other):
        """The chance of each damage: a 20 hits and threatens, a 1 misses, and a second hit doubles it."""
        hits = sum(face == 20 or (face > 1 and face + self.hit >= other.ac) for face in range(1, 21)) / 20
        return {self.damage: hits - hits / 20, 2 * self.damage: hits / 20, 0: 1 - hits}


def goes_first(one, other):
    """A tie goes to the higher bonus, and then to a roll."""
    leads = Counter(a + one.init - b - other.init for a in range(20) for b in range(20))
    ties = 0.5 if one.init == other.init else one.init > other.init
    return (sum(count for lead, count in leads.items() if lead > 0) + ties * leads[0]) / 400


def exact_chance(hero, foe):
    mine, theirs = hero.blows(foe), foe.blows(hero)

    @cache
    def wins(hp, foe_hp):
        """Returns the hero's chance with the next blow, and without it."""
        if hp < 0 or foe_hp < 0:
            return (foe_hp < 0,) * 2
        landed = sum(p * wins(hp, foe_hp - dealt)[1] for dealt, p in mine.items() if dealt)
        taken = sum(p * wins(hp - dealt, foe_hp)[0] for dealt, p in theirs.items() if dealt)
        # Two misses lead back here.
        first = (landed + mine[0] * taken) / (1 - mine[0] * theirs[0])
        return first, taken + theirs[0] * first

    first, second = wins(hero.hp, foe.hp)
    return goes_first(hero, foe) * first + (1 - goes_first(hero, foe)) * second


def fought(hero, foe):
    table, choose = Scene(load("core"), EMPTY, SeededDice(0)), by_the_policy(Appraiser())
    add(table, hero.sheet("Hero"), "player")
    add(table, foe.sheet("Foe"))
    scenes = (Scene(table.book, table.encounter, SeededDice(seed)) for seed in range(FIGHTS))
    return [fight_out(scene, choose, choose) for scene in scenes]


def is_near(count, chance):
    return abs(count / FIGHTS - chance) < 3 * sqrt(chance * (1 - chance) / FIGHTS)


def test_the_exact_chance_of_equals_is_a_half():
    assert exact_chance(*[Duelist(9, 15, 4, 4, 0)] * 2) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("hero", "foe"),
    [
        (Duelist(11, 14, 7, 6, 0), Duelist(11, 15, 3, 6, 2)),
        (Duelist(5, 10, 9, 4, -1), Duelist(7, 12, 2, 6, 3)),
    ],
)
def test_the_party_wins_as_often_as_the_exact_chance_says(hero, foe):
    assert is_near(sum(ending.won for ending in fought(hero, foe)), exact_chance(hero, foe))


def test_deaths_and_rounds_of_a_duel_that_one_blow_decides():
    hero, foe = Duelist(3, 11, 0, 20, 10), Duelist(3, 11, 0, 20, 0)
    endings = fought(hero, foe)
    # Each hits half the time, and a hit kills.
    assert is_near(sum(ending.died for ending in endings), 1 - exact_chance(hero, foe))
    assert all(ending.died == ending.fell == (not ending.won) for ending in endings)
    assert is_near(sum(ending.rounds == 1 for ending in endings), 3 / 4)
    assert is_near(sum(ending.rounds == 2 for ending in endings), 3 / 16)
