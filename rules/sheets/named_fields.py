"""A creature as named fields: a YAML note, Fantasy Statblocks' block, or a row of the d20pfsrd database."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from rules.sheets.common import abilities, phrases, spells
from rules.sheets.common.builder import SheetBuilder, SheetReading
from rules.sheets.common.classes import read_classes
from rules.sheets.common.columns import column_for, read_cell
from rules.sheets.common.gear import gear_entries
from rules.sheets.limits import FIELD_CHARACTERS, LIST_CHARACTERS
from rules.sheets.stat_blocks.lines import read_lines, read_prose
from rules.sheets.text import cited, is_dash, leading_number, tidy
from rules.state.sheet import ABILITIES

FieldValue: TypeAlias = str | list["FieldValue"] | dict[str, "FieldValue"]

NAME_FIELDS = ("name", "title2", "title", "title1", "charactername", "creaturename", "monstername")
# Each line of a stat block, with the fields that hold it, as `field_key` spells them.
_SPELLINGS = {
    "init": "init ini initiative",
    "ac": "ac armorclass",
    "touch": "touch actouch touchac",
    "ff": "ff flatfooted acflatfooted flatfootedac",
    "ac-parts": "acmods",
    "hp": "hp hitpoints maxhp",
    "hd": "hd hitdice",
    "healing": "hpmods hpextra",
    "fort": "fort fortitude",
    "ref": "ref reflex",
    "will": "will",
    "defensive": "defensiveabilities",
    "dr": "dr",
    "immune": "immune immunities damageimmunities conditionimmunities",
    "resist": "resist resistances",
    "sr": "sr",
    "weaknesses": "weak weaknesses vulnerability",
    "speed": "speed speeds",
    "attack": "melee attack",
    "ranged": "ranged",
    "space": "space",
    "reach": "reach",
    "special": "specialattacks",
    "qualities": "sq specialqualities",
    "senses": "senses",
    "aura": "aura auras",
    "bab": "bab baseatk baseattack",
    "cmb": "cmb",
    "cmd": "cmd",
    "feats": "feats",
    "skills": "skills skillsaves",
    "class": "class classes",
    "subtypes": "subtype subtypes subtype1 subtype2 subtype3 subtype4 subtype5 subtype6",
}
_LINES = {key: line for line, keys in _SPELLINGS.items() for key in keys.split()}
_LISTS = ("immune", "weaknesses", "class", "subtypes")
_SCORES = ("pf1estats", "stats", "abilityscores", "abilitiyscores")
_SPELL_LISTS = {
    **dict.fromkeys(("spellsprepared", "preparedspells"), "prepared"),
    **dict.fromkeys(("spellsknown", "knownspells"), "known"),
    "spelllikeabilities": "spell-like",
}
_MOVEMENT = ("fly", "climb", "swim", "burrow", "land")
# Prose, sources and bookkeeping, which a stat block's reader passes over too.
_PASSED_OVER = re.compile(
    r"(?:monster)?(?:xp|source)s?|desc.*|.*flag|.*gear|.*link|"
    r"(?:before|during)combat|racialmod.*|saves?(?:mods|other)"
    r"|abiliti?yscores?mods|speed(?:mod|special|land)|class(?:archetypes|\dlvl)|id|m[rt]|mythic"
    r"|race|gender|languages|environment|organi[sz]ation|treasure|ecology|tactics|morale|basestatistics|group"
    r"|fulltext|istemplate|templatesapplied|bloodline"
    r"|prohibitedschools|spelldomains|mystery|patron|note|offensenote"
    r"|maneuverability|variantparent|alternatenameform|uniquemonster|agecategory|dontuseracialhd|traits"
    r"|layout|statblock|tags|aliases|cssclass(?:es)?|created|updated|date|image|columns|dice|publish"
)


def field_key(name: str) -> str:
    """Returns a field's name in lower case, without its spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.lower())


