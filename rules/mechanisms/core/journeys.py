"""A play that takes its actor across the map moves it, as far as the outcome allows."""

from msgspec.structs import replace

from rules.book.schema.battle_map import OnMap
from rules.book.schema.moves import Move
from rules.creatures.routine import OPPORTUNITY
from rules.grid.paths import Path
from rules.grid.squares import distance, square_name
from rules.hints import Hint, hinted
from rules.mechanisms.hooks import Mechanism
from rules.names import listed, slug
from rules.resolve.battle_map.collisions import tell_collision
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import CHARGE, is_a_charge, rule_for, weapon_in_reach
from rules.resolve.battle_map.placing import move_along, reveal, settle
from rules.resolve.battle_map.travel import PLANNERS, Journey, feet_left, planned_way
from rules.resolve.battle_map.zones import crossed_hazards
from rules.resolve.crossing import cross, may_be_stopped
from rules.resolve.movement_provokes import offer_along, openings, put_back
from rules.resolve.offers import provoke
from rules.scene import Scene
from rules.scene.check import ON_A_MAP, Check, Forbidden, Verdict, decided
from rules.state.encounter import Combatant
from rules.state.play import Play

_ON_FOOT = ("go", "walk", "step", "follow")


def _rule(scene: Scene, play: Play) -> OnMap:
    return scene.book.map.of(CHARGE) if is_a_charge(scene.book, play) else rule_for(scene.book, play)


def _is_plain(check: Check, rule: OnMap) -> bool:
    """Tells a move that is only a walk, whose title can say where it ends."""
    return rule.way in _ON_FOOT and not check.move.roll and len(check.move.outcomes) == 1


def _unprovoking(move: Move) -> Move:
    """Returns a move without its own provoking, as on a map the path decides who is provoked."""
    return replace(move, provokes="", outcomes=tuple(row.without("provokes") for row in move.outcomes))


def _against_all_passed(scene: Scene, play: Play) -> Play:
    """Returns a move that is rolled once against every foe along its way, with each of those as a target."""
    field, actor = Field(scene).in_view(play.actor), scene.creature(play.actor)
    passed = (attack.actor for attack in openings(field, actor.combatant, planned_way(scene, play)))
    ids = list(dict.fromkeys(id for id in (play.target, *play.others, *passed) if id is not None))
    if not ids:
        raise Forbidden(
            hinted("Nobody threatens that way.", Hint.WALKING_WILL_DO, square_name(play.aim.way[-1]))
        )
    return replace(play, target=ids[0], others=tuple(ids[1:]))


def _walked(field: Field, check: Check, path: Path, rule: OnMap, success: bool) -> Path:
    me, squares = check.actor.combatant, path.squares
    if not success and rule.fails == "stays":
        return Path(squares[:1])
    if rule.way != "through" and (success or rule.fails != "short"):
        return path
    # It stops in front of the first foe that it has not got past, on the last square that has room.
    own, passed = field.placed(me), check.play.target if success else None
    ahead = [
        space for c, space in field.foes(me) if c.id != passed and distance(own, space) and field.is_up(c)
    ]
    stops = (at for at, s in enumerate(squares) if any(not distance(own.at(s), space) for space in ahead))
    if (stop := next(stops, None)) is None:
        return path
    end = field.first_with_room(me, squares[stop - 1 :: -1]) or squares[0]
    return field.walker(check.actor, through_foes=True).along(squares[: squares.index(end) + 1])


def _no_further_than(field: Field, check: Check, path: Path, rule: OnMap) -> Path:
    """Returns as much of the path as the rule's distance allows, up to a square with room."""
    most = Journey(field, check.play, check.move.name, rule, check.actor, None).most()
    if path.feet <= most or check.play.force:
        return path
    walker = field.walker(check.actor, through_foes=rule.through_foes)
    walker.flies, walker.balances = walker.flies or rule.leaps, True
    squares = walker.along(path.squares, most=most).squares
    end = field.first_with_room(check.actor.combatant, squares[::-1]) or squares[0]
    return walker.along(squares[: squares.index(end) + 1])


def _tell(scene: Scene, check: Check, rule: OnMap, path: Path) -> None:
    actor = scene.creature(check.actor.id)
    if actor.combatant.unrevealed or len(path.squares) < 2:
        return
    gone = f"{path.feet} feet from {square_name(path.squares[0])}"
    if _is_plain(check, rule):
        left = feet_left(actor) if rule.way == "go" else 0
        scene.note(f"{gone}, with {left} left of this move." if left else f"{gone}.", actor.id, f"{gone}.")
    else:
        scene.note(f"{actor.name} goes {gone} to {square_name(path.squares[-1])}.")


