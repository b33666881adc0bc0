"""The plays that a rolling command asks for. Rolls and odds both bind their line here."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.binding import bestiary_names, combatants
from bot.binding.abilities import bind_use, owners
from bot.binding.afflictions import bind_exposure
from bot.binding.binder import Binder
from bot.binding.checks import bind_check, bind_save, checkable
from bot.binding.groups import bind_for_each
from bot.binding.item_uses import bind_item, take_item
from bot.binding.moves import bind
from bot.binding.phrasing import SMALL, read_flags
from bot.binding.spells import bind_cast, names_a_spell
from bot.binding.squares import square_at, take_aim, with_aim
from bot.context.context import Context
from grammar.command import Item
from grammar.errors import Refusal
from rules.creatures.inventory import is_counted
from rules.names import longest, slips, suggestion
from rules.resolve.abilities import USE
from rules.resolve.casting import CAST
from rules.resolve.weighing import weigh
from rules.state.grid import NO_AIM
from rules.state.play import Play

# The move that only spends the action, for a sheet that lists no gear and names no potion.
DRINK = "drink-a-potion"
_DIGITS_OF_A_DC = 2


def bind_move(context: Context, binder: Binder, key: str = "") -> list[Play]:
    """Binds the move of this key, or else the one that the binder's first words name."""
    book = context.book
    if not key:
        key, count = binder.match(0, book.move_names)
        binder.take(0, count)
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
            return bind_move(context, binder, key)
    words = binder.run(next((at for at, _ in binder.left()), 0))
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
    "move": bind_move,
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
    if aim == NO_AIM and _is_named_for_its_skill(context, move):
        binder.items.insert(0, Item("word", move))
        return bind_check(context, binder)
    return with_aim(bind_move(context, binder, move) if move else BINDERS[command](context, binder), aim)


def _is_named_for_its_skill(context: Context, key: str) -> bool:
    """Tells a move such as core's Climb, whose name with none of its options is the plain check."""
    skill = context.book.skills.get(key)
    return bool(skill and key in skill.main and context.book.moves[key].skill == key)


def is_another_bots(context: Context, key: str, text: str, words: int = 1) -> bool:
    """Tells whether a line only begins like a move with a common name, as `!withdraw 500` does.

    `words` is how many words that name was typed in.
    """
    move = context.book.moves.get(key)
    numbered = move.modifiers.values() if move and words == 1 and text.isdecimal() else ()
    if any(found.value and found.value.bare for found in numbered):
        # `!jump 3` is also a music bot's.
        return not is_at_the_table(context)
    if not move or not move.unsuggested or "as" in text.lower().split():
        return False
    if move.unlisted:
        return words == 1 and not _is_meant_for_it(context, key, text)
    if move.target != "none":
        return False
    try:
        bind_plays(context.in_book(context.book), "move", Binder(text), key)
    except Refusal:
        return bool(text)
    return False


def is_at_the_table(context: Context) -> bool:
    """Tells whether the speaker has a character in the channel, or runs its fight."""
    me, fight = context.speaker.id, context.fight
    return any(c.owner == me for c in context.encounter.combatants) or bool(fight and fight.gm == me)


def _is_meant_for_it(context: Context, key: str, text: str) -> bool:
    """Tells `!track firm dys=2` from `!track my parcel`, and a player's `!balance` from a bystander's."""
    trial, at_the_table = context.in_book(context.book), is_at_the_table(context)
    playing = at_the_table or bool(text and any(not c.owner for c in context.encounter.combatants))
    if text.isdecimal():
        # `!balance 500` is a bank's.
        needs_it = any(m.value and m.value.required for m in context.book.moves[key].modifiers.values())
        may_be_a_dc = len(text) <= _DIGITS_OF_A_DC and not _is_named_for_its_skill(context, key)
        return at_the_table and (needs_it or may_be_a_dc)
    try:
        binder = Binder(text)
        words = [item.text for _, item in binder.left()]
        if any(binder.left("pair")) or (playing and words and _begins_as_ours(context, key, binder, words)):
            return True
        if at_the_table and _names_something_of_ours(context, key, binder):
            return True
        play = bind_plays(trial, "move", binder, key)[0]
    except Refusal:
        return playing and not text
    if not playing and not text:
        # A roll that would only wait for its DC is not worth answering over another bot.
        check = weigh(trial.preview, play).check
        return play.move != key or bool(check and (check.move.against or not check.roll.die))
    target = trial.preview.encounter.find(play.target)
    invented = target and not target.stats and not context.encounter.find(target.id)
    return not invented or bool(play.options) or (playing and len(words) == 1)


def _begins_as_ours(context: Context, key: str, binder: Binder, words: list[str]) -> bool:
    """Tells whether the words begin with an option or a name, or are one slip from one."""
    stems = {combatants.stem_and_number(c.name)[0]: c.name for c in context.encounter.combatants}
    known = context.book.option_names[key] | combatants.present(context) | stems
    return bool(binder.match(0, known)[1] or (len(words) == 1 and slips(words[0], known)))


def _names_something_of_ours(context: Context, key: str, binder: Binder) -> bool:
    """Tells whether any word is one of the move's own options, a combatant or a creature of the bestiary."""
    known = context.book.option_names[key] | combatants.present(context)
    words = [(at, item.text) for at, item in binder.left("word") if item.text.lower() not in SMALL]
    if any(binder.match(at, known)[1] for at, _ in words):
        return True
    aims = context.book.moves[key].target != "none" and len(words) == 1
    return aims and any(
        bestiary_names.entry_named(context, name) for name in (words[0][1], words[0][1].removesuffix("s"))
    )
