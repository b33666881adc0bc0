"""Format 1's rows, rewritten for format 2: names keyed anew, logs packed, and who each row involves."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace
from sqlite_utils import Database

from bot.messages.request import Place
from bot.store import encounters, presence
from bot.store.bestiary import Bestiary
from bot.store.entries import NameInLog, Row
from bot.store.involved_users import named_in, names_concerned, names_of, unambiguous_names
from bot.store.log import Log
from rules.book.shipped import DEFAULT
from rules.names import squash
from rules.rulesets import load
from rules.state.encounter import EMPTY, Encounter
from rules.state.sheet import Sheet


def list_house_files(db: Database) -> None:
    db.execute(
        "INSERT INTO house_files SELECT server, key, name, extends, max(id), '', '', 0"
        " FROM house_rules GROUP BY server, key"
    )


def channels_in(db: Database) -> list[Place]:
    """Returns each channel that has a table or a log."""
    query = (
        "SELECT server, channel FROM encounters UNION SELECT server, channel FROM log"
        " WHERE id IN (SELECT max(id) FROM log GROUP BY channel)"
    )
    return [Place(*row) for row in db.execute(query)]


def note_involvement(db: Database) -> None:
    """Notes who each row involves, and who saved or uploaded what."""
    uploads: list[tuple[int, str, str, str, str]] = []
    for place in channels_in(db):
        converted = _Channel(db, place)
        converted.convert()
        uploads += converted.uploads
    for _, *upload in sorted(uploads):
        db.execute("UPDATE house_files SET user = ?, user_name = ? WHERE server = ? AND name = ?", upload)


def key_names_anew(db: Database) -> None:
    """The new keys only tell more names apart, so no two rows can come to share one."""
    db.conn.create_function("squash", 1, squash)
    db.conn.create_function("name_of", 1, lambda sheet: msgspec.json.decode(sheet, type=Sheet).name)
    for table in ("aliases", "bestiary", "house_rules", "characters"):
        key = "squash(name_of(sheet))" if table == "characters" else "squash(name)"
        db.execute(f"UPDATE {table} SET key = {key} WHERE key != {key}")
    Bestiary(db).changed()


class _Channel:
    """Converts one channel, oldest row first."""

    def __init__(self, db: Database, place: Place) -> None:
        self._db, self._place, self._log = db, place, Log(db)
        self._now = EMPTY
        # Everyone met so far, and the names that go with each title, for the entries that quote it.
        self._cast: set[NameInLog] = set()
        self._titles: dict[str, list[NameInLog]] = {}
        # Each upload of a house file: its row, the user and their name, the server and the file's name.
        self.uploads: list[tuple[int, str, str, str, str]] = []

    def convert(self) -> None:
        db, place, users = self._db, self._place, {presence.ANYONE}
        # Whatever cannot be read stays as it is, and must not keep the rest from opening.
        with suppress(msgspec.DecodeError):
            self._now = encounters.read(db, place.channel)
        if self._now != EMPTY:
            encounters.save(db, place, self._now)
        query = "SELECT id FROM log WHERE channel = ? ORDER BY number"
        for (id,) in db.execute(query, [place.channel]).fetchall():
            with suppress(msgspec.DecodeError):
                users |= self._convert(id)
        for user in users:
            presence.note(db, place, [user])

    def _convert(self, id: int) -> set[str]:
        row = self._log.row(id)
        assert row
        before = self._log.before(id) if row.stands else None
        after = before and (self._log.after(row) or self._now)
        row = row._replace(entry=replace(row.entry, named=self._named(row, before or EMPTY, after or EMPTY)))
        self._titles[row.entry.title] = names_of(row)
        self._credit(row)
        return self._log.rewrite(row, before)

    def _named(self, row: Row, before: Encounter, after: Encounter) -> tuple[NameInLog, ...]:
        entry, book = row.entry, load(DEFAULT)
        present = {NameInLog(c.name, c.owner) for state in (before, after) for c in state.combatants}
        self._cast |= {*present, NameInLog(entry.name, row.user)}
        names = names_concerned(entry, before, after)
        recap = (line[2:] for page in entry.pages for line in page.splitlines() if line.startswith("• "))
        for title in (*recap, *entry.title.split("Undone: ", 1)[1:]):
            names += self._titles.get(title, ())
        # With no state beside it, such a row has only its words to go by.
        if not row.stands and not entry.plain:
            names += unambiguous_names(book, self._cast)
        return named_in(entry, names, book, {each.name for each in present})

    def _credit(self, row: Row) -> None:
        """Reads from a reply who saved a bestiary entry or uploaded a house file, which format 1 left out."""
        entry, server = row.entry, self._place.server
        if entry.title.startswith(("Saved ", "Replaced ")):
            query = "UPDATE bestiary SET user_name = ? WHERE user = ? AND server = ?"
            self._db.execute(query, [entry.name, row.user, server])
        name, extends, _ = "".join(entry.pages[:1]).partition(" extends ")
        if extends and entry.title.startswith(f"This channel now plays {name}") and not entry.imported:
            self.uploads.append((row.id, row.user, entry.name, server, name))
