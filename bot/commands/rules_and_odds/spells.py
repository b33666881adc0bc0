"""Looking a spell up."""

from msgspec.structs import replace

from bot.binding.spells import no_such_spell
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.lookup.completion import ranked
from bot.replies.spells import spell_lines
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.schema.spells import Spell, power_of
from rules.names import sentence, slips, squash, unhyphenated
from rules.resolve.casting import words_for
from rules.resolve.use import save_in_place

_SEE_ALSO = 3


@command(
    "spell",
    "NAME",
    ("spell fireball",),
    slots=(Slot("name", "The spell", True, "spell"),),
    private=True,
    unsuggested=True,
)
def spell(context: Context) -> None:
    """Shows a spell, and says how much of it the bot plays."""
    spells, typed = context.book.spells, context.text.strip('"')[:100]
    if not typed:
        raise Refusal("Which spell? It looks like `!spell fireball`.")
    exact = spells.names.get(squash(typed))
    keys = [exact] if exact else ranked(typed, spells.names)
    if not keys or not (found := spells.get(keys[0])):
        raise no_such_spell(context.book, typed.split())
    if not exact and squash(typed) not in squash(keys[0]) and not slips(typed, [keys[0]]):
        context.reply.title = f"No spell of that name · {context.book.name}"
        context.say("These are the nearest names.")
        context.reply.buttons += map(_opening, keys[:_SEE_ALSO])
        return
    context.reply.title = f"{found.name} · {context.book.name}"
    context.say(
        *([] if exact else ["That is the nearest name."]),
        *spell_lines(context.book, _with_its_save(context.book, keys[0], found)),
    )
    context.reply.buttons += map(_opening, keys[1 : _SEE_ALSO + 1])


def _opening(key: str) -> StoredButton:
    return StoredButton(sentence(unhyphenated(key)), f"spell {key}", presses="any")


def _with_its_save(book: Book, key: str, spell: Spell) -> Spell:
    """Returns the spell with a stat line that names the save which this book rolls against it."""
    power = power_of(spell)
    words = {*words_for(key, spell), *power.gives("target")}
    if (save := save_in_place(book, power.save, words)) == power.save:
        return spell
    return replace(spell, save=spell.save.replace(book.label(power.save), book.label(save)))
