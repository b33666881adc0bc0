"""Putting gear on and taking it off."""

import re

from bot.binding.binder import whole_number
from bot.binding.refusals import Ambiguous
from bot.commands.declaration import ACTOR, command
from bot.commands.gear.carrying import OWN_ITEM_SLOT, required
from bot.commands.gear.holders import (
    GEAR_COMMAND,
    Holder,
    goods_typed,
    holder_and_text,
    take_value,
)
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.items import changed_figures, remarks_on
from bot.store.entries import StoredButton
from grammar.command import quoted
from grammar.errors import Refusal
from grammar.gear_list import entries_in
from rules.book.item_names import Piece, read_item
from rules.book.item_search import item_named
from rules.creatures.finished_totals import cannot_be_worked_out, doubtful_totals, unknown_part
from rules.creatures.inventory import displaced, is_counted, renamed_item, with_equipped, with_unequipped
from rules.creatures.proficiency import is_proficient
from rules.creatures.worn_items import equipped_pieces
from rules.names import listed
from rules.resolve.effects.breakage import BROKEN
from rules.state.belongings import IN_TOTALS, SETTLED, names_in_stat, with_names

_OFF_HAND = re.compile(r"(?i),? (?:in (?:the |my )?)?off[- ]?hand$")
_COUNTED = re.compile(r"(?i) counted$")


def _wearer(context: Context) -> tuple[Holder, int, str]:
    holder, text = holder_and_text(context)
    if holder.id is None:
        raise Refusal("The stash wears nothing. `!take ITEM` takes something from it.")
    holder.open()
    return holder, holder.id, text


@command(
    "equip",
    "ITEM [off-hand] [, ITEM…] [counted] [had=N] [as NAME]",
    ("equip longsword", "equip dagger off-hand"),
    aliases=("wear", "wield"),
    slots=(OWN_ITEM_SLOT, Slot("more", "Such as: off-hand, counted or had=4"), ACTOR),
    unsuggested=True,
    group="gear",
)
def equip(context: Context) -> None:
    """Wears or wields an item, in place of what was in its slot.

    On a sheet of finished totals, `counted` says that they hold this item already, and `had=4` that they
    hold +4 of its kind of bonus.
    """
    holder, id, text = _wearer(context)
    text, had = take_value(text, "had")
    counted, text = bool(_COUNTED.search(text)), _COUNTED.sub("", text)
    before, names = context.scene.creature(id), []
    for entry in entries_in(required(text, "equip longsword")):
        typed = _OFF_HAND.sub("", entry)
        if not is_counted(before.combatant.stats):
            holder.gain(goods_typed(context, typed))
        name = holder.item(typed)
        piece = read_item(context.book, name)._replace(name=name)
        _settle_totals(holder, id, piece, counted, had)
        _put_on(holder, id, piece, typed != entry, counted or had is not None)
        names.append(name)
    context.reply.title = f"{holder.name} equips {listed(names, 'and')}"
    holder.say(changed_figures(before, context.scene.creature(id)))
    if not is_counted(before.combatant.stats):
        holder.say(f"From now on {holder.name}'s gear is counted.")


def _settle_totals(holder: Holder, id: int, piece: Piece, counted: bool, had: str | None) -> None:
    """Notes what the sheet's finished totals hold of an item's bonus, or asks where that cannot be told."""
    context, creature = holder.context, holder.context.scene.creature(id)
    part, doubts = unknown_part(creature, piece), doubtful_totals(creature, piece)
    if not counted and had is None:
        if part or doubts:
            raise _question(holder, id, piece, part, list(doubts.values()))
        if cannot_be_worked_out(creature, piece):
            raise Refusal(
                f"{holder.name}'s attacks are finished lines. A new weapon needs `!set bab=N` and `str=N`."
            )
        return
    stats, bonus = holder.stats, whole_number(had or "0", "had")
    held = [piece.name] if counted else []
    lesser = read_item(context.book, f"{piece.item.name} +{bonus}")
    if counted and had is not None:
        raise Refusal("Say `counted` or `had`, and not both.")
    if bonus < 0 or (bonus and not (part or lesser.form)):
        forms = f", or one of {listed(piece.item.prices)}" if piece.form else ""
        raise Refusal(f"For {piece.name}, `had` takes 0{forms}. `counted` says that the totals hold it.")
    if part and not counted:
        stats = stats | {part: bonus}
    elif bonus:
        held = [lesser.name]
    for key, names in ((IN_TOTALS, held), (SETTLED, list(doubts))):
        stats = with_names(stats, key, list(dict.fromkeys((*names_in_stat(stats, key), *names))))
    holder.save(stats)


