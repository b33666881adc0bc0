"""The creature that a summoning is for, and the spell that a bare `summon` means."""

from itertools import permutations

from bot.binding.binder import Binder
from bot.binding.combatants import plurals
from grammar.errors import Refusal
from rules.creatures.creature import Creature
from rules.creatures.spell_lists import known_spells
from rules.names import squash
from rules.resolve.casting import casting, key_of
from rules.resolve.repertoire.powers import spells
from rules.resolve.summons import PLANAR, summonable

# The key of a monster's own summons.
SUMMON = "summon"
_FAMILIES = {"monster": "summon-monster", "naturesally": "summon-natures-ally", "ally": "summon-natures-ally"}


def _spellings(caster: Creature, key: str) -> dict[str, str]:
    able, spellings = summonable(caster, key), dict[str, str]()
    for name in able:
        turned = (" ".join(words) for words in permutations(name.split()))
        # `fire elemental` and `rat` name the highest list's creature that ends so.
        for each in (*turned, name.removesuffix(" swarm"), *(name.split(" ", count)[-1] for count in (1, 2))):
            spellings.setdefault(squash(each), name)
    spellings |= {squash(name): name for name in able}
    return {plural: name for each, name in spellings.items() for plural in plurals(each)} | spellings


def _find(caster: Creature, key: str, binder: Binder) -> tuple[str, int, int]:
    """Returns the creature that the line names for this spell, where its name begins, and its words."""
    spellings = _spellings(caster, key)
    for at, _ in binder.left("word", "quoted"):
        name, count = binder.match(at, spellings)
        if count:
            return name, at, count
    return "", 0, 0


def take_creature(caster: Creature, key: str, binder: Binder) -> str:
    """Takes the creature that a spell is to bring, with any template. Its words may come in any order."""
    name, at, count = _find(caster, key, binder)
    if not name:
        return ""
    binder.take(at, count)
    return f"{binder.name({each: each for each in PLANAR})} {name}".strip()


def spell_meant(caster: Creature, binder: Binder) -> str:
    """Returns the caster's own summons or else its lowest spell that brings the creature which is named."""
    if any(key_of(caster.book, known) == SUMMON for known in known_spells(caster)):
        return SUMMON
    family = binder.name(_FAMILIES)
    plays = [choice.play for choice in spells(caster) if not choice.play.options]
    # A spell that fits more of the words comes first, so `dire wolf` is not taken for a wolf.
    ranks = {
        play.power.spell: (-words, casting(caster, play).level)
        for play in plays
        if play.power and play.power.spell.startswith(family)
        if (words := _find(caster, play.power.spell, binder)[2])
    }
    if not ranks:
        raise Refusal("With which spell? It looks like `!cast summon monster i eagle`.")
    return min(ranks, key=ranks.__getitem__)
