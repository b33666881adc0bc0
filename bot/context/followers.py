"""A character's followers sit at whichever table the character does."""

from bot.store.characters import Characters
from rules.fight.seats import follow
from rules.names import squash
from rules.scene import Scene
from rules.scene.arrivals import LONGEST_NAME, add_follower, followers_of, free_names, named
from rules.state.encounter import COMBATANTS, Combatant, Encounter
from rules.state.sheet import Sheet


def follower_name(encounter: Encounter, master: Combatant, name: str) -> str:
    """Returns the name that a follower goes by at a table: its own or, if that is taken, as `Fern's Wolf`."""
    if not named(encounter, name):
        return name
    return free_names(encounter, f"{master.name}'s {name}"[:LONGEST_NAME], 1)[0]


def seat_followers(scene: Scene, characters: Characters, id: int, channel: str) -> None:
    """Seats each follower of this seat's character that is neither here nor left behind."""
    master = scene.combatant(id)
    if not (character := characters.get(master.character)):
        return
    for saved in characters.followers(character):
        here, name = followers_of(scene.encounter, id), saved.character.name
        if saved.id in (*master.left_behind, *(each.character for each in here)):
            continue
        # It takes the place of a copy of itself, as an import or `apart=yes` leaves.
        seat = next((c.id for c in here if not c.character and squash(c.name) == squash(name)), None)
        if seat is None and len(scene.encounter.combatants) < COMBATANTS:
            seat = add_follower(scene, Sheet(follower_name(scene.encounter, master, name)), id)
        if seat:
            place = scene.combatant(seat).initiative
            # It takes its character's wounds before it takes its place in a fight.
            scene.edit(seat, character=saved.id, apart=False, local={}, initiative=None)
            follow(scene, seat, saved.character, channel)
            scene.edit(seat, initiative=place)
