"""Notation to syntax nodes, through dice.lark."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, cast

from lark import Lark, Token, Transformer, UnexpectedInput
from msgspec.structs import replace

from grammar import limits
from grammar.caching import by_text
from grammar.dice_errors import explain
from grammar.dice_syntax import (
    Brackets,
    Chain,
    Expression,
    Labelled,
    Negated,
    Number,
    Operation,
    Pool,
    Selector,
    Set,
)
from grammar.errors import Refusal

# On one pool or set. Each is a pass over all of its dice.
OPERATORS = 20

_FLAGS = re.IGNORECASE | re.ASCII
_OPERATION = re.compile(r"(rr|ro|ra|mi|ma|cs|.)(\D*)(\d*)")
_SYNONYMS = {"*": "×", "÷": "/", "==": "=", "!": "e", "d": "p"}
_NAMED_DICE = {"%": range(1, 101), "F": range(-1, 2)}


def _digits(text: str) -> str:
    if len(text.replace(".", "")) > limits.DIGITS:
        raise Refusal(f"A number may have at most {limits.DIGITS} digits, as in `1d1000000`.")
    return text


@lru_cache(maxsize=512)
def _operation(text: str, top: int) -> Operation:
    name, test, number = _OPERATION.findall(text)[0]
    name = _SYNONYMS.get(name, name)
    # A bare `kh` takes one die, a bare `!` the top face, and `k3` the highest three.
    count = int(_digits(number)) if number else 1 if test else top
    return Operation(name, (Selector(test or ("h" if name == "k" else "="), count),), text)


def _operate(target: Pool | Set, tokens: Sequence[str]) -> Pool | Set:
    if sum(len(operation.selectors) for operation in target.operations) + len(tokens) > OPERATORS:
        raise Refusal(f"One term may have at most {OPERATORS} operators. `4d6ro1kh3` has two.")
    added: list[Operation] = []
    for token in tokens:
        new = _operation(token.lower(), target.faces[-1] if isinstance(target, Pool) else 0)
        if isinstance(target, Set) and new.name not in ("k", "p", "cs"):
            raise Refusal(f"`{token}` works on dice, not on a sum or a set: `2d6{token}+3`.")
        if added and added[-1].name == new.name and new.name not in ("mi", "ma"):
            last = added.pop()
            new = Operation(new.name, last.selectors + new.selectors, last.text + new.text)
        added.append(new)
    operations = (*target.operations, *added)
    if any(operation.name == "cs" for operation in operations[:-1]):
        raise Refusal("`cs` counts successes, so it comes last: `6d10!cs>=8`.")
    if any("!!" in operation.text for operation in added):
        raise Refusal("`!!` is not notation here. One `!` keeps on exploding: `3d6!`.")
    return replace(target, operations=operations)


def _operate_within(inner: Expression, tokens: Sequence[str]) -> Expression:
    """Applies operators to what is inside brackets. As in Avrae, `(4d6)kh3` reaches the dice."""
    match inner:
        case Brackets():
            return _operate_within(inner.inner, tokens)
        case Labelled():
            return Labelled(_operate_within(inner.inner, tokens), inner.label)
        case Pool() | Set():
            return _operate(inner, tokens)
    return _operate(Set((inner,)), tokens)


class _Builder(Transformer[Token, Expression]):
    """Builds the syntax nodes. It runs inside the parser, so that no parse tree is ever built."""

    def number(self, children: list[Token]) -> Number:
        text = _digits(str(children[0]))
        return Number(Fraction(text) if "." in text else int(text), text)

    def pool(self, children: list[Token]) -> Expression:
        count, _, sides = children[0].replace(" ", "").upper().partition("D")
        faces = _NAMED_DICE.get(sides) or range(1, int(_digits(sides)) + 1)
        if not faces:
            raise Refusal("A die needs at least one side, as in `1d6`.")
        pool = Pool(int(_digits(count or "1")), faces, f"d{sides}")
        return _operate(pool, children[1:]) if len(children) > 1 else pool

    def brackets(self, children: list[Any]) -> Expression:
        inner, *tokens = children
        return _operate_within(inner, tokens) if tokens else Brackets(inner)

    def members(self, children: list[Expression]) -> Set:
        return Set(tuple(children))

    def set(self, children: list[Any]) -> Expression:
        return _operate(children[0], children[1:])

    def labelled(self, children: list[Any]) -> Labelled:
        term, label = children
        if isinstance(term, Labelled):
            return Labelled(term.inner, f"{term.label} {label}")
        return Labelled(term, label.value)

    def signed(self, children: list[Any]) -> Expression:
        term: Expression = children[1]
        if children[0] == "+":
            return term
        return term.inner if isinstance(term, Negated) else Negated(term)

    def chain(self, children: list[Any]) -> Chain:
        left, token, right = children
        step = (_SYNONYMS.get(token.value, token.value), right)
        return Chain(left.first, (*left.rest, step)) if isinstance(left, Chain) else Chain(left, (step,))


@cache
def _parser() -> Lark:
    return Lark.open(
        "dice.lark",
        rel_to=__file__,
        parser="lalr",
        lexer="basic",
        transformer=_Builder(),
        g_regex_flags=_FLAGS,
    )


@cache
def _terminals() -> re.Pattern[str]:
    ranked = sorted(_parser().terminals, key=lambda terminal: -terminal.priority)
    return re.compile(f"(?>{'|'.join(terminal.pattern.to_regexp() for terminal in ranked)})++", _FLAGS)


def is_notation(word: str) -> bool:
    """Tells whether a word is made of terminals alone, whether or not they are in a sensible order."""
    return bool(_terminals().fullmatch(word))


def check_roll_length(text: str) -> None:
    if len(text) > limits.LENGTH:
        raise Refusal(f"A roll may be at most {limits.LENGTH:,} characters long.")


def _check_nesting(text: str) -> None:
    depth = 0
    for mark in re.findall(r"\[[^\[\]]*\]|[()]", text):
        depth += (mark == "(") - (mark == ")")
        if depth > limits.NESTING:
            raise Refusal(f"Brackets may nest at most {limits.NESTING} deep. `((1d6+1)*2)` nests two.")


@by_text(20_000)
def parse_expression(text: str) -> Expression:
    """Reads text that is dice notation from end to end."""
    check_roll_length(text)
    text = " ".join(text.split())
    if text.count("(") > limits.NESTING:
        _check_nesting(text)
    try:
        return cast(Expression, _parser().parse(text))
    except UnexpectedInput as error:
        raise Refusal(explain(text, error)) from None
