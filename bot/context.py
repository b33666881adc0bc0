"""All that a command's handler is given, and where it leaves its answer."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from bot.reply import Chart, File, Tone
from bot.request import Place, Request
from bot.store import Store
from bot.store.bestiary import Saved
from bot.store.log import Action, PlainRoll, Row
from bot.store.servers import Config
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.loader import load
from rules.dice import Dice
from rules.encounter import Combatant, Encounter, Fight, Rules
from rules.play import Record
from rules.scene import Scene

if TYPE_CHECKING:
    from bot.dispatch import Dispatcher

GM_ROLES = ("gm", "dm")


@dataclass
class Draft:
    """The lines of the answer are the scene's events."""

    title: str = ""
    tone: Tone = "plain"
    # Goes before the title, as "Fixed: " does.
    mark: str = ""
    comment: str = ""
    actions: list[Action] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    # A slash command or a button answers the speaker alone.
    ephemeral: bool = False
    # The GM is sent what players may not see, without having to ask for it.
    confide: bool = False
    # Only the roller and the GM see any of it.
    secret: bool = False
    # The dice shown were rolled before.
    replayed: bool = False
    # It belongs in the recap that a turn's ping gives.
    news: bool = True
    # It is not itself a change that can be undone.
    final: bool = False
    # Changes to characters here go to their sheets on the server too.
    keeps_sheets: bool = True
    # Ids now mean other combatants, so earlier plays cannot be judged again.
    replaces_table: bool = False
    file: File | None = None
    private_file: File | None = None
    chart: Chart | None = None
    total: int | None = None
    plain: PlainRoll | None = None
    chance: Fraction | None = None
    pings: list[str] = field(default_factory=list)


class Recorder:
    """Dice that remember every face, for the log."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled: list[tuple[int, int]] = []

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self._dice.roll(count, sides)
        self.rolled += [(sides, face) for face in faces]
        return faces


def rules_in(store: Store, place: Place, encounter: Encounter, config: Config) -> Rules:
    return encounter.rules or (place.parent and store.encounter(place.parent).rules) or config.rules


def book_for(store: Store, server: str, rules: Rules) -> Book:
    house = store.servers.house_text(server, rules.house) if rules.house else ""
    return load(rules.name, rules.add_ons, rules.settings, house)


class Context:
    def __init__(
        self, store: Store, dice: Dice, request: Request, config: Config, dispatcher: "Dispatcher"
    ) -> None:
        self.dispatcher = dispatcher
        self.store, self.request, self.config = store, request, config
        self.speaker, self.place, self.server = request.speaker, request.place, request.place.server
        self.before = store.encounter(request.place.channel)
        self.dice = Recorder(dice)
        self.scene = Scene(
            book_for(store, self.server, rules_in(store, self.place, self.before, config)),
            self.before,
            self.dice,
        )
        self.out = Draft()
        # The whole command, and the text after its name.
        self.line = ""
        self.text = ""
        # The log's row for the reply whose button was pressed.
        self.pressed: Row | None = None

    @property
    def book(self) -> Book:
        return self.scene.book

    @property
    def encounter(self) -> Encounter:
        return self.scene.encounter

    @property
    def fight(self) -> Fight | None:
        return self.scene.encounter.fight

    @property
    def rules(self) -> Rules:
        return rules_in(self.store, self.place, self.encounter, self.config)

    def reopen_book(self) -> None:
        self.scene.book = book_for(self.store, self.server, self.rules)

    @cached_property
    def trusted(self) -> bool:
        """A GM in every fight: a server manager, or one with the GM role."""
        roles, wanted = self.speaker.roles, self.config.gm_role.casefold()
        names = {name.casefold() for name in (*roles, *roles.values())}
        return self.speaker.manager or (wanted in names if wanted else not names.isdisjoint(GM_ROLES))

    @property
    def is_gm(self) -> bool:
        """On an open table everyone is."""
        return self.fight is None or self.fight.gm == self.speaker.id or self.trusted

    def require_gm(self, doing: str) -> None:
        if self.fight and not self.is_gm:
            raise Refusal(f"In a fight only the GM ({self.fight.gm_name}) may {doing}.")

    def controls(self, combatant: Combatant) -> bool:
        return combatant.owner == self.speaker.id or self.is_gm

    def require_control(self, combatant: Combatant) -> None:
        if not self.controls(combatant):
            raise Refusal(f"{combatant.name} is not yours to play.")

    def hidden(self, id: int | None) -> bool:
        """Whether players may not see this combatant's numbers."""
        combatant = self.encounter.find(id) or self.before.find(id)
        return bool(self.fight and self.fight.hidden and combatant and not combatant.owner)

    def saved(self, name: str) -> Saved | None:
        return self.store.bestiary.find(self.server, name, self.speaker.id, self.trusted)

    def saved_names(self) -> dict[str, str]:
        return self.store.bestiary.names(self.server, self.speaker.id, self.trusted)

    def say(self, *lines: str) -> None:
        for line in lines:
            self.scene.note(line)
