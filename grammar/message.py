"""The commands in a chat message."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

MOST_COMMANDS = 10
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_INLINE = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")
_SPOILER = re.compile(rf"{_CODE.pattern}|\\.|\|\|(?P<covered>.+?)\|\|", re.DOTALL)
# It quotes all the rest of the message.
_LONG_QUOTE = re.compile(r"^>>> ", re.MULTILINE)
_LINE = re.compile(r"^[^\S\n]*\S.*", re.MULTILINE)
_PAIR = re.compile(r"\s*[^\s=]+=")
_SENTENCE = re.compile(r"""\s*(?![a-z0-9+#-])\S[^=]*[.!?…*_"”]\s*$|.*\[\[""")

_Span = tuple[int, int]


class Line(NamedTuple):
    """One command, without its prefix, its brackets or any spoiler's bars."""

    text: str
    # It stood in `[[…]]`.
    inline: bool = False
    # Some of it was under a spoiler.
    spoiler: bool = False


def commands(
    text: str, prefix: str, calls: tuple[str, ...] = (), pasting: Collection[str] = ()
) -> list[Line]:
    """Returns a message's commands in order, up to one more than MOST_COMMANDS.

    A command begins a line, after the prefix or one of the `calls`, or else stands in `[[…]]`. One that is
    named in `pasting` takes the rest of the message.
    """
    text, spoilers = (text, []) if "||" in prefix else _uncovered(text)
    prose = _without_code(text)
    spans = list(islice(_on_lines(text, prose, _opening(prefix, calls), pasting), MOST_COMMANDS + 1))
    found = [(start, end, Line(text[start:end].strip())) for start, end in spans]
    for start, end in spans:
        prose = prose[:start] + "\n" * (end - start) + prose[end:]
    for match in islice(_INLINE.finditer(prose), MOST_COMMANDS + 1):
        found.append((*match.span(), Line(match[1].strip(), inline=True)))
    return [
        line._replace(spoiler=any(start < last and first < end for first, last in spoilers))
        for start, end, line in sorted(found)[: MOST_COMMANDS + 1]
    ]


def whole(text: str) -> Line:
    """Returns text that is one command from end to end, as a slash command's is."""
    text, spoilers = _uncovered(text)
    return Line(text, spoiler=bool(spoilers))


def _without_code(text: str) -> str:
    return _CODE.sub(lambda code: " " * len(code[0]), text)


def _uncovered(text: str) -> tuple[str, list[_Span]]:
    """Returns the text without its spoilers' bars, and where each spoiler lies in what is left."""
    spoilers: list[_Span] = []

    def uncover(match: re.Match[str]) -> str:
        if not (covered := match["covered"]):
            return match[0]
        start = match.start() - len("||||") * len(spoilers)
        spoilers.append((start, start + len(covered)))
        return covered

    return _SPOILER.sub(uncover, text) if "||" in text else text, spoilers


@lru_cache(maxsize=256)
def _opening(prefix: str, calls: tuple[str, ...]) -> re.Pattern[str]:
    """Returns the pattern for the start of a command's line."""
    mark = re.escape(prefix)
    # "! what" is an exclamation, but a prefix that is a word needs its space.
    ways = [*(rf"{re.escape(call)}[ \t,:]*(?:{mark})?" for call in calls), mark]
    exclaimed = "(?!)" if prefix[-1].isalnum() else rf"{mark}(?!\S)"
    return re.compile(
        rf"^[^\S\n]*(?:(?P<exclaimed>{exclaimed})|{'|'.join(ways)})", re.IGNORECASE | re.MULTILINE
    )


def _on_lines(text: str, prose: str, opening: re.Pattern[str], pasting: Collection[str]) -> Iterator[_Span]:
    """Yields where each command that begins a line lies. Code and long quotations hold none."""
    quote = _LONG_QUOTE.search(prose)
    marks = [
        mark
        for mark in opening.finditer(text, 0, quote.start() if quote else len(text))
        if prose.startswith(mark[0], mark.start())
    ]
    alone = len(marks) == 1 and not text[: marks[0].start()].strip()
    # A pasting command takes the rest of the message, unless every later line is a command too.
    later_lines = reversed(list(_LINE.finditer(text))) if marks else ()
    last_prose = next((line.start() for line in later_lines if not opening.match(line[0])), 0)
    for at, mark in enumerate(marks):
        if mark["exclaimed"]:
            continue
        start, stop = mark.end(), marks[at + 1].start() if at + 1 < len(marks) else len(text)
        name = re.match(r"\s*(\w*)", text[start:stop])
        if name and name[1].casefold() in pasting and start < last_prose:
            yield start, len(text)
            return
        first, *later = text[start:stop].split("\n")
        end = start + len(first)
        for line in later:
            # Amid prose a command continues only over `key=value` lines. Alone, it runs up to a sentence.
            if line.strip() and (_SENTENCE.match(line) if alone else not _PAIR.match(line)):
                break
            end += len(line) + 1
        yield start, end
