import pytest

from bot.binding.bestiary_names import visible_names
from bot.messages.request import Request, Speaker
from tests.bot.store.reading import everything
from tests.test_docs import ROOT, exchanges, read

ALICE = Speaker("700123456789", "Alice")


def alice(play, *lines, speaker=ALICE):
    play.terminal.speaker = speaker
    return play(*lines)


@pytest.fixture
def campaign(play):
    alice(play, "!char Mirabel hp=24 ac=15 md=5", "!alias zap r 1d4", "!r d20", "!bestiary save Mirabel")
    play(":as bob", "!char Bor hp=20", "!status mirabel", "!log", "!list", f"!luck @{ALICE.id}")
    play(":as gm", "!begin", "!add Brute hp=40 ac=5 md=5 weapon=1d4 at=10")
    alice(play, ":click Join", "!set mirabel at=15")
    play(
        ":as bob",
        "!join at=5",
        ":as gm",
        "!next",
        "!set mirabel ac=16",
        ":dice 15 2",
        "!trip mirabel as brute",
    )
    alice(play, "!dmg brute 7", "!secret d20")
    play(":as bob", f"!r d6 # thanks, @{ALICE.id}", ":in far/table")
    alice(play, "!begin", "!add Newt", "!next", speaker=Speaker(ALICE.id, "Wanderer"))
    play(":as bob", "!char Bor hp=20", "!join at=1", f":in dm-{ALICE.id}/chat")
    alice(play, "!char Solo hp=3", "!config", ":in home/table")


TRACES = (ALICE.id, "alice", "wanderer", "mirabel", "solo", "zap")


@pytest.mark.parametrize("where", ["home/table", "home/other", f"dm-{ALICE.id}/chat"])
def test_nothing_of_the_user_is_left_or_comes_back(play, campaign, where):
    assert all(trace in everything(play) for trace in TRACES)
    alice(play, f":in {where}", "!forget me", ":click Confirm")
    assert [trace for trace in TRACES if trace in everything(play)] == []
    for channel in ("home/table", "far/table"):
        play(":as you", f":in {channel}")
        while (said := play.enter("!undo")).ok:
            assert "Mirabel" not in said.order
        assert said.text == "There is nothing to undo."
    assert [trace for trace in TRACES if trace in everything(play)] == []


def test_the_turn_passes_aloud_where_it_was_asked(play, campaign):
    said = alice(play, "!forget me confirm")
    assert (said.order, said.turn, said.hp("Brute")) == (["Brute", "Bor"], "Brute", 33)
    assert "Round 1: Brute" in said.text
    assert "Mirabel" not in said.replies[0].tracker.text


def test_fights_elsewhere_go_on(play, campaign):
    alice(play, ":in home/other", "!forget me confirm")
    assert play(":as gm", ":in home/table", "!next").turn == "Brute"
    assert play("!next", ":as bob", "!next").round == 2
    said = play(":as you", ":in far/table", "!next")
    assert (said.turn, said.hp("Bor")) == ("Bor", 20)
    assert play(":as bob", "!next").replies[0].pings == ()
    assert "Bor" in play("!char").text


def test_undo_still_goes_one_step_at_a_time(play, campaign):
    alice(play, "!forget me confirm")
    said = play(":as gm", "!undo")
    assert said.text.startswith("Undone: a deleted command")
    assert said.hp("Brute") == 40


def test_a_namesake_on_another_server_is_left_alone(play):
    play(":in far/table", ":as bob", "!r d6 # for Alice", ":in home/table")
    alice(play, "!r d6", "!forget me confirm")
    assert "for Alice" in play(":in far/table", "!log").text


def test_it_asks_first_and_only_the_asker_confirms(play):
    play(":as alice", "!char Mira hp=9", "!forget me", ":as bob", "!char Bor hp=9")
    assert "alice's" in play.refused(":click Confirm")
    assert play("!status").order == ["Mira", "Bor"]


def test_an_alias_cannot_confirm(play):
    play("!alias server cure forget me confirm", ":as bob", "!char Bor hp=9")
    said = play("!cure")
    assert (said.order, said.buttons) == (["Bor"], ["Confirm"])


def test_a_manager_deletes_one_server(play, campaign):
    assert "manage this server" in play.refused("!forget server confirm")
    assert "Mirabel" in visible_names(play.terminal.view()).values()
    said = play(":as you", "!config gm-role=Referee", "!forget server", ":click Confirm")
    assert said.order == []
    assert not any(trace in everything(play) for trace in ("home", "referee", "brute"))
    assert "Mirabel" not in visible_names(play.terminal.view()).values()
    assert play(":in far/table", "!status").order == ["Newt", "Bor"]


