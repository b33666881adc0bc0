"""A move's options as they are typed, and the refusal of any word that is left over."""

import re

from bot.binding.binder import Binder, whole_number
from bot.context.context import Context
from grammar.command import Item
from grammar.errors import Refusal
from rules.book.schema.moves import Move
from rules.names import listed, nearest, squash
from rules.resolve.options import TAKING, check_value
from rules.state.play import Options

_OPTIONS_SHOWN = 3


def option_names(context: Context, key: str) -> dict[str, str]:
    """Returns the move's options by spelling, with take 10 and 20 even where it must refuse them."""
    return {name: name for name in TAKING} | context.book.option_names[key]


def take_option(context: Context, key: str, binder: Binder, at: int) -> Options:
    move = context.book.moves[key]
    name, count = binder.match(at, option_names(context, key))
    after = binder.at(at + count)
    if not count:
        return _bare_condition(context, move, binder, at)
    # The start of a longer key, as in `failed assists=2`.
    if after and after.kind == "pair" and squash(name + after.text) in option_names(context, key):
        return {}
    binder.take(at, count)
    if name not in move.modifiers or not (value := move.modifiers[name].value):
        return {name: 1}
    # `feet 30`, or else `30 feet`.
    before = binder.at(at - 1)
    leads = before and before.kind == "number" and not (after and after.kind == "number")
    given = before if leads else after
    if given is None or given.kind == "pair":
        raise Refusal(f"`{name}` takes a value, as in `{name}={max(2, value.least)}`.")
    binder.take(at - 1 if leads else at + count)
    return {name: _option_value(context, move, name, given.text)}


def _bare_condition(context: Context, move: Move, binder: Binder, at: int) -> Options:
    """Takes a condition's name alone, as `sickened` for `condition=sickened`."""
    condition, count = binder.match(at, context.book.condition_names)
    takers = (key for key, found in move.modifiers.items() if found.value and found.value.kind == "condition")
    if not count or not (taker := next(takers, "")):
        return {}
    binder.take(at, count)
    return {taker: condition}


def take_valued_options(context: Context, key: str, binder: Binder) -> Options:
    """Takes each `option=value` that the move has, and leaves any other pair."""
    if not any(binder.left("pair")):
        return {}
    known, move = option_names(context, key), context.book.moves[key]
    pairs = binder.pairs(known)
    binder.items += [Item("pair", typed, value) for typed, value in pairs if squash(typed) not in known]
    named = ((known[squash(typed)], value) for typed, value in pairs if squash(typed) in known)
    return {name: _option_value(context, move, name, value) for name, value in named}


def split_measures(context: Context, key: str, binder: Binder) -> None:
    """Reads `15ft` and `15-foot` as a number and its option."""
    move, known = context.book.moves[key], context.book.option_names[key]
    for at, item in reversed(list(binder.left("word"))):
        found = re.fullmatch(r"([0-9]{1,6})-?([a-z]+)", item.text.lower())
        if found and (option := move.modifiers.get(known.get(found[2], ""))) and option.value:
            binder.items[at : at + 1] = [Item("number", found[1]), Item("word", found[2])]


def take_bare_number(context: Context, key: str, binder: Binder, given: Options) -> Options:
    """Takes a number that stands alone, for the option that may have one."""
    if not any(binder.left("number")):
        return {}
    move = context.book.moves[key]
    for name, found in move.modifiers.items():
        if found.value and found.value.bare and name not in given and (item := binder.take_first("number")):
            return {name: _option_value(context, move, name, item.text)}
    return {}


def bind_options(context: Context, key: str, binder: Binder) -> Options:
    """Takes every option of the move that the binder holds."""
    options: Options = {}
    for at, _ in binder.left():
        options |= take_option(context, key, binder, at)
    return options | take_valued_options(context, key, binder)


def _option_value(context: Context, move: Move, name: str, text: str) -> int | str:
    value = move.modifiers[name].value if name in move.modifiers else None
    if value is None:
        raise Refusal(f"`{name}` takes no value. Type it alone.")
    if value.kind == "dice":
        check_value(context.book, name, value, text)
        return text if re.fullmatch(r"[0-9d+]+", text) else f"({text})"
    given = (
        whole_number(text, name)
        if value.kind == "number"
        else context.book.condition_names.get(squash(text), text)
    )
    check_value(context.book, name, value, given)
    return given


def refuse_leftovers(context: Context, key: str, binder: Binder) -> None:
    move = context.book.moves[key]
    for _, item in binder.left():
        typed = item.text[:40]
        if item.kind == "number":
            valued = {name: found.value for name, found in move.modifiers.items() if found.value}
            needed = [name for name, value in valued.items() if value.required]
            # A skill use has few options that take a number.
            needed = needed or (list(valued)[:1] if move.unlisted else [])
            also = f" It may be `{needed[0]}={typed}`." if needed else ""
            raise Refusal(
                f"What is {typed}? A bonus is `+{typed}`, and a number to beat is `vs {typed}`.{also}"
            )
        if item.kind == "dice":
            raise Refusal(
                f"A move takes a whole bonus, not dice. Roll `!r {typed.lstrip('+')}` first, and add it."
            )
        if typed.lower() == "vs":
            raise Refusal(f"`vs` needs a number, as in `!{key} vs 15`.")
        raise Refusal(f"{move.name} has no option `{typed}`. {_offer(key, move, typed)}")


def _offer(key: str, move: Move, typed: str) -> str:
    """Returns a sentence with the options that are nearest to what was typed."""
    needed = {f"{name}=" for name, found in move.modifiers.items() if found.value and found.value.required}
    options = sorted(move.options.values(), key=lambda name: name not in needed)
    if len(options) <= _OPTIONS_SHOWN:
        return f"Options: {', '.join(options)}." if options else "It has none."
    holding = [name for name in options if len(typed) > 2 and squash(typed) in squash(name)]
    if near := list(dict.fromkeys((*nearest(typed, options), *holding)))[:_OPTIONS_SHOWN]:
        return f"Did you mean {listed(near)}? `!rule {key} options` lists them all."
    # A move's own options come before those that it shares.
    more = len(options) - _OPTIONS_SHOWN
    return (
        f"Options: {', '.join(options[:_OPTIONS_SHOWN])} and {more} more, which `!rule {key} options` lists."
    )


def initials_of(context: Context, key: str) -> dict[str, str]:
    """Returns the move's options that come from abilities, by their initials."""
    book = context.book
    options = (
        (name, modifier.ability)
        for name, modifier in book.moves[key].modifiers.items()
        if modifier.ability == name
    )
    return {initials: name for name, ability in options for initials in book.abilities[ability].initials}


def take_initials(context: Context, key: str, binder: Binder) -> Options:
    """Takes options given by their initials. Call it once the target is bound, as they may begin a name."""
    return dict.fromkeys(binder.names(initials_of(context, key)), 1) if any(binder.left("word")) else {}
