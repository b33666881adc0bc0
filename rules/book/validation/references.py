"""The check that every name in a Book's stats, tables, conditions and moves leads somewhere."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.schema.actions import PLACEHOLDERS, FollowUp, Outcome
from rules.book.schema.conditions import Condition
from rules.book.schema.gear import DamageShare, WeaponType
from rules.book.schema.moves import Modifier, Move
from rules.book.schema.records import WORDED, WORDS, BonusType, Entry, Skill, Stat, StepTable
from rules.book.validation.cycles import check_cycles, stats_read
from rules.book.validation.records import Missing, among, check_record, readable, require_fit, still_sound
from rules.names import squash
from rules.state.sheet import ABILITIES, SIZES, skill_of_field
from rules.values.records import Test
from rules.values.sums import Sum

OF_A_PLAY = (
    *("larger", "tries", "failed-tries", "failures", "given", "own-total"),
    *("others", "self", "total", "total-times-dc"),
)
CHOSEN = ("chosen", "opposed", "wields")
NAME_LENGTH = 60
_ROUNDS = re.compile(r"amount|[1-9]?d[1-9][0-9]{0,2}( ?\+ ?[0-9]{1,3})?")
_PLAYED_BY_COMMANDS = ("attack", "check", "opposed-check", "save", "initiative")
_GIVEN_BY_RULES = ("dead", "dying", "stable", "disabled", "staggered", "unconscious", "flat-footed", "broken")


def faults(book: Book, parent: Book | None = None) -> Iterator[Refusal]:
    """Yields the first fault of each entry, and then those of the book as a whole."""
    checker, sound, changed = _Checker(book), still_sound(book, parent), set[str]()
    sections: tuple[tuple[str, Mapping[str, Any], Callable[[str, Any], object]], ...] = (
        ("", {"": book}, _essentials),
        ("skills", book.skills, checker.skill),
        ("stats", book.stats, checker.stat),
        ("tables", book.tables, checker.table),
        ("bonus-types", book.bonus_types, checker.bonus_type),
        ("weapons", book.weapons, checker.weapon),
        ("damage-shares", book.damage_shares, checker.share),
        ("conditions", book.conditions, checker.condition),
        ("moves", book.moves, checker.move),
        ("entries", book.entries, checker.entry),
        ("", {"": book}, lambda *_: check_cycles(book, changed)),
    )
    for section, records, check in sections:
        for key, record in records.items():
            if (key, id(record)) in sound:
                continue
            changed.add(section)
            try:
                if section in ("moves", "conditions", "entries", "stats", "weapons"):
                    _key(f"{section}.{key}", key, record.name)
                check(f"{section}.{key}", record)
            except Refusal as fault:
                yield fault


def _essentials(_: str, book: Book) -> None:
    among("moves", _PLAYED_BY_COMMANDS, book.moves, "move, which commands need,")
    among("conditions", _GIVEN_BY_RULES, book.conditions, "condition, which hit points need,")
    among("stats", (*ABILITIES, "hp", "size"), book.stats, "stat, which every sheet needs,")
    among("bonus-types", ["untyped"], book.bonus_types, "bonus type")
    for key in book.tables.keys() & book.stats.keys():
        raise Refusal(f"tables.{key}: a stat has this name already. Give the table another.")


def _key(where: str, key: str, name: str = "") -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", key) or max(len(key), len(name)) > NAME_LENGTH:
        raise Refusal(
            f"{where}: a key is lower-case words joined by hyphens; names stop at {NAME_LENGTH} letters."
        )


def _placeholders(where: str, text: str) -> None:
    for name in re.findall(r"\{([^{}]*)\}", text):
        if name not in PLACEHOLDERS:
            raise Refusal(f"{where}: {{{name}}} is not a placeholder. There are: {', '.join(PLACEHOLDERS)}.")


def _one_comparison(where: str, test: Test) -> None:
    if [test.at_least, test.at_most, test.is_, test.is_not].count(None) != 3:
        raise Refusal(f"{where}: a test takes exactly one of at-least, at-most, is and is-not.")


class _Checker:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.readable = readable(book)
        self.changeable = {*book.stats, *book.tags}
        self.checked: set[str] = set()
        # The ids of shared modifiers that are sound on any move, as they read none of its options.
        self.sound: set[int] = set()
        self.options_read = 0

    def formula(self, where: str, formula: Sum) -> None:
        if formula.die or any(part.whose for part in formula.parts):
            raise Refusal(
                f"{where}: a formula adds the creature's own stats, with no die, `actor.` or `target.`."
            )
        self.stats(where, stats_read(formula))

    def stats(self, where: str, names: Iterable[str], known: Collection[str] = ()) -> None:
        """Refuses a name that cannot be read, or is not among the `known`, and tells a stat's key."""
        for name in names:
            if name not in (known or self.readable) and (key := self.book.stat_names.get(squash(name))):
                raise Missing(f"{where}: `{name}` is written `{key}` in a file.", name)
            among(where, [name], known or self.readable, "stat or tag" if known else "stat or table")

    def stat(self, where: str, stat: Stat) -> None:
        best = (skill_of_field(key) or key for key in stat.best)
        among(where, (*stat.fallback, *best, *stat.needs, stat.part_of), self.book.stats, "stat")
        self.formula(f"{where}.formula", stat.formula)

    def skill(self, where: str, skill: Skill) -> None:
        among(f"{where}.ability", [skill.ability], ABILITIES, "ability")
        among(f"{where}.main", skill.main, self.book.moves, "move")
        self.formula(f"{where}.synergy", skill.synergy)
        self.formula(f"{where}.plus", skill.plus)

    def bonus_type(self, where: str, bonus: BonusType) -> None:
        among(where, [bonus.counts_as, bonus.raises], self.book.bonus_types, "bonus type")

    def entry(self, where: str, entry: Entry) -> None:
        among(f"{where}.tables", entry.tables, self.book.tables, "table")

    def weapon(self, where: str, weapon: WeaponType) -> None:
        among(f"{where}.adds", [weapon.adds], self.readable, "stat or table")
        for dice in (weapon.dice, weapon.small):
            if not re.fullmatch(r"([1-9][0-9]?(d[1-9][0-9]?)?)?", dice):
                raise Refusal(f"{where}: `{dice[:20]}` is not plain dice, such as 1d8.")
        if not (2 <= weapon.threat <= 20 and 1 <= weapon.multiplier <= 10 and weapon.range >= 0):
            raise Refusal(f"{where}: a threat is from 2 to 20, and a multiplier from 1 to 10.")

    def share(self, where: str, share: DamageShare) -> None:
        if not 0 <= share.percent <= 1000:
            raise Refusal(f"{where}.percent: it runs from 0 to 1,000.")

    def table(self, where: str, table: StepTable) -> None:
        among(f"{where}.by", [table.by], self.readable, "stat or table")
        kind = self.book.stats[table.by].kind if table.by in self.book.stats else "number"
        if not table.by:
            if any(step.constant is None for step in table.steps.values()):
                raise Refusal(f"{where}.steps: a table with no `by` holds plain numbers.")
        elif kind == "size":
            among(f"{where}.steps", table.steps, SIZES, "size")
        elif kind not in WORDED and table.by not in WORDS:
            for key in table.steps:
                if not re.fullmatch(r"-?[0-9]{1,6}", key):
                    what = "is one" if kind in ("number", "ability", "cr") else "cannot be read as words"
                    raise Refusal(f"{where}.steps: `{key}` is not a number, and `{table.by}` {what}.")
        for step in (*table.steps.values(), table.otherwise):
            self.formula(f"{where}.steps", step)

    def condition(self, where: str, condition: Condition) -> None:
        book = self.book
        related = (*condition.implies, *condition.replaces, *condition.holds, condition.escalates)
        among(where, (*related, condition.becomes), book.conditions, "condition")
        among(where, (condition.remedy, condition.each_turn, condition.each_hour), book.moves, "move")
        among(f"{where}.type", [condition.type], book.bonus_types, "bonus type")
        if condition.when:
            self.stats(f"{where}.when", [condition.when.stat])
            _one_comparison(f"{where}.when", condition.when)
        check_record(book, f"{where}.rules", condition.rules, self.formula)
        for changes in (condition.changes, *condition.on.values(), *condition.grants.values()):
            self.stats(f"{where}.changes", changes, self.changeable)
            for name, change in changes.items():
                self.formula(f"{where}.changes.{name}", change)

    def sum(self, where: str, written: Sum | None, move: Move, die: bool = False) -> None:
        if written and written.die and not die:
            raise Refusal(f"{where}: only a move's `roll` and `against` may hold a die.")
        if written:
            for part in written.parts:
                self.reference(where, part.whose, part.name, move)

    def reference(self, where: str, whose: str, name: str, move: Move) -> None:
        if whose == "option":
            self.options_read += 1
            among(where, [name], move.modifiers, "option")
        elif whose in ("actor", "target"):
            self.stats(where, [] if name in CHOSEN or skill_of_field(name) else [name])
        elif re.fullmatch(r"d[0-9]+", name):
            raise Refusal(
                f"{where}: `{name}` is a die too many, as a roll has one `d20` or `d100`. To roll twice, "
                'give a modifier `twice = "best"` or "worst". For an opposed check, put a `d20` in `against`.'
            )
        elif not whose and name in move.modifiers and name not in (*self.readable, *OF_A_PLAY):
            raise Refusal(f"{where}: an option's value is written `option.{name}`.")
        elif whose or (name and name not in OF_A_PLAY):
            raise Refusal(f"{where}: say whose `{name}` it is, as `actor.{name}` or `target.{name}`.")

    def test(self, where: str, test: Test | None, move: Move) -> None:
        if test:
            whose, _, name = test.stat.rpartition(".")
            self.reference(where, whose, name, move)
            _one_comparison(where, test)

    def move(self, where: str, move: Move) -> None:
        if move.roll and not move.roll.die:
            raise Refusal(f"{where}.roll: a roll needs its die, as in `d20 + actor.might`.")
        if move.against.die > 20 or (move.against.die and move.roll.die > 20):
            raise Refusal(f"{where}.against: an opposed check has a d20 on both sides.")
        self.sum(f"{where}.roll", move.roll, move, die=True)
        self.sum(f"{where}.against", move.against, move, die=True)
        if move.target == "none" and (
            move.roller == "target" or any(part.whose == "target" for part in move.against.parts)
        ):
            raise Refusal(f'{where}: it uses a target, so it needs `target = "required"` or "optional".')
        among(where, (move.fallback, move.adds), self.readable, "stat or table")
        among(f"{where}.skill", [move.skill], self.book.skills, "skill")
        among(f"{where}.tables", move.tables, self.book.tables, "table")
        among(f"{where}.automatic", move.automatic, self.book.conditions, "condition")
        among(f"{where}.dc-of", [move.dc_of], self.book.conditions, "condition")
        _placeholders(f"{where}.does", move.does + move.fails)
        self.outcomes(f"{where}.outcomes", move.outcomes, move)
        for key, forbids in move.forbids.items():
            self.test(f"{where}.forbids.{key}", forbids.when, move)
            _placeholders(f"{where}.forbids.{key}", forbids.text)
        for key, modifier in move.modifiers.items():
            # An ability's option is the same on every move.
            if id(modifier) in self.sound or (modifier.ability and key in self.checked):
                continue
            read = self.options_read
            _key(f"{where}.modifiers.{key}", key)
            self.modifier(f"{where}.modifiers.{key}", modifier, move)
            if modifier.ability:
                self.checked.add(key)
            if read == self.options_read:
                self.sound.add(id(modifier))

    def modifier(self, where: str, modifier: Modifier, move: Move) -> None:
        more = (modifier.more_dice, modifier.more_damage, modifier.more_attacks, modifier.more_foes)
        for written in (modifier.roll, modifier.dc, modifier.damage, *more):
            self.sum(where, written, move)
        self.test(f"{where}.when", modifier.when, move)
        if modifier.needs not in ("", "take10", "take20"):
            self.reference(f"{where}.needs", "option", modifier.needs, move)
        self.offers(where, modifier.offers)
        among(f"{where}.then", [modifier.then], self.book.moves, "move")
        for key, voided in modifier.voided.items():
            self.test(f"{where}.voided.{key}", voided.when, move)
        among(f"{where}.type", [modifier.type], self.book.bonus_types, "bonus type")
        conditions = (modifier.condition, modifier.gains, modifier.assumes, modifier.gives)
        among(where, conditions, self.book.conditions, "condition")
        if modifier.value and modifier.value.every < 1:
            raise Refusal(f"{where}.value.every: it must be 1 or more.")
        if modifier.wield and not (0 < modifier.wield.dice <= 10 and 0 <= modifier.wield.multiplier <= 10):
            raise Refusal(f"{where}.wield: multiples stop at 10.")
        if changes := modifier.changes:
            self.sum(where, changes.roll, move, die=True)
            self.sum(where, changes.against, move, die=True)
            among(where, [changes.adds or ""], self.readable, "stat or table")
            if changes.outcomes is not None:
                self.outcomes(f"{where}.changes.outcomes", changes.outcomes, move)

    def offers(self, where: str, offers: Iterable[FollowUp]) -> None:
        for offer in offers:
            among(f"{where}.offers", [offer.move], self.book.moves, "move")
            _key(f"{where}.offers", offer.move, offer.label)

    def outcomes(self, where: str, rows: tuple[Outcome, ...], move: Move) -> None:
        margins = [row.margin for row in rows[:-1] if row.margin is not None]
        if not rows or rows[-1].margin is not None or len(margins) != len(rows) - 1:
            raise Refusal(f"{where}: every row needs a margin but the last, which takes whatever is left.")
        if margins != sorted(set(margins), reverse=True):
            raise Refusal(f"{where}: margins must fall from row to row.")
        for number, row in enumerate(rows):
            here = f"{where}[{number}]"
            check_record(self.book, here, row.steps, lambda at, written: self.sum(at, written, move))
            among(
                here,
                {*row.ends("actor"), *row.ends("target")} - {"chosen"},
                self.book.conditions,
                "condition",
            )
            among(f"{here}.then", [row.then], self.book.moves, "move")
            _placeholders(here, row.name + row.text)
            self.offers(here, (step for step in row.steps if isinstance(step, FollowUp)))
            require_fit(here, row, "move")
            lasts = [found for step in row.steps if isinstance(found := getattr(step, "lasts", 0), str)]
            if row.amount:
                self.sum(f"{here}.amount", row.amount.base, move)
                if row.amount.every < 1:
                    raise Refusal(f"{here}.amount.every: it must be 1 or more.")
            elif "siege" in row.facts or "amount" in lasts or "{amount}" in row.name + row.text:
                raise Refusal(f"{here}: it uses an amount, and has none.")
            if not all(map(_ROUNDS.fullmatch, lasts)):
                raise Refusal(f'{here}.lasts: write a number, dice such as "1d4+1", or "amount".')
