"""Deleting a user or a server, a slice at a time.

First go their belongings and tables. That nearly always fits in the command that asks, and until it is over
their commands are refused. The logs follow as `erasures`, and meanwhile read as they will afterwards.
"""

import zlib
from itertools import chain
from typing import Literal

import msgspec
from sqlite_utils import Database

from bot.messages.request import Place, direct_server
from bot.store import encounters
from bot.store.bestiary import Bestiary
from bot.store.log import Log
from bot.store.presence import ANYONE
from bot.store.scrubbing import table_without
from bot.store.servers import Servers
from bot.store.time_slices import SlicedWork, take_steps
from grammar.errors import Refusal

# How long a server's data outlasts the bot's removal, since re-inviting is how permissions are mended.
GRACE_SECONDS = 14 * 24 * 60 * 60
# What the command that asks may spend on belongings and tables.
_FIRST_SLICES = 4

Whose = Literal["user", "server"]

# Each table's key, and how many of its rows one step deletes.
_OWNED = {
    "characters": ("id", 20),
    "aliases": ("server, user, key", 200),
    "luck": ("server, user, face", 200),
    "bestiary": ("id", 20),
    "pictures": ("id", 2),
}
_SERVERS_OWN = {
    "servers": ("server", 1),
    "stashes": ("server", 1),
    "encounters": ("rowid", 10),
    "trackers": ("channel", 200),
    **_OWNED,
    "imports": ("id", 20),
    "backlog": ("id", 100),
    "house_files": ("server, key", 200),
    "house_rules": ("id", 5),
}
_LOG_ROWS = 25


