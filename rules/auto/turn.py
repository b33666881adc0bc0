"""A turn that a creature plays by itself, through the path that a typed command takes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.auto.appraisal import YIELDS, Appraiser, is_a_follow_up, is_down, offers, under
from rules.auto.policy import Policy
from rules.creatures.knowledge import Knowledge, is_hidden
from rules.creatures.routine import OPPORTUNITY
from rules.fight.acting import act
from rules.resolve.battle_map.spaces import is_trap
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.scene.check import Forbidden
from rules.scene.events import Event, Offered
from rules.state.encounter import Combatant
from rules.state.play import Play
from rules.state.record import Record

# Given the table, the actor and the plays that it has made in this turn, it returns the next ones.
Chooser = Callable[[Scene, int, Sequence[Play]], Sequence[Play]]
_MOST_PLAYS = 12


class Made(NamedTuple):
    """One play of a turn. Its events leave out the offers that were taken up."""

    records: list[Record]
    events: list[Event]


def by_the_policy(appraiser: Appraiser) -> Chooser:
    return lambda scene, id, made: Policy(_as_its_side_knows(scene, id), id, appraiser, made).choose()


def _as_its_side_knows(scene: Scene, id: int) -> Scene:
    """Returns the table without the other side's unrevealed squares, secret zones and hidden sheets."""
    actor = scene.combatant(id)
    if actor.owner and any(is_hidden(scene.encounter, other) for other in scene.encounter.combatants):
        scene = scene.known_to(Knowledge(actor.owner))
    for other in scene.encounter.combatants if scene.encounter.grid else ():
        seen = tuple(e for e in other.effects if not e.zone or e.zone.known_to in ("", actor.team))
        unseen = other.unrevealed and other.team != actor.team
        if unseen or seen != other.effects:
            scene = scene.copy()
            scene.edit(other.id, effects=seen, square=None if unseen else other.square)
    return scene


class AutoTurn:
    """Plays creatures' turns, and ends none. It answers for those whom it `plays`, and waits for the rest."""

    def __init__(self, scene: Scene, choose: Chooser, plays: Callable[[Combatant], bool]) -> None:
        self._scene, self._choose, self._plays = scene, choose, plays
        self.made: list[Made] = []
        # Those whose attacks of opportunity must be taken or let pass before the turn goes on.
        self.waits_for: list[int] = []

    def play(self, id: int) -> None:
        made: list[Play] = []
        while len(made) < _MOST_PLAYS and self._can_act(id):
            before = len(made)
            for play in self._choose(self._scene, id, made):
                # What a walk has set off may have spoiled the play that was to follow it.
                if len(made) > before and not (self._can_act(id) and self._is_open(play)):
                    break
                # A play that waits for a number cannot be followed up.
                if not (records := self._make(play)) or records[-1].pending:
                    return
                made.append(play)
            if len(made) == before:
                return

    def _can_act(self, id: int) -> bool:
        creature = self._scene.creature(id)
        lifeless = creature.is_object or is_trap(creature.combatant)
        return not (self.waits_for or lifeless or creature.having("no-actions") or under(creature, YIELDS))

    def _is_open(self, play: Play) -> bool:
        target = self._scene.encounter.find(play.target)
        foe = target and target.team != self._scene.combatant(play.actor).team
        if target and foe and OPPORTUNITY not in play.options and is_down(self._scene.creature(target.id)):
            return False
        return not weigh(self._scene, play).bar

    def _make(self, play: Play, answering: Record | None = None, depth: int = 0) -> list[Record]:
        """Makes a play and what follows from it, and returns its records, or none if it is forbidden."""
        scene, before = self._scene, self._scene.encounter
        with scene.unreported() as events:
            try:
                records = act(scene, [play], answering)
            except Forbidden:
                scene.encounter = before
                return []
        self.made.append(Made(records, events))
        if depth < 2:
            self._follow_up(records[-1], events, depth + 1)
        return records

    def _follow_up(self, last: Record, events: list[Event], depth: int) -> None:
        """Takes the attacks of opportunity that a play has provoked, and then a grab, a trip or the like."""
        for offer, play in offers(events):
            if OPPORTUNITY not in play.options:
                continue
            if not self._plays(self._scene.combatant(play.actor)):
                self.waits_for.append(play.actor)
                continue
            _withdraw(events, offer)
            if self._is_open(play) and len(records := self._make(play, last, depth)) > 1:
                # The play has been judged again, and offers anew whatever still follows from it.
                for stale, _ in offers(events):
                    if stale.by == last.play.actor:
                        _withdraw(events, stale)
                last = records[0]
        for offer, play in offers(events):
            if is_a_follow_up(offer, last.play) and not self.waits_for and offer in events:
                _withdraw(events, offer)
                if self._is_open(play) and not _holds(self._scene, play):
                    self._make(play, None, depth)


def _withdraw(events: list[Event], offer: Offered) -> None:
    """Takes out an offer, with any that is the same or shares its group."""
    events[:] = [
        event
        for event in events
        if not (
            isinstance(event, Offered) and (event == offer or (offer.group and event.group == offer.group))
        )
    ]


def _holds(scene: Scene, play: Play) -> bool:
    """Tells whether the target has already what the play would give it."""
    given = scene.book.moves[play.move].gives("target")
    return play.target is not None and scene.creature(play.target).has(*given)
