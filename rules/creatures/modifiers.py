"""What a creature's conditions and buffs do to one roll or defense."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.budget import spend
from rules.creatures.build import ability_score
from rules.creatures.carried_rules import Carried, effect_label
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.creatures.knowledge import party_knows
from rules.creatures.pair_results import between
from rules.creatures.sight import seen, surprises
from rules.creatures.stacking import counted_type, stacked
from rules.creatures.stat_reader import AVERAGE_SCORE
from rules.rule_kinds.base import R, of_kind
from rules.rule_kinds.bonus import ABILITY_PENALTY, Bonus
from rules.rule_kinds.hindrances import Denies, Zeroes
from rules.rule_kinds.nature import Size
from rules.state.belongings import IN_TOTALS
from rules.state.encounter import Effect
from rules.state.sheet import ABILITIES, NO_SCORE, SIZES, skill_of_field
from rules.values.amounts import bounded
from rules.values.terms import Term, total

_MELEE = frozenset(("melee",))
_FINE = -SIZES.index("medium")


class Occasion(NamedTuple):
    # melee or ranged, the move, and its options.
    settings: frozenset[str] = frozenset()
    foe: Creature | None = None
    tags: tuple[str, ...] = ()
    penalties: tuple[str, ...] = ()
    # The distance of a shot, where it is known.
    feet: int = 0


def counts(creature: Creature, effect: Effect, occasion: Occasion) -> bool:
    """Tells whether one of the creature's effects counts on this occasion."""
    condition, foe = creature.condition(effect), occasion.foe
    if "unseen" in condition.traits:
        if creature.having("outlined") or (
            foe and (foe.has("blinded") or seen(creature, foe, occasion.feet))
        ):
            return False
        if foe and "melee" in occasion.settings and foe.having("blind-fight"):
            return False
    only_against = effect.source if condition.source_only else effect.foe
    return only_against in (None, foe and foe.id) and (
        not condition.only or condition.only in occasion.settings
    )


def effect_terms(creature: Creature, stats: Sequence[str], occasion: Occasion) -> list[Term]:
    """Returns all that effects add to the sum of these stats, not yet stacked."""
    settings, foe, *others = occasion
    if not (_is_modified(creature) or (foe and (foe.rules.bonuses or foe.able("hiding")))):
        return []
    # Without the settings that nothing asks after, most moves of a kind have the same occasion.
    asked = settings & creature.rules.settings | settings & _MELEE
    given = (tuple(stats), asked | settings & foe.rules.settings if foe else asked, *others)
    return [*between(creature, foe, given, _effect_terms, *given)]


def _effect_terms(
    creature: Creature, foe: Creature | None, stats: Sequence[str], settings: frozenset[str], *others: Any
) -> list[Term]:
    book, occasion = creature.book, Occasion(settings, foe, *others)
    spend(30)
    declared = [key if key in book.stats else skill_of_field(key) for key in stats]
    records = [book.stats[key] for key in declared if key in book.stats]
    # An effect's change to an ability is to the score, and comes in through the formulas.
    tags = {*stats, *declared, *occasion.tags, *(tag for stat in records for tag in stat.tags)} - {*ABILITIES}
    tags |= {creature.source(key) for key in stats if key not in ABILITIES}
    if "checks" in tags:
        tags |= {f"{key}-checks" for key in stats if key in ABILITIES}
    borrowed = {*occasion.penalties, *(tag for stat in records for tag in stat.borrows.tags)}
    bonuses = {type for stat in records for type in stat.borrows.bonuses}
    spared = {type for stat in records for type in stat.borrows.spared} - bonuses

    terms = []
    for source, changes in _changes_by_source(creature, occasion):
        # A change of size has its own figure for each defense, so none borrows it.
        own = {type for tag, _, type in changes if tag in tags} & {"size"}
        found = [
            Term(source, value, type)
            for tag, value, type in changes
            if tag in tags
            or (
                tag in borrowed and type not in own and (type not in spared if value < 0 else type in bonuses)
            )
        ]
        # Shaken hurts attacks and skills, and a maneuver that is both suffers once.
        for type in dict.fromkeys(term.type for term in found):
            terms.append(max((t for t in found if t.type == type), key=lambda term: abs(term.value)))
    if creature.constants or IN_TOTALS in creature.stats:
        terms = [_beyond_constants(creature, tags | borrowed, term) for term in terms]
    if any(stat.defense for stat in records):
        terms = [_beyond_the_sheet(creature, term) for term in terms]
    elif occasion.foe:
        terms += _granted(occasion.foe, creature, tags, occasion.settings)
    return _with_abilities(creature, stats, terms, occasion)


