"""The feats, abilities and spells among a Myth-Weavers sheet's boxes, which players fill as they please."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.creatures.abilities import Owned, from_text
from rules.rulesets import load
from rules.sheets.common import abilities, spells
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.common.classes import caster_in
from rules.sheets.limits import SPELLS_LISTED
from rules.sheets.text import leading_number

_LEVEL = re.compile(r"(?:level|lvl) ?(\d)|(\d)(?:st|nd|rd|th)?(?: level)?|(cantrips|orisons)", re.IGNORECASE)
_DECORATION = " -=#*_:"
_WORDS_IN_A_SPELL = 5


class SpellBox(NamedTuple):
    """One line of the spell table, and what stands in its box for the number prepared."""

    text: str
    prepared: str


def read_notes(draft: SheetBuilder, lines: Sequence[str]) -> None:
    """Reads each line that opens with a feat or a class feature which the bot plays, or with `Feat:`."""
    for line in lines[:SPELLS_LISTED]:
        # "LVL 3) Combat Casting - +4 concentration" and "Amorphous: immune to…".
        parts = [p.strip(_DECORATION) for p in re.split(r" - | -> |:(?![^(]*\))|^[^(]{1,12}\)", line)[:2]]
        found = next(filter(_is_a_characters, (from_text(load("core"), part) for part in parts)), None)
        if found and found.ability.feat:
            draft.extend("feats", [found.text])
        elif found:
            abilities.read_qualities(draft, found.text)
        elif (
            len(parts) > 1
            and parts[0].lower().endswith("feat")
            and len(parts[1].split()) <= _WORDS_IN_A_SPELL
        ):
            draft.extend("feats", [parts[1].removesuffix(" (Combat)")])


def _is_a_characters(found: Owned) -> bool:
    """Tells a feat or a class feature from a monster's ability of the same name, such as distraction."""
    return bool(found.key) and (found.ability.feat or "hit" not in found.ability.when)


def read_spell_boxes(draft: SheetBuilder, boxes: Sequence[SpellBox], slots: dict[int, int]) -> None:
    """Reads the spells that stand under a level, as `Level 1:` or `1st: Bless, Shield`."""
    counted = any(leading_number(box.prepared) for box in boxes)
    heading, opening, level, text = "prepared" if counted else "known", "", None, []
    for box in boxes[:SPELLS_LISTED]:
        line = box.text.strip(_DECORATION)
        label, _, rest = line.partition(":")
        if found := _LEVEL.fullmatch(label.strip()):
            level = int(found[1] or found[2] or 0)
            text.append(
                opening + rest
                if opening
                else spells.level_group(level, slots if "known" in heading else {}, [rest])
            )
        elif rate := re.search(r"\d/day", line) if box.text.endswith(":") else None:
            heading, opening, level = "spell-like", f"{rate[0]}-", None
            text += [f"{heading}:"]
        elif caster_in(line) and box.text != line:
            heading = f"{caster_in(line)} {'prepared' if counted or 'prepared' in line.lower() else 'known'}"
            opening, level = "", None
            text += [f"{heading}:"]
        elif level is not None:
            text += _spell(box, counted)
    if text:
        spells.read_spells(draft, f"{'prepared' if counted else 'known'}: ; {'; '.join(text)}")


def _spell(box: SpellBox, counted: bool) -> Iterator[str]:
    """Yields the box's spell, unless the box holds a note or a spell that is not prepared."""
    name, count = box.text.rpartition(":")[2].strip(_DECORATION), leading_number(box.prepared)
    is_a_note = len(name.split()) > _WORDS_IN_A_SPELL or (":" in box.text and not count)
    if not is_a_note and (box.prepared not in ("", "0") or not counted):
        yield f"{name} ({count})" if count else name
