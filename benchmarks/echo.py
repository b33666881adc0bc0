"""The least that a discord.py bot can do: the yardstick for memory."""

import os

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


class Echo(discord.Client):
    async def on_message(self, message: discord.Message) -> None:
        if not message.author.bot:
            await message.channel.send(message.content)


def run(client: type[discord.Client]) -> None:
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["DISCORD_GATEWAY_URL"])
    intents = discord.Intents(guilds=True, messages=True, message_content=True)
    client(intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    run(Echo)
