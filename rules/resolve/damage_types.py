"""What an action's damage counts as, and whom its energy heals instead."""

from rules.creatures.abilities import descriptors_of
from rules.creatures.creature import Creature
from rules.resolve.effects.damage_reduction import NO_DR, SPELL, UNSTOPPABLE, energy_of, natural_qualities
from rules.resolve.use import Use

LIFE = ("positive", "negative")


def damage_types(use: Use, kind: str) -> list[str]:
    """Returns all that damage of this kind counts as.

    With no kind, nothing reduces a move's damage, and an ability's is a blow of its user's own body.
    """
    if use.check:
        return [kind or UNSTOPPABLE]
    known = use.scene.book.damage_types
    words = descriptors_of(use.scene.book, use.invoked)
    types = [
        *filter(None, [kind]),
        *(word for word in words if word in known and known[word].kind == "quality"),
    ]
    if "supernatural" in words:
        return [*types, SPELL, NO_DR]
    # What a power of no book's, or an area, deals with no type is no blow either.
    if use.invoked.spell or (
        not kind and not use.sums.owned.shown_only and (not use.invoked.ability or "area" in words)
    ):
        return [*types, SPELL, NO_DR]
    if kind == UNSTOPPABLE or energy_of(use.user, [kind]):
        return types
    return [*types, *natural_qualities(use.user)]


def heals_instead(use: Use, target: Creature, kind: str) -> bool:
    """Tells whether a curing power's energy is the kind that gives this target life."""
    if not use.power.cures or kind not in LIFE:
        return False
    opposite = "negative" if kind == "positive" else "positive"
    return not _harms(target, kind) and _harms(target, opposite)


def is_inert(target: Creature) -> bool:
    """Tells whether neither positive nor negative energy does anything to it."""
    return target.has("petrified") or not any(_harms(target, energy) for energy in LIFE)


def _harms(target: Creature, energy: str) -> bool:
    shares = target.book.damage_shares.values()
    return not any(
        energy in share.types and not share.percent and target.passes(share.when) for share in shares
    )
