"""Finds a stat block's labels. Each label's value runs up to the next label, wherever the lines break."""

import re

from rules.sheets.common import spells
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.limits import FIELD_CHARACTERS, LIST_CHARACTERS
from rules.sheets.stat_blocks.splitting import WORD
from rules.sheets.text import cited, leading_number, masked, tidy
from rules.state.sheet import ABILITIES

_NUMBER = r"(?=:? ?[+-]? ?\d)"
_NUMBER_OR_DASH = r"(?=:? ?(?:[+-]?\d{1,3}(?!\d|d\d)|-))"
# "bite +8 melee (1d6)" and "ray +4 ranged touch" are inside an attack line, not the start of one.
_STARTS_ATTACKS = r"(?! ?(?:touch ?)?(?:attack ?)?(?:[\0,;]|$)| touch [a-z])"
_LABELS = {
    "cr": "cr" + _NUMBER,
    "init": "init" + _NUMBER,
    "ac": "ac" + _NUMBER,
    "hp": "hp" + _NUMBER,
    "fort": r"fort(?:itude)?" + _NUMBER,
    "ref": "ref(?:lex)?" + _NUMBER,
    "will": "(?<!at )will" + _NUMBER,
    "defensive": "defensive abilit(?:ies|y)",
    "dr": "dr" + _NUMBER,
    "immune": "immun(?:e|ities)",
    "resist": r"resist(?:ances?)?+(?=:? ?(?:[a-z]{3,11}|[a-z]{8} energy) ?\d(?!st|nd|rd|th))",
    "sr": "sr" + _NUMBER,
    "weaknesses": "weakness(?:es)?(?![,;])",
    "speed": r"(?:speed|spd)(?=:? ?(?:\d|fly|swim|climb|burrow))",
    "attack": "melee" + _STARTS_ATTACKS,
    "ranged": "ranged" + _STARTS_ATTACKS,
    # In a table's heading, "Wis Cha", the number that follows is not the last ability's.
    **{ability: "(?<!wis )" + ability + _NUMBER_OR_DASH for ability in ABILITIES},
    "bab": r"(?:base ?(?:atk\.?|attack(?: bonus)?)|bab)" + _NUMBER,
    "cmb": r"cmb(?=:? ?(?:[+-]? ?\d|-))",
    "cmd": r"cmd(?=:? ?(?:[+-]? ?\d|-))",
    "grapple": "grp" + _NUMBER,
    "feats": "(?<!planned )(?<!future )feats",
    "skills": "skills",
    "space": r"space(?=:? ?\d)",
    "reach": r"reach(?=:? ?(?:\d?[05]\b|\d+[ -]?(?:f|')))(?!:? ?\d+[.)] )",
    "special": "special attacks?",
    "qualities": r"special qualities|sq\b",
    "magic": spells.HEADING,
    # Not read, but each ends the value before it.
    "tactics": r"tactics|(?:before|during) combat",
    "other": r"offen[sc]e|statistics"
    r"|racial modifier|(?<!comprehend )(?<!comp\. )(?<!share )languages?"
    r"|(?:combat |other )?gear|defen[sc]e(?= ?$)|(?-i:Equipment|EQUIPMENT|Inventory|Possessions)",
    # Only prose follows.
    "end": "special abilities|ecology",
}
_LABEL = re.compile(
    WORD + "(?:" + "|".join(f"(?P<{name}>{label})" for name, label in _LABELS.items()) + ")", re.IGNORECASE
)
# The labels that are ordinary words, with no number after them to tell them from prose.
_WORDS = (
    *("defensive", "immune", "weaknesses", "attack", "ranged", "feats", "skills"),
    *("special", "qualities", "magic", "other", "tactics", "end"),
)
_SCORES = re.compile(r"str:? ?[\d-]{1,3}[\0,;\s]{1,12}dex", re.IGNORECASE)
_TOTALS = ("ac", "hp", "init", "fort", "ref", "will", "bab", "cmb", "cmd", *ABILITIES)
_REPEATS = 20
# More totals than this that are given twice are another creature's.
_SECONDS = 2
# Words after which a label belongs to a description: "is immune to fear", "gains DR 5/-", "max Dex +4".
_IN_A_SENTENCE = re.compile(r"\b(?:is|are|becomes?|gains?|grants?|gives?|to|of|a|the|your|his|her|[Mm]ax) \Z")
# A double-spaced paste has blank lines inside a value too.
_PARAGRAPH_END = re.compile(r"(?<![,;])(?<!\bor)(?<!\band)\n\n(?![a-z(+-]|(?i:aura ))")
# On a player's sheet these end with their line, and a list with commas ends at the next `Label:`.
_ONE_LINE = ("resist", "immune", "dr", "sr", "weaknesses", "defensive")
_NEXT_LINE = re.compile(r"(?<![,;])(?<!\band)\n(?=[A-Z+-]|[a-z ]{3,25}[:+])")
_NEXT_WEAPON = re.compile(r"\n(?=.{0,60}[a-z]:? [+-][\d/+]+[ ,(]+\d*d\d)")
_NEXT_FIELD = re.compile(r"(?<=[^,;])\n(?=[A-Z][A-Za-z ]{2,25}:)")
_LIST_END = re.compile(r"(?<![,;])\n\n(?![a-z(+\d-]|(?i:at.will|constant))")
# No comma leads to the line after a list of spells. It has a figure that is no level, or a new capital.
_NO_SPELLS = re.compile(
    r"(?<![,;:-])\n(?=[A-Za-z+][^\n,;]{0,60}?[ +]\d+(?!\d|st|nd|rd|th|/day ?-| ?-))"
    r"|\b[a-z]+(?: \0+)?\n(?=[A-Z][a-z])(?!At.[Ww]ill|Constant)"
)
# What a heading that starts its line has before its known words: "Dragon Disciple Spell-Like Abilities".
_SOURCE_OF_MAGIC = re.compile(r"\n(?:[A-Z][a-z]{2,15} ){1,3}(?:\([^()\n]{1,40}\) )?$")


