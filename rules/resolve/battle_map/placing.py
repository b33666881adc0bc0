"""Laying the map, drawing on it, and putting creatures on it."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.creatures.riding import partner_of
from rules.grid.ground import ground_of, painted, resized
from rules.grid.lines import has_total_cover
from rules.grid.squares import Space, distance, rectangle, square_name, within_feet
from rules.hints import Hint, hinted
from rules.names import listed
from rules.resolve.battle_map.field import Field, grid_of
from rules.resolve.battle_map.spaces import flies, is_trap, natural_reach, side_of
from rules.resolve.effects.conditions import alter, gain, lose
from rules.scene import Scene
from rules.state.encounter import Effect
from rules.state.grid import LARGEST_MAP, MOST_SURFACES, OPEN, PRECARIOUS, WALL, Grid, Square, Surface, Trail
from rules.state.play import Options, Play

_SQUEEZING, BALANCING = "squeezing", "balancing"
# The squares around a place within which room is looked for.
_NEAR = 4
_CROWDED = f"A map holds at most {MOST_SURFACES} precarious rectangles."


def lay_map(scene: Scene, columns: int, rows: int) -> list[str]:
    """Lays a map or changes its size, and returns the names of those in view who no longer fit on it."""
    if not (0 < columns <= LARGEST_MAP and 0 < rows <= LARGEST_MAP):
        raise Refusal(
            hinted(f"A map has 1 to {LARGEST_MAP} columns and 1 to {LARGEST_MAP} rows.", Hint.GIVE_A_MAP_SIZE)
        )
    old = scene.encounter.grid
    grid = Grid(resized(old.terrain if old else (), columns, rows))
    if old:
        doors = tuple(door for door in old.doors if door.square[0] < columns and door.square[1] < rows)
        grid = replace(grid, surfaces=old.surfaces, doors=doors, background=old.background)
    scene.change(grid=grid)
    cut_zones(scene, lambda square: square[0] >= columns or square[1] >= rows)
    field = Field(scene)
    outside = [c for c, space in (*field.everyone, *field.traps) if not field.ground.holds(space)]
    take_off_map(scene, (c.id for c in outside))
    return [c.name for c in outside if not c.unrevealed]


def remove_map(scene: Scene) -> None:
    """Removes the map, with every place and zone on it."""
    take_off_map(scene, [c.id for c in scene.encounter.combatants if c.square])
    cut_zones(scene, lambda square: True)
    scene.change(grid=None)


def cut_zones(scene: Scene, goes: Callable[[Square], bool], only: Effect | None = None) -> None:
    """Takes squares out of every zone, or `only` that one. One that has none left ends."""
    for holder in scene.encounter.combatants:
        for effect in holder.effects:
            if only not in (None, effect) or not (patch := effect.zone) or not any(map(goes, patch.squares)):
                continue
            if kept := tuple(square for square in patch.squares if not goes(square)):
                alter(scene, holder.id, effect, replace(effect, zone=replace(patch, squares=kept)))
            else:
                lose(scene, holder.id, effect.__eq__)


def take_off_map(scene: Scene, ids: Iterable[int]) -> None:
    """Takes combatants off the map, so that they play as they would without one."""
    for id in ids:
        scene.edit(id, square=None)
        if not is_trap(scene.combatant(id)):
            scene.edit(id, unrevealed=False, hidden_by="")
        _forget_trail(scene, id)


def paint(
    scene: Scene, corners: Sequence[tuple[Square, Square]], kind: str, options: Options | None = None
) -> int:
    """Makes these rectangles of one kind of terrain, and returns how many squares they have.

    The `options` are those of the check that crosses precarious ones.
    """
    field, squares = Field(scene), set[Square]()
    for first, second in corners:
        field.require_square(first)
        field.require_square(second)
        squares.update(rectangle(first, second))
    standing = [(c, space) for c, space in field.everyone if not squares.isdisjoint(space.squares())]
    if kind == WALL and standing:
        names = (f"{c.name} on {square_name(space.square)}" for c, space in standing if not c.unrevealed)
        raise Refusal(f"A wall cannot go where someone stands: {listed(names, 'and') or 'someone unseen'}.")
    added = (Surface(each, options or {}) for each in corners if kind == PRECARIOUS)
    terrain = painted(field.grid.terrain, squares, kind)
    doors = tuple(door for door in field.grid.doors if door.square not in squares)
    grid = replace(field.grid, terrain=terrain, doors=doors, surfaces=(*field.grid.surfaces, *added))
    if len(corners) > MOST_SURFACES and kind == PRECARIOUS:
        raise Refusal(_CROWDED)
    shown = {id(grid.surface_at(square)) for square in ground_of(terrain).precarious}
    grid = replace(grid, surfaces=tuple(surface for surface in grid.surfaces if id(surface) in shown))
    if len(grid.surfaces) > MOST_SURFACES:
        raise Refusal(_CROWDED)
    scene.change(grid=grid)
    if kind == OPEN:
        cut_zones(scene, squares.__contains__)
    for combatant, _ in standing:
        _keep_balance(scene, combatant.id)
    return len(squares)


def put_on_map(
    scene: Scene, places: Sequence[tuple[int, Square]], force: bool = False, unseen: Iterable[int] = ()
) -> None:
    """Puts combatants down by no rule. They may trade squares, but none may share one.

    The `unseen` are in nobody's way, as a refusal would tell where they stand.
    """
    absent: dict[int, Square | None] = dict.fromkeys(unseen)
    scene.change(grid=replace(grid_of(scene), idle=False))
    # A rider and its mount are put down together.
    pairs = ((partner_of(scene.encounter, scene.combatant(id)), square) for id, square in places)
    places = [*places, *((partner.id, square) for partner, square in pairs if partner)]
    for id, _ in places:
        scene.edit(id, square=None)
    for id, square in places:
        combatant = scene.combatant(id)
        space = Space(*square, side_of(scene.book, combatant))
        Field(scene, absent).require_room(combatant, space, force or is_trap(combatant))
        scene.edit(id, square=square)
        _forget_trail(scene, id)
        _keep_balance(scene, id)


def put_near(scene: Scene, id: int, square: Square, shares: bool = False) -> Square | None:
    """Puts a combatant down on the nearest square with room that no wall parts from this one, if any.

    With `shares`, one that can share a space, such as a swarm, takes this square whoever is on it.
    """
    field, combatant, (x, y) = Field(scene), scene.combatant(id), square
    side = side_of(scene.book, combatant)
    around = rectangle((x - _NEAR - side, y - _NEAR - side), (x + _NEAR + side, y + _NEAR + side))
    taken = {each for c, space in field.everyone if c.id != id and field.is_up(c) for each in space.squares()}

    def how_far(space: Space) -> tuple[int, int]:
        return distance(space, Space(x, y)), (space.x - x) ** 2 + (space.y - y) ** 2

    for space in sorted((Space(*each, side) for each in around), key=how_far):
        free = (shares and space.square == square) or taken.isdisjoint(space.squares())
        if free and not (
            field.obstacle(combatant, space) or has_total_cover(field.ground, Space(x, y), space)
        ):
            scene.edit(id, square=space.square)
            return space.square
    return None


def set_unrevealed(scene: Scene, ids: Iterable[int], unrevealed: bool, by: str = "") -> None:
    """Keeps combatants off the players' map, where the user `by` still sees them, or reveals them."""
    for id in ids:
        scene.edit(id, unrevealed=unrevealed, hidden_by=by if unrevealed else "")
        if scene.combatant(id).square:
            _keep_balance(scene, id)
        _forget_trail(scene, id)


