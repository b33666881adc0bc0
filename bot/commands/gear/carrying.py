"""Listing, getting and dropping gear."""

from bot.commands.declaration import ACTOR, command
from bot.commands.gear.holders import (
    GEAR_COMMAND,
    Holder,
    goods_text,
    goods_typed,
    holder_and_text,
    holder_named,
    without_pairs,
)
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.items import inventory, remarks_on
from bot.store.entries import StoredButton
from grammar.command import quoted
from grammar.errors import Refusal
from rules.book.item_names import read_item
from rules.creatures.finished_totals import doubtful_totals
from rules.creatures.inventory import is_counted
from rules.names import listed
from rules.state.belongings import Belongings, with_belongings

ITEM_SLOT = Slot("item", "Such as: +1 longsword, or torch x5", True, "item")
OWN_ITEM_SLOT = Slot("item", "Something that you carry, or coins", True, "gear")
_EQUIP_BUTTONS = 4


@command(
    "items",
    "[NAME|party]",
    ("items", "items party"),
    aliases=("inventory", "bag", "inv"),
    slots=(Slot("whose", "A combatant, or party for the stash", choices="target"),),
    unsuggested=True,
    private=True,
    group="gear",
)
def show_items(context: Context) -> None:
    """Shows what you wear and carry, your money and your load. `party` is the stash that all share."""
    holder, text = holder_and_text(context)
    holder = holder_named(context, text) if text else holder
    context.reply.title, context.reply.confide = f"{holder.name}'s {'gear' if holder.seat else 'stash'}", True
    creature = None if holder.id is None else context.preview.creature(holder.id)
    first, *rest = inventory(context.book, holder.stats, creature)
    context.scene.note(first, holder.id, "It is hidden.")
    holder.say(*rest)


@command(
    "get",
    "ITEM [xN] [, ITEM…] [as NAME|party]",
    ("get longsword", "get torch x5, wand of magic missile (12 charges)"),
    slots=(ITEM_SLOT, ACTOR),
    **GEAR_COMMAND,
)
def get(context: Context) -> None:
    """Adds to your gear, at no cost. An item that the bot does not know is kept as it is typed."""
    holder, text = holder_and_text(context)
    goods = goods_typed(context, required(without_pairs(text), "get longsword"))
    holder.open(adding=True)
    context.reply.title = f"{holder.name} gets {goods_text(goods)}"
    receive(holder, goods)


def required(text: str, example: str) -> str:
    if not text.strip(",; "):
        raise Refusal(f"What? It looks like `!{example}`.")
    return text


def receive(holder: Holder, goods: Belongings, giver: Holder | None = None) -> None:
    """Gives a holder goods, says what of them is not played, and offers to equip the rest."""
    context, counted = holder.context, is_counted(holder.stats)
    if giver:
        giver.pass_to(holder, goods)
    else:
        holder.gain(goods)
    pieces = [read_item(context.book, name) for name in goods.counts]
    if not giver:
        for piece in pieces:
            holder.say(*remarks_on(context.book, piece))
    seat = holder.seat
    if seat and seat.owner and pieces and not counted:
        context.say(f"From now on {seat.name}'s gear is counted.")
    if seat and not context.hidden(seat.id):
        wearable = [
            piece for piece in pieces if piece.slot not in ("", "ammunition") and not piece.item.used_up
        ]
        for piece in wearable[:_EQUIP_BUTTONS]:
            line = f"equip {piece.name} as {quoted(seat.name)}"
            context.reply.buttons.append(StoredButton(f"Equip {piece.name}", line, by=seat.id))
        for piece in [piece for piece in pieces if not piece.slot and piece.item.rules][:_EQUIP_BUTTONS]:
            # It counts from now on, so the question cannot wait for `!equip`.
            if doubts := doubtful_totals(context.scene.creature(seat.id), piece):
                totals = listed(doubts.values(), "and")
                holder.say(f"The bonus of {piece.name} is added to {totals}. Was it in there already?")
                line = f"equip {piece.name} counted as {quoted(seat.name)}"
                context.reply.buttons.append(StoredButton(f"Counted: {piece.name}", line, by=seat.id))


@command(
    "drop",
    "ITEM [xN] [, ITEM…] [as NAME|party]",
    ("drop torch x2", "drop all torches"),
    slots=(OWN_ITEM_SLOT, ACTOR),
    **GEAR_COMMAND,
)
def drop(context: Context) -> None:
    """Removes from your gear for good. `!drop weapon` only lets the one in your hand fall."""
    holder, text = holder_and_text(context)
    holder.open()
    spent = [name for name, count in holder.held.counts.items() if not count and name == text.lower()]
    if spent:
        counts = {name: count for name, count in holder.held.counts.items() if name not in spent}
        holder.save(with_belongings(holder.stats, holder.held._replace(counts=counts)))
        context.reply.title = f"{holder.name} no longer counts {spent[0]}"
        return
    goods = holder.goods(required(text, "drop torch"))
    holder.lose(goods)
    context.reply.title = f"{holder.name} drops {goods_text(goods)}"
