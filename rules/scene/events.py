"""What the rules report. Each event says whose numbers it holds, so that a reply can hide them."""

import re
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from rules.creatures.creature import Creature
from rules.scene.check import Check, Verdict
from rules.state.encounter import Effect
from rules.state.play import Play


class Checked(Struct, frozen=True):
    check: Check
    verdict: Verdict
    # A second roll for the same strike, such as "Confirm".
    caption: str = ""


class Hurt(Struct, frozen=True):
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
    # The ability that dealt it, where no headline names that.
    cause: str = ""
    # The amount adds a stat of its victim's own, which it would give away.
    telling: bool = False


class Evaded(Struct, frozen=True):
    """An ability such as evasion has bettered a save against damage."""

    creature: Creature
    ability: str
    # It takes none, and not half.
    wholly: bool


class Note(Struct, frozen=True):
    text: str
    # The combatant whose numbers the text gives away, and what is said instead while they are hidden.
    about: int | None = None
    veiled: str = ""
    # It only keeps count, as of the uses that are left.
    minor: bool = False


class Gained(Struct, frozen=True):
    """A creature gained a condition or a buff."""

    creature: Creature
    effect: Effect
    # The weaker condition that was given, where it escalated to this one.
    escalated_from: str = ""


class Affected(Struct, frozen=True):
    """A power put an effect on a creature. Unlike a move's outcome, no headline says so."""

    creature: Creature
    effect: Effect
    rounds: int = 0


class Healed(Struct, frozen=True):
    """A power healed a creature."""

    before: Creature
    creature: Creature
    amount: int
    cause: str
    arithmetic: str = ""
    healer: int | None = None


class Resisted(Struct, frozen=True):
    """A creature did not gain a condition, as it is immune or has a stronger one."""

    creature: Creature
    effect: Effect
    stronger: Effect | None = None


class Lost(Struct, frozen=True):
    """A creature lost a condition or a buff."""

    creature: Creature
    effect: Effect
    # Its duration ran out.
    expired: bool = False


class Warned(Struct, frozen=True):
    """A play went ahead against a rule that the table may choose to overlook."""

    text: str


class Decision:
    """Something other than a play that can be offered. A mechanism may add a kind of its own."""


@dataclass(frozen=True)
class Clear(Decision):
    """The choice to end this effect."""

    effect: str


@dataclass(frozen=True)
class Amend(Decision):
    """The choice to judge the last play again with this option."""

    option: str


@dataclass(frozen=True)
class Decline(Decision):
    """The choice to let an attack of opportunity pass."""


# turn: it lapses when the turn passes. next: when anything else happens.
Lapse = Literal["always", "turn", "next"]


class Offered(Struct, frozen=True):
    """A play or another choice that may follow, for whoever controls the combatant `by`."""

    label: str
    by: int | None
    lasts: Lapse = "turn"
    # Of the offers that share a group, only one can be taken.
    group: str = ""
    play: Play | None = None
    choice: Decision | None = None
    # The play takes the place of the last attack's damage, or answers its miss.
    instead: bool = False


Event = Checked | Hurt | Evaded | Gained | Affected | Healed | Resisted | Lost | Warned | Note | Offered


def filled(
    text: str, actor: Creature, target: Creature | None, amount: int | None = None, condition: str = ""
) -> str:
    values = {
        "actor": actor.name,
        "target": target.name if target else "the target",
        "amount": "?" if amount is None else str(amount),
        "condition": condition,
    }
    if amount == 1:
        text = text.replace("{amount} feet", "1 foot")
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), text)
