"""What the weapon table rules out, spares or adds when a weapon is used in a certain way."""

from msgspec.structs import replace

from rules.book.schema.moves import Modifier, Wield
from rules.creatures.riding import MOUNTED
from rules.creatures.routine import OPPORTUNITY, dropped, maneuver_strike, routine
from rules.creatures.stacking import stacked
from rules.creatures.unarmed import bare_handed, is_fist, is_untrained, lashes
from rules.creatures.weapons import Strike, finished, worked_out
from rules.mechanisms.hooks import Mechanism
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Verdict
from rules.values.terms import Term

_BOTH_HANDS, _BRACED = "two-handed", "braced"


def _refuse_misuse(check: Check, strike: Strike) -> None:
    move, name = check.move, check.actor.name
    melee_only = not {OPPORTUNITY, "charge"}.isdisjoint(check.settings)
    # A coup de grace may be dealt with a bow.
    in_melee = melee_only or (move.reach == "melee" and "kills" not in move.traits)
    if in_melee and (strike.ranged or move.reach == "ranged"):
        what = "An attack of opportunity" if OPPORTUNITY in check.settings else move.name
        raise Forbidden(f"{'A charge' if 'charge' in check.settings else what} takes a melee weapon.")
    traits = {*strike.type.traits}
    fills_both = strike.two_weapon and _BOTH_HANDS in traits and traits.isdisjoint(("double", "crossbow"))
    if fills_both and any(other.off_hand and other.held for other in routine(check.actor, check.play)):
        raise Forbidden(f"{name}'s weapon takes both hands, and leaves none for a second.")


def _as_lethal_as_it_is(check: Check, strike: Strike) -> Check:
    """Lifts the penalty for lethal or nonlethal damage where the weapon deals that already."""
    bruises = strike.weapon.nonlethal or (is_fist(strike) and is_untrained(check.actor, strike))
    free = {"nonlethal"} if bruises else {"lethal", "nonlethal"} if is_fist(strike) else {"lethal"}
    check = check.with_terms(term for term in check.roll.modifiers if term.label not in free)
    if "nonlethal" in check.modifiers and check.move.reach == "ranged" and not bruises:
        return check.warned("only a melee weapon can be turned to nonlethal damage.")
    return check


def _in_one_hand(check: Check) -> Check:
    modifiers = {key: modifier for key, modifier in check.modifiers.items() if key != _BOTH_HANDS}
    move = replace(check.move, adds=check.actor.book.moves[check.play.move].adds)
    return replace(check, modifiers=modifiers, move=move).warned("a light weapon gains nothing in two hands.")


def _fits_a_grapple(check: Check, strike: Strike) -> bool:
    gone = strike.held and strike.weapon.name in dropped(check.actor)
    return not (gone or strike.ranged or _BOTH_HANDS in strike.type.traits)


def _in_a_grapple(check: Check, strike: Strike) -> Check:
    """Returns a grapple check that deals its damage with a weapon that needs only one hand."""
    actor = check.actor
    if _fits_a_grapple(check, strike):
        return check
    if check.play.weapon:
        return check.warned("a grapple leaves room only for a light, one-handed or natural weapon.")
    others = (*(each for line in finished(actor) for each in line), worked_out(actor, "off-hand"))
    fitting = (each for each in others if each.weapon.name and _fits_a_grapple(check, each))
    return replace(check, strike=next(fitting, None) or bare_handed(actor, strike))


def _on_a_charge(check: Check, strike: Strike) -> Check:
    """Multiplies the damage of a charge from the saddle."""
    more = ("couched" in strike.type.traits) + check.actor.number("mounted-charge")
    if not more or any(modifier.wield for modifier in check.modifiers.values()):
        return check
    doubled = Modifier(wield=Wield(1 + more, 1 + more, more))
    return replace(check, modifiers=check.modifiers | {"mounted": doubled})


def _is_turned_aside(check: Check) -> bool:
    """Tells whether the target's armor or hide is too much for a whip."""
    return bool(check.strike and lashes(check.strike) and check.target and check.target.number("lash-proof"))


class WeaponFacts(Mechanism):
    traits = ("wielded",)

    def prepare(self, scene: Scene, check: Check) -> Check:
        move, typed = check.move, check.modifiers
        if not (check.strike or "wielded" in move.traits or move.damage != "none"):
            return check
        strike = check.strike or maneuver_strike(check.actor, check.play)
        strikes = "weapon" in move.traits or ("charge" in check.settings and move.damage == "weapon")
        if strikes and not check.play.force and not check.number:
            _refuse_misuse(check, strike)
        if "lethal" in typed or "nonlethal" in typed:
            check = _as_lethal_as_it_is(check, strike)
        if _BOTH_HANDS in typed and "light" in strike.type.traits and move.reach == "melee":
            check = _in_one_hand(check)
        if "grappling" in move.traits and move.damage == "weapon":
            check = _in_a_grapple(check, strike)
        if (MOUNTED in typed or check.actor.has(MOUNTED)) and "charge" in check.settings:
            check = _on_a_charge(check, strike)
        if _BRACED in typed and check.strike and strike.type.name and "brace" not in strike.type.traits:
            check = check.warned("that weapon cannot be set against a charge.")
        if _is_turned_aside(check):
            check = replace(check, play=replace(check.play, overruled=(*check.play.overruled, "no-damage")))
        in_hand = "unarmed" not in typed and strike.weapon.name not in dropped(check.actor)
        if "wielded" in move.traits and in_hand and strike.bonus is None and not strike.ranged:
            terms = (*check.roll.modifiers, Term("weapon", strike.to_hit, "enhancement"))
            check = check.with_terms(stacked(scene.book, terms))
        return check

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if verdict.success and _is_turned_aside(check):
            scene.note("A whip does no harm through armor or a thick hide.")
