"""The requests that wait for the worker. Servers take turns, and each channel keeps its order."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from bot.messages.reply import Reply
from bot.messages.request import Request
from bot.pipeline.table import Progress
from rules.offload import Finished


@dataclass(eq=False)
class Pending:
    request: Request
    replies: asyncio.Future[list[Reply]]
    show_progress: Callable[[str], None] | None = None
    # How far it is committed, once it has begun.
    progress: Progress | None = None
    # The jobs that its next command has asked for so far.
    finished: list[Finished] = field(default_factory=list)


class RequestQueue:
    def __init__(self) -> None:
        # The server that was served longest ago comes first.
        self._servers: dict[str, dict[Pending, None]] = {}
        # Channels whose first request waits for a job.
        self.paused: set[str] = set()

    def add(self, pending: Pending) -> None:
        self._servers.setdefault(pending.request.place.server, {})[pending] = None

    def served(self, pending: Pending, answered: bool) -> None:
        """Sends the request's server to the back, without that request if it is answered."""
        server = pending.request.place.server
        queue = self._servers.pop(server)
        if answered:
            del queue[pending]
        if queue:
            self._servers[server] = queue

    def batch(self, most: int, slow: str | None = None) -> list[Pending]:
        """Returns up to so many requests, one from each server in turn. `slow` sits out if others wait."""
        queues = (self._ready(server, most) for server in self._servers if server != slow)
        turns = zip_longest(*islice(filter(None, queues), most))
        found = list(islice(filter(None, chain.from_iterable(turns)), most))
        return found or (self._ready(slow, most) if slow in self._servers else [])

    def _ready(self, server: str, most: int) -> list[Pending]:
        queue = self._servers[server]
        ready: Iterator[Pending] = (each for each in queue if each.request.place.channel not in self.paused)
        return list(islice(ready, most))
