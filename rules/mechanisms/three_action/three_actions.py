"""A turn's actions and a round's reaction: what each move costs, and what is begun now to finish later."""

from msgspec.structs import replace

from rules.book.schema.moves import FULL_ROUND, STANDARD
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.routine import TWO_WEAPON
from rules.creatures.weapons import Strike
from rules.mechanisms.core.standard_actions import ATTACKS, own_cost, strain
from rules.mechanisms.hooks import Mechanism, Needs, Phase
from rules.mechanisms.three_action.full_attack import (
    OFF_HAND,
    OWED,
    REACTION,
    UNPAIRED,
    counts_after,
    in_sequence,
    is_attack,
    replaced_strike,
    strikes_left,
)
from rules.names import counted
from rules.resolve.effects.conditions import gain, lasting, lose_named
from rules.resolve.options import as_typed
from rules.scene import Scene
from rules.scene.cautions import PastActions
from rules.scene.check import Check, Verdict
from rules.state.encounter import Effect
from rules.state.memory import MemoryKey
from rules.state.play import Play
from rules.values.terms import Term

# The effect of an action that was begun. Its stage is the actions paid so far.
PREPARING = "preparing"
# On that effect: the play that finishes it.
_UNFINISHED = MemoryKey("unfinished", Play)

# Keys of a combatant's `spent`.
ACTIONS, NOT_BASIC, TURN_OVER = "actions", "not basic", "turn over"
_REPEATED = "repeated attack"


def _spent(creature: Creature, what: str) -> int:
    return creature.combatant.spent.get(what, 0)


def _set(scene: Scene, id: int, what: str, count: int) -> None:
    scene.spend(id, what, count - _spent(scene.creature(id), what))


def _on_turn(creature: Creature) -> bool:
    """Tells whether it is the creature's turn. It reads `spent` too, which `!fix` puts back as it was."""
    combatant = creature.combatant
    return combatant.began > combatant.ended or (combatant.began > 0 and not _spent(creature, TURN_OVER))


def actions_left(creature: Creature, basic: bool = True) -> int:
    if creature.having("no-actions"):
        return 0
    budget = current(creature, ACTIONS) or 0
    left = budget - _spent(creature, ACTIONS)
    if not basic:
        left = min(left, budget - (current(creature, "basic-actions") or 0) - _spent(creature, NOT_BASIC))
    return max(0, left)


def _begun(creature: Creature) -> Effect | None:
    preparing = (effect for effect in creature.given if effect.name == PREPARING)
    return next(filter(_UNFINISHED.read, preparing), None)


def _paid(check: Check) -> int:
    """Returns the actions already paid for this move, if it is the one that was begun."""
    begun, play = _begun(check.actor), check.play
    unfinished = begun and _UNFINISHED.read(begun)
    if not begun or not unfinished or unfinished.full != play.full:
        return 0
    names = [each.power and each.power.name for each in (unfinished, play)]
    return begun.stage if play.full or (unfinished.move, names[0]) == (play.move, names[1]) else 0


def _whole_cost(check: Check) -> int:
    """Returns what the check costs from its start. Some moves cost less where the turn is too short."""
    return FULL_ROUND if check.play.full else own_cost(check)


def _actions_to_pay(check: Check) -> int:
    """Returns the actions that are still to pay for the check."""
    if in_sequence(check.move, check.play) and _spent(check.actor, OWED):
        return 0
    if in_sequence(check.move, check.play) and _spent(check.actor, UNPAIRED):
        return FULL_ROUND - STANDARD
    return max(0, _whole_cost(check) - _paid(check))


def _with_its_place(check: Check) -> Check:
    """Returns an attack or a maneuver with what it loses for coming later in the turn."""
    if check.strike:
        terms = (replace(t, label=_REPEATED) if t.label == "iterative" else t for t in check.roll.modifiers)
        return check.with_terms(terms)
    strike = replaced_strike(check)
    return check.plus(Term("two weapons", strike.two_weapon), Term(_REPEATED, strike.penalty))


def _left_for(check: Check) -> int:
    return actions_left(check.actor, "basic" in check.move.traits)


def _must_wait(check: Check) -> bool:
    return _on_turn(check.actor) and not check.play.force and 0 < _left_for(check) < _actions_to_pay(check)


