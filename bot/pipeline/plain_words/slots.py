"""What may fill a phrase's slots. Each returns the words as a command takes them, or an empty string."""

import re
from collections.abc import Callable
from functools import lru_cache

from bot.binding import bestiary_names, combatants
from bot.binding.checks import named_alone
from bot.binding.other_bots_syntax import CHECK_NAMES
from bot.commands.rules_and_odds.rulesets import book_names
from bot.context.context import Context
from rules.book.item_names import read_item
from rules.names import nearest, squash
from rules.state.encounter import MONSTERS, PARTY
from rules.state.sheet import ABILITIES

_ARTICLE = re.compile(r"^(?:the|that|this|an?|my|some|another) ", re.IGNORECASE)
_CROWDS = {
    "me": "i me myself",
    PARTY: "party we us weall usall allofus everyone everybody youall players allplayers pcs group",
    MONSTERS: "monsters allmonsters enemies allenemies",
}


def _bare(typed: str) -> str:
    return _ARTICLE.sub("", typed).strip("\"'")


def who(context: Context, typed: str) -> str:
    """Takes whole words of the name of someone present. A prefix would make `go` a goblin."""
    typed = _bare(re.sub(r"(?i)^(?:all|both)(?: of)?(?: the)? (?=\w+s$)(?!us$)", "", typed))
    for crowd, spellings in _CROWDS.items():
        if squash(typed) in spellings.split():
            return crowd
    if re.fullmatch(r"<@!?[0-9]+>|@\w+", typed):
        return typed
    whole, words = squash(typed), {*map(squash, typed.split())}
    for combatant in combatants.nameable(context):
        name, known = _words_of(combatant.name)
        if whole == name or (words <= known and not typed.isdecimal()):
            return typed
    return ""


@lru_cache(maxsize=1024)
def _words_of(name: str) -> tuple[str, frozenset[str]]:
    """Returns a combatant's name squashed, and its words with their plurals."""
    words = [squash(word) for word in name.split()]
    plurals = (plural for word in words for plural in combatants.plurals(word))
    return squash(name), frozenset((*words, *plurals)) - {"the", "of"}


def _check(context: Context, typed: str) -> str:
    return typed if named_alone(context, typed, in_prose=False) else ""


def _condition(context: Context, typed: str) -> str:
    return typed if squash(typed) in context.book.condition_words and not _stat(context, typed) else ""


def _monster(context: Context, typed: str) -> str:
    found = bestiary_names.entry_for_one_or_many(context, _bare(typed))
    return found.name.lower() if found else ""


def _monsters(context: Context, typed: str) -> str:
    return "" if bestiary_names.entry_named(context, _bare(typed)) else _monster(context, typed)


def _item(context: Context, typed: str) -> str:
    piece = read_item(context.book, _bare(typed))
    return _bare(typed) if piece.key and not piece.make.unplayed else ""


def _spell(context: Context, typed: str) -> str:
    return _bare(typed) if squash(_bare(typed)) in context.book.spells.names else ""


def _book(context: Context, typed: str) -> str:
    return book_names(context).get(squash(_bare(typed)), "")


def _build(context: Context, typed: str) -> str:
    """Takes a race, a class and a level, in any order."""
    known = context.book.races.names | context.book.classes.names
    words = re.sub(r"(?i)\b(?:an?|level|lvl|character|[0-9]+\w*|half(?= ))\b", " ", typed).split()
    unknown = [word for word in words if squash(word) not in known]
    # Before a class, `!new` can say that a word is no race of the book's.
    fits = words and unknown in ([], words[:1] if squash(words[-1]) in context.book.classes.names else [])
    return re.sub(r"(?i) character\b", "", _bare(typed)).lower() if fits else ""


def _skill(context: Context, typed: str) -> str:
    """Takes a skill's name and nothing else. A save's name is too often another word."""
    book = context.book
    key = book.stat_names.get(squash(typed), "")
    return typed.lower() if key in (*book.skills, *ABILITIES) else CHECK_NAMES.get(squash(typed), "")


def _class(context: Context, typed: str) -> str:
    return typed if squash(typed) in context.book.classes.names else ""


def _misspelt(context: Context, typed: str) -> str:
    return "" if _check(context, typed) else next(iter(nearest(typed, context.book.skills)), "")


def _maneuver(context: Context, typed: str) -> str:
    move = context.book.moves.get(context.book.move_names.get(squash(typed), ""))
    return typed.lower() if move and move.target == "required" and not move.unlisted else ""


def _other(context: Context, typed: str) -> str:
    found = who(context, typed)
    return "" if found == "me" or typed.lower() in ("we", "us") or not context.encounter.combatants else found


def _stat(context: Context, typed: str) -> str:
    return context.book.stat_names.get(squash(typed), "")


def _command(context: Context, typed: str) -> str:
    return context.dispatcher.spellings.get(squash(typed), "")


SLOTS: dict[str, Callable[[Context, str], str]] = {
    "who": who,
    "other": _other,
    "skill": _skill,
    "maneuver": _maneuver,
    "misspelt": _misspelt,
    "class": _class,
    "monsters": _monsters,
    "check": _check,
    "condition": _condition,
    "monster": _monster,
    "item": _item,
    "spell": _spell,
    "book": _book,
    "build": _build,
    "stat": _stat,
    "command": _command,
    "gear": lambda context, typed: "" if who(context, typed) else _bare(typed),
    "thing": lambda context, typed: _bare(typed),
}
