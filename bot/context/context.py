"""All that a command's handler is given, and where it leaves its answer."""

from copy import copy
from typing import Protocol

from bot.context.arrivals import Arrival
from bot.context.channel_rules import book_for, rules_in
from bot.context.command import Command, Match
from bot.context.followers import seat_followers
from bot.context.log_draft import LogDraft
from bot.context.permissions import Permissions
from bot.context.randomness import Recorder
from bot.messages.request import Request
from bot.replies.draft import ReplyDraft
from bot.store import Store
from bot.store.characters import SavedCharacter
from bot.store.entries import NameInLog, Row, StoredButton
from bot.store.involved_users import names_of
from bot.store.servers import Config
from rules.book.book import Book
from rules.characters.experience import usual_track
from rules.dice import Dice
from rules.fight.roster import remove
from rules.fight.seats import follow
from rules.scene import Scene
from rules.state.encounter import Combatant, Rules


class Commands(Protocol):
    """What a handler may ask of the dispatcher."""

    commands: dict[str, Command]
    # Each command's name by every squashed spelling.
    spellings: dict[str, str]

    def match(self, context: "Context", line: str) -> Match | None: ...

    def unknown(self, context: "Context", line: str, insist: bool) -> Exception | None: ...

    def run(self, context: "Context", command: Command, text: str, move: str = "") -> None: ...


class Context(Permissions):
    """One command's view of its channel. The handler changes `scene`, and fills in `reply` and `keep`."""

    def __init__(
        self, store: Store, dice: Dice, request: Request, config: Config, dispatcher: Commands
    ) -> None:
        self.dispatcher = dispatcher
        self.store, self.request, self.config = store, request, config
        self.speaker, self.place, self.server = request.speaker, request.place, request.place.server
        stored = store.encounter(request.place.channel)
        book = book_for(store, self.server, rules_in(store, self.place, stored, config), config.dcs)
        self.dice = Recorder(dice)
        self.scene = Scene(book, stored, self.dice)
        self.follow_characters()
        self.before = self.scene.encounter
        self.reply, self.keep = ReplyDraft(), LogDraft()
        # The whole command, the text after its name, and the key of a move that it began with.
        self.line = self.text = self.move = ""
        # The button that was pressed, and the log's row for its reply.
        self.button: StoredButton | None = None
        self.pressed: Row | None = None
        # The combatants that the line named, and other users' names that the reply may hold.
        self.bound: set[int] = set()
        self.named: list[NameInLog] = []
        # Lines for the end of the reply, each said once.
        self.footnotes: list[str] = []
        self._arrivals: list[Arrival] = []
        self._preview: Scene | None = None

    def follow_characters(self) -> None:
        """Brings each seat up to date with its character, which other channels may have changed."""
        for seat in self.encounter.combatants:
            if seat.character and (character := self.store.characters.get(seat.character)):
                follow(self.scene, seat.id, character, self.place.channel)
                # One that joins a fight is seated as the command is saved, which notes that it has.
                if character.followers and seat.initiative is None:
                    seat_followers(self.scene, self.store.characters, seat.id, self.place.channel)
            elif seat.character and seat.master:
                # It was dismissed in another channel.
                remove(self.scene, seat.id)

    def own_characters(self) -> list[SavedCharacter]:
        """Returns the speaker's characters on this server, with the one last taken up first."""
        return self.store.characters.of(self.server, self.speaker.id)

    def own_character(self, name: str) -> SavedCharacter | None:
        return self.store.characters.named(self.server, self.speaker.id, name)

    @property
    def preview(self) -> Scene:
        """The table as it would stand with the arrivals seated. Binding and odds read this."""
        return self._preview or self.scene

    def expect(self, arrival: Arrival) -> Combatant:
        """Puts an arrival in the preview and returns it. The table has it only after `seat_arrivals`."""
        self._preview = self._preview or self.scene.copy()
        self._arrivals.append(arrival)
        return self._preview.combatant(self._seat(arrival, self._preview))

    def _seat(self, arrival: Arrival, scene: Scene) -> int:
        id = arrival.seat(scene, self.place.channel)
        if arrival.saved:
            seat_followers(scene, self.store.characters, id, self.place.channel)
        return id

    def seat_arrivals(self) -> None:
        """Brings everyone whom binding has named to the table, under the ids of the preview."""
        for arrival in self._arrivals:
            self._seat(arrival, self.scene)
        self._arrivals, self._preview = [], None

    def in_book(self, book: Book) -> "Context":
        """Returns a context on the same table under other rules, whose changes are never kept."""
        other = copy(self)
        other.scene, other._arrivals, other._preview = Scene(book, self.encounter, self.dice), [], None
        return other

    @property
    def book(self) -> Book:
        return self.scene.book

    @property
    def rules(self) -> Rules:
        return rules_in(self.store, self.place, self.encounter, self.config)

    @property
    def xp_track(self) -> str:
        return self.config.xp or usual_track(self.book)

    def reopen_book(self) -> None:
        self.scene.book = book_for(self.store, self.server, self.rules, self.config.dcs)

    def quote(self, row: Row) -> None:
        """Notes that the reply repeats an earlier row's text, and so the names in it."""
        self.named += names_of(row)

    def say(self, *lines: str, about: int | None = None) -> None:
        """Adds lines to the reply. Players read none that is `about` a hidden monster."""
        for line in lines:
            self.scene.note(line, about)
