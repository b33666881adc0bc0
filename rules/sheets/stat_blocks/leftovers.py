"""What a player's sheet has under no label: each clause is read by its shape, or else pointed out."""

import re
from collections.abc import Iterator

from grammar.gear_list import read_coins
from rules.book.own_abilities import is_quiet
from rules.creatures.abilities import from_text, owned
from rules.names import longest, squash
from rules.rulesets import load
from rules.sheets.common import abilities, phrases
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.common.doubts import is_no_name
from rules.sheets.common.spells import HEADING
from rules.sheets.limits import FIELD_CHARACTERS
from rules.sheets.stat_blocks.other_forms import STATE
from rules.sheets.text import cited, masked

_LINES, _SHOWN, _WORDS_IN_A_SENTENCE = 400, 12, 12
# Labels and units, which say nothing that a kept figure does not.
_FILLER = re.compile(
    r"(?:flat|footed|base|atk|attack|hit|damage|dmg|crit|critical|melee|ranged?|save|ft|feet|to|and|or|of|the|vs"
    r"|lvl?|level|total|max|now|bonus|mod|rank|perc|weapon|feat|skill|spell|abilitie|stat|score|sense|gear|sq|day|per"
    r"|equipment|inventory|other|combat|special|defense|offense|known|prepared|dc|st|nd|rd|th|cl|male|female"
    r"|cantrip|orison|extract|full|saving|throw|ability|immunitie|resistance|qualitie|gp|sp|cp|pp|[a-z])s?"
)
_NO_PART_IN_A_FIGHT = re.compile(
    r"(?i)(?:age|height|weight|ht|wt|languages?|player|deity|campaign|d domain spell|favou?red class"
    r"|(?:light|medium|heavy) load|carrying|now|al|xp|racial modifiers?|hero lab|pathfinder|hd|hit dice)\b"
)
# Below such a heading, an ability may be another creature's, or one that is still to come.
_NOT_ITS_OWN = re.compile(
    r"(?i)\W*(?:\w+ )?(?:plan(?:s|ned)?|future|wish ?list|build|progression|next level|background|backstory"
    r"|familiar|companion|eidolon|mount|cohort)\b(?:[^,;\d]{0,30}$|[^,;:]{0,20}:)"
)
_LIST_LABEL = re.compile(
    r"(?i)^(?:(?:(?:class|racial|special) )?(?:features|abilities|talents|powers)|racial traits|special"
    r"|senses|(?:rogue|rage) (?:talents|powers)|discoveries|revelations|arcana|resources|sa|sv) ?[: ] ?"
)
_BULLET = re.compile(r"^[^\w+(]+")
_HEADING = re.compile(r"(?i)\b(?:sheet|block|info\w*|features|traits|notes|items|options|list|stat\w*s)$")
CLASS_OPTION = r"(?:archetypes?|bloodline|domains?|mystery|patron|school|order|discipline|spirit) ?[:-] ?"
_NO_FEATURE = re.compile(
    r"(?i)lawful|chaotic|neutral|good|evil|none|basics|general|magic|spellbook|spellcasting|tactics|ecology"
    r"|appearance|personality|history|encumbrance|loot|treasure|money|misc\w*|overview|summary|movement|common"
)
_FIGHTING_FIGURE = re.compile(r"(?i)\dd\d|[+-]\d|\b(?:dc|dr|sr|ac|hp|resist\w*) ?\d|\d ?/ ?day|\bimmun")
# `11/16 rounds` and `2/3 per day` are what is left and the most.
_USES = re.compile(
    r"(?i)(?:\d+ ?/ ?)?(\d+) ?(?:(rounds|rds|rnds)(?: ?(?:/|per|a) ?day)?|x? ?(?:/|per|a) ?day)\b"
)
_SHAPES = re.compile(r"(?i)\d+(?: rounds)?/day|(?:(?:fort|ref|will) )?\bdc ?\d+|\d+d\d+(?:\+\d+)?")
_MONEY = re.compile(r"(?i)(?:(gold|silver|copper|platinum|[pgsc]p)|money|coins?|cash|wealth):? ?(\d.*)")
_XP = re.compile(r"(?i)(?:e?xp|experience(?: points)?):? ?(\d[\d,]*)(?: ?/ ?[\d,]+)?")
_RESIST = re.compile(r"(?i)(acid|cold|electricity|fire|sonic) resist(?:ance)?:? (\d+)")
_SKILL = re.compile(r"(?i)([a-z][a-z ]+(?:\([a-z ]+\))?):? ?([+-]?\d\d?)")


