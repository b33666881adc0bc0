"""A stat block's spell lists, kept as names and figures."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from grammar.errors import Refusal
from grammar.spell_list import Listed, ListKind, SpellList, parse_spells
from rules.characters.levels import as_choices
from rules.creatures.abilities import from_text
from rules.creatures.build import Build
from rules.creatures.casters import casters_of
from rules.names import squash
from rules.rulesets import load
from rules.sheets.common.abilities import read_abilities
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.common.classes import CASTER, caster_in
from rules.sheets.limits import LIST_CHARACTERS
from rules.sheets.text import is_dash

# For a text whose brackets are masked, as in "Druid (Aquatic Druid) Spells Prepared".
HEADING = (
    rf"(?:(?:{CASTER}|domain|bloodline|arcane school)(?: \0+)? )?"
    r"(?:spell-like abilit(?:ies|y(?= ?\0+ ?(?:\d|at will|const)))|(?:spells|extracts) (?:known|prepared))"
)
# What follows the last spell: the key to its marks, and the schools that it lacks.
_FOOT = re.compile(
    r"(?:(?:\[?d\]? ?)?domain spells?\b|(?:opposition|prohibited) schools?|\* ?(?:see|this|these)"
    r"|(?-i:Domains?|Bloodline|Patron|Mystery) |(?:(?<=\s)|^)(?:bloodline|patron|mystery) ).*",
    re.IGNORECASE | re.DOTALL,
)
LEVEL_LINE = (
    r"^(?:- )?(?:(?:level|lvl) ?(\d)|(\d)(?:st|nd|rd|th)?(?:[ -]level)?|cantrips|orisons)"
    r"( \([^()\n]*\))?(?::| -) ?"
)
_LEVEL_LINE = re.compile(LEVEL_LINE, re.IGNORECASE | re.MULTILINE)
_DAILY = re.compile(r"\b([1-9])(?:st|nd|rd|th)? \((\d\d?)/day\)")
SLOTS_BY_THE_TABLE = "It lists fewer spells than it can prepare, so `slots` follows its class table"
EXTRA_SLOT = re.compile(r"\bdomains?\b|(?:opposition|prohibited) schools?", re.IGNORECASE)
_WORDS_IN_A_NAME, _WORDS_IN_A_NOTE = 6, 16


def spoken(name: str) -> str:
    """Returns `Greater Scrying` for an index's `Scrying, Greater`."""
    return re.sub(r"(?i)(.+), (greater|lesser|mass|communal)\b(.*)", r"\2 \1\3", name)


def level_group(level: int, slots: Mapping[int, int], spells: Iterable[str]) -> str:
    """Returns one level of a list, as in `2 (4/day)-web, blur`."""
    daily = f" ({slots[level]}/day)" if slots.get(level) else ""
    return f"{level}{daily}-{', '.join(spells)}"


def with_printed_levels(listing: str) -> str:
    """Returns a list whose lines open with `Level 1:`, `2nd level -` or `Cantrips:` as print has them."""
    return _LEVEL_LINE.sub(lambda line: f"{line[1] or line[2] or 0}{line[3] or ''}-", listing)


def read_spell_list(draft: SheetBuilder, heading: str, text: str) -> None:
    """Reads what a block prints under a heading such as `Wizard Spells Prepared`."""
    words = heading.lower()
    kind: ListKind = "known" if "known" in words else "prepared" if "prepared" in words else "spell-like"
    listing = _FOOT.sub("", text[:LIST_CHARACTERS]).strip()
    if re.search(r"\);\s", listing) and listing.endswith(";"):
        # A builder's list, in which a comma is part of a name.
        listing = re.sub(r"(?<=[;-]) ([^;()]+)", lambda name: f" {spoken(name[1])}", listing)
    if kind == "prepared" and all(each.kind == "spell-like" for each in draft.spells):
        draft.slots = {int(level): int(count) for level, count in _DAILY.findall(listing)}
        draft.extra_slot |= bool(EXTRA_SLOT.search(text))
    read_spells(draft, f"{caster_in(heading)} {kind}{'' if listing.startswith('(') else ':'} {listing}")


