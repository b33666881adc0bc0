"""The last step of a play: an outcome changes the encounter."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.book.schema.actions import Blow, Outcome
from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_hidden
from rules.creatures.modifiers import Occasion, counts
from rules.hints import Hint, hinted
from rules.resolve.effects.breakage import damage_item, struck_item
from rules.resolve.effects.conditions import gain, lose, suppress
from rules.resolve.effects.health import SaveResult, after_a_save, hurt, is_sheltered
from rules.resolve.offers import (
    afflict,
    give_as_a_move,
    offer_move,
)
from rules.resolve.tries import count_the_try
from rules.resolve.use import use_of_move
from rules.resolve.weapon_damage import WeaponDamage, blows
from rules.rule_kinds import traits_in
from rules.rule_kinds.bonus import Bonus
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.events import Hurt, Lost
from rules.state.encounter import Effect
from rules.values.sums import Sum

_OF_AN_ATTACK = frozenset({"attack", "damage", "roll"})


def damage_kind(check: Check, verdict: Verdict) -> Blow:
    if verdict.critical and not check.play.power:
        return "critical"
    if verdict.outcome and verdict.outcome.damage:
        plain = "no-critical" in check.overruled and verdict.outcome.damage in ("critical", "maximum")
        return "weapon" if plain else verdict.outcome.damage
    return check.move.damage if verdict.success else "none"


def adds_hidden_target(scene: Scene, check: Check, *sums: Sum) -> bool:
    """Tells whether these sums add a stat of the check's target that is hidden from the players."""
    target = check.target
    if target is None or not is_hidden(scene.encounter, target.combatant):
        return False
    return target.id in check.reader.sheets_read(*sums)


class Applied(NamedTuple):
    # The damage that the target took.
    dealt: int = 0
    # DR took all of the weapon's blow.
    stopped: bool = False


def apply(scene: Scene, check: Check, verdict: Verdict, outcome: Outcome) -> Applied:
    """Applies an outcome to the encounter: its first steps, the weapon's blow, and then its other steps."""
    actor, target = check.actor, check.target
    _use_up(scene, check)
    use = use_of_move(scene, check, verdict) if outcome.steps else None
    for step in outcome.steps:
        if step.order == "first":
            step.apply(use)
    _give_what_was_typed(scene, check, verdict)
    said, dealt, stopped = len(scene.events), 0, False
    if target and not ("siege" in outcome.facts and target.is_object):
        exploding = replace(check, explosions=verdict.explosions) if verdict.explosions else check
        dealt = _strike(scene, exploding, target, damage_kind(check, verdict))
    for event in scene.events[said:]:
        if isinstance(event, Hurt) and event.kind in ("", "nonlethal"):
            stopped = bool(event.dealt and not event.taken)
            break
    for step in outcome.steps:
        if step.order != "first":
            step.apply(use)
    if check.move.counted:
        count_the_try(scene, check, verdict)
    if verdict.success and target and check.strike and check.strike.type.gives in scene.book.conditions:
        gain(scene, target.id, Effect(check.strike.type.gives, actor.id))
        scene.note(f"{target.name} is caught: {scene.book.label(check.strike.type.gives).lower()}.")
    for modifier in check.modifiers.values():
        for offer in modifier.offers:
            offer_move(scene, actor, target, offer)
    dealt += use.sums.fixed.get("dealt", 0) if use else 0
    return Applied(dealt, stopped)


def _give_what_was_typed(scene: Scene, check: Check, verdict: Verdict) -> None:
    """Gives an option's condition, and the damage or the condition that a plain save was rolled against."""
    play, id = check.play, check.actor.id
    if check.target and verdict.success:
        for modifier in check.modifiers.values():
            if modifier.gives:
                give_as_a_move(scene, check, check.target, Effect(modifier.gives, id), 1)
    if play.or_else and not verdict.success:
        afflict(scene, id, Effect(play.or_else[0]), play.or_else[1])
    if harm := play.harm:
        save = SaveResult(play.chosen, bool(verdict.success), harm.on_a_pass == "half", is_sheltered(check))
        hurt(scene, id, after_a_save(scene, id, harm.amount, save), harm.types, harm.nonlethal)


def _is_for_an_attack(check: Check, effect: Effect) -> bool:
    """Tells whether an attack spends it. A bonus on a save or a check is kept for that."""
    others = (isinstance(rule, Bonus) and _OF_AN_ATTACK.isdisjoint(rule.to) for rule in effect.rules)
    return not (effect.rules and all(others)) or any(
        term.label == effect.name for term in check.roll.modifiers
    )


def _use_up(scene: Scene, check: Check) -> None:
    """Ends what was good for one roll, such as a feint."""
    for who, foe in ((check.actor, check.target), (check.target, check.actor)):
        if who and who.given and check.move.is_attack:
            occasion = Occasion(check.settings, foe)
            used = [e for e in who.given if (e.once or who.condition(e).once) and counts(who, e, occasion)]
            used = [e for e in used if _is_for_an_attack(check, e)]
            # A buff is for its bearer's own roll; a condition counts for the foe's.
            lose(scene, who.id, [e for e in used if e.once == (who is check.actor)].__contains__)


