"""A defense or a save as an attack would meet it now."""

from rules.creatures.creature import Creature, assuming
from rules.creatures.modifiers import changed_abilities, current
from rules.creatures.speeds import SPEEDS, speed
from rules.rule_kinds.attacks import Swap
from rules.state.sheet import ABILITIES


def _by_another_ability(creature: Creature) -> int:
    """Returns what maneuvers gain where an effect lets one ability stand in for another."""
    now = {key: creature.number(key) for key in ABILITIES}
    now |= {key: modifier for key, (modifier, _) in changed_abilities(creature).items()}
    swaps = (each.rule for each in creature.rules.of(Swap) if each.effect and "maneuver" in each.rule.on)
    return max([0, *(now[rule.to] - now[rule.usual] for rule in swaps)])


def as_it_stands(creature: Creature, key: str) -> int | None:
    """Returns a stat with its effects. Flat-footed AC is AC under the book's flat-footed condition."""
    if key in SPEEDS:
        return speed(creature, key)
    if key == "cmb" and (now := current(creature, key)) is not None:
        return now + _by_another_ability(creature)
    if key != "ff":
        return current(creature, key)
    if "ac" not in creature.stats and "ff" in creature.stats:
        return creature.written("ff")
    return current(assuming(creature, ["flat-footed"]), "ac")
