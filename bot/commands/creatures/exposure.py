"""The book's poisons, diseases and curses, by name."""

from bot.binding.afflictions import EXPOSE_EXAMPLE, MOST_AFFLICTION_DC, bind_exposure
from bot.binding.binder import Binder
from bot.commands.declaration import BONUS, command
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.fight import name_list
from rules.resolve.exposure import named_afflictions
from rules.resolve.play import play


@command(
    "expose",
    "[TARGET…] NAME [±N] [dc=N]",
    ("expose goblin arsenic", "expose goblin filth fever dc=15"),
    aliases=("afflict", "infect"),
    slots=(
        Slot("name", "A poison, a disease or a curse"),
        Slot("target", "Who is exposed, if not your character", choices="targets"),
        BONUS,
        Slot(
            "dc",
            "The save's DC, if not the book's",
            kind="number",
            written="dc={}",
            within=(1, MOST_AFFLICTION_DC),
        ),
    ),
    unsuggested=True,
    group="referee",
)
def expose_to(context: Context) -> None:
    """Rolls the save against one of the book's poisons, diseases or curses, which then runs its course.

    Alone, it lists them. `!rule arsenic` shows one.
    """
    known = named_afflictions(context.book)
    if not context.text.strip():
        context.reply.title = f"Poisons, diseases and curses · {context.book.name}"
        context.say(", ".join(sorted(found.name for found in known.values())), f"`!{EXPOSE_EXAMPLE}`")
        return
    binder = Binder(context.text)
    plays = bind_exposure(context, binder)
    context.seat_arrivals()
    targets = [context.scene.combatant(each.actor) for each in plays]
    context.keep.records += [play(context.scene, each) for each in plays]
    assert plays[0].power
    context.reply.title = f"{known[plays[0].power.ability].name} on {name_list(targets)}"
    context.reply.comment = binder.comment
