"""How old an interaction is when it arrives. The host's clock may be wrong, so it is never asked."""

import contextlib
import math
import time
from email.utils import parsedate_to_datetime
from functools import lru_cache

import aiohttp
import discord


class InteractionAges:
    """Estimates ages, to choose whether to defer at once. Only Discord decides that one is too late."""

    def __init__(self) -> None:
        # Discord's Unix time less time.monotonic(), once a response has told it.
        self._offset: float | None = None
        # The shards that have lost their connection and not yet caught up.
        self.behind: set[int] = set()
        # For the client's `http_trace`.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._read_date)

    def age(self, interaction: discord.Interaction) -> float:
        """Returns its age in seconds, up to one too few. That of a replayed interaction is infinite."""
        shard = ((interaction.guild_id or 0) >> 22) % (interaction.client.shard_count or 1)
        if shard in self.behind:
            return math.inf
        if self._offset is None:
            return 0
        return max(time.monotonic() + self._offset - interaction.created_at.timestamp(), 0)

    async def _read_date(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        headers = ended.response.headers
        # A cached file may carry the date on which it was stored.
        if "Date" not in headers or "Age" in headers:
            return
        with contextlib.suppress(ValueError):
            least = _unix_time(headers["Date"]) - time.monotonic()
            # A date is rounded down to the second, so of two that agree the later is the nearer.
            if self._offset is None or not least <= self._offset < least + 1:
                self._offset = least


@lru_cache(maxsize=1)
def _unix_time(date: str) -> float:
    return parsedate_to_datetime(date).timestamp()
