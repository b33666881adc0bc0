"""A command's name, aliases, help, permission and slash form, declared once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from bot.context import Context

Handler = Callable[["Context"], None]
Choices = Literal["command", "condition", "entry", "monster", "move", "option", "ruleset", "skill", "target"]


@dataclass(frozen=True)
class Slot:
    """One option of the slash form."""

    name: str
    help: str
    required: bool = False
    # What autocomplete offers.
    choices: Choices | None = None
    # A bonus is an integer that is written with its sign. A form is long text, asked for in a
    # private form when the command is given no file. A user is written as <@id>.
    kind: Literal["text", "bonus", "file", "form", "user"] = "text"
    # How the value is written in the line.
    written: str = "{}"


@dataclass(frozen=True)
class Command:
    name: str
    run: Handler
    summary: str
    usage: str
    examples: tuple[str, ...]
    family: str
    aliases: tuple[str, ...] = ()
    slots: tuple[Slot, ...] = ()
    # On an open table everyone counts as the GM.
    who: Literal["anyone", "gm", "manager"] = "anyone"
    # As a slash command it answers the speaker alone.
    private: bool = False
    # The mechanism that the channel's ruleset must have.
    mechanism: str = ""
    detail: str = ""

    def line(self, values: Mapping[str, str | int]) -> str:
        """The slash form as it would be typed, so that both take the same path."""
        parts = [self.name]
        for slot in self.slots:
            if (value := values.get(slot.name)) is not None and slot.kind != "file":
                parts.append(slot.written.format(f"{value:+}" if slot.kind == "bonus" else value))
        return " ".join(parts)
