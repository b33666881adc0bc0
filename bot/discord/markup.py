"""A reply's plain text as Discord's markdown, in parts that fit."""

import re
from collections.abc import Callable, Iterable, Iterator

from grammar.typography import visible

_FENCED = re.compile(r"(```.*?```)", re.DOTALL)
_WORD = re.compile(r"`[^`\n]+`|[^\s`]+|[\s`]")
# A user, role, channel, custom emoji, time or slash command. Only `allowed_mentions` makes one ping.
TAG = re.compile(
    r"<(?:@[!&]?|\#|a?:\w{1,32}:|/[-\w]{1,32}(?:[ ][-\w]{1,32}){0,2}:|t:-?)\d{1,20}(?::[a-zA-Z])?>"
)
# Only what Discord would act on, so that `d20 (14) + 3 > 12` stays as it is.
_MARKUP = re.compile(
    rf"""
      (?P<kept> `[^`\n]+` | https?://[\w./%#?=&+-]+ | {TAG.pattern} )
    | (?P<mention> @(?=everyone|here) | (?<=<)@ )
    | (?P<indent> ^[ ]* (?=>|\#{{1,3}}[ ]|-\#[ ]|-[ ]) | ^[ ]*\d+ (?=\.[ ]) ) (?P<opener>.)
    | [\\*_`] | ~(?=~) | (?<=~)~ | \|(?=\|) | (?<=\|)\|
    | (?<=\])\((?=\s*<?\w+:)
    | <(?=[\#/:]|a:|t:|id:|https?:)
    """,
    re.MULTILINE | re.VERBOSE,
)
# Most lines hold nothing to escape, which this sees in a tenth of the time.
_HARMLESS = re.compile(r"(?![ >#-]|[0-9]+\.)[A-Za-z0-9 ()+,./:;=%!?'·•▶→-]*")


def size(text: str) -> int:
    """Returns a text's length in UTF-16 units, the stricter of the ways that Discord counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def shorten(label: str, limit: int) -> str:
    if size(label) <= limit:
        return label
    while size(label) >= limit:
        label = label[: min(len(label), limit) - 1]
    return label + "…"


def escape(prose: str) -> str:
    return prose if _HARMLESS.fullmatch(prose) else _MARKUP.sub(_escaped, visible(prose))


def _escaped(match: re.Match[str]) -> str:
    if match["kept"]:
        return match[0]
    if match["mention"]:
        return "@\u200b"
    return f"{match['indent'] or ''}\\{match['opener'] or match[0]}"


def split(text: str, limit: int, draw: Callable[[str], str] = escape) -> list[str]:
    """Returns the text in parts that break between lines or else words. Code stays code in each.

    `draw` turns a line into markdown. A line that would then not fit is only escaped.
    """
    text = visible(text)
    if "```" not in text and size(whole := "\n".join(map(draw, text.split("\n")))) <= limit:
        return [whole.strip("\n")] if whole.strip() else []
    return [part.strip("\n") for part in _pack(_pieces(text, limit, draw), limit) if part.strip()]


def covered(part: str) -> str:
    """Returns escaped text under a spoiler. Bars inside its code, or at its ends, would close that early."""
    return "||" + re.sub(r"(?<=\|)(?=\||\Z)|\A(?=\|)", "\u200b", part) + "||"


def _pieces(text: str, limit: int, draw: Callable[[str], str]) -> Iterator[str]:
    for index, block in enumerate(_FENCED.split(text)):
        if index % 2:
            yield from _fenced(block, limit)
            continue
        for number, line in enumerate(block.split("\n")):
            if number:
                yield "\n"
            yield from [drawn] if size(drawn := draw(line)) <= limit else _words(line, limit)


def _fenced(block: str, limit: int) -> list[str]:
    if size(block) <= limit:
        return [block]
    lines = block[3:-3].strip("\n").splitlines(keepends=True)
    slices = (piece for line in lines for piece in _slices(line, limit))
    return ["```\n" + part.rstrip("\n") + "\n```" for part in _pack(slices, limit - len("```\n\n```"))]


def _words(line: str, limit: int) -> Iterator[str]:
    for word in _WORD.findall(line):
        if word.startswith("`") and word != "`":
            yield from (
                f"`{piece}` " if size(word) > limit // 3 else word for piece in _slices(word[1:-1], limit)
            )
        else:
            yield from map(escape, _slices(word, limit))


def _slices(text: str, limit: int) -> list[str]:
    """Returns the text in slices that fit even if escaping doubles every character."""
    step = limit // 3
    return [text[start : start + step] for start in range(0, len(text), step)]


def _pack(pieces: Iterable[str], limit: int) -> list[str]:
    parts, room = [""], limit
    for piece in pieces:
        if (length := size(piece)) > room:
            parts.append("")
            room = limit
        parts[-1] += piece
        room -= length
    return parts
