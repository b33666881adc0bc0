"""Places on the map as choices that need no coordinates: next to a foe, into a flank, a step, away."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.book.schema.moves import FULL_ROUND, MOVE_ACTION
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.grid.squares import DIRECTIONS, SIDE, distance, feet_across, rectangle, square_name
from rules.names import counted, listed
from rules.resolve.battle_map.circumstances import flanks
from rules.resolve.battle_map.destinations import Survey
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import rule_for
from rules.resolve.battle_map.spaces import speed_of
from rules.resolve.battle_map.travel import MOVES, Journey, feet_left
from rules.resolve.battle_map.zones import crossed_hazards
from rules.resolve.movement_provokes import openings
from rules.resolve.repertoire.choices import Choice
from rules.resolve.use import use_of
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.scene.cautions import PastActions
from rules.scene.check import Check
from rules.state.grid import Aim, Square
from rules.state.play import Play

GO, STEP, _WITHDRAW, _RUN = "go", "step", "withdraw", "run"
_STEPS = "Or a 5-foot step"
# The nearest creatures that a place is offered beside, and of those too far for that, toward.
_NEAREST, _TOWARD = 8, 3
# The feet within which a teleport is offered places.
_FAR = 120
_COMPASS = dict(
    zip(
        DIRECTIONS,
        ("north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"),
        strict=True,
    )
)


def destinations(scene: Scene, actor: Creature) -> Iterator[Choice]:
    """Yields the places that a creature on the map can go to in what is left of its turn."""
    field, moves = Field(scene), scene.book.moves
    own, stride = field.placed(actor.combatant), feet_left(actor) or speed_of(actor)
    around = [(f"Step {name}", (own.x + dx, own.y + dy)) for (dx, dy), name in _COMPASS.items()]
    steps = {
        step.play.aim: step
        for step in weighed_places(scene, Play(STEP, actor.id), around if STEP in moves else ())
        if step.weighed and not isinstance(step.weighed.bar, PastActions)
    }
    if GO in moves:
        survey = survey_of_the_turn(field, actor)
        for walk in weighed_places(scene, Play(GO, actor.id), _places(survey, stride)):
            # A step there provokes nothing.
            yield steps.get(walk.play.aim, walk)._replace(name=walk.name)
    threatened = field.threats(actor.combatant)(own.square)
    if threatened and _WITHDRAW in moves and moves[_WITHDRAW].target != "required":
        survey, feet = survey_for(field, play := Play(_WITHDRAW, actor.id))
        yield from weighed_places(scene, play, [(moves[_WITHDRAW].name, survey.away(feet))])
    if _RUN in moves and not actor.combatant.spent.get("actions") and not actor.has(*scene.book.map.crawling):
        yield Choice(moves[_RUN].name, Play(_RUN, actor.id), "far, in a straight line")
    yield from (step._replace(section=_STEPS) for step in steps.values())


def survey_of_the_turn(field: Field, actor: Creature) -> Survey:
    """Returns where the creature can walk in what is left of its turn, or in one move if that is further."""
    return Survey(field, actor, max(feet_left(actor) or speed_of(actor), _feet_this_turn(actor)))


def _feet_this_turn(actor: Creature) -> int:
    spent = actor.combatant.spent
    left = (current(actor, "actions") or FULL_ROUND) - spent.get("actions", 0)
    later = max(MOVE_ACTION, actor.book.map.second_move)
    first = later if spent.get(MOVES) else MOVE_ACTION
    return feet_left(actor) + speed_of(actor) * (1 + (left - first) // later if left >= first else 0)


def survey_for(field: Field, play: Play) -> tuple[Survey, int]:
    """Returns where a move that walks may end, and the feet that it may go."""
    actor, rule = field.scene.creature(play.actor), rule_for(field.book, play)
    target = field.scene.encounter.find(play.target)
    feet = Journey(field, play, "", rule, actor, target).most()
    return Survey(field, actor, feet, target if rule.away else None), feet


def _places(survey: Survey, stride: int) -> list[tuple[str, Square | None]]:
    """Returns each place by name. Going toward a foe, or away, is for `stride` feet."""
    found: list[tuple[str, Square | None]] = []
    far = []
    for foe in survey.foes[:_NEAREST]:
        square, flank = survey.beside(foe), survey.flanking(foe)
        if flank != survey.own.square:
            found.append((f"Flank {foe.name}", flank))
        if square != survey.own.square:
            found.append((f"Next to {foe.name}", square))
        if not square:
            far.append(foe)
    found += [(f"Toward {foe.name}", survey.toward(foe, stride)) for foe in far[:_TOWARD]]
    found.append(("Away", survey.away(stride)))
    return found + [(f"Next to {ally.name}", survey.beside(ally)) for ally in survey.hurt_allies[:_TOWARD]]


def _straight_ends(survey: Survey) -> list[tuple[str, Square | None]]:
    """Returns the last square of an unbroken line to each point of the compass."""
    within, ends = {*survey.squares}, []
    for (dx, dy), name in _COMPASS.items():
        x, y = survey.own.square
        while (x + dx, y + dy) in within:
            x, y = x + dx, y + dy
        ends.append((name.capitalize(), (x, y)))
    return [*ends]


def needs_a_square(scene: Scene, play: Play) -> bool:
    """Tells whether the play moves someone on the map to a square that it has yet to name."""
    if not scene.combatant(play.actor).square or play.aim.way:
        return False
    way, target = rule_for(scene.book, play).way, scene.encounter.find(play.target)
    return way == "walk" or _teleports(scene, play) or (way == "slide" and bool(target and target.square))


def _teleports(scene: Scene, play: Play) -> bool:
    return bool(play.power and use_of(scene, scene.creature(play.actor), play.power).power.teleports)


def where(scene: Scene, play: Play) -> list[Choice]:
    """Returns the squares that the play may end on."""
    field = Field(scene)
    if rule_for(scene.book, play).way == "walk":
        survey, feet = survey_for(field, play)
        ends = _straight_ends(survey) if rule_for(scene.book, play).straight else []
        return list(weighed_places(scene, play, _places(survey, feet) + ends))
    if _teleports(scene, play):
        survey = Survey(field, scene.creature(play.actor), _FAR)
        return list(weighed_places(scene, play, _places(survey, _FAR)))
    assert play.target is not None
    theirs = field.placed(scene.combatant(play.target))
    near = rectangle((theirs.x - 2, theirs.y - 2), (theirs.x + 2, theirs.y + 2))
    squares = sorted(near, key=lambda square: abs(square[0] - theirs.x) + abs(square[1] - theirs.y))[1:]
    named = [
        (f"To {square_name(square)}", square) for square in squares if field.ground.holds(theirs.at(square))
    ]
    return list(weighed_places(scene, play, named))


def weighed_places(scene: Scene, play: Play, places: Sequence[tuple[str, Square | None]]) -> Iterator[Choice]:
    """Yields those of the named squares that the play may end on."""
    field, here = Field(scene), scene.combatant(play.actor).square
    for name, square in places:
        if square and min(square) >= 0 and (square != here or rule_for(scene.book, play).way == "slide"):
            found = weigh(scene, replace(play, aim=Aim((square,))))
            if found.check:
                yield Choice(name, found.play, " · ".join(_facts(field, found.check, square)), weighed=found)


def _facts(field: Field, check: Check, square: Square) -> Iterator[str]:
    me, path = check.actor.combatant, check.path
    if check.play.power:
        yield f"To {square_name(square)}"
        return
    if not path:
        assert check.target
        x, y = field.placed(check.target.combatant).square
        way = ((square[0] > x) - (square[0] < x), (square[1] > y) - (square[1] < y))
        yield f"{feet_across(abs(square[0] - x), abs(square[1] - y))} ft {_COMPASS[way]}"
        if flanks(field.supposing(check.target.id, square), me, check.target.combatant):
            yield "flanked"
        return
    rule = rule_for(field.book, check.play)
    yield f"{'A step' if rule.way == STEP else f'{path.feet} ft'} to {square_name(square)}"
    if rule.way == "go" and path.feet > feet_left(check.actor) + speed_of(check.actor):
        yield "more than one move"
    safe = rule.spares == "all" or rule.avoids
    if provoked := [] if safe else list(openings(field, me, path.squares[rule.spares == "first-square" :])):
        yield f"provokes {counted(len(provoked), 'attack')}"
    yield from (f"into {name}" for name in crossed_hazards(field, check.actor, path.squares))
    if rule.way == STEP:
        there = field.placed(me).at(square)
        near = [foe for foe, space in field.foes(me) if distance(there, space) <= SIDE and field.is_up(foe)]
        flanked = [foe.name for foe in near if flanks(field.supposing(me.id, square), me, foe)]
        if near:
            yield (
                f"flanks {listed(flanked, 'and')}"
                if flanked
                else f"next to {listed([c.name for c in near], 'and')}"
            )
