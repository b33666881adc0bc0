"""Lengths of time, as they are typed."""

import re

from bot.binding.binder import Binder
from bot.context.context import Context
from grammar.dice_notation import parse_expression
from grammar.errors import Refusal
from grammar.special import Length
from rules.dice import roll

ROUNDS_BY_WORD = 1_000_000
_UNITS = {
    **dict.fromkeys(("round", "rounds", "rd", "rds", "r"), 1),
    **dict.fromkeys(("minute", "minutes", "min", "mins", "m"), 10),
    **dict.fromkeys(("hour", "hours", "hr", "hrs", "h"), 600),
    **dict.fromkeys(("day", "days"), 14_400),
}


def take_length(binder: Binder, bare: bool = False) -> Length | None:
    """Takes `rounds=3`, `minutes=1d4`, `rounds 3` or `for 3 rounds`. With `bare`, `10m` does too."""
    found: list[Length] = []
    for at, item in binder.left("pair", "word"):
        word, before, after = item.text.lower(), binder.at(at - 1), binder.at(at + 1)
        unit = _UNITS.get(word) if bare or len(word) > 2 else None
        if unit and item.kind == "pair":
            amount, start, count = item.value, at, 1
        elif (
            unit
            and before
            and (before.kind in ("number", "dice") or (bare and before.text.lower() in ("a", "an", "one")))
        ):
            lead = (first := binder.at(at - 2)) is not None and first.text.lower() == "for"
            amount, start, count = before.text if before.kind != "word" else "1", at - 1 - lead, 2 + lead
        elif unit and after and after.kind == "number":
            amount, start, count = after.text, at, 2
        elif bare and (glued := re.fullmatch(r"([0-9]{1,6})([a-z]+)", word)) and glued[2] in _UNITS:
            amount, unit, start, count = glued[1], _UNITS[glued[2]], at, 1
        else:
            continue
        if not re.fullmatch(r"[0-9]{1,7}|[1-9]?[0-9]?d[1-9][0-9]?([+-][0-9]{1,3})?", amount.lower()):
            raise Refusal(f"`{word}` takes a whole number or dice, as in `rounds=3` or `minutes=1d4`.")
        binder.take(start, count)
        found.append(Length(amount.lower(), unit or 1))
    if len(found) > 1:
        raise Refusal("The duration is given twice. Give it once.")
    return next(iter(found), None)


def roll_length(context: Context, length: Length | None) -> int:
    """Returns a length of time in rounds, rolling its dice if it has any."""
    if length is None:
        return 0
    rolled = roll(parse_expression(length.amount), context.dice)
    if rolled.rolled:
        context.say(f"Duration: {rolled.text} = {rolled.total}")
    if (rounds := max(rolled.total, bool(rolled.rolled)) * length.unit) > ROUNDS_BY_WORD:
        raise Refusal(f"`rounds` runs from 1 to {ROUNDS_BY_WORD:,}.")
    return rounds
