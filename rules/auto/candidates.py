"""The part of a creature's repertoire that could harm a foe or help an ally."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.json import encode
from msgspec.structs import replace

from rules.auto.appraisal import Appraiser, afresh
from rules.book.ability_options import FREE
from rules.book.book import Book
from rules.book.schema.moves import MOVE_ACTION, STANDARD, Move
from rules.creatures.creature import Creature
from rules.creatures.routine import routine
from rules.resolve.battle_map.map_context import is_a_charge
from rules.resolve.battle_map.zones import auras_owned
from rules.resolve.casting import AGAIN, POTION, spell_named
from rules.resolve.powers import is_a_power, use_in, with_its_time
from rules.resolve.repertoire import choices_of
from rules.resolve.repertoire.aims import aims_of, spell_forms
from rules.scene import Scene
from rules.state.play import Play

# So many spells are weighed, the highest first, and so many forms of each play.
_SPELLS, _FORMS = 12, 2
_ANY_NUMBER = 100
# The highest Intelligence of an animal.
_ANIMAL = 2


class Candidate(NamedTuple):
    play: Play
    # Whom it may be aimed at, where None is no target, and at how many at once.
    aims: frozenset[int | None]
    most: int
    # The least of a turn that it takes.
    cost: int
    # All that it does for an ally is to heal.
    heals: bool = False


def worth_weighing(scene: Scene, actor: Creature, appraiser: Appraiser) -> list[Candidate]:
    """Returns attacks, abilities, spells and maneuvers, in that order."""
    me = actor.combatant
    dead = (c.id for c in scene.encounter.combatants for effect in c.effects if effect.name == "dead")
    rests_on = me.id, appraiser.state(me), scene.encounter.next_id, *sorted(dead)

    def listed() -> list[Candidate]:
        fresh = afresh(scene)
        rested = fresh.creature(me.id)

        def forms(play: Play) -> list[Candidate]:
            work = _of_a_power if play.power else _of_a_move
            return appraiser.kept((rests_on, encode(play)), lambda: list(work(fresh, rested, play)))

        plays = sorted((each.play for each in choices_of(rested)), key=partial(_place, actor.book))
        found, spells = list[Candidate](), 0
        for play in plays:
            is_a_spell = bool(play.power and play.power.spell)
            idle = spells == _SPELLS if is_a_spell else _is_out_of_place(scene, actor, play)
            if not idle and (each := forms(play)):
                found, spells = found + each, spells + is_a_spell
        return found

    return appraiser.kept((rests_on, not me.square, *me.used.items()), listed)


def _is_out_of_place(scene: Scene, actor: Creature, play: Play) -> bool:
    """A charge needs a map to show that there is room, and on a map an aura acts by itself."""
    if not actor.combatant.square:
        return is_a_charge(scene.book, play)
    auras = auras_owned(scene, actor.combatant)
    return any(play.power and play.power.name == owned.name for owned, _ in auras)


def _place(book: Book, play: Play) -> tuple[int, int]:
    if not play.power:
        return 0 if "weapon" in book.moves[play.move].traits else 3, 0
    if not play.power.spell:
        return 1, 0
    return 2, -min(spell_named(book, play.power.spell).levels.values(), default=0) - 2 * len(play.options)


def _of_a_move(scene: Scene, actor: Creature, play: Play) -> Iterator[Candidate]:
    move = scene.book.moves[play.move]
    # Such a move follows a hit or a hold, which offers it.
    if FREE in play.options:
        return
    remedies = (actor.condition(effect).remedy for effect in actor.effects)
    # Of the moves that go somewhere, only a charge finds its own way.
    stays = "movement" not in move.traits or is_a_charge(scene.book, play)
    # An animal knows no maneuver but those that its attacks bring.
    clever = "int" not in actor.stats or (actor.score("int") or 0) > _ANIMAL
    knows = clever or "weapon" in move.traits or is_a_charge(scene.book, play)
    if move.target == "holder" or play.move in remedies or (stays and knows and _harms(move)):
        picks = [{key: 1} for key, modifier in move.modifiers.items() if modifier.condition]
        forms = [replace(play, options=play.options | pick) for pick in picks[:_FORMS]] or [play]
        if play.move == "attack" and play.options and not play.full and len(routine(actor, play)) > 1:
            forms.append(replace(play, full=True))
        yield from (
            Candidate(form, frozenset(aims_of(scene, play)), 1, min(move.cost, STANDARD)) for form in forms
        )


def _harms(move: Move) -> bool:
    """To finish off the helpless is the GM's choice."""
    if "kills" in move.traits or move.any_time or move.follows or move.target != "required":
        return False
    return move.damage in ("weapon", "dice") or ("maneuver" in move.traits and bool(move.gives("target")))


def _of_a_power(scene: Scene, actor: Creature, play: Play) -> list[Candidate]:
    assert play.power
    spell = scene.book.spells.get(play.power.spell) if play.power.spell else None
    summons = bool(spell and spell.summons)
    if not is_a_power(play) or (spell and (spell.casting_rounds > 1 or not (summons or spell.does))):
        return []
    found = []
    for form in (spell_forms(scene, play) or [play])[:_FORMS]:
        use = use_in(scene, actor, form)
        power, team = use.power, actor.combatant.team
        quick = not {"swift", "quickened"}.isdisjoint(with_its_time(actor, form).options)
        cost = 0 if quick else MOVE_ACTION if AGAIN in form.options or not spell else STANDARD
        if summons:
            found.append(Candidate(form, frozenset([None]), 1, cost))
        elif any(row.steps for row in power.outcomes) and not power.has("dispels"):
            allies = (each.id for each in scene.encounter.combatants if each.team == team)
            friendly = power.targets == "allies" or POTION in form.options
            aims = frozenset(allies if friendly else aims_of(scene, form))
            most = max(1, use.number(power.most_targets)) if power.most_targets else _ANY_NUMBER
            single = power.targets in ("one", "self") or power.shots
            heals = (power.cures or power.has("heals")) and not power.has("lingers")
            found.append(Candidate(form, aims, 1 if single else most, cost, heals))
    return found
