"""A character's weapons, which sheets list one by one, as a stat block's melee and ranged lines."""

import re
from collections.abc import Iterable, Iterator

from grammar.attack_line import parse_attacks
from grammar.errors import Refusal
from rules.creatures.weapons import weapon_type
from rules.rulesets import load
from rules.sheets.common import phrases
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.limits import ABILITIES_LISTED, FIELD_CHARACTERS
from rules.sheets.text import is_dash, masked, tidy

# A dagger has a range too, so a weapon that can be thrown is ranged only where its name says so.
_RANGED = re.compile(r"bow\b|\bthrown|pistol|musket|rifle|bomb|\bray\b|ranged", re.IGNORECASE)
_JOTTED = re.compile(
    r"""(?P<name> (?:\+?\d\ )? [a-z] [^:=]{1,60}? ) [ :,=-]{0,4}
    (?: (?:attack|atk|to.hit) (?:\ bonus)? [ :=]{0,3} )?
    (?P<bonuses> [+-]\ ?\d\d? (?: \ ?/\ ?[+-]\ ?\d\d? ){0,9} )
    (?P<kind> (?: \ (?:to.hit|attack|atk|melee|ranged|touch|vs\.?\ ac) ){0,3} )
    (?: \ \( [a-z+\d ,]{1,40} \) (?=.*\dd\d) )?
    [ ,;:(/-]{1,4} (?: (?:damage|dmg|for) [ :=]{0,3} )?
    (?P<damage> \d{0,2}d\d{1,3} (?: \ ?[+-]\ ?\d\d? (?!\d|d\d) (?:\ ?\([a-z ]+\))? ){0,6}
        (?: \ (?:non-?lethal|acid|cold|electricity|fire|sonic|force)\b )? )
    (?P<rest> .* )""",
    re.IGNORECASE | re.VERBOSE,
)
_EXTRA = re.compile(r"(?:\+|plus) ?(\d\d?d\d\d?(?: [a-z]+\.?){0,3})|plus ([a-z]+)", re.IGNORECASE)
_THREAT = re.compile(r"(?<![\d+])(1[5-9])(?: ?- ?20|\+|(?=/ ?[x×]))")
_MULTIPLIER = re.compile(r"(?:(?<![a-z])[x×]| \*) ?([2-5])\b", re.IGNORECASE)
# Figures after the damage that an attack line has no use for.
_BESIDE = re.compile(
    r"\b20(?=[/ ,)]|$)|\d+ ?(?:f(?:ee)?t|'|m\b|lb|gp|arrows|bolts|bullets)|range:? \d+", re.IGNORECASE
)
# What stands before a weapon on its line: a label, or the last figure of a forum's one-line sheet.
_LEAD_IN = re.compile(
    r"^[^()]*; (?=[a-z+][^;]* [+-]\d)(?!at|to.hit|dam|dmg|crit)"
    r"|^.*(?:\bn/a|\b(?:weapon|attack)s?(?: \d)? ?[:-](?= ?(?:\+\d )?"
    r"(?!damage|dmg|to )[a-z]{2}))|^(?!\+?\d [a-z])[^(]*\d[,;]? (?=[a-z][^(]*\d \()",
    re.IGNORECASE,
)
_LINE_CHARACTERS = 400


def attack_line(name: str, bonuses: str, damage: str, critical: str) -> str:
    """Returns a sheet's row of weapon boxes, as a stat block would print it."""
    critical = re.sub(r"^20(?:/|$)|/? ?[x×] ?2$", "", "" if is_dash(critical) else critical.lower())
    # "Crossbow, light" would read as two attacks.
    name = " ".join(reversed(phrases.items(name, ",")))
    bonuses = f"+{bonuses}" if bonuses[:1].isdigit() else bonuses
    # "Claw x2", or a bonus of "+5 x2".
    if count := re.search(r" [x×](\d)\b", f"{name} {bonuses}"):
        name, bonuses = f"{count[1]} {name.replace(count[0], '')}", bonuses.replace(count[0], "")
    base, plus, more = damage.partition(" plus ")
    return f"{name} {bonuses} ({base}{'/' if critical else ''}{critical}{plus}{more})".strip()


