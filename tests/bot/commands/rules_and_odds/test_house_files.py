from pathlib import Path

import pytest

from bot.messages.request import Speaker
from bot.store import log, servers
from tests.bot.store.reading import everything

GM = Speaker("gwen", "Gwen", roles={"1": "GM"})


def text(edition, name="Ours"):
    return f'name = "{name}"\nextends = "core"\n[entries.motto]\ntext = "Edition {edition}."\n'


def attach(edition, name="Ours"):
    Path(f"{name}{edition}.toml").write_text(text(edition, name), encoding="utf-8")
    return f":attach {name}{edition}.toml"


def edition(play, *lines):
    return int(play(*lines, "!rule motto").text.partition("Edition ")[2].partition(".")[0])


def test_a_player_replaces_their_own_file_and_nobody_elses(play):
    play(attach(1), "!rules", ":as Bram", ":in cellar", attach(2))
    assert "uploaded by you" in play.refused("!rules")
    assert "uploaded by you" in play.refused("!rules delete ours")
    play(
        attach(1),
        "!rules",
        attach(2, "Mine"),
        "!rules",
        attach(3, "Mine"),
        "!rules",
        ":as ann",
        attach(4, "MINE"),
    )
    assert "uploaded by Bram" in play.refused("!rules")
    assert (edition(play, "!rules ours"), edition(play, "!rules mine")) == (1, 3)


def test_the_gm_role_replaces_a_players_file_and_a_manager_anyones(play):
    play(":as Bram", attach(1), "!rules")
    play.terminal.speaker = GM
    play(attach(2), "!rules", ":as you", attach(3), "!rules", attach(4))
    play.terminal.speaker = GM
    assert "or a manager may" in play.refused("!rules")


def test_an_export_never_replaces_a_file_and_still_plays_its_own(play):
    play(":in far/table", attach(1), "!rules", "!add orc")
    Path("file.json").write_bytes(play("!export").replies[0].file.data)
    play(":in home/table", attach(2), "!rules", ":as Bram", ":in cellar")
    assert "this channel alone" in play(":attach file.json", "!import").text
    play(attach(9, "Other"), ":in third", "!rules", "!rules ours")
    assert (edition(play), edition(play, ":in cellar")) == (2, 1)


def test_the_limit_counts_names_and_deleting_makes_room(play, monkeypatch):
    monkeypatch.setattr(servers, "HOUSE_FILES", 2)
    for number in range(4):
        play(attach(number), "!rules")
    play(attach(1, "Second"), "!rules", attach(1, "Third"))
    assert "`!rules delete NAME`" in play.refused("!rules")
    play(attach(2, "Second"), "!rules", "!rules delete ours", attach(1, "Third"), "!rules")
    assert [line for line in play("!rules list").text.splitlines() if "extends" in line] == [
        "Second: extends Core, from you",
        "Third: extends Core, from you",
    ]


def test_a_revision_lasts_while_a_channel_its_undo_or_the_server_plays_it(play, monkeypatch):
    monkeypatch.setattr(log, "HISTORY", 4)
    monkeypatch.setattr(log, "_SWEEP", 1)
    play(attach(1), "!rules", "!config rules=ours", ":in cellar", attach(2), "!rules", ":in table")
    for number in range(3, 12):
        play(attach(number), "!rules")
    kept = [number for number in range(1, 12) if f"edition {number}." in everything(play)]
    assert (kept[:2], 3 in kept) == ([1, 2], False)
    assert edition(play, "!undo", "!undo") == 9


def test_a_deleted_file_comes_with_the_reply_and_stays_where_it_is_played(play):
    said = play(attach(1), "!rules", ":in cellar", "!rules delete Ours")
    assert (said.replies[0].file.data.decode(), "still played in 1 channel" in said.text) == (text(1), True)
    assert "no rules called" in play.refused("!rules ours")
    assert edition(play, ":in table") == 1


def test_a_file_is_downloaded_as_it_was_uploaded(play):
    play(attach(1, "Sure Feet"), "!rules", ":in cellar", attach(2, "Sure Feet"), "!rules", ":in table")
    assert play("!rules download sure feet").replies[0].file.data.decode() == text(2, "Sure Feet")
    file = play("!rules download").replies[0].file
    assert (file.name, file.data.decode()) == ("sure-feet.toml", text(1, "Sure Feet"))
    assert "Did you mean Sure Feet" in play.refused("!rules download sure foot")
    play(":in far/table")
    assert "no house file" in play.refused("!rules download sure feet")


@pytest.mark.parametrize("name", ["List", "Delete Nothing"])
def test_a_file_named_like_one_of_those_words_can_still_be_chosen(play, name):
    assert f"now plays {name}" in play(attach(1, name), "!rules", ":in cellar", f"!rules {name}").text


def test_a_forgotten_uploaders_file_stays_without_their_name(play):
    play(":as Bram", attach(1), "!rules", ":as ann", "!rules list", ":as Bram", "!forget me confirm")
    assert "bram" not in everything(play)
    assert edition(play, ":in cellar", "!rules ours") == 1


def test_a_step_with_an_empty_list_can_be_looked_up(play, tmp_path):
    spell = '[spells.hush]\ntext = "Hush."\nlevels.wizard = 1\ndoes.outcomes = [{ steps.dispel.words = [] }]'
    (tmp_path / "fen.toml").write_text(f'format = 2\nname = "Fen"\nextends = "core"\n{spell}')
    assert "Hush." in play(":attach fen.toml", "!rules", "!spell hush").text
