"""Times attacks in whichever `rules` is on the path: for each line of input, it prints one's seconds."""

import random
import sys
import time

from rules.fight import initiative, turns
from rules.fight.roster import add
from rules.resolve.play import play
from rules.rulesets import load
from rules.scene import Scene
from rules.state.encounter import EMPTY, Fight
from rules.state.play import Play
from rules.state.sheet import Sheet, Stats

ATTACKS = 400
MONSTERS = ("Goblin", "Orc", "Ogre", "Wolf")
HERO: Stats = {
    "level": 6,
    "bab": 6,
    "ac": 18,
    "str": 16,
    "dex": 14,
    "attack": "longsword +10/+5 (1d8+4/19-20)",
}
FOE: Stats = {
    "hd": 4,
    "ac": 16,
    "touch": 11,
    "ff": 15,
    "con": 15,
    "attack": "greatclub +7 (2d8+7)",
    "dr": "2/magic",
}


class RandomDice(random.Random):
    def roll(self, count: int, sides: int) -> list[int]:
        return [self.randint(1, sides) for _ in range(count)]


def seconds_an_attack(attacks: int = ATTACKS) -> float:
    """Plays a fight of four against four, and returns the processor's time for each attack."""
    book, dice = load("epic-path"), RandomDice(1)
    scene = Scene(book, EMPTY, dice)
    heroes = [add(scene, Sheet(f"Hero {n}", HERO | {"hp": 9000 + n}), str(n)) for n in range(4)]
    monsters = [add(scene, Sheet(name, FOE | {"hp": 9004 + n})) for n, name in enumerate(MONSTERS)]
    initiative.begin(scene, Fight("gm", "GM", 1))
    initiative.join(scene, heroes)
    spent = 0.0
    for _ in range(attacks):
        turns.advance(scene)
        actor = turns.acting(scene.encounter)[0].id
        attack = Play("attack", actor, dice.choice(monsters if actor in heroes else heroes))
        began = time.process_time()
        # Each command has a scene of its own.
        scene = Scene(book, scene.encounter, dice)
        play(scene, attack)
        spent += time.process_time() - began
        turns.end_turn(scene, [actor])
    assert all(combatant.wounds for combatant in scene.encounter.combatants)
    return spent / attacks


if __name__ == "__main__":
    for _ in sys.stdin:
        print(seconds_an_attack(), flush=True)
