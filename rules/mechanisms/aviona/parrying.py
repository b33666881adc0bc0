"""A parry is declared beforehand, and rolled against the attack when it comes."""

from msgspec.structs import replace

from rules.grid.squares import SIDE, distance
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.battle_map.field import Field
from rules.resolve.effects.conditions import gain, lasting, lose
from rules.resolve.offers import follow_up
from rules.resolve.prepare import prepare, strikes
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Side, Verdict, decided, judge
from rules.scene.events import Checked
from rules.state.encounter import Effect
from rules.state.memory import MemoryKey
from rules.state.play import Options, Play
from rules.values.terms import Term

_MOVE = "parry"
# On a play: the ally whom it guards.
_GUARDED = MemoryKey("guarded", int)
# On an effect: it is a declared parry, with this weapon or, if that is empty, the usual one.
_DECLARED = MemoryKey("parry", str)


def guarding(parry: Play, ally: int) -> Play:
    """Returns the parry as one that guards this ally."""
    return replace(parry, options=parry.options | {"ally": 1}, memory=parry.memory | _GUARDED.entry(ally))


def is_weapon_attack(check: Check) -> bool:
    """Tells whether the check is a weapon's attack roll against someone."""
    traits = check.move.traits
    return "weapon" in traits and "parries" not in traits and bool(check.roll.die and check.target)


def could_answer(parry: Play, attack: Play) -> bool:
    """Tells whether this parry would have met an attack that has been rolled already."""
    aimed = attack.target == (_GUARDED.read(parry) or parry.actor) and parry.target in (None, attack.actor)
    return aimed and attack.move in ("attack", "charge") and parry.vs is None


def _declare(scene: Scene, check: Check) -> None:
    """Gives the guarded creature the parry as an effect, whose stage says which of the attacks is held."""
    actor, play = check.actor, check.play
    guarded = scene.combatant(_GUARDED.read(play) or actor.id)
    earlier = sum(e.source == actor.id and _DECLARED.read(e) is not None for e in guarded.effects)
    parry = Effect(
        f"{actor.name}'s parry{f' {earlier + 1}' if earlier else ''}",
        actor.id,
        changes={_MOVE: play.bonus} if play.bonus else {},
        stage=check.strike.place + 1 if check.strike else 1,
        foe=play.target,
        table_only=True,
        memory=_DECLARED.entry(play.weapon),
    )
    gain(scene, guarded.id, parry := lasting(scene, parry, 1, actor.id))
    whose = f"{check.target.name}'s" if check.target else "the"
    whom = "" if guarded.id == actor.id else f" on {guarded.name}"
    scene.note(f"{actor.name} will parry {whose} next attack{whom}")
    follow_up(scene, guarded.id, parry, f"the start of {actor.name}'s next turn")


def _parry(scene: Scene, attack: Check, total: int, declared: Effect, parrier: int) -> Checked:
    options: Options = {} if parrier == attack.play.target else {"ally": 1}
    weapon = _DECLARED.read(declared) or ""
    play = Play(_MOVE, parrier, attack.actor.id, declared.changes.get(_MOVE, 0), options, total, True, weapon)
    play = replace(play, memory=attack.play.memory, slot=attack.play.slot)
    sequence = strikes(scene, Play("attack", parrier, options={"extra": 1}, weapon=weapon, full=True))
    held = next(
        (strike for strike in sequence if strike and strike.place + 1 == declared.stage), sequence[-1]
    )
    check = prepare(scene, play, held, attack.number)
    reads = (*attack.roll.reads, *(id for term in attack.roll.modifiers for id in term.rests_on))
    against = Side("the attack", attack.actor.id, base=(Term("", total),), reads=reads)
    check = replace(check, against=against)
    return Checked(check, judge(check, scene.face("parry")), f"{check.actor.name} parries")


class Parrying(Mechanism):
    traits = ("parries",)
    needs = Needs(moves=(_MOVE,))
    memory_keys = (_GUARDED, _DECLARED)

    def prepare(self, scene: Scene, check: Check) -> Check:
        if "parries" not in check.move.traits:
            return check
        ally = scene.encounter.find(_GUARDED.read(check.play))
        measured = check.actor.combatant.square and not check.play.force
        if measured and ally and ally.square and not ally.unrevealed:
            field = Field(scene)
            if distance(field.placed(check.actor.combatant), field.placed(ally)) > SIDE:
                raise Forbidden(f"A parry guards only an adjacent ally, and {ally.name} is not one.")
        return replace(check, against=replace(check.against, label="the attack"))

    def starts(self, scene: Scene, check: Check) -> bool:
        if "parries" not in check.move.traits or check.play.vs is not None:
            return True
        _declare(scene, check)
        return False

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        if not (is_weapon_attack(check) and check.target and verdict.outcome):
            return verdict
        for effect in check.target.given:
            parrier = scene.encounter.find(effect.source)
            if _DECLARED.read(effect) is None or effect.foe not in (None, check.actor.id) or not parrier:
                continue
            lose(scene, check.target.id, effect.__eq__)
            if scene.creature(parrier.id).having("no-actions"):
                scene.note(f"{parrier.name} is in no state to parry.")
            elif not verdict.success:
                scene.note(f"{parrier.name}'s parry is spent on a miss.")
            else:
                scene.events.append(parry := _parry(scene, check, verdict.total, effect, parrier.id))
                return decided(check, verdict, -1, "parried") if parry.verdict.success else verdict
            break
        return verdict
