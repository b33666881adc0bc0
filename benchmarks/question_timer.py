"""Times stored questions in whichever `bot` is on the path: for `menu` or `odds`, it prints one's seconds.

They are asked in a fight whose wounds, turns and conditions change between them.
"""

import itertools
import random
import sys
import time
from pathlib import Path

from bot.store import Store
from bot.terminal.session import Terminal

ROUNDS = 3
HEROES = {
    "Mira": "level=6 bab=6 ac=18 str=14 dex=18 con=12 weapon=rapier",
    "Bram": 'level=6 ac=20 cmb=9 cmd=21 md=21 attack="longsword +10/+5 (1d8+4/19-20)"',
}
MONSTERS = ("Ogre", "Wolf", "Goblin")
CONDITIONS = ("shaken", "sickened", "dazzled", "entangled", "fatigued")

_channels = itertools.count()


class _Dice(random.Random):
    def roll(self, count: int, sides: int) -> list[int]:
        return [self.randint(1, sides) for _ in range(count)]


def seconds_a_question(terminal: Terminal, question: str) -> float:
    """Plays a fight in a new channel, and returns the processor's time for the question on each turn."""

    def enter(*lines: str) -> None:
        for line in lines:
            assert all(reply.ok for reply in terminal.enter(line)), line

    number = next(_channels)
    dice = terminal.dice.fallback = _Dice(number)
    enter(f":in table{number}", ":as gm", "!begin")
    # No sheet is that of an earlier fight.
    for name in MONSTERS:
        enter(f"!add {name} hp={900 + number}")
    for name, sheet in HEROES.items():
        enter(f":as {name}{number}", f"!char {name} {sheet} hp={900 + number}", "!join")
    turns, spent = ROUNDS * (len(HEROES) + len(MONSTERS)), 0.0
    for _ in range(turns):
        enter(":as gm", "!next")
        encounter = terminal.view().encounter
        name = next(c.name for c in encounter.combatants if encounter.fight and c.id == encounter.fight.turn)
        foe = dice.choice(MONSTERS if name in HEROES else [*HEROES])
        if dice.random() < 0.3:
            enter(f"!effect {foe} {dice.choice(CONDITIONS)} rounds=2")
        enter(f":as {name}{number}" if name in HEROES else ":as gm")
        began = time.process_time()
        enter(":click Maneuver" if question == "menu" else f"!odds {foe}")
        spent += time.process_time() - began
        enter(f"!attack {foe}")
    return spent / turns


if __name__ == "__main__":
    table = Terminal(Store(Path(sys.argv[1])))
    for line in sys.stdin:
        print(seconds_a_question(table, line.strip()), flush=True)
