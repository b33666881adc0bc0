"""What a channel shows of the turn under way, kept so that it can be added to and then cleared away."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import discord
from msgspec.structs import replace

from bot.discord.combined_posts import continued
from bot.discord.components import view_of, view_without
from bot.discord.drawing import Post
from bot.discord.posting import CHAT, cached_channel, channel_of, may_fail, message_in, with_retries
from bot.discord.responding import Responder
from bot.messages.reply import Button, Reply
from bot.messages.request import Request

# After this many seconds a result is a new message, as nobody is watching the old one for edits.
_WATCHED = 600
# Of a turn's messages, so many of the latest have their buttons taken off.
_CLEARED = 10
# So many messages from before a restart are searched for buttons.
_SEARCHED = 50


class _Posted(NamedTuple):
    # Rises in the order that requests were played, which need not be that in which they were posted.
    number: int
    buttons: Sequence[Button]


class _Latest(NamedTuple):
    id: int
    post: Post
    at: float


class TurnMessages:
    def __init__(self, client: discord.Client, first: Request) -> None:
        self._client, self._place = client, first.place
        # A fight under way has messages from before this id that are not known, until they are cleared.
        self._unknown_before: int | None = int(first.id)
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
                if reply.tracker.new:
                    self._unknown_before = None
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
            # A menu's next step may have taken the place of the buttons that this tap saw.
            is_a_menu = (
                reply.replaces or reply.closes_menu or any(m.shown == id for _, m in self._menus.values())
            )
            if added_to == id or (responder.pressed_in_private and is_a_menu):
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
        with may_fail("add a result to its turn's message"):
            if latest.id == responder.pressed:
                await responder.edit_pressed(parts)
            else:
                await responder.defer()
                await self._edit(latest.id, parts)
            self.posted(number, latest.id, post, has_room=True)
            return latest.id
        return None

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
        for responder in menus:
            await responder.remove(responder.shown)
        for id in [id for id, each in self._posted.items() if each.number < self._began]:
            # A result that is being added brings buttons of its own, which must not be drawn over.
            async with self._editing:
                posted = self._posted.pop(id, None)
            if posted and any(button.fleeting for button in posted.buttons):
                await self._redraw(id, view_of([each for each in posted.buttons if not each.fleeting]))
        if self._unknown_before and self._began >= 0:
            channel, before = channel_of(self._client, self._place), discord.Object(self._unknown_before)
            self._unknown_before = None
            with may_fail("find the buttons from before a restart"):
                async for old in channel.history(limit=_SEARCHED, before=before):
                    view = view_without(old, turn_is_over=True) if old.author == self._client.user else None
                    if view is not None:
                        await self._redraw(old.id, view)

    async def _redraw(self, id: int, view: discord.ui.View) -> None:
        with may_fail("remove the buttons of a past turn"):
            await self._edit(id, lambda: {"view": view})

    async def _edit(self, id: int, parts: Callable[[], dict[str, Any]]) -> None:
        """Edits one of the channel's messages. `parts` is called for each attempt."""
        await with_retries(lambda: message_in(self._client, self._place, id).edit(**parts()))
