"""A foe that is immune to critical hits takes a plain hit from a weapon's critical success."""

from itertools import pairwise

from msgspec.structs import replace

from rules.mechanisms.hooks import Mechanism
from rules.resolve.weapon_damage import has_anatomy
from rules.scene import Scene
from rules.scene.check import Check


class CriticalImmunity(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        if not (check.strike and check.target) or has_anatomy(check):
            return check
        # The row is replaced and not removed, so that a natural 1 still shifts a critical down to a hit.
        rows = (
            replace(below, margin=row.margin) if row.damage == "maximum" else row
            for row, below in pairwise(check.move.outcomes)
        )
        return replace(check, move=replace(check.move, outcomes=(*rows, check.move.outcomes[-1])))
