"""The condition from a `removable` move ends when its bearer spends an action on a move that `removes`."""

from rules.book.schema.moves import Modifier
from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism, Needs
from rules.names import listed
from rules.resolve.effects.conditions import lasting, lose
from rules.resolve.options import chosen_condition
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.encounter import Effect
from rules.state.play import Play

_MOVE, _HARDER = "shake-off", "lingering"
# What the bearer's `tally` holds for a trick's effect.
_PLAIN, _LINGERS = 1, 2


def _key(effect: Effect) -> str:
    """Returns a tally key that tells this effect from the same condition given by another cause."""
    return f"trick {effect.name} {effect.source} {effect.expiry.round if effect.expiry else effect.rounds}"


def _tricks(creature: Creature) -> list[Effect]:
    return [effect for effect in creature.combatant.effects if _key(effect) in creature.combatant.tally]


def _meant(creature: Creature, play: Play) -> list[Effect]:
    """Returns the effects of the trick that was named, or else of the first, with what it escalated to."""
    conditions, tricks = creature.book.conditions, _tricks(creature)
    names = (*play.options, *(effect.name for effect in tricks))
    name = next((name for name in names if name in conditions), "")
    chain = (name, *conditions[name].replaces) if name else ()
    return [e for e in tricks if e.name in chain or name in creature.condition(e).replaces]


def _offer(scene: Scene, id: int) -> None:
    scene.offer(scene.book.moves[_MOVE].name.capitalize(), Play(_MOVE, id))


def _mark(scene: Scene, check: Check, target: Creature, rounds: int) -> None:
    """Records which effects the trick gave, and restores any earlier effect that those replaced."""
    name, before, now = chosen_condition(check), target.combatant.effects, scene.combatant(target.id).effects
    own = lasting(scene, Effect(name, check.actor.id), rounds, check.actor.id)
    new = [effect for effect in now if effect not in before and (effect == own or effect.name != name)]
    covered = {name, *(weaker for effect in new for weaker in target.condition(effect).replaces)}
    scene.edit(target.id, effects=(*(e for e in before if e in now or e.name in covered), *new))
    for effect in new:
        scene.count(target.id, _key(effect), _LINGERS if "lingers" in check.move.traits else _PLAIN)
    if new and not scene.encounter.fight:
        _offer(scene, target.id)


class RemovableTricks(Mechanism):
    concerns = traits = ("removable", "removes")
    needs = Needs(moves=(_MOVE,))

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        actor, play = reader.actor, reader.play
        if "removes" not in reader.move.traits or _HARDER in play.options:
            return None
        lingers = any(actor.combatant.tally[_key(effect)] == _LINGERS for effect in _meant(actor, play))
        return play.with_options(_HARDER) if lingers else None

    def prepare(self, scene: Scene, check: Check) -> Check:
        if "removes" in check.move.traits and not check.play.force and not _meant(check.actor, check.play):
            raise Forbidden(f"{check.actor.name} has no such condition from a dirty trick.")
        return check

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        actor = check.actor
        if "removable" in check.move.traits and check.target and verdict.amount and chosen_condition(check):
            _mark(scene, check, check.target, verdict.amount)
        if "removes" in check.move.traits and (ending := _meant(actor, check.play)):
            lose(scene, actor.id, ending.__contains__)
            for effect in ending:
                scene.count(actor.id, _key(effect), 0)
            now = scene.creature(actor.id)
            over = [actor.condition(e).name.lower() for e in actor.shown if not now.has(e.name)]
            scene.note(f"No longer {listed(over, 'or')}." if over else "The condition's other cause remains.")

    def turn_starts(self, scene: Scene, id: int) -> None:
        if _tricks(creature := scene.creature(id)) and not creature.having("no-actions"):
            _offer(scene, id)
