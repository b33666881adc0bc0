"""What a play is expected to do, wherever its two sides stand and however hurt they are.

Chances and damage are the exact odds. Anything else is found by making the play on a copy of the table, and
seeing how much more or less damage each side then deals and takes. So a house rule needs no word here.
"""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from msgspec.json import encode
from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.ability_options import FREE
from rules.book.schema.moves import STANDARD
from rules.budget import running_low
from rules.creatures.creature import Creature
from rules.creatures.routine import OPPORTUNITY
from rules.creatures.stat_reader import AVERAGE_SCORE
from rules.resolve.casting import AGAIN
from rules.resolve.forecast import (
    damage_in_a_round,
    does_more_than_damage,
    forecast,
    if_it_works,
    rough_chance,
    scratch,
)
from rules.resolve.weighing import weigh
from rules.rule_kinds.hindrances import Bars
from rules.scene import Scene
from rules.scene.cautions import OutOfTurn
from rules.scene.check import Check
from rules.scene.events import Event, Offered
from rules.state.belongings import belongings_in, with_belongings
from rules.state.encounter import Combatant, Effect
from rules.state.play import Play
from rules.state.sheet import Stats

T = TypeVar("T")

FLEES, YIELDS = "auto-flees", "auto-yields"
# In rounds: the rest of the fight.
_FOR_GOOD = 1000
_FRAGILE = {"ends-on-attack", "ends-when-attacked"}


class Change(NamedTuple):
    """What a play does to one creature, if it works."""

    # Hit points gained or lost.
    hp: float = 0
    # The share by which it strikes harder, and is harder to hurt, from -1 to 1, and for how many rounds.
    offense: float = 0
    defense: float = 0
    rounds: float = 0

    @property
    def is_harm(self) -> bool:
        return self.hp < 0 or self.offense + self.defense < 0

    def plus(self, other: "Change", chance: float) -> "Change":
        sums = (own + chance * more for own, more in zip(self, other, strict=True))
        return Change(*sums)._replace(rounds=self.rounds or other.rounds)


class Appraisal(NamedTuple):
    chance: float
    target: Change
    actor: Change
    # The danger and the hit points of the creatures that it brings.
    brings: tuple[float, float]
    # Its cost at the start of a turn, and the `rough_chance` of its own first roll.
    cost: int
    first_roll: float
    melee: bool


def is_down(creature: Creature) -> bool:
    return creature.has("dead", "unconscious", "petrified")


def under(creature: Creature, table: str) -> Effect | None:
    """Returns an effect on the creature that the table lists, by its name or by its power's descriptors."""
    listed = creature.book.tables[table].steps if table in creature.book.tables else {}
    for effect in creature.effects:
        if effect.name in listed or (effect.power and not listed.keys().isdisjoint(_words(creature, effect))):
            return effect
    return None


def _words(creature: Creature, effect: Effect) -> tuple[str, ...]:
    spell = creature.book.spells.get(effect.power.spell) if effect.power and effect.power.spell else None
    ability = creature.book.abilities.get(effect.power.ability) if effect.power else None
    does = spell.does if spell else ability.does if ability else None
    return does.descriptors if does else ()


def offers(events: Iterable[Event]) -> list[tuple[Offered, Play]]:
    return [(event, event.play) for event in events if isinstance(event, Offered) and event.play]


def is_a_follow_up(offer: Offered, made: Play) -> bool:
    """Tells whether the offer lets whoever made a play do more to someone, at no cost to that play."""
    if not offer.play or offer.instead or OPPORTUNITY in offer.play.options:
        return False
    return offer.by == made.actor and offer.play.target is not None


