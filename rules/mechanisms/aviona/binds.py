"""Neither weapon in a bind can strike. A maneuver made out of one ends it, with a bonus on the damage too."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.routine import in_hand, strikes_of
from rules.creatures.weapons import Strike
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import lose_named
from rules.scene import Scene
from rules.scene.check import Check, Forbidden
from rules.scene.events import filled
from rules.state.play import Play
from rules.values.terms import Term

_OPTION = "from-bind"
# The option that lifts the attack's refusals, which are keyed by the conditions below.
_FREE = "free-weapon"
_SIDES = ("bound", "binding")


def _refusal(creature: Creature) -> str:
    """Returns the attack's own words for a bind that the creature is in, unless house rules have none."""
    forbids = creature.book.moves["attack"].forbids
    return next((forbids[name].text for name in _SIDES if name in forbids and creature.has(name)), "")


def _trapped(creature: Creature, strike: Strike) -> bool:
    """Tells whether the strike is with the weapon in a bind, which is the creature's usual one."""
    return bool(_refusal(creature)) and strike.weapon.name == in_hand(creature).weapon.name


class Binds(Mechanism):
    needs = Needs(conditions=("binding",))

    def amends(self, creature: Creature, play: Play) -> Play:
        if _FREE not in creature.book.moves[play.move].modifiers or not creature.has(*_SIDES):
            return play
        first = strikes_of(creature, play)[0]
        free = first and first.weapon.name != in_hand(creature).weapon.name
        return play.with_options(_FREE) if free else play

    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        if play.force or (play.weapon and not play.full):
            return strikes
        return tuple(strike for strike in strikes if not _trapped(creature, strike)) or strikes

    def prepare(self, scene: Scene, check: Check) -> Check:
        unchecked = check.play.move != "attack" and not check.play.force
        if unchecked and check.strike and _trapped(check.actor, check.strike):
            raise Forbidden(filled(_refusal(check.actor), check.actor, check.target))
        if _OPTION not in check.modifiers:
            return check
        bonus = Term("from bind", check.reader.number(check.modifiers[_OPTION].roll))
        play = replace(check.play, extra_damage=(*check.play.extra_damage, bonus))
        return replace(check, play=play)

    def starts(self, scene: Scene, check: Check) -> bool:
        if _OPTION in check.modifiers:
            lose_named(scene, check.actor.id, {"binding"})
        return True
