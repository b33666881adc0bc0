"""A character and its seat at one table, each brought up to date with the other.

A character's figures are its wounds, effects and spent uses. Its own counters go with its sheet instead.
"""

from typing import Any

from msgspec.structs import replace

from rules.creatures.own_counters import own_counters
from rules.resolve.effects.conditions import lasting
from rules.scene import Scene
from rules.scene.arrivals import named
from rules.state.character import Character
from rules.state.encounter import Combatant, Effect
from rules.state.sheet import Stats

# The figures that mean the same at every table.
PORTABLE_FIELDS = ("wounds", "nonlethal", "temp", "sundered", "damaged", "drained", "stances", "used")
# Ids mean nothing at another table, so this stands for the bearer as the caster of its own effect.
_BEARER = 0


def is_fighting(seat: Combatant) -> bool:
    return seat.initiative is not None


def is_away(character: Character, channel: str) -> bool:
    """Tells whether the character is in a fight in some other channel."""
    return character.fight not in ("", channel)


def follow(scene: Scene, id: int, character: Character, channel: str) -> None:
    """Brings a seat up to date with its character. In a second fight it keeps figures of its own."""
    seat = scene.combatant(id)
    local = {key: value for key, value in seat.local.items() if character.stats.get(key) == value}
    stats = _overlaid(character.stats, seat.stats, local)
    fields: dict[str, Any] = {"stats": stats, "local": local, "portrait": character.portrait}
    if seat.name != character.name and named(scene.encounter, character.name) in (None, seat):
        fields["name"] = character.name
    if is_fighting(seat) and character.fight != channel:
        fields["used"] = _with_own_counters(seat.used, character.used, character.stats)
    else:
        fields |= {name: getattr(character, name) for name in PORTABLE_FIELDS}
        effects = character.effects
        if is_away(character, channel):
            effects = tuple(map(_without_dc, effects))
        if effects or seat.effects:
            fields["effects"] = _seated_effects(scene, seat, effects)
    if changed := {name: value for name, value in fields.items() if getattr(seat, name) != value}:
        scene.edit(id, **changed)


def with_figures(scene: Scene, seat: Combatant, character: Character) -> Character:
    """Returns the character with the seat's wounds, effects and counters."""
    effects = tuple(_portable(scene, seat, e) for e in seat.effects if not _is_tied(scene, e))
    return replace(character, effects=effects, **{name: getattr(seat, name) for name in PORTABLE_FIELDS})


def with_counters(seat: Combatant, character: Character) -> Character:
    """Returns the character with what the seat's own counters hold, and its other figures as they are."""
    return replace(character, used=_with_own_counters(character.used, seat.used, character.stats))


def _with_own_counters(used: dict[str, int], source: dict[str, int], stats: Stats) -> dict[str, int]:
    return _overlaid(used, source, own_counters(stats))


def _overlaid(values: dict[str, Any], source: dict[str, Any], keys: dict[str, Any]) -> dict[str, Any]:
    """Returns the values with these keys as the source has them, or lacks them."""
    if not keys:
        return values
    kept = {key: value for key, value in values.items() if key in source or key not in keys}
    return kept | {key: source[key] for key in keys if key in source}


def _is_tied(scene: Scene, effect: Effect) -> bool:
    """Tells whether an effect means nothing at another table, as a hold or a feint does."""
    if effect.foe or effect.recheck or effect.table_only:
        return True
    condition = scene.book.conditions.get(effect.name)
    if not (effect.source and condition):
        return False
    held = (
        name for key, found in scene.book.conditions.items() if found.holds for name in (key, *found.holds)
    )
    return condition.source_only or effect.name in held


def rounds_left(scene: Scene, effect: Effect) -> int:
    fight = scene.encounter.fight
    return max(1, effect.expiry.round - max(fight.round, 1)) if effect.expiry and fight else effect.rounds


def _portable(scene: Scene, seat: Combatant, effect: Effect) -> Effect:
    """Returns an effect with no ids of this table, and with the rounds that it has left."""
    if power := effect.power:
        power = replace(power, user=_BEARER if power.user == seat.id else None)
    return replace(effect, source=None, expiry=None, rounds=rounds_left(scene, effect), power=power)


def _without_dc(effect: Effect) -> Effect:
    """Leaves out the DC and dice of someone else's power, as its fight may be hiding them."""
    if effect.power and effect.power.user != _BEARER:
        return replace(effect, power=None, course=None)
    return effect


def _seated_effects(scene: Scene, seat: Combatant, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Returns the seat's effects as the character has them. One that it has already keeps its ids."""
    missing, kept = list(effects), []
    for effect in seat.effects:
        if _is_tied(scene, effect):
            kept.append(effect)
        elif (portable := _portable(scene, seat, effect)) in missing:
            missing.remove(portable)
            kept.append(effect)
    for effect in missing:
        power = effect.power
        if power and power.user == _BEARER:
            power = replace(power, user=seat.id)
        kept.append(lasting(scene, replace(effect, rounds=0, power=power), effect.rounds, None))
    return tuple(kept)
