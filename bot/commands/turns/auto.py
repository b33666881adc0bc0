"""`!auto`: a monster plays its own turn."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.buttons import auto_button, end_turn_button
from bot.replies.events import nothing_hidden, told
from bot.replies.fight import name_list
from grammar.errors import Refusal
from rules.auto.appraisal import FLEES, YIELDS, Appraiser, under
from rules.auto.turn import AutoTurn, Made, by_the_policy
from rules.auto.worth import Sides
from rules.book.schema.moves import STANDARD
from rules.budget import running_low
from rules.creatures.creature import Creature
from rules.fight.turns import acting, fight_of
from rules.scene import Scene
from rules.scene.events import Checked, Event, Hurt, Offered
from rules.state.encounter import Combatant

_LONGEST_TITLE = 120


def _actors(context: Context) -> list[Combatant]:
    """Returns those who are named, or else the monsters whose turn it is."""
    binder = Binder(context.text)
    fight_of(context.scene)
    if not (up := acting(context.encounter)):
        raise Refusal("No turn is under way. `!next` starts one.")
    binder.flag("as")
    named = combatants.targets(context, binder, "auto goblin", bring=False) if any(binder.left()) else []
    binder.finish("auto goblin")
    context.reply.comment = binder.comment
    for each in named:
        if each not in up:
            raise Refusal(f"It is not {each.name}'s turn.")
    if not (actors := named or [each for each in up if not each.owner]):
        raise Refusal(f"It is the turn of {name_list(up)}. To play for an absent player, name the character.")
    for each in actors:
        context.require_control(each)
    return actors


@command(
    "auto",
    "[NAME…]",
    ("auto", "auto goblin"),
    slots=(Slot("actor", "Who plays, if not every monster that is up", choices="targets"),),
    who="gm",
    unsuggested=True,
    group="referee",
)
def auto(context: Context) -> None:
    """Plays the turn of the monster or the group that is up, and does not end it.

    It stops where a player may take an attack of opportunity, and goes on when given again. One undo takes it
    all back. A character plays itself only when it is named.
    """
    actors, scene = _actors(context), context.scene
    turn = AutoTurn(scene, by_the_policy(Appraiser()), lambda each: not each.owner and context.controls(each))
    fresh = [each.id for each in actors if each.spent.get("actions", 0) < STANDARD]
    waiting, idle = [*fresh] or [actors[0].id], []
    while waiting and not turn.waits_for and not running_low(3):
        id, count, present = waiting.pop(0), len(turn.made), scene.encounter.next_id
        turn.play(id)
        # What it has summoned acts at once.
        waiting += [each.id for each in acting(scene.encounter) if each.id >= present]
        if len(turn.made) == count:
            idle.append(id)
    _tell(context, turn.made, actors)
    for reason in dict.fromkeys(reasons := [_why_idle(scene, scene.creature(id)) for id in idle]):
        alike = [scene.combatant(id) for id, own in zip(idle, reasons, strict=True) if own == reason]
        context.say(f"{name_list(alike if fresh else actors)}: {reason}.")
    if turn.waits_for:
        answering = name_list([scene.combatant(id) for id in dict.fromkeys(turn.waits_for)])
        context.say(f"The turn waits for {answering} to strike or let it pass. Auto then goes on.")
        context.reply.pings += [scene.combatant(id).owner for id in turn.waits_for]
    elif waiting:
        context.say(f"Auto again plays {name_list([scene.combatant(id) for id in waiting])}.")
    if turn.waits_for or waiting:
        context.reply.buttons.append(auto_button())
    context.reply.buttons.append(end_turn_button())


def _tell(context: Context, made: list[Made], actors: list[Combatant]) -> None:
    """Tells the plays in order, each as its own command would, under a title that sums them up."""
    titles = []
    for records, events in made:
        context.keep.records += records
        whole, public = (told(events, "", "", hidden).title for hidden in (nothing_hidden, context.hidden))
        first = next((event.check for event in events if isinstance(event, Checked)), None)
        if first and first.play.full and len(made) > 1:
            # A full attack's lines do not say who strikes whom.
            secret = next(filter(context.hidden, (first.actor.id, first.play.target)), None)
            context.scene.note(whole, secret, public)
        context.scene.events += _with_clear_offers(context, events) if len(actors) > 1 else events
        if first and (first.target or first.play.power):
            titles.append(public)
    if len(made) != 1:
        title = "; ".join(titles)
        context.reply.title = title if 0 < len(title) <= _LONGEST_TITLE else _summary(context, made, actors)


def _summary(context: Context, made: list[Made], actors: list[Combatant]) -> str:
    """Returns a title for many plays, with the damage that each character has taken."""
    if not made:
        return "Nothing is played"
    taken = Counter[str]()
    for event in (event for each in made for event in each.events):
        if isinstance(event, Hurt) and event.creature.combatant.owner:
            taken[event.creature.name] += event.taken
    damage = ", ".join(f"{amount} damage to {name}" for name, amount in taken.most_common(3))
    return f"{name_list(actors)} {'acts' if len(actors) == 1 else 'act'}{damage and f': {damage}'}"


def _with_clear_offers(context: Context, events: list[Event]) -> Iterator[Event]:
    """Names the attacker in a player's answer to one of a group, and drops the group's own alternatives."""
    for event in events:
        if not (isinstance(event, Offered) and event.instead and event.play and event.play.target):
            yield event
        elif context.scene.combatant(event.play.actor).owner:
            yield replace(event, label=f"{event.label}: {context.scene.combatant(event.play.target).name}")


def _why_idle(scene: Scene, creature: Creature) -> str:
    if cause := creature.having("no-actions"):
        return f"cannot act ({cause.lower()})"
    if effect := under(creature, YIELDS):
        return f"left to the GM ({creature.condition(effect).name.lower()})"
    if effect := under(creature, FLEES):
        return f"{creature.condition(effect).name.lower()}, and can only try to get away"
    if not Sides(scene, creature, Appraiser()).foes:
        waiting = any(each.is_a_character and each.initiative is None for each in scene.encounter.combatants)
        return "no foe is up and in sight" + (". Characters enter it with `!join`" if waiting else "")
    return "nothing more to do" if creature.combatant.spent.get("actions") else "nothing worth doing"
