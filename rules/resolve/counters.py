"""Spending counters, and getting them back."""

from grammar.errors import Refusal
from rules.creatures.abilities import Owned
from rules.creatures.counters import counters, spending
from rules.creatures.creature import Creature
from rules.creatures.stats import LARGEST
from rules.names import counted, sentence, unhyphenated
from rules.resolve.use import Use
from rules.scene import Scene
from rules.scene.check import Forbidden
from rules.values.amounts import ROUNDS, duration

_WEEK = 7


class Lacking(Forbidden):
    """A creature lacks an ability or a spell, or has spent it. For a hidden one that is a hidden number."""

    def __init__(self, why: str, creature: Creature) -> None:
        super().__init__(why)
        self.creature = creature


def spend_counter(scene: Scene, id: int, name: str, count: int = 1) -> None:
    """Spends so much of a counter or, with a negative count, gives it back."""
    used = scene.combatant(id).used
    now = used | {name: used.get(name, 0) + count}
    scene.edit(id, used={key: spent for key, spent in now.items() if spent})


def change_counter(scene: Scene, id: int, name: str, by: int) -> None:
    """Adds to what is left of a counter, up to its maximum. Going below 0 is refused."""
    creature = scene.creature(id)
    counter = counters(creature)[name]
    if counter.left + by < 0:
        raise Refusal(f"{creature.name} has too little {unhyphenated(name)} left for that.")
    left = counter.left + by if counter.most is None else min(counter.left + by, counter.most)
    spend_counter(scene, id, name, (counter.most or 0) - min(left, LARGEST) - counter.used)


def why_spent(creature: Creature, name: str, what: str) -> str:
    """Returns why the creature cannot spend one of this counter on `what`, or an empty string."""
    counter = counters(creature).get(name)
    if f"{name} wait" in creature.combatant.used and not (counter and counter.refills == "hour"):
        return f"{creature.name}'s {what} is still recharging."
    if counter is None or counter.left:
        return ""
    return f"{creature.name} has no {what} left."


def why_unusable(creature: Creature, owned: Owned) -> str:
    """Returns why the creature cannot pay for a use of the ability, or an empty string."""
    if lacking := creature.lacks_for(owned):
        return f"{creature.name} must be {creature.book.label(lacking).lower()} for {owned.name}."
    name, count = spending(creature, owned)
    if not count:
        return ""
    if name != owned.counter and (counter := counters(creature).get(name)) and counter.left < count:
        uses = f"{counted(count, 'use')} of {unhyphenated(name)}"
        return f"{owned.name.capitalize()} takes {uses}, and {creature.name} has too few left."
    return why_spent(creature, name, owned.name)


def use_up(scene: Scene, id: int, name: str, count: int = 1) -> None:
    """Spends some of a counter, if the creature has such a counter and any is left, and says what remains."""
    counter = counters(scene.creature(id)).get(name)
    if counter and counter.left and counter.refills != "recharge":
        left = max(0, counter.left - count)
        spend_counter(scene, id, name, counter.left - left)
        if counter.refills == "hour" and not counter.used:
            scene.edit(id, used=scene.combatant(id).used | {f"{name} wait": ROUNDS["hour"]})
        scene.note(f"{sentence(unhyphenated(name))}: {left} of {counter.most} left.", id, minor=True)


def start_recharge(use: Use) -> None:
    """Rolls how long an ability takes to come back. Outside a fight, only a long wait is counted."""
    scene, user, recharge = use.scene, use.user, use.figures.recharge
    if recharge:
        rounds = use.roll(recharge.amount, "recharge").total * recharge.unit
        scene.note(f"It recharges in {duration(rounds)}.", user.id)
        if scene.encounter.fight or rounds > ROUNDS["minute"]:
            name = use.sums.owned.counter
            scene.edit(user.id, used=scene.combatant(user.id).used | {f"{name} wait": rounds})
            if name not in counters(user) or counters(user)[name].refills == "recharge":
                scene.edit(user.id, used=scene.combatant(user.id).used | {name: 1})


def recharge(scene: Scene, id: int, rounds: int = 1) -> None:
    """Counts a combatant's recharges down by so many rounds."""
    for key, wait in scene.combatant(id).used.items():
        if key.endswith(" wait"):
            spend_counter(scene, id, key, -min(wait, rounds))
            name, creature = key.removesuffix(" wait"), scene.creature(id)
            if wait <= rounds and (counter := counters(creature).get(name)):
                spend_counter(
                    scene, id, name, -counter.used if counter.refills in ("recharge", "hour") else 0
                )
                scene.note(f"{creature.name}'s {unhyphenated(name)} is ready again.", id)


def refill(scene: Scene, id: int, *when: str) -> None:
    """Fills each of the combatant's counters that refills at one of these times."""
    if scene.combatant(id).used:
        for name, counter in counters(scene.creature(id)).items():
            if counter.refills in when and counter.used:
                spend_counter(scene, id, name, -counter.used)


def count_a_night(scene: Scene, id: int) -> None:
    """Brings each weekly counter that has been drawn on a night nearer to being full."""
    for name, counter in counters(scene.creature(id)).items():
        if counter.refills == "week" and counter.used:
            key = f"{name} nights"
            spend_counter(scene, id, key)
            if (nights := scene.combatant(id).used[key]) >= _WEEK:
                spend_counter(scene, id, key, -nights)
                spend_counter(scene, id, name, -counter.used)
