"""What the table answers: plain data, which Discord and the terminal only draw.

Text is plain. Its only markup is `code` and fenced blocks, and users' text never holds a backtick.
"""

from fractions import Fraction
from typing import Literal, Self

from msgspec import Struct

from bot.messages.board import Board

Tone = Literal["plain", "success", "failure", "refusal"]
# The key of the button that opens the form of `/new`. It is no row of the log, so it never goes stale.
NEW_CHARACTER = "new-character"
# Begins the line that holds the speaker's own words for a roll, as it does when they are typed.
COMMENT_SIGN = "# "


class Marked(str):
    """Plain text in the log and the terminal. Discord shows it under a heading, or with parts in bold."""

    __slots__ = ("section", "sign", "small", "strong")

    # The heading that it stands under. A line that only repeats its heading is left out there.
    section: str
    strong: tuple[str, ...]
    # Emoji that go before it, such as a health bar.
    sign: str
    # From this phrase on it is small print, on a line of its own.
    small: str

    def __new__(
        cls, text: str, section: str = "", strong: tuple[str, ...] = (), sign: str = "", small: str = ""
    ) -> Self:
        line = str.__new__(cls, text)
        line.section, line.strong, line.sign, line.small = section, strong, sign, small
        return line

    def reworded(self, text: str) -> "Marked":
        return Marked(text, self.section, self.strong, self.sign, self.small)


class Button(Struct, frozen=True):
    """A button or, with `menu`, one choice of a select menu."""

    label: str
    # Comes back as the text of a "button" Request. The table checks who pressed it, and when.
    key: str
    primary: bool = False
    # The menu's prompt. Choices with the same prompt are one menu.
    menu: str = ""
    description: str = ""
    # It may be picked together with others of its menu. Their keys come back with spaces between.
    several: bool = False
    # It is of no use once the turn is over.
    fleeting: bool = False
    # It gives way to the buttons of a reply that `continues` its own.
    renewed: bool = False
    # It shows private text. Such keys may come back together, with spaces between.
    reveals: bool = False
    # It is a choice that is better drawn as a button.
    tap: bool = False


class File(Struct, frozen=True):
    name: str
    data: bytes
    # For a picture: what it shows, in words.
    alt: str = ""


class Chart(Struct, frozen=True):
    title: str
    # The chance of each total, lowest total first.
    chances: tuple[tuple[int, float], ...]


class Private(Struct, frozen=True):
    """Text for these readers alone. The reply also carries a button that shows it to them."""

    text: str
    readers: tuple[str, ...]
    file: File | None = None
    board: Board | None = None


class Tracker(Struct, frozen=True):
    """The fight as its one pinned message should now show it."""

    title: str
    text: str
    marks: tuple[Marked, ...] = ()
    footer: str = ""
    book: str = ""
    board: Board | None = None
    buttons: tuple[Button, ...] = ()
    # The fight has just begun.
    new: bool = False
    # The fight has ended: show this, unpin it and forget the message.
    over: bool = False


class Judged(Struct, frozen=True):
    """One d20 as the operator sees it."""

    total: int
    against: int | None
    success: bool | None
    amount: int | None


class Reply(Struct, frozen=True):
    title: str = ""
    # Usually one. With more, Discord shows `page`, and `buttons` already holds those that turn it.
    pages: tuple[str, ...] = ("",)
    page: int = 0
    tone: Tone = "plain"
    # Those of the pages' lines that have a layout, and small print for the foot of the reply.
    marks: tuple[Marked, ...] = ()
    footer: str = ""
    # Where the text names this book, after ` · ` or on a line alone, Discord moves that to the foot.
    book: str = ""

    file: File | None = None
    chart: Chart | None = None
    board: Board | None = None
    portrait: File | None = None

    buttons: tuple[Button, ...] = ()
    # `buttons` holds every choice. Discord shows this page of them: see `bot.messages.menus`.
    menu_page: int = 0
    # The keys, on the message whose button was pressed, that can no longer be used.
    spent: tuple[str, ...] = ()
    # Takes the place of the message whose button was pressed.
    replaces: bool = False
    # It answers a tap of the fight under way, and may be added to the channel's last message.
    continues: bool = False
    # If the button that was pressed is on a private message, that message is spent.
    closes_menu: bool = False

    # Only the speaker sees any of it. Set only for slash commands and buttons.
    ephemeral: bool = False
    # The command was under a spoiler, and so is its answer.
    spoiler: bool = False
    # Anyone can read the options of a slash command whose response is public, and these are not for them.
    # So the reply goes through the channel, or where that is closed, by this button in a private response.
    discreet: Button | None = None
    private: Private | None = None
    # The only users that the reply may ping.
    pings: tuple[str, ...] = ()

    tracker: Tracker | None = None
    # The command ended a turn, or began the first.
    new_turn: bool = False

    total: int | None = None
    checks: tuple[Judged, ...] = ()
    chance: Fraction | None = None

    @property
    def ok(self) -> bool:
        return self.tone != "refusal"
