"""The zones that there are now: those that powers have left, and auras."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.book.book import Book
from rules.book.schema.zones import ZoneKeys
from rules.creatures.abilities import Owned
from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_hidden
from rules.creatures.sheet_words import has_figures
from rules.grid.areas import aura
from rules.grid.ground import Ground
from rules.grid.squares import SIDE, Space
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.shapes import centred_on, shape_in, written_feet
from rules.resolve.battle_map.spaces import flies, is_armed_trap, is_trap
from rules.resolve.effects.conditions import alter
from rules.resolve.use import invoke, use_of
from rules.scene import Scene
from rules.state.encounter import PARTY, Combatant, Effect
from rules.state.grid import Patch, Square
from rules.state.power import Invoked

_NO_AURA = ("unconscious", "dying", "dead", "petrified", "aura-off")
# The feet at which a trap with no area senses a foe.
_SENSES = {"proximity": SIDE, "sight": 120}
_ON_THE_WAY = frozenset(("enters", "moves", "each-square"))


class Lying(NamedTuple):
    """A zone where it lies now."""

    # Its caster, or whoever it surrounds.
    holder: Combatant
    power: Invoked
    keys: ZoneKeys
    # Without any it is on no map, and those who were named are inside.
    squares: frozenset[Square]
    # What stores it on its holder. An aura has none.
    effect: Effect | None = None

    @property
    def patch(self) -> Patch | None:
        return self.effect.zone if self.effect else None

    @property
    def secret(self) -> bool:
        return bool(self.effect and self.effect.is_a_secret_zone)

    def is_for(self, other: Combatant) -> bool:
        """Tells whether it has anything to do with this combatant."""
        ally, itself = other.team == self.holder.team, other.id == self.holder.id
        whom = {"everyone": True, "others": not itself, "allies": ally and not itself, "foes": not ally}
        whom["team"] = ally
        return whom[self.keys.whom] and not is_trap(other)

    def covers(self, space: Space) -> bool:
        return not self.squares.isdisjoint(space.squares())

    def meets(self, mover: Creature) -> bool:
        """Tells whether it does anything to a creature that moves through it."""
        above = "underfoot" in self.keys.terrain and flies(mover)
        acts = self.keys.crossing or not _ON_THE_WAY.isdisjoint(self.keys.acts)
        return bool(acts) and not above and self.is_for(mover.combatant)


def zones_in(scene: Scene, wanted: Callable[[ZoneKeys], object] = bool) -> list[Lying]:
    """Returns every zone: first those that are stored, and then the `wanted` auras on the map."""
    field, found = Field(scene) if scene.encounter.grid else None, []
    for holder in scene.encounter.combatants:
        for effect in holder.effects:
            if effect.zone and effect.power:
                # The book may have changed since it was made.
                keys = use_of(scene, scene.creature(holder.id), effect.power).power.zones
                for own in keys[effect.zone.number :][:1]:
                    squares = _around(field, holder, own.feet) if own.feet else effect.zone.squares
                    found.append(Lying(holder, effect.power, own, frozenset(squares), effect))
    if field:
        everyone = scene.encounter.combatants
        # Most tables have no aura, and this is asked several times in each play.
        owners = scene.latest(
            auras_owned,
            [c.stats for c in everyone],
            lambda: [at for at, c in enumerate(everyone) if auras_owned(scene, c)],
        )
        for holder in (everyone[at] for at in owners):
            if holder.square and not (holder.unrevealed or is_trap(holder)):
                found += auras_of(scene, holder, wanted, field)
    return found


def zone_of(scene: Scene, power: Invoked) -> Lying | None:
    """Returns the first zone that this casting has left, in whichever form it acts now."""
    stored = zones_in(scene, lambda aura: False)
    return next((zone for zone in stored if replace(zone.power, choice=power.choice) == power), None)


def expose(scene: Scene, zone: Lying) -> None:
    """Lets everyone know where a hidden zone lies."""
    if (now := zone_of(scene, zone.power)) and now.effect and now.patch and now.patch.known_to:
        alter(scene, now.holder.id, now.effect, replace(now.effect, zone=replace(now.patch, known_to="")))


def trigger_squares(field: Field, trap: Combatant) -> frozenset[Square]:
    """Returns the squares on which a foe sets a trap off."""
    own, trigger = field.placed(trap), trap.stats.get("trigger", "touch")
    shape = shape_in(str(trap.stats.get("area", "")))
    if shape and shape.kind not in ("cone", "line") and trigger != "touch":
        return frozenset((own.square, *centred_on(field.ground, shape, (own.x + 1, own.y + 1)).squares))
    if trigger not in _SENSES:
        return frozenset(own.squares())
    # Its own square is the first of a cone or a line.
    return _within(field, own, shape.feet - SIDE if shape else _SENSES[str(trigger)])


def tripwires(field: Field, mover: Creature) -> Iterator[tuple[Combatant, frozenset[Square]]]:
    """Yields each trap that this creature could set off, and where.

    A flier treads on no plate, and a trap that senses lets its own side come near.
    """
    for trap, space in field.traps:
        trigger = trap.stats.get("trigger")
        if is_armed_trap(trap) and not (trigger == "location" and flies(mover)):
            spared = trigger in _SENSES and trap.team == mover.combatant.team
            yield trap, frozenset(space.squares()) if spared else trigger_squares(field, trap)


def _around(field: Field | None, holder: Combatant, feet: int) -> frozenset[Square]:
    space = field.space(holder) if field and not holder.unrevealed else None
    return _within(field, space, feet) if field and space else frozenset()


def _within(field: Field, space: Space, feet: int) -> frozenset[Square]:
    return field.book.remembered((field.ground, space, feet), _aura, field.ground, space, feet, room=64)


def _aura(_: Book, ground: Ground, space: Space, feet: int) -> frozenset[Square]:
    return frozenset(aura(ground, space, feet))


def auras_of(
    scene: Scene, holder: Combatant, wanted: Callable[[ZoneKeys], object], field: Field | None = None
) -> Iterator[Lying]:
    """Yields the `wanted` auras that a combatant has in force. Without a field they have no squares."""
    for owned, keys in auras_owned(scene, holder):
        if wanted(keys) and not (user := scene.creature(holder.id)).has(*_NO_AURA):
            if owned.ability.does and "gaze" in owned.ability.does.descriptors and user.has("invisible"):
                continue
            usual = scene.book.map.areas.get(owned.key, "")
            feet = written_feet(owned.text) or owned.figures.feet or keys.feet or written_feet(usual) or SIDE
            yield Lying(holder, invoke(user, owned), keys, _around(field, holder, feet))


def auras_owned(scene: Scene, holder: Combatant) -> list[tuple[Owned, ZoneKeys]]:
    """Returns the auras on a combatant's sheet. Every command asks this of everyone on the map."""
    return scene.book.remembered(tuple(holder.stats.items()), _auras, holder)


