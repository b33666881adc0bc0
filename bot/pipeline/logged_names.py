"""Finding the names in a command's log entry, and whose they are, so that `!forget me` can remove them."""

import re
from collections.abc import Iterator

from msgspec.structs import asdict, replace

from bot.context.context import Context
from bot.store.entries import LogEntry, NameInLog
from bot.store.involved_users import named_in, names_concerned, unambiguous_names
from rules.creatures.creature import Creature
from rules.scene.check import Check
from rules.scene.events import Warned

READ_AS = "Read as"
_READING = re.compile(rf"(?m)\n?^{READ_AS} `.*")


def without_reading(entry: LogEntry) -> LogEntry:
    """Returns an entry without the line that says how a sentence was read, whose names are as typed."""
    return replace(
        entry,
        pages=tuple(_READING.sub("", page) for page in entry.pages),
        private=_READING.sub("", entry.private),
        plain=entry.plain and replace(entry.plain, text=_READING.sub("", entry.plain.text)),
    )


def names_in(context: Context, entry: LogEntry) -> tuple[NameInLog, ...]:
    """Returns the users and characters whom the command was about, and whom its entry names."""
    # `!forget me` is logged as nobody's, and must not bring back what it took from the table.
    before, after = context.before if context.speaker.id else context.encounter, context.encounter
    own = (combatant.id for combatant in after.combatants if combatant.owner == context.speaker.id)
    names = [
        *names_concerned(entry, before, after, (*own, *context.bound, *_told_of(context, entry))),
        *(NameInLog(name.replace("`", "'"), id) for id, name in context.request.mentions.items()),
        *context.named,
    ]
    if not (entry.dice or entry.records) and context.encounter is context.before:
        # A question's answer, such as the odds of an area, may name anyone who is present.
        present = [NameInLog(each.name, each.owner) for each in after.combatants if each.owner]
        names += unambiguous_names(context.book, present)
    return named_in(entry, names, context.book, [combatant.name for combatant in after.combatants])


def _told_of(context: Context, entry: LogEntry) -> Iterator[object]:
    """Yields the ids of the combatants that the command's events are about."""
    for event in context.scene.events:
        for field, value in asdict(event).items():
            if isinstance(value, Creature):
                yield value.id
            elif isinstance(value, Check):
                yield from (value.play.actor, value.play.target)
            elif field in ("about", "by", "dealer"):
                yield value
        # A warning may say whose turn it is.
        if isinstance(event, Warned):
            yield from entry.acting
