"""A summoned creature goes with its spell, can neither summon nor teleport, and is kept off by a ward."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.casting import spell_named
from rules.resolve.gates import RESISTANCE, TOUCH
from rules.resolve.play import call_for
from rules.resolve.prepare import prepare
from rules.resolve.steps.summon import FOR_SUMMONS
from rules.resolve.summons import SUMMONED
from rules.rule_kinds.defenses import Immunity
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Verdict, decided
from rules.state.encounter import Effect
from rules.state.play import Play
from rules.values.terms import Term

_BARRED = ("summoning", "calling", "teleportation")
# The immunities of a ward, each with the table that tells a creature of that alignment.
_WARDS = {f"{side}-summons": f"{side}-alignment" for side in ("evil", "good", "lawful", "chaotic")}
# What a summoned creature's tally holds for a ward that has been tested.
_HOLDS, _BROKEN = 1, 2
_KEPT_OFF = "kept off by the ward"


class Summonings(Mechanism):
    traits = (FOR_SUMMONS,)
    needs = Needs(moves=(RESISTANCE,), conditions=(SUMMONED, "dead"))

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor, play = check.actor, check.play
        if not actor.has(SUMMONED):
            return check
        barred = play.power and spell_named(scene.book, play.power.spell).subschool in _BARRED
        if barred and not play.force:
            raise Forbidden(f"{actor.name} is summoned, and can neither summon nor teleport.")
        return _warded(scene, check, check.target) if check.target and _touches(check) else check

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        foil = next((each for each in check.foils if each.play.move == RESISTANCE), None)
        if not (foil and verdict.success):
            return verdict
        holds = (tested := call_for(scene, foil.play)) and tested.success
        scene.count(check.actor.id, _ward_of(foil.actor.id), _HOLDS if holds else _BROKEN)
        return decided(check, verdict, -1, _KEPT_OFF) if holds else verdict

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        actor, target = check.actor, check.target
        if not (target and target.has(SUMMONED) and _ward(actor, target)):
            return
        hostile = check.move.is_attack or (check.play.power and actor.combatant.team != target.combatant.team)
        if hostile and scene.combatant(target.id).tally.get(_ward_of(actor.id)) != _BROKEN:
            scene.count(target.id, _ward_of(actor.id), _BROKEN)
            scene.note(f"{actor.name}'s ward no longer keeps {target.name} off.", target.id)

    def lost(self, scene: Scene, id: int, effect: Effect) -> None:
        # It counts as dead until the command is over, and is then sent back.
        if effect.name == SUMMONED and effect.power:
            scene.edit(id, effects=(*scene.combatant(id).effects, Effect(SUMMONED), Effect("dead")))

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        if any(each.name == condition and _keeps_off(each) for each in scene.combatant(id).effects):
            for each in scene.encounter.combatants:
                scene.count(each.id, _ward_of(id), 0)


def _ward_of(id: int) -> str:
    return f"ward of {id}"


def _keeps_off(effect: Effect) -> set[str]:
    return {word for rule in effect.rules if isinstance(rule, Immunity) for word in rule.to if word in _WARDS}


def _ward(warded: Creature, summoned: Creature) -> str:
    """Returns the immunity, such as `evil-summons`, by which one creature keeps off another, if any."""
    own = (word for word in _WARDS if word.replace("-", " ") in warded.words("immune"))
    return next((word for word in own if summoned.number(_WARDS[word]) > 1), "")


def _touches(check: Check) -> bool:
    """Tells an attack that is made with the body from one with a weapon, a missile or magic from afar."""
    if not check.move.is_attack or check.move.reach == "ranged":
        return False
    if check.play.power:
        return check.play.move == TOUCH and "ranged" not in check.play.options
    return not (check.strike and check.strike.held)


def _warded(scene: Scene, check: Check, target: Creature) -> Check:
    """Returns a summoned creature's attack as one that fails, or that has its spell resistance to pass by."""
    actor = check.actor
    word, tested = _ward(target, actor), actor.combatant.tally.get(_ward_of(target.id))
    if not word or tested == _BROKEN:
        return check
    if tested == _HOLDS or not actor.number("sr"):
        return replace(check, fails=_KEPT_OFF, move=replace(check.move, naturals="none"))
    # A ward that nobody cast, such as an angel's aura, goes by its bearer's Hit Dice.
    cast = (each.power.cl for each in target.given if each.power and word in _keeps_off(each))
    level = Term("caster level", max(cast, default=0) or target.number("hd"))
    foil = prepare(scene, Play(RESISTANCE, target.id, actor.id, extra=(level,), force=True), None)
    return replace(check, foils=(*check.foils, foil))
