"""Plain words do what was meant, or offer it, and never make anything of a stray word."""

import re
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.pipeline.plain_words.phrases import pattern, written
from bot.store import Store
from bot.terminal.session import Terminal
from tests.conftest import Session

CHARACTER = (
    ":as Ann",
    "!new Mira elf fighter 3 wizard 1",
    "!get longbow, dagger",
    "!prepare magic missile",
    "!dmg mira 6",
)
FIGHT = (
    *CHARACTER,
    *(":as you", "!begin", "!add goblin at=5", "!add ogre at=4", "!map 12x8"),
    *("!place mira B2 goblin C2 ogre B3", "!join at=20 as mira", "!next"),
)
SCENES = {
    "An empty table": (),
    "With a character": CHARACTER,
    "In a fight": (*FIGHT, ":as Ann"),
    "The GM, on the goblin's turn": (*FIGHT, "!next"),
}


class TakenBack(Exception):
    pass


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    """Gives a message's reply, the table after it and its buttons' lines, and then takes it back."""
    with closing(Store(tmp_path_factory.mktemp("words") / "play.db")) as store:
        play = Session(Terminal(store))
        terminal, seats = play.terminal, {}
        for at, (scene, lines) in enumerate(SCENES.items()):
            play(":as you", f":in server{at}/table", *lines)
            seats[scene] = terminal.place, terminal.speaker

        def run(scene, message):
            terminal.place, terminal.speaker = seats[scene]
            play.seed(1)
            kind = "mention" if message.startswith("@bot") else "message"
            with suppress(TakenBack), store.transaction():
                replies = terminal.table.answer(terminal._request(kind, message.removeprefix("@bot")))
                actions = next(store.log.latest(terminal.place.channel)).entry.actions if replies else ()
                found = next(iter(replies), None), terminal.view().encounter, [each.line for each in actions]
                raise TakenBack
            return found

        yield run


def rows(mark):
    for line in Path(__file__).with_name("plain_words.txt").read_text("utf-8").splitlines():
        if line.startswith("== "):
            scene = line.removeprefix("== ")
        elif mark in line and not line.startswith("#"):
            yield pytest.param(scene, *line.split(mark), id=line.split(mark)[0])


@pytest.mark.parametrize(("scene", "message", "meant"), list(rows(" => ")))
def test_plain_words_do_what_the_command_does(outcome, scene, message, meant):
    (said, table, _), (wanted, wanted_table, _) = outcome(scene, message), outcome(scene, f"!{meant}")
    assert (said.title, said.tone, said.total, table) == (
        wanted.title,
        wanted.tone,
        wanted.total,
        wanted_table,
    )
    assert said.ok or said.pages == wanted.pages


@pytest.mark.parametrize(("scene", "message", "meant"), list(rows(" ?? ")))
def test_a_doubtful_reading_is_offered_and_not_played(outcome, scene, message, meant):
    said, table, lines = outcome(scene, message)
    assert (said.ok, table) == (False, outcome(scene, "hello")[1])
    assert meant in (line.strip() for line in lines)


@pytest.mark.parametrize(
    "message",
    [
        *(
            "!attack it",
            "!attack now",
            "!attack the darkness",
            "!grab rope",
            "!I get angry",
            "!get some sleep",
        ),
        *("!add me", "!add 5 hp to it", "!add sword", "!add a scary thing to the fight!", "!add feat dodge"),
        *("!char create", "!char sheet please", "!char edit", "!new game", "!new day", "!new char"),
        *("!counter the spell with 3 magic", "!I don’t take 5 damage", "!can I take 5 damage?"),
    ],
)
def test_a_stray_word_makes_nothing(outcome, message):
    said, table, _ = outcome("With a character", message)
    assert "went wrong" not in said.pages[0]
    assert table == outcome("With a character", "hello")[1]


@pytest.mark.parametrize(
    "message", ["!play fly me to the moon", "!remindme 2h feed the wolf", "!pass", "!oops"]
)
def test_another_bots_line_gets_silence(outcome, message):
    assert outcome("An empty table", message)[0] is None


