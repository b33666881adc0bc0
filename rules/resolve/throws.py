"""The throws of a check's dice, in groups that are judged alike, so that odds need judge only one of each."""

from bisect import bisect
from collections.abc import Collection, Sequence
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


def throws(check: Check, lean: int = 0) -> list[Throw]:
    """Returns the highest throw of each group, in rising order. `lean` is that of a die rolled twice.

    Throws are alike if they reach the same row with the same amount, and none is a tie or has a natural.
    """
    die, naturals, rows = check.roll.die, _naturals(check), check.move.outcomes
    own = _totals(check.roll, [check.taken[0]] if check.taken else _faces(die), naturals)
    theirs = _totals(check.against, _faces(die and check.against.die), naturals)
    spend(15 + len(own) * len(theirs) // 2)
    steps = sorted({0, *(row.margin for row in rows if row.margin is not None)})
    every = gcd(*[row.amount.every for row in rows if row.amount and row.amount.step])
    singly = _reads_totals(check)
    groups: dict[object, tuple[int | None, int | None, int]] = {}
    for face, natural, total in own:
        ways = advantage.ways(face, die, lean) if lean else 1
        for opposing, their_natural, against in theirs:
            margin = total - against
            if singly or not margin:
                key: object = (face, opposing)
            else:
                key = (natural, their_natural, bisect(steps, margin), every and abs(margin) // every)
            groups[key] = (face, opposing, ways + groups.pop(key)[2] if key in groups else ways)
    return [Throw(*group) for group in groups.values()]


def _faces(die: int) -> Sequence[int | None]:
    return range(1, die + 1) if die else [None]


def _naturals(check: Check) -> set[int | None]:
    """Returns the faces that may count for more than their number."""
    threats = range(check.strike.weapon.threat if check.strike else 20, max(20, check.roll.die) + 1)
    return {
        *(1, 20, *threats),
        *[row.natural for row in check.move.outcomes],
        *[modifier.natural for modifier in check.modifiers.values()],
        *[term.natural for term in check.roll.modifiers + check.against.modifiers],
    }


def _totals(
    side: Side, faces: Sequence[int | None], naturals: Collection[int | None]
) -> list[tuple[int | None, int | None, int]]:
    """Returns each face, with itself again if it is a natural, and with the side's total."""
    bonus = side.total(None) or 0
    return [
        (face, face, side.total(face) or 0)
        if face is None or face in naturals or side.floor is not None
        else (face, None, face + bonus)
        for face in faces
    ]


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
