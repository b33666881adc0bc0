"""The rules that a creature carries, gathered from its abilities, its kinds and its effects."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple

from rules.book.schema.conditions import Condition
from rules.book.schema.gear import CreatureKind
from rules.creatures.abilities import Owned
from rules.rule_kinds.base import R, RollRule, Rule
from rules.rule_kinds.bonus import PARTS_OF_A_CHECK, Bonus
from rules.rule_kinds.nature import Traits
from rules.state.encounter import Effect


class Carried(NamedTuple, Generic[R]):
    """One rule, and where it comes from."""

    rule: R
    # The source's name, as the arithmetic shows it.
    source: str
    effect: Effect | None = None
    owned: Owned | None = None
    # What its number is multiplied by: the stage of the condition that it belongs to.
    times: int = 1


class CarriedRules:
    """A creature's rules by kind, so that a roll meets only those that can apply to it."""

    def __init__(
        self,
        effects: Iterable[Effect],
        condition: Callable[[Effect], Condition],
        abilities: Iterable[Owned],
        kinds: Iterable[CreatureKind],
        rules_of: Callable[[Owned], Iterable[Rule]],
    ) -> None:
        self._by_kind: dict[type[Rule], list[Carried[Any]]] = defaultdict(list)
        # Each trait, with the names of what gives it.
        self.traits: dict[str, list[str]] = {}
        # The rules that touch a check as a whole, and each source's bonuses to stats and tags.
        self.on_checks: list[Carried[RollRule]] = []
        self.bonuses: list[list[Carried[Bonus]]] = []
        # The settings that any of its rules or conditions asks after.
        self.settings: set[str] = set()
        for effect in effects:
            found = condition(effect)
            self.settings.add(found.only)
            source = effect_label(found, effect)
            typed = (Bonus(to=(tag,), by=value, type=effect.type) for tag, value in effect.changes.items())
            own = [Carried[Rule](rule, source, effect, times=effect.stage) for rule in found.carried]
            self._add(
                found.name, [*own, *(Carried(rule, source, effect) for rule in (*typed, *effect.rules))]
            )
        for owned in abilities:
            self._add(owned.ability.name, [Carried(r, owned.name, owned=owned) for r in rules_of(owned)])
        for kind in kinds:
            self._add("Its kind", [Carried(rule, "racial") for rule in kind.rules])

    def _add(self, name: str, rules: list[Carried[Any]]) -> None:
        bonuses = []
        for carried in rules:
            rule = carried.rule
            self._by_kind[type(rule)].append(carried)
            if isinstance(rule, RollRule):
                self.settings.update(rule.on, rule.unless, [rule.only])
            if isinstance(rule, Traits):
                for trait in rule.names:
                    self.traits.setdefault(trait, []).append(name)
            elif isinstance(rule, Bonus) and not any(part in PARTS_OF_A_CHECK for part in rule.to):
                if not rule.in_totals:
                    bonuses.append(carried)
            elif isinstance(rule, RollRule):
                self.on_checks.append(carried)
        if bonuses:
            self.bonuses.append(bonuses)

    def of(self, kind: type[R]) -> Sequence[Carried[R]]:
        return self._by_kind.get(kind, ())

    def all(self, kind: type[R]) -> list[R]:
        """Returns the rules of this kind without their sources."""
        return [carried.rule for carried in self._by_kind.get(kind, ())]


def effect_label(condition: Condition, effect: Effect) -> str:
    """Returns an effect's name as the arithmetic shows it. A typed one keeps its capitals."""
    name = effect.name if condition.name == effect.name else condition.name.lower()
    return f"{name} {effect.stage}" if condition.stages != "no" else name
