"""Squares that are worth going to, for those who name a creature and not a square."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from itertools import tee

from grammar.errors import Refusal
from rules.creatures.creature import Creature
from rules.creatures.routine import routine
from rules.grid.lines import are_opposite, has_total_cover
from rules.grid.paths import cheapest, nearest_square, outwards, reachable
from rules.grid.squares import SIDE, Reach, distance, rectangle
from rules.resolve.battle_map.circumstances import flanks
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.spaces import strike_reach
from rules.resolve.battle_map.travel import ODD
from rules.state.encounter import Combatant
from rules.state.grid import LARGEST_MAP, Square
from rules.state.play import Play

# A survey goes no further, however fast the creature.
_FURTHEST = 120
# Going away is from so many of the nearest foes.
_FLED = 8


def _ways_out(field: Field, actor: Creature) -> Iterator[tuple[int, Square]]:
    me = actor.combatant
    yield from outwards(field.walker(actor), [field.placed(me).square], bool(me.spent.get(ODD)))


def beside(
    field: Field, actor: Creature, other: Combatant, ways: Iterator[tuple[int, Square]] | None = None
) -> Square:
    """Returns the nearest free square from which the actor could strike a foe, or is next to an ally."""
    me = actor.combatant
    if other.unrevealed and (me.owner or not other.square):
        raise Refusal(f"{other.name} is not on the map.")
    own, theirs, will_do = field.placed(me), field.placed(other), _is_beside(field, actor, other)
    if me.id == other.id or will_do(own.square):
        raise Refusal(f"{me.name} is within reach of {other.name} already.")
    # Where the other is hemmed in, a search would cover the whole map.
    room = any(map(will_do, _around(field, actor, other)))
    if not (square := room and nearest_square(ways or _ways_out(field, actor), will_do, theirs.square)):
        raise Refusal(f"There is no way through to {other.name}.")
    return square


def _striking_distance(actor: Creature) -> Reach:
    """Returns the reach from which the most of its full attack strikes, its first weapon among them."""
    first, *others = (strike_reach(actor, each) for each in routine(actor, Play("attack", actor.id)))
    return first if first.too_near >= 0 else min([first, *(each for each in others if each.feet)])


def _around(field: Field, actor: Creature, other: Combatant) -> Iterator[Square]:
    """Yields every square that may be beside the other, and some more."""
    side, (x, y, theirs) = field.placed(actor.combatant).side, field.placed(other)
    far = min(max(SIDE, _striking_distance(actor).feet) // SIDE + 1, LARGEST_MAP)
    return rectangle((x - far - side + 1, y - far - side + 1), (x + theirs + far - 1, y + theirs + far - 1))


def _is_beside(field: Field, actor: Creature, other: Combatant) -> Callable[[Square], bool]:
    me = actor.combatant
    own, theirs = field.placed(me), field.placed(other)
    reach = _striking_distance(actor) if other.team != me.team else Reach(SIDE)

    def will_do(square: Square) -> bool:
        there = own.at(square)
        if not (reach.spans(there, theirs) and (distance(there, theirs) or not reach.feet)):
            return False
        return not field.obstacle(me, there) and not has_total_cover(field.ground, there, theirs)

    return will_do


class Survey:
    """Where a creature can walk to in so many feet, if need be with each step `away` from a foe."""

    def __init__(self, field: Field, actor: Creature, feet: int, away: Combatant | None = None) -> None:
        self._field, self._actor, self._me = field, actor, actor.combatant
        self.own = own = field.placed(self._me)
        self._walker, self._odd = field.walker(actor), bool(self._me.spent.get(ODD))
        if away and (fled := field.space(away)):
            self._walker.allows = lambda here, to: distance(own.at(to), fled) > distance(own.at(here), fled)
        # One search of the map serves each who is too far to reach.
        [self._ways] = tee(_ways_out(field, actor), 1)
        # Cheapest first.
        self._costs = reachable(self._walker, [own.square], min(feet, _FURTHEST), self._odd)
        others = [c for c, space in sorted(field.others(actor.id), key=lambda each: distance(own, each[1]))]
        # Each list has the nearest first.
        self.foes = [c for c in others if c.team != self._me.team and field.is_up(c)]
        self.hurt_allies = [c for c in others if c.team == self._me.team and c.wounds]

    @property
    def squares(self) -> list[Square]:
        return [square for square in self._costs if square != self.own.square]

    def _beside(self, other: Combatant) -> Iterator[Square]:
        near = set(_around(self._field, self._actor, other))
        return filter(_is_beside(self._field, self._actor, other), filter(near.__contains__, self._costs))

    def beside(self, other: Combatant) -> Square | None:
        """Returns the cheapest square that `beside` would take and, of equals, the one most in line."""
        x, y = self._field.placed(other).square
        return min(
            self._beside(other),
            key=lambda s: (self._costs[s], (s[0] - x) ** 2 + (s[1] - y) ** 2),
            default=None,
        )

    def flanking(self, foe: Combatant) -> Square | None:
        """Returns the cheapest square from which the creature would flank the foe."""
        field, me, theirs = self._field, self._me, self._field.placed(foe)
        allies = ((c, space) for c, space in field.others(me.id) if c.team == me.team)
        partners = [
            space for c, space in allies if field.book.map.flanking and field.threatens(c, space, theirs)
        ]
        if not partners:
            return None
        opposite = (
            square
            for square in self._beside(foe)
            if any(are_opposite(self.own.at(square), space, theirs) for space in partners)
        )
        return next((square for square in opposite if flanks(field.supposing(me.id, square), me, foe)), None)

    def toward(self, other: Combatant, feet: int) -> Square | None:
        """Returns the last free square within so many feet on the way to another creature."""
        with suppress(Refusal):
            goal = beside(self._field, self._actor, other, copy(self._ways))
            if way := cheapest(self._walker, self.own.square, [goal], self._odd):
                squares = self._walker.along(way.squares, self._odd, feet).squares
                return next(filter(self._is_free, squares[:0:-1]), None)
        return None

    def in_view_of(self, other: Combatant) -> list[Square]:
        """Returns the cheapest square with a line to another creature and, short of its side, the nearest."""
        theirs, ground = self._field.placed(other), self._field.ground
        apart = {s: feet for s in self._costs if (feet := distance(self.own.at(s), theirs)) > 2 * SIDE}
        firsts = (
            (s for s in squares if not has_total_cover(ground, self.own.at(s), theirs) and self._is_free(s))
            for squares in (apart, sorted(apart, key=apart.__getitem__))
        )
        return [square for squares in firsts if (square := next(squares, None))]

    def away(self, feet: int) -> Square | None:
        """Returns the free square within so many feet that is furthest from foes, if any is further."""
        spaces = [self._field.placed(foe) for foe in self.foes[:_FLED]]

        def room(square: Square) -> int:
            return min((distance(self.own.at(square), space) for space in spaces), default=0)

        near = (self.own.at(square) for square, cost in self._costs.items() if cost <= feet)
        # Squares beyond the nearest foe are left out, as the way to them leads past it.
        behind = (
            s.square for s in near if all(distance(s, self.own) <= distance(s, foe) for foe in spaces[:1])
        )
        squares = sorted(behind, key=room, reverse=True)
        best = next(filter(self._is_free, squares), None)
        return best if best and room(best) > room(self.own.square) else None

    def _is_free(self, square: Square) -> bool:
        return not self._field.obstacle(self._me, self.own.at(square))
