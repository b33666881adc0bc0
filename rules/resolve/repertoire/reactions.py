"""What a creature can do in someone else's turn, as choices."""

from collections.abc import Iterator

from rules.creatures.creature import Creature
from rules.creatures.routine import OPPORTUNITY
from rules.resolve.casting import spell_named
from rules.resolve.repertoire import powers
from rules.resolve.repertoire.choices import Choice
from rules.resolve.repertoire.moves import attacks
from rules.state.play import Play

_IMMEDIATE = "immediate"


def reactions(actor: Creature) -> Iterator[Choice]:
    """Yields its attacks out of turn, and then the moves, spells and abilities that are immediate actions."""
    book, weapon = actor.book, next(attacks(actor), None)
    for key, name in ((OPPORTUNITY, "Attack of opportunity"), ("held", "Held attack")):
        if weapon and (option := book.moves["attack"].modifiers.get(key)):
            yield Choice(name, Play("attack", actor.id, options={key: 1}), option.text)
    for key, move in book.moves.items():
        # The basic ones only keep the order of turns, and have commands of their own.
        if move.action.lower().startswith(_IMMEDIATE) and not move.unlisted and "basic" not in move.traits:
            yield Choice(move.name, Play(key, actor.id), move.text)
    for choice in (*powers.spells(actor), *powers.abilities(actor)):
        if _is_immediate(actor, choice.play):
            yield choice._replace(section="")


def _is_immediate(user: Creature, play: Play) -> bool:
    if play.power and play.power.spell:
        return _IMMEDIATE in spell_named(user.book, play.power.spell).time
    for key in [play.power.ability] if play.power else play.options:
        ability = user.book.abilities.get(key)
        changes = ability and ability.option and ability.option.changes
        if ability and (ability.swift == _IMMEDIATE or (changes and changes.any_time)):
            return True
    return False