def flat(value: FieldValue) -> str:
    """Returns a value as a stat block would list it: `{fire: 10, cold: 5}` as `fire 10, cold 5`."""
    if isinstance(value, str):
        # A table that has been through a data tool has NULL for a blank, and 17.0 for 17.
        return re.sub(r"^NULL$|^([+-]?\d+)[.,]00?$", r"\1", value.strip())
    if isinstance(value, list):
        return ", ".join(filter(None, map(flat, value)))
    if "name" in value:
        return flat(value["name"])
    return ", ".join(
        f"{key.replace('_', ' ')} {flat(each)}".removesuffix(" true")
        for key, each in value.items()
        if not key.startswith("_")
    )


def name_in(fields: Mapping[str, FieldValue]) -> str:
    """Returns the creature's name, or an empty string."""
    named = {field_key(key): value for key, value in fields.items()}
    return next(filter(None, (flat(named.get(key, "")) for key in NAME_FIELDS)), "")


def has_stats(fields: Mapping[str, FieldValue]) -> bool:
    """Tells whether the fields are a creature's, and not only a note's title and tags."""
    keys = [field_key(key) for key, value in fields.items() if value]
    return any(_LINES.get(key) in ("ac", "hp", "cmd") or key in (*_SCORES, "saves") for key in keys)


def read_fields(fields: Mapping[str, FieldValue], name: str = "") -> SheetReading:
    """Reads one creature. A field that is no line of a stat block is read as a spreadsheet's column."""
    draft, lines = SheetBuilder(name_in(fields) or name), dict[str, str]()
    named = {field_key(key): value for key, value in fields.items()}
    for label, text in _lines(draft, named):
        text = tidy(text[:FIELD_CHARACTERS])
        if label in _LISTS and label in lines:
            lines[label] += f", {text}"
        elif _figure(lines.setdefault(label, text)) != _figure(text):
            draft.notes.append(
                f"It gives {label} as both {cited(lines[label])} and {cited(text)}. The first was kept."
            )
    for key, value in fields.items():
        _read_other(draft, key, value, flags="skills" in named or "land" in named)
    _read_lines(draft, lines)
    read_prose(draft, _prose(named.get("specialabilities", "")))
    return draft.reading()


def _figure(text: str) -> int | str:
    return text if (number := leading_number(text)) is None else number


def _lines(draft: SheetBuilder, named: Mapping[str, FieldValue]) -> Iterator[tuple[str, str]]:
    """Yields the label and text of each line of a stat block that the fields hold."""
    for key, value in named.items():
        text = flat(value)
        if not text:
            continue
        if key in _SCORES and isinstance(value, list) and _are_scores(value):
            yield from ((ability, flat(each) or "-") for ability, each in zip(ABILITIES, value, strict=True))
        elif key in (*_SCORES, "saves"):
            yield from _labelled(draft, key, value)
        elif re.fullmatch(r"class\d", key):
            yield "class", f"{text} {flat(named.get(f'{key}lvl', ''))}"
        elif key in ("cmb", "cmd", "reach") and (other := flat(named.get(f"{key}other", ""))):
            yield key, f"{text} ({other})"
        elif key in _LINES:
            yield _LINES[key], text


def _are_scores(values: list[FieldValue]) -> bool:
    return len(values) == len(ABILITIES) and not any(re.match(r"(?i)str", flat(each)) for each in values)


def _labelled(draft: SheetBuilder, key: str, value: FieldValue) -> Iterator[tuple[str, str]]:
    """Yields each figure of `Str 15, Dex 14` or `Fort +5, Ref +2`."""
    labels = "fort|ref|will" if key == "saves" else "|".join(ABILITIES)
    found = re.findall(
        rf"\b({labels})[a-z]*:? ?([+-]?\d+|-|none)", tidy(flat(value)[:FIELD_CHARACTERS]).lower()
    )
    if not found:
        draft.unread("saves" if key == "saves" else "the ability scores", flat(value))
    # A later figure is a situational one: "Will +2 (Will +4 vs. fear)".
    yield from dict(reversed(found)).items()


