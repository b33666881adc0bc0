"""Bonuses, penalties and DCs count half past a point, and stop at a ceiling."""

from msgspec.structs import replace

from rules.mechanisms.hooks import Mechanism, Phase
from rules.scene import Scene
from rules.scene.check import Check, Side
from rules.values.terms import Term, total

IN_FULL, MOST = 5, 20
# A DC or a defense is this plus a bonus.
_BASE = 10
_LABEL = "diminishing returns"


def effective(bonus: int) -> int:
    size = abs(bonus)
    if size > IN_FULL:
        size = min(IN_FULL + (size - IN_FULL) // 2, MOST)
    return size if bonus >= 0 else -size


def _diminished(side: Side) -> Side:
    if (whole := side.total(None)) is None:
        return side
    bonus = whole if side.die else whole - _BASE
    # A DC below 10 is not a penalty to diminish. A creature's defense below 10 is.
    if bonus < 0 and side.owner is None:
        return side
    # A confirmation roll lacks the terms that count `once`, so its cut is worked out without them.
    lasting = bonus - total(term for term in side.modifiers if term.once)
    cut = effective(lasting) - lasting
    return side.plus(Term(_LABEL, cut), Term(_LABEL, effective(bonus) - bonus - cut, once=True))


class DiminishingReturns(Mechanism):
    phase = Phase.TOTALS

    def prepare(self, scene: Scene, check: Check) -> Check:
        if check.roll.die != 20:
            return check
        # A foe's total, given with `vs`, has been diminished already.
        rolled_elsewhere = "opposed" in check.move.traits and not check.against.die
        against = check.against if rolled_elsewhere else _diminished(check.against)
        return replace(check, roll=_diminished(check.roll), against=against)
