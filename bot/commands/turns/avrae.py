"""Avrae's `!i` forms, each rewritten as the command of ours that does the same."""

import re
from collections.abc import Callable

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.refusals import no_character
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.turn_announcement import announce_turn
from grammar.command import leading_words, quoted
from grammar.errors import Refusal
from rules.fight import turns
from rules.state.encounter import Combatant

_SAME = {word: word for word in ("begin", "next", "list", "status", "remove", "end")}
_SAME |= {"n": "next", "summary": "list"}

# These roll for whoever is up. Those that end in `as` roll for the combatant that is named first.
_PLAYS = {
    **dict.fromkeys(("attack", "a", "action"), "attack"),
    **dict.fromkeys(("check", "c"), "check"),
    **dict.fromkeys(("save", "s"), "save"),
    **dict.fromkeys(("offturnattack", "oa"), "attack as"),
    **dict.fromkeys(("offturncheck", "oc"), "check as"),
    **dict.fromkeys(("offturnsave", "os"), "save as"),
    **dict.fromkeys(("offturncast", "reactcast", "rc"), "cast as"),
    "cast": "cast",
    "aoo": "attack opportunity as",
}


def _option(binder: Binder, flag: str) -> list[str]:
    """Takes each value of `-flag VALUE`. A flag that stands alone gives an empty one."""
    values = []
    for at, item in binder.left("word"):
        if item.text.lower() == f"-{flag}":
            after = binder.at(at + 1)
            if after and after.kind == "word" and (after.text[0] == "-" or flag == "p"):
                after = None
            values.append(after.text if after else "")
            binder.take(at, 2 if after else 1)
    return values


def _written(binder: Binder, **forms: str) -> str:
    return " ".join(
        form.format(value) for flag, form in forms.items() for value in _option(binder, flag) if value
    )


def _name(binder: Binder) -> str:
    """Takes the name. Call it last, as it refuses any flag that is still there."""
    for _, item in binder.left("word"):
        if item.text[0] == "-":
            raise Refusal(f"`{item.text[:40]}` is not taken here. `!help i` lists the flags that are.")
    return binder.phrase()


def _bonus(binder: Binder) -> str:
    return " ".join(value if value[0] in "+-" else f"+{value}" for value in _option(binder, "b") if value)


def _add(context: Context, binder: Binder) -> str:
    first = binder.at(0)
    if not first or first.kind not in ("number", "signed"):
        raise Refusal("The initiative modifier comes first, as in `!i add 2 Orc -hp 15`.")
    binder.take(0)
    places = _option(binder, "p")
    place = f"at={places[0] or first.text}" if places else ""
    modifier = "" if places == [""] else f"init={first.text}"
    return f"{_monsters(context, binder)} {place} {modifier}"


def _monsters(context: Context, binder: Binder) -> str:
    binder.flag("-h")
    group = "group" if _option(binder, "group") else ""
    options = f"{_written(binder, n='x{}', hp='hp={}', ac='ac={}', p='at={}')} {_bonus(binder)} {group}"
    called, kind = "".join(_option(binder, "name")[:1]).strip("# "), _name(binder)
    return f"add {f'{quoted(called)} like=' if called else ''}{quoted(kind)} {options}"


def _join(context: Context, binder: Binder) -> str:
    return f"join {_written(binder, p='at={}')} {_bonus(binder)}"


def _whose(context: Context, binder: Binder, example: str) -> Combatant:
    """Takes the combatant that is named, or else returns the speaker's character."""
    if any(binder.left("word", "quoted")) or binder.match(0, combatants.present(context))[1]:
        return combatants.one(context, binder, example)
    if not (mine := combatants.own_character(context)):
        raise no_character(f"Whose? It looks like `!{example}`, and you have no character.")
    context.seat_arrivals()
    return mine


def _list_attacks(context: Context) -> None:
    creature = context.preview.creature(combatants.actor(context, Binder("")).id)
    context.reply.title = f"{creature.name}'s attacks"
    context.reply.ephemeral = context.reply.confide = True
    lines = [
        re.sub(r"(?<=\)),? or ", "\n", str(creature.stats[key]))
        for key in ("attack", "ranged", "weapon", "off-hand")
        if key in creature.stats
    ]
    none = 'None but an unarmed strike. `!char attack="mace +5 (1d8+2)"` adds one.'
    context.scene.note(
        "\n".join(lines) or none, creature.id if context.hidden(creature.id) else None, "They are hidden."
    )
    context.say("`!attack TARGET WEAPON` makes one.")


