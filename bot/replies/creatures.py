"""Creatures as a line, and as a sheet."""

import re
from collections.abc import Callable, Collection

from msgspec.structs import replace

from bot.messages.reply import Marked
from bot.replies.labels import labelled, under_heading
from bot.replies.spell_lists import in_brief, spell_lists
from rules.book.book import Book
from rules.book.wording import rules_text
from rules.characters.ranks import ranks_in
from rules.creatures.abilities import owned
from rules.creatures.build import has_half_level
from rules.creatures.counters import counters
from rules.creatures.creature import Creature, unaffected
from rules.creatures.defenses import as_it_stands
from rules.creatures.stats import find_stat
from rules.names import listed, sentence, unhyphenated
from rules.resolve.effects.damage_reduction import worked_out_dr
from rules.resolve.summons import SUMMONED
from rules.sheets.unplayed import unplayed
from rules.state.belongings import BANKED, BELONGINGS, EQUIPPED, belongings_in
from rules.state.encounter import Effect, Encounter
from rules.state.sheet import ABILITIES, Stats, skill_of_field
from rules.values.amounts import duration

_DEFENSE, _OFFENSE, _STATISTICS = "Defense", "Offense", "Statistics"
# A sheet's rows, each with the heading that Discord shows it under.
_ROWS = {
    ("alignment", "size", "race", "type", "subtypes", "class", "level", "cr", "hd", "xp"): "",
    ("hp", "ac", "touch", "ff", "cmd", "md"): _DEFENSE,
    ("fort", "ref", "will", "intuition"): _DEFENSE,
    ("dr", "resist", "immune", "vulnerable", "sr"): _DEFENSE,
    ("init", "speed", "space", "reach", "bab", "cmb"): _OFFENSE,
    ("attack",): _OFFENSE,
    ("ranged", "weapon"): _OFFENSE,
    ("special",): _OFFENSE,
    ABILITIES: _STATISTICS,
    ("load",): _STATISTICS,
}
_BEHIND_THE_TOTALS = (
    *("built", "choices", "class-skills", "proficient", "base-fort", "base-ref", "base-will"),
    *("type", "subtypes", "level", "slots", "cl"),
    *("equipped", "armor", "armor-bonus", "shield", "shield-type", "max-dex", "spell-failure"),
)
_STRONG = ("cr", "level", "hp", "ac", "cmd", "md", "attack")
# A sheet of fewer rows is read at a glance without headings.
_HEADED = 5
# Past this many effects, a creature's line gives only their names.
_DETAILED = 2
# Rounds past which an effect's end is not worth a turn's name.
_SOON = 20
_SIGNED = ("fort", "ref", "will", "intuition", "init", "bab", "cmb")
_BAR = 5
# For each word of health, a bar's colour, and its length where the word is all that is known.
_BARS = {
    "unhurt": ("🟩", _BAR),
    "hurt": ("🟩", 4),
    "bloodied": ("🟨", 2),
    "badly hurt": ("🟥", 1),
    "down": ("", 0),
}


def health(creature: Creature, hidden: bool) -> str:
    """Returns the creature's hit points or, where they are hidden, a word for them."""
    combatant = creature.combatant
    if hidden and not combatant.wounds and not combatant.nonlethal:
        return "unhurt"
    hp, most = creature.hp, creature.max_hp
    if not hidden:
        counts = {
            "damage so far": combatant.wounds if most is None else 0,
            "temporary": combatant.temp,
            "nonlethal": combatant.nonlethal,
        }
        left = [] if most is None else [f"{hp}/{most} hp"]
        return ", ".join([*left, *(f"{count} {name}" for name, count in counts.items() if count)])
    if hp is None or most is None or (hp - combatant.nonlethal) * 2 > most:
        return "hurt"
    return "down" if hp <= 0 else "bloodied" if (hp - combatant.nonlethal) * 4 > most else "badly hurt"


def health_bar(creature: Creature, hidden: bool) -> str:
    """Returns a bar of emoji. A hidden creature's tells no more than its word of health."""
    if not (hidden or creature.max_hp):
        return ""
    colour, length = _BARS["down" if creature.has("dead") else health(creature, hidden=True)]
    if not hidden and 0 < length < _BAR and (hp := creature.hp) and (most := creature.max_hp):
        # Only the unhurt have a full bar, and only the fallen an empty one.
        length = min(max(1, round(_BAR * (hp - creature.combatant.nonlethal) / most)), _BAR - 1)
    return colour * length + "⬛" * (_BAR - length)


def counters_line(creature: Creature) -> str:
    """Returns what is left of each counter, as in `rage 17/19 · gold 50`."""
    found = counters(creature).items()
    return " · ".join(
        f"{unhyphenated(name)} {c.left}{'' if c.most is None else f'/{c.most}'}" for name, c in found
    )


