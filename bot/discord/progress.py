"""A line that says how far a long command has got, until its answer comes."""

import asyncio
from contextlib import suppress

import discord

from bot.discord.posting import FAILURES, may_fail
from bot.discord.responding import Responder


class ProgressLine:
    """It fills a slash command's placeholder. For a message it is a post of its own, which then goes."""

    def __init__(self, channel: discord.abc.Messageable, responder: Responder | None) -> None:
        self._channel, self._responder = channel, responder
        self._message: discord.Message | None = None
        self._showing: asyncio.Task[None] | None = None

    def show(self, text: str) -> None:
        """Shows the text, unless the last one is still on its way."""
        if not self._showing or self._showing.done():
            self._showing = asyncio.create_task(self._show(text))

    async def close(self) -> None:
        if self._showing:
            await self._showing
        if self._message:
            with suppress(*FAILURES):
                await self._message.delete()

    async def _show(self, text: str) -> None:
        with may_fail("show a command's progress"):
            if self._responder:
                await self._responder.fill_placeholder(text)
            elif self._message:
                await self._message.edit(content=text)
            else:
                self._message = await self._channel.send(text, silent=True)
