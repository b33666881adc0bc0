"""Creatures that play themselves: how fast they fight beside the earlier self-play, and how well."""

import random
from pathlib import Path

from benchmarks.released import RELEASE, ROOT, answer_of, python_on, unpacked
from rules.book.bestiary import shipped_creature, shipped_names
from rules.book.shipped import rulesets
from rules.rulesets import load
from tests.rules.auto.rivals import at_random, nearest, wins_against

Row = tuple[str, str, str]

# Each run of ours is as long as a `!simulate`, and starts with nothing weighed.
RUNS, OURS, THEIRS = 3, 200, 40
LINE_UPS, FIGHTS = 10, 6
# These often cannot harm their own copies, so that no way of choosing wins.
_LEFT_OUT = ("trap", "incorporeal", "swarm")


def speed(folder: Path) -> list[Row]:
    """Fights the same two heroes and three monsters on both trees by turns, in the processor's time."""
    timer = str(Path(__file__).with_name("fight_timer.py"))
    with (
        python_on(ROOT, folder, timer, "simulation") as ours,
        python_on(unpacked(folder), folder, timer, "self-play") as theirs,
    ):
        sides = {ours: OURS, theirs: THEIRS}
        for side in sides:
            answer_of(side, "-2 0")
        runs = [
            [answer_of(side, f"{run * count} {(run + 1) * count}").split() for side, count in sides.items()]
            for run in range(RUNS)
        ]
    seconds, turns = ([sum(float(run[side][at]) for run in runs) for side in (0, 1)] for at in (0, 1))
    fights = [RUNS * OURS, RUNS * THEIRS]
    rows = []
    for unit, counts, target in (("fights", fights, "5x or more"), ("turns", turns, "")):
        new, old = (count / spent for count, spent in zip(counts, seconds, strict=True))
        found = f"{new / old:.1f}x the self-play of {RELEASE} ({new:.0f} and {old:.1f} a second)"
        rows.append((f"{unit} of two against three in `core`", found, target))
    return rows


def line_ups(count: int) -> list[list[str]]:
    """Returns teams of three from the bestiary, drawn by lot from CRs 1 to 8 and within two of each other."""
    sheets = {name: shipped_creature(name).stats for name in sorted(set(shipped_names().values()))}
    kinds = {name: f"{stats.get('type')} {stats.get('subtypes')}" for name, stats in sheets.items()}
    crs = {name: sheets[name].get("cr") for name in sheets if not any(w in kinds[name] for w in _LEFT_OUT)}
    pick = random.Random("line-ups")
    lowest = (pick.randint(1, 6) for _ in range(count))
    return [pick.sample([name for name, cr in crs.items() if cr in range(low, low + 3)], 3) for low in lowest]


def strength() -> list[Row]:
    """Has each line-up fight its own copy, which chooses in a simpler way. The books take turns.

    A draw counts as half a win.
    """
    books, rows = [load(name) for name in rulesets()], []
    rivals = (("choosing at random", at_random(0), "80%"), ("always attacking the nearest", nearest, "50%"))
    for name, rival, target in rivals:
        for mapped in (False, True):
            teams = enumerate(line_ups(LINE_UPS))
            won = sum(wins_against(rival, books[at % len(books)], team, mapped, FIGHTS) for at, team in teams)
            work = f"`!auto` against the same monsters {name}, {'on a map' if mapped else 'with no map'}"
            fights = LINE_UPS * FIGHTS
            rows.append((work, f"wins {won / fights:.0%} of {fights} fights", f"{target} or more"))
    return rows
