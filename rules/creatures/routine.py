"""A creature's attack routine: the strikes of its full attack, in order."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.budget import spend
from rules.creatures.creature import Creature
from rules.creatures.special_attacks import extra_attacks, special_strikes
from rules.creatures.weapon_qualities import more_attacks, with_qualities
from rules.creatures.weapons import (
    FEET,
    UNARMED,
    Strike,
    finished,
    grown,
    has_only_grown,
    spare_weapons,
    worked_out,
)
from rules.rule_kinds.attacks import NaturalAttacks
from rules.state.play import Play

_MOST_STRIKES = 30
TWO_WEAPON = "two-weapon"
# In `spent`, before the name of each weapon that this turn's attacks have used.
STRUCK_WITH = "struck with "
# A light weapon in the off hand lessens both penalties by this.
_LIGHT = 2
OPPORTUNITY = "opportunity"
# The stats for a natural weapon's damage: with half as much Strength again, with all of it, and with half.
SOLE_NATURAL, _PRIMARY, SECONDARY = "sole-natural-damage", "melee-damage", "off-hand-damage"


def routine(actor: Creature, play: Play) -> tuple[Strike, ...]:
    """Returns the full attack that the play's weapon belongs to, with any extra attacks at its best bonus."""
    spend(3 + len(play.options))
    begun = [key for key in actor.combatant.spent if key.startswith(STRUCK_WITH)] if play.weapon else ()
    asked = (play.move, play.weapon, play.full, len(play.others), _with_two_weapons(actor, play), *begun)
    return actor.remembered((routine, actor.in_fight, asked, *play.options.items()), _routine, actor, play)


def _routine(actor: Creature, play: Play) -> tuple[Strike, ...]:
    """Whatever this reads of the play or the turn must be in the key under which `routine` remembers it."""
    strikes = _with_grown(actor, play, _from_lines(actor, play) or _from_formula(actor, play))
    strikes = tuple(with_qualities(actor.book, strike) for strike in strikes)
    extra = extra_attacks(actor, play) if actor.given else 0
    # Haste adds nothing to a weapon of speed.
    extra = extra if extra > 0 else extra + more_attacks(actor, strikes)
    # In a fight a full attack may be typed strike by strike.
    extra += (
        sum_of(actor, play, "more_attacks", _reach(strikes[0], play)) if play.full or actor.in_fight else 0
    )
    if foes := min(sum_of(actor, play, "more_foes"), len(play.others)):
        return (strikes[0],) * (1 + foes)
    if extra:
        best = max(strikes, key=lambda strike: (strike.bonus or 0) + strike.penalty)
        strikes = ((best,) * min(extra, _MOST_STRIKES) + strikes)[: max(1, len(strikes) + extra)]
    if _with_two_weapons(actor, play):
        strikes = _with_off_hand(actor, strikes)
    return tuple(replace(strike, place=at) for at, strike in enumerate(strikes[:_MOST_STRIKES]))


def _with_grown(actor: Creature, play: Play, usual: tuple[Strike, ...]) -> tuple[Strike, ...]:
    """Returns the natural attacks that effects give, in place of the usual strikes or after them."""
    rules = actor.given_rules.all(NaturalAttacks)
    own = tuple(strike for rule in rules if not rule.added for strike in grown(actor, rule))
    added = tuple(strike for rule in rules if rule.added for strike in grown(actor, rule))
    named = play.weapon and any(strike.weapon.name == play.weapon for strike in usual)
    shoots = (named and usual[0].ranged) or _reach(Strike(UNARMED), play) == "ranged"
    if not rules or (shoots and not has_only_grown(actor)):
        return usual
    if not play.full and (alone := [strike for strike in added if strike.weapon.name == play.weapon]):
        return (replace(alone[0], penalty=0, type=replace(alone[0].type, adds=_PRIMARY)),)
    strikes = own if own and not named else usual
    return strikes if strikes[0].ranged else (*strikes, *added)


def _with_two_weapons(actor: Creature, play: Play) -> bool:
    """Tells whether two-weapon penalties apply. They last for the turn, but spare an opportunity attack."""
    carried_on = actor.combatant.spent.get(TWO_WEAPON) and OPPORTUNITY not in play.options
    return TWO_WEAPON in play.options or bool(carried_on)


