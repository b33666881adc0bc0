"""What moving on the map takes out of a turn: move actions by the feet, and the 5-foot step."""

from collections.abc import Iterator

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import FULL_ROUND, MOVE_ACTION
from rules.creatures.creature import Creature
from rules.grid.paths import Path
from rules.grid.squares import SIDE
from rules.hints import Hint, hinted
from rules.mechanisms.hooks import Mechanism, Phase
from rules.resolve.battle_map.field import grid_of
from rules.resolve.battle_map.map_context import rule_for
from rules.resolve.battle_map.spaces import speed_of
from rules.resolve.battle_map.travel import FEET_MOVED, LEFT, LEFT_AT, MOVES, ODD, STEPPED, feet_left
from rules.scene import Scene
from rules.scene.cautions import PastActions
from rules.scene.check import Check, Verdict


def _moves_needed(creature: Creature, path: Path) -> int:
    # A walk that is stopped at its first square has still been begun.
    feet = max(SIDE, path.feet)
    return max(0, -(-(feet - feet_left(creature)) // max(SIDE, speed_of(creature))))


def _cost(creature: Creature, path: Path) -> int:
    made, later = creature.combatant.spent.get(MOVES, 0), creature.book.map.second_move
    cost = sum(later if made + n else MOVE_ACTION for n in range(_moves_needed(creature, path)))
    # Anyone who can move at all can go one square in a whole round.
    return min(cost, FULL_ROUND) if len(path.squares) == 2 else cost


def _warnings(scene: Scene, check: Check, path: Path) -> Iterator[str]:
    actor, rule, spent = check.actor, rule_for(scene.book, check.play), check.actor.combatant.spent
    if not speed_of(actor):
        yield f"{actor.name} has no speed to move with."
    if rule.way == "go" and not scene.encounter.fight and _cost(actor, path) > FULL_ROUND:
        yield PastActions(f"that is further than {actor.name} can walk in one turn.")
    if spent.get(STEPPED) and not rule.forced:
        yield PastActions(f"{actor.name} has taken a 5-foot step, which rules out other movement this round.")
    elif spent.get(FEET_MOVED) and rule.alone:
        yield PastActions(f"{actor.name} has moved this round, which rules out a 5-foot step.")


class Movement(Mechanism):
    # Before any rule that counts actions, which reads the cost that this one sets.
    phase = Phase.POWERS
    traits = ("needs-a-map", "needs-a-square")

    def prepare(self, scene: Scene, check: Check) -> Check:
        move, path = check.move, check.path
        if not path:
            if check.play.aim.way or "needs-a-map" in move.traits or "needs-a-square" in move.traits:
                _refuse_if_unmapped(scene, check)
            return check
        check = check.warned(*_warnings(scene, check, path))
        if rule_for(scene.book, check.play).way != "go":
            return check
        # A walk that is too long goes ahead with a warning, and is never left half done.
        play = replace(check.play, force=True)
        return replace(check, play=play, move=replace(move, cost=_cost(check.actor, path)))

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        actor, path = check.actor, check.path
        if not path or check.number or not scene.encounter.fight:
            return verdict
        rule, spent = rule_for(scene.book, check.play), scene.combatant(actor.id).spent
        if rule.forced:
            counts = {}
        elif rule.alone:
            counts = {STEPPED: 1, ODD: int(path.odd)}
        else:
            counts = {FEET_MOVED: spent.get(FEET_MOVED, 0) + path.feet, ODD: int(path.odd)}
        if rule.way == "go":
            moves = _moves_needed(actor, path)
            counts |= {MOVES: spent.get(MOVES, 0) + moves, LEFT_AT: spent.get("actions", 0)}
            counts |= {LEFT: feet_left(actor) + moves * max(SIDE, speed_of(actor)) - max(SIDE, path.feet)}
        scene.edit(actor.id, spent=spent | counts)
        return verdict


def _refuse_if_unmapped(scene: Scene, check: Check) -> None:
    grid_of(scene)
    if "needs-a-square" in check.move.traits:
        raise Refusal(hinted("Where to?", Hint.NAME_A_SQUARE, check.play.move))
    if "needs-a-map" in check.move.traits:
        raise Refusal(f"{check.actor.name} is not on the map.")
