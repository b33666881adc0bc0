"""What a change to a creature is worth to one side.

A side's strength is the damage that it deals in a round, times its hit points. A change is worth the share
of that strength which it takes from the foes, or gives to the allies.
"""

from collections.abc import Iterable
from functools import cached_property

from rules.auto.appraisal import Appraisal, Appraiser, Change, is_down, offers
from rules.creatures.creature import Creature
from rules.creatures.routine import OPPORTUNITY
from rules.creatures.sight import is_unseen
from rules.resolve.repertoire.aims import in_sight
from rules.rule_kinds.defenses import FightsOn
from rules.scene import Scene
from rules.scene.events import Event
from rules.state.play import Play

# Help for one's own side pays off later than harm to the other, and a fight is short.
_HELP = 0.3
# The fewest rounds that a fight is taken to have left.
_SHORTEST = 3


class Sides:
    """The two sides, as one creature sees them."""

    def __init__(self, scene: Scene, actor: Creature, appraiser: Appraiser) -> None:
        self._scene, self._actor, self._appraiser = scene, actor, appraiser
        team = actor.combatant.team
        seen = [each for each in in_sight(scene, actor) if not each.is_object]
        # The allies may be down, and the foes are not.
        self.allies = {each.id: each for each in seen if each.combatant.team == team}
        others = (each for each in seen if each.id not in self.allies)
        self.foes = {each.id: each for each in others if not (each.combatant.unrevealed or is_down(each))}

    def sees(self, id: int | None) -> bool:
        foe = self.foes.get(id or 0)
        return not (foe and is_unseen(foe, self._actor))

    def hp(self, creature: Creature) -> int:
        """Returns the damage that fells a creature. One whose sheet does not say is like the actor."""
        own, most = creature.combatant, creature.max_hp or self._actor.max_hp or 1
        if creature.given_rules.all(FightsOn) and not own.nonlethal:
            most += (creature.score("con") or 1) - 1
        return max(1, most + own.temp - own.wounds - own.nonlethal + 1)

    @cached_property
    def shares(self) -> dict[int, tuple[float, float, int]]:
        """Each creature's share of its side's damage and of its side's hit points, and its hit points."""
        found: dict[int, tuple[float, float, int]] = {}
        for side in (self.allies, self.foes):
            each = {id: (self._appraiser.danger(self._scene, id), self.hp(c)) for id, c in side.items()}
            up = [each[id] for id, creature in side.items() if side is self.foes or not is_down(creature)]
            dangers, hps = sum(danger for danger, _ in up) or 1, sum(hp for _, hp in up) or 1
            found |= {id: (danger / dangers, hp / hps, hp) for id, (danger, hp) in each.items()}
        return found

    @cached_property
    def _rounds_left(self) -> float:
        """About how long it will take to fell the foes. An effect that ends sooner counts for less."""
        up = (id for id, ally in self.allies.items() if not is_down(ally))
        damage = sum(self._appraiser.danger(self._scene, id) for id in up)
        return max(_SHORTEST, sum(map(self.hp, self.foes.values())) / (damage or 1))

    def gain(self, id: int, change: Change) -> float:
        """Returns what the actor's side gains by a change to this creature."""
        if id not in self.shares or not any(change):
            return 0
        danger, bulk, hp = self.shares[id]
        # The last hit points count for the most, as a creature strikes as hard until it falls.
        felled = min(1, max(0, -change.hp) / hp)
        wound = felled * (danger * (1 + felled / 2) + bulk / 2)
        lasts = change.rounds and min(1, change.rounds / self._rounds_left) * (1 - felled)
        gain = (change.offense * danger + change.defense * bulk) * lasts - wound
        if not (ally := self.allies.get(id)):
            return -gain
        if change.offense < 0:
            # To be safe is no use to one who can no longer fight.
            return change.offense * danger * lasts - wound
        healed = min(change.hp, ally.combatant.wounds) if self.needs_healing(ally) else 0
        if is_down(ally):
            return _HELP * (danger + healed * bulk / hp) if healed > -(ally.hp or 0) > 0 else 0
        if healed > 0:
            gain += healed / (hp + healed) * danger + healed * bulk / hp
        return min(gain, gain * _HELP)

    def needs_healing(self, ally: Creature) -> bool:
        """A scratch is not worth a turn."""
        return ally.combatant.wounds >= self.hp(ally)

    def worth(self, target: int | None, found: Appraisal | None) -> float:
        """Returns what a play on this target is expected to gain."""
        if not found:
            return 0
        me = self._actor.id
        gain = self.gain(me if target is None else target, found.target) + self.gain(me, found.actor)
        if any(found.brings):
            (danger, hp), (own_danger, own_bulk, own_hp) = found.brings, self.shares[me]
            danger *= own_danger / (self._appraiser.danger(self._scene, me) or 1)
            bulk = hp * own_bulk / own_hp
            gain += _HELP * (danger / (1 + danger) + bulk / (1 + bulk))
        return found.chance * gain

    def loss(self, events: Iterable[Event]) -> float:
        """Returns what the attacks of opportunity that these events offer are expected to cost the actor."""
        provoked = (play for _, play in offers(events) if OPPORTUNITY in play.options)
        attacks = (Play("attack", each.actor, each.target) for each in provoked)
        hits = filter(None, (self._appraiser.appraise(self._scene, each) for each in attacks))
        return -sum(hit.chance * self.gain(self._actor.id, hit.target) for hit in hits)
