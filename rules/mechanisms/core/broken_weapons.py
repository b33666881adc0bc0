"""A broken weapon loses its threat range and its multiplier. Its bearer's other weapons lose nothing."""

from msgspec.structs import replace

from rules.creatures.creature import Creature, without_effects
from rules.creatures.routine import wielded
from rules.creatures.weapons import Strike, worked_out
from rules.mechanisms.hooks import Mechanism
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.play import Play

_BROKEN = "broken"


def _is_whole(creature: Creature, strike: Strike) -> bool:
    """Tells whether a strike is not with the broken weapon: it is the off hand's, or a natural attack."""
    held = wielded(creature)
    if not held or strike.weapon.name == held[0].weapon.name:
        return strike.off_hand and "double" not in strike.type.traits
    second = (
        "off-hand" in creature.stats and strike.weapon.name == worked_out(creature, "off-hand").weapon.name
    )
    return strike.off_hand or second or not strike.held


class BrokenWeapons(Mechanism):
    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        if not creature.has(_BROKEN):
            return strikes
        return tuple(
            each
            if _is_whole(creature, each)
            else replace(each, weapon=replace(each.weapon, threat=20, multiplier=2))
            for each in strikes
        )

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor = check.actor
        if not (check.strike and actor.has(_BROKEN) and _is_whole(actor, check.strike)):
            return check
        terms = (term for term in check.roll.modifiers if term.label != _BROKEN)
        return replace(check, actor=without_effects(actor, _BROKEN)).with_terms(terms)
