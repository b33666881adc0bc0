"""Another spell's effect, as in "slowed, as the slow spell"."""

from msgspec.structs import replace

from rules.book.schema.actions import Fact, Step
from rules.book.wording import Wording
from rules.resolve.delivery import bestow
from rules.resolve.gates import spared
from rules.resolve.steps.give import Give
from rules.resolve.use import Use, use_of
from rules.scene.hidden_facts import tell_reason
from rules.values.amounts import Duration


class Like(Step, frozen=True, kw_only=True):
    """Gives what a `spell` does after a failed save, so that it stacks, counters and ends as that does."""

    main = "spell"
    needs = "power"

    spell: str
    lasts: Duration = Duration()

    def facts(self) -> list[Fact]:
        return ["lingers", "intricate"]

    def apply(self, use: Use) -> None:
        if not (target := use.side("target")) or target.has("dead"):
            return
        words = (*use.invoked.descriptors, self.spell)
        invoked = replace(use.invoked, name=self.spell.replace("-", " "), spell=self.spell, descriptors=words)
        other = replace(use_of(use.scene, use.user, invoked), rounds=Give(lasts=self.lasts).rounds(use))
        if not use.invoked.spell:
            # A monster's own ability is no spell, so an immunity to magic does not stop it.
            other.power = replace(other.power, resisted=False)
        if reason := spared(other, target):
            tell_reason(use.scene, reason)
        else:
            bestow(other, target.id)

    def describe(self, words: Wording) -> str:
        return f"{{target}} is affected as by {self.spell.replace('-', ' ')}{words.duration(self.lasts)}"