def test_a_replayed_event_deletes_nothing_made_since(play):
    terminal = play.terminal
    request = Request("1", terminal.place, terminal.speaker, "message", "!forget server confirm")
    for _ in range(2):
        play("!add Newt")
        with terminal.table.store.transaction():
            terminal.table.answer(request)
    assert play("!status").order == ["Newt"]


def test_a_name_that_is_also_a_word_stays_in_the_entries_of_others(play):
    play(":as Will", "!char Will hp=9", "!char Bless hp=9", ":as ann", "!char Mira hp=30 will=3")
    play(
        '!effect mira "Will to live" ac=+1',
        "!effect mira Bless attack=+1",
        "!r 6 # Will it hold?",
        "!rule will",
    )
    play(":dice 9", "!save will vs 15")
    theirs = play("!log 4").text
    said = play(":as Will", "!forget me confirm", ":as ann", "!log 5")
    assert (said.order, said.conditions("Mira")) == (["Mira"], {"will to live", "bless"})
    assert all(line in said.text for line in theirs.splitlines() if "Will plays" not in line)
    assert play("!fix +3").check[:3] == (15, 15, True)


def test_an_entry_about_the_user_keeps_its_other_words_and_its_other_plays(play):
    play(":as Will", "!char Will hp=9 will=2", ":as ann", '!char "Will Vale" hp=9 will=2')
    play(":dice 9 9", "!dmg party 4 will 12 half", ":as Will", "!forget me confirm", ":as ann")
    text = play("!log").text
    assert all(words in text for words in ("someone", "Will Vale", "+ 2 Will"))
    assert "Will" not in text.replace("Will Vale", "").replace("+ 2 Will", "").replace("Will save", "")
    assert play("!fix +1").hp("Will Vale") == 7


def test_a_standing_bid_is_left_alone(play):
    play("!rules aviona", ":as climb", "!r d6", ":as ann", "!char Mira climb=3", "!add Rival climb=2")
    play("!bid rival climb 12")
    before = play.terminal.view().encounter
    play(":as climb", "!forget me confirm")
    assert before.memory
    assert play.terminal.view().encounter == before


def test_a_play_that_the_user_fixed_is_not_judged_twice(play):
    play(":as ann", "!char Mira weapon=1d4", "!add Post hp=20 ac=10", ":dice 9", "!attack post")
    play(":as bob", ":dice 3", "!fix +1", "!forget me confirm", ":as ann")
    assert "no recent check" in play.refused("!fix +5")


@pytest.mark.parametrize(("user", "traces"), [("Alice", ("alice", "mira")), ("Gwen", ("gwen",))])
def test_a_whole_fight_keeps_no_trace_of_a_player_or_its_gm(play, user, traces):
    play(*(line for line, _ in exchanges(read(ROOT / "tests/transcripts/three-rounds.txt"))))
    play(":as you", "!undo", "!list", "!log 200", "!export", f":as {user}", "!forget me confirm")
    assert [trace for trace in traces if trace in everything(play)] == []
    assert "Bram" in play(":as bob", "!log 200").text


def test_an_imported_log_loses_the_user_too(play, tmp_path):
    alice(play, "!char Mirabel hp=9", ":as bob", "!dmg mirabel 1")
    (tmp_path / "file.json").write_bytes(play("!export").replies[0].file.data)
    play(":in far/table", ":attach file.json", "!import")
    alice(play, ":in home/table", "!forget me confirm")
    assert [trace for trace in TRACES if trace in everything(play)] == []


def test_a_duration_loses_the_name_of_whose_turn_ends_it(play):
    play("!begin", "!add Post hp=9 at=1")
    alice(
        play,
        "!char Mirabel",
        "!join at=9",
        ":as you",
        "!next",
        "!effect post shaken rounds=2",
        "!status post",
    )
    alice(play, "!forget me confirm")
    assert "mirabel" not in everything(play)


@pytest.mark.parametrize("sentence", ["mirabel is prone", "brute attacks mirabel", "MIRABEL takes 3 damage"])
def test_a_name_in_anothers_sentence_is_forgotten(play, campaign, sentence):
    assert "Read as" in play(":as gm", f"!{sentence}").text
    alice(play, "!forget me confirm")
    assert "mirabel" not in everything(play)


@pytest.mark.parametrize("since", ["!list", "!remove mirabel"])
def test_a_character_is_forgotten_in_the_odds_of_an_area_and_in_the_aid_that_it_gave(play, since):
    alice(play, "!rules core", "!char Mirabel hp=24 ref=2 weapon=dagger", "!map 9x9", "!add ogre")
    play(":as bob", "!char Bor hp=20 ref=1", "!place mirabel A1 bor B1 ogre A2")
    assert "Mirabel" in play("!odds cast fireball at=B2").text
    assert "aid from mirabel" in alice(play, ":dice 19", "!aid bor ogre").conditions("Bor")
    play(":as bob", "!dmg bor 1")
    alice(play, since, "!forget me confirm")
    assert "mirabel" not in everything(play)
