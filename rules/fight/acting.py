"""A play in its place in the fight: after whatever it interrupts, or as a roll for initiative."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.book.book import Book
from rules.fight.initiative import gave_a_place, join, join_again
from rules.resolve.effects.conditions import holder
from rules.resolve.interrupts import interrupt, interrupt_again, interrupts
from rules.resolve.offers import provoke
from rules.resolve.options import as_typed
from rules.resolve.play import play
from rules.resolve.prepare import prepare_all
from rules.resolve.repertoire.aims import in_sight
from rules.resolve.replay import replay
from rules.resolve.traps import nearest_trap
from rules.scene import Scene
from rules.state.faces import Kept
from rules.state.play import Play
from rules.state.record import Record

# A trait that begins so names a move, option or trait that an interruption is limited to, or any `action`.
_ANSWERS = "answers-"


def act(
    scene: Scene, plays: Sequence[Play], last: Record | Sequence[Record] | None = None, warn: bool = True
) -> list[Record]:
    """Makes the plays in order and returns their records.

    `last` is the play that they may interrupt, alone or followed by those that it interrupted.
    """
    chain = [last] if isinstance(last, Record) else last or []
    plays = [aimed(scene, each) for each in plays]
    # Every refusal comes before any die.
    for each in plays[1:]:
        prepare_all(scene, each)
    records: list[Record] = []
    for each in plays:
        joins = each.move == "initiative" and scene.combatant(each.actor).initiative is None
        if joins and scene.encounter.fight:
            join(scene, [each.actor], bonus=each.bonus, options=each.options)
            records += scene.automatic
            scene.automatic.clear()
        elif chain and (first := _coming_first(scene, chain[0], each)):
            answer, again = interrupt(scene, chain[0], first, report=len(chain) == 1)
            # The interruption is kept last, as it is the roll that a fix is likely meant for.
            records += (*_resumed(scene, again, chain[1:]), answer)
        else:
            records.append(play(scene, each, warn=warn))
            if chain and _answers_twice(scene.book, chain[0], each):
                scene.warn(f"one answer to each action, and {scene.combatant(each.actor).name} has made it.")
            if scene.book.moves[each.move].follows == "miss" and each.target is not None:
                provoke(scene, scene.creature(each.target), scene.creature(each.actor))
                scene.warn(
                    f"{scene.book.moves[each.move].name} answers a melee miss, and the last roll was none."
                )
    return records


def _coming_first(scene: Scene, last: Record, answer: Play) -> Play | None:
    """Returns the play as it is made if it comes before the recorded one, or else None."""
    book = scene.book
    if interrupts(book, last, answer) and _answers(book, last.play, answer):
        return answer
    if last.play.move not in book.moves:
        return None
    answers = (mechanism.precedes(scene, last.play, answer) for mechanism in book.hooked["precedes"])
    return next(filter(None, answers), None)


def act_again(scene: Scene, chain: Sequence[Record], asked: Play, kept: Kept | None = None) -> list[Record]:
    """Judges the first record again as `asked`, and then the rest: the plays that it came before."""
    if gave_a_place(chain[0]):
        return [join_again(scene, chain[0], asked, kept)]
    if len(chain) == 1:
        return [replay(scene, chain[0], asked, kept)]
    later = chain[1]
    spoils = {outcome.spoils for outcome in scene.book.moves[asked.move].outcomes}
    unspoiled = replace(later.play, overruled=tuple(o for o in later.play.overruled if o not in spoils))
    later = replace(later, play=unspoiled)
    answer, again = interrupt_again(scene, chain[0], asked, kept, later, report=len(chain) == 2)
    return [*_resumed(scene, again, chain[2:]), answer]


def _resumed(scene: Scene, again: Record, later: Sequence[Record]) -> list[Record]:
    """Returns the records of a play that was just judged again, and of the plays that it interrupted.

    If there are any of those, the play is judged once more with them, and is reported only then.
    """
    return act_again(scene, [again, *later], again.play) if later else [again]


def _answers(book: Book, last: Play, answer: Play) -> bool:
    """Tells whether the last play is of a kind that the answer's traits let it come before."""
    traits, move = as_typed(book, answer).traits, book.moves[last.move]
    kinds = {trait.removeprefix(_ANSWERS) for trait in traits if trait.startswith(_ANSWERS)}
    done = {last.move, *last.options, *move.traits, *(["action"] if move.action else [])}
    aimed_elsewhere = "self-defense" in traits and last.target != answer.actor
    return not aimed_elsewhere and (not kinds or not kinds.isdisjoint(done))


def _answers_twice(book: Book, last: Record, answer: Play) -> bool:
    limited = any(trait.startswith(_ANSWERS) for trait in book.moves[answer.move].traits)
    again = limited and answer.actor in last.interrupters and answer.target == last.play.actor
    return again and last.play.move in book.moves and _answers(book, last.play, answer)


def aimed(scene: Scene, asked: Play) -> Play:
    """Gives a play with no target the one that its move implies: all who watch, a trap, or its holder."""
    move = scene.book.moves[asked.move]
    if asked.target is None and asked.vs is None and "watched" in move.traits:
        actor = scene.creature(asked.actor)
        foes = (each for each in in_sight(scene, actor) if each.combatant.team != actor.combatant.team)
        ids = [foe.id for foe in foes if not (foe.is_object or foe.has("unconscious", "dying"))]
        return replace(asked, target=next(iter(ids), None), others=tuple(ids[1:]))
    if asked.target is None and asked.vs is None and "disables" in move.traits:
        return replace(asked, target=nearest_trap(scene, asked.actor))
    if asked.target is not None or move.target != "holder":
        return asked
    other = scene.encounter.find(holder(scene.creature(asked.actor), move))
    return replace(asked, target=other.id) if other else asked


def may_interrupt(book: Book, asked: Play) -> bool:
    """Tells whether a play is of a kind that can come before another, so that `act` needs the last record."""
    move = as_typed(book, asked)
    return move.any_time or "interrupts" in move.traits
