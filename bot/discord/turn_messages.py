"""What a channel shows of the turn under way, kept so that it can be added to and then cleared away."""

import logging
import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.discord.components import view_of
from bot.discord.drawing import Post
from bot.discord.posting import FAILURES, with_retries
from bot.discord.responding import Responder
from bot.messages.reply import Button, Reply

log = logging.getLogger(__name__)

# After this many seconds a result is a new message, as nobody is watching the old one for edits.
_WATCHED = 600
# Of a turn's messages, so many of the latest have their buttons taken off.
_CLEARED = 10


class _Posted(NamedTuple):
    # Rises in the order that requests were played, which need not be that in which they were posted.
    number: int
    buttons: Sequence[Button]


class _Latest(NamedTuple):
    id: int
    post: Post
    at: float


class TurnMessages:
    def __init__(self, client: discord.Client, channel: int) -> None:
        self._client, self._channel = client, channel
        self._fighting = False
        # The number of the request that began the turn.
        self._began = -1
        self._posted: dict[int, _Posted] = {}
        self._latest: _Latest | None = None
        # By user: the number of the request that showed their private menu, and the way to remove it.
        self._menus: dict[str, tuple[int, Responder]] = {}

    def played(self, number: int, replies: Sequence[Reply]) -> None:
        for reply in replies:
            if reply.tracker:
                self._fighting = not reply.tracker.over
            if reply.new_turn:
                self._began = max(self._began, number)

    def posted(self, number: int, id: int, post: Post, has_room: bool) -> None:
        """Notes a public message, and whether a later result may be added to it."""
        self._latest = None
        if self._fighting:
            self._posted[id] = _Posted(number, post.buttons)
            if len(self._posted) > _CLEARED:
                del self._posted[next(iter(self._posted))]
            if has_room and number >= self._began:
                self._latest = _Latest(id, post, time.monotonic())

    def latest(self) -> tuple[int, Post] | None:
        """Returns the id and the parts of the channel's last message, if a result may be added to it."""
        latest, channel = self._latest, self._client.get_channel(self._channel)
        if not latest or not isinstance(channel, discord.TextChannel | discord.Thread | discord.VoiceChannel):
            return None
        if time.monotonic() - latest.at > _WATCHED or (channel.last_message_id or 0) > latest.id:
            return None
        return latest.id, latest.post

    def spend(self, id: int | None, keys: Collection[str], ends_the_turn: bool) -> set[str]:
        """Forgets the buttons that a press on this message has used up, and returns their keys."""
        spent = {*keys}
        if id is not None and (posted := self._posted.get(id)):
            spent |= {button.key for button in posted.buttons if button.fleeting and ends_the_turn}
            self._posted[id] = posted._replace(buttons=[b for b in posted.buttons if b.key not in spent])
            if self._latest and self._latest.id == id:
                self._latest.post.buttons = self._posted[id].buttons
        return spent

    async def menu_shown(self, number: int, user: str, responder: Responder) -> None:
        """Notes a user's private menu, and removes the one that they had open."""
        _, earlier = self._menus.get(user, (0, None))
        self._menus[user] = number, responder
        if earlier and earlier.shown != responder.shown:
            await earlier.remove(earlier.shown)

    def menu_removed(self, user: str, id: int | None) -> None:
        if user in self._menus and self._menus[user][1].shown == id:
            del self._menus[user]

    async def clear_past_turns(self) -> None:
        """Removes their private menus, and takes their buttons off their messages."""
        menus = [self._menus.pop(user)[1] for user, (at, _) in [*self._menus.items()] if at < self._began]
        past = {id: self._posted.pop(id) for id, each in [*self._posted.items()] if each.number < self._began}
        for responder in menus:
            await responder.remove(responder.shown)
        for id, posted in past.items():
            lasting = [button for button in posted.buttons if not button.fleeting]
            if len(lasting) < len(posted.buttons):
                try:
                    await self.edit(id, partial(dict, view=view_of(lasting)))
                except FAILURES as error:
                    log.info("Could not remove the buttons of a past turn: %s", error)

    async def edit(self, id: int, parts: Callable[[], dict[str, Any]]) -> None:
        """Edits one of the channel's messages. `parts` is called for each attempt."""
        message = self._client.get_partial_messageable(self._channel).get_partial_message(id)
        await with_retries(lambda: message.edit(**parts()))