def read_leftovers(draft: SheetBuilder, text: str) -> None:
    """Reads what the labels have left. It comes last, as it goes by what has been kept."""
    unread, kept, is_its_own = [], _words(_kept(draft)), True
    for line in _lines(text):
        is_its_own = is_its_own and not _NOT_ITS_OWN.match(line)
        left = [] if _is_prose(line, kept) else _read_line(draft, line, kept, is_its_own)
        has_a_feature = is_its_own and not line.endswith(":") and any(map(_may_be_a_feature, left))
        if has_a_feature or (left and _is_worth_a_note(line, left)):
            unread.append(", ".join(left))
    if unread := list(dict.fromkeys(unread)):
        more = f" and {len(unread) - _SHOWN} more" if len(unread) > _SHOWN else ""
        draft.notes.append(f"Not read: {', '.join(map(cited, unread[:_SHOWN]))}{more}.")


def _read_line(draft: SheetBuilder, line: str, kept: set[str], may_be_read: bool) -> list[str]:
    """Reads each clause that it can, and returns those that nothing on the sheet accounts for."""
    left: list[str] = []
    for clause in _clauses(line):
        if may_be_read and _read_figure(draft, clause):
            continue
        if _NO_PART_IN_A_FIGHT.match(clause) or is_quiet(clause.lower().replace("-", " ")):
            continue
        key, name, rest = _opening_ability(clause)
        is_new = bool(key) and not _is_spoken_for(draft, key, name)
        if is_new and may_be_read and _may_have(draft, key, name, rest):
            left += filter(None, [_read_ability(draft, clause, key, rest)])
        elif (is_new and name not in " ".join(draft.notes).lower()) or not _is_kept(clause, kept):
            left.append(clause)
            # What follows words such as `At level 7:` may depend on them.
            may_be_read = may_be_read and not re.search(r": ?[A-Za-z].*[a-z]$", clause)
    return left


def _is_worth_a_note(line: str, left: list[str]) -> bool:
    return bool(_LIST_LABEL.match(_BULLET.sub("", line))) or any(map(_matters, left))


def _may_be_a_feature(clause: str) -> bool:
    """Tells a class's option, such as `Archetype: Kensai`, and a single word that is no heading."""
    if re.match(rf"(?i){CLASS_OPTION}", clause):
        return True
    is_a_word = re.fullmatch(r"[A-Za-z][a-z'-]{3,}", clause)
    return bool(is_a_word) and not (
        _HEADING.search(clause) or _NO_FEATURE.fullmatch(clause) or is_no_name(clause)
    )


def _matters(clause: str) -> bool:
    """Tells whether a clause has a figure, or names an ability, a spell or a condition."""
    book, name = load("core"), squash(masked(clause).rpartition(":")[2])
    # Two words or a few, as a feat or an item that the book lacks. A colon makes them a heading or a remark.
    title = clause.partition(" - ")[0]
    if re.fullmatch(r"[A-Za-z'-]+(?: [A-Za-z'-]+){1,4}", title) and not _HEADING.search(title):
        return True
    is_named = name in book.ability_names or name in book.spells.names or _opening_ability(clause)[0]
    return bool(is_named or re.search(r"(?i)[\d●○☐☑■□]|immun|vulnerab|resist", clause)) or any(
        word in book.conditions for word in _words(clause)
    )


def _lines(text: str) -> Iterator[str]:
    """Yields the lines, with those joined that were wrapped inside a bracket or are one list's bullets."""
    pairs = zip(text, masked(text), strict=True)
    text = "".join(" " if (own, hidden) == ("\n", "\0") else own for own, hidden in pairs)
    text = re.sub(
        r"(?m)^([A-Za-z ]{3,20}):(\n[A-Za-z][^\n:]*,[^\n:]*$|(?:\n(?:- )?[A-Za-z' ]{3,30}$){1,20})",
        _as_one_line,
        text,
    )
    for line in list(filter(None, text.split("\n")))[:_LINES]:
        if not re.fullmatch(rf"(?i)(?:{HEADING})[ :\0]*", masked(line)):
            yield line[:FIELD_CHARACTERS]


def _as_one_line(bullets: re.Match[str]) -> str:
    if not from_text(load("core"), bullets[1].lower()).ability.lists:
        return bullets[0]
    return f"{bullets[1]}: " + re.sub(r"\n(?:- )?", ", ", bullets[2]).removeprefix(", ")


