"""A spell that lasts while its caster concentrates takes an action each turn, and damage may break it."""

from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism, Needs, Phase
from rules.resolve.casting import CONCENTRATING, SUSTAIN, UNFINISHED, spell_named, unfinished
from rules.resolve.concentration import CONCENTRATION, is_concentration, keeps_it_up, stop_concentrating
from rules.resolve.effects.conditions import alter, lasting, lose
from rules.resolve.steps.give import Give
from rules.resolve.use import use_of
from rules.rule_kinds.hindrances import Bars
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.state.encounter import Effect
from rules.state.play import Options, Play
from rules.state.power import Invoked

_ALWAYS = 100


class SustainedSpells(Mechanism):
    concerns = (SUSTAIN,)
    phase = Phase.POWERS
    needs = Needs(moves=(CONCENTRATION,))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if check.play.move == SUSTAIN:
            scene.spend(check.actor.id, SUSTAIN)

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        held = next(filter(is_concentration, before.combatant.effects), None)
        if not (taken and held and held.power) or _has_its_own_check(scene):
            return
        now = scene.creature(before.id)
        if now.has("helpless") or not keeps_it_up(scene, now, held.power, {"injured": taken}):
            stop_concentrating(scene, before.id)

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        effects = scene.combatant(id).effects
        held = next(filter(is_concentration, effects), None)
        new = next((effect for effect in reversed(effects) if effect.name == condition), None)
        if not (held and held.power and new) or condition == CONCENTRATING:
            return
        caster = scene.creature(id)
        barred = any("casting" in rule.settings for rule in caster.rules.all(Bars))
        mute = UNFINISHED.read(held) and caster.number("verbal-failure") >= _ALWAYS
        words = "V" in spell_named(scene.book, held.power.spell).components
        if caster.having("no-actions") or barred or (mute and words):
            stop_concentrating(scene, id)
        elif not _has_its_own_check(scene) and (cause := _distraction(scene, caster, new)):
            by = source if scene.encounter.find(source) else None
            if not keeps_it_up(scene, caster, held.power, cause, by):
                stop_concentrating(scene, id)

    def lost(self, scene: Scene, id: int, effect: Effect) -> None:
        if not (effect.name == CONCENTRATING and (power := effect.power)) or UNFINISHED.read(effect):
            return
        if spell_named(scene.book, power.spell).outlives_concentration:
            _start_the_clock(scene, id, power)
            return
        for other in scene.encounter.combatants:
            lose(scene, other.id, lambda each: each.power == power)

    def turn_starts(self, scene: Scene, id: int) -> None:
        caster = scene.combatant(id)
        concentrates = any(map(is_concentration, caster.effects)) and not unfinished(caster)
        if concentrates and SUSTAIN in scene.book.moves:
            scene.offer("Sustain", Play(SUSTAIN, id))

    def turn_ends(self, scene: Scene, id: int) -> None:
        combatant = scene.combatant(id)
        if not combatant.spent.get(SUSTAIN) and not combatant.waiting and SUSTAIN in scene.book.moves:
            stop_concentrating(scene, id)


def _distraction(scene: Scene, caster: Creature, new: Effect) -> Options:
    """Returns the option of the check that a new effect calls for: a foe's spell does, and so may a hold."""
    user = scene.encounter.find(new.power.user) if new.power and new.power.spell else None
    if new.power and user and user.team != caster.combatant.team:
        first = next(effect for effect in caster.combatant.effects if effect.power == new.power)
        return {"against": new.power.dc or 0} if first == new else {}
    return {new.name: 1} if new.name in scene.book.moves[CONCENTRATION].modifiers else {}


def _start_the_clock(scene: Scene, id: int, power: Invoked) -> None:
    """Gives what a spell has left on anyone the time that it lasts past its caster's concentration."""
    use = use_of(scene, scene.creature(id), power)
    first = (step for row in use.power.outcomes[:1] for step in row.steps if isinstance(step, Give))
    rounds = next(first, Give()).rounds(use)
    for other in scene.encounter.combatants:
        for effect in other.effects:
            if effect.power == power and not (effect.rounds or effect.expiry or effect.within):
                alter(scene, other.id, effect, lasting(scene, effect, rounds, id))


def _has_its_own_check(scene: Scene) -> bool:
    return any(CONCENTRATING in move.ends("actor") for move in scene.book.moves.values())
