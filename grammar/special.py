"""A sheet's abilities, each as its name and the figures that are written with it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput
from msgspec import Struct
from msgspec.structs import replace

from grammar.caching import by_text
from grammar.errors import Refusal

ROUNDS_IN = {"r": 1, "m": 10, "h": 600, "d": 14_400, "w": 100_800}
_MOST_DICE, _DEEPEST = 100, 5
_AMOUNT = re.compile(r"\d*d\d+(?: ?[+-] ?\d+)?|\d+", re.IGNORECASE)
_JOINTS = ("plus", "and", "or")


class Quantity(NamedTuple):
    """Dice or a number, with the words after it: `1d4 Con damage`."""

    amount: str
    words: tuple[str, ...]


class Length(NamedTuple):
    """A length of time: dice or a number, of a unit that is so many rounds."""

    amount: str
    unit: int = 1


class Figures(Struct, frozen=True):
    """All that is written with an ability. What the figures mean is the ability's business."""

    words: tuple[str, ...] = ()
    # How many of the words are its name.
    named: int = 0
    quantities: tuple[Quantity, ...] = ()
    # Every number that stands alone, and those of them that have a sign.
    numbers: tuple[int, ...] = ()
    bonuses: tuple[int, ...] = ()
    dc: int | None = None
    feet: int | None = None
    ac: int | None = None
    hp: int | None = None
    critical: str = ""
    lasts: Length | None = None
    recharge: Length | None = None
    onset: Length | None = None
    # `3/day` and `1/round for 6 rounds`: how often, in how many rounds, and how many times in all.
    uses: int | None = None
    period: int = 0
    times: int = 0
    # The saves in a row that cure it.
    cure: int = 0
    # The creature whose own version it is, as in `musk (skunk's)`.
    owner: str = ""
    # What is named after `plus` with no amount, as in `1d6 plus poison`. These are not among the words.
    carries: tuple[str, ...] = ()


class Written(Struct, frozen=True):
    """One ability, or one clause within its brackets."""

    name: str
    text: str
    figures: Figures
    clauses: tuple["Written", ...] = ()


@cache
def _parser() -> Lark:
    return Lark.open(
        "special.lark",
        rel_to=__file__,
        parser="lalr",
        lexer="basic",
        propagate_positions=True,
        maybe_placeholders=False,
    )


@by_text(300_000)
def parse_special(text: str) -> tuple[Written, ...]:
    """Returns each ability of a list such as `rend (2 claws, 1d6+7), evasion`."""
    if not text:
        return ()
    try:
        return tuple(_written(item, text, 0) for item in _items(_parser().parse(text)))
    except UnexpectedInput:
        raise Refusal(
            'A bracket is not closed. Abilities look like `special="rend (2 claws, 1d6+7), evasion"`.'
        ) from None


def _items(tree: Tree[Token]) -> Iterator[Tree[Token]]:
    return (child for child in tree.children if isinstance(child, Tree))


def _written(item: Tree[Token], text: str, depth: int) -> Written:
    if depth > _DEEPEST:
        raise Refusal(f"An ability's brackets go at most {_DEEPEST} deep.")
    clauses = tuple(_written(clause, text, depth + 1) for aside in _items(item) for clause in _items(aside))
    name = []
    for part in item.children:
        if isinstance(part, Tree) or part.type != "WORD":
            break
        name.append(part.lower())
    return Written(
        " ".join(name),
        text[item.meta.start_pos : item.meta.end_pos],
        replace(_figures(item), named=len(name)),
        clauses,
    )


def _tokens(tree: Tree[Token]) -> Iterator[Token | None]:
    """Yields the tokens in order, with None at the edge of each clause."""
    for child in tree.children:
        yield from (None, *_tokens(child), None) if isinstance(child, Tree) else (child,)


def _figures(item: Tree[Token]) -> Figures:
    tokens = list(_tokens(item))
    found: dict[str, object] = {}
    for token in reversed([token for token in tokens if token]):
        found |= _single(token)
    numbers = [token for token in tokens if token and token.type in ("NUMBER", "SIGNED")]
    found["numbers"] = tuple(map(int, numbers))
    found["bonuses"] = tuple(int(token) for token in numbers if token.type == "SIGNED")
    found["words"], found["carries"] = _words(tokens)
    found["quantities"] = tuple(_quantities(tokens))
    return Figures(**found)  # type: ignore[arg-type]


def _words(tokens: list[Token | None]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the plain words, and the names that follow `plus` in a clause."""
    words: list[str] = []
    carries: list[list[str]] = []
    added = naming = False
    for token in tokens:
        word = token.lower() if token and token.type == "WORD" else ""
        added = token is not None and (added or word == "plus")
        if added and word in _JOINTS:
            naming = True
            carries.append([])
        elif word:
            (carries[-1] if naming else words).append(word)
        else:
            naming = False
    return tuple(words), tuple(" ".join(name) for name in carries if name)


def _single(token: Token) -> dict[str, object]:
    """Returns the fields that a token sets, of those that an ability has only once."""
    text = token.lower()
    if token.type == "OWNER":
        return {"owner": text.removesuffix("'s")}
    if token.type in ("DC", "FEET", "AC", "HP", "CURE"):
        return {token.type.lower(): int(re.findall(r"\d+", text)[0])}
    if token.type in ("SPAN", "RECHARGE", "ONSET"):
        amount = _AMOUNT.search(text)
        length = Length(_dice(amount[0]) if amount else "1", ROUNDS_IN[text.split()[-1][0]])
        return {"lasts" if token.type == "SPAN" else token.type.lower(): length}
    if token.type == "RATE":
        rate, _, limit = text.partition(" for ")
        period = ROUNDS_IN[re.split(r"[/ ]", rate)[-1][0]]
        uses = {"o": 1, "t": 2}.get(rate[0]) or int(re.findall(r"\d+", rate)[0])
        times = int(limit.split()[0]) * ROUNDS_IN[limit.split()[1][0]] // period if limit else 0
        return {"uses": uses, "period": period, "times": times}
    return {"critical": text} if token.type == "CRITICAL" else {}


def _quantities(tokens: list[Token | None]) -> Iterator[Quantity]:
    """Yields each amount. Of `1d6 cold or 1d6 fire` only one is dealt, and that is the first."""
    rolled = False
    for at, token in enumerate(tokens):
        if rolled and token and token.lower() == "or":
            return
        rolled |= bool(token and token.type == "DICE")
        if token and token.type in ("DICE", "NUMBER"):
            words = []
            for after in tokens[at + 1 :]:
                if not after or after.type != "WORD" or after.lower() in _JOINTS:
                    break
                words.append(after.lower())
            yield Quantity(_dice(token), tuple(words))


def _dice(text: str) -> str:
    text = "".join(text.lower().split()).lstrip("+")
    if found := re.match(r"(\d*)d(\d+)", text):
        if not (1 <= int(found[1] or 1) <= _MOST_DICE and int(found[2])):
            raise Refusal(
                f"An ability rolls 1 to {_MOST_DICE} dice, each with at least one side, so not `{text}`."
            )
        return text if found[1] else f"1{text}"
    return text
