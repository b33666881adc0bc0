from bot.pipeline import rewording
from rules.rulesets import load


def test_only_the_book_that_has_a_missing_command_is_loaded(play, monkeypatch):
    loaded = set()
    monkeypatch.setattr(rewording, "load", lambda *rules: loaded.add(rules) or load(*rules))
    assert "It is in Aviona" in play.refused("!bid")
    assert loaded == {("aviona",)}
