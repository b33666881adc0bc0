"""What a change of shape or size does beside armor, weapons, reach and other spells."""

from tests.rules.spells import test_fine_print
from tests.rules.spells.test_figures import rows

BRAK = "new Brak dwarf fighter 5"
ARCHER = 'char Ezra attack="longbow +20 (1d8)"; add orc hp=99'
BOTH = 'char Ezra attack="longspear +5 (1d8), dagger +5 (1d4)"'
MAP = "map 20x9; add orc hp=99; place ezra A2"
SPEAR = f"{MAP} orc C2; {BOTH}; begin; join at=99; next"
# As in test_fine_print: lines to type | what the last reply says, or after `~` does not.
SAYS = f"""
{BRAK}; cast cats grace brak as ezra; cast polymorph brak wolf as ezra; status brak | AC 24 (now 16)
{BRAK}; cast magic vestment brak as ezra; cast polymorph brak wolf as ezra; status brak | AC 24 (now 14)
{BRAK}; cast polymorph brak wolf as ezra; cast gaseous form brak as ezra; status brak | AC 24 (now 12)
char Ezra ac=10; cast magic vestment ezra; cast gaseous form ezra; status ezra | ~AC 10 (now
char Ezra ac=10; cast beast shape i wolf; cast tree shape; status ezra | ~beast shape
char Ezra ac=10; cast reduce person ezra; cast tree shape; status ezra | AC 10 (now 14)
char Ezra ac=12 dex=14; cast enlarge person ezra; cast tree shape; status ezra | AC 12 (now 14)
char Ezra ac=12 dex=14; cast cats grace ezra; cast tree shape; status ezra | AC 12 (now 14)
add crocodile team=party; cast gaseous form crocodile; status crocodile | swim speed 30 (now 0)
{ARCHER}; cast giant form i ogre; a orc | 2d6
{ARCHER}; cast enlarge person ezra; a orc | 1d8
char Ezra speed=30; cast beast shape ii shark; status ezra | speed 30 (now 0)
char Ezra speed=30; cast plant shape i yellow musk creeper; status ezra | speed 30 (now 5)
new Ba human barbarian 5; cast polymorph ba wolf as ezra; status ba | (now 60)
new Mo human monk 6; cast polymorph mo wolf as ezra; status mo | speed 50 (now 70)
new Mo human monk 6; cast owls wisdom mo as ezra; status mo | AC 15 (now 17), CMD 23 (now 25)
new Pa human paladin 5; cast eagles splendor pa as ezra; save will as pa | + 2 eagle
{MAP} orc D2; cast form of the dragon ii red; a orc claws | out of Ezra's reach
{MAP} orc E2; cast form of the dragon iii red; a orc claws | ~reach
{MAP} orc D5; add troll; cast polymorph troll tiger; place troll A5; a orc as troll | out of Troll's reach
{MAP} orc D5; add wolf team=party; place wolf A5; cast animal growth wolf; a orc as wolf | out of Wolf's reach
{MAP} orc B5; add tiger; cast reduce animal tiger; place tiger A5; a orc as tiger | ~reach
add orc; cast beast shape iv jackalwere | bite (1d6)
add orc; cast beast shape ii horse | 2 hooves (1d4)
{SPEAR}; a orc; place orc B2; a orc; place orc C2; a orc | + 5 longspear
add troll; cast polymorph troll wolf | natural armor that is higher
add orc; cast beast shape ii large | the sheet's own are used
add orc; cast beast shape i wolf; add orc; cast magic missile orc | is under beast shape
add goblin; cast reduce person goblin; status goblin | CMB +0 (now 2)
add orc; add cat team=party str=9; cast animal growth cat; :dice 10; trip orc as cat | = 12
add Monk hp=9 attack="unarmed strike +5 (1d6)"; cast transmute metal to wood monk; a ezra as monk | ~- 2
add troll hp=99 type=giant; cast hideous laughter troll | + 4 hideous laughter
add orc; cast holy sword | gives no alignment
add orc; cast magic vestment ezra cl=3 | ~+1 AC, below caster level 5
add orc; cast greater magic weapon ezra cl=3 | ~+1 to hit, below caster level 5
add orc; cast magic vestment ezra cl=5 | +1 AC, ~below
add Hut hp=99 type=object; cast sympathetic vibration hut cl=1; time 3 rounds; status hut | 79/99
add orc; cast tree shape force as orc; dismiss tree shape as orc | Dismissed tree shape
add orc; cast tree shape; dismiss tree shape as orc | Orc has cast no such spell
add vampire; cast sunburst vampire | destroy it for good
add clockwork servant; repair clockwork as clockwork servant | `!use repair clockwork`
add gloomwing; add orc; confusion orc as gloomwing | `!use confusion`
"""


@rows(SAYS)
def test_reply(table, row):
    test_fine_print.test_reply(table, row)
