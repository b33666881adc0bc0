"""A caster ending a spell of its own."""

from collections.abc import Container

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.hints import Hint, hinted
from rules.names import squash
from rules.resolve.casting import spell_named
from rules.resolve.effects.clearing import clear_effects
from rules.scene import Scene


def dismiss_spell(scene: Scene, casters: Container[int], name: str) -> str:
    """Ends these casters' newest zone or spell of this name, and returns its name if there is one."""
    everyone, typed = scene.encounter.combatants, squash(name)
    named = [
        effect
        for holder in everyone
        for effect in holder.effects
        if (power := effect.power) and power.user in casters and (effect.zone or power.spell)
        if typed == squash(power.name) or power.spell == scene.book.spells.names.get(typed)
    ]
    newest = max(reversed(named), key=lambda effect: bool(effect.zone), default=None)
    if not (newest and (power := newest.power)):
        return ""
    spell = spell_named(scene.book, power.spell)
    if not (newest.zone or "(D)" in spell.duration or spell.sustained):
        raise Refusal(hinted(f"{spell.name} cannot be dismissed.", Hint.CLEAR_THE_SPELL))
    for each in everyone:
        if holder := scene.encounter.find(each.id):
            # What clings has a DC of its own, and is part of the same casting.
            ending = [e for e in holder.effects if e.power and replace(e.power, dc=power.dc) == power]
            clear_effects(scene, holder.id, ending)
    return power.name
