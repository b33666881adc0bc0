"""A fight, from `!begin` to `!end`."""

from itertools import islice

from msgspec.structs import replace

from bot import casting
from bot.answer import end_turn_action, join_action
from bot.binder import Binder, yes_or_no
from bot.commands.declaration import ACTOR, BONUS, Slot, command
from bot.context import Context
from bot.replies.creatures import line
from bot.replies.entries import sentence
from bot.replies.fight import round_title, together
from bot.store.log import Action
from grammar.errors import Refusal
from rules import initiative, turns
from rules.check import Play
from rules.encounter import Combatant, Fight
from rules.events import quoted
from rules.play import play
from rules.turns import acting, fight_of, order

FAMILY = "Turns"
_RECAP = 12
_AT = Slot("at", "A fixed place in the order", written="at={}")


def turn_buttons(context: Context) -> None:
    delay = Action("Delay", "delay", lasts="turn", presses="once each")
    context.out.actions += [end_turn_action(), delay]


def announce_turn(context: Context, if_changed: bool = False) -> None:
    """A turn's ping stands alone, for whoever reads it a day later."""
    up, fight = acting(context.encounter), context.fight
    before = {(c.id, c.began) for c in acting(context.before)}
    new = [combatant for combatant in up if (combatant.id, combatant.began) not in before]
    if fight is None or (if_changed and not new):
        return
    if context.out.title:
        context.say(round_title(context.encounter))
    else:
        context.out.title, context.out.news = round_title(context.encounter), False
    for combatant in up:
        shown, veiled = (
            line(context.scene.creature(combatant.id), context.encounter, hidden) for hidden in (False, True)
        )
        context.scene.note(shown, combatant.id, veiled)
    context.out.pings += [combatant.owner or fight.gm for combatant in new]
    if players := [combatant for combatant in new if combatant.owner]:
        _recap(context, players[0])
    if up:
        turn_buttons(context)
    else:
        context.say("Nobody is left to act. `!end` ends the fight.")


def _recap(context: Context, combatant: Combatant) -> None:
    happened: list[str] = []
    superseded: set[int] = set()
    for row in islice(context.store.log.changes(context.place.channel), 100):
        if (
            combatant.id in row.entry.ended
            or row.entry.fight != fight_of(context.scene).number
            or not row.entry.round
        ):
            break
        if row.entry.news and row.id not in superseded:
            happened.append(f"• {row.entry.title}")
        superseded |= {record.origin[0] for record in row.entry.records if record.origin}
    if happened:
        earlier = [f"• {len(happened) - _RECAP} earlier, in `!log`"] if len(happened) > _RECAP else []
        context.say(
            f"Since {combatant.name} last acted:" if combatant.ended else "So far:",
            *earlier,
            *happened[:_RECAP][::-1],
        )


@command(
    "begin",
    FAMILY,
    "[hidden=no] [blocks=yes]",
    ("begin", "begin hidden=no blocks=yes"),
    slots=(
        Slot(
            "options",
            "hidden=no shows monsters' numbers; blocks=yes lets neighbouring allies act in any order",
        ),
    ),
)
def begin(context: Context) -> None:
    """Starts a fight, with you as its GM.

    The monsters present roll initiative, characters `!join`, and `!next` starts round 1. In a fight,
    `!begin hidden=no` or `blocks=yes` changes that setting.
    """
    binder, fight = Binder(context.text), context.fight
    typed = {name: binder.value(name) for name in ("hidden", "blocks")}
    settings = {name: yes_or_no(value, name) for name, value in typed.items() if value is not None}
    binder.finish("begin hidden=no blocks=yes")
    if fight and not settings:
        raise Refusal(f"A fight is under way, run by {fight.gm_name}. `!end` ends it.")
    if fight:
        context.require_gm("change its settings")
        context.scene.change(fight=replace(fight, **settings))
        context.out.title = (
            f"The fight is now {', '.join(f'{name}={value}' for name, value in typed.items() if value)}"
        )
        if fight.round:
            turns.advance(context.scene)
        return
    if context.config.gm_role and not context.trusted:
        raise Refusal("On this server only those with the GM role may begin a fight.")
    casting.dismiss_stand_ins(context)
    number = context.encounter.next_id
    context.scene.change(next_id=number + 1)
    initiative.begin(
        context.scene, replace(Fight(context.speaker.id, context.speaker.name, number), **settings)
    )
    context.out.title = "Roll initiative!"
    context.say(f"{context.speaker.name} is the GM. Press Join or type `!join`; `!next` starts round 1.")
    context.out.actions += [join_action(), Action("Start", "next", lasts="turn")]


