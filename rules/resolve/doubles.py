"""An attack on a creature that has doubles."""

from msgspec.structs import replace

from rules.creatures.sight import is_unseen, senses
from rules.resolve.effects.conditions import wear_down
from rules.resolve.options import feet_of
from rules.rule_kinds.defenses import Doubles
from rules.scene import Scene
from rules.scene.check import Check, Verdict, decided

# A miss by no more than this still breaks a double.
_NEAR_MISS = 5


def decoys(check: Check) -> int:
    """Returns how many of its target's doubles can fool this check."""
    actor, target = check.actor, check.target
    if not (target and (doubles := target.rules.of(Doubles)) and check.roll.die and check.move.is_attack):
        return 0
    feet = feet_of(check.play)
    looks = not actor.has("blinded") and not senses(actor, "sees-truly", feet)
    fooled = looks and not is_unseen(target, actor, feet)
    return target.worth(doubles[0].rule.count, doubles[0].owned) if fooled else 0


def among_doubles(scene: Scene, check: Check, verdict: Verdict) -> Verdict:
    """Returns the verdict once a die has said what a hit finds. A near miss breaks a double too."""
    if not check.target or (margin := verdict.margin) is None:
        return verdict
    if verdict.success:
        face = scene.face("double", check.decoys + 1)
        remark = f"d{check.decoys + 1} ({face}) finds {'the real one' if face == 1 else 'a double'}"
        if face == 1:
            return replace(verdict, remark=remark)
        verdict = decided(check, verdict, -1, remark)
    elif -_NEAR_MISS <= margin < 0:
        verdict = replace(verdict, remark="near enough to break a double")
    else:
        return verdict
    for carried in scene.creature(check.target.id).rules.of(Doubles)[:1]:
        wear_down(scene, check.target.id, carried, 1)
    return verdict
