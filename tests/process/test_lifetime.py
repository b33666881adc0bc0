"""The real program starting, stopping and being killed."""

import asyncio
import random
import re
import signal
from collections import Counter

import pytest

from tests import heavy
from tests.seeded import SEEDS
from tests.standin.host import Host
from tests.standin.standin import StandIn, answer_to, reply_to, until
from tests.standin.world import BOT, EPHEMERAL, INVITED, TOKEN, text_of

pytestmark = pytest.mark.sweep


async def test_a_trip_is_answered_and_outlives_a_kill(host):
    discord = host.discord
    channel = await discord.channel()
    await host.start()
    assert re.search(rf"client_id={BOT}&scope=bot\+applications.commands&permissions={INVITED}", host.log)
    assert "Goblin" in text_of(await discord.ask(channel, "!trip goblin +3"))
    skill = await answer_to(await discord.slash(channel, "skill", "trip"))
    assert "Maneuver Defense" in text_of(skill)
    assert skill["flags"] == EPHEMERAL
    # Only a natural 1 fails.
    while "Prone" not in text_of(trip := await discord.ask(channel, "!trip orc +50")):
        pass

    await host.stop(signal.SIGKILL)
    await host.start()

    assert "prone" in text_of(await discord.ask(channel, "!status orc")).lower()
    await answer_to(await discord.click(trip, "Undo"))
    assert "prone" not in text_of(await discord.ask(channel, "!status orc")).lower()
    assert sum(call.startswith("PUT /applications") for call in discord.calls) == 1
    assert TOKEN not in host.log


class Player:
    """One player's random load on a channel. Each kind of deed leaves a count that can be read back."""

    def __init__(self, discord, channel, name, seed):
        self.discord, self.channel, self.name, self.pick = (
            discord,
            channel,
            name,
            random.Random(f"{name} {seed}"),
        )
        # The kind of each deed that was sent, with its message or its press.
        self.typed, self.pressed = [], []

    async def ask(self, line):
        return await self.discord.ask(self.channel, line, by=self.name)

    async def sit_down(self):
        spit = 'special="spit (300 ft., Will DC 15 negates, shaken 1 round, one target, 900/day)"'
        lines = ("!rules core", "!map 3x3", "!add Left hp=9000", "!add Right hp=9000", "!add Mark hp=9000")
        sheet = f"!char Ezra{self.name} level=7 class=wizard int=18 slots=0/0/0/900 gp=900 {spit}"
        await self.ask("\n".join((*lines, sheet, "!place me A1 left A3 right B3 mark C3")))

    async def play(self):
        while True:
            for kind in self.pick.choices([*DEEDS], k=self.pick.randint(1, 6)):
                self.typed.append((kind, await self.discord.say(self.channel, DEEDS[kind], by=self.name)))
            menu = await answer_to(await self.discord.click(await self.ask("!actions"), "Use", by=self.name))
            self.pressed.append(await self.discord.click(menu, "Left", by=self.name))

    def answered(self):
        typed = Counter(kind for kind, message in self.typed if reply_to(message, self.channel))
        return typed + Counter(
            "spits" for press in self.pressed if any("uses spit" in text_of(m) for m in press.messages)
        )

    async def done(self):
        sheet, left, right, mark = [
            text_of(await self.ask(f"!status {each}")) for each in ("me", "left", "right", "mark")
        ]
        spits, casts, gifts = (
            900 - int(re.search(each, sheet)[1]) for each in (r"spit (\d+)/", r"slot 4 (\d+)/", r"(\d+) gp")
        )
        blows, same, missiles = (
            9000 - int(re.search(r"(\d+)/9000", each)[1]) for each in (left, right, mark)
        )
        # No command is half done. One maximized missile deals 5.
        assert (blows, missiles) == (same, 5 * casts)
        return Counter(blows=blows, casts=casts, gifts=gifts, spits=spits)


DEEDS = {
    "blows": "!dmg left right 1",
    "casts": "!cast magic missile mark maximized cl=1",
    "gifts": "!give party 1 gp",
}


