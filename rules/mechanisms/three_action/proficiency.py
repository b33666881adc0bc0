"""An attack without proficiency provokes, and an untrained fist only bruises."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.routine import maneuver_strike
from rules.creatures.unarmed import bare_handed, is_fist
from rules.creatures.weapons import Strike
from rules.mechanisms.hooks import Mechanism
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.play import Play


def _bare_handed(actor: Creature, strike: Strike) -> Strike:
    """Returns the strike with a fist in place of a weapon that the book's table knows is held."""
    return bare_handed(actor, strike) if strike.held and strike.type.name else strike


class Proficiency(Mechanism):
    traits = ("armed",)

    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        return (
            tuple(_bare_handed(creature, each) for each in strikes) if "unarmed" in play.options else strikes
        )

    def prepare(self, scene: Scene, check: Check) -> Check:
        armed = "armed" in check.move.traits
        # A weapon of the maneuver's own type needs no proficiency.
        if "unproficient" in check.modifiers and not (armed and "unsuited" not in check.modifiers):
            check = replace(check, provokes=True)
        if not (armed or check.strike or "unarmed" in check.modifiers):
            return check
        strike = check.strike or maneuver_strike(check.actor, check.play)
        if "unarmed" in check.modifiers:
            strike = _bare_handed(check.actor, strike)
        elif not is_fist(strike):
            return check
        if "improved unarmed strike" not in check.actor.words("feats"):
            strike = replace(strike, weapon=replace(strike.weapon, nonlethal=True))
        return replace(check, strike=strike)
