"""Giving and ending conditions and buffs."""

from collections.abc import Callable, Container
from typing import Any, Literal

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import Move
from rules.creatures.carried_rules import Carried
from rules.creatures.creature import Creature
from rules.creatures.routine import in_hand
from rules.hints import Hint, hinted
from rules.resolve.effects.durations import escalated, layered, soonest_first
from rules.resolve.effects.temporary_hit_points import temporary_hit_points, with_points, with_source
from rules.rule_kinds.attacks import Directs
from rules.rule_kinds.base import of_kind, settled
from rules.rule_kinds.bonus import Bonus
from rules.scene import Scene
from rules.scene.events import Affected, Gained, Lost, Resisted
from rules.state.encounter import EFFECTS, Effect, Expiry
from rules.state.power import ENDLESS, Invoked


def immune(creature: Creature, name: str) -> bool:
    condition = creature.book.conditions.get(name)
    words = {word.replace("-", " ") for word in (name, *condition.immune)} if condition else set()
    return not words.isdisjoint(creature.words("kinds"))


def lasting(
    scene: Scene, effect: Effect, rounds: int, turn: int | None, edge: Literal["start", "end"] = "start"
) -> Effect:
    """Returns the effect, set to end with that combatant's turn so many rounds on."""
    fight = scene.encounter.fight
    if not rounds or not fight:
        return replace(effect, rounds=rounds)
    whose = scene.encounter.find(turn)
    if whose is None or whose.initiative is None:
        anchor = Expiry(fight.round + rounds, fight.turn) if fight.round else Expiry(rounds + 1)
        return replace(effect, expiry=anchor)
    still_to_come = fight.round > max(whose.began, whose.ended)
    return replace(effect, expiry=Expiry(fight.round + rounds - still_to_come, turn, edge))


def gain(
    scene: Scene, id: int, effect: Effect, lengthens: bool = False, force: bool = False
) -> Effect | None:
    """Gives an effect, and returns what the combatant gained: that, a worse condition, or None."""
    creature = scene.creature(id)
    if not force and immune(creature, effect.name):
        scene.events.append(Resisted(creature, effect))
        return None
    if constant := next((each for each in creature.constants if _is_the_same(each, effect)), None):
        effects = tuple(each for each in creature.combatant.effects if each.name != constant.waits_for)
        scene.edit(id, effects=effects)
        scene.events.append(Gained(creature, constant, ""))
        return constant
    if "drops-weapon" in creature.condition(effect).traits and (strike := in_hand(creature)).held:
        effect = replace(effect, weapon=strike.weapon.name)
    if (rounds := creature.condition(effect).lasts) and not (effect.rounds or effect.expiry):
        effect = lasting(scene, effect, rounds, id, "end")
    if temporary_hit_points(effect) and soaks_up_healing(scene, id):
        creature = scene.creature(id)
        effect = with_points(effect, 0)
    if temporary_hit_points(effect):
        combatant, effect = with_source(creature.combatant, effect)
        creature = Creature(scene.book, combatant, creature.in_fight)
        if not (effect.rules or effect.changes or effect.name in scene.book.conditions):
            scene.note(f"{creature.name} keeps the temporary hit points that it has, which are more.")
            return None
    worse = None if lengthens else escalated(scene, creature, effect)
    effects, given = layered(scene, creature, effect, lengthens)
    if worse:
        beneath = Creature(scene.book, replace(creature.combatant, effects=effects), creature.in_fight)
        effects, given = layered(scene, beneath, worse)
    if given is None:
        stronger = (e for e in creature.given if effect.name in creature.condition(e).replaces)
        scene.events.append(Resisted(creature, effect, next(stronger, worse)))
        return None
    require_room_for(creature.name, len(effects))
    scene.edit(id, effects=effects, temp=creature.combatant.temp)
    scene.events.append(Gained(creature, given, effect.name if worse else ""))
    for mechanism in scene.book.hooked["gained"]:
        mechanism.gained(scene, id, given.name, given.source)
    return given


