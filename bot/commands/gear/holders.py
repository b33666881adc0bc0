"""Whose gear a command is about: a combatant's, or the party's stash."""

import re
from dataclasses import dataclass

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.creatures.editing import require_sheet_owner
from bot.commands.creatures.seating import save_as_character
from bot.context.context import Context
from bot.store.changes import StashChange
from grammar.errors import Refusal
from grammar.gear_list import entries_in, in_coins, read_coins, read_listing
from grammar.typography import visible
from rules.book.item_names import read_item
from rules.book.item_search import item_named, without_article
from rules.creatures.inventory import new_goods, some_of, with_goods, without_goods
from rules.creatures.loads import load_of
from rules.creatures.outfit import weapon_name
from rules.creatures.routine import dropped
from rules.names import listed
from rules.state.belongings import Belongings, belongings_in
from rules.state.encounter import Combatant
from rules.state.sheet import Stats

_STASH_WORDS = ("party", "stash", "the party", "the stash", "party stash")
_LONGEST_NAME = 80


@dataclass(frozen=True)
class Holder:
    context: Context
    # A combatant's, or None for the stash.
    id: int | None = None

    @property
    def seat(self) -> Combatant | None:
        return None if self.id is None else self.context.preview.combatant(self.id)

    @property
    def name(self) -> str:
        return self.seat.name if self.seat else "The party"

    @property
    def stats(self) -> Stats:
        return self.seat.stats if self.seat else self.context.store.stashes.get(self.context.server)

    @property
    def held(self) -> Belongings:
        return belongings_in(self.stats)

    @property
    def is_a_copy(self) -> bool:
        """Whether it is a player's but no character of the server's, so that nothing follows it back."""
        seat = self.seat
        return bool(seat and seat.owner and not self.context.store.characters.get(seat.character))

    def open(self, adding: bool = False) -> None:
        """Seats the holder, and refuses a speaker who may not change what it has. A fight's GM may add."""
        context = self.context
        context.seat_arrivals()
        if not (seat := self.seat):
            return
        context.require_control(seat)
        if not (adding and context.handles_gear_of(seat.owner)):
            require_sheet_owner(context, seat, "handle its gear and money")
        blank = seat.owner == context.speaker.id and not (seat.stats or seat.character or seat.apart)
        if blank and not context.own_character(seat.name):
            save_as_character(context, seat.id)

    def save(self, stats: Stats) -> None:
        context, was = self.context, self.stats
        if self.id is not None:
            context.scene.edit(self.id, stats=stats)
        elif stats != was:
            context.store.stashes.save(context.server, stats)
            context.keep.changes.append(StashChange("", was, stats))

    def gain(self, goods: Belongings) -> None:
        self._carry(with_goods(self.context.book, self.stats, goods))

    def lose(self, goods: Belongings) -> None:
        self._carry(without_goods(self.stats, goods, self.name))

    def _carry(self, stats: Stats) -> None:
        """Saves what it now has, and says so if that is another load."""
        was = self._load()
        self.save(stats)
        if (now := self._load()) != was:
            self.say(f"{self.name}'s load: {was} → {now}.")

    def _load(self) -> str:
        seat = self.seat
        return load_of(self.context.scene.creature(seat.id)).name if seat and seat.owner else ""

    def pass_to(self, other: "Holder", goods: Belongings) -> None:
        """Moves goods. A copy trades only at its own table, or what it gave would then be there twice."""
        for copy, real in ((self, other), (other, self)):
            if copy.is_a_copy and not real.is_a_copy and (not real.seat or real.seat.owner):
                if copy.seat and not copy.seat.is_a_character:
                    raise Refusal(f"{copy.name} is not here to stay, so it trades nothing.")
                raise Refusal(
                    f"{copy.name} is a copy at this table, and nothing passes between that and the campaign. "
                    f"Its player's `!char {copy.name} apart=no` seats the character."
                )
        self.lose(goods)
        other.gain(goods)

    def say(self, *lines: str) -> None:
        """Adds lines that players do not read if the holder is a hidden monster."""
        self.context.say(*lines, about=self.id)

    def say_money(self) -> None:
        self.say(f"{self.name} has {in_coins(self.held.copper)}.")

    def item(self, typed: str) -> str:
        """Returns the name of the item of its own that the text names. It refuses one that it has dropped."""
        book = self.context.book
        name = item_named(book, list(self.held.counts), typed, self.name)
        on_the_ground = dropped(self.context.preview.creature(self.id)) if self.id is not None else ()
        if weapon_name(read_item(book, name)) in on_the_ground and self.held.counts[name] == 1:
            raise Refusal(f"{self.name}'s {name} is on the ground. `!pick up` gets it back.")
        return name

    def goods(self, text: str) -> Belongings:
        """Returns the part of what it has that a typed list names. `all` before a name takes every one."""
        goods, book = Belongings(), self.context.book
        for entry in entries_in(text):
            if (copper := copper_in(entry)) is not None:
                goods = goods.plus(Belongings(copper))
                continue
            whole, count, charges = read_listing(re.sub(r"(?i)^all (?:of )?", "", entry))
            left = self.held.plus(goods, -1)
            name = self.item(whole)
            if charges is not None and charges != left.charges.get(name):
                raise Refusal("An item goes with the charges that it has, so leave those out.")
            has = left.counts.get(name, 0)
            usual = has if entry.lower().startswith("all ") else min(has, read_item(book, name).item.bundle)
            if (count := usual or 1 if count is None else count) > has or not count:
                raise Refusal(f"{self.name} has {has} of {name}." if count else "A count is 1 or more.")
            goods = goods.plus(some_of(book, left, name, count))
        return goods


