"""The plays that a rolling command asks for. Rolls and odds both bind their line here."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.abilities import bind_use, owners
from bot.binding.afflictions import bind_exposure
from bot.binding.binder import Binder
from bot.binding.checks import bind_check, bind_save, checkable
from bot.binding.groups import bind_for_each
from bot.binding.item_uses import bind_item, take_item
from bot.binding.moves import bind
from bot.binding.phrasing import read_flags
from bot.binding.spells import bind_cast, names_a_spell
from bot.binding.squares import square_at, take_aim, with_aim
from bot.context.context import Context
from grammar.command import Item
from grammar.errors import Refusal
from rules.creatures.inventory import is_counted
from rules.names import longest, suggestion
from rules.resolve.abilities import USE
from rules.resolve.casting import CAST
from rules.state.grid import NO_AIM
from rules.state.play import Play

# The move that only spends the action, for a sheet that lists no gear and names no potion.
DRINK = "drink-a-potion"


def _bind_move(context: Context, binder: Binder, key: str = "") -> list[Play]:
    """Binds the move of this key or, with none, a book's move that is itself called `move`."""
    book = context.book
    if not (key := key or book.move_names.get("move", "")):
        typed = binder.phrase()
        wrong = (
            f"{book.name} has no move `{typed[:40]}`.{suggestion(typed, book.typed_moves)}"
            if typed
            else "Which move?"
        )
        raise Refusal(f"{wrong} `!help moves` lists them.")
    if key in ("check", "opposed-check", "save"):
        return (bind_save if key == "save" else bind_check)(context, binder)
    if all(part.name != "chosen" for part in book.moves[key].roll.parts):
        return bind_for_each(context, key, binder)
    actor = combatants.actor(context, binder)
    chosen = binder.name(checkable(book, actor))
    return [replace(bind(context, key, binder, actor), chosen=chosen)]


def _bind_attack(context: Context, binder: Binder) -> list[Play]:
    # In a book whose attack has no option of that name, `!attack orc full` is a full attack.
    full = "full" not in context.book.option_names.get("attack", ()) and binder.flag("full")
    return [bind(context, "attack", binder, full=full)]


def _bind_full_attack(context: Context, binder: Binder) -> list[Play]:
    return [bind(context, "attack", binder, full=True)]


def _bind_cast(context: Context, binder: Binder) -> list[Play]:
    """In a book that has a move named `cast`, a line that names no spell is that move's."""
    book, first = context.book, next((item for _, item in binder.left()), None)
    if (key := book.move_names.get("cast")) and not names_a_spell(book, binder):
        own = first is None or first.kind != "word" or first.text.lower() in ("as", "force", "vs")
        if own or binder.match(0, book.option_names[key])[1]:
            return _bind_move(context, binder, key)
    words = binder.run(binder.first)
    if owners(context, words, longest(words, book.spells.names)[1]):
        # A domain's power is listed among the spells of a stat block.
        return _bind_use(context, binder)
    _require(context, CAST, "cast")
    return bind_cast(context, binder)


def _bind_use(context: Context, binder: Binder) -> list[Play]:
    _require(context, USE, "use")
    return bind_use(context, binder)


def _bind_drink(context: Context, binder: Binder) -> list[Play]:
    """The word `potion` may be left out, as in `!drink cure light wounds`."""
    actor = combatants.actor(context, binder)
    user = context.preview.creature(actor.id)
    words = [item.text.lower() for _, item in binder.left() if item.text.lower() not in ("a", "an", "force")]
    if words in (["potion"], ["oil"]) and not is_counted(user.stats) and DRINK in context.book.moves:
        binder.flag("a", "an", *words)
        return [bind(context, DRINK, binder, user.combatant)]
    if names_a_spell(context.book, binder):
        binder.items[:0] = [Item("word", "potion"), Item("word", "of")]
    piece = take_item(context, binder, user, drunk=True)
    if not piece or (piece.key and piece.item.activation not in ("drunk", "applied")):
        raise Refusal("Which potion? It looks like `!drink potion of cure light wounds`.")
    return [bind_item(context, binder, user, piece)]


def _require(context: Context, move: str, command: str) -> None:
    """Refuses a command whose move a house file has removed."""
    if move not in context.book.moves:
        raise Refusal(f"`!{command}` is not part of {context.book.name}. `!rules` shows the other books.")


# By the command's name.
BINDERS: dict[str, Callable[[Context, Binder], list[Play]]] = {
    "move": _bind_move,
    "attack": _bind_attack,
    "fullattack": _bind_full_attack,
    "check": bind_check,
    "save": bind_save,
    "use": _bind_use,
    "cast": _bind_cast,
    "drink": _bind_drink,
    "expose": bind_exposure,
}


def bind_plays(context: Context, command: str, binder: Binder, move: str = "") -> list[Play]:
    """Binds the words after one of the commands in `BINDERS`, or after the name of `move`."""
    read_flags(binder)
    if not move and command == "move":
        move, count = binder.match(0, context.book.move_names)
        binder.take(0, count)
    if not move and command == "move" and (square_at(binder, 0) or square_at(binder, 1)):
        move = context.book.move_names.get("go", "") if context.encounter.grid else ""
    aim = take_aim(context, binder, move, command in ("cast", "use"))
    if aim == NO_AIM and is_named_for_its_skill(context, move):
        binder.items.insert(0, Item("word", move))
        return bind_check(context, binder)
    return with_aim(_bind_move(context, binder, move) if move else BINDERS[command](context, binder), aim)


def is_named_for_its_skill(context: Context, key: str) -> bool:
    """Tells a move such as core's Climb, whose name with none of its options is the plain check."""
    skill = context.book.skills.get(key)
    return bool(skill and key in skill.main and context.book.moves[key].skill == key)
