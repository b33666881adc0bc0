"""What happens while the real program is cut off or stopped."""

import re
import time
from contextlib import closing

import pytest

from bot.store import Store
from tests.standin.standin import answer_to, reply_to, until
from tests.standin.world import BOT, text_of

pytestmark = pytest.mark.sweep

DAY = 24 * 60 * 60


async def test_after_refused_reconnects_it_resumes_and_plays_what_it_missed(host):
    discord, gateway = host.discord, host.discord.gateway
    channel = await discord.channel()
    await host.start()
    await discord.ask(channel, "!add Dummy hp=500")
    gateway.refusals = 1
    await gateway.drop()
    assert "499/500" in text_of(await discord.ask(channel, "!dmg dummy 1"))
    gateway.resume_address_gone = True
    await gateway.drop()
    said = [await discord.say(channel, f"!dmg dummy {amount}") for amount in (10, 100)]
    await until(lambda: reply_to(said[1], channel))
    assert [re.search(r"(\d+)/500", text_of(reply))[1] for reply in channel.messages[2:]] == ["489", "389"]
    assert (gateway.identifies, gateway.resumes, gateway.refusals) == (1, 2, 0)

    # SIGTERM is heard in the middle of an attempt too.
    gateway.stalled, connections = True, gateway.connections
    await gateway.drop()
    await until(lambda: gateway.connections > connections)
    assert await host.stop() == 0


async def test_commands_that_something_else_overwrote_are_synced_again(host):
    discord = host.discord
    channel = await discord.channel()
    await host.start()
    names = [command["name"] for command in discord.commands]
    discord.commands = [{"id": 1, "name": "play", "description": "Plays music"}]
    assert "changed" in text_of(await answer_to(await discord.slash(channel, "play")))
    await until(lambda: [command["name"] for command in discord.commands] == names)

    await host.stop()
    option = discord.commands[0]["options"].pop()
    await host.start()
    assert option in discord.commands[0]["options"]


def left_days_ago(host, days):
    """Returns the servers marked as left, and moves each mark back to that day."""
    with closing(Store(host.database)) as store, store.transaction():
        marked = {server for (server,) in store.db.execute("SELECT server FROM departures")}
        store.db.execute("UPDATE departures SET time = ?", [time.time() - days * DAY])
    return set(map(int, marked))


def tables(host):
    with closing(Store(host.database)) as store:
        return {server for (server,) in store.db.execute("SELECT server FROM encounters")}


async def test_a_removed_servers_data_waits_for_a_new_invitation_even_if_the_bot_is_offline(host):
    discord = host.discord
    stays, returns, leaves = discord.servers[0], discord.server(), discord.server()
    channels = {server.id: await discord.channel(server) for server in discord.servers}
    await host.start()
    for channel in channels.values():
        await discord.ask(channel, "!add Dummy hp=500")
    with closing(Store(host.database)) as store, store.transaction():
        store.db.execute(
            "INSERT INTO encounters SELECT 'home/table', 'home', document, house FROM encounters LIMIT 1"
        )

    # An outage is no removal, and an invitation undoes one.
    await discord.dispatch(stays, "GUILD_DELETE", {"id": str(stays.id), "unavailable": True})
    await discord.remove(returns)
    await until(lambda: "14 days" in host.log)
    assert left_days_ago(host, 1) == {returns.id}
    await discord.invite(returns)
    assert "500/500" in text_of(await discord.ask(channels[returns.id], "!status dummy"))
    await until(lambda: not left_days_ago(host, 1))

    # One is removed while the bot is online, and one while it is not.
    await discord.remove(returns)
    await until(lambda: host.log.count("14 days") == 2)
    await host.stop()
    discord.servers.remove(leaves)
    await host.start()
    await until(lambda: f"Removed from server {leaves.id}" in host.log)
    await host.stop()
    assert left_days_ago(host, 15) == {returns.id, leaves.id}

    # Both are overdue, but one has invited the bot meanwhile.
    discord.servers.append(returns)
    await host.start()
    await until(lambda: str(leaves.id) not in tables(host))
    assert tables(host) == {str(stays.id), str(returns.id), "home"}
    assert "500/500" in text_of(await discord.ask(channels[returns.id], "!status dummy"))
    assert left_days_ago(host, 1) == set()


async def test_nothing_is_deleted_until_discord_says_so_and_a_lost_session_asks_again(host):
    discord = host.discord
    with closing(Store(host.database)) as store, store.transaction():
        store.db.execute("INSERT INTO encounters (channel, server, document) VALUES ('1', '7', '{}')")
        store.memberships.left("7", str(BOT), time.time() - 15 * DAY)
    discord.fail("GET /users/@me/guilds", 403, times=2)
    await host.start()
    await until(lambda: host.log.count("Could not check which servers") == 2)
    assert tables(host) == {"7"}
    await discord.gateway.expire()
    await until(lambda: not tables(host))
    assert discord.gateway.identifies == 2


async def test_a_server_with_the_commands_and_no_bot_user_has_not_left(host):
    discord = host.discord
    unlisted = discord.server()
    channel = await discord.channel(unlisted)
    discord.servers.remove(unlisted)
    with closing(Store(host.database)) as store, store.transaction():
        store.memberships.left(str(unlisted.id), str(BOT), time.time())
    await host.start()
    assert "Dummy" in text_of(await answer_to(await discord.slash(channel, "add", "Dummy")))
    await host.stop()
    await host.start()
    await host.stop()
    assert (left_days_ago(host, 15), tables(host)) == (set(), {str(unlisted.id)})
