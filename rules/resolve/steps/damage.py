"""Damage that comes from no weapon's blow."""

import re
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from rules.book.schema.actions import Fact, Step, Who
from rules.book.wording import Wording
from rules.creatures.abilities import descriptors_of
from rules.creatures.creature import Creature
from rules.creatures.modifiers import Occasion, effect_terms
from rules.creatures.sheet_words import DamageRoll, written_harms
from rules.creatures.special_attacks import grip_key, limbs
from rules.creatures.stat_reader import AVERAGE_SCORE
from rules.creatures.weapons import finished_strikes, weapon_names
from rules.resolve.casting import ITEM
from rules.resolve.damage_types import LIFE, damage_types, heals_instead
from rules.resolve.effects.ability_damage import damage_ability, is_proof_against
from rules.resolve.effects.damage_reduction import UNSTOPPABLE, reduction
from rules.resolve.effects.health import after_a_save, hurt
from rules.resolve.item_wear import absorb, absorbable
from rules.resolve.odds import mean
from rules.resolve.steps.give import Give
from rules.resolve.steps.heal import Heal
from rules.resolve.use import Use
from rules.rule_kinds.attacks import StrikesAs
from rules.rule_kinds.base import CHOICE
from rules.state.sheet import ABILITIES
from rules.values.amounts import Amount, Duration
from rules.values.records import naming
from rules.values.terms import total


