"""Text that can be scanned: results in bold, arithmetic in small print, fields and a footer."""

import re
from typing import NamedTuple

import discord

from bot.discord.markup import escape, shorten, size
from bot.messages.reply import COMMENT_SIGN, Marked, Reply, Tracker
from grammar.typography import visible

FIELDS = 25
FIELD = 1024
FOOTER = 200
# The description and fields together, which leaves room in a message for a title and a footer.
_TOGETHER = 4096
# A field must have a name.
_UNNAMED = "\u200b"
# Two thirds of a phone's line.
_LONG_ITEM = 24

# Dice are found by their notation and not by a mark, so that they look the same when read from the log.
_ROLLED = re.compile(r"d[0-9%F][^ ]{0,40} \(")
_DICE = re.compile(
    r"""
      `[^`]*` | \[[^\[\]]*\]
    | (?P<d20> d20 (?:[a-z][^ ]{0,40})? [ ]\( ) (?P<natural> 20|1 ) (?= [);] | ,[ ]dropping )
    | [;,][ ] (?:dropped|dropping|rerolled|missed) [ ] (?P<dropped> (?: [^;()] | \([^()]*\) )++ ) (?=[;)])
    | [ ]=[ ] (?P<total> -?[0-9]+ ) (?= $ | [,:] | [ ]vs[ ] | [ ]· )
    """,
    re.VERBOSE,
)
_NATURALS = {"20": "✨", "1": "💀"}


class Layout(NamedTuple):
    """A reply's or a tracker's plain text, with each part in its place."""

    title: str
    text: str
    footer: str
    marks: dict[str, Marked]

    @classmethod
    def of(cls, source: Reply | Tracker, text: str) -> "Layout":
        """Moves the book's name to the footer, and the speaker's label from the last line to the first."""
        book, suffix = source.book, f" · {source.book}"
        marks = {line.removesuffix(suffix): line for line in source.marks}
        said = text.split("\n")
        lines = [line.removesuffix(suffix) for line in said if line != book or line in marks or not book]
        title, _, whose = source.title.rpartition(" · ")
        # A look-up may say where the book has a rule from, as in `Core's rule, in Aviona`.
        if not (title and book and (whose == book or whose.endswith(f" rule, in {book}"))):
            title, whose = source.title, book if lines != said else ""
        if lines and lines[-1].startswith(COMMENT_SIGN) and lines[-1] not in marks:
            lines.insert(0, lines.pop())
        footer = " · ".join(filter(None, (source.footer, whose)))
        return cls(title, "\n".join(lines), footer and shorten(visible(footer), FOOTER), marks)

    def drawn(self, line: str, small_print: bool = True) -> str:
        """Returns a line as markdown. Fields and spoilers take no `small_print`."""
        mark = self.marks.get(line)
        if mark is None and line.lstrip().startswith(COMMENT_SIGN):
            label = escape(line.lstrip().removeprefix(COMMENT_SIGN)).strip()
            return label and f"*{label}*"
        if mark and _is_a_long_list(line, mark):
            label, _, items = line.partition(": ")
            return "\n• ".join((f"**{escape(label)}:**", *map(escape, items.split(" · "))))
        head, tail = _with_small_print(line, mark) if small_print else (line, "")
        drawn = _with_marks(head, mark)
        return f"{drawn}\n-# {_with_dice(tail)}".lstrip("\n") if tail else drawn

    def in_fields(self) -> discord.Embed | None:
        """Returns an embed with a field for each section, unless there is none or they would not fit."""
        if not any(mark.section for mark in self.marks.values()) or "```" in self.text:
            return None
        fields: list[tuple[str, list[str]]] = [("", [])]
        for line in filter(str.strip, self.text.split("\n")):
            heading = self.marks[line].section if line in self.marks else ""
            drawn = self.drawn(line, small_print=len(fields) == 1 and not heading)
            section, lines = fields[-1]
            if heading != section or (len(fields) > 1 and size("\n".join((*lines, drawn))) > FIELD):
                fields.append((heading, []))
            if line.rstrip(":") != heading:
                fields[-1][1].append(drawn)
        (_, description), *rest = ((escape(name), "\n".join(lines)) for name, lines in fields)
        total = size(description) + sum(size(name + value) for name, value in rest)
        if total > _TOGETHER or len(rest) > FIELDS or not all(0 < size(value) <= FIELD for _, value in rest):
            return None
        embed = discord.Embed(description=description or None)
        for name, value in rest:
            embed.add_field(name=name or _UNNAMED, value=value, inline=False)
        return embed


def _is_a_long_list(line: str, mark: Marked) -> bool:
    """Tells a labelled list whose items are too long to pick out where a phone wraps them."""
    labelled = len(mark.strong) == 1 and mark.strong[0] == line.partition(": ")[0] + ":"
    items = line.count(" · ") + 1
    return labelled and items > 2 and len(line) > items * _LONG_ITEM and "`" not in line


def _with_small_print(line: str, mark: Marked | None) -> tuple[str, str]:
    """Divides a line into its outcome and its small print: what is marked so, or else its arithmetic."""
    if mark and mark.small and (start := line.rfind(mark.small)) >= 0:
        return line[:start].removesuffix(" · "), line[start:]
    head, _, tail = line.partition(" · ")
    if tail and _ROLLED.search(tail) and not _ROLLED.search(head) and "`" not in line:
        return head, tail
    return line, ""


def _with_marks(text: str, mark: Marked | None) -> str:
    drawn = _with_dice(text)
    if mark is None:
        return drawn
    for phrase in filter(None, (escape(phrase).strip() for phrase in mark.strong)):
        drawn = drawn.replace(phrase, f"**{phrase}**", 1)
    return f"{mark.sign} {drawn}" if mark.sign else drawn


def _with_dice(text: str) -> str:
    return _DICE.sub(_die_marked, escape(text)) if " = " in text or _ROLLED.search(text) else escape(text)


def _die_marked(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "natural":
            return f"{found['d20']}**{found['natural']}** {_NATURALS[found['natural']]}"
        case "dropped":
            return f", ~~{found['dropped']}~~"
        case "total":
            return f" = **{found['total']}**"
    return found[0]
