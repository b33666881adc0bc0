"""Buttons and select menus, as Discord takes and returns them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

import discord

from bot.discord.markup import shorten
from bot.messages.menus import select_menus
from bot.messages.reply import Button
from grammar.typography import visible

LABEL = 80
# For a choice's label and its description, and for a menu's prompt.
OPTION = 100
ROW = 5
# Begins the id of what is of no use once the turn is over, so that the message itself says so.
_FLEETING = "t"

_View = TypeVar("_View", discord.ui.View, discord.ui.Modal)


def view_of(buttons: Sequence[Button]) -> discord.ui.View:
    """Returns a row for each menu, and then the buttons."""
    view, menus = discord.ui.View(timeout=None), select_menus(buttons)
    for index, menu in enumerate(menus):
        divided = sum(other[0].menu == menu[0].menu for other in menus) > 1
        span = f" ({menu[0].label} … {menu[-1].label})" if divided else ""
        view.add_item(
            discord.ui.Select(
                custom_id=_id(f"menu{index}", "", menu[0].fleeting),
                placeholder=shorten(visible(menu[0].menu + span), OPTION),
                max_values=len(menu) if menu[0].several else 1,
                options=[_option(choice) for choice in menu],
            )
        )
    for index, button in enumerate(button for button in buttons if not button.menu):
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        # The index keeps ids unique where two buttons do the same.
        custom_id, label = _id(index, button.key, button.fleeting), shorten(visible(button.label), LABEL)
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id, style=style))
    return untracked(view)


def _id(place: int | str, key: str, fleeting: bool) -> str:
    return f"{_FLEETING if fleeting else ''}{place}:{key}"


def _option(choice: Button) -> discord.SelectOption:
    label, description = (shorten(visible(text), OPTION) for text in (choice.label, choice.description))
    return discord.SelectOption(label=label, value=choice.key, description=description or None)


def view_without(
    message: discord.Message, spent: Collection[str] = (), turn_is_over: bool = False
) -> discord.ui.View | None:
    """Returns the message's buttons and menus less those of no more use, or None if there are none such."""
    view = discord.ui.View.from_message(message, timeout=None)
    assert isinstance(view, discord.ui.View)
    items = view.children
    for item in items:
        id = getattr(item, "custom_id", "")
        keys = (
            [each.value for each in item.options] if isinstance(item, discord.ui.Select) else [button_key(id)]
        )
        if all(key in spent for key in keys) or (turn_is_over and id.startswith(_FLEETING)):
            view.remove_item(item)
    return untracked(view) if len(view.children) < len(items) else None


def button_key(custom_id: str) -> str:
    """Returns the key of the Button that was drawn with this id."""
    return custom_id.partition(":")[2]


def pressed_in(data: Mapping[str, Any]) -> str:
    """Returns a Request's text for an interaction's data: a button's key, or those of a menu's picks."""
    return " ".join(data.get("values", ())) or button_key(data["custom_id"])


def untracked(view: _View) -> _View:
    """Returns the view stopped, so that discord.py does not keep it: it costs no memory and never times out.

    A press or a form is recognised by its id alone, in the client's on_interaction. A DynamicItem would
    drop, unanswered, the press of a button that an edit has just removed.
    """
    view.stop()
    return view
