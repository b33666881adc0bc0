"""Prints how many of the shipped items and qualities the bot plays, as the rows of docs/gear.md."""

from collections import Counter

from bot.replies.items import is_played
from rules.book.shipped import CONTENT, read_toml
from rules.rulesets import load

_FILES = {"Equipment": "equipment", "Magic items": "magic", "Qualities": "qualities"}


def share_rows() -> list[str]:
    """Returns a row for each file: its entries, and those played whole, in part, and not at all."""
    book, rows = load("core"), []
    for title, file in _FILES.items():
        [(section, keys)] = read_toml(CONTENT / "items" / f"{file}.toml").items()
        entries = map(getattr(book, section).get, keys)
        counts = Counter(
            "no" if not is_played(each) else "part" if each.left else "whole" for each in entries
        )
        rows.append(f"| {title} | {len(keys)} | {counts['whole']} | {counts['part']} | {counts['no']} |")
    return rows


if __name__ == "__main__":
    print(*share_rows(), sep="\n")
