"""A play set on the map: its way there, whether it reaches, and the options that follow."""

from typing import NamedTuple

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.schema.battle_map import OnMap
from rules.book.schema.moves import Move
from rules.creatures.creature import Creature
from rules.creatures.routine import routine
from rules.creatures.sight import is_unseen
from rules.creatures.weapons import Strike
from rules.grid.paths import Path
from rules.grid.squares import SIDE, Reach, distance
from rules.resolve.battle_map import reach
from rules.resolve.battle_map.circumstances import circumstances
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.pushing import line_behind, require_slide
from rules.resolve.battle_map.spaces import is_trap, ready_strikes, strike_reach
from rules.resolve.battle_map.travel import PLANNERS, Journey, charge
from rules.scene import Scene
from rules.scene.check import Forbidden
from rules.state.encounter import Combatant
from rules.state.grid import Square
from rules.state.play import Play

CHARGE = "charge"


class PlayOnMap(NamedTuple):
    """The play with the map's options added, and the way that its actor is to go."""

    play: Play
    path: Path | None = None


def rule_for(book: Book, play: Play) -> OnMap:
    """Returns what the play does on a map."""
    return book.map.of(play.move, play.options)


def is_a_charge(book: Book, play: Play) -> bool:
    """Tells whether the play is a charge, or comes at the end of one."""
    return CHARGE in play.options or rule_for(book, play).way == CHARGE


def set_on_map(scene: Scene, play: Play, move: Move, strike: Strike | None, number: int) -> PlayOnMap:
    """Returns the play as the map has it, or refuses what is impossible. `move` has its options' changes."""
    field, actor = Field(scene).in_view(play.actor), scene.creature(play.actor)
    rule = rule_for(scene.book, play)
    target = scene.encounter.find(play.target)
    # To measure the way to an unrevealed creature would tell where it is.
    target = target if target and field.space(target) else None
    if play.aim.way and not play.power and rule.way in ("", CHARGE, "push", "drag", "pull", "swap", "past"):
        raise Refusal(f"{move.name} takes no `to=`.")
    if not _is_measured(field, play, actor.combatant, target):
        return PlayOnMap(play)
    if target and rule.objects and scene.creature(target.id).is_object:
        rule = replace(rule, reach=rule.objects)
    if target and rule.reach == "threat" and not play.force:
        _require_threat(field, actor.combatant, target, move)
    reaches = reach.reaches(actor, play, move, rule, strike) if target else []
    path = _path(Journey(field, play, move.name, rule, actor, target), reaches, number)
    if target is None:
        return PlayOnMap(play, path)
    if path and (is_a_charge(scene.book, play) or rule.way in ("through", "into")):
        field = field.supposing(actor.id, striking_square(field, path, actor.combatant, target))
    elif (move.any_time or "interrupts" in move.traits or actor.combatant.waiting) and not play.slot:
        play = _as_it_passes(field, play, target, reaches)
        field = field.supposing(target.id, play.aim.leaving) if play.aim.leaving else field
    if rule.way == "push" and line_behind(field, play, target):
        # Those ahead of it do the pushing, so it need not be in reach and has no cover.
        return PlayOnMap(play)
    if not (play.force or play.slot or number or path or play.power) and (reaches or move.reach):
        _require_reach(field, play, target, reaches, bool(strike))
        if reach.is_a_broken_chain(field, play, move, rule, target):
            raise Forbidden("A cleave goes on only to a foe that is next to the last one.")
    if rule.way == "slide" and play.aim.way:
        require_slide(field, play, rule, target, reaches)
    found = circumstances(field, play, move, target, strike)
    return PlayOnMap(replace(play, options=play.options | found) if found else play, path)


def _is_measured(field: Field, play: Play, actor: Combatant, target: Combatant | None) -> bool:
    """Tells whether distances count. They do not for a trap, or for reaching an ally after a fight."""
    if play.aim.way:
        return bool(field.placed(actor))
    at_leisure = field.grid.idle and target and target.team == actor.team
    return bool(actor.square) and not (at_leisure or is_trap(actor))


def _path(journey: Journey, reaches: list[Reach], number: int) -> Path | None:
    book, play = journey.field.book, journey.play
    if play.slot:
        return None
    if not is_a_charge(book, play):
        planner = PLANNERS.get(journey.rule.way)
        return planner(journey) if planner and not number else None
    theirs = journey.target and journey.field.space(journey.target)
    if not theirs or (number and reach.spans(reaches, journey.own, theirs)):
        return None
    journey.rule, journey.name = book.map.of(CHARGE), "charge"
    return charge(journey, reaches or [Reach(SIDE)])


def striking_square(field: Field, path: Path, actor: Combatant, target: Combatant) -> Square:
    """Returns the last square of a way before it enters the target's space, or else its end."""
    own, theirs = field.placed(actor), field.placed(target)
    inside = (at for at, square in enumerate(path.squares) if not distance(own.at(square), theirs))
    return path.squares[max(0, next(inside, len(path.squares)) - 1)]


def _as_it_passes(field: Field, play: Play, target: Combatant, reaches: list[Reach]) -> Play:
    """Returns a reaction to movement, aimed at the square where the mover was in reach if it has gone on."""
    actor, trail, leaving = field.scene.creature(play.actor), field.grid.trail, play.aim.leaving
    if leaving is None:
        if reach.spans(reaches, field.placed(actor.combatant), field.placed(target)):
            return play
        return replace(
            play, aim=replace(play.aim, leaving=reach.passing_square(field, actor, target, reaches))
        )
    squares = trail.squares if trail and trail.mover == target.id else ()
    earlier = squares[: squares.index(leaving)] if leaving in squares else ()
    stopped = field.scene.creature(target.id).has("helpless", "dead", *field.book.map.stopping)
    # On its first square, only a target that is down is known to have been stopped.
    stops = earlier[1:] if field.is_up(target) else earlier
    if stopped and target.square in stops and not play.force:
        raise Forbidden(f"{target.name} was stopped before it got that far.")
    return play


def _require_threat(field: Field, actor: Combatant, target: Combatant, move: Move) -> None:
    if target.team == actor.team or not field.threatens(target, field.placed(target), field.placed(actor)):
        raise Forbidden(f"{move.name} needs a foe that threatens {actor.name}, and {target.name} does not.")
    if is_unseen(field.scene.creature(target.id), field.scene.creature(actor.id)):
        raise Forbidden(
            f"{move.name} needs a foe that {actor.name} can perceive, and {target.name} is unseen."
        )


def _require_reach(field: Field, play: Play, target: Combatant, reaches: list[Reach], armed: bool) -> None:
    actor = field.scene.creature(play.actor)
    others = (field.scene.combatant(id) for id in play.others if armed)
    # A further target of a full attack may be in reach of any of its weapons.
    wider = [strike_reach(actor, each) for each in routine(actor, play)] if play.full and play.others else []
    for each in (target, *(other for other in others if other.square and not other.unrevealed)):
        options = reaches if each is target or not reaches else reaches + wider
        if reason := reach.why_not(field, actor, each, options, armed):
            raise Forbidden(reason)


def weapon_in_reach(field: Field, actor: Creature, target: Combatant, leaving: Square | None) -> str:
    """Returns a weapon with which the creature reaches the target, where not all of its weapons do."""
    own, theirs = field.placed(actor.combatant), field.placed(target)
    theirs = theirs.at(leaving) if leaving else theirs
    strikes = ready_strikes(actor)
    fitting = [strike for strike in strikes if strike_reach(actor, strike).spans(own, theirs)]
    return fitting[0].weapon.name if fitting and len(fitting) < len(strikes) else ""
