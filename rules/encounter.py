"""A channel's encounter: one immutable document, stored whole. A new field needs a default."""

from typing import Literal

from msgspec import Struct

from rules.sheet import Stats

COMBATANTS = 100
EFFECTS = 40


class State(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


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
    # The move and options that gave it, for a check that must be made again.
    line: str = ""


class Combatant(State, frozen=True):
    id: int
    name: str
    stats: Stats = {}
    # The player's id. Monsters and objects have none.
    owner: str = ""
    # It came in an export, and its owner has not taken it up here.
    borrowed: bool = False
    # The bestiary entry that it came from.
    kind: str = ""
    wounds: int = 0
    nonlethal: int = 0
    temp: int = 0
    effects: tuple[Effect, ...] = ()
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


class Fight(State, frozen=True):
    gm: str
    gm_name: str
    # Tells this fight's buttons from those of the channel's earlier ones.
    number: int
    hidden: bool = True
    blocks: bool = False
    round: int = 0
    turn: int | None = None


class Rules(State, frozen=True):
    name: str
    add_ons: tuple[str, ...] = ()
    settings: tuple[tuple[str, bool], ...] = ()
    # The id of the server's house file that extends `name`.
    house: int = 0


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
    # What a mechanism must remember that belongs to no one combatant, by its own key.
    memory: dict[str, dict[str, int | str]] = {}

    def find(self, id: int | None) -> Combatant | None:
        for combatant in self.combatants:
            if combatant.id == id:
                return combatant
        return None


VERSION = 1
EMPTY = Encounter(VERSION)
