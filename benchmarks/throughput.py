"""Stored trips a second through the real program, beside two bots with no rules on the same stand-in."""

import re
import statistics
import sys
import time
from pathlib import Path

from msgspec import Struct

from tests.standin.host import Host
from tests.standin.standin import StandIn, until
from tests.standin.world import Channel

CHANNELS = 10
COMMANDS = 1000
RUNS = 7
ECHO, STORING = ((sys.executable, str(Path(__file__).with_name(name))) for name in ("echo.py", "storing.py"))


class Throughput(Struct):
    rate: float
    storing_rate: float
    ratio: float
    megabytes: float
    echo_megabytes: float


async def measure(folder: Path) -> Throughput:
    for name in ("echo", "storing"):
        (folder / name).mkdir()
    async with (
        StandIn() as for_us,
        StandIn() as for_echo,
        StandIn() as for_storing,
        Host(for_us, folder) as ours,
        Host(for_storing, folder / "storing", STORING) as storing,
        Host(for_echo, folder / "echo", ECHO) as echo,
    ):
        for host in (ours, storing, echo):
            for _ in range(CHANNELS):
                await host.discord.channel()
            await host.start()
            await _rate(host)
        pairs = [(await _rate(ours), await _rate(storing)) for _ in range(RUNS)]
        # A refusal is cheaper than a trip, and has no Undo.
        replies = [reply for channel in for_us.channels.values() for reply in channel.messages]
        assert all("Undo" in str(reply["components"]) for reply in replies)
        return Throughput(
            statistics.median(rate for rate, _ in pairs),
            statistics.median(rate for _, rate in pairs),
            statistics.median(rate / other for rate, other in pairs),
            peak_megabytes(ours),
            peak_megabytes(echo),
        )


async def _rate(host: Host) -> float:
    channels = list(host.discord.channels.values())
    goal = _posted(channels) + COMMANDS
    began = time.perf_counter()
    for channel in channels * (COMMANDS // CHANNELS):
        await host.discord.say(channel, "!trip goblin +3")
    await until(lambda: _posted(channels) == goal)
    return COMMANDS / (time.perf_counter() - began)


def _posted(channels: list[Channel]) -> int:
    return sum(len(channel.messages) for channel in channels)


def peak_megabytes(host: Host) -> float:
    """Returns the peak resident set of the bot's own process, on Linux."""
    assert host.process
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{host.process.pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6
