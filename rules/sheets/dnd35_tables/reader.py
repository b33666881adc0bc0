"""D&D 3.5's tables: a label on each row, and a creature in each column."""

import re
from collections.abc import Iterator
from itertools import islice

from grammar.errors import Refusal
from grammar.typography import plain
from rules.sheets.common import phrases
from rules.sheets.common.builder import SheetBuilder, SheetReading
from rules.sheets.common.doubts import is_no_name
from rules.sheets.common.from_dnd35 import fill_in_pathfinder_stats
from rules.sheets.common.gear import gear_entries
from rules.sheets.dnd35_tables.cells import lines_of
from rules.sheets.limits import BLOCK_CHARACTERS, FIELD_CHARACTERS, NAME_CHARACTERS, check_count
from rules.sheets.stat_blocks.lines import read_lines, read_prose
from rules.sheets.text import tidy
from rules.state.sheet import SIZES

_OPENING = re.compile(r"hit dice[*: \t\r\n]{1,12}[\d½¼][^:\n]{0,80}?\(\d[\d,]{0,5} ?hp", re.IGNORECASE)
_LABELS = (
    "hit dice|initiative|speed|armor class|ac|base attack ?/ ?grapple|bab ?/ ?grapple|base attack"
    "|full attacks?|attacks?|damage|(?:space|face) ?/ ?reach|special attacks|special qualities|saves"
    "|abilities|skills|feats|environment|climate/terrain|organization|challenge rating|cr"
    "|treasure|alignment|advancement|level adjustment|cmb|cmd"
)
# A label has its colon, or else fills the first cell of a row.
_ROW = re.compile(
    rf"(?<![a-z])(?<!like )({_LABELS}) ?:|^ *({_LABELS}) *(?=\t|$)", re.IGNORECASE | re.MULTILINE
)
_KIND = re.compile(
    rf"\b({'|'.join(SIZES)})(?:-size)? (aberration|animal|construct|dragon|elemental|fey|giant|humanoid"
    r"|magical beast|monstrous humanoid|ooze|outsider|plant|undead|vermin|deathless)"
    r"(?: ?\(([^()]{0,120})\))?",
    re.IGNORECASE,
)
_HP = re.compile(r"\(\d[\d,]{0,5} ?hp", re.IGNORECASE)
# Rows that Legsweep has no use for. One cell often spans their columns.
_UNUSED = ("environment", "climate/terrain", "organization", "treasure", "advancement", "level adjustment")
_TREASURE = re.compile(r"(?is)^[^(]*?\bplus (.+)|\((?:including |plus )(.+)\)")
# The list goes on where a line breaks off at a comma.
_POSSESSIONS = re.compile(r"(?im)^ *(?:possessions|equipment|gear) ?:\s*((?:, *\r?\n|.){1,1500}?)(?:\.\s|$)")
_HEAD_CHARACTERS = 1500


def is_table(text: str) -> bool:
    """Tells whether the text holds a row such as `Hit Dice: 3d8+6 (19 hp)`."""
    return bool(_OPENING.search(text))


def read_tables(written: str, limit: int) -> list[SheetReading]:
    """Reads each creature of each table, with its CMB and CMD worked out."""
    text = re.sub(
        r"(?m)^[#> ]+|(?<!\d)\*|\*(?!\d)", "", plain(re.sub(r"\r\n?", "\n", written.replace("`", "")))
    )
    if re.search(r"\bInit [+-]\d+; Senses", text):
        raise Refusal("This holds both 3.5's tables and Pathfinder's stat blocks. Import each kind alone.")
    starts = [found.start() for found in islice(_OPENING.finditer(text), limit + 1)]
    readings: list[SheetReading] = []
    for floor, start, end in zip([0, *starts], starts, [*starts[1:], len(text)], strict=False):
        head = text[max(floor, start - _HEAD_CHARACTERS) : start]
        body = text[start : min(end, start + BLOCK_CHARACTERS)]
        for reading in _read_table(head, body):
            readings.append(reading)
            check_count(len(readings), limit)
    return readings