def _auras(book: Book, holder: Combatant) -> list[tuple[Owned, ZoneKeys]]:
    return [
        (owned, keys)
        for owned in Creature(book, replace(holder, effects=())).abilities
        if owned.ability.does
        for keys in owned.ability.does.zones
        if keys.always and _works_by_itself(book, owned)
    ]


def _works_by_itself(book: Book, owned: Owned) -> bool:
    """Tells whether an aura works by itself: it has no uses, takes no action and is not left to the GM."""
    figures, ability = owned.figures, owned.ability
    acts = "use" in ability.when and (ability.cost.constant != 0 or ability.swift)
    return has_figures(book, owned) and not (acts or figures.uses or figures.recharge)


def hazards(field: Field, mover: Creature, secrets: bool) -> list[tuple[str, frozenset[Square]]]:
    """Returns the name and squares of each zone and trap that would act on a mover.

    Without `secrets` it leaves out unrevealed traps and zones, and the auras of hidden monsters.
    """
    scene = field.scene
    found = [
        (zone.power.name, zone.squares)
        for zone in zones_in(scene)
        if zone.meets(mover) and (secrets or zone.effect or not is_hidden(scene.encounter, zone.holder))
        if not zone.patch or zone.patch.known_to in ("", mover.combatant.team if secrets else PARTY)
    ]
    traps = ((trap.name, at) for trap, at in tripwires(field, mover) if secrets or not trap.unrevealed)
    return [*found, *traps]


def crossed_hazards(field: Field, mover: Creature, way: tuple[Square, ...]) -> list[str]:
    """Returns the names of the hazards that a way goes into, as far as the players know them."""
    own = field.placed(mover.combatant)
    walked = {square for each in way[1:] for square in own.at(each).squares()}
    known = hazards(field, mover, secrets=False)
    return list(dict.fromkeys(name for name, squares in known if walked & squares))
