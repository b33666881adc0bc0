"""A coated weapon offers its poison's save on its first hit each round, and ammunition on every hit."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.routine import in_hand
from rules.hints import Hint, hinted
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import alter, gain, lose_named
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.events import Offered
from rules.state.encounter import Effect
from rules.state.memory import MemoryKey
from rules.state.play import Options, Play

COATED, _SAVE = "poisoned-weapon", "poison"
_AMMUNITION = "poisoned-ammunition"
# On an effect: the options of the save against its poison.
_POISON = MemoryKey("poison", Options)


def _coat(scene: Scene, check: Check) -> None:
    actor, options, book = check.actor, check.play.options, scene.book
    poison = {key: value for key, value in options.items() if key in book.moves[_SAVE].modifiers}
    dose = book.steps("dose").get("pieces")
    pieces = dose and dose.constant
    if pieces and _AMMUNITION in book.conditions and ("ammunition" in options or _shoots(actor)):
        gain(scene, actor.id, Effect(_AMMUNITION, stage=pieces, memory=_POISON.entry(poison)))
        scene.note(f"{pieces} pieces of ammunition are poisoned.")
    else:
        gain(scene, actor.id, Effect(COATED, memory=_POISON.entry(poison)))


def _shoots(creature: Creature) -> bool:
    return "projectile" in in_hand(creature).type.traits


def _spend_a_piece(scene: Scene, id: int, pieces: Effect) -> None:
    if pieces.stage == 1:
        lose_named(scene, id, [_AMMUNITION])
        scene.note("That was the last poisoned piece.")
        return
    alter(scene, id, pieces, replace(pieces, stage=pieces.stage - 1))


def _offer_save(scene: Scene, coat: Effect, actor: Creature, target: Creature, label: str) -> None:
    poison = _POISON.read(coat) or {}
    if "potency" in poison:
        scene.offer(label, Play(_SAVE, actor.id, target.id, options=poison), "always", label)
    else:
        scene.note(hinted("The weapon is poisoned.", Hint.ROLL_THE_POISON, _SAVE))


def _offers(scene: Scene, name: str) -> int:
    return sum(isinstance(event, Offered) and event.label.startswith(name) for event in scene.events)


class PoisonedWeapons(Mechanism):
    traits = ("coats",)
    needs = Needs(moves=(_SAVE,), conditions=(COATED,))
    memory_keys = (_POISON,)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        save, actor, target = scene.book.moves[_SAVE], check.actor, check.target
        coats = "coats" in check.move.traits
        harms = coats and verdict.outcome and "harms" in verdict.outcome.facts
        if harms and "potency" not in check.play.options:
            scene.note(hinted("Its damage needs a potency.", Hint.ADD_THE_POTENCY))
        if COATED not in scene.book.conditions:
            return
        if coats and verdict.success:
            _coat(scene, check)
        if not target or check.move.damage == "none":
            return
        given = {effect.name: effect for effect in actor.given}
        hit = verdict.success and "no-damage" not in check.play.options and not target.is_object
        if (pieces := given.get(_AMMUNITION)) and check.move.reach == "ranged":
            _spend_a_piece(scene, actor.id, pieces)
            earlier = _offers(scene, save.name)
            if hit:
                label = f"{save.name} {earlier + 1}" if earlier else save.name
                _offer_save(scene, pieces, actor, target, label)
            return
        # The coat is on the usual weapon, and not on a bow that is carried besides.
        other = check.strike and "projectile" in check.strike.type.traits and not _shoots(actor)
        if not (hit and COATED in given) or other or _SAVE in scene.combatant(actor.id).spent:
            return
        # An open table records nothing as spent, so there the save is offered once for each command.
        if not _offers(scene, save.name):
            scene.spend(actor.id, _SAVE)
            _offer_save(scene, given[COATED], actor, target, save.name)
