"""An untrained fist only bruises, and provokes from a target that is armed."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.routine import OPPORTUNITY, routine
from rules.creatures.unarmed import bare_handed, is_fist, is_untrained, threatens_with
from rules.creatures.weapons import Strike, finished
from rules.mechanisms.hooks import Mechanism
from rules.resolve.offers import takes_openings
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.play import Play

_OPTION = "unarmed"


def _is_armed(creature: Creature) -> bool:
    return threatens_with(
        creature, routine(creature, Play("attack", creature.id, options={OPPORTUNITY: 1}))[0]
    )


def _bruising(creature: Creature, strike: Strike) -> Strike:
    untrained = is_fist(strike) and is_untrained(creature, strike)
    return replace(strike, weapon=replace(strike.weapon, nonlethal=True)) if untrained else strike


class UnarmedStrikes(Mechanism):
    def amends(self, creature: Creature, play: Play) -> Play:
        """The option means the sheet's own line for an unarmed strike, where it has one."""
        if _OPTION not in play.options or play.weapon:
            return play
        own = (strike.weapon.name for line in finished(creature) for strike in line if is_fist(strike))
        return replace(play, weapon=next(own, ""))

    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        if _OPTION in play.options:
            strikes = tuple(bare_handed(creature, strike) for strike in strikes)
        return tuple(
            [_bruising(creature, each) if "unarmed" in each.type.traits else each for each in strikes]
        )

    def prepare(self, scene: Scene, check: Check) -> Check:
        strike, target = check.strike, check.target
        if not (strike and target and "weapon" in check.move.traits) or check.move.any_time:
            return check
        if is_untrained(check.actor, strike) and takes_openings(target) and _is_armed(target):
            return replace(check, provokes=True)
        return check
