import pytest


@pytest.mark.parametrize(
    ("sheet", "stat", "raised"),
    [
        ("class=rogue level=3 disable-device=10 climb=4", "disable-device", 11),
        ("class=rogue level=3 disable-device=10 climb=4", "climb", 4),
        ("class=bard level=3 knowledge-arcana=6", "knowledge-arcana", 7),
        ("class=inquisitor level=3 intimidate=6", "intimidate", 7),
        ('class=monk level=3 attack="unarmed strike +4 (1d6+2)"', "attack", "unarmed strike +5 (1d8+2)"),
        ('class=monk level=3 size=small attack="unarmed +4 (1d4)"', "attack", "unarmed +5 (1d6)"),
        ('class=monk level=3 attack="kama +4 (1d6+2)"', "attack", "kama +5 (1d6+2)"),
    ],
)
def test_a_finished_sheet_gains_what_the_level_adds_to_skills_and_damage(play, sheet, stat, raised):
    assert play("!rules core", f"!char Val hp=20 {sheet}", "!levelup")["Val"]["stats"][stat] == raised


def test_a_finished_sheet_is_told_that_its_weapon_training_rises(play):
    play("!rules core", '!char Val class=fighter level=8 special="weapon training (heavy blades +1)"')
    assert "the rise in its weapon training" in play("!levelup").text