@command("join", FAMILY, "[±N] [at=N] [as NAME]", ("join", "join at=15"), slots=(BONUS, _AT, ACTOR))
def join(context: Context) -> None:
    """Brings your character into the fight, and rolls its initiative."""
    binder, scene, me = Binder(context.text), context.scene, context.speaker.id
    fight_of(scene)
    at, bonus = binder.number("at"), binder.bonus()
    who = casting.named_actor(context, binder)
    if not who and (name := binder.phrase()):
        kept = context.store.players.character(context.server, me, name)
        who = (
            casting.bring_character(context, kept)
            if kept
            else casting.one(context, Binder(quoted(name)), "join")
        )
        context.require_control(who)
    binder.finish("join at=15")
    if not (who := who or casting.own_character(context)):
        raise Refusal("Make a character first, as in `!char Mira hp=20 init=2`, and then join.")
    if who.initiative is not None and at is None:
        raise Refusal(f"{who.name} is in the fight already.")
    if who.owner and (kept := context.store.players.character(context.server, who.owner, who.name)):
        scene.edit(who.id, stats=kept.stats)
    initiative.join(scene, [who.id], at, bonus)
    context.out.keeps_sheets = False
    if at is not None:
        context.out.title = f"{who.name} joins{'' if context.hidden(who.id) else f' at {at}'}"
        context.say("The place was given, not rolled.")
    announce_turn(context, if_changed=True)


def _ending(context: Context, binder: Binder, doing: str) -> list[Combatant]:
    """Whose turn the speaker means. Monsters that act together end together."""
    up, named = acting(context.encounter), casting.named_actor(context, binder)
    if named and named.id not in [combatant.id for combatant in up]:
        raise Refusal(f"It is not {named.name}'s turn.")
    if own := [named] if named else [combatant for combatant in up if combatant.owner == context.speaker.id]:
        return own[:1]
    if not context.is_gm:
        raise Refusal(
            f"It is the turn of {together(up)}, and only the GM may {doing}."
            if up
            else "No turn is under way. The GM's `!next` starts one."
        )
    return up[:1] if up and up[0].owner else up


@command("next", FAMILY, "[as NAME]", ("next",), aliases=("end turn",), slots=(ACTOR,))
def next_turn(context: Context) -> None:
    """Ends your turn. The GM can end anyone's, and the first one starts round 1."""
    binder = Binder(context.text)
    fight_of(context.scene)
    ending = _ending(context, binder, "end it")
    binder.finish("next")
    if not order(context.encounter):
        raise Refusal("Nobody has a place in the order yet. `!add` a monster, or `!join`.")
    turns.end_turn(context.scene, [combatant.id for combatant in ending])
    announce_turn(context)


def _play_entry(context: Context, key: str, who: Combatant) -> None:
    """Where the ruleset has its own entry for a command, that is played as well."""
    if key in context.book.moves:
        play(context.scene, Play(key, who.id), warn=False)


def _open_table_entry(context: Context, key: str, binder: Binder) -> bool:
    if context.fight is None and key in context.book.moves:
        _play_entry(context, key, casting.actor(context, binder))
        return True
    fight_of(context.scene)
    return False


