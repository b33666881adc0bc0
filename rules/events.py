"""What the rules report. Each event says whose numbers it holds, so that a reply can hide them."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.check import Check, Verdict
from rules.creature import Creature


@dataclass(frozen=True)
class Checked:
    check: Check
    verdict: Verdict
    # A second roll for the same strike, such as "Confirm".
    caption: str = ""


@dataclass(frozen=True)
class Hurt:
    creature: Creature
    dealt: int
    taken: int
    kind: str
    # What DR, resistance and temporary points did.
    reductions: tuple[str, ...]
    # The conditions that it brought on.
    fell: tuple[str, ...]
    arithmetic: str = ""
    dealer: int | None = None


@dataclass(frozen=True)
class Note:
    text: str
    # The combatant whose numbers the text gives away, and what is said instead while they are hidden.
    about: int | None = None
    veiled: str = ""


@dataclass(frozen=True)
class Offered:
    """A command that may follow, as a button for whoever plays that combatant."""

    label: str
    line: str
    by: int | None
    # turn: it lapses when the turn passes. next: when anything else happens.
    lasts: Literal["always", "turn", "next"] = "turn"
    # Of the buttons that share a group, only one can be pressed.
    group: str = ""


Event = Checked | Hurt | Note | Offered


def filled(
    text: str, actor: Creature, target: Creature | None, amount: int | None = None, condition: str = ""
) -> str:
    values = {
        "actor": actor.name,
        "target": target.name if target else "the target",
        "amount": str(amount),
        "condition": condition,
    }
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), text)


def quoted(name: str) -> str:
    """A name as a command takes it."""
    return f'"{name}"' if not name.isalpha() else name
