"""Who rides whom."""

from rules.state.encounter import Combatant, Encounter

# The rider's condition, whose source is the mount.
MOUNTED = "mounted"


def mount_of(encounter: Encounter, rider: Combatant) -> Combatant | None:
    return encounter.find(next((effect.source for effect in rider.effects if effect.name == MOUNTED), None))


def rider_of(encounter: Encounter, id: int) -> Combatant | None:
    for combatant in encounter.combatants:
        for effect in combatant.effects:
            if effect.name == MOUNTED and effect.source == id:
                return combatant
    return None


def partner_of(encounter: Encounter, combatant: Combatant) -> Combatant | None:
    """Returns the combatant's mount or its rider."""
    return mount_of(encounter, combatant) or rider_of(encounter, combatant.id)


def with_partner(encounter: Encounter, id: int) -> list[int]:
    """Returns this id, with that of whoever goes where it goes."""
    found = encounter.find(id)
    partner = partner_of(encounter, found) if found else None
    return [id, partner.id] if partner else [id]
