"""House rules whose sums add a hidden monster's stats. Its numbers are the only ones of three digits."""

import re
from pathlib import Path

import pytest

HOUSE = Path(__file__).with_name("prying.toml")


@pytest.fixture
def fight(play):
    play(f":attach {HOUSE}", "!rules", ":as gm", "!begin", "/add Boss hp=7830 ac=729 will=7 at=3")
    play(":as mal", "!char Mal hp=10 ac=12 weapon=1d4 level=3", "!join at=20", ":dice 20 1 2")
    return play


def numbers(text):
    return re.findall(r"\d{3,}(?![\d%])", text)


@pytest.mark.parametrize(
    ("line", "public", "details"),
    [
        ("!peek boss", "d20 (20) + hidden bonus vs DC 10 ·", "d20 (20) + 7830 hp = 7850 vs DC 10, by 7840"),
        ("!guess boss", "`!vs N` settles it", "7830 found if DC is 7850 or less"),
        ("!dare boss", "d20 (20) + hidden bonus vs DC ·", "vs DC 7840"),
        ("!nudge boss", "d20 (20) vs DC 10 ·", "+ 7830 bulk"),
        ("!weigh boss", "d20 (20) vs DC 10 ·", "vs DC 7840"),
        ("!count boss", "It has ?.", "It has 7830."),
        ("!hex boss", "left to the GM", None),
        ("!sting boss", "Boss is dealt damage: hurt", "Boss takes 729"),
        ("!echo boss", "The damage to Mal rests on a hidden number", "left to the GM: 729"),
        ("!attack boss telling", "Boss is dealt damage: hurt", "Boss takes 731"),
        ("!cast probe boss", "Boss is dealt damage: hurt", "Boss takes 729"),
        ("!cast mimic boss", "left to the GM", None),
        ("!cast linger boss", "left to the GM", None),
        ("!effect boss linger", "left to the GM", None),
    ],
)
def test_a_sum_shows_the_stat_to_the_gm_alone(fight, line, public, details):
    said = fight(line)
    assert public in said.text
    if details:
        assert details in fight(":as gm", ":click Details").private
    fight(":as mal")
    later = [fight(asked).text for asked in ("!log", "!status", "!status mal", "!status boss")]
    assert numbers("\n".join((said.text, *later))) == []
    exported = fight("!export").replies[0].file.data.decode()
    assert not re.search(r"\b(78[345]\d|729|731)\b", exported)


@pytest.mark.parametrize("move", ["peek", "guess", "dare", "nudge", "weigh"])
def test_odds_that_rest_on_the_stat_are_not_given(fight, move):
    said = fight(f"/odds {move} boss")
    assert "Its numbers are hidden" in said.private
    assert said.chance is None
    assert numbers(said.private + fight(f"/compare {move} boss").private) == []
    assert numbers(fight(":as gm", f"!odds {move} boss as mal").text) == []


def test_a_monsters_own_stat_is_hidden_in_the_number_to_beat_and_the_amount(fight):
    said = fight(":as gm", "!flex mal as boss")
    assert "d20 (20) + hidden bonus vs DC ·" in said.text
    assert numbers(said.text) == []
    assert "vs DC 7830" in fight(":click Details").private


def test_what_a_condition_grants_against_its_bearer_is_hidden(fight):
    assert numbers(fight("!effect boss exposed", "!attack boss").text) == []
    assert "+ 7830 exposed foe" in fight(":as gm", ":click Details").private


def test_the_count_of_blows_does_not_tell_the_stat(fight):
    assert fight("!attack boss volley").text.count("Boss takes") == 1


def test_in_an_open_fight_the_sums_are_shown_and_applied(fight):
    fight(":as gm", "!begin hidden=no", ":as mal")
    assert "+ 7830 hp" in fight("!peek boss").text
    assert fight("!echo boss").hp("mal") == 10 - 729
