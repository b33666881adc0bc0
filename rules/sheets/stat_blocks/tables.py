"""A character sheet's tables, reworded as lines such as `Fort +6`, `Climb +4` and `Axe +5 (1d8+3)`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.sheets.common.classes import PERSON, is_a_description, names_a_class
from rules.sheets.common.doubts import is_no_name
from rules.sheets.common.phrases import is_a_skill
from rules.sheets.common.weapons import attack_line
from rules.sheets.stat_blocks.notation import printed_label
from rules.state.sheet import ABILITIES

_FIELDS = ("name", "character", "character name", "class", "classes", "level", "race", "size", "alignment")
# The headings of the column that holds a row's total, the surest first.
_TOTALS = (r"total|final|adjusted", r"score|max", r"value", r"^(?:skill |save )?(?:bonus|mod)")
_HEADING = re.compile("|".join((*_TOTALS, "damage|dmg|^base$")), re.IGNORECASE)
_FIGURE = re.compile(r"[+-]? ?\d")
_PERSON = f"(?i){PERSON}"
_CELLS = 40


def without_tables(text: str) -> str:
    """Rewords each row that gives a stat, a skill or a weapon. Cells end at tabs, bars or wide gaps."""
    lines: list[str] = []
    header: list[str] = []
    for line in text.split("\n"):
        cells = _cells(line)
        is_in_a_table = len(header) == len(cells)
        if not cells:
            header = header if re.fullmatch(r"[\s|:+=-]+", line) else []
            lines.append(line)
        elif rows := _reworded(header if _fits(header, cells) else [], cells):
            lines += rows
        elif not header and _opens_a_sheet(lines) and _is_a_title_row(filled := list(filter(None, cells))):
            lines += filled[0], " ".join(filled[1:])
        elif not is_in_a_table and _is_a_header(cells):
            header = cells
            # Labels alone may still be matched with figures that are spaced in another way.
            lines.append(line if all(map(printed_label, filter(None, cells))) else "")
        elif not (is_in_a_table and any(map(is_a_skill, cells))):
            lines.append(line)
    return "\n".join(lines)


def _cells(line: str) -> list[str]:
    separator = "\t" if "\t" in line else r"\|" if "|" in line else r"(?<=\S) {2,}"
    cells = [cell.strip() for cell in re.split(separator, line[:2000].strip(" ").removeprefix("|"))]
    return cells if len(cells) <= _CELLS and sum(map(bool, cells)) > 1 else []


def _fits(header: list[str], cells: list[str]) -> bool:
    """Tells whether each cell of the row stands under its heading."""
    widths = [max((at for at, cell in enumerate(row) if cell), default=0) for row in (header, cells)]
    return widths[1] == widths[0] or (widths[1] < widths[0] and "" in cells)


def _is_a_field(cell: str) -> bool:
    return cell.lower().rstrip(":") in _FIELDS


def _is_a_header(cells: list[str]) -> bool:
    is_known = any(printed_label(cell) or _is_a_field(cell) or _HEADING.search(cell) for cell in cells)
    # `Class: | Ranger` is a field and its value.
    has_values = len({cell.endswith(":") for cell in cells if cell}) > 1
    return is_known and not has_values and not re.search(r"\d", "".join(cells)) and max(map(len, cells)) < 30


def _under(header: list[str], cells: list[str], heading: str) -> str:
    """Returns the first cell with a number in it whose heading matches."""
    found = (cell for name, cell in zip(header, cells, strict=False) if re.search(heading, name.lower()))
    return next((cell for cell in found if re.search(r"\d", cell)), "")


def _reworded(header: list[str], cells: list[str]) -> list[str]:
    """Returns the lines that a row stands for, or none if it is not known."""
    if weapon := _weapon(header, cells):
        return [weapon]
    if rows := _named_rows(header, cells):
        return rows
    filled = list(filter(None, cells))
    if not header and filled[0].lower().rstrip(":") == "feats" and not _is_a_header(filled):
        return [f"Feats {', '.join(filled[1:])}"]
    fields, values = filled[::2], filled[1::2]
    if len(fields) == len(values) and all(map(_is_a_field, fields)) and not _is_a_header(values):
        return [f"{field.rstrip(':')}: {value}" for field, value in zip(fields, values, strict=True)]
    return list(_row_under_labels(header, cells))


def _opens_a_sheet(above: list[str]) -> bool:
    """Tells whether the next line follows a blank one, or only a title or two."""
    if len(above) > 2:
        return not above[-1].strip()
    return not re.search(r"\d", "".join(above))


def _is_a_title_row(cells: list[str]) -> bool:
    """Tells whether the cells are a name and then its race and class, as in `Ada | Elf | Wizard 3`."""
    name, described = cells[0], " ".join(cells[1:])
    is_a_name = not (
        re.search(r"[\d:,]", name) or _is_a_header([name]) or re.fullmatch(_PERSON, name) or is_no_name(name)
    )
    if not is_a_name or names_a_class(name) or ":" in described or any(map(printed_label, cells)):
        return False
    if re.match(_PERSON, described):
        return names_a_class(described)
    return len(cells) <= 4 and is_a_description(described)


def _row_under_labels(header: list[str], cells: list[str]) -> Iterator[str]:
    labels = [printed_label(heading) for heading in header]
    # In `AC | Armor | Dex`, Dex is a part of the total. In `Name | AC | Cost`, all of it is an item's.
    has_scores = sum(label.lower() in ABILITIES for label in labels) > 2
    has_fields = sum(map(_is_a_field, header)) > 1
    if header and not labels[0] and not has_scores and not has_fields:
        return
    for heading, label, cell in zip(header, labels, cells, strict=False):
        if label and _FIGURE.match(cell) and (has_scores or label.lower() not in ABILITIES):
            yield f"{label} {cell}"
        elif has_fields and _is_a_field(heading) and cell:
            yield f"{heading.rstrip(':')}: {cell}"


def _named_rows(header: list[str], cells: list[str]) -> list[str]:
    """Returns the total of a row that names its skill, or of each stat that it names."""
    words = [at for at, cell in enumerate(cells) if re.match(r"[A-Za-z]{2}", cell)]
    labels = [at for at in words if printed_label(cells[at])]
    skill = next((at for at in words if is_a_skill(cells[at])), None)
    if skill is not None and re.fullmatch(r"[+-]\d+", cells[0]):
        return [f"{cells[skill]} {cells[0]}"]
    if (
        skill is None
        and labels
        and labels[0] > words[0]
        and labels[0] - 1 in words
        and _is_an_ability(cells[labels[0]])
    ):
        # A skill that the book lacks, beside its key ability.
        skill = labels[0] - 1
    if skill is not None:
        total = _total(header[skill:], cells[skill:])
        return [f"{cells[skill]} {'+' if total.isdecimal() else ''}{total}"] if total else []
    if any(cells[at].endswith(":") for at in words if at not in labels):
        return []
    # In `Fort | Con | +6`, Con is no label.
    starts = [at for at in labels if at - 1 not in labels]
    spans = pairwise([*starts, len(cells)])
    totals = [(cells[start], _total(header[start:end], cells[start:end])) for start, end in spans]
    rest = [cell for cell in cells if re.match(r"[A-Za-z][\w -]*:? [+-]?\d", cell)]
    return (
        [f"{name} {total}" for name, total in totals] + rest
        if totals and all(total for _, total in totals)
        else []
    )


def _is_an_ability(cell: str) -> bool:
    return printed_label(cell).lower() in ABILITIES


def _total(header: list[str], cells: list[str]) -> str:
    """Returns the total of the stat that the first cell names, or all its figures if no heading has it."""
    figures = list(filter(_FIGURE.match, cells[1:]))
    if figures and re.match(r"[+-]? ?\d+=", "".join(cells[1:])):
        return figures[0]
    totals = list(filter(_FIGURE.match, (_under(header, cells, heading) for heading in _TOTALS)))
    if _is_an_ability(cells[0]):
        # A score says more than its modifier.
        totals = [cell for cell in (*totals, *figures) if re.match(r"[6-9]|\d\d", cell)] or totals
    return totals[0] if totals else " ".join(re.sub(r"(?<=\d)\([a-zA-Z ]+\)", "", each) for each in figures)


def _weapon(header: list[str], cells: list[str]) -> str:
    damage = _under(header, cells, r"^(?!.*(?:\+|bonus|mod)).*(?:damage|dmg)")
    bonuses = _under(header[1:], cells[1:], r"^(?!.*(?:damage|dmg)).*(?:att?a?c?k|hit|bonus|\bt?ab\b)")
    if not (re.match(r"(?i)\d*d\d", damage) and _FIGURE.match(bonuses)):
        return ""
    if more := _under(header, cells, r"(?:damage|dmg) ?(?:\+|bonus|mod)"):
        damage += more if more.startswith(("+", "-")) else f"+{more}"
    line = attack_line(cells[0], bonuses, damage, _under(header, cells, "crit"))
    # On a line of its own, a remark with figures is pointed out.
    remark = _under(header, cells, "note|special|propert")
    return f"{line}\n{remark}" if remark else line
