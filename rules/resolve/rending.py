"""Counting a turn's hits on one foe, for an ability that takes several, as a rend does."""

from collections import Counter

from rules.creatures.abilities import Owned
from rules.creatures.creature import Creature
from rules.creatures.weapons import finished_strikes, weapon_names, worked_out
from rules.scene import Scene
from rules.scene.check import Check
from rules.scene.events import Checked

_USUAL_HITS = 2
# How often each weapon has hit each target.
_Hits = Counter[tuple[str, int | None]]


def _needed(actor: Creature, found: Owned) -> list[tuple[set[str], int]]:
    """Returns each group of weapons that must hit, and how often: `2 claws`, or `bite and claw`."""
    names, figures = weapon_names(actor), found.figures
    counts = {
        names[word]: int(amount)
        for amount, words in reversed(figures.quantities)
        for word in words
        if amount.isdecimal() and word in names
    }
    named = {names[word]: word for word in figures.words[figures.named :] if word in names}
    if named:
        return [
            ({name}, counts.get(name, _USUAL_HITS if len(named) == 1 or word.endswith("s") else 1))
            for name, word in named.items()
        ]
    strikes = [*finished_strikes(actor), worked_out(actor)]
    limbs = {s.weapon.name for s in strikes if not s.ranged and not (s.held and s.type.name)}
    # Its words may count limbs that the sheet's attacks call something else.
    counted = (
        int(amount)
        for amount, words in figures.quantities
        if amount.isdecimal() and words and words[0].endswith("s")
    )
    return [(limbs, next(counted, _USUAL_HITS))]


def _hits(scene: Scene, check: Check) -> _Hits:
    """Counts this turn's hits by weapon and target, this one too. On an open table a play is a turn."""
    assert check.strike
    if scene.encounter.fight:
        scene.spend(check.actor.id, f"hits {check.strike.weapon.name} {check.play.target}")
        spent = scene.combatant(check.actor.id).spent.items()
        kept = ((key.removeprefix("hits ").rpartition(" "), n) for key, n in spent if key.startswith("hits "))
        return Counter({(name, int(target)): n for (name, _, target), n in kept})
    hits: _Hits = Counter()
    for event in scene.events:
        if isinstance(event, Checked) and not event.caption and event.check.play.actor == check.play.actor:
            if (strike := event.check.strike) and not event.check.number:
                hits.clear()
            if strike and event.verdict.success:
                hits[strike.weapon.name, event.check.play.target] += 1
    return hits


def completed(scene: Scene, check: Check) -> list[Owned]:
    """Returns the abilities whose last needed hit this is. Each acts once a turn, on one foe."""
    waiting = [found for found in check.actor.abilities if "hits" in found.ability.when]
    if not (waiting and check.strike):
        return []
    now = _hits(scene, check)
    before = now - Counter([(check.strike.weapon.name, check.play.target)])

    def is_met(found: Owned, hits: _Hits) -> bool:
        needed = _needed(check.actor, found)
        return any(
            all(sum(hits[name, foe] for name in weapons) >= count for weapons, count in needed)
            for foe in {foe for _, foe in hits}
        )

    return [found for found in waiting if is_met(found, now) and not is_met(found, before)]
