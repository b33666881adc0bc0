"""Conditions, skills, tables and entries as look-ups. Every number comes from the record that is played."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, zip_longest

from bot.messages.reply import Marked
from bot.replies.labels import labelled, on_one_line
from bot.replies.outcomes import power_lines, told_once
from rules.book.book import Book
from rules.book.schema.abilities import Ability
from rules.book.schema.conditions import Condition
from rules.book.schema.gear import WeaponType
from rules.book.schema.moves import Move
from rules.book.schema.records import Entry, StepTable
from rules.book.wording import Wording, rules_text, sum_text
from rules.names import counted, sentence
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.defenses import Concealment
from rules.rule_kinds.hindrances import Bars, Denies, MissChance, Zeroes
from rules.rule_kinds.nature import Traits
from rules.state.sheet import SIZES
from rules.values.sums import Sum

_BARS = {
    "other-foes": "attacking anyone but its source",
    "actions": "any action but a free one",
    "standard": "standard actions",
    "full-round": "full-round actions",
    "physical-checks": "Strength and Dexterity checks",
    "run": "running",
    "charge": "charging",
    "two-handed": "two-handed weapons",
    "off-hand": "off-hand weapons",
    "ranged": "ranged attacks",
    "projectile": "shooting",
}
_SUMMARY = 90
_TRAITS = {"no-actions": "Takes no actions.", "no-opportunity": "Makes no attacks of opportunity."}


def summary(text: str) -> str:
    """Returns a text's first sentence, or as many of its clauses as fit a line of a menu."""
    first = re.split(r"(?<=[.!?])\s", re.sub(r" \(`[^()]*\)|`", "", text), maxsplit=1)[0].rstrip(".")
    if len(first) <= _SUMMARY:
        return first
    clauses = re.match(r".{50,}(?=[,:;] )", first[:_SUMMARY])
    return clauses[0] if clauses else textwrap.shorten(first, _SUMMARY, placeholder="…")


def labels(book: Book, keys: Iterable[str]) -> str:
    return ", ".join(map(book.label, keys))


def fixed(book: Book, written: Sum) -> int | None:
    """Returns the sum's value where that is the same for every creature, and otherwise None."""
    value = 0
    for part in written.parts:
        stat = book.stats.get(part.name)
        number = fixed(book, stat.formula) if stat and stat.formula else None if part.name else part.number
        if number is None:
            return None
        value += part.scaled(number)
    return value


def signed(book: Book, written: Sum) -> str:
    if (value := fixed(book, written)) is not None:
        return f"{value:+}"
    text = sum_text(book, written)
    return text if text.startswith("-") else f"+{text}"


def _spans(table: StepTable) -> Iterator[str]:
    """Yields the range that each step covers, such as `6–10`, `fine–tiny` or `31+`."""
    for step, after in zip_longest(table.steps, list(table.steps)[1:]):
        if table.by == "size":
            last = SIZES[SIZES.index(after) - 1] if after else step
        elif table.by and step.lstrip("-").isdecimal():
            last = str(int(after) - 1) if after and after.lstrip("-").isdecimal() else ""
        else:
            last = step
        yield step if last == step else f"{step}–{last}" if last else f"{step}+"


def table_line(book: Book, key: str) -> str:
    table = book.tables[key]
    values = [sum_text(book, value) for value in table.steps.values()]
    otherwise = sum_text(book, table.otherwise) if table.otherwise else ""
    if any(value.startswith("-") for value in values):
        values = [f"+{value}" if value.isdecimal() and value != "0" else value for value in values]
    steps = list(zip(_spans(table), values, strict=True))
    # Words that share a value are listed together.
    rows = [
        f"{', '.join(step for step, _ in alike)} → {value}"
        for value, alike in groupby(steps, key=lambda step: step[1])
    ]
    if otherwise and values and otherwise not in (value.removeprefix("+") for value in values):
        rows.append(f"otherwise {otherwise}")
    name, by = book.label(key), "" if table.by == "conditions" else book.label(table.by)
    heading = name if not by else f"by {by}" if by == name else f"{name} by {by}"
    return on_one_line({sentence(heading): f"{' · '.join(rows)}. {table.text}".strip()})


def _change(book: Book, key: str, change: Sum) -> str:
    number, name = fixed(book, change), book.label(key)
    if key.endswith("-skills"):
        name = sentence(name)
    if number is None:
        # The parts that are the same for everyone are given as a number.
        numbers = [fixed(book, Sum(f"{part.name or part.number}")) for part in change.parts]
        known = sum(part.scaled(n) for part, n in zip(change.parts, numbers, strict=True) if n is not None)
        return f"{known:+} {name} or more" if known > 0 else f"{signed(book, change)} to {name}"
    if key == "actions":
        return f"{counted(abs(number), 'action')} {'fewer' if number < 0 else 'more'}"
    return f"{number:+} {name}" if number else f"no {name} penalty"


def _setting(book: Book, word: str) -> str:
    return book.moves[word].name if word in book.moves else word.replace("-", " ")


def _figures(book: Book, condition: Condition) -> dict[str, str]:
    # A sum of stats reads badly, so it is left out where the text gives it in words.
    told = re.search(r"\d|half|twice|nothing to", condition.text)

    def changes(sums: Mapping[str, Sum]) -> str:
        shown = (key for key, change in sums.items() if not told or fixed(book, change) is not None)
        return ", ".join(_change(book, key, sums[key]) for key in shown)

    settings = {"source": "Against whoever gave it"}
    return {
        "Effect" if condition.stages == "no" else "Each stage": changes(condition.changes),
        **{settings.get(on) or sentence(_setting(book, on)): changes(by) for on, by in condition.on.items()},
        **{f"Foes' {_setting(book, on)} rolls": changes(by) for on, by in condition.grants.items()},
    }


