"""Healing that came after a play which is judged again. How much it mends depends on what the play does."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.scene import Scene
from rules.state.encounter import Combatant, Healing
from rules.state.record import Record

_MENDED = ("wounds", "nonlethal")


class LaterHealing(NamedTuple):
    """One combatant's later healings, with the combatant as it is and as it was put back for the play."""

    healings: tuple[Healing, ...]
    present: Combatant
    rewound: Combatant

    def again(self, scene: Scene, counts: dict[tuple[str, str], int]) -> dict[tuple[str, str], int]:
        """Returns the wounds and nonlethal damage that are left, given those after the new judging."""
        healings, left = list(self.healings), {}
        for name in _MENDED:
            more = counts[name, ""] - getattr(self.rewound, name)
            for at, each in enumerate(healings):
                first = getattr(each, name)
                healings[at] = replace(each, **{name: max(0, first + more)})
                more = max(0, first + more - each.amount) - max(0, first - each.amount)
            left[name, ""] = getattr(self.present, name) + more
        scene.change(healings=tuple(sorted((*scene.encounter.healings, *healings), key=lambda h: h.serial)))
        return left


def take_back_healings(scene: Scene, record: Record) -> dict[int, LaterHealing]:
    """Puts the wounds of those who were healed since a play back as the play left them."""
    if record.last_healing is None:
        return {}
    later = [each for each in scene.encounter.healings if each.serial > record.last_healing]
    scene.change(healings=tuple(each for each in scene.encounter.healings if each not in later))
    healed, left = {}, {each.id: each for each in record.after}
    for present in scene.encounter.combatants:
        if own := tuple(each for each in later if each.id == present.id):
            if present.id in left:
                scene.edit(present.id, **{name: getattr(left[present.id], name) for name in _MENDED})
            healed[present.id] = LaterHealing(own, present, scene.combatant(present.id))
    return healed
