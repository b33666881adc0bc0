"""Who can see whom, and who is caught unawares for that."""

from collections.abc import Collection

from rules.creatures.creature import Creature
from rules.rule_kinds.nature import Trait, Traits


def senses(creature: Creature, trait: Trait, feet: int = 0) -> bool:
    """Tells whether it has this sense, at this distance. An ability's figures may give its range."""
    if not (creature.having(trait) and feet):
        return bool(creature.having(trait))
    sources = (each.owned for each in creature.rules.of(Traits) if trait in each.rule.names)
    return any(not owned or feet <= (owned.figures.feet or feet) for owned in sources)


def seen(creature: Creature, by: Creature, feet: int = 0) -> bool:
    """Tells whether the other sees the creature even while it is invisible."""
    return bool(senses(by, "sees-invisible", feet) or creature.having("outlined") or _holds(by, creature))


def is_unseen(creature: Creature, by: Creature, feet: int = 0) -> bool:
    return bool(creature.having("unseen")) and not seen(creature, by, feet)


def _holds(one: Creature, other: Creature) -> bool:
    """Tells whether either has the other in a grapple."""
    return any(
        effect.source == holder.id and effect.name in held.book.map.holding
        for holder, held in ((one, other), (other, one))
        for effect in held.combatant.effects
    )


def surprises(attacker: Creature, target: Creature, settings: Collection[str], feet: int = 0) -> bool:
    """Tells whether the attacker's being unseen costs the target its Dexterity bonus."""
    hidden = attacker.able("hiding") and is_hidden_from(attacker, target)
    if not (hidden or is_unseen(attacker, target, feet)):
        return False
    return not (target.having("keeps-dex") or ("melee" in settings and target.having("blind-fight")))


def is_hidden_from(creature: Creature, watcher: Creature) -> bool:
    return any(
        e.foe in (None, watcher.id) and "hiding" in creature.condition(e).traits for e in creature.given
    )
