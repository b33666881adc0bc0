"""A player's own characters: making, listing, seating and deleting them."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder, yes_or_no
from bot.binding.combatants import is_a_stray_word
from bot.binding.refusals import no_character
from bot.binding.stat_pairs import with_equals
from bot.commands.creatures import editing
from bot.commands.creatures.creatures import AC_SLOT, HP_SLOT, STATS_SLOT, capitalized
from bot.commands.creatures.editing import take_pairs
from bot.commands.creatures.portraits import PORTRAIT_SLOT, set_portrait, take_portrait
from bot.commands.creatures.seating import (
    bring_character,
    delete_character,
    dismiss_stand_ins,
    invite_to_join,
    own_seat,
    refuse_lookalike,
    update_character,
)
from bot.commands.declaration import command
from bot.context.arrivals import Arrival
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies import creatures
from bot.replies.buttons import bring_here_button, make_a_character_button
from bot.replies.fight import fight_elsewhere
from bot.store.characters import SavedCharacter
from bot.store.entries import NameInLog
from grammar.errors import Refusal
from rules.creatures.stats import stat_key
from rules.fight.seats import follow, is_away, is_fighting, with_figures
from rules.names import slips
from rules.scene.arrivals import named, tidy_name
from rules.state.encounter import Combatant
from rules.state.sheet import Sheet


@command(
    "char",
    "[NAME] [STAT=VALUE…] [apart=yes], or delete NAME",
    ("char Mira level=3 hp=24 sleight-of-hand=8 weapon=1d8", "char Mira", "char"),
    slots=(
        Slot("name", "Your character's name"),
        Slot("level", "Its level", kind="number", written="level={}", within=(1, 100)),
        HP_SLOT,
        AC_SLOT,
        STATS_SLOT,
        Slot("apart", "Seat a copy, from which nothing follows it back", kind="switch", written="apart={}"),
        PORTRAIT_SLOT,
    ),
)
def character(context: Context) -> None:
    """Makes or edits your character, and makes it your active one here.

    With no name it edits your active one, and the `=` may be left out: `!char hp 44`.
    Alone, it lists your characters. Each is the same in every channel, with its wounds and counters.
    `apart=yes` seats a copy, for an arena or a flashback, and `apart=no` the character itself again.
    An attached picture becomes its portrait and token. `!help stats` lists what a sheet can hold.
    """
    known = [*combatants.present(context), *(saved.character.name for saved in context.own_characters())]
    binder = Binder(with_equals(context.book, context.text, [*known, *(f"delete {name}" for name in known)]))
    apart = None if (typed := binder.value("apart")) is None else yes_or_no(typed, "apart")
    portrait, pairs = take_portrait(context, binder), take_pairs(context, binder)
    plain = not pairs and apart is None and portrait is None
    deleting = plain and bool(binder.at(1)) and binder.run(0)[:1] == ["delete"] and binder.flag("delete")
    if not deleting:
        _refuse_a_mistyped_stat(context, binder)
    name = binder.phrase()
    binder.finish('char Mira hp=20 attack="rapier +5 (1d6+2)"')
    if deleting:
        return _delete(context, name)
    if plain and not name:
        context.reply.title, context.reply.ephemeral = f"{context.speaker.name}'s characters", True
        names = ", ".join(saved.character.name for saved in context.own_characters())
        if not names:
            context.reply.buttons.append(make_a_character_button())
        return context.say(names or "None yet. `!new Mira elf rogue 3` makes one.")
    here = named(context.encounter, name) if name else combatants.own_character(context)
    context.seat_arrivals()
    if not name and not here:
        raise no_character("Whose stats? It looks like `!char Mira hp=20`, and you have no character.")
    saved = context.own_character(name) if name else None
    if not (here or saved or pairs) and is_a_stray_word(context, name):
        raise Refusal(
            f"You have no character called `{name[:40]}`. `!status me` shows your sheet, `!set hp=20` edits "
            "it, and a new character's name takes a capital."
        )
    refuse_lookalike(name, here, saved and saved.character)
    name = here.name if here else tidy_name(capitalized(name))
    if apart is not None:
        (_seat_a_copy if apart else _seat_itself)(context, name)
    id = bring_character(context, name).id
    dismiss_stand_ins(context, context.speaker.id)
    changes = editing.edit(context, id, pairs)
    set_portrait(context, [id], portrait)
    _introduce(context, id, changes if saved or here else [])
    return editing.tell_unplayed(context, id, pairs)


def _refuse_a_mistyped_stat(context: Context, binder: Binder) -> None:
    """Refuses a mistyped stat and its number, such as `hpp 44`, which would become a name."""
    for at, item in binder.left("word"):
        after = binder.at(at + 1)
        if after and after.kind == "number" and item.text.islower() and len(item.text) > 2:
            known = named(context.encounter, name := " ".join(binder.run(0)))
            if slips(item.text, context.book.stat_names) and not (known or context.own_character(name)):
                stat_key(context.book, item.text)


def _seat_a_copy(context: Context, name: str) -> None:
    seat, saved, me = own_seat(context, name), context.own_character(name), context.speaker.id
    if seat and (seat.stats or not saved):
        id = seat.id
    else:
        sheet = saved.character.sheet if saved else Sheet(name)
        id = Arrival(sheet, me, saved=saved).seat(context.scene, context.place.channel)
    context.scene.edit(id, character=0, apart=True, local={})


def _seat_itself(context: Context, name: str) -> None:
    """Puts the character in its copy's place, and takes it out of any fight elsewhere."""
    scene, channel = context.scene, context.place.channel
    seat, saved = own_seat(context, name), context.own_character(name)
    if seat:
        scene.edit(seat.id, apart=False, local={})
    if not saved:
        return
    if is_away(saved.character, channel):
        context.say(
            f"{saved.character.name} has left the other fight, which goes on with figures of its own."
        )
    _bring_here(context, seat, saved)
    for follower in context.store.characters.followers(saved.character):
        theirs = next((c for c in context.encounter.combatants if c.character == follower.id), None)
        _bring_here(context, theirs, follower)


