"""A move as a look-up. Every number comes from the record that is played."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, islice

from bot.replies.entries import effect_of, fixed, signed, table_line
from bot.replies.labels import labelled, on_one_line
from bot.replies.outcomes import DAMAGE, outcome_lines
from rules.book.book import Book
from rules.book.schema.moves import Modifier, Move
from rules.book.wording import sum_text
from rules.names import counted, listed, sentence, unhyphenated
from rules.values.amounts import bounded

_VALUES = {"dice": "2d6", "condition": "shaken"}
DISTANCES = ("feet", "drop", "altitude", "increment")
# The parts of a sum that count something.
_COUNTS = ("tries", "failed-tries", "failures", "others", "larger")
_TAKING = {"no": "", "yes": "yes", "outside-combat": "outside combat"}
_NATURALS = {
    "decide": "20 succeeds, 1 fails",
    "twenty": "20 succeeds",
    "shift": "20 is one step better, 1 one step worse",
}
# What a phone shows at once, less the title.
_LINES, _CHARACTERS = 10, 1000
_MODIFIERS = 8
# The rank of what a first page never has.
_IN_FULL = 4
# The characters that a line of DCs or of modifiers may take, to say what each one means.
_DC_ROOM, _MODIFIER_ROOM = 500, 220
# An option that this many moves have alike is a shared one. A skill's uses share their own, such as footing.
_SHARED_BY, _SHARED_BY_SKILLS = 5, 12
_BLOW = ("nonlethal", "no-damage", "damage")


def _difficulty(book: Book, name: str) -> str:
    return (
        f"the {name.title()} DC{'' if name in book.tables or name in book.dcs else ' (give it with `vs N`)'}"
    )


def _against(book: Book, move: Move) -> str:
    if move.dc_of:
        return f"the DC of what left the target {book.label(move.dc_of).lower()}"
    if not move.against:
        return _difficulty(book, move.difficulty) if move.difficulty else "the DC"
    # An option's text, such as "the spell's level", names its number better than its key does.
    names = {key: each.text for key, each in move.modifiers.items() if each.text.startswith(("the ", "its "))}
    text, [first, *more] = sum_text(book, move.against, names), move.against.parts or [None]
    if first and first.whose == "option" and not more:
        return f"DC {first.scaled(1)} for each {'foot' if first.name == 'feet' else first.name}"
    if move.against.constant is not None or more or move.roller != "actor":
        text = text if text.startswith("the ") else f"DC {text}"
    elif first and text == "DC":
        stat = book.stats[first.name]
        formulas = [book.stats[key].formula for key in stat.best] or [stat.formula]
        text = f"DC {' or, if higher, '.join(sum_text(book, formula) for formula in formulas)}"
    elif move.against.die:
        text = f"their {text}"
    return text if move.at_least is None else f"{text}, at least {move.at_least}"


def _roll(book: Book, move: Move) -> str:
    rolled = sum_text(book, move.roll)
    # The target decides which field of the skill is rolled.
    if move.skill and sum(bool(m.when and m.changes and m.changes.roll) for m in move.modifiers.values()) > 1:
        rolled = f"d20 + {book.label(move.skill)}"
    if move.roller == "target":
        rolled = f"the target's {rolled}"
    return rolled if move.unopposed or move.roll.die > 20 else f"{rolled} vs {_against(book, move)}"


def _figure(book: Book, key: str, modifier: Modifier) -> str:
    """Returns what an option adds to the roll and to the DC, where that is the same for everyone."""
    each = ""
    if value := modifier.value:
        each = f" per {value.every}{' feet' if key == 'feet' else ''}" if value.every > 1 else " each"
        if value.free:
            each += f" past {value.free}"
    figures = []
    for side, by in {"": modifier.roll, "DC ": modifier.dc}.items():
        if number := fixed(book, by):
            figures.append(f"{side}{number:+}{each}")
        elif len(by.parts) == 1 and (by.parts[0].name in _COUNTS or by.parts[0].name in book.conditions):
            figures.append(f"{side}{by.parts[0].scaled(1):+} each")
    return ", ".join(figures)


def _varying(book: Book, modifier: Modifier) -> str:
    """Returns what an option's worth goes by, where that differs and its text has no figures."""
    said = []
    for side, by in {"": modifier.roll, "DC ": modifier.dc}.items():
        if fixed(book, by) is None and not re.search(r"\d", modifier.text):
            alone = len(by.parts) == 1 and not by.parts[0].scales
            said.append(side + (f"by {sum_text(book, by).lstrip('-')}" if alone else signed(book, by)))
    return ", ".join(said)


