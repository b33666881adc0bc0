"""What the rules reported, as a title and lines for one audience."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.replies.checks import Hidden, arithmetic, details, headline, outcome_name
from bot.replies.creatures import health
from rules.events import Checked, Event, Hurt, Note


class Text(NamedTuple):
    title: str
    lines: list[str]


def nothing_hidden(id: int | None) -> bool:
    return False


def hurt_line(event: Hurt, hidden: Hidden) -> str:
    """How much a hidden creature shrugs off is one of its numbers, so players see what was dealt."""
    creature, veiled = event.creature, hidden(event.creature.id)
    rolled = [event.arithmetic] if "d" in event.arithmetic and not hidden(event.dealer) else []
    if veiled:
        notes = rolled + ["not all of it tells"] * (event.taken < event.dealt)
    else:
        notes = [*rolled, *[f"{event.dealt} dealt"] * (event.taken != event.dealt), *event.reductions]
    amount = " ".join(filter(None, (str(event.dealt if veiled else event.taken), event.kind)))
    now = [health(creature, veiled), *(name.lower() for name in event.fell)]
    how = f" ({'; '.join(notes)})" if notes else ""
    return f"{creature.name} takes {amount}{how}: {', '.join(filter(None, now)) or 'unharmed'}"


def told(events: Sequence[Event], title: str, book: str, hidden: Hidden) -> Text:
    checks = [event for event in events if isinstance(event, Checked) and not event.caption]
    lead = checks[0] if checks and not title and not checks[0].check.play.full else None
    lines: list[str] = []
    for event in events:
        if isinstance(event, Checked):
            sums = [_check_line(event, event is lead, hidden), book if event is checks[0] else ""]
            lines += [" · ".join(filter(None, sums)), *([] if event.caption else details(event, hidden))]
        elif isinstance(event, Hurt):
            lines.append(hurt_line(event, hidden))
        elif isinstance(event, Note) and (text := event.veiled if hidden(event.about) else event.text):
            lines.append(text)
    return Text(title or _title(checks, events, hidden), [line for line in lines if line])


def _check_line(event: Checked, leads: bool, hidden: Hidden) -> str:
    check, verdict, sums = event.check, event.verdict, arithmetic(event, hidden)
    if leads:
        return sums
    if event.caption:
        return f"{event.caption}: {sums}: {'yes' if verdict.success else 'no'}"
    if check.play.full and check.strike:
        name = (
            outcome_name(check, verdict) or {True: "Hit", False: "Miss", None: "Unsettled"}[verdict.success]
        )
        weapon = "" if hidden(check.actor.id) else check.strike.weapon.name
        return f"{name}{f' ({weapon})' * bool(weapon)}: {sums}"
    return " · ".join(filter(None, (headline(event, hidden), sums)))


def _title(checks: Sequence[Checked], events: Sequence[Event], hidden: Hidden) -> str:
    if not checks:
        return ""
    check = checks[0].check
    blows = [e for e in events if isinstance(e, Hurt) and check.target and e.creature.id == check.target.id]
    dealt = sum(blow.dealt if hidden(blow.creature.id) else blow.taken for blow in blows)
    damage = f"{dealt} damage" if blows and (check.strike or check.move.damage == "weapon") else ""
    if check.play.full and check.target:
        hits = f"{sum(bool(event.verdict.success) for event in checks)} of {len(checks)} hit"
        return f"{check.actor.name} attacks {check.target.name}: {', '.join(filter(None, (hits, damage)))}"
    title = headline(checks[0], hidden)
    return f"{title}{',' if outcome_name(check, checks[0].verdict) else ':'} {damage}" if damage else title
