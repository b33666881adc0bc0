"""An option whose choice is `selection` turns its move into another: `!attack ranged`, `!maneuver trip`.

The other move is prepared afresh, by every mechanism, so a ruleset lists this one last.
"""

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.check import Check
from rules.mechanisms import Mechanism
from rules.names import listed
from rules.prepare import prepare
from rules.scene import Scene

SELECTION = "selection"


class Selection(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        play, moves = check.play, scene.book.moves
        choices = [key for key, modifier in check.move.modifiers.items() if modifier.choice == SELECTION]
        picked = next((key for key in choices if key in play.options), "")
        if not picked:
            if choices and SELECTION in check.move.traits:
                raise Refusal(f"{check.move.name} needs one of {listed(f'`{key}`' for key in choices)}.")
            return check
        key = next((key for key in (f"{play.move}-{picked}", picked) if key in moves), play.move)
        if key == play.move or any(m.choice == SELECTION for m in moves[key].modifiers.values()):
            return check
        options = {name: value for name, value in play.options.items() if name != picked}
        for name in options:
            if name in check.move.modifiers and name not in moves[key].modifiers:
                raise Refusal(f"{moves[key].name} has no option `{name}`.")
        return prepare(scene, replace(play, move=key, options=options), check.strike, check.number)


MECHANISM = Selection()
