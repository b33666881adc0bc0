"""`legsweep import`: a file of creatures into the bestiary, all or nothing."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import click

from bot.replies.import_remarks import remarks
from bot.store import Store
from bot.store.bestiary import BestiaryEntry, SavedCreature
from grammar.errors import Refusal
from rules.book.shipped import DEFAULT
from rules.rulesets import load
from rules.sheets import SheetReading, read_file, validated
from rules.sheets.limits import COLLECTION

COLLECTION_BYTES = 32 * 1024 * 1024
_REMARKS = 10


def load_collection(database: Path, file: Path, server: str) -> None:
    # All is checked before the database is opened, so that a running bot waits only for the writing.
    book, found = load(DEFAULT), read_file(file.name, _read(file), COLLECTION)
    with click.progressbar(found, label="Checking", file=sys.stderr) as progress:
        readings = [validated(book, each) for each in progress]
    try:
        with closing(Store(database)) as store, store.transaction():
            summary = _shelve(store, server, readings)
    except sqlite3.Error as error:
        raise Refusal(f"Cannot write to {database} ({error}), so nothing was loaded.") from None
    lines = remarks(readings)
    if len(lines) > _REMARKS:
        lines[_REMARKS:] = [f"And {len(lines) - _REMARKS:,} more such notes."]
    click.echo("\n".join((*lines, summary)))


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            data = opened.read(COLLECTION_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > COLLECTION_BYTES:
        raise Refusal(f"A collection takes at most {COLLECTION_BYTES >> 20} MiB. Split this one up.")
    return data


def _shelve(store: Store, server: str, readings: list[SheetReading]) -> str:
    """Saves the creatures. They replace what the host loaded before, but never what a user saved."""
    replaced, theirs = 0, []
    for sheet in (reading.sheet for reading in readings):
        old = store.bestiary.own(server, sheet.name)
        if old and old.user:
            theirs.append(old.name)
        else:
            replaced += old is not None
            store.bestiary.save(server, BestiaryEntry(sheet.name, (SavedCreature(sheet),)))
    count = len(readings) - len(theirs)
    whom = f"server {server}" if server else "every server"
    replacing = f", replacing {replaced:,}" if replaced else ""
    left = f" Left as its users saved them: {', '.join(theirs)}." if theirs else ""
    return f"Loaded {count:,} {'creature' if count == 1 else 'creatures'} for {whom}{replacing}.{left}"
