"""Hero Lab's XML export, and its portfolio (.por): a zip that holds the same XML."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from grammar.errors import Refusal
from grammar.gear_list import COINS
from rules.creatures.weapons import weapon_type
from rules.rulesets import load
from rules.sheets.common import abilities, classes, phrases, weapons
from rules.sheets.common.builder import SheetBuilder, SheetReading
from rules.sheets.common.gear import listed_item
from rules.sheets.hero_lab.specials import read_magic, read_specials
from rules.sheets.limits import UNPACKED_BYTES, check_count
from rules.sheets.text import cited, leading_number, stat_slug, tidy
from rules.state.sheet import ABILITIES

_TOTALS = {
    "hp": ("health", "hitpoints"),
    "ac": ("armorclass", "ac"),
    "touch": ("armorclass", "touch"),
    "ff": ("armorclass", "flatfooted"),
    "fort": ("saves/save[@abbr='Fort']", "save"),
    "ref": ("saves/save[@abbr='Ref']", "save"),
    "will": ("saves/save[@abbr='Will']", "save"),
    "init": ("initiative", "total"),
    "speed": ("movement/speed", "value"),
    "bab": ("attack", "baseattack"),
    "cmb": ("maneuvers", "cmb"),
    "cmd": ("maneuvers", "cmd"),
}
# Kept only where they are not 0.
_PARTS = {
    "level": ("classes", "level"),
    "armor-bonus": ("armorclass", "fromarmor"),
    "shield": ("armorclass", "fromshield"),
    "natural": ("armorclass", "fromnatural"),
    "deflection": ("armorclass", "fromdeflect"),
    "dodge": ("armorclass", "fromdodge"),
}
_SPECIALS = {
    "damagereduction": phrases.read_dr,
    "immunities": phrases.read_immune,
    "resistances": phrases.read_resist,
    "weaknesses": abilities.read_weakness_line,
    "defensive": phrases.read_defensive_abilities,
    "movement": phrases.read_speed,
}


def unpacked(data: bytes, limit: int) -> list[bytes]:
    """Returns the XML documents of a portfolio."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [m for m in archive.infolist() if re.fullmatch(r"statblocks_xml/.*\.xml", m.filename)]
            if not members:
                raise Refusal(
                    "This zip is not a Hero Lab portfolio with stat blocks. Attach a .por or its XML."
                )
            check_count(len(members), limit)
            if sum(member.file_size for member in members) > UNPACKED_BYTES:
                raise Refusal(f"A portfolio may unpack to at most {UNPACKED_BYTES // 2**20} MiB.")
            # zipfile bounds what a read unpacks only for these two methods.
            if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
                raise Refusal("This portfolio was packed again by another program. Save it from Hero Lab.")
            return [archive.open(member).read(member.file_size) for member in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Refusal("This portfolio is damaged or has a password. Save it again from Hero Lab.") from None


def read_character(character: Element) -> SheetReading:
    draft = SheetBuilder(character.get("name", ""))
    for stat, place in _TOTALS.items():
        draft.number(stat, _first(character, *place))
    for stat, place in _PARTS.items():
        draft.nonzero(stat, _first(character, *place))
    if penalty := leading_number(
        _first(character, "penalties/penalty[@name='Armor Check Penalty']", "value")
    ):
        draft.stats["acp"] = abs(penalty)
    # Hero Lab works out a CR for player characters too, which nobody uses.
    if character.get("role") != "pc":
        phrases.read_cr(draft, _first(character, "challengerating", "text").removeprefix("CR "))
    phrases.read_size(draft, _first(character, "size", "name"))
    phrases.read_hit_dice(draft, _first(character, "health", "hitdice"))
    draft.extend("type", [_first(character, "types/type", "name")])
    draft.extend("subtypes", _each(character, "subtypes/subtype", "name"))
    if "cr" not in draft.stats or character.get("role") == "pc":
        classes.read_race(draft, _first(character, "race", "name"))
    classes.add_classes(draft, list(_each(character, "classes/class", "name")))
    for attribute_box in character.iterfind("attributes/attribute"):
        if (ability := attribute_box.get("name", "")[:3].lower()) in ABILITIES:
            printed = _first(attribute_box, "attrvalue", "text")
            score = printed if printed == "-" else _first(attribute_box, "attrvalue", "modified")
            phrases.read_ability(draft, ability, score)
    _read_defenses(draft, character)
    _read_maneuvers(draft, character)
    _read_weapons(draft, character)
    phrases.read_alignment(draft, _first(character, "alignment", "name"))
    abilities.read_space(draft, _first(character, "size/space", "value"))
    abilities.read_reach(draft, _first(character, "size/reach", "value"))
    read_specials(draft, character)
    _read_gear(draft, character)
    read_magic(draft, character)
    for feat in _each(character, "feats/feat", "name"):
        # "Power Attack -2/+4" carries its current numbers.
        phrases.read_feats(draft, re.sub(r" [+-]\d.*", "", feat))
    for skill in character.iterfind("skills/skill"):
        if skill.get("usable") != "no":
            phrases.read_skill(draft, *(tidy(skill.get(key, "")) for key in ("name", "value", "ranks")))
    for minion in _each(character, "minions/character", "name"):
        draft.notes.append(f"The companion {cited(minion)} was left out: paste its stat block.")
    return draft.reading()


def _read_gear(draft: SheetBuilder, character: Element) -> None:
    for item in (*character.iterfind("magicitems/item"), *character.iterfind("gear/item")):
        draft.gear += listed_item(item.get("name", ""), item.get("quantity", ""))
    for coin in COINS:
        if (count := leading_number(_first(character, "money", coin)) or 0) > 0:
            draft.gear.append(f"{count} {coin}")


def _read_defenses(draft: SheetBuilder, character: Element) -> None:
    for section, read in _SPECIALS.items():
        for special in character.iterfind(f"{section}/special"):
            read(draft, tidy(special.get("shortname") or special.get("name", "")))
    for name in _each(character, "*/special", "name"):
        if found := re.fullmatch(r"Spell Resistance \((\d+)\)", name):
            draft.number("sr", found[1])


def _read_maneuvers(draft: SheetBuilder, character: Element) -> None:
    for maneuver in character.iterfind("maneuvers/maneuvertype"):
        name = stat_slug(maneuver.get("name", ""))
        if name not in phrases.MANEUVERS:
            continue
        for stat in ("cmb", "cmd"):
            total = tidy(maneuver.get(stat, ""))
            if leading_number(total) != draft.stats.get(stat):
                draft.number(f"{stat}-{name}", total)


def _read_weapons(draft: SheetBuilder, character: Element) -> None:
    # The first alternative is the one that `!attack` uses, so what is in hand leads.
    melee, ranged = (
        sorted(character.iterfind(f"{section}/weapon"), key=lambda weapon: "equipped" not in weapon.attrib)
        for section in ("melee", "ranged")
    )
    natural = [_line(weapon) for weapon in melee if "Natural" in weapon.get("categorytext", "")]
    weapons.read_choices(draft, "attack", map(_line, melee), natural)
    thrown = (_thrown(draft, weapon) for weapon in melee if _first(weapon, "rangedattack", "attack"))
    weapons.read_choices(draft, "ranged", [*map(_line, ranged), *thrown])


def _line(weapon: Element) -> str:
    return weapons.attack_line(*(tidy(weapon.get(key, "")) for key in ("name", "attack", "damage", "crit")))


def _thrown(draft: SheetBuilder, weapon: Element) -> str:
    """Returns a melee weapon's attack when it is thrown, without the Strength that a second hand adds."""
    name, damage, critical = (tidy(weapon.get(key, "")) for key in ("name", "damage", "crit"))
    strength = draft.stats.get("str")
    both_hands = (
        weapon.get("equipped") == "bothhands" or "two-handed" in weapon_type(load("core"), name).traits
    )
    if both_hands and isinstance(strength, int):
        second_hand = max(strength - 10, 0) // 4
        damage = re.sub(r"\+(\d{1,3})\b", lambda bonus: f"{int(bonus[1]) - second_hand:+}", damage, count=1)
    return weapons.attack_line(name, _first(weapon, "rangedattack", "attack"), damage, critical)


def _each(parent: Element, path: str, attribute: str) -> Iterator[str]:
    return (tidy(element.get(attribute, "")) for element in parent.iterfind(path))


def _first(parent: Element, path: str, attribute: str) -> str:
    return next(_each(parent, path, attribute), "")
