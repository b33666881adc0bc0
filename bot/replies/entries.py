"""A ruleset's records as look-ups. Every number is read from the record that is played."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from rules.book.book import Book
from rules.book.moves import Modifier, Move, Outcome
from rules.book.schema import Condition, Entry, Table
from rules.book.sums import Sum

_WHO = {"actor": "you", "target": "the target", "condition": "the condition"}
_TAKING = {"no": "no", "yes": "yes", "outside-combat": "outside combat"}
_NATURALS = {
    "decide": "A natural 20 succeeds and a natural 1 fails.",
    "twenty": "A natural 20 succeeds.",
    "shift": "A natural 20 is one step better and a natural 1 one step worse.",
}
_DAMAGE = {
    "dice": "the weapon's dice alone",
    "weapon": "full weapon damage",
    "critical": "a critical hit's damage",
    "maximum": "the weapon's maximum damage",
    "item": "weapon damage to the item",
}


def sum_text(book: Book, written: Sum) -> str:
    parts = [f" + d{written.die}"] * bool(written.die)
    for part in written.parts:
        name = {"chosen": "bonus", "opposed": "bonus"}.get(part.name) or book.label(part.name)
        scales = "".join(f"{'×' if operator == '*' else '/'}{by}" for operator, by in part.scales)
        parts.append(f" {'+' if part.sign > 0 else '-'} {name if part.name else part.number}{scales}")
    return "".join(parts).removeprefix(" + ").strip() or "0"


def _signed(book: Book, written: Sum) -> str:
    return (
        f"{written.constant:+}"
        if written.constant is not None
        else f"+ {sum_text(book, written)}".replace("+ - ", "- ")
    )


def table_line(book: Book, key: str) -> str:
    table: Table = book.tables[key]
    rows = [f"{step}: {sum_text(book, value)}" for step, value in table.steps.items()]
    rows += [f"otherwise {sum_text(book, table.otherwise)}"] * bool(table.otherwise)
    name = book.label(key)
    return (
        f"{name[:1].upper()}{name[1:]}, by {book.label(table.by)}: {' · '.join(rows)}. {table.text}".strip()
    )


def roll_line(book: Book, move: Move) -> str:
    if not move.roll:
        return "No roll."
    against = sum_text(book, move.against) if move.against else ""
    if (move.against.constant is not None and against) or move.roller == "target" or len(move.against.parts) > 1:
        against = f"DC {against}"
    elif not against and not move.unopposed:
        against = f"a {move.difficulty.title()} DC (give it with `vs N`)" if move.difficulty else "the DC"
    least = f", at least {move.at_least}" if move.at_least is not None else ""
    who = "The target rolls" if move.roller == "target" else "Roll:"
    return f"{who} {sum_text(book, move.roll)}{f' vs {against}{least}' if against else ''}"


def _band(move: Move, at: int, rows: tuple[Outcome, ...]) -> str:
    row, above = rows[at], rows[at - 1].margin if at else None
    won, lost = ("Saved", "Save failed") if move.roller == "target" else ("Success", "Failure")
    natural = f", or a natural {row.natural}" if row.natural else ""
    if len(rows) == 1:
        return "Result"
    if move.roll.die > 20:
        base = move.against.constant or 0
        return f"{base + (row.margin or 0)} to {move.roll.die if above is None else base + above - 1}"
    if row.margin is not None and row.margin >= 0:
        return f"{won}{f' by {row.margin} or more' if row.margin else ''}{natural}"
    if row.margin is not None:
        return f"{lost} by {-row.margin} or less{natural}"
    return f"{lost}{f' by {1 - above} or more' if above and above < 0 else ''}{natural}"


def _result(book: Book, move: Move, row: Outcome) -> str:
    values = _WHO | {"actor": "the actor", "amount": "N"}
    name, text = row.name, row.text
    for placeholder, value in values.items():
        name, text = (part.replace(f"{{{placeholder}}}", value) for part in (name, text))
    parts = [name * ("{amount}" not in row.name or not text), text]
    for who, gains in (("target", row.target_gains), ("actor", row.actor_gains)):
        lasts = "N rounds" if row.rounds == "amount" else f"{row.rounds} round{'s' * (row.rounds != 1)}"
        named = ", ".join("the condition picked" if key == "chosen" else book.label(key) for key in gains)
        stage = f" {row.stage}" * (row.stage > 1)
        parts += [
            f"{named}{stage}{' (the actor)' * (who == 'actor')}{f' for {lasts}' * bool(row.rounds)}"
        ] * bool(gains)
    if row.amount and (row.amount.step or "{amount}" in row.name + row.text):
        step = f", +{row.amount.step} for every {row.amount.every} over" if row.amount.step else ""
        most = f", at most {row.amount.most}" if row.amount.most is not None else ""
        parts.append(f"N is {sum_text(book, row.amount.base)}{step}{most}")
    if row.hurts:
        amount = " + ".join(
            filter(None, (row.hurts.dice, sum_text(book, row.hurts.plus) * bool(row.hurts.plus)))
        )
        parts.append(
            f"the {row.hurts.who} takes {amount} {'nonlethal' * row.hurts.nonlethal or row.hurts.type or 'damage'}"
        )
    parts += [
        _DAMAGE.get(row.damage or "", ""),
        "provokes" * row.provokes,
        ", ".join(map(book.label, row.shows)),
    ]
    return " ".join(f"{part[0].upper()}{part[1:].rstrip('.')}." for part in parts if part)


def outcome_lines(book: Book, move: Move, rows: tuple[Outcome, ...]) -> list[str]:
    results = [(_band(move, at, rows), _result(book, move, row)) for at, row in enumerate(rows)]
    return [f"{band}: {result}" for band, result in results if result]


def _worth(book: Book, modifier: Modifier) -> str:
    parts = [f"DC {modifier.base}"] * (modifier.base is not None) + [
        f"{modifier.difficulty.title()} DC"
    ] * bool(modifier.difficulty)
    parts += [_signed(book, modifier.roll)] * bool(modifier.roll) + [
        f"DC {_signed(book, modifier.dc)}"
    ] * bool(modifier.dc)
    if parts and (value := modifier.value):
        parts[-1] += (
            f" {f'per {value.every}' if value.every > 1 else 'each'}{f' past {value.free}' * bool(value.free)}"
        )
    parts += [f"{instead:+} with `{other}`" for other, instead in modifier.beside.items()]
    parts += [f"{modifier.miss_chance}% miss chance"] * bool(modifier.miss_chance and not modifier.value)
    parts += [f"on a natural {modifier.natural}"] * (modifier.natural is not None)
    if modifier.changes and modifier.changes.against and modifier.changes.against.constant is not None:
        parts.append(f"DC {modifier.changes.against.constant}")
    return ", ".join(parts)


def _modifier_lines(book: Book, move: Move) -> Iterator[str]:
    def meaning(pair: tuple[str, Modifier]) -> tuple[str, str]:
        return _worth(book, pair[1]), pair[1].text

    for (worth, text), same in groupby(move.modifiers.items(), meaning):
        modifiers = dict(same)
        names = [
            f"`{key}{'=N' * bool(m.value)}`" if m.typed and not m.when else key.replace("-", " ").capitalize()
            for key, m in modifiers.items()
        ]
        automatic = all(m.when or not m.typed for m in modifiers.values())
        if worth or text or not automatic:
            yield f"• {' '.join((', '.join(names), worth)).strip()}{' (by itself)' * automatic}{f': {text}' * bool(text)}"


def move_lines(book: Book, key: str) -> list[str]:
    move = book.moves[key]
    limits = [f"at most {move.max_larger} size larger"] * (move.max_larger is not None)
    limits += [f"at least {move.min_larger} sizes larger"] * (move.min_larger is not None)
    taking = f"Take 10: {_TAKING[move.take10]} · Take 20: {_TAKING[move.take20]}"
    provokes = move.provokes or f"Yes, without {move.provokes_unless.title()}" * bool(move.provokes_unless)
    modifiers = list(_modifier_lines(book, move))
    lines = [
        move.text,
        f"Action: {move.action}" * bool(move.action),
        roll_line(book, move),
        f"Target: {', '.join(limits)}" * bool(limits),
        *(
            forbids.text.replace("{actor}", "One who").replace("{target}", "What")
            for forbids in move.forbids.values()
            if "{" not in forbids.text
        ),
        *outcome_lines(book, move, move.outcomes),
        f"A success deals {_DAMAGE.get(move.damage)}." * (move.damage != "none"),
        _NATURALS.get(move.naturals, ""),
        *(table_line(book, table) for table in move.tables),
        *move.notes,
        f"{taking} · Assists: {f'up to {move.assists}' if move.assists else 'no'}" * bool(move.skill),
        " · ".join(
            filter(
                None, (f"Retry: {move.retry}" * bool(move.retry), f"Provokes: {provokes}" * bool(provokes))
            )
        ),
        f"Ruling: {move.ruling}" * bool(move.ruling),
        f"`!{example(key, move)}`",
        *["Modifiers:"] * bool(modifiers),
        *modifiers,
    ]
    return [line for line in lines if line]


def example(key: str, move: Move) -> str:
    return f"{key} {move.example or 'goblin' * (move.target == 'required')}".strip()


def _changes(book: Book, changes: Mapping[str, Sum]) -> str:
    return ", ".join(f"{_signed(book, change)} {book.label(key)}" for key, change in changes.items())


def condition_lines(book: Book, condition: Condition) -> list[str]:
    settings = {"source": "against whoever gave it"}
    lines = [
        " · ".join(filter(None, (condition.severity.capitalize(), condition.descriptor))),
        condition.text,
        _changes(book, condition.changes)
        + (" (each stage)" if condition.stages != "no" and condition.changes else ""),
        *(
            f"{settings.get(on, on).capitalize()}: {_changes(book, changes)}"
            for on, changes in condition.on.items()
        ),
        *(f"Foes in {on}: {_changes(book, changes)}" for on, changes in condition.grants.items()),
        *(f"Loses its {book.label(bonus)} bonus to AC." for bonus in condition.denies),
        *(f"{book.label(ability)} counts as 0." for ability in condition.zeroes),
        f"Its attacks have a {condition.miss_chance}% miss chance." * bool(condition.miss_chance),
        f"Attacks on it have a {condition.concealment}% miss chance." * bool(condition.concealment),
        "Takes no actions." * ("no-actions" in condition.traits),
        "Makes no attacks of opportunity." * ("no-opportunity" in condition.traits),
        f"Also {', '.join(map(book.label, condition.implies))}." * bool(condition.implies),
        f"Replaces {', '.join(map(book.label, condition.replaces))}." * bool(condition.replaces),
        f"Given again, it becomes {book.label(condition.escalates)}." * bool(condition.escalates),
        f"Immune: {', '.join(condition.immune)}." * bool(condition.immune),
        f"Ends: {condition.ends}" * bool(condition.ends),
        f"Ruling: {condition.ruling}" * bool(condition.ruling),
    ]
    return [line for line in lines if line]


def entry_lines(book: Book, entry: Entry) -> list[str]:
    tables = [table_line(book, table) for table in entry.tables]
    return [*entry.text.strip().splitlines(), *tables, *[f"Ruling: {entry.ruling}"] * bool(entry.ruling)]


def skill_lines(book: Book, key: str) -> list[str]:
    skill = book.skills[key]
    uses = sorted(move.name for move in book.moves.values() if move.skill == key)
    lines = [
        skill.text,
        f"Ability: {book.label(skill.ability)} · Armor check penalty: {'yes' if skill.armor_check else 'no'}",
    ]
    lines += [f"Synergy: {sum_text(book, skill.synergy)}"] * bool(skill.synergy)
    lines += [
        *(f"• {use}" for use in uses),
        f"`!skill {uses[0].lower()}` shows one." if uses else f"`!check {key} vs 15`",
    ]
    return [line for line in lines if line]