@command("delay", FAMILY, "[at=N] [as NAME]", ("delay",), slots=(_AT, ACTOR))
def delay(context: Context) -> None:
    """Puts off your turn. Give it again, or press Act now, to step in ahead of whoever is up.

    `at=N` moves you straight to a later place in the order.
    """
    binder, scene = Binder(context.text), context.scene
    if _open_table_entry(context, "delay", binder):
        return
    at, named = binder.number("at"), casting.named_actor(context, Binder(context.text))
    mine = [named] if named else [c for c in context.encounter.combatants if c.owner == context.speaker.id]
    up = acting(context.encounter)
    waiting = [combatant for combatant in mine if combatant.waiting == "delaying" and combatant not in up]
    if waiting and not (context.pressed and not named):
        turns.step_in(scene, waiting[0].id)
        context.say(f"{waiting[0].name} steps in, and keeps this place.")
        announce_turn(context)
        return
    if not (delaying := _ending(context, binder, "delay it")):
        raise Refusal("No turn is under way. `!next` starts round 1.")
    binder.finish("delay at=5")
    if at is not None and at >= (delaying[0].initiative or 0):
        raise Refusal("A delay moves you later, so `at=` must be below your initiative.")
    _play_entry(context, "delay", delaying[0])
    context.say(f"{together(delaying)} will act later.")
    if at is None:
        turns.delay(scene, [combatant.id for combatant in delaying])
        context.out.actions.append(
            Action("Act now", f"delay as {quoted(delaying[0].name)}", by=delaying[0].id, lasts="waiting")
        )
    else:
        initiative.join(scene, [combatant.id for combatant in delaying], at)
    announce_turn(context)


@command(
    "ready",
    FAMILY,
    "[what you are waiting for]",
    ("ready strike whoever opens the door",),
    slots=(Slot("trigger", "What you will do, and when"),),
)
def ready(context: Context) -> None:
    """Ends your turn with an action held. When its moment comes, just play it."""
    trigger, _, name = f" {context.text}".rpartition(" as ")
    if not any(
        combatant.name.casefold() == name.strip('"').casefold() for combatant in context.encounter.combatants
    ):
        trigger, name = context.text, ""
    binder = Binder(name and f"as {name}")
    if _open_table_entry(context, "ready", binder):
        return
    if not (readying := _ending(context, binder, "end it")):
        raise Refusal("No turn is under way. `!next` starts round 1.")
    _play_entry(context, "ready", readying[0])
    for combatant in readying:
        context.scene.edit(combatant.id, waiting="ready")
    context.say(f"{together(readying)} has an action ready. {sentence(trigger.strip())}".strip())
    turns.end_turn(context.scene, [combatant.id for combatant in readying])
    announce_turn(context)


@command("end", FAMILY, "", ("end",), who="gm")
def end(context: Context) -> None:
    """Ends the fight. The monsters go, and characters keep their hit points."""
    Binder(context.text).finish("end")
    rounds = fight_of(context.scene).round
    initiative.end(context.scene)
    context.out.title = f"The fight ends in round {rounds}" if rounds else "The fight is called off"
    context.say(*(line(creature, context.encounter, False) for creature in context.scene.creatures()))


@command(
    "gm", FAMILY, "@USER", ("gm @alice",), slots=(Slot("user", "The new GM", True, kind="user"),), who="gm"
)
def hand_over(context: Context) -> None:
    """Hands the fight to another GM."""
    fight, mentions = fight_of(context.scene), context.request.mentions
    users = [(id, name) for id, name in mentions.items() if id in context.text.lower()]
    if len(users) != 1:
        raise Refusal(f"{fight.gm_name} is the GM. To hand over, mention one user, as in `!gm @alice`.")
    name = users[0][1].replace("`", "'")
    context.scene.change(fight=replace(fight, gm=users[0][0], gm_name=name))
    context.out.title = f"{name} is now the GM"
    context.out.pings.append(users[0][0])
