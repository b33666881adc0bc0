"""Feats and skills as players list them, one to a line and with notes of their own."""

import re

from rules.names import longest
from rules.rulesets import load
from rules.sheets.common import phrases
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.text import masked, tidy

# When a feat was taken: `1:`, `Level 3 -`, `Human bonus:`.
_TAKEN = re.compile(
    r"^[\W_]*(?:(?:(?:level|lvl?|l|feat|bonus|human|racial"
    r"|fighter|class|\d+(?:st|nd|rd|th)?)[ .]*){1,4}[:.)-] ?|[a-z]{1,3}\d\d?:? )?",
    re.IGNORECASE,
)
# These headings follow the feats, but elsewhere they are ordinary words: "undead traits".
_AFTER_FEATS = re.compile(
    r"(?i)traits|drawbacks|tricks\s|\n(?:items|money|spells|notes|weapons|attacks):|\n(?:planned|future)\b"
)
_WORDS_IN_A_FEAT = 4
_SKILL_LINE = re.compile(
    r"^[^\w\n]{0,4}([A-Za-z][^\n,;\d+]{2,45}?)[ :]{0,3}([+-] ?\d[\d +=-]{0,40})(?:\([^\n]*\))?$", re.MULTILINE
)
_TITLE = re.compile(r"[A-Z][\w'-]*(?: (?:[A-Z][\w'-]*|of|the|and|on|from|for)){0,4} ?(?:\([^()]*\))?")


def read_feat_lines(draft: SheetBuilder, text: str) -> None:
    """Reads a printed list of feats, which may be wrapped, or one that has a feat on each line."""
    text = _AFTER_FEATS.split(text)[0]
    lines = [line for line in map(tidy, text.split("\n")) if line]
    first = masked(lines[0]) if lines else ","
    is_printed = ";" in first or ("," in first and not re.search(r"^[\W\d]|: | - ", first))
    if is_printed or any(line.count("(") != line.count(")") for line in lines):
        phrases.read_feats(draft, tidy(text))
        return
    for line in lines:
        # "Weapon Focus: Axe" names a choice, and "Dodge: +1 AC" only describes.
        line = re.sub(
            r"(?i)^(.{0,20}(?:focus|specialization|critical))(?::| -) ([a-z ]{3,20})$",
            r"\1 (\2)",
            _TAKEN.sub("", line),
        )
        for feat in phrases.items(next(iter(phrases.items(line, " - |:")), "")):
            if not _read_feat(draft, feat, line.islower()):
                break


def _read_feat(draft: SheetBuilder, text: str, is_lower_case: bool) -> bool:
    """Reads a feat's name, or a known one that its description follows. Tells whether it was only a name."""
    book, words = load("core"), text.split()
    key, count = longest(words, book.ability_names)
    if _TITLE.fullmatch(text) or (is_lower_case and len(masked(text).split()) <= _WORDS_IN_A_FEAT):
        phrases.read_feats(draft, "" if phrases.is_a_skill(text) else text)
        return True
    if key and book.abilities[key].feat:
        choice = re.match(r"\([^()]{1,25}\)", " ".join(words[count:]))
        phrases.read_feats(draft, " ".join([*words[:count], choice[0] if choice else ""]))
    else:
        draft.unread("feats", text)
    return False


def read_skill_lines(draft: SheetBuilder, text: str) -> None:
    """Reads each line that is a skill and its bonus, unless the skill is known already."""
    if "perception" not in draft.stats and (
        found := re.search(r"(?:^|[;,] |Senses:? )Perc(?:eption)?:? ?([+-]\d+)", masked(text), re.MULTILINE)
    ):
        draft.number("perception", found[1])
    for found in _SKILL_LINE.finditer(text):
        if phrases.is_a_skill(found[1]) and draft.stats.keys().isdisjoint(phrases.skill_stats(found[1])):
            phrases.read_skill(draft, found[1], found[2])
