"""Places in the order, and the start and end of a fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.fight.roster import remove, send_back
from rules.fight.turns import advance, fight_of, order
from rules.resolve import advantage
from rules.resolve.battle_map.spaces import is_trap
from rules.resolve.counters import recharge, refill
from rules.resolve.effects.conditions import lose
from rules.resolve.prepare import prepare
from rules.resolve.tries import lasting_counts
from rules.scene import Scene
from rules.scene.arrivals import fall_in, followers_of
from rules.scene.check import Check, judge
from rules.scene.events import Checked
from rules.state.encounter import Combatant, Expiry, Fight
from rules.state.faces import Faces, Kept
from rules.state.play import Options, Play
from rules.state.record import Record

_MINUTE = 10


def begin(scene: Scene, fight: Fight) -> None:
    """Starts a fight, and rolls the monsters' initiative. Characters have no place until they `join`."""
    grid = scene.encounter.grid
    scene.change(fight=fight, grid=grid and replace(grid, idle=False))
    for combatant in scene.encounter.combatants:
        counted = tuple(e for e in combatant.effects if not e.rounds)
        timed = tuple(
            replace(e, rounds=0, expiry=Expiry(e.rounds + 1)) for e in combatant.effects if e.rounds
        )
        scene.edit(combatant.id, effects=counted + timed, tally=lasting_counts(combatant.tally))
    join_monsters(scene, [combatant.id for combatant in scene.encounter.combatants if not combatant.owner])


def join_monsters(scene: Scene, ids: Sequence[int], at: int | None = None, bonus: int = 0) -> None:
    """Gives monsters their places in the order. An object gets one only with `at`."""
    groups: dict[str | int, list[int]] = {}
    for id in ids:
        if (at is not None or not scene.creature(id).is_object) and not scene.combatant(id).master:
            groups.setdefault(scene.combatant(id).group or id, []).append(id)
    for members in groups.values():
        join(scene, members, at, bonus)


def join(
    scene: Scene, ids: Sequence[int], at: int | None = None, bonus: int = 0, options: Options | None = None
) -> None:
    """Gives combatants one place in the order: `at`, or else the roll of the first of them.

    The record of a roll is left in `scene.automatic`.
    """
    if master := scene.encounter.find(scene.combatant(ids[0]).master):
        raise Refusal(
            f"{scene.combatant(ids[0]).name} acts in {master.name}'s turn, and has no place of its own."
        )
    asked = Play("initiative", ids[0], bonus=bonus, options=options or {}, force=True, others=tuple(ids[1:]))
    if at is None:
        scene.automatic.append(_roll_for_place(scene, asked, {}))
    else:
        _place(scene, _joining(scene, prepare(scene, asked), ids, at), rolled=False)


def gave_a_place(record: Record) -> bool:
    """Tells whether the record is of a roll that put its actor in the order."""
    pairs = zip(record.before, record.after, strict=True)
    return any(was.initiative is None and now.initiative is not None for was, now in pairs)


def join_again(scene: Scene, record: Record, asked: Play, kept: Kept | None = None) -> Record:
    """Judges a roll that gave a place again as `asked`, and moves those who share that place."""
    place, actor = record.after[0].initiative, scene.combatant(asked.actor)
    if actor.began or actor.initiative != place:
        raise Refusal(f"It is too late to change {actor.name}'s initiative.")
    others = tuple(c.id for c in order(scene.encounter) if c.id in asked.others and c.initiative == place)
    for id in (actor.id, *others):
        scene.edit(id, ended=0)
        for follower in followers_of(scene.encounter, id):
            scene.edit(follower.id, initiative=None)
    again = _roll_for_place(scene, replace(asked, others=others), record.faces if kept is None else kept)
    return replace(again, origin=record.origin, fixes=record.fixes)


