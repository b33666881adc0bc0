"""Discord's messages and interactions as Requests."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Literal, NamedTuple

import discord

from bot.discord.posting import FAILURES, may_fail, with_retries
from bot.messages.request import Attachment, Place, Request, Speaker, direct_server, most_bytes

log = logging.getLogger(__name__)

FETCH_SECONDS = 20
Person = discord.User | discord.Member
_MENTION = re.compile(r"<@[!&]?(\d+)>")
_OPENING_MENTION = re.compile(rf"\s*{_MENTION.pattern}[\s,:]*")


class Upload(NamedTuple):
    """A file on Discord, not yet fetched."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


def uploads_of(attachments: Iterable[discord.Attachment]) -> list[Upload]:
    return [Upload(each.filename, each.size, each.read) for each in attachments]


def from_a_person(message: discord.Message) -> bool:
    return not (message.author.bot or message.webhook_id or message.is_system())


def message_request(message: discord.Message, own_id: int, reads_messages: bool = True) -> Request:
    kind: Literal["message", "mention"] = "message"
    text = message.content
    # Typing @name offers the bot's role beside the bot, and people pick either.
    role = message.guild.self_role if message.guild and "<@&" in text else None
    ours = (own_id, role and role.id)
    if (opening := _OPENING_MENTION.match(text)) and int(opening[1]) in ours:
        kind, text = "mention", text[opening.end() :]
    # A server that is not cached yet leaves its id on the channel alone.
    server = message.guild.id if message.guild else getattr(message.channel, "guild_id", None)
    return Request(
        id=str(message.id),
        place=_place(server, message.channel.id, message.channel, message.author),
        speaker=_speaker(message.author, manager=server is None),
        kind=kind,
        text=text,
        mentions=_names(message.mentions),
        calls=tuple({found[0]: None for found in _MENTION.finditer(text) if int(found[1]) in ours}),
        slash_only=server is not None and not reads_messages,
    )


def interaction_request(
    interaction: discord.Interaction,
    kind: Literal["slash", "button"],
    text: str,
    named: Iterable[Person] = (),
) -> Request:
    permissions = interaction.permissions
    manager = interaction.guild_id is None or permissions.manage_guild or permissions.administrator
    return Request(
        id=str(interaction.id),
        place=_place(interaction.guild_id, interaction.channel_id, interaction.channel, interaction.user),
        speaker=_speaker(interaction.user, manager),
        kind=kind,
        text=text,
        mentions=_names(named),
        slash_only=interaction.guild_id is not None and not interaction.client.intents.message_content,
    )


def _place(server: int | None, channel_id: int | None, channel: object, person: Person) -> Place:
    """Returns where a request came from. A person's direct messages count as a server of their own."""
    return Place(str(server) if server else direct_server(str(person.id)), str(channel_id), _parent(channel))


def _parent(channel: object) -> str:
    return str(channel.parent_id) if isinstance(channel, discord.Thread) else ""


def _speaker(person: Person, manager: bool) -> Speaker:
    if not isinstance(person, discord.Member):
        return Speaker(str(person.id), person.display_name, manager)
    roles = {str(role.id): role.name for role in person.roles if not role.is_default()}
    return Speaker(
        str(person.id), person.display_name, manager or person.guild_permissions.manage_guild, roles
    )


def _names(people: Iterable[Person]) -> dict[str, str]:
    return {str(person.id): person.display_name for person in people}


async def fetch_parent(client: discord.Client, channel: str) -> str | None:
    """Returns a thread's parent, "" where there is none to be had, or None where asking again may help."""
    try:
        return _parent(await with_retries(lambda: client.fetch_channel(int(channel))))
    except (*FAILURES, discord.InvalidData, KeyError) as error:
        log.warning("Could not tell whether channel %s is a thread: %r", channel, error)
        passing = isinstance(error, FAILURES) and not isinstance(error, discord.Forbidden | discord.NotFound)
        return None if passing else ""


async def fetch(uploads: Sequence[Upload]) -> tuple[Attachment, ...]:
    return tuple(await asyncio.gather(*map(_fetch, uploads)))


async def _fetch(upload: Upload) -> Attachment:
    data, most = None, most_bytes(upload.name)
    if upload.size <= most:
        with may_fail("fetch an attachment", logging.WARNING):
            data = await asyncio.wait_for(with_retries(upload.read), FETCH_SECONDS)
    return Attachment(upload.name, data if data is None or len(data) <= most else None)
