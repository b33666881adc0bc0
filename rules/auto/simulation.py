"""A whole fight in which everyone plays itself."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.auto.appraisal import is_down
from rules.auto.turn import AutoTurn, Chooser
from rules.fight import initiative, turns
from rules.fight.roster import send_back
from rules.resolve.battle_map.spaces import is_trap
from rules.resolve.play import settle_table
from rules.scene import Scene
from rules.state.encounter import PARTY, Fight

MOST_ROUNDS = 30


class Ending(NamedTuple):
    """How one fight ended."""

    # None if both sides were still up after MOST_ROUNDS.
    won: bool | None
    rounds: int
    # By then a character had died, or had at least been down.
    died: bool
    fell: bool
    turns: int


def fight_out(
    scene: Scene, party: Chooser, foes: Chooser, in_time: Callable[[], bool] = lambda: True
) -> Ending | None:
    """Plays the table on from where it stands, until the party or all of its foes are down.

    Whoever has no place in the order rolls for one. Nothing but a trap is hidden from either side.
    It returns None as soon as it is no longer `in_time`.
    """
    characters = [c.id for c in scene.creatures() if c.combatant.is_a_character and not c.has("dead")]
    characters = [id for id in characters if scene.combatant(id).team == PARTY]
    up = [id for id in characters if not is_down(scene.creature(id))]
    _begin(scene)
    first = last = turns.fight_of(scene).round
    played, fell, standing = 0, False, _standing(scene)
    while len(standing) == 2 and (now := turns.acting(scene.encounter)):
        if (round := turns.fight_of(scene).round) >= first + MOST_ROUNDS:
            break
        if not in_time():
            return None
        actor, last, played = now[0], round, played + 1
        # One that meets a limit, such as that on effects, loses the rest of its turn.
        with suppress(Refusal):
            AutoTurn(scene, party if actor.team == PARTY else foes, lambda _: True).play(actor.id)
        if len(standing := _standing(scene)) == 2:
            turns.end_turn(scene, [actor.id])
            send_back(scene)
            settle_table(scene)
            standing = _standing(scene)
        fell = fell or any(is_down(scene.creature(id)) for id in up)
        scene.events.clear()
        scene.automatic.clear()
    died = any(scene.creature(id).has("dead") for id in characters)
    return Ending(None if len(standing) == 2 else True in standing, last - first + 1, died, fell, played)


def _begin(scene: Scene) -> None:
    for combatant in scene.encounter.combatants:
        if combatant.unrevealed and not is_trap(combatant):
            scene.edit(combatant.id, unrevealed=False)
    if fight := scene.encounter.fight:
        scene.change(fight=replace(fight, hidden=False))
    else:
        initiative.begin(scene, Fight("", "", 1, hidden=False))
    for combatant in scene.encounter.combatants:
        if combatant.is_a_character and combatant.initiative is None:
            initiative.join(scene, [combatant.id])
    turns.advance(scene)


def _standing(scene: Scene) -> set[bool]:
    """Returns True if any of the party is up, and False if any foe is. What was summoned does not count."""
    fighting = (each for each in scene.creatures() if each.combatant.initiative is not None)
    return {
        c.combatant.team == PARTY for c in fighting if not (is_down(c) or c.has("summoned") or c.is_object)
    }