def end_what_it_breaks(scene: Scene, check: Check, verdict: Verdict) -> None:
    """Ends the actor's effects that last only until it attacks, or until it hits."""
    actor, target = check.actor, check.target
    if not (target and (actor.able("ends-on-attack") or actor.able("ends-on-hit"))):
        return
    if check.move.is_attack:
        effects = scene.combatant(actor.id).effects
        ending = [e for e in effects if "ends-on-attack" in traits_in(e.rules) | actor.condition(e).traits]
        lose(scene, actor.id, ending.__contains__, expired=True)
        for effect in suppress(scene, actor.id, lambda e: "ends-on-attack" in traits_in(e.rules)):
            scene.events.append(Lost(actor, effect, True))
    if verdict.success and check.strike:
        lose(scene, actor.id, lambda e: "ends-on-hit" in traits_in(e.rules) and e.foe in (None, target.id))


def _strike(scene: Scene, check: Check, target: Creature, kind: Blow) -> int:
    actor = check.actor
    if kind == "none":
        return 0
    if not (planned := blows(check, kind)):
        unarmed = actor.stats.keys().isdisjoint(("weapon", "attack", "ranged"))
        deals = kind != "dice" and "no-damage" not in check.play.options
        if unarmed and deals and not (check.strike and check.strike.type.name):
            scene.note(hinted("No weapon on the sheet, so no damage.", Hint.GIVE_A_WEAPON))
        return 0
    if planned[1:] and adds_hidden_target(scene, check, *(m.more_damage for m in check.modifiers.values())):
        scene.note("How often it deals its damage rests on a hidden number, and is left to the GM.")
        planned = planned[:1]
    return sum(_blow(scene, check, target, kind, each, " again" * at) for at, each in enumerate(planned))


def _blow(scene: Scene, check: Check, target: Creature, kind: Blow, planned: WeaponDamage, which: str) -> int:
    actor = check.actor
    rolled = scene.roll(planned.expression, f"damage{which}")
    amount, nonlethal = planned.dealt(rolled.total, actor.number("least-damage"))
    arithmetic = f"{rolled.text}{(', half as much again' if planned.harder else '')}"
    added = [each for m in check.modifiers.values() for each in (m.damage, m.more_dice)]
    telling = bool(added) and adds_hidden_target(scene, check, *added)
    if kind == "item" and not target.is_object:
        if telling:
            scene.note(f"The item takes {amount} damage.", target.id, "The item is struck.")
            return 0
        return _strike_an_item(scene, check, target, amount, arithmetic, planned.types)
    if planned.harder:
        scene.spend(target.id, "hit")
    if "kills" in check.move.traits:
        lose(scene, target.id, lambda effect: "stops-at-zero" in target.condition(effect).traits)
    energies = [(scene.roll(dice, f"{type}{which}"), frozenset((type,))) for dice, type in planned.energy]
    lethal = [(0 if nonlethal else amount, planned.types), *((each.total, types) for each, types in energies)]
    halved = any(mechanism.halves(scene, check, lethal) for mechanism in scene.book.hooked["halves"])
    by, said = (2, ", halved") if halved else (1, "")
    dealt = hurt(
        scene, target.id, amount // by, planned.types, nonlethal, arithmetic + said, actor.id, telling=telling
    )
    for rolled, types in energies:
        dealt += hurt(scene, target.id, rolled.total // by, types, False, rolled.text + said, actor.id)
    return dealt


def _strike_an_item(
    scene: Scene, check: Check, wielder: Creature, amount: int, arithmetic: str, types: frozenset[str]
) -> int:
    """Tells what a blow does to an item whose figures are options, and returns what its wielder takes."""
    options, actor = check.play.options, check.actor
    spills = any(modifier.spills for modifier in check.modifiers.values())
    if piece := struck_item(check, wielder):
        scene.note(f"It deals {amount} damage ({arithmetic}).", actor.id, f"It deals {amount} damage.")
        over = damage_item(scene, wielder, piece, amount, "adamantine" in types)
        return hurt(scene, wielder.id, over, types, cause="the rest of the blow") if over and spills else 0
    less = "" if "hardness" in options else ", less its hardness"
    scene.note(
        f"The item takes {amount} damage ({arithmetic}){less}.", actor.id, f"The item takes {amount} damage."
    )
    if not isinstance(hp := options.get("hp"), int):
        return 0
    left = hp - max(0, amount - int(options.get("hardness", 0)))
    state = "destroyed" if left < 0 else "broken" if left * 2 <= hp else "whole"
    scene.note(f"It is {state}{'' if left < 0 else f', with {left} of {hp} hit points'}.")
    return hurt(scene, wielder.id, -left, types, cause="the rest of the blow") if left < 0 and spills else 0