def read_spells(draft: SheetBuilder, text: str) -> None:
    """Reads spell lists that are written as the stat `spells` takes them."""
    try:
        lists = () if is_dash(text) else parse_spells(text[:LIST_CHARACTERS].strip())
    except Refusal:
        draft.unread("spells", text)
        return
    for found in lists:
        for spell in found.spells:
            if not _is_a_name(spell):
                draft.unread("spells", spell.name)
        named = [_brief(spell) for spell in found.spells if _is_a_name(spell)]
        features = [spell for spell in named if found.kind == "spell-like" and _is_a_feature(spell)]
        for spell in features:
            figures = (spell.uses and f"{spell.uses}/{spell.per}", spell.note, spell.dc and f"DC {spell.dc}")
            written = ", ".join(each for each in figures if each)
            read_abilities(draft, f"{spell.name} ({written})" if written else spell.name)
        if spells := tuple(spell for spell in named if spell not in features):
            draft.spells.append(replace(found, spells=spells))


def _is_a_feature(spell: Listed) -> bool:
    """Tells a domain's, a school's or a bloodline's power from a spell."""
    book = load("core")
    return squash(spell.name) not in book.spells.names and bool(from_text(book, spell.name).ability.classes)


def _is_a_name(spell: Listed) -> bool:
    return spell.name[0].isalpha() and len(spell.name.split()) <= _WORDS_IN_A_NAME


def _brief(spell: Listed) -> Listed:
    """Returns the spell with its note, less any cross-reference or prose."""
    clauses = re.sub(r"self plus [^,]*(?:,\d[^,]*)?", "self only", spell.note.lower()).split(", ")
    kept = (c for c in clauses if len(c.split()) <= _WORDS_IN_A_NOTE and not re.search(r"^see |[()]", c))
    return replace(spell, note=", ".join(kept))


def read_slots(draft: SheetBuilder, by_level: dict[int, int]) -> None:
    """Takes a character's spells a day. Those of level 0 are never spent."""
    if highest := max((level for level, count in by_level.items() if count and level <= 9), default=0):
        draft.stats["slots"] = "/".join(str(by_level.get(level, 0)) for level in range(1, highest + 1))


def read_casting(draft: SheetBuilder) -> None:
    """Takes a character's caster level and slots from its first list of class spells."""
    if spells := next((each for each in draft.spells if each.kind != "spell-like"), None):
        if spells.cl is not None:
            draft.stats["cl"] = spells.cl
        listed = _slots(spells) | draft.slots
        read_slots(draft, _with_open_slots(draft, spells, listed) if spells.kind == "prepared" else listed)


def _with_open_slots(draft: SheetBuilder, spells: SpellList, listed: dict[int, int]) -> dict[int, int]:
    """Returns the slots of a prepared list. A level with fewer spells than the class's table has the table's.

    Such a list gives no slots at all where the casting ability, and so the bonus spells, are unknown.
    """
    build = Build(
        load("core"),
        as_choices(draft.stats | {"class": draft.stats.get("class-levels", draft.stats["class"])}),
    )
    casters = (each for each in casters_of(build)[0] if each.kind == "prepared")
    caster = next((each for each in casters if spells.caster in ("", each.name)), None)
    if not caster or "level" not in draft.stats:
        return listed
    choices = (build.book.choices[key] for key in build.classes[caster.name].choices)
    extra = draft.extra_slot or any(
        each.spells == "slot" and all(option.spells for option in each.options.values()) for each in choices
    )
    short = {
        level: count + extra
        for level, count in enumerate(caster.per_day)
        if level and level not in draft.slots and listed.get(level, 0) < count + extra
    }
    if not short:
        return listed
    if caster.casting.ability not in draft.stats:
        return {}
    draft.notes.append(f"{SLOTS_BY_THE_TABLE}, with {'a' if extra else 'no'} domain or school slot.")
    return listed | short


def _slots(spells: SpellList) -> dict[int, int]:
    slots: Counter[int] = Counter()
    for spell in spells.spells:
        if spell.level and spell.uses:
            slots[spell.level] = spell.uses + (slots[spell.level] if spells.kind == "prepared" else 0)
    return dict(slots)
