"""What a ruleset's TOML may say about stats, skills, tables and types. See docs/ruleset-keys.md."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.values.records import NO_NAMES, Names, Schema
from rules.values.sums import NOTHING, Sum

# Lists of words that every creature has. Its kinds are its type, subtypes and immunities.
WORDS = ("side", "conditions", "kinds", "called")
# The kinds of stat that a table reads as words.
WORDED = ("word", "list", "abilities")


class Borrowed(Schema, frozen=True):
    """Another stat's changes that count here: bonuses of the listed types, and penalties unless spared."""

    tags: Names = NO_NAMES
    bonuses: Names = NO_NAMES
    spared: Names = NO_NAMES


class Stat(Schema, frozen=True):
    name: str = ""
    aliases: Names = NO_NAMES
    kind: Literal[
        "number",
        "ability",
        "size",
        "cr",
        "word",
        "list",
        "dr",
        "resist",
        "dice",
        "attacks",
        "abilities",
        "spells",
        "gear",
        "item-names",
        "money",
    ] = "number"
    words: Names = NO_NAMES
    least: int | None = None
    # May end in .5, which counts as the whole number below.
    halves: bool = False
    # Tried in turn where the sheet lacks this stat: other stats on the sheet, the best of some, a formula.
    fallback: Names = NO_NAMES
    best: Names = NO_NAMES
    formula: Sum = NOTHING
    # The formula holds only for a sheet with one of these.
    needs: Names = NO_NAMES
    # Missing, a defense is unknown, where a bonus is 0.
    defense: bool = False
    tags: Names = NO_NAMES
    borrows: Borrowed = Borrowed()
    # A typed part of another stat, as deflection is of AC.
    part_of: str = ""
    # May be given for one move, as `cmd-trip`.
    by_move: bool = False
    # A defense or a save that `!status` works out, where the sheet lacks it.
    shown: bool = True
    # A save that is rolled in place of another against powers that go by one of these words.
    in_place_of: str = ""
    against: Names = NO_NAMES


class Skill(Schema, frozen=True):
    name: str
    # Empty where the character chooses it, and `plus` reads the choice.
    ability: str
    aliases: Names = NO_NAMES
    armor_check: bool = False
    # What else the sheet's whole bonus would already hold.
    plus: Sum = NOTHING
    # Comes on top of the sheet's bonus.
    synergy: Sum = NOTHING
    # The use that it plays on a target. In a fight it is the first that is not for outside one.
    main: Names = NO_NAMES
    text: str = ""


class StepTable(Schema, frozen=True):
    """A table that gives the highest step reached by a number or a size, or the best that matches words."""

    steps: dict[str, Sum]
    # Without it, the table is a list of named numbers for a command to read.
    by: str = ""
    name: str = ""
    otherwise: Sum = NOTHING
    text: str = ""


class BonusType(Schema, frozen=True):
    stacks: bool = False
    counts_as: str = ""
    # A bonus to AC adds to what is worn of this type, and the two compete with any other of that type.
    raises: str = ""


class DamageType(Schema, frozen=True):
    # DR stops what is physical unless a quality gets past it; resistance stops energy.
    kind: Literal["physical", "quality", "energy"]
    aliases: Names = NO_NAMES
    # Words in a weapon's name that imply it.
    weapons: Names = NO_NAMES
    # The least enhancement bonus that counts as it.
    enhancement: int | None = None
    # A creature whose DR names it has it in its natural weapons.
    from_own_dr: bool = False


class ImmunityWord(Schema, frozen=True):
    """Something that a sheet may be immune to, and the further immunities that come with it."""

    aliases: Names = NO_NAMES
    includes: Names = NO_NAMES


class Criticals(Schema, frozen=True):
    """How a book plays critical hits."""

    # Without it, a threat is a critical hit at once.
    confirm: bool = True
    # A face in the weapon's threat range hits, as a natural 20 does.
    threats_hit: bool = False
    # How often a critical hit may explode.
    explodes: Annotated[int, Meta(ge=0, le=5)] = 0


class Entry(Schema, frozen=True):
    """A look-up with nothing to roll."""

    name: str
    text: str
    aliases: Names = NO_NAMES
    tables: Names = NO_NAMES
    ruling: str = ""


class Setting(Schema, frozen=True):
    """An optional rule: the mechanism of this name, which a channel may switch on."""

    text: str
    default: bool = False
