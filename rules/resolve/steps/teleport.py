"""Teleporting."""

from grammar.errors import Refusal
from rules.book.schema.actions import Fact, Step
from rules.book.wording import Wording
from rules.creatures.creature import Creature
from rules.grid.squares import SIDE, distance, rectangle, square_name
from rules.hints import Hint, hinted
from rules.names import listed, sentence
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.placing import settle
from rules.resolve.casting import spell_named
from rules.resolve.crossing import arrive
from rules.resolve.effects.conditions import lose
from rules.resolve.effects.damage_reduction import UNSTOPPABLE
from rules.resolve.effects.health import hurt
from rules.resolve.use import Use
from rules.rule_kinds.hindrances import Bars
from rules.scene.check import Forbidden
from rules.state.grid import Square
from rules.values.sums import NOTHING, Sum

# What it costs to arrive inside something, and be shunted out.
_SHUNTED = "1d6"


class Teleport(Step, frozen=True):
    """Its user goes to the play's `to=`, and `brings` so many Medium creatures that are in contact."""

    main = "brings"
    needs = "power"

    brings: Sum = NOTHING

    def facts(self) -> list[Fact]:
        return ["teleports"]

    def require(self, use: Use, force: bool) -> None:
        user, *others = _travellers(use)
        if len(use.aim.way) > 1:
            raise Refusal("A teleport goes to one square.")
        if use.aim.way:
            field = Field(use.scene).in_view(user.id)
            field.require_room(
                user.combatant, field.placed(user.combatant).at(use.aim.way[0]), force, *use.targets
            )
        if force:
            return
        for each in (user, *others):
            if any("teleportation" in rule.settings for rule in each.rules.all(Bars)):
                raise Forbidden(f"{each.name} is anchored, and cannot teleport.")
        if any(other.combatant.team != user.combatant.team for other in others):
            raise Forbidden(f"{sentence(use.invoked.name)} takes only the willing.")
        # Each size above Medium counts double.
        if sum(2 ** max(0, other.size) for other in others) > use.number(self.brings):
            raise Forbidden(f"{sentence(use.invoked.name)} cannot bring so many at that caster level.")
        if user.combatant.square:
            _require_range(use, user, others)

    def apply(self, use: Use) -> None:
        scene, travellers = use.scene, _travellers(use)
        ids = [each.id for each in travellers]
        if not use.aim.way:
            text = f"{listed((each.name for each in travellers), 'and')} teleport{'' if ids[1:] else 's'}."
            scene.note(hinted(text, Hint.ADD_WHERE_ACTOR_GOES) if use.user.combatant.square else text)
        holds = scene.book.map.holding
        for id in ids:
            lose(scene, id, lambda effect: effect.name in holds and effect.source not in ids, expired=True)
        placed = [each for each in travellers if each.combatant.square and use.aim.way]
        for each in placed:
            scene.edit(each.id, square=None)
        for each in placed:
            _put_down(use, each, use.aim.way[0], placed)
        if placed:
            settle(scene, *ids)

    def describe(self, words: Wording) -> str:
        return "on a map it moves its user to the square given with `to=`"


def _travellers(use: Use) -> list[Creature]:
    return [use.scene.creature(id) for id in dict.fromkeys((use.user.id, *use.targets))]


def _require_range(use: Use, user: Creature, others: list[Creature]) -> None:
    field, spell = Field(use.scene), use.invoked.spell
    own = field.placed(user.combatant)
    most = spell_named(use.scene.book, spell).feet(use.invoked.cl) if spell else use.figures.feet
    if use.aim.way and most and (feet := distance(own, own.at(use.aim.way[0]))) > most:
        raise Forbidden(f"{square_name(use.aim.way[0])} is {feet} feet away, which is out of range.")
    apart = (
        {} if field.grid.idle else {each.name: at for each in others if (at := field.space(each.combatant))}
    )
    chain = [own]
    for link in chain:
        chain += [apart.pop(name) for name, space in [*apart.items()] if distance(link, space) <= SIDE]
    if apart:
        raise Forbidden(f"Those who go along must be in contact, and {next(iter(apart))} is not.")


def _put_down(use: Use, traveller: Creature, goal: Square, everyone: list[Creature]) -> None:
    """Puts one on the nearest square that has room. If that is not the user's goal, all are hurt."""
    scene, me, field = use.scene, traveller.combatant, Field(use.scene)
    own = field.placed(me)
    squares = rectangle((0, 0), (field.grid.columns - 1, field.grid.rows - 1))
    nearest = sorted(squares, key=lambda s: (s[0] - goal[0]) ** 2 + (s[1] - goal[1]) ** 2)
    square = field.first_with_room(me, nearest) or own.square
    scene.edit(me.id, square=square)
    if not me.unrevealed:
        scene.note(f"{me.name} appears on {square_name(square)}.")
    if me.id == use.user.id and square != goal:
        scene.met_a_secret = True
        for each in everyone:
            rolled = scene.roll(_SHUNTED, f"shunted {each.id}")
            hurt(scene, each.id, rolled.total, [UNSTOPPABLE], False, rolled.text, me.id, "being shunted")
    arrive(scene, me.id, own.square)
