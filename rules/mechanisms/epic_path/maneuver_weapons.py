"""What the weapons in hand do to a maneuver without being told: two hands, and a spear that is set."""

from msgspec.structs import replace

from rules.book.schema.moves import Modifier
from rules.creatures.routine import in_hand, maneuver_strike
from rules.mechanisms.hooks import Mechanism
from rules.scene.sum_reader import SumReader
from rules.state.play import Play


class ManeuverWeapons(Mechanism):
    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        play, move, target = reader.play, reader.move, reader.target
        if "maneuver" not in move.traits or move.damage != "weapon":
            return None
        implied = maneuver_strike(reader.actor, play).options(move, play.options)
        set_against = (
            target and target.combatant.waiting == "ready" and "brace" in in_hand(target).type.traits
        )
        if set_against and "braced" in move.modifiers:
            implied.append("braced")
        options = dict.fromkeys(implied, 1) | play.options
        return replace(play, options=options) if options != play.options else None
