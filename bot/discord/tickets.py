"""A place in a queue, which can be taken now and waited for later, or only for a while."""

import asyncio
from typing import Self


class Ticket:
    def __init__(self, queue: asyncio.Lock) -> None:
        self._queue = queue
        self._called = asyncio.create_task(queue.acquire())
        self._left = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.leave()

    async def wait(self, seconds: float | None = None) -> None:
        """Returns when all earlier tickets have left the queue, or after that many seconds."""
        if self._left or self._called.done():
            return
        if seconds is None:
            await self._called
        else:
            await asyncio.wait([self._called], timeout=seconds)

    @property
    def is_called(self) -> bool:
        """Whether all earlier tickets have left the queue."""
        return self._called.done()

    def leave(self) -> None:
        if not self._left and not self._called.cancel() and not self._called.cancelled():
            self._queue.release()
        self._left = True
