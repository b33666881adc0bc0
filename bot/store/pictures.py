"""Portraits and maps' backgrounds, each kept once for a server under a key that its bytes give."""

import hashlib
import re
from collections.abc import Collection

from sqlite_utils import Database

from grammar.errors import Refusal

# Of one member's pictures on one server.
OWN_BYTES = 32 << 20
_NAMED = re.compile(rb'"(?:portrait|background)":"([0-9a-f]+)"')
_HOLDERS = {"encounters": "document", "characters": "document", "bestiary": "creatures"}


def picture_key(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=10).hexdigest()


class Pictures:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, server: str, keys: Collection[str]) -> dict[str, bytes]:
        """Returns those of the pictures that are still kept."""
        query = f"SELECT key, data FROM pictures WHERE server = ? AND key IN ({', '.join('?' * len(keys))})"
        return dict(self._db.execute(query, [server, *keys]))

    def add(self, server: str, user: str, data: bytes) -> str:
        """Keeps a picture, and returns its key. Past the limit, the user's oldest unused ones make room."""
        key = picture_key(data)
        self._db.execute("REPLACE INTO pictures VALUES (NULL, ?, ?, ?, ?)", [server, key, user, data])
        query = "SELECT id, key, length(data) FROM pictures WHERE user = ? AND server = ? ORDER BY id"
        own = self._db.execute(query, [user, server]).fetchall()
        excess = sum(size for _, _, size in own) - OWN_BYTES
        used = {key, *self._in_use(server)} if excess > 0 else set()
        for id, other, size in own:
            if excess > 0 and other not in used:
                self._db.execute("DELETE FROM pictures WHERE id = ?", [id])
                excess -= size
        if excess > 0:
            raise Refusal(
                f"A member keeps at most {OWN_BYTES >> 20} MiB of pictures on a server, and all of yours are"
                " in use. Deleting a saved encounter or a map makes room."
            )
        return key

    def _in_use(self, server: str) -> set[str]:
        return {
            key.decode()
            for table, column in _HOLDERS.items()
            for (document,) in self._db.execute(f"SELECT {column} FROM {table} WHERE server = ?", [server])
            for key in _NAMED.findall(document)
        }
