"""Items whose charges go without being asked: a kit with each check, and a ward with the damage it stops."""

from rules.book.item_names import Piece
from rules.creatures.creature import Creature
from rules.creatures.inventory import without_goods
from rules.creatures.worn_items import in_effect
from rules.names import counted
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.belongings import Belongings, belongings_in


def _charges(creature: Creature, piece: Piece) -> int:
    """Returns the charges of all such pieces. One that is listed with none is full."""
    return belongings_in(creature.combatant.stats).charges.get(piece.name, piece.item.charges)


def _wear(scene: Scene, id: int, piece: Piece, cost: int) -> None:
    seat = scene.combatant(id)
    held = belongings_in(seat.stats)
    if cost and piece.name in held.charges:
        left = held.charges[piece.name] - cost
        emptied = left <= (held.counts[piece.name] - 1) * piece.item.charges
        spent = Belongings(0, {piece.name: int(emptied)}, {piece.name: cost})
        scene.edit(id, stats=without_goods(seat.stats, spent, seat.name))
        said = f"{counted(left, 'charge')} left" if left else "it is used up"
        scene.note(f"{piece.name.capitalize()}: {said}.", id)


def wear_tools(scene: Scene, check: Check) -> None:
    """Spends what a skill check takes of its roller's kits."""
    for piece in in_effect(scene.book, check.roller.combatant.stats):
        cost = next((cost for key, cost in piece.item.spent_by.items() if key in check.settings), 0)
        _wear(scene, check.roller.id, piece, min(cost, _charges(scene.creature(check.roller.id), piece)))


def _ward(creature: Creature, spell: str) -> Piece | None:
    worn = in_effect(creature.book, creature.combatant.stats) if spell else []
    return next((piece for piece in worn if spell in piece.item.absorbs), None)


def absorbable(creature: Creature, spell: str) -> int:
    """Returns how much of a spell's damage the item that it wears can still stop. A spare does not count."""
    if not (piece := _ward(creature, spell)):
        return 0
    spares = belongings_in(creature.combatant.stats).counts.get(piece.name, 1) - 1
    return max(0, _charges(creature, piece) - spares * piece.item.charges)


def absorb(scene: Scene, creature: Creature, spell: str, amount: int) -> int:
    """Has a worn item stop what it can of a spell's damage, and returns how much that is."""
    stopped = min(amount, absorbable(creature, spell))
    if stopped and (piece := _ward(creature, spell)):
        scene.note(f"{creature.name}'s {piece.name} absorbs {stopped}.", creature.id)
        _wear(scene, creature.id, piece, stopped)
    return stopped
