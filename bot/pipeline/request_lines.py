"""Which commands a request holds, and the names that came with it."""

import re

from msgspec.structs import replace

from bot.commands import COMMANDS
from bot.messages.request import Attachment, Request
from bot.store.servers import Config
from grammar import message
from grammar.command import leading_words
from grammar.message import Line
from grammar.typography import plain

# Discord turns a paste of over 2,000 characters into a file of this name.
LONG_PASTE = "message.txt"
# More than any command takes, so that one which is cut here is refused for its length.
_PASTE_CHARACTERS = 110_000
_CALL = "@bot"
# Discord sends a slash command that was not picked from its list as a plain message.
_ROLL20 = re.compile(r"/((?:r|roll|gr|gmroll) +[(0-9]*d[0-9%f].*)", re.IGNORECASE)
# One line that could be a command without its prefix. An opening `a` would be misread as an attack.
_UNPREFIXED = re.compile(r"/?((?!a )[\w(].*)", re.IGNORECASE)
_PASTING = {
    name for c in COMMANDS if any(slot.kind == "form" for slot in c.slots) for name in (c.name, *c.aliases)
}


def lines_in(request: Request, config: Config) -> list[Line]:
    """Returns the commands in a request's text. A quiet channel hears only `config`."""
    if request.kind == "button":
        return [Line(request.text)]
    if request.kind == "slash":
        return [message.whole(request.text)]
    text, calls = request.text, request.calls
    if request.kind == "mention":
        text, calls = f"{_CALL} {text.strip()}", (_CALL, *calls)
    lines = message.commands(text, config.prefix, calls, _PASTING)
    if _quiet(request, config):
        return [line for line in lines if not line.inline and _name(line) == ["config"]]
    # `[[!r 1d20]]` and `[[/r 1d20]]` need no second mark, but people type one.
    marks = (config.prefix, "/") if not config.prefix[-1].isalnum() else ("/",)
    for at, line in enumerate(lines):
        if line.inline and (mark := next(filter(line.text.startswith, marks), "")) and line.text != mark:
            lines[at] = line._replace(text=line.text.removeprefix(mark))
    # A phone puts a space after `!`.
    if not lines and (spaced := re.fullmatch(rf"{re.escape(config.prefix)} (\w.*)", text.strip())):
        return [message.whole(spaced[1])]
    if not lines and (bare := (_UNPREFIXED if request.is_direct else _ROLL20).fullmatch(text.strip())):
        # Like a line in `[[…]]`, it gets silence if it is not ours.
        return [message.whole(bare[1])._replace(inline=True)]
    return lines


def long_paste(request: Request, config: Config) -> Attachment | None:
    """Returns the file that holds the message's real text. Beside a command it is only an attachment."""
    paste = next((file for file in request.attachments if file.name == LONG_PASTE), None)
    if not paste or _quiet(request, config) or any(line.text for line in lines_in(request, config)):
        return None
    return paste


def as_meant(request: Request, config: Config) -> Request:
    """Returns the request with a long paste back in its text, and with names that are safe to show."""
    if (paste := long_paste(request, config)) and paste.data:
        pasted = paste.data[: 4 * _PASTE_CHARACTERS].decode("utf-8-sig", "replace")[:_PASTE_CHARACTERS]
        others = tuple(file for file in request.attachments if file is not paste)
        request = replace(request, text=f"{request.text}\n{pasted}", attachments=others)
    return replace(
        request,
        speaker=replace(request.speaker, name=_shown(request.speaker.name)),
        mentions={id: _shown(name) for id, name in request.mentions.items()},
    )


def _shown(name: str) -> str:
    return " ".join(plain(name).split()) or "Someone"


def _name(line: Line) -> list[str]:
    return [word.lower() for word in leading_words(line.text).words[:1]]


def _quiet(request: Request, config: Config) -> bool:
    return request.place.channel in config.quiet or request.place.parent in config.quiet