def effect_of(book: Book, condition: Condition) -> str:
    """Returns what a condition does, on one line."""
    figures = [] if re.search(r"[-+]\d", condition.text) else labelled(_figures(book, condition))
    return " ".join((condition.text, *(f"{line.removeprefix('Effect: ')}." for line in figures))).strip()


def condition_lines(book: Book, condition: Condition) -> list[str]:
    rules = condition.rules
    facts = {
        **_figures(book, condition),
        "Bonus to AC lost": labels(book, [each for rule in of_kind(rules, Denies) for each in rule.bonuses]),
        "Counts as 0": labels(book, [each for rule in of_kind(rules, Zeroes) for each in rule.abilities]),
        "Miss chance on its attacks": ", ".join(f"{rule.percent}%" for rule in of_kind(rules, MissChance)),
        "Miss chance against it": ", ".join(f"{rule.percent}%" for rule in of_kind(rules, Concealment)),
        "Rules out": ", ".join(
            _BARS.get(word) or _setting(book, word) for rule in of_kind(rules, Bars) for word in rule.settings
        ),
        "Gives": rules_text(book, [rule for rule in rules if not isinstance(rule, MissChance | Concealment)]),
        "Also": labels(book, condition.implies),
        "Replaces": labels(book, condition.replaces),
        "Given again": book.label(condition.escalates),
        "Immune": ", ".join(condition.immune),
        "Ends": condition.ends,
        "Ruling": condition.ruling,
    }
    heading = " · ".join(filter(None, (sentence(condition.severity), condition.descriptor)))
    traits = [_TRAITS[trait] for rule in of_kind(rules, Traits) for trait in rule.names if trait in _TRAITS]
    return [*filter(None, (heading, condition.text)), *traits, *labelled(facts)]


def entry_lines(book: Book, entry: Entry) -> list[str]:
    tables = [table_line(book, table) for table in entry.tables]
    return [*entry.text.strip().splitlines(), *tables, *labelled({"Ruling": entry.ruling})]


def skill_lines(book: Book, key: str) -> list[str]:
    skill = book.skills[key]
    facts = {
        "Ability": book.label(skill.ability),
        "Armor check penalty": "yes" if skill.armor_check else "no",
        "Synergy": sum_text(book, skill.synergy) if skill.synergy else "",
    }
    uses: list[str] = [
        Marked(f"• {move.name}: {summary(move.text)}".rstrip(": "), strong=(move.name,))
        for move in uses_of(book, key).values()
    ]
    plain = f"It has no set uses in this book: the GM names a DC, as in `!check {key} vs N`."
    return [*filter(None, [skill.text]), on_one_line(facts), *(uses or [plain])]


def uses_of(book: Book, skill: str) -> dict[str, Move]:
    """Returns the moves that may be rolled with a skill, in the order of their names."""
    uses = ((key, move) for key, move in book.typed_moves.items() if skill in (move.skill, move.fallback))
    return dict(sorted(uses, key=lambda use: use[1].name))


def weapon_lines(book: Book, weapon: WeaponType) -> list[str]:
    """Returns a row of the weapon table as a look-up."""
    threat = f"{weapon.threat}–20" if weapon.threat < 20 else "20"
    facts = {
        "Damage": weapon.dice and f"{weapon.dice} ({weapon.small} if Small), {' or '.join(weapon.types)}",
        "Critical": weapon.dice and f"{threat}, ×{weapon.multiplier}",
        "A hit gives": book.label(weapon.gives),
        "Range": f"{weapon.range} feet" if weapon.range else "",
    }
    return [sentence(", ".join(weapon.traits)), *labelled(facts)]


def _affliction_lines(book: Book, ability: Ability) -> list[str]:
    assert ability.does
    save, *rest = ability.figures.split(", ")
    facts = {"Save": save}
    for figure in rest:
        word, _, value = figure.partition(" ")
        facts |= {word.title(): value} if word.isalpha() else {"Frequency": figure}
    rows = {
        "Each failed save" if row.on == "again" else "At first": Wording(book, row, True).steps(row)
        or row.text.removesuffix(".")
        for row in ability.does.outcomes
    }
    return [
        ability.text,
        on_one_line(facts),
        *labelled({when: f"{sentence(told_once([text]))}." for when, text in rows.items()}),
        *labelled({"Left to the GM": ability.left, "Type": f"`!expose mira {ability.name.lower()}`"}),
    ]


def ability_lines(book: Book, key: str) -> list[str]:
    """Returns an ability or a feat as a look-up, with how it is typed."""
    ability = book.abilities[key]
    name = ability.name.lower()
    if ability.is_named_affliction:
        return _affliction_lines(book, ability)
    if ability.option:
        command = "fa" if ability.option.attacks == "full" else "attack"
        typed = f"`!{command} goblin {next(iter(ability.initials), name)}`"
        if ability.option.keeps:
            typed += f", or `!stance {name}` to keep it on."
    elif "use" in ability.when:
        typed = f"`!{name}{'' if ability.does and ability.does.targets in ('self', 'allies') else ' goblin'}`"
    elif ability.left and not (ability.does or ability.allows):
        typed = ""
    else:
        typed = "It is offered as a button." if ability.allows else "It is played by itself."
    where = f"On a sheet it goes under `{'feats' if ability.feat else 'special'}`."
    played = power_lines(book, ability.does) if ability.does else []
    return [
        ability.text,
        *played,
        *labelled({"Left to the GM": ability.left, "Ruling": ability.ruling}),
        where,
        typed,
    ]
