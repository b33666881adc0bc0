"""Whether a command went well for the party, which a reply's colour shows."""

from collections.abc import Sequence

from bot.messages.reply import Tone
from bot.replies.hidden_numbers import Hidden
from rules.creatures.creature import Creature
from rules.scene.events import Checked, Event, Healed, Hurt
from rules.state.encounter import PARTY


def tone_of(events: Sequence[Event], hidden: Hidden) -> Tone:
    """Goes by who was hurt or healed or, with nobody, by the rolls. Mixed news is plain.

    It reads only what the players' text tells, so that the colour gives no hidden fact away.
    """
    events = [event for event in events if isinstance(event, (Checked, Hurt, Healed))]
    if not events:
        return "plain"
    good = {not _is_ours(e.creature) for e in events if isinstance(e, Hurt) and _seems_to_hurt(e, hidden)}
    good |= {_is_ours(e.creature) for e in events if isinstance(e, Healed)}
    good = good or _rolls_won([event for event in events if isinstance(event, Checked)])
    if len(good) != 1:
        return "plain"
    return "success" if True in good else "failure"


def _is_ours(creature: Creature) -> bool:
    return creature.combatant.team == PARTY


def _seems_to_hurt(event: Hurt, hidden: Hidden) -> bool:
    return bool(event.telling or event.dealt) if hidden(event.creature.id) else bool(event.taken)


def _rolls_won(checks: list[Checked]) -> set[bool]:
    """Returns whether the party won each roll. The last roll against a target is the one that settles it."""
    last: dict[tuple[int, int | None], bool] = {}
    for event in checks:
        check, success = event.check, event.verdict.success
        contested = check.roll.die and not check.move.unopposed and success is not None
        if contested and not event.caption and "silent" not in check.move.traits:
            made = success != (check.move.roller == "target")
            last[check.actor.id, check.play.target] = made == _is_ours(check.roller)
    # A check on the way, as to keep concentration, counts only where there is no other.
    return {won for (_, target), won in last.items() if target is not None} or set(last.values())
