"""The channel's log as a command reads it: the plays that can be judged again, and what may be shown."""

from collections.abc import Iterator
from itertools import groupby, islice

from msgspec.structs import replace

from bot.context.context import Context
from bot.store.entries import Row
from rules.fight.acting import act_again
from rules.fight.initiative import gave_a_place
from rules.fight.turns import acting
from rules.resolve.typed_damage import NO_MOVE
from rules.state.faces import Kept
from rules.state.play import Play
from rules.state.record import Record

# How many changes back a fix or a hero point looks for its roll.
REACH = 20


def _records(context: Context) -> Iterator[tuple[Row, Record]]:
    fight, superseded = context.fight.number if context.fight else 0, set()
    for row in islice(context.store.log.changes(context.place.channel), REACH):
        if row.entry.fight != fight or row.entry.replaces_table:
            return
        for at, record in reversed(list(enumerate(row.entry.records))):
            origin = record.origin or (row.id, at)
            if origin not in superseded:
                superseded.add(origin)
                party_to_it = context.speaker.id in (row.user, *row.entry.readers) or row.entry.any_gm
                if not row.entry.secret or party_to_it or context.trusted:
                    yield row, replace(record, origin=origin)


def recent(context: Context) -> Iterator[tuple[Row, Record]]:
    """Yields this fight's recent plays that the speaker may see, newest first and each as last judged.

    A roll for a place in the order is among them only until another play is made, or the turn passes.
    """
    played = False
    for row, record in _records(context):
        if gave_a_place(record):
            if not played and in_this_turn(context, row):
                yield row, record
        elif record.play.move != NO_MOVE:
            played = True
            yield row, record


def first_row(context: Context, record: Record) -> Row | None:
    """Returns the row in which a recent record was first judged, unless it has been deleted."""
    return record.origin and context.store.log.row(record.origin[0])


def in_this_turn(context: Context, row: Row | None) -> bool:
    """Tells whether a row of this fight was written in the turn under way. On an open table each was."""
    if not row or not context.fight:
        return bool(row)
    up, then = {combatant.id for combatant in acting(context.encounter)}, row.entry.acting
    return row.entry.round == context.fight.round and not ((up or then) and up.isdisjoint(then))


def this_turn(context: Context) -> Iterator[tuple[Row, Record]]:
    """Yields the plays, damage and healing first judged in the turn under way, as `recent` does."""
    return (found for found in _records(context) if in_this_turn(context, first_row(context, found[1])))


def _chain(context: Context, record: Record) -> list[Record]:
    """Returns the record, and then each play that was interrupted by the one before it in the list."""
    chain = [record]
    while chain[-1].before_play:
        later = next((found for _, found in recent(context) if found.origin == chain[-1].before_play), None)
        if not later or later.play.move not in context.book.moves:
            break
        chain.append(later)
    return chain


def judge_again(context: Context, row: Row, record: Record, asked: Play, kept: Kept | None = None) -> None:
    """Judges a recorded play again as `asked`, and keeps the new record. A secret roll stays secret."""
    context.keep.replayed = True
    context.reply.secret |= row.entry.secret
    context.keep.records += act_again(context.scene, _chain(context, record), asked, kept)


def last_attack(context: Context, by: int | None = None) -> Record | None:
    """Returns the last attack, by anyone or `by` this creature, if the table's latest change holds one."""
    moves = context.book.moves

    def is_an_attack(move: str, _actor: int) -> bool:
        return move in moves and "weapon" in moves[move].traits

    if not (latest := next(context.store.log.playing(context.place.channel, is_an_attack, 1), None)):
        return None
    for row, record in recent(context):
        if row.id != latest.id:
            break
        if is_an_attack(record.play.move, record.play.actor) and by in (None, record.play.actor):
            return record
    return None


def interruptible(context: Context, answer: Play) -> list[Record]:
    """Returns this turn's last play, passing over other answers to it, with those that it interrupted."""
    for row, record in recent(context):
        if not in_this_turn(context, row):
            break
        if not gave_a_place(record) and (record.play.actor == answer.target or record.before_play is None):
            return _chain(context, record) if in_this_turn(context, first_row(context, record)) else []
    return []


def logged(context: Context, row: Row) -> list[str]:
    """Returns a row as the channel may read it now."""
    entry, fight = row.entry, context.fight
    mark = "[undone] " if row.undone else "[imported] " if entry.imported else ""
    who = "" if entry.title.startswith(f"{entry.name} ") else f"{entry.name}: "
    lines = [f"{mark}{who}{entry.title}"]
    # Written while the monsters' numbers were in the open, it may hold those that are now hidden.
    exposed = bool(fight and fight.hidden and not entry.hiding and (row.kind == "change" or entry.imported))
    if entry.secret or exposed:
        return lines
    whole = entry.dice or entry.imported or any(record.play.move != NO_MOVE for record in entry.records)
    said = [line for page in entry.pages for line in page.splitlines() if not line.startswith("• ")]
    lines += [f"  {line}" for line in said if whole or " → " in line]
    dice = [die for die in entry.dice if die[0] == 20 or not entry.veiled]
    pools = [
        f"d{sides}: {', '.join(str(face) for _, face in same)}"
        for sides, same in groupby(dice, lambda d: d[0])
    ]
    return lines + ([f"  Dice: {'; '.join(pools)}"] if pools else [])


def keep_automatic(context: Context) -> None:
    """Keeps the records of the checks that the rules called for, so that they can be judged again."""
    context.keep.records += [record for record in context.scene.automatic if record.faces or record.arrived]
    context.scene.automatic.clear()
