"""The Reply to a command that has been logged."""

from msgspec.structs import replace

from bot.context.context import Context
from bot.context.turn_buttons import continues
from bot.messages.board import Board
from bot.messages.reply import Judged, Marked, Private, Reply, Tracker
from bot.pipeline.buttons import show_button
from bot.replies.audiences import AudienceTexts
from bot.replies.board import board_of
from bot.replies.buttons import buttons
from bot.replies.fight import round_title, tracker_lines, up_next
from bot.replies.tone import tone_of
from bot.store.entries import LogEntry
from grammar import message
from rules.fight.turns import acting
from rules.scene.events import Checked
from rules.state.encounter import Encounter
from rules.state.grid import Square


def reply_to(
    context: Context, told: AudienceTexts, id: int, entry: LogEntry, ephemeral: bool, changed: bool
) -> Reply:
    """Returns the reply, whose buttons point to the log's row `id`."""
    wording, checks = context.reply, [e for e in context.scene.events if isinstance(e, Checked)]
    # The log holds the players' text of a change, and a private reply shows the speaker's own.
    pages = ("\n".join(told.shown.lines),) if ephemeral and not entry.ephemeral else entry.pages
    sent = told.private if wording.secret or (wording.confide and context.is_gm) else ""
    readers = (told.readers or (context.speaker.id,)) if wording.gm_alone is None else wording.gm_alone
    private = Private(sent, readers, wording.private_file)
    new_turn, goes_on = changed and _is_a_new_turn(context), continues(context)
    now = board_of(context.scene) if changed and context.fight and context.encounter.grid else None
    close = board_of(context.scene, view="close") if _is_a_new_round(context) and now and now.tokens else None
    if wording.secret:
        private = replace(private, board=wording.board)
    return Reply(
        title=told.shown.title,
        pages=pages,
        tone="plain" if wording.secret or new_turn else tone_of(context.scene.events, context.hidden),
        buttons=buttons(id, entry, 0, len(pages)),
        ephemeral=ephemeral,
        replaces=ephemeral and wording.step,
        continues=goes_on,
        closes_menu=goes_on and bool(context.button and context.button.line != "undo"),
        private=private if private.text or private.file else None,
        file=wording.file,
        chart=wording.chart,
        new_turn=new_turn,
        board=None if wording.secret else wording.board or close,
        pings=tuple(dict.fromkeys(filter(None, wording.pings))),
        tracker=_tracker(context, id, entry, now) if changed else None,
        marks=tuple(line for line in told.shown.lines if isinstance(line, Marked)),
        footer=up_next(context.scene) if wording.pings and new_turn else "",
        book=context.book.name,
        total=wording.total,
        checks=tuple(_judged(found) for found in checks if found.check.roll.die == 20),
        chance=wording.chance,
        discreet=show_button(id) if not ephemeral and _options_are_private(context) else None,
    )


def _is_a_new_turn(context: Context) -> bool:
    before, after = ({c.id for c in acting(each)} for each in (context.before, context.encounter))
    return bool(before or after) and (_is_a_new_round(context) or before.isdisjoint(after))


def _is_a_new_round(context: Context) -> bool:
    return len({each.fight.round if each.fight else 0 for each in (context.before, context.encounter)}) > 1


def _options_are_private(context: Context) -> bool:
    """Tells whether a slash command's options may hold a secret, a hidden number or an unrevealed square.

    Whatever a GM gives in a hidden fight counts, so that no command has to declare it.
    """
    request, fight = context.request, context.before.fight
    if request.kind != "slash":
        return False
    if context.reply.secret or message.whole(request.text).spoiler:
        return True
    if not _unrevealed_squares(context.encounter) <= _unrevealed_squares(context.before):
        return True
    given = request.attachments or any(not word.startswith("<@") for word in request.text.split()[1:])
    # A plain roll's reply repeats all that was given.
    return bool(given and fight and fight.hidden and context.is_gm and not context.keep.plain)


def _unrevealed_squares(encounter: Encounter) -> set[tuple[int, Square | None]]:
    return {(combatant.id, combatant.square) for combatant in encounter.combatants if combatant.unrevealed}


def _judged(event: Checked) -> Judged:
    verdict = event.verdict
    success = None if verdict.against is None else verdict.success
    # Damage with a save is the speaker's doing, so a failed save is their success.
    if event.check.play.harm and success is not None:
        success = not success
    return Judged(verdict.total, verdict.against, success, verdict.amount)


def _tracker(context: Context, id: int, entry: LogEntry, board: Board | None) -> Tracker | None:
    if context.fight:
        lines = tracker_lines(context.scene, context.hidden)
        text, marks = "\n".join(lines), tuple(line for line in lines if isinstance(line, Marked))
        title = f"{round_title(context.encounter)} · {context.book.name}"
        return Tracker(
            title,
            text,
            buttons=buttons(id, entry, tracker=True),
            new=not context.before.fight,
            board=board,
            marks=marks,
            footer=up_next(context.scene),
            book=context.book.name,
        )
    if ended := context.before.fight:
        return Tracker("The fight is over", f"It ended in round {ended.round}.", over=True)
    return None
