"""What a viewer knows of the creatures at a table, and the table with everything else taken out."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.book.book import Book
from rules.creatures.creature import ALERT, Creature
from rules.creatures.derived_stats import remembering
from rules.creatures.identified import SPECIAL, known_facts, recalled
from rules.creatures.weapon_reach import WEAPON_REACH
from rules.state.encounter import Combatant, Encounter
from rules.state.sheet import Stats

# What the map shows of a trap that has been found.
_OF_A_TRAP = ("type", "trigger", "area")
# What anyone can tell of a hidden monster by looking, and the tests that read no sheet at all.
_APPARENT = frozenset(
    {"size", "space", "reach", "team", "side", "conditions", "given", "larger", "ally", "held"}
    | {"choice", "drawn", "in-a-fight", "caster-level", "targets", "times-left"}
)
# The map works out the squares that a creature threatens from these. No menu prints them.
_ARMS = ("attack", "weapon", "off-hand")
# Marks a sheet that `as_known` has emptied. No stat can be typed under this name.
_EMPTIED = "?"


def is_hidden(encounter: Encounter, combatant: Combatant) -> bool:
    """Tells whether a combatant's sheet is hidden from the players."""
    return bool(encounter.fight and encounter.fight.hidden and not combatant.owner)


def is_listed(combatant: Combatant) -> bool:
    """Tells whether lists of the table name a combatant. To name an unrevealed trap would give it away."""
    return not (combatant.unrevealed and combatant.stats.get("type") == "trap")


def without_secret_zones(combatant: Combatant) -> Combatant:
    kept = tuple(effect for effect in combatant.effects if not effect.is_a_secret_zone)
    return replace(combatant, effects=kept)


@remembering
def party_knows(creature: Creature, stat: str) -> bool:
    """Tells whether the players know this stat of a creature even while its sheet is hidden.

    They know a table's result if they know everything that the table reads.
    """
    book = creature.book
    if stat in _APPARENT or (stat in _OF_A_TRAP and creature.stats.get("type") == "trap"):
        return True
    if stat in book.stats:
        return stat in known_facts(creature.combatant)
    table = book.tables.get(stat)
    if table is None or not table.by:
        return stat in book.conditions
    read = {part.name for row in (*table.steps.values(), table.otherwise) for part in row.parts if part.name}
    return all(party_knows(creature, name) for name in (table.by, *read))


class Knowledge(NamedTuple):
    """What one user may know. With no arguments it is what everyone in the channel may."""

    user: str = ""
    # The user is the GM of the fight under way.
    runs_the_fight: bool = False
    # The user manages the server, or has its GM role.
    trusted: bool = False

    def sees(self, combatant: Combatant) -> bool:
        """Tells whether the user may know the combatant's square. To begin a fight shows nobody new."""
        if not combatant.unrevealed or self.trusted:
            return True
        if self.user and self.user in (combatant.hidden_by, combatant.owner):
            return True
        return self.runs_the_fight and not combatant.hidden_by

    @property
    def sees_secret_zones(self) -> bool:
        return self.trusted or self.runs_the_fight

    def reads(self, encounter: Encounter, combatant: Combatant) -> bool:
        """Tells whether the user may know the combatant's whole sheet."""
        return self.trusted or self.runs_the_fight or not is_hidden(encounter, combatant)


def as_known(book: Book, encounter: Encounter, knowledge: Knowledge) -> Encounter:
    """Returns the encounter without the squares and stats that the viewer does not know.

    Menus and odds are worked out on this, so no rule has to keep a secret from them.
    """
    combatants = []
    for combatant in encounter.combatants:
        known = combatant
        if not knowledge.reads(encounter, combatant):
            known = _emptied(Creature(book, combatant, in_fight=True))
        combatants.append(known if knowledge.sees(combatant) else replace(known, square=None))
    return replace(encounter, combatants=tuple(combatants))


def _emptied(creature: Creature) -> Combatant:
    """Returns a hidden monster as the players see it. Conditions that follow from its sheet are given."""
    stats: Stats = {
        key: value for key, value in creature.stats.items() if key in _ARMS or party_knows(creature, key)
    }
    abilities = [text for key, text in recalled(creature).items() if key.startswith(SPECIAL)]
    abilities += [owned.text for owned in creature.abilities if owned.key == WEAPON_REACH]
    if abilities:
        stats[SPECIAL] = ", ".join(abilities)
    stats[_EMPTIED] = 1
    if creature.is_object:
        stats["hardness"] = 0
    tally = creature.combatant.tally | {ALERT: 1}
    return replace(
        creature.combatant, stats=stats, kind="", effects=creature.shown, tally=tally, damaged={}, drained={}
    )


def is_emptied(creature: Creature) -> bool:
    """Tells whether the creature comes from `as_known`, so that a stat which it lacks could be anything."""
    return _EMPTIED in creature.stats
