"""The sentences of a spell's text that only show beside another rule, a kind of creature or the map."""

import re

import pytest

from rules.book.schema.spells import power_of
from rules.rulesets import load
from tests.rules.spells.test_figures import rows

# Lines to type | what the last reply says, or after `~` does not. Any d20 is a 2, and other dice are highest.
SAYS = """
add orc; cast warp wood orc; cast shocking grasp ezra as orc | ~warp wood
add orc; cast warp wood orc; a ezra as orc | - 4 warp wood
add orc hp=99; cast earthquake collapse orc; time 5 rounds; escape as orc | vs DC 25
add orc hp=99; cast earthquake collapse orc; escape +30 as orc; status orc | ~pinned, ~grappled
new Brak dwarf fighter 5; add orc; cast gaseous form brak as ezra; a brak as orc | vs AC 12
new Brak dwarf fighter 5; add orc; cast mage armor brak as ezra; cast gaseous form brak as ezra; a brak as orc | vs AC 16
add orc touch=1; cast ray of enfeeblement orc; cast lesser restoration orc | Ray of enfeeblement ends
add orc touch=1; cast touch of idiocy orc; cast lesser restoration orc | Touch of idiocy ends
add orc touch=1; cast touch of idiocy orc; dmg orc 2 dex; cast lesser restoration dex orc | regains 2 Dex, ~ends
cast feather fall; fall 50; fall 50 | takes 30
map 9x9; add orc; add Al hp=9 team=party; place ezra A1 al B2 orc C2; cast grease armor al | Al has grease, ~Orc has, ~Orc have
add orc hp=99 touch=1 at=1; begin; join at=9; next; cast acid arrow orc; next | ~takes
add orc hp=99 touch=1 at=1; begin; join at=9; next; cast acid arrow orc; next; next | Round 2, takes 8 acid
add orc hp=99 touch=1 at=1; begin; join at=9; next; cast acid arrow orc; next; next; next; cast bless as orc | DC 15
begin; add orc hp=99 touch=1 at=3; add wolf at=2; join at=9; next; cast acid arrow orc; next; remove ezra; next; next | takes 8 acid
add orc hp=99 at=1; begin; join at=9; next; cast fire storm orc; next; next | Round 2, takes 24 fire
add orc hp=99 at=1; begin; join at=9; next; cast whirlwind orc; next | ~takes
add orc hp=99 cmd=1; cast grasping hand orc; time 4 rounds; cast grasping hand again orc | for 1 round
add orc hp=99 cmd=1 at=1; begin; join at=9; next; cast black tentacles orc; next; next | for 8 rounds
add orc hp=99; cast fire trap; cast invisibility; cast fire trap again orc; status ezra | invisible
add orc hp=99; cast symbol of pain; cast invisibility; cast symbol of pain again orc; status ezra | invisible
add orc hp=99; cast flaming sphere; cast invisibility; cast flaming sphere again orc; status ezra | ~invisible
char Ezra will=5 gear="cloak of resistance +2"; cast resistance | cloak of resistance +2 is not equipped
char Ezra ac=18 gear="ring of protection +2"; cast shield of faith | ring of protection +2 is not equipped
char Ezra ac=18 gear="ring of protection +2"; cast bless | ~equipped
char Ezra will=5 gear="cloak of resistance +2"; equip cloak of resistance +2 counted; cast resistance; save will | Not counted: +1 resistance
add orc; cast shillelagh | with a club or a quarterstaff
add orc; effect orc shaken rounds=2; cast doom orc | frightened for 2 rounds
add orc at=1; begin; join at=9; next; effect orc shaken rounds=2; cast doom orc | frightened for 2 rounds
add orc hp=200; cast form of the dragon i red; breath orc; dismiss form of the dragon i; cast form of the dragon i red; breath orc | takes 48 fire
add Mark hp=99 ac=12 touch=12 ff=10 dex=14; cast blink; a mark +5 | vs AC 12
add orc; cast mind fog orc; check wis as orc | - 10 mind fog
add orc; cast mind fog orc; check perception as orc | ~mind fog
cast divine power; check str | 3 divine power
cast divine power; check dex | ~divine power
add will-o-wisp; cast magic missile will | takes 25
add will-o-wisp; cast fireball will | immune to magic
add wood golem; cast fireball wood | takes
add ice golem; cast burning hands ice | takes
add demilich; cast holy smite demilich | takes
add shadow; cast meteor swarm shadow | incorporeal: half, ~d100
add iron golem; cast magic missile iron | immune to magic, ~takes
add stone golem; add orc; cast fireball stone orc | Stone Golem is immune to magic, Orc takes
add Mark hp=50 immune=magic; cast magic missile mark | immune to magic
add Mark hp=50 touch=1 immune=magic; cast acid splash mark | takes 3
map 20x12; add orc hp=99; place ezra A1 orc J6; :dice 15; cast black tentacles at=J6; dismiss black tentacles; status | ~grappled
map 20x12; add orc hp=99; place ezra A1 orc J6; :dice 15; cast black tentacles at=J6; cast dispel magic at=K7; status | ~grappled
map 20x12; add orc hp=99; place ezra A1 orc J6; :dice 15; cast black tentacles at=J6; place orc T12; status | ~grappled
add orc hp=99; cast ice storm; cast ice storm again orc | ~takes
add orc; add ogre; cast ghoul touch orc ogre | takes one target
add orc; add ogre; :dice 19; cast ghoul touch orc; cast ghoul touch again ogre | is spent
add orc x3; :dice 19; cast ghoul touch orc 1; cast ghoul touch again stench orc 2 orc 3 | sickened
char Ezra bab=20; add orc hp=99; cast vampiric touch orc; time 50 minutes; cast vampiric touch orc cl=2 | keeps the temporary
char Ezra bab=20; add orc hp=99; cast vampiric touch orc; time 50 minutes; cast vampiric touch orc cl=2; time 11 minutes; status | ~temporary
add Mark hp=9 sr=20 team=party; cast haste mark | lowered its spell resistance
add Mark hp=9 team=party; cast haste mark | ~spell resistance
char Ezra speed=30; cast expeditious retreat; jump 10 | 12 speed
cast longstrider; jump 10 | 4 speed
add orc; cast slow orc; jump 10 as orc | - 4 speed
map 20x12; add ogre; place ezra A5 ogre K6; :dice 20; cast cloudkill at=J7; time 1 round | Ogre takes 4 Con, ~dead, ~Fortitude
add orc; cast flesh to stone orc; cast hold person orc | immune to mind-affecting
add eagle; add orc; cast cats grace eagle; a orc as eagle | = 7
add eagle; add orc; cast bulls strength eagle; a orc as eagle | = 5
add hobgoblin hp=99; cast chaos hammer hobgoblin | has slow for 6 rounds, staggered for 6 rounds
add hobgoblin hp=99; cast chaos hammer hobgoblin; cast slow hobgoblin; status hobgoblin | AC 16 (now 15)
add hobgoblin hp=99; cast chaos hammer hobgoblin; cast freedom hobgoblin; status hobgoblin | ~now, ~staggered
add hobgoblin hp=99; cast chaos hammer hobgoblin; cast haste hobgoblin | cancel out
add hobgoblin hp=99; cast freedom of movement hobgoblin; cast chaos hammer hobgoblin | takes 32, immune to slow, ~staggered
char Ezra ac=1; add orc; cast shield of law; a ezra as orc | Orc has slow for 9 rounds
add large water elemental; cast control water large | has slow for 90 minutes
add orc; effect orc exhausted; cast waves of fatigue orc | exhausted already
add orc; effect orc exhausted; cast touch of fatigue orc | exhausted already
add orc; :dice 15; cast ray of exhaustion orc; cast waves of exhaustion orc | exhausted already
add orc; add ogre; cast sleep orc; cast sleep orc ogre | Orc is asleep already, Ogre is asleep for
add wolf; cast telekinesis trip wolf | CMD 18
add wolf; cast telekinesis push wolf | CMD 14
add Mark hp=9 cmd=10 cmd-grapple=30 cmd-bull-rush=14; cast forceful hand mark | CMD 14
add gray ooze; cast telekinesis trip gray | immune
add orc; cast grasping hand orc; cast grasping hand again orc | = 27
add orc; cast black tentacles orc; cast magic missile ezra as orc | DC 25
add orc; cast grasping hand orc; cast magic missile ezra as orc | DC 31
rules epic-path; add orc; :dice 19; cast black tentacles orc; cast magic missile ezra as orc | DC 24
cast disguise self; cast seeming ezra; c disguise | = 12
cast fly; cast overland flight; c fly | = 10
add orc; cast doom ezra as orc; cast greater heroism; save will | ~shaken
char Ezra ac=1; add orc; cast blink; cast true seeing orc; a ezra as orc | miss chance
add orc; cast beast shape i wolf as orc; cast baleful polymorph orc; status orc | baleful polymorph, ~beast shape
add orc; cast gaseous form orc; cast baleful polymorph orc | immune to polymorph
add orc x3; cast animal shapes orcs wolf cl=2 | fewer targets
add orc; cast silence point orc; cast shout orc | in a silence, ~deafened
add orc; cast silence point orc; cast holy word orc | in a silence, ~blinded
add Mark hp=50 immune=sonic; cast shout mark | takes 0, deafened
add Mark hp=99 ac=1 sr=15; :dice 15 19; cast spiritual weapon mark; cast spiritual weapon again mark | takes 11, ~resistance
add Mark hp=99 sr=15; cast flaming sphere mark; :dice 19; cast flaming sphere again mark | resisted this casting, ~takes
add Mark hp=99 sr=15; cast flaming sphere mark; :dice 19; cast flaming sphere mark | gets past, takes 18
add orc; cast grasping hand orc; time 5 rounds; cast grasping hand again orc; time 4 rounds; status | ~grappled
add orc; cast grasping hand orc; clear ezra grasping hand; status | ~grappled
add Mark hp=50 hd=5 con=10; cast symbol of death mark; cast raise dead mark; status | 5/40 hp
add orc; cast shapechange fire | slams, ~breath
cast righteous might; cast enlarge person ezra | does nothing while
add orc; cast enlarge person ezra | ~does nothing
add Mark hp=50 touch=1; cast acid arrow mark | acid arrow for 3 rounds
add orc; cast song of discord orc | for 9 rounds
add Mark hp=20 hd=5 con=14; cast bears endurance mark; dmg mark 25; time 1 hour | Mark is dying
add Mark hp=20 hd=5 con=20; dmg mark 45; :dice 1 1 1 1 1; cast breath of life mark; status mark | stable
add Rue str=10 dex=18 attack="rapier +9 (1d6)" feats="weapon finesse"; add orc; cast bulls strength rue; a orc as rue | = 11
add Rue str=10 dex=18 attack="rapier +9 (1d6)" feats="weapon finesse"; add orc; cast cats grace rue; a orc as rue | = 13
add Rue str=10 dex=18 attack="longsword +9 (1d6)" feats="weapon finesse"; add orc; cast cats grace rue; a orc as rue | = 11
add ogre; :dice 15; cast enervation ogre | dead
add ogre; :dice 15; cast enervation ogre; time 20 hours; status | dead
char Ezra touch=10; add shadow; cast death ward; :dice 19; a ezra as shadow | immune to negative energy, ~takes
char Ezra touch=10; add shadow; :dice 19; a ezra as shadow | takes 6 Str
add Mark hp=50 touch=1; cast death ward mark; cast chill touch mark force | immune to negative energy, ~Str
add Mark hp=50; cast death ward mark; :dice 19; cast power word kill mark | Fort, ~is dead
add Mark hp=50; cast death ward mark; cast power word kill mark | is dead
char Ezra attack="longsword +12 (1d8+4)"; add kolyarut; cast holy sword; :dice 18 4; a kolyarut | 13 damage
char Ezra type=humanoid; add ogre; cast charm person ezra as ogre; :dice 19; cast holy sword | held off, against evil foes
char Ezra type=humanoid will=0; add ogre; cast charm person ezra as ogre; cast protection from evil | = 6
char Ezra attack="longsword +12 (1d8)"; add Mark hp=50 ac=1 dr=5/magic; cast magic fang; a mark | 3 damage
map 30x12; add ogre x2; place ezra A1 ogre1 C3 ogre2 Y3; cast orders wrath ogres | Outside the area: Ogre 2
map 30x12; add orc x2; place ezra A1 orc1 E3 orc2 J8; cast orders wrath at=H6 | Orc 1, Orc 2
map 30x12; add orc x2; place ezra A1 orc1 E3 orc2 K8; cast orders wrath at=H6 | Orc 1, ~Orc 2
map 20x9; add orc x2; place ezra A1 orc1 J1 orc2 K1; cast sound burst at=J2 | Orc 1, ~Orc 2
map 30x12; add orc; place ezra A1 orc E3; cast fire storm orc | does not measure its area
map 20x9; add orc x2; place ezra J5 orc1 D5 orc2 P5; cast scorching ray orcs | over 30 feet apart
map 20x9; add orc x3; place ezra A1 orc1 J5 orc2 D5 orc3 P5; cast chain lightning orc1 orc2 orc3 | ~apart
map 20x9; add orc x3; place ezra A1 orc1 J5 orc2 D5 orc3 P5; cast chain lightning orc2 orc1 orc3 | over 30 feet apart
map 20x9; add orc; place ezra A1 orc F1; cast produce flame melee orc | out of range
map 20x9; add orc; place ezra A1 orc D1; cast magic stone orc | ~out of range
map 20x9; add Far hd=4 hp=9; add Near hd=4 hp=9; place ezra A1 far L5 near K5; cast sleep at=K5 | left for Far
char Ezra level=12 bab=6 attack="longsword +6 (1d8)" feats="power attack"; add ogre; cast transformation; :dice 15 1; a ogre pa | = 25, 11 damage
add zombie; cast greater shout zombie | sonic, ~is stunned
add A hp=50; cast power word kill a | A is dead
add ogre int=10; cast hideous laughter ogre; a ezra as ogre | is under hideous laughter
add zombie x4; cast halt undead zombies | at most 3 targets
add Big hd=8 hp=9 x3; cast circle of death bigs cl=1 | 4 HD in all, 'Big 2 and Big 3'
add wight; cast scorching ray wight | ~Resurrection
add wight; cast raise dead wight | Resurrection
add orc; cast bestow curse orc | Cast as `rolls`
add Mark hp=9 stealth=0; cast invisibility mark; cast glitterdust mark; c stealth as mark | = -42
add animated object; cast mass cure light wounds animated | neither living nor undead
add Mark hp=50; cast invisibility mark; cast magic missile mark | cannot see Mark
add Mark hp=50; cast invisibility mark; cast see invisibility; cast magic missile mark | ~cannot see
add eagle; cast hold animal eagle | falls
add wolf; cast hold animal wolf | paralyzed, ~falls
add vampire; cast sunburst vampire | is dead
add vampire; :dice 19; cast searing light vampire | 9d8
add wraith; cast sunburst wraith | dead
add orc; cast sleep orc; dmg orc 1 nonlethal | Orc wakes
add wolf; cast command wolf | cannot hear or understand
add Mark hp=9 ref=0; cast haste mark; effect mark flat-footed; save ref as mark | Reflex: 2
add orc; cast symbol of death; cast symbol of death again ezra orc | Ezra is spared
add Mark hp=9 hd=3 at=30; cast scintillating pattern mark; begin; next | ~d100
map 30x3; add Mark hp=9 team=party; place ezra A1 mark K1; cast holy aura mark | Outside the area, ~+4 AC
map 30x3; add orc; place ezra A1 orc Z1; cast bane | Nobody is in the area, ~Orc
map 12x4; add Mark hp=50 will=0 team=party; add orc; place ezra A1 mark B2 orc H2; cast dominate person mark as orc; :dice 13; cast magic circle against evil | = 17 vs DC 17, held off for Mark
map 12x4; add Mark hp=50 will=0 team=party; add orc; place ezra A1 mark F2 orc H2; cast dominate person mark as orc; cast magic circle against evil; :dice 13; go B2 as mark | held off for Mark
map 12x4; add Mark hp=50 will=0 team=party; add orc; place ezra A1 mark B2 orc H2; cast dominate person mark as orc; :dice 13; cast magic circle against evil; go F2 as mark | takes hold of Mark again
map 12x4; add Mark hp=50 will=0 team=party; add orc; place ezra A1 mark B2 orc H2; cast dominate person mark as orc; :dice 13; cast magic circle against evil; go F2 as mark; :dice 20; go B2 as mark; status mark | dominate person
map 12x4; add Mark hp=50 will=0 team=party; add orc; place ezra A1 mark B2 orc H2; cast dominate person mark as orc; :dice 13; cast magic circle against evil; dismiss magic circle against evil; :dice 13; cast magic circle against evil | held off for Mark
add orc hp=50; cast snare orc tree | no speed, hangs from the tree
add orc hp=50; cast snare orc tree; :dice 20; escape as orc; status orc | ~no speed, ~entangled
add orc x2; cast resistance orc 1; cast hold person orc 1; cast remove paralysis orc 1 orc 2 | = 5 vs
add Mark hp=99 con=30 touch=1; cast poison mark; cast delay poison mark cl=1; time 61 minutes | 18 in all, run its course
add Mark hp=99 con=30 touch=1; cast poison mark; cast delay poison mark cl=1; time 59 minutes | ~Con damage
add orc; cast heat metal orc | for 7 rounds
add orc; cast chill metal orc | for 7 rounds
add Mark hp=99 ref=0 sr=18; :dice 20; cast flaming sphere mark; odds cast flaming sphere again mark | Mark: 75%, ~spell resistance
add Mark hp=99 ref=0 sr=18; :dice 1; cast flaming sphere mark; odds cast flaming sphere again mark | has resisted this casting, ~Expected
add Mark hp=99 ref=0 sr=18; :dice 20; cast flaming sphere mark; odds cast flaming sphere mark | 60% past spell resistance
add Mark hp=99 ref=0 sr=18; :dice 1; cast flaming sphere mark; odds cast flaming sphere mark | 60% past spell resistance
"""  # noqa: E501


