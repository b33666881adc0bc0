"""Abilities that another play sets off: a hit, a critical hit, a grapple or a charge."""

from collections.abc import Iterator

from rules.book.ability_options import FREE
from rules.creatures.abilities import Owned, owned
from rules.creatures.creature import Creature
from rules.creatures.sheet_words import written_conditions, written_harms
from rules.creatures.special_attacks import grip_key, is_charge, limbs
from rules.creatures.suiting import suits
from rules.creatures.weapon_qualities import strike_abilities
from rules.creatures.weapons import Strike, finished_strikes, lined_strikes, weapon_names
from rules.resolve.abilities import AUTOMATIC, CRITICAL, DISTANCE, STRUCK, automatic_play, use_play
from rules.resolve.counters import spend_counter
from rules.resolve.left_to_the_gm import tell_left, tell_left_at
from rules.resolve.offers import provoke
from rules.resolve.rending import completed
from rules.resolve.use import is_held_by
from rules.resolve.weapon_damage import has_vitals
from rules.resolve.weighing import weigh
from rules.rule_kinds import traits_in
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.state.play import Play
from rules.state.sheet import SIZES, from_medium

_BY_INJURY = frozenset(("poison", "disease", "injury"))
_LATER = frozenset(("hits", "grapple", "charge", "critical"))
_SIZE_WORDS = {word: from_medium(word) for word in SIZES} | {"any": len(SIZES)}


def triggered(scene: Scene, check: Check, verdict: Verdict, stopped: bool) -> Iterator[Play]:
    """Yields each play that a check sets off, to be made before the next is asked for, and offers the rest.

    `stopped` says that DR took all of the blow, so that no poison gets in.
    """
    target = check.target
    if not target or AUTOMATIC not in scene.book.moves:
        return
    if check.play.power:
        yield from _on_a_held_foe(scene, check, verdict)
        return
    if "attack" in check.move.tags and not check.number:
        _refill_riders(scene, check.actor)
        weapon = check.strike.weapon.name.split() if check.strike else []
        tell_left_at(scene, target, "attacked", {*check.settings, check.move.reach, *weapon})
    if not verdict.success:
        return
    with_a_weapon = "weapon" in check.move.traits
    if check.strike and with_a_weapon and "no-damage" not in (*check.overruled, *check.play.options):
        yield from _on_a_hit(scene, check, check.strike, verdict, stopped)
    ends_a_charge = check.strike and not check.number and is_charge(check.move, check.play)
    for found in check.actor.abilities:
        when = found.ability.when
        grapples = "grapple" in when and "grapple" in check.settings
        if grapples and is_held_by(scene.creature(target.id), check.actor):
            yield from _in_a_grapple(scene, check, found, is_held_by(target, check.actor, latched=False))
        elif "charge" in when and not found.ability.strikes and ends_a_charge:
            yield from _set_off(scene, check, found)
        elif "success" in when and not check.settings.isdisjoint(found.ability.on):
            if suits(found.ability, check.settings):
                yield from _on_a_success(scene, check, found)
        elif "pounces" in found.ability.traits and not with_a_weapon and is_charge(check.move, check.play):
            scene.offer(
                found.ability.name, Play("attack", check.actor.id, target.id, options={FREE: 1}, full=True)
            )


def _refill_riders(scene: Scene, actor: Creature) -> None:
    """Outside a fight, gives back what a hit carries once a round, as each play is a turn there."""
    if actor.combatant.used and not scene.encounter.fight:
        for found in actor.abilities:
            if found.ability.refills == "round" and "hit" in found.ability.when:
                spend_counter(scene, actor.id, found.counter, -actor.combatant.used.get(found.counter, 0))


def _on_a_held_foe(scene: Scene, check: Check, verdict: Verdict) -> Iterator[Play]:
    """An ability's check against a held foe, as to swallow it, is a grapple check too."""
    if verdict.success and "holding" in check.play.options:
        for found in check.actor.abilities:
            if "grapple" in found.ability.when and not (found.ability.allows or found.ability.strikes):
                yield from _set_off(scene, check, found)


