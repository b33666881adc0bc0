"""Where a sheet lists ammunition or flasks, each shot or throw spends one."""

from msgspec.structs import replace

from rules.book.item_names import read_item
from rules.creatures.creature import Creature
from rules.creatures.inventory import is_counted
from rules.creatures.weapons import Strike
from rules.creatures.worn_items import carried_pieces, equipped_pieces
from rules.mechanisms.hooks import Mechanism
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Verdict
from rules.state.belongings import belongings_in, with_belongings
from rules.state.play import Play
from rules.values.terms import Term


def _ammunition(creature: Creature, strike: Strike) -> str:
    """Returns what a strike spends: the kind that is equipped, or else the plainest of which any is left."""
    book, sheet = creature.book, creature.combatant.stats
    weapon = read_item(book, strike.type.name)
    kind = weapon.key if weapon.item.used_up else weapon.item.shoots
    chosen = [piece.identity for piece in equipped_pieces(book, sheet)]
    fitting = [
        (not count, piece.identity not in chosen, len(piece.name), piece.name)
        for piece, count in carried_pieces(book, sheet)
        if kind and piece.base_key == kind
    ]
    return min(fitting)[-1] if fitting else ""


class Ammunition(Mechanism):
    concerns = ("ranged",)

    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        if not is_counted(creature.stats):
            return strikes
        left = dict(belongings_in(creature.combatant.stats).counts)
        loaded: list[Strike] = []
        for strike in strikes:
            if name := _ammunition(creature, strike) if strike.ranged else "":
                left[name] -= 1
            if not (name and loaded and left[name] < 0):
                loaded.append(replace(strike, ammunition=name))
        return tuple(loaded)

    def prepare(self, scene: Scene, check: Check) -> Check:
        strike, actor = check.strike, check.actor
        if not (strike and strike.ammunition):
            return check
        if not (belongings_in(actor.combatant.stats).counts.get(strike.ammunition) or check.play.force):
            raise Forbidden(f"{actor.name} has no {strike.ammunition} left.")
        # Of the bow's enhancement and the arrow's, only the better counts.
        make = read_item(scene.book, strike.ammunition).make
        to_hit = max(0, max(make.enhancement, make.masterwork) - strike.to_hit)
        damage = Term(strike.ammunition, max(0, make.enhancement - strike.enhancement))
        roll = check.roll.plus(Term(strike.ammunition, to_hit))
        return replace(check, roll=roll, damage=(*check.damage, damage))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if not (strike := check.strike):
            return
        seat, name = scene.combatant(check.actor.id), strike.ammunition
        held = belongings_in(seat.stats)
        if not held.counts.get(name):
            return
        counts = held.counts | {name: held.counts[name] - 1}
        if not counts[name] and read_item(scene.book, name).item.used_up:
            del counts[name]
        scene.edit(seat.id, stats=with_belongings(seat.stats, held._replace(counts=counts)))
        scene.note(f"{name.capitalize()}: {counts.get(name, 0)} left.", seat.id, minor=True)
