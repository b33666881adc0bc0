"""A creature that a command names before it is at the table."""

from typing import NamedTuple

from bot.store.characters import SavedCharacter
from rules.fight.seats import follow
from rules.scene import Scene
from rules.scene.arrivals import add, named
from rules.state.sheet import Sheet


class Arrival(NamedTuple):
    """Someone whom a command names, and who is not at the table yet."""

    sheet: Sheet
    owner: str = ""
    # The bestiary entry that it comes from.
    kind: str = ""
    # It becomes its owner's active character.
    active: bool = False
    # The server's character that it is.
    saved: SavedCharacter | None = None
    portrait: str = ""

    def seat(self, scene: Scene, channel: str) -> int:
        """Adds it to the scene, and returns its id. A character takes over the seat of its name."""
        seat = named(scene.encounter, self.sheet.name) if self.saved else None
        id = seat.id if seat else add(scene, self.sheet, self.owner, self.kind)
        if self.portrait:
            scene.edit(id, portrait=self.portrait)
        if self.saved:
            scene.edit(id, character=self.saved.id, apart=False, local={})
            follow(scene, id, self.saved.character, channel)
        if self.active:
            scene.change(active=scene.encounter.active | {self.owner: id})
        return id