def find_labels(body: str) -> list[re.Match[str]]:
    """Returns the labels in order. The name of a match's last group says which it is."""
    labels: list[re.Match[str]] = []
    searched = masked(body.replace("\n", " "))
    scores = _SCORES.search(searched)
    for found in _LABEL.finditer(searched):
        if not (labels and _is_prose(body, found, labels[-1], scores.start() if scores else 0)):
            labels.append(found)
    return labels


def _is_prose(body: str, found: re.Match[str], last: re.Match[str], scores: int) -> bool:
    """Tells whether what looks like a label is only a word under the `last` one.

    `scores` is where the ability scores begin, which is where Tactics must end.
    """
    label, under, start = found.lastgroup, last.lastgroup, found.start()
    demoted = found[0].islower() and not last[0].islower()
    if _IN_A_SENTENCE.search(body, max(start - 12, 0), start):
        return True
    if (
        demoted
        and label in ("attack", "ranged", "skills", "feats")
        and re.match(r"[a-z] ", body[start - 2 : start])
    ):
        return True
    if under == "tactics" and label in _WORDS:
        return demoted or (start < scores and (body[start - 1] != "\n" or label == "end"))
    if under == "magic" and label in (*_WORDS, "resist", "speed", "reach") and label != "magic":
        return demoted or (found[0].islower() and body[max(start - 2, 0) : start].strip()[-1:] in (",", "-"))
    if under == label and label in ("attack", "ranged"):
        return body[found.end() : found.end() + 6].lower() == " touch"
    # A line may list "vampire weaknesses".
    return under == label == "weaknesses"


