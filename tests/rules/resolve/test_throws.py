"""Odds judge one throw of each group, which must come to the same as judging them all."""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from rules.book.shipped import rulesets
from rules.resolve.advantage import ways
from rules.resolve.odds import odds
from rules.resolve.play import threatens
from rules.resolve.throws import throws
from rules.resolve.weighing import weigh
from rules.rulesets import load
from rules.scene.check import Side, judge
from rules.state.play import Play
from tests.rules.self_play import SelfPlay


def tally(check, thrown):
    found = Counter()
    for face, opposing, count in thrown:
        verdict = judge(check, face, opposing)
        alike = replace(verdict, face=None, opposing=None, total=0, against=None, outcome=None)
        found[id(verdict.outcome), alike, threatens(check, verdict)] += count
    return found


@pytest.mark.parametrize("rules", rulesets())
def test_the_groups_of_every_move_stand_for_all_its_throws(rules):
    scene, compared = SelfPlay(load(rules), 1).scene, 0
    for at, key in enumerate(scene.book.typed_moves):
        plays = (Play(key, 1, 3, at % 7, vs=vs, force=True) for vs in (None, 14))
        checks = (found.check for play in plays if (found := weigh(scene, play)).check)
        check = next((each for each in checks if each.roll.die and each.against.base is not None), None)
        if check and not check.taken:
            die, lean = check.roll.die, at % 3 - 1
            pairs = product(range(1, die + 1), range(1, check.against.die + 1) or [None])
            every = [(face, opposing, ways(face, die, lean)) for face, opposing in pairs]
            assert tally(check, throws(check, lean)) == tally(check, every), key
            assert odds(check, degrees=False).success == odds(check).success, key
            compared += 1
    assert compared > 50


def test_a_plain_attack_is_judged_a_few_times_and_not_twenty():
    scene = SelfPlay(load("core"), 1).scene
    # Bram's +10 against an ogre's AC 17: a 1, a miss, a tie, a hit and a 20.
    found = throws(weigh(scene, Play("attack", 2, 3)).check)
    assert [(each.face, each.ways) for each in found] == [(1, 1), (6, 5), (7, 1), (19, 12), (20, 1)]


def test_the_ties_of_an_opposed_check_are_judged_together():
    check = weigh(SelfPlay(load("core"), 1).scene, Play("attack", 2, 3)).check
    even = Side(die=20)
    ties = [each for each in throws(replace(check, roll=even, against=even)) if each.face == each.opposing]
    assert [(each.face, each.ways) for each in ties] == [(1, 1), (19, 18), (20, 1)]
