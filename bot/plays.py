"""`MOVE [TARGET] [±N] [OPTION…] [vs N] [as NAME] [force]`, bound to a Play."""

import re
from itertools import takewhile

from msgspec.structs import replace

from bot import casting
from bot.binder import Binder, whole_number
from bot.context import Context
from grammar.command import Item
from grammar.dice import parse_expression
from grammar.errors import Refusal
from rules import roster
from rules.book.moves import Move, Value
from rules.check import Options, Play
from rules.encounter import Combatant
from rules.names import listed, squash, suggestion
from rules.options import TAKING
from rules.sheet import Sheet
from rules.weapons import weapon_names

_OPTIONS_SHOWN = 30


def option_names(context: Context, key: str) -> dict[str, str]:
    """Taking 10 or 20 is always understood, so that a move which forbids it can say so."""
    return {name: name for name in TAKING} | context.book.option_names[key]


def bind(context: Context, key: str, binder: Binder, actor: Combatant | None = None) -> Play:
    move = context.book.moves[key]
    actor = actor or casting.actor(context, binder)
    target, options, weapon = _exact_names(context, key, binder, actor)
    for at, item in binder.left("word"):
        if item.text == "the" and at + 1 < len(binder.items):
            binder.take(at)
    vs = binder.number("vs", *(() if "dc" in move.modifiers else ("dc",)))
    force = binder.flag("force")
    changes = [
        changed.target
        for name in options
        if (changed := name in move.modifiers and move.modifiers[name].changes)
    ]
    needs = next(filter(None, changes), move.target)
    if target is None and needs != "none":
        target = _loose_target(context, key, binder, needs != "optional") or _implied_target(
            context, move, actor
        )
    play = Play(key, actor.id, target.id if target else None, binder.bonus(), options, vs, force, weapon)
    for at, item in binder.left("word") if target else ():
        if casting.exactly(context, binder, at) or (
            item.text[-1].isdigit() and casting.briefly(context, binder, at)
        ):
            raise Refusal(f"{move.name} takes one target. `as NAME` says who acts.")
    refuse_leftovers(context, key, binder)
    check_vs(context, play)
    context.out.comment = binder.comment
    return play


def check_vs(context: Context, play: Play) -> None:
    if play.vs is not None and play.target is not None and not context.scene.combatant(play.target).owner:
        context.require_gm("give `vs` against a monster")


def _exact_names(
    context: Context, key: str, binder: Binder, actor: Combatant
) -> tuple[Combatant | None, Options, str]:
    """Left to right the longest name wins, and a combatant wins a tie."""
    move, known = context.book.moves[key], option_names(context, key)
    armed = "weapon" in move.traits or move.damage != "none"
    weapons = weapon_names(context.scene.creature(actor.id)) if armed else {}
    aims = move.target != "none" or any(m.changes and m.changes.target for m in move.modifiers.values())
    target, weapon = None, ""
    options: Options = {}
    for at, _ in binder.left():
        as_target = binder.match(at, casting.present(context))[1] if aims and target is None else 0
        as_option, (name, as_weapon) = binder.match(at, known)[1], binder.match(at, weapons)
        if as_target and as_target >= max(as_option, as_weapon):
            target = casting.exactly(context, binder, at)
        elif as_weapon > as_option and not weapon:
            binder.take(at, as_weapon)
            weapon = name
        else:
            options |= take_option(context, key, binder, at)
    for typed, value in _option_pairs(binder, known):
        options[known[squash(typed)]] = _option_value(context, move, known[squash(typed)], value)
    return target, options, weapon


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
    before = binder.at(at - 1) if at else None
    leads = before and before.kind == "number" and not (after and after.kind == "number")
    given = before if leads else after
    if given is None or given.kind == "pair":
        raise Refusal(f"`{name}` takes a value, as in `{name}={max(2, value.least)}`.")
    binder.take(at - 1 if leads else at + count)
    return {name: _option_value(context, move, name, given.text)}


def _bare_condition(context: Context, move: Move, binder: Binder, at: int) -> Options:
    """`sickened` for `condition=sickened`."""
    takers = [key for key, found in move.modifiers.items() if found.value and found.value.kind == "condition"]
    condition, count = binder.match(at, context.book.condition_names) if takers else ("", 0)
    binder.take(at, count)
    return {takers[0]: condition} if count else {}


def _option_pairs(binder: Binder, known: dict[str, str]) -> list[tuple[str, str]]:
    pairs = binder.pairs(known)
    binder.items += [Item("pair", typed, value) for typed, value in pairs if squash(typed) not in known]
    return [(typed, value) for typed, value in pairs if squash(typed) in known]


def bind_options(context: Context, key: str, binder: Binder) -> Options:
    options: Options = {}
    for at, _ in binder.left():
        options |= take_option(context, key, binder, at)
    known, move = option_names(context, key), context.book.moves[key]
    pairs = [(known[squash(typed)], value) for typed, value in _option_pairs(binder, known)]
    return options | {name: _option_value(context, move, name, value) for name, value in pairs}


