"""The throws of a check's dice, in groups that are judged alike, so that odds need judge only one of each."""

from bisect import bisect
from collections.abc import Collection, Sequence
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from rules.budget import spend
from rules.resolve import advantage
from rules.scene.check import Check, Side


class Throw(NamedTuple):
    face: int | None
    opposing: int | None
    # How many equally likely throws it stands for.
    ways: int


def throws(check: Check, lean: int = 0, degrees: bool = True) -> list[Throw]:
    """Returns the highest throw of each group, in rising order. `lean` is that of a die rolled twice.

    Throws are alike if they reach the same row with the same amount and naturals, and all or none are ties.
    Without `degrees`, rows and amounts may differ among those that succeed, and among those that fail.
    """
    die, naturals, rows = check.roll.die, _naturals(check), check.move.outcomes
    own = _die(check.roll, (check.taken[0],) if check.taken else _faces(die), naturals)
    theirs = _die(check.against, _faces(die and check.against.die), naturals)
    spend(15 + len(own.faces) * len(theirs.faces) // 2)
    steps = [row.margin for row in rows if row.margin is not None]
    # A natural that shifts the row may make a success of it against one opposing face, and not another.
    if not (degrees or (check.against.die and check.move.naturals == "shift")):
        steps = [min([step for step in steps if step >= 0], default=0)]
    every = gcd(*[row.amount.every for row in rows if degrees and row.amount and row.amount.step])
    return _grouped(own, theirs, lean, tuple(sorted({0, *steps})), _reads_totals(check), every)


class _Die(NamedTuple):
    """One side's die, and what its faces come to."""

    faces: Sequence[int | None]
    bonus: int
    # Each face that may count for more than its number, with its total.
    naturals: tuple[tuple[int | None, int], ...]

    def totals(self) -> list[tuple[int | None, int | None, int]]:
        """Returns each face, with itself again if it is a natural, and with its total."""
        own = dict(self.naturals)
        return [
            (face, face, own[face]) if face in own else (face, None, (face or 0) + self.bonus)
            for face in self.faces
        ]


def _die(side: Side, faces: Sequence[int | None], naturals: Collection[int | None]) -> _Die:
    special = faces if side.floor is not None else [face for face in naturals if face in faces]
    return _Die(faces, side.total(None) or 0, tuple([(face, side.total(face) or 0) for face in special]))


@lru_cache(128)
def _grouped(
    own: _Die, theirs: _Die, lean: int, steps: tuple[int, ...], singly: bool, every: int
) -> list[Throw]:
    """Most of a creature's maneuvers against one foe have the same numbers, and so the same groups."""
    groups: dict[object, Throw] = {}
    opposed = theirs.totals()
    for face, natural, total in own.totals():
        ways = advantage.ways(face, len(own.faces), lean)
        for opposing, their_natural, against in opposed:
            margin = total - against
            if singly:
                key: object = (face, opposing)
            elif not margin:
                # Of the ties with no natural, the same side has the higher face in all.
                key = (natural, their_natural, "tie")
            else:
                key = (natural, their_natural, bisect(steps, margin), every and abs(margin) // every)
            groups[key] = Throw(face, opposing, ways + groups.pop(key).ways if key in groups else ways)
    return [*groups.values()]


def _faces(die: int) -> Sequence[int | None]:
    return range(1, die + 1) if die else (None,)


def _naturals(check: Check) -> set[int | None]:
    """Returns the faces that may count for more than their number."""
    threats = range(check.strike.weapon.threat if check.strike else 20, max(20, check.roll.die) + 1)
    return {
        *(1, 20, *threats),
        *[row.natural for row in check.move.outcomes],
        *[modifier.natural for modifier in check.modifiers.values()],
        *[term.natural for term in check.roll.modifiers + check.against.modifiers],
    }


def _reads_totals(check: Check) -> bool:
    """Tells whether anything goes by the total itself, and not by the margin."""
    move, against = check.move, check.against
    parts = (part for row in move.outcomes if row.amount for part in row.amount.base.parts)
    return bool(
        check.foils
        or move.unopposed
        or (against.die and against.floor is not None)
        or any(part.name.startswith("total") for part in parts)
    )