def copper_in(text: str) -> int | None:
    if (worth := read_coins(text)) is not None and worth != int(worth):
        raise Refusal("The smallest coin is 1 cp.")
    return None if worth is None else int(worth)


def goods_typed(context: Context, text: str) -> Belongings:
    """Returns the new items and coins of a typed list."""
    stats: Stats = {}
    for entry in entries_in(visible(text).replace("`", "'")):
        listing = read_listing(without_article(entry))
        if (copper := copper_in(entry)) is not None:
            stats = with_goods(context.book, stats, Belongings(copper))
            continue
        is_a_name = any(map(str.isalpha, listing.name)) and len(listing.name) <= _LONGEST_NAME
        if not is_a_name or listing.quantity == 0:
            raise Refusal(f"An item is a name of up to {_LONGEST_NAME} characters, as in `torch x5`.")
        goods, item = new_goods(context.book, listing), read_item(context.book, listing.name).item
        if item.name and (listing.charges or 0) > item.charges * (listing.quantity or 1):
            raise Refusal(f"That holds {f'at most {item.charges}' if item.charges else 'no'} charges.")
        stats = with_goods(context.book, stats, goods)
        if goods.counts.keys() != belongings_in(with_goods(context.book, {}, goods)).counts.keys():
            raise Refusal(f"`{listing.name}` cannot be kept in a list of gear. Give it another name.")
    return belongings_in(stats)


def goods_text(goods: Belongings) -> str:
    return listed(
        [*goods.listings(), *([in_coins(goods.copper)] if goods.copper else [])] or ["nothing"], "and"
    )


def holder_named(context: Context, text: str) -> Holder:
    """Returns the stash, or the combatant, that the whole text names."""
    if text.lower().strip() in _STASH_WORDS:
        return Holder(context)
    binder = Binder(text)
    found = combatants.one(context, binder, "items mira")
    binder.finish("items mira")
    return Holder(context, found.id)


def holder_and_text(context: Context) -> tuple[Holder, str]:
    """Returns whom `as NAME` or the usual actor stands for, and the rest of the command."""
    text, _, comment = context.text.partition("#")
    context.reply.comment = " ".join(comment.split())
    text = " ".join(text.split())
    if found := re.search(
        r"(?i)(?:^| )(?:as|from(?= (?:the )?(?:party|stash)\b)) ([^=]+?)((?: \w+=.*)?)$", text
    ):
        holder, text = holder_named(context, found[1]), text[: found.start()] + found[2]
    else:
        holder = Holder(context, combatants.actor(context, Binder("")).id)
    return holder, text.replace('"', "").strip()


def take_value(text: str, key: str) -> tuple[str, str | None]:
    """Returns the text without `key=value`, and that value. Any other pair is refused."""
    found = re.search(rf"(?i)(?:^| ){key} ?= ?(\S+(?: [pgsc]p\b)?)", text)
    rest = text[: found.start()] + text[found.end() :] if found else text
    return without_pairs(rest.strip()), found and found[1]


def without_pairs(text: str) -> str:
    """Refuses a `key=value` that would become part of a name. A wand's `cl=5` is part of its name."""
    if pair := re.search(r"(?i)\b(?!cl ?=)\w+ ?=", text):
        raise Refusal(f"`{pair[0][:40]}` has no place here.")
    return text


def is_about_our_gear(context: Context, text: str) -> bool:
    """Tells a player's `!buy rope` from a line that is meant for a server's shop bot."""
    if context.encounter.combatants or context.own_characters():
        return True
    entry = next(iter(entries_in(text[:200])), "").lstrip("+-")
    known = entry and read_item(context.book, read_listing(without_article(entry)).name).key
    return bool(known) or read_coins(entry) is not None or "party" in text.lower().split()


# The keys of a command whose name a shop bot may have too.
GEAR_COMMAND = {"unsuggested": True, "claims": is_about_our_gear, "group": "gear"}
