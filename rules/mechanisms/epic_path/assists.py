"""An assist is kept until an ally makes the check that it was for, and is then counted."""

from msgspec import Struct

from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import gain, lasting, lose, lose_named
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.state.encounter import Effect
from rules.state.memory import MemoryKey
from rules.values.terms import Term

_ASSIST, _ASSISTING, _HELPED, _FAILED = "assist", "assisting", "assists", "failed-assists"


class _Assist(Struct, frozen=True):
    skill: str
    helps: bool


_KEPT = MemoryKey("assist", _Assist)


def _helpers(scene: Scene, check: Check) -> dict[int, bool]:
    """Returns those who have assisted with this check, each with whether that went well."""
    actor, found = check.actor.combatant, {}
    skills = {check.move.skill, check.move.fallback, *check.reader.stats(check.move.roll, check.actor)}
    for helper in scene.encounter.combatants:
        for effect in helper.effects:
            assist = _KEPT.read(effect)
            meant = effect.foe == actor.id if effect.foe else helper.team == actor.team
            if assist and meant and helper.id != actor.id and assist.skill in skills:
                found[helper.id] = assist.helps
    return found


class Assists(Mechanism):
    needs = Needs(moves=(_ASSIST,), conditions=(_ASSISTING,))
    memory_keys = (_KEPT,)

    def prepare(self, scene: Scene, check: Check) -> Check:
        modifiers = check.move.modifiers
        # A typed count takes the place of the one that was kept.
        if _HELPED not in modifiers or _FAILED not in modifiers or {_HELPED, _FAILED} & {*check.play.options}:
            return check
        terms = [
            Term(
                f"{scene.combatant(id).name}'s assist",
                check.reader.number(modifiers[_HELPED if helps else _FAILED].roll),
                suppressed=f"at most {check.move.assists} may assist" if at >= check.move.assists else "",
            )
            for at, (id, helps) in enumerate(_helpers(scene, check).items())
        ]
        return check.plus(*terms)

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        if check.move.assists:
            for id in _helpers(scene, check):
                lose(scene, id, lambda effect: _KEPT.name in effect.memory)
        return verdict

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if check.play.move == _ASSIST:
            id, memory = check.actor.id, _KEPT.entry(_Assist(check.play.chosen, bool(verdict.success)))
            assisting = Effect(_ASSISTING, foe=check.play.target, table_only=True, memory=memory)
            lose_named(scene, id, [_ASSISTING])
            gain(scene, id, lasting(scene, assisting, 1, id))