def require_room_for(name: str, effects: int) -> None:
    if effects > EFFECTS:
        raise Refusal(hinted(f"{name} has {EFFECTS} effects, which is the limit.", Hint.CLEAR_AN_EFFECT))


def lose(scene: Scene, id: int, ending: Callable[[Effect], bool], expired: bool = False) -> list[Effect]:
    """Ends the combatant's effects that pass the test, with any holds that rest on them, and returns them."""
    lost = [*filter(ending, scene.combatant(id).effects)]
    if not lost:
        return []
    before = scene.creature(id)
    scene.edit(id, effects=tuple(effect for effect in before.combatant.effects if effect not in lost))
    scene.events += [Lost(before, effect, expired) for effect in lost]
    after = scene.creature(id)
    if before.having("stops-at-zero") and not after.having("stops-at-zero") and after.hp == 0:
        gain(scene, id, Effect("unconscious"))
        scene.note(f"{after.name} is out cold.")
    fallen = [name for name in ("dead", "dying") if after.has(name) and not before.has(name)]
    if fallen and after.hp != before.hp and not before.has("dead"):
        scene.note(f"{after.name} is {fallen[0]}.")
    if expired and before.has("dead") and not after.has("dead") and all(e.name != "dead" for e in lost):
        # What has killed a creature does not bring it back by running out.
        gain(scene, id, Effect("dead"))
    for effect in lost:
        _let_go(scene, id, effect)
        if temp := temporary_hit_points(effect):
            scene.edit(id, temp=max(0, scene.combatant(id).temp - temp))
        _end_what_rests_on(scene, id, effect)
        if expired and (after_it := before.condition(effect).becomes) and gain(scene, id, Effect(after_it)):
            scene.events.append(Affected(scene.creature(id), Effect(after_it)))
        for mechanism in scene.book.hooked["lost"]:
            mechanism.lost(scene, id, effect)
    return lost


def spend_temporary(scene: Scene, id: int, points: int) -> None:
    """Takes damage off the temporary hit points that end soonest. An effect that gave no more then ends."""
    if not points:
        return
    for effect in soonest_first(scene, filter(temporary_hit_points, scene.combatant(id).effects)):
        own = temporary_hit_points(effect)
        left = alter(scene, id, effect, with_points(effect, max(0, own - points)))
        points = max(0, points - own)
        if not (left.rules or left.changes or left.name in scene.book.conditions):
            lose(scene, id, left.__eq__, expired=bool(left.power and left.power.spell))


def _is_the_same(constant: Effect, given: Effect) -> bool:
    choices = {effect.power.choice if effect.power else "" for effect in (constant, given)}
    return constant.name == given.name and len(choices) == 1 and not given.changes


def suppress(scene: Scene, id: int, ending: Callable[[Effect], bool]) -> list[Effect]:
    """Puts down the constant effects that pass the test until they are given again, and returns them.

    What the sheet's totals hold of one is taken off them meanwhile.
    """
    creature = scene.creature(id)
    found = [effect for effect in creature.constants if effect in creature.given and ending(effect)]
    for effect in found:
        held = (rule for rule in of_kind(effect.rules, Bonus) if rule.in_totals)
        lost = tuple(replace(rule, by=-settled(rule.by), in_totals=False) for rule in held)
        marker = Effect(effect.waits_for, rules=lost, innate=True)
        scene.edit(id, effects=(*scene.combatant(id).effects, marker))
    return found


def soaks_up_healing(scene: Scene, id: int) -> bool:
    """Ends a condition that takes the whole of any healing or temporary hit points, and tells if it did."""
    creature = scene.creature(id)
    if not (cause := creature.having("soaks-healing")):
        return False
    lose(scene, id, lambda effect: "soaks-healing" in creature.condition(effect).traits)
    scene.note(f"That ends {creature.name}'s {cause.lower()}, and gives no hit points.")
    return True


