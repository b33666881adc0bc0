"""The battle map: laying it, drawing on it, showing it, and hiding creatures on it."""

import re
from collections.abc import Callable
from typing import cast, get_args

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.options import bind_options, refuse_leftovers
from bot.binding.squares import take_rectangles
from bot.commands.declaration import command
from bot.context.attached_pictures import REMOVING, attached_picture, keep_background
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.secrecy import require_sight, unseen
from bot.replies.battle_map import features, legend, map_creatures
from bot.replies.board import board_of
from bot.replies.fight import name_list
from grammar.errors import Refusal
from rules.creatures.knowledge import is_listed, without_secret_zones
from rules.grid.squares import named_square, rectangle, square_name
from rules.names import counted, listed, squash
from rules.resolve.battle_map import placing
from rules.resolve.battle_map.doors import hang_doors, require_clear
from rules.resolve.battle_map.field import Field, grid_of
from rules.resolve.options import setting_the_dc
from rules.state.encounter import Combatant
from rules.state.grid import (
    DIFFICULT,
    LARGEST_MAP,
    OPEN,
    PRECARIOUS,
    UNDERGROWTH,
    WALL,
    Door,
    DoorState,
    Grid,
)
from rules.state.play import Options

_SIZE = re.compile(r"(?:size )?([0-9]{1,6}) ?(?:[x×*]|by) ?([0-9]{1,6})", re.IGNORECASE)
_BACKGROUND = re.compile(rf"(?:background|picture|image)(?:[ =]+({'|'.join(REMOVING)}))?")
# The longer side, in squares, of a map that is laid by its picture alone.
_USUAL_SIDE = 20
_TERRAIN = {
    "wall": WALL,
    "walls": WALL,
    "difficult": DIFFICULT,
    "rough": DIFFICULT,
    "undergrowth": UNDERGROWTH,
    "precarious": PRECARIOUS,
    "clear": OPEN,
}
_DOORS = ("door", "doors")
_CALLED = {
    WALL: "Wall",
    DIFFICULT: "Difficult terrain",
    UNDERGROWTH: "Undergrowth",
    PRECARIOUS: "Precarious ground",
    OPEN: "Open ground",
}


def claims_on_a_map(name: str) -> Callable[[Context, str], bool]:
    """Returns a command's `claims` test, which leaves `!go home` to other bots where there is no map."""

    def claims(context: Context, text: str) -> bool:
        move = context.book.moves.get(context.book.move_names.get(name, ""))
        plays_without = move and "needs-a-square" not in move.traits
        return bool(context.encounter.grid or plays_without or any(map(named_square, text.split())))

    return claims


