"""The replies to one message in as few posts as will hold them, since a channel takes few posts a second."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from bot.discord.drawing import (
    BUTTONS,
    CONTENT_LENGTH,
    EMBEDS_TOGETHER,
    FILE_BYTES,
    Allowed,
    Post,
    draw_reply,
)
from bot.discord.markup import escape, size
from bot.messages.reply import File, Reply

EMBEDS = 10
FILES = 10
# A button's id holds 100 characters, with its index.
_KEY = 96


def draw_together(replies: Sequence[Reply], charts: Sequence[File | None], allowed: Allowed) -> list[Post]:
    """Returns the posts for the replies, in order. Each reply has its chart, or None, at the same place."""
    posts: list[Post] = []
    has_room = False
    for reply, chart in zip(_numbered(replies), charts, strict=True):
        shares = can_share(reply)
        for post in draw_reply(reply, allowed, chart):
            if has_room and shares and _fits(joined := _joined(posts[-1], post)):
                posts[-1] = joined
            else:
                posts.append(post)
            has_room = shares
    return posts


def can_share(reply: Reply) -> bool:
    """Turning a page replaces the whole message, and a menu takes a whole row."""
    return len(reply.pages) == 1 and not any(button.menu for button in reply.buttons)


def continued(earlier: Post, later: Post) -> Post | None:
    """Returns a message with a later result of its turn added, or None if that does not fit.

    The later buttons take the place of the `renewed`, and one button reveals the private part of both.
    """
    kept = [button for button in earlier.buttons if not button.renewed]
    buttons = [*kept, *later.buttons]
    if len(reveals := [button for button in buttons if button.reveals]) > 1:
        both = replace(reveals[-1], key=" ".join(button.key for button in reveals))
        buttons = [*(button for button in buttons if not button.reveals), both]
    files = list(dict.fromkeys((*earlier.files, *later.files)))
    post = replace(_joined(earlier, later), buttons=sorted(buttons, key=lambda b: b.reveals), files=files)
    # An embed finds its picture by name.
    distinct = len({file.name for file in files}) == len(files)
    return post if distinct and _fits(post) and all(len(b.key) <= _KEY for b in buttons) else None


def _numbered(replies: Sequence[Reply]) -> Sequence[Reply]:
    """Numbers the replies and their buttons, where it would not be plain whose a button is."""
    if len(replies) < 2 or not any(reply.buttons for reply in replies):
        return replies
    return [
        replace(
            reply,
            title=f"{number} · {reply.title}" if reply.title else str(number),
            buttons=tuple(b if b.menu else replace(b, label=f"{number} · {b.label}") for b in reply.buttons),
        )
        for number, reply in enumerate(replies, 1)
    ]


def _joined(first: Post, second: Post) -> Post:
    """Returns both as one post. A picture that both show is sent once."""
    content, embeds = first.content, first.embeds
    # A footer that both have, such as the book's name, stands once at the end.
    if second.footer:
        content = content.removesuffix(f"\n-# {escape(second.footer)}")
    if embeds and second.embeds and embeds[-1].footer.text == second.embeds[-1].footer.text:
        embeds = [*embeds[:-1], embeds[-1].copy().remove_footer()]
    return Post(
        "\n\n".join(filter(None, (content, second.content))),
        embeds + second.embeds,
        (*first.buttons, *second.buttons),
        (*first.files, *(file for file in second.files if not (file.alt and file in first.files))),
        tuple(dict.fromkeys((*first.pings, *second.pings))),
        second.footer,
    )


def _texts(embed: discord.Embed) -> list[str | None]:
    fields = (text for field in embed.fields for text in (field.name, field.value))
    return [embed.title, embed.description, embed.footer.text, *fields]


def _fits(post: Post) -> bool:
    embedded = sum(size(text or "") for embed in post.embeds for text in _texts(embed))
    return (
        size(post.content) <= CONTENT_LENGTH
        and len(post.embeds) <= EMBEDS
        and embedded <= EMBEDS_TOGETHER
        and len(post.buttons) <= BUTTONS
        and len(post.files) <= FILES
        and sum(len(file.data) for file in post.files) <= FILE_BYTES
    )
