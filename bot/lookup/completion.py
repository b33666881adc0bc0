"""Autocomplete: what fits the half-typed value of a slash option, best first."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from bot.binding import bestiary_names, combatants
from bot.binding.binder import Binder
from bot.binding.combatants import nameable
from bot.context.command import Choices
from bot.context.context import Context
from bot.lookup.index import index_of
from grammar.errors import Refusal
from rules.book.shelf import tabled_classes
from rules.book.shipped import add_ons, rulesets
from rules.creatures.creature import Creature
from rules.creatures.weapons import weapon_names
from rules.names import longest, nearest, squash, unhyphenated
from rules.resolve.repertoire import MENUS
from rules.state.belongings import belongings_in
from rules.state.encounter import MONSTERS, PARTY
from rules.state.sheet import ABILITIES

SUGGESTIONS = 25
_TYPO = 70


def ranked(typed: str, names: Mapping[str, str]) -> list[str]:
    """Returns names by their squashed spelling: those that begin so, those that hold it, and then typos."""
    wanted = squash(typed)
    if not wanted:
        return list(dict.fromkeys(names.values()))[:SUGGESTIONS]
    keys = sorted(
        (key for key in names if wanted in key), key=lambda key: (not key.startswith(wanted), len(key))
    )
    if not keys:
        keys = nearest(wanted, names, 5, _TYPO)
    return list(dict.fromkeys(names[key] for key in keys[:SUGGESTIONS]))


def _keyed(names: Iterable[str]) -> dict[str, str]:
    return {squash(name): name for name in names}


def _options(context: Context, typed: str, values: Mapping[str, object]) -> list[str]:
    """Completes the last word as an option, and keeps the words before it."""
    book = context.book
    move = book.moves[book.move_names.get(squash(str(values.get("move", ""))), "attack")]
    done, _, last = typed.rpartition(" ")
    names = list(move.options.values())
    names += [word for word, allowed in (("take10", move.take10), ("take20", move.take20)) if allowed != "no"]
    return [
        f"{done} {name}".strip() for name in ranked(last, _keyed(n for n in names if n not in done.split()))
    ]


def _played(context: Context) -> list[Creature]:
    return [creature for creature in context.scene.creatures() if context.controls(creature.combatant)]


def _gear(context: Context) -> list[str]:
    mine = (seat for seat in context.encounter.combatants if seat.owner == context.speaker.id)
    return [name for seat in mine for name in belongings_in(seat.stats).counts]


def _spells(context: Context, typed: str) -> list[str]:
    """Offers the spells that the speaker's creatures can cast now, and then the book's."""
    casts = (choice.play.power for creature in _played(context) for choice in MENUS["cast"](creature))
    own = _keyed(power.name for power in casts if power)
    begun = [name for key, name in own.items() if key.startswith(squash(typed))]
    keys = ranked(typed, context.book.spells.names)
    return list(dict.fromkeys((*begun, *map(unhyphenated, keys))))[:SUGGESTIONS]


def _targets(context: Context, typed: str) -> list[str]:
    present = ranked(typed, _keyed(combatant.name for combatant in nameable(context)))
    brought = ranked(typed, bestiary_names.visible_names(context)) if context.fight is None and typed else []
    return list(dict.fromkeys((*present, *brought)))[:SUGGESTIONS]


def _several(context: Context, typed: str) -> list[str]:
    """Completes the last name, and keeps those before it. A team or a plural counts as one name."""
    everyone = nameable(context)
    names = _keyed(combatant.name for combatant in everyone)
    stems = Counter(re.sub(r" [0-9]+$", "", name) for name in names.values())
    crowds = [team for team in (PARTY, MONSTERS) if any(combatant.team == team for combatant in everyone)]
    crowds += [f"{stem}{'es' if stem[-1] in 'sxh' else 's'}" for stem, count in stems.items() if count > 1]
    known, done = _keyed(crowds) | names, []
    words = re.findall(r"[^\s,]+", typed)
    # A name is finished once something follows it, even a space. `Goblin ` may still become `Goblin 2`.
    while (found := longest(words, known))[1] and (words[found[1] :] or typed[-1] in " ,"):
        done.append(found[0])
        del words[: found[1]]
    last = " ".join(words)
    offers = ranked(last, {key: name for key, name in known.items() if name not in done})
    if done:
        lines = [", ".join((*done, offer)) for offer in offers]
        return (lines if last else [", ".join(done), *lines])[:SUGGESTIONS]
    return list(dict.fromkeys((*offers, *_targets(context, typed))))[:SUGGESTIONS]


def _weapons(context: Context, values: Mapping[str, object]) -> list[str]:
    """Returns the weapons of whoever would attack, if the speaker plays them."""
    with suppress(Refusal):
        actor = combatants.actor(context, Binder(f"as {values['actor']}" if "actor" in values else ""))
        return list(filter(None, weapon_names(context.preview.creature(actor.id)).values()))
    return []


def _pages(context: Context, typed: str, kinds: tuple[str, ...] = ()) -> list[str]:
    shelf = index_of(context.book)
    pages = shelf.search(typed) if typed.strip() else sorted(shelf.pages, key=lambda page: page.name)
    if kinds == ("skill", "move") and not typed.strip():
        used = {move.skill for move in context.book.moves.values()}
        pages = sorted(pages, key=lambda page: not (page.kind == "skill" and page.key in used))
    return list(dict.fromkeys(page.name for page in pages if not kinds or page.kind in kinds))[:SUGGESTIONS]


def complete(context: Context, choices: Choices, typed: str, values: Mapping[str, object]) -> list[str]:
    book, servers, typed = context.book, context.store.servers, typed[:100]
    names: dict[Choices, Callable[[], Iterable[str]]] = {
        "ability": lambda: (choice.name for each in _played(context) for choice in MENUS["use"](each)),
        "item": lambda: (key.replace("-", " ") for key in book.items),
        "gear": lambda: _gear(context),
        "weapon": lambda: _weapons(context, values),
        "damage": lambda: (*book.damage_types, *ABILITIES),
        "race": lambda: (race.name for race in book.races.values()),
        "class": lambda: (book.classes[key].name for key in tabled_classes(book.classes)),
        "condition": lambda: sorted(condition.name for condition in book.conditions.values()),
        "check": lambda: (*(skill.name for skill in book.skills.values()), *ABILITIES),
        "save": lambda: (stat.name for stat in book.stats.values() if "saves" in stat.tags),
        "command": lambda: ("moves", "stats", "conditions", *context.dispatcher.commands),
        "ruleset": lambda: (*rulesets(), *servers.house_rules(context.server), *(f"+{a}" for a in add_ons())),
    }
    in_own_order: dict[Choices, Callable[[], list[str]]] = {
        "spell": lambda: _spells(context, typed),
        "option": lambda: _options(context, typed, values),
        "target": lambda: _targets(context, typed),
        "targets": lambda: _several(context, typed),
        "monster": lambda: ranked(typed, bestiary_names.visible_names(context)),
        "entry": lambda: _pages(context, typed),
        "skill": lambda: _pages(context, typed, ("skill", "move")),
        "move": lambda: _pages(context, typed, ("move",)),
    }
    return ranked(typed, _keyed(names[choices]())) if choices in names else in_own_order[choices]()
