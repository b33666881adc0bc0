"""Aid against one foe: the first helper gives 2, and each other 1."""

from typing import Literal

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.creatures.creature import Creature
from rules.mechanisms.aviona import immediate_actions
from rules.mechanisms.core.aiding import aid_effect, is_aid
from rules.mechanisms.hooks import Mechanism
from rules.resolve.battle_map.field import Field
from rules.resolve.effects.conditions import gain, lasting
from rules.resolve.offers import follow_up
from rules.rule_kinds.hindrances import Bars
from rules.scene import Scene
from rules.scene.check import Check, Side
from rules.values.terms import Term

FIRST, FURTHER = 2, 1


def _worth(helpers: int) -> int:
    return FIRST + FURTHER * (helpers - 1)


def _hindrance(helper: Creature) -> str:
    """Returns the name of a condition that leaves the helper no way to harry a foe, if it has one."""
    for each in helper.rules.of(Bars):
        if "attacks" in each.rule.settings and "opportunity" not in each.rule.allows:
            return each.source
    return ""


def _threatens(field: Field, helper: Creature, foe: int) -> bool:
    other = field.scene.combatant(foe)
    theirs = None if other.unrevealed else field.space(other)
    return not theirs or field.threatens(helper.combatant, field.placed(helper.combatant), theirs)


def give_aid(scene: Scene, helper: Creature, ally: int, foe: int, stat: Literal["attack", "ac"]) -> None:
    """Has the helper spend an immediate action on an ally's attacks or AC against one foe."""
    if len({helper.id, ally, foe}) < 3:
        raise Refusal(f"Aid takes a helper ({helper.name}, unless you add `as NAME`), an ally and a foe.")
    name = f"{'AC aid' if stat == 'ac' else 'Aid'} from {helper.name}"
    aid = replace(aid_effect(name, helper.id), changes={stat: FIRST}, foe=foe)
    gain(scene, ally, aid := lasting(scene, aid, 1, helper.id))
    aided = scene.combatant(ally)
    helpers = sum(is_aid(e) and (e.foe, e.changes) == (foe, aid.changes) for e in aided.effects)
    what = "AC" if stat == "ac" else "on attacks"
    scene.note(f"{aided.name} now has +{_worth(helpers)} {what} against {scene.combatant(foe).name}.")
    follow_up(scene, ally, aid, f"the start of {helper.name}'s next turn")
    if cause := helper.having("no-actions"):
        scene.warn(f"{helper.name} is {cause.lower()}, and cannot act.")
    elif cause := _hindrance(helper):
        scene.warn(f"{helper.name} is {cause.lower()}, which rules out aiding.")
    elif "immediate-actions" in scene.book.mechanisms and (warning := immediate_actions.lacking(helper)):
        scene.warn(warning)
    if helper.combatant.square and not _threatens(Field(scene), helper, foe):
        scene.warn(f"{scene.combatant(foe).name} is out of {helper.name}'s reach.")
    scene.spend(helper.id, immediate_actions.SPENT)


def _pooled(side: Side, whose: Creature | None) -> Side:
    """Returns the side with all its aid as one term."""
    names = {effect.name for effect in whose.given if is_aid(effect)} if whose else set()
    aids = [term for term in side.modifiers if term.label in names]
    if not aids:
        return side
    together = Term("aid", _worth(len(aids)), "circumstance")
    return replace(side, modifiers=(*(term for term in side.modifiers if term not in aids), together))


class AidAnother(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        roll, against = _pooled(check.roll, check.actor), _pooled(check.against, check.target)
        return replace(check, roll=roll, against=against)