def _clauses(line: str) -> list[str]:
    """Splits a line. Figures after a comma stay with the name before them, as does a list after its colon."""
    parts = (_BULLET.sub("", part) for part in phrases.items(line, r"[;•·]|(?<=\s)/(?=\s[a-z])"))
    clauses = []
    for part in (_LIST_LABEL.sub("", part) for part in parts):
        if _listing(part):
            clauses.append(part)
        else:
            clauses += phrases.items(part, r",(?! ?(?:[+-]?\d|dc ?\d|x\d|\0))")
    return clauses


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]+|\d+", text.lower().replace("'", ""))}


def _kept(draft: SheetBuilder) -> str:
    spells = (
        f"{spell.metamagic} {spell.name} {spell.level}" for each in draft.spells for spell in each.spells
    )
    parts = (draft.name, *draft.stats, *draft.stats.values(), *draft.abilities, *draft.for_the_gm.values())
    return " ".join(map(str, (*parts, *draft.gear, *draft.notes, *spells)))


def _is_kept(clause: str, kept: set[str]) -> bool:
    """Tells whether the sheet or a note has each of the clause's words, its first figure and its dice."""
    # What follows a dash, and has no figure, only describes.
    outside = re.sub(r"(?<=[a-z]) - [a-z ]+$", "", masked(clause).lower())
    words = {word for word in re.findall(r"[a-z]+", outside.replace("'", "")) if not _FILLER.fullmatch(word)}
    # Neither the level at which a feat was taken nor the first term of a save's sum is kept.
    outside = re.sub(
        r"\[\w+\]|^(?:level |[a-z]{1,3})\d+(?=:? [a-z]{3})|(?<=[a-z])(?: [+-]\d+)+(?= [+-]\d+$)", "", outside
    )
    figures = [
        *re.findall(r"\d+", outside)[:1],
        *re.findall(r"\d*d\d+", outside if outside.startswith("hp") else clause),
    ]
    return _words(" ".join((*words, *figures))) <= kept | {"d"}


