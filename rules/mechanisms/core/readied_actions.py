"""Readying takes a standard action, and what was readied is judged before the play that sets it off."""

from rules.book.schema.moves import FULL_ROUND, STANDARD
from rules.creatures.modifiers import current
from rules.creatures.routine import in_hand
from rules.fight.turns import acting, takes_readied_action
from rules.mechanisms.core.standard_actions import ATTACKS, PLACES, has_room
from rules.mechanisms.hooks import Mechanism, Phase
from rules.resolve.options import as_typed
from rules.scene import Scene
from rules.scene.cautions import PastActions
from rules.scene.check import Check
from rules.state.play import Play

_BRACED = "braced"


def _is_priced_here(scene: Scene) -> bool:
    """Tells whether this mechanism charges for readying. A book with its own `ready` move sets that cost."""
    return "ready" not in scene.book.moves and "standard-actions" in scene.book.mechanisms


class ReadiedActions(Mechanism):
    phase = Phase.ACTIONS

    def precedes(self, scene: Scene, last: Play, answer: Play) -> Play | None:
        book, actor, trigger = scene.book, scene.creature(answer.actor), scene.book.moves[last.move]
        if not takes_readied_action(scene.encounter, actor.combatant, as_typed(book, answer)):
            return None
        in_turn = any(combatant.id == last.actor for combatant in acting(scene.encounter))
        meets = answer.target == last.actor or (answer.target is None and last.target == actor.id)
        if not (in_turn and meets and (trigger.action or trigger.cost)):
            return None
        charged = "charge" in (last.move, *last.options) and _BRACED in book.moves[answer.move].modifiers
        if charged and "brace" in in_hand(actor, answer.weapon).type.traits:
            return answer.with_options(_BRACED)
        return answer

    def prepare(self, scene: Scene, check: Check) -> Check:
        if check.actor.combatant.waiting != "ready" or not (check.play.full or check.move.cost >= FULL_ROUND):
            return check
        if not _is_priced_here(scene):
            return check
        return check.excused(PastActions).warned("a full-round action cannot be readied.")

    def turn_ends(self, scene: Scene, id: int) -> None:
        creature = scene.creature(id)
        if creature.combatant.waiting != "ready" or not _is_priced_here(scene):
            return
        if cause := creature.having("no-actions"):
            scene.warn(f"{creature.name} is {cause.lower()}, and cannot act.")
        elif not has_room(creature, STANDARD):
            scene.warn(
                f"readying is a standard action, and that is past {creature.name}'s actions this round."
            )
        # What was readied is one standard action, and no later attack of the turn.
        spent = {
            key: count for key, count in creature.combatant.spent.items() if key not in (ATTACKS, PLACES)
        }
        scene.edit(id, spent=spent | {"actions": max(0, (current(creature, "actions") or 0) - STANDARD)})
