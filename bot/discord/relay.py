"""From a Request to its posted replies. Each channel's requests are played in the order that they came."""

import asyncio
import itertools
import logging
from collections.abc import Coroutine, Sequence
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache, TTLCache
from msgspec.structs import replace

from bot.discord.delivery import Delivery
from bot.discord.interaction_age import InteractionAges
from bot.discord.permission_advice import PermissionAdvice, withheld
from bot.discord.posting import Outlet, cached_channel, channel_of
from bot.discord.progress import ProgressLine
from bot.discord.requests import Upload, fetch, fetch_parent, uploads_of
from bot.discord.responding import Responder
from bot.discord.tracker import Trackers
from bot.discord.turn_messages import TurnMessages
from bot.messages.request import Attachment, Request
from bot.pipeline.worker import Worker

log = logging.getLogger(__name__)

REMEMBERED_IDS = 2000
# The channels whose turn is remembered. Any other is as after a restart.
CHANNELS = 2000
# The bot may be muted on purpose, so a user hears of one channel at most this often, in seconds.
REMIND_AFTER = 3600
_UNDRAWABLE = "Something went wrong, and I could not show the result. `/log` has anything that changed."


class Relay:
    def __init__(self, client: discord.Client, worker: Worker, ages: InteractionAges) -> None:
        self._client = client
        self._ages = ages
        self._worker = worker
        self._trackers = Trackers(client, worker)
        self._turns: LRUCache[str, TurnMessages] = LRUCache(CHANNELS)
        # Each busy channel's three queues: asyncio's locks are first come, first served.
        self._intake: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._posting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._responding: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._played = itertools.count()
        self._seen: LRUCache[str, bool] = LRUCache(REMEMBERED_IDS)
        self._parents: dict[str, str] = {}
        self._reminded: TTLCache[tuple[str, str], bool] = TTLCache(CHANNELS, REMIND_AFTER)
        self._tasks: set[asyncio.Task[None]] = set()

    def message(self, request: Request, message: discord.Message) -> None:
        if self._is_new(request):
            advice = PermissionAdvice(self._client, request.place.channel, message.channel)
            if missing := withheld(message.channel):
                need = advice.needing(missing, "answer you")
                why = f"{need} What you type there is not played, but slash commands still work."
                request = replace(request, unanswerable=why)
            outlet = Outlet(message.channel, request.id, quote=message)
            delivery = Delivery(self._client, request, outlet, advice, None, self._turn_in(request))
            self.start(self._play(request, uploads_of(message.attachments), delivery, None))

    def interaction(
        self,
        request: Request,
        interaction: discord.Interaction,
        uploads: Sequence[Upload] = (),
        likely_private: bool = False,
    ) -> None:
        if self._is_new(request):
            outlet = Outlet(channel_of(self._client, request.place), request.id)
            responder = Responder(interaction, likely_private, self._ages.age(interaction))
            advice = PermissionAdvice(self._client, request.place.channel, interaction.channel)
            delivery = Delivery(self._client, request, outlet, advice, responder, self._turn_in(request))
            self.start(self._play(request, uploads, delivery, responder))

    def start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Runs work that `finish` will wait for."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def finish(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _turn_in(self, request: Request) -> TurnMessages:
        turn = self._turns.get(request.place.channel)
        if not turn:
            turn = self._turns[request.place.channel] = TurnMessages(self._client, request)
        return turn

    def _is_new(self, request: Request) -> bool:
        """Tells whether the request is new, so that a repeated event is not deferred or refused twice."""
        if request.id in self._seen:
            return False
        self._seen[request.id] = True
        return True

    async def _play(
        self, request: Request, uploads: Sequence[Upload], delivery: Delivery, responder: Responder | None
    ) -> None:
        channel = request.place.channel
        progress = ProgressLine(channel_of(self._client, request.place), responder)
        try:
            async with self._intake.setdefault(channel, asyncio.Lock()):
                request = await self._with_files(await self._with_parent(request), uploads)
                if responder and await responder.lapsed():
                    # Its user has seen it fail, and may well repeat it.
                    log.warning("Did not play %s, which could no longer be answered.", request.id)
                    return
                answer, number = self._worker.answer(request, progress.show), next(self._played)
            replies = await answer
            await progress.close()
            if not replies:
                return
            if request.unanswerable:
                await self._remind(request, delivery)
                return
            posting = self._posting.setdefault(channel, asyncio.Lock())
            for reply in replies:
                if reply.tracker and self._trackers.note(reply.tracker, request, delivery):
                    self.start(self._trackers.keep_up(channel, posting))
            delivery.turn.played(number, replies)
            responding = self._responding.setdefault(channel, asyncio.Lock())
            await delivery.deliver(number, replies, posting, responding)
            await delivery.turn.clear_past_turns()
        except Exception:
            log.exception("Could not answer %s", request.id)
            await delivery.complain(_UNDRAWABLE)
        finally:
            if responder:
                await responder.close()

    async def _remind(self, request: Request, delivery: Delivery) -> None:
        """Tells the speaker, by direct message, why their command was not played."""
        if (who := (request.speaker.id, request.place.channel)) not in self._reminded:
            self._reminded[who] = True
            log.warning("Did not play %s: %s", request.id, request.unanswerable)
            await delivery.write_to_speaker(request.unanswerable)

    async def _with_files(self, request: Request, uploads: Sequence[Upload]) -> Request:
        """Fetches the files of a command, and leaves those of chatter alone."""
        names = tuple(Attachment(upload.name, None) for upload in uploads)
        if names and await self._worker.addressed(replace(request, attachments=names)):
            return replace(request, attachments=await fetch(uploads))
        return request

    async def _with_parent(self, request: Request) -> Request:
        """Adds a thread's parent. One that was archived at login is not cached, so Discord is asked."""
        place = request.place
        if place.parent or not place.server.isdigit() or cached_channel(self._client, place):
            return request
        if place.channel not in self._parents:
            if (parent := await fetch_parent(self._client, place.channel)) is None:
                return request
            self._parents[place.channel] = parent
        return replace(request, place=replace(place, parent=self._parents[place.channel]))
