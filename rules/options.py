"""Which of a move's named circumstances apply to a play, and what each is worth."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import asdict, replace

from grammar.errors import Refusal
from rules.book.moves import Modifier, Move
from rules.check import Options
from rules.names import listed
from rules.reader import Reader
from rules.terms import Term

TAKING = {"take10": 10, "take20": 20}


def applying(reader: Reader) -> dict[str, Modifier]:
    move, typed = reader.move, reader.play.options
    found = {
        key: modifier
        for key, modifier in move.modifiers.items()
        if key in typed
        or not modifier.typed
        or (modifier.when and reader.holds(modifier.when))
        or (modifier.value and modifier.value.default is not None)
    }
    chosen: dict[str, str] = {}
    for key, modifier in found.items():
        choice = "DC" if modifier.base is not None or modifier.difficulty else modifier.choice
        if choice and key in typed and chosen.setdefault(choice, key) != key:
            raise Refusal(f"`{chosen[choice]}` and `{key}` cannot both apply. Give one of them.")
    overruled = {part.name for part in move.against.parts if reader.play.vs is not None}
    for key, modifier in move.modifiers.items():
        if modifier.value and modifier.value.required and key not in {*typed, *overruled}:
            raise Refusal(f"{move.name} needs `{key}=`: {modifier.text or 'its number'}.")
    helpers = sum(int(typed.get(key, 0)) for key, modifier in found.items() if modifier.group == "assists")
    if helpers > move.assists:
        raise Refusal(f"{move.name} allows at most {move.assists} to assist.")
    return found


def varied(move: Move, modifiers: dict[str, Modifier]) -> Move:
    """The move with the keys that its options replace."""
    for modifier in modifiers.values():
        if modifier.changes:
            move = replace(move, **{k: v for k, v in asdict(modifier.changes).items() if v is not None})
    return move


def option_terms(reader: Reader, modifiers: dict[str, Modifier], side: Literal["roll", "dc"]) -> list[Term]:
    found = list(_worth(reader, modifiers, side))
    worst: dict[str, Term] = {}
    harder = -1 if (side == "roll") == (reader.move.roller == "actor") else 1
    for group, term in found:
        if group not in worst or term.value * harder > worst[group].value * harder:
            worst[group] = term
    return [
        term
        if group in ("", "assists") or worst[group] is term
        else replace(term, suppressed="only the worst counts")
        for group, term in found
    ]


def _worth(reader: Reader, modifiers: dict[str, Modifier], side: str) -> Iterator[tuple[str, Term]]:
    options = reader.play.options
    for key, modifier in modifiers.items():
        worth = modifier.roll if side == "roll" else modifier.dc
        value, label = reader.number(worth), key.replace("-", " ")
        if worth:
            value = next((instead for other, instead in modifier.beside.items() if other in options), value)
        if (counted := modifier.value) and counted.kind == "number":
            given = int(options.get(key, counted.default or 0))
            value *= max(0, given - counted.free) // counted.every
        if value:
            yield modifier.group, Term(label, value, modifier.type, natural=modifier.natural)


def written(options: Options, move: Move) -> str:
    """Options as they are typed."""
    valued = {key for key, modifier in move.modifiers.items() if modifier.value}
    return " ".join(f"{key}={value}" if key in valued else key for key, value in options.items())


def setting_the_dc(move: Move) -> str:
    keys = [f"`{key}`" for key, found in move.modifiers.items() if found.base is not None]
    return listed(keys) if keys else ""