def _end_what_rests_on(scene: Scene, id: int, lost: Effect) -> None:
    """Ends what a lost effect kept going, and gives what it leaves behind."""
    creature = scene.creature(id)
    condition = creature.condition(lost)
    if condition.leaves and not creature.able("tireless"):
        rounds = 2 * creature.combatant.tally.get(kept_up(lost), 1)
        if left := gain(scene, id, lasting(scene, Effect(condition.leaves), rounds, id)):
            scene.events.append(Affected(scene.creature(id), left, rounds))
    if condition.upkeep:
        scene.count(id, kept_up(lost), 0)
    if condition.sustains:
        for other in scene.encounter.combatants:
            lose(scene, other.id, lambda e: e.source == id and e.name in condition.sustains, expired=True)
    if lost.power and of_kind(lost.rules, Directs):
        for other in scene.encounter.combatants:
            lose(scene, other.id, lambda effect: _is_the_grip_of(lost, effect), expired=True)


def _is_the_grip_of(spell: Effect, effect: Effect) -> bool:
    """Tells whether the effect is a grapple by the spell that its caster directs."""
    if effect.name != "grappled" or not (effect.power and spell.power):
        return False
    return (effect.power.spell, effect.power.user) == (spell.power.spell, spell.power.user)


def kept_up(effect: Effect) -> str:
    """Returns the key, in its bearer's tally, of the rounds for which a condition has been kept up."""
    return f"kept up {effect.name}"


def end_power(scene: Scene, id: int, power: Invoked | None) -> None:
    """Ends all that one use of a power has left on a combatant. Its zone stays."""
    lose(
        scene, id, lambda effect: bool(power) and effect.power == power and not (effect.zone or effect.within)
    )


def lose_named(scene: Scene, id: int, names: Container[str]) -> list[Effect]:
    return lose(scene, id, lambda effect: effect.name in names)


def _let_go(scene: Scene, id: int, lost: Effect) -> None:
    """Ends the other side of a hold, as neither outlives the other."""
    if lost.source is None or scene.encounter.find(lost.source) is None:
        return
    bearer, other = scene.creature(id), scene.creature(lost.source)
    held_in = bearer.condition(lost).holds
    still = {effect.name for effect in bearer.combatant.effects if effect.source == other.id}

    def loose(effect: Effect) -> bool:
        holds = set(other.condition(effect).holds)
        return effect.source == id and (effect.name in held_in or (lost.name in holds and not holds & still))

    lose(scene, other.id, loose)


def holder(creature: Creature, move: Move) -> int | None:
    """Returns whoever is at the other end of the hold that this move would end."""
    changed = (row for m in move.modifiers.values() if m.changes for row in m.changes.outcomes or ())
    ended = {name for row in (*move.outcomes, *changed) for name in row.ends("actor")}
    return next((e.source for e in creature.combatant.effects if e.name in ended and e.source), None)


def alter(scene: Scene, id: int, old: Effect, new: Effect) -> Effect:
    """Puts an effect in the place of one that the combatant has, and returns it."""
    effects = list(scene.combatant(id).effects)
    if old in effects:
        effects[effects.index(old)] = new
        scene.edit(id, effects=tuple(effects))
    return new


def wear_down(scene: Scene, id: int, carried: Carried[Any], by: int) -> None:
    """Takes so much off what an effect's rule has left, and ends the effect with the last of it."""
    rule, effect = carried.rule, carried.effect
    if effect is None:
        return
    left: int = getattr(rule, rule.wears) - by
    if left <= 0:
        lose(scene, id, effect.__eq__, expired=True)
        return
    rules = tuple(replace(each, **{rule.wears: left}) if each == rule else each for each in effect.rules)
    alter(scene, id, effect, replace(effect, rules=rules))
    if left < ENDLESS // 2:
        scene.note(f"{effect.name.capitalize()}: {left} left.", id)
