"""A maneuver that moves its target does so on the map, as far as its outcome says or the ground allows."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.grid.paths import Path, Walker
from rules.grid.squares import DIRECTIONS, SIDE, Space, distance, heading, square_name, straight
from rules.hints import Hint, hinted
from rules.mechanisms.hooks import Mechanism, Phase
from rules.names import listed
from rules.resolve.battle_map.collisions import note_for_the_gm, short_of_the_unseen
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import rule_for
from rules.resolve.battle_map.placing import move_along, settle
from rules.resolve.battle_map.pushing import Shift, direction_of, line_behind, shift, shifted, slide_path
from rules.resolve.battle_map.reach import reaches
from rules.resolve.battle_map.spaces import speed_of
from rules.resolve.crossing import cross
from rules.scene import Scene
from rules.scene.check import ON_A_MAP, Check, Forbidden, Verdict
from rules.state.encounter import Combatant
from rules.state.grid import Aim, Square
from rules.state.play import Play

_FOES, _FOLLOW = "foes", "follow"
# In a charger's tally: the feet by which it is to overshoot its foe, and which way, counted from 1.
_SENT_PAST, _SENT_TOWARD = "sent past", "sent toward"


def _move_together(
    field: Field, check: Check, movers: list[Combatant], direction: Square, feet: int
) -> Shift:
    """Moves these in a straight line, and says where they end. The last leaves the trail."""
    scene, made = field.scene, shift(field, movers, direction, feet)
    ends = []
    if made.steps:
        for mover in movers:
            way = shifted(field.placed(mover), direction, made.steps)
            move_along(scene, mover.id, way, check.actor.id)
            ends.append(f"{mover.name} to {square_name(way[-1])}")
    moved = f"{made.feet} feet: {listed(ends, 'and')}" if made.steps else "Nobody moves"
    why = f"{made.cause} is in the way" if made.cause else "a second diagonal counts double"
    if made.blocker and made.blocker.unrevealed:
        scene.note(f"{moved}.")
        note_for_the_gm(scene, made.blocker.id)
    else:
        scene.note(f"{moved}, as {why}." if made.cause or made.feet < feet else f"{moved}.")
    return made


def _push(field: Field, check: Check, target: Combatant, feet: int) -> None:
    scene, play = field.scene, check.play
    line, direction = [*line_behind(field, play, target)[::-1], target], direction_of(field, play, target)
    feet = min(feet, play.aim.feet or feet)
    made = _move_together(field, check, line, direction, feet)
    if made.steps and _FOLLOW in scene.book.moves:
        own, rear = field.placed(check.actor.combatant), Field(scene).placed(scene.combatant(line[0].id))
        way = shifted(own, direction, distance(own, rear) // SIDE)
        end = next((square for square in way if distance(own.at(square), rear) <= SIDE), own.square)
        if end != own.square:
            scene.offer("Follow", Play(_FOLLOW, play.actor, aim=Aim((end,))), "next")
    blocker = made.blocker
    if blocker and blocker.square and not blocker.unrevealed and _FOES in check.move.modifiers:
        aim = Aim(
            toward=(blocker.square[0] + direction[0], blocker.square[1] + direction[1]), feet=feet - made.feet
        )
        onward = Play(play.move, play.actor, blocker.id, play.bonus, {_FOES: len(line) + 1}, aim=aim)
        scene.offer(f"Push {blocker.name} too", onward, "next")


def _drag(field: Field, check: Check, target: Combatant, feet: int) -> None:
    dx, dy = direction_of(field, check.play, target)
    most = feet if rule_for(field.book, check.play).forced else min(feet, speed_of(check.actor))
    _move_together(field, check, [check.actor.combatant, target], (-dx, -dy), most)


def _slide(field: Field, check: Check, target: Combatant, feet: int) -> None:
    scene, play, me = field.scene, check.play, check.actor.combatant
    rule, theirs = rule_for(scene.book, play), field.placed(target)
    if not play.aim.way and not rule.follows:
        scene.note(hinted(f"Say where {target.name} goes.", Hint.ADD_WHERE_TARGET_GOES))
        return
    if not play.aim.way:
        _move_together(field, check, [target], direction_of(field, play, target), feet)
    elif path := slide_path(field, play, rule, target, reaches(check.actor, play, check.move, rule, None)):
        squares = Walker(field.ground, theirs.side, flies=True).along(path.squares, most=feet).squares
        squares = short_of_the_unseen(field, target, squares)
        move_along(scene, target.id, squares, me.id)
        short = f", short of {square_name(path.squares[-1])}" if squares != path.squares else ""
        scene.note(f"{target.name} ends on {square_name(squares[-1])}{short}.")
    if rule.follows and scene.combatant(target.id).square != theirs.square:
        own = field.placed(me)
        left = sorted(theirs.squares(), key=lambda square: distance(own, own.at(square)))
        if square := Field(scene).first_with_room(me, left):
            scene.edit(me.id, square=square)
            scene.note(f"{me.name} steps to {square_name(square)}.")


def _pull(field: Field, check: Check, target: Combatant, feet: int) -> None:
    """A grappled foe is brought to the nearest open space beside its holder."""
    own, theirs = field.placed(check.actor.combatant), field.placed(target)
    if distance(own, theirs) <= SIDE:
        return
    around = {
        (x + dx * n, y + dy * n) for x, y in own.squares() for dx, dy in DIRECTIONS for n in (1, theirs.side)
    }
    free = [
        s
        for s in sorted(around)
        if distance(own, theirs.at(s)) == SIDE and not field.obstacle(target, theirs.at(s))
    ]
    if square := min(free, key=lambda s: (s[0] - theirs.x) ** 2 + (s[1] - theirs.y) ** 2, default=None):
        move_along(field.scene, target.id, (theirs.square, square), check.actor.id)
        field.scene.note(f"{target.name} is pulled to {square_name(square)}.")


def _reel(field: Field, check: Check, target: Combatant, feet: int) -> None:
    """Draws the target toward the actor, who stays where it is."""
    dx, dy = direction_of(field, check.play, target)
    _move_together(field, check, [target], (-dx, -dy), feet)


def _swap(field: Field, check: Check, target: Combatant, feet: int) -> None:
    own, theirs = field.placed(check.actor.combatant), field.placed(target)
    field.scene.edit(check.actor.id, square=theirs.square)
    move_along(field.scene, target.id, (theirs.square, own.square), check.actor.id)
    field.scene.note(
        f"{check.actor.name} is on {square_name(theirs.square)}, "
        f"and {target.name} on {square_name(own.square)}."
    )


def _send_past(field: Field, check: Check, target: Combatant, feet: int) -> None:
    """Notes how far a sidestepped charger overshoots. The charge is judged next, and `_run_on` moves it."""
    if feet:
        own, toward = field.placed(check.actor.combatant), check.play.aim.toward
        way = toward and heading(own, Space(*toward))
        field.scene.count(target.id, _SENT_PAST, feet)
        field.scene.count(target.id, _SENT_TOWARD, DIRECTIONS.index(way) + 1 if way in DIRECTIONS else 0)


def _run_on(scene: Scene, check: Check, path: Path, feet: int) -> None:
    field, me = Field(scene), scene.combatant(check.actor.id)
    own, theirs = field.placed(me), field.placed(scene.combatant(check.play.target or me.id))
    direction = heading(own.at(path.squares[0]), theirs)
    line = shifted(own, direction, own.side + theirs.side + (distance(own, theirs) + feet) // SIDE)
    slant = DIRECTIONS[way - 1] if (way := me.tally.get(_SENT_TOWARD)) else direction
    scene.count(me.id, _SENT_TOWARD, 0)
    if slant[0] * direction[0] + slant[1] * direction[1] <= 0:
        raise Forbidden(f"{me.name} can be sent only straight on or at a slant.")
    if slant != direction:
        turn = min(range(len(line)), key=lambda at: distance(own.at(line[at]), theirs))
        line = [*line[:turn], *shifted(own.at(line[turn]), slant, len(line))]
    ahead = Walker(field.ground, own.side, flies=True).along(line).squares
    # The first square beyond the foe is 5 feet past it.
    nearest = min(range(len(ahead)), key=lambda at: (distance(own.at(ahead[at]), theirs), -at))
    past = [s for s in ahead[nearest + 1 :] if distance(own.at(s), theirs) <= feet]
    if end := field.first_with_room(me, past[::-1]):
        move_along(scene, me.id, (*path.squares, *ahead[1 : ahead.index(end) + 1]), check.play.target)
        scene.note(f"{me.name} stumbles on to {square_name(end)}.")


_WAYS: dict[str, Callable[[Field, Check, Combatant, int], None]] = {
    "push": _push,
    "drag": _drag,
    "slide": _slide,
    "pull": _pull,
    "reel": _reel,
    "swap": _swap,
    "past": _send_past,
}


def _both_placed(check: Check) -> Combatant | None:
    """Returns the target, if it and the actor are both on the map."""
    target = check.target.combatant if check.target and check.actor.combatant.square else None
    return target if target and target.square and not target.unrevealed else None


class ForcedMovement(Mechanism):
    concerns = (ON_A_MAP,)
    # Before any rule that counts actions, as the check on a further foe costs none.
    phase = Phase.POWERS

    def prepare(self, scene: Scene, check: Check) -> Check:
        if not (target := _both_placed(check)):
            return check
        way, me = rule_for(scene.book, check.play).way, check.actor.combatant
        if way == "push" and line_behind(Field(scene), check.play, target):
            return replace(check, move=replace(check.move, cost=0, once_a_round="", provokes_unless=""))
        if way == "swap" and not check.play.force:
            field = Field(scene).in_view(me.id)
            for one, other in ((me, target), (target, me)):
                if cause := field.obstacle(one, field.placed(one).at(field.placed(other).square), other.id):
                    raise Forbidden(f"{one.name} has no room where {other.name} stands: {cause} is there.")
        return check

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if check.path and (feet := check.actor.combatant.tally.get(_SENT_PAST)):
            scene.count(check.actor.id, _SENT_PAST, 0)
            _run_on(scene, check, check.path, feet if "misses" in check.overruled else 0)
        if not verdict.success or verdict.amount == 0 or not _both_placed(check) or check.play.target is None:
            return
        if force := _WAYS.get(rule_for(scene.book, check.play).way):
            # A charge may have moved the actor since the check was prepared.
            now = replace(check, actor=scene.creature(check.actor.id))
            stood = {c.id: c.square for c in scene.encounter.combatants}
            feet = SIDE if verdict.amount is None else verdict.amount
            force(Field(scene), now, scene.combatant(check.play.target), feet)
            for moved in scene.encounter.combatants:
                if moved.square and (start := stood.get(moved.id)) and start != moved.square:
                    cross(scene, moved.id, straight(start, moved.square), forced=True)
            settle(scene, check.actor.id, check.play.target)
