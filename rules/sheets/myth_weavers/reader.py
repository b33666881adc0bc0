"""A Myth-Weavers sheet: a flat table of the boxes as the player typed them, in one of two layouts."""

import re
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from grammar.errors import Refusal
from grammar.gear_list import read_coins
from rules.sheets.common import classes, phrases, spells, weapons
from rules.sheets.common.builder import SheetBuilder, SheetReading
from rules.sheets.common.gear import gear_entries, listed_item
from rules.sheets.myth_weavers.free_text import SpellBox, read_notes, read_spell_boxes
from rules.sheets.text import leading_number, tidy
from rules.state.sheet import ABILITY_NAMES

# Each stat's box in the two layouts. No box of one layout means something else in the other.
_TOTALS = {
    "level": ("Level", "level"),
    "hp": ("HP", "max_hp", "hp"),
    "ac": ("AC", "ac_total"),
    "touch": ("ACTouch", "ac_touch"),
    "ff": ("ACFlat", "ac_flat_footed"),
    "fort": ("Fort", "fortitude_total"),
    "ref": ("Reflex", "reflex_total"),
    "will": ("Will", "will_total"),
    "init": ("Init", "init_total"),
    "bab": ("MABBase", "mab_base"),
    "cmb": ("CMB", "cmb_ab"),
    "cmd": ("CMD", "ac_cmd"),
}
# Kept only where they are not 0.
_PARTS = {
    "armor-bonus": ("ACArmor", "ac_armor"),
    "shield": ("ACShield", "ac_shield"),
    "natural": ("ACNat", "ac_natural"),
    "deflection": ("ACDeflect", "ac_deflect"),
    "dodge": ("ACDodge", "ac_dodge"),
}
# By the box that names the row: its other boxes.
_SKILL_ROWS = {
    r"Skill(\d+)": ("Skill{}Mod", "Skill{}Rank"),
    r"skill_(\d+)_name": ("skill_{}_skill_mod", "skill_{}_rank"),
}
_WEAPON_ROWS = {
    r"Weapon(\d+)": ("Weapon{}AB", "Weapon{}Damage", "Weapon{}Crit"),
    r"wpn(\d+)_name": ("wpn{}_ab", "wpn{}_dmg", "wpn{}_crit"),
}
_WRAPPERS = ("sheetdata", "sheet_data", "jsondata", "data")
_DEPTH = 5


def find_boxes(document: object, depth: int = 0) -> Mapping[str, object] | None:
    """Finds the sheet's boxes. A download is the table itself; the API wraps it, perhaps as a string."""
    if depth and isinstance(document, str):
        with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
            document = msgspec.json.decode(document)
    if not isinstance(document, dict) or depth > _DEPTH:
        return None
    if any(mark in document for mark in ("_meta_sheet_data_version", "ACTouch", "ac_total")):
        return document
    return next(filter(None, (find_boxes(document.get(key), depth + 1) for key in _WRAPPERS)), None)


def read_boxes(boxes: Mapping[str, object]) -> SheetReading:
    if "proficiency_bonus" in boxes:
        raise Refusal("This Myth-Weavers sheet is for D&D 5e. Legsweep reads its Pathfinder and 3.5 sheets.")
    draft = SheetBuilder(_box(boxes, "Name", "name"))
    for stat, keys in _TOTALS.items():
        draft.number(stat, _box(boxes, *keys))
    for stat, keys in _PARTS.items():
        draft.nonzero(stat, _box(boxes, *keys))
    for ability, name in ABILITY_NAMES.items():
        phrases.read_ability(draft, ability, _box(boxes, ability.title(), f"{name}_score"))
    phrases.read_size(draft, _box(boxes, "Size", "size"))
    phrases.read_speed(draft, _box(boxes, "Speed", "movespeed_move"))
    phrases.read_dr(draft, _box(boxes, "DamageRed"))
    classes.read_race(draft, _box(boxes, "Race", "race"))
    classes.read_classes(draft, _box(boxes, "Class", "class"))
    levels = re.findall(r"\d+", _box(boxes, "Class", "class"))
    if len(levels) > len(set(levels)) == 1 and not _box(boxes, *_TOTALS["level"]):
        # `Bard 1 / Rogue 1` is how gestalt characters of level 1 are written too.
        draft.stats.pop("level", None)
        draft.notes.append("Its Level box is blank, so set its `level`.")
    _read_armor(draft, boxes)
    for name, bonus, ranks in _rows(boxes, _SKILL_ROWS):
        if bonus:
            phrases.read_skill(draft, name, bonus, ranks)
    weapons.read_mixed(draft, [weapons.attack_line(*row) for row in _rows(boxes, _WEAPON_ROWS)])
    phrases.read_alignment(draft, _box(boxes, "Alignment", "alignment"))
    if notes := [_box(boxes, key) for key in _numbered(boxes, r"feat(?:_|xtra|xtrax)?") if _box(boxes, key)]:
        read_notes(draft, notes)
        draft.notes.append("Feats and abilities share their boxes with free notes, so check them.")
    _read_magic(draft, boxes)
    _read_gear(draft, boxes)
    return draft.reading()


