"""One stored command in a large database beside a small one, and autocomplete beside a stored command."""

import itertools
import random
import statistics
import time
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from pathlib import Path

from msgspec import Struct

from bot.context.randomness import SystemDice
from bot.hosting.bulk_import import load_collection
from bot.messages.request import Place, Request, Speaker
from bot.pipeline.table import Table
from bot.store import Store

ROWS_A_CHANNEL = 100
CHANNELS_A_SERVER = 5
RUNS = 9
CALLS = 200
TRIP = "!trip goblin +3"
KINDS = ("Ash", "Bog", "Cave", "Dire", "Elder", "Frost", "Giant", "Hill", "Iron", "Jungle")
MOODS = ("Angry", "Blind", "Cunning", "Dread", "Fell", "Grim", "Hungry", "Lesser", "Savage", "Young")
BEASTS = ("Bear", "Crab", "Drake", "Eel", "Golem", "Hound", "Owlbear", "Spider", "Troll", "Wyrm")
# Opening the list, the first keys, whole words, a slip and a miss.
TYPED = ("", "o", "ow", "owl", "owlbear", "dire owl", "owlbaer", "grim frost tr", "zzz")
TYPED_SPELLS = ("", "f", "fi", "fire", "fireball", "cure li", "firebal1", "greater dispel", "zzz")

# Discord's ids grow with time.
_ids = map(str, itertools.count(1_400_000_000_000_000_000))


class Comparison(Struct):
    milliseconds: float
    other_milliseconds: float
    ratio: float


def large_beside_small(folder: Path) -> tuple[Comparison, float]:
    """With the large database's bytes for each log row."""
    with closing(Store(folder / "large.db")) as large, closing(Store(folder / "small.db")) as small:
        comparison = _compare(_filled(large, 10_000), _filled(small, 1_000))
    return comparison, (folder / "large.db").stat().st_size / (10_000 * ROWS_A_CHANNEL)


def autocomplete_beside_trip(folder: Path) -> tuple[Comparison, Comparison]:
    """Returns autocomplete over creatures, and over spells."""
    creatures, database = folder / "creatures.csv", folder / "bestiary.db"
    names = map(" ".join, itertools.product(MOODS, KINDS, BEASTS))
    creatures.write_text("name,cr,hp,ac\n" + "".join(f"{name},3,30,15\n" for name in names))
    with redirect_stdout(None):
        load_collection(database, creatures, "")
    with closing(Store(database)) as store:
        table, typed = Table(store, SystemDice()), itertools.cycle(TYPED)
        assert "Angry Ash Owlbear" in table.complete(_request(0, "angry ash owl"), "monster", {})
        assert "fireball" in table.complete(_request(0, "fireb"), "spell", {})
        spells = itertools.cycle(TYPED_SPELLS)
        return (
            _compare(
                lambda: table.complete(_request(0, next(typed)), "monster", {}), lambda: _play(table, 0)
            ),
            _compare(lambda: table.complete(_request(0, next(spells)), "spell", {}), lambda: _play(table, 0)),
        )


def _request(channel: int, text: str) -> Request:
    place = Place(str(10**18 + channel // CHANNELS_A_SERVER), str(10**18 + channel))
    return Request(next(_ids), place, Speaker("200000000000000000", "Mira"), "message", text)


def _play(table: Table, channel: int, text: str = TRIP) -> None:
    with table.store.transaction():
        [reply] = table.answer(_request(channel, text))
    assert reply.ok, reply


def _filled(store: Store, channels: int) -> Callable[[], None]:
    """Plays one channel's history and copies it to the rest, interleaved as real play would leave it."""
    table = Table(store, SystemDice())
    for text in (TRIP, "!r 1d20+5") * (ROWS_A_CHANNEL // 2):
        _play(table, 0, text)
    first = _request(0, "").place
    encounter = store.encounter(first.channel)
    places = [_request(channel, "").place for channel in range(1, channels)]
    copy = (
        "INSERT INTO log (event, server, channel, number, user, kind, users, entry, before, sheets)"
        " SELECT ?, ?, ?, number, user, kind, users, entry, before, sheets FROM log"
        " WHERE channel = ? AND number = ?"
    )
    for number in range(1, ROWS_A_CHANNEL + 1):
        with store.transaction():
            rows = ((next(_ids), place.server, place.channel, first.channel, number) for place in places)
            store.db.conn.executemany(copy, rows)
    with store.transaction():
        for place in places:
            store.save(place, encounter)
            sheets = "INSERT INTO sheets SELECT ?, digest, text FROM sheets WHERE channel = ?"
            store.db.execute(sheets, [place.channel, first.channel])
    store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert store.db["log"].count == channels * ROWS_A_CHANNEL
    return lambda: _play(table, random.randrange(channels))


def _compare(work: Callable[[], object], other: Callable[[], object]) -> Comparison:
    return medians([(milliseconds(work, CALLS), milliseconds(other, CALLS)) for _ in range(RUNS)])


def medians(pairs: list[tuple[float, float]]) -> Comparison:
    ours, others = zip(*pairs, strict=True)
    ratio = statistics.median(first / second for first, second in pairs)
    return Comparison(statistics.median(ours), statistics.median(others), ratio)


def milliseconds(work: Callable[[], object], calls: int = 1) -> float:
    began = time.perf_counter()
    for _ in range(calls):
        work()
    return (time.perf_counter() - began) * 1000 / calls
