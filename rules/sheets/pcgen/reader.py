"""A character as PCGen exports it to XML, with every total worked out."""

import re
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from rules.sheets.common import abilities, classes, phrases, spells, weapons
from rules.sheets.common.builder import SheetBuilder, SheetReading
from rules.sheets.common.classes import caster_in
from rules.sheets.common.from_dnd35 import fill_in_pathfinder_stats
from rules.sheets.common.gear import listed_item
from rules.sheets.limits import ABILITIES_LISTED, FIELD_CHARACTERS, SPELLS_LISTED
from rules.sheets.text import leading_number, tidy
from rules.state.sheet import ABILITIES

_TOTALS = {
    "hp": "hit_points/points",
    "ac": "armor_class/total",
    "touch": "armor_class/touch",
    "ff": "armor_class/flat",
    "init": "initiative/total",
    "bab": "attack/melee/bab",
    "cmb": "attack/cmb/total",
    "cmd": "attack/cmb/defense",
}
# Kept only where they are not 0.
_PARTS = {
    "level": "basics/classes/levels_total",
    "armor-bonus": "armor_class/armor_bonus",
    "shield": "armor_class/shield_bonus",
    "natural": "armor_class/natural",
    "sr": "armor_class/spell_resistance",
}
_PHRASES = {
    "basics/size/long": phrases.read_size,
    "basics/race": classes.read_race,
    "basics/hitdice": phrases.read_hit_dice,
    "basics/alignment/short": phrases.read_alignment,
    "basics/reach/reach": abilities.read_reach,
    "hit_points/damage_reduction": phrases.read_dr,
}
_SPECIALS = (
    "ability_objects/ability_object",
    "special_attacks/special_attack",
    "special_qualities/special_quality",
)


def read_export(character: Element) -> SheetReading:
    draft = SheetBuilder(_text(character, "basics/name"))
    for stat, path in _TOTALS.items():
        draft.number(stat, _text(character, path))
    for stat, path in _PARTS.items():
        draft.nonzero(stat, _text(character, path))
    for path, read in _PHRASES.items():
        read(draft, _text(character, path))
    phrases.read_speed(draft, re.sub(r"(?i)^walk ", "", _text(character, "basics/move/all")))
    draft.extend("type", [_text(character, "basics/type")])
    classes.add_classes(draft, [_text(each, "name") for each in _each(character, "basics/classes/class")])
    for each in _each(character, "abilities/ability"):
        if (ability := _text(each, "name/short").lower()) in ABILITIES:
            phrases.read_ability(draft, ability, _text(each, "score").replace("*", "-"))
    for each in _each(character, "saving_throws/saving_throw"):
        if save := re.match("fort|ref|will", _text(each, "name/long").lower()):
            draft.number(save[0], _text(each, "total"))
    _read_defenses(draft, character)
    for skill in _each(character, "skills/skill"):
        name, ranks = _text(skill, "name"), _text(skill, "ranks").partition(".")[0]
        if leading_number(ranks) or not _text(skill, "untrained").startswith("N"):
            # A language and "(Untrained)" are no fields of a skill.
            name = re.sub(r"(?i) ?\(untrained\)|(?<=linguistics) ?\(.*", "", name)
            phrases.read_skill(draft, name, _text(skill, "skill_mod"), ranks)
    for feat in _shown(character, "feats/feat"):
        phrases.read_feats(draft, _text(feat, "name"))
    _read_weapons(draft, character)
    for special in (each for path in _SPECIALS for each in _shown(character, path)):
        abilities.read_qualities(draft, _with_figures(special))
    _read_magic(draft, character)
    _read_gear(draft, character)
    fill_in_pathfinder_stats(draft, "The export")
    return draft.reading()


def _read_gear(draft: SheetBuilder, character: Element) -> None:
    for item in _each(character, "equipment/item"):
        name, charges = _text(item, "name"), leading_number(_text(item, "charges"))
        draft.gear += listed_item(f"{name} ({charges} charges)" if charges else name, _text(item, "quantity"))


def _read_defenses(draft: SheetBuilder, character: Element) -> None:
    for part, bonus in re.findall(r"([a-z]+) ([+-]\d+)", _text(character, "armor_class/listing").lower()):
        if part in phrases.AC_PARTS and part not in draft.stats:
            draft.number(part, bonus)
    for part, path in ("dodge", "dodge_bonus"), ("dodge", "dodge"), ("deflection", "deflection"):
        if leading_number(bonus := _text(character, f"armor_class/{path}")):
            draft.number(part, bonus)
    if penalty := leading_number(_text(character, "armor_class/check_penalty")):
        draft.stats["acp"] = abs(penalty)
    for armor in _each(character, "protection/armor"):
        weight = _text(armor, "type").lower()
        if _text(armor, "name").startswith("*") and weight in ("light", "medium", "heavy"):
            draft.stats["armor"] = weight
    for name in phrases.MANEUVERS:
        for stat, side in ("cmb", "attack"), ("cmd", "defense"):
            total = _text(character, f"attack/cmb/{name.replace('-', '')}_{side}")
            if total == "Immune":
                draft.extend("immune", [name])
            elif leading_number(total) != draft.stats.get(stat):
                draft.number(f"{stat}-{name}", total)


