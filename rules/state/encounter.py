"""A channel's encounter: one immutable document, stored whole. A new field needs a default."""

from typing import Literal

from rules.rule_kinds import AnyRule
from rules.state.base import State
from rules.state.grid import Grid, Patch, Square
from rules.state.memory import Memory
from rules.state.play import Play
from rules.state.power import Course, Invoked
from rules.state.sheet import Stats

COMBATANTS = 100
EFFECTS = 40
PARTY, MONSTERS = "party", "monsters"


class Expiry(State, frozen=True):
    round: int
    # Whose turn; None for the top of the round.
    turn: int | None = None
    edge: Literal["start", "end"] = "start"


class Effect(State, frozen=True):
    """A condition of the ruleset, by its key, or a buff of any other name."""

    name: str
    source: int | None = None
    expiry: Expiry | None = None
    # On an open table nothing counts rounds down, so this is only shown.
    rounds: int = 0
    changes: dict[str, int] = {}
    type: str = "untyped"
    stage: int = 1
    # It counts only against this combatant, or only for one roll.
    foe: int | None = None
    once: bool = False
    # It has no effect while its bearer has the effect of this name.
    waits_for: str = ""
    # The check that gave it, which damage calls for again.
    recheck: Play | None = None
    # The weapon that its bearer has dropped.
    weapon: str | None = None
    # The ability or spell that gave it.
    power: Invoked | None = None
    # What it does besides its plain changes. They are copies, so a change of book leaves them whole.
    rules: tuple[AnyRule, ...] = ()
    course: Course | None = None
    # It comes from its bearer's sheet, and is never stored. One that is stored suppresses such an effect.
    innate: bool = False
    # It means nothing at another table, so it does not travel with a character.
    table_only: bool = False
    # It is a zone that its bearer keeps up, or it is had only within the zone of its `power`.
    zone: Patch | None = None
    within: bool = False
    # Mechanisms' own state.
    memory: Memory = {}

    @property
    def names_its_source(self) -> bool:
        """Whether it has a name such as `Aid from Mira`."""
        return self.table_only and self.source is not None and " from " in self.name

    @property
    def is_a_secret_zone(self) -> bool:
        """Whether it is a zone whose place is kept from the players."""
        return bool(self.zone and self.zone.known_to not in ("", PARTY))


class Combatant(State, frozen=True):
    id: int
    name: str
    stats: Stats = {}
    # The player's id. Monsters and objects have none.
    owner: str = ""
    # The id of the server's character whose seat this is. Without one it is a copy, or a stand-in.
    character: int = 0
    # It is a copy on purpose, which `!char` leaves one.
    apart: bool = False
    # Stats that are changed at this table alone, each with the value on the character's sheet.
    local: dict[str, int | str | None] = {}
    # The bestiary entry that it came from.
    kind: str = ""
    # The key of a picture that the host keeps.
    portrait: str = ""
    # Whom it follows. It has that one's player, and acts in that one's turn.
    master: int | None = None
    # The stored ids of its character's followers that were taken off this table.
    left_behind: tuple[int, ...] = ()

    wounds: int = 0
    nonlethal: int = 0
    temp: int = 0
    # Ability damage, which rest mends, and drain, which it does not.
    damaged: dict[str, int] = {}
    drained: dict[str, int] = {}
    effects: tuple[Effect, ...] = ()
    # Options that are on for every attack.
    stances: tuple[str, ...] = ()

    # What it has spent of each counter. One with no maximum holds its worth as a negative.
    used: dict[str, int] = {}
    # Counts that start afresh with each of its turns, and with each encounter.
    spent: dict[str, int] = {}
    tally: dict[str, int] = {}
    # Siege damage taken, by item.
    sundered: dict[str, int] = {}

    # None until it has a place in the order.
    initiative: int | None = None
    tie_break: tuple[int, ...] = ()
    group: str = ""
    # The rounds in which its turn last began and ended.
    began: int = 0
    ended: int = 0
    waiting: Literal["", "delaying", "ready"] = ""

    # The top-left square of its place on the map, and whether the GM keeps it off the players' map.
    square: Square | None = None
    unrevealed: bool = False
    # The user who may see it while it is unrevealed. Empty leaves that to the fight's GM.
    hidden_by: str = ""

    @property
    def is_a_character(self) -> bool:
        """Whether it is a player's own character, and no follower of one."""
        return bool(self.owner) and self.master is None

    @property
    def team(self) -> str:
        """The sheet's `team`, or else the party for a character and the monsters for the rest."""
        return str(self.stats.get("team") or (PARTY if self.owner else MONSTERS))


class Fight(State, frozen=True):
    gm: str
    gm_name: str
    # Tells this fight's buttons from those of the channel's earlier ones.
    number: int
    hidden: bool = True
    blocks: bool = False
    round: int = 0
    turn: int | None = None
    # The channel has no rules of its own, and holds those that it followed until the fight ends.
    inherited_rules: bool = False
    # The CR of each foe that was down when it was removed.
    defeated: tuple[int | str, ...] = ()


class Rules(State, frozen=True):
    name: str
    add_ons: tuple[str, ...] = ()
    settings: tuple[tuple[str, bool], ...] = ()
    # The id of the server's house file that extends `name`.
    house: int = 0


class Healing(State, frozen=True, array_like=True):
    """Healing as it was given. What went past the maximum counts if an earlier play is judged again."""

    serial: int
    id: int
    amount: int
    # Those that it found.
    wounds: int
    nonlethal: int


class Encounter(State, frozen=True):
    version: int
    # None follows the parent channel, and then the server.
    rules: Rules | None = None
    # In turn order.
    combatants: tuple[Combatant, ...] = ()
    next_id: int = 1
    fight: Fight | None = None
    # Each player's active character.
    active: dict[str, int] = {}
    # Mechanisms' own state that belongs to no one combatant. Each value is flat, so its ids can be found.
    memory: dict[str, dict[str, int | str]] = {}
    grid: Grid | None = None
    # The latest, oldest first.
    healings: tuple[Healing, ...] = ()

    @property
    def last_healing(self) -> int:
        return self.healings[-1].serial if self.healings else 0

    def find(self, id: int | None) -> Combatant | None:
        if id is None:
            return None
        for combatant in self.combatants:
            if combatant.id == id:
                return combatant
        return None

    @property
    def picture_keys(self) -> set[str]:
        return {self.grid.background if self.grid else "", *(c.portrait for c in self.combatants)} - {""}


VERSION = 1
EMPTY = Encounter(VERSION)
