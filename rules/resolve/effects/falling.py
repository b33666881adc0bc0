"""The damage of a fall, by the book's table `falling-damage`."""

from typing import NamedTuple

from rules.book.book import Book
from rules.resolve.effects.conditions import gain, lose
from rules.resolve.effects.damage_reduction import UNSTOPPABLE
from rules.resolve.effects.health import hurt
from rules.rule_kinds import traits_in
from rules.scene import Scene
from rules.state.encounter import Effect

FALLING_DAMAGE = "falling-damage"
_USUAL = {"feet-for-each-die": 10, "sides": 6, "most-dice": 20}


class FallDice(NamedTuple):
    dice: str
    types: tuple[str, ...]
    nonlethal: bool


def fall_dice(
    book: Book, feet: int, spared: int = 0, softened: int = 0, soft_sides: int = 0
) -> list[FallDice]:
    """Returns a fall's damage. Its first `spared` feet do none, and the next `softened` are nonlethal."""
    table = book.tables.get(FALLING_DAMAGE)
    written = {key: step.constant or 0 for key, step in table.steps.items()} if table else {}
    each, sides, most = (max(1, written.get(key, usual)) for key, usual in _USUAL.items())
    types = () if written.get("dr-counts") else (UNSTOPPABLE,)
    dice = min(max(0, feet - spared) // each, most)
    soft = min(dice, max(0, softened) // each)
    parts = ((soft, soft_sides or sides, True), (dice - soft, sides, False))
    return [FallDice(f"{count}d{faces}", types, nonlethal) for count, faces, nonlethal in parts if count]


def fall(scene: Scene, id: int, damage: list[FallDice]) -> None:
    """Deals a fall's damage. Whoever takes any that is lethal lands prone."""
    if scene.creature(id).having("falls-softly"):
        scene.note(f"{scene.combatant(id).name} drifts down unhurt.")
        lose(scene, id, lambda effect: "falls-softly" in traits_in(effect.rules), expired=True)
        return
    if not damage:
        scene.note("It is too short a fall to hurt.")
    for dice, types, nonlethal in damage:
        rolled = scene.roll(dice, "soft fall" if nonlethal else "fall")
        taken = hurt(scene, id, rolled.total, types, nonlethal, rolled.text, id)
        if taken and not nonlethal and gain(scene, id, Effect("prone")):
            scene.note(f"{scene.combatant(id).name} lands prone.")
