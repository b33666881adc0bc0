"""Who is inside whom."""

from rules.state.encounter import Combatant


def swallower_of(combatant: Combatant) -> int | None:
    """Returns the id of the creature that has swallowed or engulfed this one, if any has."""
    for effect in combatant.effects:
        if effect.name == "swallowed":
            return effect.source
    return None
