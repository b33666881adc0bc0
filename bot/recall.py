"""The plays that can still be judged again."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from bot.context import Context
from bot.store.log import Row
from rules.check import Play
from rules.faces import Kept
from rules.play import Record, replay

# Changes that second thoughts reach back over.
REACH = 20


def recent(context: Context) -> Iterator[tuple[Row, Record]]:
    """Newest first, each as it was last judged, and none from another fight or secret from the speaker."""
    fight, superseded = context.fight.number if context.fight else 0, set()
    for row in list(islice(context.store.log.changes(context.place.channel), REACH)):
        if row.entry.fight != fight or row.entry.replaces_table:
            return
        for at, record in reversed(list(enumerate(row.entry.records))):
            origin = record.origin or (row.id, at)
            if origin not in superseded:
                superseded.add(origin)
                if not row.entry.secret or context.speaker.id in row.entry.readers or context.trusted:
                    yield row, replace(record, origin=origin)


def judge_again(context: Context, row: Row, record: Record, asked: Play, kept: Kept | None = None) -> None:
    """A secret roll stays one."""
    context.out.replayed = True
    context.out.secret |= row.entry.secret
    context.out.records.append(replay(context.scene, record, asked, kept))
