"""The item that a play is aimed at, and its passing from one creature to another."""

from collections import Counter

from rules.book.book import Book
from rules.book.item_names import Piece, read_item
from rules.book.item_search import items_named
from rules.creatures.creature import Creature
from rules.creatures.inventory import with_goods, without_goods
from rules.creatures.weapons import finished, finished_strikes
from rules.creatures.worn_items import carried_pieces, equipped_pieces, pieces_in
from rules.scene import Scene
from rules.state.belongings import IN_TOTALS, Belongings, belongings_in, names_in_stat, with_names
from rules.state.memory import MemoryKey
from rules.state.play import Play
from rules.state.sheet import Stats

# In a play: the words by which it names something that its target has.
WANTED_ITEM = MemoryKey("wanted", str)
PURSE = ("purse", "coins", "money", "gold")


def wanted_among(target: Creature, play: Play, names: list[str]) -> list[str]:
    """Returns those of these items that the play names, or all of them if it names none."""
    words = WANTED_ITEM.read(play)
    return items_named(target.book, names, words) if words else names


def equipped_in(creature: Creature, slot: str) -> list[Piece]:
    """Returns what it has in a slot, under the names in its gear. An attack line's weapons are in hand."""
    book, sheet = creature.book, creature.combatant.stats
    lines = [strike.type for strike in finished_strikes(creature)] if slot == "weapon" else []
    worn = [
        *equipped_pieces(book, sheet),
        *(p for p in pieces_in(book, sheet, IN_TOTALS) if p.slot == "weapon"),
    ]
    kinds = {piece.base_key for piece in worn}
    worn += [
        piece
        for piece, _ in carried_pieces(book, sheet)
        if piece.base_key not in kinds and book.weapons.get(piece.base_key) in lines
    ]
    names = {read_item(book, name).identity: name for name in belongings_in(sheet).counts}
    return [p._replace(name=names[p.identity]) for p in worn if p.slot == slot and p.identity in names]


def with_its_weapons(creature: Creature) -> Stats:
    """Returns the sheet of a monster that lists no gear, with the made weapons of its attack lines."""
    book, sheet, counts = creature.book, creature.combatant.stats, Counter[str]()
    size = creature.words("size")[0]
    for line in finished(creature):
        together = Counter[str]()
        for weapon in dict.fromkeys(strike.weapon for strike in line if strike.held):
            piece = read_item(book, weapon.name)
            name = piece.name if size == "medium" or size in piece.name else f"{piece.name} ({size})"
            if piece.slot == "weapon" and piece.base.gp is not None:
                together[name] += weapon.count
        # A weapon that two lines name is one weapon.
        counts |= together
    return with_goods(book, sheet, Belongings(0, counts))


def is_between_players(one: Creature, other: Creature) -> bool:
    """Tells whether an item has to stay where it is: a player takes nothing from another's character."""
    seats = (one.combatant, other.combatant)
    return all(seat.owner for seat in seats) and (
        seats[0].owner != seats[1].owner or any(s.apart for s in seats)
    )


def with_lines_tied(book: Book, stats: Stats, goods: Belongings) -> Stats:
    """Returns the sheet with its attack lines tied to any weapons among these goods, to go as they go."""
    weapons = [name for name in goods.counts if read_item(book, name).slot == "weapon"]
    if not weapons or stats.keys().isdisjoint(("attack", "ranged")):
        return stats
    return with_names(stats, IN_TOTALS, list(dict.fromkeys((*names_in_stat(stats, IN_TOTALS), *weapons))))


def take_away(scene: Scene, loser: int, goods: Belongings, taker: int | None = None) -> None:
    """Takes goods from a creature, for another or for good. An attack line goes with its weapon."""
    seat = scene.combatant(loser)
    scene.edit(loser, stats=without_goods(with_lines_tied(scene.book, seat.stats, goods), goods, seat.name))
    if taker is not None:
        scene.edit(taker, stats=with_goods(scene.book, scene.combatant(taker).stats, goods))