def _traits(attack: str) -> tuple[str, ...]:
    name = re.split(r"(?<=\S) [+-]\d+(?:/[+-]?\d+)* (?:[a-z ]+ )?\(\d", attack)[0]
    return weapon_type(load("core"), name).traits


def is_natural(attack: str) -> bool:
    return "natural" in _traits(attack) and "touch" not in _traits(attack)


def is_ranged(attack: str) -> bool:
    return bool(_RANGED.search(attack)) or not {"projectile", "missile"}.isdisjoint(_traits(attack))


def read_choices(draft: SheetBuilder, stat: str, attacks: Iterable[str], natural: Iterable[str] = ()) -> None:
    """Reads weapons of which one is used at a time. Natural ones, known by name or given, attack together."""
    attacks = list(dict.fromkeys(attacks))[:ABILITIES_LISTED]
    together = [*natural, *filter(is_natural, attacks)]
    for attack in attacks:
        if attack not in together:
            phrases.read_attacks(draft, stat, attack)
    if playable := [attack for attack in dict.fromkeys(together) if phrases.is_playable(attack)]:
        phrases.read_attacks(draft, stat, ", ".join(playable))
    for attack in together:
        if attack not in playable:
            draft.unread(stat, attack)


def read_mixed(draft: SheetBuilder, found: Iterable[str]) -> None:
    """Reads weapons that the sheet does not sort into melee and ranged, for each line that it lacks."""
    attacks = list(found)
    for stat in sorted({"attack", "ranged"} - draft.stats.keys()):
        read_choices(draft, stat, (each for each in attacks if is_ranged(each) == (stat == "ranged")))


def _as_printed(line: str) -> str:
    """Returns `Longsword: +5 to hit, 1d8+3, 19-20 x2` as a stat block would print it, or an empty string."""
    found = _JOTTED.fullmatch(line[:_LINE_CHARACTERS].strip(" .*,;"))
    if not found:
        return ""
    name, kind, rest = found["name"], found["kind"].lower(), found["rest"]
    threat, multiplier = _THREAT.search(rest), _MULTIPLIER.search(rest)
    damage = re.sub(r" ?\(.*?\)| (?![a-z])", "", re.sub("^d", "1d", found["damage"].lower()))
    damage += "".join(f" plus {dice or word}" for dice, word in _EXTRA.findall(rest))
    for understood in (_EXTRA, _THREAT, _MULTIPLIER, _BESIDE):
        rest = understood.sub(" ", rest)
    if re.search(r"\d", rest):
        return ""
    if "ranged" in kind and not is_ranged(name):
        name += " (ranged)"
    critical = "/".join(filter(None, (threat and f"{threat[1]}-20", multiplier and f"x{multiplier[1]}")))
    bonuses = found["bonuses"].replace(" ", "") + (" touch" if "touch" in kind else "")
    return attack_line(name, bonuses, damage, critical)


def read_listed(draft: SheetBuilder, stat: str, text: str) -> None:
    """Reads what follows `Melee` or `Ranged`. Each line that holds whole attacks is a choice."""
    lines = [tidy(line).strip(" .") for line in _unwrapped(text[:FIELD_CHARACTERS])]
    choices: list[str] = []
    for line in (line for line in lines if not re.fullmatch(r"(?i)(?:touch:? [+-]\d+)?", line)):
        # Only a builder's list of every weapon ends in a comma.
        for choice in phrases.items(line, ",") if line.endswith(",") else [line.rstrip(" ;")]:
            choices += _choices(draft, stat, choice)
    if len(choices) == 1 or any(" or " in line for line in lines):
        for choice in choices:
            phrases.read_attacks(draft, stat, choice)
    else:
        read_choices(draft, stat, choices)


def _unwrapped(text: str) -> list[str]:
    """Splits the text where one attack has ended with its line, and nothing joins it to the next."""
    lines = [""]
    for line in text.split("\n"):
        last = lines[-1].strip()
        ended = re.search(r"(?i)\dd\d?|\d (?:touch )?\(.*\)$", last) and last.count("(") <= last.count(")")
        # Short of its bracket, the last attack of a printed line has been wrapped.
        is_cut = re.search(r"\)(?:[,;]| or| and)[^()]*$|(?:[,;]|\b(?:or|and|plus))$", last)
        if ended and not is_cut and not re.match(r"\s*(?:[,;(]|(?:or|and|plus)\b)", line):
            lines.append(line)
        else:
            lines[-1] += f" {line}"
    return lines


