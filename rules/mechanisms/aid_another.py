"""Aid against one foe: the first helper gives 2, and each other 1."""

import dataclasses
from typing import Literal

from msgspec.structs import replace

from rules.apply import follow_up
from rules.check import Check, Side
from rules.conditions import gain, lasting
from rules.creature import Creature
from rules.encounter import Effect
from rules.mechanisms import Mechanism, immediate_actions
from rules.scene import Scene
from rules.terms import Term

FIRST, FURTHER = 2, 1
# The line that marks an effect as aid.
_MARK = "aid"


def _worth(helpers: int) -> int:
    return FIRST + FURTHER * (helpers - 1)


def give_aid(scene: Scene, helper: Creature, ally: int, foe: int, stat: Literal["attack", "ac"]) -> None:
    name = f"{'AC aid' if stat == 'ac' else 'Aid'} from {helper.name}"
    aid = Effect(name, helper.id, changes={stat: FIRST}, type="circumstance", foe=foe, line=_MARK)
    gain(scene, ally, aid := lasting(scene, aid, 1, helper.id))
    aided = scene.combatant(ally)
    helpers = sum((e.line, e.foe, e.changes) == (_MARK, foe, aid.changes) for e in aided.effects)
    what = "AC" if stat == "ac" else "on attacks"
    scene.note(f"{aided.name} now has +{_worth(helpers)} {what} against {scene.combatant(foe).name}.")
    follow_up(scene, ally, aid, f"the start of {helper.name}'s next turn")
    if cause := helper.having("no-actions"):
        scene.note(f"Warning: {helper.name} is {cause.lower()}, and cannot act.")
    elif "immediate-actions" in scene.book.mechanisms and (warning := immediate_actions.lacking(helper)):
        scene.note(f"Warning: {warning}")
    scene.spend(helper.id, immediate_actions.SPENT)


def _pooled(side: Side, whose: Creature | None) -> Side:
    """The side with all its aid as one term."""
    names = {effect.name for effect in whose.given if effect.line == _MARK} if whose else set()
    aids = [term for term in side.modifiers if term.label in names]
    if not aids:
        return side
    together = Term("aid", _worth(len(aids)), "circumstance")
    return replace(side, modifiers=(*(term for term in side.modifiers if term not in aids), together))


class AidAnother(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        roll, against = _pooled(check.roll, check.actor), _pooled(check.against, check.target)
        return dataclasses.replace(check, roll=roll, against=against)


MECHANISM = AidAnother()
