"""A command's name, aliases, help, permission and slash form, declared once."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from bot.context import Context

Handler = Callable[["Context"], None]
Choices = Literal[
    "check",
    "command",
    "condition",
    "entry",
    "monster",
    "move",
    "option",
    "ruleset",
    "save",
    "skill",
    "target",
]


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
    # It means something only with the reply that offered it, so it cannot be typed.
    button_only: bool = False

    def line(self, values: Mapping[str, str | int]) -> str:
        """The slash form as it would be typed, so that both take the same path."""
        parts = [self.name]
        for slot in self.slots:
            if (value := values.get(slot.name)) is not None and slot.kind != "file":
                parts.append(slot.written.format(f"{value:+}" if slot.kind == "bonus" else value))
        return " ".join(parts)


def command(
    name: str, family: str, usage: str, examples: tuple[str, ...], **more: Any
) -> Callable[[Handler], Command]:
    """Declares a handler as a command. Its docstring is the help: a summary, then any detail."""

    def declared(run: Handler) -> Command:
        summary, _, detail = inspect.cleandoc(run.__doc__ or "").partition("\n\n")
        return Command(name, run, summary, usage, examples, family, detail=" ".join(detail.split()), **more)

    return declared


TARGET = Slot("target", "A combatant, or a creature from the bestiary", choices="target")
TARGETS = Slot("target", "One or more combatants, or party", True, "target")
BONUS = Slot("bonus", "Added to the sheet's bonus", kind="bonus")
VERSUS = Slot("vs", "The number to beat", written="vs {}")
ACTOR = Slot("actor", "Who does it, if not your character", choices="target", written="as {}")