def _option_value(context: Context, move: Move, name: str, text: str) -> int | str:
    value: Value | None = move.modifiers[name].value if name in move.modifiers else None
    if value is None:
        raise Refusal(f"`{name}` takes no value. Type it alone.")
    if value.kind == "dice":
        parse_expression(text)
        return text if re.fullmatch(r"[0-9d+]+", text) else f"({text})"
    if value.kind == "condition":
        if squash(text) not in context.book.condition_names:
            raise Refusal(f"There is no condition `{text[:40]}`.{suggestion(text, context.book.conditions)}")
        return context.book.condition_names[squash(text)]
    number = whole_number(text, name)
    if not value.least <= number <= value.most:
        raise Refusal(f"`{name}` runs from {value.least} to {value.most:,}.")
    return number


def _loose_target(context: Context, key: str, binder: Binder, needed: bool) -> Combatant | None:
    """A prefix or short form; then, on an open table, a bestiary name or a new one."""
    for at, item in binder.left("word"):
        # `goblin-2` with no Goblin 2 present is a penalty typed without its space.
        if (glued := re.fullmatch(r"(.+?)(-[0-9]{1,6})", item.text)) and not _is_someone(context, item.text):
            binder.items[at : at + 1] = [Item("word", glued[1]), Item("signed", glued[2])]
    words = list(binder.left("word", "quoted"))
    for bring in (False, True):
        for at, _ in words:
            if found := casting.find(context, binder, at, bring):
                return found
    for at, item in words if needed else ():
        if context.fight:
            raise casting.nobody(context, item.text)
        if near := casting.near_names(context, item.text, set(option_names(context, key).values())):
            raise Refusal(f"Did you mean {listed(near)}? If not, `!add {item.text[:40]}` first.")
        parts = list(takewhile(str.istitle, binder.run(at))) or [item.text]
        binder.take(at, len(parts))
        name = item.text if item.kind == "quoted" else " ".join(w[:1].upper() + w[1:] for w in parts)
        return context.scene.combatant(roster.add(context.scene, Sheet(name)))
    return None


def _is_someone(context: Context, typed: str) -> bool:
    number = typed.rpartition("-")[2]
    return any(
        c.name.endswith(f" {number}") and squash(c.name)[0] == squash(typed)[0]
        for c in context.encounter.combatants
    )


def _implied_target(context: Context, move: Move, actor: Combatant) -> Combatant | None:
    """Whoever is at the other end of the hold that the move is about."""
    if move.target != "holder":
        return None
    rows = [
        *move.outcomes,
        *(r for m in move.modifiers.values() if m.changes for r in m.changes.outcomes or ()),
    ]
    ended = {name for row in rows for name in row.actor_loses}
    source = next((effect.source for effect in actor.effects if effect.name in ended and effect.source), None)
    return context.encounter.find(source)


def refuse_leftovers(context: Context, key: str, binder: Binder) -> None:
    move = context.book.moves[key]
    for _, item in binder.left():
        typed = item.text[:40]
        if item.kind == "number":
            raise Refusal(f"What is {typed}? A bonus is `+{typed}`, and a number to beat is `vs {typed}`.")
        if item.kind == "dice":
            raise Refusal(
                f"A move takes a whole bonus, not dice. Roll `!r {typed.lstrip('+')}` first, and add it."
            )
        if typed.lower() == "vs":
            raise Refusal(f"`vs` needs a number, as in `!{key} vs 15`.")
        options = list(move.options.values())
        more = f" and more: `!rule {key}`" if len(options) > _OPTIONS_SHOWN else ""
        listing = f"Options: {', '.join(options[:_OPTIONS_SHOWN])}{more}." if options else "It has none."
        raise Refusal(f"{move.name} has no option `{typed}`.{suggestion(typed, move.modifiers)} {listing}")


def amended(context: Context, play: Play, binder: Binder) -> Play:
    """The play with what `!fix` adds. A new option takes the place of one that it excludes."""
    move = context.book.moves[play.move]
    added = bind_options(context, play.move, binder)
    if any(name in TAKING for name in added):
        raise Refusal("The die is cast: it is too late to take 10 or 20.")

    def choice(name: str) -> str:
        modifier = move.modifiers.get(name)
        return (
            modifier and ("DC" if modifier.base is not None or modifier.difficulty else modifier.choice)
        ) or name

    kept = {name: value for name, value in play.options.items() if choice(name) not in map(choice, added)}
    vs = binder.number("vs", "dc")
    check_vs(context, replace(play, vs=vs))
    force = binder.flag("force") or play.force
    play = replace(
        play,
        options=kept | added,
        bonus=play.bonus + binder.bonus(),
        vs=play.vs if vs is None else vs,
        force=force,
    )
    refuse_leftovers(context, play.move, binder)
    return play
