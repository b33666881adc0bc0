"""Money, and all that passes between two holders: buying, selling, giving, splitting and looting."""

import re

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.refusals import Ambiguous
from bot.commands.declaration import ACTOR, command
from bot.commands.gear.carrying import ITEM_SLOT, OWN_ITEM_SLOT, receive, required
from bot.commands.gear.holders import (
    GEAR_COMMAND,
    Holder,
    copper_in,
    goods_text,
    goods_typed,
    holder_and_text,
    holder_named,
    take_value,
)
from bot.context.command import Slot
from bot.context.context import Context
from bot.store.entries import StoredButton
from grammar.command import quoted
from grammar.errors import Refusal
from grammar.gear_list import in_coins
from rules.book.item_figures import cost_in_copper
from rules.book.item_names import read_item
from rules.creatures.creature import Creature
from rules.creatures.inventory import is_counted, without_goods
from rules.creatures.routine import dropped
from rules.creatures.weapons import weapon_type
from rules.names import listed
from rules.resolve.taking import equipped_in, with_its_weapons, with_lines_tied
from rules.state.belongings import Belongings
from rules.state.encounter import PARTY

_PRICE = Slot("price", "For each, in place of the book's: 12, or 5 sp", written="price={}")
_WORDS_IN_A_NAME = 6


def _amount(text: str) -> int | None:
    """Returns typed coins in copper. A bare number is in gp."""
    return copper_in(f"{text} gp" if text[-1:].isdecimal() else text)


@command(
    "money",
    "[±AMOUNT…] [as NAME|party]",
    ("money", "money +50 gp", "money -3 gp 5 sp"),
    aliases=("coins",),
    slots=(Slot("change", "Such as: +50 gp, or -5 sp"), ACTOR),
    **GEAR_COMMAND,
)
def money(context: Context) -> None:
    """Shows your money, or adds or spends some, in cp, sp, gp or pp."""
    holder, text = holder_and_text(context)
    name, *changes = re.split(r"(?:^| )(?=[+-] ?[0-9.])", f" {text}")
    if name.strip()[:1].isdecimal():
        raise Refusal(f"Add or spend? `!money +{text[:20]}` or `!money -{text[:20]}`. `!set gp=50` sets it.")
    holder = holder_named(context, name) if name.strip() else holder
    context.reply.title, context.reply.confide = f"{holder.name}'s money", True
    was, by = holder.held.copper, 0
    for change in changes:
        if (copper := _amount(change[1:].strip())) is None:
            raise Refusal(
                f"`{change[:40]}` is no amount. It looks like `!money +50 gp` or `!money -3 gp 5 sp`."
            )
        by += copper if change[0] == "+" else -copper
    if changes:
        holder.open(adding=by > 0)
        (holder.gain if by > 0 else holder.lose)(Belongings(abs(by)))
    context.reply.ephemeral = not changes
    now = f"{in_coins(was)} → {in_coins(was + by)}" if by else in_coins(was)
    context.scene.note(now, holder.id, "It is hidden.")


@command(
    "pay",
    "[NAME] COINS [as NAME|party]",
    ("pay 0 gp",),
    aliases=("spend",),
    slots=(Slot("coins", "Such as: 5 gp, or bram 5 gp", True), ACTOR),
    **GEAR_COMMAND,
)
def pay(context: Context) -> None:
    """Spends money, or hands it to someone."""
    text = required(context.text.lstrip("- "), "pay 5 gp")
    name, line = ("money", f"-{text}") if text[0].isdecimal() and " to " not in text else ("give", text)
    context.dispatcher.run(context, context.dispatcher.commands[name], line)


