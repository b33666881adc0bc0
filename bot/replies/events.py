"""What the rules reported, as a title and lines for one audience."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.messages.reply import Marked
from bot.replies.checks import arithmetic, details, headline, outcome_name
from bot.replies.creatures import health, is_secret, stage_text
from bot.replies.damage import damage_by_save, damage_line
from bot.replies.hidden_numbers import Hidden, as_shown
from bot.replies.hints import with_hint
from bot.replies.labels import is_an_adjective
from rules.book.wording import rules_text
from rules.creatures.creature import Creature
from rules.names import listed, sentence
from rules.resolve.effects.temporary_hit_points import temporary_hit_points
from rules.resolve.summons import SUMMONED
from rules.scene.events import (
    Affected,
    Checked,
    Evaded,
    Event,
    Gained,
    Healed,
    Hurt,
    Lost,
    Note,
    Resisted,
    Warned,
)
from rules.scene.hidden_facts import no_effect
from rules.state.encounter import Effect
from rules.values.amounts import duration

_DOWN = ("dying", "stable", "unconscious", "disabled")
_STRIKES = {True: "Hit", False: "Miss", None: "Unsettled"}


class Text(NamedTuple):
    title: str
    lines: list[str]


def nothing_hidden(id: int | None) -> bool:
    return False


def told(events: Sequence[Event], title: str, book: str, hidden: Hidden) -> Text:
    """Returns the events as one audience reads them. With no `title`, the first check or line gives one."""
    if hidden is not nothing_hidden:
        events = [as_shown(event, hidden) if isinstance(event, Checked) else event for event in events]
    events = [e for e in events if not (isinstance(e, Checked) and _is_untold(e, bool(title), hidden))]
    checks = [event for event in events if isinstance(event, Checked) and not event.caption]
    lead = checks[0] if checks and not title and not checks[0].check.play.full else None
    first_roll = next((event for event in checks if event.check.roll.die), None)
    title = title or _title(checks, events, hidden)
    damage = damage_by_save(event for event in events if event is not lead)
    gains = _gains_by_save((event for event in events if event is not lead), title)
    joined = {id(event) for found in damage.values() for event in found}
    joined |= {id(event) for found in gains.values() for event in found}
    spoken = [event for event in events if id(event) not in joined]
    if any(isinstance(event, (Lost, Affected)) for event in spoken):
        spoken = list(_with_gains_joined(_with_expiries_joined(_without_repeats(spoken)), hidden))
    lines: list[str] = []
    for event in spoken:
        if not isinstance(event, Checked):
            lines.append(_line(event, hidden))
            continue
        if id(event) in damage:
            line = damage_line(damage[id(event)], hidden, event, _gained(gains.get(id(event), []), hidden))
        elif id(event) in gains:
            line = _save_line(event, _gained(gains[id(event)], hidden), hidden)
        else:
            line = Marked(arithmetic(event, hidden)) if event is lead else _check_line(event, hidden)
        lines.append(line.reworded(f"{line} · {book}") if event is first_roll else line)
        if not event.caption:
            lines += details(event, hidden)
    lines = [line for line in lines if line]
    if lead and not lead.check.play.power and not first_roll:
        lines.append(book)
    return Text(title, lines) if title or not lines else Text(lines[0].removesuffix("."), lines[1:])


def _is_untold(event: Checked, titled: bool, hidden: Hidden) -> bool:
    move = event.check.move
    # A hidden monster's initiative has nothing to show but its die.
    return "silent" in move.traits or (titled and move.unopposed and hidden(event.check.actor.id))


def _gains_by_save(events: Iterable[Event], title: str) -> dict[int, list[Affected]]:
    """Returns what each target gained from the power in the title, by the `id` of its save's event.

    A lone target's save and gain keep a line each.
    """
    saves: dict[int, Checked] = {}
    found: dict[int, list[Affected]] = {}
    for event in events:
        if isinstance(event, Checked) and _is_a_save_against(event, title):
            saves[event.check.roller.id], found[id(event)] = event, []
        elif isinstance(event, Affected) and (save := saves.get(event.creature.id)):
            found[id(save)].append(event)
    return found if len(saves) > 1 else {}


def _is_a_save_against(event: Checked, title: str) -> bool:
    check, power = event.check, event.check.play.power
    if event.caption or not power or check.move.roller != "target":
        return False
    return power.name.lower() in title.lower() and outcome_name(check, event.verdict) in ("Saved", "Failed")


def _gained(events: Sequence[Affected], hidden: Hidden) -> str:
    """Returns the gains as one clause, as in `is blinded and has glitterdust for 7 rounds`."""
    # What changes a figure ends with a list of the changes, so it comes last.
    gains = sorted(
        (" ".join(_gain(e, hidden)).removesuffix(".") for e in events), key=lambda text: ":" in text
    )
    said = " and ".join(gains)
    return re.sub(r"( for [0-9]+ \w+)(?= and [^:0-9]*\1\b)", "", said)


def _save_line(save: Checked, gained: str, hidden: Hidden) -> Marked:
    sums, outcome = arithmetic(save, hidden), outcome_name(save.check, save.verdict)
    said = f"{outcome}: {save.check.roller.name} {gained}".rstrip()
    return Marked(f"{said} · {sums}" if sums else said, strong=(gained,), small=sums)


def _with_expiries_joined(events: Sequence[Event]) -> Iterator[Event]:
    """Effects of one name that run out together share a line. Any other loss is told by what caused it."""
    spoken = (event for event in events if not isinstance(event, Lost) or _is_told(event))
    for expiring, run in groupby(spoken, lambda event: isinstance(event, Lost)):
        bearers: dict[str, list[str]] = {}
        for event in run:
            if expiring and isinstance(event, Lost):
                bearers.setdefault(_what_ends(event), []).append(event.creature.name)
            else:
                yield event
        yield from (
            Note(f"{sentence(name)} ends for {listed(dict.fromkeys(names), 'and')}.")
            for name, names in bearers.items()
        )


def _what_ends(event: Lost) -> str:
    name = event.creature.condition(event.effect).name
    only_points = _is_only_temporary_hit_points(event.creature, event.effect)
    return f"the store of temporary hit points from {name.lower()}" if only_points else name


def _is_only_temporary_hit_points(creature: Creature, effect: Effect) -> bool:
    own_name = effect.name in creature.book.conditions or (effect.power and effect.power.spell)
    return bool(temporary_hit_points(effect)) and len(effect.rules) == 1 and not own_name


def _without_repeats(events: Sequence[Event]) -> list[Event]:
    """A condition that has grown worse is told once, by the event that also says how long it lasts."""
    affected = {(e.creature.id, e.effect.name) for e in events if isinstance(e, Affected)}
    return [e for e in events if not isinstance(e, Gained) or (e.creature.id, e.effect.name) not in affected]


def _is_told(event: Lost) -> bool:
    # That a summoned creature vanishes, or a zone ends, is told by itself.
    told = event.effect.name == SUMMONED or event.effect.zone
    return event.expired and not told and not is_secret(event.creature, event.effect)


def _with_gains_joined(events: Iterable[Event], hidden: Hidden) -> Iterator[Event]:
    """Creatures that gain the same from a power, with nothing told in between, share a line."""
    spoken = (e for e in events if isinstance(e, (Checked, Hurt, Healed, Affected)) or _line(e, hidden))
    for gain, run in groupby(spoken, lambda e: _gain(e, hidden) if isinstance(e, Affected) else None):
        if gain is None:
            yield from run
            continue
        names = list(dict.fromkeys(event.creature.name for event in run if isinstance(event, Affected)))
        verb = gain[0] if len(names) == 1 else {"is": "are", "has": "have"}[gain[0]]
        yield Note(f"{listed(names, 'and')} {verb} {gain[1]}")


def _line(event: Event, hidden: Hidden) -> str:
    match event:
        case Hurt():
            return damage_line([event], hidden)
        case Evaded(creature, ability, wholly):
            return f"{ability}: {creature.name} takes {'none' if wholly else 'half'}."
        case Note(text, about, veiled):
            said = veiled if hidden(about) else with_hint(text)
            return Marked(said, small=said) if event.minor else said
        case Affected(creature):
            return " ".join((creature.name, *_gain(event, hidden)))
        case Healed(before, creature, amount, cause, sums, healer):
            veiled_ = hidden(creature.id)
            up = [e for e in before.shown if e.name in _DOWN and not creature.has(e.name)]
            state = ", ".join((health(creature, veiled_), *(f"no longer {effect.name}" for effect in up)))
            heals = "heals" if veiled_ else f"heals {amount}"
            dice = f" · {sums}" if "d" in sums and not veiled_ and not hidden(healer) else ""
            said = f"{creature.name} {heals}{cause and f' by {cause}'}: {state or 'unhurt'}{dice}"
            return Marked(said, strong=(heals,))
        case Warned(text):
            return Marked(f"Warning: {with_hint(text)}", sign="⚠️")
        case Gained(creature, effect, escalated_from) if escalated_from:
            return f"{creature.name} is now {creature.condition(effect).name.lower()}."
        case Resisted(creature, _, None) if hidden(creature.id):
            return no_effect(creature)
        case Resisted(creature, effect, None):
            name = creature.condition(effect).name.lower()
            return f"{creature.name} is immune{': not' if is_an_adjective(name) else ' to'} {name}."
        case Resisted(creature, _, Effect() as stronger):
            return f"{creature.name} has {creature.condition(stronger).name} already, which goes further."
    return ""


def _gain(event: Affected, hidden: Hidden) -> tuple[str, str]:
    """Returns a verb, and what a power has put on a creature. A hidden creature's durations are hidden."""
    creature, effect = event.creature, event.effect
    veiled = hidden(creature.id) or hidden(effect.source)
    condition, known = creature.condition(effect), effect.name in creature.book.conditions
    name = condition.name.lower() + stage_text(creature, effect)
    changes = "" if veiled else rules_text(creature.book, effect.rules)
    if _is_only_temporary_hit_points(creature, effect):
        temp = temporary_hit_points(effect)
        return "has", f"{'' if veiled else f'{temp} '}temporary hit points from {name}."
    lasts = f" for {duration(event.rounds)}" if event.rounds and not hidden(effect.source) else ""
    verb = "is" if known and is_an_adjective(name) else "has"
    return verb, f"{name}{lasts}{f': {changes}' if changes else '.'}"