def _with_figures(special: Element) -> str:
    """Returns an ability's name, with the dice and the DC that its description works out."""
    name, description = _text(special, "name"), _text(special, "description")
    dice = re.search(r"\d+d\d+", description)
    if not dice or re.search(r"\d", name):
        return name
    dc = re.search(r"DC:? ?(\d+)", description)
    uses = re.search(r"(\d+)(?: times per |/)day", description)
    figures = (dice[0], dc and f"DC {dc[1]}", uses and f"{uses[1]}/day")
    return f"{name} ({', '.join(filter(None, figures))})"


def _read_weapons(draft: SheetBuilder, character: Element) -> None:
    melee, natural, ranged = list[str](), list[str](), list[str]()
    # A star marks what is in hand, which leads.
    listed = sorted(
        _each(character, "weapons/weapon"), key=lambda w: "*" not in _text(w, "common/name/short")
    )
    for weapon in listed:
        name = _text(weapon, "common/name/short").lstrip("*")
        critical = f"{_text(weapon, 'common/critical/range')}/x{_text(weapon, 'common/critical/multiplier')}"
        grips = ["simple", "melee/w1_h1_p", "melee/w1_h2"]
        if re.match("(?i)both|two-?hand", _text(weapon, "common/hand")):
            grips.reverse()
        if grip := next((each for each in grips if re.search(r"\d", _text(weapon, f"{each}/to_hit"))), ""):
            line = weapons.attack_line(
                name, _text(weapon, f"{grip}/to_hit"), _text(weapon, f"{grip}/damage"), critical
            )
            (natural if "natural" in _text(weapon, "common/category").lower() else melee).append(line)
        if ranges := weapon.findall("ranges[1]/range"):
            ranged.append(weapons.attack_line(name, *_unaided_shot(ranges), critical))
    unarmed = [_text(character, f"weapons/unarmed/{part}") for part in ("total", "damage", "critical")]
    if all(unarmed) and re.search("monk|brawler", str(draft.stats.get("class"))):
        melee.insert(0, weapons.attack_line("unarmed strike", *unarmed))
    weapons.read_choices(draft, "attack", melee, natural)
    weapons.read_choices(draft, "ranged", ranged)


def _unaided_shot(ranges: list[Element]) -> tuple[str, str]:
    """Returns the bonuses and damage at the first range, less Point-Blank Shot, which is played as a feat."""
    bonuses, damage = _text(ranges[0], "to_hit"), _text(ranges[-1], "damage")
    if damage != _text(ranges[0], "damage"):
        bonuses = re.sub(r"[+-]\d{1,3}", lambda bonus: f"{int(bonus[0]) - 1:+}", bonuses)
    return bonuses, damage


def _read_magic(draft: SheetBuilder, character: Element) -> None:
    for caster in _each(character, "spells/known_spells/class"):
        name = caster.get("spelllistclass", "")
        slots = {
            level: sum(map(int, re.findall(r"\d{1,2}", row.get("cast", ""))))
            for row in _each(caster, "level")
            if (level := leading_number(row.get("number", "")))
        }
        level = leading_number(_text(caster, "level/spell/casterlevel"))
        if level and "cl" not in draft.stats:
            draft.stats["cl"] = level
            spells.read_slots(draft, slots)
        heading = f"{caster_in(name)} %s{f' (CL {level})' if level else ''}: "
        books = _each(character, "spells/memorized_spells/spellbook/class")
        prepared = next(
            (b for b in books if b.get("spelllistclass") == name and b.find("level/spell") is not None), None
        )
        # A class that prepares its spells "knows" its whole list, and has no number known.
        if any(leading_number(row.get("known", "")) for row in _each(caster, "level")):
            spells.read_spells(draft, heading % "known" + "; ".join(_groups(caster, slots)))
        elif prepared is not None:
            spells.read_spells(draft, heading % "prepared" + "; ".join(_groups(prepared, {})))
        elif any(slots.values()):
            draft.notes.append("The export has no spells prepared.")


def _groups(caster: Element, slots: dict[int, int]) -> Iterator[str]:
    for row in reversed(list(_each(caster, "level"))):
        level = leading_number(row.get("number", "")) or 0
        if listed := [_spell(spell, counted=not slots) for spell in _each(row, "spell")]:
            yield spells.level_group(level, slots, listed)


def _spell(spell: Element, counted: bool) -> str:
    name = re.sub(r"(?i) \((greater|lesser|mass|communal)\)", r", \1", _text(spell, "name").lstrip("*"))
    count, dc = (leading_number(_text(spell, key)) for key in ("times_memorized", "dc"))
    figures = (f" ({count})" if counted and count else "") + (f" (DC {dc})" if dc else "")
    return spells.spoken(name) + figures


def _each(parent: Element, path: str) -> Iterator[Element]:
    return islice(parent.iterfind(path), SPELLS_LISTED)


def _shown(parent: Element, path: str) -> Iterator[Element]:
    """Yields the feats or abilities that are not PCGen's own bookkeeping."""
    shown = (
        each
        for each in _each(parent, path)
        if _text(each, "hidden") != "T" and "INTERNAL" not in _text(each, "type")
    )
    return islice(shown, ABILITIES_LISTED)


def _text(parent: Element, path: str) -> str:
    return tidy(parent.findtext(path, "")[:FIELD_CHARACTERS])
