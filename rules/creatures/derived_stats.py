"""What has been worked out of a sheet under some effects. Creatures that are alike in those share it."""

import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Generic, TypeVar, cast

import msgspec

from grammar.caching import by_size
from rules.book.book import Book
from rules.budget import spend
from rules.creatures.totals import Totals
from rules.state.encounter import Combatant
from rules.state.sheet import Stats

T = TypeVar("T")
_Work = TypeVar("_Work", bound=Callable[..., object])

_BYTES = 16 << 20
# What a reading's results take, roughly.
_RESULT_BYTES = 20_000
_RESULTS = 300
_UNKNOWN = object()
_encode = msgspec.json.Encoder().encode


class Reading:
    __slots__ = ("attributes", "latest", "results")

    def __init__(self) -> None:
        self.attributes: dict[str, Any] = {}
        self.results: dict[Hashable, Any] = {}
        # The conditions that were last worked out, after all else that they follow from.
        self.latest: tuple[object, Any] = (None, None)

    def keep(self, key: Hashable, result: object) -> None:
        """Keeps a result. Users choose the keys, so past a limit the others are dropped."""
        if len(self.results) >= _RESULTS:
            self.results.clear()
        self.results[key] = result


@by_size(_BYTES)
def _sized_reading(_book: weakref.ref[Book], text: bytes) -> tuple[Reading, int]:
    return Reading(), _RESULT_BYTES + 3 * len(text)


# Every attack asks for these, and the standard cache answers for the latest few more quickly.
_shared_reading = lru_cache(64)(_sized_reading)


def forget_readings() -> None:
    _shared_reading.cache_clear()
    _sized_reading.cache_clear()  # type: ignore[attr-defined]


def _alike(one: Combatant, other: Combatant) -> bool:
    """Tells quickly that an edit has left a combatant's reading as it was."""
    return (
        one.stats is other.stats
        and one.effects is other.effects
        and one.damaged is other.damaged
        and one.drained is other.drained
        and (one.owner, one.master) == (other.owner, other.master)
    )


def _reading_of(book: Book, combatant: Combatant) -> Reading:
    """Returns the reading of this sheet, effects and ability damage, whatever the wounds or the turn."""
    side = bool(combatant.owner), combatant.is_a_character
    text = _encode((combatant.stats, combatant.effects, combatant.damaged, combatant.drained, side))
    spend(10 + len(text) // 200)
    return _shared_reading(weakref.ref(book), text)[0]


class Reader:
    """A combatant under a book, with the reading that it shares. `Creature` adds what the rules ask of it."""

    book: Book
    combatant: Combatant
    in_fight: bool
    stats: Stats
    # What is worked out of a sheet of choices. Its `stats` then hold more than its combatant's.
    built: Totals | None = None
    # Tells its conditions from any others under the same reading, once they have been worked out.
    serial: int | None = None
    # How often it has been asked for what its reading does not cover, such as its conditions, and how
    # often for what even its `serial` does not, such as its hit points.
    glances = peeks = 0

    def __init__(
        self, book: Book, combatant: Combatant, in_fight: bool = False, was: "Reader | None" = None
    ) -> None:
        """Giving the creature as it `was` before an edit spares some work."""
        same = was and was.book is book and _alike(was.combatant, combatant)
        reading = was.reading if was and same else _reading_of(book, combatant)
        self.__dict__ = reading.attributes.copy()
        self.reading: Reading = reading
        self.book, self.combatant, self.in_fight = book, combatant, in_fight
        self.id, self.name = combatant.id, combatant.name
        if "stats" not in reading.attributes:
            reading.attributes |= (sheet := self._read_the_sheet())
            self.__dict__ |= sheet

    def _read_the_sheet(self) -> dict[str, Any]:
        """Returns the attributes that a creature has from the start, `stats` among them."""
        raise NotImplementedError

    def peek(self) -> None:
        self.glances += 1
        self.peeks += 1

    def remembered(self, key: Hashable, work: Callable[..., T], *arguments: object) -> T:
        """Returns `work(*arguments)`, worked out once for this sheet and these given effects.

        Work that reads the creature's conditions is kept for those alone. It may not read the turn.
        """
        results = self.reading.results
        found: T = results.get(key, _UNKNOWN)
        if found is not _UNKNOWN:
            return found
        if (found := results.get((self.serial, key), _UNKNOWN)) is not _UNKNOWN:
            self.glances += 1
            return found
        glances, peeks = self.glances, self.peeks
        found = work(*arguments)
        if self.glances == glances:
            self.reading.keep(key, found)
        elif self.peeks == peeks and self.serial is not None:
            self.reading.keep((self.serial, key), found)
        return found


def remembering(work: _Work) -> _Work:
    """Has a function of a creature and of hashable values `remembered` by that creature."""

    @wraps(work)
    def recalled(creature: Reader, *rest: Hashable) -> Any:
        found = creature.reading.results.get(key := (work, rest), _UNKNOWN)
        return creature.remembered(key, work, creature, *rest) if found is _UNKNOWN else found

    return cast(_Work, recalled)


class once(Generic[T]):
    """A cached property, without the lock that makes the standard one slow in Python 3.11."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name, self.__doc__ = work, work.__name__, work.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        found = instance.__dict__[self._name] = self._work(instance)
        return found


class shared(once[T]):
    """A property that creatures with one sheet share. It is not kept if it read conditions or wounds."""

    def __get__(self, instance: Reader | None, owner: type | None = None) -> T:
        if instance is None:
            return super().__get__(instance)
        glances = instance.glances
        found = self._work(instance)
        if instance.glances == glances:
            instance.__dict__[self._name] = instance.reading.attributes[self._name] = found
        return found
