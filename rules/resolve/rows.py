"""Which of a power's outcomes apply to a target, and applying one."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.book.schema.actions import Outcome, Step
from rules.creatures.creature import Creature
from rules.resolve.use import Use
from rules.scene.events import filled

# The moments of the outcomes that apply at once, whichever way the target saves.
AT_ONCE = ("failed", "saved", "always")


def rows(
    use: Use, moments: tuple[str, ...], target: Creature, drawn: int = 0
) -> Iterator[tuple[int, Outcome]]:
    """Yields each outcome that applies at these moments, with its number. Its test is made only then."""
    taken = set()
    for at, row in enumerate(use.power.outcomes):
        fits = row.on in moments and (not row.when or use.holds(row.when, target, drawn))
        if fits and (row.group, row.on) not in taken:
            yield at, row
            if row.group:
                taken.add((row.group, row.on))


def draw(use: Use, target: Creature) -> int:
    """Rolls and shows the power's die for a target. Without such a die it returns 0."""
    if not use.power.draws:
        return 0
    drawn = use.scene.face(f"draw{use.part} {target.id}", use.power.draws)
    use.scene.note(f"{target.name}: d{use.power.draws} ({drawn})")
    return drawn


def on_row(use: Use, at: int, row: Outcome) -> Use | None:
    """Returns the use with this row in hand, or None if the target's save rules the row out.

    A made save leaves of a row for a failed one only its damage, which it may lessen.
    """
    made = use.save_result.made
    if row.on == "saved" and not made:
        return None
    result = use.save_result._replace(made=made and row.on in ("failed", "again"))
    return replace(use, at=at, row=row, save_result=result)


def steps_in_force(use: Use) -> list[Step]:
    assert use.row
    return [step for step in use.row.steps if not use.save_result.made or "harms" in step.facts()]


def apply_row(use: Use, at: int, row: Outcome) -> None:
    """Applies one of a power's outcomes to the target in hand."""
    if not (met := on_row(use, at, row)):
        return
    assert met.target
    met.target = use.scene.creature(met.target.id)
    steps = steps_in_force(met)
    for step in steps:
        if step.order != "last":
            step.apply(met)
    if row.text and not met.save_result.made:
        use.scene.note(filled(row.text, use.user, met.target))
    for step in steps:
        if step.order == "last":
            step.apply(met)