def _is_modified(creature: Creature) -> bool:
    return bool(creature.effects or creature.rules.bonuses or "max-dex" in creature.stats)


def label(creature: Creature, effect: Effect) -> str:
    return effect_label(creature.condition(effect), effect)


def in_force(creature: Creature, kind: type[R], occasion: Occasion) -> list[Carried[R]]:
    """Returns the creature's rules of this kind whose source counts on this occasion."""
    return [
        each for each in creature.rules.of(kind) if not each.effect or counts(creature, each.effect, occasion)
    ]


def bonus_worth(creature: Creature, carried: Carried[Bonus]) -> int:
    rule = carried.rule
    value = bounded(creature.worth(rule.by, carried.owned), rule.least, rule.most) * carried.times
    return -value if rule.penalty else value


_Change = tuple[str, int, str]


def _changes_by_source(creature: Creature, occasion: Occasion) -> Iterator[tuple[str, list[_Change]]]:
    """Yields each source that counts now, with the tag, value and type of each change that it makes."""
    sizes = {each.source: each.rule.steps for each in in_force(creature, Size, occasion)}
    for bonuses in creature.rules.bonuses:
        _, source, effect, *_ = bonuses[0]
        if effect and not counts(creature, effect, occasion):
            continue
        settings, foe = occasion.settings, occasion.foe
        if effect and foe and foe.id == effect.source:
            settings |= {"source"}
        values = [
            (tag, bonus_worth(creature, each), each.rule.type)
            for each in bonuses
            if not each.rule.foes and each.rule.fits(settings)
            if not each.rule.against or (foe and _is(foe, each.rule.against))
            for tag in each.rule.to
        ]
        by_size = _for_size(creature, sizes.pop(source, 0))
        # A spell that changes size may give its own figure for Strength.
        if any(tag == "str" for tag, _, _ in values):
            by_size = [change for change in by_size if change[0] != "str"]
        yield source, _as_parts(creature, values + by_size)
    for source, steps in sizes.items():
        yield source, _as_parts(creature, _for_size(creature, steps))


def _as_parts(creature: Creature, values: list[_Change]) -> list[_Change]:
    """Returns the changes, with one to a typed part of a stat as a bonus of that type to the whole."""
    spend(10 + 2 * len(values))
    changes = []
    for tag, value, type in values:
        stat = creature.book.stats.get(tag)
        if value and stat and stat.part_of:
            changes.append((stat.part_of, value, tag.removesuffix("-bonus")))
        elif value:
            changes.append((tag, value, type))
    return changes


def _is(foe: Creature, kind: str) -> bool:
    return foe.number(f"{kind}-alignment") > 1 or kind in foe.words("kinds") or foe.number(f"is-{kind}") > 0


def _for_size(creature: Creature, steps: int) -> list[tuple[str, int, str]]:
    """Returns what growing or shrinking does to attacks, AC, maneuvers, skills and Strength."""
    tables = creature.book.tables
    if not steps or not {"size-modifier", "special-size"} <= tables.keys():
        return []
    own = creature.number("size")
    plain, special, strength = (
        creature.evaluate(creature.step(tables[key], max(own + steps, _FINE))) - creature.number(key)
        if key in tables
        else 0
        for key in ("size-modifier", "special-size", "size-strength")
    )
    changes = {"melee-attack": plain, "ranged-attack": plain, "ac": plain, "cmb": special, "cmd": special}
    changes |= {"md": steps, "stealth": -4 * steps, "fly": -2 * steps, "str": strength}
    return [(key, change, "size") for key, change in changes.items()]


