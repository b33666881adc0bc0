"""Which of a move's named circumstances apply to a play, and what each is worth."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec.structs import asdict, replace

from grammar.dice_notation import parse_expression
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.schema.moves import Modifier, Move, Value
from rules.budget import spend
from rules.creatures.suiting import suits
from rules.creatures.weapons import FEET
from rules.names import listed, suggestion
from rules.rule_kinds.attacks import Ignores
from rules.scene.check import Check
from rules.scene.sum_reader import SumReader
from rules.state.play import Options, Play
from rules.values.sums import Sum
from rules.values.terms import Term

TAKING = {"take10": 10, "take20": 20}
_TWICE = {"": Sum(), "best": Sum(1), "worst": Sum(-1)}


def applying(reader: SumReader) -> dict[str, Modifier]:
    move, typed = reader.move, reader.play.options
    unasked = reader.actor.book.unasked[reader.play.move]
    spend(10 + 5 * len(unasked) + len(move.modifiers) // 10)
    keys = [*filter({*typed, *unasked}.__contains__, move.modifiers)] if typed else unasked
    found, asks = {}, False
    for key in keys:
        modifier = move.modifiers[key]
        usual = modifier.value and modifier.value.default is not None
        if key in typed or usual or (reader.holds(modifier.when) if modifier.when else not modifier.typed):
            found[key] = modifier
        asks = asks or bool(modifier.value)
    if not (found or asks):
        return found
    if reader.play.vs is not None:
        # A jump with no distance only measures, unless it is given a DC.
        found = {key: each for key, each in found.items() if not (each.changes and each.changes.unopposed)}
    if any(modifier.reach for modifier in found.values()):
        reach = varied(move, found).reach
        found = {key: modifier for key, modifier in found.items() if modifier.reach in ("", reach)}
    chosen: dict[str, str] = {}
    for key, modifier in found.items():
        choice = "DC" if modifier.base is not None or modifier.difficulty else modifier.choice
        if choice and key in typed and chosen.setdefault(choice, key) != key:
            raise Refusal(f"`{chosen[choice]}` and `{key}` cannot both apply. Give one of them.")
    overruled = {part.name for part in move.against.parts if reader.play.vs is not None}
    for key in keys:
        modifier = move.modifiers[key]
        if modifier.value and modifier.value.required and key not in {*typed, *overruled}:
            raise Refusal(f"{move.name} needs `{key}=`: {modifier.text or 'its number'}.")
        if key in typed and modifier.needs and modifier.needs not in typed:
            needed = move.modifiers.get(modifier.needs, Modifier())
            raise Refusal(f"`{key}` needs `{modifier.needs}{'=' if needed.value else ''}` beside it.")
    helpers = sum(int(typed.get(key, 0)) for key, modifier in found.items() if modifier.group == "assists")
    if helpers > move.assists:
        raise Refusal(f"{move.name} allows at most {move.assists} to assist.")
    return found


def varied(move: Move, modifiers: dict[str, Modifier]) -> Move:
    """Returns the move with the keys that its options replace."""
    for modifier in modifiers.values():
        if modifier.changes:
            move = replace(move, **{k: v for k, v in asdict(modifier.changes).items() if v is not None})
        if modifier.lifts:
            move = replace(move, forbids={k: v for k, v in move.forbids.items() if k not in modifier.lifts})
    return move if move.backfires else _harmless(move)


def _harmless(move: Move) -> Move:
    """Returns the move without the rows in which a failure falls back on the actor."""
    rows = [row.without("provokes") for row in move.outcomes]
    if len(rows) > 2 and move.roller == "actor" and (rows[-2].margin or 0) < 0:
        rows[-2:] = [replace(rows[-2], margin=None)]
    return replace(move, outcomes=tuple(rows))


def option_terms(
    reader: SumReader, modifiers: dict[str, Modifier], side: Literal["roll", "dc", "twice"]
) -> list[Term]:
    if not modifiers:
        return []
    found = list(_worth(reader, modifiers, side))
    worst: dict[str, Term] = {}
    harder = -1 if side == "twice" or (side == "roll") == (reader.move.roller == "actor") else 1
    for group, term in found:
        if group not in worst or term.value * harder > worst[group].value * harder:
            worst[group] = term
    return [
        term
        if group in ("", "assists") or worst[group] is term
        else replace(term, suppressed="only the worst counts")
        for group, term in found
    ]


def _worth(reader: SumReader, modifiers: dict[str, Modifier], side: str) -> Iterator[tuple[str, Term]]:
    options = reader.play.options
    for key, modifier in modifiers.items():
        worth = modifier.roll if side == "roll" else modifier.dc if side == "dc" else _TWICE[modifier.twice]
        value, label = reader.number(worth), key.replace("-", " ")
        cancelled = ""
        if side == "twice":
            value *= all(instead for other, instead in modifier.beside.items() if other in options)
        elif worth and (other := next((other for other in modifier.beside if other in options), "")):
            # An option that another cancels is shown, so that it is seen not to count.
            cancelled = "" if modifier.beside[other] or key not in options else f"not with {other}"
            value = value if cancelled else modifier.beside[other]
        if (counted := modifier.value) and counted.kind == "number":
            given = int(options.get(key, counted.default or 0))
            value *= max(0, given - counted.free) // counted.every
        if value:
            void = cancelled or voiding(reader, key) or _out_of_place(reader, modifier)
            term = Term(label, value, modifier.type, void, modifier.natural)
            yield modifier.group, _by_the_sheets(reader, key, modifier, worth, term)


def _by_the_sheets(reader: SumReader, key: str, modifier: Modifier, worth: Sum, term: Term) -> Term:
    """Returns a modifier's term with any test that voids it, and with whose sheets it would give away."""
    rests_on = reader.sheets_read(worth)
    if modifier.when and key not in reader.play.options:
        rests_on += reader.sheets_tested(modifier.when)
    if rests_on:
        term = replace(term, rests_on=rests_on)
    voided = next((found for found in modifier.voided.values() if reader.holds(found.when)), None)
    if voided is None:
        return term
    voided_by = reader.sheets_tested(voided.when)
    if voided_by and term.suppressed:
        return term
    return replace(term, suppressed=voided.text, voided_by=voided_by)


