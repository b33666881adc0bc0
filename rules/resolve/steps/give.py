"""Giving conditions, and effects with rules of their own."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from rules.book.schema.actions import Fact, Step, Who
from rules.book.wording import Wording
from rules.creatures.abilities import descriptors_of
from rules.creatures.counters import is_affliction
from rules.creatures.creature import Creature
from rules.creatures.finished_totals import unworn_rivals
from rules.creatures.routine import in_hand
from rules.creatures.sheet_words import DamageRoll, written_conditions
from rules.names import counted, listed, slug
from rules.resolve.casting import ITEM, changes_to
from rules.resolve.given_rules import amounts_in, given_rules
from rules.resolve.offers import afflict, give_as_a_move
from rules.resolve.use import Use
from rules.rule_kinds import NO_RULES, RuleList, traits_in
from rules.rule_kinds.attacks import Directs, StrikesAs
from rules.rule_kinds.base import RollRule, Rule, of_kind
from rules.rule_kinds.bonus import Bonus
from rules.rule_kinds.defenses import Immunity, TemporaryHitPoints, Vulnerability
from rules.rule_kinds.nature import Traits
from rules.state.encounter import Effect, Expiry
from rules.state.power import Course, Invoked
from rules.values.amounts import ROUNDS, Duration
from rules.values.records import NO_NAMES, Names, naming
from rules.values.sums import NOTHING, Sum

_STATE = re.compile(
    r"\w+(?:ed|ing)\b(?! \w+ed)|prone|bound|shaken|asleep|unconscious|dead|stable|alert|flat-footed"
    r"|off.balance|helpless|invisible|hidden"
)

# The rules whose words follow this verb, and not "has".
_VERBS: dict[type[Rule], str] = {Immunity: "is ", Vulnerability: "is ", StrikesAs: ""}


class Give(Step, frozen=True):
    main = "conditions"
    order = "first"

    to: Who = "target"
    # "chosen" stands for the condition that an option names.
    conditions: Annotated[Names, naming("conditions")] = NO_NAMES
    # The conditions that the sheet's own words name take their place.
    written: bool = False
    # With 0, the stage that the actor has given already.
    stage: Sum = Sum(1)
    rules: RuleList = NO_RULES
    # It leaves an effect under the action's own name, though that changes nothing.
    marks: bool = False

    # Rounds, dice of them, or the outcome's "amount". It ends as the actor's turn starts or ends.
    lasts: int | str | Duration = 0
    until: Literal["start", "end"] = "start"
    # In a fight it ends with the present turn.
    this_turn: bool = False
    # Given again, it lasts longer and gets no worse.
    adds_up: bool = False
    # It is no part of its power: it has no duration, and stays when the power ends.
    stays: bool = False
    # Outside a fight it is not given.
    in_a_fight: bool = False
    # It is spent on one attack roll, or counts only against the target.
    once: bool = False
    against_target: bool = False
    # Its rules count only with the weapon that its bearer has in hand.
    on_weapon: bool = False
    # Its power acts again each round, or as the sheet's frequency says: on the bearer's turn or the caster's.
    repeats: bool | Literal["casters-turn"] = False
    # It is thrown off by a new save at this interval, for which there are so many `tries`. That save
    # may take some thirds of its bearer's turn.
    saves_again: Duration | None = None
    tries: int | None = None
    save_costs: int = 0
    # The DC of a struggle against it, in place of the power's.
    escape_dc: Sum = NOTHING

    def facts(self) -> list[Fact]:
        facts: dict[Fact, object] = {
            "gives": self.conditions or self.written,
            "own": self.conditions,
            "written": self.written,
            "repeats": self.repeats,
            "lingers": self.to == "target" and (self.conditions or self.rules),
            "intricate": self._is_intricate(),
        }
        return [fact for fact, holds in facts.items() if holds]

    def _is_intricate(self) -> bool:
        """Tells whether it does more than `describe` could say in a plain sentence."""
        others = [rule for rule in self.rules if not isinstance(rule, Bonus)]
        unsaid = any(not rule.describe(str) or (isinstance(rule, RollRule) and rule.on) for rule in others)
        lasts = self.lasts
        summed = isinstance(lasts, Duration) and (lasts.more or (lasts.plus and lasts.plus.constant is None))
        more = (self.marks, self.once, self.against_target, self.repeats, self.saves_again)
        return bool(unsaid or summed or any(more) or amounts_in(self.rules))

    def gives(self, who: Who) -> Sequence[str]:
        return self.conditions if who == self.to else ()

    def once_for_all(self) -> bool:
        return self.to == "actor" and not (self.against_target or of_kind(self.rules, TemporaryHitPoints))

    def apply(self, use: Use) -> None:
        bearer = use.side(self.to)
        if not bearer or (bearer.has("dead") and not use.check) or (self.in_a_fight and not bearer.in_fight):
            return
        readable = (self.lasts, self.stage, self.escape_dc, self.saves_again)
        if use.leaves_to_the_gm(*readable, *(amounts_in(self.rules) if self.to == "actor" else ())):
            return
        for effect in self._effects(use, bearer):
            rounds = 0 if self.stays else self.rounds(use)
            if self.repeats and effect.course:
                effect, rounds = replace(effect, course=replace(effect.course, left=rounds or None)), 0
            if self.this_turn and (fight := use.scene.encounter.fight):
                effect, rounds = replace(effect, expiry=Expiry(fight.round, fight.turn, "end")), 0
            if use.check:
                give_as_a_move(use.scene, use.check, bearer, effect, rounds, self.until, self.adds_up)
            else:
                afflict(use.scene, bearer.id, effect, rounds, self.adds_up, self.until)
            for item in unworn_rivals(bearer, effect.rules) if use.invoked.spell else ():
                doubt = f"{bearer.name}'s {item} is not equipped, and does not stack with this."
                use.scene.note(f"{doubt} If the sheet's totals hold it, equip it as `counted`.", bearer.id)

    def _effects(self, use: Use, bearer: Creature) -> list[Effect]:
        """Returns what it puts on a creature, before any duration. The first carries the rules."""
        written = written_conditions(use.scene.book, use.figures) if self.written else []
        names, rules = written or list(self.conditions), given_rules(use, self.rules, bearer)
        if self.on_weapon and (weapon := slug(in_hand(bearer).type.name)):
            rules = tuple(replace(r, only=weapon) if isinstance(r, RollRule) else r for r in rules)
        # A spell's numbers go under its own name, so that the arithmetic shows it.
        apart = use.invoked.spell and not all(isinstance(rule, Immunity | Traits) for rule in rules)
        if apart or (not names and (rules or self.marks or self.repeats)):
            names.insert(0, use.invoked.name)
        first = replace(self._bare(use, ""), rules=rules)
        if "clings" in traits_in(rules) or self.escape_dc:
            # A struggle against it is against its DC, and a spell's caster has no grip of its own.
            held = replace(use.invoked, dc=use.number(self.escape_dc) or use.invoked.dc)
            first = replace(first, power=held, source=None if held.spell else first.source)
        if bearer.able("saves-twice") and not first.course and _enchants(use):
            first = replace(first, course=Course(1, 1, 1, cure=1, idle=True))
        rest = replace(first, rules=(), course=None)
        return [replace(rest if number else first, name=each) for number, each in enumerate(names)]

    def _bare(self, use: Use, name: str) -> Effect:
        with_caster = self.repeats == "casters-turn"
        course = Course(cure=1 if self.saves_again else 0, with_caster=with_caster) if self.repeats else None
        if self.saves_again and not course:
            period = use.length(self.saves_again)
            course = Course(period, period, self.tries, cure=1, idle=True, costs=self.save_costs)
        owned = use.sums.owned
        of_a_class = owned.ability.kept_up or owned.ability.classes
        remembered = course or use.invoked.spell or use.save or is_affliction(owned) or of_a_class
        target, stage = use.target.id if use.target else None, use.number(self.stage)
        return Effect(
            name,
            target if use.check and self.to == "actor" else use.invoked.user,
            stage=stage if use.check else max(1, stage),
            foe=target if self.against_target else None,
            once=self.once,
            power=use.invoked if remembered and not self.stays else None,
            course=course,
        )

    def rounds(self, use: Use) -> int:
        """Returns how long it lasts: as typed, or by the sheet's words, or by the book. 0 is no end."""
        written = use.figures.lasts
        if use.rounds:
            return use.rounds
        if written and self.to == "target" and (not use.row or use.row.on == "failed"):
            return max(1, use.roll(written.amount, "duration").total) * written.unit
        if (self.conditions or self.rules) and any(zone.after for zone in use.power.zones):
            return 0
        if self.lasts == "amount":
            return (use.verdict and use.verdict.amount) or 0
        if isinstance(self.lasts, str):
            if "duration" not in use.rolled:
                rolled = use.roll(self.lasts, "duration")
                use.scene.note(f"It lasts {rolled.text} = {counted(rolled.total, 'round')}.")
            return use.rolled["duration"].total
        if isinstance(self.lasts, Duration):
            rounds = _length(use, self.lasts)
            if use.check and self.lasts.dice:
                use.scene.note(f"It lasts {counted(rounds // ROUNDS[self.lasts.unit], self.lasts.unit)}.")
            return rounds
        return self.lasts or _rounds_left(use) or _length(use, Duration())

    def give_stages(self, use: Use, roll: DamageRoll) -> None:
        """Gives a condition such as bleed its number. Dice are rolled afresh each time that it acts."""
        bearer, condition = use.side(self.to), use.scene.book.conditions[roll.kind]
        assert bearer
        effect = self._bare(use, roll.kind)
        dice = re.fullmatch(r"(\d*)d(\d+)([+-]\d+)?", roll.expression)
        if dice and condition.each_turn:
            count, sides = int(dice[1] or 1), int(dice[2])
            had = (e.course.dice for e in bearer.combatant.effects if e.name == roll.kind and e.course)
            count += next((each[0] for each in had if self.adds_up and each and each[1] == sides), 0)
            course = Course(dice=(count, sides, int(dice[3] or 0)))
            effect = replace(effect, power=Invoked(roll.kind, user=use.invoked.user), course=course)
        else:
            times = 2 if use.critical and condition.stages == "add" else 1
            stage = max(1, use.amount(roll.expression, roll.kind)[0] * times)
            if self.adds_up and condition.stages == "highest":
                stage += use.scene.creature(bearer.id).number(roll.kind)
            effect = replace(effect, stage=stage)
        afflict(use.scene, bearer.id, effect, self.rounds(use) if self.lasts else 0)

    def describe(self, words: Wording) -> str:
        who, lasts = f"{{{self.to}}}", words.duration(self.lasts)
        if "chosen" in self.conditions:
            return f"{who} has the condition picked{lasts}"
        named = listed(map(words.label, self.conditions), "and") if self.conditions else ""
        if named and self.stage.constant not in (0, 1):
            named += f" {words.sum(self.stage)}"
        said = re.search(rf"{re.escape(who)}[^{{]*{re.escape(named)}", words.row.text, re.IGNORECASE)
        parts = []
        if named and (lasts or not said):
            verb = "counts as" if words.of_a_power else "has the condition"
            verb = "is" if _STATE.match(named.lower()) else verb
            parts.append(f"{verb} {named.lower() if words.of_a_power else named}")
        deeds = [rule for rule in self.rules if isinstance(rule, tuple(_VERBS))]
        if rules := words.rules([rule for rule in self.rules if rule not in deeds]):
            parts.append(f"has {rules}")
        parts += [_VERBS[type(rule)] + words.rules([rule]) for rule in deeds]
        return f"{who} {', and '.join(parts)}{lasts}" if parts else ""


