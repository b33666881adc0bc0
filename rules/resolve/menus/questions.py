"""Which menus a creature has, and the question that follows each answer."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from rules.book.schema.moves import STANDARD
from rules.creatures.creature import Creature
from rules.creatures.figures import PowerSums
from rules.creatures.knowledge import is_emptied
from rules.creatures.modifiers import current
from rules.creatures.riding import MOUNTED
from rules.creatures.routine import attacks_a_round, strikes_of
from rules.resolve.abilities import is_used
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.travel import FEET_MOVED, STEPPED, feet_left
from rules.resolve.casting import spell_named
from rules.resolve.item_plays import USED_ITEM
from rules.resolve.menus import any_square, squares
from rules.resolve.menus.prompts import Prompt, Question
from rules.resolve.menus.targets import foes, likeliest, unmapped, whom
from rules.resolve.menus.toggles import metamagic, stances
from rules.resolve.repertoire import MENUS, moves
from rules.resolve.repertoire.aims import forms_of, spell_forms
from rules.resolve.repertoire.choices import Choice, Menu
from rules.resolve.repertoire.reactions import reactions
from rules.scene import Scene
from rules.state.play import Options, Play

_NEED_A_FOE = ("attack", "full-attack", "maneuver")
# A longer list, such as a whole class's spells, is not weighed until one is picked.
_WEIGHED, _SPELLS_WEIGHED = 100, 50
_QUICKENED = "quickened"


def menus_of(scene: Scene, id: int) -> list[Menu]:
    """Returns the menus that the creature has something in, and actions left for. It weighs no play."""
    actor = scene.creature(id)
    if actor.having("no-actions"):
        return []
    opposed = any(foes(scene, actor))
    return [
        menu
        for menu, choices in MENUS.items()
        if (opposed or menu not in _NEED_A_FOE)
        and has_time_for(actor, menu)
        and (any(choices(actor)) or (menu == "move" and actor.combatant.square))
    ]


def has_time_for(actor: Creature, menu: Menu) -> bool:
    """Tells whether what is left of the turn pays for something in the menu."""
    spent = actor.combatant.spent
    if not spent.get("actions"):
        return True
    left, made = (current(actor, "actions") or 0) - spent["actions"], spent.get("attacks", 0)
    in_sequence = made > 0 and (left > 0 or made > 1) and _has_more_attacks(actor, made)
    if menu == "move":
        may_step = not (spent.get(FEET_MOVED) or spent.get(STEPPED))
        return actor.has(MOUNTED) or left > 0 or feet_left(actor) > 0 or may_step
    costs = (
        0 if owned.ability.swift else PowerSums(actor, owned).number(owned.ability.cost)
        for owned in filter(is_used, actor.abilities)
    )
    if menu == "use" and any(cost <= left for cost in costs):
        return True
    if menu == "cast" and left < STANDARD:
        return _has_a_swift_spell(actor)
    if menu == "full-attack":
        return in_sequence
    return left >= STANDARD or (in_sequence and menu in _NEED_A_FOE)


def _has_more_attacks(actor: Creature, made: int) -> bool:
    """Goes by the sheet's full attack, and then by what the book makes of it."""
    if made < attacks_a_round(actor):
        return True
    fresh = Creature(actor.book, replace(actor.combatant, spent={}), actor.in_fight)
    return made < len(strikes_of(fresh, Play("attack", actor.id, full=True)))


def _has_a_swift_spell(caster: Creature) -> bool:
    plays = (choice.play for choice in islice(MENUS["cast"](caster), _SPELLS_WEIGHED))
    return _QUICKENED in metamagic(caster) or any(
        _QUICKENED in play.options
        or (play.power and "swift" in spell_named(caster.book, play.power.spell).time)
        for play in plays
    )


def first_prompt(scene: Scene, id: int, menu: Menu, options: Options | None = None) -> Prompt:
    """Returns what the menu holds, less whatever has no target, and what is in reach first.

    Each play gains the `options`. For a player, hand in the scene as `known_to` them.
    """
    choices = [*(reactions if menu == "react" else MENUS[menu])(scene.creature(id))]
    if options:
        choices = [c._replace(play=replace(c.play, options=c.play.options | options)) for c in choices]
    if len(choices) > (_SPELLS_WEIGHED if menu == "cast" else _WEIGHED):
        return Prompt("what", choices)
    weighed = (choice._replace(weighed=likeliest(scene, choice.play)) for choice in choices)
    kept = [choice for choice in weighed if choice.weighed and not _lacks_a_dc(choice)]
    kept.sort(key=lambda choice: (bool(choice.section), not (choice.weighed and choice.weighed.check)))
    if menu == "move" and scene.combatant(id).square:
        kept += squares.destinations(scene, scene.creature(Field(scene).carrier(scene.combatant(id)).id))
    return Prompt("what", kept)


def _lacks_a_dc(choice: Choice) -> bool:
    """Tells whether it is one of the other actions, and rolls against a number that must be typed."""
    check = choice.weighed and choice.weighed.check
    if not check or (check.target and is_emptied(check.target) and check.move.against):
        return False
    return bool(choice.section == moves.OTHER and check.roll.die and check.against.base is None)


def prompt_after(scene: Scene, play: Play, answered: Question) -> Prompt | None:
    """Returns the next question about the play, or None once it is ready to be made."""
    if play.aim.way or answered == "where":
        return None
    if answered == "column":
        return any_square.squares_in_column(scene, play)
    if answered == "what":
        return Prompt("form", list(_forms(unmapped(scene, play.actor), play)) or [Choice("", play)])
    if answered == "form":
        return whom(scene, play)
    if places := any_square.places_for_a_summons(scene, play):
        return Prompt("where", places)
    return Prompt("where", squares.where(scene, play)) if squares.needs_a_square(scene, play) else None


def only_answer(scene: Scene, which: Menu, step: Prompt) -> Play | None:
    """Returns the answer to a question that need not be asked."""
    choices = step.choices
    if step.asks == "whom" and which in ("attack", "full-attack"):
        choices = [each for each in choices if each.weighed and each.weighed.check] or choices
    # Nobody is moved on the map without seeing where to.
    if len(choices) != 1 or choices[0].play.aim.way or step.asks == "where":
        return None
    only, actor = choices[0], scene.creature(choices[0].play.actor)
    if step.asks == "what":
        # The tap that opens a menu spends no item and no reaction, and passes over no toggle.
        toggles = stances(actor) if which == "use" else metamagic(actor) if which == "cast" else []
        return None if toggles or which in ("react", "move") or USED_ITEM.read(only.play) else only.play
    if step.asks != "whom":
        return only.play
    # A last choice that earns a warning is still shown, so that a second tap does not act twice.
    warned = only.weighed and only.weighed.bar
    aimed = only.play.target is not None and any_square.can_be_aimed(scene, only.play)
    return None if warned or aimed else only.play


def _forms(scene: Scene, play: Play) -> Iterator[Choice]:
    if play.power:
        for cast in spell_forms(scene, play):
            word = cast.power.choice if cast.power else ""
            yield Choice(scene.book.label(word) if word in scene.book.stats else word.replace("-", " "), cast)
    elif first := likeliest(scene, play):
        modifiers = scene.book.moves[play.move].modifiers
        for form in forms_of(scene, replace(play, target=first.play.target)):
            if form.check:
                for key in form.play.options.keys() - play.options.keys():
                    yield Choice(key.replace("-", " "), replace(form.play, target=None), modifiers[key].text)
