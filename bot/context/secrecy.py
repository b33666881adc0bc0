"""What a command may show or change of hidden facts and unrevealed creatures, by who typed it and how."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from bot.context.context import Context
from bot.store.entries import Row
from grammar.errors import Refusal
from rules.creatures.knowledge import Knowledge, is_listed
from rules.resolve.abilities import IN_A_ZONE
from rules.scene import Scene
from rules.scene.check import Check, Forbidden
from rules.scene.hidden_facts import HiddenFact
from rules.state.encounter import Combatant, Encounter
from rules.state.play import Play

_NOT_NOW = "Not now. As a slash command, this says why in private."


def known_scene(context: Context, actor: int) -> Scene:
    """Returns the table as the speaker knows it, on which to work out a menu or odds for this actor.

    An answer that the channel will read leaves out every unrevealed creature but the actor.
    """
    known = context.preview.known_to(context.knowledge)
    if not context.request.is_private:
        for combatant in known.encounter.combatants:
            if combatant.unrevealed and combatant.id != actor:
                known.edit(combatant.id, square=None)
    return known


def known_to_its_player(context: Context, actor: Combatant) -> Scene:
    """Returns the table as a character's own player knows it, whoever asks. A monster's is the speaker's."""
    return context.preview.known_to(Knowledge(actor.owner)) if actor.owner else known_scene(context, actor.id)


@contextmanager
def discreet_refusals(context: Context, play: Play) -> Iterator[None]:
    """Keeps the play's refusal from telling the channel a hidden fact, or where an unrevealed actor is."""
    try:
        yield
    except Forbidden as forbidden:
        if isinstance(forbidden.reason, HiddenFact):
            gives_away = not (context.request.is_private and context.is_gm)
        else:
            gives_away = context.preview.combatant(play.actor).unrevealed and not context.request.is_private
        if gives_away:
            raise Forbidden(_NOT_NOW) from None
        raise


def send_to_the_gm(context: Context, checks: Sequence[Check]) -> None:
    """Keeps a check that the book makes in secret from its roller, also when it is judged again."""
    reply, me = context.reply, context.speaker.id
    origins = {record.origin[0] for record in context.keep.records if record.origin} if reply.secret else ()
    for row in filter(None, map(context.store.log.row, origins)):
        if row.entry.secret and row.user == me and me not in row.entry.readers:
            reply.gm_alone = row.entry.readers
    # Everyone sees a trap go off.
    sprung = any(IN_A_ZONE in check.play.options for check in checks)
    if reply.gm_alone is None and any(check.move.secret for check in checks) and not sprung:
        if context.fight:
            reply.gm_alone = (context.fight.gm,)
        else:
            # On an open table, whoever rolls for someone else's creature is running it.
            runs_it = context.trusted or all(check.actor.combatant.owner != me for check in checks)
            reply.gm_alone = (me,) if runs_it else ()
    reply.secret |= reply.gm_alone is not None


def keep_traps_secret(context: Context) -> None:
    """Keeps a command that is only about unrevealed traps out of the log and, if it can be, the channel."""
    before, now = ({c.id: c for c in each.combatants} for each in (context.before, context.encounter))
    touched = [now.get(id) or before[id] for id in {*before, *now} if before.get(id) != now.get(id)]
    if touched and not any(map(is_listed, touched)) and not context.keep.records:
        context.reply.ephemeral, context.keep.logged_as = True, "A change that is the GM's secret"


def unseen(context: Context) -> list[Combatant]:
    """Returns the unrevealed creatures whose squares the speaker may not know."""
    return [combatant for combatant in context.encounter.combatants if not context.knowledge.sees(combatant)]


def require_sight(context: Context, combatants: Iterable[Combatant], doing: str) -> None:
    """Refuses unless the speaker may know where each of these stands."""
    for combatant in combatants:
        if not context.knowledge.sees(combatant):
            who = "whoever hid it, a manager or the GM role"
            raise Refusal(f"{combatant.name} is unrevealed, so only {who} may {doing}.")


def require_undoable(context: Context, row: Row, restored: Encounter) -> None:
    """Refuses an undo of a play that found something hidden, or one that moves or reveals the unseen."""
    if any(record.met_a_secret for record in row.entry.records):
        context.require_gm("undo a play that something hidden stopped")
    for now in unseen(context):
        was = restored.find(now.id)
        if was is None or (was.square, was.unrevealed, was.hidden_by) != (now.square, True, now.hidden_by):
            require_sight(context, [now], "undo that")
