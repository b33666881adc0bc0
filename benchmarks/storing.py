"""The yardstick for speed: a bot with no rules, which commits a row and answers with an embed and buttons."""

import asyncio
import sqlite3

import discord
from echo import run  # type: ignore[import-not-found]

db = sqlite3.connect("storing.db", check_same_thread=False)
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (id, text)")
waiting: list[tuple[int, str]] = []
committing = asyncio.Lock()


def commit(rows: list[tuple[int, str]]) -> None:
    with db:
        db.executemany("INSERT INTO log VALUES (?, ?)", rows)


class Storing(discord.Client):
    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot:
            return
        waiting.append((message.id, message.content))
        # As in Legsweep, the rows that are waiting share one commit, off the event loop.
        async with committing:
            if rows := waiting.copy():
                waiting.clear()
                await asyncio.to_thread(commit, rows)
        view = discord.ui.View(timeout=None)
        for label in ("Undo", "Rule"):
            view.add_item(discord.ui.Button(label=label, custom_id=f"{label}:{message.id}"))
        view.stop()
        await message.reply(embed=discord.Embed(title="Stored", description=message.content), view=view)


if __name__ == "__main__":
    run(Storing)
