"""Each of the core spells is looked up and cast."""

import re

import pytest

from rules.book.validation.abilities import check_spell
from rules.rulesets import load

CORE = load("core").spells
SPELLS = dict(CORE)
SCHOOLS = sorted({spell.school for spell in SPELLS.values()})
SHAPE = r"\d+-ft\.(-radius (spread|burst|emanation|cylinder)( centered on you)?| cone| line)"


def test_every_spell_has_one_sentence():
    assert len(SPELLS) == 624  # With a monster's own summons.
    assert [key for key, spell in SPELLS.items() if not re.fullmatch(r"[A-Z0-9].{15,}\.", spell.text)] == []


def test_at_least_140_are_played_in_full():
    assert sum(bool(spell.does and not spell.left) for spell in SPELLS.values()) >= 140


def test_a_round_area_a_cone_or_a_line_has_its_regular_form():
    shaped = {
        key: spell.area
        for key, spell in SPELLS.items()
        if re.search(r"-ft\.-radius|-ft\. cone|\bline", spell.area)
    }
    assert {key: area for key, area in shaped.items() if not re.fullmatch(SHAPE, area)} == {}


@pytest.mark.parametrize("rules", ["core", "epic-path", "fanadv", "three-action", "aviona"])
def test_every_book_has_all_that_the_spells_name(rules):
    book = load(rules)
    for key in book.spells:
        check_spell(book, key)
    assert set(book.spells) >= SPELLS.keys()


@pytest.mark.sweep
@pytest.mark.parametrize("school", SCHOOLS)
def test_every_spell_is_looked_up_and_cast(play, school):
    play("!rules core", "!char Ezra level=20 hp=900 int=20", "!add Mark hp=9000 hd=3 ac=5 touch=5 cmd=5")
    for key, spell in SPELLS.items():
        if spell.school != school:
            continue
        assert spell.text in play(f"!spell {key}").text
        if spell.summons:
            continue
        for choice in dict.fromkeys(
            (*spell.choices[:1], *(f for f in spell.forms if f in spell.choices))
        ) or [""]:
            said = play(f"!cast {key} mark {choice} force")
            assert f"casts {spell.name.lower()}" in said.text.lower(), key
            play("!undo")
