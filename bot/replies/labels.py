"""Facts under their labels."""

import re
from collections.abc import Iterable, Mapping

from bot.messages.reply import Marked


def labelled(facts: Mapping[str, str]) -> list[str]:
    """Returns `Label: fact`, with the label in bold, for each fact that there is."""
    return [on_one_line({label: fact}) for label, fact in facts.items() if fact]


def on_one_line(facts: Mapping[str, str]) -> Marked:
    """Returns the facts that there are side by side, each after its label in bold."""
    given = {f"{label}:": fact for label, fact in facts.items() if fact}
    return Marked(" · ".join(f"{label} {fact}" for label, fact in given.items()), strong=tuple(given))


def under_heading(section: str, lines: Iterable[str]) -> list[Marked]:
    """Returns the lines under a heading, with what was bold in them still bold."""
    return [Marked(line, section, line.strong if isinstance(line, Marked) else ()) for line in lines]


def is_an_adjective(condition: str) -> bool:
    """Tells a condition that a creature is, as `shaken`, from one that it has, as `bleed`."""
    return bool(re.search(r"([^e]ed|aken|ing|sleep|ious|prone|onto|ible|less|dead)$", condition))
