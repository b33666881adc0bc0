"""A book's sums, durations, rules and steps in words, as look-ups and replies say them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import asdict, replace

from rules.book.book import Book
from rules.book.schema.actions import Outcome
from rules.names import listed
from rules.rule_kinds import AnyRule
from rules.rule_kinds.base import CHOICE, of_kind
from rules.rule_kinds.bonus import Bonus
from rules.state.sheet import ABILITIES, skill_of_field
from rules.values.amounts import Amount, Duration
from rules.values.sums import Sum

_NAMED = {
    "chosen": "your bonus",
    "opposed": "their bonus",
    "number": "the number on the sheet",
    "total": "your result",
}


def _stat_name(book: Book, key: str) -> str:
    skill = book.skills.get(skill_of_field(key))
    if skill and key not in book.stats:
        return f"{skill.name} ({key.partition('-')[2].replace('-', ' ')})"
    return _NAMED.get(key) or book.label(key)


def sum_text(book: Book, written: Sum, names: Mapping[str, str] | None = None) -> str:
    """Returns a sum in words. `names` has better words for some of its parts."""
    text = f"d{written.die}" if written.die else ""
    for part in written.parts:
        name = (names or {}).get(part.name) or _stat_name(book, part.name)
        sign = (" + " if text else "") if part.sign > 0 else " - " if text else "-"
        text += sign + (_scaled(name, part.scales) if part.name else str(abs(part.scaled(part.number))))
    return text or "0"


def _scaled(name: str, scales: Sequence[tuple[str, int]]) -> str:
    """Returns a multiple in words: `half level`, `twice Str`, `10 for every 10 feet`."""
    many = f"{name}s" if name.endswith("level") else name
    match scales:
        case []:
            return name
        case [("/", 2)]:
            return f"half {name}"
        case [("*", 2)]:
            return f"twice {name}"
        case [("*", times)]:
            return f"{times} × {name}"
        case [("/", every)]:
            return f"1 for every {every} {many}"
        case [("/", every), ("*", times)]:
            return f"{times} for every {every} {many}"
        case [("*", 3), ("/", 2)]:
            return f"1½ × {name}"
    return name + "".join(f"{'×' if operator == '*' else '/'}{by}" for operator, by in scales)


_WITH = {
    "weapon": "a weapon",
    "natural": "a natural weapon",
    "melee": "a melee attack",
    "ranged": "a ranged attack",
    "weapon-melee": "a melee weapon",
    "unarmed-strike": "an unarmed strike",
    "club": "a club",
    "quarterstaff": "a quarterstaff",
}
_SAID = {"attack": "to hit"} | {
    f"{key}-{rolls}": f"{key.title()} {rolls}" for key in ABILITIES for rolls in ("skills", "checks")
}
_AGAINST = {"spell": "spells", "mind-affecting": "mind-affecting effects", "death": "death effects"}


def _occasions(on: tuple[str, ...]) -> str:
    if means := [_WITH[word] for word in on if word in _WITH]:
        return f" with {listed(means)}"
    return f" against {listed(_AGAINST.get(word, word.replace('-', ' ')) for word in on)}" if on else ""


def rules_text(book: Book, rules: Sequence[AnyRule]) -> str:
    """Returns what some rules do, as in `+4 Str and Con, DR 10/adamantine`."""
    alike: dict[tuple[str, str], list[str]] = {}
    more = []
    for bonus in of_kind(rules, Bonus):
        by = f"{bonus.by:+}" if isinstance(bonus.by, int) else _amount_text(book, bonus)
        if bonus.by:
            for stat in bonus.to:
                if stat == "attacks":
                    more.append(f"{by} attack in a full attack")
                else:
                    occasions = _occasions(
                        (*bonus.on, *filter(None, [bonus.against and f"{bonus.against} foes"]))
                    )
                    if bonus.when and bonus.when.is_:
                        occasions += f" when {bonus.when.is_}"
                    if bonus.type in ("armor", "shield") and by.startswith("-"):
                        occasions += f" from its {bonus.type}"
                    alike.setdefault((by, occasions), []).append(_SAID.get(stat) or book.label(stat))
    bonuses = (
        f"{by} {'on ' if stats[0] in ('saves', 'checks') else ''}{listed(stats, 'and')}{on}"
        for (by, on), stats in alike.items()
    )
    others = (_in_words(book, rule).describe(book.label) for rule in rules)
    return ", ".join(filter(None, (*bonuses, *more, *others)))


def _amount_text(book: Book, bonus: Bonus) -> str:
    assert isinstance(bonus.by, Amount)
    most = "" if bonus.most is None else f", at most {bonus.most}"
    return f"{'-' if bonus.penalty else '+'}({bonus.by.in_words(partial(sum_text, book))}{most})"


def _in_words(book: Book, rule: AnyRule) -> AnyRule:
    """Returns a rule with words in place of each number that is yet to be worked out."""
    amounts = {name: value for name, value in asdict(rule).items() if isinstance(value, Amount)}
    worded = {name: f"({each.in_words(partial(sum_text, book))})" for name, each in amounts.items()}
    chosen = {name: "the chosen energy" for name, value in asdict(rule).items() if value == CHOICE}
    return replace(rule, **worded, **chosen)


class Wording(NamedTuple):
    """What a step describes itself with."""

    book: Book
    row: Outcome
    of_a_power: bool = False

    def label(self, key: str) -> str:
        return self.book.label(key)

    def sum(self, written: Sum) -> str:
        return sum_text(self.book, written)

    def rules(self, rules: Sequence[AnyRule]) -> str:
        return rules_text(self.book, rules)

    def duration(self, lasts: int | str | Duration) -> str:
        """Returns words such as ` for 1d4 rounds`, or none for a length that is said elsewhere."""
        if isinstance(lasts, Duration):
            length = lasts.in_words(self.sum)
            return length and f" for {length} {lasts.unit}{'' if length == '1' else 's'}"
        return "" if lasts in (0, "amount") else f" for {lasts} round{'' if lasts == 1 else 's'}"

    def steps(self, row: Outcome) -> str:
        """Returns all that a row's steps do."""
        return "; ".join(filter(None, (step.describe(self._replace(row=row)) for step in row.steps)))
