"""The ways to make a play, from where a creature stands or from somewhere better, and what each is worth."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.auto.appraisal import Appraisal, Appraiser
from rules.auto.footwork import Footwork, Stand
from rules.auto.worth import Sides
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.resolve.battle_map.map_context import is_a_charge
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

# The most that a flank makes of a melee play's worth.
FLANKED = 1.25
# What is provoked makes a play the last resort, but a creature that has no other still makes it.
_MOST_RISK = 0.9
_DEFENSIVELY = "defensively"


class Contender(NamedTuple):
    """A play, with what it is worth if its target is in reach."""

    worth: float
    play: Play
    appraisal: Appraisal


def rest_of_turn(creature: Creature) -> int:
    return max(0, (current(creature, "actions") or 0) - creature.combatant.spent.get("actions", 0))


class Ways:
    def __init__(self, scene: Scene, sides: Sides, feet: Footwork | None, appraiser: Appraiser) -> None:
        self._scene, self._sides, self._feet, self._appraiser = scene, sides, feet, appraiser

    def to_make(self, option: Contender) -> Iterator[tuple[float, Sequence[Play]]]:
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
        if feet and not charges and worth < option.worth * (FLANKED if melee else 1):
            moves = option.appraisal.cost < rest_of_turn(self._scene.creature(play.actor))
            for stand in feet.places(play.target, melee, from_here is not None, moves):
                worth = self._worth_from(stand, option, play) or 0
                # Of two equal ways, the one with no walk is better.
                yield 0.99 * worth, (*stand.walk, play)
                if worth > option.worth or (worth == option.worth and not melee):
                    return

    def _worth_from(self, stand: Stand, option: Contender, play: Play) -> float | None:
        """Returns the play's worth less what it provokes, or None if it cannot be made from there."""
        found = weigh(stand.scene, play)
        if found.bar or not (check := found.check) or found.cost > rest_of_turn(check.actor):
            return None
        worth, after = option.worth, scratch(stand.scene)
        if check.play.aim.area:
            worth = self._worth_of_an_area(stand.scene, option.play, check)
        elif self._feet:
            # Flanking, cover and range.
            worth *= min(FLANKED, rough_chance(check) / option.appraisal.first_roll)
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
