"""Moves that name more than a target: aid, a parry, a breather. And the turn lost by stalling."""

from itertools import islice

from msgspec.structs import replace

from bot import casting, plays, recall
from bot.binder import Binder
from bot.commands.declaration import ACTOR, BONUS, TARGET, VERSUS, Slot, command
from bot.commands.moves import perform
from bot.commands.turns import announce_turn
from bot.context import Context
from bot.store.log import Action
from grammar.errors import Refusal
from rules import turns
from rules.apply import follow_up
from rules.encounter import Combatant
from rules.events import quoted
from rules.mechanisms.aid_another import give_aid
from rules.mechanisms.losing_a_turn import daze
from rules.mechanisms.parrying import GUARDED

_AID = "aid ogre goblin ac"


@command(
    "aid",
    "Moves",
    "ALLY FOE [ac] [as NAME]",
    ("aid ogre goblin", _AID),
    aliases=("aid another",),
    slots=(
        Slot("ally", "Whom you help", True, "target"),
        Slot("foe", "Against whom", True, "target"),
        Slot("options", "ac, to help their defense"),
        ACTOR,
    ),
    mechanism="aid-another",
)
def aid(context: Context) -> None:
    """Spends an immediate action to help an ally's attacks, or AC, against one foe."""
    binder = Binder(context.text)
    helper = casting.require_joined(context, casting.actor(context, binder))
    ally = casting.one(context, binder, _AID, bring=True)
    binder.flag("against", "vs")
    defends, attacks = binder.flag("ac", "defense", "defence"), binder.flag("attack", "attacks")
    foe = casting.one(context, binder, _AID, bring=True)
    binder.finish(_AID)
    if defends and attacks:
        raise Refusal("One aid is to attacks or to AC. Give one of them.")
    if len({helper.id, ally.id, foe.id}) < 3:
        raise Refusal(f"Aid takes a helper ({helper.name}, unless you add `as NAME`), an ally and a foe.")
    context.out.title, context.out.comment = f"{helper.name} aids {ally.name}", binder.comment
    give_aid(context.scene, context.scene.creature(helper.id), ally.id, foe.id, "ac" if defends else "attack")


@command(
    "breather",
    "Moves",
    "heal|attack|damage|spell [as NAME]",
    ("breather heal",),
    aliases=("take a breather",),
    slots=(Slot("benefit", "heal, attack, damage or spell", True), ACTOR),
    mechanism="breathers",
)
def breather(context: Context) -> None:
    """Rests for a round, once an encounter: some healing, or a bonus next round."""
    perform(context, [plays.bind(context, "breather", Binder(context.text))])


def _guarded(context: Context, binder: Binder) -> Combatant | None:
    """Of `for NAME`."""
    for at, item in binder.left("word"):
        if item.text.lower() == "for" and (words := binder.run(at + 1)) and words[0].lower() != "ally":
            binder.take(at)
            if not (found := casting.find(context, binder, at + 1)):
                raise casting.nobody(context, words[0])
            return found
    return None


@command(
    "parry",
    "Moves",
    "[ATTACKER] [for ALLY] [±N] [last] [vs N] [as NAME]",
    ("parry goblin force",),
    slots=(
        TARGET,
        Slot("ally", "An adjacent ally to guard", choices="target", written="for {}"),
        BONUS,
        VERSUS,
        ACTOR,
    ),
    mechanism="parrying",
)
def parry(context: Context) -> None:
    """Readies a held attack to parry the next attack on you, or on an ally.

    `last` answers the attack that was just rolled, and `vs N` a total rolled elsewhere.
    """
    binder = Binder(context.text)
    late, ally = binder.flag("last", "late"), _guarded(context, binder)
    # It is seldom the parrier's turn, so a GM's own character comes before the monster that is up.
    actor = casting.named_actor(context, binder) or casting.own_character(context)
    play = plays.bind(context, "parry", binder, actor)
    if ally and ally.id != play.actor:
        play = replace(play, options=play.options | {"ally": 1, GUARDED: ally.id})
    elif "ally" in play.options and play.vs is None:
        raise Refusal("Which ally? It looks like `!parry orc for Mira`.")
    attacks = [
        (row, record)
        for row, record in islice(recall.recent(context), 1)
        if record.play.move in ("attack", "charge") and play.vs is None
        if record.play.target == play.options.get(GUARDED, play.actor)
        and play.target in (None, record.play.actor)
    ]
    if late and not attacks:
        raise Refusal("The last roll was no such attack. `!parry` waits for the next one.")
    perform(context, [play])
    if late:
        context.scene.events[:1] = []
        context.out.records.clear()
        context.out.mark = "Late parry: "
        recall.judge_again(context, *attacks[0], attacks[0][1].play)
    elif attacks:
        context.say("For the attack already rolled, `!undo` and then `!parry last`.")


def _staller(context: Context, example: str) -> Combatant:
    binder, up = Binder(context.text), turns.acting(context.encounter)
    who = casting.one(context, binder, example, bring=True) if any(binder.left()) or len(up) != 1 else up[0]
    binder.finish(example)
    if context.fight and who not in up:
        raise Refusal(f"It is not {who.name}'s turn.")
    return who


@command(
    "lastcall", "Turns", "[NAME]", ("lastcall goblin",), slots=(TARGET,), who="gm", mechanism="losing-a-turn"
)
def last_call(context: Context) -> None:
    """Warns the player who is up that the turn is about to be lost."""
    who = _staller(context, "last call Mira")
    context.out.title = f"Last call for {who.name}"
    context.say("Act now, or be dazed until your next turn.")
    context.out.pings.append(who.owner)
    context.out.actions.append(
        Action("Daze", f"stall {quoted(who.name)}", user=context.speaker.id, lasts="turn")
    )


@command(
    "stall",
    "Turns",
    "[NAME]",
    ("stall goblin",),
    aliases=("daze", "lose turn", "lose a turn", "stalled"),
    slots=(TARGET,),
    who="gm",
    mechanism="losing-a-turn",
)
def stall(context: Context) -> None:
    """Ends the turn of a player who cannot decide, and dazes the character until its next."""
    who = _staller(context, "stall Mira")
    context.out.title = f"{who.name} loses the turn, and is dazed"
    dazed = daze(context.scene, who.id)
    if context.fight:
        turns.end_turn(context.scene, [who.id])
        announce_turn(context)
    elif dazed:
        follow_up(context.scene, who.id, dazed, f"the start of {who.name}'s next turn")
