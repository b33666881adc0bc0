"""Looking up a creature in the bestiary."""

from collections.abc import Mapping

from bot.binding import bestiary_names
from bot.binding.bestiary_names import with_every_word
from bot.binding.combatants import stem_and_number
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.lookup.completion import ranked
from bot.replies.creatures import sheet_lines
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.book.bestiary import is_uncommon
from rules.creatures.knowledge import is_listed
from rules.names import squash

_SEE_ALSO = 3


@command(
    "monster",
    "NAME",
    ("monster ogre",),
    slots=(Slot("name", "A creature in the bestiary", True, "monster"),),
    private=True,
)
def monster(context: Context) -> None:
    """Shows a bestiary entry."""
    typed = context.text.strip('"')[:100]
    if not typed:
        raise Refusal("Which one? It looks like `!monster ogre`.")
    exact = bestiary_names.entry_named(context, typed)
    near = [typed] if exact else _likeliest(typed, bestiary_names.visible_names(context))
    if not near or not (saved := bestiary_names.entry_named(context, near[0])):
        raise Refusal(f"The bestiary has no {typed[:40]}.")
    context.reply.title, context.reply.confide = saved.name, True
    bestiary_names.credit(context, saved)
    sheets = [prepared.sheet for prepared in saved.creatures]
    # The entry holds the numbers of any hidden monster that was made from it. To close it for one that
    # goes by another name would tell the players what that one is.
    stems = {stem_and_number(name)[0] for name in (saved.name, *(sheet.name for sheet in sheets))}
    twins = (
        c.id
        for c in context.encounter.combatants
        if c.kind == saved.name or any(c.stats == s.stats for s in sheets)
        if is_listed(c) and any(stem in squash(c.name) for stem in stems)
    )
    hidden = next(filter(context.hidden, twins), None)
    if saved.secret and context.request.kind != "slash":
        raise Refusal(f"{saved.name} was saved from a hidden fight. `/monster` shows it to you alone.")
    for sheet in sheets:
        if len(sheets) > 1:
            context.scene.note(sheet.name, hidden)
        context.say(*sheet_lines(context.book, sheet.stats), about=hidden)
    context.scene.note("", hidden, "Its numbers are hidden while it is in this fight.")
    context.reply.buttons += [
        StoredButton(name, f"monster {name}", presses="any") for name in near[1 : _SEE_ALSO + 1]
    ]


def _likeliest(typed: str, names: Mapping[str, str]) -> list[str]:
    """Returns the creatures that may be meant: those with the very words first, and of them the common."""
    found, wanted = ranked(typed, names), squash(typed)
    common = ranked(typed, {key: name for key, name in names.items() if not is_uncommon(name)})
    if any(wanted in key for key in names):
        common = [name for name in common if wanted in squash(name)]
    whole = with_every_word(typed, names.values())
    return sorted(dict.fromkeys((*common, *found, *whole)), key=lambda name: name not in whole)
