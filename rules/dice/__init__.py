"""Rolling dice notation. Its exact odds are in `rules.dice.distribution`."""

from rules.dice.roller import Dice, Rolled, roll

__all__ = ["Dice", "Rolled", "roll"]
