"""A total as players write it, with or without its working: `17`, `10+4+3`, `+7 +5 +2`."""

import re
from typing import NamedTuple

from rules.sheets.text import leading_number, masked
from rules.state.sheet import ABILITIES

_TERM = re.compile(r"[+-]? ?\d{1,3}(?!\d)")
# Numbers in a row. One that opens dice, a distance or a condition (`+2 vs. fear`) is not among them.
_ROW = re.compile(
    r"[+-]? ?\d{1,3}(?:(?: ?[+-] ?| )\d{1,3}(?![\d/%']|[.,]\d|d\d)"
    r"(?! ?(?:vs|v\.|versus|against|to\b|w/|with|when|while"
    r"|if|in\b|on\b|for\b|ft|feet|sq|r(?:ou)?nd))){1,12}",
    re.IGNORECASE,
)


class Total(NamedTuple):
    value: int | None
    # The text can be read in another way.
    doubtful: bool = False


def read_total(stat: str, text: str) -> Total:
    """Returns the total that the text opens with, or none where it cannot be told from its parts."""
    text = masked(text.strip())
    first = leading_number(text)
    if first is None:
        return Total(None)
    if result := re.match(r"[+-]? ?\d+(?:[ \0]*[+-] ?\d+)+[ \0]*= ?([+-]? ?\d{1,3})", text):
        return Total(leading_number(result[1]))
    row = _ROW.match(text)
    terms = [int(term.replace(" ", "")) for term in _TERM.findall(row[0])] if row else [first]
    # The 10 that a defense starts from, or a base save, followed by named parts.
    is_a_part = stat in ("ac", "touch", "ff", "cmd") and re.match(
        r"10[ \0]*\+ ?\d+[ \0]*[a-z\0]", text, re.IGNORECASE
    )
    # So is one that a name is added to, as in `+1+Dex`.
    if (
        is_a_part
        or re.match(r"(?i)[+-]? ?\d+(?: ?\+ ?[a-z]|[#?])", text)
        or (stat != "speed" and re.match(r"(?i)[+-]? ?\d+ base ?[+-]", text))
    ):
        return Total(None)
    if not row or (len(terms) > 2 and first == sum(terms[1:])):
        return Total(first)
    if stat in ABILITIES and terms[1] == (first - 10) // 2:
        return Total(first)
    if re.fullmatch(r"[+-]? ?\d+(?:[+-]\d+| [+-] \d+)+", row[0]) and not re.match(
        r" ?[A-Za-z]{3}\b", text[row.end() :]
    ):
        return Total(sum(terms), doubtful=True)
    if len(terms) > 2 and terms[-1] == sum(terms[:-1]):
        return Total(terms[-1])
    return Total(first, doubtful=True) if len(terms) == 2 or stat == "hp" else Total(None)
