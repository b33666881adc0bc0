"""Whether a foe counts as defeated."""

from rules.creatures.creature import Creature
from rules.state.encounter import PARTY


def beaten_cr(creature: Creature) -> int | str:
    """Returns the CR of one of the party's foes that is down, and 0 for anyone else."""
    if creature.combatant.owner or creature.combatant.team == PARTY or creature.has("summoned"):
        return 0
    spent = creature.hp is not None and creature.hp <= 0
    down = spent or creature.has("dead", "dying", "unconscious", "petrified")
    return creature.stats.get("cr", 0) if down else 0
