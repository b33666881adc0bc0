"""A roll as people type it: notation, then `adv` or `dis`, a comment and perhaps a DC."""

import re

from msgspec.structs import replace

from grammar import limits
from grammar.caching import by_text
from grammar.dice_errors import COMMENT_HINT, excerpt
from grammar.dice_notation import check_roll_length, is_notation, parse_expression
from grammar.dice_syntax import (
    Brackets,
    Chain,
    Expression,
    Labelled,
    Negated,
    Operation,
    Pool,
    RollLine,
    Selector,
    Set,
)
from grammar.errors import Refusal

# A mention, a channel or a custom emoji, whose digits are never notation.
_TAG = re.compile(r"<(?:@[!&]?|#|a?:\w+:)[0-9]+>")
# A label or a tag is part of its word, whatever it holds.
_WORD = re.compile(rf"(?:[^\s#<\[]++|\[[^\[\]]*\]|{_TAG.pattern}|[^\s#])+|#")
_EDGES = {"adv": "h", "dis": "l"}
_DIGIT = re.compile(r"\d")
_ORDINAL = re.compile(r"\d+(st|nd|rd|th)\b", re.IGNORECASE)
# Notation that starts like this needs no digit to be told from prose, as `e` and `!` do.
_DIGITLESS = re.compile(r"[^a-z!]|!=|d[f%]", re.IGNORECASE)
# Text that looks like an attempt at notation. The parser refuses it, so it never passes as a comment.
_MEANT = re.compile(
    r"""[-+][^\W_] | [-+*×/÷%^<>=\uff0b\uff0d]+ [(.d]* \d | \(* \d* d[\d%]       # +dex, ^2, 2d6r1
      | (r[roa] | [kpd][hl] | m[ia] | cs) [<>=]* \d                              # kh3r1
      | [a-z!]{1,2} [<>=]* \d+ [-+*×/] [\d(d] | [rx] [<>=]* \d+ (?!\S)           # r1+3, x2
      | (\d*d | x | [kpd][hl] | k | r[roa] | m[ia] | cs) \s+ [<>=]* \s* \d       # d 6, kh 3
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ADDED_DICE = re.compile(r"(?:\+\s*|(?<!\S)-)\d*d\d+", re.IGNORECASE)
_LATE_ROLL = re.compile(r"\b\d*d\d+|(?<!\S)[-+]\s*\d+|\+\d+", re.IGNORECASE)
# Roll20's critical range, which here would count one success and add the bonus to that.
_CRITICAL_RANGE = re.compile(r"(1?d20|2d20k[hl]1?)cs[<>=]*[0-9]+([-+].+)", re.IGNORECASE)
_DASHES = ("-", "--", "->")
# Labels are matched so as to be passed over.
_NAMED_DC = re.compile(
    r"\[[^\[\]]*\]|(?<!\S)(?:vs\.? ?(?:dc|ac)?|dc) ?[=:]? ?(?P<dc>-?[0-9]+)(?!\S)", re.IGNORECASE
)
_BARE_DC = re.compile(r"[0-9]+")
_BEGINS_WITH_DICE = re.compile(r"[-+(\d\s]*d(\d|%|f\b)", re.IGNORECASE)
_SIDES = re.compile(r"d[\d%]|df\b", re.IGNORECASE)


def _words(text: str) -> tuple[list[str], str]:
    """Returns the words before `#`, and the text after it."""
    check_roll_length(text)
    if "#" not in text:
        return _WORD.findall(text), ""
    words: list[str] = []
    for word in _WORD.finditer(text):
        if word[0] == "#":
            remark = text[word.end() :].strip()
            if len(words) == 1 and _BARE_DC.fullmatch(words[0]) and _BEGINS_WITH_DICE.match(remark):
                raise Refusal(
                    f"`#` starts a comment. To repeat a roll, use {excerpt(f'!rr {words[0]} {remark}')}."
                )
            return words, remark
        words.append(word[0])
    return words, ""


def _notation_length(words: list[str]) -> int:
    """Returns how many of the words are notation. The rest are a comment."""
    for place, word in enumerate(words):
        if (place == 0 and word[0] == "[") or _TAG.match(word):
            return place
        if _DIGIT.search(word):
            if (place == 0 and not _ORDINAL.match(word)) or is_notation(word):
                continue
        elif _DIGITLESS.match(word) and is_notation(word):
            continue
        if not _MEANT.match(" ".join(words[place : place + 3])):
            return place - 1 if place and words[place - 1] in _DASHES else place
    return len(words)


def _roll_twice(pool: Pool, rank: str) -> Pool:
    # Each d20 has its rerolls before the choice, and only the chosen one explodes or is counted.
    operations = list(pool.operations)
    later = (n for n, operation in enumerate(operations) if operation.name not in ("rr", "ro", "mi", "ma"))
    operations.insert(next(later, len(operations)), Operation("k", (Selector(rank, 1),), f"k{rank}1"))
    return replace(pool, count=2, operations=tuple(operations))


def _with_edge(node: Expression, rank: str) -> Expression | None:
    """Returns the expression with its first 1d20 rolled twice, or None where it has none."""
    match node:
        case Pool(count=1) if node.faces == range(1, 21):
            return _roll_twice(node, rank)
        case Brackets() | Negated() | Labelled() if inner := _with_edge(node.inner, rank):
            return replace(node, inner=inner)
        case Set():
            for n, member in enumerate(node.members):
                if changed := _with_edge(member, rank):
                    return replace(node, members=(*node.members[:n], changed, *node.members[n + 1 :]))
        case Chain():
            if first := _with_edge(node.first, rank):
                return replace(node, first=first)
            for n, (sign, term) in enumerate(node.rest):
                if changed := _with_edge(term, rank):
                    return replace(node, rest=(*node.rest[:n], (sign, changed), *node.rest[n + 1 :]))
    return None


def _line(words: list[str], remark: str) -> RollLine:
    rest = [word for word in words if word.lower() not in _EDGES]
    length = _notation_length(rest)
    expression = parse_expression(" ".join(rest[:length]) or "1d20")
    comment = " ".join(rest[length:])
    if critical := _CRITICAL_RANGE.fullmatch("".join(rest[:length])):
        die, bonus = critical.groups()
        raise Refusal(
            f"That has two readings. For a roll with a critical range, type {excerpt(die + bonus)}: "
            "a sheet's attack holds the range. To count successes, use brackets: `(1d20cs>19)+8`."
        )
    if comment and (stray := (_ADDED_DICE if length else _LATE_ROLL).search(_TAG.sub("", comment))):
        raise Refusal(
            f"{excerpt(stray[0])} comes after a word, so it would not be counted. Put the roll first and "
            f"labels in brackets: `1d8 [slashing] + 1d6 [fire]`. {COMMENT_HINT}"
        )
    if len(rest) < len(words):
        edges = _EDGES.keys() & {word.lower() for word in words}
        edged = _with_edge(expression, _EDGES[min(edges)])
        if edged is None:
            raise Refusal(f"`{min(edges)}` needs a `1d20` to roll twice, as in `1d20+5 {min(edges)}`.")
        # Advantage and disadvantage cancel.
        expression = edged if len(edges) == 1 else expression
    return RollLine(expression, f"{comment} {remark}".strip())


@by_text(20_000)
def parse_roll(text: str) -> RollLine:
    """Reads `[EXPR] [adv|dis] [comment]`. The expression is 1d20 where none is given."""
    return _line(*_words(text))


def _take_dc(words: list[str]) -> tuple[list[str], str]:
    line = " ".join(words)
    for named in _NAMED_DC.finditer(line):
        if named["dc"]:
            return _WORD.findall(line[: named.start()] + line[named.end() :]), named["dc"]
    # A bare DC stands straight after the roll, or else last: `1d20 goblin 2 15` is against 15.
    length = _notation_length(words)
    for place in range(1, len(words)):
        before, after = words[place - 1], " ".join(words[place + 1 : place + 2])
        in_roll = before[-1] in "+-*×/÷<>=(," or before == "%" or _SIDES.match(after)
        if _BARE_DC.fullmatch(words[place]) and not in_roll and (place < length or not after):
            return words[:place] + words[place + 1 :], words[place]
    raise Refusal("Give the roll and then the DC, as in `1d20+5 15` or `1d20+5 dc 15`.")


def parse_roll_against(text: str) -> tuple[RollLine, int]:
    """Reads a roll and its DC, written `15`, `vs 15` or `dc 15`, before or after `adv` and the comment."""
    words, remark = _words(text)
    edges = [word for word in words if word.lower() in _EDGES]
    words, dc = _take_dc([word for word in words if word not in edges])
    if len(dc.lstrip("-")) > limits.DIGITS:
        raise Refusal(f"A DC may have at most {limits.DIGITS} digits, as in `1d20+5 15`.")
    return _line(words + edges, remark), int(dc)
