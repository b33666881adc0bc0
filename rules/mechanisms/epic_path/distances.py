"""How far a check to climb or swim gets its maker, by the speeds on the sheet."""

from msgspec.structs import replace

from rules.creatures.speeds import speed
from rules.grid.squares import SIDE
from rules.mechanisms.hooks import Mechanism, Needs
from rules.scene import Scene
from rules.scene.check import Check, Verdict

_PACE = "pace"


def _feet(check: Check) -> int | None:
    """Returns the distance of a success, or None where the move covers none or the sheet has no speed."""
    actor, move = check.actor, check.move
    steps = actor.book.steps(_PACE)
    if check.play.move not in steps or move.any_time:
        return None
    keys = (key for key in (check.play.move, *check.modifiers) if key in steps)
    divisor = max(1, min(steps[key].constant or 1 for key in keys))
    walked = speed(actor) // divisor // SIDE * SIDE
    # A speed for this kind of movement is whole, for each move action spent.
    own = speed(actor, f"{move.fallback}-speed") * move.cost
    return max(0, walked, own) if own or "speed" in actor.stats else None


class Distances(Mechanism):
    needs = Needs(tables=(_PACE,))

    def prepare(self, scene: Scene, check: Check) -> Check:
        """Movement away from a fight provokes nothing, whoever else is at the table."""
        if "movement" in check.move.traits and not check.move.reach and not scene.encounter.fight:
            return replace(check, move=replace(check.move, provokes=""))
        return check

    def judge(self, check: Check, verdict: Verdict) -> Verdict:
        feet = _feet(check) if verdict.success and verdict.amount is None else None
        return verdict if feet is None else replace(verdict, amount=feet)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if verdict.success and (feet := _feet(check)) is not None:
            scene.note(f"{check.actor.name} covers {feet} feet.", check.actor.id)
