"""An option whose choice is `selection` turns its move into another: `!attack ranged`, `!maneuver trip`."""

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import Modifier
from rules.mechanisms.hooks import Mechanism
from rules.names import listed
from rules.scene.sum_reader import SumReader
from rules.state.play import Play

SELECTION = "selection"


class Selection(Mechanism):
    traits = ("selection",)

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        play, move, moves = reader.play, reader.move, reader.actor.book.moves
        choices = [key for key, modifier in move.modifiers.items() if modifier.choice == SELECTION]
        picked = next((key for key in choices if key in play.options), "")
        if not picked:
            if choices and SELECTION in move.traits:
                raise Refusal(f"{move.name} needs one of {listed(f'`{key}`' for key in choices)}.")
            return None
        key = next((key for key in (f"{play.move}-{picked}", picked) if key in moves), play.move)
        if key == play.move or any(m.choice == SELECTION for m in moves[key].modifiers.values()):
            return None
        options = {name: value for name, value in play.options.items() if name != picked}
        for name in options:
            if name in move.modifiers and name not in moves[key].modifiers:
                raise Refusal(f"{moves[key].name} has no option `{name}`.")
        return replace(play, move=key, options=options)
