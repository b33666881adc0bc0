"""A menu's likeliest choices as buttons, since a dropdown takes one tap to open and another to pick."""

from msgspec.structs import replace

from bot.discord.components import OPTION, ROW
from bot.discord.drawing import BUTTONS
from bot.discord.markup import shorten
from bot.messages.menus import menu_pages
from bot.messages.reply import Marked, Reply


def with_one_tap_choices(reply: Reply) -> Reply:
    """Returns the reply with those choices as buttons, if they fit, and with their descriptions as its lines.

    Their dropdown stays if it has other choices, or if several of it can be picked.
    """
    taps = [choice for choice in reply.buttons if choice.tap]
    if not taps or reply.menu_page:
        return reply
    needed = {each.menu for each in reply.buttons if not each.tap or (each.several and len(taps) > 1)}
    rest = [each for each in reply.buttons if each.menu in needed]
    room = BUTTONS - ROW * len(menu_pages(rest)[0]) - sum(not each.menu for each in rest)
    if len(taps) > room or len(menu_pages(rest)) != len(menu_pages(reply.buttons)):
        rest = list(reply.buttons)
        taps = taps[: max(0, BUTTONS - ROW * len(menu_pages(rest)[0]) - sum(not each.menu for each in rest))]
    lines = [
        Marked(f"{each.label}: {shorten(each.description, OPTION)}", strong=(each.label,))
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
