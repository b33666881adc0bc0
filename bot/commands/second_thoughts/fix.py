"""Judging the same dice again."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder, whole_number
from bot.binding.moves import amended, check_vs
from bot.binding.squares import amended_aim, take_aim
from bot.binding.summons import take_creature
from bot.commands.declaration import ACTOR, BONUS, command
from bot.context import history
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.draft import FIXED
from bot.store.entries import Row
from grammar.errors import Refusal
from rules.resolve.abilities import IN_A_ZONE
from rules.resolve.powers import TYPED_DEFENSE
from rules.state.encounter import Combatant
from rules.state.play import Play
from rules.state.record import Record


@command(
    "fix",
    "[±N] [OPTION…] [vs N] [as NAME]",
    ("fix +2", "fix cover"),
    slots=(BONUS, Slot("options", "What was forgotten, such as: flanking"), ACTOR),
)
def fix(context: Context) -> None:
    """Judges the last check again on the same dice, with a forgotten modifier or option.

    In a fight a player may fix their own check once, and the GM any check again.
    """
    binder = Binder(context.text)
    if not any(binder.left()):
        raise Refusal("What was forgotten? It looks like `!fix +2` or `!fix cover`.")
    named = combatants.named_actor(context, binder)
    for row, record in history.recent(context):
        actor, saver = context.encounter.find(record.play.actor), _saver(context, record, named)
        is_meant = actor and (actor == named if named else context.controls(actor))
        if is_meant and not saver and _saved_on_its_way(context, record) and any(binder.left("signed")):
            saver = actor
        if actor and saver:
            _fix_save(context, row, record, saver, binder)
            return
        if is_meant and record.play.move in context.book.moves:
            if record.fixes or _fix_was_undone(context, record):
                context.require_gm("fix a check a second time")
            typed = take_aim(context, binder, record.play.move, bool(record.play.power))
            aim = amended_aim(record.play.aim, typed)
            asked = amended(context, _with_creature(context, replace(record.play, aim=aim), binder), binder)
            history.judge_again(context, row, replace(record, fixes=record.fixes + 1), asked)
            context.reply.mark, context.reply.comment = FIXED, binder.comment
            return
    raise Refusal("There is no recent check of yours to fix.")


def _with_creature(context: Context, play: Play, binder: Binder) -> Play:
    """Returns a summoning with the other creature that the line names, if it names one."""
    power = play.power
    if power and (choice := take_creature(context.scene.creature(play.actor), power.spell, binder)):
        return replace(play, power=replace(power, choice=choice))
    return play


def _fix_was_undone(context: Context, record: Record, saver: int | None = None) -> bool:
    """Tells whether the speaker has fixed this play and undone it, and so has seen the outcome."""
    assert record.origin
    undone = context.store.log.undone_since(context.place.channel, record.origin[0], context.speaker.id)
    fixed = (again for row in undone for again in row.entry.records if again.origin == record.origin)
    return any(saver in dict(again.play.helps) if saver else again.fixes for again in fixed)


def _saved_on_its_way(context: Context, record: Record) -> bool:
    """Tells whether a play's only rolls are those of what its actor walked or teleported into."""
    move = context.book.moves.get(record.play.move)
    travels = record.play.aim.way or not record.play.power
    return bool(move and travels and not move.roll and record.play.actor in record.savers)


def _saver(context: Context, record: Record, named: Combatant | None) -> Combatant | None:
    """Returns the speaker's combatant that saved against someone else's recorded play, if that is meant."""
    savers = [c for c in map(context.encounter.find, record.savers) if c and c.id != record.play.actor]
    if named:
        return named if named in savers else None
    actor = context.encounter.find(record.play.actor)
    # Nobody rolls for a zone or a trap, so even its owner means the save.
    theirs = actor and (IN_A_ZONE in record.play.options or not context.controls(actor))
    mine = [c for c in savers if context.controls(c)] if theirs else []
    return next((c for c in mine if c == combatants.own_character(context)), next(iter(mine), None))


def _fix_save(context: Context, row: Row, record: Record, saver: Combatant, binder: Binder) -> None:
    """Judges a play again with a bonus to the saves that one combatant made against it."""
    bonus = binder.bonus()
    binder.finish("fix +2")
    if any(id == saver.id for id, _ in record.play.helps) or _fix_was_undone(context, record, saver.id):
        context.require_gm("fix a check a second time")
    history.judge_again(
        context, row, record, replace(record.play, helps=(*record.play.helps, (saver.id, bonus)))
    )
    context.reply.mark, context.reply.comment = FIXED, binder.comment


def _has_a_side(context: Context, play: Play) -> bool:
    sides = (context.encounter.find(id) for id in (play.actor, play.target))
    return context.is_gm or any(side and context.controls(side) for side in sides)


@command("vs", "N", ("vs 15",), slots=(Slot("number", "The defense or DC", required=True),))
def versus(context: Context) -> None:
    """Gives the number that the last roll had to beat, and settles it on the same dice."""
    binder = Binder(context.text)
    binder.flag("dc")
    if not (typed := binder.take_first("number", "signed")):
        raise Refusal("`!vs` takes the number to beat, as in `!vs 15`.")
    binder.finish("vs 15")
    waiting = [(row, record) for row, record in history.recent(context) if record.pending]
    if not waiting:
        raise Refusal("No roll is waiting for a number. `!fix vs 15` changes one that was given.")
    mine = [(row, record) for row, record in waiting if _has_a_side(context, record.play)]
    if not mine:
        context.require_gm("give the number for someone else's roll")
    for row, record in reversed(mine):
        if row.id == mine[0][0].id:
            asked = replace(record.play, vs=whole_number(typed.text, "vs"))
            check_vs(context, asked)
            typed_defense = asked.power and TYPED_DEFENSE in context.book.moves[asked.move].modifiers
            if typed_defense and asked.vs is not None:
                asked = replace(record.play, options=asked.options | {TYPED_DEFENSE: asked.vs})
            history.judge_again(context, row, record, asked)
