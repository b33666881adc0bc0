"""What the log keeps of one command."""

from typing import Literal, NamedTuple

from bot.store.changes import ServerChange
from rules.state.base import State
from rules.state.play import Play
from rules.state.record import Record

# A change can be undone. A roll is listed by `!log`. The rest are kept for their buttons.
RowKind = Literal["change", "roll", "other"]


class StoredButton(State, frozen=True):
    """What a button does, and who may press it when."""

    label: str
    line: str = ""
    does: Literal["command", "reveal", "share", "form"] = "command"
    # The play that the command in `line` is to make.
    play: Play | None = None

    # Only whoever plays this combatant; only this user.
    by: int | None = None
    user: str = ""
    lasts: Literal["always", "fight", "turn", "next", "waiting"] = "always"
    presses: Literal["once", "once each", "any"] = "once"
    group: str = ""

    primary: bool = False
    # It sits on the tracker and not on the reply.
    tracker: bool = False
    # With a prompt here, it is a choice in the select menu of that prompt.
    menu: str = ""
    description: str = ""
    # It may be picked with others of its menu. Its play then takes their targets, or its line their words.
    several: bool = False
    # Where there is room, this choice of a menu is a button, which takes one tap and not two.
    tap: bool = False
    # It belongs to the turn as it now stands, so the next reply of the turn has its own in place of it.
    renewed: bool = False


class PlainRoll(State, frozen=True):
    # As it was typed after `!r`.
    text: str
    dice: tuple[tuple[int, int], ...] = ()
    added: int = 0


class NameInLog(State, frozen=True):
    """A name in an entry's text, and the user whom it stands for, or whose character."""

    name: str
    # Empty for a phrase that only happens to contain a user's name, as "Will save" contains Will.
    user: str = ""


class StoredMark(State, frozen=True, array_like=True):
    """A `Marked` line, whose layout is drawn again for Details, Share and a turned page."""

    text: str
    section: str
    strong: tuple[str, ...]
    sign: str
    small: str


class LogEntry(State, frozen=True):
    name: str
    title: str = ""
    pages: tuple[str, ...] = ()
    marks: tuple[StoredMark, ...] = ()
    named: tuple[NameInLog, ...] = ()
    news: bool = True
    # It came in an export, and was not rolled here.
    imported: bool = False

    # The pages were for the speaker alone.
    ephemeral: bool = False
    private: str = ""
    readers: tuple[str, ...] = ()
    secret: bool = False
    # Its GM is not known, so anyone who counts as one may read it, but for whoever rolled.
    any_gm: bool = False
    # Monsters' numbers were being left out when it was written.
    hiding: bool = False

    # Each die as sides and face, and whether some of them would give away a hidden number.
    dice: tuple[tuple[int, int], ...] = ()
    veiled: bool = False
    records: tuple[Record, ...] = ()
    plain: PlainRoll | None = None

    # The fight's number, its round and whose turn it was, afterwards.
    fight: int = 0
    round: int = 0
    acting: tuple[int, ...] = ()
    # The combatants whose turn it ended.
    ended: tuple[int, ...] = ()

    replaces_table: bool = False
    changes: tuple[ServerChange, ...] = ()
    # It made those changes and none to the table, so another user's undo may pass over it.
    beside_table: bool = False

    actions: tuple[StoredButton, ...] = ()


class Row(NamedTuple):
    id: int
    channel: str
    user: str
    kind: RowKind
    undone: bool
    pressed: list[str]
    entry: LogEntry

    @property
    def stands(self) -> bool:
        """Whether it is a change that can still be undone."""
        return self.kind == "change" and not self.undone