def _check_line(event: Checked, hidden: Hidden) -> Marked:
    """Returns the line for a check that the title does not speak for."""
    check, verdict, sums = event.check, event.verdict, arithmetic(event, hidden)
    if event.caption:
        return Marked(f"{event.caption}: {sums}: {'yes' if verdict.success else 'no'}")
    if (check.play.full or check.number) and check.strike:
        name = outcome_name(check, verdict) or _STRIKES[verdict.success]
        weapon = "" if hidden(check.actor.id) else check.strike.weapon.name
        return Marked(f"{name} ({weapon}): {sums}" if weapon else f"{name}: {sums}", strong=(name,))
    outcome = headline(event, hidden)
    _, colon, result = outcome.rpartition(": ")
    strong = (colon + result,) if colon else ()
    return Marked(f"{outcome} · {sums}" if sums else outcome, strong=strong, small=sums)


def _title(checks: Sequence[Checked], events: Sequence[Event], hidden: Hidden) -> str:
    if not checks:
        return ""
    check = checks[0].check
    strikes = [event for event in checks if event.check.play.full] if check.play.full else checks[:1]
    targets = {event.check.target.id: event.check.target.name for event in strikes if event.check.target}
    blows = [event for event in events if isinstance(event, Hurt) and event.creature.id in targets]
    if any(blow.telling and hidden(blow.creature.id) for blow in blows):
        blows = []
    dealt = sum(blow.dealt if hidden(blow.creature.id) else blow.taken for blow in blows)
    damage = f"{dealt} damage" if blows and (check.strike or check.move.damage == "weapon") else ""
    if check.play.full and targets:
        landed = [event.verdict.success for event in strikes]
        hits = "" if None in landed else f"{landed.count(True)} of {len(landed)} hit"
        results = ", ".join(filter(None, (hits, damage)))
        return ": ".join(
            filter(None, (f"{check.actor.name} attacks {listed(targets.values(), 'and')}", results))
        )
    title = headline(checks[0], hidden)
    if not damage:
        return title
    return f"{title}, {damage}" if outcome_name(check, checks[0].verdict) else f"{title}: {damage}"
