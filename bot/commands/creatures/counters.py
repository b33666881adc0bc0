"""A creature's counters: listing, making and changing them."""

from typing import cast

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.creatures import editing
from bot.commands.declaration import ACTOR, command
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.creatures import counters_line
from grammar.errors import Refusal
from rules.book.schema.abilities import Refill
from rules.creatures.counters import counters
from rules.creatures.creature import Creature
from rules.creatures.own_counters import own_counters, with_own_counters
from rules.names import listed, slug, squash, unhyphenated
from rules.resolve.counters import change_counter
from rules.scene.arrivals import LONGEST_NAME

COUNTERS = 40
_EXAMPLE = "counter ki max=5 per=day"
_REFILLS = ("day", "fight", "round")


@command(
    "counter",
    "[NAME [±N|N] [max=N] [per=day|fight|round]], or delete NAME",
    ("counter", _EXAMPLE, "counter favors +2"),
    aliases=("cc", "counters"),
    slots=(Slot("name", "The counter"), Slot("change", "Such as: -1, or max=5 per=day"), ACTOR),
    unsuggested=True,
)
def counter(context: Context) -> None:
    """Lists your slots, daily uses and own counters, or makes or changes one.

    A sign adds or spends, and a plain number sets what is left. A new maximum keeps what a counter holds or,
    if it refills, what is spent.
    """
    binder = Binder(context.text)
    id = combatants.actor(context, binder).id
    creature = context.preview.creature(id)
    if [item.text.lower() for _, item in binder.left()] in ([], ["list"]):
        context.reply.title = f"{creature.name}'s counters"
        context.reply.ephemeral = context.reply.confide = True
        context.scene.note(
            counters_line(creature) or f"None. `!{_EXAMPLE}` makes one.", id, "They are hidden."
        )
        return
    context.seat_arrivals()
    most, per, deleting = binder.number("max"), binder.value("per"), binder.flag("delete", "remove")
    signed, by = any(binder.left("signed")), binder.bonus()
    name = _name(binder, creature)
    to = int(number.text) if (number := binder.take_first("number")) else None
    binder.finish(_EXAMPLE)
    if signed and to is not None:
        raise Refusal(f"{creature.name} has no counter `{name} {to}`. `!counter` lists them.")
    held = counters(creature).get(name)
    makes = most is not None or per is not None or (not held and (by > 0 or to is not None))
    if held and held.refills == "never" and most is not None and to is None and 0 <= most < held.left:
        raise Refusal(
            f"It holds {held.left:,}, which is more. `!counter {name} {most} max={most}` sets both."
        )
    if held and held.refills == "never" and (by < 0 or (to is not None and to < held.left)):
        editing.require_sheet_owner(context, creature.combatant, "take from it")
    if deleting or makes:
        _define(context, creature, name, most, per, deleting)
    elif not held:
        raise Refusal(f"{creature.name} has no counter `{name}`. `!{_EXAMPLE}` makes one.")
    context.reply.title = f"{creature.name}'s {unhyphenated(name)}"
    if deleting:
        context.say("It is deleted.")
        return
    defined = counters(context.scene.creature(id))[name]
    if signed or to is not None:
        change_counter(context.scene, id, name, by if to is None else to - defined.left)
    was = held or defined
    now = counters(context.scene.creature(id))[name]
    of = "" if now.most is None else f" of {now.most}"
    if of and now.refills in _REFILLS:
        of += f" a {now.refills}"
    context.scene.note(f"{f'{was.left} → ' if was.left != now.left else ''}{now.left}{of}", id)


def _name(binder: Binder, creature: Creature) -> str:
    """Takes a counter's name: one that the creature has, whole or by a prefix, or else a new one."""
    known = {squash(name): name for name in counters(creature)}
    if name := binder.name(known):
        return name
    typed = slug(" ".join(binder.take_all("word", "quoted")))
    if not typed or len(typed) > LONGEST_NAME or typed.startswith(("the-", "my-", "his-", "her-", "that-")):
        raise Refusal(f"Which counter? It looks like `!{_EXAMPLE}`.")
    begun = [name for name in known.values() if name.startswith(f"{typed}-")]
    return begun[0] if len(begun) == 1 else typed


def _define(
    context: Context, creature: Creature, name: str, most: int | None, per: str | None, deleting: bool
) -> None:
    own = own_counters(creature.stats)
    if per is not None and per.lower() not in _REFILLS:
        raise Refusal(f"`per` is {listed(_REFILLS)}.")
    if deleting and name not in own:
        raise Refusal(f"{creature.name} has made no counter `{name}`. An ability's goes with the ability.")
    old_most, old_per = own.pop(name, (None, "never")) if deleting else own.get(name, (None, "never"))
    most = old_most if most is None else most
    if not deleting:
        if (per and most is None) or (most or 0) < 0:
            raise Refusal(f"A counter that refills needs a maximum of 0 or more, as in `!{_EXAMPLE}`.")
        own[name] = (most, cast(Refill, per.lower()) if per else old_per)
    if len(own) > COUNTERS:
        raise Refusal(f"A sheet holds at most {COUNTERS} counters of its own.")
    editing.set_stats(context, creature.id, with_own_counters(creature.combatant.stats, own))
