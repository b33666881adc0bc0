from bot.context import channel_rules
from rules.rulesets import load


def test_only_the_book_that_has_a_missing_command_is_loaded(play, monkeypatch):
    loaded = set()
    monkeypatch.setattr(channel_rules, "load", lambda name, *rest: loaded.add(name) or load(name, *rest))
    assert "It is in Aviona" in play.refused("!bid")
    assert loaded == {"epic-path", "aviona"}
