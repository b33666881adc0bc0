"""Delivering a power: each target's gates in turn, and then its outcomes, with one roll of its dice."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.book.schema.zones import ZoneKeys
from rules.creatures.counters import is_affliction
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.sheet_words import has_figures
from rules.grid.squares import square_name
from rules.names import listed, sentence
from rules.resolve.attack_options import option_damage
from rules.resolve.casting import spell_named
from rules.resolve.effects.conditions import lose
from rules.resolve.effects.health import SaveResult, is_sheltered
from rules.resolve.gates import (
    MANEUVER,
    RESISTANCE,
    SAME_ROLL,
    SAVE,
    TOUCH,
    gates,
    shares,
    spared,
    ward,
    welcome,
)
from rules.resolve.left_to_the_gm import tell_left, tell_left_at
from rules.resolve.play import call_for
from rules.resolve.prepare import prepare
from rules.resolve.recurring_effects import contract
from rules.resolve.rows import AT_ONCE, apply_row, draw, rows
from rules.resolve.sweeping import sweep
from rules.resolve.use import Use
from rules.rule_kinds.defenses import Doubles
from rules.scene.check import Verdict
from rules.scene.hidden_facts import HiddenFact, no_effect, resting_on, tell_reason
from rules.state.encounter import Effect
from rules.state.play import Play

_PIERCED, _HELD = 1, 2


def resistance_met(use: Use) -> str:
    """Returns the key, in a target's tally, of how its spell resistance fared against this casting."""
    return f"resistance to {use.invoked.spell} {use.invoked.user} {use.invoked.serial}"


def earlier_resistance(use: Use, id: int) -> bool | None:
    """Tells whether this casting got past a creature's spell resistance, or None if that is still to roll."""
    earlier = use.scene.combatant(id).tally.get(resistance_met(use)) if _lasts(use) else None
    return earlier == _PIERCED if earlier else None


def _lasts(use: Use) -> bool:
    spell = use.invoked.spell
    return bool(spell) and not (use.part or spell_named(use.scene.book, spell).instant)


def resisted_already(use: Use, id: int) -> str:
    return f"{use.scene.combatant(id).name} has resisted this casting of {use.invoked.name} already."


def has_resisted(use: Use, id: int) -> bool:
    return use.scene.combatant(id).tally.get(resistance_met(use)) == _HELD


def deliver(use: Use, targets: Sequence[int], critical: bool = False) -> None:
    """Plays the power on these targets. It must be called inside a play, whose record keeps its dice."""
    scene, reached = use.scene, _reached(use, targets)
    use.sums.fixed.setdefault("targets", len(reached))
    if use.invoked.spell and not use.part:
        for id in targets:
            tell_left_at(scene, scene.creature(id), "targeted", use.invoked.descriptors)
    if use.power.shots:
        _shoot(use, reached)
        return
    met = [each for id in reached if (each := _through_the_gates(use, id, {}, id == reached[0]))]
    for each in met:
        assert each.target
        each.critical |= critical
        if not use.part:
            use.sums.fixed["nth"] = reached.index(each.target.id) + 1
        target, saved, told = each.target, each.save_result.made, len(scene.events)
        if not saved and _cancels_out(use, target.id):
            continue
        if not is_affliction(use.sums.owned):
            _apply(each, each is met[-1])
            idle = len(scene.events) == told and not (saved or use.part)
            if idle and use.invoked.spell and use.power.outcomes:
                where = square_name(use.aim.at) if use.aim.at and not use.aim.centre else target.name
                scene.note(f"It finds nothing on {where} to work on.", target.id, no_effect(target))
        elif not saved:
            contract(use, target.id)
        if use.power.once_a_day == "always" or (saved and use.power.once_a_day):
            scene.count(target.id, ward(use), 1)
    if not (use.invoked.spell or use.part):
        _tell_unplayed(use, met)


def _tell_unplayed(use: Use, met: list[Use]) -> None:
    """Tells the GM what the bot has not played, unless it was a rider that came to nothing."""
    failed = not all(each.save_result.made for each in met)
    # An ability that is played from its words alone may do anything on a made save.
    unsure = not (use.invoked.ability or use.figures.owner)
    in_part = unsure or use.halves or any(row.on in ("saved", "always") for row in use.power.outcomes)
    if not use.sums.owned.ability.left:
        if use.save and failed and not has_figures(use.scene.book, use.sums.owned):
            use.scene.note(f"What {use.invoked.name} does on a failed save is for the GM.")
    elif use.titled or failed or (met and in_part):
        tell_left(use.scene, use.user.id, use.sums.owned)


