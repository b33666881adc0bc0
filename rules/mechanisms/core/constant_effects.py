"""Constant spells and conditions: each gives the effects that casting or giving it would."""

from collections.abc import Iterator

from msgspec.structs import replace

from grammar.spell_list import Listed, SpellList
from rules.book.book import Book
from rules.creatures.active_effects import suppression_of
from rules.creatures.creature import Creature
from rules.creatures.spell_lists import Known, known_spells
from rules.creatures.worn_items import held_by_the_sheet
from rules.mechanisms.hooks import Mechanism
from rules.resolve.casting import CAST, ITEM, casting, key_of
from rules.resolve.delivery import bestow
from rules.resolve.use import use_of
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.nature import Constant
from rules.scene import Scene
from rules.state.belongings import EQUIPPED, GEAR, IN_TOTALS
from rules.state.encounter import EMPTY, Combatant, Effect
from rules.state.play import Play
from rules.state.power import Invoked

# A spell is worked out on the sheet without what would give it again, and without the speeds that it gave.
_LEFT_OFF = ("spells", "special", "feats", "attack", "ranged", "type", "subtypes", "fly-speed", "climb-speed")


class _AverageDice:
    def roll(self, count: int, sides: int) -> list[int]:
        return [(sides + 1) // 2] * count


class ConstantEffects(Mechanism):
    def constants(self, creature: Creature) -> tuple[Effect, ...]:
        effects = creature.combatant.effects
        rules = [
            # One that is used so many times a day is not constant.
            *(rule for owned in creature.abilities if not owned.figures.uses for rule in owned.ability.rules),
            *(rule for kind in creature.kinds for rule in kind.rules),
            *(rule for effect in effects for rule in (*effect.rules, *creature.condition(effect).rules)),
        ]
        names = [name for rule in of_kind(rules, Constant) for name in rule.names]
        if not names and "constant" not in str(creature.stats.get("spells", "")):
            return ()
        return creature.book.remembered((*names, *creature.stats.items()), _constants, creature, names)


def _constants(book: Book, creature: Creature, names: list[str]) -> tuple[Effect, ...]:
    return tuple(_effects(creature, names))


def _effects(creature: Creature, names: list[str]) -> Iterator[Effect]:
    book = creature.book
    listed = {key_of(book, known): known for known in known_spells(creature)}
    constant = {key_of(book, known): known for known in known_spells(creature) if known.listed.constant}
    for key in dict.fromkeys((*constant, *names)):
        if key in book.conditions and key not in constant:
            yield Effect(key, waits_for=suppression_of(key), innate=True)
        elif CAST in book.moves:
            yield from _as_cast(creature, key, constant.get(key) or listed.get(key))


def _as_cast(creature: Creature, key: str, known: Known | None) -> Iterator[Effect]:
    """Yields a spell's effects. One that the sheet does not list is supernatural, and is never dispelled."""
    book, spell = creature.book, creature.book.spells.get(key)
    spells, listed = (known.list, known.listed) if known else (SpellList("spell-like"), Listed(key))
    if not (spell and spell.lingers):
        return
    choice = next((word for word in spell.choices if word in listed.note.lower().split()), spell.usual)
    if spell.choices and not choice:
        return
    left_off = (*_LEFT_OFF, GEAR, EQUIPPED, IN_TOTALS)
    bare = Combatant(1, creature.name, {k: v for k, v in creature.stats.items() if k not in left_off})
    scene = Scene(book, replace(EMPTY, combatants=(bare,)), _AverageDice())
    user = scene.creature(bare.id)
    cl = listed.cl or spells.cl or user.number("cl") or user.number("hd")
    asked = Play(CAST, bare.id, options={ITEM: 1}, power=Invoked("", spell=key, choice=choice))
    cast = casting(user, replace(asked, options=asked.options | {"cl": cl}) if cl else asked)
    words = tuple(word for word in cast.invoked.descriptors if known or word != "dispellable")
    dc = listed.dc or 10 + cast.level + user.number("cha")
    invoked = replace(cast.invoked, user=None, dc=dc, descriptors=words)
    # It is on its owner alone, so nothing that it would do to others is played.
    use = replace(use_of(scene, user, invoked), rounds=1)
    if use.power.harmless:
        bestow(use, bare.id)
    for effect in scene.combatant(bare.id).effects:
        rules = tuple(held_by_the_sheet(book, creature.stats, rule) for rule in effect.rules)
        yield replace(effect, rounds=0, rules=rules, waits_for=suppression_of(invoked.name), innate=True)
