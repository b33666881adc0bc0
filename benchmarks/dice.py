"""Dice, from text to total and arithmetic, beside Avrae's d20."""

import json
import statistics
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

from benchmarks.released import ROOT, answer_of

# d20 pins lark-parser, which would overwrite lark.
PEER = ROOT / ".venv-d20"
RUNS = 9
SHAPES = (
    "1d20+{}",
    "2d20kh1+{}",
    "2d6+{}",
    "8d6+{}",
    "4d6kh3+{}",
    "2d6ro<3+{}",
    "1d8[slashing]+2d6[fire]+{}",
    "(1d8+{})*2",
)


def _repeated(_run: int) -> list[str]:
    return [shape.format(5) for shape in SHAPES] * 400


def _new(run: int) -> list[str]:
    # No bonus comes twice, so neither engine's cache can help.
    return [shape.format(100 * (run + 1) + bonus) for bonus in range(100) for shape in SHAPES]


def _large(_run: int) -> list[str]:
    return ["1000d6kh999"]


def _peer_python() -> Path:
    python = PEER / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not PEER.exists():
        venv.create(PEER, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "d20==1.1.2"], check=True, capture_output=True)
    return python


def _start(python: Path, engine: str) -> subprocess.Popen[str]:
    command = [str(python), "-m", "benchmarks.dice_timer", engine]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _seconds(timer: subprocess.Popen[str], expressions: list[str]) -> float:
    return float(answer_of(timer, json.dumps(expressions)))


def measure() -> list[tuple[str, str, str]]:
    """Rows of work, figure and what is asked. A figure is the median ratio of alternating runs."""
    with _start(_peer_python(), "d20") as peer, _start(Path(sys.executable), "legsweep") as ours:

        def ratio(work: Callable[[int], list[str]]) -> str:
            ratios = [_seconds(peer, work(run)) / _seconds(ours, work(run)) for run in range(RUNS)]
            return f"{statistics.median(ratios):.1f}x d20's rate"

        return [
            ("dice, repeated expressions", ratio(_repeated), "3x or more"),
            ("dice, new expressions", ratio(_new), "1.5x or more"),
            ("1000d6kh999", ratio(_large), "20x or more"),
        ]
