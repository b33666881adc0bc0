"""An attack and a move on a map, each beside the same attack without one, in `rules/` alone."""

import statistics
import time

from benchmarks.attack_timer import RandomDice
from rules.fight import initiative, turns
from rules.fight.acting import act
from rules.resolve.battle_map import placing
from rules.rulesets import load
from rules.scene import Scene
from rules.scene.arrivals import add
from rules.state.encounter import EMPTY, Encounter, Fight
from rules.state.grid import DIFFICULT, WALL, Aim
from rules.state.play import Play
from rules.state.sheet import Sheet, Stats

SIDE, PAIRS, RUNS = 30, 10, 15
SOLDIER: Stats = {"level": 6, "bab": 6, "hp": 900, "ac": 18, "attack": "longsword +10/+5 (1d8+4/19-20)"}


def _battle(mapped: bool) -> Encounter:
    """Returns two lines of ten that face each other in round 2, among walls and rough ground."""
    scene = Scene(load("epic-path"), EMPTY, RandomDice(1))
    heroes = [add(scene, Sheet(f"Hero {n}", SOLDIER), str(n)) for n in range(PAIRS)]
    foes = [add(scene, Sheet(f"Foe {n}", SOLDIER)) for n in range(PAIRS)]
    if mapped:
        placing.lay_map(scene, SIDE, SIDE)
        placing.paint(scene, [((11, row), (11, row + 2)) for row in range(2, SIDE - 3, 6)], WALL)
        placing.paint(scene, [((8, 10), (10, 14)), ((18, 4), (22, 20))], DIFFICULT)
        for column, line in ((14, heroes), (15, foes)):
            placing.put_on_map(scene, [(id, (column, 5 + 2 * n)) for n, id in enumerate(line)])
    initiative.begin(scene, Fight("gm", "GM", 1))
    initiative.join(scene, heroes)
    turns.advance(scene)
    for _ in range(2 * PAIRS):
        turns.end_turn(scene, [turns.acting(scene.encounter)[0].id])
    return scene.encounter


def _seconds(encounter: Encounter, plays: list[Play]) -> float:
    book, dice, began = load("epic-path"), RandomDice(2), time.process_time()
    for play in plays * 5:
        act(Scene(book, encounter, dice), [play])
    return time.process_time() - began


def beside_a_plain_attack() -> tuple[float, float]:
    """Returns the times of an attack and of a move on the map, as multiples of an attack without one.

    The move leaves a foe's reach, so it offers an attack, and goes about 30 feet past a wall.
    """
    plain, mapped = _battle(False), _battle(True)
    attacks = [Play("attack", 1 + n, 1 + PAIRS + n) for n in range(PAIRS)]
    moves = [Play("go", 1 + n, aim=Aim(((9, 6 + 2 * n),))) for n in range(PAIRS)]
    runs = [
        (_seconds(plain, attacks), _seconds(mapped, attacks), _seconds(mapped, moves)) for _ in range(RUNS)
    ]
    attack = statistics.median(on_map / without for without, on_map, _ in runs)
    return attack, statistics.median(moving / without for without, _, moving in runs)
