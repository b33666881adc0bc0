"""Where the faces of the dice come from."""

import os
import random
import secrets

from grammar.errors import Refusal
from rules.dice import Dice


class SystemDice:
    """The operating system's generator. Nothing is buffered, so no future roll exists to be read."""

    def roll(self, count: int, sides: int) -> list[int]:
        if sides > 256:
            return [secrets.randbelow(sides) + 1 for _ in range(count)]
        # One system call serves the whole pool. Bytes past the last full cycle would favour low faces.
        fair = 256 - 256 % sides
        faces: list[int] = []
        while len(faces) < count:
            faces += [byte % sides + 1 for byte in os.urandom(count - len(faces)) if byte < fair]
        return faces


class SeededDice:
    """Dice that a seed decides, for fights that are only simulated."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def roll(self, count: int, sides: int) -> list[int]:
        return self._random.choices(range(1, sides + 1), k=count)


class QueuedDice:
    """Shows the queued faces in order, and then the fallback's."""

    def __init__(self, fallback: Dice) -> None:
        self.fallback = fallback
        self.queue: list[int] = []

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self.queue[:count]
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"The next queued face is {face}, which a d{sides} does not have.")
        self.queue = self.queue[count:]
        return faces + self.fallback.roll(count - len(faces), sides)


class Recorder:
    """Dice that remember every face, for the log."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled: list[tuple[int, int]] = []

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self._dice.roll(count, sides)
        self.rolled += [(sides, face) for face in faces]
        return faces