@command(
    "map",
    "[COLUMNSxROWS | off | all | background off], wall|door|difficult|undergrowth|precarious|clear SQUARE…, "
    "or hide|reveal NAME…",
    ("map 12x8", "map", "map wall C2-C4"),
    slots=(
        Slot("change", "Such as: 12x8, wall C2-C4, difficult E5-F7, hide goblin, off"),
        Slot("background", "A picture to lay under the grid", kind="file"),
    ),
    unsuggested=True,
)
def map_(context: Context) -> None:
    """Shows the battle map, or lays it and draws on it.

    A map plays reach, flanking, cover, range and areas for you. `!map hide goblin` keeps a creature off the
    players' map until it attacks or is revealed. `!map all` shows it to whoever hid it.
    An attached picture is stretched under the grid, and `!map background off` removes it.
    """
    typed = context.text.partition("#")[0].strip().lower()
    size, background = _SIZE.fullmatch(typed), _BACKGROUND.fullmatch(typed)
    picture = attached_picture(context)
    if picture is not None and (size or typed in ("", "show") or (background and not background[1])):
        return _lay_picture(context, picture, size)
    if picture is not None and not context.request.shares_files:
        raise Refusal("A picture goes with `!map` alone, or with a size, as in `!map 12x8`.")
    if size:
        return _lay(context, int(size[1]), int(size[2]))
    if background:
        return _remove_picture(context, background[1])
    binder = Binder(context.text)
    first = next((item.text.lower() for _, item in binder.left()), "show")
    binder.take(0)
    if first not in ("show", "all", "off", "hide", "reveal", *_DOORS, *_TERRAIN):
        raise Refusal("It looks like `!map 12x8`, `!map wall C2-C4`, `!map difficult E5-F7` or `!map off`.")
    grid_of(context.scene)
    # Someone else may have begun a fight since the speaker hid a creature.
    has_hidden = any(c.hidden_by == context.speaker.id for c in context.encounter.combatants)
    if first != "show" and not (first in ("all", "reveal") and has_hidden):
        context.require_gm("see everyone on the map" if first == "all" else "change the map")
    if first in ("off", *_DOORS) or _TERRAIN.get(first) == WALL:
        require_sight(context, context.encounter.combatants, "change the map")
    if first in _TERRAIN:
        _paint(context, binder, first)
    elif first in _DOORS:
        _draw_doors(context, binder)
    elif first in ("hide", "reveal"):
        _hide_or_reveal(
            context, combatants.targets(context, binder, f"map {first} goblin", bring=False), first == "hide"
        )
    elif first == "off":
        placing.remove_map(context.scene)
        context.reply.title = "The map is put away"
    else:
        show(context, first == "all")
    return binder.finish(f"map {first}{' C2-C4' if first in (*_TERRAIN, *_DOORS) else ''}")


def show(context: Context, everyone: bool = False) -> None:
    """Answers with the map. With `everyone` it has the unrevealed whom the speaker may see, in private."""
    scene, grid = context.scene.copy(), grid_of(context.scene)
    for combatant in unseen(context):
        scene.edit(combatant.id, square=None)
    if not context.knowledge.sees_secret_zones:
        scene.change(combatants=tuple(map(without_secret_zones, scene.encounter.combatants)))
    shown = map_creatures(scene, everyone)
    context.reply.secret |= everyone and any(without_secret_zones(c) != c for c in scene.encounter.combatants)
    context.reply.title = context.reply.title or f"The map, {grid.columns} by {grid.rows}"
    context.reply.secret |= any(token.unrevealed for token in shown)
    context.reply.board = board_of(scene, everyone, "whole")
    context.bound |= {combatant.id for combatant in context.encounter.combatants}
    context.say(*legend(shown), *features(context.reply.board))
    if everyone and unseen(context):
        context.say("Only whoever hid a creature, a manager or the GM role is shown where it stands.")
    absent = [c for c in context.encounter.combatants if not c.square and is_listed(c)]
    if absent:
        context.say(f"Not on it: {name_list(absent)}. `!place NAME C3` puts someone down.")


def _lay(context: Context, columns: int, rows: int) -> None:
    context.require_gm("change the map")
    require_sight(context, context.encounter.combatants, "change the map")
    lifted = placing.lay_map(context.scene, columns, rows)
    context.reply.title = f"A map of {columns} by {rows} squares"
    show(context)
    if lifted:
        context.say(f"It has no room where {listed(lifted, 'and')} stood.")


def _lay_picture(context: Context, data: bytes, size: re.Match[str] | None) -> None:
    """Lays a picture under the map. With no map and no size, the picture's shape gives one."""
    context.require_gm("change the map")
    key, shape = keep_background(context, data)
    old = context.encounter.grid
    if size:
        columns, rows = int(size[1]), int(size[2])
    elif old:
        columns, rows = old.columns, old.rows
    else:
        columns, rows = (max(1, round(_USUAL_SIDE * min(1, share))) for share in (shape, 1 / shape))
    context.scene.change(grid=replace(old or Grid((OPEN,)), background=key))
    _lay(context, columns, rows)
    in_shape = min(LARGEST_MAP, max(1, round(columns / shape)))
    if not (size or old):
        context.say("If its squares are not the picture's, `!map COLUMNSxROWS` counts them anew.")
    elif abs(in_shape - rows) > 1:
        context.say(f"The picture is stretched to fit. `!map {columns}x{in_shape}` would keep its shape.")
    context.say("The picture is only a look: `!map wall C2-C4` makes its walls count.")


