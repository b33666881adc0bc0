"""The rules that many monsters share, each through its course in a fight, against its text."""

from pathlib import Path

import pytest

SHEET = 'level=10 hp=400 ac=1 touch=1 cmd=1 fort=0 ref=0 will=0 attack="longsword +40 (1d8+18)"'
TWOS = " 2" * 40
SWALLOWED = "map 12x12; place m A1 al D1 bo H8; a al; :click Grab; next; next; next; swallow al; go D5"
SWARMED = "map 9x9; place m A1 al D1 bo D2; go D1"
WALLS = "map 12x5; map wall C1-C5 F1-G5; place m B1 bo E5"
BOW = 'set bo ranged="longbow +40 (1d8)"'

# The creature, what is typed, and words of the last reply. `-` marks words that it must not have.
# Every die shows 2, after any faces that follow an `@`.
ROWS = [
    ("goblin snake", "add hobgoblin; goblin breath hobgoblin", "Hobgoblin is sickened"),
    ("goblin snake", "add goblin; goblin breath goblin al", "Al is sickened|-Goblin against"),
    ("spider swarm", f"{SWARMED}; next", "Al takes 2:|Bo takes 2:"),
    ("spider swarm", f"{SWARMED}; a al; next", "Bo takes 2:|-Al takes 2:"),
    ("rat swarm", f"{SWARMED}; cast bless as bo", "10 caster level = 12 vs DC 21|spell is lost"),
    ("rat swarm", f"{SWARMED}; dmg m 99; cast bless as bo", "-concentration"),
    ("ghost", f"{WALLS}; go D1", "10 feet"),
    ("behir", f"{SWALLOWED}; next; a m", "AC inside 16"),
    ("behir", f"{SWALLOWED}; cast fireball m as bo", "M takes|-Al takes"),
    ("troll", "dmg m 70; coup de grace m as bo", "while it regenerates|-Dead"),
    ("troll", "dmg m 64 fire; set m hp=-1/63; coup de grace m as bo", "dead"),
    ("giant tick", "a al; :click Grab", "Grappled|-from grab"),
    ("sceaduinar", f"{BOW}; a m longbow as bo", "20% miss chance"),
    ("sceaduinar", "a m as bo", "-miss chance"),
    ("naunet", "a m as bo @ 20 20", "M takes 15"),
    ("naunet", "a m as bo @ 20 20 51", "M takes 35"),
    ("troglodyte", "stench al; cast delay poison al as bo; status al", "-sickened"),
    ("troglodyte", "stench al; cast neutralize poison al as bo; status al", "-sickened"),
    ("behir", "a al; :click Grab; next; next; next; swallow al; breath al bo", "Bo takes|-Al takes"),
    ("ice devil", "map 9x9; place m A1 al C1; next", "fear aura reaches Al|DC 22"),
    ("pit fiend", "map 9x9; place m A1 al F1; next", "fear aura reaches Al"),
    ("sea hag", "map 9x9; place m A1 al I1; next", "Al takes 2 Str"),
    ("wood golem", "set al dr=5/adamantine; splintering al", "Al takes 12"),
    ("young forest dragon", "set al dr=5/adamantine; breath al", "Al takes 12"),
    ("hound of tindalos", "set al dr=5/adamantine; ripping gaze al", "Al takes 5"),
    ("ice golem", "set al dr=5/magic; dmg m 99; icy destruction al", "Al takes 1 other and 4 cold"),
    ("adhukait", "fa al", "4 of 4 hit"),
    ("hill giant", 'add G like="stone giant"; a g rock @ 19', "may catch a rock"),
    ("hill giant", "a m as bo", "-may catch a rock"),
    ("minotaur", "charge al", "= 13 vs|2d6"),
    ("half-fiend minotaur", "charge al", "= 15 vs|Al takes 13"),
    ("schir", "charge al", "+ 8 gore + 2 charge"),
    ("great cyclops", "charge al", "+ 23 gore + 2 charge|Al takes 32"),
    ("sleipnir", "charge al", "hooves|Al takes 16"),
    ("yellow musk creeper", "effect al paralyzed; create yellow musk zombie al", "Al takes 2 Int"),
    ("vargouille", "effect al asleep; kiss al", "DC 16"),
    ("lillend", "inspire courage; a al", "+ 2 inspire"),
    ("siren", "add orc; inspire courage; a al as orc", "+ 1 inspire"),
    ("astradaemon", "fa al", "negative level 4|-no energy drain left"),
    ("astradaemon", "a al; cast energy drain bo", "0 of 1 left"),
    ("thriae queen", "a al sting", "against poison|-of 3 left"),
    ("phoenix", "a m as bo", "Bo takes 2 fire|-is burning"),
    ("sepid", "set al dr=5/good; rain of debris al", "Al takes 25"),
    ("sepid", "set al dr=5/evil; rain of debris al", "Al takes 30"),
    ("baku", "set al dr=3/cold-iron; a al gore", "Al takes 1:"),
    ("baku", "set al dr=3/cold-iron; a al claws", "Al takes 4:"),
    ("ghul", "set al dr=5/magic; a al bite", "Al takes 3:"),
    ("shemhazian", "paralyzing gaze al", "Al is paralyzed"),
    ("shemhazian", "set bo alignment=LE; paralyzing gaze al bo", "Bo is evil"),
    ("tataka", "set al dr=3/lawful; a al bite", "Al takes 2:"),
    ("tataka", "set al dr=3/lawful; a al", "Al takes 11:"),
    ("androsphinx", "first roar al", "frightened for 4|sphinxes"),
    ("mohrg", "status m", "fast zombie"),
    ("wight", "end; add W like=wight hp=10/26; rest w", "14/26"),
    ("wight", "end; add S like=skeleton hp=1/4; rest s", "1/4"),
]
REFUSED = [
    ("ghost", f"{WALLS}; go H1", "no way through"),
    ("shadow", "map 9x3; place m A1 bo E3; cast wall of force C1-C3 as bo; go D1", "no way through"),
    ("wight", f"{WALLS}; go D1", "no way through"),
    ("behir", f"{SWALLOWED}; a al", "Al is inside M"),
    ("behir", f"{SWALLOWED}; cast magic missile al as bo", "Al is inside M"),
    ("gelatinous cube", "engulf al; a al as bo", "Al is inside M"),
    ("gelatinous cube", "engulf al; a bo as al", "Al is inside M"),
]


