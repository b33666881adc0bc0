"""The abilities that a stat block lists, put as the stat `special` holds them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from grammar.attack_line import parse_attacks
from grammar.errors import Refusal
from grammar.special import parse_special
from rules.book.own_abilities import is_quiet
from rules.book.shipped import CONTENT, read_toml
from rules.creatures.abilities import SAVES, Owned, from_text, line_weapons, owned, riders
from rules.creatures.sheet_words import has_figures, written_conditions, written_harms
from rules.creatures.weapons import Strike, stems, weapon_type
from rules.rulesets import load
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.common.paragraphs import Paragraph
from rules.sheets.common.phrases import (
    items,
    read_defensive_abilities,
    vulnerabilities,
)
from rules.sheets.limits import ABILITIES_LISTED
from rules.sheets.text import is_dash, masked, tidy
from rules.state.sheet import Stats

_PRINTED = read_toml(CONTENT / "creatures" / "printed-abilities.toml")
_WORDS_IN_A_CLAUSE = 5
_SAID_BY_A_HIT = ("on a hit", "melee touch", "one target", "when struck", "when struck in melee")
# The book's own ability has its moment and its outcomes already.
_SAID_BY_THE_BOOK = (*_SAID_BY_A_HIT, "in a grapple", "partial", "negates")
# Each spelling of a figure, and the short one that is kept.
_SHORTER = {
    r"\bbr?\. weapon": "breath weapon",
    r"\belect\.": "electricity",
    **_PRINTED["renamed"],
    r"\bneg\.": "negative",
    r"(?<!internal )\bfort(?:itude|\.)": "Fort",
    r"\breflex\b": "Ref",
    r"\b1/(\d+ (?:round|minute|hour)s)": r"every \1",
    r"\bfor half\b": "half",
    r"\b(?:usable )?(?:once )?every\b": "every",
    r"\b(?:usable )?once per (minute|hour)\b": r"every 1 \1",
    r"(?<=\d )(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)\b": r"\1",
    r"(?<=[a-z]) damage\b(?=[,;)]| plus| and)(?<!\bno damage)(?<=[a-z]{3} damage)(?=.*\))": "",
    r"\b(\w+) are immune\b[^,;)]*": r"not \1",
    r"\*|\[\w{1,6}\]| ?\((?:ex|su|sp)\)| ?\[see [^\]]*\]": "",
}
# `15 ft. with bite, gore` and `(bite 15 ft.)`.
_FEET_WITH = re.compile(r"(\d{1,3})[- ]?(?:f[eot.]{1,4}|')? ?(?:with |w/ ?|for )([a-z][a-z ,]{0,60})")
_WEAPON_THEN_FEET = re.compile(r"[(,;] ?([a-z][a-z ]{0,40}?):? (\d{1,3})\b")
_BARE_AURA = re.compile(
    r"^(acid|cold|electricity|fire|fear|courage|resolve|justice|faith|righteousness)(?= \(|$)"
)
_WRITTEN_SO = {"dc": "DC", "ac": "AC"} | {
    word: word.title() for word in ("fort", "ref", "will", "str", "dex", "con", "int", "wis", "cha")
}


def read_abilities(draft: SheetBuilder, text: str) -> None:
    """Reads a line of abilities. One that the bot does not know is kept too."""
    for item in _listed(draft, text):
        _add(draft, item)


def read_qualities(draft: SheetBuilder, text: str) -> None:
    """Reads loose words, of which only those that the bot can play are kept."""
    for item in _listed(None, text):
        found = from_text(load("core"), item)
        if _has_effect(found):
            _add(draft, item)


def read_special_qualities(draft: SheetBuilder, text: str) -> None:
    """Reads the SQ or the Senses line. What the bot cannot play is kept for the GM."""
    for item in _listed(None, text):
        if _has_effect(found := from_text(load("core"), item)):
            _add(draft, item)
        else:
            _keep_for_the_gm(draft, found)


def _keep_for_the_gm(draft: SheetBuilder, found: Owned) -> None:
    if not is_quiet(found.name) and not found.ability.feat:
        draft.for_the_gm.setdefault(found.name, found.text)


def _has_effect(found: Owned) -> bool:
    """Tells whether the book plays the ability with these figures, and it is no feat."""
    return bool(found.key) and not found.ability.feat and has_figures(load("core"), found)


def _forces_a_save(found: Owned) -> bool:
    return not found.key and not found.shown_only and bool(found.figures.dc or found.figures.quantities)


def read_auras(draft: SheetBuilder, text: str) -> None:
    """Reads the Aura line, where `fire` is short for `fire aura`."""
    for item in _listed(draft, text):
        _add(draft, _BARE_AURA.sub(r"\1 aura", item))


def read_defenses(draft: SheetBuilder, text: str) -> None:
    """Reads the Defensive Abilities line. A type's traits go with the immunities."""
    read_defensive_abilities(draft, text)
    read_abilities(draft, ", ".join(item for item in items(text) if not item.lower().endswith(" traits")))


