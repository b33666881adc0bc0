"""What each played spell does to a plain target, with the values of its text.

A row of effects.txt holds a casting, the target's sheet and any lines to type, and what must then be so.
It is cast at level 12, on a target of 2 Hit Dice with every score at 10, which casts a personal spell itself.

    str +4, ac@ce +2, will/fear +1    a change of a number: perhaps against an alignment, or in a setting
    has dazed 1, lacks prone          an effect with its rounds, where 0 is no end
    lasts 120                         the rounds of the effect under the spell's own name
    takes 30 fire 10                  what gets through of so much damage
    rolls 23                          the total of the first check
    immune, trait, strikes, says      a word of its immunities, traits or attacks, or of the reply
"""

import re
from pathlib import Path

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.modifiers import Occasion, effect_terms
from rules.creatures.speeds import speed
from rules.creatures.stacking import stacked
from rules.names import squash
from rules.resolve.battle_map.spaces import speed_of
from rules.resolve.effects.damage_reduction import reduction
from rules.rule_kinds.attacks import StrikesAs
from rules.rulesets import load
from rules.state.sheet import ABILITIES
from rules.values.terms import total
from tests.rules.spells.test_figures import DAMAGE, HEALING, LEAVES, rows

EFFECTS = Path(__file__).with_name("effects.txt").read_text("utf-8")
SPELLS = load("core").spells
PLAIN = dict.fromkeys(ABILITIES, 10) | {"hp": 100, "hd": 2, "speed": 30}
ROLLS = {"hit": ("melee-attack", "attack"), "damage": ("melee-damage", "damage")}


def spell_in(casting):
    words = casting.split()
    names = (squash("".join(words[:count])) for count in range(len(words), 0, -1))
    return next(SPELLS.names[name] for name in names if name in SPELLS.names)


def measured(creature, probe):
    probe, _, alignment = probe.partition("@")
    key, *settings = probe.split("/")
    own = {"hp": creature.hp, "temp": creature.combatant.temp, "size": creature.size}
    if key in own or key in ABILITIES:
        return own[key] if key in own else creature.score(key)
    if key.endswith("speed"):
        return speed_of(creature) if key == "speed" else speed(creature, key)
    other = replace(creature.combatant, id=99, effects=(), stats={"alignment": alignment})
    foe = Creature(creature.book, other)
    stat, *tags = ROLLS.get(key, (key,))
    occasion = Occasion(frozenset(settings), foe if alignment else None, tuple(tags))
    return total(stacked(creature.book, effect_terms(creature, [stat], occasion)))


def holds(claim, spell, said, before, after):
    word, _, rest = claim.partition(" ")
    rounds = {effect.name.lower(): effect.rounds for effect in (*after.shown, *after.combatant.effects)}
    match word:
        case "lasts":
            return rounds.get(spell.name.lower()) == int(rest)
        case "has":
            name, length = rest.rsplit(" ", 1)
            return rounds.get(name) == int(length)
        case "lacks":
            return rest not in rounds
        case "takes":
            amount, kind, taken = rest.split()
            return reduction(after, int(amount), [kind]).taken == int(taken)
        case "rolls":
            return said.check[0] == int(rest)
        case "immune":
            return rest in after.words("immune")
        case "trait":
            return after.having(rest)
        case "strikes":
            return any(rest in rule.types for rule in after.rules.all(StrikesAs))
        case "says":
            return rest in said.text
    return measured(after, word) - measured(before, word) == int(rest)


@rows(EFFECTS)
def test_effect(table, mark, row):
    casting, setting, claims = row
    spell, parts = SPELLS.get(spell_in(casting)), [part.strip() for part in setting.split(";") if part]
    sheet = parts.pop(0) if parts and re.match(r"[\w-]+=", parts[0]) else ""
    mark(" ".join((*(f"{k}={v}" for k, v in PLAIN.items() if not re.search(rf"(^| ){k}=", sheet)), sheet)))

    def target():
        scene = table.terminal.view().scene
        return scene.creature(scene.encounter.combatants[-1].id)

    for line in parts:
        if not line.startswith("then "):
            table(line if line.startswith(":") else f"!{line}")
    before, personal = target(), spell.range == "personal" or spell.targets == "self"
    said = table(f"!cast {casting} cl=12 {'as mark' if personal else 'mark'}")
    for line in parts:
        if line.startswith("then "):
            said = table(f"!{line.removeprefix('then ')}")
    assert [each for each in claims.split(", ") if not holds(each, spell, said, before, target())] == []


def test_every_played_spell_has_a_row():
    lines = (line for table in (EFFECTS, DAMAGE, HEALING, LEAVES) for line in table.strip().splitlines())
    tested = {spell_in(line.partition("|")[0]) for line in lines}
    # What the summoning spells bring is in test_summons.py.
    played = {key for key in SPELLS if SPELLS.get(key).does and not SPELLS.get(key).summons}
    assert played - tested == set()
