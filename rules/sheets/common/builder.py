"""A sheet while it is being read, and what every reader makes of it."""

from collections.abc import Iterable
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from grammar.errors import Refusal
from grammar.spell_list import SpellList, written_spells
from rules.hints import Hint, hinted
from rules.names import slug
from rules.sheets.common.sums import read_total
from rules.sheets.limits import ABILITIES_LISTED, FIELD_CHARACTERS, NAME_CHARACTERS
from rules.sheets.text import cited, is_dash, leading_number, tidy
from rules.state.belongings import MOST_ITEMS
from rules.state.sheet import ABILITIES, Sheet, Stats

USUAL = (
    *("cr", "size", "init", "ac", "touch", "ff", "hp", "fort", "ref", "will", "speed", "attack"),
    *(*ABILITIES, "bab", "cmb", "cmd"),
)
UNNAMED_SHEET, NO_NAME = "Unnamed", "No name was found."
_ODD_NAME = "does not look like a name."
RUN_ON = "The name ran into the text before it"
# A character has a level and no CR, a fish no land speed, an archer no melee line.
_STAND_INS = {"cr": ("level",), "speed": ("fly-speed", "swim-speed"), "attack": ("ranged", "weapon")}


class SheetReading(Struct, frozen=True):
    sheet: Sheet
    # The usual stats that were not found.
    missing: tuple[str, ...]
    # Sentences on what was seen and not understood.
    notes: tuple[str, ...]
    # Its line, in a spreadsheet.
    line: int = 0
    # Its items and coins, which only a book can tell the slots of.
    gear: tuple[str, ...] = ()


class SheetBuilder:
    def __init__(self, name: str) -> None:
        self.name = tidy(name)
        self.stats: Stats = {}
        self.notes: list[str] = []
        self.abilities: list[str] = []
        # What the bot cannot play, by name. It is listed last, so that it crowds out nothing else.
        self.for_the_gm: dict[str, str] = {}
        self.gear: list[str] = []
        self.weaknesses: set[str] = set()
        self.spells: list[SpellList] = []
        # Spells a day by level, where a list of prepared spells gives them.
        self.slots: dict[int, int] = {}
        # Its text names a domain or a specialist's opposed schools, which bring one more slot at each level.
        self.extra_slot = False
        if not self.name:
            self.name = UNNAMED_SHEET
            self.notes.append(NO_NAME)
        if len(self.name) > NAME_CHARACTERS:
            raise Refusal(f"A name holds at most {NAME_CHARACTERS} characters: {cited(self.name)}.")

    def number(self, stat: str, text: str) -> None:
        """Takes the total that the text starts with. A blank or a dash leaves the stat unknown."""
        value, doubtful = read_total(stat, text)
        if value is not None:
            self.stats[stat] = value
            if doubtful:
                self.notes.append(f"Its {stat} is written {cited(text)}, and was taken to be {value}.")
        elif text.strip() and not is_dash(text):
            self.unread(stat, text)

    def nonzero(self, stat: str, text: str) -> None:
        """Takes a number unless it is 0, which is how a form leaves a part of AC or the like blank."""
        if leading_number(text) != 0:
            self.number(stat, text)

    def extend(self, stat: str, items: Iterable[str]) -> None:
        known = str(self.stats.get(stat, "")).split(", ")
        if joined := ", ".join(dict.fromkeys(item.lower() for item in (*known, *items) if item)):
            self.stats[stat] = joined

    def unread(self, what: str, text: str) -> None:
        self.notes.append(f"Left out of {what}: {cited(text)}.")

    def doubt_name(self, name: str) -> None:
        self.notes.append(hinted(f"{cited(name)} {_ODD_NAME}", Hint.RENAME_IT))

    def _keep_abilities(self) -> None:
        # A constant spell is among the senses too, and a weakness or an immunity may have a paragraph.
        spells = (spell.name for each in self.spells for spell in each.spells)
        defenses = (f"{key} to {self.stats[key]}" for key in ("immune", "vulnerable") if key in self.stats)
        said = " ".join(f"-{slug(text)}-" for text in (*self.abilities, *spells, *defenses))
        more = (text for name, text in self.for_the_gm.items() if f"-{slug(name)}-" not in said)
        abilities = [*self.abilities, *more]
        lengths = accumulate(len(text) + len(", ") for text in abilities)
        kept = abilities[: min(ABILITIES_LISTED, sum(length <= FIELD_CHARACTERS for length in lengths))]
        if kept:
            self.stats["special"] = ", ".join(kept)
        if left_out := abilities[len(kept) :]:
            self.unread("special", ", ".join(left_out))

    def _keep_spells(self) -> None:
        """Keeps the lists, less as many of their lowest levels as it takes to fit the stat."""
        for floor in range(11):
            lists = (
                replace(each, spells=tuple(s for s in each.spells if (s.level or 0) >= floor))
                if each.kind != "spell-like" or floor == 10
                else each
                for each in self.spells
            )
            if len(text := written_spells(each for each in lists if each.spells)) <= FIELD_CHARACTERS:
                break
        if text:
            self.stats["spells"] = text
        if floor:
            what = f"those below level {floor} were" if text else "all were"
            self.notes.append(f"The spells are past {FIELD_CHARACTERS:,} characters, so {what} left out.")

    def reading(self) -> SheetReading:
        self._keep_abilities()
        self._keep_spells()
        sheet, notes = Sheet(self.name, self.stats), tuple(dict.fromkeys(self.notes))
        return SheetReading(sheet, missing_from(self.stats), notes, gear=tuple(self.gear[:MOST_ITEMS]))


def renamed(reading: SheetReading, name: str) -> SheetReading:
    """Returns the reading under another name, without its notes on the old one."""
    notes = tuple(
        note for note in reading.notes if not note.endswith((NO_NAME, _ODD_NAME)) and RUN_ON not in note
    )
    return replace(reading, sheet=Sheet(name, reading.sheet.stats), notes=notes)


def missing_from(stats: Stats) -> tuple[str, ...]:
    """Returns the usual stats that a sheet lacks."""
    return tuple(stat for stat in USUAL if stats.keys().isdisjoint((stat, *_STAND_INS.get(stat, ()))))