def _remove_picture(context: Context, word: str | None) -> None:
    if not word:
        raise Refusal("Attach the picture to `!map`. `!map background off` removes it.")
    context.require_gm("change the map")
    context.scene.change(grid=replace(grid_of(context.scene), background=""))
    context.reply.title = "The map has no picture now"
    show(context)


def _paint(context: Context, binder: Binder, word: str) -> None:
    binder.flag("terrain", "at", "on", "from")
    if not (corners := take_rectangles(binder)):
        raise Refusal(f"Where? It looks like `!map {word} C3` or `!map {word} C2-C4`.")
    options = _surface(context, binder) if _TERRAIN[word] == PRECARIOUS else {}
    count = placing.paint(context.scene, corners, _TERRAIN[word], options)
    context.reply.title = f"{_CALLED[_TERRAIN[word]]} on {counted(count, 'square')}"


def _draw_doors(context: Context, binder: Binder) -> None:
    """Draws doors. Further words say how they stand, and pick the DCs of picking and of breaking them."""
    book, states = context.book, {state: state for state in get_args(DoorState)}
    moves = (book.moves[key] for key, rule in book.map.moves.items() if rule.door and key in book.moves)
    dcs = {
        squash(key): key for move in moves for key, found in move.modifiers.items() if found.base is not None
    }
    state, words = cast(DoorState, binder.name(states) or "closed"), tuple(binder.names(dcs))
    binder.flag("at", "on")
    if not (corners := take_rectangles(binder)):
        raise Refusal("Where? It looks like `!map door C2` or `!map door C2 locked iron`.")
    placing.paint(context.scene, corners, OPEN)
    squares = sorted({square for pair in corners for square in rectangle(*pair)})
    doors = [Door(square, state, words) for square in squares]
    hang_doors(context.scene, doors)
    for door in doors:
        if door.shut:
            require_clear(context.scene, door.square)
    context.reply.title = (
        f"{'Doors' if squares[1:] else 'A door'} on {listed(map(square_name, squares), 'and')}"[:200]
    )


def _surface(context: Context, binder: Binder) -> Options:
    """Takes the options that give precarious squares their DC."""
    key = context.book.map.precarious
    if not (move := context.book.moves.get(key)):
        raise Refusal(
            f"{context.book.name} has no check for precarious ground. `!rules +acrobatics` adds one."
        )
    options = bind_options(context, key, binder)
    refuse_leftovers(context, key, binder)
    setting = [name for name in options if name in move.modifiers and move.modifiers[name].base is not None]
    if len(setting) != 1 and not move.against:
        raise Refusal(f"Give it one of {setting_the_dc(move)}, as in `!map precarious C2-F2 narrow`.")
    context.say(f"Crossing takes `!{key} to=SQUARE`.")
    return options


def _hide_or_reveal(context: Context, named: list[Combatant], hiding: bool) -> None:
    require_sight(context, named, "hide or reveal it")
    if any(c.hidden_by != context.speaker.id for c in named):
        context.require_gm("change the map")
    field = Field(context.scene)
    where = [f"{c.name} on {square_name(field.placed(c).square)}" for c in named]
    if hiding:
        hide_creatures(context, named)
    else:
        placing.set_unrevealed(context.scene, [c.id for c in named], False)
    context.reply.title = "Kept off the players' map" if hiding else f"Revealed: {listed(where, 'and')}"


def hide_creatures(context: Context, named: list[Combatant]) -> None:
    """Hides creatures for the fight's GM to see or, on an open table, for whoever hid each one first."""
    for combatant in named:
        by = context.fight.gm if context.fight else combatant.hidden_by or context.speaker.id
        placing.set_unrevealed(context.scene, [combatant.id], True, by)
