"""The fight of docs/walkthrough.md on a map, played on the stand-in by the fewest taps."""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable
from pathlib import Path

from tests.standin.host import Host
from tests.standin.limits import SELECT
from tests.standin.rest import Interaction
from tests.standin.standin import labels_of, until
from tests.standin.world import EPHEMERAL, Channel, Json, text_of

LOADED_DICE = (sys.executable, str(Path(__file__).with_name("loaded_dice.py")))
# A row is who, the faces of the dice, and a message or the way through the menus.
_SETTING_UP = """
ann | | !char Mira level=3 hp=24 ac=17 md=16 init=4 sleight-of-hand=9 attack="rapier +6 (1d6+2/18-20)"
bob | | !char Bram level=3 hp=32 ac=18 md=18 init=1 might=8 shield=2 attack="longsword +7 (1d8+4/19-20)"
cat | | !char Ione level=3 hp=17 ac=13 init=2 ranged="crossbow +4 (1d8/19-20)" class=wizard int=16 slots=3/2
dev | | !char Oren level=3 hp=26 ac=17 attack="mace +4 (1d8+2)" spells="1st-bless, cure light wounds (2)"
gm | 10 9 | The brush erupts! [[begin]] [[add goblin x4 group]] [[add wolf x2 group]]
gm | | [[map 12x8]] [[place mira C3 bram C5 ione C1 oren B6 goblins G3 I4 H1 H2 wolves I6 I7]]
ann | 17 | Join
bob | 12 | Join
cat | 7 | Join
dev | 4 | Join
"""
_ROUNDS = """
gm | | Start
ann | | Move, Next to Goblin 1
ann | 11 2 | Maneuver, Trip, Goblin 1
ann | | End turn
gm | | Stand up
gm | 3 | Attack, Short sword, Mira
gm | | Move, Next to Mira
gm | 16 3 | Attack, Short sword, Mira
gm | 17 2 | Attack, Short bow, Ione
gm | | End turn
bob | | Move, Next to Goblin 2
bob | 17 5 | Attack, Longsword, Goblin 2
bob | | End turn
gm | | Move, Next to Bram
gm | 17 4 | Attack, Bite, Bram
gm | | Move, Next to Oren
gm | 8 | Attack, Bite, Oren
gm | | End turn
cat | | Move, Next to Goblin 3
cat | 15 4 3 2 2 | Cast, Burning hands, Goblin 3
cat | | End turn
dev | | Cast, Bless
dev | | End turn
ann | 7 3 | Attack, Rapier, Goblin 1
ann | 3 | !fix flanking
ann | | End turn
gm | | !remove goblins
bob | 13 3 | Maneuver, Shield Bash, Wolf 1
bob | | End turn
gm | 6 | Attack, Bite, Bram
gm | 18 5 | Attack, Bite, Oren
gm | | End turn
cat | 19 18 6 5 | Attack, Crossbow, Wolf 2
cat | | End turn
dev | 5 | Cast, Cure light wounds, Oren
dev | | End turn
ann | | Move, Next to Wolf 2
ann | 14 4 | Attack, Rapier, Wolf 2
ann | | End turn
bob | 12 1 | Attack, Longsword, Wolf 1
bob | | End turn
gm | 4 | Attack, Bite, Bram
gm | 6 | End turn
cat | 3 2 | Cast, Magic missile, Wolf 1
cat | | End turn
dev | | Move, Next to Bram
dev | 3 | Cast, Cure light wounds, Bram
gm | | !end
"""
# The bot has finished with a tap once it has made no call for this many seconds.
_QUIET = 0.1


class Thumbs:
    """The players of one channel, who count what they do."""

    def __init__(self, host: Host, channel: Channel) -> None:
        self._host, self._discord, self.channel = host, host.discord, channel
        self.typed = 0
        # The taps that each way through the menus took. A pick from a dropdown is two.
        self.taps: list[tuple[list[str], int]] = []

    async def set_up(self) -> None:
        await self.play(_SETTING_UP)

    async def fight(self) -> None:
        await self.play(_ROUNDS)

    async def play(self, rows: str) -> None:
        for row in rows.strip().splitlines():
            who, faces, what = map(str.strip, row.split("|"))
            (self._host.folder / "faces").write_text(faces)
            if what.startswith("!") or "[[" in what:
                self.typed += 1
                await self._answered(self._discord.say(self.channel, what, who))
            else:
                self.taps.append((path := what.split(", "), await self._follow(path, who)))

    @property
    def public(self) -> list[Json]:
        """The bot's messages in the channel, but for the tracker."""
        return [each for each in self.channel.messages if not each.get("nonce", "").endswith("t.0")]

    @property
    def private(self) -> list[Json]:
        """The private messages that are still showing."""
        here = (each for each in self._discord.interactions.values() if each.channel is self.channel)
        return [message for each in here for message in each.messages if message["flags"] & EPHEMERAL]

    async def _follow(self, path: list[str], who: str) -> int:
        named = [label for label in _buttons(self.public[-1]) if label.endswith(f" → {path[-1]}")]
        first, *later = named[:1] if named and path[0] == "Attack" else path
        message, label = next(
            (each, label)
            for each in reversed(self.public)
            for label in _buttons(each)
            if label.rpartition(" · ")[2] == first
        )
        pressed, taps = await self._answered(self._discord.click(message, label, who)), 1
        menu = next((each for each in pressed.messages if each["flags"] & EPHEMERAL), None)
        # A question with one answer is not asked.
        for label in later if menu else ():
            assert menu
            while label not in labels_of(menu) and (more := _more_choices(menu)):
                await self._answered(self._discord.click(menu, more, who))
                taps += 1
            if label in _buttons(menu):
                await self._answered(self._discord.click(menu, label, who))
                taps += 1
            elif label in _choices(menu):
                await self._answered(self._discord.pick(menu, label, by=who))
                taps += 2
        return taps

    async def _answered(self, act: Awaitable[Interaction | Json]) -> Interaction:
        def shown() -> list[str]:
            choices = (label for menu in self.private for label in labels_of(menu))
            return [*map(text_of, self.public + self.private), *choices]

        before, calls = shown(), 0
        done = await act
        await until(lambda: Counter(shown()) - Counter(before))
        while calls < (calls := len(self._discord.calls)):
            await asyncio.sleep(_QUIET)
        return done if isinstance(done, Interaction) else Interaction(self.channel)


def _buttons(message: Json) -> list[str]:
    parts = (part for row in message["components"] for part in row["components"])
    return [part["label"] for part in parts if part["type"] != SELECT]


def _more_choices(message: Json) -> str:
    return next((label for label in _buttons(message) if label.startswith("More choices")), "")


def _choices(message: Json) -> list[str]:
    parts = (part for row in message["components"] for part in row["components"])
    return [option["label"] for part in parts for option in part.get("options", ())]
