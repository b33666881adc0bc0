"""Prints how many printed characters the builder agrees with: the table of docs/characters.md."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import click

from rules.book.book import Book
from rules.characters.picks import creature_of
from rules.creatures.build import written_classes
from rules.rulesets import load
from rules.state.sheet import ABILITY_NAMES, Stats

_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_BEST_CLOAK = 5


def _first_number(text: object) -> int:
    found = re.search(r"-?\d+", re.sub("[–−]", "-", str(text)))
    return int(found[0]) if found else 0


def _choices(printed: dict[str, Any]) -> Stats:
    """Returns a character's race, classes, scores and feats, and none of its totals."""
    race, _, classes = re.sub(r"\(.*?\)", "", printed["super_race"].lower()).partition(" ")
    stats: Stats = {"built": "yes", "race": race, "class": classes, "feats": printed.get("feats", "").lower()}
    return stats | {key: _first_number(printed[name]) for key, name in ABILITY_NAMES.items()}


def _saves_verdict(book: Book, printed: dict[str, Any], stats: Stats) -> tuple[str, list[int]]:
    """Returns what would account for its printed saves, and how far each is above the built one."""
    built = creature_of(book, stats)
    over = [_first_number(printed[name]) - built.number(key) for key, name in _SAVES.items()]
    fort, ref, will = over
    if not any(over):
        return "agree", over
    if fort == ref == will and 0 < fort <= _BEST_CLOAK:
        return "all three are higher by 1 to 5, as with a cloak of resistance", over
    rage = built.number("rage-strength") // 2 if built.ability("rage") else None
    if 0 <= fort == ref <= _BEST_CLOAK and will - fort == rage:
        return "printed in a rage, with or without such a cloak", over
    return "differ otherwise", over


@click.command()
@click.argument("characters", type=click.Path(exists=True, path_type=Path))
def main(characters: Path) -> None:
    """Builds each of the CHARACTERS, a file of JSON lines, and compares its base attack and saves."""
    book, counts = load("core"), Counter[str]()
    for printed in map(json.loads, characters.read_text(encoding="utf-8").splitlines()):
        if not printed.keys() >= {*ABILITY_NAMES.values(), *_SAVES.values()}:
            counts["not built: its entry lacks a score or a save"] += 1
            continue
        stats = _choices(printed)
        if not all(key in book.classes and book.classes[key].hit_die for key in written_classes(book, stats)):
            counts["not built: it has a class with no table"] += 1
            continue
        bab = _first_number(printed["base_attack"]) - creature_of(book, stats).number("bab")
        verdict, over = _saves_verdict(book, printed, stats)
        counts.update(("built", f"base attack: {'differs' if bab else 'agrees'}", f"saves: {verdict}"))
        if bab or verdict == "differ otherwise":
            click.echo(f"{printed['name']}, {printed['super_race']}: base attack {bab:+}, saves {over}")
    for what, count in sorted(counts.items()):
        click.echo(f"{count:4} {what}")


if __name__ == "__main__":
    main()
