"""What a fight that is played by taps leaves in the channel."""

import io

import pytest
import pytest_asyncio
from PIL import Image

from tests.standin.host import Host
from tests.standin.standin import StandIn, answer_to, labels_of, until
from tests.standin.thumbs import LOADED_DICE, Thumbs
from tests.standin.world import EMBED, text_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

DUEL = """
gm | | [[begin]] [[add ogre x2 at=5]]
ann | | [[char Val hp=90 ac=15 attack="rapier +6 (1d6+2)"]] [[join at=20]]
gm | | !next
"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def loaded(tmp_path_factory):
    async with StandIn() as discord, Host(discord, tmp_path_factory.mktemp("host"), LOADED_DICE) as host:
        await host.start()
        yield host


@pytest_asyncio.fixture(loop_scope="module")
async def table(loaded):
    discord = loaded.discord
    discord.servers.remove(server := discord.server())
    await discord.invite(server)
    yield Thumbs(loaded, await discord.channel(server))
    assert discord.violations == []


async def test_a_whole_game_keeps_to_discords_limits_and_leaves_a_message_a_turn(loaded, table):
    form = await loaded.discord.click(await loaded.discord.ask(table.channel, "!new"), "Make a character")
    await until(lambda: form.callback)
    await table.set_up()
    earlier = len(table.public)
    await table.fight()
    *past, _ = table.public[earlier:]
    assert len(past) + 1 <= len(table.channel.notified) + table.typed
    await until(lambda: {label for message in past for label in labels_of(message)} == {"Details"})
    assert table.private == []
    assert sum(file["filename"] == "map.png" for each in past for file in each["attachments"]) == 3
    most = {menu: max(n for path, n in table.taps if path[0] == menu) for menu in ("Attack", "Move", "Cast")}
    assert most == {"Attack": 1, "Move": 3, "Cast": 4}


@pytest.mark.parametrize("denied", [0, EMBED])
async def test_a_result_joins_its_turn_and_one_button_has_the_details_of_both(loaded, table, denied):
    table.channel.denied = denied
    await loaded.discord.dispatch(table.channel.server, "CHANNEL_UPDATE", table.channel.payload())
    await table.play(f"{DUEL}ann | | End turn\ngm | 2 | Attack, Val")
    turn = table.public[-1]
    assert all(words in text_of(turn) for words in ("Round 1: Ogre", "misses"))
    assert labels_of(turn).count("Details") == labels_of(turn).count("Undo") == 1
    details = text_of(await answer_to(await loaded.discord.click(turn, "Details")))
    assert all(words in details for words in ("30/30", "greatclub"))
    assert "GM alone" in text_of(await answer_to(await loaded.discord.click(turn, "Details", by="ann")))


async def test_a_result_is_a_new_message_once_someone_has_spoken(loaded, table):
    await table.play(DUEL)
    turn = table.public[-1]
    await loaded.discord.say(table.channel, "Have at you!", by="ann")
    await table.play("ann | 2 | Attack, Ogre 1")
    assert ("misses" in text_of(turn), "misses" in text_of(table.public[-1])) == (False, True)
    await table.play("ann | | End turn")
    await until(lambda: labels_of(turn) == [])


async def test_a_result_that_cannot_be_added_is_posted(loaded, table):
    await table.play(DUEL)
    table.channel.messages.remove(turn := table.public[-1])
    menu = await answer_to(await loaded.discord.click(turn, "Attack", by="ann"))
    await loaded.discord.click(menu, "Ogre 2", by="ann")
    await until(lambda: "Ogre 2" in text_of(table.public[-1]) and not table.private)


async def test_a_menu_goes_when_another_is_opened_and_when_the_turn_ends(table):
    await table.play(f"{DUEL}ann | | Maneuver\nann | | Attack")
    await until(lambda: [labels_of(menu) for menu in table.private] == [["Ogre 1", "Ogre 2"]])
    await table.play("gm | | !next")
    await until(lambda: not table.private)


async def test_a_double_tap_attacks_once_and_keeps_the_buttons_of_its_result(loaded, table):
    await table.play(DUEL)
    turn = table.public[-1]
    taps = [await loaded.discord.click(seen, "Rapier → Ogre 1", by="ann") for seen in (turn, dict(turn))]
    assert "done already" in text_of(await answer_to(taps[1]))
    await until(lambda: "misses" in text_of(turn))
    assert text_of(turn).count("misses") == 1
    assert {"Rule", "Undo"} <= {*labels_of(turn)}
    assert "Rapier → Ogre 1" not in labels_of(turn)


async def test_a_double_tap_in_a_private_menu_keeps_the_next_step(loaded, table):
    sheet = 'char Val hp=9 cl=5 spells="2nd-resist energy, blur"'
    await table.play(f"gm | | [[begin]] [[add ogre at=5]]\nann | | [[{sheet}]] [[join at=20]]\ngm | | !next")
    menu = await answer_to(await loaded.discord.click(table.public[-1], "Cast", by="ann"))
    stale = dict(menu)
    await loaded.discord.click(menu, "Resist energy", by="ann")
    await until(lambda: "Fire" in labels_of(menu))
    drawn = stale["components"]
    assert "done already" in text_of(
        await answer_to(await loaded.discord.click(stale, "Resist energy", by="ann"))
    )
    assert stale["components"] is drawn


async def test_a_turn_from_before_a_restart_loses_its_buttons(loaded, table):
    await table.play(f"{DUEL}ann | | End turn")
    turn = table.public[-1]
    await loaded.stop()
    await loaded.start()
    await table.play("gm | | !end")
    await until(lambda: labels_of(turn) == ["Details"])


async def test_a_spell_with_a_kind_and_a_target_is_four_taps(table):
    sheet = 'char Val hp=9 cl=5 spells="2nd-resist energy, blur, web, invisibility, levitate, mirror image"'
    await table.play(f"""
        gm | | [[begin]] [[add ogre at=5]] [[add wolf team=party at=1]]
        ann | | [[{sheet}]] [[join at=20]]
        gm | | !next
        ann | | Cast, Resist energy, Fire, Wolf""")
    assert (table.taps[-1][1], "resist energy" in text_of(table.public[-1])) == (4, True)


async def test_a_slash_commands_pictures_stay_on_a_turn_that_is_added_to(loaded, table):
    discord, picture = loaded.discord, io.BytesIO()
    Image.new("RGB", (300, 200), "red").save(picture, "png")
    await table.play(f"{DUEL}gm | | [[map 6x4]] [[place val A1 ogres B1 E3]]")
    await answer_to(await discord.slash(table.channel, "set", "val", by="ann", portrait=picture.getvalue()))
    await discord.slash(table.channel, "map", background=picture.getvalue())
    await until(lambda: "map.jpg" in discord.uploads)
    await table.play("gm | | !next\ngm | | !next\ngm | | !next\nann | 2 | Attack, Ogre 1")
    turn = table.public[-1]
    shown = {embed["thumbnail"]["url"].removeprefix("attachment://") for embed in turn["embeds"]}
    assert len(turn["embeds"]) == 2
    assert sorted(file["filename"] for file in turn["attachments"]) == sorted({*shown, "map.jpg"})
