"""The attacks of a sheet and the moves of its book, as choices."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rules.book.book import Book
from rules.book.schema.moves import Move
from rules.creatures.creature import Creature
from rules.creatures.routine import routine, strikes_of
from rules.creatures.weapons import Strike, weapon_names
from rules.resolve.repertoire.choices import Choice
from rules.state.play import Play

OTHER = "Other actions"
_FROM_THE_GROUND = ("stand-up", "crawl")


def is_chosen(move: Move) -> bool:
    """Tells a move that a creature spends its turn on from a save or a check that the rules call for."""
    plain_check = any(part.name == "chosen" for part in move.roll.parts)
    called_for = plain_check or move.follows == "miss" or "power" in move.traits or move.unlisted
    return bool(move.action or move.cost) and not called_for


def _weapons(actor: Creature) -> list[str]:
    """Returns the names of the sheet's weapons, in its order. A bare `1d8` has an empty one."""
    if {"attack", "ranged", "weapon"}.isdisjoint(actor.stats):
        return []
    named = reversed(dict.fromkeys(weapon_names(actor).values()))
    return [name for name in named if name] or [""]


def attacks(actor: Creature) -> Iterator[Choice]:
    """Yields a single attack with each weapon."""
    for name in _weapons(actor):
        owned = actor.ability(name)
        if not (owned and owned.ability.strikes):
            yield Choice(name or "attack", Play("attack", actor.id, weapon=name))


def full_attacks(actor: Creature) -> Iterator[Choice]:
    """Yields each routine of more than one strike."""
    seen: list[tuple[Strike, ...]] = []
    usual = Play("attack", actor.id, full=True)
    for single in attacks(actor):
        play = Play("attack", actor.id, weapon=single.play.weapon, full=True)
        strikes = routine(actor, play)
        # A book may repeat a sheet's one strike.
        if strikes not in seen and (len(strikes) > 1 or len(strikes_of(actor, play)) > 1):
            seen.append(strikes)
            names = (name or "attack" for name, _ in groupby(strike.weapon.name for strike in strikes))
            yield Choice(", ".join(names), usual if strikes == routine(actor, usual) else play)


def maneuvers(actor: Creature) -> Iterator[Choice]:
    """Yields what is done to a foe, by name, and then the actions that belong to no other menu."""
    armed, placed = bool(_weapons(actor)), actor.combatant.square
    for key, (move, section, ends, walks) in turn_moves(actor.book).items():
        idle = ends and not actor.has(*ends)
        if not idle and not (placed and walks) and (armed or "weapon" not in move.traits):
            yield Choice(move.name, Play(key, actor.id), move.text, section)


class _TurnMove(NamedTuple):
    move: Move
    section: str
    # The conditions that it ends, where that is all that it does.
    ends: list[str]
    # It is a way of moving, which the Move menu has on a map.
    walks: bool


def turn_moves(book: Book) -> dict[str, _TurnMove]:
    """Returns the moves that `maneuvers` may list for anyone, in its order."""
    return book.remembered((), _turn_moves)


def _turn_moves(book: Book) -> dict[str, _TurnMove]:
    found = {}
    for key, move in sorted(_on_a_turn(book), key=lambda m: (not _is_a_maneuver(m[1]), m[1].name)):
        ends = move.ends("actor") if move.target == "none" else []
        if _is_a_maneuver(move):
            found[key] = _TurnMove(move, "", ends, False)
        elif key not in _FROM_THE_GROUND and not _goes_with_another(move):
            found[key] = _TurnMove(move, OTHER, ends, bool(book.map.of(key).way))
    return found


def _goes_with_another(move: Move) -> bool:
    """Tells a check that is part of another action."""
    return bool(move.roll and (not move.cost or "movement" in move.traits))


def from_the_ground(actor: Creature) -> Iterator[Choice]:
    """Yields what a creature that is lying down can do about it."""
    if actor.has(*actor.book.map.crawling):
        for key in _FROM_THE_GROUND:
            if move := actor.book.moves.get(key):
                yield Choice(move.name, Play(key, actor.id), move.text)


def _is_a_maneuver(move: Move) -> bool:
    return move.target == "holder" or not {"maneuver", "weapon"}.isdisjoint(move.traits)


def _on_a_turn(book: Book) -> Iterator[tuple[str, Move]]:
    for key, move in book.moves.items():
        # An attack's own forms are in the Attack menu.
        an_attack = "weapon" in move.traits and key.partition("-")[0] == "attack"
        apart = not {"selection", "casting", "out-of-combat", "needs-a-square"}.isdisjoint(move.traits)
        if is_chosen(move) and not (move.any_time or an_attack or apart):
            yield key, move
