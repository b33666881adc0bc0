"""The entries under Apps in a message's menu, which import the stat block that it holds."""

import re

import discord
from discord import app_commands

from bot.context.command import Command
from bot.discord.message_contents import files_in, text_in
from bot.discord.relay import Relay
from bot.discord.requests import interaction_request
from bot.messages.request import is_picture

# Each entry's label, and what it gives for the import command's `mine`.
_ENTRIES = {"Import stat block": "no", "Import as my character": "yes"}
_COMMAND = re.compile(r"\A\s*(?:<@!?\d+>\s*|[^\w\s]{1,5})import\b(?:\s+mine\b)?", re.IGNORECASE)


def message_menus(importing: Command, relay: Relay) -> list[app_commands.ContextMenu]:
    """Returns the entries. Discord sends them the message's text even where the message intent is off."""

    def entry(label: str, mine: str) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            files = [file for file in files_in(message, interaction.client) if not is_picture(file.name)]
            values = {"mine": mine} if files else {"mine": mine, "text": _COMMAND.sub("", text_in(message))}
            request = interaction_request(interaction, "slash", importing.line(values))
            relay.interaction(request, interaction, files, likely_private=True)

        return app_commands.ContextMenu(name=label, callback=callback)

    return [entry(label, mine) for label, mine in _ENTRIES.items()]
