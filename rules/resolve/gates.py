"""What stands between a power and its target: immunity, an attack, spell resistance and a save."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.book.ability_options import FREE
from rules.book.schema.abilities import NO_SAVE, Edge
from rules.creatures.abilities import OF_AN_ITEM, descriptors_of
from rules.creatures.creature import Creature
from rules.creatures.immunities import FORTITUDE_SAVES
from rules.creatures.modifiers import current
from rules.creatures.sheet_words import exempts
from rules.creatures.swallowed import swallower_of
from rules.names import listed
from rules.resolve.damage_types import heals_instead, is_inert
from rules.resolve.use import Use, is_held_by
from rules.rule_kinds.defenses import Immunity
from rules.scene import Scene
from rules.scene.events import filled
from rules.scene.hidden_facts import first_reason, resting_on
from rules.scene.sum_reader import ATTACK_BONUSES
from rules.state.encounter import Combatant, Effect
from rules.state.play import Options, Play
from rules.state.power import Invoked
from rules.values.terms import Term

MANEUVER, TOUCH, RESISTANCE = "ability-maneuver", "ability-touch", "spell-resistance"
SAVE, BODILESS, AVERTED = "resist-ability", "reach-the-bodiless", "meet-the-gaze"
# An option of the attack: none of its user's effects count for it.
DETACHED = "detached"
# An option of a casting: a blow with a weapon takes the place of its touch.
SPELLSTRIKE = "spellstrike"
# An option of the maneuver: the face that it has shown against an earlier target.
SAME_ROLL = "same-roll"
_ALIGNMENTS = ("evil", "good", "lawful", "chaotic")


def spared(use: Use, target: Creature) -> str:
    """Returns why the power does nothing to this target, or an empty string. It may be a HiddenFact."""
    return first_reason(resting_on(use.scene, target, *found) for found in _sparing(use, target))


def _sparing(use: Use, target: Creature) -> Iterator[tuple[str, str]]:
    """Yields each reason to pass the target over, after the stat that it rests on. It names no number."""
    power, name = use.power, use.invoked.name
    if _is_dead_already(use, target):
        yield "conditions", f"{target.name} is dead."
    around = swallower_of(target.combatant)
    if len(use.targets) > 1 and around and around != swallower_of(use.user.combatant):
        yield "conditions", f"{target.name} is swallowed, and out of its way."
    if blocked := _immunity(use, target):
        yield "immune", f"{target.name} is immune to {blocked}."
    if exempts(use.figures, (*target.words("type"), *target.words("subtypes"), *target.words("race"))):
        yield "type", f"{target.name} is immune to {name}."
    if power.affects and not (_is_among(target, power.affects) or shares_spells(use, target)):
        kinds = listed(power.affects)
        yield "type", f"{name.capitalize()} works only on {kinds} creatures, and {target.name} is none."
    if target.is_object and _is_for_creatures(use):
        yield "type", f"{name.capitalize()} works only on creatures, and {target.name} is an object."
    if power.cures and is_inert(target):
        yield "type", f"{target.name} is neither living nor undead, and {name} does nothing to it."
    if power.most_hd and target.number("hd") > use.sums.number(power.most_hd):
        yield "hd", f"{target.name} has too many Hit Dice for {name}."
    if ward(use) in target.combatant.tally:
        yield "conditions", f"{target.name} has withstood {use.user.name}'s {name} already."
    for found in power.spares.values():
        if use.holds(found.when, target):
            yield found.when.stat, filled(found.text, use.user, target)


def _is_for_creatures(use: Use) -> bool:
    spell = use.invoked.spell and use.scene.book.spells.get(use.invoked.spell)
    return bool(spell and "creature" in spell.target and "object" not in f"{spell.target} {spell.save}")


def shares_spells(use: Use, target: Creature) -> bool:
    """Tells whether the target is the caster's own companion or familiar, on which more spells work."""
    own = use.invoked.spell and target.combatant.master == use.user.id
    return bool(own and target.able("shares-spells"))


def _is_dead_already(use: Use, target: Creature) -> bool:
    """Tells whether the target is dead, and the power would only harm it."""
    power = use.power
    harms, for_the_dead = power.has("harms") or power.has("gives"), power.harmless or power.has("revives")
    return harms and not for_the_dead and target.has("dead")


