"""A combatant as one ruleset reads it: its hit points and conditions, over its stats."""

from collections.abc import Hashable
from itertools import count
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from rules.creatures.active_effects import with_derived
from rules.creatures.build import ability_score, is_built
from rules.creatures.carried_rules import CarriedRules
from rules.creatures.derived_stats import once, remembering, shared
from rules.creatures.outfit import UNDRESSED, outfit_of
from rules.creatures.stat_reader import AVERAGE_SCORE, StatReader
from rules.creatures.totals import totals
from rules.creatures.worn_items import OUTFITTED
from rules.rule_kinds.defenses import FightsOn
from rules.rule_kinds.nature import Trait
from rules.state.encounter import Effect
from rules.state.sheet import NO_SCORE
from rules.values.terms import total

# In its tally, for one who is not flat-footed though its first turn has not come.
ALERT = "alert"
_serials = count()


class Conditions(NamedTuple):
    """The effects that a creature has now."""

    # The given effects, with the conditions that follow from hit points, the sheet and the fight.
    shown: tuple[Effect, ...]
    # Those with all the conditions that they imply, and the names of them all.
    effects: tuple[Effect, ...]
    names: frozenset[str]
    rules: CarriedRules
    # Creatures that share this number have the same sheet and the same effects, under the same book.
    serial: int


