"""A move as a look-up. Every number comes from the record that is played."""

from collections.abc import Iterator
from itertools import groupby

from bot.replies.entries import labelled, labels, sentence, signed, sum_text, table_line
from rules.book.book import Book
from rules.book.moves import Modifier, Move, Outcome
from rules.names import counted

_STAND_INS = {"actor": "the actor", "target": "the target", "condition": "the condition", "amount": "N"}
_TAKING = {"no": "no", "yes": "yes", "outside-combat": "outside combat"}
_NATURALS = {
    "decide": "20 succeeds, 1 fails",
    "twenty": "20 succeeds",
    "shift": "20 is one step better, 1 one step worse",
}
_DAMAGE = {
    "dice": "the weapon's dice alone",
    "weapon": "full weapon damage",
    "critical": "a critical hit's damage",
    "maximum": "the weapon's maximum damage",
    "item": "weapon damage to the item",
}


def _general(text: str) -> str:
    for placeholder, words in _STAND_INS.items():
        text = text.replace(f"{{{placeholder}}}", words)
    return text


def _against(book: Book, move: Move) -> str:
    if not move.against:
        return f"a {move.difficulty.title()} DC (give it with `vs N`)" if move.difficulty else "the DC"
    plain_stat = move.against.constant is None and len(move.against.parts) == 1 and move.roller == "actor"
    text = sum_text(book, move.against) if plain_stat else f"DC {sum_text(book, move.against)}"
    return text if move.at_least is None else f"{text}, at least {move.at_least}"


def _roll(book: Book, move: Move) -> str:
    if not move.roll:
        return "none"
    rolled = sum_text(book, move.roll) + (", by the target," if move.roller == "target" else "")
    return rolled if move.unopposed or move.roll.die > 20 else f"{rolled} vs {_against(book, move)}"


def _band(move: Move, row: Outcome, above: int | None) -> str:
    """The rolls that reach this row, where `above` is the margin of the row before."""
    won, lost = ("Saved", "Save failed") if move.roller == "target" else ("Success", "Failure")
    if row.margin is None and above is None:
        return "Result"
    if move.roll.die > 20:
        base = move.against.constant or 0
        return f"{base + (row.margin or 0)} to {move.roll.die if above is None else base + above - 1}"
    if row.margin is None:
        band = f"{lost} by {1 - above} or more" if above and above < 0 else lost
    elif row.margin < 0:
        band = f"{lost} by {-row.margin} or less"
    else:
        band = f"{won} by {row.margin} or more" if row.margin else won
    return f"{band}, or a natural {row.natural}" if row.natural else band


def _results(book: Book, row: Outcome) -> Iterator[str]:
    if "{amount}" not in row.name or not row.text:
        yield _general(row.name)
    lasts = "N rounds" if row.rounds == "amount" else counted(row.rounds, "round")
    for whose, gains in (("", row.target_gains), (" (the actor)", row.actor_gains)):
        if named := ", ".join(
            "the condition picked" if key == "chosen" else book.label(key) for key in gains
        ):
            stage = f" {row.stage}" if row.stage > 1 else ""
            yield named + stage + whose + (f" for {lasts}" if row.rounds else "")
    yield _general(row.text)
    if (amount := row.amount) and (amount.step or "{amount}" in row.name + row.text):
        step = f", +{amount.step} for every {amount.every} over" if amount.step else ""
        most = "" if amount.most is None else f", at most {amount.most}"
        yield f"N is {sum_text(book, amount.base)}{step}{most}"
    if hurts := row.hurts:
        size = " + ".join(filter(None, (hurts.dice, sum_text(book, hurts.plus) if hurts.plus else "")))
        yield f"the {hurts.who} takes {size} {'nonlethal' if hurts.nonlethal else hurts.type or 'damage'}"
    yield _DAMAGE.get(row.damage or "", "")
    yield "provokes" if row.provokes else ""
    yield labels(book, row.shows)


def _outcome_lines(book: Book, move: Move) -> list[str]:
    margins = (None, *(row.margin for row in move.outcomes))
    return labelled(
        {
            _band(move, row, above): " ".join(f"{sentence(p.rstrip('.'))}." for p in _results(book, row) if p)
            for row, above in zip(move.outcomes, margins, strict=False)
        }
    )


def _worth(book: Book, modifier: Modifier) -> Iterator[str]:
    each = ""
    if value := modifier.value:
        each = f" per {value.every}" if value.every > 1 else " each"
        each += f" past {value.free}" if value.free else ""
    against = modifier.changes.against if modifier.changes else None
    if (base := against.constant if against else modifier.base) is not None:
        yield f"DC {base}"
    if modifier.difficulty:
        yield f"{modifier.difficulty.title()} DC"
    if modifier.roll:
        yield signed(book, modifier.roll) + each
    if modifier.dc:
        yield f"DC {signed(book, modifier.dc)}{each}"
    yield from (f"{instead:+} with `{other}`" for other, instead in modifier.beside.items())
    if modifier.miss_chance and not modifier.value:
        yield f"{modifier.miss_chance}% miss chance"
    if modifier.natural is not None:
        yield f"on a natural {modifier.natural}"


def _modifier_lines(book: Book, move: Move) -> Iterator[str]:
    """Neighbours that mean the same share a line."""

    def meaning(key: str) -> tuple[str, str, bool]:
        modifier = move.modifiers[key]
        return ", ".join(_worth(book, modifier)), modifier.text, key in move.options

    for (worth, text, typed), keys in groupby(move.modifiers, meaning):
        if typed:
            name = ", ".join(f"`{move.options[key]}`".replace("=`", "=N`") for key in keys)
        elif worth or text:
            name = ", ".join(sentence(key.replace("-", " ")) for key in keys) + " (by itself)"
        else:
            continue
        yield ": ".join(filter(None, (f"• {name} {worth}".strip(), text)))


def example(key: str, move: Move) -> str:
    return f"{key} {move.example or ('goblin' if move.target == 'required' else '')}".strip()


def move_lines(book: Book, key: str) -> list[str]:
    move = book.moves[key]
    sizes = {"at most": move.max_larger, "at least": move.min_larger}
    target = ", ".join(f"{bound} {counted(n, 'size')} larger" for bound, n in sizes.items() if n is not None)
    help = {
        "Take 10": _TAKING[move.take10],
        "Take 20": _TAKING[move.take20],
        "Assists": f"up to {move.assists}" if move.assists else "no",
    }
    unless = f"Yes, without {move.provokes_unless.title()}" if move.provokes_unless else ""
    modifiers = list(_modifier_lines(book, move))
    lines = [
        move.text,
        *labelled({"Action": move.action, "Roll": _roll(book, move), "Target": target}),
        *(forbids.text for forbids in move.forbids.values() if "{" not in forbids.text),
        *_outcome_lines(book, move),
        *labelled({"Damage": _DAMAGE.get(move.damage, ""), "Natural": _NATURALS.get(move.naturals, "")}),
        *(table_line(book, table) for table in move.tables),
        *move.notes,
        " · ".join(labelled(help)) if move.skill else "",
        " · ".join(labelled({"Retry": move.retry, "Provokes": move.provokes or unless})),
        *labelled({"Ruling": move.ruling}),
        f"`!{example(key, move)}`",
        "Modifiers:" if modifiers else "",
        *modifiers,
    ]
    return [line for line in lines if line]
