"""Whom a play may be aimed at, and the forms that it may take."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.book.book import Book
from rules.book.schema.moves import Modifier, Move
from rules.creatures.abilities import from_text
from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_emptied
from rules.resolve.casting import spell_named
from rules.resolve.counters import Lacking
from rules.resolve.effects.conditions import holder
from rules.resolve.gates import heals
from rules.resolve.powers import require_its_form, use_in
from rules.resolve.summons import summonable
from rules.resolve.use import Use
from rules.resolve.weighing import Possible, weigh
from rules.scene import Scene
from rules.state.play import Play
from rules.values.records import Names


def in_sight(scene: Scene, actor: Creature) -> list[Creature]:
    """Returns the living whom the actor can aim at, itself too."""
    inputs = (scene.encounter, actor.id, actor.combatant.owner)
    return scene.latest(in_sight, inputs, lambda: list(_in_sight(scene, actor)))


def _in_sight(scene: Scene, actor: Creature) -> Iterator[Creature]:
    for combatant in scene.encounter.combatants:
        # A character is offered nobody unrevealed, and a monster only those whom its player sees.
        unseen = combatant.unrevealed and (actor.combatant.owner or not combatant.square)
        if unseen and combatant.id != actor.id:
            continue
        waiting_to_join = scene.encounter.fight and combatant.owner and combatant.initiative is None
        if not waiting_to_join and not (creature := scene.creature(combatant.id)).has("dead"):
            yield creature


def is_hostile(move: Move) -> bool:
    """Tells whether a move is one that its target resists."""
    if move.reach or move.roller == "target":
        return True
    return any(part.whose == "target" for part in move.against.parts)


def aims_of(scene: Scene, play: Play) -> list[int | None]:
    """Returns whom a play may be aimed at: foes if it is hostile, and else allies. None is no target."""
    actor, move = scene.creature(play.actor), scene.book.moves[play.move]
    if play.power:
        return _of_a_power(scene, actor, use_in(scene, actor, play))
    if move.target == "none":
        return [None]
    if move.target == "holder":
        other = scene.encounter.find(holder(actor, move))
        return [other.id] if other else []
    team, hostile = actor.combatant.team, is_hostile(move)
    # Most of a menu's moves have the same ones.
    aimed = scene.latest(
        (aims_of, hostile),
        (scene.encounter, actor.id),
        lambda: [
            c.id for c in in_sight(scene, actor) if c.id != actor.id and (c.combatant.team != team) == hostile
        ],
    )
    return [None, *aimed] if move.target == "optional" else [*aimed]


def _of_a_power(scene: Scene, user: Creature, use: Use) -> list[int | None]:
    power = use.power
    if power.targets in ("self", "allies") or power.teleports or power.works_a_door:
        return [None]
    hostile = not power.harmless and bool(use.save or power.attack or power.resisted or not use.invoked.spell)

    # A fog or a wall is put where foes are, though it does nothing to them.
    placed = bool(power.once and use.invoked.spell)

    def suits(other: Creature) -> bool:
        ally = other.combatant.team == user.combatant.team
        if power.cures:
            # Either energy may harm a foe whose kind is not known.
            return ally == heals(use, other) or (not ally and is_emptied(other))
        return not ally if hostile or placed else ally or not power.harmless

    found: list[int | None] = [other.id for other in in_sight(scene, user) if suits(other)]
    spell = scene.book.spells.get(use.invoked.spell)
    if spell and not spell.target and not spell.does and not hostile:
        return [None]
    return [*found, None] if spell and spell.area and not spell.instant and (hostile or placed) else found


def spell_forms(scene: Scene, play: Play) -> list[Play]:
    """Returns a power that needs a choice, such as an energy, with each one. For any other play, none."""
    if not play.power or play.power.choice:
        return []
    book, key = scene.book, play.power.spell
    words = (spell_named(book, key) if key else from_text(book, play.power.text).ability).choices
    words = words or Names(summonable(scene.creature(play.actor), key))
    forms = [replace(play, power=replace(play.power, choice=word)) for word in words]
    return [form for form in forms if _is_within_its_power(scene, form)]


def _is_within_its_power(scene: Scene, form: Play) -> bool:
    """Tells whether the user's level and sheet allow this choice."""
    try:
        require_its_form(use_in(scene, scene.creature(form.actor), form))
    except Lacking:
        return False
    return True


def _forms(book: Book, key: str) -> tuple[list[str], list[str], list[str]]:
    """Returns a move's options that name a condition, those that are choices, and those that may lift a bar.

    The last leaves out mere circumstances, such as cover, which change no term of the move.
    """
    move = book.moves[key]
    tests = [each.when for each in move.forbids.values()] + [m.when for m in move.modifiers.values()]
    tested = {test.stat for test in tests if test}
    choices = {name: m for name, m in move.modifiers.items() if m.choice and not m.value}
    lifting = [name for name, m in choices.items() if f"option.{name}" in tested or _may_lift_a_bar(move, m)]
    return [name for name, m in move.modifiers.items() if m.condition], [*choices], lifting


def _may_lift_a_bar(move: Move, option: Modifier) -> bool:
    """Tells whether an option could get a play past the move's terms, and does not only change numbers."""
    changes, tested = option.changes, {each.when.stat.partition(".")[0] for each in move.forbids.values()}
    if option.lifts or (option.gains and "actor" in tested) or (option.assumes and "target" in tested):
        return True
    if changes and (changes.max_larger is not None or changes.kin is not None):
        return True
    # One that has no keys of its own is for a mechanism, which may do anything with it.
    numbers = option.roll or option.dc or option.base is not None or option.miss_chance
    return not (numbers or changes or option.gains or option.assumes)


def forms_of(scene: Scene, play: Play) -> Iterator[Possible]:
    """Yields the play weighed or, if it needs one of several options as a dirty trick does, one for each."""
    if play.power:
        yield from (weigh(scene, form) for form in spell_forms(scene, play) or [play])
        return
    picks, choices, lifting = scene.book.remembered(play.move, _forms, play.move)
    if not picks:
        if (bare := weigh(scene, play)).check:
            yield bare
            return
        picked = (
            weigh(scene, play.with_options(key)) for key in (lifting if bare.against_its_terms else choices)
        )
        yield from [each for each in picked if each.check] or [bare]
        return
    yield from (weigh(scene, play.with_options(key)) for key in picks)
