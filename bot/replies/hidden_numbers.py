"""A check as one audience may read it, where a sum or a test has read a hidden creature's sheet."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.scene.check import Check, Side, Verdict
from rules.scene.events import Checked

# Whether a combatant's numbers must be left out.
Hidden = Callable[[int | None], bool]


def _side_shown(side: Side, hidden: Hidden) -> Side:
    """Returns one side of a check as players see it: hidden, if its base adds a hidden creature's stats.

    Otherwise its modifiers are shown as they would be against a creature of which nothing is known.
    """
    for id in side.reads:
        if hidden(id):
            return replace(side, owner=id)
    if not side.modifiers:
        return side
    known = (term for term in side.modifiers if not any(map(hidden, term.rests_on)))
    shown = tuple(replace(t, suppressed="") if any(map(hidden, t.voided_by)) else t for t in known)
    return side if shown == side.modifiers else replace(side, modifiers=shown)


def as_shown(event: Checked, hidden: Hidden) -> Checked:
    """Returns the event without the terms, total, margin and amount that would give a hidden stat away."""
    check, verdict = event.check, event.verdict
    roll, against = _side_shown(check.roll, hidden), _side_shown(check.against, hidden)
    if roll is not check.roll or against is not check.against:
        verdict = replace(verdict, total=roll.total(verdict.face) or 0, against=None)
        check = replace(check, roll=roll, against=against)
    if _amount_is_hidden(check, verdict, hidden):
        verdict = replace(verdict, amount=None)
    return event if verdict is event.verdict else Checked(check, verdict, event.caption)


def _amount_is_hidden(check: Check, verdict: Verdict, hidden: Hidden) -> bool:
    outcome = verdict.outcome
    if outcome is None or outcome.amount is None:
        return False
    read = check.reader.sheets_read(outcome.amount.base)
    # Siege damage that a monster deals is shown, as any damage is.
    return any(hidden(id) for id in read if not ("siege" in outcome.facts and id == check.actor.id))
