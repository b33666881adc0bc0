"""Heavy pure work, which a host that serves many tables can have done while it plays other commands.

Such a host plays each command inside `deferring`. The command stops with `JobNeeded`, the host rolls it back
and has the job done, and then plays it again from its start. Anywhere else the work is done on the spot.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
_Arguments = TypeVarTuple("_Arguments")


class Job(NamedTuple):
    work: Callable[..., object]
    arguments: tuple[object, ...]
    # It runs in this process, and so under no cap.
    in_thread: bool = False
    # What to show whoever is waiting, where it is one of a long row of jobs.
    progress: str = ""


class Finished(NamedTuple):
    job: Job
    result: object = None
    error: Exception | None = None


class JobNeeded(BaseException):
    """A command cannot go on until this job is done. It is no error, so no handler of errors catches it."""

    def __init__(self, job: Job) -> None:
        self.job = job


_finished: ContextVar[Sequence[Finished] | None] = ContextVar("finished", default=None)


def in_side_process(work: Callable[[*_Arguments], T], *arguments: *_Arguments, progress: str = "") -> T:
    """Returns `work(*arguments)`, done in another process under a cap on time and memory.

    `work` is a module's own pure function. Its arguments compare by value, and they and its result can be
    pickled: pass the text of a house file, never a Book.
    """
    return cast(T, _outcome(Job(work, arguments, progress=progress)))


def in_thread(work: Callable[[*_Arguments], T], *arguments: *_Arguments) -> T:
    """Returns `work(*arguments)`, done on another thread, for a result such as a Book that must stay here."""
    return cast(T, _outcome(Job(work, arguments, in_thread=True)))


def _outcome(job: Job) -> object:
    if (finished := _finished.get()) is None:
        return job.work(*job.arguments)
    for each in finished:
        if each.job == job:
            if each.error:
                raise each.error
            return each.result
    raise JobNeeded(job)


@contextmanager
def deferring(finished: Sequence[Finished]) -> Iterator[None]:
    """Runs a block in which offloaded work is answered from these jobs. Any other raises JobNeeded."""
    token = _finished.set(finished)
    try:
        yield
    finally:
        _finished.reset(token)
