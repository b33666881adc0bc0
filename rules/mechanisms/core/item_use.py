"""A spell or a power that comes from an item needs that item, may need a check, and spends it."""

from msgspec.structs import replace

from rules.book.item_names import Piece
from rules.creatures.inventory import is_counted, without_goods
from rules.mechanisms.hooks import Mechanism
from rules.names import counted
from rules.resolve.abilities import USE
from rules.resolve.casting import AGAIN, CAST
from rules.resolve.counters import Lacking, use_up
from rules.resolve.item_plays import (
    EMULATE,
    READ_A_SCROLL,
    USED_ITEM,
    activation_checks,
    charges_for,
    counter_for,
    used_piece,
    why_not_at_hand,
)
from rules.resolve.item_wear import wear_tools
from rules.resolve.play import call_for
from rules.resolve.prepare import prepare
from rules.scene import Scene
from rules.scene.check import SKILL_CHECK, Check, Forbidden, Verdict
from rules.state.belongings import Belongings, belongings_in
from rules.state.play import Play

_MISHAP = "avoid-a-mishap"
_VERBS = {"drunk": "drinks", "applied": "applies", "completion": "reads"}


def _piece(check: Check) -> Piece | None:
    """Returns the item that a check uses. What a spell does later, or sets off, uses none."""
    play = check.play
    own = play.move in (CAST, USE) and not play.slot and AGAIN not in play.options
    return used_piece(check.actor, play) if own else None


class ItemUse(Mechanism):
    concerns = (CAST, USE, SKILL_CHECK)
    memory_keys = (USED_ITEM,)

    def prepare(self, scene: Scene, check: Check) -> Check:
        if not (piece := _piece(check)):
            return check
        if not check.play.force and (reason := why_not_at_hand(check.actor, piece, check.play)):
            raise Lacking(reason, check.actor)
        for first in activation_checks(check.actor, piece, check.play):
            try:
                prepare(scene, first)
            except Forbidden as forbidden:
                why = f"That spell is not on {check.actor.name}'s class list."
                if first.move == EMULATE:
                    why = f"That scroll takes a casting score of {10 + int(first.options['level'])}."
                raise Lacking(f"{why} {forbidden.reason}", check.actor) from None
        what = piece.name.replace("{", "").replace("}", "")
        does = f"{{actor}} {_VERBS.get(piece.item.activation, 'uses')} {what}"
        if piece.item.spells and check.play.power:
            does += f": {check.play.power.name}"
        if piece.item.activation == "drunk" and check.play.target not in (None, check.actor.id):
            does = f"{{actor}} feeds {{target}} {what}"
        return replace(check, move=replace(check.move, does=does))

    def starts(self, scene: Scene, check: Check) -> bool:
        if SKILL_CHECK in check.settings:
            wear_tools(scene, check)
        if not (piece := _piece(check)):
            return True
        for first in activation_checks(check.actor, piece, check.play):
            if (verdict := call_for(scene, first)) and verdict.success is False:
                if first.move == READ_A_SCROLL and _MISHAP in scene.book.moves:
                    call_for(scene, Play(_MISHAP, check.actor.id))
                return False
        return True

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if not (piece := _piece(check)):
            return
        seat, name, item = scene.combatant(check.actor.id), piece.name, piece.item
        if check.play.move == CAST:
            use_up(scene, seat.id, counter_for(piece, check.play))
        held = belongings_in(seat.stats)
        if not (is_counted(seat.stats) and held.counts.get(name) and (item.charges or item.used_up)):
            return
        if item.charges:
            cost = min(charges_for(piece, check.play), held.charges.get(name, 0))
            left = held.charges.get(name, 0) - cost
            emptied = item.used_up and left <= (held.counts[name] - 1) * item.charges
            spent = Belongings(0, {name: int(emptied)}, {name: cost})
            scene.note(f"{counted(left, 'charge')} left.", seat.id, minor=True)
        else:
            spent = Belongings(0, {name: 1})
            scene.note(
                f"{held.counts[name] - 1} left." if held.counts[name] > 1 else "It was the last.", seat.id
            )
        scene.edit(seat.id, stats=without_goods(seat.stats, spent, seat.name))