def _read_gear(draft: SheetBuilder, boxes: Mapping[str, object]) -> None:
    """Reads the rows of gear, and the armor and shield if those leave them out."""
    rows = [_box(boxes, key) for key in sorted(boxes) if re.fullmatch(r"Gear\d\d|equip\d{1,3}_", key)]
    worn = [_box(boxes, key) for key in ("ArmorName", "ShieldName")]
    for name in (*(each for each in worn if each.lower() not in " ".join(rows).lower()), *rows):
        draft.gear += listed_item(name, "")
    money = (entry for key in ("currency", "Cash") for entry in gear_entries(_box(boxes, key)))
    draft.gear += [entry for entry in money if read_coins(entry)]


def _read_magic(draft: SheetBuilder, boxes: Mapping[str, object]) -> None:
    if level := re.search(r"[1-9]\d?", _box(boxes, "CasterLevel", "caster")):
        draft.number("cl", level[0])
    slots = {}
    for n in range(1, 10):
        base = leading_number(_box(boxes, f"SpellPerDay{n}", f"spell_lvl_{n}_spells_per_day")) or 0
        bonus = leading_number(_box(boxes, f"BonusSpells{n}", f"spell_lvl_{n}_bonus_spells")) or 0
        # Sheets work out bonus spells for levels that the character cannot cast yet.
        slots[n] = base + max(bonus, 0) if base > 0 else 0
    spells.read_slots(draft, slots)
    rows = (
        SpellBox(_box(boxes, key), _box(boxes, f"{key}_mem", f"{key}Mem"))
        for key in _numbered(boxes, "spell_?")
    )
    read_spell_boxes(draft, [row for row in rows if row.text], slots)


def _numbered(boxes: Mapping[str, object], stem: str) -> list[str]:
    """Returns the boxes that are a stem and a number, in the order in which the sheet shows them."""
    found = (re.fullmatch(rf"({stem})(\d{{1,3}})", key, re.IGNORECASE) for key in boxes)
    return [key for _, _, key in sorted((each[1], int(each[2]), each[0]) for each in found if each)]


def _read_armor(draft: SheetBuilder, boxes: Mapping[str, object]) -> None:
    if (weight := _box(boxes, "ArmorType", "Armor").lower()) in ("light", "medium", "heavy"):
        draft.stats["armor"] = weight
    # Players write the penalty with or without its sign.
    if penalty := sum(abs(leading_number(_box(boxes, key)) or 0) for key in ("ArmorCheck", "ShieldCheck")):
        draft.stats["acp"] = penalty


def _rows(boxes: Mapping[str, object], layouts: Mapping[str, tuple[str, ...]]) -> list[list[str]]:
    return [
        [name, *(_box(boxes, other.format(found[1])) for other in others)]
        for first, others in layouts.items()
        for key in sorted(boxes)
        if (found := re.fullmatch(first, key)) and (name := _box(boxes, key))
    ]


def _box(boxes: Mapping[str, object], *keys: str) -> str:
    values = (boxes.get(key) for key in keys)
    return next(filter(None, (tidy(str(v)) for v in values if isinstance(v, str | int | float))), "")
