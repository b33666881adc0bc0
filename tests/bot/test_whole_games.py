"""Seeded games with abilities, spells, menus and a map all at once."""

import itertools
import os
import random

import pytest

from bot.pipeline.table import BROKE
from rules.book.shipped import rulesets, shipped_section
from rules.grid.squares import square_name
from rules.rulesets import load
from tests.bot.twins import FACTS, PLAIN, completions, in_both, outcome, seen_by_players

SCALE = int(os.environ.get("LEGSWEEP_FUZZ", "1"))
SESSIONS = pytest.mark.parametrize(("rules", "seed"), list(itertools.product(rulesets(), range(SCALE))))

# The hidden monster's numbers. Its twin has one of them a point higher.
DEFENSES = {"hp": 400, "ac": 17, "touch": 12, "ff": 15, "cmd": 19, "md": 19, "sr": 12}
BONUSES = {"fort": 6, "ref": 5, "will": 4, "cmb": 8, "perception": 7, "hit": 9}
NUMBERS = DEFENSES | BONUSES | {"breath": 15, "poison": 14, "cl": 6, "dc": 15, "uses": 8}
BRUTE = (
    "!add Brute at=14 size=large hd=8 hp={hp} ac={ac} touch={touch} ff={ff} cmd={cmd} md={md} sr={sr}"
    " fort={fort} ref={ref} will={will} cmb={cmb} perception={perception}"
    ' attack="bite +{hit} (1d8+4 plus grab and poison), 2 claws +7 (1d6+2)"'
    ' special="breath weapon (20-ft. cone, DC {breath} Ref, 2d6 fire, every 1d4 rounds),'
    " poison (Fort DC {poison}, 1/round for 4 rounds, 1 Dex, cure 1 save),"
    ' rend (2 claws, 1d6+3), regeneration 3 (acid)"'
    ' spells="spell-like (CL {cl}): {uses}/day-slow (DC {dc}), cause fear, scorching ray"'
)
PARTY = {
    "alice": 'Val class=barbarian feats="power attack, cleave" special="rage, smite evil, sneak attack +2d6"',
    "bob": 'Ezra class=cleric wis=18 cha=14 slots=9/9/9/9 special="channel energy, lay on hands"',
}
NAMES = ["brute", "brute", "brute", "val", "ezra", "ghoul"]
SPELLS = ["fireball", "hold person", "haste", "scorching ray", "web", "ray of enfeeblement", "bless", "slow"]
OWN = {
    "gm": ["breath {name} as brute", "cast slow {name} as brute", "cast scorching ray {name} as brute"],
    "alice": ["rage", "use smite evil {name}", "a {name} pa", "a {name} cleave", "escape"],
    "bob": ["channel {name}", "use lay on hands {name}", "cast {spell} {name}", "cast {spell} at={square}"],
}
ANYONES = [
    *("attack {name}", "fullattack {name}", "{move} {name}", "go {name}", "go {square}", "step {square}"),
    *("odds {name}", "odds attack {name}", "odds cast {spell} {name}", "fix +3", "actions", "map", "list"),
    *("status {name}", "counter {name}", "spellbook {name}", "log", "compare trip {name}"),
]
NOT_PLAYS = ("Undo", "Rule", "Details", "Force", "Share", "Reveal", "Join")


def begin(play, rules, numbers):
    play.seed(0)
    play(f"!rules {rules}", ":as gm", "!map 9x7", "!map wall E1-E2", "!map difficult F5-G6", "!begin")
    play(BRUTE.format(**numbers), "!add ghoul hp=300 at=3")
    for player, sheet in PARTY.items():
        common = "level=7 bab=7 hp=400 ac=16 touch=12 str=18 con=14 type=humanoid weapon=longsword"
        play(f":as {player}", f"!char {sheet} {common}", "!join")
    play(":as gm", "!place brute E4 ghoul C5 val D4 ezra C3", "!next")


class Script:
    """Who types what next. It often presses a button or picks a choice that came back."""

    def __init__(self, rules, seed):
        self.pick, self.moves = random.Random(f"{rules} {seed}"), list(load(rules).typed_moves)
        self.who, self.choices, self.in_a_menu = "gm", [], False

    def heard(self, said):
        self.choices = [label for label in said.choices if label not in NOT_PLAYS]
        self.in_a_menu = any(button.menu for reply in said.replies for button in reply.buttons)

    def line(self):
        pick = self.pick
        if self.choices and (self.in_a_menu or pick.random() < 0.5):
            return f":click {pick.choice(self.choices)}"
        self.who = pick.choice(list(OWN))
        if pick.random() < 0.15:
            self.who = "gm"
            return "!next"
        line = pick.choice(pick.choice([OWN[self.who], ANYONES])).format(
            name=pick.choice(NAMES),
            spell=pick.choice([pick.choice(SPELLS), pick.choice(sorted(shipped_section("spells")))]),
            move=pick.choice(self.moves),
            square=square_name((pick.randrange(9), pick.randrange(7))),
        )
        return f"!{line}"


