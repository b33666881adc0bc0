"""The sheet of an animal companion or a familiar, which follows from its master's.

The stat `companion` says what it is, as in `wolf`, `wolf, bare` or `raven, familiar`.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from grammar.attack_line import Weapon, parse_attacks, written_attacks
from rules.book.bestiary import shipped_creature, shipped_names
from rules.book.book import Book
from rules.book.companions import Bond, animal_named, companion_rules
from rules.book.templates import template_rules
from rules.creatures.abilities import written_in
from rules.creatures.build import entries_of, levels_by_class, stored_picks
from rules.creatures.creature import Creature
from rules.creatures.rebuilding import melee_aim, off_the_table, rebuilt, strength_share
from rules.creatures.sizes import dice_at_size
from rules.creatures.templates import with_template
from rules.creatures.totals import totals
from rules.creatures.words import words_in
from rules.names import squash
from rules.state.sheet import Sheet, Stats, from_medium

COMPANION, FAMILIAR, BARE = "companion", "familiar", "bare"
_LISTS = ("feats", "special")
_SECONDARY, _WITH_MULTIATTACK = -5, -2
_CLASS_SKILL = 3
_FAMILIARS_BASE = {"fort": 2, "ref": 2, "will": 0}


def _level(master: Creature) -> int:
    return max(1, master.number("level") or master.number("hd"))


def _chosen_instead(master: Creature, bond: Bond) -> bool:
    keys = [pick.key for pick, _ in stored_picks(master.stats) if pick.choice == bond.choice]
    return bool(keys) and bond.option not in keys


def _by_class(master: Creature, familiar: bool) -> Iterator[tuple[Bond, int]]:
    """Yields each bond that its classes have reached, chosen or not, with the level that it goes by."""
    classes = companion_rules().familiar_classes if familiar else companion_rules().classes
    has = f"{master.stats.get('special', '')}, {master.stats.get('choices', '')}".lower()
    for key, level in levels_by_class(master.book, master.stats).items():
        if (bond := classes.get(key)) and level >= bond.at and bond.needs in has:
            yield bond, level - bond.behind


def _bonds(master: Creature, familiar: bool = False) -> list[tuple[Bond, int]]:
    return [(bond, level) for bond, level in _by_class(master, familiar) if not _chosen_instead(master, bond)]


def bond_level(master: Creature, familiar: bool = False) -> int:
    """Returns the level that its animal companion or its familiar goes by, or 0 if its classes give none."""
    return sum(level for _, level in _bonds(master, familiar))


def bond_passed_over(master: Creature, familiar: bool) -> Bond | None:
    """Returns the bond that a built character lacks only because it chose otherwise, as a druid a domain."""
    if bond_level(master, familiar):
        return None
    return next((bond for bond, _ in _by_class(master, familiar)), None)


def recipe(stats: Stats) -> tuple[str, ...]:
    return words_in(str(stats.get(COMPANION, "")))


def has_lost_its_bond(book: Book, stats: Stats, master_was: Stats, master_now: Stats) -> bool:
    """Tells whether an edit to its master has taken away what gave this companion or familiar."""
    words = recipe(stats)
    was, now = (bond_level(off_the_table(book, each), FAMILIAR in words) for each in (master_was, master_now))
    return bool(words and was and not now)


def new_companion(book: Book, master: Stats, words: str) -> Stats:
    """Returns the sheet of a new animal companion or familiar."""
    stats: Stats = {COMPANION: words}
    stats |= _by_the_table(stats, off_the_table(book, master))
    return stats | _worked_out(stats, off_the_table(book, master))


def kept_in_step(book: Book, was: Stats, now: Stats, master_was: Stats, master_now: Stats) -> Stats:
    """Returns a follower's sheet after an edit to it or to its master's. What its player has set stays."""
    old, new = off_the_table(book, master_was), off_the_table(book, master_now)
    stats = _changed(now, _by_the_table(was, old), _by_the_table(now, new))
    moved = _changed(stats, _worked_out(was, old), _worked_out(stats, new))
    return moved | {key: value for key, value in now.items() if was.get(key) != value and key not in _LISTS}


def _changed(stats: Stats, was: Stats, now: Stats) -> Stats:
    """Returns the stats with the difference between two sheets. A text that was typed is left alone."""
    changed = dict(stats)
    for key in {**was, **now}:
        old, new, own = was.get(key), now.get(key), stats.get(key)
        if old == new:
            continue
        if own == old:
            changed[key] = "" if new is None else new
        elif key in _LISTS:
            before, after, mine = ([w.text for w in written_in(str(text or ""))] for text in (old, new, own))
            kept = (text for text in mine if text in after or text not in before)
            changed[key] = ", ".join(dict.fromkeys((*kept, *(text for text in after if text not in before))))
        elif isinstance(own, int) and not isinstance(old, str) and not isinstance(new, str):
            changed[key] = max(own + (new or 0) - (old or 0), min(own, 0))
    return {key: value for key, value in changed.items() if value != ""}


def _by_the_table(stats: Stats, master: Creature) -> Stats:
    kind, *words = recipe(stats) or ("",)
    if FAMILIAR in words:
        return _familiar(shipped_names()[squash(kind)], master) if squash(kind) in shipped_names() else {}
    return _animal(animal_named(kind), master, BARE in words) if animal_named(kind) else {}


def _row(master: Creature) -> int:
    return min(bond_level(master) or _level(master), len(companion_rules().hd))


def _added(stats: Stats, more: Stats) -> Stats:
    """Returns the stats with these numbers added, and these texts in place of their own."""
    own = {key: stats.get(key, 0) for key in more}
    return stats | {
        k: v + n if isinstance(v, int) and isinstance(n := own[k], int) else v for k, v in more.items()
    }


def _body(key: str, level: int) -> Stats:
    animal = companion_rules().animals[key]
    return _added(animal.starts, animal.growth) if level >= animal.grows_at else animal.starts


def _animal(key: str, master: Creature, bare: bool) -> Stats:
    """Returns what the table gives an animal: all but the totals that rest on its feats and scores."""
    rules, level = companion_rules(), _row(master)
    hd, might = rules.hd[level - 1], rules.might[level - 1]
    body = {stat: value for stat, value in _body(key, level).items() if stat not in ("attack", "special")}
    stats: Stats = {"type": "animal", "alignment": "n", "hd": hd, "bab": hd * 3 // 4}
    stats |= _added(body, {"natural": rules.natural[level - 1], "str": might, "dex": might})
    stats |= {"base-fort": 2 + hd // 2, "base-ref": 2 + hd // 2, "base-will": hd // 3}
    stats["class-skills"] = ", ".join(rules.class_skills)
    if wits := max((bond.intelligence for bond, _ in _bonds(master)), default=0):
        stats["int"] = wits
    if (larger := from_medium(str(stats["size"]))) > 0 and stats.get("legs", 2) != 2:
        stats["reach"] = 5 * larger
    for name in _templates(master):
        # Its Hit Dice stand for the CR that it lacks, on which the template's spell resistance rests.
        planar = with_template(master.book, Sheet(key, stats | {"cr": hd}), name)
        stats |= {stat: planar[stat] for stat in ("dr", "resist", "sr")} | {"type": "magical beast"}
    for bond, reached in _bonds(master):
        if above := [more for at, more in bond.resistance.items() if at <= reached]:
            stats["sr"] = reached + above[-1]
    if bare or stats["int"] == "none":
        return stats
    weapon = parse_attacks(str(_body(key, 1)["attack"]), True)[0][0].name.removesuffix("s")
    feats = [f"{feat} ({weapon})" if feat == "weapon focus" else feat for feat in rules.feats]
    if int(body["dex"]) >= int(body["str"]) + 4:
        feats.insert(0, "weapon finesse")
    stats["feats"] = ", ".join(feats[: (hd + 1) // 2])
    stats |= {f"{skill}-ranks": (hd + 1 - at) // len(rules.skills) for at, skill in enumerate(rules.skills)}
    return _added(stats, {"str": sum(at <= level for at in rules.increases)})


def _templates(master: Creature) -> list[str]:
    return [name for bond, level in _bonds(master) for at, name in bond.templates.items() if at <= level]


def _from_the_bond(master: Creature) -> Iterator[str]:
    """Yields the abilities that an animal has by its master's class."""
    own = written_in(str(master.stats.get("special", "")))
    for bond, _ in _bonds(master):
        if bond.trained:
            yield "combat trained"
        yield from (each.text for each in own if each.name.startswith(bond.shares))
    yield from (template_rules().templates[name].special for name in _templates(master))


