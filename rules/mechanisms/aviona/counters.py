"""A counter to a charge or other movement also works when it is typed before the move that it counters."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism
from rules.scene import Scene
from rules.scene.check import Check, Verdict

# Keys of the foe's `tally`. Each holds the number of the foe's turn in which it applies.
_STOPPED, _COUNTERED = "stopped", "countered by {}"


def _turn(creature: Creature) -> int:
    """Returns a number above 0 that changes as each of the creature's turns starts."""
    return creature.combatant.began + 1


class Counters(Mechanism):
    # `rules.fight.acting` reads them too, to tell what such a move may come before.
    traits = ("answers-action", "answers-charge", "answers-movement", "self-defense")

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor, play = check.actor, check.play
        tally, charges = actor.combatant.tally, "charge" in check.settings
        if charges and tally.get(_COUNTERED.format(play.target)) == _turn(actor):
            check = replace(check, play=replace(play, overruled=(*play.overruled, "misses")))
        if (charges or "movement" in check.settings) and tally.get(_STOPPED) == _turn(actor):
            check = check.warned(f"{actor.name} was stopped, and has no movement left this round.")
        return check

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if not (scene.encounter.fight and check.target and verdict.outcome and verdict.outcome.spoils):
            return
        if "answers-movement" in check.move.traits:
            scene.count(check.target.id, _STOPPED, _turn(check.target))
        elif "answers-charge" in check.move.traits:
            scene.count(check.target.id, _COUNTERED.format(check.actor.id), _turn(check.target))
