"""How much work one command may do. Steps are counted, not timed, so every host gives the same answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# A step is roughly a microsecond.
STEPS = 300_000


class Overspent(Exception):
    """A command has used up its budget. It is not a Refusal, as the rules carry on after some of those."""


_left: ContextVar[list[float] | None] = ContextVar("left", default=None)


def steps_left() -> float:
    left = _left.get()
    return left[0] if left else STEPS


def spend(steps: float) -> None:
    """Counts work against the command under way, if there is one. Call it where users set a loop's length."""
    if left := _left.get():
        left[0] -= steps
        if left[0] < 0:
            raise Overspent(
                f"That is past the limit of work for one command ({STEPS:,} steps), so nothing was changed. "
                "Try it on fewer creatures at once, with fewer effects, or under simpler house rules."
            )


def running_low(fifths: float = 1) -> bool:
    """Tells whether the command has under so many fifths left, and should do only what it must."""
    left = _left.get()
    return bool(left and left[0] < STEPS * fifths / 5)


@contextmanager
def budgeted() -> Iterator[None]:
    """Runs a block in which `spend` raises Overspent after STEPS."""
    token = _left.set([STEPS])
    try:
        yield
    finally:
        _left.reset(token)
