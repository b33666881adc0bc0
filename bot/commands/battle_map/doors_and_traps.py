"""Opening, closing and locking doors, and setting a trap off by hand."""

from collections.abc import Callable

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.plays import bind_plays
from bot.binding.squares import square_at
from bot.commands.declaration import ACTOR, command
from bot.commands.moves.moves import perform
from bot.context import history
from bot.context.command import Slot
from bot.context.context import Context
from grammar.errors import Refusal
from rules.grid.squares import SIDE, Space, distance, named_square, square_name
from rules.resolve.battle_map.doors import as_met, door_at, require_change, set_door
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.spaces import is_armed_trap, is_trap
from rules.resolve.traps import spring
from rules.scene.check import Forbidden
from rules.state.grid import DoorState, Square

_DOOR = Slot("square", "The door's square, if more than one is next to you")


def _claims(name: str) -> Callable[[Context, str], bool]:
    """Returns a `claims` test that leaves `!close ticket` to other bots."""

    def claims(context: Context, text: str) -> bool:
        grid, words = context.encounter.grid, text.lower().split()
        move = context.book.moves.get(context.book.move_names.get(name, ""))
        at_a_door = grid and grid.doors and (not words or words[0] in ("as", "key", "door", "the"))
        return bool(at_a_door or (grid and any(map(named_square, words))) or (move and move.roll))

    return claims


def _acts_as_gm(context: Context, binder: Binder, square: Square) -> bool:
    """Tells whether the speaker works a door as the GM, and not as a creature that is next to it."""
    own = combatants.own_character(context)
    if any(item.text.lower() == "as" for _, item in binder.left()) or not context.is_gm:
        return False
    if not (own and own.square):
        return True
    runs_it = context.fight or context.trusted
    return bool(runs_it) and distance(Field(context.scene).placed(own), Space(*square)) > SIDE


def _work_door(context: Context, name: str, state: DoorState) -> None:
    binder, key = Binder(context.text), context.book.move_names.get(name)
    binder.flag("the")
    binder.flag("door")
    at, square = next(((at, s) for at, _ in binder.left() if (s := square_at(binder, at))), (0, None))
    if square and _acts_as_gm(context, binder, square):
        binder.take(at)
        binder.flag("on", "at")
        unlocks = binder.flag("key") | binder.flag("force")
        binder.finish(f"{name} C2")
        door = door_at(context.scene, square)
        require_change(
            context.scene, as_met(context.scene, door) if state == "open" else door, state, unlocks
        )
        set_door(context.scene, square, state)
        context.reply.title = f"The door on {square_name(square)} is {state}"
    elif key:
        context.reply.comment = binder.comment
        perform(context, bind_plays(context, "move", binder, key))
    else:
        raise Refusal(f"{context.book.name} has no `{name}`.")


@command(
    "open",
    "[SQUARE] [key] [as NAME]",
    ("open C2",),
    slots=(_DOOR, Slot("key", "You have its key", kind="switch", written="key"), ACTOR),
    claims=_claims("open"),
    unsuggested=True,
    group="field",
)
def open_door(context: Context) -> None:
    """Opens a door on the map: from next to it or, for the GM, from anywhere.

    A locked one takes its `key`, `!open lock` or `!break door`.
    """
    _work_door(context, "open", "open")


@command(
    "close",
    "[SQUARE] [as NAME]",
    ("close C2",),
    aliases=("shut",),
    slots=(_DOOR, ACTOR),
    claims=_claims("close"),
    unsuggested=True,
    group="field",
)
def close_door(context: Context) -> None:
    """Closes a door on the map."""
    _work_door(context, "close", "closed")


@command(
    "lock",
    "[SQUARE] [as NAME]",
    ("lock C2",),
    slots=(_DOOR, ACTOR),
    claims=_claims("lock"),
    unsuggested=True,
    group="field",
)
def lock_door(context: Context) -> None:
    """Closes and locks a door on the map, for one who has its key."""
    _work_door(context, "lock", "locked")


@command(
    "spring",
    "TRAP [TARGET…] [force]",
    ("spring arrow trap goblin",),
    slots=(
        Slot("trap", "A trap that is here, or one of the bestiary's", True, "target"),
        Slot("target", "Whom it catches, besides those in its area on the map", choices="targets"),
    ),
    who="gm",
    unsuggested=True,
    group="field",
)
def spring_trap(context: Context) -> None:
    """Sets a trap off on those named. On a map, a trap goes off by itself as its trigger says."""
    binder, example = Binder(context.text), "spring arrow trap goblin"
    force, trap = binder.flag("force"), combatants.one(context, binder, example, bring=True)
    binder.flag("on", "at")
    victims = combatants.targets(context, binder, example) if any(binder.left()) or not trap.square else []
    binder.finish(example)
    context.seat_arrivals()
    context.require_control(trap)
    if not is_trap(trap):
        raise Refusal(f"{trap.name} is no trap. `!bestiary trap` lists some.")
    if not (force or is_armed_trap(trap)):
        raise Forbidden(f"{trap.name} is not armed. `!clear {trap.name.lower()} all` resets it.")
    spring(context.scene, trap.id, [victim.id for victim in victims])
    history.keep_automatic(context)
    context.reply.title = f"{context.speaker.name} springs {trap.name}"
