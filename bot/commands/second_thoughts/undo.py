"""Taking a change back: the channel's table is restored, and what it changed on the server is reversed."""

from msgspec.structs import replace

from bot.binding.binder import Binder
from bot.commands.declaration import command
from bot.context.context import Context
from bot.context.secrecy import require_undoable
from bot.context.turn_buttons import continues, offer_the_turn
from bot.replies.fight import round_title
from bot.store.changes import (
    AliasChange,
    BestiaryChange,
    CharacterChange,
    ConfigChange,
    HouseFileChange,
    ServerChange,
    StashChange,
)
from bot.store.entries import Row
from grammar.errors import Refusal
from rules.fight.character_changes import taken_back
from rules.fight.turns import acting
from rules.names import listed, squash
from rules.state.belongings import GEAR, MONEY, belongings_in, without_the_change
from rules.state.character import Character
from rules.state.sheet import XP


@command("undo", "", ("undo",))
def undo(context: Context) -> None:
    """Takes back the channel's last change. Repeat it to go further back.

    In a fight players can undo their own changes, unless dice were rolled. The GM can undo anything at the
    table. What was done to a character since, in another channel, stays.
    """
    Binder(context.text).finish("undo")
    row = _last_change(context)
    if not row.entry.beside_table:
        if row.user != context.speaker.id:
            context.require_gm("undo what someone else did")
        if row.entry.dice:
            context.require_gm("undo what rolled dice")
        restored = context.store.log.before(row.id)
        require_undoable(context, row, restored)
        context.scene.encounter = restored
    context.store.log.mark_undone(row.id)
    context.reply.title, context.keep.final = f"Undone: {row.entry.title}", True
    context.quote(row)
    context.say(f"Taken back by {context.speaker.name}.")
    for change in reversed(row.entry.changes):
        _take_back(context, change, row.user)
    context.reopen_book()
    context.follow_characters()
    up = [combatant.id for combatant in acting(context.encounter)]
    if up and up != [combatant.id for combatant in acting(context.before)]:
        context.say(f"Back to {round_title(context.encounter)}.")
    # The commit offers the turn after a button.
    if not continues(context):
        offer_the_turn(context)


def _last_change(context: Context) -> Row:
    """Returns the change to undo. One that left the table alone is only for its author or a manager."""
    me = context.speaker
    for row in context.store.log.changes(context.place.channel):
        # The DCs are the one setting that needs no manager.
        configured = (change for change in row.entry.changes if isinstance(change, ConfigChange))
        settings = any(change.before.dcs == change.after.dcs for change in configured)
        if not row.entry.beside_table or me.manager or (row.user == me.id and not settings):
            return row
        if context.pressed and context.pressed.id == row.id:
            raise Refusal(f"Only {row.entry.name} or a manager may undo that.")
    raise Refusal("There is nothing to undo.")


def _take_back(context: Context, change: ServerChange, author: str) -> None:
    """Reverses one change, unless the same thing has been changed again since."""
    store, server = context.store, context.server
    match change:
        case CharacterChange():
            _require_its_belongings(context, change, author)
            _restore_character(context, change)
        case StashChange():
            stash = store.stashes.get(server)
            store.stashes.save(
                server, without_the_change(stash, stash, change.before, change.after, "the party")
            )
        case ConfigChange():
            _restore_config(context, change)
        case BestiaryChange() if store.bestiary.digest(server, change.name) == change.after:
            store.bestiary.delete(server, change.name)
            if change.before:
                store.bestiary.save(server, change.before)
        case AliasChange() if store.players.own_alias(server, change.user, change.name) == change.after:
            store.players.drop_alias(server, change.user, change.name)
            if change.before:
                store.players.set_alias(server, change.user, *change.before)
        case HouseFileChange() if not (context.trusted or context.speaker.id == author):
            context.say(f"The server's list keeps the new {change.name}.")
        case HouseFileChange() if store.servers.digest(server, change.name) == change.after:
            file = change.before
            revision = store.servers.revision_of(server, file.name, file.extends, change.text)
            store.servers.list_house_file(server, file._replace(revision=revision))
        case _:
            context.say("It has been changed again since, and stays as it is.")


