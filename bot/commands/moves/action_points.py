"""Epic Path's action points."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.declaration import ACTOR, command
from bot.commands.moves.moves import perform
from bot.commands.moves.recent_rolls import RecentRolls, meant_die, total_again
from bot.context import history
from bot.context.command import Slot
from bot.context.context import Context
from grammar.errors import Refusal
from rules.creatures.creature import Creature
from rules.mechanisms.epic_path import action_points as points
from rules.state.play import Play

_WAYS = "`!ap reroll`, `!ap frightened`, or `action-point` on a second maneuver."


@command(
    "ap",
    "[reroll [STRIKE] [confirm]|frightened] [as NAME]",
    ("ap",),
    aliases=("action point", "action points"),
    slots=(Slot("use", "What to spend it on", among=("reroll", "frightened")), ACTOR),
    mechanism="action-points",
)
def action_point(context: Context) -> None:
    """Spends your action point, to roll this turn's d20 again with 1d6+1 added, or to end Frightened.

    Alone, it shows what you have left. For a second maneuver, add `action-point` to that.
    """
    binder = Binder(context.text)
    context.reply.comment = binder.comment
    named = combatants.named_actor(context, binder) or combatants.own_character(context)
    creature = context.preview.creature((named or combatants.actor(context, binder)).id)
    if binder.flag("reroll", "re-roll"):
        _reroll(context, binder, creature)
    elif binder.flag("frightened", "fear", "fright"):
        force = binder.flag("force")
        binder.finish("ap frightened")
        perform(context, [Play(points.OVERCOME_FEAR, creature.id, force=force)])
    else:
        binder.finish("ap reroll")
        context.reply.title = f"{creature.name}'s action points"
        left = f"{points.action_points_left(creature)} {'left' if context.fight else 'as a fight starts'}."
        context.scene.note(left, creature.id, "They are hidden.")
        context.say(_WAYS)


def _reroll(context: Context, binder: Binder, creature: Creature) -> None:
    purpose = "confirm" if binder.flag("confirm", "confirmation") else ""
    force, scene, recent = binder.flag("force"), context.scene, RecentRolls(context, creature)
    if not force:
        points.require_action_point(creature)
    context.seat_arrivals()
    rolled = recent.own_d20s(purpose)
    typed = None if purpose else recent.plain(rolled)
    plain = typed and typed.entry.plain
    if plain and any(sides == 20 for sides, _ in plain.dice):
        binder.finish("ap reroll")
        dice = tuple(
            (sides, context.dice.roll(1, 20)[0] if sides == 20 else face) for sides, face in plain.dice
        )
        added = plain.added + points.reroll_bonus(scene, creature.id)
        total_again(context, replace(plain, dice=dice, added=added), "action point")
    elif rolled:
        die = meant_die(binder, rolled, creature, "ap reroll 2")
        kept = die.kept(context.dice.roll(1, 20)[0])
        with scene.unreported() as told:
            asked = points.with_reroll_bonus(die, creature.id, points.reroll_bonus(scene, creature.id))
        history.judge_again(context, rolled.row, die.record, asked, kept)
        scene.events += told
    else:
        raise Refusal(f"{creature.name} has rolled no such d20 this turn.")
    context.reply.mark = "Action point: "
    points.spend_action_point(scene, creature.id)
