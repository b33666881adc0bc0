"""A page of notes or a paste: its front matter, its blocks of YAML, and the stat blocks in its text."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.hints import Hint, hinted
from rules.names import squash
from rules.sheets.common.builder import UNNAMED_SHEET, USUAL, SheetReading, missing_from, renamed
from rules.sheets.common.doubts import is_no_name
from rules.sheets.common.spells import SLOTS_BY_THE_TABLE
from rules.sheets.dnd35_tables.reader import is_table, read_tables
from rules.sheets.limits import NAME_CHARACTERS, check_count, check_paste_length
from rules.sheets.named_fields import (
    NAME_FIELDS,
    FieldValue,
    field_key,
    flat,
    has_stats,
    name_in,
    read_fields,
)
from rules.sheets.note_pages.markup import Fence, read_page, web_page_text, without_links
from rules.sheets.note_pages.nested_fields import unnested
from rules.sheets.spreadsheet import is_a_spreadsheet, read_spreadsheet
from rules.sheets.stat_blocks.reader import read_stat_blocks
from rules.sheets.stat_blocks.splitting import split_blocks
from rules.sheets.text import tidy
from rules.state.sheet import Sheet

_Fields = dict[str, FieldValue]
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w-]+:(?:\s|$))(.*?)\n---[ \t]*(?:\n|$)", re.DOTALL)
# Jotted lines such as `AC: 15` are YAML too, but only YAML has these keys or nests.
_BARE_YAML = re.compile(
    r"\s*(?:(?:---|#[^\n]{0,200})\s{1,9}){0,9}(?:- (?:&\w+\s+)?)?(?:[\w-]{1,40}: [^\n]{0,500}\n){0,60}?"
    r"(?:(?:name|title\d?|layout|[A-Za-z\d]{1,20}_\w{1,20}): |[\w-]{1,40}: *\n +[\w -]{1,40}: )"
)
_NOT_YAML = re.compile(r"^(?![\s#-]|[\w -]{1,40}:(?:\s|$)|$)", re.MULTILINE)


def read_note(written: str, limit: int, title: str = "") -> list[SheetReading]:
    """Reads every creature of a note. `title` names a lone creature that has no name of its own."""
    check_paste_length(written, limit)
    text = without_links(re.sub(r"\r\n?", "\n", written.lstrip("\ufeff").replace("\u00a0", " ")))
    front = _FRONT_MATTER.match(text)
    body = text[front.end() :] if front else text
    if _BARE_YAML.match(body) and not _NOT_YAML.search(body):
        return _read_records(_yaml_reader()(Fence(text, 0)), limit, title) or read_stat_blocks(text, limit)
    # Blank lines stand in for the front matter, so that an error's line is the file's.
    page = read_page("\n" * (front[0].count("\n") if front else 0) + body)
    if not front and not page.fences:
        return _named(_read_text(page.text, limit), {}, title)
    read = _yaml_reader()
    matter = next(iter(read(Fence(front[1], 1))), {}) if front else {}
    fenced = [record for fence in page.fences for record in read(fence)]
    readings = _read_records(fenced, limit, name_in(matter) or title)
    if readings or has_stats(matter):
        readings += _printed_too(page.text, limit, readings)
    else:
        if any("monster" in record or "creature" in record for record in fenced):
            raise Refusal(
                hinted(
                    "This `statblock` only names a creature of the plug-in's bestiary.", Hint.ADD_IT_BY_NAME
                )
            )
        readings = _read_text(page.text, limit)
    check_count(len(readings), limit)
    if len(readings) > 1:
        return readings
    if not readings:
        return [read_fields(matter, title)]
    return _named([_with_front_matter(readings[0], matter)], matter, title)


def read_web_page(markup: str, limit: int) -> list[SheetReading]:
    """Reads the stat blocks that a saved page shows, such as Pathbuilder's."""
    check_paste_length(markup, limit)
    return _read_text(web_page_text(markup), limit)


def _yaml_reader() -> Callable[[Fence], list[_Fields]]:
    """Returns a function that gives the tables in a block of YAML. All its calls share one limit."""
    # Most runs never meet YAML.
    from rules.sheets.note_pages.yaml_text import YamlReader

    reader = YamlReader()

    def tables(fence: Fence) -> list[_Fields]:
        lists = (each if isinstance(each, list) else [each] for each in reader.documents(*fence))
        return [unnested(table) for tables in lists for table in tables if isinstance(table, dict)]

    return tables


def _read_records(records: list[_Fields], limit: int, title: str) -> list[SheetReading]:
    creatures = list(filter(has_stats, records))
    check_count(len(creatures), limit)
    return [read_fields(record, title[:NAME_CHARACTERS]) for record in creatures]


def _read_text(text: str, limit: int) -> list[SheetReading]:
    # A Pathfinder sheet may give its hit dice as 3.5 does.
    if is_table(text) and not re.search(r"(?i)cmb ?/ ?cmd", text):
        return read_tables(text, limit)
    return read_spreadsheet(text, limit) if is_a_spreadsheet(text) else read_stat_blocks(text, limit)


def _printed_too(text: str, limit: int, known: list[SheetReading]) -> list[SheetReading]:
    """Returns the stat blocks in the text beside some YAML. A figure in a description is not one."""
    if not is_table(text) and not split_blocks(text, limit):
        return []
    names = {squash(reading.sheet.name) for reading in known}
    needed = {"ac", "hp", "fort"} if known else {"ac", "hp"}
    return [
        reading
        for reading in _read_text(text, limit)
        if needed <= reading.sheet.stats.keys() and squash(reading.sheet.name) not in names
    ]


def _with_front_matter(reading: SheetReading, matter: _Fields) -> SheetReading:
    """Fills in the usual stats that only the front matter has, and notes those on which the two differ."""
    given = read_fields({k: v for k, v in matter.items() if field_key(k) not in NAME_FIELDS}).sheet.stats
    stats, notes = dict(reading.sheet.stats), list(reading.notes)
    if "cr" in given and "cr" not in stats:
        # Without a CR it was taken for a character, whose slots are not those of its list.
        stats = {key: value for key, value in stats.items() if key not in ("cl", "slots")}
        notes = [note for note in notes if SLOTS_BY_THE_TABLE not in note]
    for stat in filter(given.__contains__, USUAL):
        if stats.setdefault(stat, given[stat]) != given[stat] and stat != "attack":
            notes.append(
                f"The front matter has {stat} {given[stat]}, and the block {stats[stat]}. The block wins."
            )
    return replace(
        reading, sheet=Sheet(reading.sheet.name, stats), missing=missing_from(stats), notes=tuple(notes)
    )


def _named(readings: list[SheetReading], matter: _Fields, title: str) -> list[SheetReading]:
    """Names a lone creature by its note, if it has no name or the front matter has another form of it."""
    name, titles = readings[0].sheet.name, [flat(v) for k, v in matter.items() if field_key(k) in NAME_FIELDS]
    better = tidy((name_in(matter) or title)[:NAME_CHARACTERS])
    if len(readings) > 1 or not better or not (name == UNNAMED_SHEET or is_no_name(name) or name in titles):
        return readings
    return [renamed(readings[0], better)]
