"""The database's formats. What a released migration makes never changes: a change is a new one below it."""

from sqlite_utils import Database, Migrations

from bot.store.migrations.format_2 import key_names_anew, list_house_files, note_involvement
from bot.store.migrations.format_3 import (
    forgive_servers_in_use,
    resolve_house_files,
    share_characters,
    upgrade_saved_sheets,
)

migrations = Migrations("legsweep")


def _run(db: Database, script: str) -> None:
    # `executescript` would commit, and an upgrade is one transaction.
    for statement in script.split(";"):
        db.execute(statement)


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
    _run(db, _FORMAT_1)


_FORMAT_2 = """
ALTER TABLE log ADD users TEXT NOT NULL DEFAULT '[]';
ALTER TABLE log ADD sheets TEXT NOT NULL DEFAULT '';
ALTER TABLE log ADD house INTEGER;
CREATE INDEX log_by_house ON log (house) WHERE house IS NOT NULL;
ALTER TABLE encounters ADD house INTEGER;
CREATE INDEX encounters_by_house ON encounters (house) WHERE house IS NOT NULL;
ALTER TABLE bestiary ADD user_name TEXT NOT NULL DEFAULT '';
CREATE TABLE sheets (
    channel TEXT NOT NULL, digest TEXT NOT NULL, text BLOB NOT NULL, UNIQUE (channel, digest)
);
CREATE TABLE presence (
    user TEXT NOT NULL, channel TEXT NOT NULL, server TEXT NOT NULL, PRIMARY KEY (user, channel)
) WITHOUT ROWID;
CREATE INDEX presence_by_channel ON presence (channel);
CREATE INDEX presence_by_server ON presence (server, user);
CREATE TABLE house_files (
    server TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, extends TEXT NOT NULL,
    revision INTEGER NOT NULL, user TEXT NOT NULL, user_name TEXT NOT NULL, manager INTEGER NOT NULL,
    PRIMARY KEY (server, key)
) WITHOUT ROWID;
CREATE TABLE departures (server TEXT PRIMARY KEY, time REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE forgetting (whose TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (whose, id)) WITHOUT ROWID;
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY, channel TEXT NOT NULL, user TEXT NOT NULL, last_id INTEGER NOT NULL,
    number INTEGER, UNIQUE (channel, user)
);
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL, channel TEXT NOT NULL, names BLOB NOT NULL, number INTEGER
);
CREATE TABLE backlog (
    id INTEGER PRIMARY KEY, job INTEGER NOT NULL, server TEXT NOT NULL, user TEXT NOT NULL,
    name TEXT NOT NULL, title TEXT NOT NULL, text TEXT NOT NULL, dice BLOB NOT NULL, undone INTEGER NOT NULL
);
CREATE INDEX backlog_by_title ON backlog (job, title);
CREATE INDEX trackers_by_server ON trackers (server);
CREATE INDEX characters_by_user ON characters (user);
CREATE INDEX aliases_by_user ON aliases (user);
CREATE INDEX luck_by_user ON luck (user);
CREATE INDEX bestiary_by_user ON bestiary (user);
CREATE INDEX house_files_by_user ON house_files (user)
"""


@migrations()
def format_2(db: Database) -> None:
    _run(db, _FORMAT_2)
    key_names_anew(db)
    list_house_files(db)
    # Its rows can be read only once they are in today's form, so the last migration finishes this one.
    db.execute("INSERT INTO settings VALUES ('involvement', 'to be noted')")


_FORMAT_3 = """
ALTER TABLE characters RENAME TO saved_sheets;
DROP INDEX characters_by_user;
CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL, user TEXT NOT NULL, key TEXT NOT NULL, used INTEGER NOT NULL,
    document BLOB NOT NULL, UNIQUE (user, server, key)
);
CREATE INDEX characters_by_server ON characters (server);
INSERT INTO characters (server, user, key, used, document) SELECT * FROM saved_sheets;
DROP TABLE saved_sheets;
CREATE TABLE memberships (
    server TEXT NOT NULL, application TEXT NOT NULL, PRIMARY KEY (server, application)
) WITHOUT ROWID;
CREATE TABLE stashes (server TEXT PRIMARY KEY, document BLOB NOT NULL) WITHOUT ROWID;
ALTER TABLE departures ADD application TEXT NOT NULL DEFAULT ''
"""


@migrations()
def format_3(db: Database) -> None:
    _run(db, _FORMAT_3)
    resolve_house_files(db)
    upgrade_saved_sheets(db)
    share_characters(db)
    forgive_servers_in_use(db)
    if db.execute("DELETE FROM settings WHERE key = 'involvement'").rowcount:
        note_involvement(db)


_FORMAT_4 = """
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY, server TEXT NOT NULL, key TEXT NOT NULL, user TEXT NOT NULL, data BLOB NOT NULL,
    UNIQUE (server, key, user)
);
CREATE INDEX pictures_by_user ON pictures (user, server)
"""


@migrations()
def format_4(db: Database) -> None:
    _run(db, _FORMAT_4)