@rows(SAYS)
def test_reply(table, row):
    *lines, last = (line if line.startswith(":") else f"!{line}" for line in row[0].split("; "))
    table(*lines)
    said = table.enter(last).text
    claims = [claim.strip("'") for claim in row[1].split(", ")]
    assert [each for each in claims if (each.removeprefix("~") in said) == each.startswith("~")] == [], said


@pytest.mark.parametrize("kind", ["living", "humanoid", "animal", "undead", "plant"])
def test_a_target_line_that_names_a_kind_of_creature_is_played(kind):
    spells = load("core").spells
    played = (spells.get(key) for key in spells if spells.get(key).does)
    lax = [
        spell.name
        for spell in played
        if re.search(rf"\b{kind}", spell.target)
        for form in ("", *spell.forms)
        if not power_of(spell, form).affects
    ]
    assert lax == []


def test_every_range_and_limit_between_targets_is_measured_or_left_to_the_gm():
    spells = load("core").spells
    played = [spells.get(key) for key in spells if spells.get(key).does]
    assert {spell.range for spell in played if spell.feet(1) is None} <= {"touch", "personal", "unlimited"}
    limited = (spell for spell in played if re.search(r"within|burst", f"{spell.target} {spell.effect}"))
    assert [spell.name for spell in limited if not (spell.spread or spell.left)] == ["Flare"]


