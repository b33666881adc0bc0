"""Times the fights whose seeds each line of its input spans, and prints their seconds and their turns.

Its argument says how they are fought. `self-play` works on an earlier tree too.
"""

import sys
import time
from collections.abc import Sequence
from typing import Any

from rules.book.bestiary import shipped_creature
from rules.rulesets import load
from rules.scene import Scene
from rules.state.encounter import EMPTY
from tests.rules import self_play
from tests.seeded import SeededDice

BOOK = load("core")
MONSTERS = ("Ogre", "Wolf", "Goblin")


def by_self_play(seeds: range) -> int:
    """Returns the turns that a creature which could act has had."""
    return sum(_turns_of_self_play(seed) for seed in seeds)


def _turns_of_self_play(seed: int) -> int:
    game: Any = self_play.SelfPlay(BOOK, seed, MONSTERS)
    turns, take_an_action = set(), game.take_an_action

    def counted(id: int) -> None:
        if not game.scene.creature(id).having("no-actions"):
            turns.add((game.scene.encounter.fight.round, id))
        take_an_action(id)

    game.take_an_action = counted
    game.fight()
    return len(turns)


def by_simulation(seeds: range) -> int:
    """Returns the same count. Nothing that an earlier run has weighed is kept."""
    from rules.auto.appraisal import Appraiser
    from rules.auto.simulation import fight_out
    from rules.auto.turn import by_the_policy
    from rules.scene.arrivals import add

    table, policy, turns = Scene(BOOK, EMPTY, SeededDice(0)), by_the_policy(Appraiser()), 0
    for sheet in self_play.HEROES:
        add(table, sheet, sheet.name)
    for name in MONSTERS:
        add(table, shipped_creature(name))

    def counted(scene: Scene, id: int, made: Sequence[Any]) -> Sequence[Any]:
        nonlocal turns
        turns += not made
        return policy(scene, id, made)

    for seed in seeds:
        fight_out(Scene(BOOK, table.encounter, SeededDice(seed)), counted, counted)
    return turns


if __name__ == "__main__":
    fight = {"self-play": by_self_play, "simulation": by_simulation}[sys.argv[1]]
    for line in sys.stdin:
        began = time.process_time()
        count = fight(range(*map(int, line.split())))
        print(time.process_time() - began, count)
