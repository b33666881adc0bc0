"""The way that a play takes its actor across the map, worked out before any die."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile
from operator import or_

from grammar.errors import Refusal
from rules.book.schema.battle_map import OnMap
from rules.book.schema.moves import FULL_ROUND
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.riding import partner_of
from rules.grid.lines import has_total_cover, lane
from rules.grid.paths import Path, Threats, Walker, cheapest
from rules.grid.squares import (
    DIRECTIONS,
    SIDE,
    Reach,
    Space,
    away,
    distance,
    rectangle,
    square_name,
    straight,
)
from rules.hints import Hint, hinted
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.reach import spans
from rules.resolve.battle_map.spaces import LARGEST_SIDE, speed_of
from rules.resolve.battle_map.zones import hazards
from rules.scene import Scene
from rules.scene.check import Forbidden
from rules.state.encounter import Combatant
from rules.state.grid import Square
from rules.state.play import Play

# In the actor's `spent`: it has walked an odd number of diagonals this turn.
ODD = "odd diagonal"
# Keys of a combatant's `spent`: the feet gone, the move actions that paid for them, what is left of the
# last, the actions that had been spent by then, and the 5-foot step.
FEET_MOVED, MOVES, LEFT, LEFT_AT, STEPPED = "feet", "moves", "feet left", "feet left at", "stepped"
# In the `spent` of one who rides on from a charge: how far that went east and south, and the squares by which
# it may leave that line to get round its foe.
CHARGE_LINE = ("charged east", "charged south", "swerve")
WAYPOINTS = 12
_SHORTEST_CHARGE = 10


def feet_left(creature: Creature) -> int:
    """Returns what is left of the move action under way. Any other action ends it, unless moves can split."""
    spent = creature.combatant.spent
    goes_on = creature.book.map.splits or spent.get(LEFT_AT) == spent.get("actions")
    return spent.get(LEFT, 0) if goes_on else 0


@dataclass
class Journey:
    """A play that moves its actor, with what is needed to find its way."""

    field: Field
    play: Play
    # The move's name, and what it does on a map.
    name: str
    rule: OnMap
    actor: Creature
    target: Combatant | None

    @property
    def own(self) -> Space:
        return self.field.placed(self.actor.combatant)

    @property
    def odd(self) -> bool:
        return bool(self.actor.combatant.spent.get(ODD)) and not self.rule.forced

    def refuse(self, reason: str) -> None:
        """Refuses for this reason, unless the play is forced."""
        if not self.play.force:
            raise Forbidden(reason)

    def most(self) -> int:
        """Returns the feet that the move may go."""
        rule, actor = self.rule, self.actor
        percent = rule.speed
        if rule.heavy_speed and "heavy" in (*actor.words("armor"), *actor.words("load")):
            percent = rule.heavy_speed
        if rule.short_speed and (current(actor, "actions") or 0) < FULL_ROUND:
            percent = rule.short_speed
        carrier = self.field.scene.creature(self.field.carrier(actor.combatant).id)
        speed, further = speed_of(carrier), int(self.play.options.get(rule.further, 0))
        share = rule.feet or max(min(SIDE, speed), speed * percent // 100)
        return min(share + further, max(share, speed))

    def within_its_length(self, path: Path) -> Path:
        """Returns the path, or refuses one that is too long. Its limit, a speed, may be hidden."""
        if path.feet > self.most():
            faster = (key for key, other in self.rule.options.items() if other.speed > self.rule.speed)
            option = f"{self.rule.further}=N" if self.rule.further else next(faster, "")
            hint = f" With `{option}` it may go further." if option else ""
            self.refuse(f"That is {path.feet} feet, too far for {self.actor.name}'s {self.name}.{hint}")
        return path

    def forced_way(self, way: tuple[Square, ...], reason: str) -> Path:
        """Refuses for this reason, or else returns the way that pays no heed to anything."""
        self.refuse(reason)
        bare = Walker(self.field.ground._replace(walls=frozenset()), self.own.side, flies=True)
        return cheapest(bare, self.own.square, way, self.odd) or Path((self.own.square,))

    def precarious(self, walker: Walker, way: tuple[Square, ...]) -> str:
        """Returns the reason to refuse a way that only precarious squares close, or else an empty string."""
        sure_footed = Walker(walker.ground, walker.side, walker.barred, allows=walker.allows, balances=True)
        if not walker.ground.precarious or not cheapest(sure_footed, self.own.square, way):
            return ""
        name, move = square_name(way[-1]), self.field.book.map.precarious
        return hinted(f"The way to {name} is precarious.", Hint.CROSS_IT, f"{move} to={name}")

    def _dangers(self) -> Threats:
        """Returns a test of what threatens the actor on a square. A hazard weighs as much as two foes."""
        field, own, me = self.field, self.own, self.actor.combatant
        threats, past = field.threats(me), len(field.foes(me))
        bits: dict[Square, int] = {}
        for number, (_, squares) in enumerate(hazards(field, self.actor, secrets=not me.owner)):
            for square in squares:
                bits[square] = bits.get(square, 0) | 0b11 << past + 2 * number
        if not bits:
            return threats
        return lambda square: reduce(or_, (bits.get(s, 0) for s in own.at(square).squares()), threats(square))

    def through(self, walker: Walker, way: tuple[Square, ...]) -> Path:
        """Returns the cheapest way through these squares, and of equal ways the safest."""
        found = cheapest(walker, self.own.square, way, self.odd, self._dangers())
        if not found and (reason := self.precarious(walker, way)):
            return self.forced_way(way, reason)
        bends = " with every step leading away" if self.rule.away else ""
        return found or self.forced_way(way, f"There is no way through to {square_name(way[-1])}{bends}.")


def _destination(journey: Journey, *sharing: int) -> tuple[Square, ...]:
    """Returns the squares that were typed, once each is on the map and the last has room."""
    field, own, way = journey.field, journey.own, journey.play.aim.way
    if len(way) > WAYPOINTS:
        raise Refusal(f"A way goes through at most {WAYPOINTS} named squares.")
    for square in way:
        field.require_square(square, own.side)
    if way == (own.square,):
        raise Refusal(f"{journey.actor.name} is on {square_name(own.square)} already.")
    end, ground = own.at(way[-1]), field.ground
    around = (end.at((end.x + dx, end.y + dy)) for dx, dy in DIRECTIONS)
    in_a_passage = end.side > 1 and ground.squeezed(end) and not any(map(ground.fits, (end, *around)))
    if not in_a_passage or field.standing_in(end, journey.actor.combatant):
        field.require_room(journey.actor.combatant, end, journey.play.force, *sharing)
    return way


def _walk(journey: Journey) -> Path | None:
    if not journey.play.aim.way:
        return None
    field, rule, own, target = journey.field, journey.rule, journey.own, journey.target
    carried = [target.id] if target and rule.way == "carry" else []
    way = _destination(journey, *carried)
    walker = field.walker(journey.actor, *carried, through_foes=rule.through_foes)
    walker.flies |= rule.leaps
    walker.balances = journey.play.move == field.book.map.precarious
    if rule.away and target and (theirs := field.space(target)):
        walker.allows = lambda here, there: distance(own.at(there), theirs) > distance(own.at(here), theirs)
    if CHARGE_LINE[0] in journey.actor.combatant.spent and not rule.forced:
        path = _riding_on(journey, walker, way)
    elif rule.straight:
        path = walker.along(line := straight(own.square, way[-1]), journey.odd)
        slowed = path.feet > Walker(field.ground, own.side, flies=True).along(line, journey.odd).feet
        if len(way) > 1 or path.squares != line or slowed:
            path = journey.forced_way(way, f"{journey.name} needs a straight line over clear, easy ground.")
    else:
        path = journey.through(walker, way)
    return path if rule.way == "go" else journey.within_its_length(path)


def _riding_on(journey: Journey, walker: Walker, way: tuple[Square, ...]) -> Path:
    """Returns a way that continues the line of a charge, and never turns back."""
    own, (east, south, swerve) = journey.own, (journey.actor.combatant.spent[key] for key in CHARGE_LINE)

    def aside(square: Square) -> float:
        return abs((square[0] - own.x) * south - (square[1] - own.y) * east) / max(abs(east), abs(south), 1)

    def goes_on(here: Square, there: Square) -> bool:
        return aside(there) <= swerve and (there[0] - here[0]) * east + (there[1] - here[1]) * south >= 0

    walker.allows = goes_on
    if aside(way[-1]) > swerve or not cheapest(walker, own.square, way, journey.odd):
        return journey.forced_way(way, f"{square_name(way[-1])} is off the line of the charge.")
    return journey.through(walker, way)


def _step(journey: Journey) -> Path | None:
    if not journey.play.aim.way:
        return None
    way, own = _destination(journey), journey.own
    name, walker = square_name(way[-1]), journey.field.walker(journey.actor)
    if len(way) > 1 or distance(Space(*own.square), Space(*way[-1])) > SIDE:
        too_far = f"{name} is more than a step from {square_name(own.square)}."
        return journey.forced_way(way, hinted(too_far, Hint.WALK_INSTEAD, name))
    if not (made := walker.step(own.square, way[-1], odd=False)):
        corner = f"There is no step to {name}: it goes past the corner of a wall."
        steep = not walker.ground.precarious.isdisjoint(own.at(way[-1]).squares())
        return journey.forced_way(way, (steep and journey.precarious(walker, way)) or corner)
    if made[0] > SIDE:
        journey.refuse(hinted("There is no 5-foot step on difficult terrain.", Hint.WALK_INSTEAD, name))
    if speed_of(journey.actor) <= SIDE:
        journey.refuse(
            hinted(f"{journey.actor.name} is too slow for a 5-foot step.", Hint.WALK_INSTEAD, name)
        )
    return Path((own.square, way[-1]), SIDE, journey.odd)


def charge(journey: Journey, reaches: list[Reach]) -> Path | None:
    """Returns the straight run to the closest space from which the target can be struck."""
    field, own, me, target = journey.field, journey.own, journey.actor.combatant, journey.target
    if not target or not (theirs := field.space(target)):
        return None
    far = min(max(reach.feet for reach in reaches) // SIDE, LARGEST_SIDE)
    box = rectangle(
        (theirs.x - far - own.side + 1, theirs.y - far - own.side + 1),
        (theirs.x + theirs.side + far - 1, theirs.y + theirs.side + far - 1),
    )
    ends = [own.at(s) for s in box if field.ground.holds(own.at(s)) and spans(reaches, own.at(s), theirs)]
    ends = [end for end in ends if distance(end, theirs) or not far]
    lengths = {end: distance(Space(*own.square), Space(*end.square)) for end in ends}
    feet = min(lengths.values(), default=0)
    if feet < _SHORTEST_CHARGE or distance(own, theirs) <= reaches[0].too_near:
        journey.refuse(f"{target.name} is too near: a charge needs a run of {_SHORTEST_CHARGE} feet.")
        return None
    closest = [end for end in ends if lengths[end] == feet]
    closest.sort(key=lambda end: (end.x - own.x) ** 2 + (end.y - own.y) ** 2)
    causes = {end: _in_the_lane(journey, end, target) for end in closest}
    end = next((end for end in closest if not causes[end]), closest[0])
    path = journey.within_its_length(Path(straight(own.square, end.square), feet, journey.odd))
    if causes[end]:
        journey.refuse(f"{journey.actor.name}'s charge is blocked by {causes[end]}.")
    return None if field.obstacle(me, end) else path


def _in_the_lane(journey: Journey, end: Space, target: Combatant) -> str:
    field, me = journey.field, journey.actor.combatant
    swept, walker = lane(journey.own, end.square), field.walker(journey.actor)
    if not swept.isdisjoint(field.ground.walls) or has_total_cover(
        field.ground, journey.own, field.placed(target)
    ):
        return "a wall"
    rough = not (walker.flies or swept.isdisjoint(walker.ground.difficult))
    if walker.hampered or rough or not swept.isdisjoint(field.ground.thick):
        return "difficult terrain"
    if not (walker.flies or swept.isdisjoint(field.ground.precarious)):
        return "precarious ground"
    partners = (partner_of(field.scene.encounter, each) for each in (me, target))
    others = field.others(me.id, target.id, *(partner.id for partner in partners if partner))
    standing = (c for c, space in others if not swept.isdisjoint(space.squares()))
    return next((c.name for c in standing if field.is_up(c)), "") or field.obstacle(me, end)


def _through(journey: Journey) -> Path | None:
    """An overrun ends where it is told, or else just beyond its target."""
    field, own, me, target = journey.field, journey.own, journey.actor.combatant, journey.target
    if not target or not (theirs := field.space(target)):
        return None
    entry = _nearest_inside(own, theirs)
    if journey.play.aim.way:
        way = _destination(journey)
    else:
        (dx, dy), end = away(own, theirs), own.at(entry)
        while not distance(end, theirs) and (dx or dy):
            end = end.at((end.x + dx, end.y + dy))
        if cause := field.obstacle(me, end):
            journey.refuse(f"Beyond {target.name} is {cause}. `to=SQUARE` says where else to end.")
            return None
        way = (end.square,)
    several = int(journey.play.options.get("foes", 1)) > 1
    walker = field.walker(journey.actor, target.id, through_foes=several)
    path = cheapest(walker, own.square, way, journey.odd)
    if not path or all(distance(own.at(square), theirs) for square in path.squares):
        path = journey.through(walker, (entry, *way))
    return journey.within_its_length(path)


def _into(journey: Journey) -> Path | None:
    field, own, target = journey.field, journey.own, journey.target
    if not target or not (theirs := field.space(target)):
        return None
    way = _destination(journey, target.id) if journey.play.aim.way else (_nearest_inside(own, theirs),)
    if distance(own.at(way[-1]), theirs):
        raise Refusal(f"{journey.name} ends inside {target.name}'s space, and {square_name(way[-1])} is not.")
    field.require_room(journey.actor.combatant, own.at(way[-1]), journey.play.force, target.id)
    return journey.within_its_length(journey.through(field.walker(journey.actor, target.id), way))


def _nearest_inside(own: Space, theirs: Space) -> Square:
    """Returns the nearest square on which a mover's space overlaps another."""
    return (
        min(max(own.x, theirs.x - own.side + 1), theirs.x + theirs.side - 1),
        min(max(own.y, theirs.y - own.side + 1), theirs.y + theirs.side - 1),
    )


