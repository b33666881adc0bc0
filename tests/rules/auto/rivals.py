"""Simpler ways to choose, and the mirror matches in which the policy is measured against them."""

import random

from msgspec.structs import replace

from rules.auto.appraisal import Appraiser
from rules.auto.footwork import Footwork
from rules.auto.simulation import fight_out
from rules.auto.turn import by_the_policy
from rules.auto.worth import Sides
from rules.book.bestiary import shipped_creature
from rules.resolve.battle_map.placing import put_near
from rules.resolve.repertoire import choices_of
from rules.resolve.repertoire.aims import aims_of, forms_of
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.scene.arrivals import add
from rules.state.encounter import EMPTY, MONSTERS, PARTY
from rules.state.grid import Grid
from rules.state.play import Play
from rules.state.sheet import Sheet
from tests.seeded import SeededDice

COLUMNS, ROWS = 16, 12


def _is_open(scene, play):
    found = weigh(scene, play)
    actor = scene.creature(play.actor)
    # A book may let an action be begun in one turn and finished in the next.
    return not found.bar and found.cost + actor.combatant.spent.get("actions", 0) <= actor.number("actions")


def _looking(scene, id):
    """Returns the foes that are up, the nearest first, and the actor's footwork if there is a map."""
    sides = Sides(scene, scene.creature(id), Appraiser())
    feet = Footwork(scene, scene.creature(id), sides) if scene.encounter.grid else None
    return sorted(sides.foes, key=lambda foe: feet.feet_to(foe) if feet else 0), feet


def _walk(feet, foes):
    stand = feet and feet.toward(foes)
    return stand.walk if stand else ()


def nearest(scene, id, made):
    """Stands up, and makes a full attack on the nearest foe, or else one attack, or else walks up to it."""
    foes, feet = _looking(scene, id)
    plays = [Play("stand-up", id)] if scene.creature(id).has("prone") else []
    plays += [Play("attack", id, foe, full=full) for foe in foes[:1] for full in (True, False)]
    return next(([play] for play in plays if _is_open(scene, play)), None) or _walk(feet, foes)


def at_random(seed):
    """Half the time an attack, and else any open play at a foe. With none open, it walks toward any foe."""
    pick = random.Random(seed)

    def choose(scene, id, made):
        (foes, feet), actor = _looking(scene, id), scene.creature(id)
        if actor.has("prone") and _is_open(scene, Play("stand-up", id)):
            return [Play("stand-up", id)]
        acted = any(play.target for play in made)
        choices = [] if acted else list(choices_of(actor, ["attack"] if pick.random() < 0.5 else None))
        for choice in pick.sample(choices, len(choices)):
            aims = [foe for foe in aims_of(scene, choice.play) if foe in foes]
            for foe in pick.sample(aims, len(aims)):
                for form in forms_of(scene, replace(choice.play, target=foe)):
                    if not form.bar and form.cost and _is_open(scene, form.play):
                        return [form.play]
        return () if acted else _walk(feet, pick.sample(foes, len(foes)))

    return choose


def mirrored(book, names, mapped):
    """Returns a table with the same creatures on both sides, facing each other if there is a map."""
    scene = Scene(book, replace(EMPTY, grid=Grid(("." * COLUMNS,) * ROWS) if mapped else None), SeededDice(0))
    for team, column in ((PARTY, 2), (MONSTERS, COLUMNS - 4)):
        for at, name in enumerate(names):
            stats = shipped_creature(name).stats | {"team": team}
            id = add(scene, Sheet(f"{team} {name} {at}", stats))
            if mapped:
                put_near(scene, id, (column, 2 + 2 * at))
    return scene.encounter


def wins_against(rival, book, names, mapped, fights):
    """Returns the fights that the policy wins. It changes sides each time, and a draw counts as half."""
    table, policy, won = mirrored(book, names, mapped), by_the_policy(Appraiser()), 0
    for seed in range(fights):
        sides = (rival, policy) if seed % 2 else (policy, rival)
        ending = fight_out(Scene(book, table, SeededDice(f"{names} {seed}")), *sides)
        won += 0.5 if ending.won is None else ending.won != seed % 2
    return won