def _choices(draft: SheetBuilder, stat: str, line: str) -> Iterator[str]:
    """Yields the line or, if it cannot be played, each of its alternatives, reworded where that helps."""
    line = re.sub(r"(?<=\S) \)", ")", line)
    # A builder's touch attack, whose damage is that of some spell.
    line = re.sub(r"(?i)(touch attack [+-]\d+)[\d/+]* \(special\)", r"\1 touch", line)
    for each in [line] if _is_printed(line) else phrases.items(line, r"(?<![a-z])or(?: |$)"):
        # A remark may follow, or the next heading, as in "Arcane School Spell-Like Abilities".
        cut = re.match(r".*\dd\d[^()]*(?:\([^()]*)?\)", each)
        start = cut[0] if cut else each
        if whole := next(filter(_is_printed, (each, _as_printed(each))), ""):
            yield whole
        elif first := next(filter(_is_printed, (start, _as_printed(start))), ""):
            yield first
            if re.search(r"\d", each.removeprefix(start)):
                draft.unread(stat, each.removeprefix(start))
        elif re.search(r"\d", each) and not re.match(r"[+-]\d+ ?(?:[=(]|$)(?!\d+d\d)", each):
            draft.unread(stat, each)


def _is_printed(line: str) -> bool:
    """Tells whether the line can be played, and has neither dice nor working outside its brackets."""
    return phrases.is_playable(line) and not re.search(r"=|\dd\d|:.*[a-z]", masked(line), re.IGNORECASE)


def find_weapons(text: str) -> Iterator[str]:
    """Yields each attack that fills a line or has a weapon of the book's, wherever it stands in the text."""
    for line in text.split("\n"):
        if not re.search(r"(?i)[ (]\d{0,2}d\d", line) or re.match(r"(?i)melee|ranged", line):
            continue
        # On one line, an attack ends with the brackets round its damage.
        parts = re.sub(
            r"(?i)(\dd\d[^()]{0,60}\))[,;]? (?:or )?(?!and )(?=[a-z+])", "\\1\n", line[:FIELD_CHARACTERS]
        )
        for part in parts.split("\n"):
            written = _LEAD_IN.sub("", part[-_LINE_CHARACTERS:]).strip(" .*,;")
            found = _JOTTED.fullmatch(written)
            fills_its_line = re.fullmatch(r"[\w +'-]{3,30} [+-][\d/+]+ \(\d.*\)", line)
            if found and (_traits(found["name"]) or found["kind"] or fills_its_line):
                yield _as_printed(written) or written


def split_unusable_full_attacks(draft: SheetBuilder) -> None:
    """Splits a full attack into alternatives where the character could not wield all its weapons at once."""
    two_weapons = re.search(r"two.weapon|multiweapon", str(draft.stats.get("feats", "")))
    for stat in sorted({"attack", "ranged"} & draft.stats.keys()):
        alternatives = phrases.items(str(draft.stats[stat]), ",? or ")
        parted = [_as_choices(each, bool(two_weapons) or "cr" in draft.stats) for each in alternatives]
        if any(len(each) > 1 for each in parted):
            draft.stats[stat] = " or ".join(choice for each in parted for choice in each)
            draft.notes.append(
                "Weapons that it lists side by side were read as choices, not as one full attack."
            )


def _as_choices(together: str, two_weapons: bool) -> list[str]:
    attacks = phrases.items(together, r"(?<=\0)(?:,? and |[,;] )")
    try:
        names = {weapon.name for attack in attacks for weapon in parse_attacks(attack, True)[0]}
    except Refusal:
        return [together]
    held = [traits for traits in map(_traits, names) if traits and {"natural", "worn"}.isdisjoint(traits)]
    both_hands = any("two-handed" in traits and "double" not in traits for traits in held)
    meant = two_weapons or re.search(r"\) and |off.?hand", together, re.IGNORECASE)
    if len(held) < 2 or (len(held) == 2 and meant and not both_hands):
        return [together]
    natural = ", ".join(filter(is_natural, attacks))
    return [attack for attack in (*(each for each in attacks if not is_natural(each)), natural) if attack]
