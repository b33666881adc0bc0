"""A way across the map, square by square, through whatever zones and traps lie on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.creatures.riding import with_partner
from rules.grid.squares import SIDE, Space, square_name
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.zones import Lying, expose, tripwires, zones_in
from rules.resolve.play import call_for
from rules.resolve.traps import spring
from rules.resolve.zones import act_on, is_spared
from rules.scene import Scene
from rules.state.grid import Square
from rules.state.play import Play

# Besides the book's conditions that stop a mover.
_HALTING = ("helpless", "dead", "entangled")


def _in_the_way(
    scene: Scene, id: int, squares: Sequence[Square]
) -> tuple[list[Lying], dict[int, frozenset[Square]]]:
    """Returns the zones that act on this way, and the traps that it would set off."""
    field, mover = Field(scene), scene.creature(id)
    spaces = [field.placed(mover.combatant).at(square) for square in squares]
    zones = [zone for zone in zones_in(scene) if zone.meets(mover) and any(map(zone.covers, spaces))]
    walked = {square for space in spaces[1:] for square in space.squares()}
    return zones, {trap.id: at for trap, at in tripwires(field, mover) if at & walked}


def may_be_stopped(scene: Scene, id: int, squares: Sequence[Square]) -> bool:
    return any(_in_the_way(scene, id, squares))


def tries_crossing(scene: Scene, zone: Lying, id: int) -> tuple[bool, int | None]:
    """Rolls the zone's check for one move. Returns whether it was made, and the feet that it allows."""
    move = scene.book.moves.get(zone.keys.crossing)
    if not move or (not {"fails", "moves"}.isdisjoint(zone.keys.acts) and is_spared(scene, zone, id)):
        return True, None
    dc = None if move.against else zone.power.dc
    # A bonus on a walk, which has no roll of its own, is for this one.
    walk = scene.playing if scene.playing and scene.playing.actor == id else None
    bonus = walk.bonus if walk and not (walk.power or scene.book.moves[walk.move].roll) else 0
    verdict = call_for(scene, Play(zone.keys.crossing, id, None, bonus, vs=dc, force=True))
    if verdict and not verdict.success and "fails" in zone.keys.acts and not scene.creature(id).has("prone"):
        act_on(scene, zone, [id], on_a_mover=True)
    return bool(verdict and verdict.success), verdict.amount if verdict else None


def cross(scene: Scene, id: int, squares: Sequence[Square], forced: bool = False) -> tuple[Square, ...]:
    """Plays what lies along a way, and returns the part that the mover gets through, from its own square.

    One who is `forced` along rolls for no footing, and goes on whatever befalls it.
    """
    zones, traps = _in_the_way(scene, id, squares)
    if not (zones or traps):
        return tuple(squares)
    before, halting = scene.creature(id), (*_HALTING, *scene.book.map.stopping)
    own, end = Field(scene).placed(before.combatant), len(squares) - 1
    passages = [_Passage(scene, zone, id, forced) for zone in zones]
    for at in range(1, len(squares)):
        last, here = own.at(squares[at - 1]), own.at(squares[at])
        scene.edit(id, square=here.square)
        if not all(passage.enters(last, here) for passage in passages):
            end = at - 1
            break
        for trap in [trap for trap, wire in traps.items() if not wire.isdisjoint(here.squares())]:
            spring(scene, trap, [id], last.square)
            del traps[trap]
        now = scene.creature(id)
        halted = any(now.has(name) and not before.has(name) for name in halting)
        if any(passage.failed for passage in passages) or (halted and not forced):
            end = at
            break
    scene.edit(id, square=own.square)
    if end == len(squares) - 1:
        return tuple(squares)
    # It may have been passing through an ally.
    stop = Field(scene).first_with_room(scene.combatant(id), squares[end::-1]) or squares[0]
    if not scene.combatant(id).unrevealed:
        scene.note(f"{before.name} gets no further than {square_name(stop)}.")
    return tuple(squares[: end + 1 - squares[end::-1].index(stop)])


def arrive(scene: Scene, id: int, came_from: Square) -> None:
    """Plays the zones and traps on the square where a combatant has appeared, having crossed nothing."""
    if square := scene.combatant(id).square:
        cross(scene, id, (came_from, square), forced=True)


@dataclass
class _Passage:
    """One move's dealings with one zone."""

    scene: Scene
    zone: Lying
    mover: int
    forced: bool
    met: bool = False
    failed: bool = False
    # The feet that its crossing still allows in the zone, if that sets a limit.
    feet: int | None = None

    def enters(self, last: Space, here: Space) -> bool:
        """Plays one step, and tells whether the mover gets into that square."""
        scene, zone, acts = self.scene, self.zone, self.zone.keys.acts
        if not (zone.covers(here) or (zone.keys.crossing and zone.covers(last) and not self.met)):
            return True
        first, entering, self.met = not self.met, not zone.covers(last), True
        comes_in = first and entering and "enters" in acts and _meets_anew(scene, zone, self.mover)
        if comes_in or "each-square" in acts or (first and "moves" in acts):
            act_on(scene, zone, with_partner(scene.encounter, self.mover), on_a_mover=True)
        if first:
            expose(scene, zone)
        if first and not self.forced:
            made, self.feet = tries_crossing(scene, zone, self.mover)
            # Whoever blunders into a secret one may choose whether to go on.
            self.failed = not made or zone.secret
        if self.feet is None:
            return entering or zone.secret or not self.failed
        self.feet -= SIDE
        return self.feet >= 0


def _meets_anew(scene: Scene, zone: Lying, id: int) -> bool:
    """Counts a meeting with a zone, and tells whether it acts. One that acts each turn does so once."""
    key = f"met {zone.power.name} {zone.holder.id}"
    fresh = "turn" not in zone.keys.acts or key not in scene.combatant(id).spent
    scene.spend(id, key, "turn" in zone.keys.acts)
    return fresh


def start_inside(scene: Scene, zones: Sequence[Lying], id: int) -> None:
    """Plays the zones that a combatant starts its turn in."""
    space = Field(scene).space(scene.combatant(id)) if scene.encounter.grid else None
    for zone in zones:
        if space and "turn" in zone.keys.acts and zone.is_for(scene.combatant(id)) and zone.covers(space):
            _meets_anew(scene, zone, id)
            act_on(scene, zone, [id])
