"""Format 2 kept a copy of a character in each channel. Format 3 keeps one, and its channels hold seats."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlite_utils import Database

from bot.messages.request import Place
from bot.store import encounters
from bot.store.changes import CharacterChange
from bot.store.characters import Characters, SavedCharacter
from bot.store.entries import LogEntry
from bot.store.log import Log
from bot.store.migrations.documents import Json, give_buttons_their_plays, upgraded
from bot.store.migrations.format_2 import channels_in
from bot.store.packing import Packing
from bot.store.servers import Servers
from grammar.errors import Refusal
from rules.book.house.formats import house_files_in
from rules.book.house.stored_text import stored_text
from rules.dice.roller import AllOnes
from rules.fight.character_changes import difference
from rules.fight.seats import is_fighting, with_figures
from rules.names import squash
from rules.rulesets import load
from rules.scene import Scene
from rules.scene.arrivals import LONGEST_NAME
from rules.state.character import Character
from rules.state.encounter import EMPTY, Combatant, Encounter, Rules

# Whatever cannot be read stays as it is, and must not keep the rest from opening.
_UNREADABLE = (msgspec.DecodeError, zlib.error)
# A Discord id holds the milliseconds since then, above its lowest 22 bits.
_DISCORD_EPOCH = 1_420_070_400


class _Step(NamedTuple):
    """A row of the log, with the table before it if it can be undone."""

    id: int
    entry: LogEntry
    before: Encounter | None
    # The owners and names of the characters that it saved for the first time.
    made: set[tuple[str, str]]


@dataclass
class _Channel:
    db: Database
    place: Place
    table: Encounter = EMPTY
    # The combatants that came in an export and were never taken up.
    borrowed: set[int] = field(default_factory=set)
    # Each seat's character, and the copies that stay apart, by the combatant's id.
    characters: dict[int, int] = field(default_factory=dict)
    apart: set[int] = field(default_factory=set)

    def _upgraded(self, document: Json) -> Json:
        servers, server = Servers(self.db), self.place.server

        def rules() -> Rules:
            own = msgspec.convert(document.get("rules"), Rules | None)
            return own or self.table.rules or servers.config(server).rules

        def house() -> str:
            return servers.house_text(server, rules().house)

        return upgraded(
            document, lambda: load(rules().name, rules().add_ons, rules().settings, house()), house
        )

    def read_table(self) -> None:
        query = "SELECT document FROM encounters WHERE channel = ?"
        if row := self.db.execute(query, [self.place.channel]).fetchone():
            raw = msgspec.json.decode(row[0])
            self.table = msgspec.convert(self._upgraded(raw), Encounter)
            self.borrowed = {each["id"] for each in raw.get("combatants", ()) if each.get("borrowed")}

    def steps(self) -> Iterator[_Step]:
        """Yields the log's rows, newest first."""
        packing = Packing(self.db, self.place.channel)
        query = "SELECT id, entry, before, sheets FROM log WHERE channel = ? ORDER BY number DESC"
        for id, entry, before, sheets in self.db.execute(query, [self.place.channel]).fetchall():
            with suppress(*_UNREADABLE):
                raw = msgspec.json.decode(packing.unpack(entry, sheets))
                give_buttons_their_plays(raw)
                saved = raw.pop("sheets", ())
                made = {(each["user"], each["after"]["name"]) for each in saved if not each["before"]}
                table = before and self._upgraded(msgspec.json.decode(packing.unpack(before, sheets)))
                entry = msgspec.convert(self._upgraded(raw), LogEntry, str_keys=True)
                yield _Step(id, entry, table and msgspec.convert(table, Encounter), made)

    def last_played(self) -> dict[int, int]:
        """Returns the id of the last row in which each character here acted or was changed."""
        waiting = {seat.id for seat in self.table.combatants if seat.owner}
        played, after = dict.fromkeys(waiting, 0), self.table
        for step in self.steps():
            if not waiting:
                break
            acted = {record.play.actor for record in step.entry.records}
            if before := step.before:
                found = {id for id in waiting if id in acted or before.find(id) != after.find(id)}
                played |= dict.fromkeys(found, step.id)
                waiting, after = waiting - found, before
        return played

    def character(self, table: Encounter, seat: Combatant) -> Character:
        """Returns all that a seat would take to another table."""
        rules = table.rules or Servers(self.db).config(self.place.server).rules
        return with_figures(Scene(load(rules.name), table, AllOnes()), seat, Character(seat.name, seat.stats))

    def rewrite(self) -> None:
        """Stores the table and the log anew, with what each change did to a character."""
        after = self._seated(self.table)
        if after != EMPTY:
            encounters.save(self.db, self.place, after)
        for step in self.steps():
            before, entry = step.before and self._seated(step.before), step.entry
            if before:
                entry, after = replace(entry, changes=tuple(self._changes(step, before, after))), before
            Log(self.db).repack(step.id, self.place.channel, entry, before)

    def _seated(self, table: Encounter) -> Encounter:
        now = {(seat.id, seat.owner) for seat in self.table.combatants}

        def seated(seat: Combatant) -> Combatant:
            if (seat.id, seat.owner) not in now:
                return replace(seat, apart=bool(seat.owner and seat.stats))
            return replace(seat, character=self.characters.get(seat.id, 0), apart=seat.id in self.apart)

        return replace(table, combatants=tuple(map(seated, table.combatants)))

    def _changes(self, step: _Step, before: Encounter, after: Encounter) -> Iterator[CharacterChange]:
        for seat in filter(lambda seat: seat.character, after.combatants):
            now, was = self._held(after, seat), before.find(seat.id)
            if (seat.owner, seat.name) in step.made:
                yield CharacterChange(seat.owner, seat.character, None, now)
            elif was and was.character and (earlier := self._held(before, was)) != now:
                yield CharacterChange(seat.owner, seat.character, *difference(earlier, now))

    def _held(self, table: Encounter, seat: Combatant) -> Character:
        return replace(self.character(table, seat), fight=self.place.channel if is_fighting(seat) else "")


