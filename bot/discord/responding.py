"""Answering an interaction inside its three seconds, to the right eyes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Any, TypeVar

import discord

from bot.discord.components import view_without
from bot.discord.drawing import Allowed, Post
from bot.discord.posting import may_fail, with_retries

T = TypeVar("T")
log = logging.getLogger(__name__)

# Half of Discord's three seconds: the event and our answer both have to travel.
DEFER_AFTER = 1.5
# An interaction that seems this old is deferred at once, which shows whether it can still be answered.
DOUBTFUL_AGE = 1.0
ALREADY_ACKNOWLEDGED = 40060
# Seconds before each further attempt. The first three fit in Discord's three seconds.
_PAUSES = (0.1, 0.3, 0.8, 3.0)
# An acknowledgement that has hung for this many seconds has failed.
_ACKNOWLEDGE_SECONDS = 10


async def _retried(call: Callable[[], Awaitable[T]]) -> T:
    """Retries a broken connection. On an interaction's routes discord.py retries every 5xx itself."""
    return await with_retries(call, _PAUSES, already_retried=range(500, 600))


async def acknowledge(call: Callable[[], Awaitable[T]]) -> T | None:
    """Makes an interaction's first response. Returns None where it arrived and Discord's receipt was lost."""
    try:
        async with asyncio.timeout(_ACKNOWLEDGE_SECONDS):
            return await _retried(call)
    except discord.HTTPException as error:
        if error.code != ALREADY_ACKNOWLEDGED:
            raise
        return None


class Responder:
    def __init__(self, interaction: discord.Interaction, likely_private: bool, age: float) -> None:
        self._interaction = interaction
        # Deferring fixes who sees the answer, perhaps before the answer is known.
        self.likely_private = likely_private
        self._acknowledged = False
        # While "is thinking" shows: whether it shows to the speaker alone.
        self._thinking_privately: bool | None = None
        # The id of the message that `send` showed last, and of the one that Discord calls the original.
        self.shown: int | None = None
        self._original = self.pressed
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(max(DEFER_AFTER - age, 0), self._defer_now)
        if age >= DOUBTFUL_AGE:
            self._defer_now()

    @property
    def allowed(self) -> Allowed:
        permissions = self._interaction.app_permissions
        return Allowed.by(permissions) if self._interaction.guild_id and permissions.value else Allowed()

    @property
    def pressed(self) -> int | None:
        """The id of the message whose button was pressed."""
        return self._interaction.message.id if self._interaction.message else None

    @property
    def pressed_in_private(self) -> bool:
        return bool(self._interaction.message and self._interaction.message.flags.ephemeral)

    async def lapsed(self) -> bool:
        """Tells whether a deferral has failed. The user has then been told that the bot did not respond."""
        if not self._deferring:
            return False
        await self._deferring
        return not self._acknowledged

    async def defer(self) -> None:
        """Acknowledges the interaction now, to the audience that `likely_private` gives."""
        self._defer_now()
        await self._stop_deferring()

    async def fill_placeholder(self, text: str) -> None:
        """Shows the text in place of "is thinking", until the answer takes its place."""
        await self.defer()
        if self._thinking_privately is not None:
            await self._interaction.edit_original_response(content=text)

    async def send(self, post: Post, *, private: bool, replaces: bool = False) -> int | None:
        """Shows the post, and returns its message's id where Discord gives one."""
        await self._stop_deferring()
        interaction = self._interaction
        pressed = interaction.message
        # A private answer never replaces a public message.
        replaces = replaces and pressed is not None and (pressed.flags.ephemeral or not private)
        if not self._acknowledged:
            id = await self._acknowledge(post, private, replaces)
        elif replaces or (self._thinking_privately == private and not post.pings):
            id = (await _retried(lambda: interaction.edit_original_response(**post.to_edit()))).id
        elif self._thinking_privately is None:
            id = await self._follow_up(post, private)
        else:
            # A follow-up would fill an empty placeholder, and so take its audience and notify nobody.
            await _retried(lambda: interaction.edit_original_response(content="…"))
            id = await self._follow_up(post, private)
            await self.close()
        self._thinking_privately = None
        self.shown = self.pressed if replaces else id
        return id

    async def remove_spent(self, keys: Collection[str]) -> None:
        """Takes the buttons and menus with these keys off the message that was pressed."""
        pressed = self._interaction.message
        if keys and pressed and (view := view_without(pressed, keys)) is not None:
            await self.redraw_buttons(view)

    async def redraw_buttons(self, view: discord.ui.View) -> None:
        with may_fail(f"remove the spent buttons of {self._interaction.id}", logging.WARNING):
            await self.edit_pressed(lambda: {"view": view})

    async def edit_pressed(self, parts: Callable[[], dict[str, Any]]) -> None:
        """Edits the message that was pressed, before any other answer. `parts` is called for each attempt."""
        await self._stop_deferring()
        if self._acknowledged:
            await _retried(lambda: self._interaction.edit_original_response(**parts()))
        else:
            await acknowledge(lambda: self._interaction.response.edit_message(**parts()))
            self._acknowledged = True

    async def remove(self, id: int | None) -> None:
        """Removes a private message that was shown or pressed, as long as the interaction's token lasts."""
        interaction = self._interaction
        with may_fail(f"remove the menu of {interaction.id}"):
            if id and not interaction.is_expired():
                follow_up = partial(interaction.followup.delete_message, id)
                await _retried(interaction.delete_original_response if id == self._original else follow_up)

    async def close(self) -> None:
        """Leaves no timer running, and no placeholder showing."""
        await self._stop_deferring()
        if self._thinking_privately is not None:
            self._thinking_privately = None
            with may_fail(f"remove the placeholder of {self._interaction.id}", logging.WARNING):
                await _retried(self._interaction.delete_original_response)

    async def _acknowledge(self, post: Post, private: bool, replaces: bool) -> int | None:
        response, made = self._interaction.response, None
        if replaces:
            await acknowledge(lambda: response.edit_message(**post.to_edit()))
        else:
            made = await acknowledge(lambda: response.send_message(**post.to_send(), ephemeral=private))
            self._original = made.message_id if made else None
        self._acknowledged = True
        return made.message_id if made else None

    async def _follow_up(self, post: Post, private: bool) -> int:
        """Sends a follow-up. It takes no nonce, so a retry may show it twice, which is better than never."""
        followup = self._interaction.followup
        return (await _retried(lambda: followup.send(**post.to_send(), ephemeral=private, wait=True))).id

    def _defer_now(self) -> None:
        if not (self._acknowledged or self._deferring):
            self._deferring = asyncio.create_task(self._defer(self.likely_private))

    async def _defer(self, private: bool) -> None:
        # A button is acknowledged with no placeholder, which leaves the audience open.
        thinking = self._interaction.type is not discord.InteractionType.component
        with may_fail(f"defer {self._interaction.id}", logging.WARNING):
            await acknowledge(lambda: self._interaction.response.defer(ephemeral=private, thinking=thinking))
            self._acknowledged = True
            self._thinking_privately = private if thinking else None

    async def _stop_deferring(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
