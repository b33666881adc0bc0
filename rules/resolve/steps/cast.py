"""Casting a spell: concentration, the spell on its targets, and the slot."""

from msgspec.structs import replace

from rules.book.schema.actions import Step
from rules.hints import Hint, hinted
from rules.names import counted, listed
from rules.resolve.battle_map.zones import zones_in
from rules.resolve.casting import (
    AGAIN,
    CAST,
    CONCENTRATING,
    FREE_TOUCH,
    HELD,
    ITEM,
    SUSTAIN,
    UNFINISHED,
    Casting,
    Unfinished,
    casting,
    directed,
    least_caster_level,
    unfinished,
)
from rules.resolve.concentration import keeps_the_spell, stop_concentrating
from rules.resolve.counters import use_up
from rules.resolve.crossing import tries_crossing
from rules.resolve.delivery import deliver, deliver_whole, resistance_met
from rules.resolve.effects.conditions import alter, gain, lasting, lose, wear_down
from rules.resolve.gates import SAVE, gates, welcome
from rules.resolve.powers import targets_of, use_in
from rules.resolve.use import Use
from rules.resolve.zones import came_inside, put_inside
from rules.rule_kinds import traits_in
from rules.rule_kinds.attacks import Directs
from rules.rule_kinds.nature import Traits
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.encounter import Effect
from rules.state.power import ENDLESS, Invoked


class Cast(Step, frozen=True):
    """It casts the spell that the play names, finishes it, or directs it anew."""

    needs = "move"

    def apply(self, use: Use) -> None:
        assert use.check
        scene, check, play, id = use.scene, use.check, use.check.play, use.user.id
        if not play.power:
            return
        cast, spell = casting(use.user, play), use_in(scene, use.user, play)
        if cast.begun:
            _go_on(check, cast, spell)
            return
        if AGAIN in play.options:
            _direct(check, cast, spell)
            return
        stop_concentrating(scene, id)
        _lose_the_charge(scene, id)
        _tell_figures(check, cast, spell)
        if cast.unheeded and not cast.spell.summons:
            scene.note(f"Its sheet adds, for the GM: {cast.unheeded}.", id, "Details has a note for the GM.")
        if keeps_the_spell(scene, check, cast):
            (_begin if cast.waits else _land)(check, cast, spell)
        use_up(scene, id, cast.counter)
        if cast.counter and "cl" in play.options and ITEM not in play.options:
            scene.note(hinted("From a wand or a scroll?", Hint.CAST_FROM_AN_ITEM), id)


def _tell_figures(check: Check, cast: Casting, use: Use) -> None:
    scene, invoked = use.scene, cast.invoked
    targets = map(scene.creature, targets_of(use, check.play))
    hostile = not (use.power.harmless or use.power.cures)
    saves = use.save and (hostile or any(gate.move == SAVE for each in targets for gate in gates(use, each)))
    dc = f", DC {invoked.dc}" if saves else ""
    assumed = [figure for figure in cast.assumed if dc or figure == "caster level"]
    least = f" Assumed: the least {listed(assumed, 'and')} for the spell." if assumed else ""
    scene.note(f"Caster level {invoked.cl}{dc}.{least}", check.actor.id, minor=not least)
    first = min((least_caster_level(scene.book, *each) for each in cast.spell.levels.items()), default=1)
    if "cl" in check.play.options and invoked.cl < first:
        scene.note(f"No class casts it below caster level {first}, so check its figures.", check.actor.id)
    placed = use.aim.area and use.power.zones
    if invoked.choice == cast.spell.usual and invoked.choice in cast.spell.choices and not placed:
        others = listed(f"`{word}`" for word in cast.spell.choices if word != invoked.choice)
        scene.note(f"Cast as `{invoked.choice}`. It can also be {others}.", check.actor.id)


def _as_asked(scene: Scene, check: Check, rounds: int) -> Unfinished:
    """Returns a casting to finish later, as it was typed: its area finds its targets only then."""
    play = scene.playing if scene.playing and scene.playing.move == CAST else check.play
    return Unfinished(replace(play, extra=(), overruled=()), rounds)


def _begin(check: Check, cast: Casting, use: Use) -> None:
    scene, id = use.scene, check.actor.id
    memory = UNFINISHED.entry(_as_asked(scene, check, cast.waits))
    rules = (Traits(("no-opportunity",)),)
    gain(
        scene, id, Effect(CONCENTRATING, id, power=cast.invoked, rules=rules, table_only=True, memory=memory)
    )
    scene.spend(id, SUSTAIN)
    when = "next turn" if cast.waits == 1 else f"turn in {counted(cast.waits, 'round')}"
    scene.note(f"It takes {cast.spell.time}, and lands just before {check.actor.name}'s {when}.")


def _go_on(check: Check, cast: Casting, use: Use) -> None:
    """Lands a spell that was begun or, before its time, gives it another aim."""
    scene, id = use.scene, check.actor.id
    effect = unfinished(scene.combatant(id))
    assert effect
    if cast.waits:
        anew = replace(
            effect, power=cast.invoked, memory=UNFINISHED.entry(_as_asked(scene, check, cast.waits))
        )
        alter(scene, id, effect, anew)
        return
    lose(scene, id, effect.__eq__)
    _land(check, cast, use)


