"""The creatures and prepared encounters that a server, or the host, has saved."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

import msgspec
from sqlite_utils import Database

from grammar.errors import Refusal
from rules.book.bestiary import shipped_creature, shipped_names
from rules.names import squash
from rules.state.base import State
from rules.state.grid import Grid, Square
from rules.state.sheet import Sheet

# Stands for the server of what the host loaded for everyone.
EVERY_SERVER = ""
# Saved by a server's users. What the host loads does not count.
ENTRIES = 1000
# What each member may still save on a server that others have filled.
OWN_ENTRIES = 50


class SavedCreature(State, frozen=True):
    sheet: Sheet
    group: str = ""
    square: Square | None = None
    unrevealed: bool = False
    # The first creature of a prepared encounter holds its map.
    grid: Grid | None = None
    portrait: str = ""


class BestiaryEntry(NamedTuple):
    name: str
    creatures: tuple[SavedCreature, ...]
    # Who saved it. Empty where the host loaded it.
    user: str = ""
    # Saved out of a hidden fight, so only for that user and the server's GMs.
    secret: bool = False
    # What that user was called, where it is known.
    user_name: str = ""


class OwnEntries(NamedTuple):
    """One server's own entries. It is cached, so copy before changing it."""

    # Names by their squashed spelling.
    public: dict[str, str]
    # Who saved each name.
    secret: dict[str, str]


_CREATURES = msgspec.json.Decoder(tuple[SavedCreature, ...])
_SELECT = "SELECT name, creatures, user, secret, user_name FROM bestiary"


class Bestiary:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._shelf = lru_cache(maxsize=64)(self._read_shelf)

    def find(self, server: str, name: str, user: str, trusted: bool) -> BestiaryEntry | None:
        """Returns the entry of that name: the server's own, else the host's, else the shipped one."""
        row = self._db.execute(
            f"{_SELECT} WHERE server IN (?, ?) AND key = ?"
            " AND (NOT secret OR user = ? OR ?) ORDER BY server DESC",
            [server, EVERY_SERVER, squash(name), user, trusted],
        ).fetchone()
        return _saved(*row) if row else _shipped(name)

    def usual(self, name: str) -> BestiaryEntry | None:
        """Returns the entry of that name that every server has: the host's, else the shipped one."""
        return self.own(EVERY_SERVER, name) or _shipped(name)

    def own(self, server: str, name: str) -> BestiaryEntry | None:
        """Returns that server's entry, secret or not."""
        row = self._db.execute(f"{_SELECT} WHERE server = ? AND key = ?", [server, squash(name)]).fetchone()
        return _saved(*row) if row else None

    def names(self, server: str, user: str, trusted: bool) -> dict[str, str]:
        """Returns every name that this user may see, by its squashed spelling."""
        stamp = self._stamp()
        host, own = self._shelf(EVERY_SERVER, stamp), self._shelf(server, stamp)
        secret = {squash(name): name for name, keeper in own.secret.items() if trusted or keeper == user}
        return shipped_names() | host.public | own.public | secret

    def shelf(self, server: str) -> OwnEntries:
        return self._shelf(server, self._stamp())

    def _read_shelf(self, server: str, stamp: str) -> OwnEntries:
        query = "SELECT key, name, user, secret FROM bestiary WHERE server = ? ORDER BY key"
        rows = self._db.execute(query, [server]).fetchall()
        return OwnEntries(
            {key: name for key, name, _, secret in rows if not secret},
            {name: user for _, name, user, secret in rows if secret},
        )

    def _stamp(self) -> str:
        row = self._db.execute("SELECT value FROM settings WHERE key = 'bestiary'").fetchone()
        return str(row[0]) if row else ""

    def changed(self) -> None:
        """Renews the stored stamp under which names are cached, so that other processes see the change.

        The stamp is random, as a count would come round again after a rollback.
        """
        self._db.execute("REPLACE INTO settings VALUES ('bestiary', hex(randomblob(16)))")

    def require_room(self, server: str, user: str, trusted: bool) -> None:
        """Refuses a new entry once both the server and the user have their fill."""
        query = "SELECT count(*), total(user = ?) FROM bestiary WHERE server = ? AND user != ''"
        saved, own = self._db.execute(query, [user, server]).fetchone()
        if saved >= ENTRIES and own >= (ENTRIES if trusted else OWN_ENTRIES):
            raise Refusal(f"A server saves at most {ENTRIES} entries. `!bestiary delete NAME` makes room.")

    def digest(self, server: str, name: str) -> str | None:
        """Returns a short text that changes whenever that server's entry does."""
        saved = self.own(server, name)
        return saved and hashlib.blake2b(msgspec.json.encode(saved), digest_size=9).hexdigest()

    def save(self, server: str, saved: BestiaryEntry) -> None:
        key, creatures = squash(saved.name), msgspec.json.encode(saved.creatures)
        self._db.execute(
            "REPLACE INTO bestiary (server, key, name, user, secret, creatures, user_name)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            [server, key, saved.name, saved.user, saved.secret, creatures, saved.user_name],
        )
        self.changed()

    def delete(self, server: str, name: str) -> None:
        self._db.execute("DELETE FROM bestiary WHERE server = ? AND key = ?", [server, squash(name)])
        self.changed()


def _shipped(typed: str) -> BestiaryEntry | None:
    name = shipped_names().get(squash(typed))
    return BestiaryEntry(name, (SavedCreature(shipped_creature(name)),)) if name else None


def _saved(name: str, creatures: bytes, user: str, secret: int, user_name: str) -> BestiaryEntry:
    return BestiaryEntry(name, _CREATURES.decode(creatures), user, bool(secret), user_name)