def read_weakness_line(draft: SheetBuilder, text: str) -> None:
    """Reads the Weaknesses line. What is no vulnerability to energy is kept as a reminder."""
    for item in items(text.lower()):
        if energies := vulnerabilities(item):
            draft.extend("vulnerable", energies)
        else:
            read_abilities(draft, item)
        draft.weaknesses.add(item)


def read_healing(draft: SheetBuilder, text: str) -> None:
    """Reads regeneration and fast healing, from wherever they stand on the hp line."""
    for found in re.finditer(r"(?:regeneration|fast healing) ?\d{1,3}(?: ?\([^()]*\))?", text, re.IGNORECASE):
        read_abilities(draft, found[0])


def _listed(draft: SheetBuilder | None, text: str) -> Iterator[str]:
    # A greater rage is a rage too, and its rounds are that one's.
    text = re.sub(r"(?i)\b((?:greater|mighty) rage)( \([^()]*\))", r"rage\2, \1", text)
    # A comma is sometimes lost between two abilities that both have brackets.
    for item in items(re.sub(r"\) (?=[a-z ]{3,30}\()(?!or |and |plus )", "), ", text))[:ABILITIES_LISTED]:
        try:
            if not is_dash(item) and (short := _compact(item)):
                yield short
        except Refusal:
            if draft:
                draft.unread("special", item)


def _compact(item: str) -> str:
    """Returns an ability with its figures in their short spellings, and without any clause of prose."""
    text = item.lower()
    for spelling, short in _SHORTER.items():
        text = re.sub(spelling, short, text, flags=re.IGNORECASE)
    text = re.sub(r"(?<!at )\b[a-z]{2,4}\b", lambda word: _WRITTEN_SO.get(word[0], word[0]), text)
    if not (parsed := parse_special(text)):
        return ""
    if len(masked(text).split()) > 2 * _WORDS_IN_A_CLAUSE:
        raise Refusal("This is a sentence.")
    if not (found := re.fullmatch(r"([^()]*?) ?\(([^()]*)\)", text)):
        return parsed[0].text if len(parsed) == 1 else text
    return _joined(found[1], [clause for clause in _clauses(found[2]) if not _is_prose(clause)])


def _clauses(aside: str) -> list[str]:
    return [clause.strip() for clause in re.split(r"[,;](?![^\[]*\])", aside)]


def _is_prose(clause: str) -> bool:
    long = len(clause.split()) > _WORDS_IN_A_CLAUSE and not re.search(r"\d", clause)
    return long or bool(re.match(r"see |as per |(?:always )?as an? ", clause))


def _joined(name: str, clauses: Iterable[str]) -> str:
    figures = ", ".join(dict.fromkeys(filter(None, clauses)))
    return f"{name} ({figures})" if figures else name


def _add(draft: SheetBuilder, text: str) -> None:
    """Lists an ability once. Of a bare name and the same name with figures, the figures are kept."""
    name = _name(text)
    if name == text and any(_name(other) == name for other in draft.abilities):
        return
    if name in draft.abilities:
        draft.abilities[draft.abilities.index(name)] = text
    elif text not in draft.abilities and len(draft.abilities) < ABILITIES_LISTED:
        draft.abilities.append(text)


def _name(text: str) -> str:
    return parse_special(text)[0].name or text


def doubt_class_features(draft: SheetBuilder) -> None:
    """Points out a monster's ability that has the name of a class's, and may be another thing."""
    for found in (from_text(load("core"), text) for text in draft.abilities):
        if found.ability.classes and found.ability.does and found.ability.does.save:
            whose = found.ability.classes[0]
            draft.notes.append(f"Its {found.name} is played as the {whose}'s. Check that it is the same.")


def listed_names(draft: SheetBuilder) -> list[str]:
    """Returns the name of each ability that the block's lines have given so far, its attacks' too."""
    return [*map(_name, draft.abilities), *_carried(draft)]


def _carried(draft: SheetBuilder) -> list[str]:
    book = load("core")
    return [found.name for rider in riders(book, draft.stats) for found in owned(book, rider)]