class Damage(Step, Amount, frozen=True):
    """Damage to hit points or to an ability. With a type such as bleed, it gives that condition."""

    main = "dice"

    to: Who = "target"
    type: Annotated[str, naming("harms")] = ""
    # Half of it is of this type instead.
    half: Annotated[str, naming("damage-types")] = ""
    nonlethal: bool = False
    # Ability damage that rest does not mend.
    drain: bool = False
    # It leaves its victim a hit point. Where its energy heals instead, it reaches the dead.
    spares_last: bool = False
    revives: bool = False
    # The damage that the sheet's own words give takes its place. Or it is that of the attack which has this
    # name, or carries the ability of this name.
    written: bool = False
    weapon: str = ""
    # For a condition's number, as in a Give.
    lasts: Duration | None = None
    adds_up: bool = False
    saves_again: Duration | None = None
    tries: int | None = None

    def facts(self) -> list[Fact]:
        facts: dict[Fact, object] = {
            "harms": True,
            "revives": self.revives,
            "written": self.written,
            "own": self.is_given,
            "typed": self.type,
        }
        return [fact for fact, holds in facts.items() if holds]

    def damage_rolls(self, use: Use) -> list[DamageRoll]:
        if self.weapon:
            return self._of_the_weapon(use)
        named = next((word for word in use.figures.words if word in LIFE and use.power.cures), "")
        kind = named or use.chosen(self.type)
        saved = bool(use.row and use.row.on == "saved")
        written = written_harms(use.scene.book, use.figures, saved) if self.written else []
        if self.written and self.type and not (written or self.is_given):
            # A number alone is the amount, as in `bleed 2`.
            written = [DamageRoll(str(number)) for number in use.figures.numbers[:1]]
        if written:
            # The sheet's words stand in for all such steps of a row, so only the first deals them.
            steps = use.row.steps if use.row else (self,)
            first = next(step for step in steps if "written" in step.facts())
            return [each._replace(kind=each.kind or kind) for each in written if first is self]
        if not self.is_given:
            return []
        flags = (self.drain, self.nonlethal, self.percent, self.spares_last, self.revives, self.half)
        expression = self.expression(use.number)
        if use.power.cures and (more := _added(use, "curing-dice", kind)):
            expression = re.sub(r"\d+(?=d)", lambda dice: str(int(dice[0]) + more), expression, count=1)
        return [DamageRoll(expression, kind, *flags)]

    def _of_the_weapon(self, use: Use) -> list[DamageRoll]:
        """Of several attacks that carry the ability, the one that caught the target is meant."""
        user, name = use.user, weapon_names(use.user).get(self.weapon)
        strikes = finished_strikes(user)
        weapons = [s.weapon for s in strikes if s.weapon.name == name or self.weapon in s.weapon.rider]
        place = user.combatant.tally.get(grip_key(use.target.id), 0) if use.target else 0
        caught = [weapon for weapon in weapons if weapon.name in limbs(user)[place : place + 1]]
        weapon = next(iter(caught or [weapon for weapon in weapons if weapon.dice]), None)
        if not (weapon and weapon.dice):
            return []
        own = DamageRoll(f"{weapon.dice}{weapon.modifier:+}", weapon.damage_type.removesuffix(" energy"))
        return [own, *(DamageRoll(amount, kind.removesuffix(" energy")) for amount, kind in weapon.extra)]

    def apply(self, use: Use) -> None:
        victim, scene = use.side(self.to), use.scene
        first = use.row.steps.index(self) if use.row else 0
        for number, roll in enumerate(self.damage_rolls(use) if victim else (), first):
            assert victim
            readable = self.to == "actor" or roll.kind in (*ABILITIES, *scene.book.conditions)
            if readable and use.target and use.reads_hidden(self):
                left = f"damage to {victim.name} rests on a hidden number, and is left to the GM"
                scene.note(f"The {left}: {roll.expression}.", use.target.id, f"The {left}.")
            elif roll.kind not in scene.book.conditions:
                self._deal(use, scene.creature(victim.id), roll, f"{number} {roll.expression}")
            elif not use.save_result.made:
                give = Give(to=self.to, lasts=self.lasts or 0, adds_up=self.adds_up)
                replace(give, saves_again=self.saves_again, tries=self.tries).give_stages(use, roll)

    def _deal(self, use: Use, victim: Creature, roll: DamageRoll, purpose: str) -> None:
        scene, save = use.scene, use.save_result
        if save.made and not save.halves:
            return
        amount, arithmetic = _rolled(use, victim, roll, purpose)
        if heals_instead(use, victim, roll.kind):
            use.shown.add(purpose)
            if "empowered" not in use.invoked.metamagic and (more := _added(use, "power-healing-percent")):
                amount, arithmetic = amount + amount * more // 100, f"{arithmetic}, and {more}% more"
            Heal(revives=roll.revives).restore(use, victim, amount, arithmetic)
            return
        share = amount * roll.percent // 100
        left = after_a_save(scene, victim.id, share, save)
        if share != amount:
            arithmetic, amount = f"{arithmetic or amount} × {roll.percent}%", share
        if 0 < left < amount:
            arithmetic = f"{arithmetic} = {amount}, halved" if "d" in arithmetic else "halved"
        if stopped := absorb(scene, victim, use.invoked.spell, left):
            left, arithmetic = left - stopped, f"{arithmetic or amount}, less {stopped}"
        if roll.spares_last and victim.hp is not None:
            left = min(left, max(0, victim.hp + victim.combatant.temp - 1))
        if left:
            use.shown.add(purpose)
        if roll.kind in ABILITIES:
            shown = arithmetic if use.check or use.invoked.user == victim.id else ""
            rules = () if use.invoked.spell else use.user.given_rules.all(StrikesAs)
            types = [type for rule in rules for type in rule.types]
            if not is_proof_against(scene, victim, left, types):
                damage_ability(scene, victim.id, roll.kind, left, roll.drain, shown)
        elif left or not amount:
            self._hurt(use, victim, roll, left, arithmetic)

    def _hurt(self, use: Use, victim: Creature, roll: DamageRoll, amount: int, arithmetic: str) -> None:
        cause, taken = "" if use.titled else use.invoked.name, 0
        telling = use.reads_hidden(self) or bool(
            use.check and victim.id in use.check.reader.sheets_read(self.plus)
        )
        for points, kind in roll.shares(amount):
            types, dealer = damage_types(use, kind), use.invoked.user
            taken += hurt(
                use.scene, victim.id, points, types, roll.nonlethal, arithmetic, dealer, cause, telling
            )
            arithmetic = ""
        if use.check and self.to == "target":
            use.sums.fixed["dealt"] = use.sums.fixed.get("dealt", 0) + taken
        elif not use.check:
            life = taken if victim.hp is None else max(0, victim.hp + (victim.score("con") or AVERAGE_SCORE))
            use.sums.fixed["dealt"] = 0 if telling else min(taken, life)

    def expected(self, use: Use) -> Fraction:
        target = use.target
        if self.to != "target" or target is None:
            return Fraction(0)
        rolls = (r for r in self.damage_rolls(use) if r.kind not in (*ABILITIES, *use.scene.book.conditions))
        return sum(
            (_mean(use, target, r) for r in rolls if not heals_instead(use, target, r.kind)), Fraction(0)
        )

    def describe(self, words: Wording) -> str:
        size = self.in_words(words.sum)
        size = size.replace(" its ", " your ") if self.to == "actor" else size
        kind = (
            "nonlethal" if self.nonlethal else words.label(self.type) if self.type in ABILITIES else self.type
        )
        sources = [
            size,
            "as the sheet says" if self.written else "",
            self.weapon and f"that of the {self.weapon}",
        ]
        kind = {CHOICE: "the chosen"}.get(kind, kind)
        what = f"{kind} {'drain' if self.drain else 'damage'}".strip()
        if self.is_given and not self.written:
            what = {UNSTOPPABLE: "damage"}.get(kind, f"{kind} energy damage" if kind in LIFE else what)
            share = f", half of it {self.half}" if self.half else ""
            taken = f"{what} equal to {size}" if "level" in size or " - " in size else f"{size} {what}"
            return f"{{{self.to}}} takes {taken}{share}"
        return f"{what} to {{{self.to}}}: {', or '.join(filter(None, sources))}"


