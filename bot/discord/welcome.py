"""The one message that the bot posts unasked, when a server adds it."""

import discord

from bot.discord.drawing import draw_reply
from bot.discord.permission_advice import withheld
from bot.discord.posting import Outlet, may_fail
from bot.messages.reply import NEW_CHARACTER, Button, Reply
from bot.replies.buttons import book_choices
from bot.replies.pages import with_prefix

FIRST_TRIP = "trip goblin +3"
# These keys are no rows of the log, so nothing is stored until someone presses one.
KEY = "welcome"


def line_for(key: str) -> str:
    """Returns the command for one of the welcome's keys. `config` refuses whoever is no manager."""
    book = key.removeprefix(KEY).removeprefix("-")
    return f"config rules={book}" if book else FIRST_TRIP


async def post_welcome(server: discord.Guild, prefix: str, reads_messages: bool) -> None:
    """Posts the welcome in the server's system channel, or else the first channel that takes it."""
    channels = (server.system_channel, *server.text_channels)
    if not (channel := next((each for each in channels if each and not withheld(each)), None)):
        return
    trip = f"`!{FIRST_TRIP}`" if reads_messages else "`/move move:trip target:goblin bonus:3`"
    text = (
        "I roll dice, play attacks, maneuvers, skills and spells by the book, and run fights.\n"
        f"Press a button, or type {trip}: it needs no set-up. `/help` shows the rest."
    )
    buttons = (Button("Trip a goblin", KEY, primary=True), Button("Make a character", NEW_CHARACTER))
    books = (
        Button(name, f"{KEY}-{key}", menu="Managers: choose this server's book", description=about)
        for key, name, about in book_choices()
    )
    reply = Reply("Hello, I am Legsweep", (text,), buttons=(*buttons, *books))
    with may_fail(f"welcome server {server.id}"):
        await Outlet(channel, f"{server.id}w").send(
            lambda allowed: draw_reply(with_prefix(reply, prefix), allowed)
        )
