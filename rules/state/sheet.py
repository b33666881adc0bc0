"""A creature as it is written down."""

import re
from functools import lru_cache

from msgspec import Struct

Stats = dict[str, int | str]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
ABILITY_NAMES = {
    name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
}
CLASS_SAVES = ("fort", "ref", "will")
SIZES = (
    "fine",
    "diminutive",
    "tiny",
    "small",
    "medium",
    "large",
    "huge",
    "gargantuan",
    "colossal",
    "titanic",
)
XP = "xp"
# A sign adds to these. On any other stat it is only how a bonus is written.
ADDED_TO = ("hp", "level", XP)
# What a sheet holds for an ability that the creature lacks, such as a skeleton's Constitution.
NO_SCORE = "none"
# The skills that a sheet has by field, as `knowledge-arcana`.
OPEN_SKILLS = ("knowledge", "craft", "profession", "perform")
_FIELD = re.compile(rf"({'|'.join(OPEN_SKILLS)})-(?!ranks$)[a-z0-9-]{{1,40}}")


@lru_cache(4096)
def skill_of_field(key: str) -> str:
    """Returns the skill that this stat is a field of, or an empty string."""
    found = _FIELD.fullmatch(key)
    return found[1] if found else ""


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    """A creature's name and stats, by the names that `!set` takes. What is not known is absent, never 0."""

    name: str
    stats: Stats = {}


def from_medium(size: str) -> int:
    """Returns a size as steps from Medium: -1 for Small."""
    return SIZES.index(size) - SIZES.index("medium")
