"""Reasons that rest on a hidden monster's sheet. They refuse no character, and only the GM reads them."""

from collections.abc import Iterable

from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_emptied, is_hidden, party_knows
from rules.scene.check import Check, Forbidden, in_vain
from rules.scene.scene import Scene


class HiddenFact(str):
    """A reason or a warning that would tell the players something of the hidden monster `about`."""

    about: int


def resting_on(scene: Scene, creature: Creature, stat: str, reason: str) -> str:
    """Returns a reason that rests on a creature's stat, as a HiddenFact if the players do not know that stat.

    A sheet that was emptied for a menu or for odds gives no such reason, and the result is empty.
    """
    if not is_hidden(scene.encounter, creature.combatant) or party_knows(creature, stat):
        return reason
    if is_emptied(creature):
        return ""
    fact = HiddenFact(reason)
    fact.about = creature.id
    return fact


def first_reason(reasons: Iterable[str]) -> str:
    """Returns the first reason that players may read, else the first hidden one, else an empty string."""
    hidden = ""
    for reason in reasons:
        if isinstance(reason, HiddenFact):
            hidden = hidden or reason
        elif reason:
            return reason
    return hidden


def refuse_if_known(actor: Creature, reason: str, kind: type[Forbidden] = Forbidden) -> None:
    """Forbids a play for this reason, if there is one, unless the actor is a character who cannot know it."""
    if reason and not (actor.combatant.owner and isinstance(reason, HiddenFact)):
        raise kind(reason)


def refused_or_in_vain(check: Check, reason: str) -> Check:
    """Forbids the check for this reason, if there is one. An actor who cannot know it acts in vain."""
    refuse_if_known(check.actor, reason)
    return in_vain(check, reason) if reason else check


def no_effect(creature: Creature) -> str:
    """Returns all that players are told when a hidden fact stops something, whichever fact it is."""
    return f"It has no effect on {creature.name}."


def tell_reason(scene: Scene, reason: str) -> None:
    """Says why a play does nothing to someone. Of a hidden fact, players read only that it does nothing."""
    if isinstance(reason, HiddenFact):
        scene.note(reason, reason.about, no_effect(scene.creature(reason.about)))
        scene.met_a_secret = True
    else:
        scene.note(reason)
