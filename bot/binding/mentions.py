"""`@Bob` as the name of Bob's character."""

import re

from bot.binding import bestiary_names
from bot.binding.combatants import present
from bot.binding.refusals import no_character
from bot.context.context import Context
from rules.names import squash

# Discord sends the first form, and the terminal table the second. Quotes and a comment are passed over.
_MENTION = re.compile(r'<@!?(?P<id>[0-9]+)>|(?<!\S)@(?P<name>[^\s<>,"#]+)|"[^"]*"|(?<!<)#.*', re.DOTALL)


def with_characters(context: Context, text: str) -> str:
    """Returns the text with each user that it mentions replaced by their character's name."""

    def named(found: re.Match[str]) -> str:
        user = found["id"] or (found["name"] or "").lower()
        if not user or squash(user) in present(context):
            return found[0]
        encounter = context.encounter
        theirs = (
            combatant
            for combatant in encounter.combatants
            if combatant.owner == user and not combatant.master
        )
        if character := encounter.find(encounter.active.get(user)) or next(theirs, None):
            return f'"{character.name}"'
        # `@gob` is short for a combatant, and `@ogre` is in the bestiary.
        if found["name"] and (
            user not in context.request.mentions
            or bestiary_names.entry_named(context, user)
            or any(name.startswith(squash(user)) for name in present(context))
        ):
            return found[0]
        name = context.request.mentions.get(user, "That user")
        raise no_character(f"{name} has no character here.")

    return _MENTION.sub(named, text) if "@" in text else text
