"""A Reply as Discord messages, each inside Discord's limits."""

import asyncio
import io
from collections.abc import Sequence
from typing import Any

import discord
from msgspec import Struct

from bot.discord.components import ROW, view_of
from bot.discord.layout import FOOTER, Layout
from bot.discord.markup import TAG, covered, escape, shorten, size, split
from bot.messages.board import Board
from bot.messages.menus import menu_pages
from bot.messages.reply import Button, File, Reply, Tone, Tracker
from bot.replies.battle_map import drawing

CONTENT_LENGTH = 2000
TITLE_LENGTH = 256
DESCRIPTION_LENGTH = 4096
EMBEDS_TOGETHER = 6000
BUTTONS = 25
FILE_BYTES = 10 * 1024 * 1024
# As many mentions as one message holds.
PINGS = 80
CHART = "chart.png"
ALT_LENGTH = 1024

_COLOURS: dict[Tone, int] = {"plain": 0x5865F2, "success": 0x2E9E5B, "failure": 0xD9480F, "refusal": 0xE0A800}


class Allowed(Struct, frozen=True):
    """What a channel lets the bot put in a message."""

    embeds: bool = True
    files: bool = True
    quoting: bool = True

    @classmethod
    def by(cls, permissions: discord.Permissions) -> "Allowed":
        return cls(permissions.embed_links, permissions.attach_files, permissions.read_message_history)


TEXT_ONLY = Allowed(embeds=False, files=False, quoting=False)


class Post(Struct):
    content: str = ""
    embeds: list[discord.Embed] = []
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    pings: Sequence[str] = ()
    # What the content or the last embed ends with.
    footer: str = ""

    def to_send(self) -> dict[str, Any]:
        """Returns the keywords for `send`. Call it for each attempt, as sending uses up the files."""
        parts = {"content": self.content, "embeds": self.embeds, "files": self._uploads()}
        keywords: dict[str, Any] = {name: part for name, part in parts.items() if part}
        if self.buttons:
            keywords["view"] = view_of(self.buttons)
        if self.pings:
            users = [discord.Object(user) for user in self.pings]
            keywords["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, users=users, roles=False, replied_user=False
            )
        return keywords

    def to_edit(self, keep_files: bool = False) -> dict[str, Any]:
        """Returns the keywords for an edit. They name every part, as an edit keeps whatever it leaves out."""
        keywords: dict[str, Any] = {"content": None, "embeds": [], "view": None} | self.to_send()
        keywords.setdefault("allowed_mentions", discord.AllowedMentions.none())
        files = keywords.pop("files", [])
        return keywords if keep_files else keywords | {"attachments": files}

    def _uploads(self) -> list[discord.File]:
        return [
            discord.File(io.BytesIO(file.data), file.name, description=file.alt or None)
            for file in self.files
        ]


def draw_reply(reply: Reply, allowed: Allowed, chart: File | None = None) -> list[Post]:
    """Returns a reply's messages, if any, with pings on the first and buttons and files on the last."""
    text = reply.pages[reply.page]
    files = []
    for file in filter(None, (reply.file, chart)):
        if not allowed.files and reply.board:
            text = f"{drawing(reply.board)}\n{text}"
        elif not allowed.files:
            text += f"\nI need the Attach Files permission here to send {file.name}."
        elif len(file.data) > FILE_BYTES:
            text += f"\n{file.name} is past Discord's limit of {FILE_BYTES >> 20} MiB, so I cannot send it."
        else:
            files.append(File(f"SPOILER_{file.name}", file.data, file.alt) if reply.spoiler else file)
    # An export from the terminal table names its players in words.
    pings = [user for user in reply.pings if user.isdecimal()][:PINGS]
    mentions = " ".join(f"<@{user}>" for user in pings)
    layout = Layout.of(reply, text)
    if reply.spoiler:
        # An embed's title, colour and picture would all show, so it has none of its own.
        # Covering may double a text that is all bars.
        limit = (CONTENT_LENGTH - len(mentions)) // 2 - len("||||\n")
        parts = map(covered, _texts(layout, limit, small_print=False))
        posts = [Post(embeds=_in_an_embed(part)) if allowed.embeds else Post(part) for part in parts]
    elif allowed.embeds:
        embeds = _embeds(layout, reply.tone, DESCRIPTION_LENGTH)
        if embeds and chart and chart in files:
            embeds[-1].set_image(url=f"attachment://{chart.name}")
        if embeds and reply.portrait and allowed.files:
            # An embed finds its picture only in its own message.
            embeds[-1].set_thumbnail(url=f"attachment://{reply.portrait.name}")
            files.append(reply.portrait)
        posts = [Post(embeds=[embed]) for embed in embeds]
    else:
        posts = [Post(part) for part in _texts(layout, CONTENT_LENGTH - len(mentions) - 1)]
    if not (posts or files or reply.buttons or pings):
        return []
    posts = posts or [Post()]
    posts[0].content = f"{mentions}\n{posts[0].content}".strip("\n")
    posts[0].pings = pings
    posts[-1].files, posts[-1].footer = files, layout.footer
    menus = menu_pages(reply.buttons)[reply.menu_page]
    buttons, room = [button for button in reply.buttons if not button.menu], BUTTONS - ROW * len(menus)
    posts[-1].buttons = (*(choice for menu in menus for choice in menu), *buttons[:room])
    more = range(room, len(buttons), BUTTONS)
    return posts + [Post("More:", buttons=tuple(buttons[start : start + BUTTONS])) for start in more]


