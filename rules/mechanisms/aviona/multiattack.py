"""The option `multiattack` stands in for the feat, where the sheet does not list it."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.weapons import Strike
from rules.mechanisms.hooks import Mechanism
from rules.state.play import Play

_FEAT = "multiattack"


class Multiattack(Mechanism):
    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        if _FEAT not in play.options:
            return strikes
        trained = replace(creature.combatant, stats=creature.combatant.stats | {"feats": _FEAT})
        cap = Creature(creature.book, trained).number("iterative-cap")
        return tuple(replace(strike, penalty=max(strike.penalty, -cap)) for strike in strikes)
