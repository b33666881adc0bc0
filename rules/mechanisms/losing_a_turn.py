"""A player who cannot decide is dazed until their next turn."""

from rules.conditions import gain, lasting
from rules.encounter import Effect
from rules.mechanisms import Mechanism
from rules.scene import Scene


def daze(scene: Scene, id: int) -> Effect | None:
    """No immunity helps."""
    return gain(scene, id, lasting(scene, Effect("dazed"), 1, id), force=True)


MECHANISM = Mechanism()