def _follow(journey: Journey) -> Path | None:
    """Whoever has pushed goes the same way, until it is next to the foe again."""
    field, own, me, trail = journey.field, journey.own, journey.actor.combatant, journey.field.grid.trail
    if journey.play.aim.way:
        line = straight(own.square, _destination(journey)[-1])
    elif trail and trail.pusher == me.id:
        (x, y), (end_x, end_y) = trail.squares[0], trail.squares[-1]
        line = straight(own.square, (own.x + end_x - x, own.y + end_y - y))
    else:
        raise Refusal(f"{me.name} has just pushed nobody, so there is nobody to follow.")
    open = [own.square, *takewhile(lambda square: not field.obstacle(me, own.at(square)), line[1:])]
    path = Walker(field.ground, own.side, flies=True).along(open, journey.odd)
    if not path.feet:
        raise Refusal(f"{me.name} has no room to follow.")
    return path


# By a rule's `way`. A charge needs its reach too, and is asked for apart.
PLANNERS: dict[str, Callable[[Journey], Path | None]] = {
    **dict.fromkeys(("go", "walk", "carry"), _walk),
    "step": _step,
    "through": _through,
    "into": _into,
    "follow": _follow,
}


def planned_way(scene: Scene, play: Play) -> tuple[Square, ...]:
    """Returns the squares that a play is to take its actor through, from its own, or none."""
    field, rule = Field(scene).in_view(play.actor), scene.book.map.of(play.move, play.options)
    if rule.way not in PLANNERS:
        return ()
    name, target = scene.book.moves[play.move].name, scene.encounter.find(play.target)
    path = PLANNERS[rule.way](Journey(field, play, name, rule, scene.creature(play.actor), target))
    return path.squares if path else ()
