"""Seeded sessions of plausible and garbled commands."""

import itertools
import os
import random
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.pipeline.table import BROKE, DISPATCHER
from rules.book.shipped import rulesets
from rules.rulesets import load
from tests.bot.twins import FACTS, PLAIN, in_both
from tests.rules.self_play import SeededDice

# For a long fuzzing run: LEGSWEEP_FUZZ=100 pytest tests/bot/test_properties.py
SCALE = int(os.environ.get("LEGSWEEP_FUZZ", "1"))
SESSIONS = pytest.mark.parametrize(("rules", "seed"), list(itertools.product(rulesets(), range(SCALE))))
NAMES = ["brute", "mira", "bram", "g1", "goblin 2", "goblins", "party"]
WORDS = [
    *(
        "+3",
        "-2",
        "5",
        "1d6",
        "vs 15",
        "as mira",
        "as brute",
        "force",
        "x2",
        "group",
        "at=9",
        "rounds=1",
        "hp=3/9",
        "fire",
    ),
    *(
        "ref 12 half",
        "prone",
        "shaken",
        "all",
        "stealth",
        "will",
        "ac=+2",
        "take10",
        "# why",
        '"',
        "=",
        "²",
        "0",
        "add",
        "heal",
    ),
]


def lines(rules, seed, without):
    pick, book = random.Random(f"{rules} {seed}"), load(rules)
    commands = [command for command in DISPATCHER.commands.values() if command.name not in without]
    for _ in range(250):
        move, command = pick.choice(list(book.moves)), pick.choice(commands)
        options = [option.replace("=", "=2") for option in book.moves[move].options.values()] or [""]
        words = " ".join(pick.choices(WORDS + NAMES, k=pick.randint(0, 3)))
        yield pick.choice(
            [
                f"!{move} {pick.choice(NAMES)} {pick.choice(options)} force",
                f"!{move} {pick.choice(options)} {pick.choice(WORDS)}",
                f"!{pick.choice(['odds', 'compare', 'secret'])} {move} {pick.choice(NAMES)}",
                f"!{command.name} {words}",
                f"!{pick.choice(command.examples).replace('goblin', pick.choice(NAMES))}",
                f"!effect {pick.choice(NAMES)} {pick.choice(list(book.conditions))} rounds=1",
                pick.choice(
                    [
                        "!next",
                        "!next",
                        "!delay",
                        "!fix +4",
                        "!vs 12",
                        "!attack brute",
                        "!attack mira",
                        ":click",
                    ]
                ),
            ]
        )


def begin(play, rules, seed):
    play.terminal.dice.fallback = SeededDice(seed)
    play(f"!rules {rules}", ":as gm", "!begin", "!add goblin x2 group")
    play(
        "!add Brute hp=7830 ac=7290 cmd=7370 md=7390 cmb=7410 fort=7130 ref=7170 will=7190"
        ' perception=7270 attack="maul +751 (1d4)"'
    )
    for player, name in (("alice", "Mira"), ("bob", "Bram")):
        play(f":as {player}", f"!char {name} level=6 bab=6 hp=300 ac=15 str=14 dex=14 weapon=1d8", "!join")
    play(":as gm", "!next")


def session(play, rules, seed, without=()):
    """Each line, who typed it, and the answer. A click presses one of the last buttons."""
    begin(play, rules, seed)
    pick, buttons = random.Random(seed), ["End turn"]
    for line in lines(rules, seed, without):
        who = pick.choice(["gm", "gm", "alice", "bob"])
        line = f":click {pick.choice(buttons)}" if line == ":click" else line
        play(f":as {who}")
        before = play.terminal.view().encounter
        said = play.enter(line)
        buttons = said.buttons or buttons
        yield line, who, before, said


@SESSIONS
def test_a_command_is_answered_or_refused_and_undo_is_its_inverse(play, rules, seed):
    undone = 0
    for line, _, before, said in session(play, rules, seed, without=("config", "forget")):
        assert BROKE not in said.text + said.private, line
        after = play.terminal.view().encounter
        if not said.ok:
            assert after == before, line
        elif "Undo" in said.buttons and not line.startswith(":click"):
            play(":as you", "!undo")
            assert play.terminal.view().encounter == before, line
            undone += 1
            play.terminal.table.store.save(play.terminal.place, after)
    assert undone > 20


@SESSIONS
def test_hidden_numbers_never_reach_a_player(play, rules, seed):
    for line, who, _, said in session(
        play, rules, seed, without=("begin", "end", "gm", "i", "config", "forget", "undo")
    ):
        if play.terminal.view().fight is None:
            break
        trackers = [reply.tracker.text for reply in said.replies if reply.tracker]
        # The terminal also prints what is sent to the GM alone.
        to_the_gm = all(reply.private and reply.private.readers == ("gm",) for reply in said.replies)
        seen = "\n".join([said.text, *trackers, "" if who == "gm" or to_the_gm else said.private])
        # Feet moved are an outcome, and are shown even though they follow the margin.
        assert not re.findall(r"(?<![\d.,])(7[1-8]\d\d|7[56]\d)\b(?! f(ee)?t)", seen), line


@SESSIONS
def test_no_line_of_a_players_tells_hidden_twins_apart_but_by_its_outcome(play, rules, seed):
    pick = random.Random(f"{rules} {seed}")
    fact = pick.choice(sorted(FACTS))
    twins = {"one": (PLAIN, "D3"), "other": (FACTS[fact], "B2")}
    for server, (sheet, square) in twins.items():
        play(":as you", f":in {server}/table")
        begin(play, rules, seed)
        play(f"/set brute {sheet}", "!map 8x8", "!place mira C3 bram C4 brute D4")
        play("!place g1 B4", f"/place g2 {square} hidden")
    # These read the log, which differs once a play has gone two ways, or the server's own records.
    without = ("log", "export", "luck", "config", "forget")
    compared = 0
    for step, line in enumerate(itertools.islice(lines(rules, seed, without), 60)):
        if line != ":click":
            typed = pick.choice("!/") + line[1:]
            compared += bool(in_both(play, [*twins], pick.choice(["alice", "bob"]), typed, f"{seed} {step}"))
    assert compared > 30


@settings(max_examples=150 * SCALE, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from([*sorted(DISPATCHER.commands.keys() - {"config"}), "trip", "i add", "i hp"]),
    st.text(max_size=40),
)
def test_any_text_gets_a_reply_or_a_handled_error(play, command, text):
    said = play.enter(f"!{command} {text}")
    assert BROKE not in said.text
