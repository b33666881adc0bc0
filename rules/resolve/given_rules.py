"""A step's rules as an effect stores them: every sum worked out, every die rolled, every choice filled in."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from rules.creatures.creature import Creature
from rules.resolve.battle_map.spaces import natural_reach
from rules.resolve.use import Use
from rules.rule_kinds import AnyRule
from rules.rule_kinds.attacks import Swap
from rules.rule_kinds.base import with_choice
from rules.rule_kinds.bonus import ABILITY_PENALTY, Bonus
from rules.rule_kinds.defenses import Doubles, TemporaryHitPoints
from rules.rule_kinds.nature import Size
from rules.state.sheet import ABILITIES, SIZES
from rules.values.amounts import Amount, bounded


def amounts_in(rules: Iterable[AnyRule]) -> list[Amount]:
    return [value for rule in rules for value in asdict(rule).values() if isinstance(value, Amount)]


def given_rules(use: Use, rules: Iterable[AnyRule], bearer: Creature) -> tuple[AnyRule, ...]:
    wanted = (rule for rule in rules if rule.is_given(use.invoked.cl, use.invoked.choice))
    given = tuple(each for rule in wanted for each in _finished(use, _worked_out(use, rule), bearer))
    for mechanism in use.scene.book.hooked["gives_rules"]:
        given = mechanism.gives_rules(use.scene.book, use.invoked, given)
    return given


def _worked_out(use: Use, rule: AnyRule) -> AnyRule:
    fields: dict[str, Any] = {"from_level": 0, "choice": ""}
    for name, value in asdict(rule).items():
        if isinstance(value, Amount):
            purpose = f"{rule.__struct_config__.tag} {name} {use.at} {value.expression(use.number)}"
            fields[name] = use.rolled_amount(value, purpose)
    return with_choice(replace(rule, **fields), use.invoked.choice)


def _finished(use: Use, rule: AnyRule, bearer: Creature) -> Iterator[AnyRule]:
    """Yields the rule as it is for this bearer, with its bounds applied. One that comes to nothing goes."""
    match rule:
        case Bonus(by=int(by)):
            value = bounded(by, rule.least, rule.most) * (-1 if rule.penalty else 1)
            for stat in rule.to:
                score = bearer.stats.get(stat) if stat in ABILITIES else None
                own = max(value, min(0, 1 - score)) if isinstance(score, int) else value
                if stat == "shield" and own < 0 and own + bearer.number("shield") == 0:
                    own -= _added_to_its_shield(bearer)
                type = ABILITY_PENALTY if rule.penalty and stat in ABILITIES else rule.type
                yield replace(rule, to=(stat,), by=own, type=type, least=None, most=None, penalty=False)
        case Size():
            own = SIZES.index("medium") + bearer.number("size")
            if steps := SIZES.index(rule.becomes) - own if rule.becomes in SIZES else rule.steps:
                yield Size(steps, reach=rule.reach)
                if own + steps <= SIZES.index("tiny") < own:
                    yield Swap(usual="str", to="dex", on=("maneuver",))
                elif own <= SIZES.index("tiny") < own + steps:
                    yield Swap(usual="dex", to="str", on=("maneuver",))
            elif rule.reach not in (None, natural_reach(bearer.book, replace(bearer.combatant, effects=()))):
                yield Size(reach=rule.reach)
        case Doubles(count=int(count)):
            yield Doubles(bounded(count, None, rule.most))
        case TemporaryHitPoints(points=int(points)):
            # What an ability drains on a critical hit is doubled, and so is what its user gains by that.
            if points:
                yield TemporaryHitPoints(points * (2 if use.critical and not use.invoked.spell else 1))
        case _:
            yield rule


def _added_to_its_shield(bearer: Creature) -> int:
    """Returns the AC that its feats give for having a shield, which is lost with the shield."""
    added = (found.ability.adds.get("ac") for found in bearer.abilities)
    return sum(part.name == "has-shield" for each in added if each for part in each.parts)
