"""The doctor, backup and restore, run as a host runs them."""

import signal

import pytest

from tests.standin.world import EMBED, INVITED, PIN, TOKEN, text_of

pytestmark = pytest.mark.sweep


async def test_a_backup_made_while_running_restores(host):
    discord = host.discord
    channel = await discord.channel()
    await host.start()
    await discord.ask(channel, "!add Dummy hp=500")
    assert (await host.command("backup", "copy.db"))[0] == 0
    await discord.ask(channel, "!dmg dummy 7")
    status, output = await host.command("restore", "copy.db")
    assert status == 1
    assert "Stop the bot" in output

    # A kill leaves the newer change in the journal, which must not reach the restored file.
    await host.stop(signal.SIGKILL)
    assert (await host.command("restore", "copy.db"))[0] == 0
    await host.start()
    assert "500/500" in text_of(await discord.ask(channel, "!status dummy"))

    status, output = await host.command("doctor")
    assert status == 0
    assert [line.split()[:2] for line in output.splitlines()] == [
        ["ok", subject] for subject in ("Token:", "Intent:", "Permissions:", "Database:")
    ]
    assert TOKEN not in output


async def test_the_doctor_says_how_to_mend_each_fault(host):
    discord = host.discord
    discord.gateway.intent_granted = False
    discord.servers[0].granted = INVITED & ~PIN
    await discord.channel(discord.server(), denied=EMBED)
    host.database.write_text("not a database, though long enough to be taken for one")
    status, output = await host.command("doctor")
    assert status == 1
    for advice in (
        "Message Content Intent",
        "Table withholds Pin Messages",
        "#dungeon in Table withholds Embed Links",
    ):
        assert advice in output
    assert "legsweep restore" in output
    assert discord.gateway.identifies == 0


async def test_the_doctor_checks_the_database_even_with_a_wrong_token(host):
    host.settings["DISCORD_TOKEN"] = "not-the-token"
    status, output = await host.command("doctor")
    assert status == 1
    assert "Reset Token" in output
    assert "ok    Database" in output
    assert not host.database.exists()