def _read_lines(draft: SheetBuilder, lines: dict[str, str]) -> None:
    read_classes(draft, lines.get("class", ""))
    draft.extend("subtypes", phrases.items(re.sub(r"[()]", "", lines.get("subtypes", ""))))
    abilities.read_auras(draft, lines.get("aura", ""))
    for stat in ("touch", "ff"):
        draft.number(stat, lines.get(stat, ""))
    if lines.get("hd", "").isdecimal():
        draft.number("hd", lines.pop("hd"))
    if "ac" in lines and "ac-parts" in lines:
        lines["ac"] += f" ({lines['ac-parts'].strip('()')})"
    lines["hp"] = (
        f"{lines.get('hp', '-')} ({lines.get('hd', '').strip('()')}) {lines.get('healing', '')}".replace(
            " ()", ""
        ).strip()
    )
    lines["init"] = f"{lines.get('init', '-')}; senses {lines.get('senses', '')}"
    # A number in a table has lost its plus sign.
    lines["skills"] = re.sub(r"(?<=[a-zA-Z)]) (?=\d+(?:[,;]|$))", " +", lines.get("skills", ""))
    read_lines(draft, lines)


def _read_other(draft: SheetBuilder, name: str, value: FieldValue, flags: bool) -> None:
    key, text = field_key(name), flat(value)
    if key in ("gear", "combatgear", "othergear"):
        draft.gear += gear_entries(tidy(text[:FIELD_CHARACTERS]))
    known = (*NAME_FIELDS, *_SCORES, "saves", "specialabilities", "cmbother", "cmdother", "reachother")
    if (
        not text
        or key in _LINES
        or key in known
        or _PASSED_OVER.fullmatch(key)
        or re.fullmatch(r"class\d", key)
    ):
        return
    if key in _SPELL_LISTS:
        _read_spells(draft, _SPELL_LISTS[key], value)
    elif key in _MOVEMENT and flags and text in ("0", "1"):
        # The database marks with these whether it has such a speed.
        return
    elif key in ("basespeed", "flyspeed", "climbspeed", "swimspeed", "burrowspeed"):
        if text.isdecimal():
            draft.number(f"{key.removesuffix('speed')}-speed".removeprefix("base-"), text)
    elif key in ("monster", "creature", "extends"):
        draft.notes.append(f"It builds on {cited(text)}, whose own figures are not in this file.")
    elif not isinstance(value, str) and column_for(name) not in ("special", "abilities"):
        draft.notes.append(f"{cited(name)} is not one value, and was left out.")
    else:
        read_cell(draft, "cr" if key == "monstercr" else column_for(name), tidy(text[:FIELD_CHARACTERS]))


def _entries(value: FieldValue) -> list[tuple[str, str]]:
    """Returns the names and texts of a table, or of a list of `name` and `desc`."""
    if isinstance(value, str):
        return [("", flat(value))]
    if isinstance(value, list):
        return [entry for each in value for entry in _entries(each)]
    if "desc" in value:
        return [(flat(value.get("name", "")), flat(value["desc"]))]
    return [(name, flat(text)) for name, text in value.items()]


def _prose(value: FieldValue) -> str:
    # A name with no (Ex) or (Su) would run into the paragraph before it.
    marked = (
        (name if not name or name.endswith(")") else f"{name} (Ex)", text) for name, text in _entries(value)
    )
    return "\n".join(f"{name} {text}" for name, text in marked)


def _read_spells(draft: SheetBuilder, kind: str, value: FieldValue) -> None:
    text = "\n".join(f"{name}-{text}" if name else text for name, text in _entries(value))
    if is_dash(text):
        return
    # Fantasy Statblocks counts before the name, as in "2xbarkskin (DC 14)".
    text = re.sub(r"\b(\d\d?)x([a-z][^,(\n]{0,60})", r"\2 (\1) ", text)
    # The database keeps each list's heading, and may hold several lists in one cell.
    parts = [kind, *re.split(f"(?i)({spells.HEADING})", text[: LIST_CHARACTERS * 3])]
    for heading, listing in zip(parts[::2], parts[1::2], strict=True):
        if listing.strip():
            spells.read_spell_list(draft, heading, listing)
