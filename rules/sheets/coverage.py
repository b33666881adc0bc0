"""Which of a sheet's abilities the bot can play, and which it can only show."""

from collections.abc import Iterator
from typing import Literal, get_args

from rules.book.book import Book
from rules.book.schema.abilities import Ability
from rules.creatures.abilities import Owned, owned, riders
from rules.creatures.sheet_words import has_figures, written_harms
from rules.rule_kinds.base import RollRule
from rules.state.sheet import Stats

Extent = Literal["played", "in part", "save only", "only shown"]
# Entries that the readers add to qualify a sheet's numbers. They are not abilities.
_REMARKS = ("raging", "weapon-reach", "weapon-range", "weapon-damage", "both-hands")


def occurrences(book: Book, stats: Stats) -> Iterator[tuple[Owned, Extent]]:
    """Yields each ability under `special` or on an attack line, and how much of it is played."""
    listed = owned(book, str(stats.get("special", "")))
    on_lines = (found for rider in riders(book, stats) for found in owned(book, rider))
    carried = list({found.text: found for found in on_lines}.values())
    for found in listed:
        # A bare list counts through what it holds.
        if found.key in _REMARKS or (found.ability.lists and found.clauses and not found.ability.numbers):
            continue
        if "precision" in found.ability.traits and not (found.figures.quantities or "level" in stats):
            yield found, "only shown"
        else:
            yield found, _extent(book, found, any(found.is_named_by(rider) for rider in carried))
    for rider in carried:
        if not any(found.is_named_by(rider) for found in listed):
            yield rider, _extent(book, rider, True)


def by_extent(book: Book, stats: Stats) -> dict[Extent, list[str]]:
    """Returns a sheet's abilities, and the feats that come into play, by how much of each is played."""
    extents: dict[str, Extent] = {found.name: extent for found, extent in occurrences(book, stats)}
    for feat in owned(book, "", str(stats.get("feats", ""))):
        if not _is_in_the_totals(feat.ability):
            extents[feat.name] = "played"
    return {extent: [name for name in extents if extents[name] == extent] for extent in get_args(Extent)}


def _extent(book: Book, found: Owned, on_a_hit: bool) -> Extent:
    ability, harms = found.ability, written_harms(book, found.figures)
    if found.shown_only:
        return "played" if on_a_hit and harms else "only shown"
    if has_figures(book, found) or (found.figures.owner and (ability.rules or ability.allows)):
        return "in part" if ability.left else "played"
    rolled = ability.does and ability.does.save and ("use" in ability.when or found.figures.dc)
    return "save only" if rolled else "only shown"


def _is_in_the_totals(feat: Ability) -> bool:
    held = (isinstance(rule, RollRule) and rule.in_totals and rule.matches for rule in feat.rules)
    return not (feat.does or feat.option or feat.allows) and all(held)
