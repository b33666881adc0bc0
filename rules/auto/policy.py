"""Which play a creature makes next: the one that is worth the most, less what it provokes.

Each play is first ranked as if its target were in reach. A way to make it is sought only while it could
still be the best.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.auto.appraisal import FLEES, Appraisal, Appraiser, odds_or_even, scratch, under
from rules.auto.candidates import Candidate, worth_weighing
from rules.auto.footwork import Footwork, Stand
from rules.auto.worth import Sides
from rules.book.schema.moves import MOVE_ACTION
from rules.budget import running_low
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.routine import attacks_a_round, routine
from rules.resolve.battle_map.map_context import is_a_charge
from rules.resolve.casting_odds import chance_to_cast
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

    def __init__(self, scene: Scene, id: int, appraiser: Appraiser) -> None:
        self._scene, self._appraiser, self._actor = scene, appraiser, scene.creature(id)
        actor = self._actor
        self._left = _actions_left(actor)
        made = actor.combatant.spent.get("attacks", 0)
        self._strikes_on = made and made < max(
            attacks_a_round(actor), len(routine(actor, Play("attack", id)))
        )
        self._sides = Sides(scene, actor, appraiser)
        self._feet = Footwork(scene, actor, self._sides) if actor.combatant.square else None

    def choose(self, made: Sequence[Play] = ()) -> Sequence[Play]:
        """Returns a play, perhaps after a walk, or nothing. `made` are its plays of this turn."""
        if not self._sides.foes or (self._left <= 0 and not self._strikes_on):
            return ()
        if remedy := self._remedy():
            return (remedy,)
        if under(self._actor, FLEES):
            stand = self._feet and self._feet.away()
            return stand.walk if stand else ()
        return self._best(self._options(made)) or self._close_in(made)

    def _remedy(self) -> Play | None:
        """Returns what ends one of its conditions for a move action and no roll, such as standing up."""
        for key in filter(None, (self._actor.condition(effect).remedy for effect in self._actor.effects)):
            move, play = self._scene.book.moves[key], Play(key, self._actor.id)
            if move.cost == MOVE_ACTION and not move.roll and not weigh(self._scene, play).bar:
                return play
        return None

    def _foes(self) -> list[int]:
        """Returns the foes that are nearest or, with no map, that fall the soonest for the harm they do."""
        foes, shares, feet = self._sides.foes, self._sides.shares, self._feet
        return sorted(foes, key=lambda id: (feet and feet.feet_to(foes[id]), -shares[id][0] / shares[id][2]))[
            :_FOES
        ]

    def _options(self, made: Sequence[Play]) -> list[_Option]:
        """Returns the plays that would do some good, the most promising first."""
        me, sides, appraiser = self._actor.combatant, self._sides, self._appraiser
        key = me.id, appraiser.state(me), tuple(me.used.items()), *sorted((*sides.allies, *sides.foes))
        every = appraiser.kept(key, lambda: worth_weighing(self._scene, self._actor))
        allies = sorted(sides.allies, key=lambda id: (id != me.id, -sides.allies[id].combatant.wounds))
        first, *further = self._foes()
        # All are weighed against the first foe, and only those that stand out there against the rest.
        aims = None, first, *allies[:_ALLIES]
        found = [(each, self._aimed(each, aims)) for each in every if self._has_time_for(each, made)]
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

    def _has_time_for(self, candidate: Candidate, made: Sequence[Play]) -> bool:
        play = candidate.play
        if play.power and any(each.power and each.power.name == play.power.name for each in made):
            return False
        in_sequence = self._strikes_on and "attack-action" in self._scene.book.moves[play.move].traits
        return candidate.cost <= self._left or bool(in_sequence)

    def _aimed(self, candidate: Candidate, aims: Iterable[int | None]) -> list[_Option]:
        """Returns a play at each of these targets that it would be good for."""
        sides, found = self._sides, []
        for id in filter(candidate.aims.__contains__, aims):
            ally = sides.allies.get(self._actor.id if id is None else id)
            if not (candidate.heals and ally and not sides.needs_healing(ally)):
                play = replace(candidate.play, target=id)
                appraisal = self._appraiser.appraise(self._scene, play, thrifty=True)
                if appraisal and (worth := sides.worth(id, appraisal)) > 0:
                    found.append(_Option(worth, play, appraisal))
        return found

    def _best(self, options: list[_Option]) -> Sequence[Play]:
        # What takes none of the turn comes first, so that the rest of the turn gains by it.
        for group in ([each for each in options if not each.appraisal.cost], options):
            best: Sequence[Play] = ()
            highest = 0.0
            for option in group:
                could_be = option.worth * (_FLANKED if self._feet and option.appraisal.melee else 1)
                if could_be > highest and not (best and running_low()):
                    for worth, plays in self._ways(option):
                        if worth > highest:
                            best, highest = plays, worth
            if best:
                return best
        return ()

    def _ways(self, option: _Option) -> Iterator[tuple[float, Sequence[Play]]]:
        """Yields each way to make a play, with its worth: from here, and from places that may be better."""
        play, here, melee = option.play, Stand((), self._scene), option.appraisal.melee
        worth = self._worth_from(here, option, play)
        yield worth, (play,)
        if (
            0 < worth < option.worth
            and play.power
            and _DEFENSIVELY in self._scene.book.moves[play.move].modifiers
        ):
            careful = replace(play, options=play.options | {_DEFENSIVELY: 1})
            yield self._worth_from(here, option, careful), (careful,)
        if self._feet and (melee or worth < option.worth) and not is_a_charge(self._scene.book, play):
            target, moves = self._scene.encounter.find(play.target), option.appraisal.cost < self._left
            for stand in self._feet.places(target, melee, worth > 0, moves):
                # Of two equal ways, the one with no walk is better.
                yield 0.99 * self._worth_from(stand, option, play), (*stand.walk, play)

    def _worth_from(self, stand: Stand, option: _Option, play: Play) -> float:
        found = weigh(stand.scene, play)
        if found.bar or not (check := found.check) or found.cost > _actions_left(check.actor):
            return 0
        worth, after = option.worth, scratch(stand.scene)
        if check.play.aim.area:
            worth = self._worth_of_an_area(stand.scene, option.play, check)
        elif self._feet and check.roll.die and option.appraisal.first_roll:
            # Flanking, cover and range.
            worth *= min(_FLANKED, float(odds_or_even(check).success) / option.appraisal.first_roll)
        if _DEFENSIVELY in play.options:
            worth *= float(chance_to_cast(stand.scene, check))
        if check.path:
            make(after, play, warn=False)
        else:
            offer_openings(after, check)
        return worth - min(stand.loss + self._sides.loss(after.events), _MOST_RISK * worth)

    def _worth_of_an_area(self, scene: Scene, play: Play, check: Check) -> float:
        """Returns its worth on all whom it catches, or nothing if it would harm an ally."""
        worth = 0.0
        for id in targets_of(use_in(scene, check.actor, check.play), check.play):
            found = self._appraiser.appraise(self._scene, replace(play, target=id, others=()))
            if found and id in self._sides.allies and sum(found.target) < 0:
                return 0
            worth += self._sides.worth(id, found)
        return worth

    def _close_in(self, made: Sequence[Play]) -> Sequence[Play]:
        """Returns a move toward the foes, for one that has reached nobody or that does best in melee."""
        acted = any(play.target or play.power for play in made)
        if not self._feet or self._left <= 0 or (acted and not self._does_best_in_melee()):
            return ()
        stand = self._feet.toward([self._sides.foes[id] for id in self._foes()])
        return stand.walk if stand and not (acted and stand.loss) else ()

    def _does_best_in_melee(self) -> bool:
        rested = scratch(self._scene)
        rested.edit(self._actor.id, spent={})
        options = Policy(rested, self._actor.id, self._appraiser)._options(())
        return bool(options and options[0].appraisal.melee)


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
