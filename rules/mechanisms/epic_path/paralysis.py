"""Paralysis allows a new save on each turn, and a success leaves its bearer immobilized."""

from msgspec.structs import replace

from rules.book.schema.moves import Modifier
from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import alter, gain, lose
from rules.resolve.play import call_for
from rules.resolve.use import use_of
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.encounter import Effect
from rules.state.memory import MemoryKey
from rules.state.play import Play

_MOVE, _PARALYZED, _IMMOBILIZED = "fight-paralysis", "paralyzed", "immobilized"
# The save that the power behind the paralysis called for.
_SAVE = MemoryKey("paralysis-save", str)


def _latest(creature: Creature) -> Effect | None:
    return next((effect for effect in creature.given if effect.name == _PARALYZED), None)


class Paralysis(Mechanism):
    needs = Needs(moves=(_MOVE,), conditions=(_PARALYZED, _IMMOBILIZED))
    concerns = (_MOVE,)
    memory_keys = (_SAVE,)

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        """Notes which save it is, and puts that in the place of any new save that the power allows."""
        effect = _latest(scene.creature(id)) if condition == _PARALYZED else None
        if effect and effect.power:
            user = scene.creature(source if source and scene.encounter.find(source) else id)
            memory = effect.memory | _SAVE.entry(use_of(scene, user, effect.power).save)
            course = None if effect.course and effect.course.idle else effect.course
            alter(scene, id, effect, replace(effect, memory=memory, course=course))
        if effect and not scene.encounter.fight:
            scene.offer("New save", Play(_MOVE, id), "always")

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        play = reader.play
        if play.move != _MOVE or not (effect := _latest(reader.actor)) or not effect.power:
            return None
        save = _SAVE.read(effect) or ""
        options = play.options | {save: 1} if save in reader.move.modifiers else play.options
        asked = replace(play, options=options, vs=play.vs or effect.power.dc, power=effect.power)
        return None if asked == play else asked

    def turn_starts(self, scene: Scene, id: int) -> None:
        bearer = scene.creature(id)
        if not (effect := _latest(bearer)) or bearer.has("unconscious"):
            return
        if effect.power and effect.power.dc:
            call_for(scene, Play(_MOVE, id))
        else:
            scene.offer("New save", Play(_MOVE, id))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if verdict.success and (effect := _latest(check.actor)):
            lose(scene, check.actor.id, effect.__eq__)
            gain(scene, check.actor.id, replace(effect, name=_IMMOBILIZED, rules=(), course=None, memory={}))
