"""What users see, played through the real client on simcord."""

import discord
import pytest

from bot.commands import COMMANDS

pytestmark = pytest.mark.simcord(shard_count=1, settle_timeout=30)

GOBLIN = "Sneak CR 1\nSmall humanoid\nInit +6\nAC 16, touch 13, flat-footed 14\nhp 23 (1d10+1)\nCMD 12"


def text(message):
    parts = [part for embed in message.embeds for part in (embed.title, embed.description)]
    return "\n".join(filter(None, [message.content, *parts]))


async def ask(person, channel, line, **more):
    await person.send(channel, line, **more)
    return channel.last_message


def replies(scene, channel=None):
    return [
        message for message in (channel or scene.channel).history() if message.author == scene.env.bot.user
    ]


@pytest.mark.parametrize(
    "line", ["!trip goblin +3", "{bot} trip goblin +3", "I duck and [[trip goblin +3]]!"]
)
async def test_a_prefix_a_mention_and_prose_take_the_same_path(scene, line):
    scene.dice.queue = [19]
    said = await scene.ann.send(scene.channel, line.format(bot=scene.env.bot.user.mention))
    [reply] = replies(scene)
    assert reply.embeds[0].title == "Mira trips Goblin: Prone"
    assert reply.reference.message_id == said.id
    assert {"Undo", "Rule"} <= {button.label for button in reply.components[0].children}


async def test_chatter_edits_bots_and_webhooks_get_silence(scene):
    said = await scene.ann.send(scene.channel, "good evening")
    await scene.ann.edit(said, "!r 1d20")
    await scene.guild.add_member(scene.env.create_user("other", bot=True)).send(scene.channel, "!r 1d20")
    await scene.guild.create_webhook(scene.channel).send("!r 1d20")
    assert replies(scene) == []


async def test_echoed_text_pings_nobody(scene):
    reply = await ask(scene.ann, scene.channel, f"!r 1d20 # @everyone {scene.gm.mention} **now**")
    assert r"\*\*now\*\*" in text(reply)
    assert "@everyone" not in text(reply)
    assert scene.env.http_requests[-1].json["allowed_mentions"] == {"parse": []}


async def test_without_embed_links_a_reply_is_text(scene):
    overwrites = {scene.guild.me: discord.PermissionOverwrite(embed_links=False)}
    channel = scene.guild.create_text_channel("bare", overwrites=overwrites)
    reply = await ask(scene.ann, channel, "!r 6*7")
    assert "42" in reply.content
    assert not reply.embeds


async def test_every_command_is_a_slash_command(scene):
    assert set(scene.ann.available_commands(scene.channel)) == {c.slash[1:] for c in COMMANDS}


async def test_a_grouped_slash_command_plays(scene):
    await ask(scene.ann, scene.channel, "!char Mira hp=9")
    assert "rope" in text((await scene.ann.slash(scene.channel, "gear get", item="rope")).response).lower()


async def test_a_slash_move_is_public_and_its_refusal_private(scene):
    scene.dice.queue = [19]
    played = await scene.ann.slash(scene.channel, "move", move="trip", target="goblin", bonus=3)
    assert "d20 (19) + 3 = **22**" in text(played.response)
    assert not played.ephemeral
    assert (await scene.ann.slash(scene.channel, "move", move="no such thing")).ephemeral


async def test_autocomplete_ranks_the_best_match_first_and_fits(scene):
    offers = await scene.ann.autocomplete(scene.channel, "skill", "name", "tri")
    assert offers[0]["value"].lower() == "trip"
    assert len(await scene.ann.autocomplete(scene.channel, "monster", "name", "")) == 25


async def test_undo_survives_a_restart_and_is_removed_once_pressed(scene):
    added = await ask(scene.ann, scene.channel, "!add Dummy hp=5")
    await scene.restart()
    assert not (await scene.ann.click(added, label="Undo")).ephemeral
    assert replies(scene)[0].components == []
    assert "Dummy" not in text(await ask(scene.ann, scene.channel, "!status"))


async def test_a_page_takes_the_place_of_the_last(scene):
    first = await ask(scene.ann, scene.channel, "!rule attack options")
    [more] = [button.label for button in first.components[0].children if button.label.startswith("More")]
    before = text(first)
    await scene.ann.click(first, label=more)
    [second] = replies(scene)
    assert second.id == first.id
    assert text(second) != before


async def test_odds_come_with_a_chart(scene):
    [chart] = (await ask(scene.ann, scene.channel, "!odds 4d6kh3")).attachments
    assert (await chart.read()).startswith(b"\x89PNG")


async def test_a_form_is_read_even_after_a_restart(scene):
    form = await scene.ann.slash(scene.channel, "import")
    await scene.restart()
    field = form.modal["components"][0]["component"]["custom_id"]
    assert "Sneak" in text((await scene.ann.submit_modal(form, {field: GOBLIN})).response)
    assert "23/23" in text(await ask(scene.ann, scene.channel, "!status sneak"))