def _question(holder: Holder, id: int, piece: Piece, part: str, totals: list[str]) -> Refusal:
    """Asks what a finished total holds. A button's line would name a hidden monster's item."""
    if holder.context.hidden(id):
        return Refusal("Add `had=N` for the bonus of that kind which its totals hold, or `counted`.")
    if part:
        asked = f"AC is a finished total. How much of it is {holder.context.book.label(part)}?"
    else:
        asked = f"sheet has finished totals for {listed(totals, 'and')}. Do they hold such a bonus already?"
    example = f" Say how much, as in `!equip {piece.name} had=2`." if part or piece.form else ""
    answers = {"None of it": "had=0", "It is in there already": "counted"}
    buttons = (
        StoredButton(label, f"equip {piece.name} {answer} as {quoted(holder.name)}", by=id)
        for label, answer in answers.items()
    )
    return Ambiguous(f"{holder.name}'s {asked}{example}", tuple(buttons))


def _put_on(holder: Holder, id: int, piece: Piece, off_hand: bool, again: bool) -> None:
    context, book = holder.context, holder.context.book
    if piece.key and not piece.slot and again:
        return
    if not piece.slot:
        how = "counts while it is carried" if piece.key else "is no item that the bot knows"
        raise Refusal(f"{piece.name} {how}, so there is nothing to equip.")
    worn = equipped_pieces(book, holder.stats)
    hands = [each for each in worn if each.slot == "weapon"]
    alike = [each for each in worn if each.identity == piece.identity]
    if alike and again:
        return
    if off_hand and (
        piece.slot != "weapon" or not hands or hands[0] in displaced(book, holder.stats, piece, True)
    ):
        raise Refusal("The off hand takes a one-handed weapon, beside one in the main hand.")
    if len(alike) >= holder.held.counts[piece.name]:
        if off_hand or piece.slot != "weapon" or hands[0] in alike:
            raise Refusal(f"{holder.name} has {piece.name} equipped already.")
        holder.save(with_unequipped(book, holder.stats, alike))
    if off := displaced(book, holder.stats, piece, off_hand):
        holder.say(f"Put away: {', '.join(each.name for each in off)}.")
    holder.save(with_equipped(book, holder.stats, piece, off_hand))
    if piece.base_key and not is_proficient(context.scene.creature(id), piece):
        holder.say(f"{holder.name} is not proficient with it, which costs on attacks.")
    holder.say(*remarks_on(book, piece))
    if context.fight and piece.slot in ("weapon", "shield", "armor"):
        holder.say(
            f"That takes {'minutes' if piece.slot == 'armor' else 'a move action'}, which is not counted."
        )


@command(
    "unequip",
    "ITEM [, ITEM…] [as NAME]",
    ("unequip longsword",),
    aliases=("unwield", "doff"),
    slots=(OWN_ITEM_SLOT, ACTOR),
    unsuggested=True,
    group="gear",
)
def unequip(context: Context) -> None:
    """Takes an item off, or puts it away. You still carry it."""
    holder, id, text = _wearer(context)
    before, book, names = context.scene.creature(id), context.book, []
    for entry in entries_in(required(text, "unequip longsword")):
        worn = [piece.name for piece in equipped_pieces(book, holder.stats)]
        names.append(item_named(book, list(dict.fromkeys(worn)), entry, holder.name, " equipped"))
        holder.save(with_unequipped(book, holder.stats, [read_item(book, names[-1])]))
    context.reply.title = f"{holder.name} puts away {listed(names, 'and')}"
    holder.say(changed_figures(before, context.scene.creature(id)))


def _damaged(holder: Holder) -> list[str]:
    worn = holder.seat.sundered if holder.seat else {}
    return [name for name in holder.held.counts if name.startswith(f"{BROKEN} ") or name in worn]


@command(
    "repair",
    "ITEM [as NAME|party]",
    ("repair longsword",),
    slots=(OWN_ITEM_SLOT, ACTOR),
    **GEAR_COMMAND,
)
def repair(context: Context) -> None:
    """Makes a broken or damaged item whole. Its cost, its time and any check are for the GM."""
    holder, text = holder_and_text(context)
    holder.open()
    name = item_named(
        context.book, _damaged(holder), required(text, "repair longsword"), holder.name, " to repair"
    )
    whole = name.removeprefix(f"{BROKEN} ")
    holder.save(renamed_item(context.book, holder.stats, name, whole))
    if seat := holder.seat:
        context.scene.edit(seat.id, sundered={key: n for key, n in seat.sundered.items() if key != whole})
    context.reply.title = f"{holder.name} repairs {whole}"
