"""The map with the creatures on it, as one play sees it."""

from collections.abc import Iterable

from grammar.errors import Refusal
from rules.budget import spend
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import once
from rules.creatures.riding import mount_of, partner_of
from rules.grid.ground import Ground, ground_of
from rules.grid.paths import Threats, Walker
from rules.grid.squares import SIDE, Reach, Space, distance, square_name, within_feet
from rules.hints import Hint, hinted
from rules.resolve.battle_map import spaces
from rules.scene import Scene
from rules.scene.check import Forbidden
from rules.state.encounter import Combatant
from rules.state.grid import Grid, Square, Terrain

# Creatures this many sizes apart pass through one another's spaces.
_SIZES_APART = 3
_TINY, _TINY_TO_A_SQUARE = -2, 4


def grid_of(scene: Scene) -> Grid:
    """Returns the channel's map, or refuses for want of one."""
    if scene.encounter.grid is None:
        raise Refusal(hinted("There is no map here.", Hint.LAY_A_MAP))
    return scene.encounter.grid


class Field:
    """Who stands where. An unrevealed creature is in nobody's way, and threatens nobody."""

    def __init__(self, scene: Scene, supposing: dict[int, Square | None] | None = None) -> None:
        self.scene, self.book, self.grid = scene, scene.book, grid_of(scene)
        self._supposed = supposing or {}
        self._reaches: dict[int, list[Reach]] = {}

    @once
    def ground(self) -> Ground:
        """The terrain, with its doors and zones, and with broken objects and the paralyzed as difficult."""
        inputs = (self.grid, self.scene.encounter, self._supposed)
        return self.scene.latest((Ground, bool(self._supposed)), inputs, self._ground)

    def _ground(self) -> Ground:
        ground = ground_of(self.grid.terrain)
        if self.grid.doors or self.zoned:
            shut = {door.square for door in self.grid.doors if door.shut}
            ground = ground._replace(
                walls=ground.walls.union(shut, self.zoned.get("solid", ())),
                difficult=ground.difficult.union(self.zoned.get("difficult", ())),
                undergrowth=ground.undergrowth.difference(self.zoned.get("difficult", ())),
                thick=frozenset(self.zoned.get("thick", ())),
            )
        if self.book.map.precarious not in self.book.moves:
            ground = ground._replace(precarious=frozenset())
        changed = [(c, space) for c, space in self.everyone if (c.effects or c.wounds) and not c.unrevealed]
        if not changed:
            return ground
        rubble = frozenset(s for c, space in changed if self._is_ruined(c) for s in space.squares())
        rigid = (space for c, space in changed if self.scene.creature(c.id).has(*self.book.map.obstacles))
        if not (difficult := rubble.union(*(space.squares() for space in rigid))):
            return ground
        return ground._replace(
            walls=ground.walls - rubble,
            difficult=ground.difficult | difficult,
            undergrowth=ground.undergrowth - difficult,
        )

    @once
    def zoned(self) -> dict[Terrain, set[Square]]:
        """The squares that zones make of each kind of terrain."""
        found: dict[Terrain, set[Square]] = {}
        effects = (effect for c in self.scene.encounter.combatants for effect in c.effects)
        # To go round a secret one, or pay for it, would give it away.
        for patch in (e.zone for e in effects if e.zone and not e.is_a_secret_zone):
            for kind in patch.terrain:
                found.setdefault(kind, set()).update(patch.squares)
        return found

    def _is_ruined(self, combatant: Combatant) -> bool:
        thing = self.scene.creature(combatant.id)
        return thing.is_object and (
            thing.has(*self.book.map.rubble) or (thing.hp is not None and thing.hp <= 0)
        )

    def supposing(self, id: int, square: Square) -> "Field":
        """Returns the field as it would be with a combatant on another square."""
        other = Field(self.scene, self._supposed | {id: square})
        other._reaches = self._reaches
        return other

    def in_view(self, *ids: int) -> "Field":
        """Returns the field without the unrevealed, but for these. Plays are planned and refused on it."""
        unseen = [c.id for c in self.scene.encounter.combatants if c.unrevealed and c.id not in ids]
        return Field(self.scene, self._supposed | dict.fromkeys(unseen)) if unseen else self

    def space(self, combatant: Combatant) -> Space | None:
        """Returns a combatant's space, or None if it is not on the map."""
        square = self._supposed.get(combatant.id, combatant.square)
        carrier = self.carrier(combatant) if combatant.effects else combatant
        return square and Space(square[0], square[1], spaces.side_of(self.book, carrier))

    def carrier(self, combatant: Combatant) -> Combatant:
        """Returns the combatant's mount, whose space and speed it has, or else the combatant."""
        return (mount_of(self.scene.encounter, combatant) if combatant.effects else None) or combatant

    def placed(self, combatant: Combatant) -> Space:
        """Returns a combatant's space, or refuses as it is not on the map."""
        if space := self.space(combatant):
            return space
        raise Refusal(hinted(f"{combatant.name} is not on the map.", Hint.PLACE_IT))

    @once
    def everyone(self) -> list[tuple[Combatant, Space]]:
        """Each combatant on the map with its space: the unrevealed too, but no trap."""
        placed = self.scene.encounter.combatants
        return self.scene.latest(
            (Space, bool(self._supposed)),
            (placed, self._supposed),
            lambda: [(c, space) for c in placed if (space := self.space(c)) and not spaces.is_trap(c)],
        )

    def standing_on(self, squares: frozenset[Square]) -> set[int]:
        """Returns the ids of those of `everyone` whose space holds one of the squares."""
        taken = self.scene.latest(
            Field.standing_on,
            self.everyone,
            lambda: [(c.id, square) for c, space in self.everyone for square in space.squares()],
        )
        return {id for id, square in taken if square in squares}

    @once
    def traps(self) -> list[tuple[Combatant, Space]]:
        return [
            (c, space)
            for c in self.scene.encounter.combatants
            if spaces.is_trap(c) and (space := self.space(c))
        ]

    def others(self, *ids: int) -> list[tuple[Combatant, Space]]:
        """Returns those in view but these, each with its space."""
        return [each for each in self.everyone if each[0].id not in ids and not each[0].unrevealed]

    def is_up(self, combatant: Combatant) -> bool:
        """Tells whether a combatant is on its feet and able, and so takes up its space."""
        own = combatant
        if not (own.wounds or own.effects or own.nonlethal or own.damaged or own.drained):
            return True
        return not (self.scene.creature(own.id).has("helpless", "dead") or self._is_ruined(own))

    def sharing(self, combatant: Combatant) -> list[Combatant]:
        """Returns those in view whose space overlaps the combatant's."""
        own = self.space(combatant)
        return [c for c, theirs in self.others(combatant.id) if own and not distance(own, theirs)]

    def is_swarming(self, combatant: Combatant) -> bool:
        """Tells whether it is a swarm that has not been scattered."""
        return "swarm" in self.scene.creature(combatant.id).words("kinds") and self.is_up(combatant)

    def standing_in(self, space: Space, mover: Combatant, *but: int) -> Combatant | None:
        """Returns someone who leaves the mover no room to stop in this space."""
        if partner := partner_of(self.scene.encounter, mover):
            but = (*but, partner.id)
        found = (
            c for c, theirs in self.everyone if c.id not in (mover.id, *but) and not distance(space, theirs)
        )
        if spaces.is_tiny(mover):
            alike = (c for c in found if spaces.size_steps(c) == spaces.size_steps(mover) == _TINY)
            tiny = [*filter(self.is_up, alike)]
            return tiny[-1] if len(tiny) >= _TINY_TO_A_SQUARE else None
        apart = (c for c in found if not spaces.is_tiny(c) and abs(_larger(c, mover)) < _SIZES_APART)
        return next(filter(self.is_up, apart), None)

    def require_square(self, square: Square, side: int = 1) -> None:
        """Refuses a square that is off the map, or from which a space of this size hangs over its edge."""
        if not self.ground.holds(Space(*square)):
            last = square_name((self.ground.columns - 1, self.ground.rows - 1))
            raise Refusal(f"{square_name(square)} is off the map, which runs from A1 to {last}.")
        if not self.ground.holds(Space(*square, side)):
            raise Refusal(f"A space of {side} by {side} on {square_name(square)} hangs off the map.")

    def obstacle(self, mover: Combatant, space: Space, *but: int) -> str:
        """Returns what keeps the mover from stopping in this space, or an empty string."""
        if not self.ground.holds(space):
            return "the edge of the map"
        if not self.ground.fits(space):
            return "a wall"
        other = self.standing_in(space, mover, *but)
        return "" if not other else "something unseen" if other.unrevealed else other.name

    def first_with_room(self, mover: Combatant, squares: Iterable[Square]) -> Square | None:
        """Returns the first of these squares on which the mover can stop."""
        own = self.placed(mover)
        return next((square for square in squares if not self.obstacle(mover, own.at(square))), None)

    def require_room(self, mover: Combatant, space: Space, force: bool, *but: int) -> None:
        """Refuses a space that the mover cannot stop in, with the cause."""
        self.require_square(space.square, space.side)
        if not force and (cause := self.obstacle(mover, space, *but)):
            name, fills = square_name(space.square), "" if space.side == 1 else f" for {mover.name}'s space"
            state = "is a wall" if cause == "a wall" else f"is occupied by {cause}"
            raise Forbidden(f"{name} has no room{fills}: {cause} is there." if fills else f"{name} {state}.")

    def bodies(self, near: Iterable[Space], *but: int) -> frozenset[Square]:
        """Returns the squares of those who stand in the box around these spaces, and so may block a line."""
        partners = (partner_of(self.scene.encounter, self.scene.combatant(id)) for id in but)
        but = (*but, *(partner.id for partner in partners if partner))
        box = list(near)
        left, right = min(s.x for s in box), max(s.x + s.side for s in box)
        top, bottom = min(s.y for s in box), max(s.y + s.side for s in box)
        inside = (
            (c, s)
            for c, s in self.others(*but)
            if left - s.side <= s.x <= right and top - s.side <= s.y <= bottom
        )
        standing = (space for c, space in inside if not spaces.is_tiny(c) and self.is_up(c))
        return frozenset(square for space in standing for square in space.squares())

    def foes(self, combatant: Combatant) -> list[tuple[Combatant, Space]]:
        """Returns those in view who are on another team."""
        id, team = combatant.id, combatant.team
        return self.scene.latest(
            Field.foes,
            (self.everyone, id, team),
            lambda: [each for each in self.others(id) if each[0].team != team],
        )

    def walker(self, mover: Creature, *passing: int, through_foes: bool = False) -> Walker:
        """Returns the creature as it moves: barred by its foes, but not those that it passes or is inside."""
        me, own = mover.combatant, self.placed(mover.combatant)
        foes = [] if through_foes or spaces.is_tiny(me) else self.foes(me)
        barring = (
            space
            for c, space in foes
            if c.id not in passing and distance(own, space) and abs(_larger(c, me)) < _SIZES_APART
            if not spaces.is_tiny(c) and self.is_up(c)
        )
        # An object is on nobody's side.
        things = (s for c, s in self.others(me.id, *passing) if c.team == me.team and self._is_solid(c))
        barred = frozenset(square for space in (*barring, *things) for square in space.squares())
        wades = bool(self.ground.thick) and "slowed" not in mover.words("immune")
        hampered = mover.has(*self.book.map.hampered)
        if "incorporeal" in mover.words("kinds") and self.ground.walls:
            return self._through_walls(own, barred, hampered)
        carrier, ground = self.scene.creature(self.carrier(me).id), self.ground
        if ground.undergrowth and carrier.able("passes-undergrowth"):
            ground = ground._replace(difficult=ground.difficult - ground.undergrowth)
        return Walker(ground, own.side, barred, spaces.flies(carrier), hampered, wades=wades)

    def _through_walls(self, own: Space, barred: frozenset[Square], hampered: int) -> Walker:
        """The incorporeal pass through any wall that is no thicker than their space, and is not of force."""
        effects = (effect for c in self.scene.encounter.combatants for effect in c.effects)
        patches = (e.zone for e in effects if e.zone and e.power and "force" in e.power.descriptors)
        walls = self.ground.walls
        of_force = walls.intersection(square for patch in patches for square in patch.squares)

        def surfaces(*step: Square) -> bool:
            return not all(walls.issuperset(own.at(square).squares()) for square in step)

        return Walker(self.ground._replace(walls=of_force), own.side, barred, True, hampered, surfaces)

    def _is_solid(self, combatant: Combatant) -> bool:
        return not combatant.owner and self.scene.creature(combatant.id).is_object and self.is_up(combatant)

    def threatens(self, combatant: Combatant, own: Space, other: Space) -> bool:
        """Tells whether a combatant in its space could strike into another in melee."""
        if combatant.id not in self._reaches:
            creature = self.scene.creature(combatant.id)
            if not within_feet(own, other, spaces.longest_reach(creature)):
                return False
            strikes = spaces.ready_strikes(creature)
            self._reaches[combatant.id] = [*{spaces.strike_reach(creature, strike) for strike in strikes}]
        return any(reach.spans(own, other) for reach in self._reaches[combatant.id])

    def threats(self, mover: Combatant) -> Threats:
        """Returns a test of who threatens the mover on a square: a bit for each of `foes`, in order."""
        own, known = self.placed(mover), dict[Square, int]()
        # For each foe, the box of squares outside which it threatens nothing.
        boxes = []
        foes = self.foes(mover)
        reaches = self.scene.latest(
            Field.threats,
            foes,
            lambda: [spaces.longest_reach(self.scene.creature(c.id)) // SIDE for c, _ in foes],
        )
        for bit, ((foe, space), far) in enumerate(zip(foes, reaches, strict=True)):
            near, past = far + own.side, far + space.side
            boxes.append(
                (space.x - near, space.y - near, space.x + past, space.y + past, 1 << bit, foe, space)
            )

        def at(square: Square) -> int:
            if square not in known:
                x, y = square
                spend(len(boxes) // 4)
                known[square] = sum(
                    bit
                    for left, top, right, bottom, bit, foe, space in boxes
                    if left < x < right and top < y < bottom and self.threatens(foe, space, own.at(square))
                )
            return known[square]

        return at


def _larger(first: Combatant, second: Combatant) -> int:
    return spaces.size_steps(first) - spaces.size_steps(second)
