"""Saying which other books have a move or a command that this one lacks."""

from collections.abc import Callable, Iterator
from functools import cache

from bot.context.channel_rules import shipped_books
from bot.context.context import Context
from bot.pipeline.rewording import mentions_someone
from grammar.command import leading_words
from rules.book.book import Book
from rules.book.shipped import Raw, add_ons, lineage, rulesets, shipped
from rules.names import listed, longest, squash


@cache
def _shipped_moves() -> dict[str, str]:
    """Returns the spellings of every shipped move, so that no book is loaded for another bot's word."""
    return {spelling: spelling for ruleset in shipped().values() for spelling in _moves_in(ruleset)}


def _moves_in(ruleset: Raw) -> Iterator[str]:
    for key, move in ruleset.get("moves", {}).items():
        aliases = move.get("aliases", ()) if isinstance(move, dict) else ()
        yield from map(squash, (key, *([aliases] if isinstance(aliases, str) else aliases)))


def books_with_move(context: Context, line: str) -> str:
    """Returns a sentence that names the other books with the line's move, or an empty string."""
    words = leading_words(line).words
    spelling, count = longest(words, _shipped_moves())
    if not count or spelling in context.book.move_names:
        return ""
    books = _books(context, lambda ruleset: spelling in _moves_in(ruleset)).items()
    moves = {key: book.moves[found] for key, book in books if (found := book.move_names.get(spelling))}
    # `!withdraw 500` and `!search cats` are for other bots.
    rest = line[leading_words(line).ends[count - 1] :].strip()
    aimed = not rest[:1].isdigit() and any(move.target not in ("none", "optional") for move in moves.values())
    if not moves or not (not rest or rest[0] in "+-" or aimed or mentions_someone(context, line)):
        return ""
    return _found_in(context, next(iter(moves.values())).name, list(moves))


def books_with_mechanism(context: Context, name: str, mechanism: str) -> str:
    """Returns a sentence that names the other books with the mechanism that a command needs."""
    books = _books(
        context, lambda ruleset: mechanism in ruleset.get("mechanisms", {}) | ruleset.get("settings", {})
    )
    keys = [key for key, book in books.items() if mechanism in book.mechanisms]
    lacking = f"`!{name}` is not part of {context.book.name}. `!rules` shows the other books."
    return _found_in(context, f"`!{name}`", keys) if keys and context.rules.name not in keys else lacking


def _books(context: Context, mentions: Callable[[Raw], bool]) -> dict[str, Book]:
    """Returns the shipped books, and this one with each add-on, by the word that `!rules` takes.

    Loading all would take half a second, so it passes over those in which no file `mentions` what is sought.
    """
    keys = [key for key in shipped() if any(mentions(shipped()[each]) for each in lineage(key))]
    added = (f"+{key}" for key in add_ons() if key in keys)
    return shipped_books((*(key for key in rulesets() if key in keys), *added), context.rules.name)


def _found_in(context: Context, name: str, keys: list[str]) -> str:
    # An add-on only counts where it brings what its book lacks.
    keys = [key for key in keys if key[0] != "+" or context.rules.name not in keys]
    names = listed((shipped()[key.removeprefix("+")]["name"] for key in keys), "and")
    return f"{name} is not part of {context.book.name}. It is in {names}: `!rules {keys[0]}` switches."
