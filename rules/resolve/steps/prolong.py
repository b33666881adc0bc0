"""Making effects last longer."""

from msgspec.structs import replace

from rules.book.schema.actions import Step
from rules.book.wording import Wording
from rules.names import sentence
from rules.resolve.effects.conditions import alter
from rules.resolve.gates import words_of
from rules.resolve.use import Use
from rules.values.records import NO_NAMES, Names


class Prolong(Step, frozen=True):
    """Each of its user's powers on the target that goes by one of these `words` lasts a round longer."""

    main = "words"
    needs = "power"

    words: Names = NO_NAMES

    def apply(self, use: Use) -> None:
        scene, bearer = use.scene, use.side("target")
        assert bearer
        for effect in bearer.combatant.effects:
            power, expiry = effect.power, effect.expiry
            if power and power.user == use.user.id and not words_of(scene, power).isdisjoint(self.words):
                if expiry:
                    later = replace(expiry, round=expiry.round + 1)
                    alter(scene, bearer.id, effect, replace(effect, expiry=later))
                elif effect.rounds:
                    alter(scene, bearer.id, effect, replace(effect, rounds=effect.rounds + 1))
                scene.note(f"{sentence(power.name)} lasts a round longer on {bearer.name}.")

    def describe(self, words: Wording) -> str:
        return "such effects on {target} last a round longer"
