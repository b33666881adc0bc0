"""One thing that a creature might do, and the menus that such things are listed in."""

from typing import Literal, NamedTuple

from rules.resolve.weighing import Possible
from rules.state.play import Play

Menu = Literal["attack", "full-attack", "maneuver", "cast", "use", "move", "react"]


class Choice(NamedTuple):
    """A play as far as it is settled, under the name that a menu gives it."""

    name: str
    play: Play
    # What it does.
    text: str = ""
    # The heading that it is listed under, in a menu that has several.
    section: str = ""
    # The play as weighed against its target or, while it has none, against the likeliest.
    weighed: Possible | None = None
