"""What a block says of its creature apart from the figures: its classes, level, size and alignment."""

import re

from rules.sheets.common import classes, phrases
from rules.sheets.common.builder import SheetBuilder
from rules.sheets.text import cited, masked
from rules.state.sheet import SIZES

_ALIGNMENT = r"\b(?:(?i:(?:lawful|neutral|chaotic|true)[ -](?:good|neutral|evil))|[LNC][GE]|[LC]N|Neutral)\b"
# How far into the figures any line may give the class.
_NEAR = 200
_SIZE = "|".join(SIZES)
_FIGURES = r"\b(?:hp|ac|init|str) ?[+-]?\d"


def field(text: str, label: str) -> str:
    """Returns what follows `label:` as far as the next label, or the line under a label that stands alone."""
    inline = (
        r"(?<![a-z])(?<!favored )(?<!favoured )(?<!player )"
        rf"(?<!caster )(?<!spell )(?<!'s )(?:{label}) ?(?:[:=]|- )"
    )
    found = re.search(rf"(?im)(?:^(?:{label}):?\n\n?|{inline}) ?(?![a-z]+:)([^\n]+)", masked(text))
    value = text[found.start(1) : found.end(1)][:200] if found else ""
    return re.split(rf"(?i)\b[a-z]+:|{_FIGURES}", value)[0].strip(" ,;")


def read_header(draft: SheetBuilder, name_line: str, header: str, body: str) -> None:
    """Reads the lines between the name and the figures, and such fields as `Class:` wherever they are."""
    is_rated = "cr" in draft.stats
    fields = header if is_rated and "type" in draft.stats else f"{header}\n{body}"
    lines = phrases.items(header, r"\n(?![\d\0])")
    if not is_rated:
        lines += [*body[:_NEAR].split("\n")[:2], name_line]
        lines += re.findall(r"\(([^()]+)\)", name_line)
    elif "type" not in draft.stats:
        lines.append(name_line)
    starts = [re.split(rf"(?i){_FIGURES}", line)[0] for line in lines]
    # Further down, only a line that opens with a sex or a race is no feat's prose.
    further = re.findall(rf"(?im)^(?:[lnc][gne]? )?{classes.PERSON}.*", fields)
    described = list(filter(classes.is_a_description, dict.fromkeys([*starts, *further])))
    _read_classes(draft, header, fields, described)
    size = re.match(rf"(?i)(?:{_SIZE}|med|[sml])\b", field(fields, "size"))
    size = size or re.search(rf"(?i)\b(?:{_SIZE})\b(?! \d)", " ".join(described))
    if size and "size" not in draft.stats:
        phrases.read_size(draft, size[0] if size[0].lower() in SIZES else size[0][0])
    if not is_rated and "class" in draft.stats:
        lines = [*described, *(line for line in header.split("\n") if len(line.split()) < 6)]
        classes.read_race(draft, field(fields, "race") or next(filter(None, map(classes.race_in, lines)), ""))
    if "alignment" not in draft.stats:
        alignments = (field(fields, "align(?:ment)?"), *re.findall(_ALIGNMENT, header))
        phrases.read_alignment(draft, next(filter(None, alignments), ""))


def _read_classes(draft: SheetBuilder, header: str, fields: str, described: list[str]) -> None:
    if level := re.match(r"\d\d?\b(?! ?/)", field(fields, "level")):
        draft.number("level", level[0])
    given = field(fields, r"class(?:es|\(es\))?(?: ?(?:/|&|and) ?levels?)?")
    # With no level beside it, a class is one only in a title: `Human Paladin`, but not `an expert cook`.
    titles = re.findall(rf"(?m)^(?=.{{1,50}}$)(?:(?i:.*{classes.PERSON}).*|[A-Z].*[A-Z]\w+|\w+)$", header)
    if given and (classes.names_a_class(given) or not described):
        classes.read_classes(draft, given)
    elif line := _one_description(draft, described) or next(filter(classes.names_a_class, titles), ""):
        classes.read_classes(draft, line, is_a_field=False)
    elif odd := re.search(r"(?im)^[a-z -]+ [a-z]{3,} \d\d?$", masked(header)):
        draft.notes.append(f"{cited(odd[0])} names no class that Legsweep knows, and was left out.")
    if draft.stats.keys().isdisjoint(("level", "cr")) and (stated := classes.stated_level(header)):
        draft.stats["level"] = stated


def _one_description(draft: SheetBuilder, lines: list[str]) -> str:
    """Returns the first line that gives a class, with any that only add another."""
    more = [
        line
        for line in lines[1:]
        if len(line.split()) <= 3 and line.split()[0].lower() not in lines[0].lower()
    ]
    for line in lines[1:]:
        if line not in more and re.findall(r"\d+", masked(line)) != re.findall(r"\d+", masked(lines[0])):
            draft.notes.append(f"A second line on its class was left out: {cited(line)}.")
    return "/".join([*lines[:1], *more])