@pytest.mark.parametrize(
    "message",
    [
        "!afk getting some food",
        "!quote the goblin did it",
        "!nuke the whole server",
        "!!!",
        "!!! what a great hit",
    ],
)
def test_another_bots_sentence_gets_silence_from_a_player_too(outcome, message):
    assert outcome("With a character", message)[0] is None


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("how does two weapon fighting work", "Two weapon fighting"),
        ("can a paladin lie?", "Paladin"),
        ("how do I multiclass?", "levelup"),
        ("how do taxes work?", "A best guess: "),
    ],
)
def test_a_question_opens_its_page_and_a_guess_says_so_in_its_title(outcome, question, title):
    assert outcome("With a character", f"@bot {question}")[0].title.startswith(title)


def test_new_with_a_monsters_name_asks_which(play):
    play.refused("!new goblin")
    assert play(":click A monster").hp("Goblin") == 6
    play.refused("!new wolf rogue 2")
    assert "rogue 2" in play(":click A character called Wolf").text
    assert play("!new raven elf rogue", "!new Ogre").order[-2:] == ["Raven", "Ogre"]


def test_every_phrase_compiles_and_has_the_slots_that_its_lines_use():
    for table in ("sentences", "deeds", "remarks", "topics", "cues", "hunches"):
        for phrase, meant in written()[table].items():
            slots = {"self", "nobody", *(n for part in phrase.split(" & ") for n in pattern(part).groupindex)}
            assert set(re.findall(r"\{(\w+)\}", str(meant))) <= slots, phrase


def test_a_reworded_play_says_how_it_was_read_and_an_offer_can_be_pressed(play):
    assert "Read as `!dmg me 5`" in play("!char Mira hp=30", "!I take 5 damage").text
    play.refused("!ouch, 7 damage")
    assert play(":click Dmg me 7").hp("Mira") == 30 - 5 - 7


def test_an_ordinary_command_is_not_reworded_and_an_alias_wins(play, monkeypatch):
    assert play("!alias whose r 1d1+40", "!whose turn is it").total == 41
    monkeypatch.setattr("bot.pipeline.plain_words.understanding.readings", None)
    play("!r 1d20+5 adv", "!add 3 goblins", "!new Mira elf rogue 3", "!attack goblin 2", "!perception")


@pytest.mark.parametrize("book", ["core", "epic-path", "three-action", "aviona", "fanadv"])
def test_plain_words_play_in_every_book(play, book):
    play(f"!rules {book}", "!char Mira hp=30", "!add wolf")
    assert play("!the wolf takes 2 damage", "!I lose 3 hit points").hp("Mira") == 27
    for line in ("!roll a will save", "!the wolf bites me", "!hide dagger"):
        assert play(line).checks, line


def test_a_last_word_names_a_creature_unless_it_fits_several(play):
    play("!add adult red dragon", "!add dire rat x2")
    assert play("!effect the dragon prone").conditions("Adult Red Dragon") == {"prone"}
    assert play("!effect rat 2 shaken").conditions("Dire Rat 2") == {"shaken"}
    assert "Dire Rat 1 or Dire Rat 2" in play.refused("!dmg rat 1d4")
    assert "dazed" in play("!effect rats dazed").conditions("Dire Rat 1")
    assert len(play("!list").order) == 3


@pytest.mark.parametrize(
    ("line", "ac"), [("eagle team=party", 14), ("Eagle init=3", 14), ("eagle hp=9", 14), ("Eagle hp=9", None)]
)
def test_an_animal_keeps_its_figures_unless_it_is_a_name_with_its_own(play, line, ac):
    play(f"!add {line}")
    assert play.terminal.view().encounter.combatants[0].stats.get("ac") == ac


def test_a_critical_range_with_a_bonus_is_refused_with_both_readings(play):
    assert re.search(r"`1d20\+8`.*`\(1d20cs>19\)\+8`", play.refused("!r 1d20cs>19+8"))
    assert play(":dice 20", "!r (1d20cs>19)+8").total == 9


def test_help_opens_with_first_steps_and_offers_the_book_outside_a_fight(play):
    assert {"Make a character", "Roll a d20", "Start a fight"} <= set(play("!help").buttons)
    assert "dmg" in play(":click All commands").private
    assert "now plays Core" in play(":click Core").text
    buttons = play("!begin", ":as Ann", "!help").buttons
    assert "Join the fight" in buttons
    assert "Core" not in buttons