async def picture_of(board: Board) -> File:
    """Returns the board's picture, drawn on another thread."""
    name = "map.jpg" if board.pictures else "map.png"
    return File(name, await asyncio.to_thread(_image, board), shorten(board.alt, ALT_LENGTH))


def _image(board: Board) -> bytes:
    # Imported here, as many tables never lay a map.
    from bot.discord.map_picture import map_image

    return map_image(board)


def draw_tracker(tracker: Tracker, allowed: Allowed, picture: File | None = None) -> Post:
    """Returns the tracker as one message, since it is edited in place. `/list` shows what does not fit."""
    rest = "\n… `/list` shows the rest."
    buttons, files = tracker.buttons[:BUTTONS], [picture] if picture and allowed.files else []
    text = (
        f"{tracker.text}\n{drawing(tracker.board)}" if tracker.board and not allowed.files else tracker.text
    )
    layout = Layout.of(tracker, text)
    if allowed.embeds:
        embeds = _embeds(layout, "plain", (EMBEDS_TOGETHER - TITLE_LENGTH - FOOTER - len(rest)) // 2)
        if embeds[2:]:
            embeds[1].description = f"{embeds[1].description}{rest}"
            embeds[1].set_footer(text=layout.footer or None)
        return Post(embeds=embeds[:2], buttons=buttons, files=files)
    first, *others = _texts(layout, CONTENT_LENGTH - len(rest))
    return Post(first + rest if others else first, buttons=buttons, files=files)


def _embeds(layout: Layout, tone: Tone, limit: int) -> list[discord.Embed]:
    heading = escape(layout.title).strip()
    # A title would show a mention as its bare id.
    if size(heading) > TITLE_LENGTH or TAG.search(heading):
        heading, layout = "", layout._replace(text=f"{layout.title}\n{layout.text}")
    if (fielded := layout.in_fields()) is not None:
        embeds = [fielded]
    else:
        parts = split(layout.text, limit, layout.drawn)
        embeds = [discord.Embed(description=part) for part in parts]
    if heading:
        embeds = embeds or [discord.Embed()]
        embeds[0].title = heading
    for embed in embeds:
        embed.colour = _COLOURS[tone]
    if embeds and layout.footer:
        embeds[-1].set_footer(text=layout.footer)
    return embeds


def _in_an_embed(part: str) -> list[discord.Embed]:
    return [discord.Embed(description=part, colour=_COLOURS["plain"])]


def _texts(layout: Layout, limit: int, small_print: bool = True) -> list[str]:
    """Returns the contents of messages that say what an embed would."""
    title, text = escape(layout.title).strip(), layout.text
    heading = f"**{title}**\n" if title else ""
    if size(heading) > limit // 4:
        heading, text = "", f"{layout.title}\n{text}"
    footer = f"\n{'-# ' if small_print else ''}{escape(layout.footer)}" if layout.footer else ""
    parts = split(text, limit - size(heading + footer), lambda line: layout.drawn(line, small_print)) or [""]
    parts[0] = (heading + parts[0]).rstrip()
    parts[-1] = (parts[-1] + footer).lstrip("\n")
    return [part for part in parts if part]
