"""Getting out of what a power has left: a web, a clinging creature, flames or a stomach."""

from msgspec.structs import replace

from rules.book.schema.moves import Modifier
from rules.creatures.abilities import from_text
from rules.creatures.creature import Creature
from rules.creatures.swallowed import swallower_of
from rules.mechanisms.core.grapple_upkeep import SEIZED
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import end_power, holder, lose
from rules.resolve.use import is_held_by
from rules.rule_kinds import traits_in
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Side, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.encounter import Effect
from rules.state.play import Play
from rules.values.terms import Term

STRUGGLE, _ESCAPE = "struggle", "escape"


def _clings(effect: Effect) -> bool:
    return bool(effect.power and "clings" in traits_in(effect.rules))


def _is_a_grip(bearer: Creature, effect: Effect) -> bool:
    """Tells whether a power holds by its user's own body, and so lets go when that user dies."""
    has_no_dc = _clings(effect) and effect.power is not None and effect.power.dc is None
    return has_no_dc or bearer.condition(effect).remedy == _ESCAPE


def _against(creature: Creature, play: Play, effect: Effect) -> Play:
    """Returns the play set against the power that left this effect."""
    assert effect.power
    key, own = effect.power.ability or effect.name, creature.book.moves[play.move].modifiers
    return replace(
        play,
        # Its source may have left the table, so only a hold with no DC names it.
        target=effect.source if effect.power.dc is None else None,
        vs=effect.power.dc if play.vs is None else play.vs,
        options={name: value for name, value in (play.options | {key: 1}).items() if name in own},
        power=effect.power,
    )


def _inside(check: Check) -> Effect | None:
    """Returns the effect by which the attacker is inside its target, if there is a way to cut out."""
    if check.strike and "weapon" in check.move.traits:
        for effect in check.actor.combatant.effects:
            if effect.source == check.play.target and effect.power and "encloses" in traits_in(effect.rules):
                return effect
    return None


def _stomach(holder: Creature, effect: Effect) -> tuple[int, int]:
    """Returns the AC of a creature's insides, and the damage that opens them."""
    assert effect.power
    figures = from_text(holder.book, effect.power.text).figures
    return figures.ac or 10 + holder.number("natural") // 2, figures.hp or max(1, (holder.max_hp or 0) // 10)


def _cut(scene: Scene, check: Check, effect: Effect) -> None:
    assert check.target
    id, key = check.actor.id, f"cut out of {check.target.id}"
    dealt = scene.combatant(check.target.id).wounds - check.target.combatant.wounds
    so_far = scene.combatant(id).tally.get(key, 0) + dealt
    free = so_far >= _stomach(check.target, effect)[1]
    scene.count(id, key, 0 if free else so_far)
    if free:
        end_power(scene, id, effect.power)
        scene.note(f"{check.actor.name} cuts a way out.")


def _require_a_hold(check: Check) -> None:
    """Forbids an attack that a grapple allows, such as a rake, without a hold from before this turn."""
    actor, play = check.actor, check.play
    found = next((each for each in actor.abilities if each.key == play.weapon), None)
    if not (found and found.ability.strikes == "own" and "grapple" in found.ability.when and check.target):
        return
    if not is_held_by(check.target, actor) or actor.combatant.spent.get(SEIZED.format(play.target)):
        raise Forbidden(f"{actor.name} must begin its turn grappling {check.target.name} for that.")


def _require_a_way_to(scene: Scene, check: Check) -> None:
    """Forbids a play through a stomach's wall, in either direction, other than on the swallower itself."""
    if check.target and check.target.id != check.actor.id:
        mine, theirs = swallower_of(check.actor.combatant), swallower_of(check.target.combatant)
        if mine not in (theirs, check.target.id) and (around := scene.encounter.find(theirs or mine)):
            raise Forbidden(f"{(check.target if theirs else check.actor).name} is inside {around.name}.")


class Struggles(Mechanism):
    needs = Needs(moves=(STRUGGLE,))

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        actor, play = reader.actor, reader.play
        if not play.power:
            for effect in reversed(actor.combatant.effects):
                if _clings(effect):
                    escapes = play.move == _ESCAPE and holder(actor, reader.move) is None
                    if play.move == STRUGGLE or (escapes and play.target in (None, effect.source)):
                        return _against(actor, replace(play, move=STRUGGLE), effect)
                remedies = actor.condition(effect).remedy == play.move and reader.move.target == "none"
                if remedies and effect.power and effect.power.dc:
                    return _against(actor, play, effect)
        return None

    def prepare(self, scene: Scene, check: Check) -> Check:
        if check.play.weapon and not check.play.force and not check.number:
            _require_a_hold(check)
        if not (check.play.force or check.play.others or check.number):
            _require_a_way_to(scene, check)
        if not check.target or check.play.vs is not None or not (effect := _inside(check)):
            return check
        # Odds against a hidden creature are worked out on a blank sheet, and must not show this AC.
        if not check.target.abilities:
            return check
        inside = Side("AC inside", check.target.id, base=(Term("", _stomach(check.target, effect)[0]),))
        return replace(check, against=inside, lacking="")

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if verdict.success and (effect := _inside(check)):
            _cut(scene, check, effect)
        if check.play.move == STRUGGLE and verdict.success:
            end_power(scene, check.actor.id, check.play.power)

    def settles(self, scene: Scene) -> None:
        for each in scene.encounter.combatants:
            around = scene.encounter.find(swallower_of(each)) if each.square and each.effects else None
            if around and around.square and around.square != each.square:
                scene.edit(each.id, square=around.square)

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        if before.abilities and scene.creature(before.id).has("dead"):
            for held in scene.creatures():
                for effect in held.combatant.effects:
                    if effect.source == before.id and effect.power and _is_a_grip(held, effect):
                        lose(scene, held.id, effect.__eq__, expired=True)

    def turn_starts(self, scene: Scene, id: int) -> None:
        if any(map(_clings, scene.combatant(id).effects)):
            scene.offer("Break free", Play(STRUGGLE, id))

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        held = any(_clings(e) and e.name == condition for e in scene.combatant(id).effects)
        if held and not scene.encounter.fight:
            scene.offer("Break free", Play(STRUGGLE, id), "always")
