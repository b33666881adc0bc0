"""The slot, prepared spell or daily use that a casting spends."""

from rules.book.schema.spells import Spell
from rules.creatures.casters import spell_name
from rules.creatures.creature import Creature
from rules.creatures.spell_lists import Known, first_caster, known_spells, slot
from rules.resolve.spontaneous import given_up, has_left, spontaneous_class
from rules.state.play import Play


def casting_cost(
    user: Creature, play: Play, spell: Spell, known: Known | None, caster: str, level: int, raised: int
) -> tuple[str, str]:
    """Returns the counter that the casting spends, and why it cannot."""
    assert play.power
    key, name = play.power.spell, spell.name.lower()
    lost = None
    if swaps := spontaneous_class(user, key) == caster != "":
        lost = given_up(user, caster, level, play.power.instead_of)
    if play.power.instead_of and not swaps:
        return "", f"{user.name} cannot cast {name} in a prepared spell's place."
    if play.power.instead_of and not lost:
        other = spell_name(user.book, play.power.instead_of)
        return "", f"{user.name} has no {other} of level {level} or higher to give up, but for a domain's."
    counter, refusal = _listed_cost(user, play, name, known, caster, level, raised)
    return (lost.counter, "") if lost and (refusal or play.power.instead_of) else (counter, refusal)


def _listed_cost(
    user: Creature, play: Play, name: str, known: Known | None, caster: str, level: int, raised: int
) -> tuple[str, str]:
    assert play.power
    if user.built and user.built.casters:
        own = (each for each in user.built.casters if each.name == caster)
        counted = any(each.can_improvise(play.power.spell, raised) for each in own)
    else:
        counted, caster = "slots" in user.stats, ""
    slots = slot(level, known.list.caster if known else caster, first_caster(user)) if level else ""
    changed = known and any(
        m in play.options and m not in known.listed.metamagic for m in user.book.tables["metamagic"].steps
    )
    if known and not (changed and known.list.kind != "spell-like"):
        counter = known.counter
    elif counted or (known and known.list.kind == "known"):
        counter = slots
    elif (user.built or known_spells(user)) and "cl" not in play.options:
        return "", f"{user.name}'s sheet does not list {'it with that metamagic' if known else name}."
    else:
        counter = ""
    if not counter or has_left(user, counter):
        return counter, ""
    if counted and known and known.list.kind == "prepared" and has_left(user, slots):
        return slots, ""
    return counter, f"{user.name} has no {f'level {level} slot' if counter == slots else name} left."