def _granted(
    foe: Creature, roller: Creature, tags: Collection[str], settings: frozenset[str]
) -> Iterator[Term]:
    """Yields what each of the foe's sources gives to those who roll against it."""
    for bonuses in foe.rules.bonuses:
        for each in bonuses:
            rule = each.rule
            if rule.foes and rule.fits(settings) and any(tag in tags for tag in rule.to):
                if rule.against and not _is(roller, rule.against):
                    continue
                parts = () if isinstance(rule.by, int) else rule.by.plus.parts
                known = all(party_knows(foe, part.name) for part in parts if part.name)
                value = bonus_worth(foe, each._replace(times=1))
                yield Term(f"{each.source} foe", value, rule.type, rests_on=() if known else (foe.id,))
                break


def _beyond_the_sheet(creature: Creature, term: Term) -> Term:
    """Returns only what a bonus has over the one of its type that is already in the sheet's AC."""
    if (known := creature.book.bonus_types.get(term.type)) and known.raises:
        if known.raises in ("armor", "shield") and creature.having("armor-melds"):
            return replace(term, suppressed=f"its {known.raises} has melded away")
        own = min(max(term.value, 0), int(creature.stats.get(f"{term.type}?", 0)))
        return replace(term, type=known.raises, value=term.value - own)
    type = counted_type(creature.book, term.type)
    worn = creature.stats.get(f"{type}-bonus", creature.stats.get(type))
    if term.value <= 0 or not isinstance(worn, int) or worn <= 0:
        return term
    # Armor that has melded away, or a shield that is lowered, no longer competes.
    parts = (each for each in creature.given_rules.of(Bonus) if {type, f"{type}-bonus"} & {*each.rule.to})
    worn = max(0, worn + sum(min(0, bonus_worth(creature, each)) for each in parts))
    if worn >= term.value:
        return replace(term, suppressed=f"{type} bonuses do not stack")
    return replace(term, value=term.value - worn)


def _beyond_constants(creature: Creature, tags: set[str], term: Term) -> Term:
    """Returns only what a bonus has over a constant spell's or an item's of its type, which a total holds."""
    type = counted_type(creature.book, term.type)
    held = creature.held_bonus(tags, type)
    # A part of AC that the sheet lists is weighed apart.
    listed = "ac" in tags and (type in creature.stats or f"{type}-bonus" in creature.stats)
    if term.value <= 0 or not held or listed:
        return term
    if held >= term.value:
        return replace(term, suppressed=f"{type} bonuses do not stack")
    return replace(term, value=term.value - held)


