"""Hero points: what they add to a play that is judged again, and being left for dead."""

import dataclasses
from functools import partial
from typing import Literal

from msgspec.structs import replace

from rules.book.schema.moves import MOVE_ACTION
from rules.creatures.creature import Creature, without_effects
from rules.hints import Hint, hinted
from rules.mechanisms.hooks import Mechanism, Needs
from rules.mechanisms.rolled_dice import helped
from rules.resolve.apply import damage_kind
from rules.resolve.effects.conditions import lose_named
from rules.scene import Scene
from rules.scene.cautions import OutOfTurn, PastActions
from rules.scene.check import Check, Verdict
from rules.scene.events import Decision
from rules.state.base import State
from rules.state.memory import MemoryKey
from rules.state.play import Play
from rules.values.terms import Term

STAT = "hero-points"
LEFT_FOR_DEAD = 2
IGNORING = "ignoring-fatigue"
# Keys of `spent`, by use: actions that points have paid for, and that are still to be taken.
BOUGHT = {"move": "hero's move actions", "attack": "hero's attacks"}
_SPARED = ("left-for-dead", "barely-alive")


HeroUse = Literal["roll", "damage", "no-critical"]


class HeroPoint(State, frozen=True):
    """A hero point spent on one strike of a play, by either side."""

    use: HeroUse
    strike: int
    hero: int
    amount: int = 1


# The points that were spent on a play.
_POINTS = MemoryKey("hero-points", tuple[HeroPoint, ...])


@dataclasses.dataclass(frozen=True)
class SpendHeroPoints(Decision):
    """The choice to spend hero points on this use."""

    use: str


def with_point(play: Play, use: HeroUse, strike: int, id: int, amount: int = 1) -> Play:
    """Returns the play with a hero point spent on one of its strikes by the combatant `id`."""
    points = (*(_POINTS.read(play) or ()), HeroPoint(use, strike, id, amount))
    return replace(play, memory=play.memory | _POINTS.entry(points))


def killed_by_damage(creature: Creature) -> bool:
    unhurt = Creature(creature.book, replace(creature.combatant, wounds=0))
    return creature.has("dead") and not unhurt.has("dead")


def _spent(check: Check, use: HeroUse, id: int | None, slot: int) -> int:
    points = _POINTS.read(check.play) or ()
    return sum(p.amount for p in points if (p.use, p.strike, p.hero) == (use, slot, id))


def _added(check: Check, use: HeroUse, id: int | None) -> tuple[Term, ...]:
    amount = _spent(check, use, id, check.slot)
    return (Term("hero point", amount, "circumstance", once=True),) if amount else ()


def _bought(check: Check) -> str:
    """Returns the key of the action that a point has bought for this play, or an empty string."""
    # `_as_bought` sets the cost of `check.move` to 0, so the real cost is read from the reader's move.
    use = "attack" if "extra" in check.modifiers else "move" if check.reader.move.cost == MOVE_ACTION else ""
    return BOUGHT[use] if use and check.actor.combatant.spent.get(BOUGHT[use]) else ""


def _as_bought(scene: Scene, check: Check) -> Check:
    """Makes an action free if a hero point bought it, and warns of an extra attack that none bought."""
    if _bought(check):
        return replace(check, move=replace(check.move, cost=0)).excused(OutOfTurn, PastActions)
    if "extra" in check.modifiers and scene.encounter.fight:
        return check.warned(hinted("no hero point has paid for that.", Hint.BUY_THE_ATTACK))
    return check


def _offer(scene: Scene, hero: Creature, label: str, use: str, cost: int) -> None:
    if hero.combatant.is_a_character and hero.number(STAT) >= cost:
        scene.offer_choice(label, SpendHeroPoints(use), hero.id, "next")


class HeroPoints(Mechanism):
    needs = Needs(conditions=("left-for-dead", IGNORING), stats=(STAT,))
    memory_keys = (_POINTS,)

    def conditions(self, creature: Creature) -> tuple[str, ...]:
        # It is a tally, since an effect would block later fatigue, which must still be there after the fight.
        return (IGNORING,) if IGNORING in creature.combatant.tally else ()

    def prepare(self, scene: Scene, check: Check) -> Check:
        check = _as_bought(scene, check)
        if not _POINTS.read(check.play):
            return check
        play = check.play
        play = replace(play, extra_damage=play.extra_damage + _added(check, "damage", play.actor))
        if _added(check, "no-critical", play.target):
            play = replace(play, overruled=(*play.overruled, "no-critical"))
        added = partial(_spent, check, "roll")
        roll, against = (helped(check, side, "hero point", added) for side in (check.roll, check.against))
        return replace(check, play=play, roll=roll, against=against)

    def starts(self, scene: Scene, check: Check) -> bool:
        if key := _bought(check):
            scene.spend(check.actor.id, key, -1)
        return True

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if check.target and damage_kind(check, verdict) == "critical":
            _offer(scene, check.target, "Cancel critical", "cancel", 1)

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        now = scene.creature(before.id)
        if not before.has("dead") and killed_by_damage(now):
            _offer(scene, now, "Left for dead", "left for dead", LEFT_FOR_DEAD)

    def healed(self, scene: Scene, id: int) -> None:
        if not without_effects(scene.creature(id), *_SPARED).has("dead"):
            lose_named(scene, id, _SPARED)