def effect_text(creature: Creature, effect: Effect, encounter: Encounter, hidden: bool) -> str:
    condition = creature.condition(effect)
    name = condition.name.lower() if effect.name in creature.book.conditions else effect.name
    lost = re.search(r" (damage|drain) [0-9]+$", effect.name)
    changes = {} if hidden or lost else effect.changes
    notes = [f"{value:+} {key.removeprefix('house-')}" for key, value in changes.items()]
    name = name.rpartition(" ")[0] if lost and hidden else name
    fight = encounter.fight
    if effect.expiry and fight and effect.expiry.round - fight.round > _SOON:
        notes.append(f"about {duration(round(effect.expiry.round - fight.round, -1))}")
    elif effect.expiry:
        whose = encounter.find(effect.expiry.turn)
        turn = (
            f"{('the end of ' if effect.expiry.edge == 'end' else '')}{whose.name}'s turn, " if whose else ""
        )
        notes.append(f"until {turn}round {effect.expiry.round}")
    elif effect.rounds > 10 * _SOON and effect.rounds % 10:
        notes.append(f"about {duration(round(effect.rounds, -1))}")
    elif effect.rounds:
        notes.append(duration(effect.rounds))
    if "hiding" in condition.traits and effect.foe:
        watchers = (encounter.find(each.foe) for each in creature.given if each.name == effect.name)
        name += f" from {listed([each.name for each in watchers if each] or ['nobody'], 'and')}"
    return name + stage_text(creature, effect) + (f" ({', '.join(notes)})" if notes else "")


def stage_text(creature: Creature, effect: Effect) -> str:
    """Returns a space and the effect's number, unless it has none or rolls it afresh each turn."""
    rolled = effect.course and not effect.course.idle
    return f" {effect.stage}" if creature.condition(effect).stages != "no" and not rolled else ""


def is_secret(creature: Creature, effect: Effect) -> bool:
    """Tells whether an effect would give away an ability that its bearer may not have shown yet."""
    suppresses = effect.innate and effect.name not in creature.book.conditions
    return suppresses or "stops-regeneration" in creature.condition(effect).traits


def _in_brief(creature: Creature, effect: Effect, encounter: Encounter, hidden: bool) -> str:
    """Returns an effect's name, and when it ends only if that is within a round."""
    bare = effect_text(creature, replace(effect, changes={}, expiry=None, rounds=0), encounter, hidden)
    soon = effect.expiry and encounter.fight and effect.expiry.round <= encounter.fight.round + 1
    return f"{bare} (until round {effect.expiry.round})" if soon and effect.expiry else bare


def state(creature: Creature, encounter: Encounter, hidden: bool, brief: bool = False) -> Marked:
    """Returns a creature's health and conditions, as in `12/20 hp · prone, shaken`."""
    shown = [effect for effect in creature.shown if not (hidden and is_secret(creature, effect))]
    # One phrase names all whom it is hidden from.
    further = [effect for effect in shown if "hiding" in creature.condition(effect).traits and effect.foe][1:]
    shown = [effect for effect in shown if effect not in further]
    worded = _in_brief if brief and len(shown) > _DETAILED else effect_text
    effects = ", ".join(worded(creature, effect, encounter, hidden) for effect in shown)
    waiting = creature.combatant.waiting
    summaries = [mechanism.summary(creature, hidden) for mechanism in creature.book.hooked["summary"]]
    hit_points = "" if hidden and creature.has("dead") else health(creature, hidden)
    text = " · ".join(filter(None, (hit_points, effects, waiting, *summaries)))
    return Marked(text, sign=health_bar(creature, hidden), small=text.partition(" · ")[2])


def line(creature: Creature, encounter: Encounter, hidden: bool, called: str = "") -> Marked:
    """Returns a creature's name, or what it is `called`, and its state in brief."""
    now = state(creature, encounter, hidden, brief=True)
    text = ": ".join(filter(None, (called or creature.name, now)))
    return Marked(text, strong=(creature.name,), sign=now.sign, small=now.small)


def _is_skill(book: Book, key: str) -> bool:
    return key in book.skills or bool(skill_of_field(key) and not key.endswith("-ranks"))


def _saves(book: Book) -> list[str]:
    return [key for key, stat in book.stats.items() if "saves" in stat.tags and stat.shown]


