"""Damage or a debuff calls for a save from whoever is concentrating."""

from dataclasses import replace as changed

from msgspec.structs import replace

from rules.check import Check
from rules.conditions import lose_named
from rules.creature import Creature
from rules.events import Offered, quoted
from rules.mechanisms import Mechanism
from rules.scene import Scene

SAVE = "concentrate"
CASTING = "casting"
# The bot cannot tell these from plain damage, so each gets a button.
KINDS = ("mental", "persistent")


def _at_stake(creature: Creature) -> set[str]:
    """The conditions that a failed save would end."""
    save = creature.book.moves.get(SAVE)
    return (
        {name for row in save.outcomes for name in row.actor_loses if creature.has(name)} if save else set()
    )


def _call_for_save(scene: Scene, id: int, buttons: dict[str, str]) -> None:
    creature = scene.creature(id)
    if not (at_stake := _at_stake(creature)):
        return
    if creature.has("helpless"):
        lose_named(scene, id, at_stake)
        scene.note(f"{creature.name} loses concentration.")
    elif buttons:
        scene.note(f"{creature.name} must save to keep concentrating.")
        group = f"{SAVE} {id} {len(scene.events)}"
        for label, options in buttons.items():
            line = f"move {SAVE} {options} as {quoted(creature.name)}"
            scene.events.append(Offered(label, line, id, "always", group))


class Concentration(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        if check.play.move != SAVE or check.play.vs is not None:
            return check
        options = check.play.options
        # The DC tells what damage got through, which is one of a hidden monster's numbers.
        against = replace(check.against, owner=check.actor.id)
        if "dc" in options:
            against = replace(against, floor=int(options["dc"]))
        elif "damage" not in options:
            against = replace(against, base=None)
        return changed(check, against=against)

    def starts(self, scene: Scene, check: Check) -> bool:
        # The free attack of Spell Combat is part of the casting.
        if check.move.cost:
            lose_named(scene, check.actor.id, [CASTING])
        return True

    def turn_ends(self, scene: Scene, id: int) -> None:
        lose_named(scene, id, [CASTING])

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        if taken:
            others = {f"Concentrate ({kind})": f"damage={taken} {kind}" for kind in KINDS}
            _call_for_save(scene, before.id, {"Concentrate": f"damage={taken}"} | others)

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        known, effects = scene.book.conditions.get(condition), scene.combatant(id).effects
        buttons = {}
        if known and known.descriptor:
            buttons = {"Concentrate": known.descriptor if known.descriptor in KINDS else ""}
        elif any(value < 0 for e in effects if e.name == condition for value in e.changes.values()):
            buttons = {"Concentrate": "", "Concentrate (mental)": "mental"}
        _call_for_save(scene, id, buttons)


MECHANISM = Concentration()
