"""What abilities do to an attack routine: a flurry's pairs, a pounce's rakes, a charge's harder blow."""

import re

from msgspec.structs import replace

from grammar.attack_line import parse_attacks
from rules.book.schema.moves import Move
from rules.creatures.abilities import Owned
from rules.creatures.counters import counters
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.sheet_words import written_harms
from rules.creatures.weapons import Strike, finished_strikes, weapon_names, weapon_type
from rules.state.play import Play

_PAIR_PENALTY, _CHARGE_BONUS = 5, 2
_DICE = re.compile(r"(\d+)d(\d+)([+-]\d+)?")


def is_charge(move: Move, play: Play) -> bool:
    return "charge" in (play.move, *play.options, *move.kin)


def grip_key(held: int) -> str:
    """Returns the key, in a tally, of the place in `limbs` of the attack that last caught this foe."""
    return f"limb on {held}"


def limbs(creature: Creature) -> list[str]:
    """Returns the names of the sheet's attacks, after a blank that stands for none."""
    return ["", *(strike.weapon.name for strike in finished_strikes(creature))]


def extra_attacks(creature: Creature, play: Play) -> int:
    """Returns the attacks that effects add. An option counts if it is typed, or if the line holds it."""
    options = ((each.key, each.ability.option) for each in creature.abilities)
    held = (key for key, option in options if option and option.line and option.line in play.weapon)
    return (current(creature, "attacks", frozenset((*play.options, *held))) or 0) - creature.number("attacks")


def special_strikes(creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
    """Returns the strikes that the play makes, given those that the sheet has."""
    charging = is_charge(creature.book.moves[play.move], play)
    for owned in creature.abilities:
        kind = owned.ability.strikes
        if kind == "pairs" and play.full and owned.key in play.options:
            strikes = _in_pairs(creature, play, owned, strikes)
        elif kind == "thrown" and owned.key in play.options:
            strikes = _flasks(creature, play, owned, strikes[0].place)
        elif kind == "worked-out" and owned.key in play.options:
            strikes = (_by_formula(owned, strikes[0]),)
        elif kind == "own" and charging and play.full:
            strikes += tuple(s for s in finished_strikes(creature) if s.weapon.name == owned.key)
        elif kind == "named" and charging and (harms := written_harms(creature.book, owned.figures)):
            strikes = _harder(creature, play, strikes, owned, harms[0].expression)
    return strikes


def _in_pairs(
    creature: Creature, play: Play, owned: Owned, strikes: tuple[Strike, ...]
) -> tuple[Strike, ...]:
    option, first = owned.ability.option, strikes[0]
    if not option or (option.line and option.line in first.weapon.name):
        return strikes
    steps = [0] * extra_attacks(creature, play) + [
        at // 2 for at in range(creature.figure(owned, "number") or 1)
    ]
    return tuple(replace(first, penalty=-_PAIR_PENALTY * step, place=at) for at, step in enumerate(steps))


def _by_formula(owned: Owned, strike: Strike) -> Strike:
    """Returns the strike with its bonuses to be worked out, and the ability's range as its limit."""
    if feet := owned.figures.feet:
        strike = replace(strike, type=replace(strike.type, range=feet, increments=1))
    if strike.bonus is None:
        return strike
    return replace(strike, weapon=replace(strike.weapon, modifier=0), bonus=None)


def _flasks(creature: Creature, play: Play, owned: Owned, first: int) -> tuple[Strike, ...]:
    """Returns one throw or, for one who throws in full, each that it has an attack and a use left for."""
    flask = _flask(creature, owned)
    if not creature.able("throws-in-full"):
        return (replace(flask, place=first),)
    steps = [0] * extra_attacks(creature, play) + [*range(max(1, creature.number("attacks")))]
    step, counter = creature.number("iterative-step"), counters(creature).get(owned.counter)
    throws = [replace(flask, penalty=-step * each, place=at) for at, each in enumerate(steps)]
    return tuple(throws[first:] or throws[-1:])[: max(1, counter.left) if counter else None]


def flask_damage(creature: Creature, owned: Owned) -> tuple[int, int, int]:
    """Returns a thrown ability's count of dice, their sides and what is added: as written, or by the book."""
    count, sides, plus = _DICE.findall(written_harms(creature.book, owned.figures)[0].expression)[0]
    if _DICE.search(owned.text):
        return int(count), int(sides), int(plus or 0)
    return max(1, creature.read_for(owned, "number")), int(sides), creature.read_for(owned, "second")


def _flask(creature: Creature, owned: Owned) -> Strike:
    """Returns the strike of a thrown ability. A critical hit multiplies only its first die."""
    count, sides, plus = flask_damage(creature, owned)
    type = weapon_type(creature.book, owned.name)
    lines = (s.bonus for s in finished_strikes(creature) if s.type is type and s.bonus is not None)
    energy = written_harms(creature.book, owned.figures)[0].kind
    [[weapon]] = parse_attacks(f"{type.name.lower()} +0 (1d{sides}{plus:+} {energy})")
    weapon = replace(weapon, touch=True, extra=((f"{count - 1}d{sides}", ""),) if count > 1 else ())
    bonus = next(lines, creature.number("ranged-attack"))
    return Strike(weapon, bonus, True, type=type, grown=True)


def _harder(
    creature: Creature, play: Play, strikes: tuple[Strike, ...], owned: Owned, damage: str
) -> tuple[Strike, ...]:
    """Puts first the weapon that a charging ability names, and gives it that ability's damage."""
    names = weapon_names(creature)
    name = next((names[word] for word in owned.figures.words if word in names), strikes[0].weapon.name)
    chosen = next((strike for strike in strikes if strike.weapon.name == name), None)
    if chosen is None or play.weapon not in ("", name):
        return strikes
    [[harder]] = parse_attacks(f"+0 ({damage})")
    weapon = replace(chosen.weapon, dice=harder.dice, modifier=harder.modifier)
    bonus = chosen.bonus if play.full or chosen.bonus is None else _alone(creature, owned, name)
    return (replace(chosen, weapon=weapon, bonus=bonus), *(s for s in strikes if s is not chosen))


def _alone(creature: Creature, owned: Owned, name: str) -> int:
    """Returns a charging weapon's bonus: the ability's, printed with the charge in it, or its best."""
    if owned.figures.bonuses:
        return owned.figures.bonuses[0] - _CHARGE_BONUS
    return max(s.bonus or 0 for s in finished_strikes(creature) if s.weapon.name == name)
