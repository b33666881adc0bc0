"""Getting a message into a channel, whatever the channel or Discord does."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import aiohttp
import discord

from bot.discord.drawing import TEXT_ONLY, Allowed, Post
from bot.messages.request import Place

T = TypeVar("T")
log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
# Seconds before each further attempt.
PAUSES = (0.5, 2.0, 5.0, 10.0)
_ALREADY_RETRIED = (500, 502, 504, 524)
MISSING_ACCESS = 50001
# The channels that know their last message.
CHAT = (discord.TextChannel, discord.Thread, discord.VoiceChannel)


async def with_retries(
    call: Callable[[], Awaitable[T]],
    pauses: Sequence[float] = PAUSES,
    already_retried: Container[int] = _ALREADY_RETRIED,
) -> T:
    """Makes a call, and retries what discord.py does not: a 503, a broken connection or a proxy's 429.

    The call must be safe to repeat, as the first may have arrived.
    """
    for pause in pauses:
        try:
            return await call()
        except discord.HTTPException as error:
            if error.status == 429:
                pause = max(pause, float(error.response.headers.get("Retry-After", 0)))
            elif error.status < 500 or error.status in already_retried:
                raise
            if pause > 60:
                raise
        except FAILURES as error:
            log.warning("Lost the connection to Discord (%r). Trying again.", error)
        await asyncio.sleep(pause)
    return await call()


@contextmanager
def may_fail(doing: str, level: int = logging.INFO) -> Iterator[None]:
    """Logs a failed call to Discord, and goes on. `doing` completes "Could not …"."""
    try:
        yield
    except FAILURES as error:
        log.log(level, "Could not %s: %r", doing, error)


def message_in(client: discord.Client, place: Place, id: int) -> discord.PartialMessage:
    return client.get_partial_messageable(int(place.channel)).get_partial_message(id)


def permissions_in(channel: object) -> discord.Permissions | None:
    """Returns the bot's permissions in a server's channel, or None where they are not known."""
    if isinstance(channel, discord.Thread) and not channel.parent:
        return None
    if isinstance(channel, discord.Thread | discord.abc.GuildChannel) and channel.guild.me:
        return channel.permissions_for(channel.guild.me)
    return None


def allowed_in(channel: object) -> Allowed:
    """Returns what a message in the channel may hold. Unknown permissions allow everything."""
    permissions = permissions_in(channel)
    return Allowed() if permissions is None else Allowed.by(permissions)


def cached_channel(client: discord.Client, place: Place) -> object:
    """Returns a server's channel or thread, or None. The client's `get_channel` searches every server."""
    server = client.get_guild(int(place.server)) if place.server.isdecimal() else None
    return server and server.get_channel_or_thread(int(place.channel))


def channel_of(client: discord.Client, place: Place) -> discord.abc.Messageable:
    known = cached_channel(client, place)
    if isinstance(known, discord.abc.Messageable):
        return known
    return client.get_partial_messageable(int(place.channel))


class Outlet:
    """The messages that one request causes in one channel.

    Their nonces come from the request's id, so Discord drops a repeat of any of them.
    """

    def __init__(
        self, channel: discord.abc.Messageable, stem: str, quote: discord.Message | None = None
    ) -> None:
        self._channel = channel
        self._nonces = (f"{stem}.{number}" for number in itertools.count())
        self._quote = quote

    def elsewhere(self, channel: discord.abc.Messageable) -> "Outlet":
        outlet = Outlet(channel, "")
        outlet._nonces = self._nonces
        return outlet

    async def send(
        self, drawing: Callable[[Allowed], list[Post]], sent: Callable[[int, Post], None] | None = None
    ) -> list[discord.Message]:
        """Posts what `drawing` makes, and tells `sent` of each message's id."""
        allowed = allowed_in(self._channel)
        try:
            return [await self._send(post, allowed, sent) for post in drawing(allowed)]
        except discord.HTTPException as error:
            if error.status not in (400, 403, 413) or error.code == MISSING_ACCESS or allowed == TEXT_ONLY:
                raise
        # The permissions that we knew of may be out of date.
        return [await self._send(post, TEXT_ONLY, sent) for post in drawing(TEXT_ONLY)]

    async def _send(
        self, post: Post, allowed: Allowed, sent: Callable[[int, Post], None] | None
    ) -> discord.Message:
        keywords: dict[str, Any] = {"nonce": next(self._nonces)}
        if self._quote and allowed.quoting:
            # A proxy bot may have deleted the message already.
            keywords["reference"] = self._quote.to_reference(fail_if_not_exists=False)
        self._quote = None
        message = await with_retries(lambda: self._channel.send(**post.to_send(), **keywords))
        if sent:
            sent(message.id, post)
        return message
