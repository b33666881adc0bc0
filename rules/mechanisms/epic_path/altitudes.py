"""How high a climber or a flier is, what brings it down, and the damage of a fall."""

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.actions import Steps
from rules.book.schema.moves import Modifier
from rules.creatures.creature import Creature
from rules.hints import Hint, hinted
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import gain, lose_named
from rules.resolve.effects.falling import FALLING_DAMAGE
from rules.resolve.play import call_for
from rules.resolve.steps.fall import Fall
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.encounter import Effect
from rules.state.play import Play
from rules.values.sums import Sum

_CLIMBING, _SCALING, _FLYING, _FALLING = "climbing", "scaling", "flying", "falling"
_ALOFT = (_CLIMBING, _SCALING, _FLYING)
_FALL, _HALT, _STAY_UP = "fall", "halt-a-fall", "mitigate-falling-damage-while-flying"
# Both the option that gives it, and the change on each of the conditions above that keeps it.
_ALTITUDE = "altitude"


def _altitude(creature: Creature) -> int:
    """Returns the altitude that has been kept or else, for a flier, the one on its sheet."""
    kept = max((effect.changes.get(_ALTITUDE, 0) for effect in creature.given), default=0)
    return kept or (creature.number(_ALTITUDE) if creature.has(_FLYING) else 0)


def _keep(scene: Scene, id: int, feet: int) -> None:
    """Writes the altitude on the creature's condition, and takes any that was typed out of its next check."""

    def kept(effect: Effect) -> Effect:
        check = effect.recheck
        check = check and replace(check, options={k: v for k, v in check.options.items() if k != _ALTITUDE})
        return replace(effect, changes={_ALTITUDE: feet} if feet else {}, recheck=check)

    scene.edit(id, effects=tuple(kept(e) if e.name in _ALOFT else e for e in scene.combatant(id).effects))


def _drop(scene: Scene, faller: Creature, feet: int, flying: bool) -> None:
    """Starts a fall from a known altitude, and offers its end and the chance to halt it."""
    if feet <= 0 or _FALLING not in scene.book.conditions:
        return
    if flying:
        feet -= faller.number("fly-speed")
    if feet <= 0:
        scene.note(f"{faller.name} is low enough to come down unhurt.")
        return
    gain(scene, faller.id, Effect(_FALLING, changes={_ALTITUDE: feet}))
    scene.note(f"{faller.name} is falling {feet} feet.", faller.id, f"{faller.name} is falling.")
    if not flying and _HALT in scene.book.moves and not scene.creature(faller.id).having("no-actions"):
        scene.offer("Halt the fall", Play(_HALT, faller.id, options={"feet": 0}), group=_FALL)
    scene.offer("Fall", Play(_FALL, faller.id), "always", _FALL)


def _bring_down(scene: Scene, id: int) -> None:
    """Ends a climb or a flight that the creature's conditions rule out, by the table `ends-CONDITION`."""
    creature = scene.creature(id)
    if ended := [name for name in _ALOFT if creature.has(name) and creature.number(f"ends-{name}")]:
        lose_named(scene, id, ended)
        feet = _altitude(creature)
        falls = f"{creature.name} cannot stay up."
        scene.note(falls if feet else hinted(falls, Hint.FALL))
        _drop(scene, creature, feet, _FLYING in ended)


def _move(scene: Scene, check: Check, verdict: Verdict) -> None:
    """Follows a check whose amount is the feet that a climber covers, or that a flier loses."""
    actor, flying = check.actor, "flies" in check.move.traits
    start = int(check.play.options.get(_ALTITUDE, _altitude(actor)))
    way = -1 if flying or "down" in check.modifiers else 0 if "across" in check.modifiers else 1
    feet = start + way * (verdict.amount or 0)
    if start > 0 >= feet:
        lose_named(scene, actor.id, _ALOFT)
        scene.note(f"{actor.name} reaches the ground unhurt.")
    elif scene.creature(actor.id).has(*_ALOFT):
        lose_named(scene, actor.id, (_CLIMBING, _SCALING, _FALLING) if flying else (_FLYING, _FALLING))
        _keep(scene, actor.id, max(0, feet))
        if feet > 0 and feet != _altitude(actor):
            scene.note(f"{actor.name} is {feet} feet up.", actor.id)
    elif actor.has(_FALLING):
        call_for(scene, Play(_FALL, actor.id))
    elif not verdict.success:
        _drop(scene, actor, feet, flying)


def _halt(scene: Scene, check: Check, verdict: Verdict) -> None:
    faller = check.target or check.actor
    if not verdict.success:
        if faller.has(_FALLING) and _altitude(faller):
            call_for(scene, Play(_FALL, faller.id))
        return
    lose_named(scene, faller.id, [_FALLING])
    hanging = _SCALING if faller.number("climb-speed") else _CLIMBING
    if faller.id == check.actor.id and hanging in scene.book.conditions:
        gain(scene, faller.id, Effect(hanging))
        _keep(scene, faller.id, max(0, _altitude(faller) - int(check.play.options.get("feet", 0))))


class Altitudes(Mechanism):
    concerns = traits = ("climbs", "flies", "halts", "falls")
    needs = Needs(moves=(_FALL,), conditions=(_FALLING,), tables=(FALLING_DAMAGE,))

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        """Makes the target the actor, as a creature that is named in a fall is the one who falls."""
        named = "falls" in reader.move.traits and reader.target
        return replace(reader.play, actor=named.id, target=None) if named else None

    def prepare(self, scene: Scene, check: Check) -> Check:
        if "falls" not in check.move.traits:
            return check
        if "feet" not in check.play.options and not _altitude(check.actor):
            raise Refusal(
                hinted(f"How far does {check.actor.name} fall?", Hint.GIVE_THE_HEIGHT, check.play.move)
            )
        landing = Fall(feet=Sum(int(check.play.options.get("feet", _altitude(check.actor)))))
        rows = tuple(replace(row, steps=Steps((*row.steps, landing))) for row in check.move.outcomes)
        return replace(check, move=replace(check.move, outcomes=rows))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        traits = check.move.traits
        if "climbs" in traits or "flies" in traits:
            _move(scene, check, verdict)
        elif "halts" in traits and check.play.move != scene.book.map.precarious:
            # On the check to balance, that trait is the mechanism `footing`'s.
            _halt(scene, check, verdict)

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        if condition not in _ALOFT:
            _bring_down(scene, id)
        elif condition == _FLYING and (move := scene.book.moves.get(_STAY_UP)):
            # Damage calls for the check to stay up, in the weather of the last check to fly.
            *others, flight = scene.combatant(id).effects
            weather = {
                key: value
                for key, value in (flight.recheck.options if flight.recheck else {}).items()
                if key in move.modifiers and move.modifiers[key].base is None
            }
            bonus = flight.recheck.bonus if flight.recheck else 0
            scene.edit(
                id, effects=(*others, replace(flight, recheck=Play(_STAY_UP, id, None, bonus, weather)))
            )

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        _bring_down(scene, before.id)
