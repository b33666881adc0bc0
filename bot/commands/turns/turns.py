"""A fight, from `!begin` to `!end`."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder, yes_or_no
from bot.binding.options import bind_options
from bot.binding.refusals import no_character
from bot.commands.creatures.creatures import show_everyone
from bot.commands.creatures.seating import bring_character, dismiss_stand_ins
from bot.commands.declaration import ACTOR, BONUS, TARGETS, command
from bot.commands.gear.trading import loot_the_field
from bot.context import history
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.turn_announcement import announce_turn
from bot.replies.buttons import join_button
from bot.replies.creatures import line
from bot.replies.fight import name_list
from bot.store.entries import StoredButton
from grammar.command import quoted
from grammar.errors import Refusal
from rules.characters.experience import NO_TRACK, xp_earned
from rules.fight import initiative, turns
from rules.fight.delay_and_ready import delay_until, hold_ready, play_book_move
from rules.fight.seats import is_fighting
from rules.fight.surprise import catch_unaware
from rules.fight.turns import acting, fight_of, order
from rules.names import sentence
from rules.resolve.battle_map.placing import hand_over_unrevealed
from rules.state.encounter import PARTY, Combatant, Fight

_AT = Slot("at", "A fixed place in the order", written="at={}")
_PARTY = Slot("party", "The GM brings in every character", kind="switch", written="party")


@command(
    "begin",
    "[hidden=no] [blocks=yes]",
    ("begin", "begin hidden=no blocks=yes"),
    slots=(
        Slot(
            "hidden",
            "Hide monsters' numbers from the players. It is on at first",
            kind="switch",
            written="hidden={}",
        ),
        Slot("blocks", "Let neighbouring allies act in any order", kind="switch", written="blocks={}"),
    ),
)
def begin_fight(context: Context) -> None:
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
        changes = (f"{name}={typed[name]}" for name in settings)
        context.reply.title = f"The fight is now {', '.join(changes)}"
        if fight.round:
            turns.advance(context.scene)
        return
    if context.config.gm_role and not context.trusted:
        raise Refusal("On this server only those with the GM role may begin a fight.")
    dismiss_stand_ins(context)
    number = context.encounter.next_id
    context.scene.change(next_id=number + 1)
    initiative.begin(
        context.scene, replace(Fight(context.speaker.id, context.speaker.name, number), **settings)
    )
    history.keep_automatic(context)
    context.reply.title = "Roll initiative!"
    context.say(f"{context.speaker.name} is the GM. Press Join or type `!join`; `!next` starts round 1.")
    context.reply.buttons += [join_button(), StoredButton("Start", "next", lasts="turn")]


def _names_the_party(context: Context, binder: Binder) -> bool:
    words = [item.text.lower() for _, item in binder.left()]
    return words in ([PARTY], ["as", PARTY]) and PARTY not in combatants.present(context)


def _join_party(context: Context, at: int | None, bonus: int) -> None:
    waiting = [c for c in context.encounter.combatants if c.is_a_character and not is_fighting(c)]
    if not waiting:
        raise no_character("No character here is waiting to join.")
    for who in waiting:
        context.require_control(who)
    for who in waiting:
        initiative.join(context.scene, [who.id], at, bonus)
    context.reply.title = f"{name_list(waiting)} {'joins' if len(waiting) == 1 else 'join'} the fight"
    announce_turn(context, if_changed=True)


@command("join", "[party] [±N] [at=N] [as NAME]", ("join", "join at=15"), slots=(_PARTY, BONUS, _AT, ACTOR))
def join_fight(context: Context) -> None:
    """Brings your character into the fight, and rolls its initiative.

    The GM's `!join party` brings in every character that is here.
    """
    binder, scene = Binder(context.text), context.scene
    fight_of(scene)
    at, bonus = binder.number("at"), binder.bonus()
    if _names_the_party(context, binder):
        _join_party(context, at, bonus)
        return
    who = combatants.named_actor(context, binder)
    if not who and (name := binder.phrase()):
        if context.own_character(name):
            who = bring_character(context, name)
        else:
            who = combatants.one(context, Binder(quoted(name)), "join")
        context.require_control(who)
    binder.finish("join at=15")
    if not (who := who or combatants.own_character(context)):
        raise no_character("Make a character first, and then join.")
    context.seat_arrivals()
    if who.initiative is not None and at is None:
        raise Refusal(f"{who.name} is in the fight already.")
    initiative.join(scene, [who.id], at, bonus)
    if at is not None:
        context.reply.title = f"{who.name} joins{'' if context.hidden(who.id) else f' at {at}'}"
        context.say("The place was given, not rolled.")
    announce_turn(context, if_changed=True)


@command("surprise", "TARGET…", ("surprise goblin",), slots=(TARGETS,), who="gm", unsuggested=True)
def surprise(context: Context) -> None:
    """Says who is caught unaware, before round 1.

    They lose their turn in that round, and everyone else has one standard or move action.
    """
    binder = Binder(context.text)
    unaware = combatants.targets(context, binder, "surprise goblins")
    binder.finish("surprise goblins")
    context.seat_arrivals()
    catch_unaware(context.scene, [combatant.id for combatant in unaware])
    context.reply.title = f"Caught unaware: {name_list(unaware)}"
    context.say("Round 1 is a surprise round, in which only the others act.")


def _with_followers(up: list[Combatant], first: Combatant) -> list[Combatant]:
    return [c for c in up if (c.master or c.id) == (first.master or first.id)]


def _ending(context: Context, binder: Binder, doing: str) -> list[Combatant]:
    """Returns those whose turn the speaker means to end. Monsters that act together end together."""
    up, named = acting(context.encounter), combatants.named_actor(context, binder)
    if named and named.id not in [combatant.id for combatant in up]:
        raise Refusal(f"It is not {named.name}'s turn.")
    if own := [named] if named else [combatant for combatant in up if combatant.owner == context.speaker.id]:
        return own if named and named.master else _with_followers(up, own[0])
    if not context.is_gm:
        raise Refusal(
            f"It is the turn of {name_list(up)}, and only the GM may {doing}."
            if up
            else "No turn is under way. The GM's `!next` starts one."
        )
    return _with_followers(up, up[0]) if up and up[0].owner else up


@command("next", "[as NAME]", ("next",), aliases=("end turn",), slots=(ACTOR,))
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


def _plays_without_a_fight(context: Context, key: str, binder: Binder) -> bool:
    """Plays the book's own move where no fight has begun, and tells whether it did."""
    if context.fight is None and key in context.book.moves:
        id = combatants.actor(context, binder).id
        options = bind_options(context, key, binder)
        context.seat_arrivals()
        play_book_move(context.scene, key, id, options)
        return True
    fight_of(context.scene)
    return False


