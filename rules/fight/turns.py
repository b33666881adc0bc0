"""Whose turn it is, and what happens as turns begin and end."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import STANDARD, Move
from rules.creatures.creature import Creature
from rules.fight.surprise import limit_the_aware, pass_over_the_unaware
from rules.fight.upkeep import as_a_turn_ends, as_a_turn_starts
from rules.hints import Hint, hinted
from rules.resolve.battle_map.placing import forget_area
from rules.resolve.effects.conditions import lose
from rules.resolve.offers import offer_remedies
from rules.resolve.play import call_for
from rules.resolve.recurring_effects import run_courses
from rules.scene import Scene
from rules.scene.arrivals import fall_in
from rules.state.encounter import Combatant, Effect, Encounter, Expiry, Fight
from rules.state.play import Play


def _is_moot(creature: Creature, effect: Effect) -> bool:
    """Tells whether the effect is a state of mind, and its bearer can do nothing anyway."""
    of_the_mind = "mind-affecting effects" in creature.condition(effect).immune
    return of_the_mind and bool(creature.having("no-actions"))


def fight_of(scene: Scene) -> Fight:
    if scene.encounter.fight is None:
        raise Refusal(hinted("There is no fight here.", Hint.BEGIN_A_FIGHT))
    return scene.encounter.fight


def order(encounter: Encounter) -> list[Combatant]:
    return [combatant for combatant in encounter.combatants if combatant.initiative is not None]


def acting(encounter: Encounter) -> list[Combatant]:
    """Returns whoever's turn it is, with its followers, its group and any block of allies."""
    fight = encounter.fight
    if fight is None or fight.turn is None:
        return []
    found: list[Combatant] = []
    for combatant in order(encounter):
        if not found and combatant.id != fight.turn:
            continue
        first = found[0] if found else combatant
        follows = combatant.master in (first.id, first.master) and combatant.master
        allied = follows or (fight.blocks and combatant.team == first.team)
        if found and not allied and not (first.group and combatant.group == first.group):
            break
        if combatant.ended < fight.round:
            found.append(combatant)
    return found


def end_turn(scene: Scene, ids: Iterable[int]) -> None:
    for id in ids:
        as_a_turn_ends(scene, id)
        for mechanism in scene.book.hooked["turn_ends"]:
            mechanism.turn_ends(scene, id)
        _expire(scene, id, "end")
        scene.edit(id, ended=fight_of(scene).round)
    advance(scene)


def advance(scene: Scene) -> None:
    """Passes the turn to the first who has not had one this round. A dead creature's turn ends at once."""
    if all(scene.creature(combatant.id).has("dead") for combatant in order(scene.encounter)):
        scene.change(fight=replace(fight_of(scene), turn=None))
        return
    fight = fight_of(scene)
    pass_over_the_unaware(scene, fight.round)
    waiting = [combatant for combatant in order(scene.encounter) if combatant.ended < fight.round]
    if not waiting:
        scene.change(fight=replace(fight, round=fight.round + 1))
        _expire(scene, None, "start")
        advance(scene)
        return
    scene.change(fight=replace(fight, turn=waiting[0].id))
    for combatant in acting(scene.encounter):
        if combatant.began < fight.round:
            _begin_turn(scene, combatant.id)
    dead = [combatant.id for combatant in acting(scene.encounter) if scene.creature(combatant.id).has("dead")]
    if dead:
        end_turn(scene, dead)


def _begin_turn(scene: Scene, id: int) -> None:
    forget_area(scene)
    scene.edit(id, began=fight_of(scene).round, spent={}, waiting="")
    for mechanism in scene.book.hooked["turn_nears"]:
        mechanism.turn_nears(scene, id)
    _expire(scene, id, "start")
    for other in scene.encounter.combatants:
        run_courses(scene, other.id, caster=id)
    if scene.creature(id).has("dead"):
        return
    limit_the_aware(scene, id)
    as_a_turn_starts(scene, id)
    for mechanism in scene.book.hooked["turn_starts"]:
        mechanism.turn_starts(scene, id)
    creature = scene.creature(id)
    for effect in creature.effects:
        move = "" if effect.course and not effect.course.idle else creature.condition(effect).each_turn
        if move and not _is_moot(creature, effect) and scene.creature(id).has(effect.name):
            call_for(scene, Play(move, id, force=True))
    if not scene.creature(id).having("no-actions"):
        offer_remedies(scene, id, list(scene.creature(id).shown))