def _carry(scene: Scene, held: Combatant, path: Path) -> None:
    """Whoever is carried along keeps its side of its holder or, failing that, comes behind."""
    field, (start_x, start_y), (end_x, end_y) = Field(scene), path.squares[0], path.squares[-1]
    own = field.placed(held)
    beside = own.x + end_x - start_x, own.y + end_y - start_y
    if square := field.first_with_room(held, (beside, *path.squares[-2::-1])):
        scene.edit(held.id, square=square)
        scene.note(f"{held.name} is brought to {square_name(square)}.")


def _travel(scene: Scene, check: Check, verdict: Verdict, rule: OnMap, path: Path) -> bool:
    """Moves the actor, and tells whether it got past all that lay on the way."""
    field = Field(scene)
    if verdict.outcome and (instead := rule.options.get(slug(verdict.outcome.name))):
        rule, path = instead, _no_further_than(field, check, path, instead)
    path = _walked(field, check, path, rule, bool(verdict.success))
    if not check.actor.combatant.unrevealed and (names := crossed_hazards(field, check.actor, path.squares)):
        scene.note(f"The way goes into {listed(names, 'and')}.")
    squares = cross(scene, check.actor.id, path.squares)
    if not (whole := squares == path.squares):
        path = field.walker(check.actor, through_foes=True).along(squares)._replace(squares=squares)
    move_along(scene, check.actor.id, path.squares)
    _tell(scene, check, rule, path)
    if check.blocked_by is not None and path is check.path:
        tell_collision(scene, check.actor, check.blocked_by)
    offer_along(field, check, verdict, rule, path.squares)
    stays = rule.fails == "stays" and not verdict.success
    if stays and "provokes" in check.reader.move.outcomes[-1].facts and "provoked" not in check.overruled:
        provoke(scene, check.actor, None)
    if rule.way == "carry" and check.target and check.target.combatant.square and path.feet:
        _carry(scene, check.target.combatant, path)
    settle(scene, check.actor.id)
    return whole


class Journeys(Mechanism):
    concerns = (ON_A_MAP,)

    def aims(self, scene: Scene, play: Play) -> Play:
        target = scene.encounter.find(play.target)
        if not scene.combatant(play.actor).square:
            return play
        in_view = target and target.square and not target.unrevealed
        if target and in_view and OPPORTUNITY in play.options and not play.weapon:
            weapon = weapon_in_reach(Field(scene), scene.creature(play.actor), target, play.aim.leaving)
            return replace(play, weapon=weapon)
        move = scene.book.moves[play.move]
        if play.aim.way and (move.against_highest or move.against_each):
            rule = rule_for(scene.book, play)
            return _against_all_passed(scene, play) if rule.way in PLANNERS else play
        return play

    def prepare(self, scene: Scene, check: Check) -> Check:
        if check.move.against_each and check.play.aim.way:
            return replace(check, move=_unprovoking(check.move))
        if not check.path or (rule := _rule(scene, check.play)).way not in _ON_FOOT:
            return check
        move = _unprovoking(check.move)
        if _is_plain(check, rule) and not check.actor.combatant.unrevealed:
            stays = check.blocked_by is not None and not check.path.feet
            does = move.does if stays else f"{move.does} to {square_name(check.path.squares[-1])}"
            if may_be_stopped(scene, check.actor.id, check.path.squares):
                does = f"{{actor}} makes for {square_name(check.path.squares[-1])}"
            move = replace(move, does=does, outcomes=(replace(move.outcomes[0], name=""),))
        return replace(check, move=move)

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        me = check.actor.combatant
        if not me.square or check.number or check.play.slot:
            return verdict
        if check.target and check.target.combatant.team != me.team and "unnoticed" not in check.move.traits:
            reveal(scene, me.id)
        rule = _rule(scene, check.play)
        if check.path and (verdict.outcome or rule.way == CHARGE):
            if not _travel(scene, check, verdict, rule, check.path) and rule.way == CHARGE:
                return decided(check, verdict, -1, "stopped short")
        elif rule.way in ("go", "walk") and not (check.play.aim.way or check.move.any_time):
            scene.note(hinted(f"To move {me.name} on the map, add where.", Hint.ADD_WHERE_ACTOR_GOES))
        return verdict

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if check.play.aim.leaving:
            put_back(scene, check, verdict)
