"""The tables of other_bots_syntax.toml, each by its squashed spellings."""

from importlib.resources import files

import tomli

from rules.names import squash

_WRITTEN = tomli.loads((files("bot.binding") / "other_bots_syntax.toml").read_text(encoding="utf-8"))


def _table(name: str) -> dict[str, str]:
    return {squash(typed): meant for typed, meant in _WRITTEN[name].items()}


LINES, OPENINGS, VERBS = _table("lines"), _table("openings"), _table("verbs")
CHECK_NAMES, SAVE_NAMES, FLAGS = _table("checks"), _table("saves"), _table("flags")
BOOK_NAMES, STRAY_WORDS = _table("books"), frozenset(_WRITTEN["stray-words"].split())
ADVICE = {word: text for words, text in _WRITTEN["advice"].items() for word in words.split()}
