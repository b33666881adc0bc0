"""Plain rolls, open and secret."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from bot.binding.checks import checkable, saves
from bot.commands.declaration import EDGE, SECRET, command
from bot.context.command import Match, Slot
from bot.context.context import Context
from bot.store.entries import PlainRoll
from grammar import limits
from grammar.command import Unreadable
from grammar.dice import parse_roll, parse_roll_against
from grammar.dice_syntax import RollLine
from grammar.errors import Refusal
from rules.dice import Rolled, roll
from rules.names import squash

T = TypeVar("T")

_DICE = Slot("dice", "Such as 1d20+5 adv, or 4d6kh3")
_TIMES = Slot("times", "How many times to roll", required=True)
_MAY_BE_SECRET = ("roll", "rr", "rrr", "move", "attack", "fullattack", "check", "save", "use", "drink")


def _parsed(parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text)
    except Refusal as refusal:
        raise Unreadable(str(refusal)) from None


@command(
    "roll",
    "[DICE] [adv|dis] [comment]",
    ("r 1d20+5", "r 4d6kh3", "r 1d20+2 adv dodge"),
    aliases=("r",),
    slots=(_DICE, EDGE, SECRET),
)
def roll_once(context: Context) -> None:
    """Rolls dice, 1d20 unless told otherwise."""
    line = _parsed(parse_roll, context.text)
    rolled = roll(line.expression, context.dice)
    context.reply.title, context.reply.total = f"{context.speaker.name} rolls {rolled.total}", rolled.total
    context.reply.comment = line.comment
    context.keep.plain = PlainRoll(context.text, tuple(context.dice.rolled))
    context.say(f"{rolled.text} = {rolled.total}", *_surprises(context, line))


def _surprises(context: Context, line: RollLine) -> Iterator[str]:
    """Yields a word on each part of the roll that means something else on Roll20 or a sheet."""
    book, written = context.book, str(line.expression)
    if re.search(r"d20\S*cs", written):
        yield "`cs` counted successes, 1 for each die that matched. It sets no critical range here."
    elif pool := re.fullmatch(r"([2-9]|[0-9]{2,})(d[0-9]+) ([<>]) ([0-9]+)", written):
        yield f"That compared the total: 1 is yes. `{pool[1]}{pool[2]}cs{pool[3]}={pool[4]}` counts the dice."
    elif line.comment.lower() in ("advantage", "disadvantage"):
        yield f"That is a comment. `{line.comment[:3].lower()}` rolls twice."
    elif line.comment == context.text and squash(line.comment) in (*checkable(book), *saves(book)):
        yield f"That is a plain d20. `!check {line.comment}` adds the sheet's bonus."


def _times(context: Context, example: str) -> tuple[int, str]:
    found = re.fullmatch(r"([0-9]{1,9})(?:\s+(.*))?", context.text, re.DOTALL)
    if not found:
        raise Unreadable(f"How many times? It looks like `!{example}`.")
    if not 1 <= int(found[1]) <= limits.REPEATS:
        raise Refusal(f"A roll is repeated from 1 to {limits.REPEATS} times.")
    return int(found[1]), found[2] or ""


def _repeated(context: Context, line: RollLine, times: int) -> list[Rolled]:
    context.reply.comment = line.comment
    rolls: list[Rolled] = []
    for _ in range(times):
        rolls.append(roll(line.expression, context.dice, limits.DICE - sum(done.rolled for done in rolls)))
    return rolls


@command("rr", "N DICE", ("rr 6 4d6kh3",), aliases=("multiroll",), slots=(_TIMES, _DICE))
def roll_repeatedly(context: Context) -> None:
    """Rolls the same dice several times."""
    times, rest = _times(context, "rr 6 4d6kh3")
    rolls = _repeated(context, _parsed(parse_roll, rest), times)
    context.reply.title = f"{context.speaker.name} rolls {times} times: {sum(r.total for r in rolls)} in all"
    context.say(*(f"{rolled.text} = {rolled.total}" for rolled in rolls))


@command(
    "rrr",
    "N DICE DC",
    ("rrr 4 1d20+3 15",),
    aliases=("iterroll",),
    slots=(_TIMES, Slot("dice", _DICE.help, True), Slot("dc", "The number to reach", True)),
)
def roll_against(context: Context) -> None:
    """Rolls several times against a DC, and counts the successes."""
    times, rest = _times(context, "rrr 4 1d20+3 15")
    line, dc = _parsed(parse_roll_against, rest)
    rolls = _repeated(context, line, times)
    passed = sum(rolled.total >= dc for rolled in rolls)
    context.reply.title = f"{context.speaker.name} rolls against DC {dc}: {passed} of {times} succeed"
    context.say(*(f"{r.text} = {r.total}: {'success' if r.total >= dc else 'failure'}" for r in rolls))


@command(
    "secret",
    "DICE, or any command that rolls",
    ("secret 1d20+5", "secret check perception"),
    slots=(Slot("roll", "Dice, or a command such as: check perception"),),
)
def secret(context: Context) -> None:
    """Rolls for the eyes of the roller and the GM alone."""
    dispatcher, text = context.dispatcher, context.text.removeprefix(context.config.prefix)
    inner = dispatcher.match(context, text) or Match(roll_once, text)
    if inner.command.name not in _MAY_BE_SECRET:
        raise Refusal("Only a roll can be secret, as in `!secret 1d20+5` or `!secret check perception`.")
    context.reply.secret = True
    dispatcher.run(context, *inner)
