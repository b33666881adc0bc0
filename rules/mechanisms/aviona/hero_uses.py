"""What a hero point costs and does when it is not spent on a die."""

from grammar.errors import Refusal
from rules.book.schema.moves import MOVE_ACTION
from rules.creatures.counters import counters
from rules.creatures.creature import Creature
from rules.creatures.own_counters import own_counters
from rules.creatures.stats import LARGEST
from rules.hints import Hint, hinted
from rules.mechanisms.aviona.battle_fatigue import step_warnings
from rules.mechanisms.aviona.hero_points import BOUGHT, IGNORING, LEFT_FOR_DEAD, STAT, killed_by_damage
from rules.names import counted, listed, squash
from rules.resolve.counters import spend_counter
from rules.resolve.effects.conditions import gain
from rules.resolve.offers import offer_remedies
from rules.scene import Scene
from rules.state.encounter import Effect

# What is said of the uses that roll nothing.
_RECORDED = {
    "step": "takes a 5-foot step at once",
    "move": "takes a move action at once",
    "attack": "gains one attack at once",
    "use": "regains a once-a-day power",
}


def price(use: str) -> int:
    """Returns the number of points that a use costs."""
    return LEFT_FOR_DEAD if use == "left for dead" else 1


def require_points(hero: Creature, cost: int) -> None:
    """Refuses a hero who has fewer points than that."""
    if hero.number(STAT) < cost:
        lacks = "has no hero point" if cost == 1 else f"needs {cost} hero points for that"
        raise Refusal(hinted(f"{hero.name} {lacks}.", Hint.AWARD_HERO_POINTS))


def add_points(scene: Scene, id: int, by: int) -> None:
    """Awards points or, with a negative number, spends them."""
    creature = scene.creature(id)
    left = min(creature.number(STAT) + by, LARGEST)
    scene.edit(id, stats=creature.combatant.stats | {STAT: left})
    scene.note(f"{creature.name} has {counted(left, 'hero point')}{' left' if by < 0 else ''}.", id)


def _power_meant(hero: Creature, use: str, words: str) -> str:
    """Returns the daily counter that the words name or that alone fits the use, or else an empty string."""
    daily = {name: counter for name, counter in counters(hero).items() if counter.refills == "day"}
    in_rounds = {condition.upkeep for condition in hero.book.conditions.values()}
    if use == "rounds":
        fitting = [name for name in daily if name in in_rounds or name in own_counters(hero.stats)]
    else:
        fitting = [
            name for name, counter in daily.items() if counter.most == 1 and not name.startswith("slot")
        ]
    named = [
        name for name in fitting if words and (squash(name) in squash(words) or squash(words) in squash(name))
    ]
    if not words:
        named = [name for name in fitting if name in in_rounds or use != "rounds"]
    if len(named) > 1:
        raise Refusal(f"For which power? {hero.name} has {listed(named, 'and')}.")
    return named[0] if named else ""


def _give_back(scene: Scene, hero: Creature, name: str, count: int) -> None:
    if name:
        spend_counter(scene, hero.id, name, -count)
        left = counters(scene.creature(hero.id))[name].left
        scene.note(f"{name.replace('-', ' ').capitalize()}: {left} left.", hero.id)


def take_effect(scene: Scene, hero: Creature, use: str, words: str = "") -> str:
    """Plays a use, and returns what the hero does, or an empty string for a use of the table's own."""
    if use == "fatigue":
        if hero.has(IGNORING):
            raise Refusal(f"{hero.name} is ignoring fatigue already.")
        # Not through `gain`, which would end the fatigue: it is to come back afterwards.
        if scene.encounter.fight:
            scene.count(hero.id, IGNORING, 1)
        else:
            scene.edit(hero.id, effects=(*hero.combatant.effects, Effect(IGNORING)))
        return "ignores fatigue for this encounter"
    if use == "rounds":
        name, rounds = _power_meant(hero, use, words), scene.face("rounds", 6)
        _give_back(scene, hero, name, rounds)
        return f"gains {counted(rounds, 'round')} of a daily power (1d6)"
    if use == "use":
        _give_back(scene, hero, _power_meant(hero, use, words), 1)
    if use == "left for dead":
        if not killed_by_damage(hero):
            raise Refusal(f"Left for Dead is for one killed by hit point damage, and {hero.name} is not.")
        gain(scene, hero.id, Effect("left-for-dead"))
        scene.note(hinted("Enough healing within the hour leaves them stable.", Hint.CLING_TO_LIFE))
        return "is left for dead"
    if use in BOUGHT:
        scene.spend(hero.id, BOUGHT[use])
    if use == "move":
        easy = (
            e
            for e in hero.shown
            if (key := hero.condition(e).remedy) and hero.book.moves[key].cost == MOVE_ACTION
        )
        offer_remedies(scene, hero.id, list(easy))
    if use == "step":
        for warning in step_warnings(scene, hero):
            scene.warn(warning)
    return _RECORDED.get(use, "")
