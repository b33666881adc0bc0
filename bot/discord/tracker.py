"""A fight's one pinned message, edited in place."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable

import discord
from msgspec import Struct

from bot.discord.delivery import Delivery
from bot.discord.drawing import draw_tracker, picture_of
from bot.discord.posting import FAILURES, Outlet, allowed_in, channel_of, may_fail, message_in, with_retries
from bot.discord.tickets import Ticket
from bot.messages.reply import Tracker
from bot.messages.request import Request
from bot.pipeline.worker import Worker

log = logging.getLogger(__name__)

# Changes within this many seconds of an edit share the next one, which leaves the channel's limit on edits
# room for a turn's results.
PAUSE = 2.0
# The statuses of a refusal that will not pass by itself.
_REFUSED = (400, 403)


class _Change(Struct, frozen=True):
    tracker: Tracker
    request: Request
    # The way to whoever gave the command.
    delivery: Delivery


class Trackers:
    def __init__(self, client: discord.Client, worker: Worker) -> None:
        self._client = client
        self._worker = worker
        self._waiting: dict[str, list[_Change]] = {}
        # The channels that have been told, in their present fight, why its tracker is not posted or pinned.
        self._told: set[str] = set()
        # By channel, the tracker's message and a hash of the board that it has a picture of.
        self._pictured: dict[str, tuple[str, int]] = {}

    def note(self, tracker: Tracker, request: Request, delivery: Delivery) -> bool:
        """Queues a change. Returns True if the caller must start `keep_up` for the channel."""
        idle = request.place.channel not in self._waiting
        changes = self._waiting.setdefault(request.place.channel, [])
        if tracker.new:
            self._told.discard(request.place.channel)
        # Only the latest matters, except that a fight's end is never skipped.
        if changes and not changes[-1].tracker.over:
            changes.pop()
        changes.append(_Change(tracker, request, delivery))
        return idle

    async def keep_up(self, channel: str, turn_to_post: asyncio.Lock) -> None:
        changes = self._waiting[channel]
        try:
            while changes:
                # Waits for the replies that are queued, which it must not overtake.
                with Ticket(turn_to_post) as ticket:
                    await ticket.wait()
                    change = changes.pop(0)
                try:
                    await self._show(change)
                except (*FAILURES, sqlite3.Error) as error:
                    log.warning("Could not show the tracker in channel %s: %s", channel, error)
                    if isinstance(error, discord.HTTPException) and error.status in _REFUSED:
                        why = change.delivery.advice.to_posting("post the fight's tracker", error)
                        await self._tell(change, f"{why}\n`/list` shows the order.")
                await asyncio.sleep(PAUSE)
        finally:
            del self._waiting[channel]

    async def _tell(self, change: _Change, advice: str) -> None:
        channel = change.request.place.channel
        if channel not in self._told:
            self._told.add(channel)
            await change.delivery.complain(advice)

    async def _show(self, change: _Change) -> None:
        tracker, request, place = change.tracker, change.request, change.request.place
        channel = channel_of(self._client, place)
        old_id = await self._worker.read(lambda store: store.tracker(place.channel))
        allowed, board = allowed_in(channel), tracker.board
        # An edit that names no attachments keeps the picture that is there.
        kept = self._pictured.pop(place.channel, None) == (old_id, hash(board))
        if old_id:
            old = message_in(self._client, place, int(old_id))
            picture = await picture_of(board) if board and allowed.files and not kept else None
            post = draw_tracker(tracker, allowed, picture)
            edited = await _tried("edit", lambda: old.edit(**post.to_edit(keep_files=kept)))
            if edited and not tracker.over:
                if board and allowed.files:
                    self._pictured[place.channel] = old_id, hash(board)
                return
        new_id = ""
        if not tracker.over:
            outlet = Outlet(channel, f"{request.id}t")
            picture = await picture_of(board) if board else None
            [new] = await outlet.send(lambda allowed: [draw_tracker(tracker, allowed, picture)])
            new_id = str(new.id)
            if new.attachments:
                self._pictured[place.channel] = new_id, hash(board)
        await self._worker.write(lambda store: store.set_tracker(place.server, place.channel, new_id))
        if old_id:
            await _tried("retire", old.unpin if tracker.over else old.delete)
        if tracker.over:
            self._told.discard(place.channel)
        else:
            await self._pin(change, new)

    async def _pin(self, change: _Change, message: discord.Message) -> None:
        try:
            await with_retries(message.pin)
        except discord.HTTPException as error:
            log.info("Could not pin the tracker in channel %s: %s", message.channel.id, error)
            if error.status in _REFUSED:
                why = change.delivery.advice.to_pinning("pin the fight's tracker", error)
                await self._tell(change, f"{why}\nIt is still kept up to date.")


async def _tried(verb: str, call: Callable[[], Awaitable[object]]) -> bool:
    with may_fail(f"{verb} a tracker"):
        await with_retries(call)
        return True
    return False
