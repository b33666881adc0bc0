"""Undead and constructs with no `hp` on the sheet have average Hit Dice, and their own attribute for each."""

from rules.creatures.creature import Creature
from rules.mechanisms.aviona.creation.attributes import modifier
from rules.mechanisms.hooks import Mechanism, Needs
from rules.state.sheet import ABILITIES


class UnlivingHitPoints(Mechanism):
    needs = Needs(tables=("hit-die", "vital-attribute"))

    def hit_points(self, creature: Creature) -> int | None:
        steps = creature.book.steps("hit-die")
        sides = [steps[kind] for kind in creature.words("type") if kind in steps]
        if not sides:
            return None
        dice = creature.number("hd")
        rolled = dice * (creature.evaluate(sides[0]) + 1) // 2
        scores = {ability: creature.score(ability) for ability in ABILITIES}
        now = {ability: modifier(score) for ability, score in scores.items() if score is not None}
        return max(dice, rolled + dice * creature.by_formula("vital-attribute", now)) or None
