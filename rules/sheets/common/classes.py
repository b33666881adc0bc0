"""A character's classes and level, from a line such as `Male elf fighter 3/rogue 2, age 27`."""

import re

from rules.book.shipped import shipped_section
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.text import cited, masked

_TABLE = {key.replace("-", " "): entry for key, entry in shipped_section("classes").items()}
_ALIASES: dict[str, str] = {alias: name for name in _TABLE for alias in _TABLE[name].get("aliases", ())}
_RACES = shipped_section("races")
_OTHER_RACES = (
    "aasimar|catfolk|dhampir|drow|fetchling|goblin|hobgoblin|ifrit|kitsune|kobold|orc|oread|ratfolk|sylph|tengu"
    "|tiefling|undine"
)
CASTER = "|".join(name for name in (*_TABLE, *_ALIASES) if "casting" in _TABLE[_ALIASES.get(name, name)])
_NAMES = "|".join(sorted([*_TABLE, *_ALIASES], key=len, reverse=True))
# Medium is a size, unless a level follows it.
_KNOWN = rf"(?<![a-z])(?!medium(?! \d))(?:{_NAMES})(?![a-z])"
_LEVEL = r"(?<![\d.#+])([1-3]?\d)(?:st|nd|rd|th)?(?![\d'\"a-z]|[.,]\d)"
_CLASS = re.compile(rf"({_KNOWN})(?: of(?: [a-z'-]{{1,20}}){{1,3}})?(?:[ \0:/-]{{0,80}}{_LEVEL})?")
_STATED = re.compile(rf"\b(?:level|lvl|lv)s?[.: ]{{0,3}}{_LEVEL}|{_LEVEL}[- ](?:level|lvl)\b")
_OTHER = re.compile(rf"(?<![a-z'-])((?:[a-z'-]{{2,20}} ){{0,2}}[a-z'-]{{3,20}})[ \0/]{{1,80}}{_LEVEL}")
_RACE = "human|(?:half-)?(?:elf|orc)|dwarf|gnome|halfling"
PERSON = rf"\b(?:(?:fe)?male|{_RACE})\b"
_NO_ARCHETYPE = rf"{PERSON}|\b(?:favou?red|level|lawful|neutral|chaotic|small|medium|class)\b"
# Numbers that stand beside a class and are no level. The last six words are mythic paths.
_NO_LEVEL = re.compile(
    r"\b(?:aged?|[cm]r|e?xp|experience|height|weight|pg|page|points?|fame|prestige|tier|caster level|cl|speed"
    r"|archmage|champion|guardian|hierophant|marshal|(?<!arcane )trickster)[.:= ]{1,3}\d[\d/,.]*"
    r"|\d[\d,]* ?(?:years?|yrs?|y/?o|lbs?|kg|cm|ft|gp|xp)\b|favou?red class.*|source .*"
)


def _class_named(name: str) -> str:
    return _ALIASES.get(name, name)


def least_base_save(classes: str, level: int, save: str) -> int:
    """Returns the lowest base save that these classes can have at this level in all."""
    names = classes.split(", ")
    is_good = all(save in _TABLE.get(name, {}).get("good-saves", ()) for name in names)
    return 2 + level // 2 if is_good else max(level // 3 - len(names) + 1, 0)


def caster_in(text: str) -> str:
    """Returns the spellcasting class that a heading names, or an empty string."""
    found = re.search(rf"\b(?:{CASTER})\b", text.lower())
    return _class_named(found[0]) if found else ""


def prepares_spells(text: str) -> bool:
    """Tells whether the first spellcasting class that the text names, if any, prepares its spells."""
    caster = caster_in(text)
    return not (caster and _TABLE[caster]["casting"].get("known"))


def names_a_class(text: str) -> bool:
    return bool(re.search(_KNOWN, masked(text.lower())))


def is_a_description(line: str) -> bool:
    """Tells whether the line gives a class with its level, or a sex or a race and a level."""
    text = _plain(line)
    if names_a_class(text):
        return bool(_STATED.search(text)) or any(found[2] for found in _CLASS.finditer(text))
    return bool(re.search(PERSON, text) and (_OTHER.search(text) or _STATED.search(text)))


def stated_level(text: str) -> int | None:
    """Returns the level that the text gives by that word, as in `Level: 3` or `3rd-level`."""
    found = _STATED.search(_plain(text))
    return int(found[1] or found[2]) if found else None


def _plain(text: str) -> str:
    unbracketed = re.sub(r"\(((?:level |lvl ?)?\d\d?)\)", r" \1 ", " ".join(text.lower().split())[:400])
    return _NO_LEVEL.sub(";", masked(unbracketed))