def _cancels_out(use: Use, id: int) -> bool:
    """Ends what the spell counters on a combatant, and tells whether there was any such thing."""
    scene, key = use.scene, use.invoked.spell
    opposed = spell_named(scene.book, key).counters if key else ()

    def is_countered(e: Effect) -> bool:
        return e.name in opposed or bool(e.power and e.power.spell in opposed and not (e.zone or e.within))

    if lost := lose(scene, id, is_countered):
        other = lost[0].power.name if lost[0].power else lost[0].name
        scene.note(f"{sentence(use.invoked.name)} and {other} cancel out on {scene.combatant(id).name}.")
    return bool(lost)


def _reached(use: Use, targets: Sequence[int]) -> list[int]:
    """Returns the targets that the power can affect, and says why it passes the others over."""
    scene, open = use.scene, []
    for target in map(scene.creature, targets):
        if not (reason := spared(use, target)):
            open.append(target)
        # A rider that would only have been a note for the GM needs no word on why there is none.
        elif use.titled or use.save or use.invoked.spell or has_figures(scene.book, use.sums.owned):
            tell_reason(scene, reason)
    beyond = set()
    if use.power.hd_pool and open:
        left = use.rolled_amount(use.power.hd_pool, "Hit Dice")
        if use.power.hd_pool.dice and (rolled := use.rolled.get("Hit Dice")):
            scene.note(f"It reaches {left} HD in all · {rolled.text}", use.user.id)
        for target in sorted(open, key=lambda creature: creature.number("hd")):
            if (left := left - max(1, target.number("hd"))) < 0:
                beyond.add(target.id)
    # They are told in the order named, as the order of their Hit Dice may be hidden.
    short, plain = "It has too few Hit Dice left for {}.", []
    for target in (each for each in open if each.id in beyond):
        if isinstance(reason := resting_on(scene, target, "hd", short.format(target.name)), HiddenFact):
            tell_reason(scene, reason)
        else:
            plain.append(target.name)
    if plain:
        scene.note(short.format(listed(plain, "and")))
    return [target.id for target in open if target.id not in beyond]


def _shoot(use: Use, targets: Sequence[int]) -> None:
    """Plays rays or missiles. Each ray has its own attack and damage; missiles strike a target as one."""
    pierced: dict[int, bool] = {}
    struck = False
    for id, count in zip(targets, shares(use, len(targets)), strict=True):
        if not count:
            use.scene.note(f"None is left for {use.scene.combatant(id).name}.")
            continue
        for shot, times in enumerate([1] * count if use.power.attack else [count]):
            if met := _through_the_gates(use.apart(f"{id} {shot}"), id, pierced):
                _apply(replace(met, times=times, later=struck), True)
                struck = True


def _through_the_gates(use: Use, id: int, pierced: dict[int, bool], first: bool = True) -> Use | None:
    """Rolls each gate in turn, and returns the use with this target in hand unless one stops it.

    Spell resistance is rolled once for a target, and is kept in `pierced`.
    """
    scene, doubles = use.scene, use.scene.creature(id).rules.all(Doubles)
    met = replace(use, target=scene.creature(id), save_result=SaveResult(use.save, False, use.halves))
    _tell_if_lowered(use, scene.creature(id))
    _tell_if_untyped(use, scene.creature(id))
    for gate in gates(use, scene.creature(id), first):
        if gate.move == RESISTANCE:
            if id not in pierced:
                pierced[id] = _pierces(use, id, gate)
            if not pierced[id]:
                return None
            continue
        if use.defense is not None and prepare(scene, gate).lacking:
            gate = replace(gate, vs=use.defense)
        sheltered = gate.move == SAVE and bool(gate.options) and is_sheltered(prepare(scene, gate))
        sneak = prepare(scene, gate).precision if gate.move == TOUCH and use.user.able("precision") else ""
        if gate.move == TOUCH and any(
            o.ability.option and o.ability.option.within for o in use.user.abilities
        ):
            met.option_damage = option_damage(prepare(scene, gate))
        verdict = _roll_gate(use, gate)
        success = bool(verdict and verdict.success)
        if gate.move == SAVE:
            met.save_result = met.save_result._replace(made=not success, sheltered=sheltered)
        elif not success:
            if gate.move in (TOUCH, "attack") and scene.creature(id).rules.all(Doubles) == doubles:
                use.missed.add(id)
            if gate.move == MANEUVER and use.invoked.spell:
                _let_go(use, id)
            return None
        elif verdict and not verdict.blunted:
            met.critical |= verdict.critical
            met.precision = met.precision or sneak
    return met


