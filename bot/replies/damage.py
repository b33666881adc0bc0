"""Damage as a line, which it shares with the save against it."""

from collections.abc import Iterable, Sequence

from bot.messages.reply import Marked
from bot.replies.checks import arithmetic, outcome_name
from bot.replies.creatures import health
from bot.replies.hidden_numbers import Hidden
from rules.scene.events import Checked, Evaded, Event, Hurt


def damage_by_save(events: Iterable[Event]) -> dict[int, list[Hurt | Evaded]]:
    """Returns what came of each save against damage, by the `id` of the save's event."""
    latest: dict[int | None, Checked] = {}
    found: dict[int, list[Hurt | Evaded]] = {}
    for event in events:
        if isinstance(event, Checked) and not event.caption:
            check = event.check
            latest[check.roller.id if check.play.harm else check.play.target] = event
        elif latest and isinstance(event, (Hurt, Evaded)) and event.creature.id in latest:
            save = latest[event.creature.id]
            if _is_against(save, event):
                found.setdefault(id(save), []).append(event)
            else:
                del latest[event.creature.id]
    return found


def _is_against(save: Checked, event: Hurt | Evaded) -> bool:
    check, power = save.check, save.check.play.power
    if check.roller.id != event.creature.id or outcome_name(check, save.verdict) not in ("Saved", "Failed"):
        return False
    if isinstance(event, Evaded):
        return True
    if check.play.harm:
        return event.dealer is None and not event.cause
    return power is not None and event.dealer == check.actor.id and event.cause in ("", power.name)


def damage_line(
    events: Sequence[Hurt | Evaded], hidden: Hidden, save: Checked | None = None, gained: str = ""
) -> Marked:
    """Returns one creature's line. For a hidden creature it gives what was dealt, not what got through."""
    creature, blows = events[-1].creature, [event for event in events if isinstance(event, Hurt)]
    veiled = hidden(creature.id)
    if veiled and any(blow.telling for blow in blows):
        taken, notes = "is dealt damage", []
    else:
        verb = "is dealt" if veiled and any(blow.taken < blow.dealt for blow in blows) else "takes"
        untyped = "other" if any(blow.kind for blow in blows) else ""
        amounts = (f"{b.dealt if veiled else b.taken} {b.kind or untyped}".strip() for b in blows)
        taken = f"{verb} {' and '.join(amounts) or 'none'}"
        notes = [note for blow in blows for note in _workings(blow, hidden)]
    notes += [event.ability.lower() for event in events if isinstance(event, Evaded)]
    outcome = f"{creature.name} {taken}"
    if save:
        outcome = f"{outcome_name(save.check, save.verdict)}: {outcome}"
    if blows:
        fell = (name.lower() for blow in blows for name in blow.fell)
        now = ", ".join(filter(None, (health(blows[-1].creature, veiled), *fell)))
        outcome += f"{blows[0].cause and f' from {blows[0].cause}'}: {now or 'unharmed'}"
    outcome += gained and f", and {gained}"
    rolled = arithmetic(save, hidden) if save else ""
    small = " · ".join(filter(None, (rolled, ", ".join(dict.fromkeys(filter(None, notes))))))
    return Marked(f"{outcome} · {small}" if small else outcome, strong=(taken,), small=small)


def _workings(blow: Hurt, hidden: Hidden) -> list[str]:
    sums = blow.arithmetic if "d" in blow.arithmetic and not hidden(blow.dealer) else ""
    if hidden(blow.creature.id):
        return [sums, "not all of it gets through" if blow.taken < blow.dealt else ""]
    if blow.taken != blow.dealt:
        return [f"{sums} = {blow.dealt}" if sums else f"{blow.dealt} dealt", *blow.reductions]
    return [sums, *blow.reductions]
