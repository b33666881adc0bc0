import pytest


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("!rule bull rush", "Bull Rush"),
        ("!rule quelld", "Quelled"),
        ("!skill tirp", "Trip"),
        ("!skill sleight", "Sleight of Hand"),
        ("!rule down on one knee", "Quelled"),
        ("!help trip", "Trip"),
        ("!monster owlbaer", "Owlbear"),
    ],
)
def test_an_entry_is_found_by_name_typo_or_description(play, line, title):
    assert play(line).text.startswith(title)


@pytest.mark.parametrize("words", ['" OR 1', "NEAR(", "zzzz* AND", "---"])
def test_search_words_are_never_query_syntax(play, words):
    assert "went wrong" not in play.enter(f"!rule {words}").text


def test_it_says_when_only_another_ruleset_has_the_entry(play):
    assert "It is in Epic Path" in play("!rules core", "!rule shield bash").text


def test_a_slash_look_up_is_private_until_shared(play):
    said = play("/skill trip")
    assert (said.text, said.private.splitlines()[0]) == ("", "Trip · Epic Path")
    assert play(":click Share").text == said.private


def test_an_attacks_circumstance_has_a_page(play):
    assert "+2" in play("!rule flanking").text
    assert play("!rule cover").text.startswith("Cover")


def test_a_look_up_gives_the_figures_behind_a_named_dc_or_bonus(play):
    assert "DC 10 + Hit Dice + Wis" in play("!rules core", "!rule demoralize").text
    assert "-4 attack, +2 AC" in play("!rule fighting defensively").text
