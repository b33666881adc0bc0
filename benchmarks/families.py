"""Every command's examples through each door, at a small table and at one ten times its size.

`python -m benchmarks.families [BOOK]` prints the slowest of each family and door, as a ratio to a plain roll.
"""

import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from benchmarks.attack_timer import RandomDice
from bot.commands import COMMANDS
from bot.discord.map_picture import map_image
from bot.messages.reply import Reply
from bot.messages.request import Request, RequestKind
from bot.replies.chart import chart_png
from bot.store import IN_MEMORY, Store
from bot.terminal.session import Terminal
from rules.book.shipped import DEFAULT

REPEATS = 3
DOORS = ("typed", "slash", "button", "autocomplete", "picture")
# What no command gives as an example.
LINES = {
    "Spells": ("cast fireball E4", "cast magic missile goblin", "odds fireball goblin", "odds cast sleep"),
    "Plain words": (
        "I trip the goblin",
        "Mira swings her longsword at the ogre",
        "how does flanking work",
        "what are my chances to hit the ogre",
        "the goblin takes 3 fire damage",
    ),
    "For other bots": ("play never gonna give you up", "rank", "ban someone for being rude", "weather paris"),
}
_HEROES = ("human fighter 6", "elf wizard 6", "dwarf cleric 6", "halfling rogue 6", "gnome druid 6")
_MONSTERS = ("goblin", "ogre", "orc", "wolf", "troll", "skeleton", "zombie", "bugbear", "owlbear", "ghoul")
_GEAR = "longsword, dagger, torch x5, ruby, potion of cure light wounds, staff of fire"
_MENU_DEPTH = 3
# `!simulate` takes seconds by design, in a side process.
_TIMED = [command for command in COMMANDS if command.name != "simulate"]


class Timing(NamedTuple):
    family: str
    door: str
    what: str
    # In seconds of the processor: its first use in the process, and the least of its repeats.
    first: float
    least: float


class Bench:
    """A fight on a map, in the GM's own character's turn. Nothing that is timed is kept."""

    def __init__(self, store: Store, book: str, scale: int) -> None:
        self._terminal, self._store = Terminal(store), store
        self._pressed = {"Simulate"}
        self._dice = self._terminal.dice.fallback = RandomDice()
        for line in _setting_up(book, scale):
            assert all(reply.ok for reply in self._terminal.enter(line)), line

    def timings(self) -> Iterator[Timing]:
        lines = [(command.family, line) for command in _TIMED for line in command.examples]
        for family, line in (*lines, *((name, line) for name in LINES for line in LINES[name])):
            yield from self._follow(family, "typed", f"!{line}", self._request("message", f"!{line}"))
        for family, line in lines:
            yield self._timed(family, "slash", f"/{line}", partial(self._play, self._request("slash", line)))
        slots = {slot.choices: c.family for c in COMMANDS for slot in c.slots if slot.choices}
        for choices, family in slots.items():
            for typed in ("", "g", "fireb"):
                work = partial(self._terminal.table.complete, self._request("slash", typed), choices, {})
                yield self._timed(family, "autocomplete", f"{choices}: {typed}", work)

    def roll(self) -> float:
        work = partial(self._play, self._request("message", "!r 1d20+5"))
        return min(self._timed("", "", "", work).least for _ in range(20))

    def _follow(
        self, family: str, door: str, what: str, request: Request, depth: int = 0
    ) -> Iterator[Timing]:
        """Times a request, then its pictures, and the buttons that no earlier reply had."""
        yield self._timed(family, door, what, partial(self._play, request))
        self._store.db.execute("SAVEPOINT followed")
        for reply in self._answer(request):
            if board := reply.board:
                yield self._timed(family, "picture", what, partial(map_image.__wrapped__, board))
            if chart := reply.chart:
                yield self._timed(family, "picture", what, partial(chart_png, chart))
            for button in reply.buttons:
                # A menu's choices are alike, so its first stands for all.
                if (
                    depth < _MENU_DEPTH
                    and (name := button.menu or button.label.split()[0]) not in self._pressed
                ):
                    self._pressed.add(name)
                    press = self._request("button", button.key)
                    path = f"{what.rpartition(' > ')[2]} > {button.label}"
                    yield from self._follow(family, "button", path, press, depth + 1)
        self._take_back("followed")

    def _timed(self, family: str, door: str, what: str, work: Callable[[], object]) -> Timing:
        seconds = []
        for _ in range(REPEATS):
            began = time.process_time()
            work()
            seconds.append(time.process_time() - began)
        return Timing(family, door, what, seconds[0], min(seconds))

    def _request(self, kind: RequestKind, text: str) -> Request:
        return Request(uuid.uuid4().hex, self._terminal.place, self._terminal.speaker, kind, text)

    def _play(self, request: Request) -> None:
        self._store.db.execute("SAVEPOINT timed")
        self._answer(request)
        self._take_back("timed")

    def _answer(self, request: Request) -> list[Reply]:
        self._dice.seed(0)
        return self._terminal.table.answer(request)

    def _take_back(self, savepoint: str) -> None:
        self._store.db.execute(f"ROLLBACK TO {savepoint}")
        self._store.db.execute(f"RELEASE {savepoint}")


