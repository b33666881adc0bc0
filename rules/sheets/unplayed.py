"""The words of a sheet that the bot keeps and cannot play, so that a reply can name them."""

from collections.abc import Collection, Iterator

from rules.book.book import Book
from rules.book.companions import companion_rules
from rules.book.item_names import qualities_of
from rules.book.schema.abilities import Ability
from rules.creatures.abilities import own, written_in
from rules.creatures.build import Build
from rules.creatures.creature import Creature
from rules.creatures.immunities import damage_type_named, meaning
from rules.creatures.rebuilding import off_the_table
from rules.creatures.spell_lists import known_spells
from rules.creatures.weapon_qualities import make_of
from rules.creatures.weapon_reach import WEAPON_REACH, reached_with
from rules.creatures.weapons import finished, worked_out
from rules.creatures.words import words_in
from rules.names import listed, slips, slug
from rules.resolve.casting import key_of, spell_named
from rules.resolve.effects.damage_reduction import MUNDANE, ways_past
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.nature import Constant
from rules.sheets.coverage import occurrences
from rules.state.sheet import Stats

# Feats that need no playing on a sheet whose totals are finished.
_FINISHED_FEATS = "finished-feats"
_PLAIN_WAYS = ("", "-", "none", *MUNDANE)


def unplayed(book: Book, stats: Stats, keys: Collection[str], typed: Collection[str] = ()) -> list[str]:
    """Returns each word under these stats that changes no play, in whole or in part.

    A feat that was not `typed` came with finished totals, which may well hold it.
    """
    creature = off_the_table(book, stats)
    found: list[str] = []
    if creature.built and not {"class", "race"}.isdisjoint(keys):
        found += _untabled(Build(book, stats))
    if not {"special", "attack", "ranged"}.isdisjoint(keys):
        found += _abilities(creature)
    found += _weapon_words(creature, keys)
    if "feats" in keys:
        found += _feats(creature, "feats" in typed or bool(creature.built))
    if "spells" in keys:
        found += _constant_spells(creature)
        listings = (known for known in known_spells(creature) if not known.listed.constant)
        found += [known.listed.name for known in listings if not book.spells.get(key_of(book, known))]
    for key in ("type", "immune", "resist", "vulnerable", "dr"):
        if key in keys:
            words = words_in(str(stats.get(key, "")))
            found += [f"{book.label(key)} {word}" for word in words if not _is_known(book, key, word)]
    return list(dict.fromkeys(found))


def _untabled(build: Build) -> Iterator[str]:
    """Yields the race and the classes of a sheet of choices that this book works nothing out of."""
    if "race" in build.stats and not build.race:
        yield f"the race {build.stats['race']} (this book lacks it)"
    yield from (
        f"its levels of {key} (this book lacks it)" for key in build.levels if key not in build.classes
    )


def _weapon_words(creature: Creature, keys: Collection[str]) -> Iterator[str]:
    """Yields the words and qualities in the names of manufactured weapons that the bot does not play."""
    book, typed = creature.book, creature.combatant.stats
    strikes = [worked_out(creature, key) for key in ("weapon", "off-hand") if key in keys and key in typed]
    if not {"attack", "ranged"}.isdisjoint(keys):
        strikes += [strike for line in finished(creature) for strike in line if strike.enhancement]
    for strike in (each for each in strikes if each.type.name):
        make = make_of(book, strike)
        left = [each.name.lower() for each in qualities_of(book, make.qualities) if each.left]
        if words := [*left, *(word for word in make.unplayed if not damage_type_named(book, word))]:
            yield f"{' '.join(words)} (in {strike.weapon.name})"


def _is_known(book: Book, key: str, word: str) -> bool:
    if key == "type":
        return slug(word) in book.kinds
    if key == "immune":
        return bool(meaning(book, word)) or slug(word) in book.kinds
    if key == "dr":
        needs = (need for way in ways_past(word.partition("/")[2]) for need in way)
        return all(need in _PLAIN_WAYS or damage_type_named(book, need) for need in needs)
    type = damage_type_named(book, word.rstrip("0123456789 "))
    return bool(type) and book.damage_types[type].kind == "energy"


def _abilities(creature: Creature) -> Iterator[str]:
    book = creature.book
    for found, extent in occurrences(book, creature.stats):
        if extent == "save only":
            yield f"{found.name} (but for its save)"
        elif extent == "in part":
            yield f"part of {found.name}"
        elif extent != "played" and found.key in companion_rules().options:
            continue
        elif extent != "played" and found.key:
            yield found.name + (" (it lacks its figures)" if _takes_figures(found.ability) else "")
        elif extent != "played" and found.name not in _read_feats(book):
            yield found.name if found.figures.owner else _with_suggestion(book, found.name)
    for found in creature.abilities:
        if found.key == WEAPON_REACH and not reached_with(creature, found):
            yield f"{found.text} (no attack has that name)"


def _takes_figures(ability: Ability) -> bool:
    return bool(ability.does or ability.rules or ability.strikes) and not of_kind(ability.rules, Constant)


def _feats(creature: Creature, typed: bool) -> Iterator[str]:
    book = creature.book
    finished = () if typed else book.steps(_FINISHED_FEATS)
    for feat in (own(book, written) for written in written_in(str(creature.stats.get("feats", "")))):
        quiet = feat.name in _read_feats(book) or any(word in feat.name for word in finished)
        if not feat.key and not quiet:
            yield _with_suggestion(book, feat.name)


def _read_feats(book: Book) -> set[str]:
    """Returns the feats that have no entry, and that a table or a move asks for by name."""
    if _read_feats not in book.memo:
        tests = (m.when for move in book.moves.values() for m in move.modifiers.values() if m.when)
        book.memo[_read_feats] = {
            *(test.is_ for test in tests if test.stat.endswith("feats")),
            *(word for table in book.tables.values() if table.by == "feats" for word in table.steps),
            *(move.provokes_unless for move in book.moves.values()),
        }
    return set(book.memo[_read_feats])


def _with_suggestion(book: Book, name: str) -> str:
    near = slips(name, book.abilities)
    return f"{name} (did you mean {book.abilities[near[0]].name.lower()}?)" if near else name


def _constant_spells(creature: Creature) -> Iterator[str]:
    book, in_force = creature.book, {effect.power.spell for effect in creature.constants if effect.power}
    spells = (known for known in known_spells(creature) if known.listed.constant)
    constant = {key_of(book, known): known.listed.name for known in spells}
    if idle := [name for key, name in constant.items() if key not in in_force]:
        yield f"constant {listed(idle, 'and')}"
    for key, name in constant.items():
        if key in in_force and spell_named(book, key).left:
            yield f"part of {name}"
