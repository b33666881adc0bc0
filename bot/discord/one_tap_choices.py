"""A menu's likeliest choices as buttons, since a dropdown takes one tap to open and another to pick."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.discord.components import OPTION, ROW
from bot.discord.drawing import BUTTONS
from bot.discord.markup import shorten
from bot.messages.menus import menu_pages
from bot.messages.reply import Button, Marked, Reply

# The characters that the buttons' descriptions share, so that a menu fits a phone's screen.
_DESCRIBED = 800


def with_one_tap_choices(reply: Reply) -> Reply:
    """Returns the reply with those choices as buttons, if they fit, and with their descriptions as its lines.

    Their dropdown stays if it has other choices, or if several of it can be picked.
    """
    taps = [choice for choice in reply.buttons if choice.tap]
    if not taps or reply.menu_page:
        return reply
    needed = {each.menu for each in reply.buttons if not each.tap or (each.several and len(taps) > 1)}
    rest = [each for each in reply.buttons if each.menu in needed]
    # The buttons that turn the pages of choices were made for all of them.
    if len(taps) > _room(rest) or len(menu_pages(reply.buttons)) > 1:
        rest, taps = list(reply.buttons), taps[: _room(reply.buttons)]
    length = min(OPTION, _DESCRIBED // max(1, len(taps)))
    lines = [
        Marked(f"{each.label}: {shorten(each.description, length)}", strong=(each.label,))
        for each in taps
        if each.description
    ]
    question = [taps[0].menu] if taps and taps[0].menu not in needed else []
    return replace(
        reply,
        pages=("\n".join(filter(None, (reply.pages[reply.page], *question, *lines))),),
        page=0,
        marks=(*reply.marks, *lines),
        buttons=(*(replace(each, menu="", primary=True) for each in taps), *rest),
    )


def _room(buttons: Sequence[Button]) -> int:
    return max(0, BUTTONS - ROW * len(menu_pages(buttons)[0]) - sum(not each.menu for each in buttons))
