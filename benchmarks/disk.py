"""Disk for each command in a fight of ten imported creatures, and how long deleting holds the database."""

import json
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.scale import milliseconds
from bot.context.randomness import SystemDice
from bot.messages.request import Attachment, Place, Request, Speaker
from bot.pipeline.table import Table
from bot.store import Store
from bot.store.log import HISTORY

PLAYERS = ("Mira", "Bram", "Ione", "Oren")
MONSTERS = ("Warlord", "Shaman", "Reaver", "Stalker", "Brute", "Herald")
FULL_CHANNELS = 10

# A mid-level creature with a full stat block. Each has figures of its own, so that no two sheets are alike.
_BLOCK = """{name} CR {n}
NE Medium humanoid (human, orc)
Init +{n}; Senses darkvision 60 ft., low-light vision, scent; Perception +1{n}
DEFENSE
AC 1{n}, touch 13, flat-footed 1{n} (+{n} armor, +1 deflection, +2 Dex, +1 natural)
hp 90{n} (1{n}d10+5{n})
Fort +1{n}, Ref +{n}, Will +{n}
DR 2/magic; Immune poison, sleep; Resist cold 10, fire 5; SR 1{n}
OFFENSE
Speed 30 ft.
Melee +1 keen falchion +1{n}/+{n}/+1 (2d4+1{n}/15-20), bite +{n} (1d4+3) or dagger +1{n}/+{n} (1d4+6/19-20)
Ranged mwk composite longbow +1{n}/+{n}/+1 (1d8+{n}/x3) or javelin +1{n} (1d6+{n})
STATISTICS
Str 2{n}, Dex 1{n}, Con 1{n}, Int 10, Wis 12, Cha {n}
Base Atk +1{n}; CMB +1{n} (+2{n} bull rush, +2{n} trip); CMD 2{n} (3{n} vs. bull rush, 3{n} vs. trip)
Feats Blind-Fight, Cleave, Combat Expertise, Combat Reflexes, Dodge, Great Fortitude, Improved Bull Rush, \
Improved Initiative, Improved Trip, Iron Will, Power Attack, Toughness, Weapon Focus (falchion)
Skills Acrobatics +{n}, Bluff +{n}, Climb +1{n}, Escape Artist +{n}, Handle Animal +{n}, Intimidate +1{n}, \
Knowledge (nature) +{n}, Perception +1{n}, Ride +{n}, Sense Motive +{n}, Stealth +{n}, Survival +1{n}
"""


class Game:
    def __init__(self, store: Store, server: int = 10**18) -> None:
        self._server = server
        self.store, self._table, self._id = store, Table(store, SystemDice()), 1_400_000_000_000_000_000

    def say(self, channel: int, user: str, text: str, file: bytes = b"") -> bytes:
        """Plays a command with a commit of its own, and returns the file of its reply, if there is one."""
        self._id += 1
        place = Place(str(self._server + channel // 100), str(10**18 + channel))
        speaker = Speaker(str(10**17 + sum(user.encode())), user, manager=user == "Gwen")
        files = (Attachment("export.json", file),) if file else ()
        with self.store.transaction():
            [reply] = self._table.answer(Request(str(self._id), place, speaker, "message", text, files))
        assert reply.ok, reply
        return reply.file.data if reply.file else b""

    def set_up(self, channel: int) -> None:
        self.say(channel, "Gwen", "!rules core")
        self.say(channel, "Gwen", "!begin")
        for n, name in enumerate((*PLAYERS, *MONSTERS)):
            mine = name in PLAYERS
            block = _BLOCK.format(name=name, n=n)
            self.say(channel, name if mine else "Gwen", f"!import {'mine' if mine else ''} {block}")
            self.say(
                channel, name if mine else "Gwen", f"!join at={30 - n}" if mine else f"!set {name} at={n}"
            )
        self.say(channel, "Gwen", "!next")

    def fill(self) -> None:
        """Fills the logs of ten channels with that fight."""
        for channel in range(FULL_CHANNELS):
            self.set_up(channel)
            self.fight(channel, HISTORY // 24)

    def fight(self, channel: int, rounds: int) -> int:
        """Plays some rounds, and returns how many commands they took."""
        commands = list(_turns(rounds))
        for user, text in commands:
            self.say(channel, user, text)
        return len(commands)


def _turns(rounds: int) -> Iterator[tuple[str, str]]:
    for round in range(rounds):
        for n, name in enumerate((*PLAYERS, *reversed(MONSTERS))):
            user, foes = (name, MONSTERS) if name in PLAYERS else ("Gwen", PLAYERS)
            foe = foes[(n + round) % len(foes)]
            move = ("fullattack", "attack", "trip", "fullattack")[(n + round) % 4]
            yield user, f"!{move} {foe} as {name} force"
            if n == round % 10:
                yield "Gwen", "!dmg party 6d6 fire ref 18 half"
                yield "Gwen", f"!effect {name} shaken rounds=2"
                yield user, f"!set {name} speed={30 + round}"
                yield "Gwen", "!heal party monsters 900"
            yield "Gwen", f"!next as {name}"


def _size(store: Store) -> int:
    pages, size = (store.db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size"))
    return int(pages * size)


def bytes_a_command(folder: Path, rounds: int = 30) -> float:
    """Returns how much the database grows for each command of a fight, indexes and all."""
    with closing(Store(folder / "fight.db")) as store:
        game = Game(store)
        game.set_up(0)
        before = _size(store)
        commands = game.fight(0, rounds)
        return (_size(store) - before) / commands


def longest_holds(folder: Path) -> tuple[dict[str, float], float]:
    """Returns the longest hold of each heavy command and the slices after it, and a roll's time.

    All are in milliseconds, on a server with ten full channels.
    """
    with closing(Store(folder / "full.db")) as store:
        game = Game(store)
        game.fill()
        game.say(0, "Gwen", "!begin hidden=no")
        export = game.say(0, "Gwen", "!export")
        assert len(json.loads(export)["log"]) > HISTORY * 0.99
        roll = statistics.median(milliseconds(lambda: game.say(100, "Far", "!r 1d20")) for _ in range(200))
        work = {
            "`!forget me`, with no data": (0, "Nobody", "!forget me confirm", b""),
            "`!import` of 1,000 log entries": (FULL_CHANNELS, "Gwen", "!import", export),
            "`!forget me`, from all 10,000 rows": (0, "Mira", "!forget me confirm", b""),
            "`!forget server`": (0, "Gwen", "!forget server confirm", b""),
        }
        return {name: _longest_hold(game, *command) for name, command in work.items()}, roll


def _longest_hold(game: Game, channel: int, user: str, text: str, file: bytes) -> float:
    holds, more = [milliseconds(lambda: game.say(channel, user, text, file))], True
    while more:
        began = time.perf_counter()
        with game.store.transaction():
            more = game.store.tidy(time.time())
        holds.append((time.perf_counter() - began) * 1000)
    return max(holds)
