"""A creature's stats, from its sheet or from the book's formulas and tables."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from rules.book.schema.abilities import FIGURES
from rules.book.schema.records import WORDED, WORDS, StepTable
from rules.budget import spend
from rules.creatures.abilities import OF_AN_ITEM, Owned
from rules.creatures.bearer import Bearer
from rules.creatures.build import ability_score
from rules.creatures.carried_rules import Carried
from rules.creatures.class_levels import in_class
from rules.creatures.derived_stats import remembering, shared
from rules.creatures.stacking import counted_type, stacked
from rules.creatures.step_tables import row_at
from rules.creatures.words import among_words, within
from rules.names import slug
from rules.rule_kinds.attacks import Swap
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.bonus import Bonus
from rules.rule_kinds.nature import Size
from rules.state.sheet import ABILITIES, NO_SCORE, OPEN_SKILLS, from_medium, skill_of_field
from rules.values.amounts import RuleNumber, bounded
from rules.values.records import Test
from rules.values.sums import Part, Sum
from rules.values.terms import Term, total

AVERAGE_SCORE = 10
# In the test of a bonus to skills: the ranks in the skill that it would go to.
RANKS = "ranks"
# Among the stats that gear gives: its armor or its load slows it.
ENCUMBERED = "encumbered?"


def _names_the_skill(carried: Carried[Bonus], key: str) -> bool:
    clauses = carried.owned.clauses if carried.owned and carried.rule.matches == "skill" else ()
    return any(slug(clause.text) == key for clause in clauses)


class StatReader(Bearer):
    def written(self, key: str) -> int:
        """Returns a number on the sheet: an ability as its modifier, a size as steps from Medium."""
        value = self.stats[key]
        if isinstance(value, int):
            return (value - AVERAGE_SCORE) // 2 if key in ABILITIES else value
        if key == "size":
            return from_medium(value)
        try:
            return int(Fraction(value))
        except ValueError:
            return 0

    def source(self, key: str, kin: Sequence[str] = ()) -> str:
        """Returns the key on the sheet that supplies this stat, a total for the move before a general one."""
        stat = self.book.stats.get(key)
        for name in (key, *(stat.fallback if stat else ())):
            for special in kin:
                if f"{name}-{special}" in self.stats:
                    return f"{name}-{special}"
            if name in self.stats:
                return name
        return ""

    def parts(self, key: str, kin: Sequence[str] = ()) -> list[Term] | None:
        """Returns a stat's parts before any effect, or None for a defense that is not known."""
        # Few sheets have a total for one move, so most moves share their parts.
        found = self._parts(key, *filter(self._endings.__contains__, kin))
        spend(2 + len(found or ()))
        return None if found is None else [*found]

    @shared
    def _endings(self) -> frozenset[str]:
        """What follows each hyphen in a stat's key, as `trip` does in `cmd-trip`."""
        return frozenset(key.split("-", at + 1)[-1] for key in self.stats for at in range(key.count("-")))

    @remembering
    def _parts(self, key: str, *kin: str) -> list[Term] | None:
        spend(8 + len(kin) + len(self.abilities) // 4)
        stat, label = self.book.stats.get(key), self.book.label(key)
        if source := self.source(key, kin):
            value = self.written(source)
            for mechanism in self.book.hooked["reads"]:
                value = mechanism.reads(self, key, value)
            unfinished = self.built and source in self.built.unfinished
            found: list[Term] | None = [Term(label, value), *(self._added(source) if unfinished else ())]
        elif stat is None and (field_of := skill_of_field(key)) in self.book.skills:
            ranks = (
                [Term(f"{label} ranks", self.written(f"{key}-ranks"))] if f"{key}-ranks" in self.stats else []
            )
            found = [*ranks, *(self.parts(field_of) or ()), *self._added(key)]
        elif stat is None:
            found = [Term(label, self._worked_out(key))]
        elif stat.best:
            found = self.parts(self.best(key, kin), kin)
        elif stat.formula and (not stat.needs or any(name in self.stats for name in stat.needs)):
            found = [*self._itemised(stat.formula), *self._added(key)]
        else:
            others = (self.parts(name, kin) for name in stat.fallback if stat.defense and not stat.formula)
            found = next((terms for terms in others if terms is not None), None if stat.defense else [])
        if found is not None and (skill := self.book.skills.get(key)) and skill.synergy:
            found = [*found, Term("synergy", self.evaluate(skill.synergy))]
        if found and key == "speed" and ENCUMBERED in self.stats:
            # A third of it is lost, in whole squares.
            found = [*found, Term("armor or load", -(total(found) // 15 * 5))]
        return found

    def _added(self, key: str) -> tuple[Term, ...]:
        """Returns what a finished total would hold already: a class skill's bonus, and those of abilities."""
        ranks = f"{key}-ranks"
        terms = [
            Term(each.source, self.worth(each.rule.by, each.owned), each.rule.type)
            for each in self.given_rules.of(Bonus)
            if each.rule.in_totals and (key in each.rule.to or _names_the_skill(each, key))
            if not (test := each.rule.when) or self.passes(test, ranks if test.stat == RANKS else "")
        ]
        if self.stats.get(ranks) and self.is_class_skill(key):
            terms.insert(0, Term("class skill", self.number("class-skill-bonus")))
        return stacked(self.book, terms)

    def is_class_skill(self, key: str) -> bool:
        return any(
            name.replace("-", " ") in self.words("class-skills") for name in (key, skill_of_field(key))
        )

    def best(self, key: str, kin: Sequence[str] = ()) -> str:
        stat = self.book.stats.get(key)
        if stat is None or not stat.best or key in self.stats:
            return key
        return max(stat.best, key=lambda name: total(self.parts(name, kin) or ()))

    def field(self, begun: str) -> str:
        """Returns the sheet's best field whose key begins so, as `craft-weapons`, or else that text."""
        fields = (key.removesuffix("-ranks") for key in self.stats if key.startswith(begun))
        return max(fields, key=self.number, default=begun)

    @remembering
    def number(self, key: str) -> int:
        return total(self.parts(key) or ())

    @shared
    def size(self) -> int:
        """Its steps from Medium, with whatever has made it larger or smaller."""
        steps = [0, *(rule.steps for rule in self.given_rules.all(Size))]
        return self.number("size") + max(steps) + min(steps)

    def score(self, ability: str) -> int | None:
        if self.stats.get(ability, NO_SCORE) == NO_SCORE:
            return None
        return max(0, ability_score(self.stats, ability) + total(self._changes(ability)))

    def _changes(self, key: str) -> tuple[Term, ...]:
        """Returns the fixed bonuses to hit points or a score. Other conditions rest on these."""
        terms = [
            Term(each.source, each.rule.by * each.times, each.rule.type)
            for bonuses in self.given_rules.bonuses
            for each in bonuses
            if key in each.rule.to and isinstance(each.rule.by, int) and not (each.rule.on or each.rule.foes)
        ]
        beyond = (
            replace(t, value=max(min(t.value, 0), t.value - self.held_bonus({key}, t.type))) for t in terms
        )
        return stacked(self.book, list(beyond))

    def held_bonus(self, tags: set[str], type: str) -> int:
        """Returns the best bonus of a type that the sheet's totals hold from a constant spell or an item."""
        sources = (
            each for each in self.given_rules.of(Bonus) if each.rule.in_totals and each.rule.type == type
        )
        rules = (e.rule for e in sources if e.effect or (e.owned and e.owned.text.endswith(OF_AN_ITEM)))
        held = [self.worth(rule.by) for rule in rules if not tags.isdisjoint(rule.to)]
        return max(held) if held and counted_type(self.book, type) else 0

    def worth(self, number: RuleNumber, owned: Owned | None = None) -> int:
        """Returns a rule's number as it is for this creature. An ability's may add the sheet's figures."""
        if isinstance(number, int):
            return number

        def read(part: Part) -> int:
            return self.read_for(owned, part.name) if owned else self.number(part.name)

        return bounded(number.plus.total(read), None, number.most_plus) * number.percent // 100

    def read_for(self, owned: Owned, name: str) -> int:
        """Returns a figure or a stat as an ability's sums read it: at the level of the ability's class."""
        if name in FIGURES:
            return self.figure(owned, name) or 0
        if name in OPEN_SKILLS:
            return self.number(self.field(name))
        own_class, level = in_class(self.stats, owned.ability.classes)
        if not own_class or (self.words("class") == (own_class,) and level == self.stats.get("level")):
            return self.number(name)
        stats = self.stats | {"class": own_class, "level": level, "hd": self.number("hd") or level}
        other = type(self)(self.book, replace(self.combatant, stats=stats))
        found = other.number(name)
        if other.glances:
            self.peek()
        return found

    def figure(self, owned: Owned, name: str) -> int | None:
        """Returns one of an ability's figures, or None where neither the sheet nor the book gives it."""
        figures = owned.figures
        numbers = dict(zip(("number", "second"), figures.numbers, strict=False))
        written = {"dc": figures.dc, "uses": figures.uses if figures.period > 1 else None, **numbers}
        if (found := written.get(name)) is not None:
            return found
        usual = owned.ability.numbers.get(name)
        if usual is None:
            return None
        # The undead put Charisma in the place of the Constitution that they lack.
        swaps = (rule for kind in self.kinds for rule in of_kind(kind.rules, Swap) if not rule.on)
        instead = {rule.usual: rule.to for rule in swaps if self.stats.get(rule.usual, NO_SCORE) == NO_SCORE}
        return usual.total(
            lambda part: 0 if part.name == name else self.read_for(owned, instead.get(part.name, part.name))
        )

    @remembering
    def passes(self, test: Test, key: str = "", /) -> bool:
        """Tells whether a test holds of this stat, or of the test's own. A missing bonus is 0."""
        key = key or test.stat
        if (word := test.is_ or test.is_not) is not None:
            return among_words(test, word, self.words(key))
        if key.endswith("-score") and self.score(key.removesuffix("-score")) is None:
            return False
        return within(test, self.number(key))

    def evaluate(self, formula: Sum) -> int:
        spend(2 + len(formula.parts))
        return formula.total(lambda part: self.number(part.name))

    def _itemised(self, formula: Sum) -> list[Term]:
        return [
            Term(self.book.label(p.name), p.scaled(self.number(p.name) if p.name else p.number))
            for p in formula.parts
        ]

    def _worked_out(self, key: str) -> int:
        if (table := self.book.tables.get(key)) and table.by:
            return self.evaluate(self.step(table))
        if key.endswith("-score"):
            return self.score(key.removesuffix("-score")) or 0
        return max((effect.stage for effect in self.given if effect.name == key), default=0)

    def step(self, table: StepTable, at: int | None = None) -> Sum:
        """Returns the table's row for this creature, or for the number `at`."""
        stat = self.book.stats.get(table.by)
        if table.by in WORDS or (stat and stat.kind in WORDED):
            rows = [table.steps[word] for word in self.words(table.by) if word in table.steps]
            return max(rows, key=self.evaluate, default=table.otherwise)
        if at is None:
            if stat and table.otherwise and stat.kind == "number" and not self.source(table.by):
                return table.otherwise
            at = self.number(table.by)
        return row_at(self.book, table, at)

    @remembering
    def moved_by(self, key: str, ability: str, modifier: int) -> int:
        """Returns what a stat gains where an ability has this modifier in place of its own."""
        return self.by_formula(key, {ability: modifier}) - self.by_formula(key, {})

    @remembering
    def adds(self, key: str, ability: str) -> bool:
        """Tells whether a stat's formula adds this ability."""
        return self.by_formula(key, {ability: 1}) > self.by_formula(key, {ability: 0})

    def by_formula(self, key: str, modifiers: Mapping[str, int]) -> int:
        """Returns the stat as its formula has it with these ability modifiers.

        Two such readings tell what a changed score does to a total that the sheet gives finished.
        """
        spend(3)
        if key in ABILITIES:
            return modifiers[key] if key in modifiers else self.number(key)
        if key not in self.book.stats and key not in self.book.tables:
            key = skill_of_field(key) or key
        if table := self.book.tables.get(key):
            formula = self.step(table, modifiers.get(table.by))
        elif (stat := self.book.stats.get(key)) and stat.best and not stat.formula:
            return max(self.by_formula(name, modifiers) for name in stat.best)
        elif stat and (stat.formula or not stat.fallback):
            formula = stat.formula
        else:
            return self.by_formula(stat.fallback[0], modifiers) if stat else 0
        return sum(part.scaled(self.by_formula(part.name, modifiers)) for part in formula.parts if part.name)
