"""The real program's welcome and context menus, and its help where the message intent is off."""

from tests.standin.standin import answer_to, until
from tests.standin.world import BOT, EPHEMERAL, SEND, Channel, Server, text_of

SNEAK = "Sneak CR 1\nAC 16, touch 13\nhp 23 (1d10+1)\n"


async def test_a_new_server_gets_one_welcome_whose_button_outlasts_a_restart(host):
    discord, server = host.discord, Server()
    closed, open = Channel(server, denied=SEND), Channel(server)
    discord.channels |= {closed.id: closed, open.id: open}
    await host.start()
    # Until then it takes a server for one that it was in already.
    await until(lambda: "Ready" in host.log)
    await discord.invite(server)
    [welcome] = await until(lambda: open.messages)
    assert "`!trip goblin +3`" in text_of(welcome)
    await host.stop()
    synced = discord.calls.count(f"PUT /applications/{BOT}/commands")
    await host.start()
    trip = await answer_to(await discord.click(welcome, "Trip a goblin", by="ann"))
    assert "Goblin" in text_of(trip)
    assert (closed.messages, open.messages) == ([], [welcome, trip])
    assert discord.calls.count(f"PUT /applications/{BOT}/commands") == synced


async def welcomed(host):
    """Starts the bot and invites it to a new server. Returns the one channel, and the welcome in it."""
    discord, server = host.discord, Server()
    channel = Channel(server)
    discord.channels[channel.id] = channel
    await host.start()
    await until(lambda: "Ready" in host.log)
    await discord.invite(server)
    [welcome] = await until(lambda: channel.messages)
    return channel, welcome


async def test_the_welcome_lets_a_manager_alone_choose_the_book(host):
    discord, (channel, welcome) = host.discord, await welcomed(host)
    assert "manage this server" in text_of(await answer_to(await discord.pick(welcome, "Core", by="ann")))
    await answer_to(await discord.pick(welcome, "Core"))
    assert "plays Core" in text_of(await discord.ask(channel, "!rules"))


async def test_a_new_user_goes_from_the_welcome_to_a_first_attack_by_buttons_and_one_form(host):
    discord, (_, welcome) = host.discord, await welcomed(host)
    form = await discord.click(welcome, "Make a character", by="ann")
    answers = {"name": "Mira Vale", "race": "Half-elf", "class": "Rogue", "level": "3", "stats": "dex=18"}
    sheet = await answer_to(await discord.fill_in(form, by="ann", **answers))
    assert all(part in text_of(sheet) for part in ("Mira Vale", "rogue 3", "Dex 18", "rapier"))
    attack = text_of(await answer_to(await discord.click(sheet, "Attack a goblin", by="ann")))
    assert all(part in attack for part in ("Mira Vale", "Goblin", "vs AC 16"))


async def test_without_the_intent_a_message_is_imported_by_its_menu_and_help_teaches_slash_forms(host):
    discord = host.discord
    discord.gateway.intent_granted = False
    await host.start()
    channel = await discord.channel()
    assert "`/move move:trip target:goblin bonus:3`" in text_of(
        await answer_to(await discord.slash(channel, "help"))
    )
    assert "`/attack target:goblin`" in text_of(await discord.ask(channel, f"<@{BOT}> attack"))

    pasted = await discord.say(channel, f"!import {SNEAK}", files={"portrait.png": b"x"})
    assert "Imported Sneak" in text_of(await answer_to(await discord.use_app(pasted, "Import stat block")))
    attached = await discord.say(
        channel, "my hero", files={"mira.txt": SNEAK.replace("Sneak", "Mira").encode()}
    )
    mine = await discord.use_app(attached, "Import as my character", by="ann")
    assert "ann plays Mira" in text_of(await answer_to(mine))
    refused = await answer_to(await discord.use_app(await discord.say(channel, "hello"), "Import stat block"))
    assert refused["flags"] == EPHEMERAL
