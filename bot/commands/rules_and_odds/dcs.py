"""A server's table of Easy to Impossible DCs."""

from msgspec.structs import replace

from bot.binding.binder import Binder
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.store.changes import ConfigChange
from grammar.command import check_command_length
from grammar.errors import Refusal
from rules.book.dc_table import DIFFICULTIES, HIGHEST_DC, HIGHEST_LEVEL, Cells, merged, read_dc_table
from rules.names import counted
from rules.sheets.text import file_text

_EXAMPLE = "dcs challenging=22 level=5"


@command(
    "dcs",
    "[DIFFICULTY=N… level=N] [clear], or paste or attach the table",
    ("dcs", _EXAMPLE),
    slots=(
        Slot("file", "The table as text or CSV", kind="file"),
        Slot("cells", "Such as: challenging=22 level=5"),
    ),
    unsuggested=True,
)
def dcs(context: Context) -> None:
    """Shows or sets the server's table of Easy to Impossible DCs, which Epic Path's checks go by.

    Paste or attach the table as a browser copies it: a row for each level, with its five numbers from Easy to
    Impossible. A DC of 0 empties a cell, and `clear` the whole table.
    """
    config = context.config
    if context.text or context.request.attachments:
        context.require_gm("set the DCs")
        cells = () if context.text.lower() == "clear" else merged(config.dcs, _given(context))
        if cells != config.dcs:
            context.config = replace(config, dcs=cells)
            context.store.servers.configure(context.server, context.config)
            context.keep.changes.append(ConfigChange("", config, context.config))
    _show(context, context.config.dcs)


def _given(context: Context) -> Cells:
    if files := context.request.attachments:
        if context.text or len(files) > 1:
            raise Refusal("Attach one file, and type only `!dcs` beside it.")
        return read_dc_table(file_text(files[0].read("That file")))
    if "=" not in context.text:
        return read_dc_table(context.text)
    check_command_length(context.text)
    binder = Binder(context.text)
    level = binder.number("level", "cr")
    typed = {name: dc for name in DIFFICULTIES if (dc := binder.number(name)) is not None}
    binder.finish(_EXAMPLE)
    if level is None or not typed:
        raise Refusal(f"Give a difficulty and its level, as in `!{_EXAMPLE}`.")
    if not 0 <= level <= HIGHEST_LEVEL or not all(0 <= dc <= HIGHEST_DC for dc in typed.values()):
        raise Refusal(f"A level runs from 0 to {HIGHEST_LEVEL}, and a DC from 0 to {HIGHEST_DC}.")
    return tuple((name, level, dc) for name, dc in typed.items())


def _show(context: Context, cells: Cells) -> None:
    rows: dict[int, dict[str, int]] = {}
    for name, level, dc in cells:
        rows.setdefault(level, {})[name] = dc
    context.reply.title = f"This server's DCs: {counted(len(rows), 'level') if rows else 'none yet'}"
    if not rows:
        context.say(
            f"Paste the table after `!dcs`, a row for each level, or set one cell with `!{_EXAMPLE}`."
        )
        return
    context.say(f"Level: {' | '.join(map(str.title, DIFFICULTIES))}")
    for level, row in rows.items():
        context.say(f"{level}: {' | '.join(str(row.get(name, '?')) for name in DIFFICULTIES)}")
    if own := [name for name in DIFFICULTIES if name in context.book.tables]:
        context.say(f"In this channel a house file's own figures come first, for: {', '.join(own)}.")
