"""A reply's text: divided into pages, so that none of it is cut, and with its examples reworded."""

import textwrap
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.messages.reply import Marked, Reply

# About one screen of a phone, and inside Discord's limit for plain text.
PAGE = 1700


def paged(lines: Iterable[str]) -> tuple[str, ...]:
    """Divides lines into pages. A fenced block must be given as one line, and fit a page."""
    pages = [""]
    for whole in lines:
        for line in textwrap.wrap(whole, PAGE) if len(whole) > PAGE else [whole]:
            if pages[-1] and len(pages[-1]) + len(line) >= PAGE:
                pages.append("")
            pages[-1] += f"\n{line}" if pages[-1] else line
    return tuple(page.rstrip() for page in pages)


def reworded(reply: Reply, change: Callable[[str], str]) -> Reply:
    """Returns the reply with a change made to all its text. A line that changes keeps its layout."""
    marks = tuple(Marked(change(m), m.section, m.strong, m.sign, change(m.small)) for m in reply.marks)
    private = reply.private and replace(reply.private, text=change(reply.private.text))
    return replace(reply, pages=tuple(map(change, reply.pages)), marks=marks, private=private)


def with_prefix(reply: Reply, prefix: str) -> Reply:
    """Returns the reply with the `!` of its examples changed to this server's prefix."""
    return reply if prefix == "!" else reworded(reply, lambda text: text.replace("`!", f"`{prefix}"))