@pytest.mark.parametrize("seed", SEEDS)
async def test_kills_under_a_random_load_lose_nothing_answered_and_halve_nothing(host, seed):
    discord, moments = host.discord, random.Random(seed)
    players = [Player(discord, await discord.channel(), name, seed) for name in ("ann", "bob", "cat")]
    await host.start()
    for player in players:
        await player.sit_down()
    for _ in range(2):
        load = [asyncio.create_task(player.play()) for player in players]
        presses = players[0].answered()["spits"]
        await until(lambda presses=presses: players[0].answered()["spits"] > presses)
        goal = len(discord.calls) + moments.randrange(40)
        await until(lambda goal=goal: len(discord.calls) >= goal)
        for task in load:
            task.cancel()
        await host.stop(signal.SIGKILL)
        await host.start()
        gifts = 0
        for player in players:
            sent, done = Counter(kind for kind, _ in player.typed), await player.done()
            assert player.answered() <= done <= sent + Counter(spits=len(player.pressed))
            # Were Discord to send them all again, each would count once in all.
            for _, message in player.typed:
                await discord.dispatch(player.channel.server, "MESSAGE_CREATE", message)
            assert await player.done() == sent + Counter(spits=done["spits"])
            gifts += sent["gifts"]
        assert f"Money: {gifts} gp" in text_of(await players[0].ask("!items party")).replace("*", "")


async def test_sigterm_finishes_what_it_began(host):
    discord = host.discord
    channel = await discord.channel()
    await host.start()
    discord.latency = 0.2
    said = [await discord.say(channel, "!r 1d20") for _ in range(6)]
    await until(lambda: channel.messages)
    assert await host.stop() == 0
    assert all(reply_to(message, channel) for message in said)
    assert "Traceback" not in host.log


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("not-the-token", "rejected")])
async def test_a_missing_or_wrong_token_gets_one_line(host, token, cause):
    host.settings["DISCORD_TOKEN"] = token
    status, output = await host.command("run")
    [line] = output.splitlines()
    assert status == 1
    assert cause in line
    assert "not-the-token" not in line


async def test_it_carries_on_without_the_intent_and_without_optional_calls(host):
    discord = host.discord
    discord.gateway.intent_granted = False
    discord.fail("/gateway/bot", 404, times=9)
    channel = await discord.channel()
    await host.start()
    assert "Message Content Intent" in host.log
    assert "Goblin" in text_of(await discord.ask(channel, f"<@{BOT}> trip goblin +3"))
    assert "42" in text_of(await answer_to(await discord.slash(channel, "roll", "6*7")))


async def test_it_waits_rather_than_spend_the_last_login(host):
    host.discord.gateway.logins_left = 0
    await host.start(wait=False)
    await until(lambda: "logins are used up" in host.log)
    assert await host.stop() == 0
    assert host.discord.gateway.identifies == 0


async def test_two_shards_share_one_process_whose_sync_failed(tmp_path):
    async with StandIn(shards=2) as discord, Host(discord, tmp_path) as host:
        discord.fail("PUT .*/commands", 403)
        channels = [await discord.channel(server) for server in discord.servers]
        await host.start()
        assert len({discord.gateway.session(server).id for server in discord.servers}) == 2
        replies = await asyncio.gather(*(discord.ask(channel, "!trip goblin +3") for channel in channels))
        assert all("Goblin" in text_of(reply) for reply in replies)
        assert "Could not sync" in host.log


async def test_sigterm_is_heard_while_a_server_does_heavy_work(host):
    discord = host.discord
    busy, quiet = await discord.channel(), await discord.channel(discord.server())
    await host.start()
    table = heavy.long_table()
    await discord.ask(busy, table.text, files=table.files)
    await discord.ask(busy, heavy.HERO.text)
    said = await discord.say(busy, "!fullattack ogre force\n!odds 1d100/1d100")
    assert "42" in text_of(await discord.ask(quiet, "!r 6*7"))
    assert await host.stop() == 0
    assert reply_to(said, busy) or "replies unsent" in host.log
    assert "Traceback" not in host.log
