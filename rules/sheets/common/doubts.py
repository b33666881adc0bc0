"""Signs that something was misread or mistyped, for the reply to point out."""

import re

from grammar.attack_line import parse_attacks
from rules.sheets.common.classes import least_base_save
from rules.state.sheet import ABILITIES, Stats

_NO_NAME = re.compile(
    r".*[:=|{}\[\]<>].*|.*_|.*\bpg\. ?\d.*|(?:\S+ ){3,}\S*[.!?]|(?:\S+ ){8,}.*|[\W\d]+"
    r"|(?:source|hit dice|xp|defen[sc]es?|offen[sc]e|statistics|description|stat ?block|stats?)(?: \d.*)?"
    r"|about .*|character sheet|abilit(?:ies|y scores)|attributes"
    r"|combat(?: stats)?|saves|saving throws|skills|feats"
    r"|armou?r|weapons|attacks|gear|equipment|details|notes|crunch",
    re.IGNORECASE,
)
_USUAL_RANGE = {
    **dict.fromkeys(ABILITIES, (3, 50)),
    **dict.fromkeys(("fort", "ref", "will", "init"), (-5, 40)),
    "ac": (5, 70),
    "speed": (5, 150),
}
# What fighting with two weapons takes off.
_ATTACK_PENALTY = 2
_DICE = re.compile(r"\((?:\d+ hd; ?)?((?:\d{1,3}d\d{1,2} ?\+ ?)*\d{1,3}d\d{1,2})(?: ?([+-]) ?(\d{1,4}))?\)")


def is_no_name(text: str) -> bool:
    """Tells whether the text looks like a label, a source or a sentence."""
    return bool(_NO_NAME.fullmatch(text[:200])) and any(map(str.isascii, text))


def oddities(stats: Stats) -> list[str]:
    """Returns a sentence for each of a character's totals that the others make unlikely."""
    has = {stat: value for stat, value in stats.items() if isinstance(value, int)}
    odd = [
        f"Its {stat} is {has[stat]}, which is outside the usual {least} to {most}."
        for stat, (least, most) in _USUAL_RANGE.items()
        if stat in has and not least <= has[stat] <= most
    ]
    if {"ac", "ff"} <= has.keys() and has["ff"] > has["ac"]:
        odd.append(f"Its flat-footed AC of {has['ff']} is above its AC of {has['ac']}.")
    if {"ac", "touch"} <= has.keys() and has["touch"] > has["ac"]:
        odd.append(f"Its touch AC of {has['touch']} is above its AC of {has['ac']}.")
    if {"level", "bab"} <= has.keys():
        dice = max(has["level"], has.get("hd", 0))
        if not has["level"] // 2 - str(stats.get("class")).count(",") <= has["bab"] <= dice:
            odd.append(f"Its base attack of {has['bab']:+} does not fit level {has['level']}.")
    for save, ability in ("fort", "con"), ("ref", "dex"), ("will", "wis"):
        if {save, ability, "level"} <= has.keys() and "cr" not in stats:
            least = least_base_save(str(stats.get("class")), has["level"], save) + has[ability] // 2 - 5
            if has[save] < least:
                odd.append(
                    f"Its {save} is {has[save]:+}, but its class and {ability.title()} give {least:+}."
                )
    if {"cmd", "bab", "str", "dex"} <= has.keys():
        usual = has["bab"] + has["str"] // 2 + has["dex"] // 2
        if not usual - 4 <= has["cmd"] <= usual + 6 + has["bab"]:
            odd.append(f"Its CMD is {has['cmd']}, but base attack, Strength and Dexterity give {usual}.")
    if {"bab", "str", "dex"} <= has.keys() and "attack" in stats and "cr" not in stats:
        weapon = parse_attacks(str(stats["attack"]), True)[0][0]
        least = has["bab"] + min(has["str"], has["dex"]) // 2 - 5 - _ATTACK_PENALTY
        if weapon.bonuses and weapon.bonuses[0] < least:
            odd.append(f"An attack at {weapon.bonuses[0]:+} is low for its base attack and scores.")
    return [f"{each} Check it." for each in odd]


def disagreements(stats: Stats, ac_line: str, hp_line: str) -> list[str]:
    """Returns a sentence for an AC or hit points that the parts printed beside them cannot add up to."""
    notes = []
    ac, hp = stats.get("ac"), stats.get("hp")
    parts = re.search(r"\(([^();]*)[);]", ac_line)
    bonuses = [re.findall(r"[+-] ?\d{1,3}", part) for part in parts[1].split(",")] if parts else []
    # A jotted AC may name only some of its parts, and brackets may hold a situational bonus.
    listed = (
        bonuses and all(len(each) == 1 for each in bonuses) and not re.search(r"vs|against|when", ac_line)
    )
    if isinstance(ac, int) and listed and "touch" in stats and "ff" in stats:
        total = 10 + sum(int(each[0].replace(" ", "")) for each in bonuses)
        if total != ac:
            notes.append(f"Its AC is {ac}, but the parts add up to {total}. The {ac} was kept.")
    if isinstance(hp, int) and (found := _DICE.search(hp_line.lower())):
        dice = [(int(count), int(sides)) for count, sides in re.findall(r"(\d+)d(\d+)", found[1])]
        bonus = int(found[2] + found[3]) if found[2] else 0
        least, most = sum(count for count, _ in dice), sum(count * sides for count, sides in dice)
        if not least + bonus <= hp <= max(most + bonus, least):
            notes.append(f"Its hit dice cannot give {hp} hp. The {hp} was kept.")
    return notes
