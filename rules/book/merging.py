"""How one TOML file lies on another: tables merge, arrays replace, and `false` removes."""

import pickle
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rules.book.shipped import Raw, lineage, shipped_ruleset

_ADD_ONS_NAMED = 2


class Own(dict[str, Any]):
    """A table that a house file made up, which never merges with another file's table of its name."""

    def __init__(self, table: Raw, layer: int) -> None:
        super().__init__(table)
        # Which house file it is from, counting from 1.
        self.layer = layer


def like(table: Raw, items: Raw) -> Raw:
    """Returns the items as a table that belongs to the same file as `table`."""
    return Own(items, table.layer) if isinstance(table, Own) else items


def merge(parent: Raw, child: Raw) -> Raw:
    """Returns the child laid over the parent. A table that says `replace = true` starts afresh."""
    under, over = getattr(parent, "layer", 0), getattr(child, "layer", 0)
    if under > over:
        return parent
    result = {} if over > under or child.get("replace") is True else dict(parent)
    for key, value in child.items():
        if isinstance(value, dict):
            inherited = result.get(key)
            result[key] = merge(inherited if isinstance(inherited, dict) else {}, value)
        elif key != "replace":
            result[key] = value
    return like(child, result)


def with_parents(name: str, extras: tuple[str, ...] = ()) -> Raw:
    """Returns a shipped ruleset over its parents and under its add-ons, as a copy that may be changed."""
    raw: Raw = pickle.loads(_with_parents(name, extras))
    return raw


@lru_cache(32)
def _with_parents(name: str, extras: tuple[str, ...]) -> bytes:
    raw: Raw = {}
    for key in (*reversed(lineage(name)), *extras):
        raw = merge(raw, shipped_ruleset(key))
    return pickle.dumps(raw)


def book_heading(
    name: str, extras: tuple[str, ...], titles: Sequence[str] = (), above: Sequence[Raw] = ()
) -> Raw:
    """Returns the name, text and credit of a ruleset under its add-ons and the files `above` those.

    `titles` stand in place of the ruleset's own name.
    """
    sources = [*map(shipped_ruleset, (name, *extras)), *above]
    added = [shipped_ruleset(extra)["name"] for extra in extras]
    # The title ends every roll, where a long one would crowd a phone.
    if len(added) > _ADD_ONS_NAMED:
        added = [f"{len(added)} add-ons"]
    credits = [str(source["credit"]) for source in sources if "credit" in source]
    # An add-on's line is about itself, and not about the book.
    texts = [source["text"] for source in sources if "text" in source and not source.get("add-on")]
    return {
        "name": " + ".join([*(titles or [sources[0]["name"]]), *added]),
        "text": texts[-1],
        "credit": "; ".join(dict.fromkeys(credits)),
    }
