"""What reaches the table, whether from Discord or from the terminal."""

from typing import Literal

from msgspec import Struct

from grammar.errors import Refusal

ATTACHMENT_BYTES, PICTURE_BYTES = 4 << 20, 10 << 20
_PICTURES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")


def is_picture(name: str) -> bool:
    return name.lower().endswith(_PICTURES)


def most_bytes(name: str) -> int:
    """Returns the size past which a file of this name is not read."""
    return PICTURE_BYTES if is_picture(name) else ATTACHMENT_BYTES


RequestKind = Literal["message", "mention", "slash", "button"]


class Place(Struct, frozen=True):
    server: str
    channel: str
    # A thread's or forum post's parent, whose rules it inherits.
    parent: str = ""


def direct_server(user: str) -> str:
    """Returns the id under which a user's direct messages count as a server of their own."""
    return f"dm-{user}"


class Speaker(Struct, frozen=True):
    id: str
    name: str
    manager: bool = False
    # Role names by id.
    roles: dict[str, str] = {}


class Attachment(Struct, frozen=True):
    name: str
    # None where the file is past `most_bytes` or could not be fetched.
    data: bytes | None

    def read(self, called: str) -> bytes:
        """Returns its bytes, or refuses it by the name `called` if it has none."""
        if self.data is None:
            limit = most_bytes(self.name) >> 20
            raise Refusal(f"{called} is past the limit of {limit} MiB, or could not be fetched.")
        return self.data


class Request(Struct, frozen=True):
    # The message's or interaction's id. The table answers an id once.
    id: str
    place: Place
    speaker: Speaker
    # message: all of its text, prefix included. mention: the text after "@bot".
    # slash: the line from Command.line(). button: the Button's key.
    kind: RequestKind
    text: str
    attachments: tuple[Attachment, ...] = ()
    # Display names of the users that the text mentions, by id.
    mentions: dict[str, str] = {}
    # The ways that this message mentions the bot. Each begins a command at the start of any line.
    calls: tuple[str, ...] = ()
    # Why no reply could be posted. Each command is then refused with these words, and not played.
    unanswerable: str = ""
    # Discord hides this channel's ordinary messages from the bot, so examples are given as slash commands.
    slash_only: bool = False
    # Its files came with several commands.
    shares_files: bool = False

    @property
    def is_private(self) -> bool:
        """Whether the speaker alone would read a refusal, or the answer to a question."""
        return self.kind in ("slash", "button")

    @property
    def is_direct(self) -> bool:
        return self.place.server == direct_server(self.speaker.id)