def share_characters(db: Database) -> None:
    """Makes the copy that was played last the character. Any other that differs stays at its table, apart."""
    servers: dict[str, list[Place]] = defaultdict(list)
    for place in channels_in(db):
        servers[place.server].append(place)
    for places in servers.values():
        channels = [_Channel(db, place) for place in places]
        for saved, copies in _copies(db, channels):
            _choose(db, saved, copies)
        for channel in channels:
            channel.rewrite()


_Copy = tuple[_Channel, Combatant]


def _copies(db: Database, channels: list[_Channel]) -> Iterator[tuple[SavedCharacter, list[_Copy]]]:
    """Yields each saved sheet that sits at a table with its copies, the one played last first."""
    found: dict[tuple[str, str], list[tuple[int, _Copy]]] = defaultdict(list)
    for channel in channels:
        with suppress(*_UNREADABLE):
            channel.read_table()
        for id, played in channel.last_played().items():
            seat = channel.table.find(id)
            if seat and id not in channel.borrowed:
                found[seat.owner, squash(seat.name)].append((played, (channel, seat)))
    for (owner, name), copies in found.items():
        saved = Characters(db).named(channels[0].place.server, owner, name)
        # A blank stand-in that happens to have the character's name is no copy of it.
        real = [each for each in copies if saved and (each[1][1].stats or not saved.character.stats)]
        if saved and real:
            yield saved, [copy for _, copy in sorted(real, key=lambda each: -each[0])]


def _choose(db: Database, saved: SavedCharacter, copies: list[_Copy]) -> None:
    alone = [channel.character(channel.table, seat) for channel, seat in copies]
    character, (first, seat) = alone[0], copies[0]
    for (channel, each), copy in zip(copies, alone, strict=True):
        if copy != alone[0] or (is_fighting(each) and character.fight):
            channel.apart.add(each.id)
            continue
        channel.characters[each.id] = saved.id
        if is_fighting(each):
            character = replace(character, fight=channel.place.channel)
    Characters(db).update(saved.id, character)
    if not any(saved.character.stats.items() <= copy.stats.items() for copy in alone):
        # The saved sheet has edits that no table shows, so it is kept as a character of its own.
        spare = replace(saved.character, name=f"{saved.character.name[: LONGEST_NAME - 12]} saved sheet")
        row = [first.place.server, seat.owner, squash(spare.name), msgspec.json.encode(spare)]
        db.execute("INSERT OR IGNORE INTO characters VALUES (NULL, ?, ?, ?, 0, ?)", row)


def resolve_house_files(db: Database) -> None:
    """Stores every revision of a house file in today's format, under the id by which channels play it."""
    for (id,) in db.execute("SELECT id FROM house_rules").fetchall():
        extends, text = db.execute("SELECT extends, text FROM house_rules WHERE id = ?", [id]).fetchone()
        with suppress(Refusal):
            text = stored_text(house_files_in(text, extends))
            db.execute("UPDATE house_rules SET text = ? WHERE id = ?", [text, id])


def upgrade_saved_sheets(db: Database) -> None:
    """Stores the sheets of the saved characters and of the servers' bestiaries in today's form."""
    for table, column in (("characters", "document"), ("bestiary", "creatures")):
        for id, text in db.execute(f"SELECT id, {column} FROM {table}").fetchall():
            with suppress(*_UNREADABLE):
                text = msgspec.json.encode(upgraded(msgspec.json.decode(text), lambda: load("core")))
                db.execute(f"UPDATE {table} SET {column} = ? WHERE id = ?", [text, id])


def forgive_servers_in_use(db: Database) -> None:
    """Cancels the deletion of each server that has given a command since it was taken to have left."""
    db.execute(
        "DELETE FROM departures WHERE EXISTS (SELECT 1 FROM presence JOIN log USING (channel)"
        " WHERE presence.server = departures.server AND presence.user = '' AND event NOT GLOB '*[a-f]*'"
        " AND (CAST(event AS INTEGER) >> 22) / 1000.0 + ? > departures.time)",
        [_DISCORD_EPOCH],
    )
