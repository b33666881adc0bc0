"""Every answered command: who, what, each die, its buttons, and the state before it."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import msgspec
from sqlite_utils import Database

from bot.messages.request import Place
from bot.store import encounters, presence
from bot.store.entries import LogEntry, Row, RowKind
from bot.store.involved_users import users_at, users_in
from bot.store.packing import Packing, plays_in
from bot.store.presence import ANYONE
from bot.store.scrubbing import row_without, table_without
from bot.store.servers import Servers
from rules.budget import running_low, spend
from rules.state.encounter import Encounter

# What a channel keeps of each: changes that can be undone, rolls, and replies that changed nothing.
HISTORY = 1000
# Commands between two sweeps of a full channel.
_SWEEP = 100
_STANDS = "kind = 'change' AND NOT undone"
_ENTRY = msgspec.json.Decoder(LogEntry)
# Deleting takes many slices, and meanwhile a row is read as it will be afterwards.
_ERASING = "EXISTS (SELECT 1 FROM erasures WHERE erasures.channel = log.channel AND last_id >= log.id)"
_SELECT = f"SELECT id, channel, user, kind, undone, pressed, entry, sheets, {_ERASING} FROM log"


class Log:
    def __init__(self, db: Database) -> None:
        self._db = db

    def seen(self, event: str) -> bool:
        return self._db.execute("SELECT 1 FROM log WHERE event = ?", [event]).fetchone() is not None

    def add(
        self,
        event: str,
        place: Place,
        user: str,
        kind: RowKind,
        entry: LogEntry,
        before: Encounter | None = None,
    ) -> int:
        first, last = self._ends(place.channel)
        number = last + 1
        id = self._insert(event, place, number, user, kind, entry, before)
        if number - first >= HISTORY and number % _SWEEP == 0:
            self._trim(place.channel)
            self.sweep(place.channel)
        return id

    def _trim(self, channel: str) -> None:
        """Deletes the oldest rows of each kind that has too many, so that only changes push out changes."""
        query = f"SELECT id, user, {_STANDS}, kind = 'other' FROM log WHERE channel = ? ORDER BY number"
        rows = self._db.execute(query, [channel]).fetchall()
        rolls = [id for id, _, stands, other in rows if not (stands or other)]
        others = [id for id, _, _, other in rows if other]
        changes = [(id, user) for id, user, stands, _ in rows if stands]
        surplus = (*rolls[:-HISTORY], *others[:-HISTORY], *_pushed_out(changes))
        self._db.conn.executemany("DELETE FROM log WHERE id = ?", ((id,) for id in surplus))

    def add_earlier(self, place: Place, user: str, entry: LogEntry, undone: bool) -> None:
        """Puts a roll ahead of the channel's first row, where it is the first to be pushed out."""
        id = self._insert(
            uuid.uuid4().hex, place, self._ends(place.channel)[0] - 1, user, "roll", entry, None
        )
        if undone:
            self.mark_undone(id)

    def _insert(
        self,
        event: str,
        place: Place,
        number: int,
        user: str,
        kind: RowKind,
        entry: LogEntry,
        before: Encounter | None,
    ) -> int:
        users = _users(user, entry, before)
        packed = self._packed(place.channel, entry, before)
        added = self._db.execute(
            "INSERT INTO log"
            " (event, server, channel, number, user, kind, users, entry, before, sheets, house)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [event, place.server, place.channel, number, user, kind, _json(users), *packed],
        )
        presence.note(self._db, place, {ANYONE, *users})
        return added.lastrowid or 0

    def _packed(self, channel: str, entry: LogEntry, before: Encounter | None) -> list[object]:
        packing = Packing(self._db, channel)
        documents = [packing.pack(entry), before and packing.pack(before)]
        return [*documents, packing.store_sheets(), encounters.house_of(before)]

    def room(self, channel: str) -> int:
        """Returns how many earlier entries would fit in the channel's log, beside one more command."""
        query = "SELECT count(*) FROM log WHERE channel = ? AND kind != 'other'"
        return max(0, HISTORY - 1 - int(self._db.execute(query, [channel]).fetchone()[0]))

    def _ends(self, channel: str) -> tuple[int, int]:
        """Returns the channel's first and last numbers, which are 1 and 0 while it has no rows."""
        query = (
            "SELECT (SELECT min(number) FROM log WHERE channel = ?1),"
            " (SELECT max(number) FROM log WHERE channel = ?1)"
        )
        first, last = self._db.execute(query, [channel]).fetchone()
        return (1, 0) if first is None else (first, last)

    def _rows(self, where: str, *values: object) -> Iterator[Row]:
        packing = None
        for id, channel, user, kind, undone, pressed, blob, sheets, erasing in self._db.execute(
            f"{_SELECT} WHERE {where}", values
        ):
            leaving = self._leaving(id) if erasing else ()
            if ANYONE in leaving:
                continue
            packing = packing or Packing(self._db, channel)
            text = packing.unpack(blob, sheets)
            spend(30 + len(text) // 200)
            entry = _ENTRY.decode(text)
            row: Row | None = Row(id, channel, user, kind, bool(undone), msgspec.json.decode(pressed), entry)
            for each in leaving:
                row = row and row_without(row, each)
            if row:
                yield row

    def _leaving(self, id: int) -> list[str]:
        """Returns the users who are being deleted from a row. ANYONE among them means the whole row."""
        query = (
            "SELECT erasures.user FROM erasures JOIN log USING (channel) WHERE log.id = ?1 AND last_id >= ?1"
        )
        return [user for (user,) in self._db.execute(query, [id])]

    def row(self, id: int) -> Row | None:
        return next(self._rows("id = ?", id), None)

    def latest(self, channel: str) -> Iterator[Row]:
        """Yields the channel's rows, newest first, reading only as far as is asked."""
        return _affordable(self._rows("channel = ? ORDER BY number DESC", channel))

    def happenings(self, channel: str) -> Iterator[Row]:
        """Yields the changes and rolls, newest first."""
        return _affordable(self._rows("channel = ? AND kind != 'other' ORDER BY number DESC", channel))

    def changes(self, channel: str) -> Iterator[Row]:
        """Yields the changes that have not been undone, newest first."""
        return _affordable(self._rows(f"channel = ? AND {_STANDS} ORDER BY number DESC", channel))

    def playing(self, channel: str, wanted: Callable[[str, int], bool], among: int) -> Iterator[Row]:
        """Yields those of the latest so many changes that make or offer a play, by its move and actor."""
        query = f"SELECT id, entry FROM log WHERE channel = ? AND {_STANDS} ORDER BY number DESC LIMIT ?"
        blobs = self._db.execute(query, [channel, among])
        ids = (id for id, blob in blobs if any(wanted(*play) for play in plays_in(blob)))
        return _affordable(filter(None, map(self.row, ids)))

    def undone_since(self, channel: str, id: int, user: str) -> Iterator[Row]:
        """Yields the user's changes that came after the row `id` and were undone."""
        return self._rows("channel = ? AND id > ? AND user = ? AND undone", channel, id, user)

    def before(self, id: int) -> Encounter:
        query = "SELECT server, channel, before, sheets FROM log WHERE id = ?"
        server, channel, blob, sheets = self._db.execute(query, [id]).fetchone()
        encounter = encounters.ENCOUNTER.decode(Packing(self._db, channel).unpack(blob, sheets))
        for user in self._leaving(id):
            encounter = table_without(encounter, user, Servers(self._db).config(server).rules)
        return encounter

    def after(self, row: Row) -> Encounter | None:
        """Returns the state that the next standing change began from, or None if the row is the newest."""
        query = (
            "SELECT id FROM log WHERE channel = ? AND number > (SELECT number FROM log WHERE id = ?)"
            f" AND {_STANDS} ORDER BY number LIMIT 1"
        )
        later = self._db.execute(query, [row.channel, row.id]).fetchone()
        return self.before(later[0]) if later else None

    def mark_undone(self, id: int) -> None:
        self._db.execute("UPDATE log SET undone = 1, before = NULL, house = NULL WHERE id = ?", [id])

    def mark_pressed(self, row: Row, mark: str) -> None:
        self._db.execute("UPDATE log SET pressed = ? WHERE id = ?", [_json([*row.pressed, mark]), row.id])

    def rewrite(self, row: Row, before: Encounter | None) -> set[str]:
        """Stores a row anew, and returns its users. One that changes its user also loses its message's id."""
        users = _users(row.user, row.entry, before)
        self._db.execute(
            "UPDATE log SET event = CASE user WHEN ?2 THEN event ELSE lower(hex(randomblob(16))) END,"
            " user = ?2, pressed = ?3, users = ?4, entry = ?5, before = ?6, sheets = ?7, house = ?8"
            " WHERE id = ?1",
            [
                row.id,
                row.user,
                _json(row.pressed),
                _json(users),
                *self._packed(row.channel, row.entry, before),
            ],
        )
        return users

    def repack(self, id: int, channel: str, entry: LogEntry, before: Encounter | None) -> None:
        """Stores a row's documents anew, and leaves all else that is known of it."""
        query = "UPDATE log SET entry = ?, before = ?, sheets = ?, house = ? WHERE id = ?"
        self._db.execute(query, [*self._packed(channel, entry, before), id])

    def drop(self, id: int) -> None:
        self._db.execute("DELETE FROM log WHERE id = ?", [id])

    def sweep(self, channel: str) -> bool:
        """Deletes what only the channel's departed rows needed, and tells whether more remains."""
        query = "SELECT group_concat(users) FROM log WHERE channel = ?"
        rows = msgspec.json.decode(f"[{self._db.execute(query, [channel]).fetchone()[0] or ''}]")
        users = users_at(encounters.read(self._db, channel)).union(*rows, [ANYONE] if rows else [])
        presence.keep_only(self._db, channel, users)
        return Packing(self._db, channel).sweep()


def _pushed_out(changes: list[tuple[int, str]]) -> list[int]:
    """Returns the ids of the changes that there is no room for, given each with its author, oldest first.

    No member can push out all the others': their newest stay, whatever the busiest does. So does the change
    after each of those, so that undoing one takes back nobody else's.
    """
    if len(changes) <= HISTORY:
        return []
    [(busiest, _)] = Counter(user for _, user in changes[-HISTORY:]).most_common(1)
    others = [at for at, (_, user) in enumerate(changes) if user != busiest][-(HISTORY // 4) :]
    spared = {*others, *(at + 1 for at in others)}
    return [id for at, (id, _) in enumerate(changes[:-HISTORY]) if at not in spared]


def _affordable(rows: Iterator[Row]) -> Iterator[Row]:
    """Ends the rows early rather than have the command refused, which huge old rows would do for good."""
    for row in rows:
        yield row
        if running_low():
            return


def _users(author: str, entry: LogEntry, before: Encounter | None) -> set[str]:
    return {author, *users_in(entry), *(users_at(before) if before else ())}


def _json(texts: Iterable[str]) -> str:
    return msgspec.json.encode(texts).decode()