def _worth(book: Book, key: str, modifier: Modifier) -> Iterator[str]:
    against = modifier.changes.against if modifier.changes else None
    if (base := against.constant if against else modifier.base) is not None:
        yield f"DC {base}"
    if modifier.difficulty:
        yield f"{modifier.difficulty.title()} DC"
    if modifier.twice:
        yield f"the {'better' if modifier.twice == 'best' else 'worse'} of two dice"
    if modifier.then:
        yield f"then {book.moves[modifier.then].name}"
    if figure := _figure(book, key, modifier) or _varying(book, modifier):
        yield figure
    beside = {other: instead for other, instead in modifier.beside.items() if instead or modifier.typed}
    for instead, others in groupby(beside, beside.__getitem__):
        yield f"{f'{instead:+}' if instead else 'not'} with {listed(f'`{other}`' for other in others)}"
    if modifier.miss_chance and not modifier.value:
        yield f"{modifier.miss_chance}% miss chance"
    if modifier.natural is not None:
        yield f"on a natural {modifier.natural}"


def _typed(key: str, modifier: Modifier) -> str:
    """Returns an option as it is typed, with a likely value if it takes one."""
    if not (value := modifier.value):
        return f"`{key}`"
    likely = value.default or (30 if key in DISTANCES else value.every * 2)
    return f"`{key}={_VALUES.get(value.kind) or bounded(likely, value.least, value.most)}`"


def option_lines(book: Book, key: str) -> list[str]:
    """Returns the look-up of an attack's circumstance, such as cover."""
    modifier = book.moves["attack"].modifiers[key]
    facts = {"When": modifier.text, "Effect": ", ".join(_worth(book, key, modifier)).replace("DC ", "AC ")}
    return [*labelled(facts), f"Add {_typed(key, modifier)} to an attack, as in `!attack goblin {key}`."]


def _modifier_lines(book: Book, move: Move, listed_keys: list[str]) -> Iterator[str]:
    """Yields a line for each modifier. Neighbours that mean the same share one."""

    def alike(key: str) -> tuple[str, str, bool]:
        modifier = move.modifiers[key]
        return ", ".join(_worth(book, key, modifier)), modifier.text, key in move.options

    for (worth, text, typed), keys in groupby(listed_keys, alike):
        if typed:
            name = ", ".join(_typed(key, move.modifiers[key]) for key in keys)
        elif worth or text:
            name = ", ".join(sentence(key.replace("-", " ")) for key in keys) + " (automatic)"
        else:
            continue
        yield ": ".join(filter(None, (f"• {name} {worth}".strip(), text)))


def example(key: str, move: Move) -> str:
    return f"{key} {move.example or ('goblin' if move.target == 'required' else '')}".strip()


def _deals_damage(move: Move) -> bool:
    return move.damage != "none" or any(row.damage not in (None, "none") for row in move.outcomes)


def _moves_with(book: Book, key: str, modifier: Modifier) -> int:
    """Returns how many of the book's moves have this option alike."""
    if _moves_with not in book.memo:
        book.memo[_moves_with] = Counter(
            (name, each.text) for move in book.moves.values() for name, each in move.modifiers.items()
        )
    return int(book.memo[_moves_with][key, modifier.text])


