"""Books share the records of tables that they have alike, so a house file costs about what it changes."""

import hashlib
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")

# All are dropped when the tables behind them come to this. A record takes about ten times as much.
_BYTES = 4 << 20
_kept: dict[bytes, Any] = {}
_size = 0


def fingerprint(*written: object) -> bytes:
    return hashlib.blake2b(pickle.dumps(written), digest_size=20).digest()


def shared_record(make: Callable[[], T], *written: object) -> T:
    """Returns `make()`, which must go by `written` alone and whose result nobody may change."""
    global _size
    text = pickle.dumps(written)
    if (made := _kept.get(text)) is None:
        if (_size := _size + len(text)) > _BYTES:
            _kept.clear()
            _size = len(text)
        made = _kept[text] = make()
    return cast(T, made)
