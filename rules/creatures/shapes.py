"""The rules of a shape that a creature takes: the spell's numbers, and the body of the creature copied."""

import re
from collections.abc import Iterator
from itertools import groupby

from grammar.attack_line import Weapon
from rules.book.shapes import Likeness, Shapes
from rules.creatures.abilities import Owned, owned
from rules.creatures.creature import Creature
from rules.creatures.routine import SECONDARY, natural_damage
from rules.creatures.speeds import SPEEDS
from rules.creatures.weapons import Strike, finished
from rules.rule_kinds import AnyRule
from rules.rule_kinds.attacks import NaturalAttacks
from rules.rule_kinds.bonus import Bonus
from rules.rule_kinds.defenses import Resistance, Vulnerability
from rules.rule_kinds.hindrances import Bars
from rules.rule_kinds.nature import Grants, Size, Traits

_USUAL_SPEED, _ROOTED = 30, 5
_SLOWED = "heavily-armored"
_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
# What one of an unusual size gains first, by its steps from Medium.
_TO_USUAL_SIZE = {
    -4: {"str": 6, "dex": -6},
    -3: {"str": 6, "dex": -4},
    -2: {"str": 4, "dex": -2},
    1: {"str": -4, "dex": 2, "con": -2},
    2: {"str": -8, "dex": 4, "con": -4},
    3: {"str": -12, "dex": 4, "con": -6},
    4: {"str": -16, "dex": 4, "con": -8},
}


def shape_rules(
    bearer: Creature, spell: Shapes, shape: Likeness, body: Creature | None, dc: int
) -> list[AnyRule]:
    """Returns all that the shape gives. Without a `body` it has only what the spell itself says."""
    first = _TO_USUAL_SIZE.get(bearer.number("size"), {})
    scores = {key: first.get(key, 0) + shape.scores.get(key, 0) for key in (*shape.scores, *first)}
    reach = body.stats.get("reach", body.book.map.reach.get(shape.size)) if body else spell.reach
    rules: list[AnyRule] = [
        Size(becomes=shape.size, reach=reach if isinstance(reach, int) else None),
        *(Bonus(to=(key,), by=by, type="size") for key, by in scores.items() if by),
        *([Bonus(to=("ac",), by=shape.natural, type="natural")] if shape.natural else []),
        *_speeds(bearer, spell, shape, body),
        *shape.rules,
        *spell.rules,
        Traits(("polymorphed", "armor-melds") if spell.melds else ("polymorphed",)),
    ]
    if spell.melds:
        worn = {key: bearer.number(key) for key in ("armor-bonus", "shield")}
        rules += [Bonus(to=(key,), by=-by) for key, by in worn.items() if by > 0]
        if penalty := bearer.number("acp"):
            rules.append(Bonus(to=("str-skills", "dex-skills"), by=penalty))
        if not spell.speaks and not bearer.able("casts-in-any-shape"):
            rules.append(Bars(("casting",)))
        if line := _attacks(spell, body) if body else spell.attack:
            rules.append(NaturalAttacks(line, alone=True))
        elif body:
            # Its weapons have melded, and the shape has none.
            rules.append(Bars(("attacks",)))
    special = [spell.special.format(dc=dc, **shape.words), shape.special]
    if body:
        strength = (bearer.number("str") * 2 + scores.get("str", 0)) // 2
        kept = (found for found in body.abilities if found.key in spell.abilities)
        special += [
            re.sub(r"\d+", str(spell.numbers[found.key]), found.text, count=1)
            if found.key in spell.numbers
            else _with_own_figures(found, bearer, body, strength, dc)
            for found in kept
        ]
        rules += _energies(spell, body)
    if text := ", ".join(filter(None, special)):
        rules.append(Grants(text))
    return rules


def _speeds(bearer: Creature, spell: Shapes, shape: Likeness, body: Creature | None) -> Iterator[Bonus]:
    """Yields the differences from its own speeds. It keeps only the kinds of movement that the shape has."""
    speeds = {key: min(body.number(key), most) for key, most in spell.speeds.items()} if body else {}
    if body:
        speeds["speed"] = body.number("speed") if any(map(body.number, SPEEDS)) else _ROOTED
        # Fast movement is not of its own body, so it stays.
        faster = (each.ability.adds.get("speed") for each in bearer.abilities if speeds["speed"])
        speeds["speed"] += sum(map(bearer.evaluate, filter(None, faster)))
    if body and not spell.melds and bearer.number(_SLOWED) > body.number(_SLOWED):
        # Armor that does not meld takes a third off the shape's speed, rounded down to 5 feet.
        speeds["speed"] -= speeds["speed"] // 15 * 5
    speeds |= shape.speeds
    for key in SPEEDS if body else speeds:
        own = bearer.number(key) if key in bearer.stats or key != "speed" else _USUAL_SPEED
        if change := speeds.get(key, 0) - own:
            yield Bonus(to=(key,), by=change, type="movement")


def _attacks(spell: Shapes, body: Creature) -> str:
    """Returns the body's natural attacks, with their bare dice and the riders that the spell allows."""
    lines = (
        [s for s in line if not (s.ranged or s.automatic or (s.held and s.type.name))]
        for line in finished(body)
    )
    written, strikes = [], next(filter(None, lines), list[Strike]())
    # A body's only kind of natural attack is a primary one.
    several = len({strike.weapon.name for strike in strikes}) > 1
    for _, alike in groupby(strikes, lambda strike: strike.weapon):
        strike = next(alike)
        weapon: Weapon = strike.weapon
        if not (weapon.dice or weapon.modifier):
            # A touch that only brings a rider is no attack to copy.
            continue
        riders = [found.name for found in owned(body.book, weapon.rider) if found.key in spell.abilities]
        secondary = " -5" if several and natural_damage(body, strike) == SECONDARY else ""
        damage = " plus ".join((weapon.dice or "1", *riders))
        written.append(f"{f'{weapon.count} ' if weapon.count > 1 else ''}{weapon.name}{secondary} ({damage})")
    return ", ".join(written)


def _with_own_figures(found: Owned, bearer: Creature, body: Creature, strength: int, dc: int) -> str:
    """Returns the ability with the spell's DC, and with its bearer's Strength and attack bonus."""
    text = re.sub(r"DC \d+", f"DC {dc}", found.text)
    if found.ability.strikes == "own":
        # An attack gains what effects add as it is made.
        strength = bearer.number("str")
        text = re.sub(r" [+-]\d+(?!\d*d)", f" {bearer.number('melee-attack'):+}", text)

    def added(dice: re.Match[str]) -> str:
        return f"{dice[1]}{strength * 3 // 2 if int(dice[2]) > body.number('str') else strength:+}"

    return re.sub(r"(\d+d\d+)\+(\d+)", added, text)


def _energies(spell: Shapes, body: Creature) -> Iterator[AnyRule]:
    if spell.resists is None:
        return
    resisted = " ".join((*body.words("immune"), *body.words("resist"))).split()
    if spell.resists:
        yield from (Resistance(energy, spell.resists) for energy in _ENERGIES if energy in resisted)
    if weak := tuple(energy for energy in _ENERGIES if energy in body.words("vulnerable")):
        yield Vulnerability(weak)