def _lead_up(play, creature, lines):
    """Plays all but the last line, and returns that with its dice queued."""
    play("!rules core", "!begin hidden=no", f'!add M like="{creature}" at=20')
    play(f"!char Al {SHEET}", "!join at=10", f"!char Bo {SHEET}", "!join at=5", "!next")
    *before, last = (line if line[0] == ":" else f"!{line}" for line in lines.split("; "))
    for line in before:
        play(":dice" + TWOS, line)
    typed, _, faces = last.partition(" @")
    play(f":dice{faces}{TWOS}")
    return typed


@pytest.mark.parametrize(("creature", "lines", "words"), ROWS)
def test_a_shared_rule_plays_as_its_text_says(play, creature, lines, words):
    said = play(_lead_up(play, creature, lines))
    for word in words.split("|"):
        assert (word.removeprefix("-") in said.text + said.private) != word.startswith("-"), said.text


@pytest.mark.parametrize(("creature", "lines", "words"), REFUSED)
def test_what_a_shared_rule_bars_is_refused(play, creature, lines, words):
    assert words in play.refused(_lead_up(play, creature, lines))


BLOCK = """Thornback CR 3
N Medium magical beast
Init +1; Senses darkvision 60 ft.; Perception +4
Aura fear (10 ft., DC 14)
DEFENSE
AC 15, touch 11, flat-footed 14
hp 30 (4d10+8)
Fort +6, Ref +5, Will +2
OFFENSE
Melee bite +6 (1d6+2)
Special Attacks thorns
SPECIAL ABILITIES
Thorns ({kind}) All creatures in a 20-foot burst take 3d6 points of piercing damage (Reflex DC 14 half).
"""


@pytest.mark.parametrize(("kind", "taken"), [("Su", 6), ("Ex", 1)])
def test_a_pasted_supernatural_ability_passes_dr(play, kind, taken):
    play("!rules core", f"!char Al {SHEET} dr=5/magic")
    Path("block.txt").write_text(BLOCK.format(kind=kind))
    assert "fear aura" in play(":attach block.txt", "!import", "!status thornback").text
    assert play(":dice" + TWOS, "!use thorns al as thornback").hp("al") == 400 - taken
