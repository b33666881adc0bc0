"""Finds where each stat block of a paste starts, and its name.

Line breaks are only ever a hint: a PDF drops them and a narrow window adds them.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from grammar.typography import plain
from rules.sheet import SIZES
from rules.sheets.draft import check_count
from rules.sheets.limits import BLOCK_CHARACTERS, NAME_CHARACTERS
from rules.sheets.phrases import masked

# A word starts after a non-letter or, where a space was lost, at its capital: "ft.Melee", "DodgeSkills".
WORD = r"(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z])))"
CR = re.compile(r"cr:?\s?(\d/\d|\d{1,3}(?:\.\d{1,3})?|[½⅓¼⅙⅛]|-)", re.IGNORECASE)
KIND = (
    rf"(?:(?:[lnc][gne]|n)\s?)?(?P<size>{'|'.join(SIZES)})\s?(?P<type>aberration|animal|construct|dragon|fey"
    r"|humanoid|magical\s?beast|monstrous\s?humanoid|ooze|outsider|plant|undead|vermin)"
)
# The lines that open a block, in the order printed. A block ends where that order starts again.
_OPENINGS = re.compile(
    rf"{WORD}(?:(?P<kind>{KIND})(?=[\s\0]{{0,120}}(?:\([^()]{{0,120}}?)?(?:init|senses|defen[sc]e|ac:?\s?\d))"
    r"|(?P<init>init(?:iative)?:?\s?[+-]\s?\d)"
    r"|(?P<ac>(?:ac|armor\sclass):?\s?\d{1,3}(?=[\s\0,;]{0,120}(?:touch|flat|hp|hit\spoints))))",
    re.IGNORECASE,
)
_RANKS = {"kind": 0, "init": 1, "ac": 2}
_ABILITY_ROW = r"str\s?[\d-]{1,3}[,;\s]{0,3}dex"
# Tactics restate a raging barbarian's numbers without the rage, under the same labels.
_TACTICS = re.compile(
    r"base\sstatistics.{0,1200}?(?=statistics[\s:]{0,3}" + _ABILITY_ROW + ")", re.IGNORECASE | re.DOTALL
)
_HEADING = re.compile(
    r"(?:defen[sc]es?(?=\s{0,2}ac:?\s?\d)|offen[sc]e(?=\s{0,2}(?:speed|spd|melee|ranged))"
    r"|statistics(?=\s{0,2}str))",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(WORD + r"(?:xp:?\s?\d|(?:fe)?male\s[a-z])", re.IGNORECASE)
_HEADER_CHARACTERS = 600


class Block(Struct, frozen=True):
    name: str
    # Lines that ran together leave no mark between one block's last word and the next one's name.
    name_is_certain: bool
    # From the name to the first opening line: CR, XP, race and class.
    header: str
    body: str


def split_blocks(paste: str, limit: int) -> list[Block]:
    text = _cleaned(paste)
    starts: list[int] = []
    floors: list[int] = []
    for floor, start in _openings(text):
        floors.append(floor)
        starts.append(start)
        check_count(len(starts), limit)
    if not starts and (first := re.search(WORD + r"(?:ac|hp):?\s?\d", text[:BLOCK_CHARACTERS], re.I)):
        floors, starts = [0], [first.start()]
    names = [_name_span(text, floor, start) for floor, start in zip(floors, starts, strict=True)]
    ends = [*(name_start for name_start, _, _ in names[1:]), len(text)]
    return [
        Block(text[left:right], certain, text[right:start], text[start : min(end, start + BLOCK_CHARACTERS)])
        for (left, right, certain), start, end in zip(names, starts, ends, strict=False)
    ]


def _cleaned(paste: str) -> str:
    text = plain(re.sub(r"```(?:[a-z]{1,10}(?=\r?\n))?|`", "", paste))
    lines = (" ".join(re.sub(r"[*\x00-\x08]|__", "", line).split()) for line in text.splitlines())
    text = "\n".join(line.lstrip("#> ") for line in lines)
    text = re.sub(r"[-=_~─━]{4,}", "\n", text)
    text = re.sub(r"\n{3,}", "\n\n", text)
    # A line may be wrapped at any hyphen: "19-\n20", "flat-\nfooted".
    text = re.sub(r"(?<=\w)-\n(?=\w)", "-", text)
    # A heading with no line break after it would hide the label that follows.
    return _HEADING.sub(r"\n", _TACTICS.sub("", text)).strip()


def _openings(text: str) -> Iterator[tuple[int, int]]:
    """For each block: where the last one's opening lines ended, and where its own begin."""
    floor, last_rank, bare = 0, len(_RANKS), True
    for found in _OPENINGS.finditer(masked(text)):
        rank = _RANKS[found.lastgroup or ""]
        if rank <= last_rank:
            # Prose may give the AC of a web or a second form; only a CR makes that a new creature.
            header = text[max(floor, found.start() - _HEADER_CHARACTERS) : found.start()]
            if rank == _RANKS["ac"] and not bare and not CR.search(header):
                continue
            yield floor, found.start()
            bare = rank == _RANKS["ac"]
        floor, last_rank = found.end(), rank


def _name_span(text: str, floor: int, opening: int) -> tuple[int, int, bool]:
    left = max(floor, opening - _HEADER_CHARACTERS)
    right = left + _name_end(text[left:opening])
    before = text[left:right].rstrip(" \n([-:,|")
    right = left + len(before)
    line = before.rpartition("\n")[2]
    whole_line = line != before or left == 0
    if whole_line and len(line) <= NAME_CHARACTERS and not (floor and re.search(r"[;+]|,.*,", line)):
        return right - len(line), right, True
    return right - len(_last_words(line)), right, False


def _name_end(header: str) -> int:
    if ratings := list(CR.finditer(header)):
        # One that is far above belongs to the last block's ecology: "(CR 3 leader)".
        after = header[ratings[-1].end() :]
        if len(after) < 120 or re.match(r"[\s)]{0,3}(?:/\s?mr|xp|\n)", after, re.IGNORECASE):
            return ratings[-1].start()
    tail = max(len(header) - 200, 0)
    if found := _AFTER_NAME.search(header, tail):
        return found.start()
    # A last line such as "Human fighter 3" is the class, if there is a line above it for the name.
    above, _, last = header.rstrip().rpartition("\n")
    if above.strip() and not above.endswith("\n") and re.fullmatch(r"\S+ [^,;+]+ \d\d?[ \0]*", masked(last)):
        return len(above)
    return len(header)


def _last_words(line: str) -> str:
    """The capitalised words that end the line, less the one that closes a list: "Languages Giant Ogre"."""
    found = re.search(r"(?:[A-Z][\w'-]{0,24} ){0,4}[\w'-]{1,25}$", line[-NAME_CHARACTERS:])
    words = found[0].split(" ") if found else []
    for index, word in enumerate(words[:-2]):
        if word in ("Language", "Languages"):
            return " ".join(words[index + 2 :])
    closes_list = len(words) > 1 and line.removesuffix(" ".join(words)).endswith(", ")
    return " ".join(words[1:] if closes_list else words)
