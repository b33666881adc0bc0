"""Telling a move with a common name from another bot's command of that name."""

from bot.binding import bestiary_names, combatants
from bot.binding.binder import Binder
from bot.binding.phrasing import SMALL
from bot.binding.plays import bind_plays, is_named_for_its_skill
from bot.context.context import Context
from grammar.errors import Refusal
from rules.names import slips
from rules.resolve.weighing import weigh

_DIGITS_OF_A_DC = 2


def is_another_bots(context: Context, key: str, text: str, words: int = 1) -> bool:
    """Tells whether a line only begins like a move with a common name, as `!withdraw 500` does.

    `words` is how many words that name was typed in.
    """
    move = context.book.moves.get(key)
    numbered = move.modifiers.values() if move and words == 1 and text.isdecimal() else ()
    if any(found.value and found.value.bare for found in numbered):
        # `!jump 3` is also a music bot's.
        return not context.is_at_the_table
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


def _is_meant_for_it(context: Context, key: str, text: str) -> bool:
    """Tells `!track firm dys=2` from `!track my parcel`, and a player's `!balance` from a bystander's."""
    trial, at_the_table = context.in_book(context.book), context.is_at_the_table
    playing = at_the_table or bool(text and any(not c.owner for c in context.encounter.combatants))
    if text.isdecimal():
        # `!balance 500` is a bank's.
        needs_it = any(m.value and m.value.required for m in context.book.moves[key].modifiers.values())
        may_be_a_dc = len(text) <= _DIGITS_OF_A_DC and not is_named_for_its_skill(context, key)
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
