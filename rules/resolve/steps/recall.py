"""Telling the party facts about a creature."""

from typing import Annotated

from rules.book.schema.actions import Step
from rules.creatures.identified import IDENTIFIED, KNOWN, facts, known_facts
from rules.creatures.knowledge import is_hidden
from rules.names import sentence
from rules.resolve.effects.conditions import gain
from rules.resolve.use import Use
from rules.state.encounter import Effect
from rules.values.records import NO_NAMES, Names, naming


class Recall(Step, frozen=True):
    """Tells as many new facts as the outcome's amount, from these `stats` in order. An ability is one."""

    main = "stats"
    needs = "move"

    stats: Annotated[Names, naming("stats")] = NO_NAMES
    # Told besides, and not counted.
    also: Annotated[Names, naming("stats")] = NO_NAMES

    def apply(self, use: Use) -> None:
        scene, target = use.scene, use.side("target")
        if not target or not use.verdict:
            return
        known, count = known_facts(target.combatant), use.verdict.amount or 1
        new = [(key, text) for key, text in facts(target, self.stats).items() if key not in known][:count]
        if what := facts(target, self.also):
            scene.note(" · ".join(sentence(text) for text in what.values()))
        for _, text in new:
            scene.note(sentence(text))
        if len(new) < count:
            scene.note("Its sheet holds nothing more of note.")
        scene.met_a_secret |= is_hidden(scene.encounter, target.combatant)
        told = [*known, *self.also, *(key for key, _ in new)]
        kind = target.combatant.kind
        # What is true of one troll is true of the next, unless the GM has changed its sheet.
        for each in scene.creatures():
            if each.id == target.id or (kind and each.combatant.kind == kind and each.stats == target.stats):
                memory = KNOWN.entry(list(dict.fromkeys((*known_facts(each.combatant), *told))))
                gain(scene, each.id, Effect(IDENTIFIED, table_only=True, memory=memory))
