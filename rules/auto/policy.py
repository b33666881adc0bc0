"""Which play a creature makes next: the one that is worth the most, less what it provokes.

Each play is first ranked at a glance, as if its target were in reach. It is appraised in full, and a way to
make it is sought, only while it could still be the best.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from rules.auto.appraisal import FLEES, Appraisal, Appraiser, under
from rules.auto.candidates import Candidate, worth_weighing
from rules.auto.footwork import Footwork, Stand
from rules.auto.worth import Sides
from rules.book.schema.moves import MOVE_ACTION
from rules.budget import running_low
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.routine import routine
from rules.resolve.battle_map.map_context import is_a_charge
from rules.resolve.battle_map.travel import FEET_MOVED
from rules.resolve.casting_odds import chance_to_cast
from rules.resolve.forecast import rough_chance, scratch
from rules.resolve.gates import spared, welcome
from rules.resolve.offers import offer_openings
from rules.resolve.play import play as make
from rules.resolve.powers import targets_of, use_in
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.play import Play

# The foes and the allies that are weighed as targets. With no map, an area catches as many foes and no ally.
_FOES, _ALLIES = 3, 3
# The moves of one cost, in melee or not, that are weighed against every foe.
_OF_A_KIND = 2
# The most that a flank makes of a melee play's worth.
_FLANKED = 1.25
# A way is sought for a play only if it could be so much better than the best so far.
_CLEARLY = 1.1
# What is provoked makes a play the last resort, but a creature that has no other still makes it.
_MOST_RISK = 0.9
_DEFENSIVELY = "defensively"


class _Option(NamedTuple):
    """A play, with what it is worth if its target is in reach."""

    worth: float
    play: Play
    appraisal: Appraisal


class Policy:
    """One creature's next choice, on the table as its side knows it."""

    def __init__(self, scene: Scene, id: int, appraiser: Appraiser, made: Sequence[Play] = ()) -> None:
        """`made` are the plays that it has made in this turn."""
        self._scene, self._appraiser, self._actor, self._made = scene, appraiser, scene.creature(id), made
        self._left = _actions_left(self._actor)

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
        if not ((every or (self._left and self._feet)) and self._foes):
            return ()
        return self._best(self._options(every)) or self._close_in()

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

    def _options(self, every: list[Candidate]) -> list[_Option]:
        """Returns the plays that would do some good, the most promising first."""
        me, sides = self._actor, self._sides
        allies = sorted(sides.allies, key=lambda id: (id != me.id, -sides.allies[id].combatant.wounds))
        first, *further = self._foes
        # All are weighed against the first foe, and only those that stand out there against the rest.
        aims = None, first, *allies[:_ALLIES]
        found = [(each, self._aimed(each, aims)) for each in every]
        found += [(each, self._aimed(each, aims)) for each in _with_all_that_helps(found)]
        found.sort(key=lambda pair: -max((each.worth for each in pair[1]), default=0))
        options, kinds = list[_Option](), list[tuple[int, bool]]()
        for candidate, singly in found:
            if singly and not candidate.play.power:
                kinds.append(kind := (singly[0].appraisal.cost, singly[0].appraisal.melee))
                if kinds.count(kind) > _OF_A_KIND:
                    continue
            singly += self._aimed(candidate, further)
            options += (*singly, *_together(singly, candidate.most))
        return sorted(options, key=lambda option: -option.worth)

    def _aimed(self, candidate: Candidate, aims: Iterable[int | None]) -> list[_Option]:
        """Returns a play at each of these targets that it would be good for."""
        sides, found = self._sides, []
        for id in filter(candidate.aims.__contains__, aims):
            ally = sides.allies.get(self._actor.id if id is None else id)
            if not (candidate.heals and ally and not sides.needs_healing(ally)):
                play = replace(candidate.play, target=id)
                appraisal = self._appraiser.glance(self._scene, play)
                fits = appraisal and not (play.power and appraisal.cost > self._left)
                if appraisal and fits and (worth := sides.worth(id, appraisal)) > 0:
                    found.append(_Option(worth, play, appraisal))
        return found

    def _best(self, options: list[_Option]) -> Sequence[Play]:
        # What takes none of the turn comes first, so that the rest of the turn gains by it.
        for group in ([each for each in options if not each.appraisal.cost], options):
            best: Sequence[Play] = ()
            highest = 0.0
            for option in group:
                if option.worth <= highest * _CLEARLY or (best and running_low()):
                    break
                if (exact := self._in_full(option.play)) and exact.worth > highest * _CLEARLY:
                    for worth, plays in self._ways(exact):
                        if worth > highest:
                            best, highest = plays, worth
            if best:
                return best
        return ()

    def _in_full(self, play: Play) -> _Option | None:
        """Returns the play as things stand, without the targets on whom it would be wasted."""
        singly = []
        for id in (play.target, *play.others):
            found = self._appraiser.appraise(self._scene, each := replace(play, target=id, others=()))
            if found and (worth := self._sides.worth(id, found)) > 0:
                singly.append(_Option(worth, each, found))
        return next(chain(_together(singly, len(singly)), singly), None)

    def _ways(self, option: _Option) -> Iterator[tuple[float, Sequence[Play]]]:
        """Yields each way to make a play, with its worth: from here, and from places that may be better."""
        play, feet, melee = option.play, self._feet, option.appraisal.melee
        here, charges = Stand((), self._scene), is_a_charge(self._scene.book, play)
        if feet and charges and not feet.may_charge(play.target):
            return
        too_far = feet and melee and not charges and feet.short_of(play.target)
        from_here = None if too_far else self._worth_from(here, option, play)
        yield (worth := from_here or 0), (play,)
        modifiers = self._scene.book.moves[play.move].modifiers
        if play.power and 0 < worth < option.worth and _DEFENSIVELY in modifiers:
            careful = replace(play, options=play.options | {_DEFENSIVELY: 1})
            yield self._worth_from(here, option, careful) or 0, (careful,)
        if feet and not charges and worth < option.worth * (_FLANKED if melee else 1):
            reaches, moves = from_here is not None, option.appraisal.cost < self._left
            for stand in feet.places(play.target, melee, reaches, moves):
                worth = self._worth_from(stand, option, play) or 0
                # Of two equal ways, the one with no walk is better.
                yield 0.99 * worth, (*stand.walk, play)
                if worth > option.worth or (worth == option.worth and not melee):
                    return

    def _worth_from(self, stand: Stand, option: _Option, play: Play) -> float | None:
        """Returns the play's worth less what it provokes, or None if it cannot be made from there."""
        found = weigh(stand.scene, play)
        if found.bar or not (check := found.check) or found.cost > _actions_left(check.actor):
            return None
        worth, after = option.worth, scratch(stand.scene)
        if check.play.aim.area:
            worth = self._worth_of_an_area(stand.scene, option.play, check)
        elif self._feet:
            # Flanking, cover and range.
            worth *= min(_FLANKED, rough_chance(check) / option.appraisal.first_roll)
        if _DEFENSIVELY in play.options:
            worth *= float(chance_to_cast(stand.scene, check))
        if check.path and self._feet and self._feet.is_hazardous(check.path.squares[1:]):
            return None
        if check.path and self._feet and self._feet.is_threatened_on(check.path.squares[:-1]):
            make(after, play, warn=False)
        else:
            offer_openings(after, check)
        return worth - min(stand.loss + self._sides.loss(after.events), _MOST_RISK * worth)

    def _worth_of_an_area(self, scene: Scene, play: Play, check: Check) -> float:
        """Returns its worth on all whom it catches, or nothing if it would harm an ally."""
        worth, use = 0.0, use_in(scene, check.actor, check.play)
        for id in targets_of(use, check.play):
            found = self._appraiser.appraise(self._scene, replace(play, target=id, others=()))
            ally = self._sides.allies.get(id)
            if ally and (found.target.is_harm if found else not (spared(use, ally) or welcome(use, ally))):
                return 0
            worth += self._sides.worth(id, found)
        return worth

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
        return best[True] > _FLANKED * best[False]


def _actions_left(creature: Creature) -> int:
    return max(0, (current(creature, "actions") or 0) - creature.combatant.spent.get("actions", 0))


def _with_all_that_helps(found: list[tuple[Candidate, list[_Option]]]) -> Iterator[Candidate]:
    """Yields the usual attack, single and full, with every option that improves it, if several do."""
    usual = [(each, singly[0].worth) for each, singly in found if singly and each.play.move == "attack"]
    for full in (False, True):
        alike = [(each, worth) for each, worth in usual if each.play.full == full]
        plain = max((worth for each, worth in alike if not each.play.options), default=0)
        if len(better := [each for each, worth in alike if worth > plain]) > 1:
            options = {key: value for each in better for key, value in each.play.options.items()}
            yield better[0]._replace(play=replace(better[0].play, options=options))


def _together(singly: list[_Option], most: int) -> Iterator[_Option]:
    """Yields a play that takes several targets, aimed at the best of them."""
    best = sorted((each for each in singly if each.play.target), key=lambda each: -each.worth)[:most]
    if len(best) > 1:
        play = replace(best[0].play, others=tuple(each.play.target or 0 for each in best[1:]))
        yield _Option(sum(each.worth for each in best), play, best[0].appraisal)
