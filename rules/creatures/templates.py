"""Laying a simple template, such as advanced or celestial, on a sheet."""

from fractions import Fraction

from grammar.errors import Refusal
from rules.book.bestiary import shipped_creature, shipped_names
from rules.book.book import Book
from rules.book.templates import Defenses, template_rules
from rules.creatures.rebuilding import off_the_table, rebuilt
from rules.names import squash
from rules.state.sheet import SIZES, Sheet, Stats


def with_template(book: Book, sheet: Sheet, name: str) -> Stats:
    """Returns the sheet with a template, or refuses one that this creature cannot have."""
    stats = sheet.stats
    template, base = template_rules().templates[name], off_the_table(book, stats)
    size = base.words("size")[0]
    if template.size and not 0 <= SIZES.index(size) + template.size <= SIZES.index("colossal"):
        raise Refusal(f"A {size.capitalize()} creature cannot take the {name} template.")
    if (kind := sheet.name.lower().rpartition(" ")[2]) in template.not_for:
        raise Refusal(f"A {kind} cannot take the {name} template.")
    new = dict(stats)
    if template.scores:
        new = rebuilt(book, stats, template.scores, template.size, template.natural)
    reached = [row for dice, row in template.by_hd.items() if dice <= max(1, base.number("hd"))]
    defenses = reached[-1] if reached else Defenses()
    if "cr" in stats:
        new["cr"] = _stepped(stats["cr"], template.cr + defenses.cr)
    was, now = (int(Fraction(each.get("cr", 0))) for each in (stats, new))
    for earlier in template_rules().templates.values():
        # The spell resistance of a template that it has already follows the new CR.
        has_it = earlier.sr and earlier.special in str(stats.get("special"))
        if has_it and stats.get("sr") == was + earlier.sr:
            new["sr"] = now + earlier.sr
    if template.sr:
        new["sr"] = max(base.number("sr"), now + template.sr)
    if defenses.dr and isinstance(new.get("dr"), int):
        new["dr"] = f"{new['dr']}/-"
    for key, text in {"dr": defenses.dr, "special": template.special}.items():
        if text:
            new[key] = f"{new[key]}, {text}" if key in new else text
    if defenses.resist:
        pairs = (each.split() for each in f"{stats.get('resist', '')}, {defenses.resist}".split(","))
        best = dict(sorted((pair[0], int(pair[1])) for pair in pairs if pair))
        new["resist"] = ", ".join(f"{energy} {points}" for energy, points in best.items())
    return new


def _stepped(cr: int | str, steps: int) -> int | str:
    """Returns a challenge rating so many steps on. Below 1 the steps are fractions."""
    fractions = template_rules().challenge_ratings
    at = sum(Fraction(each) < Fraction(cr) for each in fractions) + max(0, int(Fraction(cr)) - 1) + steps
    if not steps:
        return cr
    return fractions[max(0, at)] if at < len(fractions) else at - len(fractions) + 1


def called_up(book: Book, name: str) -> Sheet | None:
    """Returns the shipped creature, or the variant of one, that a spell names."""
    for title, variant in template_rules().variants.items():
        if squash(title) == squash(name):
            base = shipped_creature(variant.like)
            stats = with_template(book, base, variant.template) if variant.template else base.stats
            return Sheet(title, {key: value for key, value in (stats | variant.stats).items() if value != ""})
    known = shipped_names().get(squash(name))
    return shipped_creature(known) if known else None