def _own_and_shared(book: Book, move: Move) -> tuple[list[str], list[str]]:
    """Returns the keys of the move's own options, and of the shared ones that have a bearing on it."""
    own, shared = [], []
    aimed = _deals_damage(move) or "passes-foes" not in move.traits
    attack = book.moves["attack"]
    for key, modifier in move.modifiers.items():
        alike = _moves_with(book, key, modifier)
        of_attacks = move is not attack and attack.modifiers.get(key) == modifier
        of_blows = (key in _BLOW or key in book.damage_types) and alike >= _SHARED_BY
        if modifier.ability or modifier.unlisted or (of_blows and not _deals_damage(move)):
            continue
        if not of_attacks and alike < (_SHARED_BY if move.reach else _SHARED_BY_SKILLS):
            own.append(key)
        elif aimed or not (key in attack.modifiers or modifier.dc):
            shared.append(key)
    return own, shared


def option_meaning(book: Book, key: str, modifier: Modifier) -> str:
    """Returns what an option is worth, and when it counts."""
    return ": ".join(filter(None, (", ".join(_worth(book, key, modifier)), modifier.text)))


def _sets_the_dc(modifier: Modifier) -> bool:
    return not modifier.value and (modifier.base is not None or bool(modifier.difficulty))


def difficulties(move: Move) -> list[str]:
    """Returns the options that set the DC."""
    return [key for key, found in move.modifiers.items() if _sets_the_dc(found) and not found.unlisted]


def added_to(move: Move, key: str) -> str:
    """Returns the option whose number this one's DC is said to add, as in "plus the spell's level"."""
    said = move.modifiers[key].text.lower().partition("plus ")[2].replace(",", "").split()
    return next((name for name, found in move.modifiers.items() if found.value and name in said), "")


def own_options(book: Book, move: Move) -> list[str]:
    """Returns the move's own options that can be typed, but for those that set its DC."""
    own = _own_and_shared(book, move)[0]
    return [key for key in own if key in move.options and not _sets_the_dc(move.modifiers[key])]


def _gloss(modifier: Modifier) -> str:
    """Returns as much of an option's text as says what it is."""
    return re.split(r"[;:.] |(?:^|, )(?:plus|as is|which|or more|it may)\b|^or ", modifier.text)[0]


def _table(rows: Mapping[str, tuple[str, str]], room: int) -> str:
    """Returns labels with their figures, and if there is room, with what each label means."""
    explained = [
        f"{name} ({text}) {figure}" if text else f"{name} {figure}" for name, (text, figure) in rows.items()
    ]
    if len(line := " · ".join(explained)) <= room:
        return line
    alike = groupby(rows, key=lambda name: rows[name][1])
    return " · ".join(f"{listed(names)} {figure}" for figure, names in alike)


def _dc_table(book: Book, move: Move) -> str:
    """Returns the DCs by their options, lowest first. One that a number picks is given by its range."""
    rows = {}
    for key in sorted(difficulties(move), key=lambda key: move.modifiers[key].base or 0):
        found = move.modifiers[key]
        name, text = unhyphenated(key), _gloss(found)
        if text and (found.when or re.search(rf"\b{name}\b", text)):
            name, text = text, ""
        plus = f" + {book.label(added)}" if (added := added_to(move, key)) else ""
        rows[name] = (text, f"→ {found.difficulty.title() or found.base}{plus}")
    return _table(rows, _DC_ROOM)


def _modifiers_that_matter(book: Book, move: Move) -> str:
    """Returns the move's own modifiers that change a number."""
    rows, in_the_dcs = {}, {added_to(move, key) for key in difficulties(move)}
    for key in _own_and_shared(book, move)[0]:
        found = move.modifiers[key]
        if not _sets_the_dc(found) and key not in in_the_dcs and (figure := _figure(book, key, found)):
            name = "distance" if key == "feet" else unhyphenated(key)
            rows[name] = ("" if name in found.text else _gloss(found), figure)
    if len(rows) <= _MODIFIERS + 2:
        return _table(rows, _MODIFIER_ROOM)
    return f"{_table(dict(islice(rows.items(), _MODIFIERS)), 0)} · and more under Options"


def options_lines(book: Book, key: str) -> list[str]:
    """Returns a line for each option of a move: its own, and then those that it shares with others."""
    move = book.moves[key]
    own, shared = (list(_modifier_lines(book, move, keys)) for keys in _own_and_shared(book, move))
    return [*own, *(["As for other moves:"] if own and shared else []), *shared]


