"""A command's name, aliases, help, permission and slash form."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Choices = Literal[
    "ability",
    "check",
    "class",
    "command",
    "condition",
    "damage",
    "entry",
    "gear",
    "item",
    "monster",
    "move",
    "option",
    "race",
    "ruleset",
    "save",
    "skill",
    "spell",
    "target",
    "targets",
    "weapon",
]
# The start of a comment, with all before it.
_BEFORE_A_COMMENT = re.compile(r'(?:"[^"]*"|[^"])*?(?=\s#|\Z)')


@dataclass(frozen=True)
class Slot:
    """One option of the slash form."""

    name: str
    help: str
    required: bool = False
    # What autocomplete offers.
    choices: Choices | None = None
    # A bonus is an integer that is written with its sign. A form is long text, asked for in a
    # private form when the command is given no file; the text options beside it take yes or no.
    # A user is written as <@id>, and a role as <@&id>. A switch is written as yes or no or, where
    # `written` has no braces, as that word when it is on.
    kind: Literal["text", "bonus", "file", "form", "user", "role", "number", "switch", "choice"] = "text"
    # What a choice takes, or what autocomplete offers for text.
    among: tuple[str, ...] = ()
    # A number's least and greatest.
    within: tuple[int, int] = (0, 999_999)
    # How the value is written in the line.
    written: str = "{}"
    # It is written before the command's name.
    leads: bool = False

    def text(self, value: str | int) -> str:
        """Returns the value as it is typed."""
        if self.kind == "switch" and "{}" not in self.written:
            return self.written if value else ""
        if self.kind == "switch":
            value = "yes" if value else "no"
        if self.written == '"{}"':
            value = str(value).replace('"', "'")
        return self.written.format(f"{value:+}" if self.kind == "bonus" else value)


@dataclass(frozen=True)
class Command:
    name: str
    # It takes the Context, which lies above this module.
    run: Callable[[Any], None]
    summary: str
    usage: str
    examples: tuple[str, ...]
    family: str
    detail: str = ""
    aliases: tuple[str, ...] = ()
    slots: tuple[Slot, ...] = ()

    # On an open table everyone counts as the GM.
    who: Literal["anyone", "gm"] = "anyone"
    # The mechanism that the channel's ruleset must have.
    mechanism: str = ""
    # As a slash command it answers the speaker alone.
    private: bool = False

    # It means something only with the reply that offered it, so it cannot be typed.
    button_only: bool = False
    # The slash command that it is a subcommand of, as Discord takes at most 100 at the top.
    group: Literal["", "character", "follower", "gear", "field", "referee"] = ""
    # No slip suggests it: its name is a common word that other bots use, or it ends or deletes something.
    unsuggested: bool = False
    # Given the Context and the text, tells whether a message that begins so is meant for this bot.
    claims: Callable[[Any, str], bool] | None = None

    @property
    def slash(self) -> str:
        return f"/{self.group} {self.name}" if self.group else f"/{self.name}"

    def line(self, values: Mapping[str, str | int]) -> str:
        """Returns the slash form as it would be typed, so that both take the same path."""
        line = self.name
        for slot in self.slots:
            if (
                (value := values.get(slot.name)) is None
                or slot.kind == "file"
                or not (text := slot.text(value))
            ):
                continue
            # A comment in one option must not swallow the next.
            plain = slot.kind == "form" or (slot.written == "{}" and slot.kind == "text")
            found = None if plain else _BEFORE_A_COMMENT.match(line)
            at = found.end() if found else len(line)
            line = f"{text} {line}" if slot.leads else f"{line[:at]} {text}{line[at:]}"
        return line


class Match(NamedTuple):
    """The command that a line names, and the text after its name."""

    command: Command
    text: str
    # The move's key, where the line began with a move's own name.
    move: str = ""