async def test_a_file_is_read_from_a_message_or_a_slash_command(scene):
    assert "Sneak" in text(
        await ask(scene.ann, scene.channel, "!import", attachments=[("a.txt", GOBLIN.encode())])
    )
    other = ("b.txt", GOBLIN.replace("Sneak", "Lurker").encode())
    assert "Lurker" in text((await scene.ann.slash(scene.channel, "import", file=other)).response)


async def test_a_fight_has_one_pinned_tracker_whose_buttons_play(scene):
    await scene.ann.send(scene.channel, "!char Mira hp=20")
    await scene.gm.send(scene.channel, "!begin")
    [tracker] = scene.channel.pinned_messages()
    await scene.ann.click(tracker, label="Join")
    [edited] = scene.channel.pinned_messages()
    assert edited.id == tracker.id
    assert "Mira" in text(edited)

    turn = await ask(scene.gm, scene.channel, "!next")
    assert turn.content == scene.ann.mention
    await scene.gm.send(scene.channel, "!end")
    assert scene.channel.pinned_messages() == []


async def test_a_secret_slash_roll_reaches_the_roller_privately_and_the_gm_directly(scene):
    await scene.gm.send(scene.channel, "!begin")
    result = await scene.ann.slash(scene.channel, "secret", **{slot("secret"): "r 600+17"})
    own = result.response
    assert own.ephemeral
    assert "617" in text(own)
    assert "617" in text(scene.gm.user.dm_channel.last_message)
    assert not any("617" in text(message) for message in scene.channel.history(viewer=scene.gm))


async def test_a_fight_is_handed_to_a_user_option(scene):
    await scene.gm.send(scene.channel, "!begin")
    assert "Mira" in text((await scene.gm.slash(scene.channel, "gm", **{slot("gm"): scene.ann})).response)
    assert not (await scene.ann.slash(scene.channel, "end")).ephemeral


def slot(name):
    return next(command.slots[0].name for command in COMMANDS if command.name == name)


async def test_managers_and_the_gm_role_are_recognised(scene):
    assert "manage" in text(await ask(scene.ann, scene.channel, "!config prefix=?"))
    await scene.gm.send(scene.channel, "!config prefix=?")
    await scene.gm.send(scene.channel, "?begin")
    deputy = scene.guild.add_member(scene.env.create_user("deputy"), roles=[scene.guild.create_role("GM")])
    await scene.ann.send(scene.channel, "?end")
    assert scene.channel.pinned_messages()
    await deputy.send(scene.channel, "?end")
    assert not scene.channel.pinned_messages()


@pytest.mark.parametrize("forum", [False, True], ids=["thread", "forum post"])
async def test_a_thread_is_a_channel_of_its_own_with_its_parents_rules(scene, forum):
    parent = scene.guild.create_forum_channel("games") if forum else scene.channel
    await scene.env.settle()
    await scene.env.bot.get_channel(parent.id).create_thread(
        name="cellar", **({"content": "Begin."} if forum else {"type": discord.ChannelType.public_thread})
    )
    await scene.env.settle()
    [thread] = parent.threads
    await scene.gm.send(scene.channel, "!rules core")
    # A forum has no messages, so nothing can set its rules.
    defense = "Maneuver Defense" if forum else "CMD"
    assert defense in text(await ask(scene.ann, thread, "!trip goblin"))
    assert "Goblin" not in text(await ask(scene.ann, scene.channel, "!status"))


async def test_direct_messages_are_a_server_of_their_own(scene):
    await scene.ann.send_dm("!config prefix=?")
    await scene.ann.send_dm("?r 6*7")
    assert "42" in text(scene.ann.user.dm_channel.last_message)
    await scene.gm.send_dm("!r 6*8")
    assert "48" in text(scene.gm.user.dm_channel.last_message)


async def test_an_export_is_a_file_that_another_channel_reads_back(scene):
    await scene.gm.send(scene.channel, "!add Dummy hp=7/9")
    [file] = (await ask(scene.gm, scene.channel, "!export")).attachments
    other = scene.guild.create_text_channel("annex")
    await scene.gm.send(other, "!import", attachments=[(file.filename, await file.read())])
    assert "7/9" in text(await ask(scene.gm, other, "!status"))


async def test_forgetting_takes_the_askers_own_confirmation(scene):
    await scene.ann.send(scene.channel, "!char Ione hp=20")
    asked = await ask(scene.ann, scene.channel, "!forget me")
    assert (await scene.gm.click(asked, label="Confirm")).ephemeral
    assert "Ione" in text(await ask(scene.gm, scene.channel, "!status"))
    await scene.ann.click(asked, label="Confirm")
    assert "Ione" not in text(await ask(scene.gm, scene.channel, "!status"))


async def test_another_bots_message_counts_as_the_channels_last(scene):
    other = scene.guild.add_member(scene.env.create_user("other", bot=True))
    said = await other.send(scene.channel, "Now playing")
    assert scene.env.bot.get_channel(scene.channel.id).last_message_id == said.id
