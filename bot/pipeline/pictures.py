"""A reply is given the stored pictures that it shows: a portrait, and those of its maps."""

from msgspec.structs import replace

from bot.context.context import Context
from bot.messages.board import Board
from bot.messages.reply import File, Reply
from rules.fight.turns import acting
from rules.state.encounter import Combatant


def with_pictures(context: Context, reply: Reply) -> Reply:
    if not context.encounter.picture_keys or not reply.ok:
        return reply

    def filled(board: Board | None) -> Board | None:
        keys = board and {board.background, *(token.portrait for token in board.tokens)} - {""}
        if not (board and keys):
            return board
        return replace(board, pictures=tuple(context.store.pictures.get(context.server, keys).items()))

    subject, portrait = _subject(context, reply), None
    if subject and subject.portrait and not subject.unrevealed:
        for key, data in context.store.pictures.get(context.server, [subject.portrait]).items():
            portrait = File(f"{key}.webp", data, subject.name)
    return replace(
        reply,
        portrait=portrait,
        board=filled(reply.board),
        tracker=reply.tracker and replace(reply.tracker, board=filled(reply.tracker.board)),
        private=reply.private and replace(reply.private, board=filled(reply.private.board)),
    )


def _subject(context: Context, reply: Reply) -> Combatant | None:
    """Returns whom the reply is about: whom its command says, who is now up, who acted, or who rolled."""
    encounter = context.encounter
    if context.reply.subject:
        return encounter.find(context.reply.subject)
    if reply.new_turn:
        return next(iter(acting(encounter)), None)
    if context.keep.records:
        return encounter.find(context.keep.records[0].play.actor)
    return encounter.find(encounter.active.get(context.speaker.id)) if context.keep.plain else None
