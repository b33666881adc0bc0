"""Whole fights through rules/ alone."""

import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from rules.book.bestiary import shipped_names
from rules.book.shipped import add_ons, rulesets
from rules.rulesets import load
from tests.rules.self_play import SelfPlay, Showing

# A long run also tries each add-on alone.
ALONE = [(extra,) for extra in add_ons() if extra == "acrobatics" or os.environ.get("LEGSWEEP_FUZZ")]
BOOKS = [(name, extras) for name in rulesets() for extras in ((), *ALONE, tuple(add_ons()))]
EVENTS = {"Checked", "Hurt", "Gained", "Lost"}


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "extras"), BOOKS)
def test_two_teams_fight_until_one_is_down(name, extras):
    played, events = Counter(), Counter()
    for seed in range(16):
        game = SelfPlay(load(name, extras), seed)
        # The last two may fall together.
        assert len(game.fight()) <= 1, seed
        played += game.played
        events += game.events
        # Deadly add-ons end most fights before a condition wears off.
        if seed >= 2 and len(played) >= 8 and events.keys() >= EVENTS:
            break
    assert len(played) >= 8
    assert events.keys() >= EVENTS


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "extras"), BOOKS)
def test_the_policy_fights_beside_random_play_and_earns_no_warning(name, extras):
    teams = ["monsters"] if len(extras) == 1 else ["party"] if extras else ["party", "monsters"]
    assert len(SelfPlay(load(name, extras), 0, by_policy=teams).fight()) <= 1


def test_a_seed_always_gives_the_same_fight():
    games = [SelfPlay(load("core"), 7) for _ in range(2)]
    assert games[0].fight() == games[1].fight()
    assert games[0].scene.encounter == games[1].scene.encounter


def test_it_needs_no_bot_and_no_database():
    program = (
        "import sys; from rules.rulesets import load; from tests.rules.self_play import SelfPlay;"
        "print(len(SelfPlay(load('aviona'), 1).fight()), {'bot', 'sqlite3', 'discord'} & sys.modules.keys())"
    )
    root = Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=root, capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == "1 set()"


def creatures_to_show(book):
    """Returns a seeded few, or with LEGSWEEP_FUZZ set the whole bestiary."""
    names = sorted(set(shipped_names().values()))
    return names if os.environ.get("LEGSWEEP_FUZZ") else random.Random(book).sample(names, 6)


@pytest.mark.parametrize(
    ("book", "name"), [(book, name) for book in rulesets() for name in creatures_to_show(book)]
)
def test_a_creature_uses_all_that_it_has(book, name):
    game = Showing(load(book), name, name)
    powers = {play.power.name for play in game.plays() if play.power}
    game.show()
    assert not game.refused
    assert powers <= game.used
    assert game.scene.encounter.fight is None


@pytest.mark.parametrize(
    ("book", "name"), [(book, name) for book in rulesets() for name in creatures_to_show(book)]
)
def test_a_creature_plays_itself_and_earns_no_warning(book, name):
    game = SelfPlay(load(book), name, [name], by_policy=["monsters"])
    game.fight(rounds=1)
    assert game.played


def test_a_showing_takes_up_what_a_hit_allows():
    game = Showing(load("core"), 1, "Behir")
    game.show()
    assert {"attack", "grapple", "breath weapon", "swallow whole"} <= game.used
