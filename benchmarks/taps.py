"""What the manual's fight costs a table on Discord: taps, messages, pictures and requests."""

from pathlib import Path
from typing import NamedTuple

from tests.standin.host import Host
from tests.standin.standin import StandIn
from tests.standin.thumbs import LOADED_DICE, Thumbs


class Counts(NamedTuple):
    """From Start to `!end`."""

    turns: int
    taps: int
    # The most taps that one attack and one spell took.
    attack: int
    spell: int
    typed: int
    public: int
    # Private messages that were left showing.
    private: int
    # Maps in the channel, but for the tracker's, and all that were uploaded.
    maps: int
    uploads: int
    requests: int
    # Those that are no answer to an interaction, and so count against the channel's rate limits.
    limited: int


async def measure(folder: Path) -> Counts:
    async with StandIn() as discord, Host(discord, folder, LOADED_DICE) as host:
        await host.start()
        table = Thumbs(host, await discord.channel())
        await table.set_up()
        table.taps, table.typed, discord.calls, discord.uploads = [], 0, [], []
        earlier = len(table.public)
        await table.fight()
        await host.stop()
    assert not discord.violations
    posted = table.public[earlier:]
    return Counts(
        turns=len(table.channel.notified),
        taps=sum(taps for _, taps in table.taps),
        attack=max(taps for path, taps in table.taps if path[0] == "Attack"),
        spell=max(taps for path, taps in table.taps if path[0] == "Cast"),
        typed=table.typed,
        public=len(posted),
        private=len(table.private),
        maps=sum(file["filename"] == "map.png" for each in posted for file in each["attachments"]),
        uploads=discord.uploads.count("map.png"),
        requests=len(discord.calls),
        limited=sum(" /channels/" in call for call in discord.calls),
    )