def _multiplied(expression: str, times: int) -> str:
    """Returns plain dice such as `1d4+1` for so many missiles at once."""
    return (
        expression if times == 1 else re.sub(r"(?<![d\d])\d+", lambda n: str(int(n[0]) * times), expression)
    )


def _added(use: Use, stat: str, *words: str) -> int:
    """Returns what its user's rules add to a stat, for a power that goes by these words."""
    if ITEM in use.invoked.descriptors:
        return 0
    occasion = Occasion(frozenset((*descriptors_of(use.scene.book, use.invoked), *words)))
    return total(effect_terms(use.user, [stat], occasion))


def _intensity(use: Use, victim: Creature, roll: DamageRoll) -> int:
    """Returns what its user's rules add to a power's damage: so much a die, and so much once in all."""
    if use.check or not (use.user.rules.bonuses or use.option_damage):
        return 0
    if roll.kind in ABILITIES or heals_instead(use, victim, roll.kind):
        return 0
    once, each = _added(use, "power-damage"), _added(use, "power-die-damage")
    dice = sum(map(int, re.findall(r"(\d+)d", roll.expression))) * use.times
    aimed = use.option_damage and victim.id != use.user.id and _is_first(replace(use, later=False), roll)
    each_ray = use.option_damage * (_critical_times(use) if use.critical else 1) if aimed else 0
    return each * dice + each_ray + (once if _is_first(use, roll) else 0)


def _is_first(use: Use, roll: DamageRoll) -> bool:
    """Tells whether this roll takes what comes once in all, however many rays or rounds there are."""
    if not use.row or use.row.on == "again" or use.later:
        return False
    return [found for step in use.row.steps for found in step.damage_rolls(use)][:1] == [roll]


def _sneak_dice(use: Use, victim: Creature, roll: DamageRoll) -> str:
    if not use.precision or roll.kind in ABILITIES or heals_instead(use, victim, roll.kind):
        return ""
    return use.precision if victim.id != use.user.id and _is_first(use, roll) else ""


def _critical_times(use: Use) -> int:
    """Returns a critical hit's multiplier, which an ability's words may give as in `1d8+1/x3`."""
    written = re.search(r"[x×](\d)", use.figures.critical)
    return max(2, int(written[1])) if written else 2


def _rolled(use: Use, victim: Creature, roll: DamageRoll, purpose: str) -> tuple[int, str]:
    """Returns the damage with its arithmetic. Dice that several targets share are shown once."""
    expression = _multiplied(roll.expression, use.times)
    if use.check:
        amount, arithmetic = use.amount(expression, f"harm {purpose}")
        return amount, arithmetic if "d" in expression else ""
    amount, arithmetic = use.amount(expression, f"damage {purpose}")
    if more := _intensity(use, victim, roll):
        amount, arithmetic = amount + more, f"{arithmetic} + {more}"
    if dice := _sneak_dice(use, victim, roll):
        # Metamagic does not touch these dice.
        sneak = use.roll(dice, f"sneak attack {victim.id}")
        amount, arithmetic = amount + sneak.total, f"{arithmetic} + {sneak.text} [sneak attack]"
    if use.critical:
        again, text = use.amount(
            _multiplied(expression, _critical_times(use) - 1), f"critical {purpose} {victim.id}"
        )
        return amount + again, f"{arithmetic} + {text}"
    return amount, "" if purpose in use.shown else arithmetic


def _mean(use: Use, target: Creature, roll: DamageRoll) -> Fraction:
    expression = _multiplied(roll.expression, use.times * (_critical_times(use) if use.critical else 1))
    more, soaked = _intensity(use, target, roll), absorbable(target, use.invoked.spell)
    types = {kind: frozenset(damage_types(use, kind)) for _, kind in roll.shares(0)}

    def taken(rolled: int, sneak: int = 0) -> int:
        amount = (use.with_metamagic(expression, rolled) + more + sneak) * roll.percent // 100
        shares = roll.shares(max(0, use.save_result.share(target, amount)[0] - soaked))
        return sum(reduction(target, points, types[kind]).taken for points, kind in shares)

    if dice := _sneak_dice(use, target, roll):
        return mean(dice, lambda sneak: mean(expression, lambda rolled: taken(rolled, sneak)))
    return mean(expression, taken)
