"""Which of the effects that were put on a combatant count now."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from rules.book.book import Book
from rules.book.schema.conditions import Condition
from rules.creatures.sizes import growth, resizing
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.bonus import Bonus
from rules.rule_kinds.defenses import DamageReduction, Resistance
from rules.state.encounter import Combatant, Effect


def suppression_of(name: str) -> str:
    """Returns the name of the stored effect that keeps a constant spell or condition down."""
    return f"suppressed {name}"


def given_to(book: Book, combatant: Combatant, constants: tuple[Effect, ...] = ()) -> tuple[Effect, ...]:
    """Returns the effects that count, with ability damage and drain as effects too.

    A condition given several times, for different durations, counts at its highest or summed stage.
    """
    names = {effect.name for effect in combatant.effects}
    counting: dict[tuple[str, int | None, str], Effect] = {}
    # A zone that it only keeps for a caster who has left is no part of it.
    own = (e for e in combatant.effects if not (e.zone and e.zone.squares) or e.source == combatant.id)
    for effect in (effect for effect in (*own, *constants) if effect.waits_for not in names):
        key = (effect.name, effect.foe, effect.power.choice if effect.power and effect.rules else "")
        condition = book.conditions.get(effect.name)
        if (other := counting.get(key)) and condition and condition.stages == "add":
            effect = replace(effect, stage=effect.stage + other.stage)
        if condition and 0 < condition.most < effect.stage:
            effect = replace(effect, stage=condition.most)
        stronger = other and (other.stage, strength(other)) > (effect.stage, strength(effect))
        counting[key] = other if other and stronger else effect
    sized = resizing(counting.values())
    kept = (effect for effect in counting.values() if effect in sized or not growth(effect))
    return (*kept, *_ability_losses(book, combatant))


def strength(effect: Effect) -> int:
    """Returns a measure of a spell's numbers. Of two castings of one spell, only the stronger counts."""
    if not (effect.power and effect.power.spell):
        return 0
    bonuses = (rule.by for rule in of_kind(effect.rules, Bonus))
    stops = (rule.points for rule in effect.rules if isinstance(rule, Resistance | DamageReduction))
    return sum(abs(number) for number in (*bonuses, *stops) if isinstance(number, int))


def _ability_losses(book: Book, combatant: Combatant) -> Iterator[Effect]:
    """Damage costs 1 of a modifier for every 2 full points, and drain comes off the score itself."""
    for ability, points in combatant.damaged.items():
        yield Effect(f"{book.label(ability)} damage {points}", changes={ability: -(points // 2 * 2)})
    for ability, points in combatant.drained.items():
        yield Effect(f"{book.label(ability)} drain {points}", changes={ability: -points})


def with_derived(
    given: tuple[Effect, ...], derived: tuple[str, ...], condition: Callable[[Effect], Condition]
) -> tuple[tuple[Effect, ...], tuple[Effect, ...]]:
    """Returns the effects to show, and then those with all the conditions that they imply."""
    names = {effect.name for effect in given}
    effects = [*given, *(Effect(name) for name in dict.fromkeys(derived) if name not in names)]
    weaker = {name for effect in effects for name in condition(effect).replaces}
    shown = tuple(effect for effect in effects if effect.name not in weaker)
    effects = list(shown)
    names = {name for effect in effects for name in (effect.name, *condition(effect).replaces)}
    for effect in effects:
        for name in condition(effect).implies:
            if name not in names:
                names.add(name)
                effects.append(Effect(name, effect.source))
    shown = tuple(each for each in shown if each in given or condition(each).shown)
    return shown, tuple(effects)
