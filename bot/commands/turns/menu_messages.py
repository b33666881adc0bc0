"""One question of a turn's menu as a private message, with its toggles and its ways out."""

from collections import Counter
from collections.abc import Collection
from functools import cache

from msgspec.structs import replace

from bot.context.context import Context
from bot.context.turn_buttons import last_plays, menu_buttons, stance_buttons
from bot.messages.menus import MENU_CHOICES
from bot.replies.board import board_of
from bot.replies.buttons import PICK
from bot.replies.menus import descriptions, menu_label, prompt
from bot.store.entries import StoredButton
from grammar.command import quoted
from grammar.errors import Refusal
from rules.fight.turns import acting, order
from rules.grid.squares import distance
from rules.names import sentence
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import rule_for
from rules.resolve.casting import CAST, spell_named
from rules.resolve.counters import why_unusable
from rules.resolve.menus import any_square
from rules.resolve.menus.prompts import Prompt
from rules.resolve.menus.squares import GO
from rules.resolve.menus.toggles import casting_options
from rules.resolve.repertoire import MENUS
from rules.resolve.repertoire.choices import Menu
from rules.scene import Scene
from rules.state.encounter import Combatant
from rules.state.play import Play

SQUARE, _MORE = "square", ", more"
# So many choices are buttons: more where they have short names. Of a longer list, only the likeliest are.
_TAPS, _SHORT_TAPS, _LIKELIEST = 10, 18, 5
# A longer list is a whole class's, and not the spells of one sheet.
_OWN_SPELLS = 75
_NOWHERE = "There is nowhere to go with that. Where no foe threatens the way, Move will do."
_NOTHING: dict[Menu, str] = {
    "attack": "has no attack to make on anyone here",
    "full-attack": "has no full attack to make on anyone here",
    "maneuver": "has no maneuver that works on anyone here",
    "cast": "has no spell to cast now",
    "use": "has no ability to use now",
    "move": "has nowhere to go",
    "react": "has no reaction to make now",
}


def ask(context: Context, known: Scene, which: Menu, step: Prompt, so_far: Play | None, id: int = 0) -> None:
    """Puts one question as a private menu: about the play so far, or else for the creature with this id."""
    scene, reply, id = context.scene, context.reply, so_far.actor if so_far else id
    ways_out = (
        _ways_out(context, known, which, id) if so_far is None else _back(context, known, which, step, so_far)
    )
    if not (so_far or step.choices or ways_out):
        raise Refusal(f"{scene.combatant(id).name} {_NOTHING[which]}.")
    if so_far and not step.choices and len(ways_out) < 2:
        raise Refusal("Nobody here can be its target." if step.asks == "whom" else _NOWHERE)
    what = _name(context, so_far) if so_far else menu_label(which)
    reply.title, reply.ephemeral, reply.step = f"{scene.combatant(id).name}: {what}", True, True
    context.bound |= {combatant.id for combatant in context.encounter.combatants}
    if scene.combatant(id).square and (which == "move" or step.asks in ("column", "where")):
        reply.board = board_of(scene, view="close")

    @cache
    def hidden(id: int | None) -> bool:
        return context.hidden(id) and not context.is_gm

    notes, lines = descriptions(known, step, hidden, scene)
    context.say(*notes, "" if step.choices or so_far else f"{scene.combatant(id).name} {_NOTHING[which]}.")
    headings = _headings(step, prompt(which, step.asks, step.several))
    taps = _taps(context, step, headings)
    choices = [
        StoredButton(
            choice.name if step.asks in ("whom", "column", "where") else sentence(choice.name),
            f"menu {which} {step.asks}",
            by=id,
            lasts="turn",
            group=PICK,
            play=choice.play,
            menu=headings[at],
            description=lines[at],
            several=step.several,
            tap=at in taps,
        )
        for at, choice in enumerate(step.choices)
    ]
    reply.buttons += sorted(choices, key=lambda choice: choice.menu.endswith(_MORE))
    checks = [choice.weighed.check for choice in step.choices if choice.weighed and not choice.section]
    if checks and not any(checks) and which not in ("move", "react") and scene.combatant(id).square:
        ways_out.append(_opening("Move", "move", id))
    reply.buttons += ways_out


def _headings(step: Prompt, question: str) -> list[str]:
    """Returns each choice's heading. A long section's tail has its own, and comes last."""
    seen: Counter[str] = Counter()
    headings = []
    for choice in step.choices:
        seen[choice.section] += 1
        overflows = choice.section and seen[choice.section] > MENU_CHOICES
        headings.append(choice.section + _MORE if overflows else choice.section or question)
    return headings