def _roll_for_place(scene: Scene, asked: Play, kept: Kept) -> Record:
    check, faces = prepare(scene, asked), Faces(scene.dice, kept)
    face, dropped = advantage.rolled(check, faces, check.roll.die or 20)
    verdict = replace(judge(check, face), dropped=dropped)
    scene.events.append(Checked(check, verdict))
    _place(scene, _joining(scene, check, (asked.actor, *asked.others), verdict.total), rolled=True)
    # Only the place has changed, so the log is spared the sheet.
    outside = Combatant(asked.actor, check.actor.name, owner=check.actor.combatant.owner)
    return Record(asked, faces.kept, (outside,), (replace(outside, initiative=verdict.total),))


def _joining(scene: Scene, check: Check, ids: Sequence[int], at: int) -> list[Combatant]:
    ranks = {"bonus": check.roll.total(None) or 0, "dex": check.actor.score("dex") or 0}
    tie_break = tuple(ranks[name] for name in scene.book.tie_breaks if name in ranks)
    return [replace(scene.combatant(id), initiative=at, tie_break=tie_break) for id in ids]


def _place(scene: Scene, joining: list[Combatant], rolled: bool) -> None:
    fight, ids = fight_of(scene), {combatant.id for combatant in joining}
    placed = [combatant for combatant in order(scene.encounter) if combatant.id not in ids]
    outside = [c for c in scene.encounter.combatants if c.initiative is None and c.id not in ids]
    at = 0
    while at < len(placed) and not _goes_before(scene, joining[0], placed[at], rolled):
        group, at = placed[at].group, at + 1
        while group and at < len(placed) and placed[at].group == group:
            at += 1
    # Whoever joins at a place that this round has passed first acts in the next.
    if any(combatant.id == fight.turn for combatant in placed[at:]):
        joining = [replace(combatant, ended=fight.round) for combatant in joining]
    scene.change(combatants=(*placed[:at], *joining, *placed[at:], *outside))
    fall_in(scene)
    if fight.round:
        advance(scene)


def _goes_before(scene: Scene, one: Combatant, other: Combatant, rolled: bool) -> bool:
    """Tells whether one goes before the other. A place that was not rolled never rolls off a tie."""
    if one.initiative != other.initiative or not (one.tie_break and other.tie_break):
        return (one.initiative or 0) > (other.initiative or 0)
    if one.tie_break != other.tie_break or not rolled or "roll" not in scene.book.tie_breaks:
        return one.tie_break > other.tie_break
    mine = theirs = 0
    while mine == theirs:
        mine, theirs = scene.dice.roll(2, 20)
    scene.note(f"{one.name} and {other.name} tie, and roll off: {mine} to {theirs}.")
    return mine > theirs


def end(scene: Scene) -> None:
    """Ends the fight. Monsters go, and characters keep wounds and effects with over a minute to run.

    What is counted by the fight or the round comes back, and so does what was recharging.
    """
    now = max(1, fight_of(scene).round)
    grid = scene.encounter.grid
    scene.change(fight=None, memory={}, grid=grid and replace(grid, trail=None, area=(), idle=True))
    for combatant in scene.encounter.combatants:
        if not (combatant.owner or (combatant.square and is_trap(combatant))):
            remove(scene, combatant.id)
    for creature in scene.creatures():
        over = [
            e
            for e in creature.combatant.effects
            if (e.expiry and e.expiry.round - now <= _MINUTE) or creature.condition(e).for_encounter
        ]
        turning = [effect for effect in over if creature.condition(effect).becomes]
        lose(scene, creature.id, turning.__contains__, expired=True)
        lose(scene, creature.id, over.__contains__)
        refill(scene, creature.id, "fight", "round")
        recharge(scene, creature.id, _MINUTE)
        lasting = (
            replace(e, expiry=None, rounds=e.expiry.round - now) if e.expiry else e
            for e in scene.combatant(creature.id).effects
        )
        scene.edit(
            creature.id,
            effects=tuple(lasting),
            initiative=None,
            tie_break=(),
            began=0,
            ended=0,
            waiting="",
            spent={},
            tally=lasting_counts(scene.combatant(creature.id).tally),
        )
    for mechanism in scene.book.hooked["fight_ends"]:
        mechanism.fight_ends(scene)
    send_back(scene)
