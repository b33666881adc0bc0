"""The file that `!export` writes and `!import` reads back."""

import re
from itertools import islice
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from bot.context.context import Context
from bot.context.history import logged
from bot.messages.request import ATTACHMENT_BYTES
from bot.store.entries import Row
from bot.store.log import HISTORY
from bot.store.migrations.documents import upgraded
from grammar.errors import Refusal
from grammar.limits import DICE
from grammar.typography import plain
from rules.book.shipped import DEFAULT
from rules.fight.seats import PORTABLE_FIELDS
from rules.rulesets import load
from rules.sheets.text import cited, file_text, unfenced
from rules.state.base import State
from rules.state.encounter import COMBATANTS, Combatant, Encounter

FORMAT = 2
# Besides its sheet and effects, what a creature takes from one table to another.
CARRIED_FIELDS = ("kind", *PORTABLE_FIELDS)

_Label = Annotated[str, Meta(max_length=100)]
_Face = Annotated[int, Meta(gt=-(10**15), lt=10**15)]
_TEXT = 20_000
_Text = Annotated[str, Meta(max_length=_TEXT)]


class ExportedRow(State, frozen=True):
    """A row of the log, as far as the channel may read it."""

    user: _Label
    name: _Label
    title: _Text
    text: _Text = ""
    # Each die as sides and face.
    dice: Annotated[tuple[tuple[_Face, _Face], ...], Meta(max_length=DICE)] = ()
    undone: bool = False


class Archive(State, frozen=True):
    """One creature, or an encounter with its rules and log."""

    # The format's number. The key is how an export is told from other JSON.
    legsweep: int
    creature: Combatant | None = None
    # Those of the `creature`, if that is a character.
    followers: Annotated[tuple[Combatant, ...], Meta(max_length=COMBATANTS)] = ()
    encounter: Encounter | None = None
    # The house files that the encounter plays, as the exporting release stored them.
    house: str = ""
    # The party's stash, as a list of gear.
    stash: Annotated[str, Meta(max_length=2 * _TEXT)] = ""
    # Its portraits and its map's background.
    pictures: Annotated[tuple[bytes, ...], Meta(max_length=COMBATANTS + 2)] = ()
    # Oldest first.
    log: Annotated[tuple[ExportedRow, ...], Meta(max_length=HISTORY)] = ()


class _Heading(msgspec.Struct):
    legsweep: int


def exported_rows(context: Context) -> tuple[ExportedRow, ...]:
    rows = context.store.log.happenings(context.place.channel)
    return tuple(_happening(context, row) for row in islice(rows, HISTORY))[::-1]


def _happening(context: Context, row: Row) -> ExportedRow:
    """Returns as much of a row as `!log` shows, so that a secret roll is in nobody's file."""
    entry = row.entry
    told = ExportedRow(row.user, entry.name, plain(entry.title)[:_TEXT], undone=row.undone)
    if len(logged(context, row)) == 1:
        return told
    dice = tuple(die for die in entry.dice if die[0] == 20 or not entry.veiled)
    return replace(told, text=plain("\n".join(entry.pages))[:_TEXT], dice=dice[:DICE])


def encode(archive: Archive) -> tuple[bytes, int]:
    """Returns the file and its count of log entries. The oldest are dropped until `!import` would take it."""
    while True:
        data = msgspec.json.format(msgspec.json.encode(archive), indent=1)
        if len(data) <= ATTACHMENT_BYTES or not archive.log:
            return data, len(archive.log)
        archive = replace(archive, log=archive.log[len(archive.log) // 5 + 1 :])


def decode(data: bytes) -> Archive | None:
    """Reads an export, or returns None for another kind of file. `checked_export` checks its content."""
    # UTF-16 has a zero byte beside each of these characters.
    if not re.match(rb'[^{]{0,40}\{.*?"legsweep"\s*:', data.replace(b"\0", b""), re.DOTALL):
        return None
    text = unfenced(file_text(data, "This export"))
    try:
        format = msgspec.json.decode(text, type=_Heading, strict=False).legsweep
        if not 0 < format <= FORMAT:
            raise Refusal(f"This export is not in format {FORMAT}. It may need a newer Legsweep.")
        written = msgspec.json.decode(text)
        if format < FORMAT:
            house = str(written.get("house", ""))
            written = upgraded(written, lambda: load(DEFAULT), lambda: house)
        archive = msgspec.convert(written, Archive, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        cause, _, path = str(error).partition(" - at ")
        where = f" at {cited(path.strip('`'))}" if path else ""
        raise Refusal(f"This export has been changed or damaged{where}: {plain(cause)[:200]}.") from None
    if (archive.creature is None) == (archive.encounter is None):
        raise Refusal("An export holds either a `creature` or an `encounter`.")
    return archive
