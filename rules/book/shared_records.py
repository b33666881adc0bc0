"""Books share the records of tables that they have alike, so a house file costs about what it changes."""

import hashlib
import pickle
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import FIFOCache

T = TypeVar("T")

# Of the tables behind the records that are kept. A record takes about ten times as much.
_BYTES = 4 << 20
_kept: FIFOCache[bytes, tuple[Any, int]] = FIFOCache(_BYTES, lambda found: found[1])
_keeping = Lock()


def fingerprint(*written: object) -> bytes:
    return hashlib.blake2b(pickle.dumps(written), digest_size=20).digest()


def shared_record(make: Callable[[], T], *written: object) -> T:
    """Returns `make()`, which must go by `written` alone and whose result nobody may change."""
    text = pickle.dumps(written)
    try:
        return cast(T, _kept[text][0])
    except KeyError:
        made = make()
    with _keeping:
        _kept[text] = made, min(len(text), _BYTES)
    return made
