"""The large sections of a book, whose shipped entries are read only when one is asked for."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from rules.book.merging import merge
from rules.book.schema.characters import CharacterChoice, CharacterClass, Kit, Race, SpellTable
from rules.book.schema.conversion import convert
from rules.book.schema.items import ItemType, Quality
from rules.book.schema.spells import Spell
from rules.book.shipped import Raw, shipped_section, with_name
from rules.names import squash

T = TypeVar("T")

CHARACTER_SECTIONS: dict[str, Any] = {
    "races": Race,
    "classes": CharacterClass,
    "choices": CharacterChoice,
    "spell-tables": SpellTable,
    "kits": Kit,
}
SHELVED: dict[str, Any] = {"spells": Spell, **CHARACTER_SECTIONS, "items": ItemType, "qualities": Quality}


class Shelf(Mapping[str, T]):
    """One section's shipped entries, under those that a ruleset adds, changes or removes."""

    def __init__(self, section: str, own: Raw | None = None) -> None:
        self.section, self.own = section, own or {}
        self._read: dict[str, T] = {}

    @cached_property
    def _shipped(self) -> Mapping[str, Raw]:
        return {} if self.own.get("replace") is True else shipped_section(self.section)

    @cached_property
    def _keys(self) -> dict[str, None]:
        keys = (*self._shipped, *self.own)
        return dict.fromkeys(key for key in keys if key != "replace" and self.own.get(key) is not False)

    def _completed(self, key: str, table: Raw) -> Raw:
        """Returns an entry's merged table as the schema takes it."""
        return with_name(key, table)

    def __getitem__(self, key: str) -> T:
        if key not in self._read:
            if key not in self._keys:
                raise KeyError(key)
            where = f"{self.section}.{key}"
            table = merge(self._shipped.get(key, {}), convert(self.own.get(key, {}), Raw, where))
            self._read[key] = convert(self._completed(key, table), SHELVED[self.section], where)
        return self._read[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


class CharacterShelf(Shelf[T]):
    """The races, the classes, or another section that characters are made from."""

    @cached_property
    def names(self) -> dict[str, str]:
        """Each key by every squashed spelling, in a section whose entries have aliases."""
        entries: Mapping[str, Any] = self
        spellings = {
            squash(name): key for key, each in entries.items() for name in (*each.aliases, each.name)
        }
        return spellings | {squash(key): key for key in self}

    def _completed(self, key: str, table: Raw) -> Raw:
        return _without_removed(key, table, "name" in SHELVED[self.section].__struct_fields__)


def _without_removed(key: str, table: Raw, named: bool) -> Raw:
    """Returns a table without what is set to `false`. One that is `named`, and each option, gets a name."""
    kept = {
        inner: _without_removed(inner, value, key == "options") if isinstance(value, dict) else value
        for inner, value in table.items()
        if value is not False
    }
    return with_name(key, kept) if named else kept


def tabled_classes(classes: Shelf[CharacterClass]) -> list[str]:
    """Returns the classes that a character can be built in, with a ruleset's own first."""
    shipped = {key for key, entry in shipped_section("classes").items() if "hit-die" in entry}
    return sorted((key for key in classes if classes[key].hit_die), key=shipped.__contains__)