def _in_a_grapple(scene: Scene, check: Check, found: Owned, kept: bool) -> Iterator[Play]:
    """A rake, and the damage of a grab, need a hold that was `kept` from before this check."""
    if found.ability.allows == "grapple":
        if kept and check.move.damage == "none":
            yield automatic_play(check.actor, found, check.play.target)
    elif kept or found.ability.strikes != "own":
        yield from _set_off(scene, check, found)


def struck_back(scene: Scene, check: Check, verdict: Verdict) -> Iterator[Play]:
    """Yields the play of each effect of the target's that answers a hit in melee."""
    target, near = check.target, check.move.reach == "melee" and "reach" not in check.settings
    if not (target and verdict.success and check.strike and near and AUTOMATIC in scene.book.moves):
        return
    for effect in target.given:
        if effect.power and "strikes-back" in traits_in(effect.rules):
            yield Play(
                AUTOMATIC, target.id, check.actor.id, options={STRUCK: 1}, power=effect.power, force=True
            )


def has_riders(creature: Creature) -> bool:
    """Tells whether any of the creature's hits could carry something more."""
    return bool(creature.abilities) or any(s.weapon.rider for s in finished_strikes(creature))


def _riders(check: Check, strike: Strike) -> Iterator[Owned]:
    """Yields what a hit with this weapon carries: what its line names, and what no line of the sheet does."""
    actor = check.actor
    for written in owned(actor.book, strike.weapon.rider):
        # Of two poisons, the one that names this weapon is meant.
        alike = [found for found in actor.abilities if _same(found, written)] or [written]
        found = next((each for each in alike if _is_for(check, strike, each)), alike[0])
        # A line may mention a rend or a constriction, which still waits for its own moment.
        if found is written or "hit" in found.ability.when or _LATER.isdisjoint(found.ability.when):
            yield found
    unplaced = [found for found in actor.abilities if "hit" in found.ability.when]
    lines = {s.weapon.rider for s in lined_strikes(actor)} if unplaced else set()
    placed = [written for line in lines for written in owned(actor.book, line)]
    for found in unplaced:
        if found.ability.option:
            if found.key in check.modifiers and not check.number:
                yield found
        elif not any(_same(found, written) for written in placed) and _is_for(check, strike, found):
            yield found


def _same(found: Owned, written: Owned) -> bool:
    # The book's own figures for it, such as energy drain's one level, do not count.
    bare = not any(map(str.isdigit, written.text))
    return bare and found.is_named_by(written)


def _is_for(check: Check, strike: Strike, found: Owned) -> bool:
    """Tells whether an ability rides on this weapon: the one that its words name, or else any in melee."""
    names = weapon_names(check.actor)
    named = {names[word] for word in found.figures.words if word in names}
    return strike.weapon.name in named if named else check.move.reach == "melee"


def _allow(scene: Scene, check: Check, found: Owned, target: Creature) -> None:
    """Offers the move that an ability allows, where it could do anything."""
    play = use_play(check.actor, found, [target.id])
    limit = next((_SIZE_WORDS[word] for word in found.figures.words if word in _SIZE_WORDS), check.actor.size)
    grabs = found.ability.allows == "grapple"
    too_big = (grabs or DISTANCE in play.options) and target.size > limit
    if play.move in scene.book.moves and not too_big and not target.has("dead") and weigh(scene, play).check:
        scene.offer(found.ability.name, play, "turn")
        if grabs and check.strike and not is_held_by(target, check.actor, latched=False):
            names, name = limbs(check.actor), check.strike.weapon.name
            scene.count(check.actor.id, grip_key(target.id), names.index(name) if name in names else 0)
        tell_left(scene, check.actor.id, found)


