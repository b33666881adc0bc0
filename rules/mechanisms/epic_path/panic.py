"""Panic ends with a turn that leaves its source far off on the map, or out of sight."""

from rules.grid.lines import has_total_cover
from rules.grid.squares import distance
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.battle_map.field import Field
from rules.resolve.effects.conditions import lose
from rules.scene import Scene
from rules.state.encounter import Combatant, Effect

_PANICKED, _SAFE_FEET = "panicked", 50


def _has_got_away(scene: Scene, runner: Combatant, effect: Effect) -> bool:
    """Panic that was given by hand names no source, so any foe that is up may be it."""
    if effect.name != _PANICKED:
        return False
    field = Field(scene)
    own, source = field.placed(runner), scene.encounter.find(effect.source)
    feared = [source] if source else [foe for foe, _ in field.foes(runner) if field.is_up(foe)]

    def is_far(other: Combatant) -> bool:
        if not (space := field.space(other)):
            return False
        far = other.unrevealed or distance(own, space) >= _SAFE_FEET
        return far or has_total_cover(field.ground, own, space)

    return bool(feared) and all(map(is_far, feared))


class Panic(Mechanism):
    needs = Needs(conditions=(_PANICKED,))

    def turn_ends(self, scene: Scene, id: int) -> None:
        if (runner := scene.combatant(id)).square:
            lose(scene, id, lambda effect: _has_got_away(scene, runner, effect), expired=True)
