"""The connection to Discord: which events count, and what happens on arriving and leaving."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any, cast

import discord

from bot.context.command import Command
from bot.discord import welcome
from bot.discord.access import invite_link
from bot.discord.components import pressed_in
from bot.discord.interaction_age import InteractionAges
from bot.discord.logins import Logins
from bot.discord.membership import Membership
from bot.discord.posting import CHAT
from bot.discord.reconnecting import ReconnectingClient
from bot.discord.relay import Relay
from bot.discord.requests import from_a_person, interaction_request, message_request
from bot.discord.slash import Slash
from bot.discord.syncing import sync
from bot.messages.reply import NEW_CHARACTER
from bot.pipeline.worker import Worker

log = logging.getLogger(__name__)

# A slow sync carries on in the background after this many seconds.
SYNC_SECONDS = 5
FINISH_SECONDS = 25
UPKEEP_SECONDS = 3600


class Client(ReconnectingClient):
    def __init__(
        self,
        worker: Worker,
        commands: Iterable[Command],
        *,
        read_messages: bool = True,
        logins: Logins | None = None,
    ) -> None:
        self._ages = InteractionAges()
        super().__init__(
            logins or Logins(),
            intents=discord.Intents(guilds=True, messages=True, message_content=read_messages),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=self._ages.trace,
        )
        self._membership = Membership(self, worker)
        self._roll_call_due = asyncio.Event()
        self._relay = Relay(self, worker, self._ages)
        self._syncing: asyncio.Task[None] | None = None
        self.tree = Slash(self, commands, self._relay, worker)
        self._connection.parsers["MESSAGE_CREATE"] = self._read_message

    def _read_message(self, data: Any) -> None:
        """Has discord.py read a person's message. Of a bot's, such as our own, only the id counts."""
        if not data["author"].get("bot"):
            self._connection.parse_message_create(data)
        elif server := self.get_guild(int(data.get("guild_id", 0))):
            channel = server.get_channel_or_thread(int(data["channel_id"]))
            if isinstance(channel, CHAT):
                channel.last_message_id = int(data["id"])

    async def setup_hook(self) -> None:
        log.info("Logged in as %s. Invite it to a server: %s", self.user, invite_link(self.application_id))
        await asyncio.wait([self._sync_soon()], timeout=SYNC_SECONDS)

    async def on_ready(self) -> None:
        log.info("Ready. Servers: %d. Shards: %s.", len(self.guilds), self.shard_count)

    async def on_message(self, message: discord.Message) -> None:
        """Plays a new message. Edits have no handler, so that an edit never rolls."""
        if self.user and (message.content or message.attachments) and from_a_person(message):
            self._relay.message(message_request(message, self.user.id, self.intents.message_content), message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        try:
            if interaction.type is discord.InteractionType.component:
                key = pressed_in(data)
                if key.startswith(NEW_CHARACTER):
                    await self.tree.ask_for_a_character(interaction)
                    return
                request = (
                    interaction_request(interaction, "slash", welcome.line_for(key))
                    if key.startswith(welcome.KEY)
                    else interaction_request(interaction, "button", key)
                )
                self._relay.interaction(request, interaction)
            elif interaction.type is discord.InteractionType.modal_submit:
                self.tree.submit(interaction, data)
        except Exception as error:
            await self.tree.on_error(interaction, error)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Notes that the bot was removed or the server deleted. An outage is a different event."""
        await self._relay.start(self._membership.left(str(guild.id)))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._relay.start(self._membership.joined(str(guild.id)))
        await self._relay.start(self._membership.greet(guild))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._ages.behind.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        """Notes that the shard has caught up, as this comes after the last event that Discord replays."""
        self._ages.behind.discard(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._ages.behind.discard(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Checks the bot's servers, as a new session does not replay removals or invitations."""
        self._roll_call_due.set()

    async def on_foreign_command(self) -> None:
        """Syncs the commands. An unknown one was used, so some other program has overwritten the list."""
        self._sync_soon()

    async def keep_house(self) -> None:
        """Checks the bot's servers now and after each new session, and those and its commands hourly."""
        while True:
            self._roll_call_due.clear()
            try:
                await self._membership.roll_call()
            except Exception:
                log.exception("Could not check which servers the bot is in, and will try in an hour")
            try:
                async with asyncio.timeout(UPKEEP_SECONDS):
                    await self._roll_call_due.wait()
            except TimeoutError:
                self._sync_soon()

    async def close(self) -> None:
        """Stops taking events, and finishes the replies that are under way."""
        if self._syncing:
            self._syncing.cancel()
        if not self.is_closed():
            try:
                async with asyncio.timeout(FINISH_SECONDS):
                    hanging_up = (shard.disconnect() for shard in self.shards.values())
                    await asyncio.gather(*hanging_up, return_exceptions=True)
                    await self._relay.finish()
            except TimeoutError:
                log.warning("Stopped with replies unsent. Their results are in each channel's log.")
        await super().close()

    def _sync_soon(self) -> asyncio.Task[None]:
        if not self._syncing or self._syncing.done():
            self._syncing = asyncio.create_task(sync(self.tree))
        return self._syncing
