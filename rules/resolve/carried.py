"""What the rules that both sides carry do to a check."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.creatures.abilities import Owned
from rules.creatures.carried_rules import Carried
from rules.creatures.creature import Creature
from rules.creatures.modifiers import Occasion, bonus_worth, changed_abilities, counts, off_guard
from rules.creatures.routine import in_hand, maneuver_strike
from rules.creatures.stacking import stacked
from rules.creatures.suiting import suits
from rules.creatures.weapon_qualities import strike_rules
from rules.creatures.weapons import Strike, weapon_type
from rules.names import slug, squash
from rules.rule_kinds.at_least import AtLeast
from rules.rule_kinds.attacks import Swap
from rules.rule_kinds.base import Roll, RollRule
from rules.rule_kinds.bonus import CONFIRM, DEFENSE, HIT_DAMAGE, ROLL, Bonus
from rules.scene.check import Check, Side
from rules.values.terms import Term, total

_PAST_THE_DIE = 21
_ENHANCEMENT, _OWN = "enhancement", "already in the weapon"


def with_carried_rules(check: Check) -> Check:
    """Returns the check with what the rules of both sides make of it."""
    # Where a maneuver is its target's save, its maker's bonuses go on the DC.
    saved = check.roller is not check.actor and "maneuver" in check.move.traits
    maker = check.actor if saved else check.roller
    defender = check.target if maker is check.actor else None
    if not (maker.rules.on_checks or _of_the_weapon(check, maker) or (defender and defender.rules.on_checks)):
        return check
    making, defending = (check.against, check.roll) if saved else (check.roll, check.against)
    made = _adjusted(check, maker, making)
    defense = _adjusted(check, defender, defending).terms.get(DEFENSE, []) if defender else []
    if defender and defense and off_guard(defender, check.actor, check.settings):
        defense = [term for term in defense if term.type != "dodge"]
    swaps = (Term(source, _swapped(check, maker, source, usual, to)) for source, usual, to in made.swaps)
    terms = [*[term for term in swaps if term.value][-1:], *made.terms.get(ROLL, ())]
    if terms:
        making = replace(making, modifiers=stacked(maker.book, (*making.modifiers, *terms)))
    if made.floor:
        making = replace(making, floor=made.floor - total(making.modifiers))
    defending = defending.plus(*defense)
    roll, against = (defending, making) if saved else (making, defending)
    literal = check.play.vs is not None and not check.lacking
    # The terms of `twice` say what suits the actor, and what suits a target that saves does not.
    sign = 1 if maker is check.actor else -1
    return replace(
        _with_threat_range(_with_multiplier(check, made.multiplier), made.threat),
        roll=roll,
        against=check.against if literal else against,
        damage=(*check.damage, *made.terms.get(HIT_DAMAGE, ())),
        confirms=(*check.confirms, *made.terms.get(CONFIRM, ())),
        twice=tuple(replace(term, value=sign * term.value) for term in made.twice),
        extra_dice=tuple(made.extra_dice),
        critical_dice=tuple(made.critical_dice),
        fails=made.fails,
        confirmed=made.confirmed,
    )


def _adjusted(check: Check, owner: Creature, side: Side) -> Roll:
    roll = Roll()
    for carried in _selected(check, owner, side):
        rule = carried.rule
        if isinstance(rule, Bonus):
            rule = replace(rule, by=bonus_worth(owner, carried))
        elif isinstance(rule, AtLeast):
            rule = replace(rule, total=owner.worth(rule.total, carried.owned))
        source = carried.source
        if isinstance(rule, Swap) and not (carried.effect or carried.owned):
            # A kind of creature has no name to show, so the swap says what it does.
            source = f"{owner.book.label(rule.to)} for {owner.book.label(rule.usual)}"
        rule.adjust(roll, source)
    return roll


def _of_the_weapon(check: Check, owner: Creature) -> list[Carried[RollRule]]:
    """Returns the rules of the qualities of the weapon that the check strikes with."""
    return strike_rules(owner, check.strike) if check.strike and owner is check.actor else []


def _selected(check: Check, owner: Creature, side: Side) -> Iterator[Carried[Any]]:
    """Yields the owner's rules whose selectors pick this check."""
    foe = check.target if owner is check.actor else check.actor
    for carried in (*owner.rules.on_checks, *_of_the_weapon(check, owner)):
        rule, owned = carried.rule, carried.owned
        if not rule.fits(check.settings) or (rule.when and not check.reader.holds(rule.when)):
            continue
        if carried.effect and not counts(owner, carried.effect, Occasion(check.settings, foe)):
            continue
        if rule.in_totals and not isinstance(rule, Swap) and _is_finished(check, owner, side):
            continue
        if owned is None:
            yield carried
            continue
        armed = owned.ability.weapons and owner is check.actor
        strike = check.strike or maneuver_strike(owner, check.play) if armed else None
        if suits(owned.ability, check.settings, strike) and (matched := _matching(check, owner, owned, rule)):
            yield carried._replace(owned=matched)


