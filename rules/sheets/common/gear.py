"""The gear that a sheet came with, which its finished totals hold already."""

import re
from collections.abc import Iterable

from grammar.gear_list import entries_in, read_coins, read_listing, written_listing
from rules.book.book import Book
from rules.book.item_figures import armor_of
from rules.book.item_names import Piece
from rules.creatures.inventory import displaced, with_equipped, with_gear, with_goods
from rules.creatures.loads import IMPORTED_LOAD, LOADS, coin_pounds, load_of
from rules.creatures.rebuilding import off_the_table
from rules.creatures.worn_items import carried_pieces, equipped_pieces, pieces_in
from rules.sheets.text import leading_number, tidy
from rules.state.belongings import (
    BANKED,
    EQUIPPED,
    EVERYTHING,
    GEAR,
    IN_TOTALS,
    MONEY,
    SETTLED,
    Belongings,
    belongings_in,
    with_names,
)
from rules.state.sheet import ABILITY_NAMES, Stats

_LONGEST_NAME, _MOST_BANKED = 80, 999_999
_NOTHING = re.compile(r"(?i)none|nothing.*|-+|n/?a|standard|incidental|double|triple|other treasure|npc gear")
# `longbow with 20 arrows` is two items.
_WITH = re.compile(r"(?i),? (?:with|and) (?=[0-9]+ (?!charges|uses))")
_SHORTENED = re.compile(rf"(?i)(?<=[a-z] )(?:{'|'.join(ABILITY_NAMES)})(?= \+[0-9])")
_PARTS = {"armor": "armor-bonus", "shield": "shield"}


def gear_entries(text: str) -> list[str]:
    """Returns the items of a printed list, without prose and words such as `none`."""
    # A stat block's reader has shortened the `Strength +2` of a belt.
    text = _SHORTENED.sub(lambda found: ABILITY_NAMES[found[0].lower()], text)
    entries = (entry.strip(" .*-•").removeprefix("and ") for entry in entries_in(_WITH.sub(", ", text)))
    return [
        entry for entry in entries if entry and len(entry) <= _LONGEST_NAME and not _NOTHING.fullmatch(entry)
    ]


def listed_item(name: str, quantity: str) -> list[str]:
    """Returns the entry for one row of a sheet, if it is an item. A comma does not split it: `Ink, black`."""
    text, count = re.sub(r"[,;](?![^()]*\))", "", tidy(name)), leading_number(quantity)
    count = 1 if count is None else count
    if count < 1 or not gear_entries(text):
        return []
    if read_coins(coins := f"{count} {text}"):
        return [coins]
    own, each, charges = read_listing(text)
    return [written_listing(own, count * (each or 1), charges) if count > 1 else text]


def with_its_gear(book: Book, stats: Stats, entries: Iterable[str]) -> Stats:
    """Returns the stats with the gear. What the totals may hold already is equipped, and adds nothing."""
    stats = with_gear(book, stats, ", ".join(entries))
    pieces = [piece for piece, _ in carried_pieces(book, stats) if piece.key]
    for piece in sorted(pieces, key=lambda each: not _is_shown(book, stats, each, exactly=True)):
        worn = piece.slot not in ("", "weapon", "ammunition") and _is_shown(book, stats, piece)
        if worn and not displaced(book, stats, piece):
            stats = with_equipped(book, stats, piece)
    held = [piece for piece in pieces if piece.slot == "weapon" or (not piece.slot and piece.item.rules)]
    stats = with_names(stats, IN_TOTALS, [piece.name for piece in (*equipped_pieces(book, stats), *held)])
    # Money alone is no list of gear.
    stats = with_names(stats, SETTLED, [EVERYTHING] if GEAR in stats else [])
    if coin_pounds(off_the_table(book, stats)):
        # A sheet does not say where its wealth is kept, and its totals are for no load of coins.
        stats = stats | {BANKED: min(belongings_in(stats).copper // 100, _MOST_BANKED)}
    load = load_of(off_the_table(book, stats)).name
    if load == LOADS[0] or "load" in stats or "cr" in stats:
        return stats
    return stats | {IMPORTED_LOAD: "medium" if load == "medium" else "heavy"}


def _is_shown(book: Book, stats: Stats, piece: Piece, exactly: bool = False) -> bool:
    """Tells whether the sheet's AC may hold this armor or shield. One that lists no parts may hold any."""
    if piece.slot not in _PARTS:
        return True
    bonus = stats.get(_PARTS[piece.slot])
    if exactly:
        return bonus == armor_of(book, piece).bonus
    return bool(bonus) or (
        "ac" in stats and stats.keys().isdisjoint(_PARTS.values()) and piece.slot == "armor"
    )


def with_own_belongings(book: Book, old: Stats, new: Stats) -> Stats:
    """Returns a sheet that is imported again, with the gear and money that its character has by now.

    Only what the new totals hold, and the old ones did not, joins those.
    """
    if GEAR in new:
        old = {key: value for key, value in old.items() if key != IMPORTED_LOAD}
    if GEAR not in old:
        return old | new
    stats = old | {key: value for key, value in new.items() if key not in (GEAR, MONEY, EQUIPPED)}
    known = {
        p.identity for p in (*pieces_in(book, old, IN_TOTALS), *(p for p, _ in carried_pieces(book, old)))
    }
    worn, listed = {piece.identity for piece in equipped_pieces(book, new)}, belongings_in(new)
    for piece in (each for each in pieces_in(book, new, IN_TOTALS) if each.identity not in known):
        charges = {name: left for name, left in listed.charges.items() if name == piece.name}
        stats = with_goods(book, stats, Belongings(0, {piece.name: 1}, charges))
        if piece.identity in worn:
            stats = with_equipped(book, stats, piece)
    return stats
