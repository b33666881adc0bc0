"""Spells that hold, change a shape or stand on the map, each from its text."""

from tests.rules.spells import test_fine_print
from tests.rules.spells.test_figures import rows

FIGHT = "add orc hp=99 cmd=1 touch=1 at=1; begin hidden=no; join at=9; next"
MAP = "map 20x9; add orc hp=99; place ezra A2 orc H2"
STORM = f"{FIGHT}; cast storm of vengeance orc; next; next; next; next"
AURA = 'add Mark hp=99 alignment=LE sr=5 attack="claw +9 (1d4)"; set ezra ac=1; cast unholy aura ezra'
# As in test_fine_print: lines to type | what the last reply says, or after `~` does not.
SAYS = f"""
add orc hp=99 cmd=1; cast grasping hand orc; :dice 1; cast grasping hand again orc | Grappled ends
add orc hp=99 cmd=1; cast crushing hand orc; :dice 1; cast crushing hand again orc | Grappled ends
add orc cmd=1; cast telekinesis grapple orc; :dice 1; cast telekinesis grapple again orc | Grappled ends
{FIGHT}; cast grasping hand orc; next; next; status | grappled
{FIGHT}; cast grasping hand orc; next; next; next | Grappled ends
{FIGHT}; cast crushing hand orc; next; next; cast crushing hand again orc; next; status | grappled
{FIGHT}; cast black tentacles orc; next; :dice 1; next | Grappled ends
add orc cmd=1; cast telekinesis grapple orc; :dice 1; cast telekinesis trip again orc; status | grappled
add orc; cast elemental body iii fire; cast magic missile orc | ~rules out
add orc; cast shapechange troll | a humanoid's natural attacks
add orc; cast plant shape iii treant | a shape with speech
map 20x9; place ezra A1; cast spike growth at=K5; map | I3-L6
map 20x9; place ezra A1; cast spike stones at=K5; map | I3-L6
{MAP}; cast wall of iron G1-G9; cast wall of iron again orc | takes 60
add orc; cast plant shape iii tendriculos | regeneration 5 (bludgeoning or fire)
add orc; cast giant form i troll | regeneration 5 (acid or fire)
{MAP}; cast blade barrier F1-F9; cast lightning bolt toward=K2 | + 2 cover
{MAP}; cast blade barrier J1-J9; cast lightning bolt toward=K2 | ~cover
{MAP}; cast blade barrier F1-F9; cast fireball at=J3 | ~cover
{FIGHT}; cast acid arrow orc; cast acid arrow orc; next; next; status orc | 67/99
{FIGHT}; cast acid arrow orc; cast acid arrow orc cl=3; next; next; next; next; status orc | 59/99
add orc hp=99 touch=1; cast acid arrow orc; cast acid arrow orc; time 9 rounds; status orc | 35/99
add orc hp=99; cast snare tree orc; status orc | (now 0), ~entangled
add orc hp=99; cast snare tree orc; :dice 20; escape as orc | breaks free, DC 23
add orc hp=99; cast snare tree orc; :dice 20; escape as orc; status orc | ~(now 0)
add orc; cast feather fall orc | over 60 feet for each round
add hobgoblin; cast tree shape as hobgoblin; status hobgoblin | AC 16 (now 14)
add orc hp=99; dmg orc 5; dmg orc 80 nonlethal; cast regenerate orc | 99/99 hp, ~nonlethal
char Ezra attack="longsword +7 (1d8)"; add orc; cast keen edge; :dice 19; a orc | Confirm
char Ezra attack="longsword +7 (1d8/17-20)"; add orc; cast keen edge; :dice 16; a orc | ~Confirm
new Brak dwarf fighter 5; add orc; cast tree shape force as brak; a brak as orc | AC 14
new Brak dwarf fighter 5; add orc; :dice 99; cast beast shape i wolf force as brak; a brak as orc | AC 14
char Ezra armor=heavy speed=20; cast giant form i stone giant; status ezra | speed 20 (now 30)
char Ezra armor=heavy speed=20; cast alter self hobgoblin; status ezra | ~speed 20 (now
char Ezra armor=heavy speed=20; cast beast shape i wolf; status ezra | speed 20 (now 50)
add goblin; cast reduce person goblin; :dice 10; disarm ezra as goblin | = 12
add orc; cast reduce person orc; :dice 10; disarm ezra as orc | = 12
char Ezra bab=5 str=10 dex=14; add orc; cast beast shape ii tiny; :dice 10; disarm orc | = 17
add orc; cast beast shape iv stirge | ~touch (
add aranea; cast feeblemind aranea | an arcane caster whose sheet
add orc; cast confusion orc; cast calm emotions orc; dmg orc 1; status orc | ~confused, ~calmed
add orc; cast beast shape iii toad; a orc | rules out attacking
add orc; cast beast shape iv stirge; a orc | rules out attacking
add Mark hp=9 immune=blindness; cast hypnotic pattern mark | cannot see it
add Mark hp=9 immune=blindness; cast color spray mark | cannot see it
add orc; cast guidance save; a orc; save will | + 1 guidance
add orc; cast guidance skill; a orc; check climb | + 1 guidance
add orc; cast guidance; a orc; save will | ~guidance
add orc; cast moment of prescience save; a orc; save will | moment of prescience
add orc; cast shapechange frost giant | immunity to an energy
add orc; spell mass reduce person | rolls maneuvers with Dexterity
add orc hp=99 cmd=1; cast crushing hand orc; :dice 20; escape as orc | breaks free
add orc hp=99 cmd=1; cast black tentacles orc cl=20; :dice 20; escape as orc | breaks free
add orc; cast web orc dc=40; :dice 20; escape as orc | breaks free
add Mark hp=9 str=1; cast snare mark; :dice 20; escape as mark | still held
new Brak dwarf fighter 5; :dice 19; cast irresistible dance brak as ezra; status brak | AC 24 (now 17)
new Brak dwarf fighter 5; :dice 99; cast beast shape i wolf force as brak; status brak | ~touch AC 12 (now
{STORM}; cast storm of vengeance again orc | takes 6 acid
{STORM}; next; next; cast storm of vengeance again orc | 10d6
{STORM}; next; next; next; next; cast storm of vengeance again orc | 5d6
{STORM}; next; next; next; next; next; next; cast storm of vengeance again orc | Those are past
{STORM}; cast storm of vengeance again hail orc | the round for `acid`
{STORM}; cast storm of vengeance again hail orc force | 5d6
add orc; cast storm of vengeance orc; cast storm of vengeance again orc | Name one
add orc; cast storm of vengeance orc; cast storm of vengeance again acid orc | takes 6 acid
{AURA}; a ezra as mark | ~spell resistance
{AURA}; set mark alignment=LG; a ezra as mark | spell resistance
"""


@rows(SAYS)
def test_reply(table, row):
    test_fine_print.test_reply(table, row)
