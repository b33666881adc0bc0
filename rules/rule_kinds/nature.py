"""What a creature is: its traits, its size and its kind."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.names import listed
from rules.rule_kinds.base import Label, Rule, Words
from rules.values.amounts import RuleNumber
from rules.values.records import naming

Trait = Literal[
    "denies-action",
    "no-actions",
    "no-opportunity",
    "no-damage-dice",
    "first-hit-harder",
    "stops-at-zero",
    "soaks-healing",
    "unseen",
    "hiding",
    "daily",
    "ends-with-nonlethal",
    "keeps-nonlethal",
    "drops-weapon",
    "drops-all",
    "ends-when-attacked",
    "evasion",
    "improved-evasion",
    "keeps-dex",
    "blind-fight",
    "reacts-flat-footed",
    "pounces",
    "shields-mount",
    "rides-on",
    "rides-down",
    "unseats",
    "finds-magic-traps",
    "precision",
    "regenerates",
    "class-spells",
    "stops-regeneration",
    "ignores-dr",
    "ends-on-attack",
    "ignores-concealment",
    "sees-invisible",
    "sees-truly",
    "outlined",
    "glowing",
    "strikes-back",
    "ends-on-hit",
    "clings",
    "falls-softly",
    "encloses",
    "passes-armor",
    "shares-spells",
    "war-trained",
    "ends-with-foe",
    "saves-twice",
    "polymorphed",
    "armor-melds",
    "tireless",
    "casts-in-any-shape",
    "provokes-nothing",
    "passes-undergrowth",
    "throws-in-full",
    "rolls-with-blows",
]


class Traits(Rule, frozen=True):
    """Facts with no number, each of which the engine asks for by name."""

    main = "names"
    names: tuple[Trait, ...] = ()


class Size(Rule, frozen=True):
    """It is so many `steps` larger or, as an effect is given, `becomes` this size. Several do not add up."""

    main = "steps"
    steps: Annotated[int, Meta(gt=-10, lt=10)] = 0
    becomes: Annotated[str, naming("sizes")] = ""
    # Its reach in feet, where that is not the usual one for its new size.
    reach: Annotated[int, Meta(ge=0, le=100)] | None = None

    def describe(self, label: Label) -> str:
        if not (self.becomes or self.steps) and self.reach is not None:
            return f"reach {self.reach} ft."
        return f"{self.becomes.title()} size" if self.becomes else f"{self.steps:+} size"


class Speed(Rule, frozen=True):
    """Each of its speeds is `more` feet greater, up to double, and then a `percent` of that, up to `most`."""

    main = "percent"
    percent: Annotated[int, Meta(ge=0, le=100)] = 100
    more: Annotated[int, Meta(ge=0, le=1000)] = 0
    most: Annotated[int, Meta(ge=0)] | None = None
    # The speeds that it is for, where that is not all of them.
    of: Annotated[Words, naming("changeable")] = ()

    def describe(self, label: Label) -> str:
        kinds = ["land speed" if key == "speed" else label(key) for key in self.of] or ["speed"]
        which = listed(kinds, "and" if self.percent else "or")
        share = {0: "no", 50: "half"}.get(self.percent, f"{self.percent}%")
        facts = {
            f"+{self.more} {which} (at most double)": self.more,
            f"{share} {which}": self.percent < 100,
            f"{which} at most {self.most} feet": self.most is not None,
        }
        return ", ".join(text for text, holds in facts.items() if holds)


class Constant(Rule, frozen=True):
    """Spells and conditions that it always has, by their keys."""

    main = "names"
    names: Words = ()

    def describe(self, label: Label) -> str:
        return f"always has {', '.join(map(label, self.names)).lower()}"


class Grants(Rule, frozen=True):
    """Abilities and feats that it has, written as on a sheet. `number` and `second` are figures."""

    main = "special"
    special: str = ""
    number: RuleNumber = 0
    second: RuleNumber = 0

    @property
    def written(self) -> str:
        if self.second:
            return f"{self.special} ({self.number}, {self.second})"
        return f"{self.special} {self.number}" if self.number else self.special

    def describe(self, label: Label) -> str:
        return self.written


class CountsAs(Rule, frozen=True):
    """It is of this kind of creature too, with that kind's rules."""

    main = "kind"
    kind: Annotated[str, naming("kinds")] = ""
