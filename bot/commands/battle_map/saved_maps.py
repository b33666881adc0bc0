"""The map that comes with a prepared encounter."""

from contextlib import suppress

from bot.commands.battle_map.battle_map import hide_creatures, show
from bot.context.context import Context
from bot.context.secrecy import require_sight
from bot.store.bestiary import SavedCreature
from grammar.errors import Refusal
from rules.resolve.battle_map import placing
from rules.state.grid import Grid


def lay_saved_map(context: Context, grid: Grid, saved: dict[int, SavedCreature]) -> None:
    """Lays the map in place of any other, and puts the new monsters where they were if there is room."""
    scene, old = context.scene, context.encounter.grid
    same = old and old.terrain == grid.terrain
    if old and not same and context.fight and context.fight.round:
        context.say("The fight keeps the map that it has. `!map off` first, to get the saved one.")
        return
    if old and not same:
        require_sight(context, context.encounter.combatants, "change the map")
        placing.remove_map(scene)
    if not (same and context.fight):
        scene.change(grid=grid)
    for id, each in saved.items():
        with suppress(Refusal):
            if each.square:
                placing.put_on_map(scene, [(id, each.square)])
            if each.unrevealed:
                hide_creatures(context, [scene.combatant(id)])
    show(context)
