"""What the speaker may do and know at a table."""

from functools import cached_property

from bot.messages.request import Speaker
from bot.store.servers import Config
from grammar.errors import Refusal
from rules.creatures.knowledge import Knowledge, is_hidden
from rules.scene import Scene
from rules.state.encounter import Combatant, Encounter, Fight

GM_ROLES = ("gm", "dm")


class Permissions:
    """The part of a Context that tells the GM from the players."""

    speaker: Speaker
    config: Config
    scene: Scene
    # The encounter as it was before the command.
    before: Encounter

    @property
    def encounter(self) -> Encounter:
        return self.scene.encounter

    @property
    def fight(self) -> Fight | None:
        return self.scene.encounter.fight

    @cached_property
    def trusted(self) -> bool:
        """Whether the speaker is a GM in every fight, as a server manager or by the GM role."""
        roles, wanted = self.speaker.roles, self.config.gm_role.casefold()
        names = {name.casefold() for name in (*roles, *roles.values())}
        return self.speaker.manager or (wanted in names if wanted else not names.isdisjoint(GM_ROLES))

    @property
    def is_gm(self) -> bool:
        """Whether the speaker runs this table. On an open table everyone does."""
        return self.fight is None or self.fight.gm == self.speaker.id or self.trusted

    @property
    def is_at_the_table(self) -> bool:
        """Whether the speaker has a character in the channel, or runs its fight."""
        me, fight = self.speaker.id, self.fight
        return any(c.owner == me for c in self.encounter.combatants) or bool(fight and fight.gm == me)

    def require_gm(self, doing: str) -> None:
        if self.fight and not self.is_gm:
            raise Refusal(f"In a fight only the GM ({self.fight.gm_name}) may {doing}.")

    @property
    def knowledge(self) -> Knowledge:
        """What the speaker may know of hidden sheets and unrevealed creatures."""
        me = self.speaker.id
        return Knowledge(me, bool(self.fight and self.fight.gm == me), self.trusted)

    def controls(self, combatant: Combatant) -> bool:
        if combatant.unrevealed and not self.knowledge.sees(combatant):
            return False
        return combatant.owner == self.speaker.id or self.is_gm

    def require_control(self, combatant: Combatant) -> None:
        if not self.controls(combatant):
            raise Refusal(f"{combatant.name} is not yours to play.")

    def keeps_sheet_of(self, user: str) -> bool:
        """Tells whether the speaker may change that user's saved sheets. Running a fight is not enough."""
        return user == self.speaker.id or self.trusted

    def handles_gear_of(self, user: str) -> bool:
        """Tells whether a play or an undo of the speaker's may cost that user's character gear or money."""
        return self.keeps_sheet_of(user) or bool(self.fight and self.is_gm)

    def hidden(self, id: int | None) -> bool:
        """Tells whether this combatant's numbers are hidden from players."""
        combatant = self.encounter.find(id) or self.before.find(id)
        return combatant is not None and is_hidden(self.encounter, combatant)
