"""An attack breaks a fascination, and turns a confused creature on its attacker."""

from rules.book.schema.moves import Modifier
from rules.creatures.creature import Creature
from rules.creatures.routine import OPPORTUNITY
from rules.mechanisms.hooks import Mechanism
from rules.resolve.battle_map.reach import in_melee_with
from rules.resolve.effects.conditions import lose
from rules.scene import Scene
from rules.scene.cautions import RuledOut
from rules.scene.check import Check, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.play import Play

# An option of the move that a condition plays each turn, and the key in the tally of the last attacker's id.
_ATTACKED = "attacked"


def _startle(scene: Scene, id: int) -> None:
    creature = scene.creature(id)
    for effect in lose(scene, id, lambda effect: "ends-when-attacked" in creature.condition(effect).traits):
        scene.note(f"{creature.name} is no longer {creature.condition(effect).name.lower()}.")


def _strikes_back(creature: Creature) -> bool:
    moves = (creature.book.moves.get(creature.condition(effect).each_turn) for effect in creature.effects)
    return any(move and _ATTACKED in move.modifiers for move in moves)


class DisturbedMinds(Mechanism):
    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        play, tally = reader.play, reader.actor.combatant.tally
        if _ATTACKED in tally and _ATTACKED in reader.move.modifiers and _ATTACKED not in modifiers:
            return play.with_options(_ATTACKED)
        return None

    def prepare(self, scene: Scene, check: Check) -> Check:
        actor, target = check.actor, check.play.target
        if OPPORTUNITY not in check.modifiers or not _strikes_back(actor):
            return check
        if actor.combatant.tally.get(_ATTACKED) == target or in_melee_with(target) in actor.combatant.spent:
            return check
        warning = RuledOut(
            f"{actor.name} is confused, and takes openings only from a foe that it is fighting."
        )
        return check.warned(warning)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        actor, move = check.actor, check.move
        if _ATTACKED in move.modifiers:
            if attacker := scene.encounter.find(actor.combatant.tally.get(_ATTACKED)):
                scene.note(f"It goes for {attacker.name}.")
            scene.count(actor.id, _ATTACKED, 0)
        if check.target and "attack" in (*move.tags, *move.penalties) and check.target.effects:
            _startle(scene, check.target.id)
            if _strikes_back(check.target):
                scene.count(check.target.id, _ATTACKED, actor.id)

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        _startle(scene, before.id)
