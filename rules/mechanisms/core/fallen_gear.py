"""On a map, what a creature drops stays on its square, and has to be picked up from there."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.routine import in_hand
from rules.grid.squares import Space, square_name, within_feet
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.spaces import natural_reach
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Verdict
from rules.state.encounter import Effect
from rules.state.grid import Square
from rules.state.memory import MemoryKey

PICK_UP = "pick-up"
LIES_ON = MemoryKey[Square]("lies-on", tuple[int, int])


def fallen(creature: Creature) -> list[Effect]:
    """Returns the effects that stand for what it has dropped. Claws that were disarmed drop nothing."""
    lost = [e for e in creature.combatant.effects if creature.condition(e).remedy == PICK_UP]
    limbs = lost and not ((strike := in_hand(creature)).held and strike.type.name)
    return [e for e in lost if not (limbs and e.name == "disarmed" and e.weapon is None)]


def lay_down(scene: Scene, id: int, effects: list[Effect], square: Square) -> None:
    """Records the square on which a combatant's dropped things lie. Each thing is one of `effects`."""
    where = LIES_ON.entry(square)
    laid = (replace(e, memory=e.memory | where) if e in effects else e for e in scene.combatant(id).effects)
    scene.edit(id, effects=tuple(laid))


def _let_fall(scene: Scene, id: int) -> None:
    creature = scene.creature(id)
    if (square := creature.combatant.square) and (
        new := [e for e in fallen(creature) if not LIES_ON.read(e)]
    ):
        lay_down(scene, id, new, square)


class FallenGear(Mechanism):
    needs = Needs(moves=(PICK_UP,))
    concerns = (PICK_UP, "disarm")
    memory_keys = (LIES_ON,)

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        _let_fall(scene, id)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if check.target:
            _let_fall(scene, check.target.id)

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor = check.actor
        if check.play.move != PICK_UP or check.play.force or not actor.combatant.square:
            return check
        own, reaches = Field(scene).placed(actor.combatant), scene.book.map.of(PICK_UP).reach == "natural"
        feet = natural_reach(scene.book, actor.combatant) if reaches else 0
        for effect in fallen(actor):
            square = LIES_ON.read(effect) if effect.name in check.move.ends("actor") else None
            if square and not within_feet(own, Space(*square), feet):
                raise Forbidden(
                    f"What {actor.name} dropped lies on {square_name(square)}, too far to pick up."
                )
        return check