def _enchants(use: Use) -> bool:
    """Tells whether the power is an enchantment that has taken hold by a failed save."""
    failed = use.save and use.row and use.row.on == "failed" and not use.power.harmless
    return bool(failed) and "enchantment" in descriptors_of(use.scene.book, use.invoked)


def _rounds_left(use: Use) -> int:
    """Returns what is left of a spell that is in force already, as a zone or in hand, or else 0."""
    spell, fight = use.invoked, use.scene.encounter.fight
    for effect in use.user.combatant.effects if spell.spell else ():
        same = effect.power and (effect.power.spell, effect.power.serial) == (spell.spell, spell.serial)
        if same and (effect.zone or of_kind(effect.rules, Directs)):
            if fight and effect.expiry:
                return effect.expiry.round - use.user.combatant.began
            return effect.rounds
    return 0


def _length(use: Use, duration: Duration) -> int:
    own = duration if duration.is_given else use.lasts
    rounds = use.length(own) if own else 0
    if rounds and use.lasts:
        rounds = _lengthened(use, rounds)
    return rounds + (_length(use, duration.more) if duration.more else 0)


def _lengthened(use: Use, rounds: int) -> int:
    """Returns a spell's duration with what its caster adds. A percent does not add to Extend Spell."""
    words = frozenset(use.invoked.descriptors if ITEM not in use.circumstances else ())
    percent, more = (changes_to(use.user, key, words) for key in ("spell-duration-percent", "spell-rounds"))
    if "extended" in use.invoked.metamagic:
        percent = max(percent, 100)
    return rounds + (max(1, rounds * percent // 100) if percent else 0) + more