class Forgetting:
    def __init__(self, db: Database, bestiary: Bestiary) -> None:
        self._db, self._bestiary, self._log, self._servers = db, bestiary, Log(db), Servers(db)

    def begin_user(self, user: str, place: Place) -> None:
        """Starts deleting a user from every server, and from this channel before any other."""
        newest = self._newest_erasure()
        self._close("user", user)
        # A person's direct messages are a server of their own, named for them.
        self._close("server", own := direct_server(user))
        if self._db.execute(
            "SELECT 1 FROM presence WHERE user = ? AND channel = ?", [user, place.channel]
        ).fetchone():
            self._unseat(user, place)
        self._first_slice(chain(self._user(user), self._server(own)), newest)

    def begin_server(self, server: str) -> None:
        """Starts deleting all that is kept for a server."""
        newest = self._newest_erasure()
        self._close("server", server)
        self._first_slice(self._server(server), newest)

    def _first_slice(self, belongings: SlicedWork, newest: int) -> None:
        if not take_steps(belongings, _FIRST_SLICES):
            take_steps(self._erasures(newest))

    def require_open(self, server: str, user: str) -> None:
        """Refuses a command from a user or server that is being deleted, as its data would be deleted too."""
        waiting = self._db.execute("SELECT whose, id FROM forgetting").fetchall()
        if ("user", user) in waiting or ("server", server) in waiting:
            whose = "Your" if ("user", user) in waiting else "This server's"
            raise Refusal(f"{whose} data is still being deleted. Try again in a moment.")

    def belongings(self) -> SlicedWork:
        """Deletes the data of users and servers whose commands are refused until it is gone."""
        while found := self._db.execute("SELECT whose, id FROM forgetting LIMIT 1").fetchone():
            yield from (self._user if found[0] == "user" else self._server)(found[1])

    def logs_and_departures(self, now: float, application: str) -> SlicedWork:
        """Erases logs, and then deletes the servers that removed the application 14 days before `now`."""
        yield from self._erasures()
        due = "SELECT server FROM departures WHERE time < ? AND application = ? LIMIT 1"
        while found := self._db.execute(due, [now - GRACE_SECONDS, application]).fetchone():
            self._db.execute("DELETE FROM departures WHERE server = ?", found)
            self._close("server", found[0])
            yield from chain(self._server(found[0]), self._erasures())

    def _close(self, whose: Whose, id: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO forgetting VALUES (?, ?)", [whose, id])

    def _reopen(self, whose: Whose, id: str) -> None:
        self._db.execute("DELETE FROM forgetting WHERE whose = ? AND id = ?", [whose, id])

    def _user(self, user: str) -> SlicedWork:
        self._db.execute("UPDATE house_files SET user = '', user_name = '' WHERE user = ?", [user])
        yield from self._delete(_OWNED, "user", user)
        query = "SELECT server, channel FROM presence WHERE user = ? LIMIT 1"
        while found := self._db.execute(query, [user]).fetchone():
            self._unseat(user, Place(*found))
            yield
        self._reopen("user", user)

    def _server(self, server: str) -> SlicedWork:
        query = "SELECT channel FROM presence WHERE server = ? AND user = ? LIMIT 1"
        while found := self._db.execute(query, [server, ANYONE]).fetchone():
            self._start_erasure(ANYONE, found[0])
            yield
        yield from self._delete(_SERVERS_OWN, "server", server)
        self._reopen("server", server)

    def _delete(self, tables: dict[str, tuple[str, int]], column: str, id: str) -> SlicedWork:
        for table, (key, count) in tables.items():
            some = f"SELECT {key} FROM {table} WHERE {column} = ? LIMIT {count}"
            while self._db.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", [id]).rowcount:
                if table == "bestiary":
                    self._bestiary.changed()
                yield

    def _unseat(self, user: str, place: Place) -> None:
        was = encounters.read(self._db, place.channel)
        if (now := table_without(was, user, self._servers.config(place.server).rules)) != was:
            encounters.save(self._db, place, now, was)
        self._start_erasure(user, place.channel)

    def _start_erasure(self, user: str, channel: str) -> None:
        """Marks the channel's rows so far as to be erased. Later ones are new data, and stay."""
        self._db.execute(
            "REPLACE INTO erasures (channel, user, last_id, number) VALUES (?1, ?2,"
            " coalesce((SELECT max(id) FROM log), 0), (SELECT max(number) FROM log WHERE channel = ?1))",
            [channel, user],
        )
        self._db.execute("DELETE FROM presence WHERE user = ? AND channel = ?", [user, channel])

    def _newest_erasure(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM erasures").fetchone()[0])

    def _erasures(self, after: int = 0) -> SlicedWork:
        query = "SELECT id, channel, user, last_id FROM erasures WHERE id > ? ORDER BY id LIMIT 1"
        while found := self._db.execute(query, [after]).fetchone():
            id, channel, user, last_id = found
            yield from self._drop_rows(channel, last_id) if user == ANYONE else self._scrub_rows(id, user)
            while self._log.sweep(channel):
                yield
            self._db.execute("DELETE FROM erasures WHERE id = ?", [id])
            yield

    def _drop_rows(self, channel: str, last_id: int) -> SlicedWork:
        some = f"SELECT id FROM log WHERE channel = ? AND id <= ? LIMIT {_LOG_ROWS}"
        while self._db.execute(f"DELETE FROM log WHERE id IN ({some})", [channel, last_id]).rowcount:
            yield

    def _scrub_rows(self, erasure: int, user: str) -> SlicedWork:
        """Goes through the rows that involve the user, newest first. The erasure's `number` is how far."""
        query = (
            "SELECT log.id, log.number FROM erasures CROSS JOIN log USING (channel)"
            " WHERE erasures.id = ? AND log.number <= erasures.number AND log.id <= last_id"
            " AND (instr(users, ?) OR instr(pressed, ?)) ORDER BY log.number DESC LIMIT 1"
        )
        quoted = msgspec.json.encode(user).decode()
        while found := self._db.execute(query, [erasure, quoted, f" {quoted[1:]}"]).fetchone():
            try:
                self._scrub_row(found[0])
            except (msgspec.DecodeError, zlib.error):
                # It could never be read again, and must not hold up every later deletion.
                self._log.drop(found[0])
            self._db.execute("UPDATE erasures SET number = ? WHERE id = ?", [found[1] - 1, erasure])
            yield

    def _scrub_row(self, id: int) -> None:
        """Stores a row without the user, as reads already show it. A blank that nothing needs is deleted."""
        if not (row := self._log.row(id)):
            return self._log.drop(id)
        before = self._log.before(id) if row.stands else None
        if before and not row.user and not (row.entry.records or row.entry.changes):
            later = self._log.after(row)
            after = later or encounters.read(self._db, row.channel)
            # The newest change of a fight carries the tracker's buttons.
            if before == after and (later or not after.fight):
                return self._log.drop(id)
        self._log.rewrite(row, before)
        return None