class Creature(StatReader):
    # What `casting` was last asked of it, and the answer.
    last_casting: tuple[object, Any] | None = None

    def _read_the_sheet(self) -> dict[str, Any]:
        sheet = self.combatant.stats
        built = totals(self.book, sheet) if is_built(sheet) else None
        # It is a copy, as whoever is making a sheet may go on to change it.
        stats, penalties = built.stats if built else dict(sheet), self.penalties
        if not OUTFITTED.isdisjoint(stats) and UNDRESSED not in stats:
            bare = replace(self.combatant, stats=sheet | {UNDRESSED: 1})
            stats, penalties = outfit_of(Creature(self.book, bare))
        return {"stats": stats, "built": built, "penalties": penalties}

    @property
    def rules(self) -> CarriedRules:
        """All its rules, with those of the conditions that follow from something else."""
        self.glances += 1
        return self._conditions.rules

    @property
    def shown(self) -> tuple[Effect, ...]:
        """The given effects, with the conditions that follow from hit points, the sheet and the fight.

        A constant spell is part of the sheet, and is shown only there.
        """
        self.glances += 1
        if not self.constants:
            return self._conditions.shown
        spells = [effect for effect in self.constants if effect.name not in self.book.conditions]
        return tuple(effect for effect in self._conditions.shown if effect not in spells)

    @property
    def effects(self) -> tuple[Effect, ...]:
        """The shown effects, with all the conditions that they imply."""
        self.glances += 1
        return self._conditions.effects

    @property
    def standing(self) -> Hashable:
        """A cache key for the creature, which changes when its sheet, its effects or its conditions do."""
        self.glances += 1
        return self._conditions.serial, self.id, self.name, self.in_fight

    @once
    def _conditions(self) -> Conditions:
        own, peeks = self.combatant, self.peeks
        unready = self.in_fight and not own.began and ALERT not in own.tally
        state = (own.wounds, own.nonlethal, own.tally, own.name, own.kind, unready)
        earlier, found = self.reading.latest
        if earlier != state:
            found = self._with_derived(*self._derived(unready))
            self.reading.latest = state, found
        # The serial stands for whatever was looked at to find them.
        self.serial, self.peeks = found.serial, peeks
        return cast(Conditions, found)

    def _derived(self, unready: bool) -> list[str]:
        """Returns the conditions that follow from hit points, the sheet and the fight."""
        derived = self._from_hit_points() + self._from_ability_losses
        if self.book.tested and "dead" not in derived:
            derived += filter(self._follows, self.book.tested)
        for mechanism in self.book.hooked["conditions"]:
            derived += mechanism.conditions(self)
        if unready and not self.is_object and "flat footed" not in self.words("immune"):
            derived.append("flat-footed")
        return derived

    @remembering
    def _with_derived(self, *derived: str) -> Conditions:
        shown, effects = with_derived(self.given, derived, self.condition)
        rules = self.given_rules
        if effects != self.given:
            rules = CarriedRules(effects, self.condition, self.abilities, self.kinds, self.rules_of)
        return Conditions(shown, effects, frozenset(e.name for e in effects), rules, next(_serials))

    def _follows(self, key: str) -> bool:
        condition = self.book.tested[key]
        spared = any(word.replace("-", " ") in self.words("kinds") for word in (key, *condition.immune))
        return bool(condition.when and not spared and self.passes(condition.when))

    def has(self, *names: str) -> bool:
        self.glances += 1
        return not self._conditions.names.isdisjoint(names)

    def having(self, trait: Trait) -> str:
        """Returns the name of a condition, an effect or an ability with this trait, or an empty string."""
        self.glances += 1
        names = self._conditions.rules.traits.get(trait)
        if not names:
            return ""
        if trait == "no-opportunity" and "reacts-flat-footed" in self.rules.traits:
            names = [name for name in names if name != self.book.label("flat-footed")]
        return names[0] if names else ""

    @shared
    def regenerating(self) -> bool:
        """Whether its regeneration is working, so that damage cannot kill it."""
        return self.able("regenerates") and not self.able("stops-regeneration")

    def felled_by(self, ability: str) -> bool:
        """Tells whether damage and drain have taken all of this ability's score."""
        lost = self.combatant.damaged.get(ability, 0) + self.combatant.drained.get(ability, 0)
        return (
            bool(lost) and self.stats.get(ability) != NO_SCORE and lost >= ability_score(self.stats, ability)
        )

    @shared
    def max_hp(self) -> int | None:
        if "hp" in self.stats:
            own: int | None = self.number("hp")
        else:
            own = next(filter(None, (m.hit_points(self) for m in self.book.hooked["hit_points"])), None)
        if own is None or not self.given_rules.bonuses:
            return own
        # Each Hit Die follows the Constitution modifier, and keeps at least one hit point.
        dice = self.number("hd")
        return max(own + dice * self._modifier_change("con"), min(own, dice)) + total(self._changes("hp"))

    def _modifier_change(self, ability: str) -> int:
        if self.stats.get(ability) == NO_SCORE:
            return 0
        score = ability_score(self.stats, ability)
        return max(0, score + total(self._changes(ability))) // 2 - score // 2

    @property
    def hp(self) -> int | None:
        self.peek()
        return None if self.max_hp is None else self.max_hp - self.combatant.wounds

    @shared
    def _from_ability_losses(self) -> list[str]:
        lost = (*self.combatant.damaged, *self.combatant.drained)
        return ["dead" if ability == "con" else "unconscious" for ability in lost if self.felled_by(ability)]

    @shared
    def _constitution(self) -> int | None:
        return self.score("con")

    def _from_hit_points(self) -> list[str]:
        hp, nonlethal = self.hp, self.combatant.nonlethal
        if self.is_object:
            return []
        con = self._constitution
        if con == 0:
            return ["dead"]
        if hp is None or hp > nonlethal:
            return []
        if hp < 0 and self.regenerating:
            return [self._below_zero() or "unconscious"]
        brittle = self.stats.get("con") == NO_SCORE or any(kind.falls_at_zero for kind in self.kinds)
        if hp <= 0 and (brittle or hp <= -(con or AVERAGE_SCORE) - self.number("death-margin")):
            return ["dead"]
        if hp < 0 and (fights_on := self._below_zero()):
            return [fights_on]
        if hp < 0:
            return [] if any(effect.name in ("stable", "disabled") for effect in self.given) else ["dying"]
        return ["unconscious" if nonlethal > hp else "disabled" if hp == 0 else "staggered"]

    def _below_zero(self) -> str:
        """Returns the condition in which an ability keeps it on its feet, unless it has nonlethal damage."""
        rules = [] if self.combatant.nonlethal else self.given_rules.all(FightsOn)
        return rules[0].condition if rules else ""

    def _words(self, key: str) -> tuple[str, ...]:
        if key == "conditions":
            return tuple(n for e in self.effects for n in (e.name, *self.condition(e).traits))
        return super()._words(key)

    def _worked_out(self, key: str) -> int:
        if key == "hit-points":
            return self.hp or 0
        if key == "hp-percent":
            return -(-100 * hp // self.max_hp) if (hp := self.hp) is not None and self.max_hp else 100
        return super()._worked_out(key)


def assuming(creature: Creature, conditions: list[str]) -> Creature:
    """Returns the creature as it would be with these conditions too."""
    added = tuple(
        Effect(name)
        for name in conditions
        if name and not creature.has(name) and name.replace("-", " ") not in creature.words("immune")
    )
    if not added:
        return creature
    groups = {creature.condition(effect).group for effect in added} - {""}
    kept = (effect for effect in creature.combatant.effects if creature.condition(effect).group not in groups)
    combatant = replace(creature.combatant, effects=(*kept, *added))
    return Creature(creature.book, combatant, creature.in_fight)


def without_effects(creature: Creature, *names: str) -> Creature:
    """Returns the creature as it would be without its effects of these names."""
    kept = tuple(effect for effect in creature.combatant.effects if effect.name not in names)
    return Creature(creature.book, replace(creature.combatant, effects=kept), creature.in_fight)


def unaffected(creature: Creature) -> Creature:
    """Returns the creature as it would be with no effects on it."""
    return Creature(creature.book, replace(creature.combatant, effects=(), damaged={}, drained={}))