def changed_abilities(creature: Creature, occasion: Occasion | None = None) -> dict[str, tuple[int, str]]:
    """Returns each ability that effects touch, with its modifier now and what changed it."""
    changes: dict[str, list[Term]] = {}
    occasion = occasion or Occasion()
    zeroed = {
        key: each.source for each in in_force(creature, Zeroes, occasion) for key in each.rule.abilities
    }
    for source, found in _changes_by_source(creature, occasion):
        for tag, value, type in found:
            if tag in ABILITIES:
                value = max(0, value - creature.held_bonus({tag}, type)) if value > 0 else value
                if type == ABILITY_PENALTY:
                    value += value % 2
                changes.setdefault(tag, []).append(Term(source, value, type))
    changed = {ability: (-AVERAGE_SCORE // 2, cause) for ability, cause in zeroed.items()}
    for ability, terms in changes.items():
        score = max(0, ability_score(creature.stats, ability) + total(stacked(creature.book, terms)))
        changed.setdefault(
            ability, ((score - AVERAGE_SCORE) // 2, " and ".join(term.label for term in terms))
        )
    return {ability: now for ability, now in changed.items() if creature.stats.get(ability) != NO_SCORE}


def _with_abilities(
    creature: Creature, stats: Sequence[str], terms: list[Term], occasion: Occasion
) -> list[Term]:
    which = [(e.name, e.source, e.foe, e.stage) for e in creature.effects if counts(creature, e, occasion)]
    foe_alone = Occasion(foe=occasion.foe if any(effect.foe for effect in creature.effects) else None)
    changed = creature.remembered((changed_abilities, *which), changed_abilities, creature, foe_alone)
    # What a feature adds to a total follows the score too, as a monk's Wisdom does in AC.
    added = [name for key in stats for name in _added_by_features(creature, key)] if changed else ()
    for ability, (modifier, cause) in changed.items():
        difference = sum(creature.moved_by(key, ability, modifier) for key in (*stats, *added))
        if difference:
            terms.append(Term(f"{cause} ({creature.book.label(ability)})", difference))
    if "max-dex" in creature.stats:
        dex = changed["dex"][0] if "dex" in changed else None
        terms += [_past_max_dex(creature, key, dex) for key in stats if key in ("ac", "touch")]

    denied: dict[str, str] = {
        bonus: each.source for each in in_force(creature, Denies, occasion) for bonus in each.rule.bonuses
    }
    if occasion.foe and surprises(occasion.foe, creature, occasion.settings, occasion.feet):
        denied.setdefault("dex", "unseen foe")
    for key in stats:
        stat = creature.book.stats.get(key)
        if not denied or not stat:
            continue
        agile = "dex" in denied and creature.adds(key, "dex")
        if agile:
            terms = [
                replace(t, suppressed=denied["dex"]) if t.type == "dodge" and t.value > 0 else t
                for t in terms
            ]
        if not stat.defense:
            continue
        if agile:
            twice = any(term.label == denied["dex"] for term in terms)
            terms.append(
                Term(f"{denied['dex']} (Dex)" if twice else denied["dex"], -_agility(creature, changed))
            )
        shielded = "ff" not in creature.stats and any(part.name == "shield" for part in stat.formula.parts)
        if "shield" in denied and shielded:
            terms.append(Term(f"{denied['shield']} (shield)", -creature.number("shield")))
    return terms


@remembering
def _added_by_features(creature: Creature, key: str) -> list[str]:
    """Returns the stats that its features have put into this total."""
    bonuses = (rule for found in creature.abilities for rule in of_kind(found.ability.rules, Bonus))
    sums = (r.by.plus for r in bonuses if r.in_totals and key in r.to and not isinstance(r.by, int))
    return [part.name for each in sums for part in each.parts if part.name]


@remembering
def _past_max_dex(creature: Creature, key: str, now: int | None) -> Term:
    """Returns the Dexterity that armor or a load keeps out of AC. A finished total has left out its own."""
    most, dex = creature.number("max-dex"), creature.number("dex")
    left_out = max(0, dex - most) if key in creature.combatant.stats else 0
    over = 0 if creature.having("armor-melds") else max(0, (dex if now is None else now) - most)
    return Term(creature.book.label("max-dex"), left_out - over)


def off_guard(target: Creature, attacker: Creature, settings: frozenset[str]) -> bool:
    """Tells whether the target has lost its Dexterity bonus against this attacker, or is flat-footed."""
    occasion = Occasion(settings, attacker)
    denied = any("dex" in each.rule.bonuses for each in in_force(target, Denies, occasion))
    return denied or target.has("flat-footed") or surprises(attacker, target, settings)


def _agility(creature: Creature, changed: Mapping[str, tuple[int, str]]) -> int:
    """Returns the Dexterity and dodge bonuses that the sheet shows, less what a penalty has already taken."""
    dex, dodge = creature.number("dex"), creature.number("dodge")
    now = changed["dex"][0] if "dex" in changed else dex
    if "max-dex" in creature.stats:
        most = creature.number("max-dex")
        dex, now = min(dex, most), now if creature.having("armor-melds") else min(now, most)
    if "ac" in creature.stats and "ff" in creature.stats:
        shown = creature.written("ac") - creature.written("ff")
        if "dex" not in creature.stats:
            dex, now = shown - dodge, shown - dodge + now
        dodge = shown - max(dex, 0)
    return max(0, max(now, 0) + dodge)


@remembering
def current(creature: Creature, key: str, settings: frozenset[str] = frozenset(), /) -> int | None:
    """Returns a stat with its effects, in these settings or in none."""
    parts = creature.parts(key)
    if parts is None:
        return None
    if not _is_modified(creature):
        return total(parts)
    return total(parts) + total(stacked(creature.book, effect_terms(creature, [key], Occasion(settings))))
