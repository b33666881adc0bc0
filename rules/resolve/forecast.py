"""What a play is expected to do, without a roll: its chance, its damage, and the table if it works."""

from contextlib import suppress
from functools import lru_cache
from itertools import cycle
from math import prod

from msgspec.structs import replace

from grammar.dice_notation import parse_expression
from grammar.errors import Refusal
from rules.creatures.knowledge import is_emptied
from rules.dice.distribution import distribution
from rules.resolve.casting import casting
from rules.resolve.casting_odds import chance_to_cast
from rules.resolve.effects.damage_reduction import reduction
from rules.resolve.gates import shares, spared
from rules.resolve.odds import Odds, odds
from rules.resolve.play import play as make
from rules.resolve.power_odds import expected_damage, prospect
from rules.resolve.powers import is_a_power, use_in
from rules.resolve.prepare import as_made, prepare, prepare_all, strikes
from rules.resolve.weapon_damage import blows
from rules.scene import Scene
from rules.scene.cautions import RuledOut
from rules.scene.check import Check
from rules.state.play import Play
from rules.values.terms import Term

# As a bonus or a penalty, it settles a roll.
_SURE = 99
# For an estimate: a defense that is not known, and what each later strike adds to the first.
_USUAL_DEFENSE, _LATER = 15, 0.7


class _Middling:
    """Dice that show their middle faces. They vary a little, or a tie would be rolled again for ever."""

    def __init__(self) -> None:
        self._above = cycle((0, 1, 1, 0, 0, 1, 0))

    def roll(self, count: int, sides: int) -> list[int]:
        return [(sides + 1 + next(self._above)) // 2 for _ in range(count)]


def scratch(scene: Scene) -> Scene:
    """Returns a copy to try plays on, which draws none of the table's dice."""
    return scene.copy(_Middling())


def forecast(scene: Scene, check: Check, play: Play) -> tuple[float, float]:
    """Returns the chance that a play does anything to its one target, and its expected damage."""
    return _of_a_power(scene, check) if play.power else _of_a_move(scene, play, check)


def _odds(check: Check) -> Odds:
    """Returns a check's odds. A defense that is hidden is taken to give an even chance.

    So is an armor class that a sheet lacks. Any other play that would have to ask for a number is left alone.
    """
    if found := odds(check):
        return found
    even = replace(check.against, base=(Term("", check.roll.total(11) or 0),), die=0)
    guessed = "weapon" in check.move.traits or (check.target and is_emptied(check.target))
    return (odds(replace(check, against=even)) if guessed else None) or Odds(check, ())


def _is_ruled_out(check: Check) -> bool:
    return any(isinstance(warning, RuledOut) for warning in check.warnings)


def _of_a_move(scene: Scene, play: Play, first: Check) -> tuple[float, float]:
    """Returns the chance that any of a move's strikes succeeds, and the expected damage of them all."""
    each = [_odds(check) for check in (prepare_all(scene, play) if first.play.full else [first])]
    misses = prod(1 - float(found.success) for found in each)
    return 1 - misses, sum(float(found.damage(scene)) for found in each)


def _of_a_power(scene: Scene, check: Check) -> tuple[float, float]:
    use, cast = use_in(scene, check.actor, check.play), float(chance_to_cast(scene, check))
    if not check.target:
        return cast, 0
    if spared(use, check.target):
        return 0, 0
    found = prospect(use, check.target)
    found = found._replace(gates=[(gate, known or _odds(gate)) for gate, known in found.gates])
    if not all(known and known.verdicts for _, known in found.gates):
        return 0, 0
    damage = cast * float(expected_damage(use, found, shares(use, 1)[0]))
    return cast * float(found.chance or 0) or bool(damage), damage


def if_it_works(scene: Scene, check: Check) -> tuple[Scene, Scene]:
    """Returns copies of the table before and after a play in which every roll goes the actor's way."""
    play, before = check.play, scratch(scene)
    if is_a_power(play):
        power = use_in(scene, check.actor, play).power
        play = replace(play, helps=((play.target or 0, -_SURE),), bonus=_SURE if power.attack else 0)
        if check.target and (power.cures or power.has("heals")):
            before.edit(check.target.id, wounds=(check.target.max_hp or 1) - 1)
        if play.power and play.power.spell and casting(check.actor, play).waits:
            # Outside a fight a long casting lands at once.
            before.change(fight=None)
    else:
        # A play would wait for a defense that is not known.
        vs = _USUAL_DEFENSE if check.against.base is None else play.vs
        play = replace(play, overruled=("hits", "no-critical"), vs=vs)
    after = scratch(before)
    make(after, play, warn=False)
    return before, after


def rough_chance(check: Check) -> float:
    """Estimates a check's chance from its two totals, to compare it with itself in another place or state."""
    defense = check.against.total(11 if check.against.die else None)
    margin = (check.roll.total(20) or 0) - (_USUAL_DEFENSE if defense is None else defense)
    hits = min(max(margin + 1, 1), 19) / 20 if check.roll.die and check.roller is check.actor else 1
    return hits * (1 - min(check.miss_chance, 99) / 100) / (1 + check.decoys)


def damage_in_a_round(scene: Scene, id: int, victim: int) -> float:
    """Estimates a creature's usual attacks from the first of them. Only ratios of it are used."""
    for full in (True, False):
        with suppress(Refusal):
            play = as_made(scene, Play("attack", id, victim, full=full))
            first, *later = strikes(scene, play)
            if not _is_ruled_out(check := prepare(scene, play, first)) and check.target:
                rolls = ((_mean(each.expression), each.types) for each in blows(check, "weapon"))
                damage = sum(reduction(check.target, amount, types).taken for amount, types in rolls)
                return rough_chance(check) * max(1, damage) * (1 + _LATER * len(later))
    return 0


@lru_cache(1024)
def _mean(expression: str) -> int:
    return round(distribution(parse_expression(expression)).mean)


def does_more_than_damage(scene: Scene, check: Check) -> bool:
    """Tells whether a play that deals damage may do something besides."""
    if is_a_power(check.play):
        power = use_in(scene, check.actor, check.play).power
        return any(row.facts & {"lingers", "gives", "goes-on", "heals"} for row in power.outcomes)
    chosen = (each.ability for each in check.actor.abilities if each.key in check.play.options)
    carries = not check.strike or check.strike.weapon.rider or any(each.does for each in chosen)
    return bool(carries or check.move.gives("target"))
