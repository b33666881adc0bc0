"""The log's documents on disk: each sheet is stored once for a channel, and the rest is compressed.

It works on the JSON text, and so gives back the same bytes whatever fields a struct gains.
"""

import base64
import hashlib
import re
import zlib

import msgspec
from sqlite_utils import Database

# A sheet that is worth a row of its own. A brace in one of its values only ends the shared part early.
_SHEET = re.compile(rb'("stats":\{[^}]{100,}\})')
_PLAY = re.compile(rb'"move":"([^"]*)","actor":([0-9]+)')
# JSON never holds this byte, so it can stand on both sides of a sheet's place in the row's digests.
_MARK = b"\0"
# A shorter document gains too little from compression.
_SHORT = 500
_SWEPT = 500
# What documents commonly say, for zlib to refer to. Stored rows cannot be read without these very bytes.
_COMMON = (
    b'"stats":{"level":"cr":"size":"medium","type":"humanoid","str":"dex":"con":"int":"wis":"cha":"hp":"ac'
    b'":"touch":"ff":"fort":"ref":"will":"bab":"cmb":"cmd":"init":"speed":30,"attack":"ranged":"feats":{"v'
    b'ersion":1,"rules":{"name":"core"},"combatants":[{"id":1,"name":"owner":"kind":"wounds":"nonlethal":"'
    b'effects":[{"name":"prone","source":"expiry":{"round":"turn":"changes":{"type":"untyped"}],"spent":{"'
    b'actions":2,"attacks":1,"places":1},"tally":{"initiative":"tie_break":["group":"began":"ended":}],"ne'
    b'xt_id":"fight":{"gm":"gm_name":"number":1,"round":"turn":},"active":{"{"name":"title":"Round "pages"'
    b':["Hit: Miss: Critical Confirm: d20 ( vs AC vs CMD vs DC Maneuver Defense takes damage unhurt bloodi'
    b'ed hp, short, by attacks: Failed initiative Epic Path Core"],"private":""readers":["],"dice":[[20,"v'
    b'eiled":true,"hiding":true,"fight":1,"round":"acting":["ended":["news":false,"plain":{"text":"records'
    b'":[{"play":{"move":"attack","actor":"target":"bonus":"options":{"full":true},"faces":{"0 roll d20":['
    b'"0 confirm d20":["0 damage d6":["before":[{"id":"after":[{"id":"sheets":[{"user":"actions":[{"label"'
    b':"End turn","line":"next","lasts":"turn","presses":"once each","primary":true},{"label":"Delay","lin'
    b'e":"delay","lasts":"turn","presses":"once each"},"line":"offered","by":{"label":"Undo","line":"undo"'
    b',"lasts":"next"},{"label":"Rule","line":"rule attack","presses":"any"},{"label":"Details","does":"re'
    b'veal","presses":"any"},{"label":"End turn","line":"next","lasts":"turn","presses":"once each","prima'
    b'ry":true,"tracker":true},{"label":"Join","line":"join","lasts":"fight","presses":"any","tracker":tru'
    b'e}],"named":[{"name":"","user":"'
)
# Copying this is quicker than setting one up, the more so with a small window and table.
_DEFLATER = zlib.compressobj(2, wbits=13, memLevel=4, zdict=_COMMON)


class Packing:
    """Packs one row of a channel's log, or unpacks any of them. It remembers each sheet that it meets."""

    def __init__(self, db: Database, channel: str) -> None:
        self._db, self._channel = db, channel
        self._places: dict[bytes, bytes] = {}
        self._texts: dict[str, bytes] = {}

    def pack(self, document: object) -> bytes:
        """Returns the document as it is stored. `store_sheets` must follow."""
        parts, places = _SHEET.split(msgspec.json.encode(document)), self._places
        parts[1::2] = (places.setdefault(sheet, b"%d" % len(places)) for sheet in parts[1::2])
        text = _MARK.join(parts)
        return text if len(text) < _SHORT else _compressed(text)

    def store_sheets(self) -> str:
        """Stores the packed sheets that the channel lacks, and returns the digests of all, for the row."""
        sheets = {_digest(sheet): sheet for sheet in self._places}
        if sheets:
            marks = ", ".join("?" * len(sheets))
            query = f"SELECT group_concat(digest, ' ') FROM sheets WHERE channel = ? AND digest IN ({marks})"
            held = self._db.execute(query, [self._channel, *sheets]).fetchone()[0] or ""
            for digest in sheets.keys() - held.split():
                row = [self._channel, digest, _compressed(sheets[digest])]
                self._db.execute("INSERT INTO sheets VALUES (?, ?, ?)", row)
        return " ".join(sheets)

    def unpack(self, blob: bytes, digests: str) -> bytes:
        """Returns the JSON of a document, given its row's digests. Plain JSON is returned as it is."""
        parts, listed = decompressed(blob).split(_MARK), digests.split()
        parts[1::2] = (self._text(listed[int(place)]) for place in parts[1::2])
        return b"".join(parts)

    def _text(self, digest: str) -> bytes:
        if digest not in self._texts:
            query = "SELECT text FROM sheets WHERE channel = ? AND digest = ?"
            self._texts[digest] = decompressed(self._db.execute(query, [self._channel, digest]).fetchone()[0])
        return self._texts[digest]

    def sweep(self) -> bool:
        """Deletes some of the sheets that no row of the log refers to, and tells whether more remain."""
        stored, used = (
            set((self._db.execute(query, [self._channel]).fetchone()[0] or "").split())
            for query in (
                "SELECT group_concat(digest, ' ') FROM sheets WHERE channel = ?",
                "SELECT group_concat(sheets, ' ') FROM log WHERE channel = ?",
            )
        )
        unused = [(self._channel, digest) for digest in stored - used]
        self._db.conn.executemany("DELETE FROM sheets WHERE channel = ? AND digest = ?", unused[:_SWEPT])
        return len(unused) > _SWEPT


def plays_in(blob: bytes) -> list[tuple[str, int]]:
    """Returns the move and actor of each play in a stored document, without its sheets or any decoding."""
    return [(move.decode(), int(actor)) for move, actor in _PLAY.findall(decompressed(blob))]


def _digest(sheet: bytes) -> str:
    return base64.b64encode(hashlib.blake2b(sheet, digest_size=9).digest()).decode()


def _compressed(text: bytes) -> bytes:
    deflater = _DEFLATER.copy()
    return deflater.compress(text) + deflater.flush()


def decompressed(blob: bytes) -> bytes:
    """Returns a stored document or sheet as text, with marks where its sheets were taken out."""
    return blob if blob.startswith(b"{") else zlib.decompressobj(zdict=_COMMON).decompress(blob)