def _setting_up(book: str, scale: int) -> Iterator[str]:
    """Yields two characters, a follower, three monsters, a zone and ten attacks, each `scale` times."""
    columns, rows = (12, 8) if scale == 1 else (36, 26)
    yield from (f":in {scale}/table", f"!rules {book}", f"!map {columns}x{rows}", "!begin")
    for number in range(1, 2 * scale):
        yield from (f":as player{number}", f"!new Hero{number} {_HEROES[number % 5]}", "!join at=5")
    yield from (":as you", "!new Mira human fighter 1 wizard 5", f"!get {_GEAR}", "!money +500 gp")
    yield from ("!join at=40", "!place Mira C3")
    free = [f"{column}{row}" for row in range(5, rows, 2) for column in "ACEGIK"]
    for number in range(1, 2 * scale):
        yield f"!place Hero{number} {free.pop(0)}"
    for number in range(3 * scale):
        kind = _MONSTERS[number % len(_MONSTERS)]
        name = kind if number < len(_MONSTERS) else f"Foe{number}"
        yield f"!add {name} like={kind} at=10"
        yield f"!place {name} {('D3', 'A2', 'D4')[number] if number < 3 else free.pop(0)}"
    yield "!next"
    for number in range(scale):
        hero = f"Hero{2 * number + 1}"
        yield from (f"!familiar cat as {hero}", f"!get trinket {number}, charm {number}, relic {number}")
        yield f"!cast grease at={'JKLJKLJKLJ'[number]}{2 * number + 2} cl=6 force as {hero}"
    for number in range(10 * scale):
        yield f"!attack ogre -30 force as Hero{number % (2 * scale - 1) + 1}"
        yield "!heal ogre full"
    yield "!check perception"


class Measured(NamedTuple):
    roll: float
    small: list[Timing]
    large: list[Timing]


def measure(book: str = DEFAULT) -> Measured:
    """Returns the timings at both tables, with the seconds of a plain roll at the small one."""
    with closing(Store(IN_MEMORY)) as store:
        small = Bench(store, book, 1)
        return Measured(small.roll(), list(small.timings()), list(Bench(store, book, 10).timings()))


def slowest(timings: list[Timing], family: str = "", door: str = "") -> Timing | None:
    chosen = (each for each in timings if family in ("", each.family) and door in ("", each.door))
    return max(chosen, key=lambda each: each.least, default=None)


def main(book: str = DEFAULT) -> None:
    roll, small, large = measure(book)
    print(f"In plain rolls of {roll * 1000:.2f} ms, small/large.")
    print(f"{'':17}{''.join(f'{door:>13}' for door in DOORS)}  slowest")
    for family in dict.fromkeys(each.family for each in small):
        pairs = ([slowest(timings, family, door) for timings in (small, large)] for door in DOORS)
        cells = ("/".join(f"{each.least / roll:.0f}" for each in pair if each) for pair in pairs)
        worst = slowest(large, family)
        print(f"{family:17}{''.join(f'{cell:>13}' for cell in cells)}  {worst and worst.what[:50]}")
    stalls = sorted(small, key=lambda each: each.least - each.first)[:5]
    print("First uses:", ", ".join(f"{each.what} {each.first / roll:.0f}" for each in stalls))


if __name__ == "__main__":
    main(*sys.argv[1:])
