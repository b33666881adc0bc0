"""Pictures that come with a command, made small and kept for its server."""

from bot.context.context import Context
from bot.messages.request import is_picture
from grammar.errors import Refusal
from rules.offload import in_side_process
from rules.sheets.text import cited

# The words that take a picture away.
REMOVING = ("none", "off", "no", "remove", "clear")


def attached_picture(context: Context) -> bytes | None:
    """Returns the one file that came with the command. Beside other commands, only a picture counts."""
    files = context.request.attachments
    if context.request.shares_files:
        files = tuple(file for file in files if is_picture(file.name))
    if files[1:]:
        raise Refusal("Attach one picture at a time.")
    return files[0].read(cited(files[0].name)) if files else None


def keep_portrait(context: Context, data: bytes) -> str:
    """Keeps a portrait, and returns its key."""
    # Pillow is imported only now, as many tables have no picture.
    from bot.context.picture_files import small_portrait

    return context.store.pictures.add(
        context.server, context.speaker.id, in_side_process(small_portrait, data)
    )


def keep_background(context: Context, data: bytes) -> tuple[str, float]:
    """Keeps a map's picture, and returns its key and its width over its height."""
    from bot.context.picture_files import small_background

    small, shape = in_side_process(small_background, data)
    return context.store.pictures.add(context.server, context.speaker.id, small), shape


def keep_exported(context: Context, pictures: tuple[bytes, ...]) -> None:
    if not pictures:
        return
    from bot.context.picture_files import check_kept

    in_side_process(check_kept, pictures)
    for data in pictures:
        context.store.pictures.add(context.server, context.speaker.id, data)
