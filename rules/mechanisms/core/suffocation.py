"""A held breath runs down, then takes a check each round, and then its holder drowns."""

from msgspec.structs import replace

from rules.book.schema.moves import STANDARD
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import alter, gain, lose_named
from rules.resolve.play import call_for
from rules.scene import Scene
from rules.state.encounter import Effect
from rules.state.play import Play

_HOLDING, _OUT, _DROWNING, _CHECK = "holding-breath", "out-of-breath", "drowning", "drown"
# Each check is harder than the last, so nobody lasts this many.
_MOST_CHECKS = 100


def _use_air(scene: Scene, id: int, rounds: int) -> int:
    """Takes so many rounds off a held breath, and returns how many of them it did not last."""
    creature = scene.creature(id)
    held = next((effect for effect in creature.combatant.effects if effect.name == _HOLDING), None)
    if not held:
        return rounds
    left = 0 if creature.has("unconscious") else held.stage
    if left > rounds:
        alter(scene, id, held, replace(held, stage=left - rounds))
        return 0
    lose_named(scene, id, [_HOLDING])
    gain(scene, id, Effect(_OUT))
    scene.note(f"{creature.name} is out of breath.")
    return rounds - left


def _go_without(scene: Scene, id: int, rounds: int) -> None:
    for _ in range(min(_use_air(scene, id, rounds), _MOST_CHECKS)):
        creature = scene.creature(id)
        if creature.has("dead") or not creature.has(_OUT, _DROWNING):
            return
        call_for(scene, Play(_CHECK, id, force=True))


class Suffocation(Mechanism):
    needs = Needs(moves=(_CHECK,), conditions=(_HOLDING, _OUT, _DROWNING))

    def turn_starts(self, scene: Scene, id: int) -> None:
        _go_without(scene, id, 1)

    def turn_ends(self, scene: Scene, id: int) -> None:
        if scene.combatant(id).spent.get("actions", 0) >= STANDARD:
            _use_air(scene, id, 1)

    def time_passes(self, scene: Scene, id: int, rounds: int) -> None:
        _go_without(scene, id, rounds)
