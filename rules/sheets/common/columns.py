"""One cell of a spreadsheet, read by the header of its column."""

import re

from grammar.errors import Refusal
from rules.sheets.common import abilities, phrases, spells
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.text import cited, is_dash, stat_slug
from rules.state.sheet import ABILITIES, ABILITY_NAMES

_SPELLED_OUT = {
    **{name: key for key, name in ABILITY_NAMES.items()},
    "armor-class": "ac",
    "base-atk": "bab",
    "base-attack": "bab",
    "challenge-rating": "cr",
    "character-name": "name",
    "creature-name": "name",
    "flat-footed": "ff",
    "fortitude": "fort",
    "hit-points": "hp",
    "initiative": "init",
    "max-hp": "hp",
    "melee": "attack",
    "monster-name": "name",
    "reflex": "ref",
    "touch-ac": "touch",
}
# Columns that hold a stat block's line, under each heading that they go by.
_LINES = {
    **dict.fromkeys(("special", "specials", "abilities", "special-attacks"), abilities.read_abilities),
    **dict.fromkeys(("special-abilities", "healing"), abilities.read_abilities),
    **dict.fromkeys(("sq", "special-qualities"), abilities.read_special_qualities),
    "senses": abilities.read_special_qualities,
    **dict.fromkeys(("aura", "auras"), abilities.read_auras),
    "defensive-abilities": abilities.read_defenses,
    "weaknesses": abilities.read_weakness_line,
    "space": abilities.read_space,
    "reach": abilities.read_reach,
    "alignment": phrases.read_alignment,
    "spells": spells.read_spells,
    "size": phrases.read_size,
}
_SPELL_LISTS = ("spells-prepared", "spells-known", "spell-like-abilities")
_LOWER_CASE = ("type", "subtypes", "class", "armor", "feats", "dr", "immune", "resist", "vulnerable")
# What a spreadsheet makes of 1/3: "3-Jan", "Jan-03", "1/3/2025", "2025-01-03", "03.01." or day 45660.
_DATE = re.compile(
    r"\d\d?[-./ ]{1,2}[^\W\d]{3}.*|[^\W\d]{3,9}[-./ ]{1,2}\d.*|\d{1,4}[-./]\d\d?[-./].*|0\d/0\d|\d{5}"
)


def column_for(header: str) -> str:
    return _SPELLED_OUT.get(stat_slug(header), stat_slug(header))


def read_cell(draft: SheetBuilder, column: str, cell: str) -> None:
    # No stat has three decimal places, so "1.300" has a thousands separator; "12.000" could be either.
    grouped = re.fullmatch(r"[1-9]\d{0,2}[., ](?!000)\d{3}", cell)
    whole = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]00?)?", re.sub(r"\D", "", cell) if grouped else cell)
    if not column:
        draft.unread("a column with no header", cell)
    elif column in ABILITIES and (whole or is_dash(cell)):
        phrases.read_ability(draft, column, whole[1] if whole else cell)
    elif cell.lower() in ("-", "n/a"):
        return
    elif column == "cr":
        _read_cr(draft, cell)
    elif column in ("attack", "ranged"):
        phrases.read_attacks(draft, column, cell)
    elif column in _LINES:
        _LINES[column](draft, cell)
    elif column in _SPELL_LISTS:
        spells.read_spell_list(draft, column, cell)
    elif whole:
        draft.stats[column] = int(whole[1])
    elif column in ("hd", "hit-dice") and re.search(r"\dd\d", cell):
        phrases.read_hit_dice(draft, cell)
    elif column == "dr" and re.search(r", (?:and|or) |\(", cell):
        phrases.read_dr(draft, cell)
    elif column == "speed":
        phrases.read_speed(draft, cell)
    else:
        draft.stats[column] = cell.lower() if column in _LOWER_CASE else cell


def _read_cr(draft: SheetBuilder, cell: str) -> None:
    if _DATE.fullmatch(cell):
        raise Refusal(
            f"{draft.name}'s `cr` is {cited(cell)}, like a fraction that the spreadsheet made a date. "
            "Format that column as text and type it again, as `1/3`."
        )
    phrases.read_cr(draft, cell)
