"""Squares as they are typed: a way to go, where an area is aimed, and what the map is not to supply."""

import re

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.context.context import Context
from grammar.command import Item
from grammar.errors import Refusal
from rules.grid.squares import named_square, rectangle
from rules.names import squash
from rules.resolve.battle_map.field import Field, grid_of
from rules.state.grid import NO_AIM, Aim, Square
from rules.state.play import Play

_KEYS = {"to": "way", "via": "way", "at": "at", "on": "at", "toward": "toward", "towards": "toward"}
_OVERRULED = {"noflanking": "flanking", "noflank": "flanking", "nocover": "cover"}
_RECTANGLE = re.compile(r"[a-z]{1,2}[0-9]{1,3}[-:][a-z]{1,2}[0-9]{1,3}", re.IGNORECASE)
_WALKS = ("go", "walk", "step", "follow")


def square_at(binder: Binder, at: int) -> Square | None:
    """Returns the square that the word here names, if it names one. `D4` is a die too."""
    item = binder.at(at)
    return named_square(item.text) if item and item.kind in ("word", "dice") else None


def take_rectangles(binder: Binder, start: int = 0) -> list[tuple[Square, Square]]:
    """Takes the squares and rectangles (`C2-C4`) that come next, each as two opposite corners."""
    found: list[tuple[Square, Square]] = []
    joined = False
    for at, item in binder.left():
        corners = [named_square(part) for part in re.split(r"[-:]", item.text.strip("-"))]
        if at < start:
            continue
        if found and item.kind == "word" and item.text.lower() in ("-", "to", "and"):
            joined = item.text.lower() != "and"
        elif item.kind in ("word", "dice") and len(corners) <= 2 and corners[0] and corners[-1]:
            first = found.pop()[0] if found and (joined or item.text[0] == "-") else corners[0]
            found, joined = [*found, (first, corners[-1])], item.text[-1] == "-"
        else:
            break
        binder.take(at)
    return found


def _is_a_square(context: Context, binder: Binder, at: int) -> bool:
    """Tells a square from a short form of someone's name, such as `G2`."""
    item = binder.at(at)
    if not item or not square_at(binder, at):
        return False
    stem, number = combatants.stem_and_number(item.text)
    names = (combatants.stem_and_number(c.name) for c in context.encounter.combatants)
    return not any(theirs == number and name.startswith(stem[0]) for name, theirs in names)


def take_aim(context: Context, binder: Binder, key: str = "", has_an_area: bool = False) -> Aim:
    """Takes what a line says about the map. `key` is its move, whose own options of those names win."""
    grid, move = context.encounter.grid, context.book.moves.get(key)
    own = context.book.option_names[key] if move else {}
    walks = bool(move) and context.book.map.of(key).way in _WALKS
    has_an_area = has_an_area or bool(move and context.book.map.of(key).door)
    if not (grid or (move and "needs-a-square" in move.traits) or any(binder.left("pair"))):
        return NO_AIM
    found: dict[str, list[Square]] = {"way": [], "at": [], "toward": []}
    drawn = _take_drawn(context, binder) if has_an_area and grid else ()
    for at, item in binder.left():
        word = item.text.lower()
        if item.kind == "pair" and word in _KEYS and word not in own:
            found[_KEYS[word]] += _of_a_pair(context, binder, at, item)
        elif item.kind == "word" and word in _KEYS and square_at(binder, at + 1):
            if _KEYS[word] == "way" or _is_a_square(context, binder, at + 1):
                found[_KEYS[word]] += filter(None, [square_at(binder, at + 1)])
                binder.take(at, 2)
        elif (walks or has_an_area) and (square := square_at(binder, at)) and not follows_as(binder, at):
            is_square = (move and move.target == "none") or _is_a_square(context, binder, at)
            if is_square:
                found["way" if walks else "at"].append(square)
                binder.take(at)
    if len(found["at"] + found["toward"]) > 1:
        raise Refusal("An area is aimed at one square.")
    if found["at"] or found["toward"]:
        grid_of(context.scene)
    without = (
        binder.names({word: name for word, name in _OVERRULED.items() if word not in own}) if grid else ()
    )
    aim = Aim(tuple(found["way"]), next(iter(found["at"]), None), next(iter(found["toward"]), None))
    return replace(aim, without=tuple(without), drawn=drawn)


def _take_drawn(context: Context, binder: Binder) -> tuple[Square, ...]:
    """Takes the squares of a wall: rectangles such as `C1-C4` or `at=C1-C4`, or several squares in a row."""
    for at, item in binder.left():
        after, paired = binder.at(at + 1), item.kind == "pair" and _KEYS.get(item.text.lower()) == "at"
        if paired and _RECTANGLE.fullmatch(item.value):
            binder.items[at] = item = Item("word", item.value)
        word = after.text.lower() if after else ""
        joined = (
            square_at(binder, at + 2) if word in ("-", "to") else word[:1] == "-" and named_square(word[1:])
        )
        goes_on = joined or _is_a_square(context, binder, at + 1)
        begins = goes_on and _is_a_square(context, binder, at) and not follows_as(binder, at)
        if begins or _RECTANGLE.fullmatch(item.text):
            corners, field = take_rectangles(binder, at), Field(context.scene)
            for corner in (corner for pair in corners for corner in pair):
                field.require_square(corner)
            binder.flag("from")
            return tuple(sorted({square for pair in corners for square in rectangle(*pair)}))
    return ()


def follows_as(binder: Binder, at: int) -> bool:
    """Tells whether the word here says who acts, so that `as G2` is no square."""
    return (before := binder.at(at - 1)) is not None and before.text.lower() == "as"


def _of_a_pair(context: Context, binder: Binder, at: int, item: Item) -> list[Square]:
    """Takes `to=C3`, or several squares with commas. An area may be aimed at a name too."""
    squares = [named_square(part) for part in item.value.replace(",", " ").split()]
    if squares and all(squares):
        binder.take(at)
        return list(filter(None, squares))
    if context.encounter.grid and _KEYS[item.text.lower()] != "way" and squash(item.value):
        binder.items[at] = Item("quoted", item.value)
    elif context.encounter.grid:
        raise Refusal(f"`{item.text}=` takes a square, as in `{item.text}=C3`.")
    return []


def amended_aim(old: Aim, new: Aim) -> Aim:
    """Returns an aim with what `!fix` has said in place of what it had."""
    aimed = new if new.at or new.toward else old
    without = tuple(dict.fromkeys((*old.without, *new.without)))
    old = replace(old, drawn=new.drawn or (() if new.at else old.drawn))
    return replace(old, way=new.way or old.way, at=aimed.at, toward=aimed.toward, without=without)


def with_aim(plays: list[Play], aim: Aim) -> list[Play]:
    """Returns the plays with what their line said about the map."""
    return plays if aim == NO_AIM else [replace(play, aim=aim) for play in plays]
