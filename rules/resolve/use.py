"""One use of a move, an ability or a spell: what the steps of its outcomes are handed."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from grammar.special import Figures
from rules.book.book import Book
from rules.book.own_abilities import written_power
from rules.book.schema.abilities import Power
from rules.book.schema.actions import Outcome, Who
from rules.book.schema.spells import power_of
from rules.creatures.abilities import UNKNOWN, Owned, descriptors_of, from_text
from rules.creatures.class_levels import in_class
from rules.creatures.creature import Creature
from rules.creatures.figures import PowerSums
from rules.creatures.granted_spells import as_granted
from rules.creatures.knowledge import is_hidden, party_knows
from rules.creatures.modifiers import changed_abilities
from rules.creatures.sheet_words import written_conditions
from rules.creatures.words import among_words, within
from rules.dice import Rolled
from rules.resolve.casting import changes_to, spell_named
from rules.resolve.effects.health import SaveResult
from rules.rule_kinds.base import CHOICE
from rules.scene import Scene
from rules.scene.check import Check, Verdict, reader_after
from rules.state.encounter import Effect
from rules.state.grid import NO_AIM, Aim
from rules.state.play import Options
from rules.state.power import Invoked
from rules.values.amounts import ROUNDS, Amount, Duration
from rules.values.records import Test
from rules.values.sums import Sum

_GRIPS = ("grappled", "grabbed", "pinned")
_NOTHING_OWNED = Owned("", UNKNOWN, "", "", Figures())
_NO_GATES = Power()
_NO_SAVE = SaveResult()


class Use(Struct):
    """An action in use, with all that its steps work from. Its dice are rolled once for all its targets."""

    scene: Scene
    invoked: Invoked
    power: Power
    sums: PowerSums
    # Added to its DC and its attack roll.
    bonus: int = 0
    # The reply's title names it.
    titled: bool = False
    # How long an effect lasts unless its step says otherwise, and a typed length, in place of any other.
    lasts: Duration | None = None
    rounds: int = 0
    # Options for its gates, such as cover, and what was typed for a defense that a target's sheet lacks.
    circumstances: Options = field(default_factory=dict)
    defense: int | None = None
    # Where its area lies on the map, and what the map is not to supply.
    aim: Aim = NO_AIM
    # All who were named or caught, for the steps that it takes once.
    targets: Sequence[int] = ()

    rolled: dict[str, Rolled] = field(default_factory=dict)
    # The rolls whose dice the reply has shown.
    shown: set[str] = field(default_factory=set)
    # The targets whom its attack missed without breaking a double.
    missed: set[int] = field(default_factory=set)
    # Sets the dice of one missile, or of one further power, apart from the rest.
    part: str = ""

    # For a move: its own check, and how that went.
    check: Check | None = None
    verdict: Verdict | None = None
    # The target in hand, and how it came through the gates.
    target: Creature | None = None
    save_result: SaveResult = _NO_SAVE
    critical: bool = False
    precision: str = ""
    # What an option of the attack roll, such as Point-Blank Shot, adds to the damage.
    option_damage: int = 0
    # The missiles that strike it.
    times: int = 1
    # An earlier missile or ray of this use has dealt its damage.
    later: bool = False
    # The row in hand, and its number.
    row: Outcome | None = None
    at: int = 0

    @property
    def user(self) -> Creature:
        return self.sums.user

    @property
    def figures(self) -> Figures:
        return self.sums.owned.figures

    @property
    def save(self) -> str:
        """The power's save, or the one that the book rolls in its place."""
        book, save = self.scene.book, self.power.save
        if self.sums.figure("dc") is None:
            return ""
        if not save or not _stand_ins(book, save):
            return save
        given = (*written_conditions(book, self.figures), *self.power.gives("target"))
        return save_in_place(book, save, {*descriptors_of(book, self.invoked), *given})

    @property
    def halves(self) -> bool:
        """Whether a made save halves the damage."""
        return self.power.on_a_save == "half"

    def roll(self, expression: str, purpose: str) -> Rolled:
        """Returns the roll for this purpose, which is made the first time that it is asked for."""
        if purpose not in self.rolled:
            named = purpose if self.check else f"{self.invoked.name}{self.part} {purpose}"
            self.rolled[purpose] = self.scene.roll(expression, named)
        return self.rolled[purpose]

    def amount(self, expression: str, purpose: str) -> tuple[int, str]:
        """Returns a roll with any metamagic, and its arithmetic."""
        metamagic = self.invoked.metamagic if "d" in expression else ()
        most = highest(expression) if "maximized" in metamagic else 0
        if most and "empowered" not in metamagic:
            return most, f"{expression} maximized"
        rolled = self.roll(expression, purpose)
        if "empowered" not in metamagic:
            return rolled.total, rolled.text
        return self.with_metamagic(expression, rolled.total), f"{rolled.text}, {' and '.join(metamagic)}"

    def with_metamagic(self, expression: str, rolled: int) -> int:
        metamagic = self.invoked.metamagic if "d" in expression else ()
        more = rolled // 2 if "empowered" in metamagic else 0
        return (highest(expression) if "maximized" in metamagic else rolled) + more

    def number(self, written: Sum) -> int:
        if self.check and self.verdict:
            return reader_after(self.check, self.verdict).number(written)
        return self.sums.number(written, self.target)

    def rolled_amount(self, amount: Amount, purpose: str) -> int:
        return self.amount(amount.expression(self.number), purpose)[0] * amount.percent // 100

    def length(self, duration: Duration) -> int:
        """Returns a length of time in rounds. Its dice are rolled once for all."""
        expression = duration.expression(self.number)
        unit = "" if duration.unit == "round" else f" {duration.unit}"
        rolled = self.roll(expression, f"duration {expression}{unit}").total
        return max(1, rolled * duration.percent // 100) * ROUNDS[duration.unit]

    def side(self, who: Who) -> Creature | None:
        """Returns the actor or the target, as it stands now."""
        found = self.user if who == "actor" else self.target
        return found and self.scene.creature(found.id)

    def reads_hidden(self, *amounts: object) -> bool:
        """Tells whether these sums and amounts add a stat of the target that is hidden from the players."""
        target = self.target
        if target is None or not is_hidden(self.scene.encounter, target.combatant):
            return False
        sums = [each for each in amounts if isinstance(each, Sum)]
        sums += [each for a in amounts if isinstance(a, Amount) for each in (a.times, a.plus)]
        read = (part.name for written in sums for part in written.parts if part.whose == "target")
        gone = not self.check and self.scene.creature(target.id).has("dead")
        return not gone and not all(party_knows(target, name) for name in read)

    def leaves_to_the_gm(self, *amounts: object) -> bool:
        """Tells whether amounts that everyone could read afterwards add a hidden stat, and says so."""
        if not self.reads_hidden(*amounts):
            return False
        self.scene.note(f"Part of {self.invoked.name} rests on a hidden number, and is left to the GM.")
        return True

    def chosen(self, word: str) -> str:
        """Returns a type or a stat of the data, with the caster's choice in place of `choice`."""
        return self.invoked.choice if word == CHOICE else word

    def apart(self, part: str, power: Power | None = None) -> "Use":
        """Returns this use with dice of its own, and perhaps with another power."""
        part, power = f"{self.part} {part}", power or self.power
        fresh = replace(self, rolled={}, shown=set(), save_result=_NO_SAVE, critical=False, times=1)
        return replace(fresh, part=part, power=power)

    def holds(self, test: Test, target: Creature, drawn: int = 0) -> bool:
        """Tells whether a test of the target, or of it beside the user, holds."""
        if test.stat == "choice":
            return among_words(test, test.is_ or test.is_not or "", self.invoked.choice.split())
        compared = {
            "hd-over-user": lambda: target.number("hd") - self.user.number("hd"),
            "hd-over-cl": lambda: target.number("hd") - (self.sums.figure("cl") or 0),
            "larger": lambda: target.size - self.user.size,
            "ally": lambda: int(target.combatant.team == self.user.combatant.team),
            "is-user": lambda: int(target.id == self.user.id),
            "drawn": lambda: drawn,
            "same-type": lambda: int(_type_of(target) == _type_of(self.user)),
            "in-a-fight": lambda: int(target.in_fight),
            "caster-level": lambda: self.invoked.cl,
            "targets": lambda: self.sums.fixed.get("targets", 1),
            "nth": lambda: self.sums.fixed.get("nth", 1),
            "times-left": lambda: self.sums.fixed.get("times-left", 0),
            "dealt": lambda: self.sums.fixed.get("dealt", 0),
            "has-it": lambda: sum(found.name == self.invoked.name for found in target.abilities),
            "shares-it": lambda: int(self._is_alike(target)),
            "held": lambda: int(self._holds_fast(target)),
        }
        return within(test, compared[test.stat]()) if test.stat in compared else target.passes(test)

    def _is_alike(self, target: Creature) -> bool:
        """Tells whether the target is of the user's type, and has the same version of this ability."""
        mine = self.invoked.name, self.figures.owner
        has_it = any((found.name, found.figures.owner) == mine for found in target.abilities)
        return has_it and _type_of(target) == _type_of(self.user)

    def _holds_fast(self, target: Creature) -> bool:
        """Tells whether the target is in the user's grip or, for a spell, in that spell's own."""
        if not self.invoked.spell:
            return is_held_by(target, self.user)
        return any(map(self.is_its_grip, target.combatant.effects))

    def is_its_grip(self, effect: Effect) -> bool:
        """Tells whether the effect is this spell's hold on a creature."""
        grip = effect.power if effect.name in _GRIPS else None
        return bool(grip and (grip.spell, grip.user) == (self.invoked.spell, self.user.id))


def save_in_place(book: Book, save: str, words: Collection[str]) -> str:
    """Returns the save that the book rolls in place of this one against a power that goes by these words."""
    return next((key for key in _stand_ins(book, save) if {*book.stats[key].against} & {*words}), save)


def _stand_ins(book: Book, save: str) -> list[str]:
    return [key for key, stat in book.stats.items() if stat.in_place_of == save]


def _type_of(creature: Creature) -> str:
    return next(iter(creature.words("type")), "humanoid")


def is_held_by(target: Creature, holder: Creature, latched: bool = True) -> bool:
    """Tells whether the target is in the other's grip or, if that counts, has it `latched` on."""
    grips = (*_GRIPS, "latched") if latched else _GRIPS
    return any(effect.source == holder.id and effect.name in grips for effect in target.combatant.effects)


def use_of_move(scene: Scene, check: Check, verdict: Verdict) -> Use:
    """Returns the use of a move, whose own check has picked its row."""
    actor = check.actor
    invoked, sums = Invoked(check.move.name.lower(), user=actor.id), PowerSums(actor, _NOTHING_OWNED)
    use = Use(scene, invoked, _NO_GATES, sums, titled=True, check=check, verdict=verdict)
    use.target, use.row = check.target, verdict.outcome
    return use


def invoke(user: Creature, owned: Owned, dc: int | None = None) -> Invoked:
    """Returns an ability as its owner uses it now, with its DC fixed."""
    if dc is None and (own := PowerSums(user, owned).figure("dc")) is not None:
        dc = own + changes_to(user, "ability-dc") + _swing(user, owned)
    ability = owned.ability
    cl = in_class(user.stats, ability.classes)[1] if ability.classes else 0
    return Invoked(owned.name, owned.key, owned.text, user.id, dc, ability.usual, cl=cl)


def _swing(user: Creature, owned: Owned) -> int:
    """Returns what changed ability scores add to the DC of a class's ability."""
    formula = owned.ability.numbers.get("dc") if owned.ability.classes else None
    now = changed_abilities(user) if formula else {}
    parts = formula.parts if formula else ()
    return sum(now[part.name][0] - user.number(part.name) for part in parts if part.name in now)


def use_of(scene: Scene, user: Creature, invoked: Invoked, bonus: int = 0) -> Use:
    """Returns an invoked ability or spell, ready to be delivered."""
    fixed = {} if invoked.dc is None else {"dc": invoked.dc}
    if invoked.spell:
        spell = as_granted(spell_named(scene.book, invoked.spell), scene.book.abilities.get(invoked.ability))
        owned = Owned(invoked.spell, UNKNOWN, invoked.name, "", Figures())
        fixed |= {"cl": invoked.cl, "casting-bonus": invoked.casting_bonus}
        sums = PowerSums(user, owned, fixed)
        return Use(scene, invoked, power_of(spell, invoked.choice), sums, bonus, lasts=spell.lasts)
    owned = user.with_its_counter(from_text(scene.book, invoked.text))
    if owned.ability.classes:
        fixed["cl"] = invoked.cl
    if owned.ability.choices:
        words = (word for word in invoked.choice.split() if word in owned.ability.choices)
        fixed["picked"] = sum(owned.ability.costs.get(word, 1) for word in words)
        # In `favored terrain (forest +4, urban +2)`, each choice has a number of its own.
        for clause in owned.clauses:
            if clause.name == invoked.choice and clause.figures.bonuses:
                fixed["number"] = clause.figures.bonuses[0]
    return Use(scene, invoked, owned.ability.does or written_power(), PowerSums(user, owned, fixed), bonus)


def highest(expression: str) -> int:
    """Returns the most that plain dice such as `3d6+2` can come to."""
    count, sides, plus = re.findall(r"(\d*)d(\d+)([+-]\d+)?", expression)[0]
    return int(count or 1) * int(sides) + int(plus or 0)
