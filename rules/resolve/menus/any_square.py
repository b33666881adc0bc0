"""Any square of the map in two questions, its column and then its row: to go to, or to aim at."""

from msgspec.structs import replace

from rules.grid.squares import Space, column_name, distance, rectangle, square_name
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import rule_for
from rules.resolve.casting import spell_named
from rules.resolve.menus import squares
from rules.resolve.menus.prompts import Prompt
from rules.resolve.repertoire.choices import Choice
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.state.grid import Aim, Square
from rules.state.play import Play

# A summons is offered a place beside so many of the nearest.
_FOES = 6


def can_be_aimed(scene: Scene, play: Play) -> bool:
    """Tells whether a spell or an ability can be put on a square, as an area or a summons can."""
    if not (play.power and scene.combatant(play.actor).square):
        return False
    field = Field(scene)
    own = field.placed(scene.combatant(play.actor))
    beside = [(own.x + own.side, own.y), (own.x - 1, own.y), (own.x, own.y + own.side), (own.x, own.y - 1)]
    return any(weigh(scene, _aimed(play, square)).check for square in beside if min(square) >= 0)


def _aimed(play: Play, square: Square) -> Play:
    return replace(play, target=None, others=(), aim=Aim(at=square))


def places_for_a_summons(scene: Scene, play: Play) -> list[Choice]:
    """Returns where a summons can appear: by its caster, or next to a near foe. Other plays have none."""
    if not (play.power and play.power.spell and spell_named(scene.book, play.power.spell).summons):
        return []
    if play.aim.at or not can_be_aimed(scene, play):
        return []
    field, caster = Field(scene), scene.combatant(play.actor)
    own, taken = field.placed(caster), {each for _, space in field.everyone for each in space.squares()}
    foes = sorted(
        (each for each in field.foes(caster) if field.is_up(each[0])), key=lambda f: distance(own, f[1])
    )
    found = [Choice(f"Next to {caster.name}", play)]
    for foe, (x, y, side) in foes[:_FOES]:
        ring = (Space(*each) for each in rectangle((x - 1, y - 1), (x + side, y + side)) if each not in taken)
        nearest = sorted(filter(field.ground.fits, ring), key=lambda space: distance(own, space))[:1]
        weighed = (weigh(scene, _aimed(play, space.square)) for space in nearest)
        found += [Choice(f"Next to {foe.name}", each.play, weighed=each) for each in weighed if each.check]
    return found


def _walkable(scene: Scene, play: Play) -> list[Square]:
    """Returns the squares that a way of moving might end on."""
    field = Field(scene)
    if rule_for(scene.book, play).way == "walk":
        return squares.survey_for(field, play)[0].squares
    return squares.survey_of_the_turn(field, scene.creature(play.actor)).squares


def columns(scene: Scene, play: Play) -> Prompt:
    """Returns the columns that the play might reach. Each choice keeps its column in `aim.at`."""
    found = range(Field(scene).grid.columns) if play.power else sorted({x for x, _ in _walkable(scene, play)})
    return Prompt("column", [Choice(column_name(x), replace(play, aim=Aim(at=(x, 0)))) for x in found])


def squares_in_column(scene: Scene, play: Play) -> Prompt:
    """Returns the squares of the chosen column that the play may go to, or be aimed at."""
    assert play.aim.at
    column = [(play.aim.at[0], y) for y in range(Field(scene).grid.rows)]
    if not play.power:
        within = {*_walkable(scene, play)}
        named = [(square_name(square), square) for square in column if square in within]
        return Prompt("where", list(squares.weighed_places(scene, play, named)))
    weighed = ((square_name(square), weigh(scene, _aimed(play, square))) for square in column)
    return Prompt("where", [Choice(name, each.play, weighed=each) for name, each in weighed if each.check])
