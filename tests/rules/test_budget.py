import pytest

from rules import budget
from rules.grid.squares import square_name
from tests import heavy


def install(play, tmp_path, message):
    (tmp_path / "heavy.toml").write_bytes(message.files["heavy.toml"])
    play(":attach heavy.toml", "!rules", heavy.HERO.text)


def test_a_table_of_6000_steps_that_200_modifiers_read_is_played_within_the_budget(play, tmp_path):
    install(play, tmp_path, heavy.long_table())
    assert "of 30 hit" in play("!add Dummy ac=10 hp=9000", "!fullattack dummy").text
    assert "Odds of Attack" in play("!odds attack dummy").text


def test_a_command_past_the_budget_is_refused_by_name_and_the_next_is_played(play, tmp_path):
    install(play, tmp_path, heavy.deep_formulas())
    play("!add Dummy ac=10 hp=9000")
    assert "limit of work for one command (300,000 steps)" in play.refused("!fullattack dummy")
    assert play(":dice 10", "!attack dummy").hp("dummy") == 8999


def test_a_full_table_of_buffed_demons_takes_a_fireball_and_ends_its_fight(play):
    play("!rules core", heavy.HERO.text, "!add 99 balor", "!begin", "!join", "!next")
    play(*(f"!effect monsters {condition}" for condition in ("shaken", "sickened", "fatigued", "prone")))
    assert "Mira casts fireball" in play("!cast fireball monsters as Mira force").text
    assert "The fight ends" in play("!end").text


def test_a_log_too_large_to_read_is_cut_short_and_not_refused(play, monkeypatch):
    play("!add Dummy hp=50", *["!r 1d20"] * 100)
    monkeypatch.setattr(budget, "STEPS", 2000)
    assert 1 < play("!log 100").text.count("You roll") < 100


def test_work_outside_a_command_is_never_refused():
    budget.spend(10 * budget.STEPS)
    with budget.budgeted(), pytest.raises(budget.Overspent):
        budget.spend(10 * budget.STEPS)


def test_on_a_crowded_map_the_menus_and_the_odds_of_a_fireball_are_within_the_budget(play):
    play("!map 52x52", "!map wall W1-W50", "!begin", "!add 98 goblin hp=50 at=1")
    places = [f"goblin{n + 1} {square_name((9 + n % 10, 15 + n // 10))}" for n in range(98)]
    play(*(f"!place {' '.join(places[at : at + 25])}" for at in range(0, 98, 25)), "!dmg monsters 1")
    play(":as ann", '!char Mira level=9 int=18 weapon=dagger spells="wizard (CL 9): 3rd-fireball, slow"')
    play("!join at=20", ":as you", "!place mira U20", "!next")
    for user, mira in (("ann", ""), ("you", " as mira")):
        play(f":as {user}", f"!actions{mira}", ":click Move", ":click Maneuver", ":click Cast")
        assert "Goblin 50" in play(":click Fireball").buttons
        said = play(f"!odds cast fireball monsters force{mira}")
        assert "Goblin 98" in said.text + said.private