def _expire(scene: Scene, turn: int | None, edge: str) -> None:
    now = fight_of(scene).round

    def due(effect: Effect) -> bool:
        expiry = effect.expiry
        if expiry is None or expiry.turn != turn:
            return False
        return expiry.round < now or (expiry.round == now and edge in ("end", expiry.edge))

    for combatant in scene.encounter.combatants:
        if combatant.effects:
            lose(scene, combatant.id, due, expired=True)


def delay(scene: Scene, ids: Iterable[int]) -> None:
    for id in ids:
        scene.edit(id, waiting="delaying", ended=fight_of(scene).round)
    advance(scene)


def move_ahead(scene: Scene, id: int, acts: bool) -> None:
    """Moves a combatant, for good, to the place just ahead of whoever's turn it is."""
    fight = fight_of(scene)
    current = scene.encounter.find(fight.turn)
    if current is None:
        raise Refusal("No turn is under way.")
    me = replace(
        scene.combatant(id), initiative=current.initiative, tie_break=current.tie_break, group="", waiting=""
    )
    others = [combatant for combatant in scene.encounter.combatants if combatant.id != id]
    others.insert(others.index(current), replace(me, ended=fight.round - acts))
    scene.change(combatants=tuple(others))
    fall_in(scene)


def step_in(scene: Scene, id: int) -> None:
    move_ahead(scene, id, acts=True)
    advance(scene)


def takes_readied_action(encounter: Encounter, combatant: Combatant, move: Move) -> bool:
    if combatant.waiting != "ready" or move.any_time:
        return False
    up = [found.id for found in acting(encounter)]
    return bool(up) and combatant.id not in up


def step_back(scene: Scene) -> None:
    """Moves the turn back one place. What ended meanwhile stays ended, as undo is for that."""
    fight = fight_of(scene)
    living = [each for each in order(scene.encounter) if not scene.creature(each.id).has("dead")]
    done = [combatant for combatant in living if combatant.ended >= fight.round]
    if not fight.round or not living or (not done and fight.round == 1):
        raise Refusal("There is no earlier turn to go back to.")
    last, round = (done[-1], fight.round) if done else (living[-1], fight.round - 1)
    for combatant in living:
        together = (combatant.master or combatant.id) == (last.master or last.id)
        if together or (last.group and combatant.group == last.group):
            scene.edit(combatant.id, ended=round - 1)
    scene.change(fight=replace(fight, round=round))
    advance(scene)


def leave_order(scene: Scene, id: int) -> None:
    """Makes effects that would end on a leaving combatant's turn end on the next combatant's."""
    ids = [combatant.id for combatant in order(scene.encounter)]
    heir = next(iter(ids[ids.index(id) + 1 :]), None) if id in ids else None
    for combatant in scene.encounter.combatants:
        effects = tuple(
            replace(effect, expiry=Expiry(effect.expiry.round + (heir is None), heir))
            if effect.expiry and effect.expiry.turn == id
            else effect
            for effect in combatant.effects
        )
        if effects != combatant.effects:
            scene.edit(combatant.id, effects=effects)


def next_to_act(scene: Scene, up: Sequence[Combatant]) -> Combatant | None:
    """Of combatants who share a turn, returns the first that can act and has not, or else the last."""
    able = [c for c in up if not scene.creature(c.id).having("no-actions")] or up
    fresh = (c for c in able if not c.spent.get("attacks") and c.spent.get("actions", 0) < STANDARD)
    return next(fresh, able[-1] if able else None)
