"""What a ruleset's TOML may say about a spell. Its stat line is written as printed, and is played."""

import re
from functools import cache
from typing import Literal

from msgspec.structs import replace

from rules.book.schema.abilities import Power
from rules.book.schema.actions import Outcome
from rules.book.schema.conversion import convert
from rules.names import with_numerals
from rules.values.amounts import ROUNDS, Amount, Duration, Unit
from rules.values.records import NO_NAMES, Names, Schema
from rules.values.sums import Sum

_SAVE = re.compile(r"(fort|ref|will)[a-z]* ?([a-z]*)")
_LENGTH = re.compile(
    r"(\d+d\d+|\d+)(?: ?\+ ?(\d+))? (?:full )?(round|min|hour|day|week)[a-z.]*( ?/ ?(\d+|two|three)? ?level)?"
)
_UNITS: dict[str, Unit] = {"round": "round", "min": "minute", "hour": "hour", "day": "day", "week": "day"}
_RANGES = {"close": (25, 5, 2), "medium": (100, 10, 1), "long": (400, 40, 1)}
_MANY = re.compile(
    r"/ ?(\w+ )?level|up to|one or more|\b(creatures|allies|enemies|animals|humanoids|undead)\b"
)


class SummonList(Schema, frozen=True):
    """The bestiary's creatures that a spell can bring, of which the caster chooses one kind."""

    creatures: Names = NO_NAMES
    # These come celestial or fiendish, by the caster's alignment.
    planar: Names = NO_NAMES
    # The rest have the caster's alignment too.
    aligned: bool = False
    count: Amount = Amount("1")
    # The spell whose list is the next one down.
    lower: str = ""


class Spell(Schema, frozen=True):
    """A spell's stat line, and what casting it does."""

    name: str
    text: str
    # Its level for each class that has it.
    levels: dict[str, int]
    aliases: Names = NO_NAMES
    school: str = ""
    subschool: str = ""
    descriptors: Names = NO_NAMES
    components: str = "V, S"
    time: str = "1 standard action"
    range: str = ""
    target: str = ""
    area: str = ""
    effect: str = ""
    duration: str = "instantaneous"
    save: str = "none"
    sr: str = "no"
    # Where the stat line would mislead: whom it is cast on, and whether it needs no gates.
    targets: Literal["", "self", "one", "several", "allies", "foes", "everyone"] = ""
    harmless: bool | None = None
    # The words that pick among its forms, and the one that is assumed.
    choices: Names = NO_NAMES
    usual: str = ""
    # Its `choices` follow one another, a round each.
    by_round: bool = False
    # The thirds of a turn that it takes to direct it anew, and how often that can be done.
    again: int | None = None
    uses: Amount | None = None
    does: Power | None = None
    # What the bot does not play of a spell that `does` something.
    left: str = ""
    ruling: str = ""
    # What it does for one of its `choices`, in place of `does`.
    forms: dict[str, Power] = {}
    # Dispelling does not end it, though it lasts.
    firm: bool = False
    # Its victims set it off, which is no attack by its caster.
    trap: bool = False
    # Spells and conditions that it cancels out with: on a target that has one, it ends that and does no more.
    counters: Names = NO_NAMES
    # What its `summon` step can bring.
    summons: SummonList | None = None

    @property
    def in_a_sentence(self) -> str:
        """Its name in lower case, but for a numeral, as in `summon monster III`."""
        return with_numerals(self.name.lower())

    @property
    def lasts(self) -> Duration | None:
        """Its duration, or None for one that has no set end."""
        if not (found := _LENGTH.search(self.duration.lower())):
            return None
        amount, plus, word, by_level, every = found.groups("")
        every = {"two": "2", "three": "3"}.get(every, every or "1")
        weeks, unit = 7 if word == "week" else 1, _UNITS[word]
        if "d" in amount:
            return Duration(amount, Sum(f"cl/{every}" if by_level else ""), plus=Sum(plus), unit=unit)
        return Duration(str(int(amount) * weeks), Sum(f"cl/{every}" if by_level else ""), unit=unit)

    @property
    def casting_rounds(self) -> int:
        """The rounds that it takes to cast, or 0 for a spell that takes an action."""
        found = _LENGTH.search(self.time.lower())
        if not found or not found[1].isdecimal() or "action" in self.time:
            return 0
        return int(found[1]) * ROUNDS[_UNITS[found[3]]]

    @property
    def has_a_charge(self) -> bool:
        """Whether it is spent by touching a creature, so that a touch which misses leaves it in hand."""
        by_touch = self.range == "touch" and self.does is not None and self.does.attack == "touch"
        return by_touch and (self.again is None or "touched" in self.target)

    @property
    def spread(self) -> int | None:
        """The feet that any two of its targets may be apart or, with "of it", any from the first."""
        found = re.search(r"within (\d+) ft\. of (each other|it)\b", f"{self.target} {self.effect}")
        return int(found[1]) if found else None

    @property
    def instant(self) -> bool:
        """Whether it is over at once."""
        return self.duration.lower().startswith("inst") and self.lasts is None

    @property
    def lingers(self) -> bool:
        """Whether it is played, and leaves an effect on its target."""
        return bool(self.does and (self.does.has("lingers") or any(zone.rules for zone in self.does.zones)))

    @property
    def sustained(self) -> bool:
        """Whether it lasts while its caster concentrates."""
        return self.duration.lower().startswith("concentration")

    @property
    def outlives_concentration(self) -> bool:
        """Whether its duration only starts when its caster stops concentrating."""
        return self.sustained and "+" in self.duration and self.again is None

    def feet(self, cl: int) -> int | None:
        """Returns its range at this caster level, or None where that is no distance."""
        if found := _RANGES.get(self.range):
            return found[0] + found[1] * (cl // found[2])
        written = re.fullmatch(r"(\d+) ft\.?(/level)?", self.range)
        return int(written[1]) * (cl if written[2] else 1) if written else None


@cache
def _only_marks() -> tuple[Outcome, ...]:
    return (convert({"steps": {"give": {"marks": True}}}, Outcome, ""),)


def power_of(spell: Spell, choice: str = "") -> Power:
    """Returns what the spell does, with the gates of its stat line. With no `does` it only marks."""
    does = spell.forms.get(choice) or spell.does or Power()
    does = does if does.outcomes or does.once or spell.instant else replace(does, outcomes=_only_marks())
    clauses = re.split(r" or | and ", spell.save.lower())
    hostile = [clause for clause in clauses if does.cures or "harmless" not in clause]
    found = next(filter(None, map(_SAVE.search, hostile)), None)
    save, kind = found.groups() if found else ("", "")
    gentle = spell.range == "personal" or "harmless" in clauses[0] or (not save and "harmless" in spell.sr)
    return replace(
        does,
        targets=spell.targets or _targets(spell),
        save=does.save or save,
        on_a_save="half" if kind == "half" else does.on_a_save,
        harmless=does.harmless or (gentle and not does.cures if spell.harmless is None else spell.harmless),
        resisted=does.resisted or spell.sr.lower().startswith("yes"),
    )


def _targets(spell: Spell) -> Literal["self", "one", "several"]:
    if spell.range == "personal":
        return "self"
    one = spell.target and not _MANY.search(spell.target.lower())
    ray = not spell.target and spell.does and spell.does.attack and not spell.does.shots and not spell.area
    return "one" if one or ray else "several"
