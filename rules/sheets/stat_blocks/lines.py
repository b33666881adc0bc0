"""Reads a stat block's lines, given the text of each. Tables and named fields are read through these too."""

import re
from collections.abc import Mapping

from rules.sheets.common import abilities, phrases, spells
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.common.doubts import disagreements
from rules.sheets.common.paragraphs import split_paragraphs
from rules.sheets.stat_blocks.labels import maximum_hp
from rules.sheets.stat_blocks.lists import read_feat_lines
from rules.sheets.text import cited, leading_number, masked
from rules.state.sheet import ABILITIES

_PHRASES = {
    "defensive": abilities.read_defenses,
    "dr": phrases.read_dr,
    "immune": phrases.read_immune,
    "resist": phrases.read_resist,
    "sr": phrases.read_sr,
    "special": abilities.read_abilities,
    "qualities": abilities.read_special_qualities,
    "weaknesses": abilities.read_weakness_line,
    "space": abilities.read_space,
    "reach": abilities.read_reach,
    "speed": phrases.read_speed,
    "skills": phrases.read_skills,
}


def read_lines(draft: SheetBuilder, values: Mapping[str, str]) -> None:
    """Reads a block's lines, given the text that follows each label."""
    if "cr" not in draft.stats:
        phrases.read_cr(draft, values.get("cr", ""))
    for stat in ("init", "fort", "ref", "will", "bab"):
        draft.number(stat, values.get(stat, ""))
    _read_senses(draft, values.get("init", ""))
    _read_ac(draft, values.get("ac", ""))
    _read_hp(draft, values.get("hp", ""), _has_pairs(values))
    for ability in ABILITIES:
        phrases.read_ability(draft, ability, values.get(ability, ""))
    for label, read in _PHRASES.items():
        read(draft, values.get(label, ""))
    for stat in ("attack", "ranged"):
        phrases.read_attacks(draft, stat, values.get(stat, ""))
    for stat in ("cmb", "cmd"):
        phrases.read_maneuvers(draft, stat, values.get(stat, ""))
    read_feat_lines(draft, values.get("feats", ""))
    draft.notes += disagreements(draft.stats, values.get("ac", ""), values.get("hp", ""))


def read_prose(draft: SheetBuilder, prose: str) -> None:
    """Reads the paragraphs of special abilities. It comes after `read_lines`."""
    abilities.read_paragraphs(draft, split_paragraphs(prose, abilities.listed_names(draft)))
    if "class" in draft.stats and "cr" not in draft.stats:
        spells.read_casting(draft)


def _read_senses(draft: SheetBuilder, text: str) -> None:
    """Reads what follows the initiative: the senses, Perception and any auras."""
    searched = masked(text)
    if perception := re.search(r"perception:? ?\+?([+-] ?\d+)", searched, re.IGNORECASE):
        draft.number("perception", perception[1])
    if aura := re.search(
        r"(?<![a-z])auras?:? ", searched[perception.end() if perception else 0 :], re.IGNORECASE
    ):
        abilities.read_auras(draft, text[(perception.end() if perception else 0) + aura.end() :])
    if senses := re.search(
        r"senses:?(.*)", searched[: perception.start() if perception else None], re.IGNORECASE
    ):
        abilities.read_special_qualities(draft, text[senses.start(1) : senses.end()])


def _read_ac(draft: SheetBuilder, text: str) -> None:
    draft.number("ac", text)
    read_other_acs(draft, f"{masked(text)} {text}")
    if parts := re.search(r"\(([^()]*)", text):
        phrases.read_ac_parts(draft, parts[1])
        if re.search(r"- ?\d ?rage\b", parts[1], re.IGNORECASE):
            abilities.read_abilities(draft, "raging")


def read_other_acs(draft: SheetBuilder, text: str) -> None:
    for stat, label in ("touch", "(?<!melee )(?<!ranged )touch"), ("ff", "flat[- ]{0,2}footed|ff"):
        found = re.search(
            rf"(?<![a-z])(?:{label})(?: ac)?:?\s?(-?\d+)(?!\d|d\d| ?f(?:ee)?t|/day)", text, re.IGNORECASE
        )
        if found and stat not in draft.stats:
            draft.number(stat, found[1])


def _has_pairs(values: Mapping[str, str]) -> bool:
    """Tells whether totals come in twos, as `34 / 40` or `34 (40)`, the second for a rage or the like."""
    return any(
        all(re.match(rf"[+-]?\d+ ?{second}", values.get(stat, "")) for stat in stats)
        for second, stats in ((r"\(\d+\)", ("hp", "ac")), (r"/ ?[+-]?\d+(?![\d/])", ("hp", "ac", "fort")))
    )


def _read_hp(draft: SheetBuilder, text: str, is_paired: bool) -> None:
    if is_paired:
        draft.notes.append("Its totals come in twos, and the first of each was kept.")
        text = str(leading_number(text))
    draft.number("hp", maximum_hp(text))
    if both := re.match(r"(\d+) ?\((?!\1\))\d+\)", text):
        draft.notes.append(f"Of hp {cited(both[0])}, {draft.stats.get('hp')} was taken to be the maximum.")
    if re.search(r"(?i)\(|hd", text):
        phrases.read_hit_dice(draft, text.partition(")")[0])
    abilities.read_healing(draft, text)
    if rest := re.search(r"^(-?\d+) ?/ ?(?!\1\b)\d+|currently \d+", text, re.IGNORECASE):
        draft.notes.append(f"Only the maximum was taken from hp, not {cited(rest[0])}.")
