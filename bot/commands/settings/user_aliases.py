"""Short names for commands, for one player or a whole server."""

from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.store.changes import AliasChange
from bot.store.players import EVERYONE
from grammar.command import leading_words
from grammar.errors import Refusal
from rules.names import squash

ALIAS_NAME_LENGTH = 32
ALIAS_LENGTH = 500


def _scope(context: Context) -> tuple[str, str, str]:
    """Returns whose alias is meant, its name, and the rest of the line."""
    text = context.text
    heading = leading_words(text)
    shared = len(heading.words) > 1 and heading.words[0].lower() == "server"
    if shared and not context.trusted:
        raise Refusal("Only managers and GMs may change the server's aliases.")
    name = heading.words[shared] if heading.words else ""
    rest = text[heading.ends[shared] :].strip() if name else text
    return EVERYONE if shared else context.speaker.id, name, rest


@command(
    "alias",
    "[server] [NAME [COMMAND]]",
    ("alias smite attack $1 +4", "alias server fireball dmg $* 6d6 fire ref 14 half", "alias"),
    slots=(Slot("definition", "A name and its command, such as: smite attack $1 +4"),),
)
def alias(context: Context) -> None:
    """Makes a short name for a command, for you or for the whole server. Alone, it lists them.

    `$1` to `$9` stand for the words typed after it, and `$*` for all the rest, which otherwise go on the end.
    """
    players, (user, name, line) = context.store.players, _scope(context)
    line = " ".join(line.removeprefix(context.config.prefix).split())
    if not line:
        mine, shared = (players.aliases(context.server, owner) for owner in (context.speaker.id, EVERYONE))
        lines = [f"{key}: `!{text}`" for key, text in mine.items() if squash(name) in ("", squash(key))]
        lines += [
            f"{key} (server): `!{text}`"
            for key, text in shared.items()
            if squash(name) in ("", "server", squash(key))
        ]
        context.reply.title, context.reply.ephemeral = "Aliases", True
        context.say(*lines or ["None. `!alias smite attack $1 +4` makes one."])
        return
    if not name or len(name) > ALIAS_NAME_LENGTH or len(line) > ALIAS_LENGTH:
        raise Refusal(
            f"An alias is one word of up to {ALIAS_NAME_LENGTH} letters, for up to {ALIAS_LENGTH} characters."
        )
    if squash(name) in context.dispatcher.spellings or squash(name) in context.book.move_names:
        raise Refusal(f"`!{name}` is a command or a move already. Choose another name.")
    if not context.dispatcher.match(context, line):
        raise Refusal("An alias stands for a command or a move, as in `!alias smite attack $1 +4`.")
    old = players.own_alias(context.server, user, name)
    players.set_alias(context.server, user, name, line)
    context.keep.changes.append(AliasChange(user, name, old, (name, line)))
    context.reply.title = f"{'The server' if user == EVERYONE else context.speaker.name} has the alias {name}"
    context.say(f"`!{name}` now means `!{line}`.")


@command(
    "unalias",
    "[server] NAME",
    ("unalias smite",),
    slots=(Slot("name", "The alias", required=True),),
    unsuggested=True,
)
def unalias(context: Context) -> None:
    """Removes an alias."""
    user, name, _ = _scope(context)
    if not (old := context.store.players.own_alias(context.server, user, name)):
        raise Refusal(
            "There is no such alias. `!alias` lists them; the server's go with `!unalias server NAME`."
        )
    context.store.players.drop_alias(context.server, user, name)
    context.keep.changes.append(AliasChange(user, name, old, None))
    context.reply.title = f"The alias {name} is gone"
