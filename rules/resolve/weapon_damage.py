"""A weapon's damage for one check, worked out but not yet rolled."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rules.book.schema.actions import Blow
from rules.book.schema.moves import Wield
from rules.budget import spend
from rules.creatures.counters import is_spent
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.creatures.modifiers import Occasion, counts, effect_terms
from rules.creatures.pair_results import between
from rules.creatures.routine import maneuver_strike, natural_damage
from rules.creatures.sizes import dice_at_size
from rules.creatures.stacking import stacked
from rules.creatures.suiting import suits
from rules.creatures.weapons import Strike
from rules.resolve.effects.damage_reduction import NO_DR, energy_of, natural_qualities
from rules.resolve.fortification import without_precision
from rules.rule_kinds.attacks import StrikesAs
from rules.scene.check import Check
from rules.values.terms import Term, total

_PLAINLY = Wield()


class WeaponDamage(NamedTuple):
    expression: str
    types: frozenset[str]
    nonlethal: bool
    # Energy dice, each resisted on its own.
    energy: tuple[tuple[str, str], ...] = ()
    # Against a subdued foe: half as much again.
    harder: bool = False

    def dealt(self, rolled: int, least: int) -> tuple[int, bool]:
        """Returns the damage and whether it is nonlethal. A hit for less than 1 deals 1 nonlethal."""
        rolled = max(rolled, least) * 3 // 2 if self.harder else max(rolled, least)
        return (rolled, self.nonlethal) if rolled >= 1 else (1, True)


def weapon_damage(check: Check, kind: Blow) -> WeaponDamage | None:
    """Returns the damage to roll, or None where the sheet has no weapon or the play has `no-damage`."""
    actor, target, options = check.actor, check.target, check.play.options
    strike = check.strike or maneuver_strike(actor, check.play)
    weapon = strike.weapon
    if kind == "none" or "no-damage" in options or "no-damage" in check.overruled:
        return None
    if not (weapon.dice or weapon.modifier or weapon.extra or "damage" in options):
        return None
    if kind == "dice" and actor.having("no-damage-dice"):
        return None
    given = (strike, check.settings, check.move.adds, check.move.reach, check.damage)
    wielded = between(actor, target, given, _wielded, *given)
    parts, adders = _multiplied(check, strike, wielded, kind)
    energy = []
    if kind != "dice":
        bursts = check.critical_dice if kind == "critical" else ()
        bursts = tuple((_times(dice, weapon.multiplier - 1), type) for dice, type in bursts)
        for dice, written in (*weapon.extra, *check.extra_dice, *bursts):
            if type := energy_of(actor, [written.removesuffix(" energy")]):
                energy.append((dice, type))
            else:
                parts.append(dice)
    if "precision" in options and has_vitals(check):
        parts.append(f"{options['precision']}[precision]")
    elif strike.precision and kind != "dice":
        parts.append(f"{strike.precision}[sneak attack]")
    adders += total(check.play.extra_damage)
    expression = ("+".join(filter(None, parts)) or "0") + (f"{adders:+}" if adders else "")
    if kind == "maximum":
        expression, energy = _most(expression), [(_most(dice), type) for dice, type in energy]
    first_hit = target and target.having("first-hit-harder") and not target.combatant.spent.get("hit")
    nonlethal = ("nonlethal" in options or weapon.nonlethal) and "lethal" not in options
    return WeaponDamage(expression, _types(check, wielded.types), nonlethal, tuple(energy), bool(first_hit))


def blows(check: Check, kind: Blow) -> list[WeaponDamage]:
    """Returns a hit's damage, and then that of each further missile, which DR reduces on its own."""
    first, strike = weapon_damage(check, kind), check.strike
    if first is None or strike is None or kind == "dice" or check.number or strike.place:
        return [first] if first else []
    if not check.modifiers:
        return [first]
    if not (more := sum(check.reader.number(modifier.more_damage) for modifier in check.modifiers.values())):
        return [first]
    plain = without_precision(replace(check, play=replace(check.play, extra_damage=())))
    further = weapon_damage(plain, "weapon")
    return [first, *([further._replace(harder=False)] * more if further else [])]


class _Wielded(NamedTuple):
    """What a weapon deals in one creature's hands to another, before a critical hit or any option's dice."""

    dice: str
    adders: int
    types: frozenset[str]


def _wielded(
    actor: Creature,
    target: Creature | None,
    strike: Strike,
    settings: frozenset[str],
    usual: str,
    reach: str,
    bonuses: tuple[Term, ...],
) -> _Wielded:
    """`usual` is the stat that the move adds to damage, and `bonuses` are what the check does."""
    occasion, by_formula = Occasion(settings, target), strike.bonus is None
    dice = _times(
        _dice_by_size(actor, strike, reach), max(1, actor.number("weapon-dice")) if by_formula else 1
    )
    adds = natural_damage(actor, strike) or strike.type.adds or usual
    terms = [Term("", strike.weapon.modifier), *bonuses, *effect_terms(actor, [adds], occasion)]
    adders = total(stacked(actor.book, terms)) + (
        actor.number(adds) + strike.enhancement if by_formula else 0
    )
    types = _of_a_weapon(actor, strike)
    if strike.ammunition:
        types |= _of_a_weapon(actor, replace(strike, weapon=replace(strike.weapon, name=strike.ammunition)))
    piercing = (each.ability for each in actor.abilities if "ignores-dr" in each.ability.traits)
    if any(suits(ability, settings, strike) for ability in piercing) or any(
        "ignores-dr" in actor.condition(e).traits and counts(actor, e, occasion) for e in actor.effects
    ):
        types |= {NO_DR}
    return _Wielded("" if actor.having("no-damage-dice") else dice, adders, types)


