"""A standard action and a move action a turn, or one full-round action, with attacks made in sequence."""

from collections.abc import Sequence

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import FULL_ROUND, STANDARD, Move
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.routine import STRUCK_WITH, TWO_WEAPON, attacks_a_round, iterative_penalty, routine
from rules.creatures.weapons import Strike
from rules.mechanisms.hooks import Mechanism, Needs, Phase
from rules.resolve.effects.damage_reduction import UNSTOPPABLE
from rules.resolve.effects.health import hurt
from rules.resolve.options import as_typed
from rules.scene import Scene
from rules.scene.cautions import PastActions, RuledOut
from rules.scene.check import Check, Verdict
from rules.state.play import Play
from rules.values.terms import Term

# Keys of a combatant's `spent`: the attacks made, and one bit for each place of the routine that they took.
ATTACKS, PLACES = "attacks", "places"


def takes_a_place(move: Move) -> bool:
    """Tells whether the move is one of the turn's attacks, or takes the place of one."""
    return bool(move.cost) and "attack-action" in move.traits


def own_cost(check: Check) -> int:
    """Returns the move's cost or, in a turn that is too short for that, any lower one that the book gives."""
    steps, cost = check.actor.book.steps("short-turn-costs"), check.move.cost
    lower = [step.constant or 0 for key, step in steps.items() if key in check.settings]
    return min(lower) if lower and (current(check.actor, "actions") or 0) < cost else cost


def action_cost(check: Check) -> int:
    """Returns what the check costs now. Attacks typed one by one add up to a full attack."""
    made = check.actor.combatant.spent.get(ATTACKS, 0)
    if not takes_a_place(check.move) or check.move.cost >= FULL_ROUND:
        return own_cost(check)
    if made and (not check.strike or _left(check.actor, [check.strike])):
        armed = check.strike and check.strike.held
        most = _armed_attacks(check.actor) if armed else attacks_a_round(check.actor)
        if made < max(len(routine(check.actor, check.play)), most):
            return FULL_ROUND - STANDARD if made == 1 else 0
    return FULL_ROUND if check.play.full else check.move.cost


def has_room(creature: Creature, needed: int) -> bool:
    """Tells whether the turn has room for this cost. One that is cut to a standard action has one action."""
    spent, budget = creature.combatant.spent.get("actions", 0), current(creature, "actions") or 0
    return spent + needed <= budget and not (spent and budget == STANDARD)


def _left(creature: Creature, strikes: Sequence[Strike]) -> list[Strike]:
    taken = creature.combatant.spent.get(PLACES, 0)
    return [strike for strike in strikes if not taken >> strike.place & 1]


def _armed_attacks(creature: Creature) -> int:
    """Returns the attacks of its usual routine that another weapon can make. Natural ones are not such."""
    strikes = routine(creature, Play("attack", creature.id, full=True))
    return sum("natural" not in strike.type.traits for strike in strikes)


def _next_place(check: Check) -> Strike:
    """Returns the attack that a maneuver takes the place of, with what its place loses as its penalty."""
    options = {key: value for key, value in check.play.options.items() if key == TWO_WEAPON}
    strikes = routine(check.actor, Play("attack", check.actor.id, options=options, weapon=check.play.weapon))
    strike = next(iter(_left(check.actor, strikes)), strikes[-1])
    return replace(strike, penalty=strike.penalty + (strike.bonus or 0) - (strikes[0].bonus or 0))


def _pay(scene: Scene, id: int, costs: dict[str, int], place: int | None) -> None:
    """Adds these counts to what the turn has spent, and takes a place of the routine if one is given."""
    if not scene.encounter.fight:
        return
    spent = scene.combatant(id).spent
    paid = {key: spent.get(key, 0) + count for key, count in costs.items() if count}
    if place is not None:
        paid |= {ATTACKS: spent.get(ATTACKS, 0) + 1, PLACES: spent.get(PLACES, 0) | 1 << place}
    if paid:
        scene.edit(id, spent=spent | paid)


def strain(scene: Scene, disabled: Creature) -> None:
    scene.note(f"The effort costs {disabled.name}, who is disabled, a hit point.")
    hurt(scene, disabled.id, 1, [UNSTOPPABLE])


class StandardActions(Mechanism):
    traits = ("attack-action",)
    phase = Phase.ACTIONS
    needs = Needs(stats=("actions",))

    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        """An attack takes the next free place of the routine, and a full attack all that are left."""
        if (nth := play.options.get("iterative")) is not None:
            if not (named := tuple(strike for strike in strikes if strike.place + 1 == nth)):
                raise Refusal(f"{creature.name} has no attack number {nth}.")
            return named
        combatant = creature.combatant
        if not (made := combatant.spent.get(ATTACKS, 0)):
            return strikes
        move = as_typed(creature.book, play)
        turn_over = 0 < combatant.began <= combatant.ended and not (combatant.waiting or move.any_time)
        if turn_over or not takes_a_place(move):
            return strikes
        left = _left(creature, strikes)
        if play.full:
            return tuple(left) or strikes
        own = [strike for strike in strikes if strike.weapon.name == play.weapon] or strikes
        if free := [strike for strike in left if strike in own]:
            return tuple(free)
        # A stat block may list one bonus for this weapon. It still makes the later attacks, at their penalty.
        last = own[-1]
        if last.held and last.bonus is not None and len(own) <= made < _armed_attacks(creature):
            last = replace(own[0], penalty=iterative_penalty(creature, made), place=made)
        # The others stand by, for a foe that this one does not reach.
        spare = (each for each in own[::-1] if each.weapon.name != last.weapon.name and not play.others)
        return (last, *spare)

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor, move = check.actor, check.move
        in_sequence = actor.combatant.spent.get(ATTACKS) or TWO_WEAPON in check.play.options
        if in_sequence and not check.strike and takes_a_place(move) and "attack" in move.tags:
            place = _next_place(check)
            lost = Term("iterative", place.penalty), Term("two weapons", place.two_weapon)
            check = check.plus(*lost)
        if not scene.encounter.fight or check.number or not (needed := action_cost(check)):
            return check
        if has_room(actor, needed) or any(isinstance(warning, RuledOut) for warning in check.warnings):
            return check
        return check.warned(PastActions(f"that is past {actor.name}'s actions this round."))

    def cost(self, check: Check) -> int:
        return action_cost(check)

    def starts(self, scene: Scene, check: Check) -> bool:
        id, placed = check.actor.id, takes_a_place(check.move)
        if not scene.encounter.fight:
            return True
        # A full attack is paid for strike by strike, as it may stop after the first.
        costs = {"actions": min(action_cost(check), check.move.cost)}
        if placed and check.strike and check.strike.bonus is not None:
            costs[STRUCK_WITH + check.strike.weapon.name] = 1
        if placed and TWO_WEAPON in check.play.options:
            costs[TWO_WEAPON] = 1
        _pay(scene, id, costs, (check.strike or _next_place(check)).place if placed else None)
        return True

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        if check.number and check.strike and takes_a_place(check.move):
            second = scene.combatant(check.actor.id).spent.get(ATTACKS) == 1
            costs = {"actions": FULL_ROUND - STANDARD} if second else {}
            _pay(scene, check.actor.id, costs, check.strike.place)
        return verdict

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if not check.number and check.actor.has("disabled") and action_cost(check) >= STANDARD:
            strain(scene, check.actor)

    def turn_ends(self, scene: Scene, id: int) -> None:
        if made := scene.combatant(id).spent.get(TWO_WEAPON):
            scene.spend(id, TWO_WEAPON, -made)
