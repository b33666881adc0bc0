"""Hero points: what they add to a play that is judged again, and being left for dead."""

import dataclasses
from typing import Literal

from msgspec.structs import replace

from rules.apply import damage_kind
from rules.check import Check, Options, Play, Side, Verdict
from rules.conditions import lose_named
from rules.creature import Creature
from rules.events import Offered, quoted
from rules.mechanisms import Mechanism
from rules.scene import Scene
from rules.terms import Term

STAT = "hero-points"
LEFT_FOR_DEAD = 2
Use = Literal["roll", "damage", "no-critical"]
_SPARED = ("left-for-dead", "barely-alive")
_PREFIX = "hero point "


def _key(use: Use, strike: int, id: int | None) -> str:
    return f"{_PREFIX}{use} {strike} {id}"


def with_point(play: Play, use: Use, strike: int, id: int, amount: int = 1) -> Play:
    """A point rides in the options, as it is for one strike and may be for either side's die."""
    key = _key(use, strike, id)
    return replace(play, options=play.options | {key: int(play.options.get(key, 0)) + amount})


def spent_on(check: Check) -> Options:
    """For a further check inside the same play."""
    return {key: value for key, value in check.play.options.items() if key.startswith(_PREFIX)}


def killed_by_damage(creature: Creature) -> bool:
    unhurt = Creature(creature.book, replace(creature.combatant, wounds=0))
    return creature.has("dead") and not unhurt.has("dead")


def _added(check: Check, use: Use, id: int | None) -> tuple[Term, ...]:
    amount = int(check.play.options.get(_key(use, check.number, id), 0))
    return (Term("hero point", amount, "circumstance"),) if amount else ()


def _helped(check: Check, side: Side) -> Side:
    return side.plus(*_added(check, "roll", side.owner)) if side.die else side


def _offer(scene: Scene, hero: Creature, label: str, use: str, cost: int) -> None:
    if hero.combatant.owner and hero.number(STAT) >= cost:
        scene.events.append(Offered(label, f"hero {use} as {quoted(hero.name)}", hero.id, "next"))


class HeroPoints(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        if not spent_on(check):
            return check
        play = check.play
        play = replace(play, extra_damage=play.extra_damage + _added(check, "damage", play.actor))
        if _added(check, "no-critical", play.target):
            play = replace(play, overruled=(*play.overruled, "no-critical"))
        roll, against = _helped(check, check.roll), _helped(check, check.against)
        return dataclasses.replace(check, play=play, roll=roll, against=against)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if check.target and damage_kind(check, verdict) == "critical":
            _offer(scene, check.target, "Cancel critical", "cancel", 1)

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        now = scene.creature(before.id)
        if not before.has("dead") and killed_by_damage(now):
            _offer(scene, now, "Left for dead", "left for dead", LEFT_FOR_DEAD)

    def healed(self, scene: Scene, id: int) -> None:
        combatant = scene.combatant(id)
        others = tuple(effect for effect in combatant.effects if effect.name not in _SPARED)
        if not Creature(scene.book, replace(combatant, effects=others)).has("dead"):
            lose_named(scene, id, _SPARED)


MECHANISM = HeroPoints()
