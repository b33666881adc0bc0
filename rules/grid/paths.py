"""The cheapest way between squares and, of equal ways, the one that provokes least."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import count, groupby, takewhile
from typing import NamedTuple

from rules.budget import spend
from rules.grid.ground import Ground
from rules.grid.squares import DIRECTIONS, SIDE, Space
from rules.state.grid import Square

# The foes who threaten a mover on a square, as one bit each.
Threats = Callable[[Square], int]
# A square that is entered, the feet that it costs, and whether the diagonals are then odd.
_Step = tuple[Square, int, bool]
# Ways of equal cost to one square that are followed further, each past different foes.
_RIVALS = 4
# The work of trying one square's neighbours.
_STEPS = 25
# A search that has tried so many squares asks whether its goal is shut in with fewer.
_POCKET = 200


class Path(NamedTuple):
    """A way across the map, from the square that is left."""

    squares: tuple[Square, ...]
    feet: int = 0
    # An odd number of diagonals has been walked, so the next costs 10 feet.
    odd: bool = False


@dataclass
class Walker:
    """Someone who moves on this ground, and what is in its way."""

    ground: Ground
    side: int = 1
    # Squares that it may not enter, besides walls.
    barred: frozenset[Square] = frozenset()
    # Difficult terrain does not slow it.
    flies: bool = False
    # How often every square's cost is doubled for it.
    hampered: int = 0
    # Where it may go at all, given the square that it leaves and the one that it enters.
    allows: Callable[[Square, Square], bool] | None = None
    # It may enter precarious squares, as one that flies may.
    balances: bool = False
    # Thick air slows it.
    wades: bool = False
    _known: dict[Square, tuple[int, frozenset[Square]] | None] = field(default_factory=dict)

    def footing(self, square: Square) -> tuple[int, frozenset[Square]] | None:
        """Returns how often a place doubles the cost and, if it is a squeeze, its open squares."""
        if square not in self._known:
            ground, space = self.ground, Space(square[0], square[1], self.side)
            under = space.squares()
            fits = ground.holds(space) and ground.walls.isdisjoint(under)
            narrow = frozenset() if fits or self.side == 1 else ground.squeezed(space)
            slow = not self.flies and not ground.difficult.isdisjoint(under)
            slow = slow or (self.wades and not ground.thick.isdisjoint(under))
            safe = self.flies or self.balances or ground.precarious.isdisjoint(under)
            open = (fits or narrow) and safe and self.barred.isdisjoint(under)
            self._known[square] = (self.hampered + slow + bool(narrow), narrow) if open else None
        return self._known[square]

    def step(self, here: Square, there: Square, odd: bool) -> tuple[int, bool] | None:
        """Returns the feet that a step to a neighbour costs and the count of diagonals, if it can be made."""
        if not (footing := self.footing(there)) or (self.allows and not self.allows(here, there)):
            return None
        doubled, narrow = footing
        # Half of a big creature may be in a wall, but it never passes through one.
        if narrow and narrow.isdisjoint(Space(*here, self.side).squares()):
            return None
        if here[0] == there[0] or here[1] == there[1]:
            return SIDE << doubled, odd
        if narrow or (self.ground.walls and self._cuts_a_corner(here, there)):
            return None
        return (3 * SIDE << doubled - 1, odd) if doubled else (SIDE << odd, not odd)

    def _cuts_a_corner(self, here: Square, there: Square) -> bool:
        if self.side > 1:
            return self.ground.cuts_a_corner(Space(*here, self.side), there)
        return (there[0], here[1]) in self.ground.walls or (here[0], there[1]) in self.ground.walls

    def steps(self, here: Square, odd: bool) -> list[_Step]:
        """Returns each square that one step leads to, with its cost and the count of diagonals."""
        spend(_STEPS)
        alone, known = self._alone
        if (here, odd) not in known:
            around = ((here[0] + dx, here[1] + dy) for dx, dy in DIRECTIONS)
            known[here, odd] = [(there, *made) for there in around if (made := alone.step(here, there, odd))]
        shut, allows = self._shut, self.allows
        return [s for s in known[here, odd] if s[0] not in shut and (not allows or allows(here, s[0]))]

    @cached_property
    def _alone(self) -> tuple["Walker", dict[tuple[Square, bool], list[_Step]]]:
        return _unhindered(self.ground, self.side, self.flies, self.hampered, self.balances, self.wades)

    @cached_property
    def _shut(self) -> set[Square]:
        """The squares from which its space would cover one that is barred."""
        sides = range(self.side)
        return {(x - dx, y - dy) for x, y in self.barred for dx in sides for dy in sides}

    def along(self, squares: Sequence[Square], odd: bool = False, most: int | None = None) -> Path:
        """Returns as much of a given way as is open, and costs at most so many feet."""
        path = Path((squares[0],), 0, odd)
        for there in squares[1:]:
            made = self.step(path.squares[-1], there, path.odd)
            if not made or (most is not None and path.feet + made[0] > most):
                break
            path = Path((*path.squares, there), path.feet + made[0], made[1])
        return path


@lru_cache(8)
def _unhindered(
    ground: Ground, side: int, flies: bool, hampered: int, balances: bool, wades: bool
) -> tuple[Walker, dict[tuple[Square, bool], list[_Step]]]:
    """Returns a walker with nobody in its way, and the steps found for it, which all searches share."""
    return Walker(ground, side, flies=flies, hampered=hampered, balances=balances, wades=wades), {}


def cheapest(
    walker: Walker, start: Square, way: Sequence[Square], odd: bool = False, threats: Threats | None = None
) -> Path | None:
    """Returns the cheapest path through these squares in order, or None if there is no way."""
    path, provoked = Path((start,), 0, odd), 0
    for goal in way:
        # Most ways pass no foe, and asking who threatens a square is the dear part.
        if not (leg := _search(walker, path.squares[-1], goal, path.odd)):
            return None
        provoked |= threats(path.squares[-1]) if threats else 0
        if threats and _passed(leg, threats) & ~provoked:
            leg = _search(walker, path.squares[-1], goal, path.odd, threats, provoked) or leg
            provoked |= _passed(leg, threats)
        path = Path(path.squares + leg.squares[1:], path.feet + leg.feet, leg.odd)
    return path


def _passed(path: Path, threats: Threats) -> int:
    foes = 0
    for square in path.squares[:-1]:
        foes |= threats(square)
    return foes


def _search(
    walker: Walker, start: Square, goal: Square, odd: bool, threats: Threats | None = None, provoked: int = 0
) -> Path | None:
    """Finds the cheapest path by A*. The number of foes provoked breaks ties."""
    order = count()
    queue: list[tuple[int, int, int, int, int, int, bool, tuple[Square, ...]]] = []
    queue.append((0, 0, 0, 0, 0, provoked, odd, (start,)))
    best: dict[tuple[Square, bool], tuple[int, list[int]]] = {(start, odd): (0, [provoked])}
    for tried in count():
        if not queue or (tried == _POCKET and _is_cut_off(walker, start, goal)):
            break
        feet, foes, odd, squares = heappop(queue)[4:]
        if (here := squares[-1]) == goal:
            return Path(squares, feet, odd)
        if best[here, odd][0] < feet:
            continue
        foes |= threats(here) if threats else 0
        for there, cost, now_odd in walker.steps(here, odd):
            spent, known = feet + cost, best.get((there, now_odd))
            if known is None or spent < known[0]:
                best[there, now_odd] = spent, [foes]
            elif spent > known[0] or not _is_a_rival(foes, known[1]):
                continue
            dx, dy = abs(goal[0] - there[0]), abs(goal[1] - there[1])
            least = spent + SIDE * (max(dx, dy) + (min(dx, dy) + now_odd) // 2)
            ranks = least, foes.bit_count(), dx * dx + dy * dy, next(order)
            heappush(queue, (*ranks, spent, foes, now_odd, (*squares, there)))
    return None


def _is_cut_off(walker: Walker, start: Square, goal: Square) -> bool:
    """Tells whether the goal lies in a small closed pocket, for which a search would cover the whole map."""
    pocket, seen = [goal], {goal}
    for x, y in pocket:
        spend(_STEPS // 2)
        around = {(x + dx, y + dy) for dx, dy in DIRECTIONS} - seen
        if start in around or len(pocket) > _POCKET:
            return False
        seen |= around
        pocket += filter(walker.footing, around)
    return True


def _is_a_rival(foes: int, known: list[int]) -> bool:
    """Keeps a path among those of equal cost and returns True, unless one of them provokes no more."""
    crowded = len(known) >= _RIVALS and foes.bit_count() >= min(map(int.bit_count, known))
    if crowded or any(not other & ~foes for other in known):
        return False
    known.append(foes)
    return True


def outwards(walker: Walker, starts: Sequence[Square], odd: bool) -> Iterator[tuple[int, Square]]:
    """Yields each square that can be reached from one of the starts with its cost, the cheapest first."""
    queue = [(0, start, odd) for start in sorted(starts)]
    done: set[tuple[Square, bool]] = set()
    while queue:
        spent, here, odd = heappop(queue)
        if (here, odd) in done:
            continue
        if (here, not odd) not in done:
            yield spent, here
        done.add((here, odd))
        for there, cost, now_odd in walker.steps(here, odd):
            if (there, now_odd) not in done:
                heappush(queue, (spent + cost, there, now_odd))


def reachable(walker: Walker, starts: Sequence[Square], feet: int, odd: bool = False) -> dict[Square, int]:
    """Returns the cost of each square that is at most so many feet from one of the starts."""
    near = takewhile(lambda found: found[0] <= feet, outwards(walker, starts, odd))
    return {square: spent for spent, square in near}


def nearest_square(
    squares: Iterable[tuple[int, Square]], will_do: Callable[[Square], bool], goal: Square
) -> Square | None:
    """Returns the cheapest of these squares that will do and, of equals, that most in line with a goal."""
    for _, equals in groupby(squares, lambda found: found[0]):
        if fitting := [square for _, square in equals if will_do(square)]:
            return min(fitting, key=lambda s: (s[0] - goal[0]) ** 2 + (s[1] - goal[1]) ** 2)
    return None
