"""The abilities and spells of a Hero Lab character."""

import re
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from rules.creatures.abilities import from_text
from rules.rulesets import load
from rules.sheets.common import abilities
from rules.sheets.common import spells as magic
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.common.classes import caster_in
from rules.sheets.common.paragraphs import read_paragraph
from rules.sheets.limits import ABILITIES_LISTED, SPELLS_LISTED
from rules.sheets.text import leading_number, tidy

_SECTIONS = {
    "auras": abilities.read_auras,
    "health": abilities.read_healing,
    "defensive": abilities.read_defenses,
    "attack": abilities.read_abilities,
    "senses": abilities.read_special_qualities,
    "otherspecials": abilities.read_special_qualities,
}


def read_specials(draft: SheetBuilder, character: Element) -> None:
    """Reads the special abilities, with the figures of their descriptions. It needs the attacks read."""
    paragraphs = []
    for section, read in _SECTIONS.items():
        for special in islice(character.iterfind(f"{section}/special"), ABILITIES_LISTED):
            name = _ability(tidy(special.get("name", "")))
            read(draft, name)
            paragraph = read_paragraph(
                from_text(load("core"), name).name, special.findtext("description", "")
            )
            # A class feature's description gives the figures of every level, and its name those of this one.
            if paragraph.dc is not None:
                paragraphs.append(paragraph)
    abilities.read_paragraphs(draft, paragraphs)


def _ability(name: str) -> str:
    """Returns a name without the class or the family that Hero Lab puts before it, or a way of delivery."""
    name = re.sub(r"^(?:Cleric|Paladin|Oracle|Warpriest|Antipaladin) (?=Channel)", "", name)
    family, colon, member = name.partition(": ")
    if colon and from_text(load("core"), member).ability.within:
        return member
    return re.sub(r": [^(]*", " ", name) if colon and from_text(load("core"), family).key else name


def read_magic(draft: SheetBuilder, character: Element) -> None:
    """Reads the spell lists and, for a player's character, the first class's caster level and slots."""
    casters = [
        each for each in character.iterfind("classes/class") if leading_number(each.get("casterlevel", ""))
    ]
    if listing := ", ".join(dict.fromkeys(_spell_like(character))):
        magic.read_spells(draft, f"spell-like{_figures(casters[0]) if casters else ''}: {listing}")
    for at, caster in enumerate(casters[:ABILITIES_LISTED]):
        name = caster.get("name", "").partition(" (")[0]
        slots = _slots(character, name)
        for kind, section in ("prepared", "spellsmemorized"), ("known", "spellsknown"):
            spells = islice(character.iterfind(f"{section}/spell"), SPELLS_LISTED)
            # A domain's spells name no class.
            own = [s for s in spells if (s.get("class") or ("" if at else name)).partition(" (")[0] == name]
            if groups := "; ".join(_groups(own, slots if kind == "known" else {})):
                magic.read_spells(draft, f"{caster_in(name)} {kind}{_figures(caster)}: {groups}")
        if not at and character.get("role") == "pc":
            draft.number("cl", caster.get("casterlevel", ""))
            magic.read_slots(draft, slots)


def _figures(caster: Element) -> str:
    level, concentration = (
        leading_number(caster.get(key, "")) for key in ("casterlevel", "concentrationcheck")
    )
    return f" (CL {level}{'' if concentration is None else f', concentration {concentration:+}'})"


def _slots(character: Element, caster: str) -> dict[int, int]:
    """Returns a class's spells a day by level, with the domain slot that Hero Lab's count leaves out."""
    specials = (special.get("name", "") for special in character.iterfind("otherspecials/special"))
    domain = any(name.startswith(caster) and " Domain (" in name for name in specials)
    return {
        level: count + domain
        for each in character.iterfind("spellclasses/spellclass")
        if each.get("name", "").partition(" (")[0] == caster
        for row in each.iterfind("spelllevel")
        if (level := leading_number(row.get("level", "")))
        and (count := leading_number(row.get("maxcasts", "")))
    }


def _groups(spells: list[Element], slots: dict[int, int]) -> Iterator[str]:
    for level in range(9, -1, -1):
        if listed := [_spell(spell) for spell in spells if spell.get("level") == str(level)]:
            yield magic.level_group(level, slots, listed)


def _spell(spell: Element) -> str:
    saved_against = not re.search(r"^none$|^$|harmless", spell.get("save", "").lower())
    dc = leading_number(spell.get("dc", "")) if saved_against else None
    spent = " (cast)" if spell.get("castsleft") == "0" else ""
    return magic.spoken(tidy(spell.get("name", ""))) + (f" (DC {dc})" if dc else "") + spent


def _spell_like(character: Element) -> Iterator[str]:
    """Yields each spell-like ability. Those of a domain or a school are only among the tracked resources."""
    for path in "spelllike/special", "trackedresources/trackedresource":
        for entry in islice(character.iterfind(path), SPELLS_LISTED):
            name = tidy(entry.get("name", ""))
            if path.startswith("spelllike") or name.endswith("(Sp)"):
                short = re.sub(r" ?\(Sp\)", "", name)
                yield magic.spoken(re.sub(r" (\d+d\d[^(]*?) (?=\()", r" (\1) ", short))
