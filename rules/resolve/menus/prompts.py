"""One question of a menu."""

from typing import Literal, NamedTuple

from rules.resolve.repertoire.choices import Choice

Question = Literal["what", "form", "whom", "column", "where"]


class Prompt(NamedTuple):
    """One question and its answers."""

    asks: Question
    choices: list[Choice]
    # More than one may be picked, and the play then takes all their targets.
    several: bool = False
