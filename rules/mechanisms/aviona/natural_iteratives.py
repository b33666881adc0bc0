"""A monster whose only attack is one natural weapon makes iteratives with it, unless it has Vital Strike."""

from msgspec.structs import replace

from rules.book.schema.moves import STANDARD
from rules.creatures.creature import Creature
from rules.creatures.routine import attacks_a_round, iterative_penalty, routine
from rules.creatures.weapons import Strike, finished
from rules.mechanisms.core.standard_actions import ATTACKS, takes_a_place
from rules.mechanisms.hooks import Mechanism, Phase
from rules.scene import Scene
from rules.scene.cautions import PastActions
from rules.scene.check import Check
from rules.state.play import Play
from rules.values.terms import Term

_FEAT = "vital strike"
_MOST = 4


def _lone_weapon(creature: Creature) -> Strike | None:
    """Returns the one natural strike that is all that a monster has in melee, if it earns iteratives."""
    if (
        creature.combatant.is_a_character
        or creature.number("attacks") < 2
        or _FEAT in creature.words("feats")
    ):
        return None
    melee = [strike for strikes in finished(creature) for strike in strikes if not strike.ranged]
    if not melee and "weapon" in creature.stats:
        melee = [strike for strike in routine(creature, Play("attack", creature.id))[:1] if strike.type.adds]
    if len(melee) != 1 or melee[0].automatic or melee[0].weapon.touch:
        return None
    return melee[0] if "natural" in melee[0].type.traits and "touch" not in melee[0].type.traits else None


def _later(creature: Creature) -> int:
    """Returns how many attacks the creature makes after its first."""
    return min(creature.number("attacks"), _MOST) - 1


class NaturalIteratives(Mechanism):
    phase = Phase.ACTIONS

    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        apart = not {"opportunity", "extra", "iterative"}.isdisjoint(play.options)
        lone = None if apart or play.move != "attack" else _lone_weapon(creature)
        if not lone or strikes[0].weapon.name != lone.weapon.name:
            return strikes
        first = attacks_a_round(creature)
        later = [
            replace(strikes[0], penalty=iterative_penalty(creature, at + 1), place=first + at)
            for at in range(_later(creature))
        ]
        made = creature.combatant.spent.get(ATTACKS, 0)
        return (*strikes, *later) if made < first else tuple(later[made - first :] or later[-1:])

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor, spent = check.actor, check.actor.combatant.spent
        if not (made := spent.get(ATTACKS, 0)) or not takes_a_place(check.move) or not _lone_weapon(actor):
            return check
        if not check.strike and "attack" in check.move.tags and made >= attacks_a_round(actor):
            check = check.plus(Term("iterative", iterative_penalty(actor, made)))
        # The core rules see one attack on the sheet, so they wrongly warn that each later one is an action.
        only_attacked = spent.get("actions", 0) <= STANDARD * made
        if only_attacked and made < attacks_a_round(actor) + _later(actor):
            return check.excused(PastActions)
        return check
