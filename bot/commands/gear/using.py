"""Drinking, throwing and looking up an item. `!use` does the rest."""

from bot.commands.declaration import ACTOR, TARGET, command
from bot.commands.gear.carrying import OWN_ITEM_SLOT, required
from bot.commands.gear.holders import GEAR_COMMAND, holder_and_text
from bot.commands.moves.abilities import perform_power
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.items import item_facts
from grammar.errors import Refusal
from grammar.gear_list import read_listing
from rules.book.catalog import name_words
from rules.book.item_figures import least_casting
from rules.book.item_names import Piece, read_item
from rules.book.item_search import items_named, without_article
from rules.names import listed, nearest, sentence
from rules.resolve.casting import spell_named
from rules.state.belongings import Belongings

_NEAR = 8


@command(
    "drink",
    "POTION [TARGET] [as NAME]",
    ("drink potion of cure light wounds",),
    aliases=("quaff",),
    slots=(OWN_ITEM_SLOT, TARGET, ACTOR),
    **GEAR_COMMAND,
)
def drink(context: Context) -> None:
    """Drinks a potion, or feeds it to someone. It works at its own level, whoever drinks it."""
    perform_power(context, "drink")


@command(
    "item",
    "NAME",
    ("item full plate", "item +1 keen scimitar"),
    slots=(Slot("name", "The item, or a quality such as flaming", True, "item"),),
    unsuggested=True,
    private=True,
    group="gear",
)
def item(context: Context) -> None:
    """Looks an item up: its price, weight and slot, what it does, and whether the bot plays that."""
    book = context.book
    listing = read_listing(required(context.text.replace('"', ""), "item full plate"))
    typed = without_article(listing.name)[:100]
    piece, quality = read_item(book, typed), book.qualities.get(book.qualities.named(name_words(typed)))
    if quality and not piece.key:
        context.reply.title = quality.name
        price = (
            f"Priced as +{quality.plus}." if quality.plus else f"{quality.gp:,.0f} gp." if quality.gp else ""
        )
        left = f"For the GM: {quality.left}" if quality.left else "Played."
        goes_on = f"For {listed(quality.goes_on, 'and')}. {price}"
        if twin := book.qualities.get(book.qualities.named(name_words(f"{typed} armor"))):
            goes_on += "" if twin is quality else f" For armor, see `!item {twin.name.lower()}`."
        return context.say(quality.text, goes_on, quality.ruling, left)
    if vessel := None if piece.key else book.items.get(key := book.items.named(name_words(typed))):
        piece = Piece(typed, key, vessel)
    if not piece.key:
        names = [key.replace("-", " ") for key in book.items]
        near = items_named(book, names, typed)[:_NEAR] or nearest(typed, names)
        raise Refusal(f"There is no item `{typed[:40]}`.{f' Did you mean {listed(near)}?' if near else ''}")
    context.reply.title = sentence(piece.name)
    return context.say(*item_facts(book, piece))


@command(
    "recharge",
    "STAFF [as NAME]",
    ("recharge staff of fire",),
    slots=(OWN_ITEM_SLOT, ACTOR),
    **GEAR_COMMAND,
)
def recharge_staff(context: Context) -> None:
    """Puts one charge back in a staff. The book allows it once a morning, for a slot of its highest spell."""
    holder, text = holder_and_text(context)
    holder.open()
    name = holder.item(required(text, "recharge staff of fire"))
    staff, held = read_item(context.book, name).item, holder.held
    if staff.activation != "staff" or held.charges.get(name, 0) >= staff.charges * held.counts[name]:
        raise Refusal("Only a staff that has spent charges can be recharged.")
    holder.gain(Belongings(0, {name: 0}, {name: 1}))
    level = max(least_casting(context.book, spell_named(context.book, key))[0] for key in staff.spells)
    context.reply.title = f"{holder.name} recharges {name}"
    holder.say(f"It has {holder.held.charges[name]}. The level {level} spell that it takes is not counted.")
