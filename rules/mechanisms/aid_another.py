"""Aid against one foe: the first helper gives 2, and each other 1."""

import dataclasses

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.apply import follow_up
from rules.check import Check, Side, Verdict
from rules.conditions import gain, lasting
from rules.creature import Creature
from rules.encounter import Effect
from rules.mechanisms import Mechanism
from rules.scene import Scene
from rules.terms import Term

# The key under which a play's options hold the ally's id.
ALLY = "ally id"
FIRST, FURTHER = 2, 1
# The line that marks an effect as aid.
_MARK = "aid"


def _worth(helpers: int) -> int:
    return FIRST + FURTHER * (helpers - 1)


def _pooled(side: Side, whose: Creature | None) -> Side:
    """The side with all its aid as one term."""
    names = {effect.name for effect in whose.given if effect.line == _MARK} if whose else set()
    aids = [term for term in side.modifiers if term.label in names]
    if len(aids) < 2:
        return side
    together = Term(f"aid from {len(aids)}", _worth(len(aids)), "circumstance")
    return replace(side, modifiers=(*(t for t in side.modifiers if t not in aids), together))


class AidAnother(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        if "aids" in check.move.traits and ALLY not in check.play.options:
            raise Refusal("Aid whom, against whom? It looks like `!aid Mira goblin`, with `ac` for defense.")
        roll, against = _pooled(check.roll, check.actor), _pooled(check.against, check.target)
        return dataclasses.replace(check, roll=roll, against=against)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if "aids" not in check.move.traits or not check.target:
            return
        helper, foe, ally = check.actor, check.target, int(check.play.options[ALLY])
        stat, name = ("ac", "AC aid") if "ac" in check.modifiers else ("attack", "aid")
        aid = Effect(
            f"{name} from {helper.name}",
            helper.id,
            changes={stat: FIRST},
            type="circumstance",
            foe=foe.id,
            line=_MARK,
        )
        gain(scene, ally, aid := lasting(scene, aid, 1, helper.id))
        helpers = sum(
            (e.line, e.foe, e.changes) == (_MARK, foe.id, aid.changes) for e in scene.combatant(ally).effects
        )
        what = "AC" if stat == "ac" else "on attacks"
        scene.note(f"{scene.combatant(ally).name} now has +{_worth(helpers)} {what} against {foe.name}.")
        follow_up(scene, ally, aid, f"the start of {helper.name}'s next turn")


MECHANISM = AidAnother()