def _matching(check: Check, owner: Creature, owned: Owned, rule: RollRule) -> Owned | None:
    """Returns the ability with the figures of its clause that names this weapon or foe, if it needs one."""
    if not rule.matches:
        return owned
    if rule.matches == "weapon":
        if owner is not check.actor:
            return _for_the_weapon(owner, in_hand(owner), owned)
        wielded = "maneuver" in check.move.traits and not {check.play.move, *check.move.kin}.isdisjoint(
            rule.on
        )
        strike = check.strike or (maneuver_strike(owner, check.play) if wielded else None)
        return _for_the_weapon(owner, strike, owned) if strike else None
    return for_the_foe(check.target, owned) if check.target else None


def for_the_foe(foe: Creature, owned: Owned) -> Owned | None:
    """Returns the ability with the figures of its best clause that names a kind of this foe."""
    kinds = {word for key in ("type", "subtypes") for kind in foe.words(key) for word in kind.split()}
    fitting = [c for c in owned.clauses if c.name and all(_singular(word) & kinds for word in c.name.split())]
    best = max(fitting, key=lambda clause: clause.figures.numbers, default=None)
    return owned._replace(figures=best.figures) if best else None


def _for_the_weapon(owner: Creature, strike: Strike, owned: Owned) -> Owned | None:
    """Returns the ability with its figures for the weapon, if a clause names that or a group that holds it.

    Of groups that are written without numbers, each later one has 1 less.
    """
    book = owner.book
    if not strike.type.name:
        return None
    words, found = {slug(strike.type.name), *strike.type.traits}, []
    for at, clause in enumerate(owned.clauses):
        group = book.tables.get(f"{squash(clause.name)}-group")
        if group and not words.isdisjoint(group.steps):
            usual = owner.figure(owned._replace(figures=clause.figures), "number") or 0
            found.append(usual if clause.figures.numbers else max(1, usual - at))
        elif not group and weapon_type(book, clause.name).name == strike.type.name:
            return owned
    return owned._replace(figures=replace(owned.figures, numbers=(max(found),))) if found else None


def _singular(word: str) -> set[str]:
    return {word, word.removesuffix("s"), re.sub("ves$", "f", word)}


def _is_finished(check: Check, owner: Creature, side: Side) -> bool:
    """Tells whether this side rests on an attack line or on a total for this very move."""
    if side is check.roll and check.strike and check.strike.bonus is not None:
        return True
    keys = check.reader.stats(check.move.roll if side is check.roll else check.move.against, owner)
    return any(owner.source(key, check.move.kin) != owner.source(key) for key in keys)


def _swapped(check: Check, owner: Creature, source: str, usual: str, better: str) -> int:
    """Returns what the better ability adds over the usual one, less what a finished total holds of that."""
    keys = [key for key in check.reader.stats(check.move.roll, owner) if owner.adds(key, usual)]
    if not keys:
        return 0
    now = changed_abilities(owner)
    old, new = (now[key][0] if key in now else owner.number(key) for key in (usual, better))
    finished = check.reader.line or all(owner.source(key, check.move.kin) for key in keys)
    # No total holds what comes of an effect.
    finished = finished and all(effect.name.casefold() != source.casefold() for effect in owner.given)
    held = max(0, owner.number(better) - owner.number(usual)) if finished else 0
    return max(0, new - old) - held


def _with_multiplier(check: Check, more: int) -> Check:
    """Raises the weapon's critical multiplier."""
    if not (more and check.strike):
        return check
    weapon = replace(check.strike.weapon, multiplier=check.strike.weapon.multiplier + more)
    return replace(check, strike=replace(check.strike, weapon=weapon))


def _with_threat_range(check: Check, times: int) -> Check:
    """Widens the weapon's threat range, unless the sheet gives a wider one or the weapon is broken."""
    strike = check.strike
    if times == 1 or not strike or strike.weapon.threat < strike.type.threat or check.actor.has("broken"):
        return check
    threat = _PAST_THE_DIE - (_PAST_THE_DIE - strike.weapon.threat) * times
    return replace(check, strike=replace(strike, weapon=replace(strike.weapon, threat=threat)))


def without_its_own_enhancement(check: Check) -> Check:
    """A spell's enhancement bonus counts only as far as it betters the weapon's own."""
    strike = check.strike
    if not strike or not any(effect.rules for effect in check.actor.given):
        return check
    bonuses = (t.value for t in check.roll.modifiers if t.type == _ENHANCEMENT and t.label != "weapon")
    given = max(bonuses, default=0)
    if strike.bonus is not None and (held := min(given, strike.to_hit)):
        check = replace(check, roll=check.roll.plus(Term(_OWN, -held)))
    held = min(given, strike.enhancement)
    return replace(check, damage=(*check.damage, Term(_OWN, -held))) if held else check