def _is_prose(line: str, kept: set[str]) -> bool:
    """Tells a sentence that describes what the sheet has already, or that has no figure for a fight."""
    longest_part = max(len(part.split()) for part in re.split("[,;•]", masked(line)))
    if longest_part <= (_WORDS_IN_A_SENTENCE // 3 if line.endswith(".") else _WORDS_IN_A_SENTENCE):
        return False
    title = re.match(r"[A-Za-z' -]{3,40}?(?=:| - | \(| \+?\d)", line)
    return not _FIGHTING_FIGURE.search(line) or bool(
        title and _opening_ability(line)[0] and _words(title[0]) <= kept
    )


def _read_figure(draft: SheetBuilder, clause: str) -> bool:
    """Reads money, experience, a resistance or a skill, unless the sheet has it already."""
    money = _MONEY.fullmatch(clause)
    coins = f"{money[2]} {money[1] or ''}".strip() if money else clause
    if read_coins(coins):
        if coins not in ", ".join(draft.gear) and clause not in draft.gear:
            draft.gear.append(coins)
    elif (found := _XP.fullmatch(clause)) and draft.stats.keys().isdisjoint(("cr", "type")):
        # A printed block's is what it is worth.
        draft.number("xp", found[1])
    elif re.match("(?i)vulnerab", clause) and (energies := phrases.vulnerabilities(clause.lower())):
        draft.extend("vulnerable", energies)
    elif found := _RESIST.fullmatch(clause):
        phrases.read_resist(draft, f"{found[1]} {found[2]}")
    elif (found := _SKILL.fullmatch(clause)) and phrases.is_a_skill(found[1].strip()):
        if not draft.stats.keys().isdisjoint(phrases.skill_stats(found[1].strip())):
            return False
        phrases.read_skill(draft, found[1].strip(), found[2])
    else:
        return False
    return True


def _listing(text: str) -> str:
    """Returns `Hexes: slumber, cackle` or `Favored enemy: orcs +2` as print has it, or an empty string."""
    found = re.fullmatch(r"(?i)([a-z ]{3,30}?)(?: \((dc \d+)\))?: ?([a-z].*)", text)
    if not found:
        return ""
    ability, members = from_text(load("core"), found[1].lower()).ability, phrases.items(found[3])
    has_foes = all(re.fullmatch(r"(?i)(?!hit|att|dam|dmg|ac )[a-z ()]+ \+\d+", each) for each in members)
    if not (ability.lists or (ability.name and has_foes)):
        return ""
    members = [f"{each} [{found[2]}]" if found[2] and ability.lists else each for each in members]
    return f"{found[1]} ({', '.join(members)})"


def _opening_ability(clause: str) -> tuple[str, str, str]:
    """Returns the ability or feat that opens the clause: its key, its name as written, and the rest."""
    words = re.sub(r"(?i)\((?:ex|su|sp)\)|(?=[:(])", " ", clause).split()
    key, count = longest(words, load("core").ability_names)
    rest = " ".join(words[count:])
    # In `Channel resistance`, the words that follow make another name.
    is_whole = not re.match(r"(?i)(?!dc ?\d|[a-z]+ dc|x\d)[a-z]", rest)
    return (key, " ".join(words[:count]).lower(), rest) if is_whole else ("", "", "")


def _read_ability(draft: SheetBuilder, clause: str, key: str, rest: str) -> str:
    """Reads an ability or a feat with those figures that have a known shape, and returns any others."""
    ability = load("core").abilities[key]
    name = ability.name.lower()
    rest = (
        _USES.sub(lambda uses: f"{uses[1]}{' rounds' if uses[2] else ''}/day", rest)
        .lstrip(" :")
        .removeprefix("- ")
    )
    figures = [re.sub(r"(?i)dc ?", "DC ", each) for each in _SHAPES.findall(rest)]
    other = _SHAPES.sub("", rest).strip(" ,:()").removesuffix("+")
    number = re.fullmatch(
        r"(?:\(([A-Za-z ]+)\) )?\(?(?:\d+ ?/ ?)?(\+?\d+)(?: ?(?:ft|feet|'|points))?\)?", rest
    )
    if listing := _listing(clause):
        text, other = listing, ""
    elif number and number[2].isdecimal() and "uses" in ability.numbers:
        text, other = f"{name} ({number[2]}/day)", ""
    elif number and not ability.feat:
        text, other = f"{name} ({number[1]} {number[2]})" if number[1] else f"{name} {number[2]}", ""
    elif not figures and re.fullmatch(r"\([^()]*\)", rest) and (ability.lists or rest[1].isalpha()):
        text, other = f"{name} {rest}", ""
    else:
        # Among other words, dice may be anything.
        figures = [each for each in figures if not other or "/day" in each]
        text = f"{name} ({', '.join(figures)})" if figures else name
    if ability.feat and not figures:
        phrases.read_feats(draft, text)
    else:
        abilities.read_abilities(draft, text)
    return (
        f"{name}: {rest if len(figures) < len(_SHAPES.findall(rest)) else other}"
        if re.search(r"\d", other)
        else ""
    )


def _is_spoken_for(draft: SheetBuilder, key: str, name: str) -> bool:
    """Tells whether the sheet has this ability already, or has its name as a spell, an item or a weapon."""
    has = owned(load("core"), ", ".join(draft.abilities), str(draft.stats.get("feats", "")))
    others = (draft.stats.get(stat, "") for stat in ("attack", "ranged", "immune", "feats", "class"))
    spells = (spell.name for each in draft.spells for spell in each.spells)
    said = " ".join(map(str, (*others, *spells, *draft.gear, *draft.for_the_gm))).lower()
    is_said = re.search(rf"(?<!\w){re.escape(name)}\b", said)
    return bool(is_said) or name in draft.stats or any(each.key == key for each in has)


def _may_have(draft: SheetBuilder, key: str, name: str, rest: str) -> bool:
    """Tells whether the words surely mean this ability: one of the sheet's class, and no spell or label."""
    book = load("core")
    # `Raging +10 1d12+9` is an attack in that state.
    if re.match(r":? ?[+-]\d[\d/+]*[ ,(]+\d*d\d", rest):
        return False
    if classes := book.abilities[key].classes:
        # With its dice it needs no class's table, as a ninja's sneak attack.
        is_of_its_class = not {*classes}.isdisjoint(str(draft.stats.get("class", "")).split(", "))
        return is_of_its_class or bool(re.match(r"[:( +]*\d+d\d", rest))
    # `Raging` heads other figures, and a bloodrage is not a monster's blood rage.
    own = book.abilities[key].name.lower()
    is_respelt = squash(name) == squash(own) and " " in own and name.isalpha()
    if not book.abilities[key].feat and (is_respelt or re.fullmatch(STATE, name)):
        return False
    is_a_label = re.match(r": ?[A-Za-z]", rest) and not _listing(name + rest)
    return squash(name) not in book.spells.names and not is_a_label
