"""A refusal names a key as its user wrote it, where the migration has since translated that key."""

import re
from typing import Any

from grammar.errors import Refusal
from rules.book.house.own_names import tables_in
from rules.book.shipped import Raw


def in_written_keys(fault: Refusal, written: Raw, tables: Raw) -> Refusal:
    """Returns a refusal about a file's `tables` as one about the file as it was `written`."""
    where, colon, cause = str(fault).partition(": ")
    place = written_place(where, written, tables, quoted_word(cause))
    return fault if place == where else Refusal(f"{place}{colon}{cause}")


def quoted_word(refusal: str) -> re.Pattern[str] | None:
    """Returns a pattern for the first name or placeholder that a refusal quotes."""
    quoted = re.search(r"`([^`]+)`|(\{\w+\})", refusal)
    return re.compile(rf"(?<![\w-]){re.escape(quoted[1] or quoted[2])}(?![\w-])") if quoted else None


def written_place(where: str, written: Raw, tables: Raw, word: re.Pattern[str] | None = None) -> str:
    """Returns a place in `tables`, such as `moves.trip.outcomes[0].text`, in the keys that were `written`.

    Past the last key that the two share, it goes to the one that holds the word.
    """
    steps = re.findall(r"\.?[^.\[]+|\[[^\]]*\]", where)
    origins: list[tuple[int, Any, Any]] = [(0, written, tables)]
    # A fault in a shared check or set is found in a move that takes it.
    if steps[:1] == ["moves"]:
        for section, skipped in (("checks", 2), ("modifiers", 3)):
            now = tables_in(tables, section)
            origins += [(skipped, table, now.get(key)) for key, table in tables_in(written, section).items()]
    for start, old, new in origins:
        for at, step in enumerate(steps[start:], start):
            if (inner := _under(old, step)) is None:
                if _under(new, step) is None:
                    break
                return "".join(steps[:at]) + _key_holding(old, new, word)
            old, new = inner, _under(new, step)
        else:
            if start < len(steps):
                break
    return where


def _under(value: object, step: str) -> object:
    if isinstance(value, dict):
        return value.get(step.removeprefix("."))
    if isinstance(value, list) and step[1:-1].isdecimal() and int(step[1:-1]) < len(value):
        return value[int(step[1:-1])]
    return None


def _key_holding(old: object, new: object, word: re.Pattern[str] | None) -> str:
    """Returns a dot and the translated key whose value has the word, or an empty string."""
    if not word or not isinstance(old, dict):
        return ""
    translated = (key for key, value in old.items() if _under(new, key) != value)
    return next((f".{key}" for key in translated if word.search(str(old[key]))), "")