def hand_over_unrevealed(scene: Scene, old: str, new: str) -> None:
    """Lets another user see the creatures that one has hidden, in that one's place."""
    for combatant in scene.encounter.combatants:
        if combatant.unrevealed and combatant.hidden_by == old:
            scene.edit(combatant.id, hidden_by=new)


def reveal(scene: Scene, id: int) -> None:
    """Puts an unrevealed combatant on the players' map, and says so."""
    combatant = scene.combatant(id)
    if combatant.unrevealed:
        scene.edit(id, unrevealed=False, hidden_by="")
    if combatant.unrevealed and combatant.square:
        _keep_balance(scene, id)
        scene.note(f"{combatant.name} is revealed, on {square_name(combatant.square)}.")


def _forget_trail(scene: Scene, id: int) -> None:
    if (grid := scene.encounter.grid) and grid.trail and grid.trail.mover == id:
        scene.change(grid=replace(grid, trail=None))


def forget_area(scene: Scene) -> None:
    """Stops drawing the last area, whose moment has passed."""
    if (grid := scene.encounter.grid) and grid.area:
        scene.change(grid=replace(grid, area=()))


def drop_stale_trail(scene: Scene) -> None:
    """Forgets the last move, if it has been taken back."""
    trail = scene.encounter.grid.trail if scene.encounter.grid else None
    mover = trail and scene.encounter.find(trail.mover)
    if trail and not (mover and mover.square in trail.squares[1:]):
        _forget_trail(scene, trail.mover)


