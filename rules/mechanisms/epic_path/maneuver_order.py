"""Where a maneuver may stand in a turn: first, after an attack, along a line, or once for each foe."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.book.schema.moves import Modifier
from rules.mechanisms.core.standard_actions import ATTACKS, takes_a_place
from rules.mechanisms.hooks import Mechanism
from rules.resolve.options import varied
from rules.rule_kinds.hindrances import Bars
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.play import Play

# The options that this switches on, and the start of a key in `spent` for each foe attacked in melee.
_ONWARD, _AGAIN, _SWUNG_AT = "onward", "again", "swung at "


def _passed(play: Play) -> str:
    """Returns the key in the actor's `spent` that counts the foes that this move has got past."""
    return f"passed {play.move}"


def _suffered(play: Play) -> str:
    """Returns the key in the target's `tally` that holds the round in which this move last worked on it."""
    return f"suffered {play.move}"


def _warnings(check: Check) -> Iterator[str]:
    actor, move, spent = check.actor, check.move, check.actor.combatant.spent
    later = takes_a_place(move) and bool(spent.get(ATTACKS)) and not check.number
    if later and "first-attack" in move.traits:
        yield f"{move.name} can replace only the first attack of a full attack."
    if later and not check.warnings:
        for each in actor.rules.of(Bars):
            if "full-round" in each.rule.settings:
                yield f"{actor.name} is {each.source}, which rules out a full attack."
    if "follows-attack" not in move.traits:
        return
    if not {key for key in spent if key.startswith(_SWUNG_AT)} - {f"{_SWUNG_AT}{check.play.target}"}:
        yield f"{move.name} follows a melee attack on another foe, and {actor.name} has made none."


class ManeuverOrder(Mechanism):
    traits = ("first-attack", "follows-attack", "several-foes", "once-a-foe")

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        """The check on each later foe of `foes=N` is part of the maneuver that got past the first."""
        play, move = reader.play, reader.move
        if "several-foes" not in move.traits or _ONWARD in modifiers or _ONWARD not in move.modifiers:
            return None
        if 0 < reader.actor.combatant.spent.get(_passed(play), 0) < int(play.options.get("foes", 1)):
            return play.with_options(_ONWARD)
        return None

    def prepare(self, scene: Scene, check: Check) -> Check:
        if not (fight := scene.encounter.fight):
            return check
        again = check.move.modifiers.get(_AGAIN) if "once-a-foe" in check.move.traits else None
        if again and check.target and check.target.combatant.tally.get(_suffered(check.play)) == fight.round:
            check = replace(check, move=varied(check.move, {_AGAIN: again}))
        return check.warned(*_warnings(check))

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        if check.strike and check.move.reach == "melee" and not check.move.any_time:
            scene.spend(check.actor.id, f"{_SWUNG_AT}{check.play.target}")
        return verdict

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if not (fight := scene.encounter.fight) or not verdict.success:
            return
        if "several-foes" in check.move.traits:
            scene.spend(check.actor.id, _passed(check.play))
        if "once-a-foe" in check.move.traits and check.target:
            scene.count(check.target.id, _suffered(check.play), fight.round)
