"""The real program with short pauses, whose dice show the faces in the file `faces`, and then 1s."""

import asyncio
from pathlib import Path

from bot.cli import main
from bot.context.randomness import SystemDice

FACES = Path("faces")


def _roll(_: SystemDice, count: int, sides: int) -> list[int]:
    faces = FACES.read_text().split() + ["1"] * count
    FACES.write_text(" ".join(faces[count:]))
    return [min(int(face), sides) for face in faces[:count]]


if __name__ == "__main__":
    sleep = asyncio.sleep
    asyncio.sleep = lambda seconds, result=None: sleep(seconds / 200, result)
    SystemDice.roll = _roll  # type: ignore[method-assign, assignment]
    main()
