"""Plays judged before what they answer: a provoked attack, a counter, or a move in place of a hit."""

from contextlib import nullcontext, suppress

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.book import Book
from rules.resolve.battle_map.map_context import is_a_charge
from rules.resolve.effects.conditions import gain, lasting
from rules.resolve.offers import alternatives, provoke
from rules.resolve.options import applying, as_typed
from rules.resolve.play import play
from rules.resolve.replay import LaterChanges, play_again, rehearse, replay, rewind
from rules.scene import Scene
from rules.scene.events import Checked, Event, Hurt
from rules.scene.sum_reader import SumReader
from rules.state.encounter import Effect
from rules.state.faces import Kept
from rules.state.play import DAMAGE_TAKEN, Play
from rules.state.record import Record
from rules.values.terms import Term

_SPOILED = ("misses", "wasted")


def interrupts(book: Book, last: Record, answer: Play) -> bool:
    """Tells whether this play comes before the recorded one, as the attack that it provoked or a counter."""
    answers_it = answer.target == last.play.actor and answer.actor not in last.interrupters
    if not answers_it or last.play.move not in book.moves:
        return False
    if "interrupts" in as_typed(book, answer).traits:
        return True
    if answer.aim.leaving and is_a_charge(book, last.play):
        return True
    # The table may rule that a maneuver provokes its target, even where the sheet says that it does not.
    maneuver = book.moves[last.play.move].provokes_unless and last.play.target == answer.actor
    return "opportunity" in answer.options and bool(last.provokes or (maneuver and not last.play.overruled))


def interrupt(scene: Scene, maneuver: Record, attack: Play, report: bool) -> tuple[Record, Record]:
    """Plays `attack` before the recorded play and then judges that again. Returns both, in that order.

    Without `report` the second judging has no events, for a caller that will judge that play once more.
    """
    since = rewind(scene, maneuver)
    _keep_stance(scene, maneuver)
    said = len(scene.events)
    struck = replace(play(scene, attack), before_play=maneuver.origin)
    return _resume(scene, struck, scene.events[said:], maneuver, since, report)


def interrupt_again(
    scene: Scene, answer: Record, asked: Play, kept: Kept | None, later: Record, report: bool
) -> tuple[Record, Record]:
    """Judges an interruption again as `asked`, and then the play that it came before."""
    since = rewind(scene, later)
    extra = list(later.play.extra)
    with suppress(ValueError):
        extra.remove(Term(DAMAGE_TAKEN, -answer.dealt))
    counters = "opportunity" not in answer.play.options
    overruled = tuple(name for name in later.play.overruled if not (counters and name in _SPOILED))
    later = replace(later, play=replace(later.play, extra=tuple(extra), overruled=overruled))
    said = len(scene.events)
    answer = replay(scene, answer, asked, kept)
    return _resume(scene, answer, scene.events[said:], later, since, report)


def _keep_stance(scene: Scene, record: Record) -> None:
    """Gives the interrupted actor its options' conditions, so that a charger already has a lower AC."""
    id, move = record.play.actor, scene.book.moves[record.play.move]
    target = scene.encounter.find(record.play.target)
    reader = SumReader(record.play, move, scene.creature(id), scene.creature(target.id) if target else None)
    for modifier in applying(reader).values():
        if modifier.gains:
            gain(scene, id, lasting(scene, Effect(modifier.gains), 1, id))


def _resume(
    scene: Scene,
    answer: Record,
    events: list[Event],
    later: Record,
    since: dict[int, LaterChanges],
    report: bool,
) -> tuple[Record, Record]:
    """Judges the interrupted play again, given the events of the interruption."""
    asked = later.play
    taken = sum(
        event.taken for event in events if isinstance(event, Hurt) and event.creature.id == asked.actor
    )
    checked = (event for event in events if isinstance(event, Checked))
    outcomes = (each.verdict.outcome for each in checked if each.check.play.actor == answer.play.actor)
    spoils = [outcome.spoils for outcome in outcomes if outcome and outcome.spoils]
    move = scene.book.moves[asked.move]
    provoked = move.provokes_unless and "opportunity" in answer.play.options
    if taken and (provoked or "casting" in move.traits):
        asked = replace(asked, extra=(*asked.extra, Term(DAMAGE_TAKEN, -taken)))
    asked = replace(asked, overruled=tuple(dict.fromkeys((*asked.overruled, "provoked", *spoils))))
    interrupters = tuple(dict.fromkeys((*later.interrupters, answer.play.actor)))
    with nullcontext() if report else scene.unreported():
        again = play_again(scene, replace(later, interrupters=interrupters), asked)
        for each in since.values():
            each.restore(scene)
    # An action that was stopped still counts as spent.
    spent = next((c.spent for c in later.after if c.id == asked.actor and not again.after), None)
    if asked.actor in since and since[asked.actor].spent is not None:
        spent = since[asked.actor].spent
    if spent:
        scene.edit(asked.actor, spent=spent)
    return replace(answer, dealt=taken), again


def plays_instead(scene: Scene, attack: Record) -> list[Play]:
    """Returns the plays that may take the place of the recorded attack's damage, or answer its miss."""
    judged = (event for event in rehearse(scene, attack) if isinstance(event, Checked) and not event.caption)
    return [play for event in judged for play in alternatives(event.check, event.verdict)]


def play_instead(scene: Scene, attack: Record, asked: Play) -> list[Record]:
    """Plays a move in place of a hit's damage, or lets a miss land and answers it. Returns both records."""
    on_a_hit, was = scene.book.moves[asked.move].follows == "hit", attack.play
    struck = asked.target if on_a_hit else asked.actor
    numbers = [
        event.check.number
        for event in rehearse(scene, attack)
        if isinstance(event, Checked) and not event.caption and event.check.play.move == was.move
        if (event.check.play.target, event.verdict.success) == (struck, on_a_hit)
        if not event.check.overruled - {"provoked"}
    ]
    if not numbers:
        raise Refusal("That attack can no longer be answered.")
    if on_a_hit:
        # The hit has been reported already.
        with scene.unreported():
            again = replay(scene, attack, replace(was, traded=(*was.traded, numbers[-1])))
        records = [again, play(scene, asked, warn=False)]
        scene.note("That is in place of the hit's damage.")
        return records
    again = replay(scene, attack, replace(was, landed=(*was.landed, numbers[0])))
    records = [play(scene, asked, warn=False), replace(again, provokes=not numbers[0])]
    provoke(scene, scene.creature(was.actor), scene.creature(asked.actor))
    return records