@pytest.mark.parametrize(
    ("cl", "count", "ok"), [(11, 12, True), (11, 13, False), (25, 21, True), (25, 22, False)]
)
def test_chain_lightning_arcs_to_one_a_level_and_at_most_twenty(table, cl, count, ok):
    table(f"!add Guard x{count} hp=900")
    assert table.enter(f"!cast chain lightning guards cl={cl}").ok == ok


@pytest.mark.parametrize(
    ("score", "cl", "lost"), [(14, 1, 3), (14, 2, 3), (15, 2, 3), (14, 4, 4), (4, 10, 1)]
)
def test_an_ability_penalty_costs_one_for_every_two_full_points(table, mark, score, cl, lost):
    mark(f'str={score} attack="club +9 (1d6)"')
    assert table(f"!cast ray of enfeeblement mark cl={cl}", "!attack ezra as mark").check[0] == 2 + 9 - lost


@pytest.mark.parametrize(
    ("spell", "left"), [("true resurrection", set()), ("resurrection", {"negative level"})]
)
def test_the_resurrected_have_full_vigor_and_health(table, mark, spell, left):
    mark("hp=40 hd=5 con=10")
    said = table("!effect mark exhausted", "!effect mark blinded", "!dmg mark 60", f"!cast {spell} mark")
    assert {name.replace("-", " ") for name in said.conditions("mark")} == left
    assert "heals 60" in said.text


