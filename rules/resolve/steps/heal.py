"""Healing."""

from typing import Annotated

from rules.book.schema.actions import Fact, Step, Who
from rules.book.wording import Wording
from rules.creatures.creature import Creature
from rules.resolve.effects.ability_damage import mend_ability
from rules.resolve.effects.health import heal, nonlethal_to_heal
from rules.resolve.use import Use
from rules.scene.events import Healed
from rules.state.sheet import ABILITIES
from rules.values.amounts import Amount
from rules.values.records import naming

# In place of an ability: the one that is most damaged, and all six.
WORST, EVERY = "worst", "every"

# A book writes "all" as a number this large.
_ALL = 999


class Heal(Step, Amount, frozen=True):
    """Gives back hit points or, with a `type`, points of an ability."""

    main = "dice"

    to: Who = "target"
    type: Annotated[str, naming("harms")] = ""
    # It removes nonlethal damage alone, or mends drain in place of damage.
    nonlethal: bool = False
    drain: bool = False
    # It reaches the dead.
    revives: bool = False

    def facts(self) -> list[Fact]:
        return ["heals", "revives"] if self.revives else ["heals"]

    def once_for_all(self) -> bool:
        return False

    def apply(self, use: Use) -> None:
        readable = self.to == "actor" or self.type
        if (patient := use.side(self.to)) and not (readable and use.leaves_to_the_gm(self)):
            heals = [step for step in use.row.steps if isinstance(step, Heal)] if use.row else [self]
            purpose = f"healing {use.at} {heals.index(self)}"
            self.restore(use, patient, *use.amount(self.expression(use.number), purpose))

    def restore(self, use: Use, before: Creature, amount: int, arithmetic: str) -> None:
        scene, id, kind = use.scene, before.id, use.chosen(self.type)
        if kind == WORST:
            lost = before.combatant.drained if self.drain else before.combatant.damaged
            worst = max(lost, key=lost.__getitem__, default="str")
            kind = use.invoked.choice if use.invoked.choice in lost else worst
        if kind in (*ABILITIES, EVERY):
            for ability in ABILITIES if kind == EVERY else [kind]:
                if mended := mend_ability(scene, id, ability, amount, self.drain):
                    scene.note(f"{before.name} regains {mended} {scene.book.label(ability)}.")
        elif self.nonlethal:
            scene.edit(id, nonlethal=before.combatant.nonlethal - min(nonlethal_to_heal(scene, id), amount))
        elif before.has("dead") and not self.revives:
            scene.note(f"{before.name} is dead, and past healing.")
        elif amount < 0 and self.revives:
            # One who was slain outright has more hit points than it comes back with.
            scene.edit(id, wounds=before.combatant.wounds - amount)
        elif heal(scene, id, amount):
            if amount >= _ALL:
                amount = before.combatant.wounds
            cause = "" if use.titled else use.invoked.name
            scene.events.append(
                Healed(before, scene.creature(id), amount, cause, arithmetic, use.invoked.user)
            )

    def describe(self, words: Wording) -> str:
        named = {"": "", WORST: "the most damaged ability", EVERY: "every ability"}
        what = named.get(self.type, words.label(self.type))
        if words.of_a_power:
            size = "all" if (self.plus.constant or 0) >= _ALL else self.in_words(words.sum)
            if what or self.nonlethal:
                harm = "drain" if self.drain else "damage" if what else "nonlethal damage"
                return f"{{{self.to}}} is rid of {size} {harm}{what and f' to {what}'}"
            regained = (
                f"hit points equal to {size}" if "level" in size or "number" in size else f"{size} hit points"
            )
            return f"{{{self.to}}} regains {'1 hit point' if size == '1' else regained}"
        return f"healing for {{{self.to}}}: {self.in_words(words.sum)}{what and f' of {what}'}"