def _set_off(scene: Scene, check: Check, found: Owned, critical: bool = False) -> Iterator[Play]:
    assert check.target
    target, ability = scene.creature(check.target.id), found.ability
    has_figures = bool(written_harms(scene.book, found.figures) or found.figures.dc is not None)
    if ability.allows or ability.strikes == "own":
        _allow(scene, check, found, target)
    elif target.has("dead"):
        return
    elif (ability.does and (ability.left or not _lacks_figures(scene, found))) or (
        not found.key and has_figures
    ):
        doubled = critical and _is_doubled(check, found)
        yield automatic_play(check.actor, found, target.id, CRITICAL if doubled else "")
    elif ability.left:
        tell_left(scene, check.actor.id, found)
    elif not ability.traits:
        numbered = any(letter.isdigit() for letter in found.text)
        scene.note(
            f"Plus {found.text}.", check.actor.id if numbered else None, "The hit carries something more."
        )


def _is_doubled(check: Check, found: Owned) -> bool:
    """A critical hit doubles a drain of energy, and what a blow deals in place of dice of its own."""
    drains = found.ability.does and "energy-drain" in found.ability.does.descriptors
    return bool(drains or (check.strike and not check.strike.weapon.dice and not found.ability.feat))


def _lacks_figures(scene: Scene, found: Owned) -> bool:
    """Tells whether all that the ability does is to come from words that the sheet does not give."""
    rows = found.ability.does.outcomes if found.ability.does else ()
    figures = found.figures
    written = figures.quantities or figures.carries or written_conditions(scene.book, figures) or figures.dc
    return not written and all("written" in row.facts and not row.gives("target") for row in rows)


def _on_a_hit(scene: Scene, check: Check, strike: Strike, verdict: Verdict, stopped: bool) -> Iterator[Play]:
    for found in strike_abilities(check.actor, strike):
        if "hit" in found.ability.when or ("critical" in found.ability.when and verdict.critical):
            yield from _set_off(scene, check, found)
    if not (strike.weapon.rider or check.actor.abilities or (check.target and check.target.abilities)):
        return
    for found in _riders(check, strike):
        words = {*found.figures.words, *(found.ability.does.descriptors if found.ability.does else ())}
        if not (stopped and words & _BY_INJURY):
            yield from _set_off(scene, check, found, verdict.critical)
    for found in completed(scene, check):
        yield from _set_off(scene, check, found)
        if "or" in found.figures.words:
            scene.note(f"Only the first form of {found.text} is played.", check.actor.id)
    if verdict.critical:
        yield from _on_a_critical(scene, check)
    yield from _on_a_sneak_attack(scene, check, stopped)
    if check.target and check.move.reach == "melee":
        bare = strike.weapon.name and not strike.held
        for found in check.target.abilities:
            struck = "struck-in-melee" in found.ability.when or (bare and "struck" in found.ability.when)
            if struck and suits(found.ability, check.settings, strike):
                yield automatic_play(check.target, found, check.actor.id)


def _on_a_critical(scene: Scene, check: Check) -> Iterator[Play]:
    """Sets off what suits the weapon. Of critical feats that is the first, or as many as it may use."""
    assert check.strike
    waiting = (found for found in check.actor.abilities if "critical" in found.ability.when)
    suited = [found for found in waiting if suits(found.ability, check.settings, check.strike)]
    feats = [found for found in suited if found.ability.feat][: 1 + check.actor.number("more-critical-feats")]
    for found in suited:
        if found in feats or (not found.ability.feat and _is_for(check, check.strike, found)):
            yield from _set_off(scene, check, found)


def _on_a_sneak_attack(scene: Scene, check: Check, stopped: bool) -> Iterator[Play]:
    """A sneak attack carries one talent: the one that is typed, or else the first that the sheet lists."""
    typed = "precision" in check.play.options and has_vitals(check)
    if stopped or not (typed or (check.strike and check.strike.precision)):
        return
    talents = [found for found in check.actor.abilities if "sneak-attack" in found.ability.when]
    for found in ([each for each in talents if each.key in check.modifiers] or talents)[:1]:
        yield from _set_off(scene, check, found)


def _on_a_success(scene: Scene, check: Check, found: Owned) -> Iterator[Play]:
    assert check.target
    if found.ability.does:
        yield from _set_off(scene, check, found)
    if opens := found.ability.opens:
        moved, target = opens == "allies", scene.creature(check.target.id)
        provoke(scene, target, None, moved, but=check.actor.id if moved else None)
