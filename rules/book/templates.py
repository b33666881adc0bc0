"""The simple templates, as their TOML file has them. It is read only when one is asked for."""

from functools import cache

import msgspec

from rules.book.shipped import CONTENT
from rules.state.sheet import Stats
from rules.values.records import Schema


class Defenses(Schema, frozen=True):
    """What a template gives from some number of Hit Dice on."""

    resist: str = ""
    dr: str = ""
    cr: int = 0


class Template(Schema, frozen=True):
    # Steps up or down.
    cr: int = 0
    size: int = 0
    natural: int = 0
    scores: dict[str, int] = {}
    # Its spell resistance is its CR and this.
    sr: int = 0
    special: str = ""
    by_hd: dict[int, Defenses] = {}
    # The creatures that cannot have it, by the last word of their names.
    not_for: tuple[str, ...] = ()


class Variant(Schema, frozen=True):
    """A bestiary creature with a template, or with other stats. An empty text takes a stat away."""

    like: str
    template: str = ""
    stats: Stats = {}


class TemplateRules(Schema, frozen=True):
    challenge_ratings: tuple[str, ...]
    by_strength: dict[str, int]
    construct_hp: tuple[int, ...]
    templates: dict[str, Template]
    variants: dict[str, Variant]


@cache
def template_rules() -> TemplateRules:
    return msgspec.toml.decode((CONTENT / "creatures" / "templates.toml").read_bytes(), type=TemplateRules)