def _taps(context: Context, step: Prompt, headings: list[str]) -> Collection[int]:
    """Returns the places of the choices that are worth a button."""
    first = [at for at, heading in enumerate(headings) if heading == headings[0]]
    spells = [(at, each.play) for at, each in enumerate(step.choices) if each.play.move == CAST]
    short = step.asks in ("form", "column", "where") or (step.asks == "what" and spells)
    fits = len(first) <= (_SHORT_TAPS if short else _TAPS)
    taps = first if fits else first[:_LIKELIEST] if step.asks == "whom" else []
    if step.asks != "what" or not spells:
        return taps
    earlier = last_plays(context, spells[0][1].actor, CAST, _LIKELIEST)
    lately = {play.power.spell for play in earlier if play.power}
    keys = {at: play.power.spell for at, play in spells if play.power}
    # A spell that asks its kind as well as its target has no tap to spare for a dropdown.
    asking = (at for at, key in keys.items() if len(keys) <= _OWN_SPELLS and _has_kinds(context, key))
    likeliest = (*(at for at, key in keys.items() if key in lately), *asking)
    return taps + list(dict.fromkeys(likeliest))[:_TAPS]


def _has_kinds(context: Context, key: str) -> bool:
    spell = spell_named(context.book, key)
    return bool(spell.choices or spell.summons)


def _name(context: Context, play: Play) -> str:
    if play.power:
        return sentence(play.power.name)
    name, weapon = ("Full attack", "") if play.full else (context.book.moves[play.move].name, play.weapon)
    return ", ".join(filter(None, (name, weapon, *(key.replace("-", " ") for key in play.options))))


def _opening(label: str, words: str, id: int) -> StoredButton:
    return StoredButton(label, f"menu {words}", by=id, lasts="turn", presses="any")


def _pick_a_square(which: Menu, play: Play) -> StoredButton:
    return replace(_opening("Pick a square", f"{which} {SQUARE}", play.actor), play=play)


def _back(context: Context, known: Scene, which: Menu, step: Prompt, play: Play) -> list[StoredButton]:
    """Returns the buttons under a later question."""
    walks = step.asks == "where" and not play.aim.at and rule_for(context.book, play).way == "walk"
    aims = step.asks in ("whom", "where") and not play.aim.at and any_square.can_be_aimed(known, play)
    back = _opening("Back", which, play.actor)
    found = [back, _pick_a_square(which, play)] if (walks and step.choices) or aims else [back]
    if context.button and context.button.play:
        return found
    # The first question was not asked.
    return found[1:] + _ways_out(context, known, which, play.actor)


def _ways_out(context: Context, known: Scene, which: Menu, id: int) -> list[StoredButton]:
    """Returns the buttons under a menu's first question: its toggles, and others whom it could be for."""
    actor, up, found = known.creature(id), acting(context.encounter), []
    if which == "cast" and any(MENUS[which](actor)):
        on = [word for word in context.text.split()[1:] if word in casting_options(actor)]
        for key in casting_options(actor):
            words = " ".join(each for each in (*on, key) if each != key or key not in on)
            label = f"{key.capitalize()}: {'on' if key in on else 'off'}"
            found.append(replace(_opening(label, f"cast {words}", id), primary=key in on))
    elif which in ("attack", "full-attack", "use"):
        found += stance_buttons(actor)[:_LIKELIEST]
    elif which == "move" and actor.combatant.square and GO in context.book.moves:
        found.append(_pick_a_square(which, Play(GO, Field(known).carrier(actor.combatant).id)))
    elif which == "react":
        for owned in actor.abilities:
            if owned.ability.rerolls and not why_unusable(actor, owned):
                line = f"use {owned.key} as {quoted(actor.name)}"
                found.append(StoredButton(sentence(owned.name), line, by=id, lasts="turn", group=PICK))
        if actor.combatant.waiting == "ready":
            found += menu_buttons(context, [actor.combatant], by=id)
    sharing = [c for c in up if context.controls(c)] if any(c.id == id for c in up) else []
    others = (c for c in (able_to_react(context) if which == "react" else sharing) if c.id != id)
    able = (c for c in others if not context.scene.creature(c.id).having("no-actions"))
    return found + [replace(_opening(f"As {c.name}", which, c.id), menu="Or someone else") for c in able]


def able_to_react(context: Context) -> list[Combatant]:
    """Returns whom the speaker could react with: their own first, and of those the nearest foes."""
    scene, up = context.scene, acting(context.encounter)
    field = Field(scene) if up and up[0].square and not up[0].unrevealed else None

    def rank(c: Combatant) -> tuple[bool, bool, bool, int]:
        theirs = field.space(c) if field else None
        feet = distance(field.placed(up[0]), theirs) if field and theirs else 0
        return c.owner not in ("", context.speaker.id), c in up, bool(up) and c.team == up[0].team, feet

    able = (c for c in order(context.encounter) if not scene.creature(c.id).having("no-actions"))
    return sorted(filter(context.controls, able), key=rank)
