"""A group's own rules: a TOML file, checked before anything is stored."""

import re
from collections.abc import Collection
from typing import NamedTuple

import msgspec

from bot.replies.hints import with_hint
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.house.differences import differences
from rules.book.house.formats import format_of, house_files_in, resolved
from rules.book.house.idle_keys import check_keys
from rules.book.house.line_numbers import with_line
from rules.book.house.parsing import TOO_DEEP, parsed
from rules.book.house.resolving import extended, parent_of
from rules.book.house.stored_text import UNNAMED, StoredFile, stored_text
from rules.book.house.written_keys import in_written_keys
from rules.book.merging import merge
from rules.book.shipped import Raw, lineage, rulesets, shipped
from rules.book.validation.references import NAME_LENGTH
from rules.names import listed, squash, suggestion
from rules.offload import in_side_process
from rules.rulesets import load, load_new
from rules.sheets.text import file_text

HOUSE_BYTES = 64 * 1024
# How many house files one channel may play together.
COMBINED = 8
# The most that a file which was uploaded can come to: its text as UTF-8, and its tables as JSON.
_TEXT_BYTES, _TABLES_BYTES = 3 * HOUSE_BYTES, 16 * HOUSE_BYTES


class House(NamedTuple):
    name: str
    extends: str
    # One file or, from an export, several that are played together.
    files: list[StoredFile]
    # A line for each entry that it changes.
    changes: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The text that stores it."""
        return stored_text(self.files)

    @property
    def add_on(self) -> bool:
        """Whether it lies on whatever rules a channel plays."""
        return self.files[0].tables.get("add-on") is True

    def summary(self) -> str:
        """Returns what it extends and, on further lines, what it changes."""
        base = "is an add-on" if self.add_on else f"extends {shipped()[self.extends]['name']}"
        nothing = "" if self.changes else " It changes nothing."
        return "\n".join((f"{self.name} {base}.{nothing}", *(f"• {line}" for line in self.changes)))


def read_house(data: bytes | None, commands: Collection[str]) -> House:
    """Reads and checks a house file. `commands` are the squashed names that a new move may not take."""
    if data is None or len(data) > HOUSE_BYTES:
        raise Refusal(f"A house file takes at most {HOUSE_BYTES // 1024} KiB.")
    return in_side_process(_uploaded, data, frozenset(commands))


def read_exported_house(text: str) -> House:
    """Reads the house files of an export, which are spared the checks that came after they were stored."""
    return in_side_process(_exported, text)


def _uploaded(data: bytes, commands: Collection[str]) -> House:
    # A page copied from a browser has no-break spaces, which TOML does not take for spaces.
    text = file_text(data).replace("\u00a0", " ")
    tables = written = parsed(text)
    try:
        # A later format may have another heading.
        format_of(written)
        name, extends = _heading(written)
        if any(squash(name) in (squash(key), squash(shipped()[key]["name"])) for key in rulesets()):
            raise Refusal(f"name: {name} is a shipped ruleset's name. Choose another.")
        file, parent = resolved(text, written, extends), parent_of(extends)
        tables = file.tables
        book = _checked(file, extends, parent, commands)
    except Refusal as fault:
        raise with_line(in_written_keys(fault, written, tables), text) from None
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    # It is told in the file's own keys, but a switch of format 1 may stand for the removal of moves.
    gone = {key: move for key, move in tables.get("moves", {}).items() if move is False}
    told = differences(merge(written, {"moves": gone}), parent, book)
    return House(name, extends, [file], tuple(map(with_hint, told)))


def _checked(file: StoredFile, extends: str, parent: Raw, commands: Collection[str]) -> Book:
    try:
        book, beneath = load_new(extends, file), load(extends)
    except Refusal as fault:
        # A misspelt entry reads as a new one with most of its keys missing.
        if found := re.match(r"([a-z-]+)\.([^.:]+): It needs the key", str(fault)):
            others = parent.get(found[1], {}).keys() - {found[2]}
            raise Refusal(f"{fault}{suggestion(found[2], sorted(others))}") from None
        raise
    check_keys(book, file.tables, parent)
    for name, key in book.move_names.items():
        if name in commands and beneath.move_names.get(name) != key:
            raise Refusal(f"moves.{key}: `{name}` would shadow a command. Choose another name.")
    return book


def _exported(text: str) -> House:
    try:
        files = house_files_in(text)
        if len(files) > COMBINED or any(map(_too_large, files)):
            size = HOUSE_BYTES // 1024
            raise Refusal(f"A house file takes at most {size} KiB, and {COMBINED} may combine.")
        names, books = zip(*(_heading(file.tables) for file in files), strict=True)
        extends = max(books, key=lambda key: len(lineage(key)))
        load(extends, house=stored_text(files))
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    return House(" + ".join(names), extends, files)


def _too_large(file: StoredFile) -> bool:
    return len(file.text.encode()) > _TEXT_BYTES or len(msgspec.json.encode(file.tables)) > _TABLES_BYTES


def _heading(written: Raw) -> tuple[str, str]:
    """Returns a file's name, and the key of the ruleset that it extends."""
    name, key = written.get("name", UNNAMED), extended(written)
    if not key:
        raise Refusal(f'extends: begin with a line such as `extends = "core"`, naming {listed(rulesets())}.')
    is_a_line = isinstance(name, str) and name.isprintable() and "`" not in name
    if not (is_a_line and 0 < len(name.strip()) <= NAME_LENGTH):
        raise Refusal(f"name: it is one line of text, of up to {NAME_LENGTH} characters.")
    return name, key