class Appraiser:
    """Appraises plays under one book, and keeps each answer while what it rests on stays the same."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}
        self._sheets: dict[bytes, int] = {}
        # Each holds its sheet, so that no other can take that id.
        self._numbers: dict[int, tuple[object, int]] = {}

    def kept(self, key: Hashable, work: Callable[[], T]) -> T:
        """Returns what `work` gave the first time that it was asked for under this key."""
        if key not in self._kept:
            self._kept[key] = work()
        found: T = self._kept[key]
        return found

    def _sheet(self, who: Combatant) -> int:
        if id(who.stats) not in self._numbers:
            number = self._sheets.setdefault(encode(_uncounted(who.stats)), len(self._sheets))
            self._numbers[id(who.stats)] = who.stats, number
        return self._numbers[id(who.stats)][1]

    def state(self, who: Combatant, other: int | None = None) -> Hashable:
        """Returns all of a combatant that an appraisal rests on. Alike creatures have the same.

        A hold, a smite and the like are between it and one `other`, and not any that is alike.
        """
        effects = [
            (e.name, e.stage, e.weapon, *e.changes.items(), e.source == other, e.foe and e.foe == other)
            for e in who.effects
            if e.name != "stable"
        ]
        lost = (*who.damaged.items(), *who.drained.items())
        return self._sheet(who), lost, who.stances, not who.began, *effects

    def danger(self, scene: Scene, id: int) -> float:
        """Returns about how much damage a creature deals in a round."""
        key = "danger", self.state(scene.combatant(id))
        return self.kept(key, lambda: self._offense(afresh(scene), id, _rival(scene, id)))

    def appraise(self, scene: Scene, play: Play, thrifty: bool = False) -> Appraisal | None:
        """Returns what the play does to its one target, or None if it cannot be made on that one.

        If `thrifty`, it works out nothing new once the command needs the rest of its budget for playing.
        """
        actor, target = scene.combatant(play.actor), scene.encounter.find(play.target)
        states = self.state(actor, play.target), target and self.state(target, actor.id)
        key = _what(play, actor, target), states
        if thrifty and key not in self._kept and running_low(1.5):
            return None
        return self.kept(key, lambda: self._appraised(afresh(scene), play))

    def glance(self, scene: Scene, play: Play) -> Appraisal | None:
        """Returns the appraisal as if nobody were under any effect, which holds for a whole fight.

        It is the true one for an attack, and for a play that needs an effect or only ends one.
        """
        actor, target = scene.combatant(play.actor), scene.encounter.find(play.target)
        key = _what(play, actor, target), self._sheet(actor), target and self._sheet(target)
        if play.move != "attack" and (key in self._kept or not running_low(1.5)):
            found = self.kept(key, lambda: self._appraised(afresh(scene, bare=True), play))
            if found and any((*found.target, *found.actor, *found.brings)):
                return found
            if not found and play.power and play.power.spell and AGAIN not in play.options:
                return None
        return self.appraise(scene, play, thrifty=True)

    def _appraised(self, scene: Scene, play: Play) -> Appraisal | None:
        found = weigh(scene, play)
        if not (check := found.check) or check.futile:
            return None
        if not all(isinstance(warning, OutOfTurn) for warning in check.warnings):
            return None
        with suppress(Refusal):
            chance, damage = forecast(scene, check, play)
            if not chance:
                return None
            target, actor, brings = Change(), Change(), (0.0, 0.0)
            if not damage or does_more_than_damage(scene, check):
                target, actor, brings = self._tried(scene, check)
            if damage and (play.power or check.strike or damage / chance > -target.hp):
                target = target._replace(hp=-damage / chance)
            melee = check.move.reach == "melee"
            return Appraisal(chance, target, actor, brings, found.cost, rough_chance(check), melee)
        return None

    def _tried(self, scene: Scene, check: Check) -> tuple[Change, Change, tuple[float, float]]:
        """Makes the play on a copy, with every roll going its way, and returns what has changed."""
        before, after = if_it_works(scene, check)
        play = check.play
        come = [c.id for c in after.encounter.combatants if not before.encounter.find(c.id)]
        brings = sum(self.danger(after, id) for id in come), sum(after.creature(id).hp or 0 for id in come)
        if play.target is None or play.target == play.actor:
            return self._change(before, after, play.actor, play.actor), Change(), brings
        target = self._change(before, after, play.target, play.actor)
        actor = self._change(before, after, play.actor, play.target)
        # A hit may allow a grab or a trip.
        follow_ups = (each for offer, each in offers(after.events) if is_a_follow_up(offer, play))
        then = next(follow_ups, None) if check.strike and FREE not in play.options else None
        if then and FREE in then.options and (more := self.appraise(after, then)):
            target, actor = target.plus(more.target, more.chance), actor.plus(more.actor, more.chance)
        return target, actor, brings

    def _change(self, before: Scene, after: Scene, id: int, other: int) -> Change:
        was, now = before.combatant(id), after.combatant(id)
        hp = was.wounds + was.nonlethal - was.temp - (now.wounds + now.nonlethal - now.temp)
        if self.state(was) == self.state(now):
            return Change(hp)
        rival = other if before.combatant(other).team != was.team else _rival(before, id)
        before = afresh(before)
        affected = before.copy()
        affected.edit(id, effects=now.effects, damaged=now.damaged, drained=now.drained, stats=now.stats)
        creature = affected.creature(id)
        if is_down(creature) and not is_down(before.creature(id)):
            offense = defense = -1.0
        else:
            offense = _growth(self._offense(before, id, rival), self._offense(affected, id, rival))
            defense = -_growth(self._blows(before, rival, id), self._blows(affected, rival, id))
        sapped = _sapped(before.creature(id), now)
        rounds = _lasting(after, was, creature)
        if rounds < _FOR_GOOD:
            return Change(hp, offense, defense, rounds)
        return Change(hp, max(-1, offense - sapped), max(-1, defense - sapped), rounds)

    def _offense(self, scene: Scene, id: int, rival: int) -> float:
        creature = scene.creature(id)
        if creature.having("no-actions") or under(creature, FLEES) or under(creature, YIELDS):
            return 0
        # Its level stands in for what it does without a weapon.
        barred = any("casting" in rule.settings for rule in creature.rules.all(Bars))
        casts = not barred and ("spells" in creature.stats or "slots" in creature.stats)
        level = max(1, creature.number("level"), creature.number("hd"))
        return self._blows(scene, id, rival) + level * (2 if casts else 0.25)

    def _blows(self, scene: Scene, id: int, victim: int) -> float:
        key = self.state(scene.combatant(id), victim), self.state(scene.combatant(victim), id)
        return self.kept(key, lambda: damage_in_a_round(scene, id, victim))


def _uncounted(stats: Stats) -> Stats:
    """Returns a sheet with one of each thing that it carries, as an arrow more or less changes no odds."""
    held = belongings_in(stats)
    return (
        with_belongings(stats, held._replace(counts=dict.fromkeys(held.counts, 1))) if held.counts else stats
    )


def _what(play: Play, actor: Combatant, target: Combatant | None) -> Hashable:
    power = play.power and (play.power.name, play.power.choice, play.power.text)
    aim = target and (target.team == actor.team, target is actor)
    return play.move, play.weapon, play.full, power, aim, *play.options.items()


def afresh(scene: Scene, bare: bool = False) -> Scene:
    """Returns the table with no map, and with all unhurt and at the start of a turn. `bare` ends effects."""
    fresh, everyone = scratch(scene), scene.encounter.combatants
    if bare:
        everyone = tuple(replace(c, effects=(), damaged={}, drained={}, began=c.began or 1) for c in everyone)
    rested = (replace(c, square=None, spent={}, wounds=0, nonlethal=0) for c in everyone)
    fresh.change(grid=None, combatants=tuple(rested))
    return fresh


def _rival(scene: Scene, id: int) -> int:
    """Returns a foe to measure a creature against, or else the creature itself."""
    team = scene.combatant(id).team
    foes = (each for each in scene.creatures() if each.combatant.team != team and not each.is_object)
    return next((foe.id for foe in foes if not foe.has("helpless")), id)


def _growth(before: float, after: float) -> float:
    return (after - before) / max(before, after) if before or after else 0


def _lasting(scene: Scene, was: Combatant, now: Creature) -> float:
    """Returns the rounds for which the longest of a creature's new effects will last."""

    def rounds(effect: Effect) -> float:
        condition, fight = now.condition(effect), scene.encounter.fight
        remedy = now.book.moves.get(condition.remedy)
        if remedy and remedy.cost < STANDARD:
            return 0.5
        if remedy or condition.holds or effect.once or now.rules.traits.keys() & _FRAGILE:
            return 1
        if effect.expiry and fight:
            return max(1, effect.expiry.round - fight.round)
        return effect.rounds or (_FOR_GOOD if effect.power or is_down(now) else 1)

    return max((rounds(each) for each in now.combatant.effects if each not in was.effects), default=_FOR_GOOD)


def _sapped(was: Creature, now: Combatant) -> float:
    """Returns the greatest share of an ability score that a creature has lost."""
    own = was.combatant
    return max(
        (
            (
                now.damaged.get(key, 0)
                + now.drained.get(key, 0)
                - own.damaged.get(key, 0)
                - own.drained.get(key, 0)
            )
            / max(1, was.score(key) or AVERAGE_SCORE)
            for key in (*now.damaged, *now.drained)
        ),
        default=0,
    )