def _restore_config(context: Context, change: ConfigChange) -> None:
    before, now = change.before, context.store.servers.config(context.server)
    if change.house:
        name, text = change.house
        revision = context.store.servers.revision_of(context.server, name, before.rules.name, text)
        before = replace(before, rules=replace(before.rules, house=revision))
    unchanged = (name for name in now.__struct_fields__ if getattr(now, name) == getattr(change.after, name))
    context.config = replace(now, **{name: getattr(before, name) for name in unchanged})
    context.store.servers.configure(context.server, context.config)


def _require_its_belongings(context: Context, change: CharacterChange, author: str) -> None:
    """Refuses an undo that would take from another player's character, or make gear or money twice over."""
    was, became, now = change.before, change.after, context.store.characters.get(change.id)
    if not became or belongings_in(became.stats) == belongings_in(was.stats if was else {}):
        return
    if not now:
        raise Refusal(f"That cannot be taken back: {became.name} has been deleted since.")
    if not was and belongings_in(now.stats) != belongings_in(became.stats):
        raise Refusal(f"That cannot be taken back: {now.name}'s gear or money has changed since.")
    takes = was and belongings_in(was.stats).plus(belongings_in(became.stats), -1).lacks
    if takes and author != context.speaker.id and not context.handles_gear_of(change.user):
        raise Refusal(f"That would take from {now.name}, who is another player's.")


def _restore_character(context: Context, change: CharacterChange) -> None:
    characters, was, became = context.store.characters, change.before, change.after
    now, keeper = characters.get(change.id), context.keeps_sheet_of(change.user)
    if was and not became:
        _require_free(context, change, was)
        characters.add(context.server, change.user, was, change.id)
    elif now and became and not was:
        if keeper and replace(now, times_set={}) == replace(became, times_set={}):
            characters.delete(change.id)
        else:
            context.say(f"{now.name} stays among its player's characters.")
    elif now and was and became:
        restored = taken_back(now, was, became, keeper)
        _require_free(context, change, restored)
        characters.update(change.id, restored)
        _say_what_stays(context, change, was, became, restored)


def _require_free(context: Context, change: CharacterChange, character: Character) -> None:
    characters, name = context.store.characters, character.name
    other = characters.named(context.server, change.user, name)
    if character.master:
        others = characters.followers(characters.get(character.master) or character)
        other = next((each for each in others if squash(each.character.name) == squash(name)), None)
    if other and other.id != change.id:
        raise Refusal(f"Another character is called {name} now. `!rename` that one in another channel first.")


def _was_added(key: str, became: Character, now: Character) -> bool:
    return became.times_set.get(key) == now.times_set.get(key, 0)


def _say_what_stays(
    context: Context, change: CharacterChange, was: Character, became: Character, now: Character
) -> None:
    edited = [key for key in {**was.stats, **became.stats} if key not in ("counters", GEAR, MONEY)]
    staying = [key for key in edited if now.stats.get(key) != was.stats.get(key)]
    awarded = edited == [XP] and int(became.stats.get(XP, 0)) > int(was.stats.get(XP, 0))
    if awarded and _was_added(XP, became, now):
        return
    if context.keeps_sheet_of(change.user):
        # An addition such as `hp=+5` has been subtracted again, so that stat needs no remark.
        if labels := [context.book.label(key) for key in staying if not _was_added(key, became, now)]:
            context.say(f"{now.name} keeps what was done since to {listed(labels, 'and')}.")
    elif staying or now.name != was.name:
        context.say(f"{now.name}'s saved sheet is another player's, and stays as it is.")
        for seat in context.encounter.combatants:
            if seat.character == change.id:
                context.scene.edit(seat.id, local=seat.local | {key: now.stats.get(key) for key in staying})
