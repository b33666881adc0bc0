"""Taking a user out of a table or a row of the log. Their names are found by their id, not by a search."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from bot.store.changes import ServerChange
from bot.store.entries import LogEntry, Row, StoredButton
from bot.store.involved_users import is_typed_in, name_forms, owners_in
from rules.book.book import Book
from rules.dice import Dice
from rules.dice.roller import AllOnes
from rules.fight import roster
from rules.rulesets import load
from rules.scene import Scene
from rules.state.encounter import Encounter, Rules
from rules.state.play import Play
from rules.state.record import Record

NOBODY = "someone"
# Buttons go by their place in the row, so one that named the user is disarmed and not removed.
_DEAD_BUTTON = StoredButton("Deleted", by=0)


def without(book: Book, encounter: Encounter, ids: Collection[int], dice: Dice) -> Encounter:
    """Returns the encounter without these combatants. If one was up, the turn waits for the GM's `!next`."""
    scene, fight = Scene(book, encounter, dice), encounter.fight
    if fight and fight.turn in ids:
        scene.change(fight=replace(fight, turn=None))
    for id in ids:
        roster.remove(scene, id)
    return scene.encounter


def table_without(encounter: Encounter, user: str, default: Rules) -> Encounter:
    """Returns the encounter without the user's characters, and with no GM if they were it."""
    if theirs := [c.id for c in encounter.combatants if c.owner == user]:
        # Dice that always agree take a character out of a table and its earlier states in the same way.
        encounter = without(load((encounter.rules or default).name), encounter, theirs, AllOnes())
    if (fight := encounter.fight) and fight.gm == user:
        encounter = replace(encounter, fight=replace(fight, gm="", gm_name="nobody"))
    if any(c.hidden_by == user for c in encounter.combatants):
        combatants = (replace(c, hidden_by="") if c.hidden_by == user else c for c in encounter.combatants)
        encounter = replace(encounter, combatants=tuple(combatants))
    return encounter


def row_without(row: Row, user: str) -> Row | None:
    """Returns the row without the user, or None if nothing of it should stay."""
    if row.user == user:
        # A blank row stays in its place, so that undo still goes back one command at a time.
        return row._replace(user="", pressed=[], entry=_blank(row.entry, user)) if row.stands else None
    if row.kind == "other" and any(each.user == user for each in row.entry.named):
        # It only showed them, as `!status` does.
        return None
    pressed = [mark for mark in row.pressed if mark.partition(" ")[2] != user]
    return row._replace(pressed=pressed, entry=_entry_without(row.entry, user))


def _entry_without(entry: LogEntry, user: str) -> LogEntry:
    theirs = {form for each in entry.named if each.user == user for form in name_forms(each.name)}
    named = tuple(each for each in entry.named if each.user != user)
    # The longest is tried first, so that Mira Vale stays whole when Mira goes.
    names = sorted({*theirs, *(each.name for each in named)}, key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"

    def scrubbed(text: str) -> str:
        if not theirs:
            return text
        return re.sub(pattern, lambda found: NOBODY if found[0] in theirs else found[0], text)

    def holds_them(record: Record) -> bool:
        effects = [effect for each in (*record.before, *record.after) for effect in each.effects]
        # Aid has its helper's name, and a record does not say whose character that is.
        return user in owners_in(record) or any(
            e.names_its_source or scrubbed(e.name) != e.name for e in effects
        )

    def dead(button: StoredButton) -> bool:
        words = f"{button.label} {button.line} {button.description}"
        quotes_them = any(f'"{name}"' in button.line or is_typed_in(button, name) for name in theirs)
        return button.user == user or quotes_them or (button.by is not None and scrubbed(words) != words)

    return replace(
        entry,
        title=scrubbed(entry.title),
        pages=tuple(map(scrubbed, entry.pages)),
        private=scrubbed(entry.private),
        marks=(),
        plain=entry.plain and replace(entry.plain, text=scrubbed(entry.plain.text)),
        readers=tuple(reader for reader in entry.readers if reader != user),
        records=tuple(_spent(record) if holds_them(record) else record for record in entry.records),
        changes=_others_changes(entry, user),
        actions=tuple(_DEAD_BUTTON if dead(button) else button for button in entry.actions),
        named=named if any(each.user for each in named) else (),
    )


def _spent(record: Record) -> Record:
    """Returns a blank in the record's place. It cannot be judged again, and still hides earlier judgings."""
    return Record(Play("", 0), {}, origin=record.origin)


def _others_changes(entry: LogEntry, user: str) -> tuple[ServerChange, ...]:
    return tuple(change for change in entry.changes if change.user != user)


def _blank(entry: LogEntry, user: str) -> LogEntry:
    return LogEntry(
        NOBODY,
        "a deleted command",
        news=False,
        fight=entry.fight,
        round=entry.round,
        acting=entry.acting,
        ended=entry.ended,
        replaces_table=entry.replaces_table,
        changes=_others_changes(entry, user),
        beside_table=entry.beside_table,
        records=tuple(_spent(record) for record in entry.records if record.origin),
        actions=tuple(action if action.tracker else _DEAD_BUTTON for action in entry.actions),
    )
