"""Refusals that come with buttons."""

from bot.replies.buttons import make_a_character_button
from bot.store.entries import StoredButton
from grammar.errors import Refusal


class Ambiguous(Refusal):
    """A line that may mean several things, with a button for each."""

    def __init__(self, why: str, buttons: tuple[StoredButton, ...]) -> None:
        super().__init__(why)
        self.buttons = buttons


class Stranger(Ambiguous):
    """A target that nobody has heard of. The sentence may mean something else, so it is read again."""


def no_character(why: str) -> Ambiguous:
    """Returns the refusal for want of a character, which offers to make one."""
    return Ambiguous(f"{why} `!new Mira elf rogue 3` makes one.", (make_a_character_button(),))