def move_along(scene: Scene, id: int, squares: Sequence[Square], pusher: int | None = None) -> None:
    """Moves a combatant along these squares, from its own, and keeps them as the trail."""
    scene.edit(id, square=squares[-1])
    if len(squares) > 1 and not scene.combatant(id).unrevealed:
        scene.change(
            grid=replace(grid_of(scene), trail=Trail(id, tuple(squares), pusher), area=(), idle=False)
        )


def settle(scene: Scene, *ids: int) -> None:
    """Plays what follows once these have moved: a hold that no longer reaches ends, and a squeeze begins."""
    field = Field(scene)
    for held, space in field.everyone:
        for effect in held.effects:
            holder = scene.encounter.find(effect.source) if effect.name in scene.book.map.holding else None
            theirs = field.space(holder) if holder and {held.id, holder.id} & {*ids} else None
            if holder and theirs and not within_feet(theirs, space, natural_reach(scene.book, holder)):
                lose(scene, held.id, effect.__eq__, expired=True)
        if held.id in ids and _SQUEEZING in scene.book.conditions:
            _squeeze(scene, held.id, bool(space.side > 1 and not field.ground.fits(space)))
        if held.id in ids and field.grid.surfaces:
            _keep_balance(scene, held.id)


def surfaces_under(field: Field, space: Space) -> list[Surface]:
    found = (field.grid.surface_at(square) for square in space.squares() if square in field.ground.precarious)
    return [surface for surface in found if surface]


def _keep_balance(scene: Scene, id: int) -> None:
    """Has a creature balancing while it stands on precarious squares, and not elsewhere."""
    field, creature = Field(scene), scene.creature(id)
    space = field.space(creature.combatant)
    if not (space and field.ground.precarious) or BALANCING not in scene.book.conditions:
        return
    # The condition would tell where an unrevealed creature stands.
    under = [] if creature.combatant.unrevealed else surfaces_under(field, space)
    if not under:
        lose(scene, id, lambda effect: effect.name == BALANCING, expired=not creature.combatant.unrevealed)
    elif not (creature.has(BALANCING, "prone", "helpless") or creature.is_object or flies(creature)):
        move = scene.book.map.precarious
        options = {k: v for k, v in under[0].options.items() if k in scene.book.moves[move].modifiers}
        gain(scene, id, Effect(BALANCING, recheck=Play(move, id, options=options)))


def _squeeze(scene: Scene, id: int, is_squeezed: bool) -> None:
    was = any(effect.name == _SQUEEZING for effect in scene.combatant(id).effects)
    if is_squeezed and not was and gain(scene, id, Effect(_SQUEEZING)):
        scene.note(f"{scene.combatant(id).name} is squeezing.")
    elif was and not is_squeezed:
        lose(scene, id, lambda effect: effect.name == _SQUEEZING, expired=True)
