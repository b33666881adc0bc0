"""What the qualities in a weapon's name, such as keen or flaming, do to its strikes."""

from msgspec.structs import replace

from rules.book.book import Book
from rules.book.item_names import Make, qualities_of, read_item, weapon_make
from rules.creatures.abilities import Owned, as_owned, carried_by
from rules.creatures.carried_rules import Carried
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.outfit import weapon_name
from rules.creatures.weapons import Strike
from rules.creatures.worn_items import carried_pieces, quality_abilities
from rules.rule_kinds.attacks import ExtraDamage
from rules.rule_kinds.base import RollRule, of_kind
from rules.rule_kinds.bonus import Bonus
from rules.rule_kinds.nature import Traits

_PLAIN = Make()
_TOO_STIFF = -2


def make_of(book: Book, strike: Strike) -> Make:
    """Returns what a strike's weapon and ammunition are made as. A monster's `frost bite` is only a name."""
    name = strike.weapon.name
    if strike.bonus is not None and not (strike.enhancement or (strike.held and strike.type.name)):
        return _PLAIN
    make = weapon_make(book, name) if " " in name or "-" in name else _PLAIN
    if not strike.ammunition:
        return make
    shot = read_item(book, strike.ammunition).make
    qualities = tuple(dict.fromkeys((*make.qualities, *shot.qualities)))
    return make._replace(qualities=qualities, foes=make.foes or shot.foes)


def strike_abilities(creature: Creature, strike: Strike) -> list[Owned]:
    """Returns the qualities of a strike, and the item itself where that is a flask with more to it."""
    book, make = creature.book, make_of(creature.book, strike)
    found = quality_abilities(book, make) if make.qualities else []
    if "splash" in strike.type.traits and strike.bonus is None:
        piece = read_item(book, strike.type.name)
        found.append(as_owned(piece.name, piece.item))
    return found


def strike_rules(creature: Creature, strike: Strike) -> list[Carried[RollRule]]:
    """Returns the rules of a strike's qualities, less the dice that its attack line prints already."""
    if " " not in strike.weapon.name and not strike.ammunition:
        return []
    key = (strike_rules, strike.weapon, strike.bonus is None, strike.ammunition)
    return [*creature.remembered(key, _strike_rules, creature, strike), *_by_rating(creature, strike)]


def _by_rating(creature: Creature, strike: Strike) -> list[Carried[RollRule]]:
    """Returns what a bow that is built for one Strength costs a stronger or a weaker archer."""
    if strike.bonus is not None or not (strike.type.adds and strike.ranged):
        return []
    bows = (piece for piece, _ in carried_pieces(creature.book, creature.stats) if piece.make.rating)
    rating = max((bow.make.rating for bow in bows if weapon_name(bow) == strike.weapon.name), default=0)
    if not rating or not (over := (current(creature, "str") or 0) - rating):
        return []
    rule = Bonus(to=("hit-damage",), by=-over) if over > 0 else Bonus(to=("roll",), by=_TOO_STIFF)
    return [Carried(rule, "bow's rating")]


def _strike_rules(creature: Creature, strike: Strike) -> list[Carried[RollRule]]:
    known = creature.book.damage_types
    printed = {(dice, type if type in known else "") for dice, type in strike.weapon.extra}
    return [
        Carried(rule, owned.name, owned=owned)
        for owned in strike_abilities(creature, strike)
        for rule in of_kind(owned.ability.rules, RollRule)
        if not (isinstance(rule, ExtraDamage) and (rule.dice, rule.type) in printed)
    ]


def is_seeking(creature: Creature, strike: Strike) -> bool:
    """Tells whether a quality of the strike frees it of every miss chance."""
    rules = (rule for owned in strike_abilities(creature, strike) for rule in owned.ability.rules)
    return any("ignores-concealment" in rule.names for rule in of_kind(rules, Traits))


def more_attacks(creature: Creature, strikes: tuple[Strike, ...]) -> int:
    """Returns the strikes that the first weapon's qualities add to a routine which does not show them."""
    rules = (carried.rule for carried in strike_rules(creature, strikes[0]))
    shown = strikes[0].bonus is not None and strikes[1:2] == strikes[:1]
    more = (creature.worth(rule.by) for rule in of_kind(rules, Bonus) if "attacks" in rule.to)
    return 0 if shown else max(more, default=0)


def with_qualities(book: Book, strike: Strike) -> Strike:
    """Returns a strike with the range and the mercy that its qualities give it."""
    for quality in qualities_of(book, make_of(book, strike).qualities):
        type = replace(strike.type, range=(strike.type.range or quality.range) * quality.range_times)
        weapon = replace(strike.weapon, rider=carried_by(book, strike.weapon))
        weapon = replace(weapon, nonlethal=weapon.nonlethal or quality.nonlethal)
        weapon = replace(weapon, threat=20, multiplier=2) if quality.blunted else weapon
        strike = replace(strike, type=type, weapon=weapon)
    return strike