def _land(check: Check, cast: Casting, use: Use) -> None:
    scene, spell, held = use.scene, cast.spell, HELD in check.play.options
    if use.power.zones or use.power.has("repeats"):
        use.invoked = replace(use.invoked, serial=_next_serial(scene, use.invoked))
        cast = cast._replace(invoked=use.invoked)
    if not spell.does and spell.text:
        scene.note(f"Left to the GM: {spell.text}")
    elif not spell.does:
        scene.note("Left to the GM: all that it does, as the book lacks it.")
    elif spell.left:
        scene.note(f"Left to the GM: {spell.left}")
    for other in scene.encounter.combatants:
        for key in other.tally.keys() & {resistance_met(use), came_inside(use)}:
            scene.count(other.id, key, 0)
    if held:
        scene.spend(check.actor.id, FREE_TOUCH)
    else:
        _deliver(check, replace(use, lasts=None) if spell.outlives_concentration else use)
    _keep_in_hand(check, cast, use, spell.has_a_charge and (held or bool(use.missed)))


def _next_serial(scene: Scene, new: Invoked) -> int:
    """Returns a number that no earlier casting of this spell has, of those that still show on anyone."""
    powers = (e.power for c in scene.encounter.combatants for e in c.effects if e.power)
    return 1 + max((each.serial for each in powers if each.spell == new.spell), default=-1)


def _deliver(check: Check, use: Use, anew: bool = False, sprung: bool = False) -> None:
    """Plays the spell on its targets. With a foe among them that is an attack, unless it is `sprung`."""
    scene, caster, targets = use.scene, use.user, targets_of(use, check.play)
    foes = [scene.creature(id) for id in targets if scene.combatant(id).team != caster.combatant.team]
    attacks = caster.able("ends-on-attack") and not (sprung or all(welcome(use, foe) for foe in foes))
    (deliver if anew else deliver_whole)(use, targets)
    if attacks:
        lose(scene, caster.id, lambda effect: "ends-on-attack" in traits_in(effect.rules), expired=True)


def _direct(check: Check, cast: Casting, use: Use) -> None:
    scene, id, spell = use.scene, check.actor.id, cast.spell
    held = directed(check.actor, cast.invoked.spell)
    if held and held.effect and held.effect.zone:
        _enter(check, use, held.effect)
        return
    _deliver(check, use, anew=True, sprung=spell.trap)
    if not (held := directed(scene.creature(id), cast.invoked.spell)):
        return
    if free := scene.combatant(id).spent.get(FREE_TOUCH):
        scene.spend(id, FREE_TOUCH, -free)
    if held.rule.charge and use.missed:
        scene.note(f"{check.actor.name} still holds the charge.")
        return
    wear_down(scene, id, held, 1)
    if held.rule.charge and not spell.uses:
        _keep_in_hand(check, cast, use, False)


def _enter(check: Check, use: Use, effect: Effect) -> None:
    """Plays a zone that is on no map for those who are named as coming into it."""
    scene, targets = use.scene, targets_of(use, check.play)
    zone = next((each for each in zones_in(scene) if each.effect == effect), None)
    if not zone or not ("fails" in zone.keys.acts or {*zone.keys.acts} == {"appears"}):
        _deliver(check, use, anew=True, sprung=True)
    for id in targets:
        if zone:
            put_inside(scene, zone, id)
            tries_crossing(scene, zone, id)


def _lose_the_charge(scene: Scene, id: int) -> None:
    for held in scene.creature(id).given_rules.of(Directs):
        if held.rule.charge and held.effect:
            lose(scene, id, held.effect.__eq__)
            scene.note(f"The {held.source} that {scene.combatant(id).name} held is lost.")


def _keep_in_hand(check: Check, cast: Casting, use: Use, unspent: bool) -> None:
    """Gives the caster what it takes to direct the spell anew, to touch with it later, or to keep it up."""
    scene, id, spell = use.scene, check.actor.id, cast.spell
    held = Effect(cast.invoked.name, id, power=cast.invoked)
    if unspent:
        uses = use.rolled_amount(spell.uses, "uses") if spell.uses else 1
        gain(scene, id, replace(held, rules=(Directs(uses, charge=True),)))
        scene.note(hinted(f"{check.actor.name} holds the charge.", Hint.TOUCH_WITH_IT, held.name))
        return
    if spell.again is not None:
        used = check.play.target is not None
        uses = use.rolled_amount(spell.uses, "uses") - used if spell.uses else ENDLESS
        if uses <= 0:
            return
        held = replace(held, rules=(Directs(uses, charge=spell.has_a_charge and bool(spell.uses)),))
        if spell.ruling:
            scene.note(spell.ruling)
        scene.note(hinted("It can be used again.", Hint.CAST_IT_AGAIN, held.name))
    elif spell.sustained:
        held = replace(held, name=CONCENTRATING)
    else:
        return
    rounds = use.length(spell.lasts) if spell.lasts and not spell.outlives_concentration else 0
    gain(scene, id, lasting(scene, held, rounds, id))
    scene.spend(id, SUSTAIN, held.name == CONCENTRATING)
