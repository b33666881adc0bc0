"""The options that a menu switches on and off."""

from rules.creatures.abilities import Owned
from rules.creatures.creature import Creature
from rules.resolve.casting import CAST

_DEFENSIVELY = "defensively"


def stances(actor: Creature) -> list[Owned]:
    """Returns the feats that can be kept on for every attack, as they cost no use and name no more foes."""
    return [
        owned
        for owned in actor.abilities
        if (option := owned.ability.option) and owned.key in actor.book.moves["attack"].modifiers
        if tuple(owned.ability.when) == ("use",) and "uses" not in owned.ability.numbers
        if not option.more_foes
    ]


def metamagic(caster: Creature) -> list[str]:
    """Returns the options that its feats add to a spell, each named for its feat, as `empowered` is."""
    verbs = [owned.key.removesuffix("-spell") for owned in caster.abilities if owned.key.endswith("-spell")]
    return [key for key in caster.book.tables["metamagic"].steps if key.startswith(tuple(verbs))]


def casting_options(caster: Creature) -> list[str]:
    """Returns what can be switched on before a spell is picked."""
    guarded = caster.in_fight and _DEFENSIVELY in caster.book.moves[CAST].modifiers
    return [_DEFENSIVELY, *metamagic(caster)] if guarded else metamagic(caster)
