"""Putting creatures on the map, by no rule."""

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.squares import square_at, take_rectangles
from bot.commands.battle_map.battle_map import claims_on_a_map, hide_creatures
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.secrecy import unseen
from bot.replies.fight import name_list
from grammar.errors import Refusal
from rules.grid.squares import rectangle, square_name
from rules.names import counted
from rules.resolve.battle_map import placing
from rules.resolve.battle_map.field import Field, grid_of
from rules.state.encounter import Combatant
from rules.state.grid import Square

_PLACING = "place goblin C3"


@command(
    "place",
    "NAME SQUARE… [hidden], or NAME off",
    (_PLACING, "place goblins C2 C3 C5 ogre F4"),
    slots=(
        Slot("name", "One or more combatants, or party", True, "targets"),
        Slot(
            "squares", "A square for each, such as: C3 C4. Add hidden to keep it off the players' map", True
        ),
    ),
    claims=claims_on_a_map("place"),
    unsuggested=True,
)
def place_creatures(context: Context) -> None:
    """Puts creatures on the map, by no rule. A big one is named by its top-left square.

    In a fight players place their own until round 1, and the GM anyone at any time.
    """
    binder = Binder(context.text)
    grid_of(context.scene)
    force, hidden, off = binder.flag("force"), binder.flag("hidden", "unseen"), binder.flag("off")
    binder.flag("at", "on")
    if off:
        named = combatants.targets(context, binder, "place goblin off", bring=False)
        binder.finish("place goblin off")
        _require_may_place(context, named)
        placing.take_off_map(context.scene, [c.id for c in named])
        context.reply.title = f"Off the map: {name_list(named)}"
        return
    places = _places(context, binder)
    _require_may_place(context, [c for c, _ in places])
    if hidden:
        context.require_gm("hide a creature")
    context.seat_arrivals()
    placing.put_on_map(
        context.scene, [(c.id, square) for c, square in places], force, [c.id for c in unseen(context)]
    )
    if hidden:
        hide_creatures(context, [c for c, _ in places])
    else:
        placing.set_unrevealed(
            context.scene, [c.id for c, _ in places if c.unrevealed and not c.square], False
        )
    told = [
        f"{c.name} on {square_name(s)}" for c, s in places if not context.scene.combatant(c.id).unrevealed
    ]
    context.reply.title = (
        told[0] if len(told) == 1 else f"Placed {len(told)}" if told else "Placed, unrevealed"
    )
    if len(told) > 1:
        context.say(f"{', '.join(told)}.")


def _places(context: Context, binder: Binder) -> list[tuple[Combatant, Square]]:
    """Takes each run of names with the squares that follow it. The first word is always a name."""
    places: dict[int, tuple[Combatant, Square]] = {}
    named: list[Combatant] = []
    for at, item in binder.left():
        is_a_range = "-" in item.text and not binder.match(at, combatants.present(context))[1]
        if not (named and (square_at(binder, at) or is_a_range)):
            if item.kind == "word" and item.text.lower() in ("and", "to"):
                binder.take(at)
            elif found := combatants.several(context, binder, at, bring=True):
                named += found
            else:
                raise combatants.nobody(context, item.text)
            continue
        field, corners = Field(context.preview), take_rectangles(binder, at)
        for corner in (corner for pair in corners for corner in pair):
            field.require_square(corner)
        squares = [square for pair in corners for square in rectangle(*pair)]
        if len(squares) < len(named) or len(corners) > len(named):
            need = f"{'needs' if len(named) == 1 else 'need'} {counted(len(named), 'square')}"
            raise Refusal(f"{name_list(named)} {need}, and that gives {len(squares)}.")
        places |= {c.id: (c, square) for c, square in zip(named, squares, strict=False)}
        named = []
    if named or not places:
        raise Refusal(f"{'Where' if named else 'Whom, and where'}? It looks like `!{_PLACING}`.")
    return list(places.values())


def _require_may_place(context: Context, named: list[Combatant]) -> None:
    for combatant in named:
        context.require_control(combatant)
        if context.fight and context.fight.round and combatant.square:
            context.require_gm("place a creature after round 1 has begun. `!go SQUARE` moves yours")