@pytest.mark.parametrize("cure", ["remove disease", "heal"])
def test_mummy_rot_is_cured_only_after_its_curse_is_lifted(table, mark, cure):
    mark()
    table("!add mummy", "!attack mark slam as mummy")
    assert table(f"!cast {cure} mark cl=15").conditions("mark") == {"cursed", "diseased"}
    assert table("!cast remove curse mark cl=13").conditions("mark") == {"cursed", "diseased"}
    assert table("!cast remove curse mark cl=14").conditions("mark") == {"diseased"}
    assert "finds nothing" in table("!cast remove curse mark cl=14").text
    assert table(f"!cast {cure} mark cl=15").conditions("mark") == set()


def test_swarms_that_come_together_lie_side_by_side(table, mark):
    mark()
    said = table("!map 14x10", "!place ezra A1 mark J5", "!cast insect plague at=J5 cl=18")
    squares = [said[f"wasp swarm {number}"]["square"] for number in range(1, 7)]
    assert squares[0] == "J5"
    corners = [(ord(square[0]), int(square[1:])) for square in squares]
    for x, y in corners:
        assert sorted(max(abs(x - a), abs(y - b)) for a, b in corners)[1] == 2


@pytest.mark.parametrize(
    ("sheet", "line", "term"),
    [
        ("type=undead con=- cha=16", "!save fort mark", "3 Cha for Con"),
        ("subtypes=incorporeal str=8 dex=18 weapon=1d6", "!attack ezra as mark", "5 Dex for Str"),
    ],
)
def test_a_swap_by_creature_type_names_its_abilities(table, mark, sheet, line, term):
    mark(sheet)
    assert term in table(line).text
