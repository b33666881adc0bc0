"""The database's formats. A released migration is never edited: a change is a new one below it."""

from sqlite_utils import Database, Migrations

migrations = Migrations("legsweep")

_FORMAT_1 = """
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE servers (server TEXT PRIMARY KEY, config BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE encounters (channel TEXT PRIMARY KEY, server TEXT NOT NULL, document BLOB NOT NULL);
CREATE INDEX encounters_by_server ON encounters (server);
CREATE TABLE trackers (channel TEXT PRIMARY KEY, server TEXT NOT NULL, message TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    event TEXT NOT NULL UNIQUE,
    server TEXT NOT NULL,
    channel TEXT NOT NULL,
    number INTEGER NOT NULL,
    user TEXT NOT NULL,
    kind TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    pressed TEXT NOT NULL DEFAULT '[]',
    entry BLOB NOT NULL,
    before BLOB
);
CREATE UNIQUE INDEX log_by_channel ON log (channel, number);
CREATE TABLE characters (
    server TEXT NOT NULL, user TEXT NOT NULL, key TEXT NOT NULL, used INTEGER NOT NULL, sheet BLOB NOT NULL,
    PRIMARY KEY (server, user, key)
);
CREATE TABLE aliases (
    server TEXT NOT NULL, user TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, line TEXT NOT NULL,
    PRIMARY KEY (server, user, key)
) WITHOUT ROWID;
CREATE TABLE luck (
    server TEXT NOT NULL, user TEXT NOT NULL, face INTEGER NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (server, user, face)
) WITHOUT ROWID;
CREATE TABLE house_rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, extends TEXT NOT NULL, text TEXT NOT NULL
);
CREATE INDEX house_rules_by_server ON house_rules (server, key);
CREATE TABLE bestiary (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, user TEXT NOT NULL,
    secret INTEGER NOT NULL, creatures BLOB NOT NULL
);
CREATE UNIQUE INDEX bestiary_by_name ON bestiary (server, key)
"""


@migrations()
def format_1(db: Database) -> None:
    for statement in _FORMAT_1.split(";"):
        db.execute(statement)
