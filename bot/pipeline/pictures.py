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

    subject = _subject(context, reply)
    face = subject.portrait if subject and not subject.unrevealed else ""
    boards = reply.board, reply.tracker and reply.tracker.board, reply.private and reply.private.board
    wanted = {face}.union(*(_keys(board) for board in boards if board))
    kept = context.store.pictures.get(context.server, wanted)

    def filled(board: Board | None) -> Board | None:
        if not board:
            return None
        # Each holds only its own, as a private one may show creatures that the others do not.
        return replace(board, pictures=tuple((key, kept[key]) for key in sorted(_keys(board) & kept.keys())))

    portrait = File(f"{face}.webp", kept[face], subject.name) if subject and face in kept else None
    return replace(
        reply,
        portrait=portrait,
        board=filled(reply.board),
        tracker=reply.tracker and replace(reply.tracker, board=filled(reply.tracker.board)),
        private=reply.private and replace(reply.private, board=filled(reply.private.board)),
    )


def _keys(board: Board) -> set[str]:
    return {board.background, *(token.portrait for token in board.tokens)}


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