def _effects(book: Book, move: Move) -> Iterator[str]:
    """Yields what each condition that the move is for does, unless the move's own words say so."""
    wins = move.outcomes[:-1] if move.roller == "actor" and len(move.outcomes) > 1 else move.outcomes
    given = [key for row in move.outcomes if not row.worded for key in row.gives("target")]
    given += [key for row in wins if not row.worded for key in row.gives("actor") if _has_figures(book, key)]
    given += [
        each.gains for each in move.modifiers.values() if each.always and _has_figures(book, each.gains)
    ]
    for key in dict.fromkeys(given):
        condition = book.conditions.get(key)
        if condition and not re.search(r"[-+]\d", move.text):
            yield on_one_line({condition.name: effect_of(book, condition)})


def _has_figures(book: Book, key: str) -> bool:
    return key in book.conditions and bool(book.conditions[key].changes or book.conditions[key].on)


def _training(book: Book, move: Move) -> str:
    if move.untrained is None or "training" not in book.mechanisms:
        return ""
    return f"needed over DC {move.untrained}" if move.untrained > 0 else "needed"


def _parts(book: Book, key: str) -> list[tuple[int, str]]:
    """Returns the lines of a move's entry, each with its rank. A first page keeps the lowest ranks."""
    move = book.moves[key]
    sizes = {"at most": move.max_larger, "at least": move.min_larger}
    target = ", ".join(f"{bound} {counted(n, 'size')} larger" for bound, n in sizes.items() if n is not None)
    unless = f"Yes, without {move.provokes_unless.title()}" if move.provokes_unless else ""
    allowed = {
        "Provokes": move.provokes or unless,
        "Retry": move.retry,
        "Take 10": _TAKING[move.take10],
        "Take 20": _TAKING[move.take20],
        "Helpers": f"up to {move.assists}" if move.assists else "",
        "Training": _training(book, move),
        "Rolled": "in secret" if move.secret else "",
    }
    blow = {"Damage": DAMAGE.get(move.damage, ""), "Natural": _NATURALS.get(move.naturals, "")}
    ranked = (
        (0, [move.text]),
        (0, labelled({"Roll": _roll(book, move) if move.roll else "", "DC": _dc_table(book, move)})),
        (0, labelled({"Modifiers": _modifiers_that_matter(book, move)})),
        (0, outcome_lines(book, move)),
        (2, _effects(book, move)),
        (2, [on_one_line(blow)]),
        (1, (table_line(book, table) for table in move.tables[:1])),
        (3, (table_line(book, table) for table in move.tables[1:])),
        (0, [on_one_line({"Action": move.action, "Target": target, **allowed})]),
        (1, move.notes),
        (_IN_FULL, [" ".join(each.text for each in move.forbids.values() if "{" not in each.text)]),
        (_IN_FULL, labelled({"Ruling": move.ruling})),
        (0, labelled({"Type": f"`!{example(key, move)}`"})),
    )
    return [(rank, line) for rank, lines in ranked for line in lines if line]


def rule_lines(book: Book, key: str) -> list[str]:
    """Returns a move's whole entry, but for its options."""
    return [line for _, line in _parts(book, key)]


def brief_lines(book: Book, key: str) -> list[str]:
    """Returns as much of a move's entry as fits a phone, and always its text, roll and outcomes."""
    parts, kept = _parts(book, key), dict[int, str]()
    for at, (rank, line) in sorted(enumerate(parts), key=lambda part: part[1][0]):
        text = "\n".join((*kept.values(), line))
        if rank < _IN_FULL and (not rank or (text.count("\n") < _LINES and len(text) <= _CHARACTERS)):
            kept[at] = line
    return [kept[at] for at in sorted(kept)]


def move_lines(book: Book, key: str) -> list[str]:
    """Returns a move's whole entry and its options."""
    options = options_lines(book, key)
    return [*rule_lines(book, key), *(["Modifiers:"] if options else []), *options]
