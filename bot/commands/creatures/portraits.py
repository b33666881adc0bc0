"""A portrait that is attached to a command which makes or edits a creature."""

from collections.abc import Sequence

from bot.binding.binder import Binder
from bot.commands.creatures.editing import require_sheet_owner
from bot.context.attached_pictures import REMOVING, attached_picture, keep_portrait
from bot.context.command import Slot
from bot.context.context import Context
from grammar.errors import Refusal

PORTRAIT_SLOT = Slot("portrait", "A picture, for its replies and its token", kind="file")


def take_portrait(context: Context, binder: Binder) -> str | None:
    """Keeps an attached portrait and returns its key, or "" for `portrait=none`, or None for neither."""
    # A house file may have a stat of this name.
    typed = None if "portrait" in context.book.stat_names else binder.value("portrait")
    if typed is not None and typed.lower() in ("", *REMOVING):
        return ""
    data = attached_picture(context)
    if typed is not None:
        raise Refusal("Attach the picture itself, and leave out `portrait=`. `portrait=none` removes one.")
    if data is None:
        return None
    if context.request.shares_files:
        context.footnotes.append("A portrait takes a message with one command, so this picture is not one.")
        return None
    return keep_portrait(context, data)


def set_portrait(context: Context, ids: Sequence[int], key: str | None) -> None:
    """Gives these combatants what `take_portrait` returned, and has the reply show the first."""
    context.reply.subject = ids[0]
    if key is None:
        return
    for id in ids:
        require_sheet_owner(context, context.scene.combatant(id), "change its portrait")
        context.scene.edit(id, portrait=key)
    context.footnotes.append(
        "The picture is its portrait and its token." if key else "It has no portrait now."
    )