def _worked_out(stats: Stats, master: Creature) -> Stats:
    """Returns an animal companion's hit points, attacks and abilities, by its own scores and feats."""
    kind, *words = recipe(stats) or ("",)
    if FAMILIAR in words or not (key := animal_named(kind)):
        return {}
    own, level = off_the_table(master.book, stats), _row(master)
    body, hd, strength = _body(key, level), own.number("hd"), own.number("str")
    figures = {
        "hit": f"{own.number('bab') + melee_aim(own):+}",
        "aim": f"{own.number('ranged-attack'):+}",
        "strength": f"{strength:+}",
        "full": f"{strength_share(strength, Fraction(3, 2)):+}",
        "charge": f"{strength_share(strength, Fraction(2)):+}",
    }
    gains = [text for at, text in companion_rules().gains.items() if at <= level]
    inborn = re.sub(r"(?<=\d)\+0\b", "", str(body.get("special", "")).format(**figures))
    special = ", ".join(filter(None, (inborn, *_from_the_bond(master), *gains)))
    lines = parse_attacks(str(body["attack"]), True)
    return {
        "hp": max(hd, hd * 9 // 2 + hd * own.number("con")) + (max(3, hd) if _has(own, "toughness") else 0),
        "attack": written_attacks(
            _attacks(own, line, level >= companion_rules().multiattack) for line in lines
        ),
        "special": ", ".join(dict.fromkeys(entries_of(special))),
    }


def _has(creature: Creature, feat: str, weapon: str = "") -> bool:
    found = (each for each in written_in(str(creature.stats.get("feats", ""))) if each.name == feat)
    return any(
        weapon.removesuffix("s").replace("hoove", "hoof") in each.text.replace("hoove", "hoof")
        for each in found
    )


def _attacks(own: Creature, line: tuple[Weapon, ...], multiattack: bool) -> list[Weapon]:
    count, made = sum(weapon.count for weapon in line), []
    eased = (multiattack and count >= 3) or _has(own, "multiattack")
    for weapon in line:
        secondary = weapon.bonuses[0] < 0
        bonus = own.number("bab") + melee_aim(own) + _has(own, "weapon focus", weapon.name)
        bonus += (_WITH_MULTIATTACK if eased else _SECONDARY) if secondary else 0
        share = Fraction(1, 2) if secondary else Fraction(3, 2) if count == 1 else Fraction(1)
        share = Fraction(weapon.modifier) or share
        larger = _has(own, "improved natural attack", weapon.name)
        dice = dice_at_size(own.book, weapon.dice, 0, 1) if larger else weapon.dice
        modifier = strength_share(own.number("str"), share) if dice else 0
        made.append(replace(weapon, bonuses=(bonus,), dice=dice, modifier=modifier))
    if multiattack and count < 3:
        # With too few weapons for Multiattack, one of them strikes again.
        first, again = made[0], made[0].bonuses[0] + _SECONDARY
        made[0] = replace(first, count=1, bonuses=(*first.bonuses * first.count, again))
    return made


def _familiar(name: str, master: Creature) -> Stats:
    rules, book, level = companion_rules(), master.book, bond_level(master, True) or _level(master)
    base = off_the_table(book, shipped_creature(name).stats)
    step = (min(level, len(rules.hd)) + 1) // 2
    stats = rebuilt(book, base.stats, {}, natural=step)
    # Only what the master's classes give counts, and a finished total holds more than that.
    chosen: Stats = {key: master.stats[key] for key in ("class", "level") if key in master.stats}
    by_class = totals(book, chosen).stats | master.stats
    bab = int(by_class.get("bab", 0)) - base.number("bab")
    more: Stats = {key: bab for key in stats if key == "bab" or key.startswith(("cmb", "cmd"))}
    for save, own in _FAMILIARS_BASE.items():
        more[save] = max(0, int(by_class.get(f"base-{save}", 0)) - own)
    stats = _added(stats, more) | {"int": max(base.score("int") or 0, 5 + step)}
    stats |= _with_masters_ranks(name, off_the_table(book, stats), master)
    if "attack" in stats:
        deft = max(base.number("str"), base.number("dex")) + base.number("size-modifier") - melee_aim(base)
        stats["attack"] = written_attacks(
            [replace(each, bonuses=tuple(bonus + bab + deft for bonus in each.bonuses)) for each in line]
            for line in parse_attacks(str(stats["attack"]), True)
        )
    gains = (text for at, text in rules.familiar_gains.items() if at <= level)
    stats["special"] = ", ".join(filter(None, (str(stats.get("special", "")), *gains)))
    stats["hd"] = max(base.number("hd"), _level(master))
    stats |= {"type": "magical beast"} if stats["type"] == "animal" else {}
    stats |= {"hp": max(1, master.max_hp // 2)} if master.max_hp else {}
    stats |= {"sr": level + 5} if level >= rules.familiar_resistance else {}
    return {key: value for key, value in stats.items() if key != "cr"}


def _with_masters_ranks(name: str, familiar: Creature, master: Creature) -> Stats:
    """Returns a familiar's total in each skill in which its master has more ranks than it has."""
    rules, found = companion_rules(), dict[str, int | str]()
    for key in master.stats:
        skill = key.removesuffix("-ranks")
        # An unusual familiar is taken to have full ranks in whatever its sheet lists.
        trained = rules.familiars.get(name.lower(), skill) == skill and skill in familiar.stats
        own = familiar.number("hd") if trained else 0
        if skill != key and master.number(key) > own:
            class_bonus = _CLASS_SKILL if skill in rules.class_skills and not trained else 0
            found[skill] = familiar.number(skill) + master.number(key) - own + class_bonus
    return found
