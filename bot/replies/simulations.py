"""What a simulation found, in words and a small chart."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil, hypot, sqrt
from statistics import mean

from rules.auto.simulation import MOST_ROUNDS, Ending
from rules.creatures.creature import Creature
from rules.creatures.defenses import as_it_stands
from rules.creatures.spell_lists import known_spells
from rules.names import counted, listed
from rules.resolve.casting import key_of, spell_named
from rules.sheets.unplayed import unplayed

# Standard deviations that hold 95% of a normal distribution.
_Z = 1.96
_ROWS, _BAR = 6, 12
_DEFENSES = ("touch", "cmd", "fort", "ref", "will")
_SHEETS, _WORDS = 8, 6


def wins(endings: Sequence[Ending]) -> Fraction:
    return Fraction(sum(each.won is True for each in endings), len(endings))


def margin_of_error(share: float, count: int) -> float:
    """Returns the distance to the further end of Wilson's 95% interval, which holds near 0 and 1 too."""
    pull = _Z**2 / count
    half = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return abs((share + pull / 2) / (1 + pull) - share) + half


def _share(part: int, whole: int) -> str:
    """Only all is 100%, and only none is 0%."""
    percent = round(100 * part / whole)
    return f"{percent if part in (0, whole) else min(99, max(1, percent))}%"


def _margin(endings: Sequence[Ending]) -> float:
    return margin_of_error(float(wins(endings)), len(endings))


def _won(endings: Sequence[Ending]) -> str:
    return _share(sum(each.won is True for each in endings), len(endings))


def report(by_rules: Mapping[str, Sequence[Ending]], asked: int) -> Iterator[str]:
    """Yields the result, and then its lines. The channel's own rules come first."""
    (_, own), *others = by_rules.items()
    yield f"The party wins {_won(own)}" + "".join(f", or {_won(each)} in {name}" for name, each in others)
    if len(own) < asked:
        yield f"Time ran out after {len(own)} of {asked} fights."
    for name, endings in by_rules.items():
        count = len(endings)
        yield f"{name}: {_won(endings)} ± {ceil(100 * _margin(endings))} points, in {counted(count, 'fight')}"
        died, fell = sum(each.died for each in endings), sum(each.fell for each in endings)
        yield f"A character dies in {_share(died, count)}, and one is down in {_share(fell, count)}."
        if undecided := sum(each.won is None for each in endings):
            yield f"{_share(undecided, count)} had no winner after {MOST_ROUNDS} rounds."
        yield f"Rounds: {mean(each.rounds for each in endings):.1f} on average"
        yield _chart(endings)
    for _, endings in others:
        if abs(wins(own) - wins(endings)) < hypot(_margin(own), _margin(endings)):
            yield "The difference is within the margin of error."
    yield "Both sides played as `!auto` does. Real players do better."


def _chart(endings: Sequence[Ending]) -> str:
    """Returns a bar for each length of fight. The longest fights share the last."""
    rounds = sorted(each.rounds for each in endings)
    span = (rounds[len(rounds) * 19 // 20] - rounds[0]) // _ROWS + 1
    counts = Counter(min((each - rounds[0]) // span, _ROWS - 1) for each in rounds)
    rows = []
    for row in range(max(counts) + 1):
        first = rounds[0] + row * span
        last = rounds[-1] if row == max(counts) else first + span - 1
        bar = "█" * ceil(_BAR * counts[row] / max(counts.values()))
        label = f"{first}-{last}" if last > first else str(first)
        rows.append(f"{label:>5} {_share(counts[row], len(rounds)):>4} {bar}".rstrip())
    return "\n".join(("```", *rows, "```"))


def unplayed_by(creatures: Sequence[Creature]) -> Iterator[str]:
    """Yields a line for each sheet that holds something which the fights left out."""
    sheets = {each.combatant.kind or each.name: each for each in creatures}
    lacking = {name: words for name, each in sheets.items() if (words := _left_out(each))}
    for name, words in list(lacking.items())[:_SHEETS]:
        more = f", and {len(words) - _WORDS} more" if len(words) > _WORDS else ""
        yield f"Not played for {name}: {', '.join(words[:_WORDS])}{more}"
    if len(lacking) > _SHEETS:
        yield f"Something was not played for {len(lacking) - _SHEETS} more."


def _left_out(creature: Creature) -> list[str]:
    book, stats = creature.book, creature.combatant.stats
    lacks = [book.label(key) for key in _DEFENSES if as_it_stands(creature, key) is None]
    against = [f"anything against its {listed(lacks)} (not on its sheet)"] if lacks else []
    known = (each for each in known_spells(creature) if not each.listed.constant)
    spells = (spell_named(book, key_of(book, each)) for each in known)
    idle = (each for each in spells if not (each.summons or (each.does and each.does.outcomes)))
    levels = {each.name.lower(): min(each.levels.values(), default=1) for each in idle}
    highest_first = sorted(filter(levels.get, levels), key=lambda name: -levels[name])
    return list(dict.fromkeys((*against, *unplayed(book, stats, stats.keys()), *highest_first)))
