"""Every shipped entry loads, can be played, fits Discord's limits, and has odds that sum to 1."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from bot.lookup.index import index_of
from bot.replies.moves import example
from bot.replies.pages import paged
from rules.book.shipped import CONTENT, add_ons, rulesets
from rules.book.validation.references import faults
from rules.resolve.odds import odds
from rules.resolve.prepare import prepare_all
from rules.rulesets import load
from rules.scene import Scene

ADDED = ((), ("+acrobatics",), tuple(f"+{extra}" for extra in add_ons()))
BOOKS = [(name, *extras) for name in rulesets() for extras in ADDED]
EVERY_BOOK = pytest.mark.parametrize("chosen", BOOKS, ids=" ".join)


def book_of(chosen):
    return load(chosen[0], tuple(extra[1:] for extra in chosen[1:]))


def fits_discord(reply):
    return (
        len(reply.title) <= 256
        and len(reply.buttons) <= 25
        and all(len(page) <= 2000 for page in reply.pages)
    )


@pytest.mark.sweep
@EVERY_BOOK
def test_every_move_is_played_from_its_example_and_its_odds_sum_to_one(play, chosen):
    play(
        f"!rules {' '.join(chosen)}", "!char Mira level=6 hp=40 ac=15 bab=6 str=14 weapon=1d8", "!add goblin"
    )
    moves, summed = book_of(chosen).typed_moves, 0
    moves = {key: move for key, move in moves.items() if not any("needs-a-" in t for t in move.traits)}
    for key, move in moves.items():
        aimed = "goblin" if move.target == "holder" and not move.example else ""
        line = f"!move {example(key, move)} {aimed} force"
        view = play.terminal.view()
        said = play(line if "vs " in line or not move.roll or move.unopposed else f"{line} vs 15")
        assert all(map(fits_discord, said.replies)), key
        assert "{" not in said.text, key
        asked = next(view.store.log.changes(view.place.channel)).entry.records[-1].play
        for check in prepare_all(Scene(view.book, view.encounter, view.dice), asked):
            assert sum(chance for _, chance in odds(check).outcomes()) == 1, key
            summed += 1
        play("!undo", f"!odds move {example(key, move)} {aimed} force")
    assert summed >= len(moves)


@pytest.mark.sweep
@pytest.mark.parametrize("name", rulesets())
def test_a_shipped_book_names_nothing_that_it_lacks_under_any_add_on(name):
    for extras in ((), *((extra,) for extra in add_ons()), tuple(add_ons())):
        assert list(map(str, faults(load(name, extras)))) == []


def test_no_file_of_a_book_overwrites_an_entry_of_another():
    for folder in (file.parent for file in Path(str(CONTENT)).rglob("ruleset.toml")):
        files = (tomllib.loads(file.read_text("utf-8")) for file in folder.glob("*.toml"))
        sections = (pair for file in files for pair in file.items() if isinstance(pair[1], dict))
        counts = Counter((section, key) for section, entries in sections for key in entries)
        assert [entry for entry, count in counts.items() if count > 1] == [], folder.name


@EVERY_BOOK
def test_every_page_is_found_by_its_name_and_fits(chosen):
    shelf = index_of(book_of(chosen))
    for page in shelf.pages:
        lines = shelf.lines(page)
        assert page in shelf.named(page.name)
        assert lines, page
        assert len(page.name) <= 80
        assert max(map(len, paged(lines))) <= 2000
        assert not any("{" in line or line.count("`") % 2 for line in lines), page


@pytest.mark.sweep
@pytest.mark.parametrize("name", rulesets())
def test_every_condition_can_be_given_lived_with_for_a_round_and_cleared(play, name):
    play(f"!rules {name}", "!begin", "!add orc hp=500 at=2", "!add ogre hp=500 at=1", "!next")
    for key in load(name).conditions:
        assert key in play(f'!effect orc "{key}" force').conditions("orc")
        play("!attack ogre as orc force", "!attack orc as ogre force", "!status orc", "!next", "!next")
        assert key not in play("!clear orc all", "!set orc hp=500/500", "!set ogre hp=500/500").conditions(
            "orc"
        )
