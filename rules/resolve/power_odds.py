"""The exact chance that a power takes hold, through each of its gates."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.resolve.attack_options import option_damage
from rules.resolve.casting import AGAIN
from rules.resolve.delivery import earlier_resistance
from rules.resolve.effects.health import SaveResult, is_sheltered
from rules.resolve.gates import RESISTANCE, SAVE, gates
from rules.resolve.odds import Odds, odds
from rules.resolve.prepare import prepare, strikes
from rules.resolve.rows import AT_ONCE, on_row, rows, steps_in_force
from rules.resolve.use import Use
from rules.scene.check import Check


class Prospect(NamedTuple):
    """How a power stands to fare against one target."""

    target: Creature
    # Each gate, with its odds unless its number is unknown.
    gates: list[tuple[Check, Odds | None]]
    # Its spell resistance has held against this casting before.
    resisted: bool = False

    @property
    def chance(self) -> Fraction | None:
        """The chance that it gets through every gate, or None while one's number is unknown."""
        if self.resisted:
            return Fraction(0)
        known = [found.success for _, found in self.gates if found]
        return prod(known, start=Fraction(1)) if len(known) == len(self.gates) else None


def prospect(use: Use, target: Creature, first: bool = True) -> Prospect:
    """Returns the odds of each gate between the power and this target. Nothing is rolled."""
    every = gates(use, target, first)
    pierced = earlier_resistance(use, target.id) if AGAIN in use.circumstances else None
    to_roll = [gate for gate in every if gate.move != RESISTANCE or pierced is None]
    checks = [prepare(use.scene, gate, strikes(use.scene, gate)[0]) for gate in to_roll]
    resisted = to_roll != every and not pierced
    return Prospect(target, [(check, odds(check)) for check in checks], resisted)


def expected_damage(use: Use, found: Prospect, shots: int = 1) -> Fraction:
    """Returns the hit point damage that the power is expected to deal at once, or 0 if unknown."""
    if found.chance is None or found.resisted:
        return Fraction(0)
    reaches, critical, fails, sheltered = Fraction(1), Fraction(0), Fraction(1), False
    for check, each in found.gates:
        assert each
        if check.play.move == SAVE:
            fails, sheltered = each.success, is_sheltered(check)
        elif each.success:
            reaches *= each.success
            critical += sum(chance for verdict, chance in each.verdicts if verdict.critical) / each.success
        else:
            return Fraction(0)
    use = replace(use, precision="".join(check.precision for check, _ in found.gates))
    use.option_damage = sum(option_damage(check) for check, _ in found.gates)
    rays, missiles = (shots, 1) if use.power.attack else (1, shots)
    total = later = Fraction(0)
    for saved, save_chance in ((False, fails), (True, 1 - fails)):
        for doubled, hit_chance in ((False, 1 - critical), (True, critical)):
            if chance := save_chance * hit_chance:
                result = SaveResult(use.save, saved, use.halves, sheltered)
                met = replace(use, target=found.target, save_result=result, critical=doubled, times=missiles)
                total += chance * _of_its_rows(met, found.target)
                if rays > 1:
                    later += chance * _of_its_rows(replace(met, later=True), found.target)
    # What comes once in all goes with the first ray that hits.
    once = (total - later) * (1 - (1 - reaches) ** rays)
    blow = sum(each.damage(use.scene) for check, each in found.gates if each and check.strike)
    return reaches * rays * later + once + blow


def _of_its_rows(use: Use, target: Creature) -> Fraction:
    faces = range(1, use.power.draws + 1) if use.power.draws and not use.power.has("repeats") else [0]
    met = (on_row(use, at, row) for drawn in faces for at, row in rows(use, AT_ONCE, target, drawn))
    expected = (step.expected(each) for each in met if each for step in steps_in_force(each))
    return sum(expected, Fraction(0)) / len(faces)