def label_values(draft: SheetBuilder, body: str, labels: list[re.Match[str]]) -> dict[str, str]:
    """Returns each label's first value, as later ones are in gear and prose. Spell lists go to the draft."""
    given: dict[str, list[str]] = {}
    is_a_second_set = False
    for index, found in enumerate(labels):
        label = found.lastgroup or ""
        # A player's sheet may have its special abilities above its scores.
        if label == "end" and ("str" in given or not _SCORES.search(masked(body), found.end())):
            break
        end = labels[index + 1].start() if index + 1 < len(labels) else len(body)
        text = body[found.end() : end].lstrip(": \n")
        if index + 1 < len(labels) and labels[index + 1].lastgroup == "magic":
            text = _SOURCE_OF_MAGIC.sub("", text)
        if label == "magic":
            listing = _LIST_END.split(spells.with_printed_levels(text[:LIST_CHARACTERS]), maxsplit=1)[0]
            draft.extra_slot |= bool(spells.EXTRA_SLOT.search(listing))
            if "cr" not in draft.stats and (past := _NO_SPELLS.search(masked(listing))):
                listing = listing[: past.end() - 1]
            spells.read_spell_list(draft, body[found.start() : found.end()].replace("\n", " "), listing)
        paragraph = _PARAGRAPH_END.split(text, maxsplit=1)[0]
        if label in _TOTALS:
            paragraph = _NEXT_WEAPON.split(paragraph[:FIELD_CHARACTERS], maxsplit=1)[0]
        elif "cr" not in draft.stats and label in _ONE_LINE:
            paragraph = _NEXT_LINE.split(paragraph, maxsplit=1)[0]
        elif label in ("feats", "special", "qualities") and "," in masked(paragraph).partition("\n")[0]:
            paragraph = _NEXT_FIELD.split(paragraph, maxsplit=1)[0]
        if label in ("attack", "ranged") and is_a_second_set:
            draft.unread(label, tidy(paragraph[:FIELD_CHARACTERS]))
            continue
        # Another AC below the weapons begins another form's figures, or a companion's.
        if label == "ac" and {"ac", "attack"} <= given.keys():
            is_a_second_set = leading_number(paragraph) != leading_number(given["ac"][0])
        given.setdefault(label, []).append(paragraph[:FIELD_CHARACTERS])
    values = {label: _candidates(label, texts) for label, texts in given.items()}
    seconds = [
        f"{label} {other}"
        for label, (first, *others) in values.items()
        if label in _TOTALS
        and (other := next((each for each in others if _figure(label, each) != _figure(label, first)), ""))
    ]
    if len(seconds) > _SECONDS:
        draft.notes.append(
            f"It has a second set of figures, such as {cited(seconds[0])}. The first of each was kept, so "
            "check them all, or import one creature's alone."
        )
    else:
        draft.notes += [
            f"A second {each.split()[0]} was left out: {cited(each.partition(' ')[2])}." for each in seconds
        ]
    return {label: texts[0] for label, texts in values.items()}


def _figure(label: str, text: str) -> int | None:
    return leading_number(maximum_hp(text) if label == "hp" else text)


def maximum_hp(hit_points: str) -> str:
    """Returns the larger figure of `12/20`, or else the text as it is."""
    both = re.match(r"(-?\d{1,4}) ?(?:/|of|\((?=\d+(?: max)?\))) ?(\d{1,4})(?!\d|d\d)", hit_points)
    return max(both.groups(), key=int) if both else hit_points


def _candidates(label: str, texts: list[str]) -> list[str]:
    """Returns what was found under one label, with the value that counts first."""
    if label in ("attack", "ranged"):
        # A bare bonus, as in `Melee +5`, is no weapon.
        return ["\n".join(text for text in texts if re.search(r"(?i)d\d|\d[a-z\s]{0,20}\(|\d touch", text))]
    if label == "feats":
        return texts
    if label == "skills":
        return [tidy(re.sub(r"(?<=[\d)])\n(?=[A-Z])", ", ", texts[0].partition("\nTraits")[0]))]
    # Figures on the next line are no part of a total.
    values = [
        tidy(re.sub(r"(?<=\d)\n(?=[+\d-])", "; ", text) if label in _TOTALS else text).rstrip(" ,;")
        for text in texts[:_REPEATS]
    ]
    if label in ABILITIES and values[0] != "-":
        # A signed one beside a score is a term of some sum.
        return [value for value in values if re.match(r"[6-9]|\d\d", value)] or values[:1]
    return values