def voiding(reader: SumReader, key: str) -> str:
    """Returns the name of the actor's ability that does away with this option, or an empty string."""
    settings = (reader.play.move, reader.move.reach)
    able = (each for each in reader.actor.rules.of(Ignores) if key in each.rule.options)
    return next((each.source for each in able if not each.owned or suits(each.owned.ability, settings)), "")


def _out_of_place(reader: SumReader, modifier: Modifier) -> str:
    """Returns why a modifier is not for this roll or this distance, or an empty string."""
    if modifier.rolls and modifier.rolls != reader.play.chosen:
        return f"it is for {reader.actor.book.label(modifier.rolls)}"
    return f"past {modifier.within} feet" if is_beyond(reader.play, modifier.within) else ""


def feet_of(play: Play) -> int:
    """Returns the distance to the target, or 0 where the play gives none."""
    return int(play.options.get(FEET, 0))


def is_beyond(play: Play, feet: int) -> bool:
    """Tells whether the play gives a distance that is past this limit. A limit of 0 is none."""
    return 0 < feet < feet_of(play)


def as_typed(book: Book, play: Play) -> Move:
    """Returns the play's move with the keys that its typed options replace."""
    move = book.moves[play.move]
    return varied(move, {key: move.modifiers[key] for key in play.options if key in move.modifiers})


def setting_the_dc(move: Move) -> str:
    keys = [f"`{key}`" for key, found in move.modifiers.items() if found.base is not None]
    return listed(keys) if keys else ""


def named_condition(modifiers: Mapping[str, Modifier], options: Options) -> str:
    """Returns the condition that one of these modifiers names, or an empty string."""
    for key, modifier in modifiers.items():
        if modifier.condition or (modifier.value and modifier.value.kind == "condition"):
            return modifier.condition or str(options.get(key, ""))
    return ""


def chosen_condition(check: Check) -> str:
    """Returns the condition that an option names, for an outcome that gives `chosen`."""
    return named_condition(check.modifiers, check.play.options)


def check_value(book: Book, name: str, value: Value, given: int | str) -> None:
    """Refuses a value that the option does not take."""
    if value.kind == "dice":
        parse_expression(str(given))
    elif value.kind == "condition":
        if given not in book.conditions:
            hint = suggestion(str(given), book.conditions)
            raise Refusal(f"There is no condition `{str(given)[:40]}`.{hint}")
    elif not isinstance(given, int) or not value.least <= given <= value.most:
        raise Refusal(f"`{name}` runs from {value.least} to {value.most:,}.")


def check_stored(book: Book, play: Play) -> None:
    """Refuses a stored play that does not fit this book, as the rules may have changed since."""
    if (move := book.moves.get(play.move)) is None:
        raise Refusal(f"{book.name} has no move `{play.move[:40]}`.")
    for name, given in play.options.items():
        if name not in move.modifiers and name not in TAKING:
            raise Refusal(f"{move.name} has no option `{name[:40]}`.")
        if name in move.modifiers and (value := move.modifiers[name].value):
            check_value(book, name, value, given)
        elif given != 1:
            raise Refusal(f"`{name}` takes no value. Type it alone.")
