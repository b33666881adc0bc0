import os
import random

# How many games each test plays in each book, and the first one's seed: LEGSWEEP_FUZZ=20 LEGSWEEP_SEED=500
SCALE = int(os.environ.get("LEGSWEEP_FUZZ", "1"))
FIRST_SEED = int(os.environ.get("LEGSWEEP_SEED", "0"))
SEEDS = range(FIRST_SEED, FIRST_SEED + SCALE)


class SeededDice:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, count, sides):
        return [self.random.randint(1, sides) for _ in range(count)]
