"""Using an ability, and keeping an attack's option on."""

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.options import bind_options, refuse_leftovers, take_initials
from bot.binding.plays import bind_plays
from bot.commands.declaration import ACTOR, BONUS, command
from bot.commands.moves.moves import perform
from bot.commands.moves.second_chances import roll_again
from bot.context.command import Slot
from bot.context.context import Context
from grammar.command import quoted
from grammar.errors import Refusal
from rules.creatures.abilities import from_text
from rules.names import listed
from rules.resolve.counters import Lacking
from rules.scene.check import Forbidden


@command(
    "use",
    "ABILITY [TARGET…] [±N] [dc=N] [as NAME] [force]",
    ("use rage", "use power attack goblin"),
    slots=(
        Slot("ability", "One of the sheet's abilities", True, "ability"),
        Slot("target", "One or more combatants, or party", choices="targets"),
        BONUS,
        Slot("dc", "The save's DC, if not the sheet's", kind="number", written="dc={}", within=(1, 999)),
        ACTOR,
    ),
    unsuggested=True,
)
def use(context: Context) -> None:
    """Uses an ability of the sheet's `special` or `feats`, such as rage, or an item, such as a wand.

    The word `use` can be left out: `!breath party`. `!rule special abilities` says how they are written.
    """
    perform_power(context, "use")


def perform_power(context: Context, command: str) -> None:
    """Plays `!use` or `!cast`. A refusal that players can read does not say what a hidden monster lacks."""
    binder = Binder(context.text)
    context.reply.comment = binder.comment
    try:
        plays = bind_plays(context, command, binder)
        owned = from_text(context.book, plays[0].power.text if plays[0].power else "")
        if owned.ability.rerolls:
            roll_again(context, context.preview.creature(plays[0].actor), owned, plays[0].force)
        else:
            perform(context, plays)
    except Lacking as lacking:
        if context.request.is_private or not context.hidden(lacking.creature.id):
            raise
        raise Forbidden(f"Not now. `!status {quoted(lacking.creature.name)}` shows the GM why.") from None


@command(
    "stance",
    "[OPTION…|off] [as NAME]",
    ("stance power attack", "stance off"),
    slots=(Slot("options", "Such as: power attack, or off"), ACTOR),
    unsuggested=True,
)
def stance(context: Context) -> None:
    """Keeps options such as Power Attack on for every attack, until `!stance off`."""
    binder, attack = Binder(context.text), context.book.moves["attack"]
    actor = combatants.actor(context, binder)
    off = binder.flag("off", "none", "clear", "end")
    named = [*bind_options(context, "attack", binder), *take_initials(context, "attack", binder)]
    refuse_leftovers(context, "attack", binder)
    if valued := [name for name in named if name not in attack.modifiers or attack.modifiers[name].value]:
        raise Refusal(f"`{valued[0]}` is given with each attack, and cannot be a stance.")
    kept = (
        [name for name in actor.stances if named and name not in named] if off else [*actor.stances, *named]
    )
    if off or named:
        context.seat_arrivals()
        context.scene.edit(actor.id, stances=tuple(dict.fromkeys(kept)))
    names = listed([name.replace("-", " ") for name in dict.fromkeys(kept)] or ["none"], "and")
    context.reply.title = f"{actor.name}'s stance{'' if context.hidden(actor.id) else f': {names}'}"
    context.scene.note(names if context.hidden(actor.id) else "", actor.id)
