"""Where on the map a creature that plays itself might stand."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from grammar.errors import Refusal
from rules.auto.appraisal import Change, is_down
from rules.auto.worth import Sides
from rules.creatures.creature import Creature
from rules.creatures.riding import rider_of
from rules.grid.squares import SIDE, distance
from rules.resolve.battle_map.destinations import Survey
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.spaces import longest_reach, speed_of
from rules.resolve.battle_map.travel import feet_left
from rules.resolve.battle_map.zones import hazards
from rules.resolve.forecast import scratch
from rules.resolve.menus.squares import GO, STEP
from rules.resolve.play import play as make
from rules.scene import Scene
from rules.scene.events import Warned
from rules.state.encounter import Combatant
from rules.state.grid import Aim, Square
from rules.state.play import Play


class Stand(NamedTuple):
    """A place to act from: any walk there, the table after it, and what that is expected to cost."""

    walk: tuple[Play, ...]
    scene: Scene
    loss: float = 0


class Footwork:
    """The steps and the single moves that are open to a creature on the map."""

    def __init__(self, scene: Scene, actor: Creature, sides: Sides) -> None:
        self._scene, self._actor, self._sides, self._field = scene, actor, sides, Field(scene)
        self._own = self._field.placed(actor.combatant)
        carrier = scene.creature(self._field.carrier(actor.combatant).id)
        self._speed = speed_of(carrier)
        self._feet = {STEP: SIDE, GO: feet_left(carrier) or self._speed}
        # A mount goes where its rider takes it.
        rider = rider_of(scene.encounter, actor.id)
        self._is_ridden = bool(rider and not is_down(scene.creature(rider.id)))
        self._surveys: dict[str, Survey] = {}
        self._stands: dict[tuple[str, Square], Stand | None] = {}

    def feet_to(self, id: int | None) -> int:
        other = self._scene.encounter.find(id)
        return distance(self._own, theirs) if other and (theirs := self._field.space(other)) else 0

    def short_of(self, id: int | None) -> int:
        """Returns the feet by which its longest weapon fails to reach another creature."""
        return max(0, self.feet_to(id) - longest_reach(self._actor))

    def may_charge(self, id: int | None) -> bool:
        return 0 < self.short_of(id) <= 2 * self._speed and self._sides.sees(id)

    def is_hazardous(self, way: Iterable[Square]) -> bool:
        """Tells whether a way goes into a trap or a zone that the creature knows of."""
        walked = {square for each in way for square in self._own.at(each).squares()}
        known = hazards(self._field, self._actor, secrets=not self._actor.combatant.owner)
        return any(walked & squares for _, squares in known)

    def is_threatened_on(self, squares: Iterable[Square]) -> bool:
        """Tells whether a foe threatens any of these squares."""
        return any(map(self._field.threats(self._actor.combatant), squares))

    def places(self, id: int | None, melee: bool, reaches: bool, moves: bool) -> Iterator[Stand]:
        """Yields where a play at this target might go better: in a flank, in reach, or out of a foe's.

        Without `moves` there is time only for a step.
        """
        target = self._scene.encounter.find(id) if id != self._actor.id else None
        for move in (STEP, GO) if moves else (STEP,):
            squares = []
            if not melee and self.is_threatened_on([self._own.square]):
                squares.append(self._survey(move).away(self._feet[move]))
            if target and target.square and not melee and not reaches and move == GO:
                squares += self._survey(move).in_view_of(target)
            if target and target.square and self.short_of(id) <= self._feet[move]:
                # To walk round a foe that is in reach would provoke it.
                if melee and (move == STEP or not reaches) and self._has_a_partner(target):
                    squares.append(self._survey(move).flanking(target))
                if not reaches:
                    squares.append(self._survey(move).beside(target))
            yield from filter(None, (self._stand(move, square) for square in dict.fromkeys(squares)))

    def _has_a_partner(self, foe: Combatant) -> bool:
        field, allies = self._field, self._sides.allies
        others = (pair for pair in field.others(self._actor.id) if pair[0].id in allies)
        return any(field.threatens(ally, space, field.placed(foe)) for ally, space in others)

    def toward(self, ids: list[int]) -> Stand | None:
        """Returns a move toward the first of these that there is a way to, unless it is there already."""
        for foe in (each for each in map(self._scene.combatant, ids) if each.square):
            survey = self._survey(GO)
            if (square := survey.beside(foe)) == self._own.square:
                break
            if stand := self._stand(GO, square or survey.toward(foe, self._feet[GO])):
                return stand
        return None

    def away(self) -> Stand | None:
        return self._stand(GO, self._survey(GO).away(self._feet[GO]))

    def _survey(self, move: str) -> Survey:
        if move not in self._surveys:
            self._surveys[move] = Survey(self._field, self._actor, self._feet[move])
        return self._surveys[move]

    def _stand(self, move: str, square: Square | None) -> Stand | None:
        if not square or square == self._own.square or self._is_ridden or move not in self._scene.book.moves:
            return None
        if (move, square) not in self._stands:
            self._stands[move, square] = None
            with suppress(Refusal):
                self._stands[move, square] = self._tried(Play(move, self._actor.id, aim=Aim((square,))))
        return self._stands[move, square]

    def _tried(self, walk: Play) -> Stand | None:
        after, me = scratch(self._scene), self._actor.combatant
        make(after, walk)
        if any(isinstance(event, Warned) for event in after.events):
            return None
        hurt = Change(me.wounds - after.combatant(me.id).wounds)
        return Stand((walk,), after, self._sides.loss(after.events) - self._sides.gain(me.id, hurt))
