"""The creatures and prepared encounters that a server, or the host, has saved."""

from typing import NamedTuple

import msgspec
from sqlite_utils import Database

from rules.book.bestiary import starter_bestiary
from rules.encounter import State
from rules.names import squash
from rules.sheet import Sheet

# Stands for the server of what the host loaded for everyone.
EVERY_SERVER = ""


class Prepared(State, frozen=True):
    sheet: Sheet
    group: str = ""


class Saved(NamedTuple):
    name: str
    creatures: tuple[Prepared, ...]
    user: str = ""
    # Saved out of a hidden fight, so only for that user and the server's GMs.
    secret: bool = False


class Bestiary:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._starter = {
            squash(name): Saved(name, (Prepared(sheet),)) for name, sheet in starter_bestiary().items()
        }

    def find(self, server: str, name: str, user: str, trusted: bool) -> Saved | None:
        """The server's own entry outranks the host's, and that the starter bestiary's."""
        row = self._db.execute(
            "SELECT name, creatures, user, secret FROM bestiary WHERE server IN (?, ?) AND key = ?"
            " AND (NOT secret OR user = ? OR ?) ORDER BY server DESC",
            [server, EVERY_SERVER, squash(name), user, trusted],
        ).fetchone()
        if row is None:
            return self._starter.get(squash(name))
        return Saved(row[0], msgspec.json.decode(row[1], type=tuple[Prepared, ...]), row[2], bool(row[3]))

    def names(self, server: str, user: str, trusted: bool) -> dict[str, str]:
        """By their squashed spelling."""
        query = "SELECT key, name FROM bestiary WHERE server IN (?, ?) AND (NOT secret OR user = ? OR ?)"
        rows = self._db.execute(query, [server, EVERY_SERVER, user, trusted])
        return {key: saved.name for key, saved in self._starter.items()} | dict(rows.fetchall())

    def save(self, server: str, saved: Saved) -> None:
        self._db.execute(
            "REPLACE INTO bestiary (server, key, name, user, secret, creatures) VALUES (?, ?, ?, ?, ?, ?)",
            [
                server,
                squash(saved.name),
                saved.name,
                saved.user,
                saved.secret,
                msgspec.json.encode(saved.creatures),
            ],
        )
