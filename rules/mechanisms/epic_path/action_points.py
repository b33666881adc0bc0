"""An action point for each fight: it buys a second maneuver, ends fright, or rolls a d20 again."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism, Needs
from rules.mechanisms.rolled_dice import RolledDie, helped
from rules.scene import Scene
from rules.scene.check import Check, Forbidden
from rules.state.memory import MemoryKey
from rules.state.play import Play

# The option that spends one, and the move that does.
ACTION_POINT, OVERCOME_FEAR = "action-point", "overcome-fear"
_STAT, _BONUS = "action-points", "1d6+1"
# In the tally, which starts afresh with each fight.
_SPENT = "action points spent"
# What rerolls have added to a play: whose die, its slot, and how much.
_ADDED = MemoryKey("action-points", tuple[tuple[int, int, int], ...])


def action_points_left(creature: Creature) -> int:
    return max(0, creature.number(_STAT) - creature.combatant.tally.get(_SPENT, 0))


def require_action_point(creature: Creature) -> None:
    if not action_points_left(creature):
        raise Forbidden(f"{creature.name} has no action point left.")


def spend_action_point(scene: Scene, id: int) -> None:
    if not scene.encounter.fight:
        scene.note("An action point comes once in each fight. With none begun, no count is kept.")
        return
    scene.count(id, _SPENT, scene.combatant(id).tally.get(_SPENT, 0) + 1)
    scene.note(f"Action points left: {action_points_left(scene.creature(id))}.", id)


def reroll_bonus(scene: Scene, id: int) -> int:
    """Rolls and shows what is added to the new d20."""
    rolled = scene.roll(_BONUS, ACTION_POINT)
    scene.note(f"Action point: {rolled.text} = {rolled.total}", id)
    return rolled.total


def with_reroll_bonus(die: RolledDie, id: int, amount: int) -> Play:
    play = die.record.play
    return replace(
        play, memory=play.memory | _ADDED.entry((*(_ADDED.read(play) or ()), (id, die.slot, amount)))
    )


def _costs_a_point(check: Check) -> bool:
    """A maneuver that goes on to a further foe has been paid for."""
    return ACTION_POINT in check.modifiers and "onward" not in check.modifiers and not check.play.slot


class ActionPoints(Mechanism):
    needs = Needs(moves=(OVERCOME_FEAR,), stats=(_STAT,))
    memory_keys = (_ADDED,)

    def summary(self, creature: Creature, hidden: bool) -> str:
        return "action point spent" if _SPENT in creature.combatant.tally and not hidden else ""

    def prepare(self, scene: Scene, check: Check) -> Check:
        if _costs_a_point(check) and not check.play.force:
            require_action_point(check.actor)
        if not (points := _ADDED.read(check.play)):
            return check

        def added(id: int | None, slot: int) -> int:
            return sum(amount for *die, amount in points if die == [id, slot])

        roll, against = (helped(check, side, "action point", added) for side in (check.roll, check.against))
        return replace(check, roll=roll, against=against)

    def starts(self, scene: Scene, check: Check) -> bool:
        if _costs_a_point(check):
            spend_action_point(scene, check.actor.id)
        return True

    def turn_starts(self, scene: Scene, id: int) -> None:
        creature = scene.creature(id)
        if creature.has(*scene.book.moves[OVERCOME_FEAR].ends("actor")) and action_points_left(creature):
            scene.offer("Spend action point", Play(OVERCOME_FEAR, id))
