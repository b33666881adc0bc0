"""DCs that a book gives by name, such as Challenging, and the DC of whatever ails a target."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.scene.check import Check, Side
from rules.scene.sum_reader import SumReader
from rules.values.terms import Term

# What each further dose of a poison adds to its DC.
_A_DOSE = 2


def _rated(reader: SumReader) -> Creature:
    return reader.target if reader.move.difficulty_for == "target" and reader.target else reader.actor


def _figure(reader: SumReader, name: str) -> int | None:
    """Returns a named DC from a house file's table of that name or the server's, as no book has numbers."""
    rated, typed = _rated(reader), reader.play.options.get("level")
    level = typed if isinstance(typed, int) else None
    if (table := rated.book.tables.get(name)) and table.by:
        if level is None and rated is not reader.actor and rated.source("cr"):
            level = rated.number("cr")
        return rated.evaluate(rated.step(table, level))
    if level is None and rated.source("cr"):
        level = rated.number("level" if rated is reader.actor and "level" in rated.stats else "cr")
    dcs = rated.book.dcs.get(name, {})
    # A CR under 1 reads the first row, unless the table has one for it.
    return None if level is None else dcs.get(level, dcs.get(1) if level == 0 else None)


def named_dc(reader: SumReader, name: str) -> Side:
    """Returns the DC of this name for the typed level, or else for the actor's or the target's own."""
    figure = _figure(reader, name)
    reads = () if "level" in reader.play.options else (_rated(reader).id,)
    return Side(f"{name.title()} DC", base=None if figure is None else (Term("", figure),), reads=reads)


def with_named_rows(check: Check) -> Check:
    """Returns the check with a margin for each row at a named DC, and without one whose DC is unknown."""
    if not any(row.difficulty for row in check.move.outcomes):
        return check
    base, rows = sum(term.value for term in check.against.base or ()), []
    for row in check.move.outcomes:
        if not row.difficulty:
            rows.append(row)
        elif (figure := _figure(check.reader, row.difficulty)) is not None and check.play.vs is None:
            rows.append(replace(row, margin=max(1, figure - base)))
    return replace(check, move=replace(check.move, outcomes=tuple(rows)))


def dc_of(target: Creature | None, condition: str) -> Side:
    """Returns the highest DC among the powers that gave the target this condition. It may be unknown."""
    known = [
        (effect.power.dc + _A_DOSE * (effect.course.doses if effect.course else 0), effect.power.user)
        for effect in (target.combatant.effects if target else ())
        if effect.name == condition and effect.power and effect.power.dc
    ]
    if not known:
        return Side("DC", base=None)
    dc, user = max(known, key=lambda found: found[0])
    return Side("DC", user, base=(Term("", dc),))
