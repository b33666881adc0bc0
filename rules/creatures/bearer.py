"""What a creature has: its abilities, its kinds, its given effects and the rules of them all."""

import re
from collections.abc import Sequence

from rules.book.schema.conditions import Condition
from rules.book.schema.gear import CreatureKind
from rules.budget import spend
from rules.creatures.abilities import Owned, owned, riders
from rules.creatures.active_effects import given_to
from rules.creatures.carried_rules import CarriedRules
from rules.creatures.class_levels import in_class
from rules.creatures.derived_stats import Reader, remembering, shared
from rules.creatures.granted_feats import with_granted
from rules.creatures.immunities import damage_type_named, with_meanings
from rules.creatures.own_counters import own_counters
from rules.creatures.words import words_in
from rules.creatures.worn_items import item_abilities
from rules.names import squash
from rules.rule_kinds.base import Rule, of_kind, with_choice
from rules.rule_kinds.defenses import Immunity, Vulnerability
from rules.rule_kinds.nature import CountsAs, Grants, Trait
from rules.state.encounter import Effect
from rules.state.sheet import NO_SCORE


class Bearer(Reader):
    # What arms that it is not trained in, or too great a load, cost it.
    penalties: tuple[Owned, ...] = ()

    @shared
    def given(self) -> tuple[Effect, ...]:
        """The effects that were put on the creature or are constant, and count now."""
        return given_to(self.book, self.combatant, self.constants)

    @shared
    def constants(self) -> tuple[Effect, ...]:
        """The effects that its sheet gives it for good, whether or not they are suppressed now."""
        return tuple(effect for hook in self.book.hooked["constants"] for effect in hook.constants(self))

    @shared
    def abilities(self) -> tuple[Owned, ...]:
        """The abilities and feats that the sheet names, and those that its kinds and attack lines imply."""
        book, feats = self.book, with_granted(self.book, str(self.stats.get("feats", "")))
        listed = owned(book, str(self.stats.get("special", "")), feats)
        kinds = self._kinds_named(*self.words("type"), *self.words("subtypes"))
        implied = [found for kind in kinds if kind.special for found in owned(book, kind.special)]
        # A built sheet lists its race's traits. A typed one may only name the race.
        if "built" not in self.stats and (
            race := book.races.names.get(squash(str(self.stats.get("race", ""))))
        ):
            traits = owned(book, ", ".join(book.races[race].features.get("1", ())))
            implied += [found for found in traits if found.ability.rules]
        # A `plus grab` brings grab's own bonus with it.
        carried = (found for rider in riders(book, self.stats) for found in owned(book, rider))
        implied += [found for found in carried if found.ability.rules]
        for found in implied:
            # A lesser protective aura takes the place of the usual one.
            if not any(each.key == found.key or each.name.endswith(found.name) for each in listed):
                listed += (found,)
        if "counters" in self.stats:
            listed = tuple(map(self.with_its_counter, listed))
        return (*listed, *self._granted(listed), *item_abilities(book, self.combatant.stats), *self.penalties)

    def counter_for(self, key: str) -> str:
        """Returns the counter that its player made under another name of this ability, or else the key."""
        own, names = own_counters(self.stats), self.book.ability_names
        return key if key in own else next((name for name in own if names.get(squash(name)) == key), key)

    def with_its_counter(self, found: Owned) -> Owned:
        return (
            found._replace(counted_as=self.counter_for(found.counter)) if "counters" in self.stats else found
        )

    def _granted(self, listed: tuple[Owned, ...]) -> tuple[Owned, ...]:
        """Returns the abilities that its effects and its other abilities give it, and that it lacks."""
        effects = (effect for effect in self.combatant.effects if effect.waits_for != effect.name)
        sources = (*map(self.rules_of, listed), *(effect.rules for effect in effects))
        grants = (rule.written for rules in sources for rule in of_kind(rules, Grants))
        found = {each.name: each for text in grants for each in owned(self.book, text)}
        # One with no figures adds nothing to the sheet's own of that name.
        had = {text for own in listed for text in (own.text, own.name)}
        return tuple(each for each in found.values() if each.text not in had)

    def rules_of(self, found: Owned) -> Sequence[Rule]:
        """Returns the rules that one of its abilities gives it now."""
        ability = found.ability
        if not ability.carried or self.lacks_for(found):
            return ()
        level = in_class(self.stats, ability.classes)[1]
        rules = (rule for rule in ability.carried if rule.is_given(level, ability.usual))
        return [with_choice(rule, ability.usual) if ability.choices else rule for rule in rules]

    def lacks_for(self, found: Owned) -> str:
        """Returns the condition during which alone an ability works, unless it has that."""
        during = found.ability.during
        if not during or any(e.name == during for e in self.combatant.effects):
            return ""
        # A stat block may be that of a creature in a rage.
        return "" if during in words_in(str(self.stats.get("special", ""))) else during

    def ability(self, key: str) -> Owned | None:
        """Returns the book's ability of this key as the creature has it, if it does."""
        return next((found for found in self.abilities if found.key == key), None)

    @shared
    def given_rules(self) -> CarriedRules:
        """The rules of its abilities, kinds and given effects, on which hit points and conditions rest."""
        return CarriedRules(self.given, self.condition, self.abilities, self.kinds, self.rules_of)

    @shared
    def kinds(self) -> tuple[CreatureKind, ...]:
        """What the book says of the creature's type and of each subtype."""
        return self._kinds_named(*self.words("type"), *self.words("subtypes"), *self._further_kinds)

    @shared
    def cannot(self) -> frozenset[str]:
        """The moves that its kinds cannot make."""
        return frozenset(name for kind in self.kinds for name in kind.cannot)

    def _kinds_named(self, *words: str) -> tuple[CreatureKind, ...]:
        keys = (word.replace(" ", "-") for word in words)
        return tuple(self.book.kinds[key] for key in dict.fromkeys(keys) if key in self.book.kinds)

    @shared
    def _further_kinds(self) -> tuple[str, ...]:
        """The kinds that come from abilities, from conditions of a kind's name, and from having hardness."""
        book, names = self.book, (effect.name for effect in self.combatant.effects)
        sources = (
            *(found.ability.rules for found in self.abilities),
            *(e.rules for e in self.combatant.effects),
        )
        return (
            *(rule.kind for rules in sources for rule in of_kind(rules, CountsAs)),
            *(name for name in names if name in book.kinds and name in book.conditions),
            *(["object"] if self.is_object and "type" not in self.stats else []),
        )

    def condition(self, effect: Effect) -> Condition:
        spend(2)
        return self.book.conditions.get(effect.name) or Condition(name=effect.name)

    def able(self, trait: Trait) -> bool:
        """Tells whether it has this trait, leaving out the conditions that follow from something else."""
        return trait in self.given_rules.traits

    @shared
    def is_object(self) -> bool:
        typed = not {"object", "trap"}.isdisjoint(self.words("type"))
        return typed or "durability" in self.stats or "hardness" in self.stats

    @remembering
    def words(self, key: str) -> tuple[str, ...]:
        return self._words(key)

    def _words(self, key: str) -> tuple[str, ...]:
        if key == "kinds":
            own = (kind.replace("-", " ") for kind in self._further_kinds)
            return (*self.words("type"), *self.words("subtypes"), *self.words("immune"), *own)
        if key == "special":
            return tuple(word for owned in self.abilities for word in words_in(owned.name))
        if key == "called":
            self.peek()
            return tuple(re.findall("[a-z]+", (self.combatant.kind or self.combatant.name).lower()))
        if key == "side":
            return ("character" if self.combatant.is_a_character else "monster",)
        written = self.stats.get(key, "medium" if key == "size" else "")
        if key in ("immune", "vulnerable"):
            rules = self.given_rules.all(Immunity) if key == "immune" else self.given_rules.all(Vulnerability)
            written = ",".join((str(written), *(word for rule in rules for word in rule.to)))
        if key == "immune":
            usual = NO_SCORE if any(kind.mindless for kind in self.kinds) else None
            mindless = ["mind affecting effects"] if self.stats.get("int", usual) == NO_SCORE else []
            return with_meanings(self.book, (*words_in(str(written)), *mindless))
        if key == "vulnerable":
            return tuple(damage_type_named(self.book, word) or word for word in words_in(str(written)))
        if key == "feats":
            # A feat counts under the book's name for it, and under `special` too.
            names = (found.key or found.name for found in self.abilities)
            written = ",".join((with_granted(self.book, str(written)), *names))
        if not written:
            return ()
        if key == "class":
            written = re.sub(r"[0-9/]", ",", str(written))
        return words_in(str(written))
