"""What can spoil a spell as it is cast: distractions, deafness and armor."""

from itertools import chain

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.spell_lists import known_spells
from rules.resolve.battle_map.field import Field
from rules.resolve.casting import (
    CAST,
    CONCENTRATING,
    ITEM,
    READ,
    UNFINISHED,
    Casting,
    casting,
    components,
    key_of,
)
from rules.resolve.effects.conditions import lose
from rules.resolve.play import call_for
from rules.rule_kinds import traits_in
from rules.scene import Scene
from rules.scene.check import Check
from rules.state.encounter import Effect
from rules.state.play import DAMAGE_TAKEN, Options, Play
from rules.state.power import Invoked
from rules.values.terms import Term

CONCENTRATION = "concentration-check"


def distractions(scene: Scene, check: Check, cast: Casting) -> list[Play]:
    """Returns each concentration check that the casting calls for.

    A condition calls for one where the check has an option of its name.
    """
    actor, play, known = check.actor, check.play, scene.book.moves[CONCENTRATION].modifiers
    causes: list[Options] = [
        {key: value}
        for key, value in (
            ("defensively", play.options.get("defensively", 0)),
            ("against", play.options.get("concentration", 0)),
            ("injured", _damage_taken(play)),
            ("continuous", sum(e.course.dealt for e in actor.combatant.effects if e.course)),
        )
        if value and key in known
    ]
    checks = [_check(cast, options) for options in causes]
    for effect in actor.effects:
        if effect.name in known:
            source = effect.source if scene.encounter.find(effect.source) else None
            checks.append(replace(_check(cast, {effect.name: 1}, source), vs=_grip_of_a_spell(effect)))
    if "swarmed" in known and _is_in_a_swarm(scene, actor):
        checks.append(replace(_check(cast, {"swarmed": 1}), extra=(Term("caster level", cast.invoked.cl),)))
    return [] if _needs_no_gestures(play) else checks


def _is_in_a_swarm(scene: Scene, caster: Creature) -> bool:
    if not scene.encounter.grid:
        return False
    field = Field(scene)
    return any(map(field.is_swarming, field.sharing(caster.combatant)))


def _grip_of_a_spell(effect: Effect) -> int | None:
    """Returns the DC of escaping a spell that grapples, which stands in for a grappler's own figure."""
    held = effect.name == "grappled" and "clings" in traits_in(effect.rules)
    return effect.power.dc if held and effect.power and effect.power.spell else None


def _needs_no_gestures(play: Play) -> bool:
    """Tells a wand or a potion from a scroll, which is cast as any spell is."""
    return ITEM in play.options and {READ, "defensively"}.isdisjoint(play.options)


def _damage_taken(play: Play) -> int:
    return -sum(term.value for term in play.extra if term.label == DAMAGE_TAKEN)


def _check(cast: Casting, options: Options, source: int | None = None) -> Play:
    assert cast.invoked.user
    options = options | {"level": cast.level}
    return Play(CONCENTRATION, cast.invoked.user, source, 0, options, force=True, extra=cast.concentration)


def concentration_terms(user: Creature) -> tuple[Term, ...]:
    """Returns what a concentration check adds when no spell is named. What the sheet lacks counts as 0."""
    book = user.book
    key = next(chain((key_of(book, known) for known in known_spells(user)), book.spells))
    cast = casting(user, Play(CAST, user.id, power=Invoked(key, spell=key)))
    parts = zip(cast.concentration, ("caster level", "casting score"), strict=False)
    return tuple(term for term, part in parts if part not in cast.assumed)


def failure_chances(check: Check, cast: Casting) -> dict[str, int]:
    """Returns each chance, in percent, that the spell's words or gestures go wrong."""
    actor, parts = check.actor, components(cast)
    if cast.innate or _needs_no_gestures(check.play):
        return {}
    # A typed chance is for every spell, and that of armor for arcane ones.
    hindered = (
        "spell-failure" in actor.combatant.stats
        or cast.invoked.caster in actor.book.tables["casts-arcane"].steps
    )
    chances = {
        "for its words": actor.number("verbal-failure") if "V" in parts else 0,
        "for armor": actor.number("spell-failure") if "S" in parts and hindered else 0,
    }
    return {cause: min(chance, 100) for cause, chance in chances.items() if chance > 0}


def keeps_the_spell(scene: Scene, check: Check, cast: Casting) -> bool:
    """Rolls all that can spoil the casting, and tells whether the spell goes off."""
    kept = all(_passes(scene, asked) for asked in distractions(scene, check, cast))
    if kept:
        for cause, chance in failure_chances(check, cast).items():
            face = scene.face(f"failure {cause}", 100)
            scene.note(f"d100 ({face}) against {chance}% spell failure {cause}.", check.actor.id)
            kept &= face > chance
    if not kept:
        scene.note("The spell is lost.")
    return kept


def keeps_it_up(
    scene: Scene, caster: Creature, invoked: Invoked, cause: Options, by: int | None = None
) -> bool:
    """Rolls the check of a caster who is distracted from a spell under way, and tells whether it holds."""
    options: Options = dict.fromkeys(invoked.metamagic, 1)
    cast = casting(caster, Play(CAST, caster.id, options=options, power=invoked))
    if cast.invoked.cl != invoked.cl:
        cast = casting(caster, Play(CAST, caster.id, options=options | {"cl": invoked.cl}, power=invoked))
    if "against" in cause:
        cause = {"against": int(cause["against"]) + cast.level}
    return _passes(scene, _check(cast, cause, by))


def _passes(scene: Scene, asked: Play) -> bool:
    verdict = call_for(scene, asked)
    return not verdict or verdict.success is not False


def is_concentration(effect: Effect) -> bool:
    return effect.name == CONCENTRATING and effect.power is not None


def stop_concentrating(scene: Scene, id: int) -> None:
    for effect in filter(is_concentration, scene.combatant(id).effects):
        assert effect.power
        what = "loses the casting of" if UNFINISHED.read(effect) else "stops concentrating on"
        scene.note(f"{scene.combatant(id).name} {what} {effect.power.name}.")
    lose(scene, id, is_concentration)
