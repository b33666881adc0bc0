"""A database of each released format opens whole. The samples are never written again."""

import shutil
from pathlib import Path

import pytest

from bot.store import Store
from bot.store.migrations import migrations
from bot.terminal.session import Terminal
from tests.conftest import Session

SAMPLES = sorted(Path(__file__).parent.glob("format-*.db"))


@pytest.fixture(params=SAMPLES, ids=lambda sample: sample.stem)
def play(request, tmp_path):
    store = Store(Path(shutil.copy(request.param, tmp_path)))
    yield Session(Terminal(store))
    store.close()


def test_every_format_has_a_sample(play):
    applied = [migration.name for migration in migrations.applied(play.terminal.table.store.db)]
    assert applied == [sample.stem.replace("-", "_") for sample in SAMPLES]


def test_the_fight_is_where_it_was_left(play):
    said = play("!list")
    assert (said.round, said.turn, said.order) == (1, "Mira", ["Mira", "Thug 1", "Thug 2"])
    assert [said.hp(name) for name in said.order] == [24, 15, 9]
    assert "bless" in said.conditions("Mira")


def test_the_last_check_can_be_judged_again(play):
    said = play(":as Mira", "!fix +2")
    assert said.check[:3] == (6 + 4 + 1 + 2, 13, True)
    assert "prone" in said.conditions("Thug 1")


def test_its_buttons_still_work_and_undo_reaches_the_start(play):
    assert "17" in play(":click Reveal").private
    while (said := play.enter("!undo")).ok:
        pass
    assert "nothing to undo" in said.text
    assert said.order == []


def test_the_log_keeps_its_dice_and_its_secrets(play):
    text = play(":as Bram", "!log 50").text
    assert "d20: 6" in text
    assert "Mira rolls in secret" in text
    assert "d20: 17" not in text


def test_what_belongs_to_the_server_is_whole(play):
    assert "Referee" in play("!config").text
    assert play(":in new", "!add bog brute").hp("Bog Brute") == 37
    assert play(":as Mira", "!char Mira").hp("Mira") == 24
    assert play(":dice 13", "!sweep bog brute").check[:3] == (13 + 4 + 1, 14, True)
    assert "d20s" in play("!luck").text


def test_house_rules_still_hold(play):
    assert play(":in house", ":dice 14", "!trip goblin +3").conditions("Goblin") == {"quelled"}


@pytest.mark.parametrize("play", SAMPLES[1:], ids=lambda sample: sample.stem, indirect=True)
def test_undo_brings_back_a_sheet_that_is_stored_apart(play):
    ogre = play(":in prep", "!undo")["Ogre"]
    assert (ogre["hp"], ogre["stats"]["attack"].split()[0]) == (30, "greatclub")


@pytest.mark.parametrize("play", SAMPLES[2:], ids=lambda sample: sample.stem, indirect=True)
def test_a_character_is_one_in_every_channel_and_its_copy_is_apart(play):
    assert play(":as Bram", ":in arena").hp("Bram") == 17
    said = play(":in chapter-two", "!undo", "!undo", "!undo", "!undo", ":in new", "!char Bram")
    assert (said.hp("Bram"), said["Bram"]["counters"]) == (30, {"gold": 12})


@pytest.mark.parametrize("play", SAMPLES[3:], ids=lambda sample: sample.stem, indirect=True)
def test_a_character_has_its_portrait(play):
    assert play(":as Ezra", "!char Ezra").replies[0].portrait.data.startswith(b"RIFF")
