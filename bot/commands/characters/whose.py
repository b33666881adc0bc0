"""The character that a command of this family is for."""

import re

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.refusals import no_character
from bot.commands.creatures.editing import require_sheet_owner
from bot.context.context import Context
from grammar.command import check_command_length
from grammar.errors import Refusal
from rules.state.encounter import Combatant


def whose_sheet(context: Context, doing: str) -> tuple[Combatant, str]:
    """Returns a button's character, the one after `as` or else the speaker's, and the rest of the text."""
    check_command_length(context.text)
    text, comment = " ".join(context.text.split()).partition("#")[::2]
    context.reply.comment = comment.strip()
    text, *named = re.split(r"(?i)(?:^| )as ", text, maxsplit=1)
    who: Combatant | None
    if context.button and context.button.by is not None:
        who = context.scene.combatant(context.button.by)
    elif named:
        binder = Binder(f"as {named[0]}")
        who = combatants.named_actor(context, binder)
        binder.finish(f"{context.line.split()[0]} … as Mira")
    else:
        who = combatants.own_character(context)
    if not who:
        raise no_character("You have no character.")
    context.seat_arrivals()
    require_sheet_owner(context, who, doing)
    if context.hidden(who.id):
        raise Refusal(f"{who.name}'s numbers are hidden while it is in this fight.")
    return who, text.strip()
