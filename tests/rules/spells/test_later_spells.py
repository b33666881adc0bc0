"""Details of the spells from L to Z, each from its text."""

from tests.rules.spells import test_fine_print
from tests.rules.spells.test_figures import rows

# As in test_fine_print: lines to type | what the last reply says, or after `~` does not.
SAYS = """
char Ezra alignment=ne; cast summon natures ally i dog; status dog | NE
char Ezra alignment=lg; cast summon natures ally vi hill giant; status hill giant | LG
char Ezra alignment=lg; cast summon monster ii lemure; status lemure | LE
add orc; cast summon monster ix glabrezu | costly component, alignment and element
add orc; cast polymorph orc wolf | Orc has polymorph, bite
add orc; cast polymorph wolf orc | Orc has polymorph, bite
add wolf; cast beast shape i wolf | Ezra has beast shape, bite
add orc; cast polymorph human | +2 Str, ~AC
add orc; cast shapechange troll | regeneration
char Ezra con=10; cast bears endurance; cast plant shape i; status ezra | 918/918
cast moment of prescience save; cast moment of prescience attack; save will | ~prescience
cast prismatic wall; cast prismatic wall again ezra | spared, ~takes
add rat swarm; cast wall of fire rat | takes
add rat swarm; cast prismatic wall rat | takes
add Mark hp=9 ac=18 touch=1; cast rusting grasp armor mark; time 1 hour; status mark | AC 18 (now 12)
add orc x2; cast silence orcs | one target
add orc x2; cast silence point orcs; status | silenced
add orc; dmg orc 8; cast stabilize orc; status orc | ~stable
add Mark hp=9 con=12; dmg mark 11; cast stabilize mark | stable
add orc x4; cast telekinesis orcs cl=3 | fewer targets
add orc x16; cast telekinesis orcs cl=20 | at most 15
add orc x2; cast telekinesis trip orcs | one target
add orc hp=99; cast transmute rock to mud ceiling orc | takes 48, at most 5 feet
add orc hp=99; :dice 19; cast transmute rock to mud ceiling orc | takes 24, at most 5 feet
char Ezra attack="club +3 (1d6), longsword +3 (1d8)"; add orc; cast shillelagh; a orc club | + 1 shillelagh
char Ezra attack="club +3 (1d6), longsword +3 (1d8)"; add orc; cast shillelagh; a orc longsword | ~shillelagh
add Mark hp=9 immune=blindness; cast rainbow pattern mark | cannot see it
add Mark hp=9 immune=blindness; cast scintillating pattern mark | cannot see it
add orc; cast bane orc; cast remove fear orc; a ezra as orc | ~bane
add orc x3; cast warp wood orcs cl=2 | fewer targets
map 20x9; add orc; place ezra A1 orc H1; cast fog cloud at=H2; cast magic missile orc | cannot see Orc
map 20x9; add orc; place ezra G1 orc H1; cast fog cloud at=H2; cast magic missile orc | ~cannot see
add hobgoblin; cast mage armor hobgoblin; status hobgoblin | AC 16 (now 17)
add hobgoblin; cast shield as hobgoblin; status hobgoblin | AC 16 (now 19)
add fire giant; cast mage armor fire; status fire | ~(now
add nymph; cast shield of faith nymph; status nymph | ~(now
add spectre; cast shield of faith spectre; status spectre | AC 15 (now 16)
add Lia hp=5 race=elf; cast sleep lia | immune to sleep
add Lia hp=5 race=half-elf; cast symbol of sleep lia | immune to sleep
add Lia hp=5 subtypes=elf; cast sleep lia | immune to sleep
add Lia hp=5 race=elf will=0; cast suggestion lia | + 2 elven immunities
add Bo hp=5 race=dwarf will=0; cast slow bo | + 2 hardy
add Pip hp=5 race=halfling will=3; cast slow pip | = 5
add orc; cast symbol of fear | DC 31, within 60 feet
add orc; cast wall of thorns orc | spells add to AC, magical fire
add orc; cast wall of ice | DC 15
add orc; cast wall of iron | hardness 10
add orc; cast web | anchors
map 20x9; add orc x2; place ezra A5 orc1 D5 orc2 H5; cast sunbeam; cast sunbeam again at=K5 | Orc 1 takes
map 20x9; add orc x2; place ezra A5 orc1 D5 orc2 H5; cast sunbeam; cast sunbeam again orc2 | Orc 1 takes
add spectre; cast snare spectre | no footing
add spectre; cast snare tree spectre | no footing
add spectre; cast soften earth and stone spectre | no footing
add spectre; cast transmute rock to mud spectre | no footing
add spectre; cast spike growth spectre | no footing
add spectre; cast spike stones spectre | no footing
add Bo hp=20 class=barbarian level=3 special=rage; rage as bo; cast rage bo | raging already
"""


@rows(SAYS)
def test_reply(table, row):
    test_fine_print.test_reply(table, row)