@SESSIONS
def test_every_line_is_answered_and_undo_is_its_inverse(play, rules, seed):
    begin(play, rules, NUMBERS)
    play.seed(seed)
    script, undone = Script(rules, seed), 0
    for _ in range(150):
        line = script.line()
        play(f":as {script.who}")
        before, said = play.terminal.view().encounter, play.enter(line)
        assert BROKE not in said.text + said.private, line
        script.heard(said)
        after = play.terminal.view().encounter
        assert said.ok or after == before, line
        if "Undo" in said.buttons and script.pick.random() < 0.5:
            play(":as gm", "!undo")
            assert play.terminal.view().encounter == before, line
            undone += 1
    assert undone > 5


@SESSIONS
def test_hidden_twins_look_alike_while_their_outcomes_agree(play, rules, seed):
    compared = 0
    for number in random.Random(f"{rules} {seed}").sample(sorted(NUMBERS), 3):
        twins = {f"{number}-low": NUMBERS, f"{number}-high": NUMBERS | {number: NUMBERS[number] + 1}}
        for server, numbers in twins.items():
            play(":as you", f":in {server}/table")
            begin(play, rules, numbers)
        script = Script(rules, f"{seed} {number}")
        for step in range(40):
            line, outcomes, seen = script.line(), [], []
            for server in twins:
                play(f":in {server}/table", f":as {script.who}")
                play.seed(f"{seed} {number} {step}")
                said = play.enter(line)
                outcomes.append(outcome(play, said))
                seen.append(seen_by_players(said, script.who))
            if outcomes[0] != outcomes[1]:
                break
            assert seen[0] == seen[1], (number, script.who, line)
            script.heard(said)
            compared += 1
    assert compared > 10


QUESTIONS = [
    *("odds {move} brute", "odds cast {spell} brute", "odds cast {spell} at={square}", "odds brute"),
    *("odds go {square}", "odds step {square}", "odds charge ghoul", "odds {move} ghoul to={square}"),
    *("odds attack brute flanking", "odds use smite evil brute", "odds channel brute", "odds channel"),
    *("compare {move} brute", "status brute", "monster skeleton", "export", "map all", "actions", "actions"),
    *("{move} brute", "{move} ghoul to={square}", "cast {spell} brute", "effect brute prone", "go brute"),
    *("attack brute flanking", "charge ghoul", "bull rush ghoul", "place val {square}", "undo"),
]
TABLES = ["!begin hidden=yes", "!begin hidden=no", "!end"]
NEARBY = ["B2", "D2", "B4", "D5", "E5", "C4", "B6", "E3", "A6", "H2"]


class Prying(Script):
    """Players who ask all that they can about Brute, in public and in private."""

    def line(self):
        pick = self.pick
        if self.choices and (self.in_a_menu or pick.random() < 0.4):
            return f":click {pick.choice(self.choices)}"
        self.who = pick.choice(list(PARTY))
        line = pick.choice(pick.choice([OWN[self.who], ANYONES, QUESTIONS, QUESTIONS])).format(
            name=pick.choice(NAMES),
            spell=pick.choice([pick.choice(SPELLS), pick.choice(sorted(shipped_section("spells")))]),
            move=pick.choice(self.moves),
            square=pick.choice(NEARBY),
        )
        return pick.choice("!/") + line


def pry(play, rules, seed, twins):
    """Sets up each twin with its lines from the GM, and returns how many answers were compared."""
    for server, lines in twins.items():
        play(":as you", f":in {server}/table")
        begin(play, rules, NUMBERS)
        play(*lines)
    script, compared, parted = Prying(rules, f"{seed} {[*twins]}"), 0, False
    for step in range(40):
        line = script.line()
        # Once a play has gone two ways, the logs differ, as they should.
        if parted and line[1:] in ("log", "export"):
            continue
        said = in_both(play, [*twins], script.who, line, f"{seed} {step}")
        if said is None:
            script.choices, parted = [], True
        else:
            script.heard(said)
            compared += 1
    first, second = (completions(play, server, "alice") for server in twins)
    assert first == second
    return compared


@SESSIONS
def test_twins_of_another_type_alignment_hit_dice_or_immunity_look_alike(play, rules, seed):
    fact = sorted(FACTS)[(2 * [*rulesets()].index(rules) + seed) % len(FACTS)]
    twins = {"plain": [f"/set brute {PLAIN}"], fact: [f"/set brute {FACTS[fact]}"]}
    assert pry(play, rules, seed, twins) > 20


@SESSIONS
def test_twins_unrevealed_on_other_squares_look_alike(play, rules, seed):
    squares = random.Random(f"{rules} {seed}").sample(NEARBY, 2)
    # Each book starts at another kind of table, and a longer run gives it all three.
    table = TABLES[([*rulesets()].index(rules) + seed) % len(TABLES)]
    # The end of a fight clears its monsters away.
    again = ["!add ghoul hp=300", "!place ghoul C5", BRUTE.format(**NUMBERS).replace("at=14", "")]
    setup = [table, *again] if table == "!end" else [table]
    twins = {
        square: [*setup, "/set brute size=medium", f"/place brute {square} hidden"] for square in squares
    }
    assert pry(play, rules, seed, twins) > 20
