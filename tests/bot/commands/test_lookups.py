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
