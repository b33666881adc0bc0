"""One command's work in hand: the encounter as it now stands, the dice, and what has happened."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec.structs import replace

from grammar.dice_notation import parse_expression
from grammar.errors import Refusal
from rules.book.book import Book
from rules.budget import spend
from rules.creatures.creature import Creature
from rules.creatures.knowledge import Knowledge, as_known
from rules.dice import Dice, Rolled, roll
from rules.scene.events import Decision, Event, Lapse, Note, Offered, Warned
from rules.state.encounter import Combatant, Encounter
from rules.state.faces import Faces, Purpose
from rules.state.play import Play
from rules.state.record import Record

T = TypeVar("T")


class Scene:
    """The encounter as a command changes it, with the events so far. The one handed in is never changed."""

    def __init__(self, book: Book, encounter: Encounter, dice: Dice) -> None:
        self.book = book
        self.encounter = encounter
        self.dice = dice
        self.faces = Faces(dice)
        self.events: list[Event] = []
        # The play under way, and the records of those that the rules called for outside any.
        self.playing: Play | None = None
        self.automatic: list[Record] = []
        # A hidden fact or an unrevealed creature has stopped a play.
        self.met_a_secret = False
        # Each creature as it was last read, with the encounter that it was read from.
        self._read: dict[int, tuple[Encounter, Creature]] = {}
        self._latest: dict[Hashable, tuple[object, Any]] = {}

    def combatant(self, id: int) -> Combatant:
        for combatant in self.encounter.combatants:
            if combatant.id == id:
                return combatant
        raise Refusal("That combatant has left the table.")

    def creature(self, id: int) -> Creature:
        encounter, read = self._read.get(id, (None, None))
        if read and encounter is self.encounter and read.book is self.book:
            return read
        combatant, in_fight = self.combatant(id), self.encounter.fight is not None
        if not read or read.combatant is not combatant or (read.in_fight, read.book) != (in_fight, self.book):
            read = Creature(self.book, combatant, in_fight, read)
        self._read[id] = self.encounter, read
        return read

    def creatures(self) -> list[Creature]:
        return [self.creature(combatant.id) for combatant in self.encounter.combatants]

    def latest(self, name: Hashable, inputs: object, work: Callable[[], T]) -> T:
        """Returns `work()`, or the result that it last gave under this name if its `inputs` are unchanged."""
        kept = self._latest.get(name)
        if kept is None or kept[0] != (self.book, inputs):
            kept = self._latest[name] = (self.book, inputs), work()
        result: T = kept[1]
        return result

    def change(self, **fields: Any) -> None:
        self.encounter = replace(self.encounter, **fields)

    def edit(self, id: int, **fields: Any) -> None:
        combatants = [*self.encounter.combatants]
        spend(3 + len(combatants) // 10)
        for at, combatant in enumerate(combatants):
            if combatant.id == id:
                combatants[at] = replace(combatant, **fields)
                self.encounter = replace(self.encounter, combatants=tuple(combatants))
                return

    def spend(self, id: int, what: str, count: int = 1) -> None:
        """Counts something that a combatant has used this turn. On an open table nothing is kept."""
        if self.encounter.fight:
            spent = self.combatant(id).spent
            self.edit(id, spent=spent | {what: spent.get(what, 0) + count})

    def count(self, id: int, what: str, to: int) -> None:
        tally = {key: count for key, count in (self.combatant(id).tally | {what: to}).items() if count}
        self.edit(id, tally=tally)

    def face(self, purpose: str, sides: int = 20) -> int:
        return self.faces.take(purpose, 1, sides)[0]

    def roll(self, expression: str, purpose: str) -> Rolled:
        return roll(parse_expression(expression), Purpose(self.faces, purpose))

    def note(self, text: str, about: int | None = None, veiled: str = "", minor: bool = False) -> None:
        self.events.append(Note(text, about, veiled, minor))

    def warn(self, text: str) -> None:
        self.events.append(Warned(text))

    def offer(
        self, label: str, play: Play, lasts: Lapse = "turn", group: str = "", instead: bool = False
    ) -> None:
        """Offers a play to whoever controls its actor."""
        self.events.append(Offered(label, play.actor, lasts, group, play, instead=instead))

    def offer_choice(
        self, label: str, choice: Decision, by: int, lasts: Lapse = "turn", group: str = ""
    ) -> None:
        """Offers something other than a move to whoever controls the combatant `by`."""
        self.events.append(Offered(label, by, lasts, group, choice=choice))

    @contextmanager
    def unreported(self) -> Iterator[list[Event]]:
        """Gives the events of what is done inside it to the caller, and not to the scene. Changes stay."""
        reported, self.events = self.events, []
        try:
            yield self.events
        finally:
            self.events = reported

    def copy(self, dice: Dice | None = None) -> "Scene":
        """Returns a scene on the same encounter, whose changes and events this one never sees."""
        other = Scene(self.book, self.encounter, dice or self.dice)
        other._read, other._latest = self._read.copy(), self._latest.copy()
        return other

    def known_to(self, knowledge: Knowledge) -> "Scene":
        """Returns a copy that holds only what this viewer knows, for working out menus and odds."""
        return Scene(self.book, as_known(self.book, self.encounter, knowledge), self.dice)