def read_paragraphs(draft: SheetBuilder, paragraphs: Iterable[Paragraph]) -> None:
    """Adds the paragraphs' figures to the abilities that the lines list. It needs the attack lines read."""
    paragraphs = list(paragraphs)[:ABILITIES_LISTED]
    for paragraph in paragraphs:
        try:
            _read_paragraph(draft, paragraph, [each.name.lower().strip() for each in paragraphs])
        except Refusal:
            draft.unread("special", paragraph.name)
    _fill_in_damage(draft)
    _fill_in_grips(draft)


def _read_paragraph(draft: SheetBuilder, paragraph: Paragraph, described: list[str]) -> None:
    book, name = load("core"), re.sub(r" ?\(.*|[,;*]", "", tidy(paragraph.name).lower())
    carried = _carried(draft)
    # The line says "plus poison", and the paragraph is headed "Poison Use".
    if paragraph.affliction in carried and paragraph.affliction not in described and name not in carried:
        name = paragraph.affliction
    # A poison that no weapon delivers is renamed, or it would apply to every weapon's hits.
    if paragraph.via and name == paragraph.affliction and not _is_delivered(draft, paragraph, carried):
        name, paragraph = f"{paragraph.via} {name}", replace(paragraph, via="")
    # A weakness is skipped: its save is one that the creature makes, not one that it forces.
    if not parse_special(name) or name in draft.weaknesses or name.endswith(" traits"):
        return
    weapon = next((each.name for each in line_weapons(draft.stats) if stems(name) <= stems(each.name)), "")
    if weapon and paragraph.range:
        _add(draft, f"weapon range ({name}, {paragraph.range})")
    if weapon and paragraph.deals:
        _add(draft, f"weapon damage ({name}, {paragraph.deals})")
    # The attack's line holds all that such a paragraph is likely to say.
    weapon = weapon if paragraph.range or paragraph.deals else ""
    listed = next((text for text in draft.abilities if _subject(text) == _subject(name)), "")
    if listed and paragraph.course and from_text(book, listed).figures.period:
        # A second disease is one more ability.
        listed = ""
    found = from_text(book, listed or name)
    text = _with_figures(found, paragraph, placed=found.name in carried)
    merged = from_text(book, text)
    parse_special(text)
    if listed:
        draft.abilities[draft.abilities.index(listed)] = text
    elif text != name if found.name in carried else _has_effect(merged) or _forces_a_save(merged):
        _add(draft, text)
    elif found.name not in carried and not _has_effect(found) and not (found.ability.does or weapon):
        _keep_for_the_gm(draft, found)


def _is_delivered(draft: SheetBuilder, paragraph: Paragraph, carried: list[str]) -> bool:
    """Tells whether an attack delivers the affliction. On a sheet with no attacks, one is assumed to."""
    weapons = [weapon.name.lower() for weapon in line_weapons(draft.stats)]
    named = any(paragraph.via.removesuffix("s") in weapon for weapon in weapons)
    return named or not weapons or paragraph.affliction in carried


def _subject(text: str) -> str:
    """Returns an ability's name without the word that the Aura line leaves out: `sleep` for `sleep aura`."""
    return re.sub(r"^aura of | aura$", "", from_text(load("core"), text).name)


def _with_figures(found: Owned, paragraph: Paragraph, placed: bool) -> str:
    """Returns the ability's text, with each of the paragraph's figures that it lacks and can use."""
    book, own = load("core"), parse_special(found.text)[0].figures
    power = found.ability.does if found.key else None
    if found.key and not power and has_figures(book, found):
        return found.text
    takes = not power or power.has("written") or bool(paragraph.course)
    lacks_harm = takes and not written_harms(book, own) and not (found.key and own.numbers)
    lacks_effect = not power or (lacks_harm and not power.gives("target"))
    dc = paragraph.dc if own.dc is None and (not power or power.save) else None
    named = SAVES.keys().isdisjoint(own.words) and paragraph.save and (own.dc or dc or paragraph.course)
    save = paragraph.save if named and (not power or power.save) else ""
    conditions = () if written_conditions(book, own) or not lacks_effect else paragraph.conditions
    harms = paragraph.harms if lacks_harm else ()
    plays = bool(save or own.dc or harms or paragraph.course)
    # No reading of prose can be sure to have the whole of a rule that the book lacks.
    in_part = paragraph.in_part or not found.key
    # A hit that carries it needs no moment or touch of its own.
    phrases = [each for each in paragraph.phrases if not (placed and each in _SAID_BY_A_HIT)]
    if found.key:
        phrases = [each for each in phrases if power and each not in (*power.descriptors, *_SAID_BY_THE_BOOK)]
    clauses = (
        paragraph.affliction if not found.key and paragraph.affliction not in own.words else "",
        "" if placed else paragraph.via,
        "" if own.feet or placed else paragraph.reach if not found.key or "-ft." in paragraph.reach else "",
        " ".join(filter(None, (save, f"DC {dc}" if dc else ""))),
        "half" if paragraph.half and harms and save else "",
        *(each for each in paragraph.course if not each.startswith("cure")),
        *harms,
        *conditions,
        paragraph.lasts if not own.lasts and (conditions or not harms) else "",
        *(each for each in paragraph.course if each.startswith("cure")),
        paragraph.uses if not (own.uses or own.recharge or "hit" in found.ability.when) else "",
        *(phrases if plays else ()),
        "in part" if plays and in_part else "",
    )
    head, _, inside = found.text.partition(" (")
    if inside.endswith(")") and ")" not in inside[:-1]:
        return _joined(head, _save_with_its_dc([*_clauses(inside[:-1]), *clauses]))
    return _joined(found.text, clauses)


