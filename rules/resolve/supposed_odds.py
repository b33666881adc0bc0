"""Odds against a creature whose numbers are not known."""

from fractions import Fraction

from msgspec.json import encode
from msgspec.structs import replace

from rules.resolve.odds import odds
from rules.resolve.prepare import prepare
from rules.scene import Scene
from rules.scene.check import Check

_DEFENSES = (10, 15, 20, 25, 30)
_BONUSES = (0, 3, 6, 10, 15)
# Places among those.
TYPICAL, MIDDLING = range(1, 2), range(1, 4)


def likeness(check: Check) -> bytes:
    """Returns what is the same for the checks against each of a horde, which have the same odds."""
    target = check.target and replace(
        check.target.combatant, id=0, name="", tie_break=(), initiative=None, square=None, wounds=0
    )
    sides = [replace(side, owner=None) for side in (check.roll, check.against)]
    return encode((replace(check.play, target=None), sides, check.miss_chance, target))


def supposing(scene: Scene, check: Check, numbers: range = range(5)) -> list[tuple[str, Fraction]]:
    """Returns the chance against five plausible numbers, or against some of those by their places.

    The target's sheet is blanked first, so nothing of it shows.
    """
    play, target, move = replace(check.play, force=True), check.target, check.move
    blank = scene.copy()
    if target:
        visible = tuple(replace(effect, changes={}) for effect in target.combatant.effects)
        blank.edit(target.id, stats={}, effects=visible, wounds=0, nonlethal=0)
    own_side = check.against if move.roller == "target" else check.roll
    if target and target.id in own_side.reads:
        # The actor's own side adds a stat of the target's, so one supposed defense would not settle it.
        return []
    written = move.roll if move.roller == "target" else move.against
    stat = next(
        (
            play.opposed or (play.chosen if part.name == "chosen" else part.name)
            for part in written.parts
            if part.whose == "target"
        ),
        "",
    )
    rolled = bool(stat) and (bool(written.die) or len(written.parts) > 1)
    rows = []
    for value in (_BONUSES[at] if rolled else _DEFENSES[at] for at in numbers):
        if target and stat:
            blank.edit(target.id, stats={stat: value})
        asked = play if target and stat else replace(play, vs=value)
        # A foil may rest on a hidden number too.
        supposed = odds(replace(prepare(blank, asked, check.strike, check.number), foils=()))
        label = scene.book.label(stat) if target and stat else "DC"
        if supposed:
            rows.append((f"{label} {value:+}" if rolled else f"{label} {value}", supposed.success))
    return rows
