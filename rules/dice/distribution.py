"""The exact chance of each total of an expression."""

from fractions import Fraction

from msgspec import Struct

from grammar.dice_syntax import Expression
from grammar.errors import Refusal


class Distribution(Struct, frozen=True):
    # Lowest total first.
    chances: dict[int, Fraction]
    mean: Fraction
    lowest: int
    highest: int
    # Explosions were cut where they became negligible, so a real roll may pass the range.
    open_ended: bool


def distribution(expression: Expression) -> Distribution:
    # Imported here so that icepool is loaded only at a table that asks for odds.
    from rules.dice.expression_odds import ExpressionOdds

    odds = ExpressionOdds()
    try:
        chances = odds.chances(expression)
    except ZeroDivisionError:
        raise Refusal("That could divide by zero. Divide by another number: `2d6/2`.") from None
    mean = sum((total * chance for total, chance in chances.items()), Fraction())
    return Distribution(chances, mean, min(chances), max(chances), odds.open_ended)