def _read_table(head: str, body: str) -> Iterator[SheetReading]:
    rows, prose = _rows(body)
    count = len(_HP.findall(rows.get("hit dice", "")))
    if count > 1 and not _cells(rows["hit dice"], count):
        raise Refusal("This table has several creatures, but no tabs between its columns. Copy it again.")
    columns = {label: _cells(row, count) for label, row in rows.items() if label not in _UNUSED}
    kinds = list(_KIND.finditer(head))[-count:]
    # They must be the last thing above the rows, or they are from the prose before.
    kinds = kinds if len(kinds) == count and not re.search(r"\w", head[kinds[-1].end() :]) else []
    names = _names(head[: kinds[0].start()] if kinds else head, count)
    for at, name in enumerate(names):
        draft = SheetBuilder(name.title() if name.isupper() else name)
        if is_no_name(name):
            draft.doubt_name(name)
        if kinds:
            draft.stats.update(size=kinds[at][1].lower(), type=kinds[at][2].lower())
            draft.extend("subtypes", phrases.items(tidy(kinds[at][3] or "")))
        cells = {label: tidy(row[at][:FIELD_CHARACTERS]) for label, row in columns.items() if row}
        for label in (label for label, row in columns.items() if not row):
            draft.notes.append(f"The {label} row does not have {count} cells, and was left out.")
        phrases.read_alignment(
            draft, re.sub(r"(?i)^(?:always|usually|often) ", "", cells.get("alignment", ""))
        )
        read_lines(draft, lines_of(draft, cells))
        # Prose under several columns does not say whose figures it gives.
        read_prose(draft, prose if count == 1 else "")
        if count == 1:
            draft.gear += _gear(rows.get("treasure", ""), prose)
        fill_in_pathfinder_stats(draft)
        yield draft.reading()


def _gear(treasure: str, prose: str) -> list[str]:
    """Returns what the Treasure row has in brackets or after `plus`, and the possessions under the table."""
    lists = (_TREASURE.search(treasure[:FIELD_CHARACTERS]), _POSSESSIONS.search(prose))
    return [entry for found in lists if found for entry in gear_entries(tidy(found[found.lastindex or 0]))]


def _rows(body: str) -> tuple[dict[str, str], str]:
    """Returns the text after each label, and the prose that follows the table."""
    rows: dict[str, str] = {}
    marks = list(islice(_ROW.finditer(body), 40))
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(body)], strict=False):
        label, text = re.sub(" ?/ ?", "/", (mark[1] or mark[2]).lower()), body[mark.end() : end]
        if label in rows:
            return rows, body[mark.start() :]
        rows[label] = text.lstrip(" \n")
        if end == len(body) or label == "level adjustment" or len(text) > FIELD_CHARACTERS:
            # The last row ends with its line, unless that breaks off in a list.
            rows[label] = re.split(r"(?<!,)\n", rows[label], maxsplit=1)[0]
            return rows, body[mark.end() :]
    return rows, ""


def _cells(row: str, count: int) -> list[str]:
    """Splits a row into that many cells, or returns none if it has another number."""
    if count <= 1:
        return [row]
    for separator in (r"\t", r"\s*\t\s*", r"\s*\n\s*\n\s*", r"\s*\n\s*", r"\s*\|\s*", r"\s{2,}"):
        cells = re.split(separator, re.sub(r"^ *[\t|]", "", row).strip(" \n|"))
        while len(cells) > count and not cells[-1].strip():
            cells.pop()
        if len(cells) == count:
            return cells
    return []


def _names(head: str, count: int) -> list[str]:
    """Returns the names that head the columns."""
    head = re.sub(r"(?i)size(?:/| and )type:?\s*$|\bname:", "", head)
    lines = [line.strip(" |") for line in head.split("\n") if re.search(r"[^\W_]", line)]
    if count <= 1:
        return [lines[-1].strip()[-NAME_CHARACTERS:] if lines else ""]
    names = _cells(lines[-1].strip(), count) if lines else []
    if (
        not names
        and len(lines) >= count
        and not any(is_no_name(line) or "\t" in line for line in lines[-count:])
    ):
        names = lines[-count:]
    if not names:
        raise Refusal(f"This table has {count} creatures, but no row above them with {count} names. Add one.")
    return [name.strip() for name in names]