def _multiplied(check: Check, strike: Strike, wielded: _Wielded, kind: Blow) -> tuple[list[str], int]:
    """Returns the weapon's own dice and what is added to them, as a critical or an option multiplies them."""
    typed = str(check.play.options.get("damage", ""))
    wield = next((modifier.wield for modifier in check.modifiers.values() if modifier.wield), _PLAINLY)
    dice, adders = wield.dice, wield.adders
    if kind == "critical":
        dice = adders = strike.weapon.multiplier + wield.multiplier
    if kind in ("critical", "maximum"):
        dice, adders = dice + check.explosions, adders + check.explosions
    if typed and not typed.startswith(("+", "(+", "(-")):
        return [typed] * dice, 0
    if kind != "dice" and (not check.number):
        for modifier in check.modifiers.values():
            dice += check.reader.number(modifier.more_dice)
    parts, added = [_times(wielded.dice, dice)], 0 if kind == "dice" else wielded.adders
    if typed and (flat := re.fullmatch(r"\(?([+-][0-9]+)\)?", typed)):
        return parts, (added + int(flat[1])) * adders
    return [*parts, typed.removeprefix("+")], added * adders


def has_anatomy(check: Check) -> bool:
    """Tells whether the check's weapon can strike its target critically."""
    ghostly = bool(check.strike and check.strike.ghost_touch)
    return bool(check.target and check.target.number("no-anatomy") <= ghostly)


def has_vitals(check: Check) -> bool:
    """Tells whether precision damage can reach the check's target."""
    target = check.target
    return bool(
        target
        and not check.miss_chance
        and "splash" not in check.modifiers
        and has_anatomy(check)
        and "precision damage" not in target.words("immune")
    )


def _most(dice: str) -> str:
    return re.sub(r"(\d*)d(\d+)", lambda found: str(int(found[1] or 1) * int(found[2])), dice)


def _dice_by_size(actor: Creature, strike: Strike, reach: str) -> str:
    """Returns the weapon's dice at its wielder's present size.

    What leaves the hand has its own size again, but a shrunken bow shoots more weakly. The gear of one in
    another shape keeps its new size.
    """
    dice, own = strike.weapon.dice, actor.number("size")
    leaves = strike.ranged or reach == "ranged"
    regains_its_size = leaves and (actor.size > own or "projectile" not in strike.type.traits)
    if strike.grown or actor.size == own or (regains_its_size and not actor.having("polymorphed")):
        return dice
    return dice_at_size(actor.book, dice, own, actor.size, strike.type.dice)


def _times(dice: str, multiple: int) -> str:
    return dice if multiple == 1 else re.sub(r"\d+(?=d)|^\d+$", lambda n: str(int(n[0]) * multiple), dice)


def _types(check: Check, own: frozenset[str]) -> frozenset[str]:
    """Returns the damage types of a blow: the weapon's `own`, with those of the options and of rules."""
    known = check.actor.book.damage_types
    named = check.play.options.keys() & known.keys()
    if named and any(known[key].kind == "physical" for key in named):
        own = frozenset(key for key in own if key not in known or known[key].kind != "physical")
    return own | named | _by_its_rules(check)


def _by_its_rules(check: Check) -> set[str]:
    """Returns what the rules of both sides have a blow count as. An ability's lapse when it is spent."""
    return {
        type
        for bearer, foes in ((check.actor, False), (check.target, True))
        if bearer
        for each in bearer.given_rules.of(StrikesAs)
        if each.rule.foes == foes and each.rule.fits(check.settings)
        if not each.rule.when or check.reader.holds(each.rule.when)
        if not (each.owned and is_spent(bearer, each.owned))
        if not (each.owned and each.owned.ability.weapons) or suits(each.owned.ability, (), check.strike)
        for type in each.rule.types
    }


@remembering
def _of_a_weapon(actor: Creature, strike: Strike) -> frozenset[str]:
    known, name = actor.book.damage_types, strike.weapon.name.lower()
    types = {strike.weapon.damage_type.removesuffix(" energy")} & known.keys()
    types |= {*strike.type.types}
    natural = not strike.held or (strike.bonus is not None and not strike.type.name)
    types |= natural_qualities(actor) if natural else set()
    spend(10 * len(known))
    for key, type in known.items():
        if type.kind == "energy" or (type.kind == "physical" and strike.type.types):
            continue
        enhanced = type.enhancement is not None and strike.enhancement >= type.enhancement
        if enhanced or _named(name, key, type.weapons, type.kind == "physical"):
            types.add(key)
    return frozenset(types)


def _named(name: str, key: str, words: tuple[str, ...], as_an_ending: bool) -> bool:
    """Tells whether the weapon's name has one of the words. A warhammer is a hammer; unholy is not holy."""
    start = "" if as_an_ending else r"\b"
    return any(re.search(rf"{start}{re.escape(word)}s?\b", name) for word in (key.replace("-", " "), *words))
