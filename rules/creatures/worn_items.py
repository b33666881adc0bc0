"""The items that a sheet wears or carries, as abilities with rules."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.book.book import Book
from rules.book.item_names import Make, Piece, qualities_of, read_item
from rules.book.schema.items import Goods
from rules.creatures.abilities import Owned, as_owned, owned
from rules.rule_kinds import AnyRule, RuleList
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.bonus import Bonus
from rules.rule_kinds.nature import Constant
from rules.state.belongings import EQUIPPED, GEAR, IN_TOTALS, belongings_in, names_in_stat
from rules.state.sheet import Stats

# A sheet with none of these stats has no items.
OUTFITTED = frozenset((GEAR, EQUIPPED, IN_TOTALS))
_IN_AN_ATTACK_LINE = frozenset(("attack", "attacks", "damage"))


def carried_pieces(book: Book, stats: Stats) -> list[tuple[Piece, int]]:
    """Returns each item under the name that the sheet has for it, with how many there are."""
    counts = belongings_in(stats).counts
    return [(read_item(book, name)._replace(name=name), count) for name, count in counts.items()]


def pieces_in(book: Book, stats: Stats, key: str) -> list[Piece]:
    return [read_item(book, name) for name in names_in_stat(stats, key)]


def equipped_pieces(book: Book, stats: Stats) -> list[Piece]:
    """Returns what is worn or in hand. A sheet that lists its gear has to have it."""
    pieces = pieces_in(book, stats, EQUIPPED)
    if GEAR not in stats or not pieces:
        return pieces
    left = Counter({piece.identity: count for piece, count in carried_pieces(book, stats)})
    had = []
    for piece in pieces:
        left[piece.identity] -= 1
        if left[piece.identity] >= 0:
            had.append(piece)
    return had


def in_effect(book: Book, stats: Stats) -> list[Piece]:
    """Returns the items whose rules count: those that are equipped, and those carried that have no slot."""
    loose = (piece for piece, count in carried_pieces(book, stats) if count and piece.key and not piece.slot)
    return [*equipped_pieces(book, stats), *loose]


def quality_abilities(book: Book, make: Make) -> list[Owned]:
    return [as_owned(each.name.lower(), each, foes=make.foes) for each in qualities_of(book, make.qualities)]


def abilities_of(book: Book, piece: Piece) -> list[Owned]:
    """Returns what an item gives its bearer. A weapon's qualities go with its strikes instead."""
    own = [as_owned(piece.name, piece.item, piece.number)]
    qualities = quality_abilities(book, piece.make) if piece.slot in ("armor", "shield") else []
    # A power that is used so often a day is the item's own.
    return own + [each for each in qualities if each.ability.rules or not each.figures.uses]


def item_abilities(book: Book, stats: Stats) -> Iterator[Owned]:
    """Yields the abilities of the items in effect, and the loss of any that a total holds but is gone."""
    if OUTFITTED.isdisjoint(stats):
        return
    held = {piece.identity: piece for piece in pieces_in(book, stats, IN_TOTALS)}
    worn = {piece.identity: piece for piece in in_effect(book, stats)}
    for identity, piece in (worn | held).items():
        for found in abilities_of(book, worn.get(identity, piece)):
            goods = found.ability
            assert isinstance(goods, Goods)
            rules = [held_by_the_sheet(book, stats, r) if identity in held else r for r in goods.rules]
            if identity in held:
                # The totals hold what a condition of the item's costs.
                rules = [
                    r for r in rules if not (isinstance(r, Constant) and {*r.names} & book.conditions.keys())
                ]
            if identity not in worn:
                rules = [*_losses(book, rules)]
                found = as_owned(f"no {found.name}", goods := Goods(goods.name))
            acts = goods.does and "use" not in goods.when
            if rules or acts or goods.adds or goods.spell_uses or found.figures.uses:
                # What is left to the GM has been said as it was put on.
                yield found._replace(ability=replace(goods, rules=RuleList(rules), left=""))
            yield from owned(book, goods.special) if goods.special else ()


def _losses(book: Book, rules: list[AnyRule]) -> Iterator[Bonus]:
    """Yields the opposite of each bonus that a total holds. The outfit takes a part of AC off by itself."""
    for rule in of_kind(rules, Bonus):
        to = tuple(key for key in rule.to if not (key in book.stats and book.stats[key].part_of))
        if rule.in_totals and isinstance(rule.by, int) and to:
            yield replace(rule, to=to, by=-rule.by, in_totals=False)


def held_by_the_sheet(book: Book, stats: Stats, rule: AnyRule) -> AnyRule:
    """Marks a bonus that counts on every occasion as held by the total that the sheet prints for it."""
    if not isinstance(rule, Bonus) or rule.against or rule.foes:
        return rule
    if _IN_AN_ATTACK_LINE.issuperset(rule.to):
        return replace(rule, in_totals="attack" in stats)
    printed = {*stats, *(tag for key in stats if key in book.stats for tag in book.stats[key].tags)}
    return replace(rule, in_totals=not rule.on and printed.issuperset(rule.to))
