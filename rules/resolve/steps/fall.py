"""Falling."""

from fractions import Fraction

from rules.book.schema.actions import Step, Who
from rules.hints import Hint, hinted
from rules.resolve.effects.falling import FallDice, fall, fall_dice
from rules.resolve.odds import mean_taken
from rules.resolve.use import Use
from rules.values.sums import NOTHING, Sum


class Fall(Step, frozen=True):
    """A fall of so many `feet`. With none it asks how far."""

    main = "feet"

    to: Who = "actor"
    feet: Sum = NOTHING
    # The first feet do no damage, and the next do nonlethal damage, perhaps on a smaller die.
    spared: Sum = NOTHING
    softened: Sum = NOTHING
    soft_sides: int = 0

    def _damage(self, use: Use) -> list[FallDice]:
        feet, spared, softened = map(use.number, (self.feet, self.spared, self.softened))
        return fall_dice(use.scene.book, feet, spared, softened, max(0, self.soft_sides))

    def apply(self, use: Use) -> None:
        if not (faller := use.side(self.to)):
            return
        if use.number(self.feet):
            fall(use.scene, faller.id, self._damage(use))
        else:
            use.scene.note(hinted("For the damage of any drop.", Hint.FALL))

    def expected(self, use: Use) -> Fraction:
        faller = use.target
        if self.to != "target" or faller is None or faller.having("falls-softly"):
            return Fraction(0)
        felt = (part for part in self._damage(use) if not (part.nonlethal and faller.number("no-nonlethal")))
        return sum((mean_taken(faller, part.dice, part.types) for part in felt), Fraction(0))