def as_printed(creature: Creature) -> Stats:
    """Returns a sheet's stats or, for a sheet of choices, the totals that a stat block would print."""
    if not (creature.built or "base-fort" in creature.stats):
        return creature.stats
    book, bare, ranks = creature.book, unaffected(creature), ranks_in(creature.stats)
    keys = ["ac", "touch", "ff", "cmd", "md", *_saves(book), "init", "speed", "cmb", *ranks]
    if as_it_stands(bare, "sr"):
        keys.append("sr")
    totals = {key: value for key in keys if (value := as_it_stands(bare, key)) is not None}
    hidden = {*_BEHIND_THE_TOTALS, *(f"{key}-ranks" for key in ranks)}
    if has_half_level(creature.stats):
        hidden.remove("level")
    if creature.built:
        hidden.update(key for key in creature.built.unfinished if key.endswith("-level"))
    stats = {
        key: value for key, value in creature.stats.items() if key not in hidden and find_stat(book, key)
    }
    return stats | totals | ({"hp": bare.max_hp} if bare.max_hp is not None else {})


def stat_text(book: Book, key: str, value: int | str) -> str:
    signed = isinstance(value, int) and (key in _SIGNED or _is_skill(book, key) or key.startswith("cmb-"))
    if key == "xp" and isinstance(value, int):
        return f"{value:,} XP"
    if key == "alignment" and len(str(value)) <= len("CE"):
        return str(value).upper()
    if key in ("size", "type", "race"):
        return str(value).capitalize() if key == "size" else str(value)
    return f"{book.label(key)} {value:+}" if signed else f"{book.label(key)} {value}"


def sheet_lines(book: Book, stats: Stats, shown: Callable[[str], str] | None = None) -> list[str]:
    lists = spell_lists(book, stats) if "spells" in stats else ()
    placed = {key for row in _ROWS for key in row} | ({"spells"} if lists else set())
    skills = [key for key in stats if _is_skill(book, key)]
    # No stat can be typed with a question mark: such a one is the rules' own.
    elsewhere = (*placed, *skills, *BELONGINGS, BANKED)
    others = [key for key in stats if key not in elsewhere and not key.endswith("?")]
    lines = []
    for row, section in (*_ROWS.items(), (skills, _STATISTICS), (others, _STATISTICS)):
        cells = {k: stat_text(book, k, stats[k]) + (shown(k) if shown else "") for k in row if k in stats}
        strong = tuple(cell for key, cell in cells.items() if key in _STRONG)
        if cells:
            lines.append(Marked(" · ".join(cells.values()), section, strong))
    gear = {"Gear": belongings_in(stats).written, "Equipped": str(stats.get(EQUIPPED, ""))}
    lines += under_heading(_STATISTICS, labelled(gear))
    lines += under_heading("Spells", in_brief(lists))
    own = (each for each in owned(book, str(stats.get("special", ""))) if each.figures.owner)
    lines += [Marked(f"{o.name.capitalize()}: {o.ability.left}", "For the GM") for o in own if o.ability.left]
    return [each if len(lines) >= _HEADED else Marked(each, strong=each.strong) for each in lines]


def not_played(
    book: Book, stats: Stats, keys: Collection[str], typed: Collection[str] = (), before: Stats | None = None
) -> list[str]:
    """Returns a line that names any words under these stats which the bot cannot play, but not old ones."""
    old = unplayed(book, before, keys, typed) if before else ()
    words = [word for word in unplayed(book, stats, keys, typed) if word not in old]
    return [f"Not played, so left to the table: {', '.join(words)}."] if words else []


def sheet(creature: Creature) -> list[str]:
    """Returns a sheet's lines, with what effects make of each number and the figures that are worked out."""
    book = creature.book
    stats = {key: value for key, value in as_printed(creature).items() if key != "hp"}

    def now(key: str) -> str:
        changeable = isinstance(stats[key], int) and key not in ABILITIES
        value = as_it_stands(creature, key) if changeable else None
        return f" (now {value})" if value not in (None, stats[key]) else ""

    defenses = [
        "ac",
        "touch",
        "ff",
        *(key for key, stat in book.stats.items() if stat.defense and stat.shown),
    ]
    saves = _saves(book) if creature.stats or creature.given else []
    worked = [
        stat_text(book, key, value)
        for key in dict.fromkeys((*defenses, *saves))
        if key not in stats and (value := as_it_stands(creature, key)) is not None
    ]
    worked += [f"DR {points}/-" for points in worked_out_dr(creature)]
    # The sheet's own numbers hold what a summoner gave.
    given = (effect for effect in creature.given if effect.name != SUMMONED)
    buffs = [f"{e.name}: {text}" for e in given if (text := rules_text(book, e.rules))]
    facts = {
        "Worked out": " · ".join(worked),
        "Always on": ", ".join(e.name for e in creature.constants if e in creature.given),
        "Left": counters_line(creature),
        "Stance": ", ".join(creature.combatant.stances),
    }
    stats.pop("counters", None)
    lines = sheet_lines(book, stats, now)
    section = "As it stands" if len(lines) >= _HEADED else ""
    left = not_played(book, creature.stats, creature.stats)
    return [*lines, *under_heading(section, (*labelled(facts), *map(sentence, buffs), *left))]
