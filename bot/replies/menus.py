"""A menu's choices in words."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.json import encode
from msgspec.structs import replace

from bot.replies.creatures import health
from bot.replies.hidden_numbers import Hidden
from bot.replies.hints import with_hint
from rules.creatures.counters import counters, spending
from rules.creatures.creature import Creature
from rules.creatures.routine import strikes_of
from rules.names import counted, listed, sentence
from rules.resolve.battle_map.strikes_in_reach import is_in_reach
from rules.resolve.casting import casting
from rules.resolve.menus.prompts import Prompt, Question
from rules.resolve.menus.targets import chance_of
from rules.resolve.powers import use_in
from rules.resolve.repertoire.choices import Choice, Menu
from rules.resolve.weapon_damage import weapon_damage
from rules.scene import Scene
from rules.scene.check import Check


def menu_label(menu: Menu) -> str:
    """Returns the label of the button that opens the menu."""
    return sentence(menu.replace("-", " "))


def prompt(menu: Menu, asks: Question, several: bool) -> str:
    """Returns what a menu shows before anything is picked."""
    if asks == "whom":
        return "At whom? Pick one or more" if several else "At whom?"
    if asks != "what":
        return {"form": "Which kind?", "column": "Which column?"}.get(asks, "Where to?")
    return {
        "maneuver": "Which maneuver?",
        "cast": "Which spell?",
        "use": "Which ability?",
        "move": "Where to?",
        "react": "Which reaction?",
    }.get(menu, "With what?")


def descriptions(scene: Scene, step: Prompt, hidden: Hidden, table: Scene) -> tuple[list[str], list[str]]:
    """Returns the lines that hold for the whole menu, and the line under each choice.

    `scene` is what the reader knows. Only a target's health and conditions come from the true `table`.
    """
    bars = {choice.weighed.bar for choice in step.choices if choice.weighed}
    shared = bars.pop() if len(bars) == 1 else ""
    usual: Creature | None = None
    lines = []
    known: dict[object, str] = {}
    for choice in step.choices:
        check, bar = (choice.weighed.check, choice.weighed.bar) if choice.weighed else (None, "")
        # How far a foe can be moved rests on the margin, so the bare chance would mislead.
        slides = step.asks == "where" and check and not check.path
        odds = _odds(scene, check, hidden, known) if check and not slides else ""
        if odds and check and check.target and step.asks != "whom":
            usual = usual or check.target
            if check.target.id != usual.id:
                odds += f" on {check.target.name}"
        # Discord may cut the end off, so what matters most is first.
        facts = (
            _warning(bar if bar != shared else ""),
            odds,
            *_facts(scene, choice, step.asks, hidden, table),
        )
        lines.append(" · ".join(filter(None, facts)))
    return [
        _warning(shared),
        f"Each chance is with {usual.name} as the target." if usual else "",
    ], lines


def _warning(bar: str) -> str:
    return f"⚠ {sentence(with_hint(bar)).partition('. ')[0].rstrip('.')}" if bar else ""


def _odds(scene: Scene, check: Check, hidden: Hidden, known: dict[object, str]) -> str:
    """Returns the chance, if the speaker may know it. `known` saves working it out for each of a horde."""
    if not (check.roll.die or check.play.power):
        return ""
    unseen = check.target and check.target.combatant.unrevealed and check.actor.combatant.owner
    if unseen or any(map(hidden, (check.play.actor, check.play.target, *check.play.others))):
        return ""
    alike = check.target and replace(check.target.combatant, id=0, name="", tie_break=(), initiative=None)
    key = encode((replace(check.play, target=None), check.roll, replace(check.against, owner=None), alike))
    if key not in known:
        chance = chance_of(scene, check)
        known[key] = "" if chance is None else f"{float(chance):.0%}"
    return known[key]


def _facts(scene: Scene, choice: Choice, asks: Question, hidden: Hidden, table: Scene) -> Iterator[str]:
    check = choice.weighed.check if choice.weighed else None
    text = choice.text.partition(". ")[0].partition(": `!")[0].replace("`", "").rstrip(".")
    if asks == "where" and check and check.play.aim.area:
        yield _caught(scene, check)
    elif asks != "whom":
        yield from (_left(scene, check), text or _strikes(scene, check)) if check else [text]
    elif check and check.play.aim.area:
        yield _caught(scene, check)
    elif choice.play.others:
        yield counted(1 + len(choice.play.others), "target")
    elif choice.play.target is not None:
        yield ", ".join(key for key in ("flanking", "cover") if check and key in check.play.options)
        yield from _state(table.creature(choice.play.target), hidden(choice.play.target))


def _caught(scene: Scene, check: Check) -> str:
    """Returns who is in the area, with the actor's allies first so that they are not cut off."""
    inside = (scene.combatant(id) for id in (check.play.target, *check.play.others) if id is not None)
    names = [c.name for c in sorted(inside, key=lambda c: c.team != check.actor.combatant.team)]
    return f"catches {listed(names, 'and')}" if names else ""


def _state(target: Creature, hidden: bool) -> Iterator[str]:
    yield health(target, hidden)
    names = (target.book.label(e.name) for e in target.shown if e.name in target.book.conditions)
    yield ", ".join(names).lower()


def _left(scene: Scene, check: Check) -> str:
    play = check.play
    if not play.power:
        return ""
    name = (
        casting(check.actor, play).counter
        if play.power.spell
        else spending(check.actor, use_in(scene, check.actor, play).sums.owned)[0]
    )
    counter = counters(check.actor).get(name)
    return f"{counter.left} left" if counter and counter.refills != "recharge" else ""


def _strikes(scene: Scene, check: Check) -> str:
    """Returns a weapon's bonus and damage, or the bonus of each strike of a full attack."""
    if not check.strike:
        return ""
    if check.play.full:
        strikes = filter(None, strikes_of(check.actor, check.play))
        names = (strike.weapon.name for strike in strikes if is_in_reach(scene, check.play, strike))
        return ", ".join(f"{len([*alike])} × {name or 'attack'}" for name, alike in groupby(names))
    damage = weapon_damage(check, "weapon")
    to_hit = f"{check.roll.total(0) or 0:+} to hit" if check.roll.die else ""
    return ", ".join(filter(None, (to_hit, damage and f"{damage.expression} damage")))
