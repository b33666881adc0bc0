"""A pasted stat block or player's sheet, read from its name to its last paragraph."""

import re
from itertools import zip_longest
from string import capwords

from grammar.errors import Refusal
from rules.sheets.common import abilities, classes, phrases, weapons
from rules.sheets.common.builder import RUN_ON, SheetBuilder, SheetReading
from rules.sheets.common.doubts import is_no_name, oddities
from rules.sheets.common.from_dnd35 import fill_in_pathfinder_stats
from rules.sheets.common.gear import gear_entries
from rules.sheets.limits import FIELD_CHARACTERS, LIST_CHARACTERS
from rules.sheets.stat_blocks.header import read_header
from rules.sheets.stat_blocks.labels import find_labels, label_values
from rules.sheets.stat_blocks.leftovers import CLASS_OPTION, read_leftovers
from rules.sheets.stat_blocks.lines import read_lines, read_other_acs, read_prose
from rules.sheets.stat_blocks.lists import read_feat_lines, read_skill_lines
from rules.sheets.stat_blocks.splitting import CR, KIND, Block, split_blocks
from rules.sheets.text import cited, masked, tidy

_KIND = re.compile(KIND + r" ?(?:\((?P<subtypes>[^()]{0,120}?)(?:\)|(?=init)))?", re.IGNORECASE)
_GEAR_LABEL = re.compile("(?i)gear|equipment|inventory|possessions")
# A list of gear is over at a blank line, a heading, or a line that begins a sentence or a label of its own.
_GEAR_END = re.compile(
    r"\n\s*\n|\n(?:#|-{3}|={3}|Boon\b|Hero Lab |[A-Z][\w' ]{2,30}(?::| \((?:Ex|Su|Sp)\)))"
    r"|\bBoon\b|(?<=[pd])\.\s"
)
_ITEM_BREAK = re.compile(r"\n(?= ?[-*•] )|(?<!,)\n(?=[A-Z])")
_TREASURE = re.compile(r"\bTreasure:? ?[A-Za-z ]{0,20}\(((?:[^()]|\([^()]{0,80}\)){1,1000})\)")


def read_stat_blocks(paste: str, limit: int) -> list[SheetReading]:
    blocks = split_blocks(paste, limit)
    if not blocks:
        raise Refusal(
            "That is not a stat block that Legsweep can read. It needs at least a name and lines such as "
            "`AC 16, touch 13, flat-footed 14` and `hp 6`."
        )
    return [_read_block(block) for block in blocks]


def _read_block(block: Block) -> SheetReading:
    draft = SheetBuilder(capwords(block.name) if block.name.isupper() or block.name.islower() else block.name)
    if block.name and not block.name_is_certain:
        draft.notes.append(f"{RUN_ON}, and was taken to be {cited(draft.name)}.")
    elif is_no_name(block.name):
        draft.doubt_name(draft.name)
    if rating := CR.search(block.header):
        phrases.read_cr(draft, rating[1])
    if kind := _KIND.match(block.body.replace("\n", " ")) or _kind_elsewhere(block):
        phrases.read_alignment(draft, kind["alignment"] or "")
        draft.stats["size"] = kind["size"].lower()
        draft.stats["type"] = re.sub(r"(?<=\S)(?=beast|humanoid)", " ", kind["type"].lower())
        draft.extend("subtypes", phrases.items(tidy(kind["subtypes"] or "")))
    labels = find_labels(block.body)
    values = label_values(draft, block.body, labels)
    attacks = {stat: values.pop(stat, "") for stat in ("attack", "ranged")}
    read_feat_lines(draft, values.pop("feats", ""))
    read_lines(draft, values)
    read_header(draft, block.name_line, block.header, block.body)
    for stat, text in attacks.items():
        weapons.read_listed(draft, stat, text)
    is_free_form = "cr" not in draft.stats or not kind
    if is_free_form:
        _read_strays(draft, block.body)
    if "class" in draft.stats and draft.stats.get("type", "humanoid") == "humanoid":
        if int(draft.stats.get("hd", 0)) < int(draft.stats.get("level", 0)):
            # Players often write only the die that each level adds.
            draft.stats.pop("hd", None)
        weapons.split_unusable_full_attacks(draft)
        draft.notes += oddities(draft.stats)
    draft.notes += [
        f"The second set of figures, after {cited(words)}, was left out." for words in block.other_forms
    ]
    if "grapple" in values and "cmd" not in values:
        fill_in_pathfinder_stats(draft)
    _read_gear(draft, block.body, labels)
    ending = next((found.start() for found in labels if found.lastgroup == "end"), len(block.body))
    described = re.split(r"(?i)special abilities", block.body[ending:], maxsplit=1)[1:]
    read_prose(draft, re.split(r"(?i)\becology\s+environment", "".join(described))[0])
    if is_free_form:
        above = filter(_may_hold_more, block.header.split("\n"))
        read_leftovers(draft, "\n".join((*above, block.body)))
    elif "class" not in draft.stats:
        abilities.doubt_class_features(draft)
    return draft.reading()


def _may_hold_more(line: str) -> bool:
    """Tells a line above the figures that may give an ability from one that only describes the character."""
    if re.search(r"\d", line):
        return not classes.is_a_description(line)
    return bool(re.fullmatch(rf"(?i)[a-z]+|{CLASS_OPTION}.+", line))


def _read_gear(draft: SheetBuilder, body: str, labels: list[re.Match[str]]) -> None:
    """Reads each list of gear, and what a monster's treasure has in brackets."""
    # The `strength +4` of a belt is no label.
    labels = [each for each in labels if each.lastgroup in ("other", "end") or body[each.start() - 1] == "\n"]
    for found, after in zip_longest(labels, labels[1:]):
        if found.lastgroup == "other" and _GEAR_LABEL.search(found[0]):
            text = body[found.end() : after and after.start()].lstrip(": \n")[:LIST_CHARACTERS]
            draft.gear += gear_entries(tidy(_ITEM_BREAK.sub(", ", _GEAR_END.split(text, maxsplit=1)[0])))
    if treasure := _TREASURE.search(body):
        draft.gear += gear_entries(tidy(treasure[1]))


def _kind_elsewhere(block: Block) -> re.Match[str] | None:
    lines = f"{block.header}\n{block.body[:FIELD_CHARACTERS]}".split("\n")
    return next(filter(None, map(_KIND.match, lines)), None)


def _read_strays(draft: SheetBuilder, body: str) -> None:
    """Reads the touch AC, weapons and skills that a player's sheet has away from their usual labels."""
    read_other_acs(draft, masked(body))
    # Below its weapons, other hit points begin the figures of a mount or the like.
    others = list(re.finditer(r"(?im)^(?:ac \d+[,;]? )?hp \d", body))[1:]
    own = list(weapons.find_weapons(body[: others[0].start()])) if others else []
    weapons.read_mixed(draft, own or weapons.find_weapons(body))
    read_skill_lines(draft, body)