def _bring_here(context: Context, seat: Combatant | None, saved: SavedCharacter) -> None:
    scene, channel, was = context.scene, context.place.channel, saved.character
    now = replace(was, fight=channel if seat and is_fighting(seat) else "")
    if seat and is_fighting(seat) and seat.character == saved.id:
        now = with_figures(scene, seat, now)
    if now != was:
        update_character(context, context.speaker.id, saved.id, was, now)
    if seat:
        scene.edit(seat.id, character=saved.id)
        follow(scene, seat.id, now, channel)


def _introduce(context: Context, id: int, changes: list[str]) -> None:
    creature = context.scene.creature(id)
    seat, saved = creature.combatant, context.store.characters.get(creature.combatant.character)
    context.reply.title = f"{context.speaker.name} plays {creature.name}"
    if changes:
        context.say(", ".join(changes))
    else:
        context.say(*creatures.sheet_lines(context.book, creatures.as_printed(creature)))
    if not changes and (seat.wounds or seat.nonlethal or seat.effects):
        context.say(f"Now: {creatures.state(creature, context.encounter, False, brief=True)}")
    if seat.apart:
        context.say(f"This is a copy, and nothing follows it back. `!char {seat.name} apart=no` ends that.")
    elif seat.local and not changes:
        stats = ", ".join(context.book.label(key) for key in seat.local)
        context.say(f"Changed for this channel alone: {stats}. `!char {seat.name} apart=no` ends that.")
    if saved and is_away(saved, context.place.channel) and not is_fighting(seat):
        context.say(f"{fight_elsewhere(saved)} Here it can roll, with the wounds and uses that it has there.")
        context.reply.buttons.append(bring_here_button(seat))
    invite_to_join(context, seat)


def _delete(context: Context, name: str) -> None:
    if not (saved := context.own_character(name)):
        raise Refusal(f"You have no character called {name[:40]}. `!char` lists them.")
    refuse_lookalike(name, saved.character)
    for id, each in (*context.store.characters.followers(saved.character), saved):
        delete_character(context, context.speaker.id, id, each)
    context.named.append(NameInLog(saved.character.name, context.speaker.id))
    context.reply.title = f"{saved.character.name}'s sheet is deleted"
    context.say("`!undo` brings it back. A table where it sits keeps a copy until `!remove`.")
