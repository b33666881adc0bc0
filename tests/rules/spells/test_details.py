"""Details of spells from acid arrow to keen edge: what is played of each, and what the GM is told."""

from tests.rules.spells.test_figures import rows

FIGHT = "begin; :dice 20; join; next"

# Lines to type | what the last reply says, or after `~` does not. Any d20 is a 2, and other dice are highest.
SAYS = f"""
add orc; cast daze orc; time 1 round; cast daze monster orc | is dazed
add orc; cast daze orc; time 1 round; cast daze orc | immune to daze
add orc; cast daze orc; time 1 minute; cast daze orc | is dazed
add orc hp=5 touch=1; dmg orc 7; cast death knell orc; cast mage armor | Caster level 10
add Bo ac=12 touch=1 shield=2; cast shield as bo; cast irresistible dance bo; status bo | AC 12 (now 10)
add Mark hp=9 ac=12 touch=1 shield=2; cast irresistible dance mark; status mark | AC 12 (now 6)
add orc hp=99; effect orc grappled; cast black tentacles orc | = 16
add orc hp=99; cast grasping hand orc; cast crushing hand orc | = 24
add orc hp=99; cast crushing hand orc; cast crushing hand again orc | = 29
add bat swarm hp=99; cast flaming sphere bat | takes 27
add bat swarm hp=99; cast call lightning bat | takes 27
add bat swarm hp=99; cast call lightning storm stormy bat | takes 75
add bat swarm hp=99; cast blade barrier bat | takes 81
add bat swarm hp=99; cast explosive runes bat | takes 54
add shadow; cast gaseous form shadow | no body
add shadow; cast grease shadow | ~prone
add Mark hp=9 init=-9; {FIGHT}; cast command mark fall | ~prone
add Mark hp=9 init=-9; {FIGHT}; cast command mark fall; next | is prone
add Mark hp=9 init=-9; {FIGHT}; cast command mark drop | ~disarmed
add Mark hp=9 init=-9; {FIGHT}; cast command mark drop; next | disarmed
add orc; cast command orc fall | is prone
add Mark hp=99 ac=1; cast elemental body i fire; a mark | 91/99, ~87/99
add Mark hp=99 ac=1 con=20; cast beast shape iii viper; a mark | is poisoned, ~another dose
add Mark hp=99 ac=1 con=20; cast beast shape iii giant octopus; a mark tentacles | ~poison
cast form of the dragon i; use breath weapon ezra; cast form of the dragon i; use breath weapon ezra | takes
char Ezra ac=13 armor-bonus=3; cast mage armor; cast beast shape i wolf; status ezra | AC 13 (now 16)
add orc; cast mage armor orc; cast gaseous form orc; status orc | AC 13 (now 14)
add orc; cast gaseous form orc; status orc | AC 13 (now 10)
add orc; cast blur orc; cast glitterdust orc; a orc +20 | 20% miss chance
add orc; cast blur orc; cast faerie fire orc; a orc +20 | ~miss chance
add orc hp=99; cast fire shield as orc; cast fire shield chill as orc; cast cone of cold orc | takes 54
add ghoul; char Ezra cha=14 special="channel energy"; cast eagles splendor; use channel ghoul | DC 18
char Ezra class=paladin; cast eagles splendor | divine grace
map 9x9; add orc; place ezra A1 orc B1; cast giant form i | no room, ~other magic
cast enlarge person; c fly | = -1
cast beast shape i eagle; c fly | = 5
add orc hp=99; dmg orc 9; cast flesh to stone orc; cast cure light wounds orc | neither living nor undead
add orc hp=99; cast flesh to stone orc; cast inflict light wounds orc | neither living nor undead
add orc; cast flesh to stone orc; cast cloudkill orc | ~dead
add orc; cast flesh to stone orc; cast finger of death orc | immune to death
add orc; cast flesh to stone orc; cast horrid wilting orc | only on living
add orc; cast flesh to stone orc; :dice 19; cast stone to flesh orc | ends for Orc
cast blur; dismiss blur; status | ~blur
add orc; cast blindness orc; dismiss blindness; status | ~blinded
add orc x2; cast mass hold person orcs; dismiss mass hold person; status | ~paralyzed
add orc; cast grasping hand orc; dismiss grasping hand; status | ~grappled, ~hand
add orc; cast clenched fist orc; dismiss clenched fist | Dismissed
cast haste; dismiss haste | cannot be dismissed
"""

# A casting | words of what it leaves to the GM.
LEFT = """
acid fog | a fall
align weapon good | has an alignment
alter self | senses, natural attacks
animal shapes wolf | willing, change back
baleful polymorph mark | +4
beast shape i | senses, maneuverability
beast shape iv | roar, spikes
blade barrier mark | which side
blasphemy mark | cannot hear
bless weapon | bow
blink | walls
cloudkill mark | wind
bulls strength | composite bow
calm emotions mark | come later
consecrate | summoned, altar
control water | lowering
creeping doom | only once
desecrate | altar
disintegrate mark | dust
dominate person mark | any day
elemental body iv | earth glide, perfect
entangle | thorny
enthrall mark | 1d3 rounds
explosive runes | DC 28
fire seeds | 5 feet
fire trap | 5 feet, DC 25
fly | upward
forbiddance | password
form of the dragon ii | poor, material
freedom of movement | difficult
gaseous form | Fly check, no item
giant form ii | immunity
glyph of warding fire | 5 feet
grease item mark | each round
greater dispel magic mark | spell level
holy sword | leaves the hand
incendiary cloud | wind, 60 feet
iron body | drink
keen edge | one shot
mass invisibility | 180 feet
"""


@rows(SAYS)
def test_reply(table, row):
    *lines, last = (line if line.startswith(":") else f"!{line}" for line in row[0].split("; "))
    table(*lines)
    said = table.enter(last).text
    claims = row[1].split(", ")
    assert [each for each in claims if (each.removeprefix("~") in said) == each.startswith("~")] == [], said


@rows(LEFT)
def test_the_gm_is_told_what_is_not_played(table, mark, row):
    mark()
    said = table.enter(f"!cast {row[0]} force").text
    assert [words for words in row[1].split(", ") if words not in said] == [], said


def test_a_player_cannot_dismiss_the_spell_of_another(table):
    table("!cast blur", "!begin", "!join", ":as other")
    assert not table.enter("!dismiss blur").ok