def _cost(context: Context, goods: Belongings, price: str | None, share: int = 1) -> Belongings:
    """Returns what goods come to: at the price typed for each, or at the book's divided by `share`."""
    each = None if price is None else _amount(price)
    if goods.copper or (price is not None and each is None):
        raise Refusal("A price looks like `price=12` or `price=5sp`, after the item.")
    total = 0
    for name, count in goods.counts.items():
        piece = read_item(context.book, name)
        if each is not None:
            total += -(-each * count // piece.item.bundle)
        elif (cost := cost_in_copper(context.book, piece, count, goods.charges.get(name))) is None:
            raise Refusal(f"The book has no price for {name}. Give one, as in `price=10`.")
        else:
            total += cost // share
    return Belongings(total)


@command(
    "buy",
    "ITEM [xN] [, ITEM…] [price=N] [as NAME|party]",
    ("buy club", "buy old map price=0"),
    slots=(ITEM_SLOT, _PRICE, ACTOR),
    **GEAR_COMMAND,
)
def buy_gear(context: Context) -> None:
    """Buys at the book's price, or at a `price` for each. It is refused without the money."""
    holder, text = holder_and_text(context)
    text, price = take_value(text, "price")
    goods = goods_typed(context, required(text, "buy longsword"))
    cost = _cost(context, goods, price)
    holder.open()
    holder.lose(cost)
    context.reply.title = f"{holder.name} buys {goods_text(goods)} for {in_coins(cost.copper)}"
    holder.say_money()
    receive(holder, goods)


@command(
    "sell",
    "ITEM [xN] [, ITEM…] [price=N] [as NAME|party]",
    ("sell longsword", "sell ruby price=500"),
    slots=(OWN_ITEM_SLOT, _PRICE, ACTOR),
    **GEAR_COMMAND,
)
def sell(context: Context) -> None:
    """Sells for half of the book's price, or for a `price` for each."""
    holder, text = holder_and_text(context)
    text, price = take_value(text, "price")
    holder.open()
    goods = holder.goods(required(text, "sell longsword"))
    proceeds = _cost(context, goods, price, share=2)
    holder.lose(goods)
    holder.gain(proceeds)
    context.reply.title = f"{holder.name} sells {goods_text(goods)} for {in_coins(proceeds.copper)}"
    holder.say_money()


@command(
    "give",
    "NAME|party ITEM [xN] or COINS [, …] [as NAME|party]",
    ("give party 10 gp", "give goblin torch"),
    slots=(Slot("to", "A combatant, or party for the stash", True, "target"), OWN_ITEM_SLOT, ACTOR),
    **GEAR_COMMAND,
)
def give(context: Context) -> None:
    """Hands gear or money to someone, or to the party's stash. `as party` gives from the stash."""
    _offer_a_reward(context)
    giver, text = holder_and_text(context)
    taker, text = _taker_and_text(context, required(text, "give bram 10 gp"))
    giver.open()
    if taker == giver:
        raise Refusal(f"{giver.name} has that already. Name someone else.")
    _hand(giver, taker, required(text, "give bram 10 gp"))


def _offer_a_reward(context: Context) -> None:
    """Asks a GM who has no character in the fight where the gift comes from, unless the line says."""
    text = context.text.partition("#")[0].replace('"', "").strip()
    if not (text and context.fight and context.is_gm) or re.search(r"(?i)\b(as|from) ", text):
        return
    if not (combatants.is_a_monsters_turn(context) or combatants.own_character(context)):
        taker, goods = _taker_and_text(context, text)
        whom, goods = quoted(taker.name) if taker.seat else "party", required(goods, "give bram 10 gp")
        lines = {"A reward": f"get {goods} as {whom}", "From the stash": f"give {whom} {goods} as party"}
        buttons = (StoredButton(*each, user=context.speaker.id, group="which") for each in lines.items())
        raise Ambiguous(f"Did you mean {listed(f'`!{line}`' for line in lines.values())}?", tuple(buttons))


def _taker_and_text(context: Context, text: str) -> tuple[Holder, str]:
    """Reads `bram 10 gp`, or `10 gp to bram`. `goblin 2 torches` is for Goblin 2, if there is one."""
    words, binder = text.split(), Binder(" ".join(text.split()[:_WORDS_IN_A_NAME]).partition("=")[0])
    count = binder.match(0, combatants.present(context))[1]
    what, to, whom = text.rpartition(" to ")
    if to and not count and words[0].lower() not in ("party", "stash"):
        return holder_named(context, whom), what
    return holder_named(context, " ".join(words[: count or 1])), " ".join(words[count or 1 :])


def _hand(giver: Holder, taker: Holder, text: str) -> None:
    goods = giver.held if text.lower() in ("all", "everything") else giver.goods(text)
    if goods.is_empty:
        raise Refusal("There is nothing to hand over.")
    receive(taker, goods, giver)
    giver.context.reply.title = (
        f"{giver.name} gives {taker.name if taker.seat else 'the party'} {goods_text(goods)}"
    )
    if goods.copper:
        giver.say_money()
        taker.say_money()


@command(
    "take",
    "ITEM [xN] or COINS [, …] [as NAME]",
    ("take 10 gp", "take torch"),
    slots=(Slot("item", "Something in the stash, or coins", True), ACTOR),
    unsuggested=True,
    claims=lambda context, text: not text[:2].isdecimal() or any(c.isalpha() for c in text[2:5]),
    group="gear",
)
def take(context: Context) -> None:
    """Takes gear or money from the party's stash."""
    taker, text = holder_and_text(context)
    taker = taker if taker.seat else Holder(context, combatants.actor(context, Binder("")).id)
    taker.open()
    _hand(Holder(context), taker, required(text, "take 10 gp"))


@command(
    "split",
    "[AMOUNT] [NAME…]",
    ("split", "split 30 gp"),
    slots=(Slot("among", "Who shares"),),
    **GEAR_COMMAND,
)
def split_money(context: Context) -> None:
    """Deals out the stash's money, or so much of it, equally to the characters here or those named."""
    stash = Holder(context)
    found = re.match(r"(?i)((?: ?[0-9][0-9,.]* ?(?:[pgsc]p\b|gold\b)?)*)(.*)", " ".join(context.text.split()))
    assert found
    copper, binder = _amount(found[1]) if found[1] else stash.held.copper, Binder(found[2])
    binder.flag("among", "between", "with")
    named = combatants.targets(context, binder, "split mira bram", bring=False) if any(binder.left()) else []
    binder.finish("split 30 gp mira bram")
    here = (Holder(context, seat.id) for seat in context.encounter.combatants if seat.is_a_character)
    sharers = [Holder(context, seat.id) for seat in named] or [each for each in here if not each.is_a_copy]
    if not sharers:
        raise Refusal("No characters are here to share it. `!char NAME` seats one.")
    if not (share := (copper or 0) // len(sharers)):
        raise Refusal(f"There is too little to split: the party has {in_coins(stash.held.copper)}.")
    without_goods(stash.stats, Belongings(share * len(sharers)), stash.name)
    for each in sharers:
        stash.pass_to(each, Belongings(share))
    context.reply.title = f"{in_coins(share)} each for {listed((each.name for each in sharers), 'and')}"
    stash.say_money()


def _is_down(creature: Creature) -> bool:
    return creature.has("dead", "dying", "unconscious", "helpless")


@command(
    "loot",
    "[TARGET…]",
    ("loot",),
    slots=(Slot("target", "The fallen, if not all of them", choices="targets"),),
    unsuggested=True,
    group="gear",
)
def loot(context: Context) -> None:
    """Moves what the fallen carried to the party's stash. The GM may name someone who is still standing."""
    binder, scene = Binder(context.text), context.scene
    named = combatants.targets(context, binder, "loot goblin", bring=False) if any(binder.left()) else []
    binder.finish("loot goblin")
    bodies = [scene.creature(seat.id) for seat in named] or _beaten(context)
    if not bodies:
        raise Refusal("Nobody here has fallen. `!items party` shows the stash.")
    context.reply.title = "Loot for the party"
    for body in bodies:
        if body.combatant.owner:
            Holder(context, body.id).open()
        elif not (_is_down(body) or dropped(body)):
            context.require_gm(f"take from {body.name}, who is still standing")
        if not (body.combatant.owner or is_counted(body.stats)):
            Holder(context, body.id).save(with_its_weapons(body))
        context.say(f"{body.name}: {goods_text(_strip(context, scene.creature(body.id)))}")
    Holder(context).say_money()


def _beaten(context: Context) -> list[Creature]:
    foes = (c for c in context.scene.creatures() if not (c.combatant.owner or c.combatant.unrevealed))
    return [foe for foe in foes if foe.combatant.team != PARTY and foe.has("dead", "dying", "unconscious")]


def _strip(context: Context, body: Creature) -> Belongings:
    """Moves all that a creature has to the stash. Of a disarmed foe on its feet, that is what it dropped."""
    holder, book = Holder(context, body.id), context.book
    goods = holder.held._replace(counts={name: count for name, count in holder.held.counts.items() if count})
    if dropped(body) and not (_is_down(body) or body.combatant.owner):
        kinds = [weapon_type(book, name) for name in dropped(body)]
        fallen = (p.name for p in equipped_in(body, "weapon") if book.weapons.get(p.base_key) in kinds)
        goods = Belongings(0, dict.fromkeys(fallen, 1))
    if not goods.is_empty:
        holder.save(with_lines_tied(book, holder.stats, goods))
        holder.pass_to(Holder(context), goods)
    return goods


def loot_the_field(context: Context) -> None:
    """Moves what the fallen still have to the stash, as the end of a fight is about to remove them.

    A fight of copies is no part of the campaign, and wins it nothing.
    """
    players = [Holder(context, seat.id) for seat in context.encounter.combatants if seat.is_a_character]
    if players and all(each.is_a_copy for each in players):
        return
    for body in _beaten(context):
        if not (goods := _strip(context, body)).is_empty:
            context.say(f"From {body.name}, to the party's stash: {goods_text(goods)}")
