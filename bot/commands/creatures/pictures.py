"""Pictures that come with a command: a portrait, a map's background, or those of an export."""

from collections.abc import Sequence

from bot.binding.binder import Binder
from bot.commands.creatures.editing import require_sheet_owner
from bot.context.command import Slot
from bot.context.context import Context
from bot.messages.request import ATTACHMENT_BYTES, PICTURE_BYTES, most_bytes
from grammar.errors import Refusal
from rules.offload import in_side_process
from rules.sheets.text import cited

PORTRAIT_SLOT = Slot("portrait", "A picture, for its replies and its token", kind="file")
REMOVING = ("none", "off", "no", "remove", "clear")


def attached_picture(context: Context) -> bytes | None:
    """Returns the one file that came with the command. Beside other commands, only a picture counts."""
    files = context.request.attachments
    if context.request.shares_files:
        files = tuple(file for file in files if most_bytes(file.name) == PICTURE_BYTES)
    if files[1:]:
        raise Refusal("Attach one picture at a time.")
    for file in files:
        if file.data is None:
            limit = most_bytes(file.name) >> 20
            raise Refusal(f"{cited(file.name)} is past the limit of {limit} MiB, or could not be fetched.")
        return file.data
    return None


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
    # Pillow is imported only now, as many tables have no picture.
    from bot.commands.creatures.picture_files import small_portrait

    try:
        small = in_side_process(small_portrait, data)
    except Refusal as refusal:
        sheet = most_bytes(context.request.attachments[0].name) == ATTACHMENT_BYTES
        raise Refusal(f"{refusal} `!import mine` reads a sheet.") if sheet else refusal from None
    return context.store.pictures.add(context.server, context.speaker.id, small)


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


def keep_background(context: Context, data: bytes) -> tuple[str, float]:
    """Keeps a map's picture, and returns its key and its width over its height."""
    from bot.commands.creatures.picture_files import small_background

    small, shape = in_side_process(small_background, data)
    return context.store.pictures.add(context.server, context.speaker.id, small), shape


def keep_exported(context: Context, pictures: tuple[bytes, ...]) -> None:
    if not pictures:
        return
    from bot.commands.creatures.picture_files import check_kept

    in_side_process(check_kept, pictures)
    for data in pictures:
        context.store.pictures.add(context.server, context.speaker.id, data)
