"""Bringing a player's character to the table, and removing the blank stand-ins that it replaces."""

from msgspec.structs import replace

from bot.context.arrivals import Arrival
from bot.context.context import Context
from bot.replies.buttons import join_button
from bot.store.bestiary import BestiaryEntry
from bot.store.changes import CharacterChange
from grammar.errors import Refusal
from rules.fight import roster
from rules.fight.character_changes import difference
from rules.fight.seats import is_fighting, with_figures
from rules.names import marked_otherwise
from rules.scene.arrivals import add, named
from rules.state.character import Character
from rules.state.encounter import Combatant
from rules.state.sheet import Sheet


def refuse_lookalike(name: str, *known: Combatant | Character | BestiaryEntry | None) -> None:
    """Refuses a new name that would overwrite a known one, from which only accents or emoji set it apart."""
    for other in known:
        if other and marked_otherwise(name, other.name):
            raise Refusal(f"{name} would be taken for {other.name}. Add a letter or a number to one of them.")


def bring_character(context: Context, name: str) -> Combatant:
    """Makes the speaker's character of this name their active one here, and makes it if it is new.

    A copy that is apart stays one. Any other gives way to the character, or becomes it if there is none.
    """
    scene, me, saved = context.scene, context.speaker.id, context.own_character(name)
    seat = own_seat(context, name)
    if saved:
        context.store.characters.take_up(saved.id)
    if seat and (seat.apart or (saved and saved.id == seat.character)):
        id = seat.id
    elif saved:
        id = Arrival(saved.character.sheet, me, saved=saved).seat(scene, context.place.channel)
    else:
        id = seat.id if seat else add(scene, Sheet(name), me)
        save_as_character(context, id)
    scene.change(active=context.encounter.active | {me: id})
    return scene.combatant(id)


def own_seat(context: Context, name: str) -> Combatant | None:
    """Returns whoever is here under this name, and refuses one that is not the speaker's."""
    seat, saved = named(context.encounter, name), context.own_character(name)
    # A character that was renamed elsewhere keeps its old name where the new one is taken.
    seat = next((c for c in context.encounter.combatants if saved and c.character == saved.id), seat)
    if seat and seat.owner != context.speaker.id:
        raise Refusal(f"{seat.name} is here already, and is not yours. Choose another name.")
    if master := seat and context.encounter.find(seat.master):
        raise Refusal(f"{name} follows {master.name}. `as {name}` plays it, and `!set {name}` edits it.")
    return seat


def save_as_character(context: Context, id: int, name: str = "", master: int = 0) -> int:
    """Saves a seat as a new character of its player's, or as a follower of the character `master`."""
    seat = context.scene.combatant(id)
    character = Character(name or seat.name, seat.stats, master=master, portrait=seat.portrait)
    character = with_figures(context.scene, seat, character)
    character = replace(character, fight=context.place.channel if is_fighting(seat) else "")
    saved = context.store.characters.add(context.server, seat.owner, character)
    context.scene.edit(id, character=saved, apart=False, local={})
    context.keep.changes.append(CharacterChange(seat.owner, saved, None, character))
    return saved


def update_character(context: Context, user: str, id: int, was: Character, now: Character) -> None:
    context.store.characters.update(id, now)
    context.keep.changes.append(CharacterChange(user, id, *difference(was, now)))


def delete_character(context: Context, user: str, id: int, was: Character) -> None:
    context.store.characters.delete(id)
    context.keep.changes.append(CharacterChange(user, id, was, None))


def invite_to_join(context: Context, seat: Combatant) -> None:
    if context.fight and not is_fighting(seat):
        context.say("`!join` to take a place in the fight.")
        context.reply.buttons.append(join_button())


def dismiss_stand_ins(context: Context, user: str | None = None) -> None:
    """Removes the blank characters, of one user or of all, that nothing has happened to."""
    for c in context.encounter.combatants:
        untouched = not (c.stats or c.effects or c.wounds or c.nonlethal or c.temp) and c.initiative is None
        spare = c.is_a_character and c.id not in context.encounter.active.values()
        if untouched and spare and user in (None, c.owner):
            roster.remove(context.scene, c.id)
