"""One request's replies, each by the way that reaches its readers and nobody else."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

import discord
from msgspec.structs import replace

from bot.discord.combined_posts import can_share, draw_together
from bot.discord.drawing import CHART, Allowed, Post, picture_of
from bot.discord.one_tap_choices import with_one_tap_choices
from bot.discord.permission_advice import PermissionAdvice
from bot.discord.posting import FAILURES, Outlet, may_fail, with_retries
from bot.discord.responding import Responder
from bot.discord.tickets import Ticket
from bot.discord.turn_messages import TurnMessages
from bot.messages.reply import Button, File, Reply
from bot.messages.request import Request
from bot.pipeline.jobs import run_in_side_process
from bot.replies.chart import chart_png

log = logging.getLogger(__name__)

# A response waits this many seconds for the channel's earlier posts, and then overtakes them.
OVERTAKE_AFTER = 0.3
_ANSWERED = "Discord may say that I did not respond. This is the answer, so do not repeat the command."

_Drawing = Callable[[Allowed], list[Post]]


class Delivery:
    def __init__(
        self,
        client: discord.Client,
        request: Request,
        outlet: Outlet,
        advice: PermissionAdvice,
        responder: Responder | None,
        turn: TurnMessages,
    ) -> None:
        self._client = client
        self._speaker, self._channel = request.speaker.id, request.place.channel
        self._server = request.place.server
        self._outlet = outlet
        self.advice = advice
        self._responder = responder
        self.turn = turn
        # Its place in the order that requests were played.
        self._number = 0
        # Its places among the channel's public replies, and among those of them that answer interactions.
        self._to_post: Ticket | None = None
        self._to_respond: Ticket | None = None

    async def deliver(
        self, number: int, replies: Sequence[Reply], posting: asyncio.Lock, responding: asyncio.Lock
    ) -> None:
        """Posts the replies in their turn, by the channel's two queues, and sends their private parts."""
        first, whispers, self._number = replies[0], _whispers(replies), number
        if self._responder:
            self._responder.likely_private = first.ephemeral or bool(first.discreet)
        own = whispers.pop(self._speaker, []) if self._responder else []
        # What only the speaker sees need not queue behind a slow channel.
        with ExitStack() as tickets:
            if not first.ephemeral:
                self._to_post = tickets.enter_context(Ticket(posting))
                if not self._responder:
                    await self._to_post.wait()
                elif not first.discreet:
                    self._to_respond = tickets.enter_context(Ticket(responding))
                    # The channel's rate limit, which may be holding the others, does not bind a response.
                    await self._to_post.wait(OVERTAKE_AFTER)
                    await self._to_respond.wait()
            if self._responder and first.discreet:
                await (self._answer(own) if own else self._responder.defer())
                public = _with_warning(first) if await self._responder.lapsed() else first
                await self._post_discreetly(public, first.discreet)
            else:
                if not (self._responder and await self._answer_in_place(self._responder, replies)):
                    await self._answer(replies)
                if own:
                    await self._answer(own)
        if self._responder:
            await self._tidy_menus(self._responder, first)
        for reader, private in whispers.items():
            await self._write(reader, private)

    async def complain(self, text: str) -> None:
        """Tells the speaker of a fault: privately, where they used a slash command or a button."""
        await self._answer([Reply(pages=(text,), tone="refusal", ephemeral=bool(self._responder))])

    async def write_to_speaker(self, text: str) -> None:
        """Tells the speaker of a fault by direct message."""
        await self._write(self._speaker, [Reply(pages=(text,), tone="refusal")])

    async def _answer_in_place(self, responder: Responder, replies: Sequence[Reply]) -> bool:
        """Takes spent buttons off what was pressed, and tells whether the last message took the result."""
        first, post = replies[0], None
        # An edit notifies nobody, and it would overtake the posts that are queued.
        joins = first.continues and not (first.new_turn or first.pings) and _has_room(replies)
        if joins and self._to_post and self._to_post.is_called and self.turn.latest():
            posts = (await _drawing(replies, self._server))(responder.allowed)
            post = posts[0] if len(posts) == 1 else None
        if first.closes_menu and responder.pressed_in_private:
            # Only after a deferral can this interaction remove the message that was pressed.
            await responder.defer()
        return await self.turn.answer_tap(self._number, responder, first, post)

    async def _tidy_menus(self, responder: Responder, reply: Reply) -> None:
        """Leaves the speaker no private menu but the one in use."""
        if reply.closes_menu and responder.pressed_in_private:
            await self.turn.close_menu(self._speaker, responder)
        elif reply.replaces and reply.ephemeral and any(b.fleeting and not b.renewed for b in reply.buttons):
            await self.turn.menu_shown(self._number, self._speaker, responder)

    def _posted(self, replies: Sequence[Reply], id: int, post: Post) -> None:
        self.turn.posted(self._number, id, post, _has_room(replies))

    async def _answer(self, replies: Sequence[Reply]) -> None:
        first, drawing = replies[0], await _drawing(replies, self._server)
        if self._responder:
            with may_fail("answer an interaction", logging.WARNING):
                for index, post in enumerate(drawing(self._responder.allowed)):
                    replaces = first.replaces and not index
                    id = await self._responder.send(post, private=first.ephemeral, replaces=replaces)
                    if id and not first.ephemeral:
                        self._posted(replies, id, post)
                return
            # It has been played, so the answer must come some other way.
            replies = [_with_warning(first), *replies[1:]]
            drawing = await _drawing(replies, self._server)
        # A button works only in its own channel.
        bare = [replace(reply, buttons=()) for reply in replies]
        if first.ephemeral:
            # A menu is no use without its choices, and asking for it again does no harm.
            if not any(button.menu for button in first.buttons):
                await self._write(self._speaker, bare)
        elif why := await self._post(replies, drawing):
            note = Reply(pages=(f"{why} This is what I would have answered.",), tone="refusal")
            await self._write(self._speaker, [note, *bare])

    async def _post_discreetly(self, reply: Reply, show: Button) -> None:
        """Posts a reply through the channel, where it leads nobody to its slash command's options."""
        if why := await self._post([reply], await _drawing([reply], self._server)):
            text = f"{reply.pages[reply.page]}\n\n{why} A public response would show your options."
            await self._answer(
                [Reply(reply.title, (text,), tone=reply.tone, buttons=(show,), ephemeral=True)]
            )

    async def _post(self, replies: Sequence[Reply], drawing: _Drawing) -> str:
        """Posts in the channel, and returns why it could not, or ""."""
        if self._to_respond:
            self._to_respond.leave()
        if self._to_post:
            await self._to_post.wait()
        try:
            await self._outlet.send(drawing, partial(self._posted, replies))
        except FAILURES as error:
            log.warning("Could not post a reply, whose result stays in the channel's log: %s", error)
            return self.advice.to_posting("post", error)
        return ""

    async def _write(self, reader: str, replies: Sequence[Reply]) -> None:
        drawing = await _drawing(replies, self._server)

        def direct(allowed: Allowed) -> list[Post]:
            posts = drawing(allowed)
            if posts and posts[0].embeds:
                posts[0].content = f"From <#{self._channel}>"
            return posts

        # A reply's own button shows its private part to a reader whose direct messages are closed.
        with may_fail(f"send user {reader} a direct message"):
            channel = await with_retries(lambda: self._client.create_dm(discord.Object(reader)))
            await self._outlet.elsewhere(channel).send(direct)