def _let_go(use: Use, id: int) -> None:
    """Ends a spell's grip, which a failed check does not keep up."""
    if "grappled" in (name for row in use.power.outcomes for s in row.steps for name in s.gives("target")):
        lose(use.scene, id, use.is_its_grip, expired=True)


def _tell_if_lowered(use: Use, target: Creature) -> None:
    """Says so where a welcome spell is let past spell resistance with no roll."""
    spell = use.invoked.spell and not use.part and spell_named(use.scene.book, use.invoked.spell)
    others = spell and spell.sr.startswith("yes") and target.id != use.user.id
    if others and welcome(use, target) and current(target, "sr"):
        use.scene.note(
            f"{target.name} is taken to have lowered its spell resistance, as a standard action.", target.id
        )


def _tell_if_untyped(use: Use, target: Creature) -> None:
    """Says so where a power that is not for people takes a sheet with no type as one of its kinds."""
    kinds = use.power.affects
    if kinds and {"humanoid", "living"}.isdisjoint(kinds) and not (target.words("type") or target.is_object):
        text = f"{target.name}'s sheet gives no type, so it counts as {listed(kinds)}."
        use.scene.note(text, target.id, "Details has a note for the GM.")


def _pierces(use: Use, id: int, gate: Play) -> bool:
    """Rolls against spell resistance. A spell that lasts does so once a creature, however often it acts."""
    scene = use.scene
    if (pierced := earlier_resistance(use, id)) is not None:
        if not pierced:
            scene.note(resisted_already(use, id))
        return pierced
    verdict = call_for(scene, gate)
    success = bool(verdict and verdict.success)
    if _lasts(use):
        scene.count(id, resistance_met(use), _PIERCED if success else _HELD)
    return success


def _roll_gate(use: Use, gate: Play) -> Verdict | None:
    """Rolls one gate. A zone makes one maneuver check for all who are inside it."""
    if gate.move != MANEUVER or not use.power.zones:
        return call_for(use.scene, gate)
    if SAME_ROLL in use.sums.fixed:
        gate = replace(gate, options=gate.options | {SAME_ROLL: use.sums.fixed[SAME_ROLL]})
    verdict = call_for(use.scene, gate)
    if verdict and verdict.face:
        use.sums.fixed[SAME_ROLL] = verdict.face
    return verdict


def _apply(use: Use, last: bool) -> None:
    """Applies the outcomes to the target in hand. What is once for the user comes with the `last` target."""
    target = use.side("target")
    assert target
    drawn = 0 if use.power.has("repeats") else draw(use, target)
    use.sums.fixed.pop("dealt", None)
    for at, row in rows(use, AT_ONCE, target, drawn):
        if last or not (row.steps and all(step.once_for_all() for step in row.steps)):
            apply_row(use, at, row)


def bestow(use: Use, id: int) -> None:
    """Leaves on a combatant what the power would after a failed save, with no gates and no damage."""
    if _cancels_out(use, id):
        return
    for at, row in rows(use, ("failed", "always"), use.scene.creature(id)):
        met = replace(use, target=use.scene.creature(id), at=at, row=row)
        for step in row.steps:
            if step.ends("target") or "lingers" in step.facts():
                step.apply(met)
    for step in use.power.once:
        if isinstance(step, ZoneKeys) and (step.rules or step.conditions):
            step.apply(replace(use, target=use.scene.creature(id)))


def deliver_whole(use: Use, targets: Sequence[int]) -> None:
    """Plays a power as it is first used: on its targets, and then the steps that it takes once."""
    use.targets = targets
    deliver(use, targets)
    sweep(use, use.aim.area)
    for step in use.power.once:
        step.apply(use)
