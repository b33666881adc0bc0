"""The attacks of opportunity that a way across the map provokes, and what one does to the mover."""

from collections.abc import Iterator
from itertools import pairwise

from rules.book.schema.battle_map import OnMap
from rules.creatures.routine import OPPORTUNITY
from rules.creatures.sight import is_unseen
from rules.grid.squares import square_name
from rules.names import listed
from rules.resolve.battle_map.field import Field
from rules.resolve.offers import FOES_OFFERED, is_open
from rules.scene import Scene
from rules.scene.check import Check, Verdict, judge
from rules.state.encounter import Combatant
from rules.state.grid import Aim, Square
from rules.state.play import Options, Play


def _provoked(foe: int) -> str:
    """Returns the key of a mover's `spent` which says that its movement has given this foe its opening."""
    return f"provoked {foe}"


def spare_from(scene: Scene, mover: int, foe: int) -> None:
    """Has the rest of this turn's movement give this foe no opening."""
    scene.spend(mover, _provoked(foe))


def openings(field: Field, mover: Combatant, squares: tuple[Square, ...]) -> Iterator[Play]:
    """Yields the attack that each foe gets on a mover who goes through these squares, in order."""
    scene, threats, foes = field.scene, field.threats(mover), [foe for foe, _ in field.foes(mover)]
    waiting = {foe.id for foe in foes if not scene.encounter.fight or foe.initiative is not None}
    waiting -= {foe.id for foe in foes if _provoked(foe.id) in mover.spent}
    for here, there in pairwise(squares):
        bits = threats(here) & ~threats(there) if field.book.map.provokes == "area" else threats(here)
        for foe in [foe for bit, foe in enumerate(foes) if bits >> bit & 1 and foe.id in waiting]:
            options: Options = {OPPORTUNITY: 1, "moving": 1}
            attack = Play("attack", foe.id, mover.id, options=options, aim=Aim(leaving=here))
            if is_open(scene, attack):
                waiting.remove(foe.id)
                yield attack


def offer_along(field: Field, check: Check, verdict: Verdict, rule: OnMap, way: tuple[Square, ...]) -> None:
    """Offers an attack to each foe along the actor's way whom the move does not spare or avoid."""
    scene, play, me = field.scene, check.play, check.actor.combatant
    spares = rule.spares if verdict.success or rule.sure else ""
    if spares == "all" or "provoked" in check.overruled or me.unrevealed:
        return
    attacks = {attack.actor: attack for attack in openings(field, me, way[spares == "first-square" :])}
    if spares == "first-square":
        # Only a foe that the mover can see is left safely.
        first = openings(field, me, way[:2])
        attacks |= {attack.actor: attack for attack in first if scene.creature(attack.actor).having("unseen")}
    ranked = dict.fromkeys((*play.targets, *attacks))
    # Going away from a foe needs the foe in sight.
    unseen = [id for id in attacks if rule.away and is_unseen(scene.creature(id), check.actor)]
    foes = [
        id for id in ranked if id in attacks and id not in unseen and (spares, id) != ("target", play.target)
    ]
    if check.move.against_each:
        beaten = {each.play.target for each in (check, *check.further) if judge(each, verdict.face).success}
        foes = [id for id in foes if id not in beaten]
    avoided = (verdict.amount or 0) if rule.avoids and verdict.success else 0
    if names := [scene.combatant(id).name for id in foes[:avoided]]:
        scene.note(f"{me.name} gets past {listed(names, 'and')}.")
    _offer(scene, me, [attack for id, attack in attacks.items() if id in (*unseen, *foes[avoided:])])


def _offer(scene: Scene, mover: Combatant, attacks: list[Play]) -> None:
    squares = ((scene.combatant(attack.actor).name, attack.aim.leaving) for attack in attacks)
    if told := [f"{name} (leaving {square_name(square)})" for name, square in squares if square]:
        scene.note(f"That provokes {listed(told, 'and')}.")
    for attack in attacks[:FOES_OFFERED]:
        scene.offer("Take attack", attack)
    for attack in attacks:
        scene.spend(mover.id, _provoked(attack.actor))


def put_back(scene: Scene, check: Check, verdict: Verdict) -> None:
    """Puts a mover whom the check has felled or stopped back on the square where it was struck."""
    was, leaving = check.target, check.play.aim.leaving
    if not was or not leaving or scene.combatant(was.id).square in (None, leaving):
        return
    now, stopping = scene.creature(was.id), ("helpless", "dead", *scene.book.map.stopping)
    halted = verdict.outcome and verdict.outcome.spoils == "wasted"
    if not halted and not any(now.has(name) and not was.has(name) for name in stopping):
        return
    field = Field(scene)
    trail = field.grid.trail.squares if field.grid.trail and field.grid.trail.mover == now.id else ()
    # It may have been passing through an ally.
    earlier = trail[trail.index(leaving) :: -1] if leaving in trail else ()
    square = field.first_with_room(now.combatant, earlier) or leaving
    scene.edit(now.id, square=square)
    scene.note(f"{now.name} gets no further than {square_name(square)}.")
