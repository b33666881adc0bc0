"""Maneuvers, skill uses, attacks, checks and saves."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.checks import take_or_else
from bot.binding.durations import roll_length, take_length
from bot.binding.moves import bind
from bot.binding.plays import bind_plays
from bot.commands.declaration import ACTOR, BONUS, SECRET, TARGET, VERSUS, command
from bot.context import history
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.secrecy import discreet_refusals
from bot.replies.buttons import end_turn_button
from grammar.command import Item
from grammar.errors import Refusal
from rules.book.ability_options import FREE
from rules.fight.acting import act, may_interrupt
from rules.fight.turns import acting
from rules.resolve.interrupts import play_instead, plays_instead
from rules.resolve.options import check_stored
from rules.resolve.replay import rehearse
from rules.resolve.triggers import has_riders
from rules.resolve.typed_damage import save_or
from rules.scene.events import Offered
from rules.state.play import Play
from rules.state.record import Record

OPTIONS = Slot("options", "Circumstances, such as: cover nonlethal", choices="option")
_ATTACK = (
    Slot("weapon", "Which of the sheet's weapons", choices="weapon"),
    BONUS,
    Slot("flanking", "An ally is on its other side", kind="switch", written="flanking"),
    Slot("nonlethal", "Strike to subdue", kind="switch", written="nonlethal"),
    OPTIONS,
    VERSUS,
    ACTOR,
    SECRET,
)


def perform(context: Context, asked: list[Play]) -> None:
    """Seats whoever binding has named, makes the plays and keeps their records."""
    _seat(context, asked[0])
    answers = may_interrupt(context.book, asked[0]) or context.scene.combatant(asked[0].actor).waiting
    last = history.interruptible(context, asked[0]) if answers else None
    with discreet_refusals(context, asked[0]):
        context.keep.records += act(context.scene, asked, last)
    if len(asked) > 1 and asked[0].move in ("check", "save"):
        context.reply.title = f"{context.book.label(asked[0].chosen)} {asked[0].move}s"
    elif len(asked) > 1:
        context.reply.title = context.book.moves[asked[0].move].name
    _offer_end_of_turn(context, asked[0])


def _perform_instead(context: Context, attack: Record, asked: Play) -> None:
    _seat(context, asked)
    context.keep.records += play_instead(context.scene, attack, asked)
    _offer_end_of_turn(context, asked)


def _seat(context: Context, play: Play) -> None:
    context.seat_arrivals()
    if not context.book.moves[play.move].any_time:
        combatants.require_joined(context, context.scene.combatant(play.actor))


def _offer_end_of_turn(context: Context, play: Play) -> None:
    if any(combatant.id == play.actor for combatant in acting(context.encounter)):
        context.reply.buttons.append(end_turn_button())


def _perform_typed(context: Context, command: str) -> None:
    binder = Binder(context.text)
    asked = bind_plays(context, command, binder, context.move)
    context.reply.comment = binder.comment
    perform(context, asked)


def _follows_an_attack(context: Context) -> bool:
    """Plays a move typed straight after the hit or miss that it follows, and tells whether it did."""
    binder = Binder(context.text)
    key = context.move or binder.match(0, context.book.move_names)[0]
    move = context.book.moves.get(key)
    could_follow = move and (move.follows or FREE in move.modifiers)
    if not (move and could_follow and (attack := history.last_attack(context))):
        return False
    if FREE in move.modifiers and _takes_up_a_free_move(context, attack, key):
        return True
    open = [play for play in plays_instead(context.scene, attack) if play.move == key]
    if move.follows == "hit" and open:
        # Unlike a Gambit, it may be typed with options, or be meant for someone else.
        [typed] = bind_plays(context.in_book(context.book), "move", binder, context.move)
        open = [typed for play in open if (play.actor, play.target) == (typed.actor, typed.target)]
    for play in open:
        if context.controls(context.scene.combatant(play.actor)):
            _perform_instead(context, attack, play)
            return True
    return False


def _takes_up_a_free_move(context: Context, attack: Record, key: str) -> bool:
    """Plays a move as the free one that the last hit allows, if it is that, and tells whether it was."""
    actor = context.encounter.find(attack.play.actor)
    if not actor or not context.controls(actor) or not has_riders(context.scene.creature(actor.id)):
        return False
    offers = (event.play for event in rehearse(context.scene, attack) if isinstance(event, Offered))
    targets = [play.target for play in offers if play and play.move == key and FREE in play.options]
    if not targets:
        return False
    binder, trial = Binder(context.text), context.in_book(context.book)
    if not context.move:
        binder.take(0, binder.match(0, context.book.move_names)[1])
    if (combatants.named_actor(trial, binder) or actor).id != actor.id:
        return False
    if not any(binder.left("word", "quoted")):
        binder.items.append(Item("quoted", context.scene.combatant(targets[-1] or actor.id).name))
    typed = bind(trial, key, binder, actor)
    if typed.target in targets:
        perform(context, [typed.with_options(FREE)])
    return typed.target in targets


def _offered(context: Context) -> Play:
    """Returns the play of the button that was pressed."""
    if not context.button or not (play := context.button.play):
        raise Refusal("That button is too old to use.")
    check_stored(context.book, play)
    context.require_control(context.scene.combatant(play.actor))
    return replace(play, force=play.force or Binder(context.text).flag("force"))


@command(
    "move",
    "NAME [TARGET] [±N] [OPTION…] [vs N] [as NAME] [force]",
    ("trip goblin +3", "move grapple goblin one-hand-full", "bull rush goblin vs 14"),
    slots=(
        Slot("move", "A maneuver, skill use or action", True, "move"),
        TARGET,
        BONUS,
        OPTIONS,
        VERSUS,
        ACTOR,
        SECRET,
    ),
)
def move(context: Context) -> None:
    """Plays any maneuver, skill use or action of the channel's rules.

    The word `move` can be left out. `!help moves` lists them, and `!rule trip` shows one.
    """
    if not _follows_an_attack(context):
        _perform_typed(context, "move")


@command(
    "attack",
    "TARGET [WEAPON] [±N] [OPTION…]",
    ("attack goblin", "a goblin +1 flanking"),
    aliases=("a",),
    slots=(Slot("target", TARGET.help, True, "target"), *_ATTACK),
)
def attack(context: Context) -> None:
    """Attacks once: hit, confirm a critical, damage."""
    _perform_typed(context, "attack")


@command(
    "fullattack",
    "TARGET… [WEAPON] [±N] [OPTION…]",
    ("fa goblin", "fa goblin orc twf"),
    aliases=("fa",),
    slots=(Slot("target", "A combatant, and any to go on to", True, "targets"), *_ATTACK),
)
def full_attack(context: Context) -> None:
    """Makes every attack that is left this turn, going on to the next target named when one falls."""
    _perform_typed(context, "fullattack")


@command(
    "check",
    "SKILL [party] [±N] [vs N], or SKILL TARGET [THEIR SKILL]",
    ("check stealth vs 15", "c str +2", "check stealth goblin perception"),
    aliases=("c",),
    slots=(
        Slot("skill", "A skill or an ability", True, "check"),
        Slot("who", "party, or several who each roll. One name alone is an opponent", choices="targets"),
        BONUS,
        VERSUS,
        Slot("take", "Take 10 or 20, and roll nothing", kind="choice", written="take{}", among=("10", "20")),
        Slot("options", "The opponent's skill, or circumstances"),
        ACTOR,
        SECRET,
    ),
)
def check(context: Context) -> None:
    """Rolls a skill or ability check, plain or opposed."""
    _perform_typed(context, "check")


@command(
    "save",
    "KIND [TARGET…] [±N] [vs N] [or CONDITION [rounds=N]]",
    ("save ref vs 15", "s will party vs 12 or shaken rounds=1d4"),
    aliases=("s",),
    slots=(
        Slot("kind", "fort, ref or will", True, "save"),
        Slot("target", "Who saves, if not your character", choices="targets"),
        BONUS,
        VERSUS,
        Slot("or", "What failing gives, such as: shaken rounds=1d4", written="or {}"),
        SECRET,
    ),
)
def roll_save(context: Context) -> None:
    """Rolls a saving throw, for you or for each one named."""
    binder = Binder(context.text)
    condition = take_or_else(context, binder)
    length = take_length(binder) if condition else None
    asked, context.reply.comment = bind_plays(context, "save", binder), binder.comment
    if not condition:
        perform(context, asked)
        return
    context.seat_arrivals()
    context.keep.records += save_or(context.scene, asked, condition, lambda: roll_length(context, length))
    label = context.book.label
    context.reply.title = f"{label(asked[0].chosen)} save or {label(condition).lower()}"


@command("offered", "", (), button_only=True)
def offered(context: Context) -> None:
    """Makes the play that a button offers."""
    perform(context, [_offered(context)])


@command("instead", "", (), button_only=True)
def instead(context: Context) -> None:
    """Plays a move in place of a hit's damage, or turns a miss into a hit."""
    play = _offered(context)
    attacker = play.actor if context.book.moves[play.move].follows == "hit" else play.target
    if not (attack := history.last_attack(context, attacker)):
        raise Refusal("That attack can no longer be answered.")
    _perform_instead(context, attack, play)


@command("skip", "NAME", (), button_only=True)
def skip(context: Context) -> None:
    """Lets an attack of opportunity pass."""
    who = combatants.one(context, Binder(context.text), "skip goblin")
    context.reply.title = f"{who.name} lets the opening pass"
