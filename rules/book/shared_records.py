"""A book takes its parent's record for a table that both have, so a house file costs what it changes."""

import hashlib
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


def fingerprint(*written: object) -> bytes:
    return hashlib.blake2b(pickle.dumps(written), digest_size=20).digest()


class SharedRecords:
    """The records of one book, by what they were made from."""

    def __init__(self, parent: "SharedRecords | None" = None) -> None:
        self._made: dict[bytes, Any] = parent._made.copy() if parent else {}

    def get(self, make: Callable[[], T], *written: object) -> T:
        """Returns `make()`, which must go by `written` alone and whose result nobody may change."""
        if (key := fingerprint(*written)) not in self._made:
            self._made[key] = make()
        return cast(T, self._made[key])