def _immunity(use: Use, target: Creature) -> str:
    book = target.book
    immune = {re.sub(r" (effects?|attacks?|spells?)$", "", word) for word in target.words("immune")}
    # Energy is left to the damage, as the rest of the power may still work.
    immune -= {*book.damage_types} - {"poison", "magic"}
    words = {*words_of(use.scene, use.invoked), *use.power.descriptors}
    # A spell that only shares its name with an immunity, as energy drain does, is left to its steps.
    if use.invoked.spell in book.immunities and use.invoked.descriptors.count(use.invoked.spell) == 1:
        words.discard(use.invoked.spell)
    for word in sorted(words, key=lambda word: (word != "mind-affecting", word)):
        harmful = not use.power.harmless or word == "mind-affecting"
        if harmful and (word.replace("-", " ") in immune or target.number(f"immune-to-{word}")):
            return book.label(f"immune-to-{word}").removeprefix("immune to ")
    if FORTITUDE_SAVES in immune and _rests_on_fortitude(use, target):
        return "whatever calls for a Fortitude save"
    if "magic" not in immune or not use.power.resisted:
        return ""
    return "" if any(words.intersection(rule.but) for rule in target.rules.all(Immunity)) else "magic"


def _rests_on_fortitude(use: Use, target: Creature) -> bool:
    """Tells whether the power hangs on a Fortitude save, and neither harms anyway nor works on objects."""
    spell = use.invoked.spell and use.scene.book.spells.get(use.invoked.spell)
    if welcome(use, target) or target.is_object or (spell and "object" in spell.save):
        return False
    return _first_save(use, target) == "fort" and not any(
        row.on in ("always", "saved") and "harms" in row.facts for row in use.power.outcomes
    )


def _first_save(use: Use, target: Creature) -> str:
    own = use.save if use.power.first_save else ""
    return next((edge.save for edge in edges_for(use, target) if edge.save), own)


def _may_pass_through(use: Use, target: Creature) -> bool:
    """Tells whether the power is a corporeal one that deals no damage, and its target has no body."""
    if BODILESS not in use.scene.book.moves or "incorporeal" not in target.words("kinds"):
        return False
    # Each further power of a spell meets this gate for itself.
    if use.invoked.spell and use.power.has("goes-on"):
        return False
    alike = "incorporeal" in use.user.words("kinds") or "force" in words_of(use.scene, use.invoked)
    return bool(use.power.outcomes) and not (alike or any(s.damage_rolls(use) for s in use.power.row_steps))


def _is_among(target: Creature, kinds: tuple[str, ...]) -> bool:
    """Tells whether the target is of one of these kinds. A sheet that gives no type may be of any."""
    if target.is_object:
        return "object" in kinds
    if "living" in kinds and not (target.number("lifeless") or target.has("petrified")):
        return True
    own = target.words("type")
    return not own or not {*own, *target.words("subtypes")}.isdisjoint(kinds)


def ward(use: Use) -> str:
    """Returns the key, in a target's tally, of having saved against this user's power."""
    return f"withstood {use.invoked.name} {use.invoked.user}"


def heals(use: Use, target: Creature) -> bool:
    """Tells whether the power's energy would heal this target."""
    if not use.power.cures:
        return False
    rolls = (roll for step in use.power.row_steps for roll in step.damage_rolls(use))
    return any(heals_instead(use, target, roll.kind) for roll in rolls)


def save_terms(use: Use, target: Creature) -> tuple[Term, ...]:
    """Returns what this target's save gains or loses. The DC is the same for all."""
    return tuple(Term(use.invoked.name, -edge.dc) for edge in edges_for(use, target) if edge.dc)


def edges_for(use: Use, target: Creature) -> list[Edge]:
    return [edge for edge in use.power.edges if use.holds(edge.when, target)]


def welcome(use: Use, target: Creature) -> bool:
    """Tells whether the power meets no gates on its way to this target."""
    return use.power.harmless or heals(use, target) or any(edge.harmless for edge in edges_for(use, target))


