"""What abilities add to an attack by choice, such as Power Attack, and a sneak attack's dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.book.ability_options import FREE
from rules.book.schema.moves import STANDARD, Modifier
from rules.creatures.counters import spending
from rules.creatures.creature import Creature
from rules.creatures.modifiers import off_guard
from rules.creatures.routine import SECONDARY, SOLE_NATURAL, is_secondary, natural_damage, routine
from rules.creatures.sight import is_unseen
from rules.creatures.suiting import suits
from rules.creatures.weapons import Strike, finished_strikes
from rules.hints import Hint, hinted
from rules.resolve import advantage
from rules.resolve.counters import use_up, why_unusable
from rules.resolve.options import as_typed, feet_of, is_beyond
from rules.resolve.weapon_damage import has_vitals
from rules.scene import Scene
from rules.scene.check import Check, Forbidden
from rules.state.play import Play
from rules.values.terms import Term

# In `spent`: an option that stays on until the actor's next turn.
_KEEPS = "keeps"
_SNEAK_FEET = 30


def _by_hands(check: Check, amount: int) -> int:
    """Scales damage as Strength is: by half as much again, or by half."""
    natural = natural_damage(check.actor, check.strike) if check.strike else ""
    if natural and check.strike and is_secondary(check.actor, check.strike):
        natural = SECONDARY
    if natural == SOLE_NATURAL or (not natural and "two-handed" in check.modifiers):
        return amount * 3 // 2
    if natural == SECONDARY or (not natural and "off-hand" in check.modifiers):
        return amount // 2
    return amount


def _option_warnings(check: Check) -> Iterator[str]:
    actor, play, target = check.actor, check.play, check.target
    if "charge" in check.modifiers and target and not check.number and is_unseen(target, actor):
        yield f"{actor.name} cannot see {target.name}, and a charge needs line of sight."
    for key in play.options:
        modifier = check.move.modifiers.get(key)
        if modifier and not modifier.ability:
            yield from _without_effect(check, key, modifier)
        if not modifier or not modifier.ability or key == FREE:
            continue
        name = actor.book.abilities[modifier.ability].name
        always_on = key in actor.combatant.stances or f"{_KEEPS} {key}" in actor.combatant.spent
        if key not in check.modifiers:
            if not always_on:
                yield f"{name} is for {modifier.reach} attacks, and does not count."
        elif not _has(actor, modifier.ability) and ("feats" in actor.stats or "special" in actor.stats):
            yield f"{actor.name}'s sheet does not list {name}."
        elif not suits(actor.book.abilities[modifier.ability], check.settings, check.strike):
            yield f"{name} is not for that weapon."
        elif modifier.attacks == "full" and not play.full and not actor.in_fight:
            yield hinted(f"{name} is part of a full attack.", Hint.MAKE_A_FULL_ATTACK)
        elif modifier.attacks == "one" and not (_is_alone(actor, play) or _throws_in_full(actor, modifier)):
            yield f"{name} takes a standard action of its own."


def _without_effect(check: Check, key: str, modifier: Modifier) -> Iterator[str]:
    """Yields why an option that was typed changes nothing, if it does not."""
    move = check.move
    if key not in check.modifiers:
        yield f"`{key}` is for {modifier.reach} attacks, and does not count."
    deals = move.damage != "none" or any(row.damage or "harms" in row.facts for row in move.outcomes)
    # A `good` lock and a flask of `acid` are a move's own options, and no types of damage.
    if key in check.actor.book.damage_types and modifier.base is None and not (deals or check.play.power):
        yield f"{move.name} deals no damage, so `{key}` does not count."


def _throws_in_full(actor: Creature, modifier: Modifier) -> bool:
    return actor.able("throws-in-full") and actor.book.abilities[modifier.ability].strikes == "thrown"


def _is_alone(actor: Creature, play: Play) -> bool:
    """Tells whether the play is a standard action that holds the turn's only attack."""
    return not (
        play.full or as_typed(actor.book, play).cost != STANDARD or actor.combatant.spent.get("attacks")
    )


def _has_a_place(actor: Creature, play: Play, modifier: Modifier) -> bool:
    """Tells whether an option that is kept on is meant for this attack, so that it joins in unasked."""
    ability = actor.book.abilities.get(modifier.ability)
    if ability and ability.weapons and not suits(ability, play.options, routine(actor, play)[0]):
        return False
    if modifier.attacks == "one":
        return _is_alone(actor, play)
    return modifier.attacks != "full" or (modifier.keeps and actor.in_fight) or play.full


def _has(creature: Creature, key: str) -> bool:
    return any(key in (found.key, found.ability.within) for found in creature.abilities)


