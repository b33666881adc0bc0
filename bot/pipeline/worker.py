"""The one thread that owns the database. It plays the waiting commands, commits once, and then replies."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import copy_context
from pathlib import Path
from typing import NamedTuple, TypeVar

from bot.messages.reply import Reply
from bot.messages.request import Request
from bot.pipeline import jobs
from bot.pipeline.request_queue import Pending, RequestQueue
from bot.pipeline.table import Progress, Table
from bot.store import Store
from bot.store.servers import Config
from rules.offload import Finished, Job, JobNeeded, deferring

T = TypeVar("T")
log = logging.getLogger(__name__)

# Keeps the first reply of a burst, and autocomplete, from waiting on all the rest.
BATCH = 50
# No command is begun this long after its batch was.
BATCH_SECONDS = 0.05

_FAULTS = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again in a moment.",
    sqlite3.SQLITE_READONLY: "cannot be written to. Its host can run `legsweep doctor`.",
    sqlite3.SQLITE_IOERR: "cannot be written to. Its host should check the disk.",
    sqlite3.SQLITE_FULL: "is on a full disk. Its host can run `legsweep doctor`.",
}


class _Played(NamedTuple):
    """How far a batch took one request. It counts only once the batch is committed."""

    pending: Pending
    progress: Progress
    wanted: Job | None = None


class Worker:
    def __init__(self, database: Path, make_table: Callable[[Store], Table]) -> None:
        self._thread = ThreadPoolExecutor(1, "worker")
        self._store = self._thread.submit(Store, database).result()
        self._table = self._thread.submit(make_table, self._store).result()
        self._waiting = RequestQueue()
        self._jobs: set[asyncio.Task[None]] = set()
        self._draining: asyncio.Task[None] | None = None
        # Some deleting has been asked for and is not finished.
        self._deleting = False

    def answer(
        self, request: Request, show_progress: Callable[[str], None] | None = None
    ) -> asyncio.Future[list[Reply]]:
        """Returns a future of the replies, set once they are on disk.

        A channel's requests are answered in the order given.
        """
        replies = asyncio.get_running_loop().create_future()
        self._waiting.add(Pending(request, replies, show_progress))
        self._wake()
        return replies

    async def addressed(self, request: Request) -> bool:
        return await self._run(lambda: self._addressed(request))

    async def ask(self, question: Callable[[Table], T], server: str = "") -> T:
        """Returns the answer to a question that only reads. Any job that it needs counts as that server's."""
        finished: list[Finished] = []
        while True:
            with deferring(finished):
                context = copy_context()
            try:
                return await self._run(context.run, question, self._table)
            except JobNeeded as wanted:
                finished.append(await jobs.finish(wanted.job, server))

    async def read(self, question: Callable[[Store], T]) -> T:
        return await self._run(lambda: question(self._store))

    async def write(self, change: Callable[[Store], T]) -> T:
        def commit() -> T:
            with self._store.transaction():
                return change(self._store)

        return await self._run(commit)

    def close(self) -> None:
        self._thread.submit(self._store.close).result()
        self._thread.shutdown()

    def _run(self, work: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    def _wake(self) -> None:
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        slow = None
        while (batch := self._waiting.batch(BATCH, slow)) or self._deleting:
            began = time.perf_counter()
            played = await self._run(self._commit, batch)
            for each in played:
                self._settle(each)
            # A server whose command overran sits out the next batch, so that others do not wait for it twice.
            overran = played and time.perf_counter() - began > 2 * BATCH_SECONDS
            slow = played[-1].pending.request.place.server if overran else None

    def _settle(self, played: _Played) -> None:
        pending, progress, wanted = played
        if pending.progress and pending.progress.played != progress.played:
            pending.finished.clear()
        pending.progress = progress
        self._waiting.served(pending, progress.done)
        if wanted:
            self._waiting.paused.add(pending.request.place.channel)
            self._jobs.add(task := asyncio.create_task(self._resume_after(wanted, pending)))
            task.add_done_callback(self._jobs.discard)
        elif progress.done and not pending.replies.cancelled():
            pending.replies.set_result(list(progress.replies))

    async def _resume_after(self, job: Job, pending: Pending) -> None:
        place = pending.request.place
        if job.progress and pending.show_progress:
            pending.show_progress(job.progress)
        pending.finished.append(await jobs.finish(job, place.server))
        self._waiting.paused.remove(place.channel)
        self._wake()

    def _addressed(self, request: Request) -> bool:
        try:
            return self._table.addressed(request)
        except Exception:
            log.exception("Could not tell whether %s is a command", request.id)
            return request.kind != "message" or request.text.startswith("!")

    def _commit(self, batch: list[Pending]) -> list[_Played]:
        try:
            with ExitStack() as transaction:
                return self._play(batch, transaction)
        except Exception as error:
            self._deleting = False
            # The low byte is the primary code, whatever detail SQLite adds to it.
            if fault := _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                log.error("Refused %d requests: %s", len(batch), error)
                return [self._not_saved(pending, f"The bot's database {fault}") for pending in batch]
            if len(batch) != 1:
                # All were rolled back, and one is to blame: the others get their turn alone.
                return self._one_by_one(batch)
            log.exception("Could not play %s", batch[0].request.id)
            cause = (
                "The bot's database failed" if isinstance(error, sqlite3.Error) else "Something went wrong"
            )
            return [self._not_saved(batch[0], f"{cause}. The host's log has the details.")]

    def _one_by_one(self, batch: list[Pending]) -> list[_Played]:
        played: list[_Played] = []
        for pending in batch:
            played += self._commit([pending])
            if not played[-1].progress.done:
                break
        return played

    def _play(self, batch: list[Pending], transaction: ExitStack) -> list[_Played]:
        """Plays the batch as far as its time allows. Chatter takes no write lock."""
        played: list[_Played] = []
        deadline, paused, locked = time.perf_counter() + BATCH_SECONDS, set(), False
        for pending in batch:
            if (channel := pending.request.place.channel) in paused:
                continue
            progress = pending.progress or self._table.begin(pending.request)
            if not (locked or progress.done):
                transaction.enter_context(self._store.transaction())
                locked = True
            played.append(self._advance(pending, progress, deadline))
            if played[-1].wanted:
                paused.add(channel)
            if time.perf_counter() >= deadline:
                break
        if self._deleting and not locked:
            transaction.enter_context(self._store.transaction())
        if self._deleting or locked:
            self._deleting = self._delete_a_slice()
        return played

    def _advance(self, pending: Pending, progress: Progress, deadline: float) -> _Played:
        """Plays the request's commands until the deadline, and at least one."""
        with deferring(pending.finished):
            while not progress.done:
                try:
                    progress = self._table.advance(progress)
                except JobNeeded as wanted:
                    return _Played(pending, progress, wanted.job)
                if time.perf_counter() >= deadline:
                    break
        return _Played(pending, progress)

    def _not_saved(self, pending: Pending, why: str) -> _Played:
        """Ends a request with a fault, after any replies that are on disk. Chatter is never told of one."""
        request, saved = pending.request, pending.progress.replies if pending.progress else ()
        title = "Nothing more was changed" if saved else "Nothing was changed"
        fault = Reply(title, (why,), tone="refusal", ephemeral=request.is_private)
        told = (*saved, fault) if pending.progress or self._addressed(request) else ()
        return _Played(pending, Progress(request, Config(), replies=told))

    def _delete_a_slice(self) -> bool:
        """Does some of the waiting deletions, and tells whether more remain. Its faults spare commands."""
        try:
            with self._store.savepoint():
                # At time 0 no removed server is due: those wait until Discord confirms the removal.
                return self._store.tidy()
        except Exception:
            if not self._store.db.conn.in_transaction:
                raise
            log.exception("Could not go on deleting, and will try after the next command")
            return False