def _in_melee(play: Play) -> bool:
    """Tells whether the play is of a kind that only a melee weapon makes."""
    return not {OPPORTUNITY, "charge"}.isdisjoint((play.move, *play.options))


def _reach(strike: Strike, play: Play) -> str:
    shot = strike.ranged or not {"ranged", "thrown", "into-melee", FEET}.isdisjoint(play.options)
    return "ranged" if shot else "melee"


def sum_of(actor: Creature, play: Play, key: str, reach: str = "") -> int:
    """Returns the total that the play's options give under one of a modifier's keys, at this reach or any."""
    modifiers = actor.book.moves[play.move].modifiers
    typed = (modifiers[name] for name in play.options if name in modifiers)
    return sum(
        actor.evaluate(getattr(found, key)) for found in typed if not reach or found.reach in ("", reach)
    )


def strikes_of(
    actor: Creature, play: Play, reaches: Callable[[Strike], bool] | None = None
) -> tuple[Strike | None, ...]:
    """Returns each strike that the play makes, or one None for a move that uses no weapon.

    Those that `reaches` holds of come first, unless the play is one attack with a weapon that it names.
    """
    if "weapon" not in actor.book.moves[play.move].traits:
        return (None,)
    found = routine(actor, play)
    # The weapon that is named strikes first.
    if play.weapon:
        found = tuple(sorted(found, key=lambda strike: strike.weapon.name != play.weapon))

    def nearest_first(strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        if reaches is None or (play.weapon and not play.full):
            return strikes
        if len({(strike.weapon.name, strike.ranged, strike.type) for strike in strikes}) < 2:
            return strikes
        return tuple(sorted(strikes, key=lambda strike: not reaches(strike)))

    # A mechanism may repeat the first strike, or put the strikes in an order of its own.
    found = nearest_first(found)
    # Abilities add to what the turn's actions leave, and other mechanisms then change those strikes too.
    adding = bool(actor.abilities)
    for mechanism in actor.book.hooked["strikes"]:
        if adding and not mechanism.counts_actions:
            found, adding = special_strikes(actor, play, found), False
        found = mechanism.strikes(actor, play, found)
    if adding:
        found = special_strikes(actor, play, found)
    found = nearest_first(found)
    return found if play.full or (play.others and sum_of(actor, play, "more_foes")) else found[:1]


def attacks_a_round(actor: Creature) -> int:
    """Returns the number of strikes in the creature's usual full attack."""
    return len(routine(actor, Play("attack", actor.id, full=True)))


def maneuver_strike(actor: Creature, play: Play) -> Strike:
    """Returns the strike that a maneuver deals damage with: the sheet's `weapon`, else its first attack."""
    # With no options, all that counts of the move is whether it is made at range or in melee alone.
    move = play.move if play.options else (actor.book.moves[play.move].reach, _in_melee(play))
    asked = (move, play.weapon, _with_two_weapons(actor, play), *play.options)
    return actor.remembered((maneuver_strike, *asked), _maneuver_strike, actor, play)


def _maneuver_strike(actor: Creature, play: Play) -> Strike:
    lines = () if "weapon" in actor.stats and not play.weapon else _from_lines(actor, play)
    lines = _with_grown(actor, play, lines or _from_formula(actor, play))
    return next((strike for strike in lines if strike.weapon.name == play.weapon), lines[0])


def in_hand(creature: Creature, weapon: str = "") -> Strike:
    """Returns the first strike of the weapon named, or else of the creature's usual one."""
    strikes = routine(creature, Play("attack", creature.id, weapon=weapon))
    return next((strike for strike in strikes if strike.weapon.name == weapon), strikes[0])


def wielded(creature: Creature) -> list[Strike]:
    """Returns a strike for each weapon that the creature usually has in its hands, dropped or not."""
    whole = Creature(creature.book, replace(creature.combatant, effects=(), spent={}))
    strikes = (*routine(whole, Play("attack", creature.id)), worked_out(creature, "off-hand"))
    # A line's weapon that the table lacks may well be a limb.
    held = (strike for strike in strikes if strike.held and (strike.type.name or strike.bonus is None))
    return list({strike.weapon.name: strike for strike in held}.values())


def dropped(creature: Creature) -> set[str]:
    """Returns the names of the weapons that the creature has been disarmed of."""
    return {effect.weapon for effect in creature.combatant.effects if effect.weapon is not None}


def iterative_penalty(actor: Creature, place: int) -> int:
    """Returns what the attack at this place of a routine loses against the first."""
    return -min(place * actor.number("iterative-step"), actor.number("iterative-cap"))


def _from_lines(actor: Creature, play: Play) -> tuple[Strike, ...]:
    sets = list(finished(actor))
    spend(30 + 3 * sum(map(len, sets)))
    move = actor.book.moves[play.move]
    changes = [
        found.changes for key, found in move.modifiers.items() if key in play.options and found.changes
    ]
    said = (move.reach, *play.options, *(change.reach for change in changes))
    shooting = "ranged" in said or FEET in said
    if play.weapon:
        sets = [strikes for strikes in sets if any(strike.weapon.name == play.weapon for strike in strikes)]
        return min(sets, key=lambda strikes: _rank(actor, play, strikes, shooting), default=())
    gone = dropped(actor)
    armed = "weapon" in actor.stats and worked_out(actor).weapon.name not in gone
    if armed and actor.stats["weapon"] != actor.combatant.stats.get("weapon"):
        # A weapon that was equipped comes before the lines of any other.
        own = worked_out(actor)
        if own.ranged if shooting else not (own.ranged and _in_melee(play)):
            return next((strikes for strikes in sets if strikes[0].type == own.type), ())
    if shooting and (armed or any(strikes[0].ranged for strikes in sets)):
        sets = [strikes for strikes in sets if strikes[0].ranged]
    elif armed or (_in_melee(play) and not all(strikes[0].ranged for strikes in sets)):
        sets = [strikes for strikes in sets if not strikes[0].ranged]
    in_reach = [
        tuple(s for s in strikes if s.weapon.name not in gone)
        for strikes in sets
        if strikes[0].ranged == sets[0][0].ranged
    ]
    return next(filter(None, in_reach), () if armed or not sets else sets[0])


def _rank(actor: Creature, play: Play, strikes: tuple[Strike, ...], shooting: bool) -> tuple[int, ...]:
    """Ranks the routines that have a named weapon: one that the turn has begun first, then by bonus."""
    begun = sum(f"{STRUCK_WITH}{name}" in actor.combatant.spent for name in {s.weapon.name for s in strikes})
    bonus = max(strike.bonus or 0 for strike in strikes if strike.weapon.name == play.weapon)
    alone = play.full and len(strikes) == 1
    return strikes[0].ranged != shooting, -begun, -bonus, alone, strikes[0].weapon.name != play.weapon


def _from_formula(actor: Creature, play: Play) -> tuple[Strike, ...]:
    strike, other = worked_out(actor), worked_out(actor, "off-hand")
    if other.weapon is not UNARMED and not _with_two_weapons(actor, play):
        named = play.weapon and play.weapon == other.weapon.name != strike.weapon.name
        unfit = strike.weapon.name in dropped(actor) or (strike.ranged and _in_melee(play))
        strike = other if named or (not play.weapon and unfit) else strike
    shooting = not {"ranged", "into-melee", FEET}.isdisjoint(play.options) and not strike.type.range
    for spare in spare_weapons(actor, play.weapon):
        if spare.weapon.name == play.weapon or (
            shooting and not play.weapon and "projectile" in spare.type.traits
        ):
            strike = spare
            break
    if "natural" in strike.type.traits:
        return _natural(actor, strike, other.weapon is UNARMED)
    count = min(max(1, actor.number("attacks")), _MOST_STRIKES)
    return tuple(replace(strike, penalty=iterative_penalty(actor, at)) for at in range(count))


def _natural(actor: Creature, strike: Strike, alone: bool) -> tuple[Strike, ...]:
    """Returns one strike for each limb, as a natural weapon gains none from a high base attack bonus."""
    name = strike.weapon.name.lower()
    count = max(strike.weapon.count, 2 if name.endswith("s") else 1)
    if alone and count == 1 and "attack" not in actor.stats and not strike.type.adds:
        strike = replace(strike, type=replace(strike.type, adds=SOLE_NATURAL))
    return (strike,) * min(count, _MOST_STRIKES)


def natural_damage(actor: Creature, strike: Strike) -> str:
    """Returns the stat for the share of Strength that a natural weapon adds, or "" for any other weapon.

    An attack line shows that in its damage or, where Strength is too low to tell, in its bonus.
    """
    if not strike.type.name and strike.bonus is not None and not strike.ranged:
        return actor.remembered((_of_a_limb, strike.weapon, strike.bonus), _of_a_limb, actor, strike)
    if "natural" not in strike.type.traits or strike.ranged:
        return ""
    if strike.bonus is None:
        return strike.type.adds or _PRIMARY
    return actor.remembered((natural_damage, strike.weapon, strike.bonus), _of_a_line, actor, strike)


def is_secondary(actor: Creature, strike: Strike) -> bool:
    """Tells whether a line's bonus shows a natural weapon as secondary, whatever Strength it adds."""
    if "natural" not in strike.type.traits or not strike.weapon.bonuses:
        return False
    return max(strike.weapon.bonuses) < max((s.bonus or 0 for s in _beside(actor, strike)), default=0) - 1


def _beside(actor: Creature, strike: Strike) -> list[Strike]:
    """Returns the strikes of each line that has this one's weapon."""
    return [s for line in finished(actor) if any(s.weapon == strike.weapon for s in line) for s in line]


def _of_a_limb(actor: Creature, strike: Strike) -> str:
    """Returns `natural_damage` for a weapon that the table lacks, if its line's figures show a limb."""
    beside = _beside(actor, strike)
    best = max((s.bonus or 0 for s in beside), default=0)
    if any(s.held and s.type.name for s in beside) and max(strike.weapon.bonuses, default=best) < best - 1:
        return SECONDARY
    share, strength = _of_a_line(actor, strike), actor.number("str")
    if share == SOLE_NATURAL:
        return share if strength > 1 and strike.weapon.modifier == strength * 3 // 2 else ""
    has_company = any(s.weapon != strike.weapon for s in beside)
    return share if share == SECONDARY and has_company and len(strike.weapon.bonuses) == 1 else ""


def _of_a_line(actor: Creature, strike: Strike) -> str:
    strength, added = actor.number("str"), strike.weapon.modifier - strike.enhancement
    shares = {strength // 2: SECONDARY, strength: _PRIMARY, strength * 3 // 2: SOLE_NATURAL}
    if strength > 1 and added in shares:
        return shares[added]
    lines = [line for line in finished(actor) if not line[0].ranged]
    if sum(map(len, lines)) == 1 or (strength > 1 and added == 2 * strength):
        return SOLE_NATURAL
    beside = [other for line in lines if any(s.weapon == strike.weapon for s in line) for other in line]
    best = max((other.bonus or 0 for other in beside), default=0)
    return SECONDARY if (strike.bonus or 0) < best - 1 else _PRIMARY


def _with_off_hand(actor: Creature, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
    main = strikes[0]
    if len({strike.weapon.name for strike in strikes if strike.held}) > 1 or main.weapon.count > 1:
        return strikes
    other = _off_hand(actor, main)
    light = 0 if {"light", "double"}.isdisjoint(other.type.traits) else _LIGHT
    first, second = (light - actor.number(f"{hand}-hand-penalty") for hand in ("main", "off"))
    off_hand = (
        replace(other, penalty=iterative_penalty(actor, at), two_weapon=second, off_hand=True)
        for at in range(min(actor.number("off-hand-attacks"), _MOST_STRIKES))
    )
    return (*(replace(strike, two_weapon=first) for strike in strikes), *off_hand)


def _off_hand(actor: Creature, main: Strike) -> Strike:
    """Returns the sheet's `off-hand`, else the next weapon of its attack line, else a twin of the first."""
    other = worked_out(actor, "off-hand")
    if other.weapon is not UNARMED and (main.bonus is None or "bab" in actor.stats):
        return other
    if other.weapon is not UNARMED:
        return replace(other, bonus=main.bonus)
    listed = (
        s[0]
        for s in finished(actor)
        if s[0].held and not s[0].ranged and s[0].weapon.name != main.weapon.name
    )
    one_handed = (strike for strike in listed if "two-handed" not in strike.type.traits)
    other = main if "double" in main.type.traits else next(one_handed, main)
    if other.bonus is None:
        return other
    # A finished line holds all of Strength.
    less = actor.number("melee-damage") - actor.number("off-hand-damage")
    return replace(other, weapon=replace(other.weapon, modifier=other.weapon.modifier - less))
