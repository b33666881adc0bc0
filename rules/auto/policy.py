"""Which play a creature makes next: the one that is worth the most, less what it provokes.

Each play is first ranked at a glance, as if its target were in reach. It is appraised in full, and a way to
make it is sought, only while it could still be the best.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from rules.auto.appraisal import FLEES, Appraiser, under
from rules.auto.candidates import Candidate, worth_weighing
from rules.auto.footwork import Footwork
from rules.auto.ways import FLANKED, Contender, Ways, rest_of_turn
from rules.auto.worth import Sides
from rules.book.schema.moves import MOVE_ACTION
from rules.budget import running_low
from rules.creatures.routine import routine
from rules.resolve.battle_map.travel import FEET_MOVED
from rules.resolve.repertoire.aims import aims_of
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.state.play import Play

# The foes and the allies that are weighed as targets. With no map, an area catches as many foes and no ally.
_FOES, _ALLIES = 3, 3
# The attacks, and the maneuvers, that are kept of each cost, in melee and at range.
_OF_A_KIND = 2
# A way is sought for a play only if it could be so much better than the best so far.
_CLEARLY = 1.1


class Policy:
    """One creature's next choice, on the table as its side knows it."""

    def __init__(self, scene: Scene, id: int, appraiser: Appraiser, made: Sequence[Play] = ()) -> None:
        """`made` are the plays that it has made in this turn."""
        self._scene, self._appraiser, self._actor, self._made = scene, appraiser, scene.creature(id), made
        self._left = rest_of_turn(self._actor)

    @cached_property
    def _sides(self) -> Sides:
        return Sides(self._scene, self._actor, self._appraiser)

    @cached_property
    def _feet(self) -> Footwork | None:
        return Footwork(self._scene, self._actor, self._sides) if self._actor.combatant.square else None

    def choose(self) -> Sequence[Play]:
        """Returns a play, perhaps after a walk, or nothing."""
        if remedy := self._remedy():
            return (remedy,)
        if under(self._actor, FLEES):
            stand = self._feet and self._feet.away()
            return stand.walk if stand else ()
        every = [*self._with_time_for(), *self._rest_of_its_attacks()]
        if not ((every or self._left) and self._foes):
            return ()
        return self._best(self._options(every)) or self._get_free() or self._close_in()

    def _with_time_for(self) -> Iterator[Candidate]:
        """Yields what the rest of the turn has room for. No power is used twice in one."""
        used = [each.power.name for each in self._made if each.power]
        if not self._left:
            return
        for each in worth_weighing(self._scene, self._actor, self._appraiser):
            if each.cost <= self._left and not (each.play.power and each.play.power.name in used):
                yield each

    def _rest_of_its_attacks(self) -> Iterator[Candidate]:
        """Yields a full attack that has strikes left, as its target fell or a maneuver began it."""
        attacks = (each for each in self._made if each.move == "attack")
        play = next(attacks, Play("attack", self._actor.id, full=True))
        if play.full and 0 < self._actor.combatant.spent.get("attacks", 0) < len(routine(self._actor, play)):
            yield Candidate(play, frozenset(self._sides.foes), 1, 0)

    def _remedy(self) -> Play | None:
        """Returns what ends one of its conditions for a move action and no roll, such as standing up."""
        for key in filter(None, (self._actor.condition(effect).remedy for effect in self._actor.effects)):
            move, play = self._scene.book.moves[key], Play(key, self._actor.id)
            found = move.cost == MOVE_ACTION and not move.roll and self._appraiser.appraise(self._scene, play)
            helps = found and max(found.target.offense, found.target.defense) > 0
            if helps and not weigh(self._scene, play).bar:
                return play
        return None

    @cached_property
    def _foes(self) -> list[int]:
        """The foes that are nearest or, with no map, that fall the soonest for the harm they do."""
        foes, shares, feet = self._sides.foes, self._sides.shares, self._feet
        # One who was left off the map is in everybody's reach, and so is spared while others are on it.
        placed = [id for id in foes if feet and foes[id].combatant.square] or foes
        visible = [id for id in placed if self._sides.sees(id)] or placed
        ranks = {id: (feet and feet.feet_to(id), -shares[id][0] / shares[id][2]) for id in visible}
        return sorted(visible, key=ranks.__getitem__)[:_FOES]

    def _options(self, every: list[Candidate]) -> list[Contender]:
        """Returns the plays that would do some good, the most promising first."""
        me, sides = self._actor, self._sides
        allies = sorted(sides.allies, key=lambda id: (id != me.id, -sides.allies[id].combatant.wounds))
        first, *further = self._foes
        # All are weighed against the first foe, and only those that stand out there against the rest.
        aims = None, first, *allies[:_ALLIES]
        found = [(each, self._aimed(each, aims)) for each in every]
        found += [(each, self._aimed(each, aims)) for each in _with_all_that_helps(found)]
        found.sort(key=lambda pair: -max((each.worth for each in pair[1]), default=0))
        options, kinds = list[Contender](), list[tuple[int, bool, bool]]()
        for candidate, singly in found:
            if singly and not candidate.play.power:
                best = singly[0].appraisal
                kinds.append(kind := (best.cost, best.melee, candidate.play.move == "attack"))
                if kinds.count(kind) > _OF_A_KIND:
                    continue
            singly += self._aimed(candidate, further)
            options += (*singly, *_together(singly, candidate.most))
        return sorted(options, key=lambda option: -option.worth)

    def _aimed(self, candidate: Candidate, aims: Iterable[int | None]) -> list[Contender]:
        """Returns a play at each of these targets that it would be good for."""
        sides, found = self._sides, []
        for id in filter(candidate.aims.__contains__, aims):
            ally = sides.allies.get(self._actor.id if id is None else id)
            if not (candidate.heals and ally and not sides.needs_healing(ally)):
                play = replace(candidate.play, target=id)
                appraisal = self._appraiser.glance(self._scene, play)
                fits = appraisal and not (play.power and appraisal.cost > self._left)
                if appraisal and fits and (worth := sides.worth(id, appraisal)) > 0:
                    found.append(Contender(worth, play, appraisal))
        return found

    def _best(self, options: list[Contender]) -> Sequence[Play]:
        ways = Ways(self._scene, self._sides, self._feet, self._appraiser)
        # What takes none of the turn comes first, so that the rest of the turn gains by it.
        for group in ([each for each in options if not each.appraisal.cost], options):
            best: Sequence[Play] = ()
            highest = 0.0
            for option in group:
                if option.worth <= highest * _CLEARLY or (best and running_low()):
                    break
                if (exact := self._in_full(option.play)) and exact.worth > highest * _CLEARLY:
                    for worth, plays in ways.to_make(exact):
                        if worth > highest:
                            best, highest = plays, worth
            if best:
                return best
        return ()

    def _in_full(self, play: Play) -> Contender | None:
        """Returns the play as things stand, without the targets on whom it would be wasted."""
        singly = []
        for id in (play.target, *play.others):
            each = replace(play, target=id, others=())
            found = self._appraiser.appraise(self._scene, each, thrifty=True)
            if found and (worth := self._sides.worth(id, found)) > 0:
                singly.append(Contender(worth, each, found))
        return next(chain(_together(singly, len(singly)), singly), None)

    def _get_free(self) -> Sequence[Play]:
        """Returns a try at getting out of a web or a hold, for one that has nothing better to do."""
        key = "struggle" if "clings" in self._actor.rules.traits else "escape"
        if self._actor.effects and key in self._scene.book.moves:
            for holder in aims_of(self._scene, Play(key, self._actor.id))[:1]:
                found = weigh(self._scene, Play(key, self._actor.id, holder))
                if not found.bar and 0 < found.cost <= self._left:
                    return (found.play,)
        return ()

    def _close_in(self) -> Sequence[Play]:
        """Returns a move toward the foes, for one that has reached nobody or that does best in melee."""
        spent = self._actor.combatant.spent
        acted = spent.get("attacks") or (spent.get("actions", 0) > MOVE_ACTION and not spent.get(FEET_MOVED))
        if not self._feet or self._left <= 0:
            return ()
        if acted and not (all(map(self._feet.short_of, self._foes)) and self._does_best_in_melee()):
            return ()
        stand = self._feet.toward(self._foes)
        return stand.walk if stand and not (acted and stand.loss) else ()

    def _does_best_in_melee(self) -> bool:
        best = {True: 0.0, False: 0.0}
        for each in worth_weighing(self._scene, self._actor, self._appraiser):
            if each.play.power or each.play.move == "attack":
                for worth, _, appraisal in self._aimed(each, self._foes[:1]):
                    best[appraisal.melee] = max(best[appraisal.melee], worth)
        return best[True] > FLANKED * best[False]


def _with_all_that_helps(found: list[tuple[Candidate, list[Contender]]]) -> Iterator[Candidate]:
    """Yields the usual attack, single and full, with every option that improves it, if several do."""
    usual = [(each, singly[0].worth) for each, singly in found if singly and each.play.move == "attack"]
    for full in (False, True):
        alike = [(each, worth) for each, worth in usual if each.play.full == full]
        plain = max((worth for each, worth in alike if not each.play.options), default=0)
        if len(better := [each for each, worth in alike if worth > plain]) > 1:
            options = {key: value for each in better for key, value in each.play.options.items()}
            yield better[0]._replace(play=replace(better[0].play, options=options))


def _together(singly: list[Contender], most: int) -> Iterator[Contender]:
    """Yields a play that takes several targets, aimed at the best of them."""
    best = sorted((each for each in singly if each.play.target), key=lambda each: -each.worth)[:most]
    if len(best) > 1:
        play = replace(best[0].play, others=tuple(each.play.target or 0 for each in best[1:]))
        yield Contender(sum(each.worth for each in best), play, best[0].appraisal)
