"""The reach that a sheet gives one weapon apart from the rest: `weapon reach (bite, 15 ft.)`."""

from rules.creatures.abilities import Owned
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.creatures.weapons import stems, weapon_names

WEAPON_REACH = "weapon-reach"


def reached_with(creature: Creature, owned: Owned) -> list[str]:
    """Returns the weapons that one entry is for. A tail's reach is its sting's, where no attack is a tail."""
    named, weapons = stems(" ".join(owned.figures.words[owned.figures.named :])), weapon_names(creature)
    found = [name for name in dict.fromkeys(weapons.values()) if named & stems(name)]
    return found or ([weapons["sting"]] if "tail" in named and "sting" in weapons else [])


@remembering
def written_reaches(creature: Creature) -> dict[str, int]:
    """Returns the feet of each weapon that has a reach of its own, by its name."""
    return {
        name: owned.figures.feet
        for owned in creature.abilities
        if owned.key == WEAPON_REACH and owned.figures.feet is not None
        for name in reached_with(creature, owned)
    }
