"""The one list of what a creature can do now, which menus, autocomplete, odds and self-play all ask."""

from collections.abc import Callable, Collection, Iterable, Iterator

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.knowledge import Knowledge
from rules.resolve.casting import CAST
from rules.resolve.repertoire import moves as of_moves
from rules.resolve.repertoire import powers
from rules.resolve.repertoire.aims import aims_of, forms_of
from rules.resolve.repertoire.choices import Choice, Menu
from rules.resolve.weighing import Possible
from rules.scene import Scene
from rules.state.play import Play

MENUS: dict[Menu, Callable[[Creature], Iterator[Choice]]] = {
    "attack": of_moves.attacks,
    "full-attack": of_moves.full_attacks,
    "maneuver": of_moves.maneuvers,
    "cast": powers.spells,
    "use": powers.abilities,
    "move": of_moves.from_the_ground,
}


def choices_of(actor: Creature, moves: Collection[str] | None = None) -> Iterator[Choice]:
    """Yields each attack, move, spell and ability, as yet with no target. `moves` narrows it to those keys.

    What a menu lists comes first, and then the other moves that a turn can be spent on.
    """
    unlisted = {key: actor.book.moves[key] for key in (actor.book.moves if moves is None else moves)}
    wanted = {*unlisted}
    only = {"attack": ["attack"], "full-attack": ["attack"], "cast": [CAST]}
    only["maneuver"] = [*of_moves.turn_moves(actor.book)]
    for menu, listing in MENUS.items():
        if menu in only and wanted.isdisjoint(only[menu]):
            continue
        for choice in listing(actor):
            if choice.play.move in wanted:
                if menu != "use":
                    unlisted.pop(choice.play.move, None)
                yield choice
    for key, move in unlisted.items():
        if of_moves.is_chosen(move):
            yield Choice(move.name, Play(key, actor.id), move.text)


def repertoire(
    scene: Scene,
    id: int,
    moves: Iterable[str] | None = None,
    targets: Iterable[int] | None = None,
    knowledge: Knowledge | None = None,
) -> Iterator[Possible]:
    """Yields every choice at each of its targets, with its cost and bar. It rolls and changes nothing.

    `moves` and `targets` narrow it. With a viewer's `knowledge`, nothing in it rests on a hidden fact.
    """
    scene = scene if knowledge is None else scene.known_to(knowledge)
    named = None if targets is None else list(targets)
    for choice in choices_of(scene.creature(id), None if moves is None else list(moves)):
        for target in aims_of(scene, choice.play) if named is None else named:
            yield from forms_of(scene, replace(choice.play, target=target))
