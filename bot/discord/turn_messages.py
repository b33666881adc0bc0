"""What a channel shows of the turn under way, kept so that it can be added to and then cleared away."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import discord
from msgspec.structs import replace

from bot.discord.combined_posts import continued
from bot.discord.components import view_of
from bot.discord.drawing import Post
from bot.discord.posting import CHAT, FAILURES, cached_channel, with_retries
from bot.discord.responding import Responder
from bot.messages.reply import Button, Reply
from bot.messages.request import Place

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
    def __init__(self, client: discord.Client, place: Place) -> None:
        self._client, self._place = client, place
        self._fighting = False
        # The number of the request that began the turn.
        self._began = -1
        self._posted: dict[int, _Posted] = {}
        self._latest: _Latest | None = None
        self._editing = asyncio.Lock()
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

    def latest(self) -> _Latest | None:
        """Returns the channel's last message, if a result may be added to it."""
        latest, channel = self._latest, cached_channel(self._client, self._place)
        if not latest or not isinstance(channel, CHAT):
            return None
        is_last = (channel.last_message_id or 0) <= latest.id
        return latest if is_last and time.monotonic() - latest.at <= _WATCHED else None

    async def answer_tap(self, number: int, responder: Responder, reply: Reply, result: Post | None) -> bool:
        """Takes the spent buttons off the pressed message, and tells whether the last one took the `result`.

        It goes by the buttons that were drawn last, as a second tap arrives with those from before the first.
        """
        if not (result or reply.spent or reply.new_turn):
            return False
        async with self._editing:
            id, drawn = responder.pressed or 0, self._posted.get(responder.pressed or 0)
            if drawn:
                over = {button.key for button in drawn.buttons if button.fleeting and reply.new_turn}
                left = [button for button in drawn.buttons if button.key not in (*over, *reply.spent)]
                self._posted[id] = drawn._replace(buttons=left)
            added_to = await self._add(number, responder, result) if result else None
            if added_to == id or (responder.pressed_in_private and (reply.replaces or reply.closes_menu)):
                return bool(added_to)
            if drawn and len(left) < len(drawn.buttons):
                await responder.redraw_buttons(view_of(left))
            elif not drawn and (reply.ephemeral or not reply.replaces):
                await responder.remove_spent(reply.spent)
            return bool(added_to)

    async def _add(self, number: int, responder: Responder, result: Post) -> int | None:
        """Adds a result to the last message, and returns that message's id if it could."""
        if not (latest := self.latest()) or latest.id not in self._posted:
            return None
        if not (post := continued(replace(latest.post, buttons=self._posted[latest.id].buttons), result)):
            return None
        parts = partial(post.to_edit, keep_files=len(post.files) == len(latest.post.files))
        try:
            if latest.id == responder.pressed:
                await responder.edit_pressed(parts)
            else:
                await responder.defer()
                await self._edit(latest.id, parts)
        except FAILURES as error:
            log.info("Could not add a result to its turn's message: %r", error)
            return None
        self.posted(number, latest.id, post, has_room=True)
        return latest.id

    async def menu_shown(self, number: int, user: str, responder: Responder) -> None:
        """Notes a user's private menu, and removes the one that they had open."""
        _, earlier = self._menus.get(user, (0, None))
        self._menus[user] = number, responder
        if earlier and earlier.shown != responder.shown:
            await earlier.remove(earlier.shown)

    async def close_menu(self, user: str, responder: Responder) -> None:
        """Removes the private menu that was pressed."""
        if user in self._menus and self._menus[user][1].shown == responder.pressed:
            del self._menus[user]
        await responder.remove(responder.pressed)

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
                    await self._edit(id, partial(dict, view=view_of(lasting)))
                except FAILURES as error:
                    log.info("Could not remove the buttons of a past turn: %s", error)

    async def _edit(self, id: int, parts: Callable[[], dict[str, Any]]) -> None:
        """Edits one of the channel's messages. `parts` is called for each attempt."""
        message = self._client.get_partial_messageable(int(self._place.channel)).get_partial_message(id)
        await with_retries(lambda: message.edit(**parts()))
