"""Forms: the box that a stat block is pasted into, and the options of `/new`."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import discord

from bot.context.command import Slot
from bot.discord.components import OPTION, untracked
from bot.discord.markup import shorten
from bot.messages.menus import MENU_CHOICES

_FIELDS = 5
# In characters: a field's label, a line of text, and a paste.
_LABEL, _LINE, _PASTE = 45, 300, 4000


def form_of(
    title: str, command: str, slots: Sequence[Slot], given: object, offers: Mapping[str, Sequence[str]]
) -> discord.ui.Modal:
    """Returns a field for each slot, or a menu where it has `offers`. The id holds the options `given`."""
    custom_id = json.dumps([command, given], ensure_ascii=False, separators=(",", ":"))
    form = discord.ui.Modal(title=title, custom_id=custom_id)
    for slot in slots[:_FIELDS]:
        field: discord.ui.Item[discord.ui.Modal]
        if names := offers.get(slot.name):
            options = [discord.SelectOption(label=shorten(name, OPTION)) for name in names[:MENU_CHOICES]]
            field = discord.ui.Select(custom_id=slot.name, options=options, required=True)
        elif slot.kind == "form":
            field = discord.ui.TextInput(custom_id=slot.name, style=discord.TextStyle.long, max_length=_PASTE)
        else:
            field = discord.ui.TextInput(custom_id=slot.name, required=slot.required, max_length=_LINE)
        form.add_item(discord.ui.Label(text=shorten(slot.help, _LABEL), component=field))
    return untracked(form)


def filled_in(data: Mapping[str, Any]) -> dict[str, str]:
    """Returns what a submitted form holds in each of its fields."""
    fields = (field for row in data["components"] for field in row.get("components") or [row["component"]])
    return {field["custom_id"]: field.get("value") or " ".join(field.get("values", ())) for field in fields}
