"""Monsters' attacks, qualities and spell-like abilities, each against its stat block and its text."""

from pathlib import Path

import pytest

from rules.book.bestiary import starter_bestiary
from rules.creatures.creature import Creature
from rules.creatures.routine import routine
from rules.creatures.weapons import finished, weapon_names
from rules.names import squash
from rules.rulesets import load
from rules.state.encounter import Combatant
from rules.state.play import Play

AL = '!char Al level=10 hp=400 ac=1 touch=1 cmd=1 fort=0 ref=0 will=0 attack="longsword +40 (1d8+18)"'
SWALLOWS = "a al bite; :click Grab; next; next; swallow al"
TWOS = ":dice" + " 2" * 40

# The creature, what is typed, and words of the last reply. `-` marks words that it must not have.
ROWS = [
    ("troll", "next; dmg m 200 fire; next; next; next; next; status m", "dead|-unconscious"),
    ("zelekhut", "next; dmg m 1 chaotic; dmg m 200; next; next; next; next; status m", "dead|-unconscious"),
    ("dire lion", "a al bite; :click Grab; next; next; maintain; :click Rake", "2 of 2 hit"),
    ("tiger", "rake al force", "2 of 2 hit"),
    ("troglodyte", "fa al claws", "3 of 3 hit, 9 damage|-club"),
    ("troglodyte", "fa al 2 claws", "3 of 3 hit, 9 damage"),
    ("zuvembie", "a al claws", "+ 4 claws"),
    ("jackalwere", "a al bite", "+ 5 bite"),
    ("jackalwere", "a al battleaxe; a al bite", "-+ 5 bite"),
    ("lantern archon", "set al dr=5/-; a al", "Al takes 2"),
    ("ghaele", "set al dr=50/-; a al light rays", "Al takes 4"),
    ("ghaele", "set al dr=50/-; a al greatsword", "Al takes 0"),
    ("redcap", "a al kick pa", "Al takes 10"),
    ("grootslang", "a al stomps pa", "Al takes 16"),
    ("ogre spider", "map 20x20; place m A1 al L1; use web al", "- 8 range"),
    ("pukwudgie", "map 20x20; place m A1 al L1; a al quills", "- 2 range"),
    ("dragon turtle", "map 20x20; place m A8 al D7; use breath toward=T9", "Al takes 24"),
    ("dragon turtle", "map 20x20; place m A8 al J13; use breath toward=T9", "Nobody is in the area"),
    ("djinni", "cast gaseous form", "for 1 hour|--50"),
    ("djinni", "cast gaseous form; a m as al", "vs AC 14"),
    ("djinni", "effect m mage armor; cast gaseous form; a m as al", "vs AC 18"),
    ("djinni", "cast gaseous form; a al", "is under gaseous form"),
    ("djinni", "cast plane shift al", "willing targets to elemental planes"),
    ("zelekhut", "set al dr=5/slashing; a al", "Al takes 11"),
    ("giant chameleon", "map 12x12; place m A1 al E1; a al tongue; :click Grab", "grapples"),
    ("vampire", "cast grave touch al", "Al is shaken"),
    ("lantern archon", "cast continual flame", "Left to the GM"),
    ("vampire", "status m", "gaseous form|spider climb|change shape|grave touch"),
    ("vampire", "dmg m 200 fire", "coffin"),
    ("vampire", "a al; dmg m 10 magic silver", "-Energy drain ends"),
    ("weretiger (human form)", "status m", "bleeding attack"),
    ("zombie", "status m", "taggered"),
    ("lukwata", "a m as al", "M takes 20"),
    ("lukwata", "a m magic as al", "M takes 10"),
    ("clockwork soldier", "disarm al", "-provokes"),
    ("gray ooze", 'set al attack="bite +40 (1d8)"; a m as al', "-Ref"),
    ("lantern archon", "status m", "part of aura of menace|-lacks its figures"),
    ("axe beak", "status m", "-Not played, so left to the table: sudden"),
    ("ogre", "effect al asleep; dmg al 1", "Al wakes"),
    ("ogre", "effect al bleed 2; dmg al 5; heal al 1", "Bleed ends for Al"),
    # A hold deals the damage of the attack that made it, with its energy.
    ("froghemoth", "a al tongue; :click Grab; next; next; maintain", "takes 7 from grab"),
    ("froghemoth", "a al bite; :click Grab; next; next; maintain", "takes 14 from grab"),
    ("giant frog", "a al tongue; :click Grab; next; next; maintain", "keeps hold|-from grab"),
    ("ankheg", "a al; :click Grab; next; next; maintain", "takes 8 from grab|takes 2 acid"),
    ("gryph", "a al claw; :click Grab; next; next; maintain", "= 16"),
    ("glacier toad", f"{SWALLOWS}; set al cmb=50; escape as al", "Back in its mouth"),
    ("glacier toad", f"{SWALLOWS}; set al cmb=50; escape as al; next; next; swallow al", "Al is swallowed"),
    ("gelatinous cube", "engulf al; clear al paralyzed; set al cmb=50; escape as al", "Free"),
    ("tophet", f"{SWALLOWS}; a m as al", "AC inside 18"),
    ("tophet", f"{SWALLOWS}; next", "-Al takes"),
    # What comes with damage does not come without it.
    ("sapphire jellyfish", "use electricity blast al", "Al is staggered for 2 rounds"),
    ("sapphire jellyfish", "set al immune=electricity; use electricity blast al", "-staggered"),
    ("leukodaemon", "set al immune=slashing; use breath of flies al", "Al takes 0|-is sickened for 1"),
    ("rift drake", "use clinging corrosion al", "staggered"),
    ("rift drake", "set al immune=acid; use clinging corrosion al", "-staggered"),
    ("deathweb", "set al immune=piercing; use infestation al", "-nauseated|-poisoned"),
    # A weapon's quality is played once.
    ("horned devil", "set al alignment=lg; a al chain", "Al takes 19|-for the GM"),
    ("planetar", "set al alignment=ce; a al", "Al takes 25|-for the GM"),
    ("vemerak", "breath al", "Reflex|-Fortitude d20"),
    ("rusalka", "a al tresses; :click Grab", "+ 27"),
    ("thriae soldier", "set al dr=5/piercing; fa al rapid shot", "2 of 2 hit, 14 damage"),
    ("dracolisk", "breath al", "0 of 1 left"),
    ("alraune", 'set al special="heat (1d6 fire)"; a al', "M takes 2 fire"),
    ("ogre", "monster Inevitable, Zelekhut", "Zelekhut"),
    ("ogre", "monster Dragon, Primal, Brine, Young", "Young Brine Dragon"),
]
REFUSED = [
    ("tiger", "status m", "rake al", "must begin its turn grappling"),
    ("behir", "a al; :click Grab", "rake al", "must begin its turn grappling"),
    ("lantern archon", "map 26x5; place m A1 al H1", "a al", "out of range"),
    ("graven guardian", "status m", "cast haste al", "its caster alone"),
    ("faerie dragon", "status m", "cast greater invisibility al", "its caster alone"),
]
BLOCK = """Thornback CR 3
N Medium magical beast
Init +1; Senses darkvision 60 ft., tremorsense 30 ft.; Perception +4
DEFENSE
AC 15, touch 11, flat-footed 14
hp 30 (4d10+8)
Fort +6, Ref +5, Will +2
OFFENSE
Melee lashes +6 (1d6+2)
Ranged thorn +5 (1d4)
STATISTICS
Str 14, Dex 12, Con 14, Int 2, Wis 12, Cha 6
Base Atk +4; CMB +6; CMD 17
SQ tree meld
SPECIAL ABILITIES
Lashes (Ex) Its lashes deal slashing damage.
Thorn (Ex) It hurls a thorn with a range increment of 20 feet.
Deep Roots (Ex) Nothing moves it while it is rooted.
"""


