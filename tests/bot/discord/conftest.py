"""The real client and table on simcord, with dice that a test can queue."""

from types import SimpleNamespace

import discord
import pytest
import simcord

from bot.commands import COMMANDS
from bot.discord import tracker
from bot.discord.client import Client
from bot.randomness import QueuedDice, SystemDice
from bot.table import Table
from bot.worker import Worker


@pytest.fixture
async def scene(tmp_path, monkeypatch):
    monkeypatch.setattr(tracker, "PAUSE", 0)
    dice = QueuedDice(SystemDice())
    worker = Worker(tmp_path / "legsweep.db", lambda store: Table(store, dice))
    async with simcord.run(Client(worker, COMMANDS), shard_count=1, settle_timeout=30) as env:
        guild = env.create_guild()
        managers = guild.create_role("Keepers", permissions=discord.Permissions(manage_guild=True))
        yield SimpleNamespace(
            env=env,
            guild=guild,
            channel=guild.create_text_channel("dungeon"),
            gm=guild.add_member(env.create_user("gm"), roles=[managers]),
            ann=guild.add_member(env.create_user("ann"), nick="Mira"),
            dice=dice,
            restart=lambda: env.restart_bot(Client(worker, COMMANDS)),
        )
    worker.close()
