"""`make bench`: prints the table of docs/performance.md."""

import asyncio
import os
import platform
import sqlite3
import statistics
import tempfile
from pathlib import Path

import click

from benchmarks import battle_map, dice, disk, families, fights, neighbours, released, scale, taps, throughput
from benchmarks.fights import Row

# A fight at full tilt, on a host that is kept half idle for bursts.
COMMANDS_A_TABLE_A_MINUTE = 6
LOAD = 0.5


def _throughput(folder: Path) -> list[Row]:
    found = asyncio.run(throughput.measure(folder))
    rate = (
        f"{found.ratio:.2f}x a storing bot's rate ({found.rate:,.0f} and {found.storing_rate:,.0f} a second)"
    )
    times = found.megabytes / found.echo_megabytes
    memory = f"{times:.2f}x an echo bot's ({found.megabytes:.0f} and {found.echo_megabytes:.0f} MB)"
    tables = round(found.rate * LOAD * 60 / COMMANDS_A_TABLE_A_MINUTE, -2)
    return [
        (f"stored `!trip`s, {throughput.CHANNELS} channels", rate, "0.5x or more"),
        ("peak memory in that run", memory, "2x or less"),
        ("tables in play at once", f"{tables:,.0f}, by the host's own speed", ""),
    ]


def _scale(folder: Path) -> list[Row]:
    found, row_bytes = scale.large_beside_small(folder)
    work = "one command, with 10,000 channels and a million log rows"
    return [
        (work, _times(found, "the time with a tenth of each"), "1.2x or less"),
        ("disk for each command in that database", f"{row_bytes / 1000:.1f} kB", ""),
    ]


def _disk(folder: Path) -> list[Row]:
    work = "disk for each command in a fight of ten imported creatures"
    return [(work, f"{disk.bytes_a_command(folder) / 1000:.1f} kB", "2.5 kB or less")]


def _deleting(folder: Path) -> list[Row]:
    holds, roll = disk.longest_holds(folder)
    return [
        (
            f"longest hold on the database: {work}",
            _times(scale.Comparison(held, roll, held / roll), "a roll"),
            "100x or less",
        )
        for work, held in holds.items()
    ]


def _autocomplete(folder: Path) -> list[Row]:
    found = zip(
        ("1,000 creatures and the shipped ones", "the spells"),
        scale.autocomplete_beside_trip(folder),
        strict=True,
    )
    return [
        (f"autocomplete over {what}", _times(each, "a stored `!trip`'s time"), "3x or less")
        for what, each in found
    ]


def _attack(folder: Path) -> list[Row]:
    found = _times(released.attack(folder), f"its time at {released.RELEASE}")
    return [("one attack in `rules` alone, with eight combatants", found, "0.5x or less")]


def _question(folder: Path, asked: str, work: str) -> list[Row]:
    found = _times(released.question(folder, asked), f"its time at {released.RELEASE}")
    return [(f"{work}, stored, in a fight of five", found, "0.25x or less")]


def _start(folder: Path) -> list[Row]:
    found = _times(released.start(folder), f"its time at {released.RELEASE}")
    return [("start to first reply in the terminal", found, "1x or less")]


def _map(folder: Path) -> list[Row]:
    where = f"on a {battle_map.SIDE}x{battle_map.SIDE} map with {2 * battle_map.PAIRS} creatures"
    attack, move = battle_map.beside_a_plain_attack()
    return [
        (f"an attack {where}", f"{attack:.2f}x an attack with no map", "2x or less"),
        ("a move there", f"{move:.2f}x an attack with no map", "5x or less"),
    ]


def _neighbours(folder: Path) -> list[Row]:
    waits, idle, megabytes = asyncio.run(neighbours.measure(folder))
    rows = [
        (
            f"another server's roll, behind {work}",
            _times(scale.Comparison(wait, idle, wait / idle), "an idle roll"),
            "100x or less",
        )
        for work, wait in waits.items()
    ]
    return [*rows, ("peak memory in all of those, without side processes", f"{megabytes:.0f} MB", "")]


def _taps(folder: Path) -> list[Row]:
    found = asyncio.run(taps.measure(folder))
    most = f"{found.attack} at most for an attack and {found.spell} for a spell"
    public = f"{found.public}, or {found.public / found.turns:.1f} a turn"
    return [
        (f"taps in the manual's fight of {found.turns} turns, on a map", f"{found.taps}: {most}", "1 and 4"),
        ("typed messages in it", str(found.typed), ""),
        ("public messages in it", public, "2 a turn or fewer"),
        ("private messages left showing", str(found.private), "0"),
        ("maps in the channel", f"{found.maps}, of {found.uploads} with the tracker's and private ones", ""),
        ("requests to Discord", f"{found.requests}, {found.limited} of them under a channel's limits", ""),
    ]


def _families(_folder: Path) -> list[Row]:
    roll, small, large = families.measure()
    rows = []
    for table, timings in (("a fight of five", small), ("a fight of fifty", large)):
        middle = statistics.median(each.least for each in timings)
        rows.append(
            (f"the median command, press or suggestion in {table}", f"{middle / roll:.0f}x a roll", "")
        )
    for door in families.DOORS:
        if worst := families.slowest(large, door=door):
            work = f"the slowest there, {door}: `{worst.what}`"
            rows.append((work, f"{worst.least / roll:.0f}x a roll ({worst.least * 1000:.0f} ms)", ""))
    stall = max(small, key=lambda each: each.first - each.least)
    return [*rows, (f"the slowest first use: `{stall.what}`", f"{stall.first / roll:.0f}x a roll", "")]


def _times(found: scale.Comparison, beside: str) -> str:
    return f"{found.ratio:.2f}x {beside} ({found.milliseconds:.2f} and {found.other_milliseconds:.2f} ms)"


PARTS = {
    "dice": lambda _: dice.measure(),
    "trips": _throughput,
    "taps": _taps,
    "attack": _attack,
    "fights": fights.speed,
    "policy": lambda _: fights.strength(),
    "menu": lambda folder: _question(folder, "menu", "a press of Maneuver"),
    "odds": lambda folder: _question(folder, "odds", "`!odds TARGET`"),
    "start": _start,
    "map": _map,
    "neighbours": _neighbours,
    "scale": _scale,
    "disk": _disk,
    "deleting": _deleting,
    "autocomplete": _autocomplete,
    "families": _families,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Measure the named parts, or all of them."""
    rows: list[Row] = []
    for part in parts or PARTS:
        click.echo(f"Measuring {part}...", err=True)
        # Not the system's temporary folder, which may be in memory and so make commits free.
        with tempfile.TemporaryDirectory(prefix=".bench", suffix="_cache", dir=".") as folder:
            rows += PARTS[part](Path(folder).absolute())
    click.echo("\n| Work | Measured | Target |\n|---|---|---|")
    for row in rows:
        click.echo(f"| {' | '.join(row)} |")
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    click.echo(f"\n{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, {versions}.")


if __name__ == "__main__":
    main()
