"""Names as people type them: case, spaces and hyphens never matter."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence

from grammar.caching import by_text

_WORDS_IN_A_NAME = 8
# Writers of these leave marks off at will. In other scripts a mark makes another letter.
_ACCENTED_SCRIPTS = ("LATIN", "GREEK", "HEBREW", "ARABIC")
# Cyrillic's stress marks, and the dots of yo.
_CYRILLIC_ACCENTS = {
    *(vowel + stress for vowel in "аеиоуыэюяієѣ" for stress in "\u0300\u0301"),
    "\u0435\u0308",
}


@by_text(500_000)
def squash(name: str) -> str:
    """Returns the name without case, accents, spaces or punctuation. An emoji stands for itself.

    A mark that makes another letter stays, as in ガ, й or का. Stored names are keyed by this, so a change
    here needs a migration.
    """
    folded = unicodedata.normalize("NFKD", name).casefold()
    if folded.isascii():
        return "".join(filter(str.isalnum, folded)) or folded.strip()
    kept, letter = [], ""
    for character in folded:
        if not unicodedata.category(character).startswith("M"):
            letter = character if character.isalnum() else ""
            kept.append(letter)
        elif letter.isalpha() and not _is_accent(letter, character):
            kept.append(character)
    return "".join(kept) or folded.strip()


def _is_accent(letter: str, mark: str) -> bool:
    return (
        unicodedata.name(letter, "").startswith(_ACCENTED_SCRIPTS)
        or letter + mark in _CYRILLIC_ACCENTS
        or "VARIATION SELECTOR" in unicodedata.name(mark, "")
    )


def marked_otherwise(name: str, other: str) -> bool:
    """Tells whether each name has an accent or emoji that the other lacks, as Hà and Hạ have."""
    ours, theirs = (
        {c for c in unicodedata.normalize("NFKD", each) if unicodedata.category(c) in ("Mn", "So")}
        for each in (name, other)
    )
    return bool(ours - theirs and theirs - ours)


@by_text(50_000)
def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def longest(words: Sequence[str], known: Mapping[str, str]) -> tuple[str, int]:
    """Returns the longest squashed name in `known` that the words begin with, and how many words it takes."""
    found, joined = ("", 0), ""
    for count, word in enumerate(words[:_WORDS_IN_A_NAME], 1):
        joined += squash(word)
        if joined in known:
            found = (known[joined], count)
    return found


def any_begins(in_order: Sequence[str], start: str) -> bool:
    """Tells whether any of the sorted names begins so."""
    at = bisect_left(in_order, start)
    return at < len(in_order) and in_order[at].startswith(start)


def slips(typed: str, names: Iterable[str]) -> list[str]:
    """Returns names that are one letter added, dropped, changed or swapped away."""
    from rapidfuzz.distance import OSA

    return [name for name in names if OSA.distance(squash(typed), squash(name), score_cutoff=1) == 1]


def nearest(typed: str, names: Iterable[str], limit: int = 3, percent: float = 70) -> list[str]:
    """Returns the closest names, for suggestions and look-ups. Nothing that changes a table is picked so."""
    # Imported here, as it slows the start and few commands need it.
    from rapidfuzz import fuzz, process

    found = process.extract(
        typed, list(names), scorer=fuzz.ratio, processor=squash, score_cutoff=percent, limit=limit
    )
    return [name for name, _, _ in found]


def with_numerals(names: str) -> str:
    """Returns a name, or a list of them, with each closing numeral in capitals: `summon monster III`."""
    return re.sub(r"(?<=\w )(i{1,3}|iv|vi{0,3}|ix)(?=$|,| \()", lambda found: found[0].upper(), names)


def unhyphenated(key: str) -> str:
    """Returns a key as words, as in `bull's strength` for `bull-s-strength`."""
    return with_numerals(key.replace("-s-", "'s ").replace("-", " "))


def sentence(text: str) -> str:
    """Returns the text with a capital first. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def listed(names: Iterable[str], last: str = "or") -> str:
    *others, final = [*names] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def suggestion(typed: str, names: Iterable[str]) -> str:
    near = nearest(typed, names)
    return f" Did you mean {listed(near)}?" if near else ""
