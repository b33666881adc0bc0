"""A result is kept only for as long as all that it read stays the same."""

import pytest
from msgspec.structs import replace

from rules import budget
from rules.creatures import pair_results
from rules.creatures.creature import Creature
from rules.creatures.pair_results import between
from rules.rulesets import load
from rules.state.encounter import Combatant, Effect

ORC = Combatant(1, "Orc", {"hp": 20, "con": 12, "ac": 13})
# What is read, and a change that alters it.
CHANGES = {
    "a stat": (lambda c: c.number("ac"), {"stats": ORC.stats | {"ac": 14}}),
    "a given condition": (lambda c: c.has("prone"), {"effects": (Effect("prone"),)}),
    "a condition from wounds": (lambda c: c.has("dying"), {"wounds": 22}),
    "the rules of that condition": (lambda c: c.having("no-actions"), {"wounds": 22}),
    "hit points": (lambda c: c.hp, {"wounds": 1}),
    "hit points as a stat": (lambda c: c.number("hp-percent"), {"wounds": 10}),
    "what it is called": (lambda c: c.words("called"), {"kind": "Goblin"}),
}
OF_THE_TURN = {
    "what it has spent": (lambda c: c.combatant.spent, {"spent": {"actions": 2}}),
    "its square": (lambda c: c.combatant.square, {"square": (1, 1)}),
    "its name": (lambda c: c.name, {"name": "Grub"}),
}


def orc(**changes):
    return Creature(load("core"), replace(ORC, **changes))


@pytest.mark.parametrize(("read", "change"), CHANGES.values(), ids=CHANGES)
def test_a_creature_remembers_nothing_past_a_change_to_it(read, change):
    found = [each.remembered(read, read, each) for each in (orc(), orc(), orc(**change))]
    assert found[0] == found[1] != found[2]


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(("read", "change"), (CHANGES | OF_THE_TURN).values(), ids=CHANGES | OF_THE_TURN)
def test_nothing_is_kept_between_two_past_a_change_to_either(read, change, side):
    def inner(*pair):
        return read(pair[side])

    def outer(*pair):
        return between(*pair, None, inner)

    def asked(**changes):
        pair = [orc(id=2), orc(id=2)]
        pair[side] = orc(**changes)
        return between(*pair, None, outer)

    assert asked() == asked() != asked(**change)


def test_a_result_outlasts_wounds_that_it_did_not_read_and_costs_the_same_each_time():
    worked, spent = [], []

    def work(one, other):
        budget.spend(70)
        worked.append(one.has("dying"))

    for wounds in (0, 5):
        one = orc(wounds=wounds)
        assert not one.has("dying")
        with budget.budgeted():
            between(one, None, None, work)
            spent.append(budget.STEPS - budget.steps_left())
    assert (worked, spent) == ([False], [70, 70])


def test_the_results_between_creatures_are_bounded(monkeypatch):
    monkeypatch.setattr(pair_results, "ROOM", 1000)
    for key in range(50):
        between(orc(), None, key, Creature.__eq__)
    assert len(pair_results.RESULTS) <= 10