def sneak_dice(check: Check) -> str:
    """Returns the sheet's precision dice where the target is flanked or off guard, unless dice are typed."""
    found = next((found for found in check.actor.abilities if "precision" in found.ability.traits), None)
    aimed = check.strike or ("touches" in check.move.traits and "detached" not in check.play.options)
    if not (found and aimed and check.target) or "precision" in check.play.options:
        return ""
    terms = (*check.roll.modifiers, *advantage.reasons(check))
    flanked = any(term.label == "flanking" and term.value and not term.suppressed for term in terms)
    if not (flanked or off_guard(check.target, check.actor, check.settings)):
        return ""
    count = check.actor.figure(found, "number")
    return next(
        (amount for amount, _ in found.figures.quantities if "d" in amount), f"{count}d6" if count else ""
    )


def _with_sneak_attack(check: Check) -> Check:
    dice = sneak_dice(check)
    if not (dice and has_vitals(check)) or is_beyond(check.play, _SNEAK_FEET):
        return check
    if not check.strike:
        return replace(check, precision=dice)
    return replace(check, strike=replace(check.strike, precision=dice))


def with_stances(creature: Creature, play: Play) -> Play:
    """Returns the play with the options that its actor keeps on."""
    combatant, modifiers = creature.combatant, creature.book.moves[play.move].modifiers
    kept = [key.removeprefix(f"{_KEEPS} ") for key in combatant.spent if key.startswith(f"{_KEEPS} ")]
    if not (kept or combatant.stances or play.options):
        return play
    always = (key for key in (*combatant.stances, *kept) if key in modifiers)
    if joining := [key for key in always if _has_a_place(creature, play, modifiers[key])]:
        play = replace(play, options=dict.fromkeys(joining, 1) | play.options)
    for key in play.options:
        word = modifiers[key].line if key in modifiers else ""
        if word and (line := _line_with(creature, play, word)):
            return replace(play, weapon=line, options={k: v for k, v in play.options.items() if k != key})
    return play


def by_themselves(creature: Creature, play: Play, strike: Strike | None) -> list[str]:
    """Returns the creature's options that cost nothing and that the play meets, as Point-Blank Shot."""
    feet, volley = feet_of(play), bool(play.full and strike and strike.ranged and strike.type.name)
    if not (feet or volley):
        return []
    modifiers = creature.book.moves[play.move].modifiers
    return [
        found.key
        for found in creature.abilities
        if (option := found.ability.option) and found.key in modifiers and "detached" not in play.options
        if 0 < feet <= option.within or (volley and option.more_damage and suits(found.ability, (), strike))
    ]


def option_damage(check: Check) -> int:
    """Returns what the options of a power's touch or ray add to its damage."""
    return 0 if check.strike else sum(term.value for term in check.damage if term.label in check.modifiers)


def _line_with(creature: Creature, play: Play, word: str) -> str:
    """Returns the first weapon whose line has this word: of the weapon named, and at the reach asked for."""
    shoots = not {"ranged", "thrown"}.isdisjoint(play.options)
    found = [strike for strike in finished_strikes(creature) if word in strike.weapon.name.lower()]
    found.sort(key=lambda strike: (play.weapon not in strike.weapon.name, strike.ranged != shoots))
    return found[0].weapon.name if found else ""


def with_attack_options(check: Check) -> Check:
    """Returns the check with what its options and a sneak attack add to the damage, and their warnings."""
    if check.modifiers or check.play.options:
        check = _with_options(check)
    if check.actor.able("precision"):
        check = _with_sneak_attack(check)
    if check.miss_chance and check.move.reach == "melee" and check.actor.having("blind-fight"):
        check = replace(check, miss_rolls=2)
    return check


def _with_options(check: Check) -> Check:
    adding = ((key, modifier) for key, modifier in check.modifiers.items() if modifier.damage)
    if options := {
        key: modifier
        for key, modifier in adding
        if not is_beyond(check.play, modifier.within) and check.settings.isdisjoint(modifier.no_damage_on)
    }:
        amounts = {key: check.reader.number(modifier.damage) for key, modifier in options.items()}
        terms = (Term(key, _by_hands(check, n) if options[key].by_hands else n) for key, n in amounts.items())
        check = replace(check, damage=(*check.damage, *terms))
    if warnings := tuple(_option_warnings(check)):
        check = replace(check, warnings=check.warnings + warnings)
    if not check.play.force and (not check.number):
        for modifier in check.modifiers.values():
            found = check.actor.ability(modifier.ability) if modifier.ability else None
            if found and found.ability.option and (reason := why_unusable(check.actor, found)):
                raise Forbidden(reason)
    return check


def keep_options_on(scene: Scene, check: Check) -> None:
    """Notes the options that stay on until the actor's next turn."""
    for key, modifier in check.modifiers.items():
        if modifier.keeps:
            scene.spend(check.actor.id, f"{_KEEPS} {key}")


def spend_options(scene: Scene, check: Check) -> None:
    """Spends a use of each ability whose option the play has: once, or for each flask that it throws."""
    for modifier in check.modifiers.values():
        found = check.actor.ability(modifier.ability) if modifier.ability else None
        if found and found.ability.option and (not check.number or found.ability.strikes == "thrown"):
            use_up(scene, check.actor.id, *spending(check.actor, found))