def _save_with_its_dc(clauses: list[str]) -> list[str]:
    save = next((clause for clause in clauses if clause.lower() in SAVES), "")
    if not save or not any(clause.startswith("DC ") for clause in clauses):
        return clauses
    return [
        f"{save} {clause}" if clause.startswith("DC ") else clause for clause in clauses if clause != save
    ]


def _fill_in_damage(draft: SheetBuilder) -> None:
    book = load("core")
    for at, text in enumerate(draft.abilities):
        found = from_text(book, text)
        dice = _unprinted_damage(found.key, draft.stats)
        if dice and not written_harms(book, found.figures):
            draft.abilities[at] = f"{text[:-1]}, {dice})" if text.endswith(")") else f"{text} ({dice})"


def _fill_in_grips(draft: SheetBuilder) -> None:
    """Marks a one-handed weapon whose damage has half as much Strength again, which Power Attack follows."""
    stats, feats = draft.stats, str(draft.stats.get("feats", ""))
    strength = (score - 10) // 2 if isinstance(score := stats.get("str"), int) else 0
    trained = "specialization" in feats or "weapon training" in listed_names(draft)
    if strength < 2 or trained or "power attack" not in feats or "attack" not in stats or stats.get("shield"):
        return
    for weapon in (each for together in parse_attacks(str(stats["attack"]), True) for each in together):
        type = weapon_type(load("core"), weapon.name)
        one_handed = type.name and {"natural", "light", "unarmed", "two-handed"}.isdisjoint(type.traits)
        if one_handed and weapon.modifier - Strike(weapon).enhancement == strength * 3 // 2:
            _add(draft, f"both hands ({type.name.lower()})")


def _unprinted_damage(key: str, stats: Stats) -> str:
    """Returns the damage that the rules give this ability and that blocks leave out, or an empty string."""
    dice, strength = _PRINTED["damage-by-size"].get(key, {}).get(stats.get("size")), stats.get("str")
    if dice and isinstance(strength, int):
        return f"{dice}{(strength - 10) // 2 * 3 // 2:+}".removesuffix("+0")
    if name := _PRINTED["damage-of-weapon"].get(key):
        for weapon in line_weapons(stats):
            if name in weapon.name.lower() and weapon.dice:
                return f"{weapon.dice}{weapon.modifier:+}".removesuffix("+0")
    return ""


def read_space(draft: SheetBuilder, text: str) -> None:
    """Reads a space in feet. A Tiny creature's is `2-1/2 ft.`."""
    if half := re.match(r"(?:(\d{1,3})[- ]?)??(?:1/2|½|[.,]5)(?!\d)", text):
        draft.stats["space"] = f"{half[1] or 0}.5"
    else:
        draft.number("space", text)
    if both := re.search(r"reach:? ?(\d.*)", text, re.IGNORECASE):
        read_reach(draft, both[1])


def read_reach(draft: SheetBuilder, text: str) -> None:
    """Reads the natural reach, and that of any attack which has its own: `10 ft. (15 ft. with bite)`."""
    draft.number("reach", text)
    text = text.lower()
    own = _FEET_WITH.findall(text) or [(feet, weapons) for weapons, feet in _WEAPON_THEN_FEET.findall(text)]
    for feet, weapons in own:
        with suppress(Refusal):
            _add(draft, f"weapon reach ({' and '.join(items(weapons, ',(?: and)?'))}, {feet} ft.)")
    if "(" in text and not own:
        draft.unread("reach", text[text.index("(") :])
