"""The chance that a spell is not lost as it is cast."""

from fractions import Fraction
from math import prod

from rules.resolve.casting import AGAIN, casting
from rules.resolve.concentration import distractions, failure_chances
from rules.resolve.item_plays import activation_checks, used_piece
from rules.resolve.odds import odds
from rules.resolve.prepare import prepare
from rules.scene import Scene
from rules.scene.check import Check


def chance_to_cast(scene: Scene, check: Check) -> Fraction:
    """Returns the chance that nothing spoils the casting, which is 1 for a play that casts no spell."""
    play = check.play
    if not (play.power and play.power.spell) or AGAIN in play.options:
        return Fraction(1)
    cast = casting(check.actor, play)
    piece = used_piece(check.actor, play)
    checks = activation_checks(check.actor, piece, play) if piece else []
    checks += distractions(scene, check, cast)
    chances = [found.success for asked in checks if (found := odds(prepare(scene, asked)))]
    chances += [1 - Fraction(chance, 100) for chance in failure_chances(check, cast).values()]
    return prod(chances, start=Fraction(1))
