"""Telling a new creature's name from a word that was typed for some other reason."""

from bot.binding.other_bots_syntax import STRAY_WORDS
from bot.context.context import Context
from rules.book.item_names import read_item
from rules.names import squash


def is_a_stray_word(context: Context, typed: str) -> bool:
    """Tells whether words in lower case, and not in quotes, begin with a stat, an item or a stock word."""
    first = typed.partition(" ")[0]
    if not first.islower() or f'"{typed}' in context.text:
        return False
    return (
        squash(first) in STRAY_WORDS
        or squash(first) in context.book.stat_names
        or bool(read_item(context.book, typed).key)
    )
