"""An exported encounter takes the place of a channel's table."""

import re

from msgspec.structs import astuple, replace

from bot.commands.creatures.creatures import show_order
from bot.commands.gear.holders import Holder, goods_text
from bot.commands.rules_and_odds.house_upload import House, read_exported_house
from bot.commands.sheets_and_files.archive import Archive, ExportedRow
from bot.context.channel_rules import book_for
from bot.context.context import Context
from bot.context.turn_announcement import announce_turn
from bot.replies.fight import name_list
from bot.replies.import_remarks import remarks
from bot.store.entries import NameInLog
from bot.store.imported_log import ImportedRow
from bot.store.involved_users import unambiguous_names
from bot.store.log import HISTORY
from grammar.errors import Refusal
from grammar.typography import visible
from rules.book.shipped import add_ons, lineage, rulesets
from rules.creatures.inventory import beyond, with_gear
from rules.sheets.exports import checked_export
from rules.sheets.text import cited
from rules.state.belongings import belongings_in
from rules.state.encounter import VERSION, Encounter, Rules

_DISCORD_ID = re.compile(r"[1-8][0-9]{18}|[0-9]{1,18}")
# Whose names are looked for in an export's log.
_SPEAKERS = 100


def restore_encounter(context: Context, archive: Archive, encounter: Encounter) -> None:
    context.require_gm("replace the table")
    if encounter.fight and context.config.gm_role and not (context.trusted or context.fight):
        raise Refusal("On this server only those with the GM role may begin a fight.")
    if encounter.version != VERSION:
        raise Refusal("This export's encounter is of another version. It may need a newer Legsweep.")
    rules = _rules(context, encounter.rules or context.rules, archive.house)
    encounter, readings = checked_export(book_for(context.store, context.server, rules), encounter)
    context.scene.encounter = _seated(
        context, _adopted(context, replace(encounter, rules=rules, healings=()))
    )
    context.reopen_book()

    context.reply.title = "Imported an encounter"
    context.keep.replaces_table = True
    context.say(f"This channel now plays {context.book.name}.")
    show_order(context)
    unseen = next((c.id for c in encounter.combatants if context.hidden(c.id)), None)
    context.say(*remarks(readings), about=unseen)
    _extend_log(context, archive.log)
    if context.before.combatants:
        context.say("It replaces the table that was here, which `!undo` brings back.")
    if any(combatant.owner for combatant in encounter.combatants):
        context.say("Its characters are copies, until their players take them up with `!char NAME`.")
    _restore_stash(context, archive.stash)
    if encounter.fight:
        context.say(f"{context.speaker.name} is the GM.")
    if context.fight and context.fight.turn:
        announce_turn(context)
    # A file must not be a way to ping whoever it names.
    context.reply.pings.clear()


def _restore_stash(context: Context, written: str) -> None:
    """Adds what the stash lacks of an export's, so that importing on the same server doubles nothing."""
    stash, book = Holder(context), context.book
    exported = belongings_in(with_gear(book, {}, visible(written)))
    if not (lacking := beyond(book, exported, stash.held)).is_empty:
        stash.gain(lacking)
        context.say(f"To the party's stash: {goods_text(lacking)}.")
    if not (had := beyond(book, exported, lacking)).is_empty:
        context.say(f"Not added, as the stash has as much already: {goods_text(had)}.")


def _rules(context: Context, rules: Rules, house_text: str) -> Rules:
    for name, known in (rules.name, rulesets()), *((extra, add_ons()) for extra in rules.add_ons):
        if name not in known:
            raise Refusal(f"This export plays {cited(name)}, which this Legsweep does not have.")
    base = Rules(rules.name)
    if house_text:
        base = _stored(context, read_exported_house(house_text))
        # A file may lie on a book that descends from the one it extends.
        base = replace(base, name=rules.name) if base.name in lineage(rules.name) else base
    chosen = replace(base, add_ons=tuple(sorted(set(rules.add_ons))))
    offered = book_for(context.store, context.server, chosen).settings
    return replace(
        chosen, settings=tuple(sorted((k, on) for k, on in dict(rules.settings).items() if k in offered))
    )


def _stored(context: Context, house: House) -> Rules:
    """Stores an export's house file. It never replaces one of the server's, and is never turned away."""
    servers, server = context.store.servers, context.server
    if len(house.files) > 1:
        return Rules(house.extends, house=servers.revision_of(server, house.name, house.extends, house.text))
    if listed := servers.house_file(server, house.name):
        if servers.house_text(server, listed.revision) == house.text:
            return listed.rules
    elif servers.has_room(server, context.speaker):
        return servers.install(server, house.name, house.extends, house.text, context.speaker)
    context.footnotes.append(f"The export's {house.name} is for this channel alone, and is not listed.")
    return servers.add_revision(server, house.name, house.extends, house.text)


def _adopted(context: Context, encounter: Encounter) -> Encounter:
    """Gives the importer any character whose player is no Discord user, such as one made at the terminal."""
    me = context.speaker
    strays = [c for c in encounter.combatants if c.owner and not _DISCORD_ID.fullmatch(c.owner)]
    if not strays or not _DISCORD_ID.fullmatch(me.id):
        return encounter
    context.say(f"No Discord user plays {name_list(strays)}, so {me.name} does.")
    return replace(
        encounter,
        combatants=tuple(replace(c, owner=me.id) if c in strays else c for c in encounter.combatants),
        active={user: id for user, id in encounter.active.items() if _DISCORD_ID.fullmatch(user)},
    )


def _seated(context: Context, encounter: Encounter) -> Encounter:
    """Makes the importer the fight's GM, under a number that no button in this channel has."""
    me, number = context.speaker, max(encounter.next_id, context.before.next_id)
    fight = encounter.fight and replace(
        encounter.fight, gm=me.id, gm_name=me.name, number=number, inherited_rules=False
    )
    # A file must not reach anyone's character on this server, so all come in as copies.
    combatants = tuple(
        replace(c, character=0, local={}, left_behind=(), hidden_by=me.id if c.unrevealed else "")
        for c in encounter.combatants
    )
    return replace(encounter, combatants=combatants, fight=fight, next_id=number + 1)


def _extend_log(context: Context, log: tuple[ExportedRow, ...]) -> None:
    """Hands the export's log to the store, which adds what the channel lacks as far as there is room."""
    room, count = context.store.log.room(context.place.channel), len(log)
    if count > room:
        fit = f"only the newest {room:,}" if room else "none"
        context.say(
            f"A channel keeps {HISTORY:,} entries, so {fit} of its {count:,} log entries can join `!log`."
        )
    elif count:
        context.say(f"{count:,} earlier entr{'y is' if count == 1 else 'ies are'} in `!log`.")
    if not (count and room):
        return
    present = [NameInLog(c.name, c.owner) for c in context.encounter.combatants]
    speakers = list({told.user: NameInLog(told.name, told.user) for told in log}.values())[:_SPEAKERS]
    # A file has no ids to say whom an entry is about.
    cast = [
        *unambiguous_names(context.book, {*present, *speakers}),
        *(each for each in present if not each.user),
    ]
    context.store.imported_log.add(context.place, (ImportedRow(*astuple(told)) for told in log), cast)
