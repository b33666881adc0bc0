"""An attack, stored questions and the start of the terminal table, each beside the last release."""

import io
import os
import subprocess
import sys
import tarfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.scale import Comparison, medians

ROOT = Path(__file__).parent.parent
RELEASE = "3409bb8"
RUNS = 9


def attack(folder: Path) -> Comparison:
    """Returns the processor's time for one attack in `rules` alone."""
    timer = str(Path(__file__).with_name("attack_timer.py"))
    with python_on(ROOT, folder, timer) as ours, python_on(unpacked(folder), folder, timer) as released:
        return _alternating(lambda: float(answer_of(ours, "")), lambda: float(answer_of(released, "")))


def question(folder: Path, asked: str) -> Comparison:
    """Returns the processor's time for a stored press of a `menu`, or for `odds` against a target."""
    timer = str(Path(__file__).with_name("question_timer.py"))
    with (
        python_on(ROOT, folder, timer, "ours.db") as ours,
        python_on(unpacked(folder), folder, timer, "released.db") as released,
    ):
        return _alternating(lambda: float(answer_of(ours, asked)), lambda: float(answer_of(released, asked)))


def start(folder: Path) -> Comparison:
    """Returns the time from starting `legsweep play`, on a database that exists, to its reply to a trip."""

    def seconds(tree: Path, database: str) -> float:
        began = time.perf_counter()
        with python_on(
            tree, folder, "-c", "from bot.cli import main; main()", "play", "--db", database
        ) as table:
            assert "Goblin" in answer_of(table, "!trip goblin +3")
            return time.perf_counter() - began

    released = unpacked(folder)
    return _alternating(lambda: seconds(ROOT, "ours.db"), lambda: seconds(released, "released.db"))


def unpacked(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / RELEASE, filter="data")
    return folder / RELEASE


def python_on(tree: Path, folder: Path, *arguments: str) -> subprocess.Popen[str]:
    """Starts Python on that tree's code, which is compiled once, as it is when installed."""
    own = {"PYTHONPATH": str(tree), "PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.Popen(
        [sys.executable, "-P", "-u", *arguments],
        cwd=folder,
        env=os.environ | own,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def answer_of(process: subprocess.Popen[str], line: str) -> str:
    assert process.stdin
    assert process.stdout
    print(line, file=process.stdin, flush=True)
    return next(answer for answer in process.stdout if answer.strip())


def _alternating(ours: Callable[[], float], released: Callable[[], float]) -> Comparison:
    # The first run of each warms up.
    return medians([(ours() * 1000, released() * 1000) for _ in range(RUNS + 1)][1:])