def _pay(scene: Scene, check: Check, actions: int) -> None:
    scene.spend(check.actor.id, ACTIONS, actions)
    if "basic" not in check.move.traits:
        scene.spend(check.actor.id, NOT_BASIC, actions)


def _begin(scene: Scene, check: Check) -> None:
    actor, now = check.actor, _left_for(check)
    _pay(scene, check, now)
    begun = Effect(PREPARING, stage=_paid(check) + now, table_only=True, memory=_UNFINISHED.entry(check.play))
    gain(scene, actor.id, lasting(scene, begun, 1, actor.id, "end"))
    scene.note(f"{actor.name} begins {'a full attack' if check.play.full else check.move.name}")
    rest = (
        f"Finishing it takes {counted(_actions_to_pay(check) - now, 'action')} next turn · {scene.book.name}"
    )
    scene.note(rest, _secret(actor), f"It is to be finished next turn · {scene.book.name}")
    scene.note("Any other action or reaction before then loses it.")


def _secret(creature: Creature) -> int | None:
    """Returns the creature's id where its count of actions rests on a number that may be hidden."""
    own = ACTIONS in creature.stats or any(ACTIONS in effect.changes for effect in creature.given)
    return creature.id if own else None


class ThreeActions(Mechanism):
    traits = ("basic", "readies")
    phase = Phase.ACTIONS
    needs = Needs(conditions=(PREPARING,), stats=(ACTIONS, ATTACKS), without=("standard-actions",))
    memory_keys = (_UNFINISHED,)

    def summary(self, creature: Creature, hidden: bool) -> str:
        if creature.combatant.initiative is None or creature.having("no-actions"):
            return ""
        reaction = "no reaction" if _spent(creature, REACTION) else "1 reaction"
        if not _on_turn(creature) or (hidden and _secret(creature) is not None):
            return reaction
        return f"{counted(actions_left(creature), 'action')}, {reaction}"

    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        return tuple(strikes_left(creature, as_typed(creature.book, play), play, strikes))

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor = check.actor
        if is_attack(check.move):
            check = _with_its_place(check)
        over = scene.encounter.fight and _actions_to_pay(check) > _left_for(check) and not _must_wait(check)
        if not over or actor.having("no-actions"):
            return check
        warning = (
            "the extra action is only for a basic one."
            if _actions_to_pay(check) <= actions_left(actor)
            else f"that is past {actor.name}'s actions this round."
        )
        return check.warned(PastActions(warning))

    def cost(self, check: Check) -> int:
        return _actions_to_pay(check)

    def starts(self, scene: Scene, check: Check) -> bool:
        actor = check.actor
        if not scene.encounter.fight:
            return True
        if _begun(actor) and (_actions_to_pay(check) or _paid(check) or check.move.once_a_round == REACTION):
            lose_named(scene, actor.id, [PREPARING])
            if not _paid(check):
                scene.note(f"That interrupts what {actor.name} had begun, and it is lost.")
        if _must_wait(check):
            _begin(scene, check)
            return False
        if _actions_to_pay(check):
            _pay(scene, check, _actions_to_pay(check))
        return True

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        if is_attack(check.move) and _on_turn(check.actor) and (check.play.full or not check.number):
            for what, count in counts_after(check).items():
                _set(scene, check.actor.id, what, count)
        return verdict

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        actor = scene.creature(check.actor.id)
        if check.move.cost >= STANDARD and not check.number and check.actor.has("disabled"):
            strain(scene, actor)
        if "readies" in check.move.traits and scene.encounter.fight:
            scene.edit(actor.id, waiting="ready")
        if check.move.cost and _on_turn(actor) and not _spent(actor, OWED):
            scene.note(f"{counted(actions_left(actor), 'action')} left.", _secret(actor))
        elif _spent(actor, OWED) and in_sequence(check.move, check.play) and not check.play.full:
            scene.note("The full attack has more to strike, at no cost.")

    def turn_starts(self, scene: Scene, id: int) -> None:
        creature = scene.creature(id)
        if (begun := _begun(creature)) and (unfinished := _UNFINISHED.read(begun)):
            scene.note(f"{creature.name} can now finish what was begun last turn.")
            scene.offer("Finish", replace(unfinished, actor=id))

    def turn_ends(self, scene: Scene, id: int) -> None:
        for what in (ATTACKS, UNPAIRED, OWED, OFF_HAND, TWO_WEAPON):
            _set(scene, id, what, 0)
        _set(scene, id, TURN_OVER, 1)