def _hit_points(context: Context, binder: Binder) -> str:
    setting, filling = binder.flag("set"), binder.flag("max")
    binder.flag("mod")
    both = [(at, item.text) for at, item in binder.left("word") if re.fullmatch(r"[0-9]+/[0-9]+", item.text)]
    if both:
        at, text = both[0]
        binder.take(at)
        return f"set {quoted(_whose(context, binder, 'i hp orc 5/15').name)} hp={text}"
    creature = _whose(context, binder, "i hp orc -7")
    name, amount = quoted(creature.name), _rest(binder)
    if setting:
        return f"set {name} hp={amount}/{creature.stats.get('hp', amount)}"
    if filling:
        return f"set {name} hp={amount}" if amount else f"heal {name} full force"
    if not amount:
        return f"status {name}"
    return f"dmg {name} {amount[1:]} direct" if amount[0] == "-" else f"heal {name} {amount} force"


def _rest(binder: Binder) -> str:
    return "".join(binder.take_all("number", "signed", "dice"))


def _temporary(context: Context, binder: Binder) -> str:
    who = _whose(context, binder, "i thp orc 5")
    if not (amount := _rest(binder)):
        return f"status {quoted(who.name)}"
    change = amount[:1] in "+-" and amount[1:].isdecimal()
    return f"set {quoted(who.name)} temp={who.temp + int(amount) if change else amount}"


def _effect(context: Context, binder: Binder) -> str:
    others = " ".join(map(quoted, _option(binder, "t")))
    options = _written(binder, dur="rounds={}", b="attack={}", ac="ac={}", d="damage={}", sb="saves={}")
    who = combatants.one(context, binder, "i effect orc shaken -dur 2")
    return f"effect {quoted(who.name)} {others} {quoted(_name(binder))} {options}"


def _remove_effect(context: Context, binder: Binder) -> str:
    who = combatants.one(context, binder, "i re orc shaken")
    return f"clear {quoted(who.name)} {quoted(_name(binder) or 'all')}"


_REWRITTEN: dict[str, Callable[[Context, Binder], str]] = {
    "add": _add,
    "madd": _monsters,
    "join": _join,
    "cadd": _join,
    "hp": _hit_points,
    "thp": _temporary,
    "effect": _effect,
    "re": _remove_effect,
}

# After `I`, these are `!i` and no sentence. `I attack the ogre` means the same either way.
OWN_WORDS = frozenset(
    {*_SAME, *_REWRITTEN, *_PLAYS, "prev", "previous"} - {"attack", "cast", "check", "save"}
)


@command(
    "i",
    "begin|add|madd|join|next|prev|list|status|hp|thp|effect|re|remove|end|attack|cast|check|save|aoo …",
    ("i add 2 Orc -hp 15", "i madd goblin -n 3", "i hp goblin -2", "i effect goblin shaken -dur 2"),
    aliases=("init",),
    slots=(Slot("command", "Such as: add 2 Orc -hp 15", required=True),),
)
def initiative(context: Context) -> None:
    """Takes Avrae's initiative commands, with -n, -name, -hp, -ac, -p, -dur, -t and -b."""
    heading = leading_words(context.text)
    word, rest = (heading.words[0].lower(), context.text[heading.ends[0] :]) if heading.words else ("", "")
    if word in ("prev", "previous"):
        context.require_gm("turn back")
        turns.step_back(context.scene)
        announce_turn(context)
        return
    if _PLAYS.get(word) == "attack" and rest.strip().lower() in ("list", ""):
        _list_attacks(context)
        return
    if word in _PLAYS:
        line = f"{_PLAYS[word]} {rest}"
    elif word in _REWRITTEN:
        binder = Binder(rest)
        line = _REWRITTEN[word](context, binder)
        binder.finish("i add 2 Orc -hp 15 -ac 13")
    elif word in _SAME:
        line = f"{_SAME[word]} {rest}"
    else:
        raise Refusal(f"`!i` takes {initiative.usage}, as in `!i add 2 Orc -hp 15`.")
    name, _, text = line.partition(" ")
    context.dispatcher.run(context, context.dispatcher.commands[name], text.strip())
