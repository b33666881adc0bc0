"""Deleting a user's data, or a server's."""

from bot.binding.binder import Binder
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.turn_announcement import announce_turn
from bot.messages.request import Place, Speaker, direct_server
from bot.store.entries import StoredButton
from bot.store.scrubbing import NOBODY
from grammar.errors import Refusal
from rules.fight.turns import advance
from rules.state.encounter import EMPTY

_WARNINGS = {
    "me": "This deletes, on every server, your characters, aliases, luck, saved creatures and log entries, "
    "and takes your name out of other entries that are about you. "
    "If you are running a fight, first hand it on with `!gm`.",
    "server": "This deletes everything kept for this server: every channel's table and log, everyone's "
    "characters, aliases and luck, the bestiary, house rules and settings.",
}


@command(
    "forget",
    "me|server [confirm]",
    ("forget me",),
    slots=(
        Slot("whose", "Your own data, or the whole server's", True, kind="choice", among=tuple(_WARNINGS)),
    ),
    unsuggested=True,
)
def forget(context: Context) -> None:
    """Deletes all your data, or lets a manager delete the server's. It asks first, and cannot be undone."""
    binder, request = Binder(context.text), context.request
    confirmed, whose = binder.flag("confirm"), binder.name({name: name for name in _WARNINGS})
    if not whose:
        raise Refusal("Forget whom? It looks like `!forget me` or `!forget server`.")
    binder.finish("forget me")
    if whose == "server" and not context.speaker.manager:
        raise Refusal("`!forget server` is for those who can manage this server.")
    # An alias that someone else wrote cannot confirm.
    if not confirmed or (request.kind != "button" and "forget" not in request.text.lower()):
        context.reply.title = f"Forget {'you' if whose == 'me' else 'this server'}?"
        context.reply.ephemeral = True
        context.reply.buttons.append(
            StoredButton("Confirm", f"forget {whose} confirm", user=context.speaker.id)
        )
        context.say(
            _WARNINGS[whose],
            "It cannot be undone, so `!export` what you want to keep.",
            f"Press Confirm, or type `!forget {whose} confirm`.",
        )
        return
    (_forget_me if whose == "me" else _forget_server)(context)
    context.say("Messages already posted stay until someone deletes them.")
    # This command is logged like any other, but under nobody's name and with no state to go back to.
    context.speaker, context.keep.final = Speaker("", NOBODY), True


def _forget_me(context: Context) -> None:
    store, was = context.store, context.fight
    store.forgetting.begin_user(context.speaker.id, context.place)
    context.reply.title = "Your data is deleted"
    if context.server == direct_server(context.speaker.id):
        return _leave_no_row(context)
    context.scene.encounter = store.encounter(context.place.channel)
    if was and was.turn and context.fight and not context.fight.turn:
        advance(context.scene)
        announce_turn(context)
    if context.fight and not context.fight.gm:
        context.say(
            "This fight has no GM now. A manager or the GM role can run it, or hand it on with `!gm`."
        )
    return None


def _forget_server(context: Context) -> None:
    context.store.forgetting.begin_server(context.server)
    context.reply.title = "This server's data is deleted"
    _leave_no_row(context)


def _leave_no_row(context: Context) -> None:
    """Keeps only the event's id, so that a replay of it deletes nothing made since."""
    context.before = context.scene.encounter = EMPTY
    context.place = Place("", "")