def gates(use: Use, target: Creature, first: bool = True) -> list[Play]:
    """Returns the checks that stand between the power and this target, in order."""
    invoked, power, plays = use.invoked, use.power, []
    if welcome(use, target):
        return []
    edges = edges_for(use, target)
    asked = Play("", use.user.id, target.id, use.bonus, power=invoked, force=True)
    own = (use.sums.number(power.attack_bonus, target),) if power.attack_bonus else use.figures.bonuses[:1]
    options: Options = {"bonus": own[0]} if own else {}
    if power.attack == "maneuver":
        vs = None if use.save or invoked.spell else invoked.dc
        if not invoked.spell:
            options = {"holding": 1} if is_held_by(target, use.user) else {}
        options |= {word: 1 for word in power.descriptors if word in use.scene.book.moves[MANEUVER].modifiers}
        plays.append(replace(asked, move=MANEUVER, vs=vs, options=options))
    elif power.attack == "touch" and SPELLSTRIKE in use.circumstances:
        options = {FREE: 1} | _circumstances(use, TOUCH)
        plays.append(replace(asked, move="attack", power=None, options=options, aim=use.aim))
    elif power.attack:
        options |= {
            key: 1 for key, kind in (("ranged", "ray"), ("armored", "weapon")) if power.attack == kind
        }
        plays.append(replace(asked, move=TOUCH, options=options | _circumstances(use, TOUCH), aim=use.aim))
    if plays and _strikes_by_itself(use):
        aim = replace(plays[0].aim, without=(*plays[0].aim.without, "flanking"))
        plays[0] = replace(plays[0], options=plays[0].options | {DETACHED: 1}, aim=aim)
    if plays and (better := sum(edge.attack for edge in edges)):
        plays[0] = replace(plays[0], extra=(Term(invoked.name, better),))
    if power.resisted and target.id != use.user.id and current(target, "sr"):
        plays.append(replace(asked, move=RESISTANCE, bonus=0, extra=(Term("caster level", invoked.cl),)))
    if _may_pass_through(use, target):
        plays.append(replace(asked, move=BODILESS, bonus=0))
    if "gaze" in power.descriptors and target.has("averting") and AVERTED in use.scene.book.moves:
        plays.append(replace(asked, move=AVERTED, bonus=0))
    save = _first_save(use, target)
    if save and save != NO_SAVE:
        dc = (invoked.dc or 0) + 2 * _doses(target, invoked) + (0 if first else power.later_dc)
        # A typed bonus is for the attack roll, where there is one.
        bonus = 0 if power.attack else use.bonus
        options = {} if power.attack else _circumstances(use, SAVE)
        asked = replace(asked, extra=save_terms(use, target))
        plays.append(replace(asked, move=SAVE, chosen=save, vs=dc, bonus=bonus, aim=use.aim, options=options))
    return plays


def _strikes_by_itself(use: Use) -> bool:
    """Tells whether the attack is an item's or that of a thing which a spell has made, not its user's."""
    own = use.power.attack_bonus
    made = use.invoked.spell or use.invoked.text.endswith(OF_AN_ITEM)
    return bool(made and own) and not any(part.name in ATTACK_BONUSES for part in own.parts)


def _circumstances(use: Use, gate: str) -> Options:
    """Returns those of the typed options, such as cover, that this gate takes."""
    known = use.scene.book.moves[gate].modifiers
    return {key: value for key, value in use.circumstances.items() if key in known}


def unheeded(use: Use) -> list[str]:
    """Returns the typed options, such as flanking, that are for a gate which this power does not have."""
    typed = {*_circumstances(use, TOUCH), *_circumstances(use, SAVE)}
    gate = TOUCH if use.power.attack not in ("", "maneuver") else SAVE if use.save else ""
    if SPELLSTRIKE in use.circumstances and use.power.attack != "touch":
        typed.add(SPELLSTRIKE)
    return sorted(typed - {*_circumstances(use, gate)} if gate else typed)


def shares(use: Use, count: int) -> list[int]:
    """Returns how many missiles go to each of so many targets. The first named get those left over."""
    if not count:
        return []
    shots = max(1, use.rolled_amount(use.power.shots, "shots")) if use.power.shots else count
    each, over = divmod(shots, count)
    return [each + (at < over) for at in range(count)]


def words_of(scene: Scene, power: Invoked) -> set[str]:
    """Returns a power's descriptors, and each again after its user's alignments, as in `evil-charm`."""
    words, user = descriptors_of(scene.book, power), scene.encounter.find(power.user)
    sides = [side for side in _ALIGNMENTS if user and scene.creature(user.id).number(f"{side}-alignment") > 1]
    return words | {f"{side}-{word}" for side in sides for word in words}


def _doses(target: Creature, invoked: Invoked) -> int:
    """Returns the doses of this poison that the target has in it, each of which raises the next DC."""
    had = affliction_in(target.combatant, invoked)
    poison = invoked.text and "poison" in descriptors_of(target.book, invoked)
    return 1 + had.course.doses if had and had.course and poison else 0


def affliction_in(victim: Combatant, invoked: Invoked) -> Effect | None:
    """Returns the effect by which this poison or disease is at work in the victim already."""
    return next((e for e in victim.effects if e.course and e.power and e.power.text == invoked.text), None)
