"""What `!help` says of slash groups and of moves."""


def test_help_says_where_a_slash_form_is_and_who_may_use_it(play):
    assert "In a fight, the GM only.\nIts slash form is `/referee auto`." in play("!help auto").text


def test_help_lists_a_slash_groups_commands(play):
    listed = play("!help referee").text
    assert all(f"!{name}" in listed for name in ("auto", "call", "difficulty", "expose", "simulate"))


def test_help_lists_a_skills_uses_under_it(play):
    assert "Stealth: sneak, sniping" in play("!help moves").text.splitlines()
