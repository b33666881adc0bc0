"""Undead and constructs with no `hp` on the sheet have average d8s, and their own attribute for each."""

from rules.creature import Creature
from rules.mechanisms import Mechanism

_HIT_DIE = 8


class UnlivingHitPoints(Mechanism):
    def hit_points(self, creature: Creature) -> int | None:
        if {"undead", "construct"}.isdisjoint(creature.words("type")):
            return None
        dice = creature.number("hd")
        rolled = dice * (_HIT_DIE + 1) // 2
        return max(dice, rolled + dice * creature.number("vital-attribute")) or None


MECHANISM = UnlivingHitPoints()