def _has_room(replies: Sequence[Reply]) -> bool:
    return all(can_share(reply) and not reply.spoiler for reply in replies)


def _with_warning(reply: Reply) -> Reply:
    """Returns the reply with a warning not to repeat the command. A refusal needs none."""
    text = f"{reply.pages[reply.page]}\n\n{_ANSWERED}"
    return replace(reply, pages=(text,), page=0) if reply.ok else reply


def _whispers(replies: Sequence[Reply]) -> dict[str, list[Reply]]:
    """Returns the replies' private parts, by reader."""
    whispers: dict[str, list[Reply]] = {}
    for private, book in ((reply.private, reply.book) for reply in replies if reply.private):
        title, _, text = private.text.partition("\n")
        whisper = Reply(title, (text,), book=book, file=private.file, ephemeral=True, board=private.board)
        # An export from the terminal table names its players in words.
        for reader in filter(str.isdecimal, dict.fromkeys(private.readers)):
            whispers.setdefault(reader, []).append(whisper)
    return whispers


async def _drawing(replies: Sequence[Reply], server: str) -> _Drawing:
    replies = [with_one_tap_choices(reply) for reply in replies]
    # Where one message changes the map several times, only the last picture is worth seeing.
    last = next((reply for reply in reversed(replies) if reply.board), None)
    if last and last.board and not last.file:
        pictured = replace(last, file=await picture_of(last.board))
        replies = [pictured if reply is last else reply for reply in replies]
    charts: list[File | None] = []
    for reply in replies:
        # An embed finds its picture by name, so those in one post must differ.
        name = f"{len(charts) + 1}-{CHART}" if any(charts) else CHART
        charts.append(
            File(name, await run_in_side_process(server, chart_png, reply.chart)) if reply.chart else None
        )
    return partial(draw_together, replies, charts)
