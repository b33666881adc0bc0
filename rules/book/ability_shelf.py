"""A book's abilities. A shipped class feature is read only when it is asked for."""

from collections.abc import Iterator, Mapping
from copy import copy
from functools import cache, partial

from rules.book.merging import merge
from rules.book.schema.abilities import Ability
from rules.book.schema.conversion import convert
from rules.book.shared_records import SharedRecords
from rules.book.shipped import LazyTables, Raw, lazy_tables, with_name
from rules.names import squash


def _shipped() -> LazyTables:
    return lazy_tables("features", "abilities.")


def shipped_feature(key: str) -> Raw:
    """Returns a class feature's table, or an empty one."""
    return _shipped().get(key, {})


def _read(key: str, raw: Raw) -> Ability:
    """Reads an ability's table. One with no `text` lies on the class feature of its key."""
    whole = raw if "text" in raw else merge(shipped_feature(key), raw)
    return convert(with_name(key, whole), Ability, f"abilities.{key}")


@cache
def _feature(key: str) -> Ability:
    return _read(key, {})


class AbilityShelf(Mapping[str, Ability]):
    """A ruleset's own abilities, over the class features."""

    def __init__(self, written: Raw | None = None, shared: SharedRecords | None = None) -> None:
        written, shared = written or {}, shared or SharedRecords()
        self._features = [key for key in _shipped() if key not in written]
        self.own: dict[str, Ability] = {}
        for key, entry in written.items():
            if entry is not False:
                raw = convert(entry, Raw, f"abilities.{key}")
                self.own[key] = shared.get(partial(_read, key, raw), "abilities", key, raw)
        self._keys = dict.fromkeys((*self.own, *self._features))

    def with_own(self, own: dict[str, Ability]) -> "AbilityShelf":
        """Returns a copy that has these abilities in place of its own, over the same class features."""
        other = copy(self)
        other.own, other._keys = own, dict.fromkeys((*own, *self._features))
        return other

    def feature_names(self) -> dict[str, str]:
        """Returns the keys of the class features by every squashed spelling, and reads none."""
        names = {squash(alias): key for key in self._features for alias in _shipped().aliases(key)}
        return names | {squash(key): key for key in self._features}

    def __getitem__(self, key: str) -> Ability:
        if key not in self._keys:
            raise KeyError(key)
        return self.own.get(key) or _feature(key)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
