"""What is laid over a book's ability: the phrases among its figures, and one creature's own version of it."""

from functools import cache, lru_cache
from typing import Any

from msgspec.structs import replace

from rules.book.schema.abilities import Ability, Power
from rules.book.schema.conversion import convert
from rules.book.schema.spells import Spell
from rules.book.shipped import CONTENT, Raw, lazy_tables, read_toml
from rules.values.records import Names

# Of an own version: the book's ability that it starts from, where that is not the one of its name.
LIKE = "like"


@lru_cache(maxsize=256)
def own_versions(owner: str) -> dict[str, Raw]:
    """Returns a creature's own abilities by their keys. Callers share the result."""
    return lazy_tables("own-abilities").get(owner, {})


@cache
def _phrasebook() -> Raw:
    return read_toml(CONTENT / "ability-phrases.toml")


@cache
def as_written() -> Ability:
    """Returns what an ability that the book lacks is: an action that does what its figures say."""
    return convert(_phrasebook()["as-written"], Ability, "as-written")


def is_quiet(name: str) -> bool:
    """Tells whether a quality is one that a sheet can do without: flavour, or part of its totals."""
    return not name or any(name.startswith(start) for start in _phrasebook()["quiet"])


def written_power() -> Power:
    power = as_written().does
    assert power
    return power


def phrases_in(words: tuple[str, ...], section: str = "phrases") -> list[Raw]:
    """Returns what each phrase among these words changes of an ability."""
    text = f"-{'-'.join(words)}-"
    return [changes for phrase, changes in _phrasebook()[section].items() if f"-{phrase}-" in text]


def laid_over(ability: Ability, changes: Raw, own: bool = False) -> Ability:
    """Returns the ability with these keys in place of its own. Descriptors and exemptions add up.

    Only a creature's `own` version replaces a zone, as the word `aura` must not undo the book's.
    """
    changes = {key: value for key, value in changes.items() if key != LIKE}
    new = convert({"name": "", "text": ""} | changes, Ability, ability.name)
    fields = _fields(new, changes)
    if (old := ability.does) and new.does:
        added = {
            "descriptors": Names((*old.descriptors, *new.does.descriptors)),
            "spares": old.spares | new.does.spares,
            "once": new.does.once if own and new.does.once else old.once or new.does.once,
        }
        fields["does"] = replace(old, **_fields(new.does, changes["does"]) | added)
    return replace(ability, **fields)


def spell_notes() -> dict[str, Raw]:
    """Returns the keys that each phrase in the brackets after a listed spell changes."""
    return dict(_phrasebook()["spell-notes"])


def as_noted(spell: Spell, note: str) -> Spell:
    """Returns the spell as the words in a sheet's brackets, such as `2 rays only`, make it."""
    for changes in filter(None, map(spell_notes().get, note.split(", "))) if note else ():
        new = convert({"name": "", "text": "", "levels": {}} | changes, Spell, note)
        fields = _fields(new, changes)
        if new.does:
            fields["does"] = spell.does and replace(spell.does, **_fields(new.does, changes["does"]))
        spell = replace(spell, **fields)
    return spell


def _fields(record: object, written: Raw) -> dict[str, Any]:
    names = (key.replace("-", "_") for key in written)
    return {name: getattr(record, name) for name in names}
