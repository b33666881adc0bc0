"""The database. One thread owns it."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from sqlite_utils import Database

from bot.messages.request import Place
from bot.store import encounters
from bot.store.bestiary import Bestiary
from bot.store.characters import Characters
from bot.store.forgetting import Forgetting
from bot.store.imported_log import ImportedLog
from bot.store.log import Log
from bot.store.membership import Memberships
from bot.store.migrations import migrations
from bot.store.pictures import Pictures
from bot.store.players import Players
from bot.store.servers import Servers
from bot.store.stashes import Stashes
from bot.store.time_slices import take_steps
from grammar.errors import Refusal
from rules.state.encounter import EMPTY, Encounter

BUSY_SECONDS = 2
IN_MEMORY = Path(":memory:")


class Store:
    def __init__(self, path: Path, upgrade: bool = True) -> None:
        """Opens or makes the database. Without `upgrade` an older format stays, and is not for playing."""
        if path != IN_MEMORY:
            # SQLite would let everyone read a new file. Its journals take the mode that this one has.
            with suppress(OSError):
                path.resolve().touch(0o600, exist_ok=False)
        try:
            self.db = Database(sqlite3.connect(path, timeout=BUSY_SECONDS), execute_plugins=False)
            self._refuse_if_newer(path)
            self.db.enable_wal()
            self.db.execute("PRAGMA synchronous = FULL")
            # What users ask to have deleted must not linger in free pages.
            self.db.execute("PRAGMA secure_delete = ON")
            if upgrade and migrations.pending(self.db):
                self._upgrade(path)
        except sqlite3.Error as error:
            raise Refusal(f"Cannot open the database {path}: {error}.") from None
        self.log = Log(self.db)
        self.characters = Characters(self.db)
        self.stashes = Stashes(self.db)
        self.pictures = Pictures(self.db)
        self.players = Players(self.db)
        self.memberships = Memberships(self.db)
        self.servers = Servers(self.db)
        self.bestiary = Bestiary(self.db)
        self.imported_log = ImportedLog(self.db)
        self.forgetting = Forgetting(self.db, self.bestiary)

    def _upgrade(self, path: Path) -> None:
        if migrations.applied(self.db):
            logging.getLogger(__name__).info("Upgrading %s, which takes a while for a large one", path)
            # Earlier formats let others read it.
            for file in (Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm")):
                with suppress(OSError):
                    file.chmod(file.stat().st_mode & 0o700)
        with self.transaction():
            migrations.apply(self.db)
        # Every row has passed through the journal, which would otherwise keep that size.
        self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def _refuse_if_newer(self, path: Path) -> None:
        known = {migration.name for migration in migrations.pending(Database(memory=True))}
        if any(migration.name not in known for migration in migrations.applied(self.db)):
            self.close()
            raise Refusal(f"{path} was written by a newer Legsweep, and is untouched. Upgrade to open it.")

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Runs a block in an immediate transaction, as a deferred one fails beside another writer."""
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.commit()
        finally:
            self.db.rollback()

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Runs a block in a savepoint. It reuses one name, where `atomic()` would compile new statements."""
        self.db.execute("SAVEPOINT command")
        try:
            yield
        except BaseException:
            if self.db.conn.in_transaction:
                self.db.execute("ROLLBACK TO command")
            raise
        finally:
            if self.db.conn.in_transaction:
                self.db.execute("RELEASE command")

    def encounter(self, channel: str) -> Encounter:
        return encounters.read(self.db, channel)

    def save(self, place: Place, encounter: Encounter, was: Encounter = EMPTY) -> None:
        """Saves a channel's encounter. Giving the stored one as `was` spares some work."""
        encounters.save(self.db, place, encounter, was)

    def tracker(self, channel: str) -> str:
        row = self.db.execute("SELECT message FROM trackers WHERE channel = ?", [channel]).fetchone()
        return str(row[0]) if row else ""

    def set_tracker(self, server: str, channel: str, message: str) -> None:
        self.db.execute("DELETE FROM trackers WHERE channel = ?", [channel])
        if message:
            self.db.execute("INSERT INTO trackers VALUES (?, ?, ?)", [channel, server, message])

    def tidy(self, now: float = 0, application: str = "") -> bool:
        """Does a few milliseconds of the waiting work, and tells whether to call it again.

        That is what `!forget` and `!import` left to do, and deleting the servers that removed the
        application over 14 days before `now`, in Unix seconds. Call it in a transaction, and commit between.
        """
        rest = self.forgetting.logs_and_departures(now, application)
        return take_steps(chain(self.forgetting.belongings(), self.imported_log.steps(), rest))
