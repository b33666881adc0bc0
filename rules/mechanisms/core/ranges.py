"""The distance of a shot or a throw, and where a splash weapon comes down."""

from collections.abc import Iterator

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.creatures.creature import Creature
from rules.creatures.weapons import FEET, UNARMED, Strike
from rules.grid.paths import Walker
from rules.grid.squares import SIDE, Space, distance, heading, square_name
from rules.mechanisms.hooks import Mechanism
from rules.names import counted, listed
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.pushing import shifted
from rules.resolve.splash import splash, splashing
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Verdict
from rules.state.play import Play
from rules.values.terms import Term

_INCREMENT, _SPLASH = "increment", "splash"
_MOST_THROWN, _MOST_SHOT = 5, 10
# Seen from the thrower: the first falls short, and the rest go round the target clockwise.
_WAYS = (
    *("short", "short and to the left", "to the left", "long and to the left"),
    *("long", "long and to the right", "to the right", "short and to the right"),
)


def _increments(check: Check) -> int:
    """Returns how many range increments, whole or begun, the distance comes to."""
    assert check.strike
    options = check.play.options
    if not (increment := int(options.get(_INCREMENT, check.strike.type.range))):
        raise Refusal("The book has no range for that weapon. Give it, as in `feet=30 increment=10`.")
    return max(1, -(-int(options[FEET]) // increment))


def _is_measured(check: Check) -> bool:
    """Tells whether range counts. A map always gives the distance, so there a rangeless weapon ignores it."""
    known = _INCREMENT in check.play.options or (check.strike and check.strike.type.range)
    return FEET in check.play.options and bool(known or not check.actor.combatant.square)


def _aimed_at(scene: Scene, check: Check) -> Space | None:
    """Returns the target's space, where that is in view on a map."""
    if not (check.target and scene.encounter.grid):
        return None
    return Field(scene).in_view().space(check.target.combatant)


def _splash(scene: Scene, check: Check, told: str, landing: Space, *but: int) -> None:
    near = [c for c, space in Field(scene).others(*but) if distance(space, landing) <= SIDE]
    seen = [c.name for c in near if not c.unrevealed]
    scene.note(f"{told} splashes {listed(seen, 'and') if seen else 'nobody'}.")
    splash(scene, check, [c.id for c in near])


def _left_out(scene: Scene, check: Check, landing: Space) -> Iterator[int]:
    """Yields those of the thrower's team whose squares a hit's splash is kept off, while it has any left."""
    actor = check.actor
    if not any(each.ability.splashes and each.key in check.play.options for each in actor.abilities):
        return
    left = actor.number("squares-spared")
    for other, space in Field(scene).others(check.play.target or 0):
        splashed = sum(distance(Space(*square), landing) <= SIDE for square in space.squares())
        if other.team == actor.combatant.team and 0 < splashed <= left:
            left -= splashed
            yield other.id


def _stray(scene: Scene, check: Check, theirs: Space, face: int) -> None:
    """Lands a miss on the map."""
    dx, dy = heading(theirs, Field(scene).placed(check.actor.combatant))
    for _ in range(face - 1):
        dx, dy = max(-1, min(1, dx - dy)), max(-1, min(1, dx + dy))
    squares = _increments(check) if _is_measured(check) else 1
    # It is counted from the side of the space that it leaves by.
    edge = Space(theirs.x + (theirs.side - 1) * (dx > 0), theirs.y + (theirs.side - 1) * (dy > 0))
    end = Walker(Field(scene).ground, flies=True).along(shifted(edge, (dx, dy), squares)).squares[-1]
    _splash(scene, check, f"d8 ({face}): it lands on {square_name(end)}, and", Space(*end))


class Ranges(Mechanism):
    concerns = (FEET, _SPLASH)

    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        """A flask is thrown in place of the usual weapon, unless the sheet has a line for it."""
        if _SPLASH not in play.options or play.weapon:
            return strikes
        flask = Strike(UNARMED, ranged=True)
        return tuple(
            s if s.weapon.touch else replace(flask, penalty=s.penalty, place=s.place) for s in strikes
        )

    def prepare(self, scene: Scene, check: Check) -> Check:
        if not (check.strike and _INCREMENT in check.move.modifiers and _is_measured(check)):
            return check
        count, type = _increments(check), check.strike.type
        shot = "projectile" in (type.traits if type.name else check.move.traits)
        most = type.increments or (_MOST_SHOT if shot else _MOST_THROWN)
        if count > most == 1 and not check.play.force:
            raise Forbidden("That is out of range.")
        if count > most and not check.play.force:
            raise Forbidden(f"That is out of range: the weapon carries {counted(most, 'range increment')}.")
        return check.plus(Term("range", (1 - count) * check.actor.number("range-step")))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if _SPLASH not in check.modifiers or not check.strike:
            return
        if _SPLASH in check.strike.type.traits and not (check.strike.type.dice or splashing(check)):
            return
        theirs = _aimed_at(scene, check)
        if verdict.success and theirs:
            _splash(scene, check, "It", theirs, check.play.target or 0, *_left_out(scene, check, theirs))
            return
        if verdict.success:
            scene.note(f"It splashes everyone within {SIDE} feet.")
            splash(scene, check, check.play.others)
            return
        face = scene.face("scatter", len(_WAYS))
        if theirs and check.actor.combatant.square:
            _stray(scene, check, theirs, face)
            return
        far = counted(_increments(check), "square") if _is_measured(check) else "a square an increment"
        scene.note(f"d8 ({face}): it lands {_WAYS[face - 1]}, by {far}, and splashes all around.")
        if check.target and not (_is_measured(check) and _increments(check) > 1):
            splash(scene, check, [check.target.id])
