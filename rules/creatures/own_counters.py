"""The counters that a player made, as the stat `counters` holds them."""

import re
from collections.abc import Mapping
from typing import cast

from rules.book.schema.abilities import Refill
from rules.names import slug
from rules.state.sheet import Stats

_OWN = re.compile(r"(?P<name>.+?)(?: (?P<most>[0-9]{1,6})(?:/(?P<per>day|fight|round))?)?")


def own_counters(stats: Stats) -> dict[str, tuple[int | None, Refill]]:
    """Reads the stat `counters`, as in `ki 5/day, gold`, as each maximum and when it refills."""
    entries = (_OWN.fullmatch(entry.strip()) for entry in str(stats.get("counters", "")).split(","))
    return {
        slug(found["name"]): (
            int(found["most"]) if found["most"] else None,
            cast(Refill, found["per"] or "never"),
        )
        for found in entries
        if found
    }


def with_own_counters(stats: Stats, own: Mapping[str, tuple[int | None, Refill]]) -> Stats:
    """Returns the stats with these counters as the stat `counters`."""
    if not own:
        return {key: value for key, value in stats.items() if key != "counters"}
    entries = (
        name + ("" if most is None else f" {most}" + ("" if per == "never" else f"/{per}"))
        for name, (most, per) in own.items()
    )
    return stats | {"counters": ", ".join(entries)}
