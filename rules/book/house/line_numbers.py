"""The line of a TOML text that a refusal is about."""

import re
from collections.abc import Iterator

from grammar.errors import Refusal
from rules.book.house.dangling_references import place
from rules.book.house.own_names import KeyPath
from rules.book.house.written_keys import quoted_word

_PART = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_KEY = rf"{_PART}(?:[ \t]*\.[ \t]*{_PART})*"
_STATEMENT = re.compile(rf"[ \t]*(?:\[\[?[ \t]*({_KEY})[ \t]*\]\]?[ \t]*(?:#.*)?$|({_KEY})[ \t]*=)")


def with_line(fault: Refusal, text: str) -> Refusal:
    """Returns the refusal with the number of its line in front, if the text has such a line."""
    where, word = place(fault), quoted_word(str(fault))
    rows = [
        (number, _shared(path, where), path, line.partition(" #")[0])
        for number, (path, line) in enumerate(_paths(text), 1)
        if not line.lstrip().startswith("#")
    ]
    # A fault in a shared check or set is found in a move that takes it.
    near = [row for row in rows if row[1] == len(where)] or [row for row in rows if row[1] >= 2]
    shared = [row for row in rows if row[2][:1] in (("checks",), ("modifiers",)) and where[0] == "moves"]
    named = (
        [row for row in near if word and word.search(row[3])]
        or [row for row in shared if word and word.search(row[3])]
        or near
        or [row for row in shared if len(where) > 2 and where[-1] in row[2]]
        or [row for row in rows if word and word.search(row[3])]
    )
    if not named:
        return fault
    deepest = [row for row in named if row[1] == max(each[1] for each in named)]
    if index := re.match(r"[^:]*\[(\d+)\]", str(fault)):
        items = [row for row in deepest if row[3].lstrip().startswith(("{", "[["))]
        deepest = items[int(index[1]) :] or deepest
    return Refusal(f"Line {deepest[0][0]}, {str(fault).replace('At the top', 'at the top', 1)}")


def _paths(text: str) -> Iterator[tuple[KeyPath, str]]:
    """Yields each line with the keys of the statement that it is part of."""
    header: KeyPath = ()
    path: KeyPath = ()
    in_text = False
    for line in text.replace("\r\n", "\n").split("\n"):
        if not in_text and (found := _STATEMENT.match(line)):
            keys = tuple(part.strip("\"'") for part in re.findall(_PART, found[1] or found[2]))
            header, path = (keys, keys) if found[1] else (header, header + keys)
        in_text ^= (line.count('"""') + line.count("'''")) % 2 == 1
        yield path, line


def _shared(one: KeyPath, other: KeyPath) -> int:
    return next(
        (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )
