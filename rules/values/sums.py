"""The only arithmetic that a ruleset may hold: a sum such as `d20 + actor.level/2 - 4`."""

import re
from collections.abc import Callable
from typing import NamedTuple

_PART = re.compile(
    r" *([+-]) *(?:([1-9]\d{0,5}) *\* *(?=[a-z])|1(?=d(?:20|100)\b))?"
    r"(?:(\d{1,6})|(?:(actor|target|option)\.)?([a-z][a-z0-9]*(?:-[a-z][a-z0-9]*)*))"
)
_SCALE = re.compile(r" *([*/]) *([1-9]\d{0,5})")
_DICE = {"d20": 20, "d100": 100}
_LENGTH = 300
_FIXES = {
    r"\b2d20": 'to roll twice, keep one `d20` and give a modifier `twice = "best"` or "worst"',
    r"\d+d\d": "its only dice are one `d20` or `d100`, and other dice go in a step such as `damage`",
    r"\b(max|min|best)\b": "for the best of several stats, give a stat of your own `best = [...]`",
    r"[()]": "it has no brackets, so write `(a + b)/2` as `a/2 + b/2`, or give the inner sum a stat",
    r"\d\.\d": "it has no fractions, so write `*1.5` as `*3/2`",
    r"[*/] *[a-z]": "it multiplies and divides only by a number",
    r"[a-z][ _]+[a-z]": "a name of several words takes hyphens, as in `sleight-of-hand`",
    r"\.": "a stat is `actor.NAME` or `target.NAME`",
    "": "one looks like `10 + target.level/2`",
}


class Part(NamedTuple):
    sign: int
    # actor, target or option; empty for a number, and for a creature's own stat in a formula.
    whose: str
    name: str
    number: int
    scales: tuple[tuple[str, int], ...]

    def scaled(self, value: int) -> int:
        for operator, by in self.scales:
            value = value * by if operator == "*" else value // by
        return self.sign * value


def _unowned(text: str) -> str:
    return re.sub(r"\b(actor|target|option)\.", "", text)


class Sum:
    """A sum of numbers and stats with at most one die, such as `10 + target.level/2`.

    That of an empty text is falsy.
    """

    __slots__ = ("die", "parts")

    def __init__(self, written: object = "") -> None:
        if isinstance(written, bool) or not isinstance(written, int | str) or len(str(written)) > _LENGTH:
            raise ValueError("Expected a whole number or a short sum such as `10 + target.level/2`")
        text = str(written).strip().lower()
        text = text if text[:1] in "+-" else f"+{text}"
        self.die = 0
        parts, at = [], 0
        while at < len(text):
            if not (found := _PART.match(text, at)):
                fix = next(fix for sign, fix in _FIXES.items() if re.search(sign, _unowned(text)))
                raise ValueError(f"Cannot read the sum `{written}`; {fix}")
            sign, times, number, whose, name = found.groups("")
            at, scales = found.end(), [("*", int(times))] if times else []
            while scale := _SCALE.match(text, at):
                scales.append((scale[1], int(scale[2])))
                at = scale.end()
            if name in _DICE and not (whose or scales or self.die or sign == "-"):
                self.die = _DICE[name]
            else:
                parts.append(Part(-1 if sign == "-" else 1, whose, name, int(number or 0), tuple(scales)))
        self.parts = tuple(parts)

    def __bool__(self) -> bool:
        return bool(self.die or self.parts)

    def total(self, read: Callable[[Part], int]) -> int:
        """Returns the sum without its die, given the value of each part that has a name."""
        return sum(part.scaled(read(part) if part.name else part.number) for part in self.parts)

    def at(self, number: int) -> int:
        """Returns the sum with this number for whatever it names, as `level*3/4` is read at a level."""
        return self.total(lambda _: number)

    def swapping(self, name: str, other: str) -> "Sum":
        """Returns the sum with `other` read wherever it read `name`."""
        swapped = Sum()
        swapped.die = self.die
        swapped.parts = tuple(part._replace(name=other) if part.name == name else part for part in self.parts)
        return swapped

    def without(self, name: str) -> "Sum":
        """Returns the sum less each part that reads this name."""
        less = Sum()
        less.die, less.parts = self.die, tuple(part for part in self.parts if part.name != name)
        return self if less.parts == self.parts else less

    @property
    def constant(self) -> int | None:
        if self.die or any(part.name for part in self.parts):
            return None
        return sum(part.scaled(part.number) for part in self.parts)


NOTHING = Sum()