def read_classes(draft: SheetBuilder, written: str, is_a_field: bool = True) -> None:
    """Reads the classes of a field or a line. One that the table lacks is kept, and pointed out."""
    text = _plain(written)
    stated = [int(first or second) for first, second in _STATED.findall(text)]
    text = _STATED.sub(";", text)
    names = [_class_named(found[1]) for found in _CLASS.finditer(text)]
    levels = [int(found[2]) for found in _CLASS.finditer(text) if found[2]]
    rest = re.sub(PERSON, ";", _CLASS.sub("§", text))
    # Beside a known class, a word and a number are another only if the two are joined as in a list.
    joint = "[/+,;&]" if is_a_field else "[/+]"
    others = [
        found
        for found in _OTHER.finditer(rest)
        if not names
        or re.search(f"{joint} ?$", rest[: found.start()])
        or re.match(f" ?{joint}", rest[found.end() :])
    ]
    levels += [int(found[2]) for found in others]
    if len(levels) < len(names):
        # `Paladin / Oracle 3 / 3`
        levels += [int(level) for level in re.findall(rf"(?<=[/§]) ?{_LEVEL}", rest)]
    unknown = [found[1] for found in others]
    if not names and not unknown:
        unknown = re.findall(r"[a-z][a-z' -]{1,30}[a-z]", rest)
    add_classes(draft, [*names, *unknown])
    if "cr" not in draft.stats:
        for archetype in _archetypes(written):
            draft.unread("class", archetype)
    if 1 < len(levels) == len(names + unknown):
        split = zip((*names, *unknown), levels, strict=True)
        draft.stats["class-levels"] = ", ".join(f"{name} {level}" for name, level in split)
    _read_level(draft, levels, stated, len(names + unknown), bool(re.search(r"(?i)gestalt|//|\|\|", written)))


def _archetypes(written: str) -> list[str]:
    """Returns what stands in brackets after a class, or between a race and a class: `elf kensai magus`."""
    text = " ".join(written.lower().split())[:400]
    found = (
        *re.findall(rf"{_KNOWN}(?: \d\d?)? ?\(([a-z][a-z ,/'-]{{2,60}})\)", text),
        *re.findall(rf"\b(?:{_RACE}) ([a-z -]{{4,30}}?) {_KNOWN}", _STATED.sub(";", text)),
    )
    return [each for each in found if not (names_a_class(each) or re.search(_NO_ARCHETYPE, each))]


def _read_level(draft: SheetBuilder, levels: list[int], stated: list[int], count: int, gestalt: bool) -> None:
    if not levels and len(stated) == count:
        levels, stated = stated, []
    total = max(levels, default=0) if gestalt else sum(levels)
    if level := draft.stats.get("level") or next(iter(stated), total):
        draft.stats["level"] = level
    if gestalt and total and not stated:
        draft.notes.append(f"As a gestalt character, it was taken to be of level {level}.")
    elif total and total != level:
        draft.notes.append(f"Its level is {level}, but its classes add up to {total}. The {level} was kept.")


def read_race(draft: SheetBuilder, written: str) -> None:
    """Takes a character's race. One that the table has gives the size, where the sheet does not."""
    name = re.split(r"[(,;/]", written.lower())[0].strip()
    key = name.replace(" ", "-")
    if key in _RACES:
        name = key
        draft.stats.setdefault("size", _RACES[key].get("size", "medium"))
    if re.fullmatch(r"[a-z][a-z' -]{2,30}", name):
        draft.stats["race"] = name


def race_in(description: str) -> str:
    """Returns the race of `Male half orc monk 2`: one of the table's, or else the word after the sex."""
    text = masked(description.lower()).replace("half ", "half-")
    known = (word for word in re.findall(r"[a-z-]+", text) if word in _RACES)
    other = re.search(
        rf"\b(?:fe)?male (?:[lnc][gne] )?(?!unchained)([a-z-]{{3,20}}) (?:unchained )?{_KNOWN}", text
    )
    other = other or re.search(rf"\b({_OTHER_RACES}) (?:unchained )?{_KNOWN}", text)
    return next(known, other[1] if other else "")


def add_classes(draft: SheetBuilder, names: list[str]) -> None:
    """Takes classes by their names, and points out any that the table lacks."""
    for name in filter(None, (name.lower() for name in names)):
        known = re.fullmatch(rf"(?:unchained )?({_NAMES})(?: \(.*| unchained)?", name)
        draft.extend("class", [_class_named(known[1]) if known else name.partition(" (")[0]])
        if not known:
            draft.notes.append(
                f"{cited(name)} is not a class that Legsweep knows. Check the class and level."
            )
