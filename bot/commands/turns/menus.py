"""Playing a turn from private menus."""

from typing import cast

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.declaration import ACTOR, command
from bot.commands.moves import moves
from bot.commands.turns.menu_messages import SQUARE, able_to_react, ask
from bot.context.context import Context
from bot.context.secrecy import known_scene, known_to_its_player
from bot.context.turn_buttons import NAMED_ATTACK, last_plays, menu_buttons, react_button
from bot.replies.menus import menu_label
from grammar.errors import Refusal
from rules.fight.turns import acting, next_to_act
from rules.names import sentence
from rules.resolve.menus import any_square
from rules.resolve.menus.prompts import Prompt, Question
from rules.resolve.menus.questions import first_prompt, has_time_for, menus_of, only_answer, prompt_after
from rules.resolve.menus.usual_attacks import is_unbarred, usual_attacks
from rules.resolve.options import check_stored
from rules.resolve.repertoire.choices import Menu
from rules.scene import Scene
from rules.state.encounter import Combatant
from rules.state.play import Play

_NAMES_IN_A_LINE = 20


@command("actions", "[as NAME]", ("actions",), slots=(ACTOR,), private=True, unsuggested=True)
def actions(context: Context) -> None:
    """Lists what your creature can do now, with buttons that open its menus."""
    binder = Binder(context.text)
    actor = combatants.actor(context, binder)
    binder.finish("actions as Mira")
    context.seat_arrivals()
    known, lines = known_to_its_player(context, actor), []
    for menu in menus_of(known, actor.id):
        if menu == "move" and actor.square:
            # Finding the places costs more than any other menu, so it waits for the button.
            lines.append("Move: next to a foe, into a flank, a 5-foot step, or away")
            continue
        choices = first_prompt(known, actor.id, menu).choices
        names = [sentence(each.name) for each in choices if not each.weighed or each.weighed.check]
        more = f", and {len(names) - _NAMES_IN_A_LINE} more" if len(names) > _NAMES_IN_A_LINE else ""
        if names:
            lines.append(f"{menu_label(menu)}: {', '.join(names[:_NAMES_IN_A_LINE])}{more}")
    context.reply.title = f"What {actor.name} can do"
    context.say(*lines or [_why_nothing(context, actor)], about=actor.id)
    context.reply.buttons += menu_buttons(context, [actor], by=actor.id)
    if acting(context.encounter):
        context.reply.buttons.append(react_button(actor.id))


def _why_nothing(context: Context, actor: Combatant) -> str:
    if cause := context.scene.creature(actor.id).having("no-actions"):
        return f"Nothing, while {cause.lower()}."
    if actor.spent.get("actions"):
        return "Nothing more this turn."
    return "Nothing until there is a foe. `!add goblin` brings one in."


@command("menu", "", (), button_only=True)
def menu(context: Context) -> None:
    """Opens a menu, or takes the answer to one of its questions, and plays once nothing is left to ask."""
    button, scene = context.button, context.scene
    assert button
    name, *words = context.text.split()
    which = cast(Menu, name)
    step: Prompt | None
    if play := button.play:
        check_stored(context.book, play)
        context.require_control(scene.combatant(play.actor))
        known = known_scene(context, play.actor)
        if words == [NAMED_ATTACK]:
            _attack_as_usual(context, known, play)
            return
        asked = cast(Question, words[0])
        step = any_square.columns(known, play) if words == [SQUARE] else prompt_after(known, play, asked)
    else:
        actor = scene.combatant(button.by) if button.by is not None else _whose_menu(context, which)
        known = known_scene(context, actor.id)
        step = first_prompt(known, actor.id, which, dict.fromkeys(words, 1))
        if not only_answer(known, which, step):
            ask(context, known, which, step, None, actor.id)
            return
    while step and (only := only_answer(known, which, step)):
        play = only
        step = prompt_after(known, play, step.asks)
    if step:
        ask(context, known, which, step, play)
    elif play:
        _make(context, which, play)


def _attack_as_usual(context: Context, known: Scene, play: Play) -> None:
    """Makes the attack that a turn's button names. If the table has changed too much for that, it asks."""
    actor = known.creature(play.actor)
    if context.hidden(actor.id) and play.target is not None:
        # Its button could name no weapon.
        known.combatant(play.target)
        last = last_plays(context, actor.id, "attack", 1)
        found = usual_attacks(known, actor, play.target, last[0] if last else None)
        which: Menu = "move" if actor.combatant.square and has_time_for(actor, "attack") else "attack"
    else:
        found, which = [play] if is_unbarred(known, play) else [], "attack"
    if found:
        _make(context, "attack", found[0])
    else:
        ask(context, known, which, first_prompt(known, actor.id, which), None, actor.id)


def _whose_menu(context: Context, which: Menu) -> Combatant:
    if which != "react":
        return _whose_turn(context, which)
    if not (found := able_to_react(context)):
        raise Refusal("You play nobody who could react now.")
    return found[0]


def _whose_turn(context: Context, which: Menu) -> Combatant:
    """Returns the one to act, among those who are up and whom the speaker controls."""
    if not (up := acting(context.encounter)):
        raise Refusal("That turn has passed.")
    mine = [c for c in up if c.owner == context.speaker.id] or [c for c in up if context.controls(c)]
    if not mine:
        context.require_control(up[0])
    able = (c for c in mine if which in menus_of(context.scene, c.id))
    first = next_to_act(context.scene, mine)
    assert first
    return first if which in menus_of(context.scene, first.id) else next(able, first)


def _make(context: Context, which: Menu, play: Play) -> None:
    assert context.button
    # If the rules refuse it, the Force button is made from these two.
    context.button, context.line = replace(context.button, play=play), f"menu {which} where"
    moves.offered.run(context)