@command("delay", "[at=N] [as NAME]", ("delay",), slots=(_AT, ACTOR))
def delay_turn(context: Context) -> None:
    """Puts off your turn. Give it again, or press Act now, to step in ahead of whoever is up.

    `at=N` moves you straight to a later place in the order.
    """
    binder, scene = Binder(context.text), context.scene
    if _plays_without_a_fight(context, "delay", binder):
        return
    at, named = binder.number("at"), combatants.named_actor(context, Binder(context.text))
    mine = [named] if named else [c for c in context.encounter.combatants if c.owner == context.speaker.id]
    up = acting(context.encounter)
    waiting = [combatant for combatant in mine if combatant.waiting == "delaying" and combatant not in up]
    if waiting and not (context.pressed and not named):
        turns.step_in(scene, waiting[0].id)
        context.say(f"{waiting[0].name} steps in, and keeps this place.")
        announce_turn(context)
        return
    options = bind_options(context, "delay", binder) if "delay" in context.book.moves else {}
    if not (delaying := _ending(context, binder, "delay it")):
        raise Refusal("No turn is under way. `!next` starts round 1.")
    binder.finish("delay at=5")
    play_book_move(context.scene, "delay", delaying[0].id, options)
    context.say(f"{name_list(delaying)} will act later.")
    delay_until(scene, [combatant.id for combatant in delaying], at)
    if at is None:
        line = f"delay as {quoted(delaying[0].name)}"
        context.reply.buttons.append(StoredButton("Act now", line, by=delaying[0].id, lasts="waiting"))
    announce_turn(context)


@command(
    "ready",
    "[what you are waiting for]",
    ("ready strike whoever opens the door",),
    slots=(Slot("trigger", "What you will do, and when"),),
)
def ready(context: Context) -> None:
    """Ends your turn with an action held. When its moment comes, just play it."""
    trigger, _, name = f" {context.text}".rpartition(" as ")
    if name.strip('"').casefold() not in (c.name.casefold() for c in context.encounter.combatants):
        trigger, name = context.text, ""
    binder = Binder(name and f"as {name}")
    if _plays_without_a_fight(context, "ready", binder):
        return
    if not (readying := _ending(context, binder, "end it")):
        raise Refusal("No turn is under way. `!next` starts round 1.")
    # A follower that is not named keeps its turn.
    readying = [c for c in readying if c is readying[0] or not c.master]
    play_book_move(context.scene, "ready", readying[0].id)
    context.say(f"{name_list(readying)} has an action ready. {sentence(trigger.strip())}".strip())
    hold_ready(context.scene, [combatant.id for combatant in readying])
    announce_turn(context)


@command("list", "", ("list",), private=True)
def list_order(context: Context) -> None:
    """Shows the order of turns."""
    Binder(context.text).finish("list")
    show_everyone(context)


@command("end", "", ("end",), who="gm", unsuggested=True)
def end_fight(context: Context) -> None:
    """Ends the fight. The monsters go, and characters keep their hit points."""
    Binder(context.text).finish("end")
    rounds = fight_of(context.scene).round
    context.reply.buttons += _award_button(context)
    loot_the_field(context)
    initiative.end(context.scene)
    context.reply.title = f"The fight ends in round {rounds}" if rounds else "The fight is called off"
    for creature in context.scene.creatures():
        if not creature.is_object:
            context.scene.note(line(creature, context.encounter, False), creature.id)


def _award_button(context: Context) -> list[StoredButton]:
    """Returns the button that shares out the defeated foes' experience among those who fought."""
    here = [each for each in context.encounter.combatants if each.is_a_character]
    names = ", ".join(f'"{each.name}"' for each in [each for each in here if is_fighting(each)] or here)
    if context.xp_track == NO_TRACK or not (names and (xp := xp_earned(context.scene))):
        return []
    return [StoredButton("Award XP", f"xp {names} {xp} split", user=context.speaker.id, primary=True)]


@command("gm", "@USER", ("gm @alice",), slots=(Slot("user", "The new GM", True, kind="user"),), who="gm")
def hand_over(context: Context) -> None:
    """Hands the fight to another GM."""
    fight, mentions = fight_of(context.scene), context.request.mentions
    users = [(id, name) for id, name in mentions.items() if id in context.text.lower()]
    if len(users) != 1:
        raise Refusal(f"{fight.gm_name} is the GM. To hand over, mention one user, as in `!gm @alice`.")
    name = users[0][1].replace("`", "'")
    context.scene.change(fight=replace(fight, gm=users[0][0], gm_name=name))
    hand_over_unrevealed(context.scene, fight.gm, users[0][0])
    context.reply.title = f"{name} is now the GM"
    context.reply.pings.append(users[0][0])