def _play(play, creature, lines):
    play(
        "!rules core", AL, "!begin hidden=no", f'!add M like="{creature}" at=20', "!join at=10 as Al", "!next"
    )
    for line in lines.split("; "):
        said = play(TWOS, line if line[0] == ":" else f"!{line}")
    return said.text + said.private


def check_row(play, creature, lines, words):
    text = _play(play, creature, lines)
    for each in words.split("|"):
        lacks = each[0] == "-" and each[1] != " "
        assert (each[lacks:] in text) != lacks, text


@pytest.mark.parametrize(("creature", "lines", "words"), ROWS)
def test_it_plays_as_its_text_says(play, creature, lines, words):
    check_row(play, creature, lines, words)


@pytest.mark.parametrize(("creature", "lines", "last", "words"), REFUSED)
def test_what_its_text_rules_out_is_refused(play, creature, lines, last, words):
    _play(play, creature, lines)
    assert words in play.refused(f"!{last}")


def test_a_pasted_block_keeps_its_qualities_and_what_it_says_of_its_attacks(play):
    Path("thornback.txt").write_text(BLOCK, encoding="utf-8")
    play("!rules core", ":attach thornback.txt", "!import")
    sheet = play("!status thornback").text
    for words in (
        "(lashes, slashing)",
        "(thorn, 20 ft., 5 increments)",
        "tremorsense",
        "tree meld",
        "deep roots",
    ):
        assert words in sheet


def test_every_routine_in_the_bestiary_can_be_chosen_by_a_weapon():
    book, lost = load("core"), []
    for name, sheet in starter_bestiary().items():
        if " or " not in f"{sheet.stats.get('attack')} {sheet.stats.get('ranged')}":
            continue
        creature = Creature(book, Combatant(1, name, sheet.stats))
        names = weapon_names(creature)
        for line in finished(creature):
            options = {"ranged": 1} if line[0].ranged else {}
            weapons = {"", *(names.get(squash(strike.weapon.name), "") for strike in line)}
            plays = (
                Play("attack", 1, weapon=w, options=options, full=f) for w in weapons for f in (True, False)
            )
            if all([s.weapon for s in routine(creature, p)] != [s.weapon for s in line] for p in plays):
                lost.append((name, line[0].weapon.name))
    assert lost == []


@pytest.mark.parametrize(
    ("creature", "faces", "damage"),
    [("peri", "1 1 1 1", 24 + 1 + 1), ("cold rider", "1 1 1 1 1 1", 21 + 1 + 2)],
)
def test_a_bursting_weapon_bursts_once(play, creature, faces, damage):
    said = play("!rules core", AL, f'!add M like="{creature}"', f":dice 20 20 {faces}", "!a al as m")
    assert said.hp("al") == 400 - damage


def test_a_sleeper_is_said_to_wake_once_and_after_the_damage(play):
    said = play("!add orc hp=50", "!effect orc asleep", "!damage orc 3")
    assert said.text.splitlines()[1:] == ["Orc takes 3: 47/50 hp", "Orc wakes."]
