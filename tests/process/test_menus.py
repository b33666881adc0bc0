"""The real program, played with a thumb."""

from tests.standin.standin import answer_to, labels_of, until
from tests.standin.thumbs import Thumbs
from tests.standin.world import ATTACH, EPHEMERAL, text_of


async def test_a_turn_is_played_by_menus_across_a_restart(host):
    discord = host.discord
    await host.start()
    channel = await discord.channel()
    await discord.ask(channel, "!begin\n!add goblin x80 at=5")
    await discord.ask(channel, '!char Mira hp=20 attack="rapier +6 (1d6+2)"\n!join at=20', by="ann")
    turn = await discord.ask(channel, "!next")
    assert labels_of(turn)[2:4] == ["Attack", "Maneuver"]
    assert "not yours" in text_of(await answer_to(await discord.click(turn, "Maneuver", by="cat")))

    menu = await answer_to(await discord.click(turn, "Maneuver", by="ann"))
    assert menu["flags"] & EPHEMERAL
    await discord.pick(menu, "Trip", by="ann")
    await until(lambda: "Goblin 75" in labels_of(menu))
    assert "Goblin 76" not in labels_of(menu)

    await host.stop()
    await host.start()
    await discord.click(menu, "More choices (2/2)", by="ann")
    await until(lambda: "Goblin 76" in labels_of(menu))
    played = await answer_to(await discord.pick(menu, "Goblin 80", by="ann"))
    assert not played["flags"] & EPHEMERAL
    assert "Mira" in text_of(played)
    assert "Goblin 80" in text_of(played)
    await until(lambda: not Thumbs(host, channel).private[1:])

    following = await answer_to(await discord.click(played, "End turn", by="ann"))
    assert "Round 1: Goblin" in text_of(following)
    assert "End turn" not in labels_of(played)
    await discord.ask(channel, "!next")
    await until(lambda: "Attack" not in labels_of(following))
    assert "Details" in labels_of(following)


async def test_the_map_is_a_picture_that_the_tracker_uploads_only_when_it_changes(host):
    discord = host.discord
    await host.start()
    channel = await discord.channel()
    await discord.ask(channel, "!begin\n!map 12x8\n!add ogre at=5\n!place ogre E3")
    turn = await discord.ask(channel, "!next")
    [picture] = turn["attachments"]
    assert (picture["filename"], "Ogre (E3)" in picture["description"]) == ("map.png", True)
    tracker = await until(lambda: next((each for each in channel.messages if each.get("pinned")), None))
    await until(lambda: "Round 1" in text_of(tracker))
    drawn = tracker["attachments"]

    await discord.ask(channel, "!effect ogre shaken")
    await until(lambda: "shaken" in text_of(tracker))
    assert tracker["attachments"] is drawn
    await discord.ask(channel, "!go G3")
    await until(lambda: "Ogre (G3)" in tracker["attachments"][0]["description"])

    channel.denied = ATTACH
    await discord.dispatch(channel.server, "CHANNEL_UPDATE", channel.payload())
    plain = await discord.ask(channel, "!map")
    assert (plain["attachments"], "Og Og" in text_of(plain)) == ([], True)
    await discord.ask(channel, "!go H3")
    await until(lambda: "Og Og" in text_of(tracker) and not tracker["attachments"])
