"""What a command says besides its events, and to whom."""

from dataclasses import dataclass, field
from fractions import Fraction

from bot.messages.board import Board
from bot.messages.reply import Chart, File
from bot.store.entries import StoredButton

FIXED = "Fixed: "


@dataclass
class ReplyDraft:
    """The parts of a reply that a handler sets. Its lines are the scene's events."""

    title: str = ""
    # Goes before the title, as `FIXED` does.
    mark: str = ""
    comment: str = ""

    file: File | None = None
    chart: Chart | None = None
    board: Board | None = None
    # The combatant whose portrait it shows, if not whoever acted.
    subject: int = 0
    buttons: list[StoredButton] = field(default_factory=list)
    pings: list[str] = field(default_factory=list)

    # A slash command or a button answers the speaker alone.
    ephemeral: bool = False
    # It is one step of a private menu: it takes the place of the step before, and cannot be shared.
    step: bool = False
    # Only the roller and the GM see any of it.
    secret: bool = False
    # Only these users see it, and not the roller. With none, whoever counts as the GM may ask to.
    gm_alone: tuple[str, ...] | None = None
    # The GM is sent what players may not see, without having to ask for it.
    confide: bool = False
    private_file: File | None = None

    total: int | None = None
    chance: Fraction | None = None
