"""A book's spells, and the names that they are typed by."""

from functools import cache, cached_property

from rules.book.schema.spells import Spell
from rules.book.shelf import Shelf
from rules.book.shipped import lazy_tables
from rules.names import squash

_DEGREES = ("greater", "lesser", "mass")


def _spellings(key: str, *others: str) -> dict[str, str]:
    degree, _, rest = key.partition("-")
    turned = [rest + degree] if degree in _DEGREES else []
    return dict.fromkeys(map(squash, (*others, *turned, key)), key)


@cache
def _shipped_names() -> dict[str, str]:
    names: dict[str, str] = {}
    spells = lazy_tables("spells", "spells.")
    for key in sorted(spells):
        names |= _spellings(key, *spells.aliases(key))
    return names


class Spellbook(Shelf[Spell]):
    """The spells, in the order of their keys."""

    @cached_property
    def _keys(self) -> dict[str, None]:
        return dict.fromkeys(sorted(super()._keys))

    @cached_property
    def names(self) -> dict[str, str]:
        """Each spell's key by every squashed spelling."""
        if not self.own:
            return _shipped_names()
        names = {name: key for name, key in _shipped_names().items() if self.own.get(key) is not False}
        for key in self.own:
            if spell := self.get(key):
                names |= _spellings(key, spell.name, *spell.aliases)
        return names
